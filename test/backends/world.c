/* Bodies in a world, against what mechanics predicts. */
#include "conformance.h"

static thing (*const makers[])(double x, double z) = {ball_at, box_at, capsule_at};

/* Runs a test for the ball in one group, and for the box and the capsule among the shapes. */
#define add_for_each_shape(tests, group, test)                                                     \
    do {                                                                                           \
        tcase_add_loop_test((tests)->group, test, 0, 1);                                           \
        tcase_add_loop_test((tests)->shapes, test, 1, COUNT(makers));                              \
    } while (0)

/* Its face is at z = RADIUS, where it touches a thing at z = 0. */
static void add_back_wall(double restitution, double friction) {
    add_wall((wg_vec2){-100, RADIUS + 0.05}, (wg_vec2){100, RADIUS + 0.05}, restitution, friction);
}

static void set_gravity(double x, double y, double z) {
    ok(wg_set_gravity(world, (wg_vec3){x, y, z}));
}

static void assert_rests(wg_entity entity) {
    wg_vec3 place = motion(entity).position;
    for (int frame = 0; frame < 60; frame++) {
        run(1);
        wg_motion now = motion(entity);
        ck_assert_double_lt(length(now.velocity), 0.01);
        ck_assert_double_lt(length(now.angular_velocity), 0.02);
        assert_near(now.position.y, place.y, 0.005 * RADIUS);
        assert_near(now.position.z, place.z, 0.005 * RADIUS);
    }
}

START_TEST(free_flight_is_a_parabola) {
    set_gravity(0, 0, 14);
    thing what = makers[_i](1, 2);
    what.physics.velocity = (wg_vec3){3, 0, -20};
    wg_entity flier = add(&what);
    run(120);
    assert_near(motion(flier).position.x, 1 + 3 * 2, 1e-4);
    assert_near(motion(flier).position.z, 2 - 20 * 2 + 14 * 2, 1e-4);
    assert_near(motion(flier).velocity.z, -20 + 14 * 2, 1e-4);
}
END_TEST

START_TEST(restitution_is_the_product) {
    add_back_wall(0.5, 0);
    static const double speeds[] = {0.2, 5, 240, 4000};
    for (int i = 0; i < COUNT(speeds); i++) {
        thing what = makers[_i](0, -0.1);
        what.physics.restitution = 0.8;
        what.physics.lock_rotation = true; /* or one end may land first */
        what.physics.velocity.z = speeds[i];
        wg_entity thrown = add(&what);
        run(60);
        assert_near(motion(thrown).velocity.z / speeds[i], -0.4, 0.01);
        ok(wg_entity_remove(world, thrown));
    }
}
END_TEST

/* The post meets the body's side, away from any corner or end. */
START_TEST(a_post_turns_a_body_back_at_any_scale) {
    static const double scales[] = {1e-4, 1, 1e4};
    for (int i = 0; i < COUNT(scales); i++) {
        double scale = scales[i];
        thing post = box_at(0, 2 * scale);
        post.mesh.width = post.mesh.depth = 0.5 * scale;
        post.mesh.height = 4 * scale;
        post.physics.motion_type = WG_STATIC;
        post.physics.restitution = 1;
        thing what = makers[_i](0, 0);
        what.mesh.width *= scale;
        what.mesh.height *= scale;
        what.mesh.depth *= scale;
        what.mesh.diameter *= scale;
        what.mesh.radius *= scale;
        what.physics.lock_rotation = true;
        what.physics.restitution = 0.5;
        what.physics.velocity.z = 4 * scale;
        ok(wg_set_max_speed(world, 1e6));
        wg_entity added[] = {add(&post), add(&what)};
        run(60);
        assert_near(motion(added[1]).velocity.z / scale, -2, 0.02);
        ok(wg_entity_remove(world, added[0]));
        ok(wg_entity_remove(world, added[1]));
    }
}
END_TEST

START_TEST(a_bumper_adds_speed) {
    thing bumper = ball_at(0, 3);
    bumper.physics.motion_type = WG_STATIC;
    bumper.physics.restitution = 2;
    add(&bumper);
    thing what = ball_at(0, 0);
    what.physics.restitution = 0.75;
    what.physics.velocity.z = 10;
    wg_entity ball = add(&what);
    run(30);
    assert_near(motion(ball).velocity.z, -15, 0.05);
}
END_TEST

START_TEST(a_static_box_turns_a_ball) {
    thing block = box_at(0, 3);
    block.mesh.width = 6;
    block.mesh.rotation.y = atan(1);
    block.physics.motion_type = WG_STATIC;
    block.physics.restitution = 1;
    add(&block);
    thing what = ball_at(0, 0);
    what.physics.restitution = 1;
    what.physics.velocity.z = 10;
    wg_entity ball = add(&what);
    run(30);
    assert_near(motion(ball).velocity.x, -10, 0.05);
    assert_near(motion(ball).velocity.z, 0, 0.05);
}
END_TEST

