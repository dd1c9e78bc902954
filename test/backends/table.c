/* The promises of backend.h, with these tests standing in for the world. */
#include "conformance.h"

#include <stdlib.h>

typedef struct body {
    void *handle;
    wg_body_def def;
    wg_motion motion;
    wg_vec3 force, torque;
} body;

static void *engine;
static body bodies[8];
static int body_count;

static void open_engine(void) {
    engine = backend->create(backend->user);
    ck_assert_ptr_nonnull(engine);
}

static void close_engine(void) {
    while (body_count > 0)
        backend->remove_body(engine, bodies[--body_count].handle);
    backend->destroy(engine);
}

static wg_body_def ball_def(double x, double z, double radius, double mass) {
    double inertia = 0.4 * mass * radius * radius;
    return (wg_body_def){.size = sizeof(wg_body_def),
                         .solid = true,
                         .radius = radius,
                         .mass = mass,
                         .friction = 0.5,
                         .restitution = 0.5,
                         .inertia = {inertia, inertia, inertia},
                         .position = {x, radius, z},
                         .rotation.w = 1};
}

/* A wall along X that a ball at (x, z) overlaps by 1% of its radius, on the ball's +Z side. */
static wg_body_def wall_def(double x, double z, double radius) {
    return (wg_body_def){.size = sizeof(wg_body_def),
                         .shape = WG_SHAPE_SEGMENT,
                         .motion_type = WG_STATIC,
                         .solid = true,
                         .half_extent = {50 * radius, 1.5 * radius, 0},
                         .radius = 0.1 * radius,
                         .position = {x, 1.5 * radius, z + 1.09 * radius},
                         .rotation.w = 1};
}

static body *put(wg_body_def def) {
    body *added = &bodies[body_count++];
    *added = (body){.handle = backend->add_body(engine, &def),
                    .def = def,
                    .motion = {.position = def.position, .rotation = def.rotation}};
    ck_assert_ptr_nonnull(added->handle);
    return added;
}

static wg_pair pair_of(const body *a, const body *b, double friction, double restitution) {
    return (wg_pair){a->handle, b->handle, friction, restitution, 0.02 * a->def.radius};
}

static void step(double seconds, const wg_pair *pairs, size_t pair_count) {
    for (body *each = bodies; each < bodies + body_count; each++)
        if (each->def.motion_type != WG_STATIC) {
            backend->set_motion(engine, each->handle, &each->motion);
            backend->apply_force(engine, each->handle, each->force, each->torque);
        }
    ck_assert(backend->step(engine, seconds, pairs, pair_count));
    for (body *each = bodies; each < bodies + body_count; each++)
        if (each->def.motion_type != WG_STATIC)
            backend->get_motion(engine, each->handle, &each->motion);
}

static const double steps[] = {1e-9, 1e-6, 1e-3, 1};

START_TEST(describes_itself) {
    ck_assert_str_ne(backend->name, "");
    ck_assert_pstr_ne(backend->version, NULL);
    ck_assert_double_gt(backend->max_travel, 0);
    ck_assert_str_eq(wg_backend_name(world), backend->name);
}
END_TEST

START_TEST(a_slow_body_moves_far_from_the_origin) {
    open_engine();
    body *ball = put(ball_def(1e4, -1e4, RADIUS, 1));
    ball->motion.velocity = (wg_vec3){0.2, 0, -0.1};
    step(steps[_i], NULL, 0);
    assert_near(ball->motion.position.x - 1e4, 0.2 * steps[_i], 1e-11 + 1e-7 * steps[_i]);
    assert_near(ball->motion.position.z + 1e4, -0.1 * steps[_i], 1e-11 + 1e-7 * steps[_i]);
    assert_near(ball->motion.velocity.x, 0.2, 1e-7);
    close_engine();
}
END_TEST

START_TEST(a_step_covers_the_stated_travel) {
    open_engine();
    double travel = fmin(backend->max_travel, 5000);
    body *ball = put(ball_def(0, 0, RADIUS, 1));
    ball->motion.velocity.x = travel;
    step(1, NULL, 0);
    assert_near(ball->motion.position.x / travel, 1, 1e-6);
    close_engine();
}
END_TEST

