/* Who lands on a one-way platform, and who passes. */
#include "level.h"

#include <stdlib.h>
#include <waygate/internal/vec.h>

static double fastest(const test_level *level, double speed) {
    return reachable(speed * level->tile, FRAME) / level->tile;
}

/* Asserts that only gravity acts on the body for so many frames. */
static void assert_flies(test_level *level, const actor *who, wg_vec2 velocity, int frames) {
    set_speed(level, who->body, velocity);
    run(level, frames);
    wg_vec2 now = speed_of(level, who), at = feet_of(level, who);
    ck_assert_msg(hypot(now.x - velocity.x, now.z - velocity.z + GRAVITY * frames * FRAME) < 0.01,
                  "launched at %g, %g, it has %g, %g at %g, %g", velocity.x, velocity.z, now.x,
                  now.z, at.x, at.z);
}

/* Each step is followed by its own update, and by so many more. */
static void assert_each_kind_lands(int setting, double speed, int idle_updates) {
    for (int kind = 0; kind < ACTOR_KINDS; kind++) {
        test_level level = start_level(setting);
        add_ledge(&level, -3, 3, 0);
        actor who = add_actor(&level, kind, (wg_vec2){0.3, 1.3});
        set_speed(&level, who.body, (wg_vec2){0, -fastest(&level, speed)});
        for (int frame = 0; frame < 70; frame++) {
            run(&level, 1);
            for (int idle = 0; idle < idle_updates; idle++)
                ok(level.game->world, wg_update(level.game->world, FRAME / 3));
        }
        ck_assert_msg(fabs(feet_of(&level, &who).z) < SETTLED, "kind %d at %g ends at %g", kind,
                      speed, feet_of(&level, &who).z);
        end_level(&level);
    }
}

START_TEST(a_body_from_above_lands_at_any_speed) {
    const double speeds[] = {0, 8, 20, 45, 100, 700, 3000};
    for (int i = 0; i < COUNT(speeds); i++)
        assert_each_kind_lands(_i, speeds[i], 0);
}
END_TEST

/* As in a game that draws faster than it steps. */
START_TEST(updates_with_no_step_between_them_let_no_body_through) {
    const double speeds[] = {0, 8, 20, 45, 100};
    for (int i = 0; i < COUNT(speeds); i++)
        assert_each_kind_lands(_i, speeds[i], 2);
}
END_TEST

START_TEST(a_fast_fall_ends_on_a_moving_lift) {
    for (int lift_speed = -6; lift_speed <= 6; lift_speed += 6)
        for (int speed = 20; speed <= 100; speed += 20) {
            test_level level = start_level(_i);
            void *lift = add_lift(&level, 3, still);
            set_speed(&level, lift, (wg_vec2){0.5, lift_speed});
            actor who = add_actor(&level, speed / 20 % ACTOR_KINDS, (wg_vec2){0, 3});
            run(&level, 2);
            set_speed(&level, who.body, (wg_vec2){0, -fastest(&level, speed)});
            run(&level, 58);
            double gap = feet_of(&level, &who).z - lift_speed;
            /* A carried flap, or a lift on Bullet, may be a step ahead or behind. */
            ck_assert_msg(fabs(gap) < SETTLED + abs(lift_speed) * FRAME,
                          "a fall at %d onto a lift at %d ends %g off", speed, lift_speed, gap);
            end_level(&level);
        }
}
END_TEST

START_TEST(a_fast_lift_picks_up_a_body_from_the_floor) {
    test_level level = start_level(_i);
    add_floor(&level, 0);
    void *lift = add_lift(&level, 3, (wg_vec2){0, -1.2});
    actor ball = add_actor(&level, BALL, still);
    run(&level, 10);
    set_speed(&level, lift, (wg_vec2){0, 40});
    run(&level, 15);
    ck_assert_double_gt(feet_of(&level, &ball).z, -1.2 + 40 * 15 * FRAME - 0.25);
    end_level(&level);
}
END_TEST

