/* Gates that ride on an entity. _i picks the rule, and whether the game binds a body to the carrier
 * or moves it with wg_move. */
#include "game.h"
#include "rigid_body.h"

enum {
    VARIANTS = 4
};

typedef struct lift {
    test_game *game;
    void *body;
    wg_entity entity, gate;
    bool bound;
} lift;

static lift add_lift_as(test_game *game, int variant, host_body def) {
    lift made = {game, add_stranger(game, def), new_entity(game->world, "Lift", NULL),
                 .bound = variant < 2};
    wg_transform pose = wg_transform_default();
    pose.position = def.motion.position;
    pose.rotation = def.motion.rotation;
    ok(game->world, made.bound ? game->host->bind(game->world, made.entity, made.body)
                               : wg_set_transform(game->world, made.entity, &pose));
    wg_gate gate = platform_def(-4, 4);
    gate.rule = variant % 2 ? WG_RULE_SHAPE : WG_RULE_STRIP;
    gate.friction = 1;
    gate.carrier = made.entity;
    made.gate = add_gate(game, "Gate", gate);
    return made;
}

static lift add_lift(test_game *game, int variant, wg_vec3 velocity, double spin) {
    return add_lift_as(
        game, variant,
        (host_body){WG_KINEMATIC, .motion = {{0}, yaw_by(0), velocity, {0, spin, 0}}});
}

static wg_motion pose_of(const lift *carrier) {
    return body_motion(carrier->game, carrier->body);
}

static void ride(const lift *carrier, int frames) {
    test_game *game = carrier->game;
    for (int frame = 0; frame < frames; frame++) {
        game->host->step(game->physics, game->world, FRAME);
        wg_motion pose = pose_of(carrier);
        if (!carrier->bound)
            ok(game->world, wg_move(game->world, carrier->entity, pose.position, &pose.rotation));
        end_frame(game, FRAME);
    }
}

static wg_vec3 seen_from(const lift *carrier, const test_ball *ball) {
    wg_motion pose = pose_of(carrier);
    return unrotated(pose.rotation,
                     v3_sub(body_motion(carrier->game, ball->body).position, pose.position));
}

static test_ball *add_rider(test_game *game, double x) {
    host_body def = box_def((wg_vec2){0.3, 0.3}, (wg_vec2){x, -0.45}, still);
    def.shapes[0].half_extent.y = 0.3;
    def.shapes[0].restitution = 0;
    def.shapes[0].friction = 1;
    return add_body(game, def);
}

START_TEST(a_lift_raises_and_lowers_its_rider) {
    test_game *game = start_game(downhill);
    lift carrier = add_lift(game, _i, (wg_vec3){0, 0, -3}, 0);
    test_ball *rider = add_rider(game, 0);
    ride(&carrier, 120);
    ck_assert_double_eq_tol(seen_from(&carrier, rider).z, -0.3, RESTING);
    ck_assert_double_eq_tol(velocity_of(game, rider).z, -3, 0.25);
    place(game, carrier.body, (wg_vec2){0, pose_of(&carrier).position.z}, (wg_vec2){0, 2});
    ride(&carrier, 120);
    ck_assert_double_eq_tol(seen_from(&carrier, rider).z, -0.3, RESTING);
    ck_assert_double_eq_tol(velocity_of(game, rider).z, 2, 0.25);
    assert_near(pose_of(&carrier).position.z, -2);
    end_game(game);
}
END_TEST

START_TEST(blocked_is_silent_on_a_lift_that_slows_smoothly) {
    test_game *game = start_game(downhill);
    lift carrier = add_lift(game, _i, (wg_vec3){0}, 0);
    ok(game->world, wg_enable_event(game->world, WG_EVENT_BLOCKED, true));
    test_ball *rider = add_rider(game, 0);
    ride(&carrier, 60);
    ck_assert_int_eq(rider->blocks, 1);
    /* Its speed changes ten times a second, so the rider keeps losing touch. */
    for (int i = 0; i < 60; i++) {
        place(game, carrier.body, (wg_vec2){0, pose_of(&carrier).position.z},
              (wg_vec2){0, -3 * sin(0.3 * i)});
        ride(&carrier, 6);
    }
    ck_assert_int_eq(rider->blocks, 1);
    end_game(game);
}
END_TEST

START_TEST(a_moving_platform_carries_its_rider_along) {
    test_game *game = start_game(downhill);
    lift carrier = add_lift(game, _i, (wg_vec3){3, 0, 0}, 0);
    test_ball *rider = add_rider(game, 0);
    ride(&carrier, 60);
    double x = seen_from(&carrier, rider).x;
    ride(&carrier, 240);
    ck_assert_double_eq_tol(seen_from(&carrier, rider).x, x, 0.05);
    ck_assert_double_eq_tol(velocity_of(game, rider).x, 3, 0.01);
    end_game(game);
}
END_TEST

