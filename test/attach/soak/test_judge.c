/* The judge must find what is wrong with a game or an adapter that has been broken on purpose. */
#include "shot.h"
#include "support.h"
#include "vector.h"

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
    motion.velocity = scaled(motion.velocity, 0.999);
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
    tcase_add_test(tests, silent_passes_are_lost);
}