START_TEST(a_lift_that_comes_down_passes_through_a_body) {
    test_level level = start_level(_i);
    add_floor(&level, 0);
    void *lift = add_lift(&level, 3, (wg_vec2){0, 3});
    actor hero = add_actor(&level, HERO_BOX, still);
    set_speed(&level, lift, (wg_vec2){0, -2});
    for (int frame = 0; frame < 120; frame++) {
        run(&level, 1);
        assert_feet_at(&level, &hero, 0);
    }
    end_level(&level);
}
END_TEST

START_TEST(a_jump_from_below_loses_no_speed_and_lands) {
    for (int kind = 0; kind < ACTOR_KINDS; kind++)
        for (int speed = 14; speed <= 18; speed++) {
            test_level level = start_level(_i);
            ledge above = add_ledge(&level, -3, 3, 3);
            actor who = add_actor(&level, kind, still);
            assert_flies(&level, &who, (wg_vec2){0, speed}, 2 * speed);
            run(&level, 70);
            assert_feet_at(&level, &who, 3);
            ck_assert_ptr_eq(standing_on(&level, &who), above.part);
            end_level(&level);
        }
}
END_TEST

START_TEST(a_jump_that_falls_short_falls_back) {
    for (int kind = 0; kind < ACTOR_KINDS; kind++) {
        test_level level = start_level(_i);
        add_ledge(&level, -3, 3, 3);
        actor who = add_actor(&level, kind, still);
        assert_flies(&level, &who, (wg_vec2){0, 12.6}, 60); /* the feet reach about 2.65 */
        end_level(&level);
    }
}
END_TEST

START_TEST(the_end_of_a_low_ledge_is_no_wall) {
    const double heights[] = {0.15, 0.4, 0.75, 1.5};
    for (int kind = 0; kind < ACTOR_KINDS; kind++)
        for (int i = 0; i < COUNT(heights); i++) {
            test_level level = start_level(_i);
            add_floor(&level, 0);
            add_ledge(&level, 0, 3, heights[i]);
            actor who = add_actor(&level, kind, (wg_vec2){-2, 0});
            set_speed(&level, who.body, (wg_vec2){6, 0});
            run(&level, 60);
            ck_assert_double_eq_tol(feet_of(&level, &who).x, 4, 0.02);
            end_level(&level);
        }
}
END_TEST

/* Some of these land and some pass. One that lands on the very corner may be turned a little. */
START_TEST(no_jump_is_stopped_dead_at_an_end) {
    for (int kind = HERO_BOX; kind <= HERO_CAPSULE; kind++)
        for (int shot = 0; shot < 40; shot++) {
            test_level level = start_level(_i);
            add_ledge(&level, 0, 9, 2);
            actor who = add_actor(&level, kind, (wg_vec2){-1 - 0.11 * shot, 0});
            set_speed(&level, who.body, (wg_vec2){7, 11.5});
            run(&level, 55);
            ck_assert_msg(speed_of(&level, &who).x > 0.7, "shot %d of kind %d is left with %g",
                          shot, kind, speed_of(&level, &who).x);
            end_level(&level);
        }
}
END_TEST

START_TEST(a_jump_through_a_row_of_tiles_loses_no_speed) {
    for (int shot = 0; shot < 40; shot++) {
        test_level level = start_level(_i);
        add_tiles(&level, -2, 14, 3, 1);
        actor who = add_actor(&level, shot % ACTOR_KINDS, (wg_vec2){0.13 * (shot % 8), 0});
        set_speed(&level, who.body, (wg_vec2){7, 14 + 0.1 * shot});
        run(&level, 90);
        ck_assert_msg(fabs(speed_of(&level, &who).x - 7) < 0.1, "shot %d is left with %g", shot,
                      speed_of(&level, &who).x);
        assert_feet_at(&level, &who, 3);
        end_level(&level);
    }
}
END_TEST