START_TEST(friction_is_the_product) {
    set_gravity(0, 0, 10);
    add_back_wall(0, 0.5);
    thing what = makers[_i](0, 0);
    what.physics.friction = 0.4;
    what.physics.lock_rotation = true;
    what.physics.velocity.x = 5;
    wg_entity slider = add(&what);
    run(60);
    assert_near(motion(slider).velocity.x, 5 - 0.2 * 10, 0.1);
    ck_assert_double_lt(length(motion(slider).angular_velocity), 1e-6);
    run(120);
    assert_rests(slider);
}
END_TEST

START_TEST(a_sliding_ball_comes_to_roll) {
    set_gravity(0, 0, 10);
    add_back_wall(0, 1);
    thing what = ball_at(0, 0);
    what.physics.friction = 0.5;
    what.physics.velocity.x = 7;
    wg_entity ball = add(&what);
    run(120);
    assert_near(motion(ball).velocity.x, 5, 0.1); /* five sevenths, for a solid sphere */
    assert_near(motion(ball).angular_velocity.y * RADIUS, -5, 0.1);
}
END_TEST

START_TEST(a_dropped_body_comes_to_rest) {
    set_gravity(0, 0, 14);
    add_back_wall(0.9, 0.5);
    thing what = makers[_i](0, -2);
    what.physics.restitution = 0.8;
    what.physics.friction = 0.5;
    what.mesh.rotation.y = 0.3;
    wg_entity dropped = add(&what);
    run(600);
    double z = motion(dropped).position.z;
    bool on_end = _i > 0 && z < -0.3;
    assert_near(z, on_end ? RADIUS - 1 : 0, 0.05 * RADIUS);
    assert_rests(dropped);
}
END_TEST

START_TEST(a_stack_rests) {
    set_gravity(0, 0, 14);
    add_back_wall(0.5, 0);
    wg_entity top = WG_NO_ENTITY;
    for (int i = 0; i < 3; i++) {
        thing what = makers[_i](0, -i);
        what.physics.restitution = 0.5;
        what.physics.lock_rotation = true;
        top = add(&what);
    }
    run(300);
    assert_near(motion(top).position.z, -4 * RADIUS, 0.15 * RADIUS);
    assert_rests(top);
}
END_TEST

START_TEST(an_overlap_is_undone_gently) {
    add_back_wall(1, 0);
    thing what = makers[_i](0, 0.3 * RADIUS);
    what.physics.restitution = 1;
    wg_entity sunk = add(&what);
    run(60);
    assert_near(motion(sunk).position.z, 0, 0.1 * RADIUS);
    ck_assert_double_lt(length(motion(sunk).velocity), 0.05);
}
END_TEST

START_TEST(a_force_lasts_one_frame_of_many_steps) {
    thing what = ball_at(0, 0);
    what.physics.mass = 2;
    what.physics.simulation_hz = 600;
    wg_entity ball = add(&what);
    ok(wg_apply_force(world, ball, (wg_vec3){120, 0, -60}));
    run(2);
    ck_assert_uint_ge(wg_engine_steps(world), 20);
    assert_near(motion(ball).velocity.x, 1, 1e-5);
    assert_near(motion(ball).velocity.z, -0.5, 1e-5);
}
END_TEST

START_TEST(a_torque_lasts_one_frame_of_many_steps) {
    const double inertias[] = {0.4 * RADIUS * RADIUS, (4 + 4 * RADIUS * RADIUS) / 12};
    thing what = makers[_i](0, 0);
    what.physics.simulation_hz = 600;
    wg_entity turner = add(&what);
    ok(wg_apply_torque(world, turner, (wg_vec3){0, 6, 0}));
    run(2);
    assert_near(motion(turner).angular_velocity.y, 6 * FRAME / inertias[_i], 1e-5);
}
END_TEST

START_TEST(damping_is_per_second) {
    thing what = ball_at(0, 0);
    what.physics.simulation_hz = _i ? 600 : 60;
    what.physics.velocity.x = 10;
    what.physics.angular_velocity.y = 4;
    what.physics.linear_damping = 1;
    what.physics.angular_damping = 2;
    wg_entity ball = add(&what);
    run(60);
    assert_near(motion(ball).velocity.x, 10 * exp(-1), 1e-4);
    assert_near(motion(ball).angular_velocity.y, 4 * exp(-2), 1e-4);
}
END_TEST

START_TEST(a_kinematic_body_drives_a_ball) {
    set_gravity(0, 0, 0.01);
    thing what = makers[_i](0, 0);
    what.physics.motion_type = WG_KINEMATIC;
    what.physics.restitution = 1;
    what.physics.velocity.z = 4;
    wg_entity ram = add(&what);
    what = ball_at(0, 2);
    what.physics.restitution = 0.5;
    wg_entity ball = add(&what);
    run(60);
    assert_near(motion(ram).position.z, 4, 1e-5);
    assert_near(motion(ball).velocity.z, 6, 0.05);
}
END_TEST

