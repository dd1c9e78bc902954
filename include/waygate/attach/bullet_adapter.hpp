/* Private to bullet.hpp: the table that the world calls. */
#ifndef WAYGATE_ATTACH_BULLET_ADAPTER_HPP
#define WAYGATE_ATTACH_BULLET_ADAPTER_HPP

#include <initializer_list>
#include <waygate/attach/bullet_hooks.hpp>

namespace wg_bullet_private {

/* Bullet has no lock. But each step zeroes m_stepCount, which nothing reads, as it begins to
 * collide, and runs its actions once it has moved the bodies. */
struct Engine final : btActionInterface {
    wg_world *world;
    btDynamicsWorld *physics;
    const wg_allocator *allocator;
    Hooks *hooks = nullptr; /* until the first platform or gate */
    int group = btBroadphaseProxy::StaticFilter, mask = ~btBroadphaseProxy::StaticFilter;
    bool acts = false;
    bool busy = false; /* ending contacts, which calls the game back */
    uint64_t steps = 0;
    btScalar seconds_since_update = 0, seconds_per_update = 0;

    Engine(wg_world *owner, btDynamicsWorld *borrowed)
        : world(owner), physics(borrowed), allocator(wg_world_allocator(owner)) {
    }
    void updateAction(btCollisionWorld *stepped, btScalar seconds) override {
        stepped->getDispatchInfo().m_stepCount = 1;
        steps++;
        seconds_since_update += seconds;
        if (hooks)
            hooks->restore_pairs();
    }
    void debugDraw(btIDebugDraw * /*drawer*/) override {
    }
    bool locked() const {
        return busy || Forwarding::under_way() ||
               (acts && physics->getDispatchInfo().m_stepCount == 0);
    }
    void hook() {
        if (!hooks)
            hooks = Hooks::join(world, physics);
    }
};

inline Engine &engine_of(void *record) {
    return *static_cast<Engine *>(record);
}

inline btRigidBody *body_of(wg_handle handle) {
    return btRigidBody::upcast(object_of(handle));
}

inline btTransform pose_of(wg_vec3 position, wg_quat q) {
    const btVector3 axis = to_bt({q.x, q.y, q.z});
    return btTransform({axis.x(), axis.y(), axis.z(), static_cast<btScalar>(q.w)}, to_bt(position));
}

inline bool is_dynamic(const btCollisionObject *object) {
    return btRigidBody::upcast(object) && !object->isStaticOrKinematicObject();
}

inline void report_contact(wg_world *world, const btCollisionObject *body,
                           const btCollisionObject *other) {
    if (is_dynamic(body))
        wg_see_contact(world, handle_of(body), handle_of(other));
}

inline bool any_platform_is_touched(const Engine &engine) {
    btDispatcher &dispatcher = *engine.physics->getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i);
        if (manifold.getNumContacts() &&
            (wg_is_platform(engine.world, handle_of(manifold.getBody0())) ||
             wg_is_platform(engine.world, handle_of(manifold.getBody1()))))
            return true;
    }
    return false;
}

inline void report_bodies(const Engine &engine) {
    const btCollisionObjectArray &all = engine.physics->getCollisionObjectArray();
    for (int i = 0; i < all.size(); i++) {
        const btTransform &pose = all[i]->getWorldTransform();
        if (all[i]->isActive() && (!all[i]->isStaticObject() || all[i]->isKinematicObject()))
            wg_see_body(engine.world, handle_of(all[i]), from_bt(pose.getOrigin()),
                        rotation_of(pose));
    }
    btDispatcher &dispatcher = *engine.physics->getDispatcher();
    for (int i = dispatcher.getNumManifolds(); i-- > 0;) {
        const btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i);
        bool presses = false;
        for (int j = 0; j < manifold.getNumContacts(); j++)
            presses = presses || manifold.getContactPoint(j).getAppliedImpulse() > 0 ||
                      manifold.getContactPoint(j).getDistance() < 0;
        if (!presses)
            continue;
        report_contact(engine.world, manifold.getBody0(), manifold.getBody1());
        report_contact(engine.world, manifold.getBody1(), manifold.getBody0());
    }
}

