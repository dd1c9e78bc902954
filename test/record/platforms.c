/* What a recording shows of a game's own platforms and bodies, which are no entities. */
#include "allocations.h"
#include "circuit.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_unsafe.h>
#include <waygate/chipmunk.h>

static cpSpace *space;
static wg_world *world;
static cpShape *ledge;
static long blocks;

static cpShape *add_ledge(cpBody *body, double height) {
    cpShape *shape =
        cpSpaceAddShape(space, cpSegmentShapeNew(body, cpv(-50, height), cpv(50, height), 0));
    ok(world, wg_chipmunk_one_way(world, shape, (wg_vec2){0, 1}));
    return shape;
}

static cpShape *add_ball(cpVect position) {
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, 1));
    cpBodySetPosition(body, position);
    return cpSpaceAddShape(space, cpCircleShapeNew(body, 0.5, cpvzero));
}

static void destroy(cpShape *shape) {
    cpBody *body = cpShapeGetBody(shape);
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
    if (body == cpSpaceGetStaticBody(space))
        return;
    cpSpaceRemoveBody(space, body);
    cpBodyFree(body);
}

static void play(double seconds) {
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        cpSpaceStep(space, FRAME);
        ok(world, wg_update(world, FRAME));
    }
}

static void set_up(void) {
    blocks = live_blocks;
    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -10));
    cpSpaceSetSleepTimeThreshold(space, 0.5);
    world = new_world(NULL);
    ok(world, wg_chipmunk_attach(world, space));
    ledge = add_ledge(cpSpaceGetStaticBody(space), 0);
    ok(world, wg_record(world, 60));
}

static void tear_down(void) {
    wg_world_destroy(world);
    destroy(ledge);
    cpSpaceFree(space);
    ck_assert_int_eq(live_blocks, blocks);
}

START_TEST(a_body_that_sleeps_stays_and_one_that_is_destroyed_in_flight_goes) {
    cpShape *sleeper = add_ball(cpv(0, 1));
    play(0.5);
    cpShape *bullet = add_ball(cpv(9, 50));
    play(1);
    destroy(bullet);
    play(2);
    ck_assert(cpBodyIsSleeping(cpShapeGetBody(sleeper)));
    wg_recording *recording = reopen(world);
    const wg_model *first = model_named(recording, "body 1", WG_DRAW_BODY);
    const wg_model *second = model_named(recording, "body 2", WG_DRAW_BODY);
    ck_assert(first->stays && first->entity == WG_NO_ENTITY && first->shapes->radius == 0.5);
    assert_close(position_at(first, 3), v3(0, 0, 0.5), 0.11);
    ck_assert(!second->stays);
    ck_assert_double_eq_tol(second->from, 0.5, 1.1 * FRAME);
    ck_assert_double_eq_tol(second->until, 1.5, 1.1 * FRAME);
    wg_recording_free(recording);
    destroy(sleeper);
}
END_TEST

START_TEST(a_body_that_the_game_places_jumps) {
    cpShape *hero = add_ball(cpv(0, 9));
    play(1);
    cpBodySetPosition(cpShapeGetBody(hero), cpv(30, 9));
    play(1);
    wg_recording *recording = reopen(world);
    ck_assert_int_eq(count_jumps(model_named(recording, "body 1", WG_DRAW_BODY)), 1);
    wg_recording_free(recording);
    destroy(hero);
}
END_TEST

START_TEST(a_body_that_is_bound_is_shown_once) {
    cpShape *hero = add_ball(cpv(0, 0.5));
    play(0.25);
    wg_entity entity = new_entity(world, "Hero", NULL);
    wg_transform transform = wg_transform_default();
    ok(world, wg_set_transform(world, entity, &transform));
    ok(world, wg_chipmunk_bind(world, entity, cpShapeGetBody(hero)));
    play(0.25);
    wg_recording *recording = reopen(world);
    ck_assert(!model_named(recording, "body 1", WG_DRAW_BODY)->stays);
    ck_assert(model_named(recording, "Hero", WG_DRAW_BODY)->stays);
    wg_recording_free(recording);
    ok(world, wg_entity_remove(world, entity));
    destroy(hero);
}
END_TEST

START_TEST(platforms_come_move_and_go) {
    play(1);
    cpBody *lift = cpSpaceAddBody(space, cpBodyNewKinematic());
    cpShape *deck = add_ledge(lift, 5);
    play(1);
    cpBodySetVelocity(lift, cpv(0, 2));
    play(1);
    ok(world, wg_chipmunk_two_way(world, deck));
    destroy(deck);
    play(1);
    wg_recording *recording = reopen(world);
    ck_assert_uint_eq(recording->model_count, 2);
    const wg_model *moved = model_named(recording, "platform 2", WG_DRAW_GATE);
    ck_assert(fabs(moved->from - 1) < 1e-9 && fabs(moved->until - 3) < 1e-9 && !moved->stays);
    assert_close(moved->shapes->at, v3(-50, 0, 5), 0);
    assert_close(position_at(moved, 1.9), V3_ZERO, 1e-6);
    assert_close(position_at(moved, 2.5), v3(0, 0, 1), 1e-3);
    ck_assert(model_named(recording, "platform 1", WG_DRAW_GATE)->stays);
    wg_recording_free(recording);
}
END_TEST