START_TEST(no_joint_is_felt_in_sliding_or_rolling) {
    for (int kind = 0; kind < ACTOR_KINDS; kind++)
        for (int speed = 2; speed <= 20; speed += 6) {
            test_level level = start_level(_i);
            add_tiles(&level, -1, 22, 0, 1);
            actor who = add_actor(&level, kind, (wg_vec2){0.5, 0});
            run(&level, 20);
            double rest = feet_of(&level, &who).z, hop = 0;
            set_speed(&level, who.body, (wg_vec2){speed, 0});
            for (int frame = 0; frame < 60; frame++) {
                run(&level, 1);
                hop = fmax(hop, fabs(feet_of(&level, &who).z - rest));
            }
            double kept = speed_of(&level, &who).x / speed;
            ck_assert_msg(hop < 0.02 && fabs(kept - 1) < 0.01,
                          "kind %d at %d hops %g and keeps %g of its speed", kind, speed, hop,
                          kept);
            end_level(&level);
        }
}
END_TEST

START_TEST(a_landing_on_a_joint_is_not_turned_aside) {
    for (int shot = -10; shot <= 10; shot++) {
        test_level level = start_level(_i);
        add_tiles(&level, -2, 2, 0, 1);
        actor who = add_actor(&level, abs(shot) % ACTOR_KINDS, (wg_vec2){0.04 * shot, 2});
        run(&level, 70);
        assert_feet_at(&level, &who, 0);
        ck_assert_double_eq_tol(feet_of(&level, &who).x, 0.04 * shot, 0.03);
        end_level(&level);
    }
}
END_TEST

START_TEST(a_hero_walks_over_a_hill_and_through_a_dip) {
    const wg_vec2 path[] = {{-3, 0}, {0, 0}, {2, 1}, {3, 1.25}, {5, 1.25}, {7, 0}, {9, 1}, {16, 1}};
    for (int kind = 0; kind < ACTOR_KINDS; kind++)
        for (int way = -1; way <= 1; way += 2) {
            test_level level = start_level(_i);
            for (int i = 1; i < COUNT(path); i++)
                add_slope(&level, path[i - 1], path[i]);
            actor who = add_actor(&level, kind, way > 0 ? (wg_vec2){-1, 0} : (wg_vec2){12, 1});
            int frames = 0;
            for (; frames < 300 && way * (feet_of(&level, &who).x - 5.5) < 6.5; frames++)
                walk(&level, &who, 4 * way, 1);
            ck_assert_msg(frames < 260, "kind %d is held up at %g", kind, feet_of(&level, &who).x);
            walk(&level, &who, 0, 30);
            assert_feet_at(&level, &who, way > 0);
            end_level(&level);
        }
}
END_TEST

START_TEST(a_body_that_is_spawned_standing_stays_on_top) {
    for (int kind = 0; kind < ACTOR_KINDS; kind++)
        for (int sunk = 0; sunk <= 2; sunk++) {
            test_level level = start_level(_i);
            add_tiles(&level, -2, 2, 0, 1);
            run(&level, 3);
            actor who = add_actor(&level, kind, (wg_vec2){0.1, -0.075 * sunk});
            run(&level, 70);
            assert_feet_at(&level, &who, 0);
            end_level(&level);
        }
}
END_TEST

START_TEST(a_body_that_is_spawned_a_little_sunk_and_barely_rising_stays_on_top) {
    test_level level = start_level(_i);
    add_ledge(&level, -3, 3, 0);
    actor hero = add_actor(&level, HERO_BOX, (wg_vec2){0, -0.15});
    set_speed(&level, hero.body, (wg_vec2){0, 0.6});
    run(&level, 90);
    assert_feet_at(&level, &hero, 0);
    end_level(&level);
}
END_TEST