/* Bullet undoes an overlap with no speed, so a body that is hit hard moves further than it flies.
 */
inline double speed_lost(void *record, wg_handle body) {
    const Engine &engine = engine_of(record);
    btDispatcher &dispatcher = *engine.physics->getDispatcher();
    btScalar deepest = 0;
    for (int i = dispatcher.getNumManifolds(); i-- > 0;) {
        const btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i);
        const btCollisionObject *a = manifold.getBody0(), *b = manifold.getBody1();
        if ((handle_of(a) == body || handle_of(b) == body) && is_dynamic(a) && is_dynamic(b))
            for (int j = 0; j < manifold.getNumContacts(); j++)
                deepest = btMax(deepest, -manifold.getContactPoint(j).getDistance());
    }
    return engine.seconds_per_update > 0 ? deepest / engine.seconds_per_update : 0;
}

inline wg_status report_step(void *record, bool bodies) {
    Engine &engine = engine_of(record);
    engine.seconds_per_update = engine.seconds_since_update;
    engine.seconds_since_update = 0;
    if (bodies)
        report_bodies(engine);
    const bool replaced = engine.hooks && engine.hooks->install();
    const bool unjudged = replaced && engine.seconds_per_update > 0 && !engine.hooks->called;
    if (engine.hooks)
        engine.hooks->called = false;
    if (unjudged && any_platform_is_touched(engine))
        return wg_report(engine.world, WG_ERROR_STATE,
                         "waygate's near callback was replaced, so platforms were solid for a "
                         "step: call setNearCallback before the first platform or gate is made");
    return WG_OK;
}

/* Bodies. */

inline bool get_motion(void * /*engine*/, wg_handle handle, wg_motion *motion) {
    const btTransform &pose = object_of(handle)->getWorldTransform();
    *motion = {from_bt(pose.getOrigin()), rotation_of(pose), {0, 0, 0}, {0, 0, 0}};
    if (const btRigidBody *body = body_of(handle)) {
        motion->velocity = from_bt(body->getLinearVelocity());
        motion->angular_velocity = from_bt(body->getAngularVelocity());
    }
    return true;
}

inline void place(btDynamicsWorld &physics, btRigidBody &body, const wg_motion &motion) {
    btTransform pose = pose_of(motion.position, motion.rotation);
    const wg_quat now = rotation_of(body.getWorldTransform()), &next = motion.rotation;
    if (now.x == next.x && now.y == next.y && now.z == next.z && now.w == next.w)
        pose.setBasis(body.getWorldTransform().getBasis()); /* to the last bit */
    body.setLinearVelocity(to_bt(motion.velocity));
    body.setAngularVelocity(to_bt(motion.angular_velocity));
    body.setCenterOfMassTransform(pose);
    body.setInterpolationWorldTransform(pose);
    if (body.getMotionState())
        body.getMotionState()->setWorldTransform(pose);
    body.activate();
    if (body.isInWorld())
        physics.updateSingleAabb(&body);
}

inline void set_motion(void *record, wg_handle handle, const wg_motion *motion) {
    Engine &engine = engine_of(record);
    btRigidBody &body = *body_of(handle);
    const bool jumps = to_bt(motion->position) != body.getCenterOfMassPosition();
    place(*engine.physics, body, *motion);
    if (!jumps)
        return;
    /* A body that is put back would find its old contacts, with their old normals. */
    btOverlappingPairCache &pairs = *engine.physics->getPairCache();
    engine.busy = true;
    each_neighbour(*engine.physics, body, [&](btCollisionObject &other) {
        if (&other == &body || !wg_is_platform(engine.world, handle_of(&other)))
            return;
        if (const auto *pair =
                pairs.findPair(body.getBroadphaseHandle(), other.getBroadphaseHandle()))
            each_manifold(*pair, [](btPersistentManifold &old) { old.clearManifold(); });
    });
    engine.busy = false;
}

