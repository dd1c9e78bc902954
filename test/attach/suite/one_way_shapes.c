/* The shapes that a platform may have in two dimensions, and floors of boxes in three. */
#include "level.h"

#include <waygate/internal/vec.h>

/* Jumps up at `x`, and lands on a platform whose top there is at `top`. */
static void jump_onto(test_level *level, double x, double top, void *part) {
    host_part def = actor_part(level, HERO_BOX);
    def.half_extent.x = 0.1;
    def.friction = 1;
    actor hero = add_actor_with(level, def, 1, (wg_vec2){x, -4});
    set_speed(level, hero.body, (wg_vec2){0, 19});
    run(level, 30);
    ck_assert_double_eq_tol(speed_of(level, &hero).z, 19 - GRAVITY / 2, 0.01);
    run(level, 60);
    ck_assert_double_eq_tol(feet_of(level, &hero).z, top, 2 * SETTLED);
    ck_assert_ptr_eq(standing_on(level, &hero), part);
    drop(level, &hero);
    run(level, 50);
    ck_assert_double_lt(feet_of(level, &hero).z, -5);
    level->host->remove_body(level->game->physics, hero.body);
}

START_TEST(a_capsule_is_a_platform) {
    test_level level = start_level(BOXES);
    const wg_vec3 ends[] = {{3, 0, 0}, {-3, 0, 0}};
    host_part def = {HOST_CAPSULE, .radius = 0.5, .points = ends, .point_count = 2, .friction = 1};
    jump_onto(&level, 1, 0.5, add_one_way(&level, level.ground, def));
    end_level(&level);
}
END_TEST

/* _i: a polygon, or a chain along its top. */
START_TEST(every_edge_of_a_roof_that_faces_up_counts) {
    test_level level = start_level(BOXES);
    const wg_vec3 roof[] = {{-6, 0, 0}, {-2, 0, 1}, {2, 0, 1}, {6, 0, 0}, {0, 0, -1}};
    host_part def = {_i ? HOST_CHAIN : HOST_POLYGON, .points = roof, .point_count = _i ? 4 : 5,
                     .friction = 1};
    void *part = add_one_way(&level, level.ground, def);
    for (int x = -4; x <= 4; x += 4)
        jump_onto(&level, x, x ? 0.5 : 1, part);
    actor walker = add_actor(&level, HERO_CAPSULE, (wg_vec2){-5, 0.3});
    walk(&level, &walker, 4, 140);
    ck_assert_double_gt(feet_of(&level, &walker).x, 3.5);
    ck_assert_double_gt(feet_of(&level, &walker).z, 0);
    end_level(&level);
}
END_TEST

/* Seven rows of unit tiles round the origin. Each row is set off from the last, as bricks are. */
static void add_paving(test_level *level, double z, double stagger) {
    for (int row = -3; row <= 3; row++)
        for (int column = -4; column <= 4; column++)
            add_one_way(level, level->ground,
                        (host_part){HOST_BOX, .half_extent = {0.5, 0.5, 0.1},
                                    .offset = {column + stagger * (row % 2), row, z - 0.1}});
}

static void set_velocity(test_level *level, const actor *who, wg_vec3 velocity) {
    level->host->set_velocity(level->game->physics, who->body, velocity);
}

/* _i: a square grid, or bricks. */
START_TEST(no_joint_of_a_paved_floor_is_felt_in_any_direction) {
    for (int shot = 0; shot < 18; shot++) {
        test_level level = start_level(BOXES);
        add_paving(&level, 0, 0.5 * _i);
        bool jumps = shot % 2;
        actor who = add_actor(&level, shot % ACTOR_KINDS, (wg_vec2){0, jumps ? -2 : 0});
        run(&level, jumps ? 0 : 10);
        double heading = acos(-1) / 4 * shot * (shot < 8 ? 1 : 1.1);
        wg_vec3 velocity = {2.5 * cos(heading), 2.5 * sin(heading), jumps ? 12 : 0};
        set_velocity(&level, &who, velocity);
        run(&level, 60);
        velocity.z = 0;
        double change = v3_length(v3_sub(body_motion(level.game, who.body).velocity, velocity));
        ck_assert_msg(change < 0.1, "shot %d: its velocity changed by %g", shot, change);
        assert_feet_at(&level, &who, 0);
        end_level(&level);
    }
}
END_TEST

START_TEST(a_running_drop_goes_through_one_paved_floor) {
    for (int shot = 0; shot < 12; shot++) {
        test_level level = start_level(BOXES);
        add_paving(&level, 0, 0.5 * _i);
        add_paving(&level, -0.5, 0);
        actor who = add_actor(&level, shot % ACTOR_KINDS, (wg_vec2){0.25, 0});
        run(&level, 10);
        set_velocity(&level, &who, v3(5 * cos(shot), 5 * sin(shot), 0));
        run(&level, 4);
        drop(&level, &who);
        run(&level, 28);
        assert_feet_at(&level, &who, -0.5);
        end_level(&level);
    }
}
END_TEST

/* The box is turned on its body, and the body is turned so that the platform faces along y. */
START_TEST(a_box_may_face_any_way) {
    test_game *game = start_game_in((host_world){{0, -GRAVITY, 0}, RADIUS, false, false});
    const host_engine *host = game->host;
    host_body frame = {WG_STATIC, .motion.rotation = quat_about(v3(0, 0, 1), acos(0))};
    host_part def = {HOST_BOX, .half_extent = {3, 2, 0.1}, .rotation = yaw_by(acos(0))};
    void *part = host->add_part(game->physics, add_stranger(game, frame), &def);
    ok(game->world, host->one_way(game->world, part, v3(1, 0, 0)));
    host_body ball = dull_ball(RADIUS, (wg_vec2){1.5, 2.5}, still);
    ball.motion.position.y = -2;
    ball.motion.velocity.y = 14;
    void *inside = add_stranger(game, ball);
    ball.motion.position.x = 2.5;
    void *outside = add_stranger(game, ball);
    play(game, 90);
    ck_assert_double_eq_tol(body_motion(game, inside).position.y, 0.1 + RADIUS, SETTLED);
    ck_assert_double_lt(body_motion(game, outside).position.y, -5);
    end_game(game);
}
END_TEST

void add_one_way_shape_tests(TCase *tests) {
    if (the_host()->planar) {
        tcase_add_test(tests, a_capsule_is_a_platform);
        tcase_add_loop_test(tests, every_edge_of_a_roof_that_faces_up_counts, 0, 2);
    } else {
        tcase_add_loop_test(tests, no_joint_of_a_paved_floor_is_felt_in_any_direction, 0, 2);
        tcase_add_loop_test(tests, a_running_drop_goes_through_one_paved_floor, 0, 2);
        tcase_add_test(tests, a_box_may_face_any_way);
    }
}
