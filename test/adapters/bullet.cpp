/* What is particular to Bullet. */
#include "platform.h"

#include <BulletDynamics/Dynamics/btSimpleDynamicsWorld.h>
#include <memory>
#include <vector>
#include <waygate/attach/bullet.hpp>

namespace {

/* A body on its way through the platform, in a game that updates waygate at each internal tick. */
struct Game : btOverlapFilterCallback {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDefaultMotionState drawn{btTransform(btQuaternion::getIdentity(), {0, 2, 0})};
    std::unique_ptr<btCollisionShape> shape;
    btRigidBody body{1, &drawn, shape.get()};
    btDiscreteDynamicsWorld physics{&dispatcher, &broadphase, &solver, &configuration};
    wg_world *world = new_world(nullptr);
    wg_entity platform = add_platform(world), hero = new_entity(world, "Hero", "ball");
    btRigidBody *flap = nullptr;

    explicit Game(btCollisionShape *given = new btSphereShape(0.5)) : shape(given) {
        physics.setGravity({0, 0, -10});
        physics.setInternalTickCallback(tick, this);
        physics.addRigidBody(&body);
        body.setLinearVelocity({0, 0, 9});
        ok(world, wg_bullet_attach(world, &physics));
        ok(world, wg_bullet_bind(world, hero, &body));
        ok(world, wg_bullet_get_flap(world, platform, &flap));
    }
    ~Game() override {
        wg_world_destroy(world);
    }
    static void tick(btDynamicsWorld *stepped, btScalar seconds) {
        wg_world *world = static_cast<Game *>(stepped->getWorldUserInfo())->world;
        ok(world, wg_update(world, seconds));
    }
    void play(int frames) {
        while (frames--)
            physics.stepSimulation(0.043F, 10);
    }
    double height() const {
        return body.getCenterOfMassPosition().z();
    }
    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        return a->m_clientObject != flap && b->m_clientObject != flap;
    }
};

/* Each reaches 0.5 along Z, margin and all. */
btCollisionShape *new_shape(int kind) {
    const btVector3 corners[] = {{-1, -1, -0.46F}, {1, -1, -0.46F}, {0, 1, -0.46F}, {0, 0, 0.46F}};
    const btScalar radii[] = {0.04F, 0.04F, 0.04F, 0.04F};
    switch (kind) {
    case 0:
        return new btCapsuleShapeZ(0.2F, 0.6F);
    case 1:
        return new btCylinderShapeZ({0.3F, 0.3F, 0.5F});
    case 2:
        return new btConvexHullShape(corners[0], 4);
    case 3:
        return new btMultiSphereShape(corners, radii, 4);
    default:
        return new btBoxShape({0.3F, 0.3F, 0.5F});
    }
}

START_TEST(each_kind_of_shape_jumps_through_and_lands) {
    Game game(new_shape(_i));
    game.flap->setUserPointer(&game);
    game.play(80);
    ck_assert_int_eq(count_passes(game.world), 1);
    ck_assert(game.flap->isInWorld() && game.flap->getUserPointer() == &game);
    ck_assert_ptr_eq(game.dispatcher.getManifoldByIndexInternal(0)->getBody1(), game.flap);
    ck_assert_double_eq_tol(game.height(), 2.5, 0.045);

    ok(game.world, wg_gate_let_through(game.world, game.platform, game.hero));
    game.play(30);
    ck_assert_double_lt(game.height(), 0);
}
END_TEST

START_TEST(a_swept_body_is_not_stopped_by_a_flap_that_is_there_for_another) {
    btSphereShape sphere(0.5);
    btRigidBody rider(1, nullptr, &sphere);
    Game game;
    rider.translate({3, 2, 2.5});
    game.physics.addRigidBody(&rider);
    ok(game.world, wg_bullet_bind(game.world, new_entity(game.world, "Rider", "ball"), &rider));
    ok(game.world, wg_teleport(game.world, game.hero, {0, 2, -20}, nullptr));
    game.play(2);
    ck_assert(game.flap->isInWorld());
    game.body.setGravity({0, 0, 0});
    game.body.setCcdMotionThreshold(0.1F);
    game.body.setCcdSweptSphereRadius(0.4F);
    game.body.setLinearVelocity({0, 0, 2000});
    game.play(1);
    ck_assert_double_eq(game.body.getLinearVelocity().z(), 2000);
    ck_assert_double_gt(game.height(), 40);
}
END_TEST

