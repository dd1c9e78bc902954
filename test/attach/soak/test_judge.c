/* The judge must find what is wrong with a game or an adapter that has been broken on purpose. */
#include "rigid_body.h"
#include "shot.h"
#include "support.h"

static host_engine broken;
static void *last_ball;

static long count_faults(fault kind) {
    soak_tally tally = {0};
    for (uint64_t seed = 1; seed <= 300; seed++)
        shoot(&broken, seed, false, &tally);
    return tally.faults[kind];
}

static void *add_filtered(void *physics, const host_body *def) {
    host_body changed = *def;
    for (int i = 0; i < changed.shape_count; i++)
        changed.shapes[i].filtered = true;
    return the_host()->add_body(physics, &changed);
}

static void *add_unfiltered(void *physics, const host_body *def) {
    host_body changed = *def;
    for (int i = 0; i < changed.shape_count; i++)
        changed.shapes[i].filtered = false;
    return the_host()->add_body(physics, &changed);
}

/* As an adapter would see it that took no notice of offsets. */
static void *add_centred(void *physics, const host_body *def) {
    host_body changed = *def;
    for (int i = 0; i < changed.shape_count && def->type == WG_DYNAMIC; i++)
        changed.shapes[i].offset = (wg_vec3){0};
    return the_host()->add_body(physics, &changed);
}

static void *add_and_remember(void *physics, const host_body *def) {
    return last_ball = the_host()->add_body(physics, def);
}

static void step_with_drag(void *physics, const wg_world *world, double seconds) {
    the_host()->step(physics, world, seconds);
    wg_motion motion;
    the_host()->get_motion(physics, last_ball, &motion);
    motion.velocity = v3_scale(motion.velocity, 0.999);
    the_host()->set_motion(physics, last_ball, &motion);
}

static wg_status attach_in_silence(void *physics, wg_world *world) {
    ok(world, wg_enable_event(world, WG_EVENT_PASSED, false));
    return the_host()->attach(physics, world);
}

START_TEST(a_flap_that_stops_nothing_leaks) {
    broken = *the_host();
    broken.add_body = add_filtered;
    ck_assert_int_gt(count_faults(LEAKED), 10);
}
END_TEST

START_TEST(a_flap_that_ignores_the_filter_slows_and_moves_balls) {
    broken = *the_host();
    broken.add_body = add_unfiltered;
    ck_assert_int_gt(count_faults(SLOWED), 0);
    ck_assert_int_gt(count_faults(MOVED), 0);
}
END_TEST

START_TEST(a_body_taken_for_its_origin_gets_the_wrong_latch) {
    broken = *the_host();
    broken.add_body = add_centred;
    ck_assert_int_gt(count_faults(WRONG_LATCH), 10);
}
END_TEST

START_TEST(a_thousandth_of_a_balls_speed_is_missed) {
    broken = *the_host();
    broken.add_body = add_and_remember;
    broken.step = step_with_drag;
    ck_assert_int_gt(count_faults(SLOWED), 100);
}
END_TEST

/* The first two balls of a shot, and the sphere that fits in each one's first shape. */
static struct {
    void *body;
    wg_vec3 center;
    double radius;
} pair[2];
static int pair_count;

static void *add_to_pair(void *physics, const host_body *def) {
    void *body = the_host()->add_body(physics, def);
    if (def->type != WG_DYNAMIC) {
        pair_count = 0;
    } else if (pair_count < 2) {
        pair[pair_count].body = body;
        pair[pair_count].center = def->shapes[0].offset;
        pair[pair_count++].radius = def->shapes[0].radius + def->shapes[0].half_extent.x;
    }
    return body;
}

/* As if flaps pushed the first ball only while it touches the second. */
static double impulse_while_touching(void *physics, void *body) {
    if (pair_count < 2 || body != pair[0].body)
        return 0;
    wg_motion first, second;
    the_host()->get_motion(physics, pair[0].body, &first);
    the_host()->get_motion(physics, pair[1].body, &second);
    wg_vec3 apart = v3_sub(point_on(&first, pair[0].center), point_on(&second, pair[1].center));
    return v3_length(apart) < pair[0].radius + pair[1].radius ? INFINITY : 0;
}

