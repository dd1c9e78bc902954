/* What is particular to Bullet. */
#include "platform.h"

#include <BulletDynamics/Dynamics/btSimpleDynamicsWorld.h>
#include <memory>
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

} // namespace

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_kind_of_shape_jumps_through_and_lands, 0, 5);
    tcase_add_test(tests, a_swept_body_is_not_stopped_by_a_flap_that_is_there_for_another);
    tcase_add_test(tests, a_swept_body_that_comes_in_over_the_top_of_a_gate_is_not_stopped);
    tcase_add_loop_test(tests, the_games_own_filters_keep_a_body_from_the_flap, 0, 3);
    tcase_add_test(tests, a_teleport_reaches_the_motion_state);
    tcase_add_test(tests, misuse_is_named);
}
