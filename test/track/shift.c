/* Shifting the origin of a race, and of a table. */
#include "../native/game.h"
#include "course.h"

#include <math.h>
#include <string.h>

static const wg_vec3 offset = {4096, 0, -10000};

static wg_vec3 shifted(wg_vec3 point) {
    return AT(point.x + offset.x, point.y + offset.y, point.z + offset.z);
}

START_TEST(a_shift_moves_starts_and_routes_and_sweeps_nothing) {
    course *c = straight_race(any_backend(_i));
    set_via(c, c->gates[1], (wg_vec3[]){{0, 0, 120}, {40, 0, 150}, {0, 0, 180}}, 3);
    fly(c, c->player, AT(0, 0, 110));
    glide(c, c->gates[2], AT(0, 0, 290));
    glide(c, c->player, AT(20, 0, 135));
    ok(c->world, wg_shift_origin(c->world, offset));
    expect(run_frames(c, 1, 1), "");
    assert_vector(waypoint_of(c, c->gates[1]).via[1], shifted(AT(40, 0, 150)));
    ck_assert_double_eq_tol(progress_of(c, c->player).track_distance, 145, 1e-6);

    ok(c->world, wg_respawn(c->world, c->player));
    assert_vector(motion_of(c->world, c->player).position, shifted(AT(0, 0, 100)));
    expect(fly(c, c->player, shifted(AT(0, 0, 295))), "r1 r2 done");
    ok(c->world, wg_reset_race(c->world));
    assert_vector(motion_of(c->world, c->player).position, offset);
    end_course(c);
}
END_TEST

START_TEST(a_restore_undoes_a_later_shift) {
    static char buffer[8192];
    course *c = straight_race(NULL);
    set_via(c, c->gates[0], &AT(0, 0, 50), 1);
    fly(c, c->player, AT(0, 0, 60));
    ok(c->world, wg_snapshot(c->world, buffer, sizeof buffer, NULL));
    ok(c->world, wg_shift_origin(c->world, AT(1, 2, 3)));
    ok(c->world, wg_restore(c->world, buffer, sizeof buffer));
    assert_vector(waypoint_of(c, c->gates[0]).via[0], AT(0, 0, 50));
    expect(fly(c, c->player, AT(0, 0, 300)), "r0 r1 r2 done");
    end_course(c);
}
END_TEST

/* One ball goes through the gate, off the wall, and back off the shut gate. Another hits a post. */
static const char table[] =
    "{'Ball': {'tags': ['ball'], 'components': {"
    "   'MeshPrimitive': {'primitive': 'sphere', 'diameter': 0.5, 'position': [0, 0.25, -2]},"
    "   'Physics': {'restitution': 1, 'friction': 0, 'velocity': [0, 0, 6.137]}}},"
    " 'Other': {'components': {'Transform6DOF': {'x': 5, 'y': 0.5},"
    "   'Physics': {'restitution': 1, 'friction': 0, 'velocity': [0, 0, 3.137]}}},"
    " 'Post': {'components': {'Transform6DOF': {'x': 5, 'y': 0.5, 'z': 3},"
    "   'Physics': {'motionType': 'static', 'restitution': 1}}},"
    " 'Gate': {'components': {'PinballGate': {'from': [-1, 0], 'to': [1, 0],"
    "   'passDir': [0, 1], 'ballRadius': 0.25}}},"
    " 'Wall': {'components': {'PinballWall': {'points': [[-2, 3], [2, 3]], 'restitution': 1}}}}";

/* Engines 0 and 1 are a game's, in which waygate builds. The rest are owned. */
static game open_table(int engine) {
    if (engine < ENGINES)
        return game_of(engine, table);
    char text[sizeof table];
    for (size_t i = 0; i < sizeof table; i++)
        text[i] = (char)(table[i] == '\'' ? '"' : table[i]);
    game play = {.world = new_world(backend_at(engine - ENGINES))};
    ok(play.world, wg_load_memory(play.world, text, strlen(text), NULL));
    return play;
}

static void play_table(int engine, int shift_frame, wg_vec3 ends[2]) {
    game play = open_table(engine);
    wg_world *world = play.world;
    for (int frame = 0; frame < 120; frame++) {
        if (frame == shift_frame)
            ok(world, wg_shift_origin(world, AT(8, 0, -16)));
        if (engine < ENGINES)
            game_step(&play, FRAME);
        else
            ok(world, wg_step(world, FRAME));
    }
    int passes = 0;
    for (wg_event event; wg_poll_event(world, &event, sizeof event);)
        passes++;
    ck_assert_int_eq(passes, 1);
    refused(world, wg_shift_origin(world, AT(0, 1, 0)), WG_ERROR_STATE, "only along x and z");
    refused(world, wg_shift_origin(world, AT(1.5e9, 0, 0)), WG_ERROR_INVALID, "beyond 1e9");
    refused(world, wg_shift_origin(world, AT(NAN, 0, 0)), WG_ERROR_INVALID, "offset");
    ends[0] = motion_named(&play, "Ball").position;
    ends[1] = motion_named(&play, "Other").position;
    if (engine < ENGINES)
        game_close(&play);
    else
        wg_world_destroy(world);
}

START_TEST(a_shift_moves_bodies_walls_and_gates) {
    wg_vec3 plain[2];
    play_table(_i, -1, plain);
    ck_assert(plain[0].z > 0 && plain[0].z < 3 && plain[1].z < 2);
    for (int frame = 0; frame < 120; frame += 10) {
        wg_vec3 moved[2];
        play_table(_i, frame, moved);
        for (int i = 0; i < 2; i++)
            ck_assert_double_lt(
                distance_between(moved[i], AT(plain[i].x + 8, plain[i].y, plain[i].z - 16)), 0.01);
    }
}
END_TEST

START_TEST(a_gate_on_a_games_body_is_swept_across_a_shift) {
    game play = game_of(
        _i,
        "{'Ship': {'tags': ['player'], 'components': {'Transform6DOF': {}, 'WaypointTrack': {}}},"
        " 'Ring': {'components': {'Transform6DOF': {'z': 10}, 'Waypoint': {'shape': 'ring'},"
        "   'Physics': {'motionType': 'kinematic', 'velocity': [0, 0, -16]}}}}");
    game_run(&play, 37);
    ok(play.world, wg_shift_origin(play.world, offset));
    game_run(&play, 1);
    wg_event event;
    ck_assert(wg_poll_event(play.world, &event, sizeof event) && event.type == WG_EVENT_REACHED);
    assert_near(event.time, 10.0 / 16);
    game_close(&play);
}
END_TEST

void add_tests(TCase *tests) {
    add_course_test(tests, a_shift_moves_starts_and_routes_and_sweeps_nothing);
    tcase_add_test(tests, a_restore_undoes_a_later_shift);
    tcase_add_loop_test(tests, a_shift_moves_bodies_walls_and_gates, 0, ENGINES + backend_count());
    tcase_add_loop_test(tests, a_gate_on_a_games_body_is_swept_across_a_shift, 0, ENGINES);
}
