/* An edit updates only what it touched, and leaves the world as a load of it would be. */
#include "random.h"
#include "stage.h"

#include <string.h>

static wg_vec3 anywhere(uint64_t *random) {
    double x = random_between(random, -6, 6);
    return v3(x, RADIUS, random_between(random, -6, 6));
}

static void set_wall(wg_world *world, wg_entity entity, uint64_t *random) {
    wg_vec2 points[24];
    wg_wall wall = wg_wall_default();
    wall.points = points;
    wall.point_count = random_below(random, 20) ? 2 : COUNT(points);
    wg_vec3 start = anywhere(random);
    for (size_t i = 0; i < wall.point_count; i++)
        points[i] = (wg_vec2){start.x + 0.4 * (double)i, start.z + random_between(random, 0, 0.2)};
    ok(world, wg_set_wall(world, entity, &wall));
}

static void edit_at_random(wg_world *world, uint64_t *random) {
    size_t count = wg_entity_count(world);
    wg_entity some = count ? wg_entity_at(world, (size_t)random_below(random, (int)count)) : 0;
    wg_physics physics;
    bool has_body = some && wg_get_physics(world, some, &physics) == WG_OK;
    int choice = count < 10 ? random_below(random, 3) : random_below(random, count < 60 ? 9 : 14);
    if (choice == 0) {
        set_wall(world, new_entity(world, NULL, NULL), random);
    } else if (choice <= 2) {
        wg_entity body = add_solid(world, (wg_shape)random_below(random, 2), v3(0.8, 0.8, 0.8),
                                   anywhere(random));
        edit(world, body, physics, motion_type, choice == 1 ? WG_STATIC : WG_DYNAMIC);
        edit(world, body, physics, velocity, v3(3, 0, -4));
        edit(world, body, physics, simulation_hz, 60 << random_below(random, 3));
    } else if (choice == 3) {
        set_wall(world, some, random);
    } else if (choice == 4 && has_body) {
        ok(world, wg_move(world, some, anywhere(random), NULL));
    } else if (choice == 5 && has_body) {
        edit(world, some, physics, motion_type, (wg_motion_type)random_below(random, 3));
    } else if (choice == 6) {
        ok(world,
           (wg_has_tag(world, some, "ball") ? wg_remove_tag : wg_add_tag)(world, some, "ball"));
    } else if (choice == 7 && has_body) {
        edit(world, some, physics, auto_create, !physics.auto_create);
    } else {
        ok(world, wg_entity_remove(world, random_below(random, 4) ? some : wg_entity_at(world, 0)));
    }
}

static char *save(wg_world *world) {
    char *text;
    ok(world, wg_save_memory(world, &text, NULL));
    return text;
}

START_TEST(an_edited_world_runs_as_its_save_does) {
    wg_world *world = new_world(backend_at(_i));
    wg_world *loaded = new_world(backend_at(_i));
    ok(world, wg_set_gravity(world, v3(0, 0, 3)));
    uint64_t random = 1;
    for (int round = 0; round < 150; round++) {
        for (int edits = round % 50 == 49 ? 300 : random_below(&random, 6); edits > 0; edits--)
            edit_at_random(world, &random);
        char *text = save(world);
        load_text(loaded, text);
        wg_free(text);
        ck_assert_int_eq(steps_in(world, 3), steps_in(loaded, 3));
        size_t sizes[2];
        ok(world, wg_snapshot_size(world, &sizes[0]));
        ok(loaded, wg_snapshot_size(loaded, &sizes[1]));
        ck_assert_uint_eq(sizes[0], sizes[1]);
        char *texts[] = {save(world), save(loaded)};
        ck_assert_msg(strcmp(texts[0], texts[1]) == 0, "they differ after round %d", round);
        wg_free(texts[0]);
        wg_free(texts[1]);
    }
    wg_world_destroy(world);
    wg_world_destroy(loaded);
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, an_edited_world_runs_as_its_save_does);
}
