/* Run by locale.sh, in a locale whose decimal mark is not a point. */
#include "scenes.h"

#include <locale.h>

START_TEST(the_locale_changes_nothing) {
    wg_world *plain = world_from_file(CORPUS "untidy.json", NULL);
    char *expected = save_of(plain);
    char *schema = wg_schema();

    ck_assert_ptr_nonnull(setlocale(LC_ALL, ""));
    wg_world *world = world_from_file(CORPUS "untidy.json", NULL);
    char *local_schema = wg_schema();
    assert_saves_as(world, expected);
    ck_assert(strcmp(schema, local_schema) == 0);
    ck_assert_str_ne(localeconv()->decimal_point, ".");
    setlocale(LC_ALL, "C");

    free(expected);
    wg_free(schema);
    wg_free(local_schema);
    wg_world_destroy(plain);
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_locale_changes_nothing);
}
