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

enum {
    SPACE_APART,
    SPACE_INSIDE
};

/* Moving geoms are in a space of their own, as most games have them. */
static test_game *start_with_two_spaces(int layout) {
    test_game *game = start_sleepy_game(downhill);
    ode_physics *ode = game->physics;
    ode->moving = dHashSpaceCreate(layout == SPACE_INSIDE ? ode->space : NULL);
    add_lane_gate(game, WG_BALLS_FIRST);
    add_body(game, dull_ball(RADIUS, (wg_vec2){0, -0.45}, still));
    play(game, 120);
    return game;
}

static void try_changes(test_game *game) {
    wg_world *world = game->world;
    wg_entity gate = wg_entity_find(world, "Gate"), ball = game->balls[0].entity;
    ck_assert_int_eq(wg_teleport(world, ball, (wg_vec3){0, RADIUS, 3}, NULL), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_set_velocity(world, ball, (wg_vec3){0, 0, 3}), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_gate_hold_open(world, gate, true), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_entity_remove(world, gate), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_update(world, FRAME), WG_ERROR_LOCKED);
}

START_TEST(the_lock_of_a_balls_own_space_counts) {
    test_game *game = start_with_two_spaces(_i);
    while_locked(game, try_changes);
    add_ball(game, (wg_vec2){9, 9}, still); /* so that the world has an edit to catch up with */
    while_locked(game, try_changes);
    play(game, 1);
    ck_assert_double_eq_tol(position_of(game, &game->balls[0]).z, -RADIUS, RESTING);
    end_game(game);
}
END_TEST

static wg_status open_flap(test_game *game, int how) {
    wg_entity gate = wg_entity_find(game->world, "Gate");
    wg_gate elsewhere = platform_def(5, 7);
    const char scene[] = "{\"entities\": {\"Ball0\": {\"tags\": [\"ball\"], \"components\": {}}}}";
    switch (how) {
    case 0:
        return wg_gate_hold_open(game->world, gate, true);
    case 1:
        return wg_gate_let_through(game->world, gate, game->balls[0].entity);
    case 2:
        return wg_entity_remove(game->world, gate);
    case 3:
        return wg_set_gate(game->world, gate, &elsewhere);
    default:
        return wg_load_memory(game->world, scene, sizeof scene - 1, NULL);
    }
}

START_TEST(a_disabled_ball_in_another_space_wakes_when_the_flap_opens) {
    test_game *game = start_with_two_spaces(_i % 2);
    ck_assert(is_asleep(game, &game->balls[0]));
    ok(game->world, open_flap(game, _i / 2));
    play(game, 60);
    ck_assert_double_gt(position_of(game, &game->balls[0]).z, 2);
    end_game(game);
}
END_TEST

/* Each reaches 0.4 from its middle along its own z, and is turned and moved on its body. */
static dGeomID create_geom(dSpaceID space, int kind) {
    static const dReal points[] = {0.3, 0,    0, -0.3, 0, 0,   0, 0.3, 0,
                                   0,   -0.3, 0, 0,    0, 0.4, 0, 0,   -0.4};
    static const unsigned polygons[] = {3, 0, 2, 4, 3, 2, 1, 4, 3, 1, 3, 4, 3, 3, 0, 4,
                                        3, 2, 0, 5, 3, 1, 2, 5, 3, 3, 1, 5, 3, 0, 3, 5};
    static dReal planes[8][4];
    if (kind == 0)
        return dCreateCapsule(space, 0.25, 0.3);
    if (kind == 1)
        return dCreateCylinder(space, 0.3, 0.8);
    if (kind == 2)
        return dCreateConvex(space, planes[0], 8, points, 6, polygons);

#ifdef WG_ODE_MESHES
    static const float corners[] = {0.3F, 0, 0, 0, 0.3F, 0, 0, 0, 0.4F, -0.3F, -0.3F, -0.4F};
    static const dTriIndex faces[] = {0, 1, 2, 0, 3, 1, 1, 3, 2, 0, 2, 3};
    dTriMeshDataID mesh = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(mesh, corners, 3 * sizeof(float), 4, faces, 12,
                                3 * sizeof(dTriIndex));
    return dCreateTriMesh(space, mesh, NULL, NULL, NULL);
#else
    return dCreateSphere(space, 0.4);
#endif
}

