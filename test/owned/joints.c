/* The joints between a wall's segments, and between other fixed shapes, are not felt. */
#include "stage.h"

enum {
    SEGMENTS = 60
};
#define RESTING (RADIUS + 0.05) /* from a wall's line to a ball on it */

typedef enum make {
    ONE_SEGMENT,
    POLYLINE,
    SEPARATE_WALLS,
    BOXES,
} make;

/* A frictionless surface from the origin along a heading. Its normal is the heading turned to -Z.
 */
static void add_straight(wg_world *world, make kind, wg_vec3 along, double piece) {
    wg_vec2 points[SEGMENTS + 1];
    for (int i = 0; i <= SEGMENTS; i++)
        points[i] = (wg_vec2){along.x * piece * i, along.z * piece * i};
    if (kind == ONE_SEGMENT)
        add_polyline(world, (wg_vec2[]){points[0], points[SEGMENTS]}, 2, 0.5);
    if (kind == POLYLINE)
        add_polyline(world, points, SEGMENTS + 1, 0.5);
    for (int i = 0; kind == SEPARATE_WALLS && i < SEGMENTS; i++)
        add_polyline(world, points + i, 2, 0.5);
    for (int i = 0; kind == BOXES && i < SEGMENTS; i++) {
        wg_entity box =
            add_solid(world, WG_SHAPE_BOX, v3(piece, 4, 0.1), v3_scale(along, piece * (i + 0.5)));
        edit(world, box, mesh, rotation, v3(0, -atan2(along.z, along.x), 0));
        edit(world, box, physics, motion_type, WG_STATIC);
    }
}

static wg_entity add_slider(wg_world *world, wg_shape shape, wg_vec3 along, double speed) {
    wg_vec3 at = v3_madd(along, v3(along.z, 0, -along.x), RESTING);
    wg_entity body = add_ball(world, at.x, -at.z, 0);
    edit(world, body, mesh, rotation, v3(0, -atan2(along.z, along.x), 0));
    edit(world, body, physics, shape, shape);
    edit(world, body, physics, velocity, v3_scale(along, speed));
    return body;
}

typedef struct slide {
    double kept; /* of its speed */
    int extra_steps;
} slide;

/* The variant picks what the surface is made of, the length of its pieces, and its heading. */
static slide slide_along(const wg_backend *backend, wg_shape shape, double speed, int variant) {
    double piece = variant % 2 ? 0.2 : 1;
    wg_vec3 along = v3(cos(variant + speed), 0, sin(variant + speed));
    wg_world *world = new_world(backend);
    ok(world, wg_set_gravity(world, v3_scale(v3(-along.z, 0, along.x), 14)));
    add_straight(world, (make)(POLYLINE + variant / 2), along, piece);
    wg_entity body = add_slider(world, shape, along, 0);
    run(world, 30, NULL);
    ok(world, wg_set_velocity(world, body, v3_scale(along, speed)));
    int frames = (int)lesser((SEGMENTS * piece - 2) / speed / FRAME, 400);
    int extra_steps = steps_in(world, frames) - frames;
    double kept = v3_dot(motion_of(world, body).velocity, along) / speed;
    wg_world_destroy(world);
    return (slide){kept, extra_steps};
}

START_TEST(a_ball_keeps_its_speed_along_sixty_segments) {
    const double speeds[] = {0.5, 4, 30, 300};
    for (int i = 0; i < 6 * COUNT(speeds); i++) {
        slide ball = slide_along(backend_at(_i), WG_SHAPE_SPHERE, speeds[i / 6], i % 6);
        ck_assert_double_eq_tol(ball.kept, 1, 0.001);
        ck_assert_int_le(ball.extra_steps, 2);
    }
}
END_TEST

