/* What a scene says of sizes, heights and gravity is heeded, or gets a warning. */
#include "stage.h"

#include <stdio.h>
#include <string.h>

/* A ball that heads for an entity of these components, a little to one side. */
static wg_world *aimed_at(const wg_backend *backend, const char *components) {
    char scene[800];
    (void)snprintf(scene, sizeof scene,
                   "{\"Ball\": {\"tags\": [\"ball\"], \"components\": {\"Physics\": {\"velocity\": "
                   "[0, 0, -10]},"
                   "\"MeshPrimitive\": {\"primitive\": \"sphere\", \"diameter\": 0.84, "
                   "\"position\": [1.5, 0.42, 5]}}},"
                   "\"Thing\": {\"components\": {%s}}}",
                   components);
    wg_world *world = new_world(backend);
    load_text(world, scene);
    return world;
}

#define FIXED "\"Physics\": {\"shapeType\": \"box\", \"motionType\": \"static\"}"

START_TEST(a_cone_is_as_wide_as_its_wider_end) {
    const char *ends[] = {"\"diameterTop\": 4, \"diameterBottom\": 4",
                          "\"diameterTop\": 0, \"diameterBottom\": 4", "\"diameterTop\": 4",
                          "\"diameter\": 4, \"diameterTop\": 0",
                          "\"diameter\": 4, \"diameterTop\": 1, \"diameterBottom\": 1"};
    for (int i = 0; i < COUNT(ends); i++) {
        char post[300];
        (void)snprintf(post, sizeof post,
                       FIXED ", \"MeshPrimitive\": {\"primitive\": \"cylinder\", %s}", ends[i]);
        wg_world *world = aimed_at(backend_at(_i), post);
        char *save;
        ok(world, wg_save_memory(world, &save, NULL));
        load_text(world, save);
        wg_free(save);
        run(world, 40, NULL);
        ck_assert((speed_of(world, wg_entity_find(world, "Ball")) < 0) == (i < 4));
        wg_world_destroy(world);
    }
}
END_TEST

START_TEST(only_a_size_that_the_primitive_uses_must_be_positive) {
    const char *sizes[] = {"width", "height", "depth", "diameter", "radius"};
    const char *uses[][2] = {{"box", "width height depth"},   {"sphere", "diameter"},
                             {"cylinder", "height diameter"}, {"capsule", "height radius"},
                             {"plane", "width height"},       {"ground", "width depth"},
                             {"torus", "diameter"},           {"disc", "diameter"}};
    wg_world *world = new_world(backend_at(0));
    for (int i = 0; i < COUNT(uses) * COUNT(sizes); i++) {
        const char *size = sizes[i % COUNT(sizes)];
        const char *const *primitive = uses[i / COUNT(sizes)];
        char scene[200];
        (void)snprintf(scene, sizeof scene,
                       "{\"A\": {\"components\": {\"Physics\": {}, \"MeshPrimitive\": "
                       "{\"primitive\": \"%s\", \"%s\": 0}}}}",
                       primitive[0], size);
        if (strstr(primitive[1], size))
            refused(world, wg_load_memory(world, scene, strlen(scene), NULL), WG_ERROR_INVALID,
                    size);
        else
            load_text(world, scene);
    }
    static const char needle[] = "{\"A\": {\"components\": {\"MeshPrimitive\": {\"primitive\": "
                                 "\"cylinder\", \"diameterTop\": 0, \"diameterBottom\": 0}}}}";
    refused(world, wg_load_memory(world, needle, sizeof needle - 1, NULL), WG_ERROR_INVALID,
            "A.MeshPrimitive.diameterBottom");
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_planar_backend_warns_of_what_a_ball_would_pass_under) {
    const struct {
        const char *components;
        bool warns;
    } things[] = {
        {FIXED ", \"MeshPrimitive\": {\"height\": 0.2, \"position\": [0, 3.5, 0]}", true},
        {FIXED ", \"MeshPrimitive\": {\"height\": 0.2, \"position\": [0, 0.8, 0]}", false},
        {FIXED ", \"MeshPrimitive\": {\"position\": [0, -0.5, 0]}", false},
        {"\"Physics\": {\"motionType\": \"kinematic\"}, \"Transform6DOF\": {\"y\": 3}", true},
        {"\"Physics\": {}, \"Transform6DOF\": {\"y\": 3}", true},
        {"\"PinballWall\": {\"points\": [[0, 0], [3, 0]]}", false}};
    for (int i = 0; i < COUNT(things); i++) {
        wg_world *world = aimed_at(backend_at(_i), things[i].components);
        ck_assert_int_eq(count_warnings(world, WG_WARNING_HEIGHT_IGNORED),
                         things[i].warns && backend_at(_i)->planar);
        wg_world_destroy(world);
    }
}
END_TEST

