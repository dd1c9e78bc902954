/* What is particular to each engine: its settings, callbacks and handles. */
#include "game.h"
#include "host_ode.h"

#include <chipmunk/chipmunk.h>
#include <waygate/chipmunk.h>

enum {
    BALL_TYPE = 1,
    FLAP_TYPE,
    WALL_TYPE
};

static const wg_vec2 still = {0, 0}, downhill = {0, 14};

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
    test_game *game = start_game(CHIPMUNK, downhill);
    cpSpace *space = game->physics;
    cpSpaceSetUserData(space, game);
    cpCollisionHandler before = *cpSpaceAddDefaultCollisionHandler(space);
    add_lane_gate(game, WG_BALLS_EACH);
    cpBody *body = add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -20})->body;
    cpBodySetUserData(body, &before);
    play(game, 300);

    ck_assert_int_eq(game->balls[0].passes, 1);
    ck_assert(cpveql(cpSpaceGetGravity(space), cpv(0, 14)));
    ck_assert(cpSpaceGetCollisionSlop(space) == 0.01 && cpSpaceGetIterations(space) == 10);
    ck_assert(cpSpaceGetUserData(space) == game && cpBodyGetUserData(body) == &before);
    ck_assert_mem_eq(cpSpaceAddDefaultCollisionHandler(space), &before, sizeof before);
    end_game(game);
}
END_TEST

/* Re-adding the resting ball's shape, to change what it collides with, would begin anew. */
START_TEST(chipmunk_handlers_begin_once_while_flaps_come_and_go) {
    test_game *game = start_game(CHIPMUNK, downhill);
    game->host->add_wall(game->physics, (wg_vec2){4, 3}, (wg_vec2){8, 3});
    give_type(cpSpaceGetStaticBody(game->physics), WALL_TYPE);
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
    test_game *game = start_game(CHIPMUNK, still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -6});
    cpShape *flap;
    ok(game->world, wg_chipmunk_get_flap(game->world, gate, &flap));
    ck_assert(!cpSpaceContainsShape(game->physics, flap));
    play(game, 60);
    ck_assert(cpSpaceContainsShape(game->physics, flap));
    ck_assert_int_eq(cpBodyGetType(cpShapeGetBody(flap)), CP_BODY_TYPE_STATIC);
    ck_assert_double_eq_tol(cpShapeGetBB(flap).b, 0, 1e-12); /* its face is on the gate's line */
    ck_assert_double_eq_tol(cpShapeGetBB(flap).t, 0.1, 1e-12);
    teleport(game, ball, (wg_vec2){0, 2}, still);
    play(game, 1);
    ck_assert(!cpSpaceContainsShape(game->physics, flap));
    end_game(game);
}
END_TEST

static void take_flap_away(wg_world *world, wg_entity gate, bool for_good) {
    ok(world, for_good ? wg_entity_remove(world, gate) : wg_gate_hold_open(world, gate, true));
}

START_TEST(a_sleeping_chipmunk_ball_falls_when_the_flap_goes) {
    test_game *game = start_game(CHIPMUNK, downhill);
    cpSpaceSetSleepTimeThreshold(game->physics, 0.2);
    wg_entity gate = add_lane_gate(game, WG_BALLS_EACH);
    test_ball *ball = add_ball(game, (wg_vec2){0, -0.45}, still);
    play(game, 180);
    ck_assert(cpBodyIsSleeping(ball->body));
    take_flap_away(game->world, gate, _i);
    play(game, 60);
    ck_assert_double_gt(position_of(game, ball).z, 1);
    end_game(game);
}
END_TEST

START_TEST(a_body_of_another_space_is_refused) {
    test_game *game = start_game(CHIPMUNK, still);
    void *other = chipmunk_host.create(still);
    wg_entity entity = new_entity(game->world, NULL, "ball");
    refused(game->world, wg_chipmunk_bind(game->world, entity, chipmunk_host.add_ball(other, 1, 1)),
            WG_ERROR_INVALID, "space");
    chipmunk_host.destroy(other);
    end_game(game);
}
END_TEST

START_TEST(ode_settings_and_user_data_stay_the_games) {
    test_game *game = start_game(ODE, downhill);
    ode_physics *ode = game->physics;
    dWorldSetData(ode->world, game);
    dWorldSetERP(ode->world, 0.3);
    add_lane_gate(game, WG_BALLS_EACH);
    dBodyID body = add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -20})->body;
    dBodySetData(body, ode);
    dGeomSetData(dBodyGetFirstGeom(body), body);
    play(game, 300);

    ck_assert_int_eq(game->balls[0].passes, 1);
    dVector3 gravity;
    dWorldGetGravity(ode->world, gravity);
    ck_assert(gravity[0] == 0 && gravity[1] == 0 && gravity[2] == 14);
    ck_assert(dWorldGetERP(ode->world) == 0.3 && dWorldGetData(ode->world) == game);
    ck_assert(dBodyGetData(body) == ode && dGeomGetData(dBodyGetFirstGeom(body)) == body);
    end_game(game);
}
END_TEST

