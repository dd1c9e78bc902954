/* Bullet's narrow phase and solver, without a btDynamicsWorld: the world has already found the
 * pairs, and Bullet's own would keep contacts between steps and remove bodies in linear time. */
#include <waygate/bullet.h>

#include "../heap.hpp"
#include "builds.h"

#include <BulletCollision/CollisionDispatch/btBoxBoxCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btSphereBoxCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btSphereSphereCollisionAlgorithm.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <algorithm>
#include <array>
#include <btBulletDynamicsCommon.h>
#include <cmath>
#include <vector>

static_assert(sizeof(btScalar) == sizeof(double), "build against bullet-float64");

namespace {

using waygate::Heap;

struct Rigid : btRigidBody {
    Rigid() : btRigidBody(0, nullptr, nullptr) {
    }
};

struct Body {
    wg_shape shape;
    bool solid; /* may reach the narrow phase: there is no Bullet world for it to be in */
    btVector3 half;
    double radius;
    btVector3 position;
    btQuaternion rotation; /* Bullet keeps a matrix, and would round it at every step */
    btVector3 velocity{0, 0, 0}, spin{0, 0, 0};
    btVector3 force{0, 0, 0}, torque{0, 0, 0};
    bool touching = false;
    const wg_warm_start *warm_start = nullptr;
    waygate::Owned<Rigid> rigid; /* null if static */
};

struct Engine {
    explicit Engine(const wg_allocator *allocator) : heap(allocator) {
    }

