/* wg_build_bodies, on Chipmunk2D and ODE. */
#include "allocations.h"
#include "game.h"

#include <string.h>

#define edit(play, name, component, ...)                                                           \
    do {                                                                                           \
        wg_##component it;                                                                         \
        ok((play).world, wg_get_##component((play).world, named(&(play), name), &it));             \
        __VA_ARGS__;                                                                               \
        ok((play).world, wg_set_##component((play).world, named(&(play), name), &it));             \
    } while (0)

/* A cup whose bottom is at z = 5, with a ball on its way down. */
static const char cup[] =
    "{'physics': {'gravity': [0, 0, 10]}, 'entities': {"
    "'Cup': {'components': {'PinballWall': {'points': [[-4, -9], [-4, 5], [4, 5], [4, -9]],"
    "  'thickness': 0.2, 'height': 2, 'restitution': 0.5, 'friction': 0.5}}},"
    "'Post': {'components': {'MeshPrimitive': {'primitive': 'box', 'position': [2, 0.5, 2],"
    "  'width': 1, 'height': 1, 'depth': 1}, 'Physics': {'shapeType': 'box', 'motionType': "
    "'static'}}},"
    "'Ball': {'tags': ['ball'], 'components': {"
    "  'MeshPrimitive': {'primitive': 'sphere', 'diameter': 1, 'position': [0, 0.5, 0]},"
    "  'Physics': {'restitution': 0.4, 'mass': 3, 'velocity': [0, 0, 2]}}}}}";
enum {
    CUP_SHAPES = 5
};
#define RESTING 4.4

static wg_entity named(game *play, const char *name) {
    return wg_entity_find(play->world, name);
}

static char *save_of(game *play) {
    char *text;
    ok(play->world, wg_save_memory(play->world, &text, NULL));
    return text;
}

static void assert_near(wg_vec3 a, wg_vec3 b, double tolerance) {
    ck_assert_double_eq_tol(a.x, b.x, tolerance);
    ck_assert_double_eq_tol(a.y, b.y, tolerance);
    ck_assert_double_eq_tol(a.z, b.z, tolerance);
}

START_TEST(a_ball_bounces_by_the_scenes_materials_and_rests_on_its_wall) {
    game play = game_of(_i, cup);
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES);
    double falling = 0;
    while (motion_named(&play, "Ball").velocity.z > 0) {
        falling = motion_named(&play, "Ball").velocity.z;
        game_step(&play, FRAME / 10);
    }
    ck_assert_double_eq_tol(motion_named(&play, "Ball").velocity.z, -0.2 * falling, 0.02);
    game_run(&play, 120);
    ck_assert_double_eq_tol(engine_position(&play, "Ball").z, RESTING, 0.02);
    assert_near(motion_named(&play, "Ball").position, (wg_vec3){0, 0.5, RESTING}, 0.02);
    game_close(&play);
}
END_TEST

START_TEST(handles_lead_both_ways) {
    game play = game_of(_i, cup);
    ck_assert_uint_eq(wg_built_entity(play.world, shape_of(&play, "Cup", 2)), named(&play, "Cup"));
    ck_assert_uint_eq(wg_built_entity(play.world, shape_of(&play, "Post", 0)),
                      named(&play, "Post"));
    ck_assert_uint_eq(wg_built_entity(play.world, &play), WG_NO_ENTITY);
    ck_assert_ptr_eq(body_of(&play, "Post"), play.space ? cpSpaceGetStaticBody(play.space) : NULL);
    wg_native native;
    refused(play.world, wg_get_built(play.world, named(&play, "Cup"), 3, &native),
            WG_ERROR_NOT_FOUND, "Cup: found the shape index 3, expected 0 to 2");
    refused(play.world, wg_get_built(play.world, new_entity(play.world, "Note", NULL), 0, &native),
            WG_ERROR_NOT_FOUND, "nothing was built for Note");
    cpBody *flat;
    dBodyID solid;
    refused(play.world,
            play.space ? wg_ode_get_body(play.world, named(&play, "Ball"), &solid)
                       : wg_chipmunk_get_body(play.world, named(&play, "Ball"), &flat),
            WG_ERROR_STATE, "not attached to");

    void *shape = shape_of(&play, "Ball", 0);
    ok(play.world, wg_build_bodies(play.world));
    ck_assert_ptr_eq(shape_of(&play, "Ball", 0), shape);
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES);
    game_close(&play);
}
END_TEST

