/* Down-and-jump. */
#include "level.h"

#include <stdlib.h>
#include <waygate/internal/vec.h>

START_TEST(a_drop_lands_on_the_next_surface_however_close) {
    const double gaps[] = {0.125, 0.25, 0.5, 1, 1.7, 2.5};
    for (int kind = 0; kind < ACTOR_KINDS; kind++)
        for (int i = 0; i < COUNT(gaps); i++) {
            test_level level = start_level(_i);
            for (int rung = 0; rung < 6; rung++)
                add_ledge(&level, -3, 3, -gaps[i] * rung);
            actor who = add_actor(&level, kind, still);
            run(&level, 20);
            for (int rung = 1; rung <= 2; rung++) {
                drop(&level, &who);
                run(&level, 60);
                ck_assert_msg(fabs(feet_of(&level, &who).z + gaps[i] * rung) < SETTLED,
                              "kind %d, gap %g: drop %d ends at %g", kind, gaps[i], rung,
                              feet_of(&level, &who).z);
            }
            end_level(&level);
        }
}
END_TEST

START_TEST(a_drop_on_a_joint_goes_through_both_tiles) {
    for (int shot = -6; shot <= 6; shot++) {
        test_level level = start_level(_i);
        add_tiles(&level, -2, 2, 0, 0.5);
        add_tiles(&level, -2, 2, -1, 0.5);
        actor who = add_actor(&level, abs(shot) % ACTOR_KINDS, (wg_vec2){0.05 * shot, 0});
        run(&level, 20);
        drop(&level, &who);
        run(&level, 60);
        assert_feet_at(&level, &who, -1);
        end_level(&level);
    }
}
END_TEST

/* The tiles are followed by more of the same, or by a ramp up or down. */
START_TEST(a_running_drop_goes_through_the_whole_surface) {
    for (int rise = -3; rise <= 3; rise += 3)
        for (int shot = 0; shot < 12; shot++) {
            test_level level = start_level(_i);
            add_floor(&level, 0);
            add_tiles(&level, -6, 0, 6, 1);
            add_slope(&level, (wg_vec2){0, 6}, (wg_vec2){12, 6 + rise});
            actor who = add_actor(&level, shot % ACTOR_KINDS, (wg_vec2){-4 + 0.2 * shot, 6});
            run(&level, 10);
            walk(&level, &who, 7, 9);
            drop(&level, &who);
            walk(&level, &who, 7, 90);
            wg_vec2 feet = feet_of(&level, &who);
            ck_assert_msg(fabs(feet.z) < SETTLED && fabs(feet.x + 4 - 0.2 * shot - 7 * 1.65) < 0.1,
                          "rise %d, shot %d ends at %g, %g", rise, shot, feet.x, feet.z);
            end_level(&level);
        }
}
END_TEST

START_TEST(a_drop_takes_jointed_parts_along) {
    test_level level = start_level(_i);
    add_ledge(&level, -5, 5, 0);
    add_ledge(&level, -5, 5, -5);
    host_part block = {HOST_BOX, .half_extent = v3_scale(v3(0.3, 0.3, 0.3), level.tile)};
    actor parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = add_actor_with(&level, block, 1, (wg_vec2){0, 0.7 * i});
        if (i)
            level.host->add_joint(level.game->physics, parts[i - 1].body, parts[i].body,
                                  level_point(&level, 0, 0.7 * i - 0.05));
    }
    run(&level, 30);
    drop(&level, &parts[0]);
    run(&level, 120);
    assert_feet_at(&level, &parts[0], -5);
    ck_assert_double_lt(feet_of(&level, &parts[2]).z, -3);
    end_level(&level);
}
END_TEST

START_TEST(a_drop_leaves_a_body_that_only_touches_the_dropper) {
    test_level level = start_level(_i);
    add_ledge(&level, -5, 5, 0);
    actor hero = add_actor(&level, HERO_BOX, still);
    actor beside = add_actor(&level, HERO_BOX, (wg_vec2){0.8, 0});
    actor on_top = add_actor(&level, BALL, (wg_vec2){-0.1, 1.75});
    run(&level, 20);
    drop(&level, &hero);
    run(&level, 70);
    ck_assert_double_lt(feet_of(&level, &hero).z, -5);
    assert_feet_at(&level, &beside, 0);
    assert_feet_at(&level, &on_top, 0);
    end_level(&level);
}
END_TEST

