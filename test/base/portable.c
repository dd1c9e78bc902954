/* The portable functions, judged by the C library's in long double. */
#include "random.h"
#include "support.h"

#include <math.h>

enum {
    SAMPLES = 100000
};

static void assert_close(double found, long double truth, double x, double y) {
    double unit = nextafter(fabs((double)truth), INFINITY) - fabs((double)truth);
    if (!(fabsl(found - truth) <= 2 * unit))
        ck_abort_msg("found %a for %a, %a; expected %La", found, x, y, truth);
}

/* Of either sign, and spread evenly over its powers of ten. */
static double sample(uint64_t *random, double least_power, double most_power) {
    double size = pow(10, random_between(random, least_power, most_power));
    return random_below(random, 2) ? size : -size;
}

START_TEST(each_is_within_two_units_in_the_last_place) {
    uint64_t random = 1;
    for (int i = 0; i < SAMPLES; i++) {
        double reach = i % 2 ? 1 : 300;
        double x = sample(&random, -reach, reach), y = sample(&random, -reach, reach);
        assert_close(wg_atan2(y, x), atan2l(y, x), y, x);
        assert_close(wg_hypot(x, y), hypotl(x, y), x, y);
        x = i % 3 ? sample(&random, -reach, 9) : i * acos(0);
        assert_close(wg_sin(x), sinl(x), x, 0);
        assert_close(wg_cos(x), cosl(x), x, 0);
        x = sample(&random, -reach, 0);
        assert_close(wg_asin(x), asinl(x), x, 0);
        assert_close(wg_acos(x), acosl(x), x, 0);
        x = i % 2 ? sample(&random, -9, 1) : random_between(&random, -750, 709);
        assert_close(wg_exp(x), expl(x), x, 0);
    }
}
END_TEST

static void assert_same(double found, double expected) {
    ck_assert_msg(isnan(expected) ? isnan(found)
                                  : found == expected && !signbit(found) == !signbit(expected),
                  "found %a, expected %a", found, expected);
}

START_TEST(special_values_are_the_c_librarys) {
    static const double values[] = {0.0, -0.0, 1, -1, INFINITY, -INFINITY, NAN};
    for (int i = 0; i < COUNT(values); i++) {
        double x = values[i];
        assert_same(wg_sin(x), sin(x));
        assert_same(wg_cos(x), cos(x));
        assert_same(wg_asin(x), asin(x));
        assert_same(wg_acos(x), acos(x));
        assert_same(wg_exp(x * 800), exp(x * 800));
        for (int j = 0; j < COUNT(values); j++) {
            assert_same(wg_atan2(values[j], x), atan2(values[j], x));
            assert_same(wg_hypot(values[j], x), hypot(values[j], x));
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_is_within_two_units_in_the_last_place);
    tcase_add_test(tests, special_values_are_the_c_librarys);
}
