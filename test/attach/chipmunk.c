/* What is particular to Chipmunk2D: its settings, callbacks and handles. */
#include "game.h"

#include <chipmunk/chipmunk.h>
#include <waygate/chipmunk.h>

enum {
    BALL_TYPE = 1,
    FLAP_TYPE,
    WALL_TYPE
};

static cpBool count_begin(cpArbiter *arbiter, cpSpace *space, void *count) {
    (void)arbiter, (void)space;
    ++*(int *)count;
    return cpTrue;
}

static void count_begins(cpSpace *space, cpCollisionType other, int *count) {
    cpCollisionHandler *handler = cpSpaceAddCollisionHandler(space, BALL_TYPE, other);
    handler->beginFunc = count_begin;
    handler->userData = count;
}

static void set_type(cpBody *body, cpShape *shape, void *type) {
    (void)body;
    cpShapeSetCollisionType(shape, *(cpCollisionType *)type);
}

static void give_type(cpBody *body, cpCollisionType type) {
    cpBodyEachShape(body, set_type, &type);
}

START_TEST(chipmunk_settings_and_user_data_stay_the_games) {
    test_game *game = start_game(downhill);
    cpSpace *space = game->physics;
    cpSpaceSetUserData(space, game);
    cpCollisionHandler before = *cpSpaceAddDefaultCollisionHandler(space);
    add_lane_gate(game, WG_BALLS_EACH);
    cpBody *body = add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -20})->body;
    cpBodySetUserData(body, &before);
    play(game, 300);

    ck_assert_int_eq(game->balls[0].passes, 1);
    ck_assert(cpveql(cpSpaceGetGravity(space), cpv(0, 14)));
    ck_assert(cpSpaceGetCollisionSlop(space) == RADIUS / 42 && cpSpaceGetIterations(space) == 10);
    ck_assert(cpSpaceGetUserData(space) == game && cpBodyGetUserData(body) == &before);
    ck_assert_mem_eq(cpSpaceAddDefaultCollisionHandler(space), &before, sizeof before);
    end_game(game);
}
END_TEST

/* Re-adding the resting ball's shape, to change what it collides with, would begin anew. */
START_TEST(chipmunk_handlers_begin_once_while_flaps_come_and_go) {
    test_game *game = start_game(downhill);
    give_type(add_wall(game, (wg_vec2){4, 3}, (wg_vec2){8, 3}), WALL_TYPE);
    int wall_begins = 0, flap_begins = 0;
    count_begins(game->physics, WALL_TYPE, &wall_begins);
    count_begins(game->physics, FLAP_TYPE, &flap_begins);
    add_lane_gate(game, WG_BALLS_EACH);
    ok(game->world, wg_chipmunk_set_flap_filter(game->world, NULL, FLAP_TYPE));
    give_type(add_ball(game, (wg_vec2){6, 2.535}, still)->body, BALL_TYPE);
    test_ball *flying = add_ball(game, (wg_vec2){0, 2}, still);
    give_type(flying->body, BALL_TYPE);
    play(game, 120);
    int settled = wall_begins;
    ck_assert_int_gt(settled, 0);

    for (int launch = 1; launch <= 3; launch++) {
        int earlier = flap_begins;
        teleport(game, flying, (wg_vec2){0, 2}, (wg_vec2){0, -10});
        play(game, 120);
        ck_assert_int_eq(flying->passes, launch);
        ck_assert_int_gt(flap_begins, earlier);
    }
    ck_assert_int_eq(wall_begins, settled);
    end_game(game);
}
END_TEST

START_TEST(the_chipmunk_flap_is_in_the_space_only_while_shut) {
    test_game *game = start_game(still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -6});
    cpShape *flap;
    ok(game->world, wg_chipmunk_get_flap(game->world, gate, &flap));
    ck_assert(!cpSpaceContainsShape(game->physics, flap));
    play(game, 60);
    ck_assert(cpSpaceContainsShape(game->physics, flap));
    ck_assert_int_eq(cpBodyGetType(cpShapeGetBody(flap)), CP_BODY_TYPE_STATIC);
    assert_near(cpShapeGetBB(flap).b, 0); /* its face is on the gate's line */
    assert_near(cpShapeGetBB(flap).t, 0.1);
    teleport(game, ball, (wg_vec2){0, 2}, still);
    play(game, 1);
    ck_assert(!cpSpaceContainsShape(game->physics, flap));
    end_game(game);
}
END_TEST

START_TEST(a_body_of_another_space_is_refused) {
    test_game *game = start_game(still);
    test_game *other = start_game(still);
    wg_entity entity = new_entity(game->world, NULL, "ball");
    refused(game->world, wg_chipmunk_bind(game->world, entity, add_ball(other, still, still)->body),
            WG_ERROR_INVALID, "space");
    end_game(other);
    end_game(game);
}
END_TEST

START_TEST(the_games_joint_leaves_the_space_with_a_flap) {
    test_game *game = start_game(still);
    wg_entity gate = add_gate(game, "Gate", platform_def(-3, 3));
    cpBody *body = add_ball(game, (wg_vec2){0, 2}, still)->body;
    cpShape *flap;
    ok(game->world, wg_chipmunk_get_flap(game->world, gate, &flap));
    cpConstraint *rope = cpPinJointNew(cpShapeGetBody(flap), body, cpvzero, cpvzero);
    cpSpaceAddConstraint(game->physics, rope);
    ok(game->world, wg_entity_remove(game->world, gate));
    ck_assert_ptr_null(cpConstraintGetSpace(rope));
    play(game, 2);
    cpConstraintFree(rope);
    end_game(game);
}
END_TEST

static void give_velocity_function(cpBody *body, void *data) {
    (void)data;
    cpBodySetVelocityUpdateFunc(body, cpBodyUpdateVelocity);
}

START_TEST(a_new_index_or_velocity_function_blocks_no_jump) {
    test_game *game = start_game(downhill);
    add_gate(game, "Gate", platform_def(-3, 3));
    test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){0, 0.5}, (wg_vec2){0, -10}));
    if (_i == 0)
        cpSpaceUseSpatialHash(game->physics, 1, 100);
    else
        cpSpaceEachBody(game->physics, give_velocity_function, NULL);
    play(game, 150);
    ck_assert_int_eq(ball->passes, 1);
    ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, RESTING);
    end_game(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, chipmunk_settings_and_user_data_stay_the_games);
    tcase_add_test(tests, chipmunk_handlers_begin_once_while_flaps_come_and_go);
    tcase_add_test(tests, the_chipmunk_flap_is_in_the_space_only_while_shut);
    tcase_add_test(tests, a_body_of_another_space_is_refused);
    tcase_add_test(tests, the_games_joint_leaves_the_space_with_a_flap);
    tcase_add_loop_test(tests, a_new_index_or_velocity_function_blocks_no_jump, 0, 2);
}