START_TEST(a_force_acts_for_one_step_before_the_move) {
    open_engine();
    double dt = steps[_i];
    body *ball = put(ball_def(0, 0, RADIUS, 4));
    ball->force.x = 2;
    step(dt, NULL, 0);
    assert_near(ball->motion.velocity.x / dt, 0.5, 1e-6);
    assert_near(ball->motion.position.x / (dt * dt), 0.5, 1e-6);
    ball->force.x = 0;
    step(dt, NULL, 0);
    assert_near(ball->motion.velocity.x / dt, 0.5, 1e-6);
    close_engine();
}
END_TEST

START_TEST(a_torque_turns_by_the_right_hand) {
    open_engine();
    wg_body_def def = ball_def(0, 0, RADIUS, 1);
    def.inertia = (wg_vec3){2, 2, 2};
    body *ball = put(def);
    ball->torque.y = 10;
    step(0.1, NULL, 0);
    assert_near(ball->motion.angular_velocity.y, 0.5, 1e-6);
    assert_near(ball->motion.rotation.y / ball->motion.rotation.w, tan(0.025), 1e-4);
    close_engine();
}
END_TEST

START_TEST(a_fast_spin_is_not_capped) {
    open_engine();
    body *ball = put(ball_def(0, 0, RADIUS, 1));
    body *wall = put(wall_def(0, 0, RADIUS));
    ball->motion.angular_velocity.y = 3000;
    wg_pair pair = pair_of(ball, wall, 0, 0);
    step(FRAME, &pair, (size_t)_i);
    assert_near(ball->motion.angular_velocity.y, 3000, 1e-2);
    close_engine();
}
END_TEST

static const struct {
    double radius, mass, x;
} scales[] = {{RADIUS, 1, 0}, {1e-3, 1e-6, 0}, {12, 1, 500}, {1e4, 1e9, 0}, {RADIUS, 1, 1e7}};

START_TEST(a_contact_bounces_in_that_step) {
    static const double speeds[] = {0.5, 50, 12000}; /* radii a second */
    static const double restitutions[] = {0, 0.3, 1, 1.5};
    double radius = scales[_i].radius, x = scales[_i].x;
    for (int i = 0; i < COUNT(speeds) * COUNT(restitutions) * 2; i++) {
        double speed = speeds[i / 2 % COUNT(speeds)] * radius;
        double restitution = restitutions[i / 2 / COUNT(speeds)];
        double dt = i % 2 ? 1e-9 : fmin(0.3 * radius, backend->max_travel / 2) / speed;
        open_engine();
        body *ball = put(ball_def(x, x, radius, scales[_i].mass));
        body *wall = put(wall_def(x, x, radius));
        ball->motion.velocity = (wg_vec3){speed / 2, 0, speed};
        wg_pair pair = pair_of(ball, wall, 0, restitution);
        step(dt, &pair, 1);
        assert_near(ball->motion.velocity.z / speed, -restitution, 1e-3);
        assert_near(ball->motion.velocity.x / speed, 0.5, 1e-3);
        assert_near((ball->motion.position.z - x) / radius, -restitution * speed * dt / radius,
                    1e-3);
        close_engine();
    }
}
END_TEST

START_TEST(a_bounce_comes_from_the_speed_before_forces) {
    open_engine();
    body *ball = put(ball_def(0, 0, RADIUS, 2));
    wg_pair pair = pair_of(ball, put(wall_def(0, 0, RADIUS)), 0, 0.5);
    ball->motion.velocity.z = 2;
    ball->force = (wg_vec3){100, 0, _i ? 100 : -100};
    step(0.01, &pair, 1);
    assert_near(ball->motion.velocity.z, -1, 1e-3);
    assert_near(ball->motion.velocity.x, 0.5, 1e-3);
    close_engine();
}
END_TEST

START_TEST(a_listed_pair_that_is_apart_does_not_collide) {
    open_engine();
    body *ball = put(ball_def(0, -0.02 * RADIUS, RADIUS, 1));
    wg_pair pair = pair_of(ball, put(wall_def(0, 0, RADIUS)), 0.5, 1);
    ball->motion.velocity.z = 1;
    step(1e-3, &pair, 1);
    assert_near(ball->motion.velocity.z, 1, 1e-6);
    close_engine();
}
END_TEST