START_TEST(a_games_joint_outlasts_edits_and_lets_go_when_the_body_does) {
    game play = game_of(_i, cup);
    void *body = body_of(&play, "Ball");
    cpConstraint *pin = NULL;
    cpShape *feeler = NULL;
    dJointID hinge = NULL;
    if (play.space) {
        pin = cpSpaceAddConstraint(play.space,
                                   cpPivotJointNew(body, body_of(&play, "Post"), cpv(0, -2)));
        feeler = cpSpaceAddShape(play.space, cpCircleShapeNew(body, 0.1, cpvzero));
        cpShapeSetUserData(shape_of(&play, "Ball", 0), &play);
    } else {
        hinge = dJointCreateBall(play.physics, NULL);
        dJointAttach(hinge, body, body_of(&play, "Post"));
        dJointSetBallAnchor(hinge, 0, 0.5, -2);
        dGeomSetData(shape_of(&play, "Ball", 0), &play);
    }
    edit(play, "Ball", mesh, it.diameter = 0.8);
    edit(play, "Ball", physics, it.mass = 7);
    game_run(&play, 60);
    ck_assert_ptr_eq(body_of(&play, "Ball"), body);
    ck_assert_double_eq_tol(engine_position(&play, "Ball").z, 0, 0.05);
    void *shape = shape_of(&play, "Ball", 0);
    ck_assert_ptr_eq(play.space ? cpShapeGetUserData(shape) : dGeomGetData(shape), &play);
    ck_assert_double_eq(play.space ? cpCircleShapeGetRadius(shape) : dGeomSphereGetRadius(shape),
                        0.4);
    dMass mass = {0};
    if (!play.space)
        dBodyGetMass(body, &mass);
    ck_assert_double_eq(play.space ? cpBodyGetMass(body) : mass.mass, 7);

    ok(play.world, game_load(&play, cup));
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES);
    ck_assert(play.space ? !cpConstraintGetSpace(pin) : !dJointGetBody(hinge, 0));
    game_run(&play, 180);
    ck_assert_double_eq_tol(engine_position(&play, "Ball").z, RESTING, 0.02);
    cpConstraintFree(pin);
    cpShapeFree(feeler);
    game_close(&play);
}
END_TEST

START_TEST(edits_reach_the_engine_before_its_next_step) {
    game play = game_of(_i, cup);
    wg_world *world = play.world;
    const wg_vec2 shelf[] = {{-4, 3}, {1, 3}};
    edit(play, "Cup", wall, it.points = shelf, it.point_count = 2);
    ck_assert_int_eq(shape_count(&play), 3);
    game_run(&play, 180);
    ck_assert_double_eq_tol(engine_position(&play, "Ball").z, 2.4, 0.02);

    ok(world, wg_move(world, named(&play, "Post"), (wg_vec3){0, 0.5, 6}, NULL));
    ok(world, wg_entity_remove(world, named(&play, "Cup")));
    ck_assert_int_eq(shape_count(&play), 2);
    game_run(&play, 300);
    ck_assert_double_eq_tol(engine_position(&play, "Ball").z, 5, 0.02);

    edit(play, "Post", physics, it.motion_type = WG_KINEMATIC, it.velocity.z = -1);
    game_run(&play, 60);
    ck_assert_double_eq_tol(engine_position(&play, "Post").z, 5, 1e-9);
    ck_assert_double_eq_tol(engine_position(&play, "Ball").z, 4, 0.1);
    refused(world, wg_apply_force(world, named(&play, "Post"), (wg_vec3){1, 0, 0}), WG_ERROR_STATE,
            "kinematic");

    edit(play, "Post", physics, it.motion_type = WG_STATIC);
    ok(world, wg_remove_component(world, named(&play, "Ball"), WG_PHYSICS));
    ck_assert_int_eq(shape_count(&play), 1);
    game_run(&play, 10);
    ck_assert_double_eq_tol(motion_named(&play, "Post").position.z, 5, 1e-9);
    ck_assert_double_eq_tol(motion_named(&play, "Ball").position.z, 4, 0.1);
    game_close(&play);
}
END_TEST

