/* Making a shape one-way, asking about it, and all of the game's that must go on working. */
#include "level.h"

#include <waygate/internal/vec.h>

static const wg_vec3 up = {0, 0, 1};

/* Whether a ball that is thrown along z at the origin, from 1.5 away, gets past it. */
static bool gets_past(test_level *level, int way) {
    actor ball = add_actor(level, BALL, (wg_vec2){0, -1.5 * way - 0.4});
    set_speed(level, ball.body, (wg_vec2){0, way > 0 ? 14 : 0});
    run(level, 28);
    bool past = way * (feet_of(level, &ball).z + 0.4) > 0;
    level->host->remove_body(level->game->physics, ball.body);
    return past;
}

START_TEST(two_way_makes_a_platform_solid_again) {
    test_level level = start_level(_i);
    wg_world *world = level.game->world;
    void *part = add_ledge(&level, -3, 3, 0).part;
    for (int round = 0; round < 2; round++) {
        ck_assert(gets_past(&level, 1) && !gets_past(&level, -1));
        ok(world, level.host->two_way(world, part));
        ck_assert(!gets_past(&level, 1) && !gets_past(&level, -1));
        ok(world, level.host->one_way(world, part, v3(0, 0, 5)));
    }
    end_level(&level);
}
END_TEST

START_TEST(a_shape_becomes_one_way_under_a_body_that_stands_on_it) {
    test_level level = start_level(BOXES);
    host_part def = slab_def(&level, (wg_vec2){-3, 0}, (wg_vec2){3, 0});
    void *part = level.host->add_part(level.game->physics, level.ground, &def);
    actor hero = add_actor(&level, HERO_BOX, still);
    run(&level, 20);
    ck_assert_ptr_null(standing_on(&level, &hero));
    ok(level.game->world, level.host->one_way(level.game->world, part, up));
    run(&level, 20);
    assert_feet_at(&level, &hero, 0);
    drop(&level, &hero);
    run(&level, 40);
    ck_assert_double_lt(feet_of(&level, &hero).z, -3);
    end_level(&level);
}
END_TEST

START_TEST(up_is_in_the_frame_of_the_shapes_body) {
    test_level level = start_level(_i);
    void *lift = add_lift(&level, 3, still);
    ck_assert(gets_past(&level, 1) && !gets_past(&level, -1));
    wg_motion motion = body_motion(level.game, lift);
    motion.rotation = yaw_by(acos(-1));
    level.host->set_motion(level.game->physics, lift, &motion);
    run(&level, 2);
    ck_assert(!gets_past(&level, 1) && gets_past(&level, -1));
    end_level(&level);
}
END_TEST

START_TEST(a_bad_platform_is_refused_and_nothing_changes) {
    test_level level = start_level(BOXES), other = start_level(BOXES);
    const host_engine *host = level.host;
    wg_world *world = level.game->world, *unattached = new_world(NULL);
    host_part def = slab_def(&level, (wg_vec2){-3, 0}, (wg_vec2){3, 0});
    void *slab = host->add_part(level.game->physics, level.ground, &def);
    def = (host_part){HOST_BALL, .offset = {9, 0, 0}, .radius = 1};
    void *round = host->add_part(level.game->physics, level.ground, &def);

    refused(world, host->one_way(world, slab, V3_ZERO), WG_ERROR_INVALID, "up");
    refused(world, host->one_way(world, slab, v3(NAN, 0, 1)), WG_ERROR_INVALID, "up");
    refused(world, host->one_way(world, round, up), WG_ERROR_INVALID,
            host->planar ? "circle" : "sphere");
    refused(world, host->one_way(world, add_floor(&other, 0), up), WG_ERROR_INVALID, "attached");
    refused(unattached, host->one_way(unattached, slab, up), WG_ERROR_STATE, "not attached");
    ck_assert(!gets_past(&level, 1));

    ok(world, host->one_way(world, slab, up));
    refused(world, host->one_way(world, slab, V3_ZERO), WG_ERROR_INVALID, "up");
    ck_assert(gets_past(&level, 1) && !gets_past(&level, -1));
    wg_world_destroy(unattached);
    end_level(&other);
    end_level(&level);
}
END_TEST

