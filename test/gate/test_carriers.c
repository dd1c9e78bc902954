/* Gates that ride on an entity, in owned worlds. */
#include "platform.h"

#include "allocations.h"
#include "random.h"
#include <string.h>

static wg_world *world;
static wg_entity lift, gate;

typedef enum drive {
    KINEMATIC,
    BY_HAND
} drive;

static void begin(const wg_backend *backend, drive way, wg_rule rule) {
    world = new_level(backend);
    lift = new_entity(world, "Lift", NULL);
    wg_transform pose = wg_transform_default();
    ok(world, wg_set_transform(world, lift, &pose));
    if (way == KINEMATIC) {
        /* It lies inside the flap, below any rider. */
        wg_mesh mesh = wg_mesh_default();
        mesh.diameter = 0.01;
        mesh.primitive = WG_PRIMITIVE_SPHERE;
        ok(world, wg_set_mesh(world, lift, &mesh));
        wg_physics physics = wg_physics_default();
        physics.motion_type = WG_KINEMATIC;
        ok(world, wg_set_physics(world, lift, &physics));
    }
    gate = add_platform(world, "Gate", 1, 9, 0);
    edit(world, gate, gate, balls, WG_BALLS_EACH);
    edit(world, gate, gate, rule, rule);
    edit(world, gate, gate, carrier, lift);
}

static void end(void) {
    wg_world_destroy(world);
    world = NULL;
}

static tally drive_for(drive way, wg_vec3 velocity, double spin, int frames, double seconds) {
    if (way == KINEMATIC) {
        ok(world, wg_set_velocity(world, lift, velocity));
        ok(world, wg_set_angular_velocity(world, lift, v3(0, spin, 0)));
        return play(world, frames, seconds);
    }
    tally total = {0};
    for (int frame = 0; frame < frames; frame++) {
        wg_motion now = motion_of(world, lift);
        wg_quat turned = quat_mul(quat_about(v3(0, 1, 0), spin * seconds), now.rotation);
        ok(world, wg_move(world, lift, v3_madd(now.position, velocity, seconds), &turned));
        tally counted = play(world, 1, seconds);
        total.passed += counted.passed;
        total.blocked += counted.blocked;
    }
    return total;
}

static wg_vec3 on_lift(wg_entity entity) {
    wg_motion frame = motion_of(world, lift);
    return quat_rotate(quat_inverse(frame.rotation),
                       v3_sub(motion_of(world, entity).position, frame.position));
}

START_TEST(a_lift_carries_its_rider_every_way) {
    static const wg_vec3 velocities[] = {{2, 0, 0}, {0, 0, -1}, {0, 0, -30}, {-2, 0, 2}};
    for (int i = 0; i < 4 * COUNT(velocities); i++) {
        begin(backend_at(_i), (drive)(i & 1), (wg_rule)(i >> 1 & 1));
        wg_entity rider = add_crate(world, 5, 0.6, 0.6, 0.6);
        play(world, 30, FRAME);
        wg_vec3 velocity = velocities[i / 4];
        ck_assert_int_eq(drive_for((drive)(i & 1), velocity, 0, 120, FRAME).passed, 0);
        ck_assert_msg(fabs(on_lift(rider).z + 0.3) < 0.02 && fabs(on_lift(rider).x - 5) < 0.7,
                      "case %d: the rider is at %g, %g", i, on_lift(rider).x, on_lift(rider).z);
        ck_assert_double_lt(v3_length(v3_sub(motion_of(world, rider).velocity, velocity)), 0.02);
        wg_vec3 flap = motion_of(world, flap_of(world, gate).entity).velocity;
        ck_assert_double_lt(v3_length(v3_sub(flap, velocity)), 1e-6);
        end();
    }
}
END_TEST

START_TEST(a_turning_flap_bats_a_ball) {
    for (int i = 0; i < 4; i++) {
        begin(backend_at(_i), (drive)(i & 1), (wg_rule)(i >> 1));
        ok(world, wg_set_gravity(world, V3_ZERO));
        wg_entity ball = add_ball(world, 5, 1, 0);
        ck_assert_int_eq(drive_for((drive)(i & 1), V3_ZERO, 4, 4, FRAME).blocked, 1);
        wg_quat back = quat_inverse(motion_of(world, lift).rotation);
        ck_assert_double_eq_tol(-quat_rotate(back, motion_of(world, ball).velocity).z,
                                4 * on_lift(ball).x, 0.5);
        end();
    }
}
END_TEST