START_TEST(a_new_entity_is_built_whichever_component_comes_first) {
    game play = game_of(_i / 2, cup);
    wg_entity crate = new_entity(play.world, "Crate", NULL);
    wg_mesh mesh = wg_mesh_default();
    mesh.position = (wg_vec3){-2, 0.5, -3};
    wg_physics physics = wg_physics_default();
    physics.velocity.x = 1;
    if (_i % 2)
        ok(play.world, wg_set_mesh(play.world, crate, &mesh));
    ok(play.world, wg_set_physics(play.world, crate, &physics));
    if (_i % 2 == 0)
        ok(play.world, wg_set_mesh(play.world, crate, &mesh));
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES + 1);
    game_step(&play, 0.01);
    assert_near(motion_named(&play, "Crate").position, (wg_vec3){-1.99, 0.5, -3}, 0.002);
    game_close(&play);
}
END_TEST

START_TEST(a_body_that_the_game_has_bound_stays_the_games) {
    game play = game_open(_i);
    wg_world *world = play.world;
    ok(world, game_load(&play, cup));
    wg_entity ball = named(&play, "Ball");
    cpBody *flat = play.space ? cpSpaceAddBody(play.space, cpBodyNew(1, 1)) : NULL;
    dBodyID solid = play.space ? NULL : dBodyCreate(play.physics);
    ok(world, flat ? wg_chipmunk_bind(world, ball, flat) : wg_ode_bind(world, ball, solid, 0));
    ok(world, wg_build_bodies(world));
    ok(world, game_load(&play, cup));
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES - 1);

    ok(world, wg_unbind(world, ball));
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES);
    refused(world, wg_unbind(world, ball), WG_ERROR_STATE, "Ball is bound to a body that waygate");
    refused(world, flat ? wg_chipmunk_bind(world, ball, flat) : wg_ode_bind(world, ball, solid, 0),
            WG_ERROR_STATE, "autoCreate");
    if (flat)
        cpSpaceRemoveBody(play.space, flat);
    cpBodyFree(flat);
    game_close(&play);
}
END_TEST

/* A planar engine holds neither a pivot nor a tilt. */
START_TEST(a_save_goes_on_as_the_owned_world_would) {
    game play = game_of(_i, "{'Log': {'components': {'MeshPrimitive': {'primitive': 'capsule',"
                            "  'radius': 0.2, 'height': 3, 'pivotAtBottom': true,"
                            "  'position': [1, 2, 3], 'rotation': [0, 0.3, 1.2]},"
                            " 'Physics': {'shapeType': 'capsule', 'velocity': [1, 0, 2],"
                            "  'linearDamping': 0.5, 'lockRotation': true}}},"
                            "'Top': {'components': {'MeshPrimitive': {'position': [20, 0, 0]},"
                            " 'Physics': {'angularVelocity': [0, 2, 0], 'angularDamping': 1}}}}");
    game_run(&play, 30);
    char *text = save_of(&play);
    wg_world *owned = new_world(backend_at(_i));
    ok(owned, wg_load_memory(owned, text, strlen(text), NULL));
    ok(play.world, wg_load_memory(play.world, text, strlen(text), NULL));
    game_run(&play, 30);
    for (int frame = 0; frame < 30; frame++)
        ok(owned, wg_step(owned, FRAME));

    wg_world *both[] = {play.world, owned};
    for (int i = 0; i < 2; i++) {
        wg_mesh mesh;
        ok(both[i], wg_get_mesh(both[i], wg_entity_find(both[i], "Log"), &mesh));
        double gone = (1 - exp(-0.5)) / 0.5;
        assert_near(mesh.position, (wg_vec3){1 + gone, 2, 3 + 2 * gone}, 0.01);
        assert_near(mesh.rotation, (wg_vec3){0, 0.3, 1.2}, 1e-9);
        wg_motion top = motion_of(both[i], wg_entity_find(both[i], "Top"));
        ck_assert_double_eq_tol(top.angular_velocity.y, 2 * exp(-1), 1e-9);
        ck_assert_double_eq_tol(top.rotation.y, sin(1 - exp(-1)), 0.01);
    }
    if (play.space) {
        cpBB bounds = cpShapeCacheBB(shape_of(&play, "Log", 0));
        ck_assert_double_eq_tol(bounds.r - bounds.l, 2.6 * sin(1.2) * cos(0.3) + 0.4, 1e-4);
        ck_assert_double_eq_tol(bounds.t - bounds.b, 2.6 * sin(1.2) * sin(0.3) + 0.4, 1e-4);
    } else {
        ck_assert_double_eq_tol(engine_position(&play, "Log").y, 3.5, 1e-9);
    }
    wg_free(text);
    wg_world_destroy(owned);
    game_close(&play);
}
END_TEST

