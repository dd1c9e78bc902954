/* Where wg_ode_collide must do better than dCollide, and where it must do the same. */
#include "support.h"

#include <ode/ode.h>
#include <waygate/ode.h>

enum {
    MOST_CONTACTS = 8
};

START_TEST(a_box_that_lies_flat_on_a_tilted_one_rests_on_its_four_corners) {
    dInitODE();
    dGeomID crate = dCreateBox(NULL, 1, 1, 1), ramp = dCreateBox(NULL, 20, 1, 20);
    for (int i = 1; i <= 1000; i++) {
        dQuaternion tilt, heading, both;
        dQFromAxisAndAngle(tilt, sin(i), 0.3, cos(i), i / 1000.0);
        dQFromAxisAndAngle(heading, 0, 1, 0, i);
        dQMultiply0(both, tilt, heading);
        dGeomSetQuaternion(ramp, tilt);
        dGeomSetQuaternion(crate, both);
        dVector3 place, up;
        dGeomGetRelPointPos(ramp, 8 * sin(3 * i), 0.98, 8 * cos(5 * i), place);
        dGeomSetPosition(crate, place[0], place[1], place[2]);
        dGeomVectorToWorld(ramp, 0, 1, 0, up);

        dContactGeom points[MOST_CONTACTS];
        ck_assert_int_eq(wg_ode_collide(crate, ramp, MOST_CONTACTS, points), 4);
        for (const dContactGeom *point = points; point < points + 4; point++) {
            ck_assert(point->g1 == crate && point->g2 == ramp);
            ck_assert_double_eq_tol(point->depth, 0.02, 1e-4);
            ck_assert_double_eq_tol(dCalcVectorDot3(point->normal, up), 1, 1e-9);
        }
    }
    dGeomDestroy(crate);
    dGeomDestroy(ramp);
    dCloseODE();
}
END_TEST

START_TEST(two_boxes_of_one_body_do_not_collide) {
    dInitODE();
    dWorldID world = dWorldCreate();
    dBodyID body = dBodyCreate(world);
    dGeomID head = dCreateBox(NULL, 1, 1, 1), trunk = dCreateBox(NULL, 2, 2, 2);
    dGeomSetBody(head, body);
    dGeomSetBody(trunk, body);
    dQuaternion tilt;
    dQFromAxisAndAngle(tilt, 1, 2, 3, 1);
    dBodySetQuaternion(body, tilt);
    dContactGeom points[MOST_CONTACTS];
    ck_assert_int_eq(wg_ode_collide(head, trunk, MOST_CONTACTS, points), 0);
    dGeomDestroy(head);
    dGeomDestroy(trunk);
    dWorldDestroy(world);
    dCloseODE();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_box_that_lies_flat_on_a_tilted_one_rests_on_its_four_corners);
    tcase_add_test(tests, two_boxes_of_one_body_do_not_collide);
}