START_TEST(only_listed_pairs_collide) {
    open_engine();
    wg_body_def def = wall_def(0, 0, RADIUS);
    def.solid = false;
    body *flap = put(def);
    body *balls[] = {put(ball_def(0, 0, RADIUS, 1)), put(ball_def(RADIUS, 0, RADIUS, 1))};
    for (int turn = 0; turn < 4; turn++) {
        body *listed = balls[turn % 2], *other = balls[1 - turn % 2];
        listed->motion.position.z = other->motion.position.z = 0;
        listed->motion.velocity.z = other->motion.velocity.z = 2;
        wg_pair pair = pair_of(listed, flap, 0, 0.5);
        backend->set_solid(engine, flap->handle, true);
        step(1e-3, &pair, 1);
        backend->set_solid(engine, flap->handle, false);
        assert_near(listed->motion.velocity.z, -1, 1e-3);
        assert_near(other->motion.velocity.z, 2, 1e-6);
        assert_near(other->motion.velocity.x, 0, 1e-6);
    }
    close_engine();
}
END_TEST

/* Sends a ball at a flap that it touches, with the pair listed, and gives its speed afterwards. */
static double speed_after_meeting(body *ball, const body *flap) {
    ball->motion.position.z = 0;
    ball->motion.velocity.z = 2;
    wg_pair pair = pair_of(ball, flap, 0, 0.5);
    step(1e-3, &pair, 1);
    return ball->motion.velocity.z;
}

START_TEST(a_listed_flap_collides_only_while_it_is_in_the_engine) {
    open_engine();
    wg_body_def def = wall_def(0, 0, RADIUS);
    def.solid = false;
    body *flap = put(def);
    body *ball = put(ball_def(0, 0, RADIUS, 1));
    assert_near(speed_after_meeting(ball, flap), 2, 1e-6);
    for (int round = 0; round < 3; round++) {
        backend->set_solid(engine, flap->handle, true);
        assert_near(speed_after_meeting(ball, flap), -1, 1e-3);
        backend->set_solid(engine, flap->handle, false);
        assert_near(speed_after_meeting(ball, flap), 2, 1e-6);
    }
    close_engine();
}
END_TEST

START_TEST(a_flap_that_is_out_leaves_the_other_pairs_alone) {
    open_engine();
    wg_body_def def = wall_def(0, 0, RADIUS);
    def.solid = false;
    body *ball = put(ball_def(0, 0, RADIUS, 1));
    body *other = put(ball_def(1.99 * RADIUS, 0, RADIUS, 1));
    wg_pair pairs[2];
    pairs[_i] = pair_of(ball, put(def), 0, 0.5);
    pairs[1 - _i] = pair_of(ball, other, 0, 1);
    ball->motion.velocity = (wg_vec3){3, 0, 2};
    step(1e-3, pairs, 2);
    assert_near(ball->motion.velocity.z, 2, 1e-3);
    assert_near(other->motion.velocity.x, 3, 1e-3);
    close_engine();
}
END_TEST

START_TEST(balls_trade_momentum) {
    open_engine();
    double mass = pow(100, _i - 1);
    body *a = put(ball_def(0, 0, RADIUS, 1));
    body *b = put(ball_def(1.99 * RADIUS, 0, RADIUS, mass));
    a->motion.velocity.x = 10;
    wg_pair pair = pair_of(a, b, 0, 0.8);
    step(1e-3, &pair, 1);
    assert_near(a->motion.velocity.x + mass * b->motion.velocity.x, 10, 1e-3);
    assert_near(b->motion.velocity.x - a->motion.velocity.x, 8, 1e-3);
    close_engine();
}
END_TEST

START_TEST(a_kinematic_body_yields_to_nothing) {
    open_engine();
    body *ball = put(ball_def(0, 0, RADIUS, 1000));
    wg_body_def def = ball_def(1.99 * RADIUS, 0, RADIUS, 1);
    def.motion_type = WG_KINEMATIC;
    body *ram = put(def);
    ram->motion.velocity.x = -2;
    wg_pair pair = pair_of(ball, ram, 0, 0.5);
    step(0.01, &pair, 1);
    assert_near(ball->motion.velocity.x, -3, 1e-3);
    assert_near(ram->motion.velocity.x, -2, 1e-6);
    assert_near(ram->motion.position.x, 1.99 * RADIUS - 0.02, 1e-6);
    close_engine();
}
END_TEST