/* A flap that runs at a ball is a ball that runs at a flap. */
START_TEST(the_promise_holds_in_the_carriers_frame) {
    uint64_t random = 1;
    for (int i = 0; i < 200; i++) {
        drive way = (drive)(i & 1);
        begin(backend_at(_i), way, (wg_rule)(i >> 1 & 1));
        ok(world, wg_set_gravity(world, V3_ZERO));
        double seconds = 1 / random_magnitude(&random, 10, 1000);
        double speed = random_magnitude(&random, 0.3, 40) / (seconds < 0.01 ? 0.01 : seconds);
        wg_entity ball = i % 5 ? add_ball(world, random_between(&random, 2, 8), -2, 0)
                               : add_crate(world, random_between(&random, 2, 8), -2, 0.4, 0.6);
        int frames = 1 + (int)(4 / (speed * seconds));
        ck_assert_int_eq(drive_for(way, v3(0, 0, speed), 0, frames, seconds).passed, 1);
        ck_assert_msg(v3_is_zero(motion_of(world, ball).velocity), "shot %d is slowed", i);
        for (int frame = 0; frame < 2 * frames; frame++) {
            drive_for(way, v3(0, 0, -speed), 0, 1, seconds);
            ck_assert_msg(on_lift(ball).z < -0.1, "shot %d leaks", i);
        }
        end();
    }
}
END_TEST

static void wave_lift(wg_world *level) {
    double time = wg_time(level);
    wg_entity waved = wg_entity_find(level, "Lift");
    wg_quat turn = quat_about(v3(0, 1, 0), 0.1 * sin(3 * time));
    if (wg_has_component(level, waved, WG_PHYSICS))
        ok(level, wg_set_velocity(level, waved, v3(cos(time), 0, 3 * sin(5 * time))));
    else
        ok(level, wg_move(level, waved, v3(sin(time), 0, sin(4 * time)), &turn));
}

START_TEST(a_ride_resumes_exactly) {
    for (int i = 0; i < 4; i++) {
        begin(backend_at(_i), (drive)(i & 1), (wg_rule)(i >> 1));
        add_ball(world, 3, 1, 0);
        add_ball(world, 5, -2, 9);
        add_crate(world, 7, 1, 0.5, 0.5);
        for (int part = 0; part < 25; part++)
            assert_resumes(world, backend_at(_i), 5, wave_lift);
        end();
    }
}
END_TEST

START_TEST(a_ride_allocates_nothing) {
    begin(backend_at(0), BY_HAND, WG_RULE_SHAPE);
    add_crate(world, 5, 0.25, 0.5, 0.5);
    drive_for(BY_HAND, v3(1, 0, -1), 0, 10, FRAME);
    long before = allocations;
    drive_for(BY_HAND, v3(1, 0, -1), 0.1, 100, FRAME);
    ck_assert_int_eq(allocations, before);
    end();
}
END_TEST

START_TEST(a_teleport_places_a_gate_and_sweeps_nothing) {
    begin(backend_at(_i), BY_HAND, WG_RULE_SHAPE);
    ok(world, wg_set_gravity(world, V3_ZERO));
    wg_entity ball = add_ball(world, 5, 2, 0);
    play(world, 1, FRAME);
    ok(world, wg_teleport(world, lift, v3(0, 0, -4), NULL));
    ck_assert(!is_shut(world, gate, ball));
    ok(world, wg_teleport(world, lift, v3(0, 0, -2), NULL));
    ck_assert_int_eq(play(world, 2, FRAME).passed, 0);
    ok(world, wg_teleport(world, lift, V3_ZERO, NULL));
    ck_assert_int_eq(play(world, 2, FRAME).passed, 0);
    ck_assert(is_shut(world, gate, ball) && side_of(world, ball) == 2);
    end();
}
END_TEST

