#include "shot.h"
#include "support.h"

#include <waygate/ode.h>

START_TEST(random_shots_show_no_fault) {
    wg_ode_silence();
    tally total = {0};
    for (int seed = 1; seed <= 2000; seed++) {
        const char *fault = shoot(backend_at(_i), (uint64_t)seed, true, &total);
        ck_assert_msg(!fault, "%s, seed %d: %s", backend_at(_i)->name, seed, fault);
    }
    ck_assert_int_gt(total.passes, total.shots);
}
END_TEST

START_TEST(the_judge_sees_leaks_without_adaptive_stepping) {
    wg_ode_silence();
    tally total = {0};
    for (int seed = 1; seed <= 300; seed++)
        shoot(backend_at(_i), (uint64_t)seed, false, &total);
    ck_assert_int_gt(total.gate_leaks, 0);
    ck_assert_int_gt(total.wall_leaks, 0);
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, random_shots_show_no_fault);
    add_backend_test(tests, the_judge_sees_leaks_without_adaptive_stepping);
}
