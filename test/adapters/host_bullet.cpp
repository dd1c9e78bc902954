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

struct Body : btRigidBody {
    Body() : btRigidBody(0, nullptr, nullptr) {
    }
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    btCompoundShape compound;
    btVector3 drive{0, 0, 0}, turn{0, 0, 0}; /* of a kinematic body, which the game moves itself */
};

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
};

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

void *create(const host_world *def) {
    auto *game = new Game;
    game->def = *def;
    game->world.setGravity(to_bt(def->gravity));
    return game;
}

void remove_body(void *physics, void *handle) {
    Game &game = game_of(physics);
    auto *body = static_cast<Body *>(handle);
    game.bodies.erase(std::find(game.bodies.begin(), game.bodies.end(), body));
    game.world.removeRigidBody(body);
    delete body;
}

void destroy(void *physics) {
    Game &game = game_of(physics);
    listener = nullptr;
    while (!game.bodies.empty())
        remove_body(physics, game.bodies.back());
    delete &game;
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
}

void give_shapes(Body &body, const host_body &def) {
    for (int i = 0; i < def.shape_count; i++) {
        const host_shape &shape = def.shapes[i];
        if (shape.radius > 0)
            body.shapes.emplace_back(new btSphereShape(static_cast<btScalar>(shape.radius)));
        else
            body.shapes.emplace_back(new btBoxShape(to_bt(shape.half_extent)));
        body.compound.addChildShape(btTransform(btQuaternion::getIdentity(), to_bt(shape.offset)),
                                    body.shapes.back().get());
    }
    if (def.shape_count == 0)
        body.shapes.emplace_back(new btEmptyShape);
    const bool is_plain = def.shape_count <= 1 && to_bt(def.shapes[0].offset).isZero();
    body.setCollisionShape(is_plain ? body.shapes[0].get() : &body.compound);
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
    give_shapes(*body, *def);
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
    }
    game.world.stepSimulation(seconds, 0);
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
    game.dispatcher.setNearCallback([](btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                                       const btDispatcherInfo &info) {
        act();
        btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    });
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
    world.stepSimulation(1e-6, 0);
    world.removeCollisionObject(&object);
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
        return host;
    }();
    return &table;
}
