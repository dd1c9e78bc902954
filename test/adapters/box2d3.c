/* What is particular to Box2D 3. */
#include "platform.h"

#include <waygate/attach/box2d3.h>

typedef struct game {
    b2WorldId physics;
    wg_world *world;
    wg_entity platform, hero;
    b2BodyId body;
    b2ShapeId flap, touched;
} game;

/* A capsule, or a rounded box of its size, on its way up through the platform. */
static game start(bool is_box) {
    b2WorldDef world_def = b2DefaultWorldDef();
    game it = {.physics = b2CreateWorld(&world_def), .world = new_world(NULL)};
    b2BodyDef body = b2DefaultBodyDef();
    body.type = b2_dynamicBody;
    body.linearVelocity = (b2Vec2){0, 9};
    body.userData = it.world;
    it.body = b2CreateBody(it.physics, &body);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.enableContactEvents = true;
    b2Polygon box = b2MakeRoundedBox(0.3F, 0.4F, 0.1F);
    if (is_box)
        b2CreatePolygonShape(it.body, &shape, &box);
    else
        b2CreateCapsuleShape(it.body, &shape, &(b2Capsule){{0, -0.1F}, {0, 0.1F}, 0.4F});

    it.platform = add_platform(it.world);
    it.hero = new_entity(it.world, "Hero", "ball");
    ok(it.world, wg_box2d3_attach(it.world, it.physics));
    ok(it.world, wg_box2d3_bind(it.world, it.hero, it.body));
    ok(it.world, wg_box2d3_get_flap(it.world, it.platform, &it.flap));
    return it;
}

static void play(game *it, int frames) {
    while (frames--) {
        b2World_Step(it->physics, 1.0F / 60, 4);
        b2ContactEvents events = b2World_GetContactEvents(it->physics);
        if (events.beginCount) {
            b2ShapeId a = events.beginEvents->shapeIdA;
            it->touched = B2_ID_EQUALS(a, it->flap) ? a : events.beginEvents->shapeIdB;
        }
        ok(it->world, wg_update(it->world, 1.0 / 60));
    }
}

/* Gives the number of bodies that waygate left. */
static int end(const game *it) {
    wg_world_destroy(it->world);
    int count = b2World_GetCounters(it->physics).bodyCount;
    b2DestroyWorld(it->physics);
    return count;
}

START_TEST(the_games_events_name_the_flap_and_its_user_data_is_its_own) {
    game it = start(_i);
    b2Shape_SetUserData(it.flap, &it);
    b2Body_SetUserData(b2Shape_GetBody(it.flap), &it);
    play(&it, 120);
    ck_assert_int_eq(count_passes(it.world), 1);
    ck_assert(B2_ID_EQUALS(it.touched, it.flap));
    ck_assert_double_eq_tol(b2Body_GetPosition(it.body).y, 2.5, 0.01);
    ck_assert(b2Body_GetUserData(it.body) == it.world && b2Shape_GetUserData(it.flap) == &it);
    end(&it);
}
END_TEST

START_TEST(a_negative_group_keeps_a_body_from_the_flap) {
    game it = start(false);
    b2Filter filter = b2DefaultFilter();
    filter.groupIndex = -3;
    b2ShapeId own;
    b2Body_GetShapes(it.body, &own, 1);
    b2Shape_SetFilter(own, filter);
    ok(it.world, wg_box2d3_set_flap_filter(it.world, filter));
    play(&it, 180);
    ck_assert_double_lt(b2Body_GetPosition(it.body).y, 0);
    end(&it);
}
END_TEST

START_TEST(a_carried_flap_shuts_with_its_carriers_velocity) {
    game it = start(false);
    b2BodyDef def = b2DefaultBodyDef();
    def.type = b2_kinematicBody;
    def.linearVelocity = (b2Vec2){1, 0};
    wg_gate gate = wg_gate_default();
    ok(it.world, wg_get_gate(it.world, it.platform, &gate));
    gate.carrier = new_entity(it.world, "Lift", NULL);
    ok(it.world, wg_box2d3_bind(it.world, gate.carrier, b2CreateBody(it.physics, &def)));
    ok(it.world, wg_set_gate(it.world, it.platform, &gate));
    play(&it, 1);
    ok(it.world, wg_teleport(it.world, it.hero, (wg_vec3){0, 0, 2.5}, NULL));
    ok(it.world, wg_box2d3_get_flap(it.world, it.platform, &it.flap));
    ck_assert_float_eq(b2Body_GetLinearVelocity(b2Shape_GetBody(it.flap)).x, 1);
    end(&it);
}
END_TEST

START_TEST(a_disabled_flap_goes_with_the_world) {
    game it = start(false);
    ck_assert_int_eq(b2World_GetCounters(it.physics).bodyCount, 2);
    ck_assert_int_eq(end(&it), 1);
}
END_TEST

