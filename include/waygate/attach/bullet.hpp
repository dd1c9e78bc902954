/* Gates in a game's own Bullet world. Link waygate, not waygate-bullet; this is compiled with the
 * game's Bullet, in float or double.
 *
 * waygate adds a body for each shut flap, and one action. It sets no callback, filter or user data.
 * If stepSimulation may take several steps, call wg_update from the internal tick callback.
 * docs/backends.md gives the limits. */
#ifndef WAYGATE_ATTACH_BULLET_HPP
#define WAYGATE_ATTACH_BULLET_HPP

#include <btBulletDynamicsCommon.h>
#include <initializer_list>
#include <new>
#include <waygate/backend.h>

/* Borrows the game's world, which must outlive waygate's. Attach between steps. From then on, calls
 * that would change it give WG_ERROR_LOCKED inside a step, but work in its tick callbacks. */
inline wg_status wg_bullet_attach(wg_world *world, btDynamicsWorld *physics);

/* Makes a body in that world the entity's own; tag the entity "ball", "player" or "racer". */
inline wg_status wg_bullet_bind(wg_world *world, wg_entity entity, btRigidBody *body);

/* The collision group and mask of every flap, present and future. At first they are those of any
 * static body. */
inline wg_status wg_bullet_set_flap_filter(wg_world *world, int group, int mask);

/* One gate's body, to recognise or adjust; waygate adds, removes and deletes it. It is replaced
 * when the gate's place, size or surface changes, or a scene is loaded. */
inline wg_status wg_bullet_get_flap(wg_world *world, wg_entity gate, btRigidBody **body);

/* The rest is private. A body's handle is its btCollisionObject. */
namespace wg_bullet_private {

/* Bullet has no lock. But each step zeroes m_stepCount, which nothing reads, as it begins to
 * collide, and runs its actions once it has moved the bodies. */
struct Engine final : btActionInterface {
    const wg_world *world;
    btDynamicsWorld *physics;
    const wg_allocator *allocator;
    int group = btBroadphaseProxy::StaticFilter, mask = ~btBroadphaseProxy::StaticFilter;
    bool acts = false;
    bool busy = false; /* ending contacts, which calls the game back */

    Engine(const wg_world *owner, btDynamicsWorld *borrowed)
        : world(owner), physics(borrowed), allocator(wg_world_allocator(owner)) {
    }
    void updateAction(btCollisionWorld *stepped, btScalar /*seconds*/) override {
        stepped->getDispatchInfo().m_stepCount = 1;
    }
    void debugDraw(btIDebugDraw * /*drawer*/) override {
    }
    bool locked() const {
        return busy || (acts && physics->getDispatchInfo().m_stepCount == 0);
    }
};

inline Engine &engine_of(void *handle) {
    return *static_cast<Engine *>(handle);
}

inline Engine *attached(const wg_world *world) {
    return static_cast<Engine *>(wg_attached_engine(world, "bullet"));
}

inline wg_status not_attached(wg_world *world) {
    return wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                     "the world is not attached to a Bullet world");
}

inline btRigidBody *body_of(void *handle) {
    return static_cast<btRigidBody *>(static_cast<btCollisionObject *>(handle));
}