START_TEST(friction_follows_the_normal_impulse) {
    open_engine();
    body *ball = put(ball_def(0, 0, RADIUS, 1));
    wg_pair pair = pair_of(ball, put(wall_def(0, 0, RADIUS)), 0.125, 0);
    ball->motion.velocity = (wg_vec3){10, 0, 4};
    step(1e-3, &pair, 1);
    assert_near(ball->motion.velocity.x, 10 - 0.125 * 4, 1e-2);
    assert_near(ball->motion.angular_velocity.y, -0.5 / (0.4 * RADIUS), 0.06);
    close_engine();
}
END_TEST

START_TEST(a_step_has_no_memory) {
    open_engine();
    body *heavy = put(ball_def(0.1, -1.97 * RADIUS, RADIUS, 30));
    body *light = put(ball_def(0, 0, RADIUS, 1));
    wg_pair pairs[] = {pair_of(heavy, light, 0.3, 0.5),
                       pair_of(light, put(wall_def(0, 0, RADIUS)), 0.3, 0.5)};
    heavy->motion.velocity.z = 3;
    heavy->force.z = 400;
    wg_motion start[] = {heavy->motion, light->motion};
    step(0.01, pairs, 2);
    wg_motion first[] = {heavy->motion, light->motion};
    for (int i = 0; i < 5; i++)
        step(0.002, pairs, 2);

    heavy->motion = start[0];
    light->motion = start[1];
    step(0.01, pairs, 2);
    ck_assert(same_motion(&heavy->motion, &first[0]) && same_motion(&light->motion, &first[1]));
    close_engine();
}
END_TEST

START_TEST(bodies_come_and_go_in_any_order) {
    enum {
        CROWD = 10000
    };
    open_engine();
    void **crowd = calloc(CROWD, sizeof *crowd);
    ck_assert_ptr_nonnull(crowd);
    for (int i = 0; i < CROWD; i++) {
        wg_body_def def = i % 2 ? ball_def(i, 5, RADIUS, 1) : wall_def(i, 9, RADIUS);
        crowd[i] = backend->add_body(engine, &def);
        ck_assert_ptr_nonnull(crowd[i]);
    }
    body *ball = put(ball_def(0, 0, RADIUS, 1));
    for (int i = 0; i < CROWD; i++)
        backend->remove_body(engine, crowd[i * 7 % CROWD]);
    free(crowd);
    ball->motion.velocity.x = 1;
    step(0.5, NULL, 0);
    assert_near(ball->motion.position.x, 0.5, 1e-6);
    close_engine();
}
END_TEST

void add_table_tests(const groups *tests) {
    tcase_add_test(tests->core, describes_itself);
    tcase_add_loop_test(tests->core, a_slow_body_moves_far_from_the_origin, 0, COUNT(steps));
    tcase_add_test(tests->core, a_step_covers_the_stated_travel);
    tcase_add_loop_test(tests->core, a_force_acts_for_one_step_before_the_move, 0, COUNT(steps));
    tcase_add_test(tests->spin, a_torque_turns_by_the_right_hand);
    tcase_add_loop_test(tests->spin, a_fast_spin_is_not_capped, 0, 2);
    tcase_add_loop_test(tests->core, a_contact_bounces_in_that_step, 0, COUNT(scales));
    tcase_add_loop_test(tests->core, a_bounce_comes_from_the_speed_before_forces, 0, 2);
    tcase_add_test(tests->core, a_listed_pair_that_is_apart_does_not_collide);
    tcase_add_test(tests->core, only_listed_pairs_collide);
    tcase_add_test(tests->solid, a_listed_flap_collides_only_while_it_is_in_the_engine);
    tcase_add_loop_test(tests->solid, a_flap_that_is_out_leaves_the_other_pairs_alone, 0, 2);
    tcase_add_loop_test(tests->core, balls_trade_momentum, 0, 3);
    tcase_add_test(tests->core, a_kinematic_body_yields_to_nothing);
    tcase_add_test(tests->spin, friction_follows_the_normal_impulse);
    if (backend->exact_resume)
        tcase_add_test(tests->core, a_step_has_no_memory);
    tcase_add_test(tests->core, bodies_come_and_go_in_any_order);
}