/* The new shape often has the address or the id of the old one. */
START_TEST(a_shape_in_the_place_of_a_freed_platform_is_ordinary) {
    test_level level = start_level(_i);
    void *part = add_ledge(&level, -3, 3, 0).part;
    actor rider = add_actor(&level, HERO_BOX, (wg_vec2){2, 0});
    run(&level, 20);
    level.host->remove_part(level.game->physics, level.game->world, part);
    run(&level, 30);
    ck_assert_double_lt(feet_of(&level, &rider).z, -3);
    ck_assert_ptr_null(standing_on(&level, &rider));
    host_part def = slab_def(&level, (wg_vec2){-3, 0}, (wg_vec2){3, 0});
    level.host->add_part(level.game->physics, level.ground, &def);
    ck_assert(!gets_past(&level, 1));
    end_level(&level);
}
END_TEST

START_TEST(a_platform_is_an_ordinary_shape_once_waygate_is_gone) {
    test_level level = start_level(BOXES);
    add_ledge(&level, -3, 3, 0);
    actor rider = add_actor(&level, HERO_BOX, (wg_vec2){2, 0});
    run(&level, 20);
    wg_world_destroy(level.game->world);
    level.game->world = new_world(NULL);
    ok(level.game->world, level.host->attach(level.game->physics, level.game->world));
    ck_assert(!gets_past(&level, 1));
    assert_feet_at(&level, &rider, 0);
    end_level(&level);
}
END_TEST

/* The z at which a ray along z hits, or INFINITY. */
static double ray_hit(test_level *level, double x, double from, double to) {
    double share = level->host->cast_ray(level->game->physics, level->game->world,
                                         level_point(level, x, from), level_point(level, x, to));
    return isinf(share) ? share : from + share * (to - from);
}

START_TEST(a_ray_sees_a_platform_from_above_only_wherever_others_are) {
    test_level level = start_level(_i);
    add_floor(&level, 0);
    add_ledge(&level, -4, 4, 3);
    add_ledge(&level, 298, 302, 10);
    actor hero = add_actor(&level, HERO_BOX, still);
    bind_actor(&level, &hero, "ball");
    for (int round = 0; round < 3; round++) {
        run(&level, 5);
        ck_assert_double_eq_tol(ray_hit(&level, 2, 5, 2), 3, 0.015);
        ck_assert(isinf(ray_hit(&level, 2, 2, 5)));
        ck_assert_double_eq_tol(ray_hit(&level, 2, 2, -1), 0, 0.015);
        ck_assert_double_eq_tol(ray_hit(&level, 2, -6, -1), -4, 0.015);
        place_feet(&level, &hero, round ? (wg_vec2){0, 3} : (wg_vec2){300, 10});
    }
    end_level(&level);
}
END_TEST

START_TEST(a_platform_stops_only_a_body_that_is_above_it_and_not_dropping) {
    test_level level = start_level(_i);
    wg_world *world = level.game->world;
    void *floor = add_floor(&level, 0), *part = add_ledge(&level, -6, 6, 1).part;
    actor standing = add_actor(&level, HERO_BOX, (wg_vec2){-4, 1});
    actor falling = add_actor(&level, HERO_BOX, (wg_vec2){-2, 9});
    actor astride = add_actor(&level, HERO_BOX, still);
    actor below = add_actor(&level, BALL, (wg_vec2){2, 0});
    run(&level, 10);
    bool (*stops)(wg_world *, void *, void *) = level.host->stops_body;
    ck_assert(stops(world, part, standing.body) && stops(world, part, falling.body));
    ck_assert(!stops(world, part, astride.body) && !stops(world, part, below.body));
    ck_assert(stops(world, floor, below.body) && stops(world, floor, falling.body));
    ck_assert_ptr_eq(standing_on(&level, &standing), part);
    ck_assert(!standing_on(&level, &falling) && !standing_on(&level, &astride) &&
              !standing_on(&level, &below));
    drop(&level, &standing);
    ck_assert(!stops(world, part, standing.body));
    end_level(&level);
}
END_TEST

