/* Stacks stand, and what holds them up survives a save or a snapshot. */
#include "random.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>

/* Gives the top box. */
static wg_entity add_tower(wg_world *world, int count, double edge, double offset, uint64_t seed) {
    wg_entity box = WG_NO_ENTITY;
    for (int i = 0; i < count; i++) {
        double x = random_between(&seed, -offset, offset);
        double across = random_between(&seed, -offset, offset);
        box = add_solid(world, WG_SHAPE_BOX, v3(edge, edge, edge),
                        v3_scale(upright(world, x, i + 0.5, across), edge));
    }
    return box;
}

static void assert_stands(wg_world *world, wg_entity top, int count, double edge) {
    wg_vec3 moved =
        v3_sub(motion_of(world, top).position, upright(world, 0, (count - 0.5) * edge, 0));
    ck_assert_msg(v3_length(moved) < 0.5 * edge, "%s: the top has moved by %g edges",
                  wg_backend_name(world), v3_length(moved) / edge);
}

START_TEST(twelve_boxes_stand_for_a_minute) {
    for (int seed = 0; seed < 2; seed++) {
        wg_world *world = new_stage(backend_at(_i));
        wg_entity top = add_tower(world, 12, 1, 0.01 * seed, (uint64_t)seed);
        ck_assert_int_le(steps_in(world, 3600), 3700);
        assert_stands(world, top, 12, 1);
        wg_world_destroy(world);
    }
}
END_TEST

/* On ODE alone, with its defaults, the top falls off within 14 s. */
START_TEST(five_small_boxes_stand_for_half_a_minute) {
    wg_world *world = new_stage(backend_at(_i));
    wg_entity top = add_tower(world, 5, 0.1, 0, 0);
    run(world, 1800, NULL);
    assert_stands(world, top, 5, 0.1);
    wg_world_destroy(world);
}
END_TEST