START_TEST(a_body_that_is_spawned_astride_falls) {
    for (int kind = 0; kind < ACTOR_KINDS; kind++) {
        test_level level = start_level(_i);
        add_ledge(&level, -2, 2, 0);
        run(&level, 3);
        actor who = add_actor(&level, kind, (wg_vec2){0, -0.6});
        assert_flies(&level, &who, still, 40);
        end_level(&level);
    }
}
END_TEST

/* Its box grows about its centre, which puts its feet under the face. */
static actor add_crouched_hero(test_level *level, double share, wg_vec2 feet) {
    host_part crouched = actor_part(level, HERO_BOX);
    crouched.half_extent.z *= share;
    return add_actor_with(level, crouched, 1, feet);
}

static void stand_up(test_level *level, actor *hero) {
    host_part upright = actor_part(level, HERO_BOX);
    level->host->remove_part(level->game->physics, level->game->world, hero->part);
    level->host->add_part(level->game->physics, hero->body, &upright);
    hero->half_height = 0.875;
}

START_TEST(a_hero_that_stands_up_from_a_crouch_stays_on_top) {
    for (int sleeping = 0; sleeping < 2; sleeping++)
        for (int eighths = 2; eighths <= 4; eighths++) {
            test_level level = sleeping ? start_sleepy_level(_i) : start_level(_i);
            add_ledge(&level, -3, 3, 0);
            actor hero = add_crouched_hero(&level, eighths / 8.0, still);
            run(&level, sleeping ? 150 : 20);
            stand_up(&level, &hero);
            walk(&level, &hero, 0, 90); /* or it may fall asleep while it is being lifted */
            assert_feet_at(&level, &hero, 0);
            end_level(&level);
        }
}
END_TEST

START_TEST(a_heavy_crate_crushes_no_small_ball_through) {
    for (int speed = 0; speed <= 30; speed += 6) {
        test_level level = start_level(_i);
        add_ledge(&level, -40, 40, 0);
        host_part small = actor_part(&level, BALL);
        small.radius /= 2;
        actor ball = add_actor_with(&level, small, 1, still);
        actor crate = add_actor_with(&level, actor_part(&level, HERO_BOX), 100, (wg_vec2){0, 2});
        set_speed(&level, crate.body, (wg_vec2){0, -speed});
        run(&level, 50);
        wg_vec3 at = v3_scale(body_motion(level.game, ball.body).position, 1 / level.tile);
        bool shot_off_the_side = fabs(at.x) > 40 || fabs(at.y - 4) > 4;
        ck_assert_msg(at.z > -0.2 || shot_off_the_side, "at %d the ball ends at %g", speed, at.z);
        ck_assert_double_gt(feet_of(&level, &crate).z, -0.4);
        end_level(&level);
    }
}
END_TEST

START_TEST(a_hero_that_stands_up_as_it_lands_stays_on_top) {
    for (int speed = 0; speed <= 40; speed += 10) {
        test_level level = start_level(_i);
        add_ledge(&level, -3, 3, 0);
        actor hero = add_crouched_hero(&level, 0.5, (wg_vec2){0, 0.1});
        run(&level, 1);
        stand_up(&level, &hero);
        set_speed(&level, hero.body, (wg_vec2){0, -speed});
        walk(&level, &hero, 0, 90);
        assert_feet_at(&level, &hero, 0);
        end_level(&level);
    }
}
END_TEST

/* It ends nearer to where it was than an engine might push it, and it touches a platform. */
START_TEST(a_hero_that_is_placed_on_the_next_ledge_down_stays_there) {
    test_level level = start_level(_i);
    add_ledge(&level, -3, 3, 0);
    add_ledge(&level, -3, 3, -1.5);
    actor hero = add_actor(&level, HERO_BOX, still);
    run(&level, 20);
    place_feet(&level, &hero, (wg_vec2){0, -1.51});
    run(&level, 20);
    assert_feet_at(&level, &hero, -1.5);
    end_level(&level);
}
END_TEST

