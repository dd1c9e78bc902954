/* Many bodies at once, which the soak's six balls do not try. */
#include "random.h"
#include "stage.h"

enum {
    COLUMNS = 10,
    BALLS = COLUMNS * COLUMNS
};
#define HALF_ROOM 8.0

static double energy_of(wg_world *world, const wg_entity *balls, const double *masses) {
    double energy = 0;
    for (int i = 0; i < BALLS; i++) {
        wg_vec3 velocity = motion_of(world, balls[i]).velocity;
        energy += masses[i] * v3_dot(velocity, velocity) / 2;
    }
    return energy;
}

static void assert_apart_and_inside(wg_world *world, const wg_entity *balls) {
    wg_vec3 at[BALLS];
    double nearest = INFINITY;
    double furthest = 0;
    for (int i = 0; i < BALLS; i++) {
        at[i] = motion_of(world, balls[i]).position;
        furthest = greater(furthest, greater(fabs(at[i].x), fabs(at[i].z)));
        for (int j = 0; j < i; j++)
            nearest = lesser(nearest, v3_length(v3_sub(at[i], at[j])));
    }
    ck_assert_double_gt(nearest, 1.4 * RADIUS);
    ck_assert_double_lt(furthest, HALF_ROOM - RADIUS / 2);
}

/* One fast ball stirs up a slow crowd, or all are fast. */
START_TEST(a_crowd_stays_apart_in_its_room_and_gains_no_energy) {
    const double h = HALF_ROOM;
    for (int all_fast = 0; all_fast < 2; all_fast++) {
        wg_world *world = new_world(backend_at(_i));
        add_polyline(world, (wg_vec2[]){{-h, -h}, {h, -h}, {h, h}, {-h, h}, {-h, -h}}, 5, 1);
        wg_entity balls[BALLS];
        double masses[BALLS];
        uint64_t random = 1;
        for (int i = 0; i < BALLS; i++) {
            int row = i / COLUMNS;
            double speed = i == 0 ? 300 : all_fast ? 60 : 1;
            double aim = random_between(&random, 0, 2 * WG_PI);
            balls[i] = add_ball(world, 1.5 * (i % COLUMNS) - 6.75, 1.5 * row - 6.75, 0);
            edit(world, balls[i], physics, restitution, 1);
            edit(world, balls[i], physics, mass, masses[i] = random_magnitude(&random, 1, 10));
            ok(world, wg_set_velocity(world, balls[i], v3(speed * cos(aim), 0, speed * sin(aim))));
        }
        double start = energy_of(world, balls, masses);
        for (int frame = 0; frame < 40; frame++) {
            run(world, 1, NULL);
            assert_apart_and_inside(world, balls);
            ck_assert_double_lt(energy_of(world, balls, masses), 1.001 * start);
        }
        ck_assert_double_gt(energy_of(world, balls, masses), 0.8 * start);
        wg_world_destroy(world);
    }
}
END_TEST

/* It has more contacts than a body keeps loads, and the balls more neighbours than are listed. */
START_TEST(a_tray_bears_a_heap_of_balls_that_began_in_one_spot) {
    wg_world *world = new_stage(backend_at(_i));
    wg_entity tray = add_solid(world, WG_SHAPE_BOX, v3(190, 1, backend_at(_i)->planar ? 1 : 190),
                               upright(world, 0, 0.5, 0));
    edit(world, tray, physics, mass, 20);
    wg_entity balls[40];
    uint64_t random = 2;
    for (int i = 0; i < COUNT(balls); i++) {
        double x = random_between(&random, -0.3, 0.3);
        balls[i] = add_solid(world, WG_SHAPE_SPHERE, v3(1, 1, 1),
                             upright(world, x, random_between(&random, 4.7, 5.3), 0));
    }
    run(world, 300, NULL);
    for (int i = 0; i < COUNT(balls); i++)
        ck_assert_double_gt(height_of(world, balls[i]), 1.4);
    ck_assert_double_eq_tol(height_of(world, tray), 0.5, 0.05);
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, a_crowd_stays_apart_in_its_room_and_gains_no_energy);
    add_backend_test(tests, a_tray_bears_a_heap_of_balls_that_began_in_one_spot);
}
