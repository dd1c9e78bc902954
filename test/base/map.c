/* The hash table agrees with a plain array. */
#include "base/map.h"
#include "support.h"

enum {
    VALUES = 300,
    KEYS = 100, /* so three values share each */
};

static bool is_same(const void *value, const void *wanted) {
    return value == wanted;
}

START_TEST(values_that_share_keys_come_and_go) {
    wg_context context = {0};
    wg_map map = {0};
    bool present[VALUES] = {false};
    uint64_t random = 1;
    size_t count = 0;
    for (int turn = 0; turn < 5000; turn++) {
        random = wg_hash(random, 1);
        size_t chosen = (size_t)(random % VALUES);
        if (present[chosen]) {
            wg_map_remove(&map, chosen % KEYS, &present[chosen]);
            count--;
        } else {
            ck_assert(wg_map_reserve(&context, &map, ++count));
            wg_map_add(&map, chosen % KEYS, &present[chosen]);
        }
        present[chosen] = !present[chosen];

        bool agrees = map.count == count && !wg_map_find(&map, KEYS);
        for (size_t i = 0; i < VALUES; i++)
            agrees &= wg_map_find_match(&map, i % KEYS, is_same, &present[i]) ==
                      (present[i] ? &present[i] : NULL);
        ck_assert_msg(agrees, "turn %d", turn);
    }
    wg_map_free(&context, &map);
}
END_TEST

START_TEST(more_room_than_memory_can_hold_is_refused) {
    wg_context context = {0};
    wg_map map = {0};
    ck_assert(!wg_map_reserve(&context, &map, SIZE_MAX / 2));
    ck_assert_ptr_null(wg_map_find(&map, 0));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, values_that_share_keys_come_and_go);
    tcase_add_test(tests, more_room_than_memory_can_hold_is_refused);
}