inline bool has_tick_callback(const btDynamicsWorld &physics) {
    struct Insider : btDynamicsWorld {
        static bool look(const btDynamicsWorld &at) {
            return at.*&Insider::m_internalTickCallback || at.*&Insider::m_internalPreTickCallback;
        }
    };
    return Insider::look(physics);
}

/* Bullet clears forces after each stepSimulation, and not after each of its steps. So a force from
 * a tick callback would act several times, or never. */
inline void apply_force(void *record, wg_handle handle, wg_vec3 force, wg_vec3 torque) {
    const Engine &engine = engine_of(record);
    btRigidBody &body = *body_of(handle);
    body.activate();
    if (engine.steps && has_tick_callback(*engine.physics)) {
        body.applyCentralImpulse(to_bt(force) * engine.seconds_per_update);
        body.applyTorqueImpulse(to_bt(torque) * engine.seconds_per_update);
    } else {
        body.applyCentralForce(to_bt(force));
        body.applyTorque(to_bt(torque));
    }
}

inline size_t get_joined(void *record, wg_handle body, wg_handle *others, size_t most) {
    const btDynamicsWorld &physics = *engine_of(record).physics;
    size_t count = 0;
    for (int i = 0; i < physics.getNumConstraints(); i++) {
        const btTypedConstraint &joint = *physics.getConstraint(i);
        const wg_handle a = handle_of(&joint.getRigidBodyA()),
                        b = handle_of(&joint.getRigidBodyB());
        if (joint.isEnabled() && (a == body || b == body) && count++ < most)
            others[count - 1] = a == body ? b : a;
    }
    return count;
}

/* Shapes. */

inline void add_shape(const btCollisionShape &shape, const btTransform &pose, wg_outline *outline) {
    const auto add = [&](const btVector3 &corner, btScalar radius) {
        wg_outline_add(outline, from_bt(pose(corner)), radius);
    };
    btVector3 corner, low, high;
    if (shape.isCompound()) {
        const auto &compound = static_cast<const btCompoundShape &>(shape);
        for (int i = 0; i < compound.getNumChildShapes(); i++) {
            add_shape(*compound.getChildShape(i), pose * compound.getChildTransform(i), outline);
            wg_outline_next(outline);
        }
    } else if (shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
        add({0, 0, 0}, shape.getMargin());
    } else if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
        const auto &capsule = static_cast<const btCapsuleShape &>(shape);
        corner.setZero();
        corner[capsule.getUpAxis()] = capsule.getHalfHeight();
        add(corner, capsule.getRadius());
        add(-corner, capsule.getRadius());
    } else if (shape.isPolyhedral()) { /* only a box's corners include its margin */
        const auto &hull = static_cast<const btPolyhedralConvexShape &>(shape);
        for (int i = 0; i < hull.getNumVertices(); i++) {
            hull.getVertex(i, corner);
            add(corner, shape.getShapeType() == BOX_SHAPE_PROXYTYPE ? 0 : shape.getMargin());
        }
    } else if (shape.isConvex()) { /* a cylinder's rim becomes an octagon */
        const auto &convex = static_cast<const btConvexShape &>(shape);
        for (const btScalar x : {-1.0F, 0.0F, 1.0F})
            for (const btScalar y : {-1.0F, 0.0F, 1.0F})
                for (const btScalar z : {-1.0F, 0.0F, 1.0F})
                    if (x != 0 || y != 0 || z != 0)
                        add(convex.localGetSupportingVertexWithoutMargin(
                                btVector3(x, y, z).normalized()),
                            shape.getMargin());
    } else if (shape.getShapeType() != EMPTY_SHAPE_PROXYTYPE) {
        shape.getAabb(btTransform::getIdentity(), low, high);
        for (int i = 0; i < 8; i++)
            add({(i & 1 ? high : low).x(), (i & 2 ? high : low).y(), (i & 4 ? high : low).z()}, 0);
    }
}