START_TEST(and_of_a_wall_that_a_later_body_would_pass_over) {
    wg_world *world = aimed_at(backend_at(_i), "\"PinballWall\": {\"points\": [[0, 0], [3, 0]]}");
    run(world, 1, NULL);
    ok(world, wg_entity_remove(world, wg_entity_find(world, "Ball")));
    add_solid(world, WG_SHAPE_SPHERE, v3(1, 1, 1), v3(0, 2, 5));
    run(world, 1, NULL);
    ck_assert_int_eq(count_warnings(world, WG_WARNING_HEIGHT_IGNORED), backend_at(_i)->planar);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_free_ball_takes_momentum_along_y_and_a_held_one_warns) {
    /* On a table, on one with freeY, and in open space. */
    for (int is_free = 0; is_free < 3; is_free++) {
        wg_world *world = new_world(backend_at(_i));
        wg_entity ball = add_ball(world, 0, 0, 0);
        edit(world, ball, physics, free_y, is_free == 1);
        if (is_free < 2)
            add_polyline(world, (wg_vec2[]){{50, 0}, {50, 1}}, 2, 0.5);
        wg_entity rock = add_solid(world, WG_SHAPE_SPHERE, v3(1, 1, 1), v3(0, 3, 0));
        ok(world, wg_set_velocity(world, rock, v3(0, -10, 0)));
        run(world, 30, NULL);
        wg_motion struck = motion_of(world, ball);
        if (is_free)
            ck_assert_double_eq_tol(struck.velocity.y + motion_of(world, rock).velocity.y, -10,
                                    1e-6);
        else
            ck_assert_double_eq(struck.position.y, RADIUS);
        ck_assert_int_eq(count_warnings(world, WG_WARNING_PLANAR), !is_free);
        wg_world_destroy(world);
    }
}
END_TEST

START_TEST(gravity_that_is_left_to_a_plunger_gets_a_warning) {
    const struct {
        const char *physics, *plunger;
        int warnings;
    } scenes[] = {{"", "{\"power\": 2, \"gravity\": 14}", 1},
                  {"", "{\"gravity\": [0, 0, 14]}", 1},
                  {"", "{\"gravity\": {\"z\": -0.5}}", 1},
                  {"\"gravity\": [0, 0, 9]", "{\"gravity\": 14}", 0},
                  {"", "{\"gravity\": 0}", 0},
                  {"", "{\"gravityScale\": 1}", 0},
                  {"", "7", 0}};
    for (int i = 0; i < COUNT(scenes); i++) {
        char scene[200];
        (void)snprintf(
            scene, sizeof scene,
            "{\"physics\": {%s}, \"entities\": {\"Lane\": {\"components\": {\"Plunger\": %s}}}}",
            scenes[i].physics, scenes[i].plunger);
        wg_world *world = new_world(NULL);
        load_text(world, scene);
        ck_assert_int_eq(count_warnings(world, WG_WARNING_NO_GRAVITY), scenes[i].warnings);
        wg_world_destroy(world);
    }
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, a_cone_is_as_wide_as_its_wider_end);
    tcase_add_test(tests, only_a_size_that_the_primitive_uses_must_be_positive);
    add_backend_test(tests, a_planar_backend_warns_of_what_a_ball_would_pass_under);
    add_backend_test(tests, and_of_a_wall_that_a_later_body_would_pass_over);
    add_spatial_test(tests, a_free_ball_takes_momentum_along_y_and_a_held_one_warns);
    tcase_add_test(tests, gravity_that_is_left_to_a_plunger_gets_a_warning);
}
