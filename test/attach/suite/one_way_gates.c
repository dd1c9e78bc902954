/* A gate among many bodies: the shape rule's flap as a platform, and the strip rule's defaults. */
#include "level.h"

START_TEST(a_flap_stays_in_the_engine_and_holds_a_crate_with_no_ball_above) {
    test_level level = start_level(FLAPS);
    add_floor(&level, 0);
    wg_entity gate = add_ledge(&level, -3, 3, 3).gate;
    actor hero = add_actor(&level, HERO_BOX, (wg_vec2){-2, 3});
    actor crate = add_actor(&level, HERO_BOX, (wg_vec2){1, 3});
    bind_actor(&level, &hero, "ball");
    run(&level, 20);
    int parts = parts_of(level.game);
    walk(&level, &hero, -4, 90);
    assert_feet_at(&level, &hero, 0);
    assert_feet_at(&level, &crate, 3);
    ck_assert_int_eq(parts_of(level.game), parts);

    ok(level.game->world, wg_gate_hold_open(level.game->world, gate, true));
    run(&level, 60);
    assert_feet_at(&level, &crate, 0);
    end_level(&level);
}
END_TEST

START_TEST(only_a_ball_is_named_in_a_flaps_events) {
    test_level level = start_level(FLAPS);
    wg_world *world = level.game->world;
    ok(world, wg_enable_event(world, WG_EVENT_BLOCKED, true));
    add_ledge(&level, -6, 6, 3);
    actor actors[3];
    for (int i = 0; i < 3; i++) {
        actors[i] = add_actor(&level, BALL, (wg_vec2){2.0 * i, 0});
        set_speed(&level, actors[i].body, (wg_vec2){0, 16});
    }
    bind_actor(&level, &actors[0], "ball");
    bind_actor(&level, &actors[1], NULL);
    int events = 0;
    for (int frame = 0; frame < 90; frame++) {
        level.host->step(level.game->physics, world, FRAME);
        ok(world, wg_update(world, FRAME));
        for (wg_event event; wg_poll_event(world, &event, sizeof event); events++)
            ck_assert(event.ball == actors[0].entity);
    }
    ck_assert_int_eq(events, 2); /* passed, and blocked */
    for (int i = 0; i < 3; i++)
        assert_feet_at(&level, &actors[i], 3);
    end_level(&level);
}
END_TEST

START_TEST(letting_through_every_gate_is_a_drop_through_one_surface) {
    test_level level = start_level(FLAPS);
    wg_world *world = level.game->world;
    wg_entity rungs[6];
    for (int i = 0; i < COUNT(rungs); i++)
        rungs[i] = add_ledge(&level, -3, 3, -0.25 * i).gate;
    actor hero = add_actor(&level, HERO_BOX, still);
    bind_actor(&level, &hero, "ball");
    for (int first = 1; first >= 0; first--) {
        run(&level, 20);
        for (int i = first; i < COUNT(rungs); i++)
            ok(world, wg_gate_let_through(world, rungs[i], hero.entity));
        run(&level, 60);
        assert_feet_at(&level, &hero, first ? 0 : -0.25);
    }
    end_level(&level);
}
END_TEST

START_TEST(letting_through_one_gate_of_a_surface_is_a_drop_through_it_all) {
    test_level level = start_level(FLAPS);
    wg_entity first = add_ledge(&level, -3, 0, 0).gate;
    add_ledge(&level, 0, 9, 0);
    actor hero = add_actor(&level, HERO_BOX, (wg_vec2){-0.2, 0});
    bind_actor(&level, &hero, "ball");
    run(&level, 20);
    ok(level.game->world, wg_gate_let_through(level.game->world, first, hero.entity));
    walk(&level, &hero, 7, 40);
    ck_assert_double_lt(feet_of(&level, &hero).z, -5);
    end_level(&level);
}
END_TEST

START_TEST(a_default_gate_watches_every_ball) {
    for (int first_is_past = 0; first_is_past < 2; first_is_past++) {
        test_game *game = start_game(still);
        add_gate(game, "Gate", wg_gate_default());
        add_ball(game, (wg_vec2){0, first_is_past ? -50 : 50}, still);
        test_ball *second = add_ball(game, (wg_vec2){0, 3}, (wg_vec2){0, -10});
        play(game, 40);
        assert_stored(velocity_of(game, second).z, -10);
        launch(game, second, (wg_vec2){0, 10});
        play(game, 60);
        ck_assert_double_lt(position_of(game, second).z, 0);
        ck_assert_int_eq(second->passes, 1);
        end_game(game);
    }
}
END_TEST

START_TEST(a_shut_strip_flap_is_a_wall_to_a_body_that_is_no_ball) {
    test_game *game = start_game(still);
    add_gate(game, "Gate", wg_gate_default());
    add_ball(game, (wg_vec2){0, -50}, still);
    void *from_behind = add_stranger(game, dull_ball(0.3, (wg_vec2){-0.5, 2}, (wg_vec2){0, -3}));
    void *from_ahead = add_stranger(game, dull_ball(0.3, (wg_vec2){0.5, -2}, (wg_vec2){0, 3}));
    play(game, 90);
    ck_assert_double_gt(body_motion(game, from_behind).position.z, 0);
    ck_assert_double_lt(body_motion(game, from_ahead).position.z, 0);
    end_game(game);
}
END_TEST

START_TEST(a_ball_rolls_from_one_strip_gate_onto_the_next) {
    test_game *game = start_game(downhill);
    for (int i = 0; i < 2; i++) {
        wg_gate gate = wg_gate_default();
        gate.from.x = 5 * i - 5;
        gate.to.x = 5 * i;
        add_gate(game, NULL, gate);
    }
    test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){-4, -0.5}, (wg_vec2){2, 0}));
    play(game, 210);
    ck_assert_double_gt(position_of(game, ball).x, 1);
    ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, RESTING);
    end_game(game);
}
END_TEST

void add_one_way_gate_tests(TCase *tests) {
    tcase_add_test(tests, a_flap_stays_in_the_engine_and_holds_a_crate_with_no_ball_above);
    tcase_add_test(tests, only_a_ball_is_named_in_a_flaps_events);
    tcase_add_test(tests, letting_through_every_gate_is_a_drop_through_one_surface);
    tcase_add_test(tests, letting_through_one_gate_of_a_surface_is_a_drop_through_it_all);
    tcase_add_test(tests, a_default_gate_watches_every_ball);
    tcase_add_test(tests, a_shut_strip_flap_is_a_wall_to_a_body_that_is_no_ball);
    tcase_add_test(tests, a_ball_rolls_from_one_strip_gate_onto_the_next);
}
