/* Components, which travel both ways. */
#include "growth.h"

#include <stdlib.h>
#include <string.h>

static char *saved(void) {
    char *text = NULL;
    ok(world, wg_save_memory(world, &text, NULL));
    return text;
}

static void assert_saves_as(char *expected) {
    char *text = saved();
    ck_assert_msg(strcmp(text, expected) == 0, "the world changed: %.2000s", text);
    wg_free(text);
    wg_free(expected);
}

/* `number` is the offset of a field to change: a double, or else the track's laps. */
static const struct {
    const char *owner;
    sizes sizes;
    size_t number;
} components[] = {
    [WG_TRANSFORM] = {"Ship", SIZES(wg_transform, rotation), offsetof(wg_transform, position.z)},
    [WG_RENDERABLE] = {"Ship", SIZES(wg_renderable, emissive), offsetof(wg_renderable, emissive)},
    [WG_MESH] = {"Ball", SIZES(wg_mesh, color), offsetof(wg_mesh, color.b)},
    [WG_PHYSICS] = {"Ball", SIZES(wg_physics, angular_damping),
                    offsetof(wg_physics, angular_damping)},
    [WG_WALL] = {"Wall", SIZES(wg_wall, friction), offsetof(wg_wall, friction)},
    [WG_GATE] = {"Gate", SIZES(wg_gate, color), offsetof(wg_gate, color.b)},
    [WG_WAYPOINT] = {"Ring", SIZES(wg_waypoint, height), offsetof(wg_waypoint, height)},
    [WG_TRACK] = {"Ship", SIZES(wg_track, reserved), offsetof(wg_track, laps)},
};

static void *read_component(wg_component component, size_t size) {
    void *value = new_block(size);
    ok(world, wg_get_component(world, named(components[component].owner), component, value, size));
    return value;
}

static void change_number(wg_component component, char *value) {
    char *number = value + components[component].number;
    if (component == WG_TRACK)
        memcpy(number, &(int32_t){7}, sizeof(int32_t));
    else
        memcpy(number, &(double){0.75}, sizeof(double));
}

static void assert_same_number(wg_component component, const char *a, const char *b) {
    size_t at = components[component].number;
    ck_assert_mem_eq(a + at, b + at, component == WG_TRACK ? sizeof(int32_t) : sizeof(double));
}

START_TEST(a_component_gets_its_defaults) {
    wg_component component = (wg_component)(_i / BUILDS);
    sizes of = components[component].sizes;
    size_t size = size_in(_i % BUILDS, of);
    void *theirs = new_block(size), *ours = new_block(of.present);
    ck_assert_int_eq(wg_component_init(component, theirs, size), WG_OK);
    ck_assert_int_eq(wg_component_init(component, ours, of.present), WG_OK);
    assert_filled(theirs, of, size);
    assert_same_number(component, theirs, ours);
    free(theirs);
    free(ours);
}
END_TEST

START_TEST(a_component_is_read) {
    wg_component component = (wg_component)(_i / BUILDS);
    sizes of = components[component].sizes;
    size_t size = size_in(_i % BUILDS, of);
    void *theirs = read_component(component, size), *ours = read_component(component, of.present);
    assert_filled(theirs, of, size);
    assert_same_number(component, theirs, ours);
    free(theirs);
    free(ours);
}
END_TEST

/* When a struct grows, give its new field a value in `scene`: this then shows that it is kept. */
START_TEST(a_write_keeps_what_it_does_not_change) {
    wg_component component = (wg_component)(_i / BUILDS);
    sizes of = components[component].sizes;
    char *before = saved();
    void *ours = read_component(component, of.present);
    void *theirs = resized(ours, of, size_in(_i % BUILDS, of));
    ok(world, wg_set_component(world, named(components[component].owner), component, theirs));
    assert_saves_as(before);
    free(theirs);
    free(ours);
}
END_TEST

START_TEST(an_older_write_keeps_a_waypoints_route) {
    wg_entity owner = named(components[WG_WAYPOINT].owner);
    const wg_vec3 via[] = {{1, 2, 3}, {4, 5, 6}};
    wg_waypoint waypoint;
    ok(world, wg_get_waypoint(world, owner, &waypoint));
    waypoint.via = via;
    waypoint.via_count = 2;
    waypoint.oriented = true;
    ok(world, wg_set_waypoint(world, owner, &waypoint));

    void *older = read_component(WG_WAYPOINT, components[WG_WAYPOINT].sizes.released);
    change_number(WG_WAYPOINT, older);
    ok(world, wg_set_component(world, owner, WG_WAYPOINT, older));
    ok(world, wg_get_waypoint(world, owner, &waypoint));
    assert_same_number(WG_WAYPOINT, (void *)&waypoint, older);
    ck_assert(waypoint.oriented && waypoint.via_count == 2 && waypoint.via[1].z == 6);
    free(older);
}
END_TEST

#ifdef GROWN
/* grown.sh has appended a double to every struct. */
static double *appended(void *value, sizes of) {
    ck_assert_uint_ge(of.present, of.released + sizeof(double));
    return (double *)((char *)value + of.present) - 1;
}

/* A waypoint is stored field by field, so it has the test above. */
static const wg_component stored_whole[] = {WG_TRANSFORM, WG_RENDERABLE, WG_MESH, WG_PHYSICS,
                                            WG_WALL,      WG_GATE,       WG_TRACK};