START_TEST(crates_sleep_on_a_platform_under_a_moving_lift_with_no_hidden_parts) {
    test_level level = start_sleepy_level(_i);
    add_tiles(&level, -6, 6, 0, 1);
    void *lift = add_lift(&level, 1, (wg_vec2){0, 8});
    add_actor(&level, HERO_BOX, (wg_vec2){0, 8});
    actor crates[8];
    for (int i = 0; i < COUNT(crates); i++)
        crates[i] = add_actor(&level, HERO_BOX, (wg_vec2){1.2 * i - 4.5, 0});
    end_frame(level.game, FRAME);
    int parts = parts_of(level.game);
    for (int frame = 0; frame < 240; frame++) {
        set_speed(&level, lift, (wg_vec2){0, cos(frame * FRAME)});
        run(&level, 1);
    }
    ck_assert_int_eq(parts_of(level.game), parts);
    for (int i = 0; i < COUNT(crates); i++) {
        ck_assert(level.host->is_asleep(level.game->physics, crates[i].body));
        assert_feet_at(&level, &crates[i], 0);
    }
    end_level(&level);
}
END_TEST

static void assert_falls_through(test_level *level, const actor *who, int speed) {
    set_speed(level, who->body, (wg_vec2){0, -speed});
    run(level, 40);
    ck_assert_double_eq_tol(speed_of(level, who).z, -speed - GRAVITY * 40 * FRAME, 0.01);
    ck_assert_ptr_null(standing_on(level, who));
}

START_TEST(a_filtered_body_or_a_sensor_falls_through_at_any_speed) {
    for (int sensor = 0; sensor < 2; sensor++)
        for (int speed = 0; speed <= 80; speed += 40) {
            test_level level = start_level(BOXES);
            host_part def = slab_def(&level, (wg_vec2){-3, 0}, (wg_vec2){3, 0});
            def.excludes_filtered = true;
            add_one_way(&level, level.ground, def);
            def = actor_part(&level, BALL);
            def.sensor = sensor;
            def.filtered = !sensor;
            actor ghost = add_actor_with(&level, def, 1, (wg_vec2){0, 2});
            assert_falls_through(&level, &ghost, speed);
            end_level(&level);
        }
}
END_TEST

START_TEST(a_platform_that_is_a_sensor_or_disabled_stops_nothing) {
    for (int sensor = 0; sensor < 2; sensor++)
        for (int speed = 0; speed <= 80; speed += 40) {
            test_level level = start_level(BOXES);
            host_part def = slab_def(&level, (wg_vec2){-3, 0}, (wg_vec2){3, 0});
            def.sensor = sensor;
            void *body = add_frame(&level, WG_KINEMATIC, still);
            add_one_way(&level, body, def);
            if (!sensor)
                level.host->set_enabled(level.game->physics, body, false);
            actor ball = add_actor(&level, BALL, (wg_vec2){0, 2});
            assert_falls_through(&level, &ball, speed);
            end_level(&level);
        }
}
END_TEST

typedef struct veto {
    void *body;
    int calls;
} veto;

static bool refuse_one_body(void *data, void *first, void *second, wg_vec3 normal) {
    (void)normal;
    veto *rule = data;
    rule->calls++;
    return first != rule->body && second != rule->body;
}

