/* Numbers are read as strtod reads them in the C locale. */
#include "base/number.h"
#include "random.h"
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void assert_read_as_strtod(const char *text) {
    char *expected_end = NULL;
    const char *end = NULL;
    double expected = strtod(text, &expected_end);
    double found = wg_parse_number(text, &end);
    if (end != expected_end || found != expected ||
        (end > text && !signbit(found) != !signbit(expected)))
        ck_abort_msg("%.900s: found %a, expected %a", text, found, expected);
}

START_TEST(any_short_text) {
    static const char alphabet[] = "000123456789+-..eE,";
    uint64_t random = 1;
    for (int i = 0; i < 200000; i++) {
        char text[32] = "";
        for (int length = random_below(&random, 31); length--;)
            text[length] = alphabet[random_below(&random, COUNT(alphabet) - 1)];
        assert_read_as_strtod(text);
    }
}
END_TEST

START_TEST(a_far_digit_breaks_a_tie) {
    static const char halfway[] = "9007199254740993";
    char text[4096];
    for (int last = 0; last <= 1; last++) {
        snprintf(text, sizeof text, "%s.%02000d", halfway, last);
        ck_assert(wg_parse_number(text, NULL) == 0x1p53 + 2 * last);
        snprintf(text, sizeof text, "%s%02000de-2000", halfway, last);
        ck_assert(wg_parse_number(text, NULL) == 0x1p53 + 2 * last);
        snprintf(text, sizeof text, "0.%02000de2000", last);
        ck_assert(wg_parse_number(text, NULL) == last);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_short_text);
    tcase_add_test(tests, a_far_digit_breaks_a_tie);
}
