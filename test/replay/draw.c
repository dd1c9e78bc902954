#include "support.h"

#include <math.h>
#include <string.h>

#define EPSILON 1e-9

typedef struct stroke {
    char type; /* the first letter of the canvas's function */
    wg_vec3 at, vector;
    double radius;
    wg_quat rotation;
    wg_draw_style style;
} stroke;

static wg_world *world;
static wg_canvas canvas;
static stroke strokes[64];
static int drawn;

static void keep(stroke made) {
    ck_assert_int_lt(drawn, COUNT(strokes));
    strokes[drawn++] = made;
}

static void on_line(void *user, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    ck_assert_ptr_eq(user, strokes);
    keep((stroke){.type = 'l', .at = from, .vector = to, .style = *style});
}

static void on_circle(void *user, wg_vec3 center, wg_vec3 normal, double radius,
                      const wg_draw_style *style) {
    ck_assert_ptr_eq(user, strokes);
    keep((stroke){.type = 'c', .at = center, .vector = normal, .radius = radius, .style = *style});
}

static void on_box(void *user, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                   const wg_draw_style *style) {
    ck_assert_ptr_eq(user, strokes);
    keep((stroke){
        .type = 'b', .at = center, .vector = extent, .rotation = rotation, .style = *style});
}

static void set_up(void) {
    world = new_world(NULL);
    wg_canvas_init(&canvas, sizeof canvas);
    canvas.user = strokes;
    canvas.line = on_line;
    canvas.circle = on_circle;
    canvas.box = on_box;
    drawn = 0;
}

static void tear_down(void) {
    wg_world_destroy(world);
}

/* Takes single quotes for double. */
static void load(const char *scene) {
    char text[2048] = "";
    for (size_t i = 0; scene[i] && i + 1 < sizeof text; i++)
        text[i] = (char)(scene[i] == '\'' ? '"' : scene[i]);
    ok(world, wg_load_memory(world, text, strlen(text), NULL));
}

/* Draws one entity, or all for NULL. `types` has a letter a stroke, in capitals for a guide. */
static void expect(const char *name, const char *types) {
    drawn = 0;
    ok(world, name ? wg_draw_entity(world, wg_entity_find(world, name), &canvas)
                   : wg_draw(world, &canvas));
    char found[COUNT(strokes) + 1] = "";
    for (int i = 0; i < drawn; i++)
        found[i] = (char)(strokes[i].type + (strokes[i].style.guide ? 'A' - 'a' : 0));
    ck_assert_str_eq(found, types);
}

static void assert_at(wg_vec3 point, double x, double y, double z) {
    ck_assert_msg(hypot(hypot(point.x - x, point.y - y), point.z - z) < EPSILON,
                  "(%g, %g, %g) is not (%g, %g, %g)", point.x, point.y, point.z, x, y, z);
}

static void move(const char *name, double x, double y, double z) {
    ok(world, wg_move(world, wg_entity_find(world, name), (wg_vec3){x, y, z}, NULL));
    ok(world, wg_update(world, 0.01));
}

#define TABLE                                                                                      \
    "{'Gate': {'components': {'PinballGate': {'color': [1, 0.5, 0]}}},"                            \
    " 'Ball': {'tags': ['ball'], 'components': {'MeshPrimitive':"                                  \
    "          {'primitive': 'sphere', 'diameter': 0.8, 'position': [0, 0.4, 2]}}}}"

#define TRACK                                                                                      \
    "{'Ace': {'tags': ['player'], 'components': {'Transform6DOF': {}, 'WaypointTrack': {}}},"      \
    " 'Rival': {'tags': ['racer'], 'components': {'Transform6DOF': {}, 'WaypointTrack': {}}},"     \
    " 'Orb': {'components': {'Transform6DOF': {'z': 10}, 'Waypoint': {'radius': 2}}},"             \
    " 'Ring': {'components': {'Transform6DOF': {'z': 20},"                                         \
    "          'Waypoint': {'index': 1, 'shape': 'ring', 'radius': 3}}},"                          \
    " 'Rect': {'components': {'Transform6DOF': {'x': 30}, 'Waypoint': {'index': 2, 'radius': 1,"   \
    "          'shape': 'rect', 'width': 6, 'fx': 1, 'fz': 0, 'ux': 1, 'uy': 0, 'uz': 1}}}}"