START_TEST(a_slow_box_keeps_its_speed_along_a_wall) {
    const double speeds[] = {0.1, 0.3, 1};
    for (int i = 0; i < 2 * COUNT(speeds); i++)
        ck_assert_double_eq_tol(
            slide_along(backend_at(_i), WG_SHAPE_BOX, speeds[i / 2], i % 2).kept, 1, 0.01);
}
END_TEST

START_TEST(a_box_does_not_catch_on_them) {
    const double speeds[] = {6, 30, 300};
    for (int i = 0; i < 6 * COUNT(speeds); i++)
        ck_assert_double_eq_tol(
            slide_along(backend_at(_i), WG_SHAPE_BOX, speeds[i / 6], i % 6).kept, 1, 0.01);
}
END_TEST

static double slide_down(const wg_backend *backend, make kind, double slope) {
    wg_world *world = new_world(backend);
    ok(world, wg_set_gravity(world, v3(0, 0, 4.5)));
    wg_vec3 along = v3_unit(v3(1, 0, slope));
    add_straight(world, kind, along, 0.2);
    wg_entity ball = add_slider(world, WG_SHAPE_SPHERE, along, 0);
    edit(world, ball, mesh, position, v3(1, RADIUS, -1));
    run(world, (int)(100 / sqrt(slope)), NULL);
    double x = motion_of(world, ball).position.x;
    wg_world_destroy(world);
    return x;
}

START_TEST(a_ball_slides_down_a_ramp_as_on_one_segment) {
    const double slopes[] = {0.005, 0.03, 0.3};
    for (int i = 0; i < COUNT(slopes); i++) {
        double plain = slide_down(backend_at(_i), ONE_SEGMENT, slopes[i]);
        ck_assert_double_gt(plain, 6);
        for (make kind = POLYLINE; kind <= BOXES; kind++)
            ck_assert_double_eq_tol(slide_down(backend_at(_i), kind, slopes[i]), plain, 0.02);
    }
}
END_TEST

START_TEST(a_ball_that_lands_hard_on_a_gentle_slope_does_not_pause) {
    for (int i = 0; i < 10; i++) {
        wg_world *world = new_world(backend_at(_i));
        ok(world, wg_set_gravity(world, v3(0, 0, 4.5)));
        wg_vec3 along = v3_unit(v3(1, 0, 0.03));
        add_straight(world, POLYLINE, along, 0.2);
        wg_entity ball = add_ball(world, 1, 0.9 + 0.013 * i, 0);
        edit(world, ball, physics, restitution, 0);
        run(world, 180, NULL);
        ck_assert_double_eq_tol(v3_dot(motion_of(world, ball).velocity, along), 3 * 4.5 * along.z,
                                0.004);
        wg_world_destroy(world);
    }
}
END_TEST

START_TEST(a_bounce_at_a_joint_goes_straight_back) {
    for (int i = 0; i < 20; i++) {
        wg_world *world = new_world(backend_at(_i));
        add_straight(world, POLYLINE, v3(1, 0, 0), 1);
        wg_entity ball = add_ball(world, 5 + 0.01 * i, 0.48, -20);
        run(world, 3, NULL);
        ck_assert_double_gt(speed_of(world, ball), 4);
        ck_assert_double_eq_tol(motion_of(world, ball).velocity.x, 0, 1e-3);
        wg_world_destroy(world);
    }
}
END_TEST

static void add_circle(wg_world *world, double radius, int count, double restitution) {
    wg_vec2 points[361];
    for (int i = 0; i <= count; i++) {
        double angle = 2 * WG_PI * (i - 0.5) / count;
        points[i] = (wg_vec2){radius * sin(angle), radius * cos(angle)};
    }
    add_polyline(world, points, (size_t)count + 1, restitution);
}