START_TEST(a_snapshot_puts_built_bodies_back) {
    static unsigned char buffer[1 << 14];
    game play = game_of(_i, cup);
    game_run(&play, 10);
    ok(play.world, wg_snapshot(play.world, buffer, sizeof buffer, NULL));
    game_run(&play, 10);
    wg_vec3 later = engine_position(&play, "Ball");
    ok(play.world, wg_restore(play.world, buffer, sizeof buffer));
    ck_assert_double_lt(engine_position(&play, "Ball").z, later.z - 0.5);
    game_run(&play, 10);
    assert_near(engine_position(&play, "Ball"), later, 1e-12);
    game_close(&play);
}
END_TEST

START_TEST(balls_of_two_sizes_stay_on_a_table_with_no_floor) {
    game play = game_of(ODE, cup);
    wg_entity small = new_entity(play.world, "Small", "ball");
    wg_mesh mesh = wg_mesh_default();
    mesh.primitive = WG_PRIMITIVE_SPHERE;
    mesh.diameter = 0.5;
    mesh.position = (wg_vec3){0, 0.25, 4.6};
    wg_physics physics = wg_physics_default();
    ok(play.world, wg_set_mesh(play.world, small, &mesh));
    ok(play.world, wg_set_physics(play.world, small, &physics));
    game_run(&play, 180);
    ck_assert_double_eq(engine_position(&play, "Small").y, 0.25);
    ck_assert_double_eq(engine_position(&play, "Ball").y, 0.5);

    ok(play.world, wg_apply_force(play.world, named(&play, "Ball"), (wg_vec3){0, 600, 0}));
    game_run(&play, 10);
    ck_assert_double_gt(engine_position(&play, "Ball").y, 0.7);
    game_close(&play);
}
END_TEST

START_TEST(a_damped_ball_sleeps_and_wakes_when_its_wall_goes) {
    game play = game_open(_i / 2);
    if (play.space)
        cpSpaceSetSleepTimeThreshold(play.space, 0.5);
    else
        dWorldSetAutoDisableFlag(play.physics, true);
    ok(play.world, game_load(&play, cup));
    ok(play.world, wg_build_bodies(play.world));
    edit(play, "Ball", physics, it.linear_damping = 0.1);
    wg_vec2 shelf[200];
    for (int i = 0; i < COUNT(shelf); i++)
        shelf[i] = (wg_vec2){8 * (i - (_i % 2) * 100) - 4, 5};
    edit(play, "Cup", wall, it.points = shelf, it.point_count = _i % 2 ? COUNT(shelf) : 2);
    game_run(&play, 300);
    void *body = body_of(&play, "Ball");
    ck_assert(play.space ? cpBodyIsSleeping(body) : !dBodyIsEnabled(body));
    ok(play.world, wg_remove_component(play.world, named(&play, "Cup"), WG_WALL));
    game_run(&play, 60);
    ck_assert_double_gt(engine_position(&play, "Ball").z, 8);
    game_close(&play);
}
END_TEST

static void meddle(game *play) {
    wg_world *world = play->world;
    refused(world, wg_build_bodies(world), WG_ERROR_LOCKED, "locked");
    refused(world, wg_entity_remove(world, named(play, "Cup")), WG_ERROR_LOCKED, "locked");
    refused(world, wg_load_memory(world, "{}", 2, NULL), WG_ERROR_LOCKED, "locked");
    ck_assert_uint_eq(wg_built_entity(world, shape_of(play, "Cup", 0)), named(play, "Cup"));
    ok(world, wg_set_max_speed(world, 77));
}

