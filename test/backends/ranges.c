/* Whatever the world accepts, the backend must survive, such as heaps of bodies at the ends of
 * every range. The loop index is the seed. */
#include "conformance.h"

#include "random.h"

static uint64_t seed;

static double extreme(double low, double high) {
    const double choices[] = {low, high, 1, random_magnitude(&seed, low, high)};
    return choices[random_below(&seed, COUNT(choices))];
}

static double signed_extreme(double high) {
    double sign = random_below(&seed, 3) - 1;
    return sign * extreme(1e-9, high);
}

static wg_vec3 extreme_vector(double high) {
    wg_vec3 vector;
    vector.x = signed_extreme(high);
    vector.y = signed_extreme(high);
    vector.z = signed_extreme(high);
    return vector;
}

static wg_entity add_extreme(double x, bool any_shape) {
    static thing (*const makers[])(double x, double z) = {ball_at, box_at, capsule_at};
    thing what = makers[any_shape ? random_below(&seed, 3) : 0](x, signed_extreme(1));
    what.mesh.width = extreme(1e-6, 1e9);
    what.mesh.height = extreme(1e-6, 1e9);
    what.mesh.depth = extreme(1e-6, 1e9);
    what.mesh.diameter = extreme(1e-6, 1e9);
    what.mesh.radius = extreme(1e-6, 1e9);
    what.mesh.rotation = extreme_vector(3);
    what.physics.motion_type = random_below(&seed, 3) ? WG_DYNAMIC : random_below(&seed, 3);
    what.physics.mass = extreme(1e-9, 1e9);
    what.physics.friction = fabs(signed_extreme(1000));
    what.physics.restitution = fabs(signed_extreme(1000));
    what.physics.lock_rotation = random_below(&seed, 4) == 0;
    if (random_below(&seed, 2)) {
        what.physics.velocity = extreme_vector(1e9);
        what.physics.angular_velocity = extreme_vector(1e9);
    }
    wg_entity entity = add(&what);
    if (what.physics.motion_type == WG_DYNAMIC && random_below(&seed, 2)) {
        ok(wg_apply_force(world, entity, extreme_vector(1e9)));
        ok(wg_apply_torque(world, entity, extreme_vector(1e9)));
    }
    return entity;
}

static void run_extremes(int first_seed, bool any_shape) {
    seed = (uint64_t)first_seed;
    ok(wg_set_gravity(world, extreme_vector(1e9)));
    ok(wg_set_max_speed(world, random_below(&seed, 2) ? 5000 : 1e9));
    double x = signed_extreme(1e9);
    add_wall((wg_vec2){-1e9, 0.5}, (wg_vec2){1e9, 0.5}, extreme(1e-9, 1000), 1);
    wg_entity heap[3];
    for (int i = 0; i < COUNT(heap); i++)
        heap[i] = add_extreme(x, any_shape);

    for (int frame = 0; frame < 2; frame++) {
        ok(wg_step(world, extreme(1e-9, 1)));
        for (int i = 0; i < COUNT(heap); i++) {
            wg_motion now = motion(heap[i]);
            ck_assert(isfinite(length(now.position) + length(now.velocity) +
                               length(now.angular_velocity) + now.rotation.w));
        }
    }
}

START_TEST(extreme_balls_stay_finite) {
    run_extremes(_i, false);
}
END_TEST

START_TEST(extreme_shapes_stay_finite) {
    run_extremes(_i, true);
}
END_TEST

/* This heap has a capsule 1e9 long and 1e-6 thick. */
START_TEST(a_needle_stays_finite) {
    run_extremes(11568, true);
}
END_TEST

/* Rounding puts each centre on the face, or a hair to either side of it. */
START_TEST(a_ball_centred_on_a_face_is_pushed_out) {
    wg_vec2 along = {cos(_i), sin(_i)};
    thing wall = box_at(0, 0);
    wall.mesh.width = 1000;
    wall.mesh.height = wall.mesh.depth = 2;
    wall.mesh.rotation.y = -_i;
    wall.physics.motion_type = WG_STATIC;
    add(&wall);
    wg_entity balls[200];
    for (int i = 0; i < COUNT(balls); i++) {
        thing ball = ball_at(i * along.x - along.z, i * along.z + along.x);
        balls[i] = add(&ball);
    }
    run(60);
    for (int i = 0; i < COUNT(balls); i++) {
        wg_vec3 at = motion(balls[i]).position;
        ck_assert_double_gt(at.z * along.x - at.x * along.z, 1 + RADIUS / 2);
    }
}
END_TEST

void add_range_tests(const groups *tests) {
    tcase_add_test(tests->shapes, a_needle_stays_finite);
    tcase_add_loop_test(tests->shapes, a_ball_centred_on_a_face_is_pushed_out, 0, 6);
    tcase_add_loop_test(tests->core, extreme_balls_stay_finite, 0, 8);
    tcase_add_loop_test(tests->shapes, extreme_shapes_stay_finite, 100, 108);
}