START_TEST(a_turning_flap_bats_a_ball_at_its_own_speed) {
    test_game *game = start_game(still);
    lift carrier = add_lift(game, _i, (wg_vec3){0}, 2);
    test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){3, -1}, still));
    ride(&carrier, 10);
    ck_assert_double_gt(v3_length(body_motion(game, ball->body).velocity), 0.9 * 2 * 3);
    ck_assert_double_lt(seen_from(&carrier, ball).z, -RADIUS / 2);
    end_game(game);
}
END_TEST

/* The ball is at rest. One way the gate sweeps over it, and the other way it is a wall. */
START_TEST(the_rule_holds_in_the_carriers_frame) {
    for (int speed = 5; speed <= 500; speed *= 10) {
        test_game *game = start_game(still);
        double pace = reachable(speed, FRAME) / 2;
        lift carrier = add_lift(game, _i, (wg_vec3){0, 0, pace}, 0);
        test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){0, 1}, still));
        ride(&carrier, 60);
        ck_assert(ball->passes == 1 && ball->crossings == 1);
        ck_assert(position_of(game, ball).z == 1 && velocity_of(game, ball).z == 0);
        place(game, carrier.body, (wg_vec2){0, pose_of(&carrier).position.z}, (wg_vec2){0, -pace});
        ride(&carrier, 120);
        ck_assert_double_lt(seen_from(&carrier, ball).z, 0);
        ck_assert_double_lt(velocity_of(game, ball).z, -0.99 * pace);
        end_game(game);
    }
}
END_TEST

START_TEST(a_rider_wakes_when_its_lift_leaves) {
    test_game *game = start_sleepy_game(downhill);
    lift carrier = add_lift(game, _i, (wg_vec3){0}, 0);
    test_ball *rider = add_rider(game, 0);
    ride(&carrier, 240);
    place(game, carrier.body, still, (wg_vec2){0, 2});
    ride(&carrier, 90);
    ck_assert_double_eq_tol(seen_from(&carrier, rider).z, -0.3, RESTING);
    end_game(game);
}
END_TEST

/* The carrier is dynamic, its shape lies across its own flap, and a heavy ball strikes that. */
START_TEST(a_flap_is_never_pushed_and_never_touches_its_carrier) {
    test_game *game = start_game(still);
    host_body def = ball_def(RADIUS, 1, still, (wg_vec2){0.5, 0});
    def.motion.position.y = 0;
    def.shapes[0].offset = (wg_vec3){-3, 0, -0.2};
    lift carrier = add_lift_as(game, _i, def);
    test_ball *ball = add_body(game, ball_def(RADIUS, 100, (wg_vec2){2, -2}, (wg_vec2){0, 5}));
    ride(&carrier, 60);
    ck_assert_double_lt(position_of(game, ball).z, 0);
    wg_motion pose = pose_of(&carrier);
    ck_assert(pose.velocity.x == 0.5 && pose.velocity.z == 0 && pose.position.z == 0);
    end_game(game);
}
END_TEST

START_TEST(removing_a_carrier_removes_its_gate) {
    test_game *game = start_game(downhill);
    lift carrier = add_lift(game, _i, (wg_vec3){0, 0, -1}, 0);
    test_ball *rider = add_rider(game, 0);
    ride(&carrier, 30);
    ok(game->world, wg_entity_remove(game->world, carrier.entity));
    game->host->remove_body(game->physics, carrier.body);
    ck_assert(wg_entity_find(game->world, "Gate") == WG_NO_ENTITY);
    play(game, 60);
    ck_assert_double_gt(position_of(game, rider).z, 2);
    end_game(game);
}
END_TEST

/* A Z-up world, a tilted table, and one at no special angle. */
START_TEST(any_rotation_serves_in_three_dimensions) {
    const wg_quat turns[] = {turn_about((wg_vec3){1, 0, 0}, acos(0)),
                             turn_about((wg_vec3){1, 0, 0}, 0.11),
                             turn_about((wg_vec3){1, -2, 3}, 2.5)};
    for (const wg_quat *turn = turns; turn < turns + COUNT(turns); turn++) {
        test_game *game = start_game_in(
            (host_world){quat_rotate(*turn, (wg_vec3){0, 0, 14}), RADIUS, false, false});
        lift carrier = add_lift_as(
            game, _i, (host_body){WG_STATIC, .motion = {.position = {5, 6, 7}, .rotation = *turn}});
        wg_motion pose = pose_of(&carrier);
        host_body def = dull_ball(RADIUS, still, still);
        def.motion.position = point_on(&pose, (wg_vec3){1, 2, 3});
        def.motion.velocity = quat_rotate(*turn, (wg_vec3){0, 0, -50});
        test_ball *ball = add_body(game, def);
        ride(&carrier, 600);
        ck_assert(ball->passes == 1 && ball->crossings == 1);
        ck_assert_double_eq_tol(seen_from(&carrier, ball).z, -RADIUS, RESTING);
        end_game(game);
    }
}
END_TEST