START_TEST(a_platform_on_a_body_that_is_used_again_is_where_that_is_now) {
    cpBody *lift = cpSpaceAddBody(space, cpBodyNewKinematic());
    cpShape *deck = add_ledge(lift, 0);
    cpBodySetVelocity(lift, cpv(0, 2));
    play(0.5);
    cpBodySetVelocity(lift, cpvzero);
    ok(world, wg_chipmunk_two_way(world, deck));
    cpBodySetPosition(lift, cpv(0, 30));
    ok(world, wg_chipmunk_one_way(world, deck, (wg_vec2){0, 1}));
    play(0.5);
    wg_recording *recording = reopen(world);
    assert_close(position_at(model_named(recording, "platform 3", WG_DRAW_GATE), 0.9), v3(0, 0, 30),
                 1e-3);
    wg_recording_free(recording);
    destroy(deck);
}
END_TEST

START_TEST(a_body_that_grows_keeps_its_name_and_gets_a_new_shape) {
    cpShape *hero = add_ball(cpv(0, 50));
    play(0.5);
    cpCircleShapeSetRadius(hero, 2);
    play(1);
    wg_recording *recording = reopen(world);
    ck_assert_int_eq(count_models(recording, "body 1"), 2);
    ck_assert_double_eq(model_named(recording, "body 1", WG_DRAW_BODY)->shapes->radius, 2);
    wg_recording_free(recording);
    destroy(hero);
}
END_TEST

START_TEST(a_body_jumps_back_with_a_restore_to_a_checkpoint) {
    static unsigned char snapshot[1024];
    cpShape *hero = add_ball(cpv(0, 500));
    ok(world, wg_snapshot(world, snapshot, sizeof snapshot, NULL));
    play(3);
    cpBodySetPosition(cpShapeGetBody(hero), cpv(0, 500));
    ok(world, wg_restore(world, snapshot, sizeof snapshot));
    play(0.5);
    wg_recording *recording = reopen(world);
    ck_assert_int_eq(count_jumps(model_named(recording, "body 1", WG_DRAW_BODY)), 1);
    wg_recording_free(recording);
    destroy(hero);
}
END_TEST

START_TEST(a_shift_of_the_origin_moves_no_platform) {
    play(0.5);
    cpBodySetPosition(cpSpaceGetStaticBody(space), cpv(1000.1, 0));
    cpSpaceReindexStatic(space);
    ok(world, wg_shift_origin(world, v3(1000.1, 0, 0)));
    play(0.5 * _i);
    wg_recording *recording = reopen(world);
    const wg_model *still = model_named(recording, "platform 1", WG_DRAW_GATE);
    ck_assert_uint_eq(still->pose_count, 1);
    assert_close(still->poses->position, v3(1000.1, 0, 0), 1e-6);
    wg_recording_free(recording);
}
END_TEST

START_TEST(platforms_and_bodies_outlast_a_load) {
    cpShape *hero = add_ball(cpv(0, 9));
    play(0.5);
    ok(world, wg_load_memory(world, "{}", 2, NULL));
    play(0.5);
    wg_recording *recording = reopen(world);
    ck_assert_int_eq(count_models(recording, "platform 1"), 2);
    ck_assert(model_named(recording, "body 2", WG_DRAW_BODY)->stays);
    wg_recording_free(recording);
    destroy(hero);
}
END_TEST

START_TEST(bodies_that_were_destroyed_at_rest_do_not_pile_up) {
    enum {
        BODIES = 600
    };
    static cpShape *balls[BODIES];
    for (int i = 0; i < BODIES; i++) {
        balls[i] = add_ball(cpv(0, 9));
        play(FRAME);
        cpSpaceRemoveShape(space, balls[i]); /* it is kept, so that the next has another address */
        cpSpaceRemoveBody(space, cpShapeGetBody(balls[i]));
    }
    wg_recording *recording = reopen(world);
    int staying = 0;
    for (size_t i = 0; i < recording->model_count; i++)
        staying += recording->models[i].stays;
    ck_assert_int_lt(staying, BODIES / 2);
    wg_recording_free(recording);
    for (int i = 0; i < BODIES; i++) {
        cpBody *body = cpShapeGetBody(balls[i]);
        cpShapeFree(balls[i]);
        cpBodyFree(body);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_body_that_sleeps_stays_and_one_that_is_destroyed_in_flight_goes);
    tcase_add_test(tests, a_body_that_the_game_places_jumps);
    tcase_add_test(tests, a_body_that_is_bound_is_shown_once);
    tcase_add_test(tests, platforms_come_move_and_go);
    tcase_add_test(tests, a_platform_on_a_body_that_is_used_again_is_where_that_is_now);
    tcase_add_test(tests, a_body_that_grows_keeps_its_name_and_gets_a_new_shape);
    tcase_add_test(tests, a_body_jumps_back_with_a_restore_to_a_checkpoint);
    tcase_add_loop_test(tests, a_shift_of_the_origin_moves_no_platform, 0, 2);
    tcase_add_test(tests, platforms_and_bodies_outlast_a_load);
    tcase_add_test(tests, bodies_that_were_destroyed_at_rest_do_not_pile_up);
}