START_TEST(a_flap_never_touches_a_carrier_that_is_a_ball) {
    world = new_level(backend_at(_i));
    wg_entity cart = add_crate(world, 0, 0, 2, 2);
    gate = add_platform(world, "Roof", -1, 1, -0.9);
    edit(world, gate, gate, carrier, cart);
    play(world, 60, FRAME);
    ck_assert_double_eq_tol(speed_of(world, cart), -GRAVITY, 1e-4);
    ck_assert(!is_shut(world, gate, cart));
    end();
}
END_TEST

static void find_line(void *user, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    if (style->kind == WG_DRAW_GATE && !style->guide)
        *(wg_vec3 *)user = v3_lerp(from, to, 0.5);
}

START_TEST(a_tilted_carrier_serves_in_three_dimensions_and_is_refused_on_a_plane) {
    wg_quat z_up = quat_about(v3(1, 0, 0), WG_PI / 2);
    begin(backend_at(_i), BY_HAND, WG_RULE_STRIP);
    if (backend_at(_i)->planar) {
        refused(world, wg_move(world, lift, v3(1, 0, 0), &z_up), WG_ERROR_INVALID, "Lift turned");
        wg_transform pose = wg_transform_default();
        pose.rotation = z_up;
        refused(world, wg_set_transform(world, lift, &pose), WG_ERROR_INVALID, "Lift turned");
        ck_assert(motion_of(world, lift).position.x == 0 && motion_of(world, lift).rotation.w == 1);
        ok(world, wg_use_backend(world, NULL));
        ok(world, wg_set_transform(world, lift, &pose));
        refused(world, wg_use_backend(world, backend_at(_i)), WG_ERROR_INVALID, "Lift turned");
        ck_assert_ptr_null(wg_backend_name(world));
        end();
        return;
    }
    ok(world, wg_teleport(world, lift, v3(0, 10, 0), &z_up));
    ok(world, wg_set_gravity(world, v3(0, -GRAVITY, 0)));
    wg_entity ball = add_ball(world, 0, 0, 0);
    ok(world, wg_teleport(world, ball, v3(5, 8, RADIUS), NULL));
    ok(world, wg_set_velocity(world, ball, v3(0, 10, 0)));
    ck_assert_int_eq(play(world, 120, FRAME).passed, 1);
    ck_assert_double_eq_tol(motion_of(world, ball).position.y, 10 + RADIUS, 0.02);

    wg_vec3 middle = V3_ZERO;
    wg_canvas canvas = {.size = sizeof canvas, .user = &middle, .line = find_line};
    ok(world, wg_draw(world, &canvas));
    ck_assert_double_lt(v3_length(v3_sub(middle, v3(5, 10, 0))), 1e-9);
    ck_assert_double_eq_tol(motion_of(world, flap_of(world, gate).entity).position.z, 0.45, 1e-9);
    end();
}
END_TEST

START_TEST(a_ball_goes_under_a_raised_gate_in_three_dimensions) {
    for (int i = 0; i < 4; i++) {
        bool raised = i & 1;
        begin(backend_at(_i), BY_HAND, (wg_rule)(i >> 1));
        ok(world, wg_set_gravity(world, V3_ZERO));
        ok(world, wg_teleport(world, lift, v3(0, raised ? 3 : 0, 0), NULL));
        wg_entity ball = add_ball(world, 5, 3, -5);
        tally events = play(world, 60, FRAME);
        bool under = raised && !backend_at(_i)->planar;
        ck_assert_int_eq(events.blocked, !under);
        ck_assert_int_eq(side_of(world, ball) < -1.9, under);
        ck_assert(!under || events.passed == 0);
        end();
    }
}
END_TEST