START_TEST(a_turning_paddle_strikes_with_its_tip_speed) {
    thing paddle = box_at(0, 0);
    paddle.mesh.width = 20;
    paddle.physics.motion_type = WG_KINEMATIC;
    paddle.physics.angular_velocity.y = -1;
    paddle.physics.restitution = 1;
    add(&paddle);
    thing what = ball_at(8, 1);
    what.physics.restitution = 1;
    wg_entity ball = add(&what);
    run(10);
    assert_near(motion(ball).velocity.z, 16, 0.2);
}
END_TEST

START_TEST(a_glancing_blow_turns_a_body) {
    thing what = makers[_i](0, 2);
    what.physics.restitution = 1;
    wg_entity struck = add(&what);
    what = ball_at(0.5, 0);
    what.physics.restitution = 1;
    what.physics.velocity.z = 10;
    wg_entity ball = add(&what);
    run(10);
    assert_near(motion(ball).velocity.z + motion(struck).velocity.z, 10, 0.05);
    ck_assert_double_lt(motion(struck).angular_velocity.y, -5);
}
END_TEST

START_TEST(balls_of_unequal_size_keep_their_y) {
    add_wall((wg_vec2){0, 50}, (wg_vec2){1, 50}, 0, 0); /* which makes it a table */
    thing what = ball_at(0, 0);
    what.physics.velocity.x = 20;
    wg_entity small = add(&what);
    what = ball_at(3, 0);
    what.mesh.diameter = 2;
    what.mesh.position.y = LEVEL + 0.5;
    wg_entity large = add(&what);
    run(30);
    ck_assert_double_gt(motion(large).velocity.x, 5);
    ck_assert_double_eq(motion(small).position.y, LEVEL);
    ck_assert_double_eq(motion(large).position.y, LEVEL + 0.5);
}
END_TEST

/* A planar backend has neither the floor nor the fall. */
START_TEST(a_floor_bears_a_body) {
    set_gravity(0, -10, 0);
    thing ground = box_at(0, 0);
    ground.mesh.primitive = WG_PRIMITIVE_GROUND;
    ground.mesh.width = ground.mesh.depth = 200;
    ground.mesh.position.y = 0;
    ground.physics.motion_type = WG_STATIC;
    ground.physics.restitution = ground.physics.friction = 1;
    add(&ground);
    thing what = makers[_i](3, 4);
    what.mesh.position.y = 2;
    what.physics.restitution = what.physics.friction = 0.5;
    wg_entity dropped = add(&what);
    run(240);
    assert_near(motion(dropped).position.y, backend->planar ? 2 : RADIUS, 0.05 * RADIUS);
    assert_rests(dropped);
}
END_TEST

START_TEST(a_tumbling_body_keeps_its_angular_momentum) {
    thing what = box_at(0, 0);
    what.physics.angular_velocity = (wg_vec3){2, 1, 0};
    what.physics.simulation_hz = 2000;
    wg_entity box = add(&what);
    run(60);
    /* The box is symmetric about its X axis, which circles the fixed angular momentum. */
    double axial = 8 * RADIUS * RADIUS, across = 4 + 4 * RADIUS * RADIUS;
    wg_quat q = motion(box).rotation;
    double along = (1 - 2 * (q.y * q.y + q.z * q.z)) * 2 * axial;
    along += 2 * (q.x * q.y + q.w * q.z) * across;
    assert_near(along, 2 * axial, 0.02);
    ck_assert_double_gt(fabs(motion(box).angular_velocity.z), 0.5);
}
END_TEST

void add_world_tests(const groups *tests) {
    add_for_each_shape(tests, core, free_flight_is_a_parabola);
    add_for_each_shape(tests, core, restitution_is_the_product);
    add_for_each_shape(tests, core, a_post_turns_a_body_back_at_any_scale);
    add_for_each_shape(tests, spin, friction_is_the_product);
    add_for_each_shape(tests, core, a_dropped_body_comes_to_rest);
    add_for_each_shape(tests, core, a_stack_rests);
    add_for_each_shape(tests, core, an_overlap_is_undone_gently);
    add_for_each_shape(tests, core, a_kinematic_body_drives_a_ball);
    add_for_each_shape(tests, core, a_floor_bears_a_body);
    tcase_add_test(tests->core, a_bumper_adds_speed);
    tcase_add_test(tests->core, a_static_box_turns_a_ball);
    tcase_add_test(tests->core, a_force_lasts_one_frame_of_many_steps);
    tcase_add_test(tests->core, balls_of_unequal_size_keep_their_y);
    tcase_add_test(tests->spin, a_sliding_ball_comes_to_roll);
    tcase_add_loop_test(tests->spin, damping_is_per_second, 0, 2);
    tcase_add_loop_test(tests->spin, a_torque_lasts_one_frame_of_many_steps, 0, 1);
    tcase_add_loop_test(tests->shapes, a_torque_lasts_one_frame_of_many_steps, 1, 2);
    tcase_add_test(tests->shapes, a_turning_paddle_strikes_with_its_tip_speed);
    tcase_add_loop_test(tests->shapes, a_glancing_blow_turns_a_body, 1, COUNT(makers));
    if (!backend->planar)
        tcase_add_test(tests->shapes, a_tumbling_body_keeps_its_angular_momentum);
}