START_TEST(a_wall_is_a_box_for_each_segment) {
    load("{'Wall': {'components': {'PinballWall':"
         " {'points': [[0, 0], [4, 0], [4, -6]], 'height': 2, 'thickness': 0.5}}}}");
    expect(NULL, "bb");
    assert_at(strokes[0].at, 2, 1, 0);
    assert_at(strokes[0].vector, 4, 2, 0.5);
    assert_at(strokes[1].at, 4, 1, -3);
    assert_at(strokes[1].vector, 6, 2, 0.5);
    ck_assert_double_eq_tol(strokes[1].rotation.y, sqrt(0.5), EPSILON);
    ck_assert_int_eq(strokes[1].style.kind, WG_DRAW_WALL);
    ck_assert(strokes[1].style.entity == wg_entity_find(world, "Wall"));
}
END_TEST

START_TEST(a_gate_is_a_line_an_arrow_and_a_flap) {
    load(TABLE);
    expect(NULL, "lLLLbc");
    assert_at(strokes[0].at, -1, 0, 0);
    assert_at(strokes[0].vector, 1, 0, 0);
    ck_assert_double_lt(strokes[1].vector.z, strokes[1].at.z);
    assert_at(strokes[4].vector, 2, 0.9, 0.1);
    ck_assert_int_eq(strokes[0].style.kind, WG_DRAW_GATE);
    ck_assert_int_eq(strokes[4].style.kind, WG_DRAW_FLAP);
    ck_assert_int_eq(strokes[5].style.kind, WG_DRAW_BALL);
    ck_assert_double_eq(strokes[4].style.color.g, 0.5);
}
END_TEST

START_TEST(a_flap_swings_and_turns_solid) {
    load(TABLE);
    expect("Gate_flap", "b");
    wg_vec3 hanging = strokes[0].at;
    move("Ball", 0, 0.4, -0.2);
    expect("Gate_flap", "b");
    ck_assert(!strokes[0].style.solid);
    ck_assert_double_gt(strokes[0].at.y, hanging.y + 0.1);
    ck_assert_double_lt(strokes[0].at.z, hanging.z - 0.1);
    move("Ball", 0, 0.4, -3);
    expect(NULL, "lLLLbc");
    ck_assert(strokes[0].style.solid && strokes[4].style.solid);
}
END_TEST

START_TEST(waypoints_have_their_openings) {
    load(TRACK);
    expect("Orb", "cLLL");
    assert_at(strokes[0].at, 0, 0, 10);
    assert_at(strokes[0].vector, 0, 0, 0);
    ck_assert_double_eq(strokes[0].radius, 2);
    expect("Ring", "cLLL");
    assert_at(strokes[0].vector, 0, 0, 1);
    ck_assert_int_eq(strokes[0].style.index, 1);
    expect("Rect", "llllLLL");
    assert_at(strokes[0].at, 30, -3, -1);
    assert_at(strokes[2].at, 30, 3, 1);
    assert_at(strokes[3].vector, 30, -3, -1);
    ck_assert_double_gt(strokes[4].vector.x, 30);
}
END_TEST

START_TEST(waypoints_follow_the_chosen_racer) {
    load(TRACK);
    move("Ace", 0, 0, 10);
    move("Rival", 9, 0, 15);
    expect("Orb", "cLLL");
    ck_assert_int_eq(strokes[0].style.state, WG_STATE_REACHED);
    assert_at(
        (wg_vec3){strokes[0].style.color.r, strokes[0].style.color.g, strokes[0].style.emissive},
        0.15, 0.9, 0.5);
    canvas.racer = wg_entity_find(world, "Rival");
    expect("Orb", "cLLL");
    ck_assert_int_eq(strokes[0].style.state, WG_STATE_MISSED);
    expect("Ring", "cLLL");
    ck_assert_int_eq(strokes[0].style.state, WG_STATE_FUTURE);
}
END_TEST