inline bool is_solid(const btCollisionObject &object) {
    return object.getBroadphaseHandle() && object.hasContactResponse() &&
           object.getActivationState() != DISABLE_SIMULATION;
}

/* Whether the game's filters let a body meet the owner of `proxy`. */
inline bool collide(const Engine &engine, btCollisionObject &body, btBroadphaseProxy &proxy) {
    const btCollisionObject *other = owner_of(&proxy);
    return other->hasContactResponse() && body.checkCollideWith(other) &&
           other->checkCollideWith(&body) &&
           engine.hooks->game_allows(body.getBroadphaseHandle(), &proxy);
}

inline bool meets(const Engine &engine, btCollisionObject &body, wg_handle platform) {
    if (btBroadphaseProxy *proxy = object_of(platform)->getBroadphaseHandle())
        return collide(engine, body, *proxy);
    btBroadphaseProxy absent({0, 0, 0}, {0, 0, 0}, object_of(platform), engine.group, engine.mask);
    return wg_flap_record(engine.world, platform) && collide(engine, body, absent);
}

inline void get_shapes(void *record, wg_handle handle, wg_handle against, wg_outline *outline) {
    btCollisionObject &body = *object_of(handle);
    if (is_solid(body) && (!against || meets(engine_of(record), body, against)))
        add_shape(*body.getCollisionShape(), btTransform::getIdentity(), outline);
}

inline bool touches(void *record, wg_handle body, wg_handle platform) {
    struct Query final : btCollisionWorld::ContactResultCallback {
        bool found = false;
        btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *, int, int,
                                 const btCollisionObjectWrapper *, int, int) override {
            found = found || point.getDistance() < 0;
            return 0;
        }
    } query;
    /* In floats Bullet can miss a contact in one order only, so use the order of its pairs. */
    btCollisionObject *first = object_of(body), *second = object_of(platform);
    if (!first->getBroadphaseHandle() || !second->getBroadphaseHandle())
        return false;
    if (face_contact(*first, *second).depth > 0)
        return true;
    if (first->getBroadphaseHandle()->getUid() > second->getBroadphaseHandle()->getUid())
        std::swap(first, second);
    engine_of(record).physics->contactPairTest(first, second, query);
    return query.found;
}

struct WallQuery final : btCollisionWorld::ContactResultCallback {
    const Engine &engine;
    btCollisionObject &own;
    btVector3 shift{0, 0, 0};

    WallQuery(const Engine &owner, btCollisionObject &body) : engine(owner), own(body) {
    }
    bool needsCollision(btBroadphaseProxy *proxy) const override {
        const btCollisionObject *wall = owner_of(proxy);
        return wall->isStaticOrKinematicObject() &&
               !wg_is_platform(engine.world, handle_of(wall)) && collide(engine, own, *proxy);
    }
    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *first, int,
                             int, const btCollisionObjectWrapper *, int, int) override {
        const btVector3 out =
            point.m_normalWorldOnB * (first->getCollisionObject() == &own ? 1.0F : -1.0F);
        if (point.getDistance() < 0)
            shift += out * btMax<btScalar>(0, -point.getDistance() - shift.dot(out));
        return 0;
    }
};

inline wg_vec3 push_out(void *record, wg_handle body) {
    const Engine &engine = engine_of(record);
    WallQuery query(engine, *object_of(body));
    if (engine.hooks && is_solid(*object_of(body)))
        engine.physics->contactTest(object_of(body), query);
    return from_bt(query.shift);
}

/* Flaps. A carried one is static and kinematic: the solver then uses the velocity that it is given.
 */
struct Flap final : btRigidBody {
    btBoxShape box;