inline btVector3 to_bt(wg_vec3 v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

inline wg_vec3 from_bt(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

inline btTransform pose_of(wg_vec3 position, wg_quat q) {
    const btVector3 axis = to_bt({q.x, q.y, q.z});
    return btTransform({axis.x(), axis.y(), axis.z(), static_cast<btScalar>(q.w)}, to_bt(position));
}

/* A sleeping threshold does nothing to a flap, so it marks one and leaves user data to the game. */
constexpr btScalar flap_mark = -7.75F;

inline bool is_flap(const btCollisionObject &object) {
    const btRigidBody *body = btRigidBody::upcast(&object);
    return body && body->getLinearSleepingThreshold() == flap_mark;
}

inline void forget_contacts(btDynamicsWorld &physics, const btCollisionObject &a,
                            const btCollisionObject &b) {
    auto *first = const_cast<btBroadphaseProxy *>(a.getBroadphaseHandle());
    auto *second = const_cast<btBroadphaseProxy *>(b.getBroadphaseHandle());
    if (first && second)
        if (btBroadphasePair *pair = physics.getPairCache()->findPair(first, second))
            physics.getPairCache()->cleanOverlappingPair(*pair, physics.getDispatcher());
}

/* A carried flap is static and kinematic: the solver then uses the velocity that it is given. */
struct Flap final : btRigidBody {
    btBoxShape box;
    const Engine &engine;
    wg_entity gate;

    Flap(const Engine &owner, const wg_body_def &def)
        : btRigidBody(0, nullptr, nullptr),
          box(to_bt({def.half_extent.x, def.half_extent.y, def.radius})), engine(owner),
          gate(def.gate) {
        btCollisionObject::setCollisionShape(&box);
        m_collisionFlags |= def.motion_type == WG_KINEMATIC ? CF_KINEMATIC_OBJECT : 0;
        setSleepingThresholds(flap_mark, 0);
        m_checkCollideWith = 1;
        m_worldTransform = m_interpolationWorldTransform = pose_of(def.position, def.rotation);
        /* A contact made from further off would trip a ball at the seam between two flaps. */
        m_contactProcessingThreshold = static_cast<btScalar>(def.radius / 100);
        m_friction = static_cast<btScalar>(def.friction);
        m_restitution = static_cast<btScalar>(def.restitution);
    }

    /* Bullet would go on solving the old contacts of a pair that is declined. */
    bool checkCollideWithOverride(const btCollisionObject *other) const override {
        if (wg_flap_stops(engine.world, gate, other))
            return btRigidBody::checkCollideWithOverride(other);
        forget_contacts(*engine.physics, *this, *other);
        return false;
    }
};

template <typename Visit>
void each_neighbour(btDynamicsWorld &physics, const btRigidBody &body, Visit visit) {
    struct Query final : btBroadphaseAabbCallback {
        Visit *each;
        bool process(const btBroadphaseProxy *proxy) override {
            (*each)(*static_cast<btCollisionObject *>(proxy->m_clientObject));
            return true;
        }
    } query;
    query.each = &visit;
    if (const btBroadphaseProxy *own = body.getBroadphaseHandle())
        physics.getBroadphase()->aabbTest(own->m_aabbMin, own->m_aabbMax, query);
}

/* Bullet wakes nothing when a body goes, or when one that is not active moves. */
inline void wake_neighbours(btDynamicsWorld &physics, const btRigidBody &flap) {
    each_neighbour(physics, flap, [](btCollisionObject &other) { other.activate(); });
}

inline void set_solid(void *handle, void *flap, bool solid) {
    const Engine &engine = engine_of(handle);
    if (solid) {
        engine.physics->addRigidBody(body_of(flap), engine.group, engine.mask);
    } else if (body_of(flap)->isInWorld()) {
        wake_neighbours(*engine.physics, *body_of(flap));
        engine.physics->removeRigidBody(body_of(flap));
    }
}

inline void get_motion(void * /*engine*/, void *handle, wg_motion *motion) {
    const btRigidBody *body = body_of(handle);
    const btQuaternion q = body->getOrientation();
    *motion = {from_bt(body->getCenterOfMassPosition()),
               {q.x(), q.y(), q.z(), q.w()},
               from_bt(body->getLinearVelocity()),
               from_bt(body->getAngularVelocity())};
}

inline void set_motion(void *engine, void *handle, const wg_motion *motion) {
    btRigidBody *body = body_of(handle);
    btTransform pose = pose_of(motion->position, motion->rotation);
    const btQuaternion now = body->getOrientation();
    const wg_quat &next = motion->rotation;
    if (now.x() == next.x && now.y() == next.y && now.z() == next.z && now.w() == next.w)
        pose.setBasis(body->getWorldTransform().getBasis()); /* to the last bit */
    const bool jumps = !is_flap(*body) && pose.getOrigin() != body->getCenterOfMassPosition();
    body->setLinearVelocity(to_bt(motion->velocity));
    body->setAngularVelocity(to_bt(motion->angular_velocity));
    body->setCenterOfMassTransform(pose);
    body->setInterpolationWorldTransform(pose);
    if (body->getMotionState())
        body->getMotionState()->setWorldTransform(pose);
    body->activate();
    btDynamicsWorld &physics = *engine_of(engine).physics;
    if (body->isInWorld())
        physics.updateSingleAabb(body);
    if (!jumps)
        return;
    /* A ball that is put back would find its old contacts, with their old normals. */
    engine_of(engine).busy = true;
    each_neighbour(physics, *body, [&](const btCollisionObject &other) {
        if (is_flap(other))
            forget_contacts(physics, other, *body);
    });
    engine_of(engine).busy = false;
}

inline void move_flap(void *engine, void *flap, const wg_motion *motion) {
    /* Those that it leaves now, and next time those that it meets. */
    wake_neighbours(*engine_of(engine).physics, *body_of(flap));
    set_motion(engine, flap, motion);
}

inline void apply_force(void * /*engine*/, void *body, wg_vec3 force, wg_vec3 torque) {
    body_of(body)->activate();
    body_of(body)->applyCentralForce(to_bt(force));
    body_of(body)->applyTorque(to_bt(torque));
}

inline void add_shape(const btCollisionShape &shape, const btTransform &pose, wg_outline *outline) {
    const auto add = [&](const btVector3 &corner, btScalar radius) {
        wg_outline_add(outline, from_bt(pose(corner)), radius);
    };
    btVector3 corner, low, high;
    if (shape.isCompound()) {
        const auto &compound = static_cast<const btCompoundShape &>(shape);
        for (int i = 0; i < compound.getNumChildShapes(); i++)
            add_shape(*compound.getChildShape(i), pose * compound.getChildTransform(i), outline);
    } else if (shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
        add({0, 0, 0}, shape.getMargin());
    } else if (shape.isPolyhedral()) { /* only a box's corners include its margin */
        const auto &hull = static_cast<const btPolyhedralConvexShape &>(shape);
        for (int i = 0; i < hull.getNumVertices(); i++) {
            hull.getVertex(i, corner);
            add(corner, shape.getShapeType() == BOX_SHAPE_PROXYTYPE ? 0 : shape.getMargin());
        }
    } else if (shape.isConvex()) { /* exact for a capsule; a cylinder's rim becomes an octagon */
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

inline bool is_solid(const btCollisionObject &body) {
    return body.getBroadphaseHandle() && body.hasContactResponse() &&
           body.getActivationState() != DISABLE_SIMULATION;
}

/* Whether the game's filters let a body meet the owner of `proxy`. */
inline bool collide(const Engine &engine, btRigidBody &body, btBroadphaseProxy &proxy) {
    const auto *other = static_cast<btCollisionObject *>(proxy.m_clientObject);
    return other->hasContactResponse() && body.checkCollideWith(other) &&
           other->btCollisionObject::checkCollideWithOverride(&body) &&
           engine.physics->getPairCache()->needsBroadphaseCollision(body.getBroadphaseHandle(),
                                                                    &proxy);
}

inline void get_shapes(void *handle, void *body, void *flap, wg_outline *outline) {
    const Engine &engine = engine_of(handle);
    btBroadphaseProxy proxy({0, 0, 0}, {0, 0, 0}, flap, engine.group, engine.mask);
    if (is_solid(*body_of(body)) && (!flap || collide(engine, *body_of(body), proxy)))
        add_shape(*body_of(body)->getCollisionShape(), btTransform::getIdentity(), outline);
}

struct WallQuery final : btCollisionWorld::ContactResultCallback {
    const Engine &engine;
    btRigidBody &own;
    btVector3 shift{0, 0, 0};

    WallQuery(const Engine &owner, btRigidBody &body) : engine(owner), own(body) {
    }
    bool needsCollision(btBroadphaseProxy *proxy) const override {
        const auto *wall = static_cast<btCollisionObject *>(proxy->m_clientObject);
        return wall->isStaticOrKinematicObject() && !is_flap(*wall) && collide(engine, own, *proxy);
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

inline wg_vec3 push_out(void *engine, void *body) {
    WallQuery query(engine_of(engine), *body_of(body));
    if (is_solid(*body_of(body)))
        engine_of(engine).physics->contactTest(body_of(body), query);
    return from_bt(query.shift);
}

inline void destroy(void *handle) {
    Engine &engine = engine_of(handle);
    const wg_allocator *allocator = engine.allocator;
    if (engine.acts)
        engine.physics->removeAction(&engine);
    engine.~Engine();
    wg_release_to(allocator, handle);
}

inline wg_backend backend() {
    wg_backend table;
    wg_backend_init(&table, sizeof table);
    table.name = "bullet";
    table.version = "3";
    table.destroy = destroy;
    table.locked = [](void *engine) { return engine_of(engine).locked(); };
    table.add_body = [](void *engine, const wg_body_def *def) -> void * {
        return static_cast<btCollisionObject *>(new Flap(engine_of(engine), *def));
    };
    table.remove_body = [](void *engine, void *flap) {
        set_solid(engine, flap, false);
        delete body_of(flap);
    };
    table.set_solid = set_solid;
    table.wake = [](void *, void *body) { body_of(body)->activate(); };
    table.get_motion = get_motion;
    table.set_motion = set_motion;
    table.move_flap = move_flap;
    table.apply_force = apply_force;
    table.get_shapes = get_shapes;
    table.push_out = push_out;
    return table;
}

} // namespace wg_bullet_private

inline wg_status wg_bullet_attach(wg_world *world, btDynamicsWorld *physics) {
    using wg_bullet_private::Engine;
    if (!physics || physics->getWorldType() == BT_SIMPLE_DYNAMICS_WORLD)
        return wg_report(world, WG_ERROR_INVALID,
                         "the btDynamicsWorld is NULL, or a simple one, which runs no actions");
    void *memory = wg_allocate_from(wg_world_allocator(world), sizeof(Engine));
    if (!memory)
        return wg_report(world, WG_ERROR_MEMORY, nullptr);
    auto *engine = new (memory) Engine(world, physics);
    const wg_backend table = wg_bullet_private::backend();
    const wg_status status = wg_attach(world, &table, engine);
    if (status != WG_OK) {
        table.destroy(engine);
        return status;
    }
    physics->addAction(engine);
    engine->updateAction(physics, 0);
    engine->acts = true;
    return WG_OK;
}

inline wg_status wg_bullet_bind(wg_world *world, wg_entity entity, btRigidBody *body) {
    const auto *engine = wg_bullet_private::attached(world);
    if (!engine)
        return wg_bullet_private::not_attached(world);
    const btCollisionObjectArray &all = engine->physics->getCollisionObjectArray();
    const int index = body ? body->getWorldArrayIndex() : -1;
    if (index < 0 || index >= all.size() || all[index] != body)
        return wg_report(world, WG_ERROR_INVALID, "the body is NULL, or not in the attached world");
    return wg_bind(world, entity, all[index], 0, body->getRestitution());
}

inline wg_status wg_bullet_set_flap_filter(wg_world *world, int group, int mask) {
    auto *engine = wg_bullet_private::attached(world);
    if (!engine)
        return wg_bullet_private::not_attached(world);
    if (engine->locked())
        return wg_report(world, WG_ERROR_LOCKED, "the game's Bullet world is in a step");
    engine->group = group;
    engine->mask = mask;
    engine->busy = true;
    size_t cursor = 0;
    while (void *flap = wg_next_flap_body(world, &cursor))
        if (wg_bullet_private::body_of(flap)->isInWorld())
            for (const bool solid : {false, true})
                wg_bullet_private::set_solid(engine, flap, solid);
    engine->busy = false;
    return WG_OK;
}

inline wg_status wg_bullet_get_flap(wg_world *world, wg_entity gate, btRigidBody **body) {
    if (!wg_bullet_private::attached(world))
        return wg_bullet_private::not_attached(world);
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    void *flap = nullptr;
    const wg_status status = wg_get_flap_body(world, gate, &flap);
    if (status == WG_OK)
        *body = wg_bullet_private::body_of(flap);
    return status;
}

#endif