START_TEST(a_planar_engine_refuses_a_tilted_carrier) {
    test_game *game = start_game(still);
    wg_entity table = new_entity(game->world, "Table", NULL),
              entity = new_entity(game->world, "Gate", NULL);
    wg_transform pose = wg_transform_default();
    pose.rotation = turn_about((wg_vec3){1, 0, 0}, 0.5);
    ok(game->world, wg_set_transform(game->world, table, &pose));
    wg_gate gate = wg_gate_default();
    gate.carrier = table;
    refused(game->world, wg_set_gate(game->world, entity, &gate), WG_ERROR_INVALID, "Table");
    ck_assert_int_eq(parts_of(game), 0);
    end_game(game);
}
END_TEST

/* Into the same world, or as a game does when it is started again: a new one, and then binding. */
static void save_and_load(const lift *carrier, test_ball *ball, bool anew) {
    test_game *game = carrier->game;
    char *text;
    size_t length;
    ok(game->world, wg_save_memory(game->world, &text, &length));
    if (anew) {
        wg_world_destroy(game->world);
        game->world = new_world(NULL);
        ok(game->world, game->host->attach(game->physics, game->world));
    }
    ok(game->world, wg_load_memory(game->world, text, length, NULL));
    wg_free(text);
    if (anew && carrier->bound)
        ok(game->world, game->host->bind(game->world, carrier->entity, carrier->body));
    if (anew)
        ok(game->world, game->host->bind(game->world, ball->entity, ball->body));
}

START_TEST(a_drop_and_a_jump_go_on_after_a_load) {
    test_game *game = start_game(downhill);
    bool anew = _i / VARIANTS;
    lift carrier = add_lift(game, _i % VARIANTS, (wg_vec3){0.5, 0, 0}, 0);
    test_ball *rider = add_rider(game, 0);
    ride(&carrier, 60);
    ok(game->world, wg_gate_let_through(game->world, carrier.gate, rider->entity));
    save_and_load(&carrier, rider, anew);
    ride(&carrier, 40);
    ck_assert_double_gt(seen_from(&carrier, rider).z, 2);

    int crossings = rider->crossings;
    launch(game, rider, (wg_vec2){0, -11});
    while (seen_from(&carrier, rider).z > 0)
        ride(&carrier, 1);
    save_and_load(&carrier, rider, anew);
    ride(&carrier, 120);
    ck_assert_int_eq(rider->crossings, crossings + 1);
    ck_assert_double_eq_tol(seen_from(&carrier, rider).z, -0.3, RESTING);
    end_game(game);
}
END_TEST

START_TEST(a_gate_stays_where_it_is_when_its_carrier_is_unbound) {
    test_game *game = start_game(downhill);
    lift carrier = add_lift(game, _i, (wg_vec3){0, 0, -1}, 0);
    test_ball *rider = add_rider(game, 0);
    ride(&carrier, 120);
    ok(game->world, wg_unbind(game->world, carrier.entity));
    play(game, 120);
    ck_assert_double_eq_tol(position_of(game, rider).z, -2.3, RESTING);
    end_game(game);
}
END_TEST

void add_carrier_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_drop_and_a_jump_go_on_after_a_load, 0, 2 * VARIANTS);
    tcase_add_loop_test(tests, a_gate_stays_where_it_is_when_its_carrier_is_unbound, 0, 2);
    tcase_add_loop_test(tests, blocked_is_silent_on_a_lift_that_slows_smoothly, 0, VARIANTS);
    tcase_add_loop_test(tests, a_lift_raises_and_lowers_its_rider, 0, VARIANTS);
    tcase_add_loop_test(tests, a_moving_platform_carries_its_rider_along, 0, VARIANTS);
    tcase_add_loop_test(tests, a_turning_flap_bats_a_ball_at_its_own_speed, 0, VARIANTS);
    tcase_add_loop_test(tests, the_rule_holds_in_the_carriers_frame, 0, VARIANTS);
    tcase_add_loop_test(tests, a_rider_wakes_when_its_lift_leaves, 0, VARIANTS);
    tcase_add_loop_test(tests, a_flap_is_never_pushed_and_never_touches_its_carrier, 0, 2);
    tcase_add_loop_test(tests, removing_a_carrier_removes_its_gate, 0, VARIANTS);
    if (the_host()->planar)
        tcase_add_test(tests, a_planar_engine_refuses_a_tilted_carrier);
    else
        tcase_add_loop_test(tests, any_rotation_serves_in_three_dimensions, 0, VARIANTS);
}