START_TEST(the_games_callback_may_let_a_body_through) {
    for (int speed = 0; speed <= 80; speed += 40) {
        test_level level = start_level(_i);
        add_ledge(&level, -3, 3, 0);
        actor ghost = add_actor(&level, BALL, (wg_vec2){-1, 2});
        actor solid = add_actor(&level, BALL, (wg_vec2){1, 2});
        veto rule = {ghost.body, 0};
        level.host->set_contact_test(level.game->physics, level.game->world, refuse_one_body,
                                     &rule);
        set_speed(&level, ghost.body,
                  (wg_vec2){0, -fmin(speed, reachable(1e4, FRAME) / level.tile)});
        run(&level, 60);
        ck_assert_int_gt(rule.calls, 0);
        ck_assert_double_lt(feet_of(&level, &ghost).z, -5);
        assert_feet_at(&level, &solid, 0);
        level.host->set_contact_test(level.game->physics, level.game->world, NULL, NULL);
        end_level(&level);
    }
}
END_TEST

START_TEST(a_platform_bounces_a_body_by_the_games_materials_at_any_speed) {
    for (int speed = 10; speed <= 90; speed += 40) {
        test_level level = start_level(BOXES);
        host_part def = slab_def(&level, (wg_vec2){-3, 0}, (wg_vec2){3, 0});
        def.restitution = 0.5;
        add_one_way(&level, level.ground, def);
        def = actor_part(&level, BALL);
        def.restitution = 0.8;
        actor ball = add_actor_with(&level, def, 1, (wg_vec2){0, 0.5});
        set_speed(&level, ball.body, (wg_vec2){0, -speed});
        double rebound = 0;
        for (int frame = 0; frame < 8; frame++) {
            run(&level, 1);
            rebound = fmax(rebound, speed_of(&level, &ball).z);
        }
        ck_assert_double_eq_tol(rebound, level.host->mix_restitution(0.8, 0.5) * speed, 2.5);
        end_level(&level);
    }
}
END_TEST

START_TEST(a_platform_grips_a_crate_and_does_not_bounce_it) {
    test_level level = start_level(_i);
    add_ledge(&level, -3, 12, 0);
    host_part def = actor_part(&level, HERO_BOX);
    def.friction = 0.8;
    actor crate = add_actor_with(&level, def, 1, (wg_vec2){0, 3});
    run(&level, 28);
    for (int frame = 0; frame < 30; frame++) {
        run(&level, 1);
        ck_assert_double_lt(feet_of(&level, &crate).z, 0.1);
    }
    set_speed(&level, crate.body, (wg_vec2){5, 0});
    run(&level, 60);
    ck_assert_double_lt(feet_of(&level, &crate).x, 1.5);
    end_level(&level);
}
END_TEST

void add_one_way_call_tests(TCase *tests) {
    add_shape_test(tests, two_way_makes_a_platform_solid_again);
    tcase_add_test(tests, a_shape_becomes_one_way_under_a_body_that_stands_on_it);
    add_level_test(tests, up_is_in_the_frame_of_the_shapes_body);
    tcase_add_test(tests, a_bad_platform_is_refused_and_nothing_changes);
    add_shape_test(tests, a_shape_in_the_place_of_a_freed_platform_is_ordinary);
    tcase_add_test(tests, a_platform_is_an_ordinary_shape_once_waygate_is_gone);
    add_level_test(tests, a_ray_sees_a_platform_from_above_only_wherever_others_are);
    add_shape_test(tests, a_platform_stops_only_a_body_that_is_above_it_and_not_dropping);
    add_level_test(tests, crates_sleep_on_a_platform_under_a_moving_lift_with_no_hidden_parts);
    tcase_add_test(tests, a_filtered_body_or_a_sensor_falls_through_at_any_speed);
    tcase_add_test(tests, a_platform_that_is_a_sensor_or_disabled_stops_nothing);
    add_level_test(tests, the_games_callback_may_let_a_body_through);
    tcase_add_test(tests, a_platform_bounces_a_body_by_the_games_materials_at_any_speed);
    add_level_test(tests, a_platform_grips_a_crate_and_does_not_bounce_it);
}