/* The gate is still shut for the body, which is across its line and moving the allowed way. */
START_TEST(a_swept_body_that_comes_in_over_the_top_of_a_gate_is_not_stopped) {
    Game game;
    wg_gate gate = wg_gate_default();
    gate.from.x = 99;
    gate.to.x = 101;
    ok(game.world, wg_set_gate(game.world, new_entity(game.world, "Lane", nullptr), &gate));
    game.body.setGravity({0, 0, 0});
    game.body.setCcdMotionThreshold(0.1F);
    game.body.setCcdSweptSphereRadius(0.4F);
    game.body.setLinearVelocity({0, 0, 0});
    ok(game.world, wg_teleport(game.world, game.hero, {100, 0.5, -5}, nullptr));
    game.play(1);
    game.body.setLinearVelocity({0, -60, -1});
    ok(game.world, wg_teleport(game.world, game.hero, {100, 1.5, -0.1}, nullptr));
    game.physics.stepSimulation(1.0F / 60, 0);
    ck_assert_double_eq_tol(game.body.getCenterOfMassPosition().y(), 0.5, 1e-4);
}
END_TEST

START_TEST(the_games_own_filters_keep_a_body_from_the_flap) {
    Game game;
    if (_i == 0)
        game.physics.getPairCache()->setOverlapFilterCallback(&game);
    else if (_i == 1)
        game.body.setIgnoreCollisionCheck(game.flap, true);
    else
        game.flap->setIgnoreCollisionCheck(&game.body, true);
    game.play(80);
    ck_assert_double_lt(game.height(), 0);
}
END_TEST

START_TEST(a_teleport_reaches_the_motion_state) {
    Game game;
    ok(game.world, wg_teleport(game.world, game.hero, {7, 8, 9}, nullptr));
    ck_assert(game.drawn.m_graphicsWorldTrans.getOrigin() == btVector3(7, 8, 9));
}
END_TEST

START_TEST(misuse_is_named) {
    Game game, other;
    wg_world *world = game.world;
    btSimpleDynamicsWorld simple(nullptr, nullptr, nullptr, nullptr);
    refused(world, wg_bullet_bind(world, game.hero, &other.body), WG_ERROR_INVALID,
            "attached world");
    refused(world, wg_bullet_get_flap(world, game.platform, nullptr), WG_ERROR_INVALID, "NULL");
    refused(world, wg_bullet_get_flap(world, game.hero, &game.flap), WG_ERROR_NOT_FOUND, "Hero");
    refused(world, wg_bullet_attach(world, nullptr), WG_ERROR_INVALID, "NULL");
    refused(world, wg_bullet_attach(world, &simple), WG_ERROR_INVALID, "simple");
}
END_TEST

START_TEST(a_pair_that_is_ignored_no_more_is_still_one_way) {
    Game game;
    btSphereShape sphere(1);
    btRigidBody crate(1, nullptr, &sphere);
    game.flap->setIgnoreCollisionCheck(&crate, true);
    game.flap->setIgnoreCollisionCheck(&crate, false);
    game.play(80);
    ck_assert_double_eq_tol(game.height(), 2.5, 0.045);
}
END_TEST

START_TEST(a_force_from_the_tick_callback_acts_once_in_each_step) {
    Game game;
    game.physics.setInternalTickCallback(
        [](btDynamicsWorld *stepped, btScalar seconds) {
            Game::tick(stepped, seconds);
            const Game &self = *static_cast<Game *>(stepped->getWorldUserInfo());
            ok(self.world, wg_apply_force(self.world, self.hero, {64, 0, 0}));
        },
        &game);
    const int steps = 1 + 3 * _i;
    for (int frame = 0; frame < 64 / steps; frame++)
        game.physics.stepSimulation(static_cast<btScalar>(steps) / 64, steps, 1.0F / 64);
    ck_assert_double_eq_tol(game.body.getLinearVelocity().x(), 64, 1e-3);
}
END_TEST

START_TEST(the_games_constraint_leaves_the_world_with_a_flap) {
    Game game;
    btPoint2PointConstraint rope(*game.flap, game.body, {0, 0, 0}, {0, 0, 2});
    game.physics.addConstraint(&rope, true);
    ok(game.world, wg_entity_remove(game.world, game.platform));
    ck_assert_int_eq(game.physics.getNumConstraints(), 0);
}
END_TEST