/* The ledge is lower than the hero is tall, so the hero is never wholly below it. */
START_TEST(a_low_ledge_holds_again_after_a_drop) {
    for (int wait = 20; wait <= 120; wait += 100) {
        test_level level = start_level(_i);
        add_floor(&level, 0);
        add_ledge(&level, -3, 3, 1);
        actor hero = add_actor(&level, HERO_BOX, (wg_vec2){0, 1});
        run(&level, 20);
        for (int round = 0; round < 3; round++) {
            drop(&level, &hero);
            run(&level, wait);
            ck_assert_double_lt(feet_of(&level, &hero).z, SETTLED);
            set_speed(&level, hero.body, (wg_vec2){0, 9});
            run(&level, 60);
            assert_feet_at(&level, &hero, 1);
        }
        end_level(&level);
    }
}
END_TEST

START_TEST(a_jump_in_mid_drop_lands_on_the_same_ledge) {
    for (int frames = 0; frames <= 12; frames += 3) {
        test_level level = start_level(_i);
        add_ledge(&level, -3, 3, 0);
        actor hero = add_actor(&level, HERO_CAPSULE, still);
        run(&level, 20);
        drop(&level, &hero);
        run(&level, frames);
        set_speed(&level, hero.body, (wg_vec2){0, 8});
        run(&level, 70);
        assert_feet_at(&level, &hero, 0);
        end_level(&level);
    }
}
END_TEST

START_TEST(a_drop_does_nothing_in_the_air_or_on_a_floor) {
    test_level level = start_level(_i);
    add_floor(&level, 0);
    add_ledge(&level, -3, 3, 3);
    actor falling = add_actor(&level, HERO_BOX, (wg_vec2){-1, 3.4});
    actor grounded = add_actor(&level, HERO_BOX, (wg_vec2){1, 0});
    run(&level, 2);
    drop(&level, &falling);
    drop(&level, &grounded);
    run(&level, 40);
    assert_feet_at(&level, &falling, 3);
    assert_feet_at(&level, &grounded, 0);
    end_level(&level);
}
END_TEST

START_TEST(a_drop_wakes_a_sleeping_body) {
    test_level level = start_sleepy_level(_i);
    ledge top = add_ledge(&level, -3, 3, 0), next = add_ledge(&level, -3, 3, -2);
    actor hero = add_actor(&level, HERO_BOX, still);
    run(&level, 180);
    ck_assert(level.host->is_asleep(level.game->physics, hero.body));
    ck_assert_ptr_eq(standing_on(&level, &hero), top.part);
    drop(&level, &hero);
    run(&level, 60);
    assert_feet_at(&level, &hero, -2);
    ck_assert_ptr_eq(standing_on(&level, &hero), next.part);
    end_level(&level);
}
END_TEST

START_TEST(a_drop_goes_through_a_moving_lift) {
    for (int speed = -4; speed <= 4; speed += 8) {
        test_level level = start_level(_i);
        set_speed(&level, add_lift(&level, 3, still), (wg_vec2){0, speed});
        actor hero = add_actor(&level, HERO_CAPSULE, (wg_vec2){0, 0.3});
        run(&level, 60);
        ck_assert_ptr_nonnull(standing_on(&level, &hero));
        drop(&level, &hero);
        run(&level, 60);
        ck_assert_double_lt(feet_of(&level, &hero).z, 2 * speed - 10);
        end_level(&level);
    }
}
END_TEST

