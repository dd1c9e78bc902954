/* Shared by the Check suites. Each test program defines add_tests. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include <check.h>
#include <waygate/waygate.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

void add_tests(TCase *tests);

/* The backends that were built: chipmunk and ode first. */
int backend_count(void);
const wg_backend *backend_at(int index);

/* Runs a test once per backend, as backend_at(_i). */
#define add_backend_test(tests, test) tcase_add_loop_test(tests, test, 0, backend_count())

/* The same on the backends that have three dimensions. */
#define add_spatial_test(tests, test)                                                              \
    for (int backend = 0; backend < backend_count(); backend++)                                    \
        if (!backend_at(backend)->planar)                                                          \
    tcase_add_loop_test(tests, test, backend, backend + 1)

/* Asserts WG_OK, and shows the world's error otherwise. */
#define ok(world, call) ck_assert_msg((call) == WG_OK, "%s: %s", #call, wg_error(world))

/* Asserts that a call fails with this status and an error that contains `cause`. */
#define refused(world, call, status, cause)                                                        \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        assert_contains(wg_error(world), cause);                                                   \
    } while (0)

void assert_contains(const char *text, const char *part);

/* `backend` and `tag` may be NULL. */
wg_world *new_world(const wg_backend *backend);
wg_entity new_entity(wg_world *world, const char *name, const char *tag);

wg_motion motion_of(wg_world *world, wg_entity entity);
int count_warnings(wg_world *world, wg_warning_code code);

#endif