/* Its bounces cut the whole world's steps short. */
START_TEST(a_tower_stands_through_uneven_steps) {
    wg_world *world = new_stage(backend_at(_i));
    wg_entity top = add_tower(world, 12, 1, 0.01, 2);
    wg_entity ball =
        add_solid(world, WG_SHAPE_SPHERE, v3(0.2, 0.2, 0.2), upright(world, 20, 0.3, 0));
    edit(world, ball, physics, restitution, 2);
    uint64_t random = 1;
    while (wg_time(world) < 30)
        ok(world, wg_step(world, random_between(&random, 0.001, 0.04)));
    assert_stands(world, top, 12, 1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(light_boxes_bear_one_a_hundred_times_as_heavy) {
    wg_world *world = new_stage(backend_at(_i));
    wg_entity top = add_tower(world, 4, 1, 0.01, 7);
    edit(world, top, physics, mass, 100);
    run(world, 600, NULL);
    assert_stands(world, top, 4, 1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_tower_does_not_jump_when_its_weight_goes) {
    wg_world *world = new_stage(backend_at(_i));
    wg_entity top = add_tower(world, 6, 1, 0.01, 3);
    wg_entity weight = add_solid(world, WG_SHAPE_BOX, v3(1, 1, 1), upright(world, 0, 6.5, 0));
    edit(world, weight, physics, mass, 20);
    run(world, 180, NULL);
    ok(world, wg_entity_remove(world, weight));
    for (int frame = 0; frame < 120; frame++) {
        run(world, 1, NULL);
        ck_assert_double_lt(height_of(world, top), 5.55);
    }
    assert_stands(world, top, 6, 1);
    wg_world_destroy(world);
}
END_TEST

/* A tower, and a pile of all shapes in a bin with a plank on it, which has many contacts. */
static wg_world *busy_stage(const wg_backend *backend) {
    wg_world *world = new_stage(backend);
    add_tower(world, 8, 1, 0.01, 4);
    for (int side = 0; side < 2; side++)
        edit(world, add_solid(world, WG_SHAPE_BOX, v3(1, 20, 20), v3(4.5 + 7.2 * side, 0, 0)),
             physics, motion_type, WG_STATIC);
    uint64_t random = 5;
    for (int i = 0; i < 24; i++) {
        int row = i / 6;
        add_solid(world, i % 5 ? WG_SHAPE_SPHERE : WG_SHAPE_BOX, v3(0.9, 0.9, 0.9),
                  upright(world, 5.6 + i % 6 + random_between(&random, -0.04, 0.04), 0.5 + row, 0));
    }
    add_solid(world, WG_SHAPE_BOX, v3(6, 0.5, 0.5), upright(world, 8.1, 4.5, 0));
    return world;
}

static void assert_alike(wg_world *world, wg_world *other) {
    ck_assert_uint_eq(wg_entity_count(world), wg_entity_count(other));
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_motion one = motion_of(world, wg_entity_at(world, i));
        wg_motion two = motion_of(other, wg_entity_at(other, i));
        ck_assert(v3_equal(one.position, two.position) && quat_equal(one.rotation, two.rotation));
        ck_assert(v3_equal(one.velocity, two.velocity));
    }
}

static wg_world *resume(wg_world *world, const wg_backend *backend) {
    char *text;
    ok(world, wg_save_memory(world, &text, NULL));
    wg_world *resumed = new_world(backend);
    load_text(resumed, text);
    wg_free(text);
    return resumed;
}

START_TEST(towers_and_piles_resume_exactly_from_a_save) {
    wg_world *world = busy_stage(backend_at(_i));
    for (int round = 0; round < 8; round++) {
        if (round % 3 == 2) /* others still hold loads that name it */
            ok(world, wg_entity_remove(world, wg_entity_at(world, 13)));
        wg_world *resumed = resume(world, backend_at(_i));
        run(world, 25, NULL);
        run(resumed, 25, NULL);
        assert_alike(world, resumed);
        wg_world_destroy(resumed);
    }
    wg_world_destroy(world);
}
END_TEST

START_TEST(one_snapshot_buffer_serves_from_first_to_last) {
    wg_world *world = busy_stage(backend_at(_i));
    wg_world *unbroken = busy_stage(backend_at(_i));
    size_t size;
    ok(world, wg_snapshot_size(world, &size));
    void *buffer = malloc(size);
    for (int round = 0; round < 8; round++) {
        ok(world, wg_snapshot(world, buffer, size, NULL));
        ok(world, wg_set_velocity(world, wg_entity_at(world, 4), v3(5, 0, 0)));
        run(world, 7, NULL);
        ok(world, wg_restore(world, buffer, size));
        run(world, 20, NULL);
        run(unbroken, 20, NULL);
        assert_alike(world, unbroken);
    }
    free(buffer);
    wg_world_destroy(world);
    wg_world_destroy(unbroken);
}
END_TEST

START_TEST(a_damaged_contact_in_a_save_is_named) {
    static const char save[] =
        "{\"entities\": {\"Box\": {\"components\": {\"Physics\": {}}}}, \"waygate\": {\"engine\":"
        "{\"bodies\": {\"Box\": {\"contacts\": [{\"with\": \"Gone\"}, {\"force\": [1e40, 0, "
        "0]}]}}}}}";
    wg_world *world = new_world(backend_at(0));
    refused(world, wg_load_memory(world, save, sizeof save - 1, NULL), WG_ERROR_INVALID,
            "bodies.Box.contacts[1].force");
    wg_world_destroy(world);
}
END_TEST

static const wg_backend *wrapped;

static bool step_on_a_copy(void *engine, double seconds, const wg_pair *pairs, size_t count) {
    wg_pair copy[8];
    ck_assert_uint_le(count, COUNT(copy));
    memcpy(copy, pairs, count * sizeof *pairs);
    return wrapped->step(engine, seconds, copy, count);
}

START_TEST(a_backend_that_is_given_other_pairs_starts_cold) {
    wrapped = backend_at(_i);
    wg_backend wrapper = *wrapped;
    wrapper.step = step_on_a_copy;
    wg_world *world = new_stage(&wrapper);
    wg_entity top = add_tower(world, 4, 1, 0.01, 6);
    run(world, 300, NULL);
    assert_stands(world, top, 4, 1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(an_impulse_is_shared_about_its_centre_of_pressure) {
    const wg_vec3 up = v3(0, 1, 0);
    const wg_vec3 corners[] = {{-1, -1, -1}, {1, -1, -1}, {1, -1, 1}, {-1, -1, 1}};
    wg_vec3 push = v3(0.5, 4, 0);
    double shares[4];
    wg_share_impulse(&(wg_impulse){push, v3_cross(v3(0.2, -1, -0.4), push)}, up, corners, 4,
                     shares);
    for (int i = 0; i < 4; i++)
        ck_assert_double_eq_tol(shares[i], (1 + 0.2 * corners[i].x - 0.4 * corners[i].z) / 4, 1e-6);
    wg_share_impulse(&(wg_impulse){push, v3_cross(v3(3, -1, -1), push)}, up, corners, 2, shares);
    ck_assert(shares[0] == 0 && shares[1] == 1);
    wg_share_impulse(&(wg_impulse){V3_ZERO, V3_ZERO}, up, corners, 2, shares);
    ck_assert(shares[0] == 0.5 && shares[1] == 0.5);
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, twelve_boxes_stand_for_a_minute);
    add_backend_test(tests, five_small_boxes_stand_for_half_a_minute);
    add_backend_test(tests, a_tower_stands_through_uneven_steps);
    for (int i = 0; i < backend_count(); i++)
        if (strcmp(backend_at(i)->name, "ode") != 0) /* meson.build shows that one as skipped */
            tcase_add_loop_test(tests, light_boxes_bear_one_a_hundred_times_as_heavy, i, i + 1);
    add_backend_test(tests, a_tower_does_not_jump_when_its_weight_goes);
    add_backend_test(tests, towers_and_piles_resume_exactly_from_a_save);
    add_backend_test(tests, one_snapshot_buffer_serves_from_first_to_last);
    add_backend_test(tests, a_backend_that_is_given_other_pairs_starts_cold);
    tcase_add_test(tests, a_damaged_contact_in_a_save_is_named);
    tcase_add_test(tests, an_impulse_is_shared_about_its_centre_of_pressure);
}