/* The shape rule shuts at a quarter of a body's depth, which shows what waygate took it to be. */
START_TEST(every_class_of_geom_has_its_own_shape) {
    test_game *game = start_game(still);
    wg_entity gate = add_gate(game, "Gate", platform_def(-3, 3));
    host_body def = ball_def(3, 1, (wg_vec2){0, 9}, still);
    def.shapes[0].sensor = true;
    def.motion.rotation = yaw_by(acos(0));
    test_ball *ball = add_body(game, def);
    dGeomID geom = create_geom(NULL, _i), trigger = dCreateSphere(NULL, 5),
            ray = dCreateRay(NULL, 5);
    dGeomSetBody(geom, body_of(ball));
    dGeomSetBody(trigger, body_of(ball));
    dGeomSetBody(ray, body_of(ball));
    dGeomSetCategoryBits(trigger, 0);
    dGeomSetCollideBits(trigger, 0);
    dGeomSetOffsetWorldQuaternion(geom, (dQuaternion){1, 0, 0, 0});
    dGeomSetOffsetPosition(geom, -2, 0, 0); /* 2 along the table's z */
    for (int past = 0; past < 2; past++) {
        teleport(game, ball, (wg_vec2){0, past ? -2.22 : -2.18}, still);
        play(game, 1);
        ck_assert(is_shut(game, gate, ball) == past);
    }
    dTriMeshDataID mesh = dGeomGetClass(geom) == dTriMeshClass ? dGeomTriMeshGetData(geom) : NULL;
    dGeomDestroy(geom);
    dGeomDestroy(trigger);
    dGeomDestroy(ray);
    if (mesh)
        dGeomTriMeshDataDestroy(mesh);
    end_game(game);
}
END_TEST

/* There is no engine step, in which the host would make contacts with it. */
START_TEST(a_trigger_round_the_gate_or_up_the_lane_is_no_wall) {
    test_game *game = start_game(still);
    ode_physics *ode = game->physics;
    wg_entity gate = add_lane_gate(game, WG_BALLS_FIRST);
    dGeomID trigger = dCreateBox(ode->space, 8, 20, 20);
    dGeomSetPosition(trigger, 0.5, 0, _i ? -12 : 0);
    test_ball *ball = add_ball(game, (wg_vec2){0, -9}, still);
    end_frame(game, FRAME);
    ck_assert(is_shut(game, gate, ball));
    end_game(game);
}
END_TEST

START_TEST(a_disabled_rider_in_another_space_follows_its_lift_down) {
    test_game *game = start_sleepy_game(downhill);
    ((ode_physics *)game->physics)->moving = dHashSpaceCreate(NULL);
    void *lift = add_stranger(game, (host_body){WG_KINEMATIC, .motion.rotation = yaw_by(0)});
    wg_gate def = platform_def(-3, 3);
    def.carrier = new_entity(game->world, "Lift", NULL);
    ok(game->world, game->host->bind(game->world, def.carrier, lift));
    add_gate(game, "Gate", def);
    test_ball *rider = add_body(game, dull_ball(RADIUS, (wg_vec2){0, -RADIUS}, still));
    play(game, 120);
    ck_assert(is_asleep(game, rider));
    place(game, lift, still, (wg_vec2){0, 2});
    play(game, 90);
    ck_assert_double_eq_tol(position_of(game, rider).z, 3 - RADIUS, RESTING);
    end_game(game);
}
END_TEST