START_TEST(a_ship_points_its_nose) {
    load("{'Ship': {'tags': ['racer'], 'components': {'Physics': {'shapeType': 'box'},"
         " 'Transform6DOF': {'y': 5, 'qy': 1, 'qw': 1}, 'MeshPrimitive': {'depth': 4}}}}");
    expect("Ship", "bLLLLLL");
    ck_assert_int_eq(strokes[0].style.kind, WG_DRAW_SHIP);
    assert_at(strokes[0].vector, 1, 1, 4);
    assert_at(strokes[1].at, 2, 5, 0);
}
END_TEST

START_TEST(a_body_is_drawn_as_what_collides) {
    load("{'Crate': {'components': {'Physics': {'shapeType': 'box'}, 'Renderable': {'g': 0.25},"
         " 'MeshPrimitive': {'primitive': 'sphere', 'diameter': 2, 'pivotAtBottom': true}}},"
         " 'Pill': {'components': {'Physics': {'shapeType': 'capsule'},"
         " 'MeshPrimitive': {'primitive': 'capsule', 'height': 3}}}}");
    expect("Crate", "b");
    assert_at(strokes[0].at, 0, 1, 0);
    assert_at(strokes[0].vector, 2, 2, 2);
    ck_assert_double_eq(strokes[0].style.color.g, 0.25);
    expect("Pill", "ccllll");
    assert_at(strokes[1].at, 0, 1, 0);
    ck_assert_double_eq(strokes[1].radius, 0.5);
}
END_TEST

START_TEST(every_primitive_is_drawn) {
    static const char *const types[] = {"b", "c", "ccllll", "ccllll", "b", "b", "c", "c"};
    wg_entity entity = new_entity(world, "Mesh", NULL);
    expect(NULL, "");
    wg_mesh mesh = wg_mesh_default();
    for (int i = 0; i < COUNT(types); i++) {
        mesh.primitive = (wg_primitive)i;
        ok(world, wg_set_mesh(world, entity, &mesh));
        expect(NULL, types[i]);
        ck_assert_int_eq(strokes[0].style.kind, WG_DRAW_BODY);
    }
}
END_TEST

START_TEST(a_null_function_is_skipped) {
    load(TABLE);
    canvas.line = NULL;
    expect(NULL, "bc");
    wg_canvas_init(&canvas, sizeof canvas);
    expect(NULL, "");
}
END_TEST

START_TEST(bad_input_is_refused_before_anything_is_drawn) {
    load(TABLE);
    wg_entity gone = new_entity(world, "Gone", NULL);
    ok(world, wg_entity_remove(world, gone));
    ck_assert_int_eq(wg_draw(NULL, &canvas), WG_ERROR_INVALID);
    refused(world, wg_draw(world, NULL), WG_ERROR_INVALID, "canvas");
    ck_assert_int_eq(wg_draw_entity(world, gone, &canvas), WG_ERROR_STALE);
    canvas.racer = gone;
    ck_assert_int_eq(wg_draw(world, &canvas), WG_ERROR_STALE);
    canvas.racer = wg_entity_find(world, "Ball");
    ck_assert_int_ne(wg_draw(world, &canvas), WG_OK);
    assert_contains(wg_error(world), "Ball");
    canvas.size = 0;
    refused(world, wg_draw(world, &canvas), WG_ERROR_INVALID, "wg_canvas has size 0");
    ck_assert_int_eq(drawn, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_wall_is_a_box_for_each_segment);
    tcase_add_test(tests, a_gate_is_a_line_an_arrow_and_a_flap);
    tcase_add_test(tests, a_flap_swings_and_turns_solid);
    tcase_add_test(tests, waypoints_have_their_openings);
    tcase_add_test(tests, waypoints_follow_the_chosen_racer);
    tcase_add_test(tests, a_ship_points_its_nose);
    tcase_add_test(tests, a_body_is_drawn_as_what_collides);
    tcase_add_test(tests, every_primitive_is_drawn);
    tcase_add_test(tests, a_null_function_is_skipped);
    tcase_add_test(tests, bad_input_is_refused_before_anything_is_drawn);
}