/* In the first frame of a drop the hero has hardly sunk, so only its memory lets it go on. */
START_TEST(a_snapshot_holds_a_bound_bodys_drop) {
    test_level level = start_level(_i);
    wg_world *world = level.game->world;
    add_ledge(&level, -3, 3, 0);
    add_ledge(&level, -3, 3, -2);
    actor hero = add_actor(&level, HERO_BOX, still);
    actor crate = add_actor(&level, HERO_BOX, (wg_vec2){2, 0});
    bind_actor(&level, &hero, NULL);
    run(&level, 20);
    size_t size;
    ok(world, wg_snapshot_size(world, &size));
    char *standing = malloc(size), *dropping = malloc(size);
    ok(world, wg_snapshot(world, standing, size, &size));
    drop(&level, &hero);
    run(&level, 1);
    ok(world, wg_snapshot(world, dropping, size, &size));
    wg_motion then = body_motion(level.game, hero.body);
    for (int round = 0; round < 4; round++) {
        run(&level, 60);
        assert_feet_at(&level, &hero, round % 2 ? 0 : -2);
        assert_feet_at(&level, &crate, 0);
        level.host->set_motion(level.game->physics, hero.body, &then);
        ok(world, wg_restore(world, round % 2 ? dropping : standing, size));
    }
    free(standing);
    free(dropping);
    end_level(&level);
}
END_TEST

START_TEST(a_hero_that_has_just_run_off_down_a_slope_can_drop) {
    test_level level = start_level(_i);
    add_slope(&level, (wg_vec2){-2, 1}, (wg_vec2){1, -0.5});
    add_ledge(&level, 1, 9, -0.5);
    actor who = add_actor(&level, HERO_CAPSULE, (wg_vec2){0, 0.06});
    walk(&level, &who, 0, 16);
    walk(&level, &who, 7, 1);
    drop(&level, &who);
    walk(&level, &who, 7, 40);
    ck_assert_double_lt(feet_of(&level, &who).z, -2);
    end_level(&level);
}
END_TEST

/* It is so fast that its move could be travel. */
START_TEST(a_body_that_is_thrown_down_from_above_in_mid_drop_lands) {
    test_level level = start_level(_i);
    add_ledge(&level, -3, 3, 0);
    actor who = add_actor(&level, HERO_BOX, still);
    run(&level, 20);
    drop(&level, &who);
    run(&level, 12);
    place_feet(&level, &who, (wg_vec2){0, 1});
    set_speed(&level, who.body, (wg_vec2){0, -40});
    run(&level, 30);
    assert_feet_at(&level, &who, 0);
    end_level(&level);
}
END_TEST

/* A controller has no velocity, and its leap must not be taken for a run downhill. */
START_TEST(a_controller_that_is_teleported_high_over_a_slope_does_not_stand) {
    test_level level = start_level(_i);
    add_slope(&level, (wg_vec2){-2, 1}, (wg_vec2){10, -5});
    actor who = {.body = add_frame(&level, WG_KINEMATIC, (wg_vec2){0, 0.44}), .half_height = 0.4};
    host_part ball = actor_part(&level, BALL);
    level.host->add_part(level.game->physics, who.body, &ball);
    run(&level, 3);
    place_feet(&level, &who, (wg_vec2){6, -1});
    run(&level, 1);
    ck_assert_ptr_null(standing_on(&level, &who));
    end_level(&level);
}
END_TEST

void add_drop_tests(TCase *tests) {
    add_level_test(tests, a_drop_lands_on_the_next_surface_however_close);
    add_level_test(tests, a_drop_on_a_joint_goes_through_both_tiles);
    add_level_test(tests, a_running_drop_goes_through_the_whole_surface);
    add_level_test(tests, a_hero_that_has_just_run_off_down_a_slope_can_drop);
    add_level_test(tests, a_drop_takes_jointed_parts_along);
    add_level_test(tests, a_drop_leaves_a_body_that_only_touches_the_dropper);
    add_level_test(tests, a_low_ledge_holds_again_after_a_drop);
    add_level_test(tests, a_jump_in_mid_drop_lands_on_the_same_ledge);
    add_level_test(tests, a_body_that_is_thrown_down_from_above_in_mid_drop_lands);
    add_shape_test(tests, a_controller_that_is_teleported_high_over_a_slope_does_not_stand);
    add_level_test(tests, a_drop_does_nothing_in_the_air_or_on_a_floor);
    add_level_test(tests, a_drop_wakes_a_sleeping_body);
    add_level_test(tests, a_drop_goes_through_a_moving_lift);
    add_level_test(tests, a_snapshot_holds_a_bound_bodys_drop);
}