    Heap heap;
    btSequentialImpulseConstraintSolver solver;
    Rigid fixed;                            /* stands for every static body */
    std::pmr::vector<Body *> movers{&heap}; /* each at its getWorldArrayIndex */
    std::pmr::vector<btPersistentManifold> manifolds{&heap};
    std::pmr::vector<btPersistentManifold *> manifold_list{&heap};
    std::pmr::vector<size_t> ends{&heap}; /* of each pair's manifolds, which hold a point each */
};

Body &body_of(void *handle) {
    return *static_cast<Body *>(handle);
}

btVector3 to_bullet(wg_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

wg_vec3 from_bullet(const btVector3 &vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/* Gathers the contacts of one pair. */
class Contacts : public btManifoldResult {
  public:
    Contacts(Engine &owner, const wg_pair &listed) : engine(owner), pair(listed) {
    }

    void collide(const Body &a, const btCollisionShape &shape_a, const btTransform &pose_a,
                 const Body &b, const btCollisionShape &shape_b, const btTransform &pose_b) {
        first = a.rigid ? a.rigid.get() : &engine.fixed;
        second = b.rigid ? b.rigid.get() : &engine.fixed;
        const btCollisionObjectWrapper wrap_a(nullptr, &shape_a, first, pose_a, -1, -1);
        const btCollisionObjectWrapper wrap_b(nullptr, &shape_b, second, pose_b, -1, -1);
        setBody0Wrap(&wrap_a);
        setBody1Wrap(&wrap_b);

        /* Given a manifold, an algorithm needs no dispatcher. This one stays empty. */
        btPersistentManifold unused(first, second, 0, 0, 0);
        const btCollisionAlgorithmConstructionInfo info;
        const auto run = [&](auto &&algorithm) {
            algorithm.processCollision(&wrap_a, &wrap_b, btDispatcherInfo(), this);
        };
        const auto are = [&](int type_a, int type_b) {
            return shape_a.getShapeType() == type_a && shape_b.getShapeType() == type_b;
        };
        btGjkEpaPenetrationDepthSolver depth_solver;
        if (are(SPHERE_SHAPE_PROXYTYPE, SPHERE_SHAPE_PROXYTYPE))
            run(btSphereSphereCollisionAlgorithm(&unused, info, &wrap_a, &wrap_b));
        else if (are(SPHERE_SHAPE_PROXYTYPE, BOX_SHAPE_PROXYTYPE))
            run(btSphereBoxCollisionAlgorithm(&unused, info, &wrap_a, &wrap_b, false));
        else if (are(BOX_SHAPE_PROXYTYPE, BOX_SHAPE_PROXYTYPE))
            run(btBoxBoxCollisionAlgorithm(&unused, info, &wrap_a, &wrap_b));
        else
            run(btConvexConvexAlgorithm(&unused, info, &wrap_a, &wrap_b, &depth_solver, 0, 0));
    }

    void addContactPoint(const btVector3 &normal, const btVector3 &on_second,
                         btScalar distance) override {
        if (!(distance <= 0 && normal.length2() > 0.5))
            return;
        btManifoldPoint point(on_second, on_second, normal, std::min(0.0, distance + pair.slop));
        point.m_positionWorldOnA = on_second + normal * distance;
        point.m_positionWorldOnB = on_second;
        point.m_combinedFriction = pair.friction;
        point.m_combinedRestitution = pair.restitution;
        engine.manifolds.emplace_back(first, second, 0, 0, 0).addManifoldPoint(point);
        body_of(pair.a).touching = body_of(pair.b).touching = true;
    }

  private:
    Engine &engine;
    const wg_pair &pair;
    const btCollisionObject *first = nullptr, *second = nullptr;
};

/* Calls `use` with each of a body's shapes and its pose. */
template <typename Use> void each_shape(const Body &body, Use use) {
    const btTransform pose(body.rotation, body.position);
    if (body.shape == WG_SHAPE_SPHERE) {
        use(btSphereShape(body.radius), pose);
    } else if (body.shape == WG_SHAPE_CAPSULE) {
        /* A capsule gives one contact, and needs two to lie still: its ends are spheres too. */
        use(btCapsuleShape(body.radius, 2 * body.half.y()), pose);
        for (const double end : {-body.half.y(), body.half.y()})
            use(btSphereShape(body.radius), btTransform(body.rotation, pose({0, end, 0})));
    } else {
        btBoxShape box(body.half);
        box.setMargin(body.radius); /* which rounds it */
        box.setImplicitShapeDimensions(body.half);
        use(box, pose);
    }
}

void find_contacts(Engine &engine, const wg_pair &pair) {
    Contacts contacts(engine, pair);
    const Body &a = body_of(pair.a);
    const Body &b = body_of(pair.b);
    each_shape(a, [&](const btCollisionShape &shape_a, const btTransform &pose_a) {
        each_shape(b, [&](const btCollisionShape &shape_b, const btTransform &pose_b) {
            if (shape_b.getShapeType() == SPHERE_SHAPE_PROXYTYPE)
                contacts.collide(b, shape_b, pose_b, a, shape_a, pose_a);
            else
                contacts.collide(a, shape_a, pose_a, b, shape_b, pose_b);
        });
    });
}

/* Towards the pair's `a`. */
btVector3 normal_of(const btPersistentManifold &manifold, const Body &a) {
    const btVector3 &normal = manifold.getContactPoint(0).m_normalWorldOnB;
    return manifold.getBody0() == a.rigid.get() ? normal : -normal;
}

btVector3 arm_of(const btPersistentManifold &manifold, const Body &a) {
    return manifold.getContactPoint(0).m_positionWorldOnB - a.position;
}

/* The solver starts friction from nothing, so only the push along the normals is kept. */
void start_from_impulse(const wg_pair &pair, btPersistentManifold *points, size_t count) {
    constexpr size_t most = 9; /* two capsules are three shapes each */
    const Body &a = body_of(pair.a);
    const wg_impulse *impulse = wg_pair_impulse(a.warm_start, &pair);
    if (!impulse || count == 0 || count > most)
        return;
    std::array<wg_vec3, most> arms{};
    std::array<double, most> shares{};
    for (size_t i = 0; i < count; i++)
        arms[i] = from_bullet(arm_of(points[i], a));
    wg_share_impulse(impulse, from_bullet(normal_of(*points, a)), arms.data(), count,
                     shares.data());
    for (size_t i = 0; i < count; i++)
        points[i].getContactPoint(0).m_appliedImpulse =
            shares[i] * std::max(0.0, to_bullet(impulse->linear).dot(normal_of(points[i], a)));
}

void report_impulse(const wg_pair &pair, btPersistentManifold *points, size_t count) {
    const Body &a = body_of(pair.a);
    btVector3 linear(0, 0, 0);
    btVector3 angular(0, 0, 0);
    for (size_t i = 0; i < count; i++) {
        const btVector3 push =
            normal_of(points[i], a) * points[i].getContactPoint(0).m_appliedImpulse;
        linear += push;
        angular += arm_of(points[i], a).cross(push);
    }
    if (wg_impulse *impulse = wg_pair_impulse(a.warm_start, &pair))
        *impulse = {from_bullet(linear), from_bullet(angular)};
}

/* Calls `use` with each pair and its points. */
template <typename Use> void each_pair(Engine &engine, const wg_pair *pairs, Use use) {
    for (size_t i = 0, begin = 0; i < engine.ends.size(); begin = engine.ends[i++])
        use(pairs[i], engine.manifolds.data() + begin, engine.ends[i] - begin);
}

/* Changes velocities, and moves bodies a little out of each other. */
void solve(Engine &engine, double slop) {
    if (engine.manifolds.empty())
        return;
    btContactSolverInfo info;
    info.m_timeStep = 1;        /* so that its forces are impulses */
    info.m_numIterations = 200; /* for a heavy body on a light one; most steps need a few */
    info.m_leastSquaresResidualThreshold = 1e-12 * slop * slop;
    info.m_solverMode = SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_USE_WARMSTARTING;
    info.m_warmstartingFactor = 1;
    info.m_restitutionVelocityThreshold = 0;
    info.m_splitImpulsePenetrationThreshold = 1; /* an overlap never turns into speed */
    info.m_splitImpulseTurnErp = 0;
    info.m_erp2 = 0.2;
    engine.solver.solveGroup(nullptr, 0, engine.manifold_list.data(),
                             static_cast<int>(engine.manifold_list.size()), nullptr, 0, info,
                             nullptr, nullptr);
}

void send(Body &body, double seconds) {
    btRigidBody &rigid = *body.rigid;
    rigid.setCenterOfMassTransform(btTransform(body.rotation, body.position));
    rigid.setLinearVelocity(body.velocity);
    rigid.setAngularVelocity(body.spin);
    rigid.clearForces();
    if (rigid.isKinematicObject())
        return;
    if (body.shape == WG_SHAPE_BOX && !body.spin.isZero())
        rigid.setAngularVelocity(body.spin + rigid.computeGyroscopicImpulseImplicit_Body(seconds));
    rigid.applyTorqueImpulse(body.torque * seconds);
    /* The solver sees only bodies that touch. It applies their forces after judging the bounce. */
    if (body.touching)
        rigid.applyCentralForce(body.force * seconds);
    else
        rigid.applyCentralImpulse(body.force * seconds);
}

void forget_step(Engine &engine) {
    engine.manifolds.clear();
    engine.manifold_list.clear();
    engine.ends.clear();
    for (Body *body : engine.movers) {
        body->force = body->torque = {0, 0, 0};
        body->touching = false;
    }
}

btQuaternion turn_by(const btVector3 &spin, double seconds) {
    return spin.length2() > 0 ? btQuaternion(spin, spin.length() * seconds)
                              : btQuaternion::getIdentity();
}

/* A capsule turns about its own axis, while that turns about its angular momentum. This is exact;
 * Bullet's way takes the spin from a rod that rolls by a radian in a step. */
void precess(Body &body, double seconds) {
    const btVector3 &ease = body.rigid->getInvInertiaDiagLocal();
    const btVector3 axis = quatRotate(body.rotation, {0, 1, 0});
    const double roll = body.spin.dot(axis) * (1 - ease.x() / ease.y());
    const btVector3 precession = body.spin - axis * roll;
    body.rotation = turn_by(precession, seconds) * turn_by(axis * roll, seconds) * body.rotation;
    body.spin = precession + quatRotate(body.rotation, {0, roll, 0});
}

void advance(Body &body, double seconds) {
    /* The solver can overflow when masses, sizes and surfaces are all extreme. */
    const btRigidBody &rigid = *body.rigid;
    if (std::isfinite(rigid.getCenterOfMassPosition().length2() +
                      rigid.getLinearVelocity().length2() + rigid.getAngularVelocity().length2())) {
        body.position = rigid.getCenterOfMassPosition();
        body.velocity = rigid.getLinearVelocity();
        body.spin = rigid.getAngularVelocity();
    }
    /* Bullet's own integration turns a body by 45 degrees a step at most. */
    body.position += body.velocity * seconds;
    if (body.shape == WG_SHAPE_CAPSULE && !rigid.isKinematicObject())
        precess(body, seconds);
    else if (body.spin.length2() > 0)
        body.rotation = turn_by(body.spin, seconds) * body.rotation;
}

bool step(void *handle, double seconds, const wg_pair *pairs, size_t count) noexcept {
    Engine &engine = *static_cast<Engine *>(handle);
    double slop = INFINITY;
    try {
        for (size_t i = 0; i < count; i++) {
            if (body_of(pairs[i].b).solid)
                find_contacts(engine, pairs[i]);
            engine.ends.push_back(engine.manifolds.size());
            slop = std::min(slop, pairs[i].slop);
        }
        for (btPersistentManifold &manifold : engine.manifolds)
            engine.manifold_list.push_back(&manifold);
    } catch (const std::bad_alloc &) {
        forget_step(engine);
        return false;
    }
    for (Body *body : engine.movers)
        send(*body, seconds);
    each_pair(engine, pairs, start_from_impulse);
    solve(engine, slop);
    each_pair(engine, pairs, report_impulse);
    for (Body *body : engine.movers)
        advance(*body, seconds);
    forget_step(engine);
    return true;
}

void place(Body &body, wg_vec3 position, wg_quat rotation) {
    body.position = to_bullet(position);
    body.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
}

void *add_body(void *engine, const wg_body_def *def) noexcept try {
    Heap &heap = static_cast<Engine *>(engine)->heap;
    auto body = heap.make<Body>();
    body->shape = def->shape;
    body->solid = def->solid;
    body->warm_start = def->warm_start;
    body->half = to_bullet(def->half_extent);
    body->radius = def->shape == WG_SHAPE_BOX ? 0 : def->radius;
    if (def->shape == WG_SHAPE_SEGMENT)
        body->half = {def->half_extent.x, std::max(0.0, def->half_extent.y - def->radius), 0};
    place(*body, def->position, def->rotation);
    if (def->motion_type == WG_STATIC)
        return body.release();

    body->rigid = heap.make<Rigid>();
    if (def->motion_type == WG_DYNAMIC)
        body->rigid->setMassProps(def->mass, to_bullet(def->inertia));
    else
        body->rigid->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    std::pmr::vector<Body *> &movers = static_cast<Engine *>(engine)->movers;
    body->rigid->setWorldArrayIndex(static_cast<int>(movers.size()));
    movers.push_back(body.get());
    return body.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void remove_body(void *engine, void *handle) noexcept {
    const auto body = static_cast<Engine *>(engine)->heap.own(&body_of(handle));
    if (body->rigid) {
        std::pmr::vector<Body *> &movers = static_cast<Engine *>(engine)->movers;
        const int index = body->rigid->getWorldArrayIndex();
        movers[index] = movers.back();
        movers[index]->rigid->setWorldArrayIndex(index);
        movers.pop_back();
    }
}

void set_solid(void * /*engine*/, void *flap, bool solid) noexcept {
    body_of(flap).solid = solid;
}

void get_motion(void * /*engine*/, void *handle, wg_motion *motion) noexcept {
    const Body &body = body_of(handle);
    motion->position = from_bullet(body.position);
    motion->rotation = {body.rotation.x(), body.rotation.y(), body.rotation.z(), body.rotation.w()};
    motion->velocity = from_bullet(body.velocity);
    motion->angular_velocity = from_bullet(body.spin);
}

void set_motion(void * /*engine*/, void *handle, const wg_motion *motion) noexcept {
    Body &body = body_of(handle);
    place(body, motion->position, motion->rotation);
    body.velocity = to_bullet(motion->velocity);
    body.spin = to_bullet(motion->angular_velocity);
}

void apply_force(void * /*engine*/, void *handle, wg_vec3 force, wg_vec3 torque) noexcept {
    body_of(handle).force += to_bullet(force);
    body_of(handle).torque += to_bullet(torque);
}

void *create_with(void * /*user*/, const wg_allocator *allocator) noexcept try {
    return Heap(allocator).make<Engine>(allocator).release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void *create(void *user) noexcept {
    return create_with(user, nullptr);
}

void destroy(void *handle) noexcept {
    auto *engine = static_cast<Engine *>(handle);
    engine->heap.own(engine).reset();
}

constexpr wg_backend describe() {
    wg_backend table{};
    table.size = sizeof table;
    table.name = "bullet";
    table.version = ENGINE_VERSION;
    table.exact_resume = true;
    table.max_travel = INFINITY;
    table.create = create;
    table.destroy = destroy;
    table.add_body = add_body;
    table.remove_body = remove_body;
    table.set_solid = set_solid;
    table.get_motion = get_motion;
    table.set_motion = set_motion;
    table.apply_force = apply_force;
    table.step = step;
    table.mismatch = wg_bullet_mismatch;
    table.create_with = create_with;
    return table;
}

} // namespace

const wg_backend *wg_bullet_backend(void) {
    static constexpr wg_backend backend = describe();
    return &backend;
}