START_TEST(a_near_callback_that_replaces_ours_is_reported_and_then_forwarded_to) {
    Game game;
    game.play(50);
    game.physics.setInternalTickCallback(nullptr);
    game.dispatcher.setNearCallback(btCollisionDispatcher::defaultNearCallback);
    game.physics.stepSimulation(1.0F / 60, 0);
    refused(game.world, wg_update(game.world, 1.0 / 60), WG_ERROR_STATE, "setNearCallback");
    game.physics.setInternalTickCallback(Game::tick, &game);
    ok(game.world, wg_bullet_drop(game.world, &game.body));
    game.play(30);
    ck_assert_double_lt(game.height(), 0);
}
END_TEST

START_TEST(a_swept_body_that_jumps_through_lands) {
    Game game;
    game.body.setCcdMotionThreshold(0.01F);
    game.body.setCcdSweptSphereRadius(0.4F);
    game.body.setLinearVelocity({0, 0, 7.3F});
    game.play(80);
    ck_assert_double_eq_tol(game.height(), 2.5, 0.045);
}
END_TEST

/* A floor at 0, and a row of one-way tiles at 2 and another at 4, in a world whose up is +y. */
struct Level {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btGhostPairCallback ghosts;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btBoxShape slab{{1, 0.1F, 3}}, ground{{30, 1, 30}};
    std::vector<std::unique_ptr<btRigidBody>> parts;
    btDiscreteDynamicsWorld physics{&dispatcher, &broadphase, &solver, &configuration};
    wg_world *world = new_world(nullptr);

    Level() {
        physics.getPairCache()->setInternalGhostPairCallback(&ghosts);
        ok(world, wg_bullet_attach(world, &physics));
        add(ground, {0, -1, 0});
        for (int x = -2; x <= 10; x += 2)
            for (const btScalar y : {1.9F, 3.9F})
                ok(world, wg_bullet_one_way(world, add(slab, {btScalar(x), y, 0}), {0, 1, 0}));
    }
    Level(const Level &) = delete;
    Level &operator=(const Level &) = delete;
    ~Level() {
        wg_world_destroy(world);
    }
    btRigidBody *add(btCollisionShape &shape, const btVector3 &place, btScalar mass = 0) {
        btVector3 inertia(0, 0, 0);
        shape.calculateLocalInertia(mass, inertia);
        parts.emplace_back(new btRigidBody(mass, nullptr, &shape, inertia));
        parts.back()->translate(place);
        physics.addRigidBody(parts.back().get());
        return parts.back().get();
    }
    void play(int frames) {
        while (frames--) {
            physics.stepSimulation(1.0F / 60, 0);
            ok(world, wg_update(world, 1.0 / 60));
        }
    }
};

/* The height at which a capsule comes to rest, alone or in a compound, from above the top row. */
double resting_height(btNearCallback callback, bool in_compound) {
    btCapsuleShape capsule(0.3F, 0.4F);
    btCompoundShape compound;
    compound.addChildShape(btTransform::getIdentity(), &capsule);
    Level level;
    level.dispatcher.setNearCallback(callback);
    level.play(1);
    btRigidBody *body =
        in_compound ? level.add(compound, {0, 5.5F, 0}, 1) : level.add(capsule, {0, 5.5F, 0}, 1);
    body->setAngularFactor(0);
    level.play(150);
    return body->getCenterOfMassPosition().y() - 0.5;
}

/* As if Bullet never found a first contact. */
void lose_new_contacts(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                       const btDispatcherInfo &info) {
    int kept = 0;
    wg_bullet_private::each_manifold(
        pair, [&](btPersistentManifold &old) { kept += old.getNumContacts(); });
    btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    if (!kept)
        wg_bullet_private::each_manifold(
            pair, [](btPersistentManifold &found) { found.clearManifold(); });
}

START_TEST(a_body_lands_though_bullet_finds_no_contact) {
    ck_assert_double_eq_tol(resting_height(lose_new_contacts, _i), 4, 0.03);
}
END_TEST

/* A pair with a tile is passed on just once, so it has a manifold that stays empty. */
void skip_tiles(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                const btDispatcherInfo &info) {
    const bool is_tile = btMin(pair.m_pProxy0->m_aabbMax.y(), pair.m_pProxy1->m_aabbMax.y()) > 0.5F;
    if (is_tile && pair.m_algorithm)
        return;
    btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    if (is_tile)
        wg_bullet_private::each_manifold(
            pair, [](btPersistentManifold &found) { found.clearManifold(); });
}