START_TEST(a_tremor_is_no_arrival_even_across_a_resume) {
    for (int rule = 0; rule < 2; rule++) {
        begin(backend_at(_i), BY_HAND, (wg_rule)rule);
        wg_entity rider = add_crate(world, 5, 1, 0.8, 0.8);
        ck_assert_int_eq(play(world, 40, FRAME).blocked, 1);
        for (int i = 0; i < 3; i++) {
            ok(world, wg_set_velocity(world, rider, v3(0, 0, -1.1)));
            ck_assert_int_eq(play(world, 4, FRAME).blocked, 0);
            ck_assert_double_gt(side_of(world, rider), 0.42);
            assert_resumes(world, backend_at(_i), 2, NULL);
            ck_assert_int_eq(play(world, 20, FRAME).blocked, 0);
        }
        ok(world, wg_set_velocity(world, rider, v3(0, 0, -1.1)));
        play(world, 4, FRAME);
        assert_resumes(world, backend_at(_i), 20, NULL);
        ok(world, wg_set_velocity(world, rider, v3(0, 0, -2.5)));
        ck_assert_int_eq(play(world, 40, FRAME).blocked, 1);
        end();
    }
}
END_TEST

START_TEST(a_bad_carrier_is_named_and_changes_nothing) {
    begin(backend_at(0), BY_HAND, WG_RULE_SHAPE);
    wg_entity gone = new_entity(world, NULL, NULL);
    ok(world, wg_entity_remove(world, gone));
    wg_gate def;
    ok(world, wg_get_gate(world, gate, &def));
    def.carrier = gone;
    refused(world, wg_set_gate(world, gate, &def), WG_ERROR_STALE, "Gate.PinballGate.carrier");
    def.carrier = flap_of(world, gate).entity;
    refused(world, wg_set_gate(world, gate, &def), WG_ERROR_INVALID, "Gate_flap");

    static const char *const scenes[][2] = {
        {"{\"G\": {\"components\": {\"PinballGate\": {\"carrier\": \"Nobody\"}}}}", "Nobody"},
        {"{\"G\": {\"components\": {\"PinballGate\": {\"carrier\": \"G_flap\"}}}}", "G_flap"},
        {"{\"G\": {\"components\": {\"PinballGate\": {\"carrier\": \"Table\"}}}, \"Table\": "
         "{\"components\": {\"MeshPrimitive\": {\"rotation\": [0.1, 0, 0]}}}}",
         "Table turned"}};
    for (int i = 0; i < COUNT(scenes); i++)
        refused(world, wg_load_memory(world, scenes[i][0], strlen(scenes[i][0]), NULL),
                WG_ERROR_INVALID, scenes[i][1]);
    ok(world, wg_get_gate(world, gate, &def));
    ck_assert(def.carrier == lift);
    end();
}
END_TEST

START_TEST(removing_a_carrier_removes_its_gates_and_theirs) {
    begin(backend_at(0), KINEMATIC, WG_RULE_SHAPE);
    wg_entity outer = add_platform(world, "Outer", 0, 1, 5);
    wg_entity apart = add_platform(world, "Apart", 0, 1, 9);
    edit(world, outer, gate, carrier, gate);
    edit(world, apart, gate, carrier, apart);
    wg_gate ring = wg_gate_default();
    ring.carrier = outer;
    ok(world, wg_set_gate(world, lift, &ring));
    play(world, 1, FRAME);
    ok(world, wg_entity_remove(world, lift));
    ck_assert_int_eq(wg_entity_count(world), 2);
    play(world, 1, FRAME);
    ok(world, wg_entity_remove(world, apart));
    ck_assert_int_eq(wg_entity_count(world), 0);
    end();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_bad_carrier_is_named_and_changes_nothing);
    tcase_add_test(tests, removing_a_carrier_removes_its_gates_and_theirs);
    add_backend_test(tests, a_lift_carries_its_rider_every_way);
    add_backend_test(tests, a_turning_flap_bats_a_ball);
    add_backend_test(tests, the_promise_holds_in_the_carriers_frame);
    add_backend_test(tests, a_ride_resumes_exactly);
    add_backend_test(tests, a_ball_goes_under_a_raised_gate_in_three_dimensions);
    add_backend_test(tests, a_tremor_is_no_arrival_even_across_a_resume);
    tcase_add_test(tests, a_ride_allocates_nothing);
    add_backend_test(tests, a_teleport_places_a_gate_and_sweeps_nothing);
    add_backend_test(tests, a_flap_never_touches_a_carrier_that_is_a_ball);
    add_backend_test(tests, a_tilted_carrier_serves_in_three_dimensions_and_is_refused_on_a_plane);
}
