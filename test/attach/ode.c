/* What is particular to ODE: its settings, spaces and handles. */
#include "game.h"
#include "host_ode.h"

static dBodyID body_of(const test_ball *ball) {
    return ((ode_body *)ball->body)->body;
}

START_TEST(ode_settings_and_user_data_stay_the_games) {
    test_game *game = start_game(downhill);
    ode_physics *ode = game->physics;
    dWorldSetData(ode->world, game);
    dWorldSetERP(ode->world, 0.3);
    add_lane_gate(game, WG_BALLS_EACH);
    dBodyID body = body_of(add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -20}));
    dBodySetData(body, ode);
    void *data = dGeomGetData(dBodyGetFirstGeom(body));
    play(game, 300);

    ck_assert_int_eq(game->balls[0].passes, 1);
    dVector3 gravity;
    dWorldGetGravity(ode->world, gravity);
    ck_assert(gravity[0] == 0 && gravity[1] == 0 && gravity[2] == 14);
    ck_assert(dWorldGetERP(ode->world) == 0.3 && dWorldGetData(ode->world) == game);
    ck_assert(dBodyGetData(body) == ode && dGeomGetData(dBodyGetFirstGeom(body)) == data);
    end_game(game);
}
END_TEST

START_TEST(the_ode_helpers_know_flaps_from_the_games_geoms) {
    test_game *game = start_game(still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_EACH);
    dGeomID past = dBodyGetFirstGeom(body_of(add_ball(game, (wg_vec2){0, -2}, still)));
    dGeomID before = dBodyGetFirstGeom(body_of(add_ball(game, (wg_vec2){0, 2}, still)));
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

START_TEST(an_ode_ball_above_the_flap_flies_over_it) {
    test_game *game = start_game(still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, -2}, still);
    play(game, 1);
    ok(game->world, wg_teleport(game->world, ball->entity, (wg_vec3){0, 3, -2}, NULL));
    dBodySetLinearVel(body_of(ball), 0, 0, 600);
    play(game, 1);
    assert_near(position_of(game, ball).z, 8);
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
    test_game *game = start_game(downhill);
    ode_physics *ode = game->physics;
    wg_world_destroy(game->world);
    dSpaceDestroy(ode->space);
    ode->space = ode->moving = create_space(_i);
    game->world = new_world(NULL);
    ok(game->world, game->host->attach(ode, game->world));

    add_lane_gate(game, WG_BALLS_EACH);
    test_ball *ball = add_ball(game, (wg_vec2){0, 2}, still);
    for (int launch = 1; launch <= 3; launch++) {
        teleport(game, ball, (wg_vec2){0, 2}, (wg_vec2){0, -10});
        play(game, 240);
        ck_assert_int_eq(ball->passes, launch);
        ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, 0.03);
    }
    while_locked(game, try_an_update);
    end_game(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, ode_settings_and_user_data_stay_the_games);
    tcase_add_test(tests, the_ode_helpers_know_flaps_from_the_games_geoms);
    tcase_add_test(tests, an_ode_ball_above_the_flap_flies_over_it);
    tcase_add_loop_test(tests, flaps_come_and_go_in_every_kind_of_ode_space, 0, 3);
}