START_TEST(a_body_that_the_game_places_is_not_put_back) {
    for (int bound = 0; bound < 2; bound++) {
        test_level level = start_level(_i);
        add_ledge(&level, -3, 3, 0);
        actor hero = add_actor(&level, HERO_BOX, still);
        if (bound)
            bind_actor(&level, &hero, "ball");
        run(&level, 20);
        place_feet(&level, &hero, (wg_vec2){0, -4});
        run(&level, 2);
        ck_assert_double_lt(feet_of(&level, &hero).z, -4);
        end_level(&level);
    }
}
END_TEST

START_TEST(wg_move_stops_at_a_platform_and_wg_teleport_does_not) {
    test_level level = start_level(_i);
    wg_world *world = level.game->world;
    add_ledge(&level, -3, 3, 0);
    actor hero = add_actor(&level, HERO_BOX, (wg_vec2){0, 2});
    bind_actor(&level, &hero, "ball");
    run(&level, 2);
    ok(world, wg_move(world, hero.entity, level_point(&level, 0, -4), NULL));
    run(&level, 40);
    assert_feet_at(&level, &hero, 0);
    ok(world, wg_teleport(world, hero.entity, level_point(&level, 0, -4), NULL));
    run(&level, 2);
    ck_assert_double_lt(feet_of(&level, &hero).z, -4);
    end_level(&level);
}
END_TEST

/* A new body often has the address or the id of the one that was just freed. */
START_TEST(bodies_come_and_go_with_no_word_to_waygate) {
    test_level level = start_level(_i);
    add_ledge(&level, -3, 3, 0);
    for (int round = 0; round < 12; round++) {
        bool on_top = round % 3 != 2;
        actor who = add_actor(&level, round / 3 % ACTOR_KINDS, (wg_vec2){0, on_top ? 0 : -3});
        run(&level, 20);
        if (on_top)
            assert_feet_at(&level, &who, 0);
        else
            ck_assert_double_lt(feet_of(&level, &who).z, -4);
        if (round % 2) /* between the step and the update */
            level.host->step(level.game->physics, level.game->world, FRAME);
        level.host->remove_body(level.game->physics, who.body);
        if (round % 2)
            end_frame(level.game, FRAME);
    }
    end_level(&level);
}
END_TEST

START_TEST(a_body_that_is_disabled_and_enabled_stands_as_before) {
    test_level level = start_level(_i);
    add_ledge(&level, -3, 3, 0);
    actor who = add_actor(&level, HERO_CAPSULE, still);
    run(&level, 20);
    level.host->set_enabled(level.game->physics, who.body, false);
    run(&level, 20);
    level.host->set_enabled(level.game->physics, who.body, true);
    run(&level, 30);
    assert_feet_at(&level, &who, 0);
    end_level(&level);
}
END_TEST

/* To waygate this looks the same as a new body at the address of a freed one. */
START_TEST(a_lift_does_not_pull_up_a_body_that_it_left_behind_while_disabled) {
    for (int frames = 25; frames <= 45; frames += 5) {
        test_level level = start_level(_i);
        set_speed(&level, add_lift(&level, 3, still), (wg_vec2){0, 3});
        actor who = add_actor(&level, HERO_BOX, (wg_vec2){0, 0.1});
        run(&level, 20);
        ck_assert_ptr_nonnull(standing_on(&level, &who));
        double left_at = feet_of(&level, &who).z;
        level.host->set_enabled(level.game->physics, who.body, false);
        run(&level, frames);
        level.host->set_enabled(level.game->physics, who.body, true);
        run(&level, 30);
        ck_assert_double_lt(feet_of(&level, &who).z, left_at);
        end_level(&level);
    }
}
END_TEST