static void meddle_in_query(cpShape *shape, void *play) {
    (void)shape;
    meddle(play);
}

static void meddle_when_near(void *play, dGeomID a, dGeomID b) {
    (void)a, (void)b;
    meddle(play);
}

START_TEST(a_locked_engine_is_left_alone) {
    game play = game_of(_i, cup);
    if (play.space)
        cpSpaceEachShape(play.space, meddle_in_query, &play);
    else
        dSpaceCollide(play.geoms, &play, meddle_when_near);
    ck_assert_double_eq(wg_max_speed(play.world), 77);
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES);
    game_close(&play);
}
END_TEST

static void meddle_later(cpSpace *space, void *key, void *play) {
    (void)space, (void)key;
    meddle(play);
}

static void defer_meddling(cpArbiter *contact, cpSpace *space, void *play) {
    (void)contact;
    cpSpaceAddPostStepCallback(space, meddle_later, play, play);
}

START_TEST(a_deferred_callback_that_a_removal_sets_off_is_refused) {
    game play = game_of(CHIPMUNK, cup);
    game_run(&play, 180);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(play.space);
    game_run(&play, 1);
    handler->separateFunc = defer_meddling;
    handler->userData = &play;
    ok(play.world, wg_entity_remove(play.world, named(&play, "Ball")));
    ck_assert_double_eq(wg_max_speed(play.world), 77);
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES - 1);
    game_close(&play);
}
END_TEST

START_TEST(a_built_carrier_lifts_a_built_rider_through_edits_and_a_load) {
    game play =
        game_of(_i, "{'physics': {'gravity': [0, 0, 10]}, 'entities': {"
                    "'Lift': {'components': {'MeshPrimitive': {'position': [5, 0, 0]},"
                    "  'Physics': {'motionType': 'kinematic', 'velocity': [0, 0, -1]}}},"
                    "'Deck': {'components': {'PinballGate': {'from': [-7, 0], 'to': [-3, 0],"
                    "  'rule': 'shape', 'carrier': 'Lift', 'restitution': 0}}},"
                    "'Rider': {'tags': ['ball'], 'components': {'Physics': {'shapeType': 'box',"
                    "  'lockRotation': true}, 'MeshPrimitive': {'position': [0, 0.5, -0.5]}}}}}");
    game_run(&play, 60);
    edit(play, "Lift", mesh, it.diameter = it.width = 2);
    edit(play, "Rider", physics, it.friction = 0.9);
    game_run(&play, 60);
    char *text = save_of(&play);
    ok(play.world, game_load(&play, text));
    wg_free(text);
    game_run(&play, 60);
    ck_assert_double_eq_tol(engine_position(&play, "Rider").z, -3.5, 0.05);
    ok(play.world, wg_gate_let_through(play.world, named(&play, "Deck"), named(&play, "Rider")));
    game_run(&play, 60);
    ck_assert_double_gt(engine_position(&play, "Rider").z, 0);
    game_close(&play);
}
END_TEST

START_TEST(a_build_or_a_load_that_runs_out_of_memory_changes_nothing) {
    bool reload = _i % 2;
    long blocks = live_blocks;
    wg_status status = WG_ERROR_MEMORY;
    int allowed = 0;
    for (single_failure = true; status != WG_OK; allowed++) {
        game play = game_open(_i / 2);
        ok(play.world, game_load(&play, cup));
        if (reload)
            ok(play.world, wg_build_bodies(play.world));
        char *before = save_of(&play);
        first_failure = allocations + allowed;
        status = reload ? game_load(&play, cup) : wg_build_bodies(play.world);
        first_failure = -1;
        if (status != WG_OK) {
            ck_assert_int_eq(status, WG_ERROR_MEMORY);
            ck_assert_int_eq(shape_count(&play), reload ? CUP_SHAPES : 0);
            char *after = save_of(&play);
            ck_assert_str_eq(before, after);
            wg_free(after);
            ok(play.world, wg_build_bodies(play.world));
        }
        game_run(&play, 2);
        ck_assert_int_eq(shape_count(&play), CUP_SHAPES);
        ck_assert_double_gt(engine_position(&play, "Ball").z, 0.06);
        wg_free(before);
        game_close(&play);
    }
    ck_assert_int_gt(allowed, 4);
    ck_assert_int_eq(live_blocks, blocks);
}
END_TEST