START_TEST(a_ball_runs_round_a_circle_at_its_speed) {
    const int counts[] = {24, 90, 360};
    const double speeds[] = {3, 40, 500};
    for (int variant = 0; variant < 3 * 3 * 2; variant++) {
        int count = counts[variant % 3];
        double speed = speeds[variant / 3 % 3];
        wg_world *world = new_world(backend_at(_i));
        add_circle(world, 5, count, variant / 9 ? 0.9 : 0);
        double track = 5 * cos(WG_PI / count) - RESTING;
        wg_entity ball = add_ball(world, 0, -track, 0);
        ok(world, wg_set_velocity(world, ball, v3(speed, 0, 0)));
        while (wg_time(world) < 30 / speed) {
            run(world, 1, NULL);
            wg_motion now = motion_of(world, ball);
            double out = hypot(now.position.x, now.position.z) - track;
            ck_assert_msg(
                out > -0.02 && out < 0.12 && fabs(v3_length(now.velocity) / speed - 1) < 0.01,
                "variant %d is %g off its track, at %g", variant, out, v3_length(now.velocity));
        }
        wg_world_destroy(world);
    }
}
END_TEST

START_TEST(a_ball_swings_in_a_bowl_and_never_climbs_higher) {
    wg_world *world = new_world(backend_at(_i));
    ok(world, wg_set_gravity(world, v3(0, 0, 14)));
    add_circle(world, 5, 90, 0.5);
    wg_entity ball = add_ball(world, 4.52 * sin(1), -4.52 * cos(1), 0);
    double start = side_of(world, ball);
    double highest = -INFINITY;
    for (int frame = 0; frame < 500; frame++) {
        run(world, 1, NULL);
        if (frame > 150)
            highest = greater(highest, side_of(world, ball));
    }
    ck_assert_double_le(highest, start + 0.02);
    ck_assert_double_ge(highest, start - 0.3);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_corner_and_a_step_are_still_felt) {
    const wg_vec2 corner[] = {{0, 0}, {5, 0}, {10, -5}};
    for (int step = 0; step < 2; step++) {
        wg_world *world = new_world(backend_at(_i));
        ok(world, wg_set_gravity(world, v3(0, 0, 14)));
        add_polyline(world, corner, step ? 2 : 3, 0);
        if (step)
            add_polyline(world, (wg_vec2[]){{5, -0.1}, {20, -0.1}}, 2, 0);
        wg_entity ball = add_slider(world, WG_SHAPE_SPHERE, v3(1, 0, 0), 10);
        run(world, 27, NULL);
        ck_assert_double_lt(v3_length(motion_of(world, ball).velocity), 8);
        wg_world_destroy(world);
    }
}
END_TEST

START_TEST(a_ball_that_flies_into_a_curve_bounces) {
    wg_world *world = new_world(backend_at(_i));
    add_circle(world, 20, 90, 1);
    wg_entity ball = add_ball(world, 0, -19, 0);
    edit(world, ball, physics, restitution, 1);
    ok(world, wg_set_velocity(world, ball, v3(10, 0, 0)));
    run(world, 54, NULL);
    wg_vec3 at = motion_of(world, ball).position;
    ck_assert_double_lt(hypot(at.x, at.z), 19.35); /* along the wall it would be at 19.52 */
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, a_ball_keeps_its_speed_along_sixty_segments);
    add_backend_test(tests, a_slow_box_keeps_its_speed_along_a_wall);
    add_backend_test(tests, a_box_does_not_catch_on_them);
    add_backend_test(tests, a_ball_slides_down_a_ramp_as_on_one_segment);
    add_backend_test(tests, a_ball_that_lands_hard_on_a_gentle_slope_does_not_pause);
    add_backend_test(tests, a_bounce_at_a_joint_goes_straight_back);
    add_backend_test(tests, a_ball_runs_round_a_circle_at_its_speed);
    add_backend_test(tests, a_ball_swings_in_a_bowl_and_never_climbs_higher);
    add_backend_test(tests, a_corner_and_a_step_are_still_felt);
    add_backend_test(tests, a_ball_that_flies_into_a_curve_bounces);
}
