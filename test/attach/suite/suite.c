/* What an adapter must do, on any engine. */
#include "game.h"

void add_tests(TCase *tests) {
    add_holding_tests(tests);
    add_end_tests(tests);
    add_promise_tests(tests);
    add_platform_tests(tests);
    add_carrier_tests(tests);
    add_manners_tests(tests);
    add_rollback_tests(tests);
    add_one_way_tests(tests);
    add_drop_tests(tests);
    add_one_way_call_tests(tests);
    add_one_way_shape_tests(tests);
    add_one_way_gate_tests(tests);
}