START_TEST(an_edit_that_could_not_be_built_is_reported_and_then_built) {
    game play = game_of(_i, cup);
    wg_wall wall;
    ok(play.world, wg_get_wall(play.world, named(&play, "Cup"), &wall));
    wall.point_count = 3;
    wg_status status = WG_ERROR_MEMORY;
    for (int allowed = 0; status != WG_OK; allowed++) {
        first_failure = allocations + allowed;
        status = wg_set_wall(play.world, named(&play, "Cup"), &wall);
    }
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES);
    refused(play.world, wg_update(play.world, FRAME), WG_ERROR_MEMORY, "out of memory");
    first_failure = -1;
    game_run(&play, 1);
    ck_assert_int_eq(shape_count(&play), CUP_SHAPES - 1);
    long before = allocations;
    game_run(&play, 200);
    ck_assert_int_eq(allocations, before);
    game_close(&play);
}
END_TEST

static void keep(void *engine) {
    (void)engine;
}

static double no_slop(void *engine) {
    (void)engine;
    return 0;
}

#define NEVER_CALLED(member) .member = (__typeof__(((wg_adapter *)NULL)->member))abort

START_TEST(other_worlds_and_adapters_are_refused) {
    ck_assert_int_eq(wg_build_bodies(NULL), WG_ERROR_INVALID);
    wg_world *world = new_world(backend_at(CHIPMUNK));
    refused(world, wg_build_bodies(world), WG_ERROR_STATE, "attach to the game's engine first");
    wg_adapter other = {.size = sizeof other,
                        .name = "homemade",
                        .destroy = keep,
                        .slop = no_slop,
                        NEVER_CALLED(report_step),
                        NEVER_CALLED(get_motion),
                        NEVER_CALLED(get_shapes),
                        NEVER_CALLED(is_dynamic),
                        NEVER_CALLED(set_motion),
                        NEVER_CALLED(apply_force),
                        NEVER_CALLED(wake),
                        NEVER_CALLED(add_flap),
                        NEVER_CALLED(remove_flap),
                        NEVER_CALLED(set_solid)};
    refused(world, wg_attach(world, &other, &other), WG_ERROR_INVALID, "has no move_flap");
    other.move_flap = (wg_adapter){NEVER_CALLED(move_flap)}.move_flap;
    ok(world, wg_attach(world, &other, &other));
    refused(world, wg_build_bodies(world), WG_ERROR_STATE, "the homemade adapter cannot build");
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    const TTest *on_each_engine[] = {
        a_ball_bounces_by_the_scenes_materials_and_rests_on_its_wall,
        handles_lead_both_ways,
        a_games_joint_outlasts_edits_and_lets_go_when_the_body_does,
        edits_reach_the_engine_before_its_next_step,
        a_body_that_the_game_has_bound_stays_the_games,
        a_save_goes_on_as_the_owned_world_would,
        a_snapshot_puts_built_bodies_back,
        a_locked_engine_is_left_alone,
        a_built_carrier_lifts_a_built_rider_through_edits_and_a_load,
        an_edit_that_could_not_be_built_is_reported_and_then_built,
        NULL,
    };
    for (int i = 0; on_each_engine[i]; i++)
        tcase_add_loop_test(tests, on_each_engine[i], 0, ENGINES);
    tcase_add_loop_test(tests, a_new_entity_is_built_whichever_component_comes_first, 0,
                        2 * ENGINES);
    tcase_add_loop_test(tests, a_build_or_a_load_that_runs_out_of_memory_changes_nothing, 0,
                        2 * ENGINES);
    tcase_add_loop_test(tests, a_damped_ball_sleeps_and_wakes_when_its_wall_goes, 0, 2 * ENGINES);
    tcase_add_test(tests, balls_of_two_sizes_stay_on_a_table_with_no_floor);
    tcase_add_test(tests, a_deferred_callback_that_a_removal_sets_off_is_refused);
    tcase_add_test(tests, other_worlds_and_adapters_are_refused);
}
