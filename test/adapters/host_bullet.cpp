/* The game's side on Bullet, in the precision that it is compiled for. */
#include "host.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>
#include <waygate/attach/bullet.hpp>

namespace {

constexpr int filtered = 1 << 8;

struct Body;

/* A part of a dynamic body is a child of its compound. Any other is a body that follows its owner,
 * since a platform is a whole object. */
struct Part {
    Body *owner;
    std::unique_ptr<btCollisionShape> shape;
    btTransform offset;
    std::unique_ptr<btRigidBody> own;
    wg_world *marked_in = nullptr; /* which must be told when its body goes */
};

struct Body : btRigidBody {
    Body() : btRigidBody(0, nullptr, nullptr) {
        setUserPointer(this);
    }
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<Part>> parts;
    btCompoundShape compound{false};
    btVector3 drive{0, 0, 0}, turn{0, 0, 0}; /* of a kinematic body, which the game moves itself */
    int group = 0, mask = 0;                 /* while it is out of the world */
    double dropping = 0;                     /* the seconds for which it ignores stock platforms */
};

btRigidBody *object_of(void *handle) {
    auto *part = static_cast<Part *>(handle);
    return !part ? nullptr : part->own ? part->own.get() : part->owner;
}

/* Clearing the default pools would take a quarter of the soak's time. */
btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 64;
    return info;
}