START_TEST(the_ode_helpers_know_flaps_from_the_games_geoms) {
    test_game *game = start_game(ODE, still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_EACH);
    dGeomID past = dBodyGetFirstGeom(add_ball(game, (wg_vec2){0, -2}, still)->body);
    dGeomID before = dBodyGetFirstGeom(add_ball(game, (wg_vec2){0, 2}, still)->body);
    dGeomID flap;
    ok(game->world, wg_ode_get_flap(game->world, gate, &flap));
    ck_assert_ptr_null(dGeomGetSpace(flap));
    play(game, 1);
    ck_assert_ptr_eq(dGeomGetSpace(flap), ((ode_physics *)game->physics)->space);

    /* A game's callback reads the data of every geom as its own, so a flap's is the game's too. */
    ck_assert_ptr_null(dGeomGetData(flap));
    dGeomSetData(flap, game);
    ck_assert(wg_ode_should_collide(game->world, flap, past));
    ck_assert(wg_ode_should_collide(game->world, past, before));
    ck_assert(!wg_ode_should_collide(game->world, flap, before));
    ck_assert(!wg_ode_should_collide(game->world, before, flap));

    dSurfaceParameters surface = {.mu = 2, .bounce = 0.8};
    ck_assert(!wg_ode_mix_surface(game->world, past, before, &surface));
    ck_assert(wg_ode_mix_surface(game->world, past, flap, &surface));
    ck_assert_double_eq_tol(surface.mu, 2 * 0.05, 1e-15);
    ck_assert_double_eq_tol(surface.bounce, 0.8 * 0.5, 1e-15);
    end_game(game);
}
END_TEST

START_TEST(a_disabled_ode_ball_falls_when_the_flap_goes) {
    test_game *game = start_game(ODE, downhill);
    wg_entity gate = add_lane_gate(game, WG_BALLS_EACH);
    test_ball *ball = add_ball(game, (wg_vec2){0, -0.45}, still);
    dBodySetAutoDisableFlag(ball->body, 1);
    dBodySetAutoDisableLinearThreshold(ball->body, 0.1);
    play(game, 180);
    ck_assert(!dBodyIsEnabled(ball->body));
    take_flap_away(game->world, gate, _i);
    play(game, 60);
    ck_assert_double_gt(position_of(game, ball).z, 1);
    end_game(game);
}
END_TEST

START_TEST(an_ode_ball_above_the_flap_flies_over_it) {
    test_game *game = start_game(ODE, still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, -2}, still);
    play(game, 1);
    ok(game->world, wg_teleport(game->world, ball->entity, (wg_vec3){0, 3, -2}, NULL));
    dBodySetLinearVel(ball->body, 0, 0, 600);
    play(game, 1);
    ck_assert_double_eq_tol(position_of(game, ball).z, 8, 1e-9);
    ck_assert(is_shut(game, gate, ball));
    end_game(game);
}
END_TEST

static dSpaceID create_space(int kind) {
    const dVector3 center = {0, 0, 0}, extents = {50, 50, 50};
    return kind == 0   ? dHashSpaceCreate(NULL)
           : kind == 1 ? dQuadTreeSpaceCreate(NULL, center, extents, 4)
                       : dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
}

static void try_an_update(test_game *game) {
    ck_assert_int_eq(wg_update(game->world, FRAME), WG_ERROR_LOCKED);
}

START_TEST(flaps_come_and_go_in_every_kind_of_ode_space) {
    test_game *game = start_game(ODE, downhill);
    ode_physics *ode = game->physics;
    wg_world_destroy(game->world);
    dSpaceDestroy(ode->space);
    ode->space = create_space(_i);
    game->world = new_world(NULL);
    ok(game->world, ode_host.attach(ode, game->world));

    add_lane_gate(game, WG_BALLS_EACH);
    test_ball *ball = add_ball(game, (wg_vec2){0, 2}, still);
    for (int launch = 1; launch <= 3; launch++) {
        teleport(game, ball, (wg_vec2){0, 2}, (wg_vec2){0, -10});
        play(game, 240);
        ck_assert_int_eq(ball->passes, launch);
        ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, 0.03);
    }
    ode_host.while_locked(game, try_an_update);
    end_game(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, chipmunk_settings_and_user_data_stay_the_games);
    tcase_add_test(tests, chipmunk_handlers_begin_once_while_flaps_come_and_go);
    tcase_add_test(tests, the_chipmunk_flap_is_in_the_space_only_while_shut);
    tcase_add_loop_test(tests, a_sleeping_chipmunk_ball_falls_when_the_flap_goes, 0, 2);
    tcase_add_test(tests, a_body_of_another_space_is_refused);
    tcase_add_test(tests, ode_settings_and_user_data_stay_the_games);
    tcase_add_test(tests, the_ode_helpers_know_flaps_from_the_games_geoms);
    tcase_add_loop_test(tests, a_disabled_ode_ball_falls_when_the_flap_goes, 0, 2);
    tcase_add_test(tests, an_ode_ball_above_the_flap_flies_over_it);
    tcase_add_loop_test(tests, flaps_come_and_go_in_every_kind_of_ode_space, 0, 3);
}