START_TEST(a_dynamic_platform_rests_on_the_floor_and_carries_a_rider) {
    test_level level = start_level(_i);
    add_floor(&level, 0);
    void *raft = add_frame(&level, WG_DYNAMIC, (wg_vec2){0, 0.25});
    add_one_way(&level, raft,
                (host_part){HOST_BOX, .half_extent = v3_scale(v3(2, 2, 0.25), level.tile)});
    actor rider = add_actor(&level, BALL, (wg_vec2){1, 2});
    actor walker = add_actor(&level, HERO_BOX, (wg_vec2){-4, 0});
    walk(&level, &walker, 3, 60);
    assert_feet_at(&level, &rider, 0.5);
    assert_feet_at(&level, &walker, 0);
    ck_assert_double_eq_tol(feet_of(&level, &walker).x, -1, 0.02);
    ck_assert_double_eq_tol(body_motion(level.game, raft).position.x / level.tile, 0, 0.02);
    end_level(&level);
}
END_TEST

START_TEST(a_box_that_lands_just_before_a_steeper_slope_walks_on_up) {
    for (int shot = 0; shot < 20; shot++) {
        test_level level = start_level(_i);
        add_slope(&level, (wg_vec2){-4, -1}, (wg_vec2){0, 0});
        add_slope(&level, (wg_vec2){0, 0}, (wg_vec2){6, 3});
        actor who = add_actor(&level, HERO_BOX, (wg_vec2){-1.6 + 0.013 * shot, 3 + 0.011 * shot});
        set_speed(&level, who.body, (wg_vec2){3, -5});
        walk(&level, &who, 3, 70);
        wg_vec2 feet = feet_of(&level, &who);
        ck_assert_msg(feet.x > 0.5 && feet.z > feet.x / 2, "shot %d ends at %g, %g", shot, feet.x,
                      feet.z);
        end_level(&level);
    }
}
END_TEST

void add_one_way_tests(TCase *tests) {
    add_level_test(tests, a_body_from_above_lands_at_any_speed);
    add_level_test(tests, updates_with_no_step_between_them_let_no_body_through);
    add_level_test(tests, a_fast_fall_ends_on_a_moving_lift);
    add_level_test(tests, a_fast_lift_picks_up_a_body_from_the_floor);
    add_level_test(tests, a_lift_that_comes_down_passes_through_a_body);
    add_level_test(tests, a_jump_from_below_loses_no_speed_and_lands);
    add_level_test(tests, a_jump_that_falls_short_falls_back);
    add_level_test(tests, the_end_of_a_low_ledge_is_no_wall);
    add_level_test(tests, no_jump_is_stopped_dead_at_an_end);
    add_level_test(tests, a_jump_through_a_row_of_tiles_loses_no_speed);
    add_level_test(tests, no_joint_is_felt_in_sliding_or_rolling);
    add_level_test(tests, a_landing_on_a_joint_is_not_turned_aside);
    add_level_test(tests, a_hero_walks_over_a_hill_and_through_a_dip);
    add_level_test(tests, a_body_that_is_spawned_standing_stays_on_top);
    add_level_test(tests, a_body_that_is_spawned_a_little_sunk_and_barely_rising_stays_on_top);
    add_level_test(tests, a_body_that_is_spawned_astride_falls);
    add_level_test(tests, a_hero_that_stands_up_from_a_crouch_stays_on_top);
    add_level_test(tests, a_box_that_lands_just_before_a_steeper_slope_walks_on_up);
    add_level_test(tests, a_heavy_crate_crushes_no_small_ball_through);
    add_level_test(tests, a_hero_that_stands_up_as_it_lands_stays_on_top);
    add_shape_test(tests, a_hero_that_is_placed_on_the_next_ledge_down_stays_there);
    add_level_test(tests, a_body_that_the_game_places_is_not_put_back);
    add_level_test(tests, wg_move_stops_at_a_platform_and_wg_teleport_does_not);
    add_level_test(tests, bodies_come_and_go_with_no_word_to_waygate);
    add_level_test(tests, a_body_that_is_disabled_and_enabled_stands_as_before);
    add_level_test(tests, a_lift_does_not_pull_up_a_body_that_it_left_behind_while_disabled);
    add_shape_test(tests, a_dynamic_platform_rests_on_the_floor_and_carries_a_rider);
}