START_TEST(a_body_is_pushed_out_of_a_chain) {
    game it = start(_i);
    b2BodyDef ground = b2DefaultBodyDef();
    b2ChainDef chain = b2DefaultChainDef();
    chain.points = (b2Vec2[]){{9, 9}, {0.3F, 9}, {0.3F, -9}, {9, -9}};
    chain.count = 4;
    chain.isLoop = true;
    b2CreateChain(b2CreateBody(it.physics, &ground), &chain);
    wg_vec3 shift = wg_b2_push_out(wg_b2_engine_of(it.world), b2StoreBodyId(it.body));
    ck_assert_double_eq_tol(shift.x, -0.1, 1e-6);
    ck_assert_double_eq(shift.z, 0);
    end(&it);
}
END_TEST

START_TEST(misuse_is_named) {
    game it = start(false), other = start(false);
    wg_world *world = it.world;
    refused(world, wg_box2d3_bind(world, it.hero, other.body), WG_ERROR_INVALID, "attached world");
    refused(world, wg_box2d3_get_flap(world, it.platform, NULL), WG_ERROR_INVALID, "NULL");
    refused(world, wg_box2d3_get_flap(world, it.hero, &it.flap), WG_ERROR_NOT_FOUND, "Hero");
    refused(world, wg_box2d3_attach(world, b2_nullWorldId), WG_ERROR_INVALID, "not valid");
    b2ShapeDef shape = b2DefaultShapeDef();
    for (int i = 0; i < 256; i++)
        b2CreateCircleShape(it.body, &shape, &(b2Circle){{0, 0}, 0.1F});
    refused(world, wg_box2d3_bind(world, it.hero, it.body), WG_ERROR_LIMIT, "256 shapes");
    end(&other);
    end(&it);
}
END_TEST

static wg_status step(const game *it) {
    b2World_Step(it->physics, 1.0F / 60, 4);
    return wg_update(it->world, 1.0 / 60);
}

START_TEST(a_callback_that_replaces_ours_is_an_error) {
    game it = start(false);
#ifdef WG_BOX2D3_DEVELOPMENT
    b2World_SetPreSolveCallback(it.physics, NULL, NULL, NULL);
#else
    b2World_SetPreSolveCallback(it.physics, NULL, NULL);
#endif
    b2Body_SetTransform(it.body, wg_b2_place((wg_vec3){0, 0, 2.6}), b2Rot_identity);
    b2Body_SetLinearVelocity(it.body, b2Vec2_zero);
    wg_status status = WG_OK;
    for (int frame = 0; frame < 20 && status == WG_OK; frame++)
        status = step(&it);
    refused(it.world, status, WG_ERROR_STATE, "wg_box2d3_set_pre_solve");
    end(&it);
}
END_TEST

START_TEST(a_callback_that_ours_has_replaced_is_an_error) {
    game it = start(false);
    b2BodyDef ground = b2DefaultBodyDef();
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.enablePreSolveEvents = true;
    b2CreateCircleShape(b2CreateBody(it.physics, &ground), &shape, &(b2Circle){{0, -1}, 0.55F});
    refused(it.world, step(&it), WG_ERROR_STATE, "wg_box2d3_set_pre_solve");
    end(&it);
}
END_TEST

START_TEST(a_destroyed_body_is_named_and_its_successor_is_not_touched) {
    game it = start(false);
    play(&it, 120);
    b2DestroyBody(it.body);
    b2BodyDef def = b2DefaultBodyDef();
    def.position.y = -5;
    b2BodyId successor = b2CreateBody(it.physics, &def);
    refused(it.world, step(&it), WG_ERROR_STALE, "Hero");
    ck_assert(b2Body_GetPosition(successor).y == -5);
    end(&it);
}
END_TEST

START_TEST(a_foot_sensor_sees_a_flap) {
    game it = start(false);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.isSensor = shape.enableSensorEvents = true;
    shape.density = 0;
    b2ShapeId foot = b2CreateCircleShape(it.body, &shape, &(b2Circle){{0, -0.5F}, 0.1F});
    play(&it, 120);
    ck_assert_int_eq(b2Shape_GetSensorCapacity(foot), 1);
    ck_assert(B2_ID_EQUALS(wg_box2d3_standing_on(it.world, it.body), it.flap));
    end(&it);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_games_events_name_the_flap_and_its_user_data_is_its_own, 0, 2);
    tcase_add_test(tests, a_negative_group_keeps_a_body_from_the_flap);
    tcase_add_test(tests, a_carried_flap_shuts_with_its_carriers_velocity);
    tcase_add_test(tests, a_disabled_flap_goes_with_the_world);
    tcase_add_loop_test(tests, a_body_is_pushed_out_of_a_chain, 0, 2);
    tcase_add_test(tests, misuse_is_named);
    tcase_add_test(tests, a_callback_that_replaces_ours_is_an_error);
    tcase_add_test(tests, a_callback_that_ours_has_replaced_is_an_error);
    tcase_add_test(tests, a_destroyed_body_is_named_and_its_successor_is_not_touched);
    tcase_add_test(tests, a_foot_sensor_sees_a_flap);
}
