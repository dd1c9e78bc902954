/* What the adapters of 2D engines share. */
#include "support.h"

#include <math.h>
#include <waygate/attach/plane.h>

static const wg_hull square = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, 4, 0};

static const struct {
    wg_hull shape;
    wg_vec2 shift;
} overlaps[] = {
    {{{{1.5, 0}}, 1, 0.4}, {0, 0}},
    {{{{1.3, 0.2}}, 1, 0.5}, {0.2, 0}},
    {{{{0.1, -0.7}}, 1, 0.5}, {0, -0.8}}, /* its centre is inside */
    {{{{1.3, 1.4}}, 1, 1}, {0.3, 0.4}},   /* on a corner */
    {{{{1.3, 1.4}}, 1, 0.45}, {0, 0}},    /* only their bounds overlap */
    {{{{-5, 1.2}, {5, 1.2}}, 2, 0.5}, {0, 0.3}},
    {{{{0, 1.8}, {3, 3}, {1.8, 0}}, 3, 0}, {0.1, 0.1}}, /* by the shape's own edge */
};

START_TEST(a_shape_is_pushed_the_shortest_way_out) {
    wg_vec3 shift = {0, 0, 0};
    for (int again = 0; again < 2; again++) { /* a second such wall adds nothing */
        wg_hull_push_out(&overlaps[_i].shape, &square, &shift);
        ck_assert_double_eq_tol(shift.x, overlaps[_i].shift.x, 1e-12);
        ck_assert_double_eq_tol(shift.z, overlaps[_i].shift.z, 1e-12);
    }
}
END_TEST

START_TEST(two_walls_push_together_and_a_bad_hull_does_not) {
    const wg_hull ball = {{{0.3, 0.1}}, 1, 0.5};
    const wg_hull walls[] = {{{{0, -9}, {0, 9}}, 2, 0},
                             {{{-9, 0}, {9, 0}}, 2, 0},
                             {{{0, 0}}, 0, 9},
                             {{{0, 0}}, WG_HULL_CORNERS + 1, 9},
                             {{{NAN, NAN}}, 1, NAN}};
    wg_vec3 shift = {0, 0, 0};
    for (int i = 0; i < COUNT(walls); i++)
        wg_hull_push_out(&ball, &walls[i], &shift);
    ck_assert_double_eq_tol(shift.x, 0.2, 1e-12);
    ck_assert_double_eq_tol(shift.z, 0.4, 1e-12);
}
END_TEST

START_TEST(an_angle_is_minus_the_yaw) {
    wg_motion motion = wg_plane_motion((wg_vec2){1, 2}, 0.6, (wg_vec2){3, 4}, 5);
    ck_assert_double_eq_tol(motion.rotation.y, -sin(0.3), 1e-15);
    ck_assert_double_eq_tol(wg_plane_angle(motion.rotation), 0.6, 1e-15);
    ck_assert(motion.position.z == 2 && motion.velocity.z == 4 && motion.angular_velocity.y == -5);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_shape_is_pushed_the_shortest_way_out, 0, COUNT(overlaps));
    tcase_add_test(tests, two_walls_push_together_and_a_bad_hull_does_not);
    tcase_add_test(tests, an_angle_is_minus_the_yaw);
}
