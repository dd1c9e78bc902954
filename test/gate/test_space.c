/* How flaps sit in a game's Chipmunk2D space. These fail if its private index changes. */
#include "platform.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>
#include <chipmunk/cpHastySpace.h>
#include <waygate/chipmunk.h>

enum {
    FLAP_TYPE = 1
};

static cpSpace *space;
static cpShape *shapes[4];
static bool hasty;
static int shape_count, begins;

static cpBool count_begin(cpArbiter *arbiter, cpSpace *in, void *data) {
    (void)arbiter, (void)in, (void)data;
    begins++;
    return cpTrue;
}

static void begin(bool threaded) {
    hasty = threaded;
    space = hasty ? cpHastySpaceNew() : cpSpaceNew();
    if (hasty)
        cpHastySpaceSetThreads(space, 2);
    shape_count = begins = 0;
    cpSpaceAddWildcardHandler(space, FLAP_TYPE)->beginFunc = count_begin;
}

static void end(void) {
    (hasty ? cpHastySpaceFree : cpSpaceFree)(space);
    while (shape_count) {
        cpBody *body = cpShapeGetBody(shapes[--shape_count]);
        cpShapeFree(shapes[shape_count]);
        cpBodyFree(body);
    }
}

static wg_world *attach(void) {
    wg_world *world = new_world(NULL);
    ok(world, wg_chipmunk_attach(world, space));
    ok(world, wg_chipmunk_set_flap_filter(world, NULL, FLAP_TYPE));
    return world;
}

/* It is placed as Chipmunk2D's own demos do it. */
static cpBody *add_body(wg_world *world, double x, double side) {
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, 1));
    body->p = cpv(x, -side);
    shapes[shape_count++] = cpSpaceAddShape(space, cpCircleShapeNew(body, RADIUS, cpvzero));
    ok(world, wg_chipmunk_bind(world, new_entity(world, NULL, "ball"), body));
    return body;
}

/* One step takes the ball from afar into the middle of a flap that is shut for another. */
static void assert_launch_is_unfelt(wg_world *world, cpBody *ball) {
    ok(world, wg_update(world, FRAME));
    cpVect velocity = cpv(0, (0.2 - cpBodyGetPosition(ball).y) / FRAME);
    cpBodySetVelocity(ball, velocity);
    (hasty ? cpHastySpaceStep : cpSpaceStep)(space, FRAME);
    ok(world, wg_update(world, FRAME));
    ck_assert(cpveql(cpBodyGetVelocity(ball), velocity));
    ck_assert_int_eq(begins, 0);
}

START_TEST(a_launch_from_any_distance_meets_no_open_flap_in_any_space) {
    begin(_i & 4);
    wg_world *world = attach();
    wg_entity gate = add_platform(world, "Gate", -2, 2, 0);
    edit(world, gate, gate, balls, WG_BALLS_EACH);
    edit(world, gate, gate, rule, (wg_rule)(_i & 1));
    add_body(world, -1, 0.5);
    cpBody *ball = add_body(world, 1, -500);
    if (_i & 2)
        cpSpaceUseSpatialHash(space, 1, 1000);
    assert_launch_is_unfelt(world, ball);
    ck_assert(flap_of(world, gate).solid);
    ck_assert(cpSpacePointQueryNearest(space, cpv(1, 0.5), 0, CP_SHAPE_FILTER_ALL, NULL) ==
              shapes[1]);
    ck_assert(cpSpaceSegmentQueryFirst(space, cpv(-1, -9), cpv(-1, 9), 0, CP_SHAPE_FILTER_ALL,
                                       NULL) == shapes[0]);
    wg_world_destroy(world);
    end();
}
END_TEST

START_TEST(two_worlds_share_a_space_and_leave_it_in_either_order) {
    begin(false);
    cpSpatialIndex *index = space->dynamicShapes;
    wg_world *worlds[2];
    cpBody *balls[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = attach();
        add_platform(worlds[i], "Gate", 10 * i - 2, 10 * i + 2, 0);
        add_body(worlds[i], 10 * i - 1, 0.5);
        balls[i] = add_body(worlds[i], 10 * i + 1, -50);
    }
    assert_launch_is_unfelt(worlds[_i], balls[_i]);
    wg_world_destroy(worlds[_i]);
    assert_launch_is_unfelt(worlds[!_i], balls[!_i]);
    wg_world_destroy(worlds[!_i]);
    ck_assert_ptr_eq(space->dynamicShapes, index);
    end();
}
END_TEST

START_TEST(a_body_starts_where_its_first_step_will_find_it) {
    begin(false);
    wg_world *world = attach();
    add_platform(world, "Gate", -2, 2, -5);
    cpBody *ball = add_body(world, 0, -10);
    cpSpaceStep(space, FRAME);
    ok(world, wg_update(world, FRAME));
    ck_assert_double_eq(cpBodyGetPosition(ball).y, 10);
    wg_world_destroy(world);
    end();
}
END_TEST

START_TEST(a_rotation_keeps_its_whole_turns) {
    begin(false);
    wg_world *world = attach();
    cpBody *body = add_body(world, 0, 0);
    for (int eighth = -40; eighth <= 40; eighth++) {
        double angle = eighth * WG_PI / 4 + (eighth % 3) * 1e-9;
        cpBodySetAngle(body, angle);
        wg_quat rotation = motion_of(world, wg_entity_at(world, 0)).rotation;
        ck_assert_double_eq_tol(rotation.y, -sin(angle / 2), 1e-14);
        ck_assert_double_eq_tol(rotation.w, cos(angle / 2), 1e-14);
    }
    wg_world_destroy(world);
    end();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_launch_from_any_distance_meets_no_open_flap_in_any_space, 0, 8);
    tcase_add_loop_test(tests, two_worlds_share_a_space_and_leave_it_in_either_order, 0, 2);
    tcase_add_test(tests, a_body_starts_where_its_first_step_will_find_it);
    tcase_add_test(tests, a_rotation_keeps_its_whole_turns);
}