START_TEST(an_older_write_keeps_the_field_that_it_lacks) {
    wg_component component = stored_whole[_i];
    wg_entity owner = named(components[component].owner);
    sizes of = components[component].sizes;
    void *newer = read_component(component, of.present);
    *appended(newer, of) = 42;
    ok(world, wg_set_component(world, owner, component, newer));

    void *older = read_component(component, of.released);
    change_number(component, older);
    ok(world, wg_set_component(world, owner, component, older));
    void *after = read_component(component, of.present);
    assert_same_number(component, after, older);
    ck_assert_double_eq(*appended(after, of), 42);
    free(newer);
    free(older);
    free(after);
}
END_TEST
#endif

/* A component that an older program adds has the defaults for what that program lacks. */
START_TEST(a_component_is_added) {
    wg_component component = (wg_component)(_i / BUILDS);
    sizes of = components[component].sizes;
    wg_entity entity = new_entity(world, "New", NULL);
    wg_transform transform = wg_transform_default();
    if (component == WG_WAYPOINT)
        ok(world, wg_set_transform(world, entity, &transform));
    void *ours = new_block(of.present);
    ck_assert_int_eq(wg_component_init(component, ours, of.present), WG_OK);
    if (component == WG_WALL) {
        static const wg_vec2 points[] = {{7, 0}, {8, 0}};
        ((wg_wall *)ours)->points = points;
        ((wg_wall *)ours)->point_count = COUNT(points);
    }

    void *theirs = resized(ours, of, size_in(_i % BUILDS, of));
    ok(world, wg_set_component(world, entity, component, theirs));
    char *added = saved();
    ok(world, wg_set_component(world, entity, component, ours));
    assert_saves_as(added);
    free(theirs);
    free(ours);
}
END_TEST

START_TEST(a_component_is_written) {
    wg_component component = (wg_component)(_i / BUILDS);
    sizes of = components[component].sizes;
    void *before = read_component(component, of.present);
    void *theirs = resized(before, of, size_in(_i % BUILDS, of));
    change_number(component, theirs);
    ok(world, wg_set_component(world, named(components[component].owner), component, theirs));
    void *after = read_component(component, of.present + TAIL);
    assert_filled(after, of, of.present + TAIL);
    assert_same_number(component, after, theirs);
    free(before);
    free(theirs);
    free(after);
}
END_TEST

START_TEST(a_short_component_is_refused) {
    wg_component component = (wg_component)_i;
    wg_entity owner = named(components[component].owner);
    sizes of = components[component].sizes;
    size_t size = of.released - 1;
    char *before = saved();
    void *ours = read_component(component, of.present);
    change_number(component, ours);
    void *theirs = resized(ours, of, size);
    refused(world, wg_set_component(world, owner, component, theirs), WG_ERROR_INVALID, "size");
    refused(world, wg_get_component(world, owner, component, theirs, size), WG_ERROR_INVALID,
            "size");
    ck_assert_int_eq(wg_component_init(component, theirs, size), WG_ERROR_INVALID);
    assert_saves_as(before);
    free(theirs);
    free(ours);
}
END_TEST

START_TEST(a_gate_is_scaled) {
    sizes of = components[WG_GATE].sizes;
    size_t size = size_in(_i, of);
    wg_gate *gate = read_component(WG_GATE, size);
    ck_assert_int_eq(wg_gate_scale(gate, 12), WG_OK);
    ck_assert_double_eq(gate->ball_radius, 12);
    assert_filled(gate, of, size);
    free(gate);
}
END_TEST

START_TEST(a_waypoint_is_judged) {
    sizes of = components[WG_WAYPOINT].sizes;
    wg_waypoint ours = wg_waypoint_default();
    wg_waypoint *theirs = resized(&ours, of, size_in(_i, of));
    wg_vec3 center = {0, 0, 0}, before = {0, 0, -500}, past = {0, 0, 500};
    ck_assert_int_eq(wg_waypoint_test(theirs, center, past), WG_VERDICT_MISSED);
    ck_assert_int_eq(wg_waypoint_sweep(theirs, center, before, past, NULL), WG_VERDICT_REACHED);
    free(theirs);
}
END_TEST

void add_component_tests(TCase *tests) {
    int component_builds = COUNT(components) * BUILDS;
    tcase_add_loop_test(tests, a_component_gets_its_defaults, 0, component_builds);
    tcase_add_loop_test(tests, a_component_is_read, 0, component_builds);
    tcase_add_loop_test(tests, a_write_keeps_what_it_does_not_change, 0, component_builds);
    tcase_add_test(tests, an_older_write_keeps_a_waypoints_route);
#ifdef GROWN
    tcase_add_loop_test(tests, an_older_write_keeps_the_field_that_it_lacks, 0,
                        COUNT(stored_whole));
#endif
    tcase_add_loop_test(tests, a_component_is_added, 0, component_builds);
    tcase_add_loop_test(tests, a_component_is_written, 0, component_builds);
    tcase_add_loop_test(tests, a_short_component_is_refused, 0, COUNT(components));
    tcase_add_loop_test(tests, a_gate_is_scaled, 0, BUILDS);
    tcase_add_loop_test(tests, a_waypoint_is_judged, 0, BUILDS);
}
