/* What is particular to Box2D 2.4. */
#include "platform.h"

#include <waygate/attach/box2d.hpp>

namespace {

/* A box on its way up through the platform. */
struct Game : b2ContactListener, b2ContactFilter {
    b2World physics{{0, -10}};
    wg_world *world = new_world(nullptr);
    wg_entity platform = add_platform(world), hero = new_entity(world, "Hero", "ball");
    b2Body *body;
    b2Fixture *flap = nullptr, *touched = nullptr;

    Game() {
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.linearVelocity = {0, 9};
        def.userData.pointer = 42;
        b2PolygonShape box;
        box.SetAsBox(0.4F, 0.5F);
        body = physics.CreateBody(&def)->CreateFixture(&box, 1)->GetBody();
        physics.SetContactListener(this);
        ok(world, wg_box2d_attach(world, &physics));
        ok(world, wg_box2d_bind(world, hero, body));
        ok(world, wg_box2d_get_flap(world, platform, &flap));
    }
    ~Game() override {
        wg_world_destroy(world);
    }
    void play(int frames) {
        while (frames--) {
            physics.Step(1.0F / 60, 8, 3);
            ok(world, wg_update(world, 1.0 / 60));
        }
    }
    void BeginContact(b2Contact *contact) override {
        touched = contact->GetFixtureA();
    }
    bool ShouldCollide(b2Fixture *a, b2Fixture *b) override {
        return a != flap && b != flap;
    }
};

START_TEST(the_games_listener_hears_of_the_flap_and_its_user_data_is_its_own) {
    Game game;
    game.flap->GetBody()->GetUserData().pointer = game.flap->GetUserData().pointer = 7;
    game.play(180);
    ck_assert_int_eq(count_passes(game.world), 1);
    ck_assert_ptr_eq(game.touched, game.flap);
    ck_assert_double_eq_tol(game.body->GetPosition().y, 2.5, 2 * b2_polygonRadius);
    ck_assert(game.body->GetUserData().pointer == 42 && game.flap->GetUserData().pointer == 7);
}
END_TEST

START_TEST(a_contact_filter_that_is_set_later_keeps_a_body_from_the_flap) {
    Game game;
    game.physics.SetContactFilter(&game);
    game.play(180);
    ck_assert_double_lt(game.body->GetPosition().y, 0);
}
END_TEST

START_TEST(a_disabled_flap_goes_with_the_world) {
    Game game;
    ck_assert_int_eq(game.physics.GetBodyCount(), 2);
    wg_world_destroy(game.world);
    game.world = nullptr;
    ck_assert_int_eq(game.physics.GetBodyCount(), 1);
}
END_TEST

START_TEST(a_body_is_pushed_out_of_a_chain) {
    Game game;
    const b2BodyDef ground;
    const b2Vec2 corners[] = {{9, 9}, {0.3F, 9}, {0.3F, -9}, {9, -9}};
    b2ChainShape chain;
    chain.CreateLoop(corners, 4);
    game.physics.CreateBody(&ground)->CreateFixture(&chain, 0);
    const wg_vec3 shift = wg_box2d_private::push_out(wg_attached_engine(game.world, "box2d"),
                                                     wg_box2d_private::handle_of(game.body));
    ck_assert_double_eq_tol(shift.x, -0.1 - 2 * b2_polygonRadius, 1e-6);
    ck_assert_double_eq(shift.z, 0);
}
END_TEST

START_TEST(misuse_is_named) {
    Game game, other;
    wg_world *world = game.world;
    refused(world, wg_box2d_bind(world, game.hero, other.body), WG_ERROR_INVALID, "attached world");
    refused(world, wg_box2d_get_flap(world, game.platform, nullptr), WG_ERROR_INVALID, "NULL");
    refused(world, wg_box2d_get_flap(world, game.hero, &game.flap), WG_ERROR_NOT_FOUND, "Hero");
    refused(world, wg_box2d_attach(world, nullptr), WG_ERROR_INVALID, "NULL");
}
END_TEST

START_TEST(the_games_joint_to_a_flap_is_left_alone) {
    Game game;
    b2DistanceJointDef rope;
    rope.Initialize(game.flap->GetBody(), game.body, {0, 2}, {0, 0});
    rope.minLength = 0;
    rope.maxLength = 9;
    rope.collideConnected = true;
    const b2Joint *joint = game.physics.CreateJoint(&rope);
    game.play(180);
    ok(game.world, wg_box2d_drop(game.world, game.body));
    game.play(30);
    ck_assert_double_lt(game.body->GetPosition().y, 2);
    ck_assert(game.physics.GetJointCount() == 1 && game.physics.GetJointList() == joint);
}
END_TEST

START_TEST(a_ray_meets_a_flap_at_its_face) {
    Game game;
    b2RayCastOutput hit;
    ck_assert(game.flap->RayCast(&hit, {{3, 3}, {3, 1}, 1}, 0));
    ck_assert_double_eq_tol(hit.fraction, 0.5, 1e-3);
}
END_TEST

START_TEST(a_kinematic_body_is_not_put_back) {
    Game game;
    game.play(180);
    game.body->SetType(b2_kinematicBody);
    game.body->SetLinearVelocity({0, -30});
    game.play(10);
    ck_assert_double_eq_tol(game.body->GetPosition().y, -2.5, 0.05);
}
END_TEST

START_TEST(a_listener_that_replaces_ours_is_reported_and_then_forwarded_to) {
    Game game;
    game.play(180);
    game.body->SetAwake(true);
    game.physics.SetContactListener(&game);
    game.physics.Step(1.0F / 60, 8, 3);
    refused(game.world, wg_update(game.world, 1.0 / 60), WG_ERROR_STATE, "SetContactListener");
    ok(game.world, wg_box2d_drop(game.world, game.body));
    game.play(60);
    ck_assert_double_lt(game.body->GetPosition().y, 0);
}
END_TEST

} // namespace

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_games_listener_hears_of_the_flap_and_its_user_data_is_its_own);
    tcase_add_test(tests, a_contact_filter_that_is_set_later_keeps_a_body_from_the_flap);
    tcase_add_test(tests, a_disabled_flap_goes_with_the_world);
    tcase_add_test(tests, a_body_is_pushed_out_of_a_chain);
    tcase_add_test(tests, misuse_is_named);
    tcase_add_test(tests, the_games_joint_to_a_flap_is_left_alone);
    tcase_add_test(tests, a_ray_meets_a_flap_at_its_face);
    tcase_add_test(tests, a_kinematic_body_is_not_put_back);
    tcase_add_test(tests, a_listener_that_replaces_ours_is_reported_and_then_forwarded_to);
}