    explicit Flap(const wg_body_def &def)
        : btRigidBody(0, nullptr, nullptr),
          box(to_bt({def.half_extent.x, def.half_extent.y, def.radius})) {
        btCollisionObject::setCollisionShape(&box);
        m_collisionFlags |= def.motion_type == WG_KINEMATIC ? CF_KINEMATIC_OBJECT : 0;
        m_worldTransform = m_interpolationWorldTransform = pose_of(def.position, def.rotation);
        /* A contact made from further off would trip a ball at the seam between two flaps. */
        m_contactProcessingThreshold = static_cast<btScalar>(def.radius / 100);
        m_friction = static_cast<btScalar>(def.friction);
        m_restitution = static_cast<btScalar>(def.restitution);
    }
};

inline Flap &flap_of(void *record) {
    return *static_cast<Flap *>(record);
}

inline void *add_flap(void *engine, const wg_body_def *def, wg_handle *shape, wg_handle *body) {
    engine_of(engine).hook();
    auto *flap = new Flap(*def);
    *shape = *body = handle_of(flap);
    return flap;
}

/* Bullet wakes nothing when a body goes, or when one that is not active moves. */
inline void wake_neighbours(btDynamicsWorld &physics, const btRigidBody &flap) {
    each_neighbour(physics, flap, [](btCollisionObject &other) { other.activate(); });
}

inline void set_solid(void *record, void *flap, bool solid) {
    const Engine &engine = engine_of(record);
    if (solid) {
        engine.physics->addRigidBody(&flap_of(flap), engine.group, engine.mask);
    } else if (flap_of(flap).isInWorld()) {
        wake_neighbours(*engine.physics, flap_of(flap));
        engine.physics->removeRigidBody(&flap_of(flap));
    }
}

inline void remove_flap(void *engine, void *record) {
    btDynamicsWorld &physics = *engine_of(engine).physics;
    const Flap *flap = &flap_of(record);
    for (int i = physics.getNumConstraints(); i-- > 0;) {
        btTypedConstraint *joint = physics.getConstraint(i);
        if (&joint->getRigidBodyA() == flap || &joint->getRigidBodyB() == flap)
            physics.removeConstraint(joint);
    }
    set_solid(engine, record, false);
    delete flap;
}

inline void move_flap(void *engine, void *flap, const wg_motion *motion) {
    /* Those that it leaves now, and next time those that it meets. */
    wake_neighbours(*engine_of(engine).physics, flap_of(flap));
    place(*engine_of(engine).physics, flap_of(flap), *motion);
}

inline void destroy(void *record) {
    Engine &engine = engine_of(record);
    const wg_allocator *allocator = engine.allocator;
    if (engine.hooks)
        engine.hooks->leave(engine.world);
    if (engine.acts)
        engine.physics->removeAction(&engine);
    engine.~Engine();
    wg_release_to(allocator, record);
}

inline wg_adapter adapter() {
    wg_adapter table{};
    table.size = sizeof table;
    table.name = "bullet";
    table.touches = touches;
    table.destroy = destroy;
    table.slop = [](void *) -> double { return gContactBreakingThreshold / 2; };
    table.report_step = report_step;
    table.get_motion = get_motion;
    table.get_shapes = get_shapes;
    table.is_dynamic = [](void *, wg_handle body) { return is_dynamic(object_of(body)); };
    table.set_motion = set_motion;
    table.apply_force = apply_force;
    table.wake = [](void *, wg_handle body) { object_of(body)->activate(); };
    table.add_flap = add_flap;
    table.remove_flap = remove_flap;
    table.set_solid = set_solid;
    table.move_flap = move_flap;
    table.locked = [](void *engine) { return engine_of(engine).locked(); };
    table.get_joined = get_joined;
    table.push_out = push_out;
    table.speed_lost = speed_lost;
    return table;
}

} // namespace wg_bullet_private

#endif