START_TEST(a_pair_that_the_games_near_callback_skips_is_given_no_contact) {
    ck_assert_double_eq_tol(resting_height(skip_tiles, false), 0, 0.03);
}
END_TEST

START_TEST(a_character_jumps_up_walks_and_drops_one_floor_at_a_time) {
    btCapsuleShape capsule(0.4F, 0.8F);
    btPairCachingGhostObject ghost;
    ghost.setCollisionShape(&capsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    btKinematicCharacterController controller(&ghost, &capsule, 0.3F, {0, 1, 0});
    ghost.setWorldTransform(btTransform(btQuaternion::getIdentity(), {0, 0.85F, 0}));
    controller.setGravity({0, -20, 0});
    Level level;
    wg_bullet_character character(level.world, &controller);
    level.physics.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter,
                                     btBroadphaseProxy::AllFilter);
    level.physics.addAction(&character);
    const auto feet = [&] { return ghost.getWorldTransform().getOrigin().y() - 0.8; };
    level.play(10);
    controller.jump({0, 14, 0});
    level.play(120);
    ck_assert_double_eq_tol(feet(), 4, 0.06);
    controller.setWalkDirection({0.05F, 0, 0});
    level.play(60);
    ck_assert_double_eq_tol(ghost.getWorldTransform().getOrigin().x(), 3, 0.06);
    for (const double floor : {2.0, 0.0}) {
        ck_assert_ptr_nonnull(wg_bullet_standing_on(level.world, &ghost));
        ok(level.world, wg_bullet_drop(level.world, &ghost));
        level.play(50);
        ck_assert_double_eq_tol(feet(), floor, 0.06);
    }
}
END_TEST

START_TEST(a_vehicle_rests_on_its_wheels_and_drops_one_floor_at_a_time) {
    btBoxShape hull({1, 0.2F, 1.5F});
    Level level;
    btRigidBody *chassis = level.add(hull, {1, 5, 0}, 1);
    wg_bullet_raycaster raycaster(level.world, chassis);
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = 40;
    tuning.m_suspensionDamping = tuning.m_suspensionCompression = 4;
    btRaycastVehicle vehicle(tuning, chassis, &raycaster);
    vehicle.setCoordinateSystem(0, 1, 2);
    for (const btScalar x : {-0.9F, 0.9F})
        for (const btScalar z : {-1.3F, 1.3F})
            vehicle.addWheel({x, 0, z}, {0, -1, 0}, {-1, 0, 0}, 0.35F, 0.2F, tuning, z > 0);
    level.physics.addAction(&vehicle);
    for (const double floor : {4.0, 2.0, 0.0, 0.0}) {
        level.play(120);
        ck_assert_double_eq_tol(chassis->getCenterOfMassPosition().y(), floor + 0.49, 0.03);
        ok(level.world, raycaster.drop());
    }
}
END_TEST

} // namespace

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_kind_of_shape_jumps_through_and_lands, 0, 5);
    tcase_add_test(tests, a_swept_body_is_not_stopped_by_a_flap_that_is_there_for_another);
    tcase_add_test(tests, a_swept_body_that_comes_in_over_the_top_of_a_gate_is_not_stopped);
    tcase_add_loop_test(tests, the_games_own_filters_keep_a_body_from_the_flap, 0, 3);
    tcase_add_test(tests, a_teleport_reaches_the_motion_state);
    tcase_add_test(tests, misuse_is_named);
    tcase_add_test(tests, a_pair_that_is_ignored_no_more_is_still_one_way);
    tcase_add_loop_test(tests, a_force_from_the_tick_callback_acts_once_in_each_step, 0, 2);
    tcase_add_test(tests, the_games_constraint_leaves_the_world_with_a_flap);
    tcase_add_test(tests, a_near_callback_that_replaces_ours_is_reported_and_then_forwarded_to);
    tcase_add_test(tests, a_swept_body_that_jumps_through_lands);
    tcase_add_loop_test(tests, a_body_lands_though_bullet_finds_no_contact, 0, 2);
    tcase_add_test(tests, a_pair_that_the_games_near_callback_skips_is_given_no_contact);
    tcase_add_test(tests, a_character_jumps_up_walks_and_drops_one_floor_at_a_time);
    tcase_add_test(tests, a_vehicle_rests_on_its_wheels_and_drops_one_floor_at_a_time);
}