START_TEST(a_carried_flap_ignores_the_worlds_damping_and_walls_and_lets_riders_sleep) {
    test_game *game = start_sleepy_game(downhill);
    ode_physics *ode = game->physics;
    dWorldSetDamping(ode->world, 0.1, 0.1);
    wg_gate def = platform_def(-3, 3);
    wg_transform pose = wg_transform_default();
    def.carrier = new_entity(game->world, "Lift", NULL);
    ok(game->world, wg_set_transform(game->world, def.carrier, &pose));
    wg_entity gate = add_gate(game, "Gate", def);
    test_ball *rider = add_body(game, dull_ball(RADIUS, (wg_vec2){0, -RADIUS}, still));
    play(game, 120);
    ck_assert(is_asleep(game, rider));

    /* Slower than the speed at which the world disables bodies. */
    for (int frame = 1; frame <= 600; frame++) {
        game->host->step(ode, game->world, FRAME);
        ok(game->world,
           wg_move(game->world, def.carrier, (wg_vec3){0, 0, -0.05 * frame * FRAME}, NULL));
        end_frame(game, FRAME);
    }
    ck_assert_double_eq_tol(position_of(game, rider).z, -RADIUS - 0.5, RESTING);
    dGeomID flap, wall = dCreateBox(ode->space, 1, 1, 1), ray = dCreateRay(ode->space, 1);
    ok(game->world, wg_ode_get_flap(game->world, gate, &flap));
    ck_assert(!wg_ode_should_collide(game->world, flap, wall));
    for (int way = -1; way <= 1; way += 2) {
        dGeomRaySet(ray, 0, dGeomGetPosition(flap)[1], -0.5 - way / 2.0, 0, 0, way);
        ck_assert(wg_ode_should_collide(game->world, ray, flap) == (way > 0));
    }
    ck_assert(dBodyGetLinearDamping(dGeomGetBody(flap)) == 0);
    end_game(game);
}
END_TEST

static void break_gate(void *data, dGeomID a, dGeomID b) {
    (void)a, (void)b;
    test_game *game = data;
    ok(game->world, wg_entity_remove(game->world, wg_entity_find(game->world, "Gate")));
}

/* ODE walks the smaller space, which is ours, and does not lock it. */
START_TEST(a_gate_can_be_removed_while_two_spaces_collide) {
    test_game *game = start_game(still);
    ode_physics *ode = game->physics;
    add_gate(game, "Gate", platform_def(-3, 3));
    play(game, 1);
    dSpaceID debris = dHashSpaceCreate(NULL);
    for (int i = 0; i < 5; i++)
        dGeomSetPosition(dCreateSphere(debris, 0.2), i - 2, 0.4, 0);
    dSpaceCollide2((dGeomID)ode->space, (dGeomID)debris, game, break_gate);
    ck_assert_int_eq(dSpaceGetNumGeoms(ode->space), 0);
    play(game, 1);
    dSpaceDestroy(debris);
    end_game(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_lock_of_a_balls_own_space_counts, 0, 2);
    tcase_add_loop_test(tests, a_disabled_ball_in_another_space_wakes_when_the_flap_opens, 0, 10);
    tcase_add_test(tests, a_disabled_rider_in_another_space_follows_its_lift_down);
    tcase_add_loop_test(tests, every_class_of_geom_has_its_own_shape, 0, 4);
    tcase_add_loop_test(tests, a_trigger_round_the_gate_or_up_the_lane_is_no_wall, 0, 2);
    tcase_add_test(tests,
                   a_carried_flap_ignores_the_worlds_damping_and_walls_and_lets_riders_sleep);
    tcase_add_test(tests, ode_settings_and_user_data_stay_the_games);
    tcase_add_test(tests, the_ode_helpers_know_flaps_from_the_games_geoms);
    tcase_add_test(tests, an_ode_ball_above_the_flap_flies_over_it);
    tcase_add_loop_test(tests, flaps_come_and_go_in_every_kind_of_ode_space, 0, 3);
    tcase_add_test(tests, a_gate_can_be_removed_while_two_spaces_collide);
}