START_TEST(a_ball_that_touches_another_is_not_excused) {
    broken = *the_host();
    broken.add_body = add_to_pair;
    broken.flap_impulse = impulse_while_touching;
    ck_assert_int_gt(count_faults(SLOWED), 0);
}
END_TEST

static double impulse_seen;

static double add_up_impulses(void *physics, void *body) {
    double impulse = the_host()->flap_impulse(physics, body);
    impulse_seen += impulse;
    return impulse;
}

START_TEST(the_host_reports_impulses_from_flaps_and_from_nothing_else) {
    broken = *the_host();
    broken.flap_impulse = add_up_impulses;
    broken.add_body = add_filtered;
    impulse_seen = 0;
    count_faults(NO_FAULT);
    ck_assert_double_eq(impulse_seen, 0);
    broken.add_body = the_host()->add_body;
    count_faults(NO_FAULT);
    ck_assert_double_gt(impulse_seen, 0);
}
END_TEST

/* In each of these shots, a ball on ODE or Bullet is beyond the flap's end when the game edits. */
START_TEST(a_ball_in_a_wall_stays_held_when_another_is_teleported) {
    const uint64_t seeds[] = {1010346, 1027504, 1093817, 1100365, 1141729, 1196934};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        ck_assert_int_eq(shoot(the_host(), seeds[i], false, &(soak_tally){0}), NO_FAULT);
}
END_TEST

START_TEST(carried_gates_in_line_do_not_abort_chipmunk) {
    ck_assert_int_eq(shoot(the_host(), 1054145, false, &(soak_tally){0}), NO_FAULT);
}
END_TEST

START_TEST(a_ball_that_swings_about_a_far_centre_of_mass_is_held) {
    ck_assert_int_eq(shoot(the_host(), 1118326, false, &(soak_tally){0}), NO_FAULT);
}
END_TEST

START_TEST(a_ball_that_the_engine_pushes_out_of_another_is_held) {
    ck_assert_int_eq(shoot(the_host(), 2060396, false, &(soak_tally){0}), NO_FAULT);
}
END_TEST

START_TEST(a_ball_beyond_the_end_is_not_let_go_across_the_flap) {
    ck_assert_int_eq(shoot(the_host(), 1030208, false, &(soak_tally){0}), NO_FAULT);
    ck_assert_int_eq(shoot(the_host(), 1056835, false, &(soak_tally){0}), NO_FAULT);
}
END_TEST

START_TEST(nineteen_free_crossings_in_twenty_are_checked) {
    soak_tally tally = {0};
    for (uint64_t seed = 1; seed <= 1000; seed++)
        shoot(the_host(), seed, false, &tally);
    ck_assert_int_gt(20 * tally.judged.excuses[NO_EXCUSE], 19 * tally.judged.crossings);
}
END_TEST

START_TEST(silent_passes_are_lost) {
    broken = *the_host();
    broken.attach = attach_in_silence;
    ck_assert_int_gt(count_faults(PASS_LOST), 100);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_flap_that_stops_nothing_leaks);
    tcase_add_test(tests, a_flap_that_ignores_the_filter_slows_and_moves_balls);
    tcase_add_test(tests, a_body_taken_for_its_origin_gets_the_wrong_latch);
    tcase_add_test(tests, a_thousandth_of_a_balls_speed_is_missed);
    tcase_add_test(tests, a_ball_that_touches_another_is_not_excused);
    tcase_add_test(tests, the_host_reports_impulses_from_flaps_and_from_nothing_else);
    tcase_add_test(tests, a_ball_in_a_wall_stays_held_when_another_is_teleported);
    tcase_add_test(tests, carried_gates_in_line_do_not_abort_chipmunk);
    tcase_add_test(tests, a_ball_that_swings_about_a_far_centre_of_mass_is_held);
    tcase_add_test(tests, a_ball_that_the_engine_pushes_out_of_another_is_held);
    tcase_add_test(tests, a_ball_beyond_the_end_is_not_let_go_across_the_flap);
    tcase_add_test(tests, nineteen_free_crossings_in_twenty_are_checked);
    tcase_add_test(tests, silent_passes_are_lost);
}
