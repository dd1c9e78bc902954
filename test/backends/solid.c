/* A world's gate rests on set_solid: each test runs with it whole, and then with half of it cut. */
#include "conformance.h"

static bool adds, removes;
static void *ball_body, *flap_body;

static void *add_and_remember(void *engine, const wg_body_def *def) {
    void *added = backend->add_body(engine, def);
    *(def->solid ? &ball_body : &flap_body) = added;
    return added;
}

static void set_solid_in_part(void *engine, void *flap, bool solid) {
    if (solid ? adds : removes)
        backend->set_solid(engine, flap, solid);
}

/* The world leaves an open flap out of its pairs, which would hide one that was not removed. */
static bool step_with_the_flap_listed(void *engine, double seconds, const wg_pair *pairs,
                                      size_t pair_count) {
    wg_pair listed = {ball_body, flap_body, 0, 0, 0.02 * RADIUS};
    return backend->step(engine, seconds, pair_count ? pairs : &listed, 1);
}

/* A ball past a gate that has shut behind it. */
static wg_entity add_passed_ball(const wg_backend *table) {
    ok(wg_use_backend(world, table));
    add_gate(WG_BALLS_FIRST);
    thing what = ball_at(0, -1);
    wg_entity ball = add(&what);
    ck_assert_int_eq(run(1), 1);
    return ball;
}

START_TEST(a_ball_rests_on_the_flap_only_if_it_was_added) {
    adds = removes = _i == 0;
    wg_backend table = *backend;
    table.set_solid = set_solid_in_part;
    wg_entity ball = add_passed_ball(&table);
    ok(wg_set_gravity(world, (wg_vec3){0, 0, 14}));
    run(120);
    /* With nothing in the engine, it sinks until the world's guard stops it. */
    assert_near(motion(ball).position.z, adds ? -RADIUS : -RADIUS / 2, 0.05 * RADIUS);
}
END_TEST

START_TEST(a_ball_passes_again_only_if_the_flap_was_removed) {
    adds = true;
    removes = _i == 0;
    wg_backend table = *backend;
    table.add_body = add_and_remember;
    table.set_solid = set_solid_in_part;
    table.step = step_with_the_flap_listed;
    wg_entity ball = add_passed_ball(&table);
    ok(wg_teleport(world, ball, (wg_vec3){0, LEVEL, 1}, NULL));
    ok(wg_set_velocity(world, ball, (wg_vec3){0, 0, -1}));
    ck_assert_int_eq(run(120), removes ? 1 : 0);
    assert_near(motion(ball).velocity.z, removes ? -1 : 0, 1e-3);
}
END_TEST

void add_solid_tests(const groups *tests) {
    tcase_add_loop_test(tests->solid, a_ball_rests_on_the_flap_only_if_it_was_added, 0, 2);
    tcase_add_loop_test(tests->solid, a_ball_passes_again_only_if_the_flap_was_removed, 0, 2);
}