struct Game {
    btDefaultCollisionConfiguration configuration{small_pools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    std::vector<Body *> bodies;
    host_world def;
    host_contact_test *test = nullptr;
    void *test_data = nullptr;
    Body *dropper = nullptr;
    bool has_stock_platforms = false;
};

Game *stepping; /* for the near callback, which has no user data */

/* Bullet's contact callbacks are the process's, so one world listens at a time. */
host_action *listener;
void *listener_data;

void act() {
    if (listener)
        listener(listener_data);
}

Game &game_of(void *physics) {
    return *static_cast<Game *>(physics);
}

btVector3 to_bt(wg_vec3 v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

wg_vec3 from_bt(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

void near_callback(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                   const btDispatcherInfo &info);

void *create(const host_world *def) {
    auto *game = new Game;
    game->dispatcher.setNearCallback(near_callback);
    game->def = *def;
    game->world.setGravity(to_bt(def->gravity));
    return game;
}

/* Bullet keeps a pair's algorithm, which goes by the shapes that the two had. */
void reshape(Game &game, Body &body) {
    btCompoundShape &compound = body.compound;
    const bool is_plain = compound.getNumChildShapes() == 1 &&
                          compound.getChildTransform(0) == btTransform::getIdentity();
    body.setCollisionShape(is_plain                       ? compound.getChildShape(0)
                           : compound.getNumChildShapes() ? &compound
                                                          : body.shapes.back().get());
    if (!body.isInWorld())
        return;
    game.world.getPairCache()->cleanProxyFromPairs(body.getBroadphaseHandle(), &game.dispatcher);
    game.world.updateSingleAabb(&body);
    body.activate();
}

void remove_part(void *physics, wg_world *world, void *handle) {
    Game &game = game_of(physics);
    auto *part = static_cast<Part *>(handle);
    Body &body = *part->owner;
    if (world && part->marked_in)
        wg_bullet_two_way(world, object_of(part));
    if (part->own) {
        game.world.removeRigidBody(part->own.get());
    } else {
        body.compound.removeChildShape(part->shape.get());
        reshape(game, body);
    }
    body.parts.erase(std::find_if(body.parts.rbegin(), body.parts.rend(),
                                  [&](const auto &each) { return each.get() == part; })
                         .base() -
                     1);
}

void remove_body(void *physics, void *handle) {
    Game &game = game_of(physics);
    auto *body = static_cast<Body *>(handle);
    game.bodies.erase(std::find(game.bodies.begin(), game.bodies.end(), body));
    if (game.dropper == body)
        game.dropper = nullptr;
    while (body->getNumConstraintRefs()) {
        const std::unique_ptr<btTypedConstraint> joint(body->getConstraintRef(0));
        game.world.removeConstraint(joint.get());
    }
    while (!body->parts.empty())
        remove_part(physics, body->parts.back()->marked_in, body->parts.back().get());
    game.world.removeRigidBody(body);
    delete body;
}

void destroy(void *physics) {
    Game &game = game_of(physics);
    listener = nullptr;
    while (!game.bodies.empty()) {
        for (const auto &part : game.bodies.back()->parts)
            part->marked_in = nullptr; /* waygate's world has gone first */
        remove_body(physics, game.bodies.back());
    }
    delete &game;
}

void place_part(Game &game, const Part &part) {
    const btTransform pose = part.owner->getWorldTransform() * part.offset;
    part.own->setWorldTransform(pose);
    part.own->setInterpolationWorldTransform(pose);
    if (part.own->isInWorld())
        game.world.updateSingleAabb(part.own.get());
}

void get_motion(void * /*physics*/, void *handle, wg_motion *motion) {
    const auto *body = static_cast<Body *>(handle);
    const btQuaternion q = body->getOrientation();
    const bool driven = body->isKinematicObject();
    *motion = {from_bt(body->getCenterOfMassPosition()),
               {q.x(), q.y(), q.z(), q.w()},
               from_bt(driven ? body->drive : body->getLinearVelocity()),
               from_bt(driven ? body->turn : body->getAngularVelocity())};
}

void set_motion(void *physics, void *handle, const wg_motion *motion) {
    auto *body = static_cast<Body *>(handle);
    const wg_quat q = motion->rotation;
    const btVector3 axis = to_bt({q.x, q.y, q.z});
    const btTransform pose({axis.x(), axis.y(), axis.z(), static_cast<btScalar>(q.w)},
                           to_bt(motion->position));
    body->setLinearVelocity(body->drive = to_bt(motion->velocity));
    body->setAngularVelocity(body->turn = to_bt(motion->angular_velocity));
    body->setCenterOfMassTransform(pose);
    body->setInterpolationWorldTransform(pose);
    body->activate();
    if (body->isInWorld())
        game_of(physics).world.updateSingleAabb(body);
    for (const auto &part : body->parts)
        if (part->own)
            place_part(game_of(physics), *part);
}

void give_shapes(Game &game, Body &body, const host_body &def) {
    for (int i = 0; i < def.shape_count; i++) {
        const host_shape &shape = def.shapes[i];
        if (shape.radius > 0)
            body.shapes.emplace_back(new btSphereShape(static_cast<btScalar>(shape.radius)));
        else
            body.shapes.emplace_back(new btBoxShape(to_bt(shape.half_extent)));
        body.compound.addChildShape(btTransform(btQuaternion::getIdentity(), to_bt(shape.offset)),
                                    body.shapes.back().get());
    }
    body.shapes.emplace_back(new btEmptyShape);
    reshape(game, body);
    body.setFriction(static_cast<btScalar>(def.shapes[0].friction));
    body.setRestitution(static_cast<btScalar>(def.shapes[0].restitution));
    if (def.shapes[0].sensor)
        body.setCollisionFlags(body.getCollisionFlags() | Body::CF_NO_CONTACT_RESPONSE);
}

void *add_body(void *physics, const host_body *def) {
    Game &game = game_of(physics);
    auto *body = new Body;
    const double inertia = std::isinf(def->inertia) ? 0 : def->inertia;
    if (def->type == WG_DYNAMIC)
        body->setMassProps(static_cast<btScalar>(def->mass), to_bt({inertia, inertia, inertia}));
    if (def->type == WG_KINEMATIC)
        body->setCollisionFlags(Body::CF_KINEMATIC_OBJECT);
    if (def->type == WG_KINEMATIC || (def->type == WG_DYNAMIC && !game.def.sleeping))
        body->setActivationState(DISABLE_DEACTIVATION);
    body->setSleepingThresholds(static_cast<btScalar>(game.def.unit / 2), 0.5);
    give_shapes(game, *body, *def);
    set_motion(physics, body, &def->motion);
    const int fixed = btBroadphaseProxy::StaticFilter;
    if (def->shapes[0].filtered)
        game.world.addRigidBody(body, filtered, btBroadphaseProxy::AllFilter);
    else if (def->type == WG_DYNAMIC)
        game.world.addRigidBody(body);
    else
        game.world.addRigidBody(body, fixed, ~fixed);
    game.bodies.push_back(body);
    return body;
}

btCollisionShape *new_shape(const host_part &def, btTransform &offset) {
    const wg_quat q = def.rotation;
    const btVector3 turn = to_bt({q.x, q.y, q.z});
    offset.setIdentity();
    offset.setOrigin(to_bt(def.offset));
    if (!turn.isZero())
        offset.setRotation({turn.x(), turn.y(), turn.z(), static_cast<btScalar>(q.w)});
    const auto radius = static_cast<btScalar>(def.radius);
    if (def.kind == HOST_BOX)
        return new btBoxShape(to_bt(def.half_extent));
    if (def.kind == HOST_BALL)
        return new btSphereShape(radius);
    const btVector3 from = to_bt(def.points[0]), axis = to_bt(def.points[1]) - from;
    offset = btTransform(shortestArcQuat({0, 0, 1}, axis.normalized()), from + axis / 2);
    return new btCapsuleShapeZ(radius, axis.length());
}

/* A dynamic body has one material and one filter: those of its latest solid part. */
void *add_part(void *physics, void *handle, const host_part *def) {
    Game &game = game_of(physics);
    Body &body = *static_cast<Body *>(handle);
    body.parts.emplace_back(new Part{&body, nullptr, btTransform::getIdentity(), nullptr});
    Part &part = *body.parts.back();
    part.shape.reset(new_shape(*def, part.offset));
    const bool moves = !body.isStaticOrKinematicObject();
    if (moves && def->sensor)
        return &part;
    if (moves) {
        body.compound.addChildShape(part.offset, part.shape.get());
        reshape(game, body);
        game.world.removeRigidBody(&body);
    } else {
        part.own.reset(new btRigidBody(0, nullptr, part.shape.get()));
        part.own->setUserPointer(&body);
        part.own->setCollisionFlags(body.getCollisionFlags() |
                                    (def->sensor ? Body::CF_NO_CONTACT_RESPONSE : 0));
        part.own->forceActivationState(body.getActivationState());
        place_part(game, part);
    }
    btRigidBody &object = *object_of(&part);
    object.setFriction(static_cast<btScalar>(def->friction));
    object.setRestitution(static_cast<btScalar>(def->restitution));
    const int fixed = moves ? 0 : btBroadphaseProxy::StaticFilter;
    game.world.addRigidBody(&object,
                            def->filtered ? filtered
                            : moves       ? 1
                                          : fixed,
                            ~(fixed | (def->excludes_filtered ? filtered : 0)));
    return &part;
}

void step(void *physics, const wg_world * /*world*/, double given) {
    Game &game = game_of(physics);
    const auto seconds = static_cast<btScalar>(given);
    for (Body *body : game.bodies) {
        if (!body->isKinematicObject())
            continue;
        btTransform next;
        btTransformUtil::integrateTransform(body->getWorldTransform(), body->drive, body->turn,
                                            seconds, next);
        body->setWorldTransform(next);
        for (const auto &part : body->parts)
            part->own->setWorldTransform(next * part->offset);
    }
    stepping = &game;
    game.world.stepSimulation(seconds, 0);
    if (game.dropper && (game.dropper->dropping -= given) <= 0)
        game.dropper = nullptr;
}

/* A flap has no user pointer. A point that is too far off to be solved keeps its old impulse. */
template <bool from_flaps> double impulse_on(void *physics, void *handle) {
    const btCollisionObject *body = static_cast<Body *>(handle);
    btCollisionDispatcher &dispatcher = game_of(physics).dispatcher;
    double total = 0;
    for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &manifold = *dispatcher.getManifoldByIndexInternal(i);
        const btCollisionObject *a = manifold.getBody0(), *b = manifold.getBody1();
        if ((a != body && b != body) || !(a == body ? b : a)->getUserPointer() != from_flaps)
            continue;
        for (int j = 0; j < manifold.getNumContacts(); j++)
            if (manifold.getContactPoint(j).getDistance() <=
                manifold.getContactProcessingThreshold())
                total += manifold.getContactPoint(j).getAppliedImpulse();
    }
    return total;
}

int count_parts(void *physics) {
    const btDiscreteDynamicsWorld &world = game_of(physics).world;
    int count = world.getNumConstraints();
    for (int i = 0; i < world.getNumCollisionObjects(); i++)
        count += 1 + world.getCollisionObjectArray()[i]->getNumObjectsWithoutCollision();
    return count;
}

void listen_to(void *physics, host_action *action, void *data) {
    listener = action;
    listener_data = data;
    gContactStartedCallback = gContactEndedCallback = [](btPersistentManifold *const &) { act(); };
    gContactProcessedCallback = [](btManifoldPoint &, void *, void *) {
        act();
        return true;
    };
    Game &game = game_of(physics);
    game.world.setInternalTickCallback([](btDynamicsWorld *, btScalar) { act(); });
}

/* A body far from the game, whose bounds are asked for from inside a step. */
void while_locked(void *physics, host_action *action, void *data) {
    struct Probe : btSphereShape {
        Probe() : btSphereShape(1) {
        }
        mutable host_action *action = nullptr;
        void *data = nullptr;
        void getAabb(const btTransform &pose, btVector3 &low, btVector3 &high) const override {
            btSphereShape::getAabb(pose, low, high);
            if (host_action *once = std::exchange(action, nullptr))
                once(data);
        }
    } shape;
    btCollisionObject object;
    object.setCollisionShape(&shape);
    object.getWorldTransform().setOrigin({1e4, 1e4, 1e4});
    btDiscreteDynamicsWorld &world = game_of(physics).world;
    world.addCollisionObject(&object);
    shape.action = action;
    shape.data = data;
    stepping = &game_of(physics);
    world.stepSimulation(1e-6, 0);
    world.removeCollisionObject(&object);
}

void set_velocity(void * /*physics*/, void *handle, wg_vec3 velocity) {
    auto *body = static_cast<Body *>(handle);
    body->setLinearVelocity(body->drive = to_bt(velocity));
    body->activate();
}

void set_enabled(void *physics, void *handle, bool enabled) {
    btDiscreteDynamicsWorld &world = game_of(physics).world;
    auto *body = static_cast<Body *>(handle);
    if (!enabled) {
        body->group = body->getBroadphaseHandle()->m_collisionFilterGroup;
        body->mask = body->getBroadphaseHandle()->m_collisionFilterMask;
    }
    const auto move = [&](btRigidBody *object) {
        if (object && enabled)
            world.addRigidBody(object, body->group, body->mask);
        else if (object)
            world.removeRigidBody(object);
    };
    move(body);
    for (const auto &part : body->parts)
        move(part->own.get());
    body->activate();
}

void add_joint(void *physics, void *first, void *second, wg_vec3 pivot) {
    Body &a = *static_cast<Body *>(first), &b = *static_cast<Body *>(second);
    game_of(physics).world.addConstraint(
        new btPoint2PointConstraint(a, b, a.getWorldTransform().invXform(to_bt(pivot)),
                                    b.getWorldTransform().invXform(to_bt(pivot))),
        true);
}

constexpr int stock_one_way = 1; /* as a user index */

bool stock_refuses(const btCollisionObject *platform, const btCollisionObject *other, btScalar up) {
    return platform->getUserIndex() == stock_one_way &&
           (up < 0.7F || static_cast<Body *>(other->getUserPointer())->dropping > 0);
}

/* Bullet's normal points towards a manifold's first body. */
void near_callback(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                   const btDispatcherInfo &info) {
    act();
    btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    if (!stepping->test && !stepping->has_stock_platforms)
        return;
    wg_bullet_private::each_manifold(pair, [](btPersistentManifold &manifold) {
        const btCollisionObject *a = manifold.getBody0(), *b = manifold.getBody1();
        for (int i = manifold.getNumContacts(); i-- > 0;) {
            const btVector3 normal = manifold.getContactPoint(i).m_normalWorldOnB;
            if (stock_refuses(b, a, normal.z()) || stock_refuses(a, b, -normal.z()) ||
                (stepping->test && !stepping->test(stepping->test_data, b->getUserPointer(),
                                                   a->getUserPointer(), from_bt(normal))))
                manifold.removeContactPoint(i);
        }
    });
}

void set_contact_test(void *physics, wg_world * /*world*/, host_contact_test *test, void *data) {
    Game &game = game_of(physics);
    game.test = test;
    game.test_data = data;
}

void use_stock_one_way(void *physics, void *part) {
    object_of(part)->setUserIndex(stock_one_way);
    game_of(physics).has_stock_platforms = true;
}

void stock_drop(void *physics, void *handle, double seconds) {
    Body *body = game_of(physics).dropper = static_cast<Body *>(handle);
    body->dropping = seconds;
    body->activate();
}

wg_status one_way(wg_world *world, void *handle, wg_vec3 up) {
    auto *part = static_cast<Part *>(handle);
    const btVector3 own = part && part->own ? to_bt(up) * part->offset.getBasis() : to_bt(up);
    const wg_status status = wg_bullet_one_way(world, object_of(part), own);
    if (part && status == WG_OK)
        part->marked_in = world;
    return status;
}

void *standing_on(void * /*physics*/, wg_world *world, void *body) {
    const btCollisionObject *ground = wg_bullet_standing_on(world, static_cast<Body *>(body));
    if (!ground || !ground->getUserPointer())
        return ground ? HOST_FLAP : nullptr;
    for (const auto &part : static_cast<Body *>(ground->getUserPointer())->parts)
        if (object_of(part.get()) == ground)
            return part.get();
    return nullptr;
}

double cast_ray(void *physics, wg_world *world, wg_vec3 from, wg_vec3 to) {
    struct Ray final : btCollisionWorld::ClosestRayResultCallback {
        using ClosestRayResultCallback::ClosestRayResultCallback;
        const wg_world *world = nullptr;
        bool needsCollision(btBroadphaseProxy *proxy) const override {
            const auto *object = static_cast<btCollisionObject *>(proxy->m_clientObject);
            return object->isStaticOrKinematicObject() && object->hasContactResponse() &&
                   wg_bullet_stops_ray(world, object, m_rayFromWorld,
                                       m_rayToWorld - m_rayFromWorld);
        }
    } ray(to_bt(from), to_bt(to));
    ray.world = world;
    game_of(physics).world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    return ray.hasHit() ? ray.m_closestHitFraction : INFINITY;
}

} // namespace

const host_engine *the_host(void) {
    static const host_engine table = [] {
        host_engine host{};
        host.name = sizeof(btScalar) == sizeof(float) ? "bullet-float" : "bullet-double";
        host.epsilon = SIMD_EPSILON;
        host.skin = CONVEX_DISTANCE_MARGIN;
        host.overlap_speed = 0.48;
        host.max_travel = host.max_speed = host.largest_unit = INFINITY;
        host.mix_restitution = [](double shape, double flap) { return shape * flap; };
        host.create = create;
        host.destroy = destroy;
        host.add_body = add_body;
        host.remove_body = remove_body;
        host.get_motion = get_motion;
        host.set_motion = set_motion;
        host.is_asleep = [](void *, void *body) { return !static_cast<Body *>(body)->isActive(); };
        host.step = step;
        host.flap_impulse = impulse_on<true>;
        host.other_impulse = impulse_on<false>;
        host.count_parts = count_parts;
        host.listen = listen_to;
        host.while_locked = while_locked;
        host.attach = [](void *physics, wg_world *world) {
            return wg_bullet_attach(world, &game_of(physics).world);
        };
        host.bind = [](wg_world *world, wg_entity entity, void *body) {
            return wg_bullet_bind(world, entity, static_cast<Body *>(body));
        };
        host.filter_flaps = [](wg_world *world) {
            const int fixed = btBroadphaseProxy::StaticFilter;
            return wg_bullet_set_flap_filter(world, fixed, ~(fixed | filtered));
        };
        host.add_part = add_part;
        host.remove_part = remove_part;
        host.set_velocity = set_velocity;
        host.set_enabled = set_enabled;
        host.add_joint = add_joint;
        host.set_contact_test = set_contact_test;
        host.use_stock_one_way = use_stock_one_way;
        host.stock_drop = stock_drop;
        host.one_way = one_way;
        host.two_way = [](wg_world *world, void *part) {
            return wg_bullet_two_way(world, object_of(part));
        };
        host.drop = [](wg_world *world, void *body) {
            return wg_bullet_drop(world, static_cast<Body *>(body));
        };
        host.standing_on = standing_on;
        host.stops_body = [](wg_world *world, void *part, void *body) {
            return wg_bullet_stops_body(world, object_of(part), static_cast<Body *>(body));
        };
        host.cast_ray = cast_ray;
        return host;
    }();
    return &table;
}
