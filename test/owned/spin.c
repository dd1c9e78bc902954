/* Steps are short only where something closes in, whatever a shape's proportions or spin. */
#include "random.h"
#include "stage.h"

START_TEST(a_rod_that_rolls_takes_a_step_or_two_a_frame) {
    wg_world *world = new_stage(backend_at(_i));
    wg_entity rod = add_solid(world, WG_SHAPE_CAPSULE, v3(0.02, 1.5, 0.02), v3(0, 0.01, 0));
    edit(world, rod, mesh, rotation, v3(WG_PI / 2, 0, 0));
    edit(world, rod, physics, velocity, v3(2, 0, 0));
    edit(world, rod, physics, angular_velocity, v3(0, 0, -200));
    ck_assert_int_le(steps_in(world, 120), 2 * 120);
    ck_assert_double_eq_tol(motion_of(world, rod).position.x, 4, 0.2);
    ck_assert_double_eq_tol(height_of(world, rod), 0.01, 0.002);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_tile_that_spins_flat_on_the_floor_takes_no_more) {
    wg_world *world = new_stage(backend_at(_i));
    wg_entity tile = add_solid(world, WG_SHAPE_BOX, v3(1, 0.02, 1), v3(0, 0.01, 0));
    edit(world, tile, physics, friction, 0);
    edit(world, tile, physics, angular_velocity, v3(0, 50, 0));
    ck_assert_int_le(steps_in(world, 120), 2 * 120 + 10);
    ck_assert_double_eq_tol(motion_of(world, tile).angular_velocity.y, 50, 0.5);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_blade_that_spins_clear_of_a_wall_takes_one) {
    wg_world *world = new_world(backend_at(_i));
    add_wall(world, (wg_vec2){-4, 1}, (wg_vec2){1, -4}, 0.5);
    wg_entity blade = add_solid(world, WG_SHAPE_BOX, v3(4, 0.02, 0.02), v3(0, 0.5, 0));
    edit(world, blade, physics, angular_velocity, v3(0, 300, 0));
    ck_assert_int_eq(steps_in(world, 60), 60);
    wg_world_destroy(world);
}
END_TEST

/* How far a body's lowest corner is below the floor. */
static double sunk(wg_world *world, wg_entity body, wg_vec3 size) {
    wg_vec3 up =
        quat_rotate(quat_inverse(motion_of(world, body).rotation), upright(world, 0, 1, 0));
    return (size.x * fabs(up.x) + size.y * fabs(up.y) + size.z * fabs(up.z)) / 2 -
           height_of(world, body);
}

START_TEST(a_spinning_blade_does_not_cut_into_the_floor) {
    bool planar = backend_at(_i)->planar;
    const wg_vec3 size = v3(2, 0.04, 0.04);
    uint64_t random = 1;
    for (int shot = 0; shot < 20; shot++) {
        wg_world *world = new_stage(backend_at(_i));
        wg_entity blade = add_solid(world, WG_SHAPE_BOX, size,
                                    upright(world, 0, random_between(&random, 0.1, 1.1), 0));
        double spin = random_magnitude(&random, 1, 300);
        edit(world, blade, physics, angular_velocity,
             planar ? v3(0, spin, 0) : v3(0, 0.3 * spin, spin));
        for (int frame = 0; frame < 60; frame++) {
            run(world, 1, NULL);
            ck_assert_double_lt(sunk(world, blade, size), 0.02);
        }
        wg_world_destroy(world);
    }
}
END_TEST

START_TEST(dropped_rods_and_tiles_settle_in_few_steps) {
    bool planar = backend_at(_i)->planar;
    for (int rods = 0; rods < (planar ? 1 : 2); rods++) {
        wg_world *world = new_stage(backend_at(_i));
        uint64_t random = 7;
        wg_entity bodies[8];
        for (int i = 0; i < COUNT(bodies); i++) {
            bodies[i] = add_solid(world, rods ? WG_SHAPE_CAPSULE : WG_SHAPE_BOX,
                                  rods ? v3(0.02, 1.5, 0.02) : v3(1, 1, 0.02),
                                  upright(world, random_between(&random, -1, 1), 1 + 1.6 * i,
                                          random_between(&random, -1, 1)));
            double yaw = random_between(&random, 0, 3);
            edit(world, bodies[i], mesh, rotation,
                 v3(planar ? 0 : random_between(&random, 0, 3), yaw, 0));
        }
        ck_assert_int_lt(steps_in(world, 240), 240 * 25);
        for (int i = 0; i < COUNT(bodies); i++)
            ck_assert(height_of(world, bodies[i]) > 0.004 && height_of(world, bodies[i]) < 0.7);
        wg_world_destroy(world);
    }
}
END_TEST

void add_tests(TCase *tests) {
    add_spatial_test(tests, a_rod_that_rolls_takes_a_step_or_two_a_frame);
    add_spatial_test(tests, a_tile_that_spins_flat_on_the_floor_takes_no_more);
    add_backend_test(tests, a_blade_that_spins_clear_of_a_wall_takes_one);
    add_backend_test(tests, a_spinning_blade_does_not_cut_into_the_floor);
    add_backend_test(tests, dropped_rods_and_tiles_settle_in_few_steps);
}
