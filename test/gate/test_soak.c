#include "shot.h"
#include "support.h"

#include <malloc.h>
#include <waygate/ode.h>

START_TEST(random_shots_show_no_fault) {
    wg_ode_silence();
    tally total = {0};
    for (int seed = 1; seed <= 2000; seed++) {
        const char *fault = shoot(backend_at(_i), (uint64_t)seed, &total);
        ck_assert_msg(!fault, "%s, seed %d: %s", backend_at(_i)->name, seed, fault);
    }
    ck_assert_int_gt(total.passes, total.shots);
}
END_TEST

static const wg_backend *sound_backend;

/* Carries a body a frame further than the world foresaw, as one long step would. */
static void get_overshot_motion(void *engine, void *body, wg_motion *motion) {
    sound_backend->get_motion(engine, body, motion);
    motion->position.x += motion->velocity.x / 60;
    motion->position.z += motion->velocity.z / 60;
}

START_TEST(the_judge_sees_the_leaks_of_an_engine_that_overshoots) {
    sound_backend = backend_at(_i);
    wg_backend faulty = *sound_backend;
    faulty.get_motion = get_overshot_motion;
    wg_ode_silence();
    tally total = {0};
    for (int seed = 1; seed <= 300; seed++)
        shoot(&faulty, (uint64_t)seed, &total);
    ck_assert_int_gt(total.gate_leaks, 0);
    ck_assert_int_gt(total.wall_leaks, 0);
}
END_TEST

/* Sanitizers do not see inside an engine. In shot 4558, a cube's contact goes from one point to two
 * between the rounds of Box2D's solver. */
START_TEST(shots_do_not_depend_on_what_fresh_memory_holds) {
    wg_ode_silence();
    const int fills[] = {0x01, 0xBE};
    tally totals[COUNT(fills)] = {0};
    for (int i = 0; i < COUNT(fills); i++) {
        mallopt(M_PERTURB, fills[i]);
        for (uint64_t seed = 4500; seed < 4600; seed++)
            ck_assert_ptr_null(shoot(backend_at(_i), seed, &totals[i]));
    }
    ck_assert_int_eq(totals[0].engine_steps, totals[1].engine_steps);
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, shots_do_not_depend_on_what_fresh_memory_holds);
    add_backend_test(tests, random_shots_show_no_fault);
    add_backend_test(tests, the_judge_sees_the_leaks_of_an_engine_that_overshoots);
}
