/* A replay's bounds: on error, on memory, and on the size of what it writes. */
#include "random.h"
#include "recording.h"
#include "support.h"
#include "view.h"

#include <errno.h>
#include <stdlib.h>
#include <waygate/internal/vec.h>

#define SIZE_LIMIT 5000000L
#define HZ 60

static void place(wg_world *world, wg_entity entity, wg_vec3 position) {
    wg_transform transform = wg_transform_default();
    transform.position = position;
    ok(world, wg_set_transform(world, entity, &transform));
}

static void record(replay *recording) {
    for (wg_event event; wg_poll_event(recording->world, &event, sizeof event);)
        continue;
    replay_follow(recording);
}

static void assert_small(replay *recording) {
    bool (*const writers[])(replay *, FILE *) = {replay_write_html, replay_write_svg};
    for (int i = 0; i < COUNT(writers); i++) {
        FILE *file = tmpfile();
        ck_assert(file && writers[i](recording, file));
        ck_assert_int_lt(ftell(file), SIZE_LIMIT);
        fclose(file);
    }
    size_t bytes = 0;
    for (size_t i = 0; i < recording->scene.count; i++) {
        const path *curve = &recording->scene.items[i].path;
        bytes += curve->capacity * curve->width * sizeof(double);
        if (!curve->width)
            continue;
        ck_assert_double_eq(path_key(curve, 0)[KEY_TIME], 0);
        ck_assert_double_eq(path_key(curve, curve->count - 1)[KEY_TIME], recording->end);
    }
    ck_assert_uint_lt(bytes, SIZE_LIMIT);
}

/* A ball that bounces, as a function of time. */
static wg_vec3 bouncing(double time) {
    double phase = fmod(time, 2);
    return v3(time, 7 * phase * (2 - phase), 0);
}

static double worst_error(const path *curve, int frames) {
    double worst = 0;
    for (int frame = 0; frame <= frames; frame++) {
        double time = (double)frame / HZ;
        worst = greater(worst, fabs(path_position_at(curve, time).y - bouncing(time).y));
    }
    return worst;
}

START_TEST(a_path_stays_within_its_tolerance) {
    const int frames = 20 * HZ;
    path curve = {.width = KEY_ROTATION, .precision = 0.01};
    for (int frame = 0; frame <= frames; frame++) {
        double time = (double)frame / HZ;
        const double key[KEY_WIDTH] = {time, time, bouncing(time).y};
        ck_assert(path_add(&curve, key, 1));
    }
    size_t fine = curve.count;
    ck_assert_uint_lt(fine, frames / 3);
    ck_assert_double_le(worst_error(&curve, frames), 0.01);

    for (int coarseness = 2; coarseness <= 16; coarseness *= 2) {
        path_thin(&curve, coarseness);
        ck_assert_double_le(worst_error(&curve, frames), 2 * 0.01 * coarseness);
    }
    ck_assert_uint_lt(curve.count, fine / 2);
    free(curve.keys);
}
END_TEST

START_TEST(a_jump_outlasts_thinning_until_it_is_too_short_to_see) {
    path curve = {.width = KEY_ROTATION, .precision = 0.01};
    for (int frame = 0; frame <= 2 * HZ; frame++) {
        double key[KEY_WIDTH] = {(double)frame / HZ, (double)frame / HZ + (frame > HZ ? 5 : 0)};
        ck_assert(path_add(&curve, key, 1));
        key[KEY_POSITION] += 5;
        ck_assert(frame != HZ || path_add_jump(&curve, key, 1));
    }
    path_thin(&curve, 16);
    ck_assert(curve.count == 4 && path_jumps_to(&curve, 2));
    ck_assert_double_eq_tol(path_position_at(&curve, 0.99).x, 0.99, 1e-9);
    ck_assert_double_eq_tol(path_position_at(&curve, 1.01).x, 6.01, 1e-9);
    path_thin(&curve, 1024);
    ck_assert_uint_eq(curve.count, 2);
    free(curve.keys);
}
END_TEST

START_TEST(a_second_sample_at_one_time_replaces_the_first) {
    path curve = {.width = KEY_ROTATION, .precision = 0.01};
    const double keys[][KEY_WIDTH] = {{0, 9}, {0, 0}, {1, 9}, {1, 2}};
    for (int i = 0; i < COUNT(keys); i++)
        ck_assert(path_add(&curve, keys[i], 1));
    ck_assert_uint_eq(curve.count, 2);
    ck_assert_double_eq(path_position_at(&curve, 0.5).x, 1);
    free(curve.keys);
}
END_TEST

static wg_vec3 on_circuit(double angle) {
    return v3(400 * cos(angle), 40 * sin(3 * angle), 400 * sin(angle));
}

/* Ships that shake and tumble every frame, which no line fits, and take over 100,000 gates. */
START_TEST(ten_minutes_of_a_crowded_race_stay_small) {
    enum {
        SHIPS = 16,
        GATES = 24
    };
    wg_world *world = new_world(NULL);
    wg_race rules = wg_race_default();
    ok(world, wg_set_race(world, new_entity(world, NULL, NULL), &rules));
    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.radius = 40;
    for (; waypoint.index < GATES; waypoint.index++) {
        wg_entity gate = new_entity(world, NULL, NULL);
        place(world, gate, on_circuit(2 * WG_PI * (waypoint.index + 1) / GATES));
        ok(world, wg_set_waypoint(world, gate, &waypoint));
    }
    wg_entity ships[SHIPS];
    wg_track track = wg_track_default();
    track.laps = 280;
    track.miss_rule = WG_MISS_APPROACH;
    for (int i = 0; i < SHIPS; i++) {
        ships[i] = new_entity(world, NULL, "racer");
        place(world, ships[i], on_circuit(0));
        ok(world, wg_set_track(world, ships[i], &track));
    }

    replay *recording = replay_create(world, "race", 0);
    ck_assert_ptr_nonnull(recording);
    record(recording);
    uint64_t seed = 7;
    for (int frame = 1; frame <= 600 * HZ; frame++) {
        for (int i = 0; i < SHIPS; i++) {
            wg_vec3 at = on_circuit((3 + 0.01 * i) * frame / HZ);
            at.y += random_between(&seed, -5, 5);
            double half = random_between(&seed, 0, 6) / 2;
            wg_vec3 axis = v3_scale(v3_unit(at), sin(half));
            wg_quat turn = {axis.x, axis.y, axis.z, cos(half)};
            wg_move(world, ships[i], at, &turn);
        }
        ok(world, wg_update(world, 1.0 / HZ));
        record(recording);
    }
    assert_small(recording);
    ck_assert_double_gt(replay_trail_error(recording), 0);
    ck_assert_uint_eq(recording->tallies[WG_EVENT_REACHED].seen, SHIPS * GATES * track.laps);
    ck_assert_uint_lt(recording->tallies[WG_EVENT_REACHED].kept,
                      recording->tallies[WG_EVENT_REACHED].seen);
    ck_assert_uint_eq(recording->tallies[WG_EVENT_LAP_COMPLETED].kept, SHIPS * track.laps);
    ck_assert_uint_eq(recording->tallies[WG_EVENT_TRACK_COMPLETED].kept, SHIPS);
    /* The timing sheet is thinned too, but it ends on the library's own places. */
    ck_assert_double_gt(recording->timing.interval, 0);
    for (int i = 0; i < SHIPS; i++) {
        const racer *entrant = &recording->timing.racers[i];
        const wg_recorded_standing *last = &entrant->standings[entrant->standing_count - 1].facts;
        ck_assert(last->finished);
        ck_assert_uint_eq(recording->standings[last->place - 1], entrant->ship->entity);
    }
    replay_destroy(recording);
    wg_world_destroy(world);
}
END_TEST

/* Twelve balls rattle round a box with a gate in it, and never slow down. */
START_TEST(ten_minutes_of_multiball_stay_small) {
    wg_world *world = new_world(backend_at(0));
    const wg_vec2 corners[] = {{-6, -9}, {6, -8}, {7, 9}, {-6, 8}, {-6, -9}};
    wg_wall wall = wg_wall_default();
    wall.points = corners;
    wall.point_count = COUNT(corners);
    wall.restitution = 1.05;
    ok(world, wg_set_wall(world, new_entity(world, "Box", NULL), &wall));
    wg_gate gate = wg_gate_default();
    gate.balls = WG_BALLS_EACH;
    ok(world, wg_set_gate(world, new_entity(world, "Gate", NULL), &gate));
    ok(world, wg_set_max_speed(world, 20));
    wg_mesh mesh = wg_mesh_default();
    mesh.primitive = WG_PRIMITIVE_SPHERE;
    mesh.diameter = 0.8;
    wg_physics physics = wg_physics_default();
    physics.restitution = 1;
    physics.friction = 0;
    for (int i = 0; i < 12; i++) {
        wg_entity ball = new_entity(world, NULL, "ball");
        mesh.position = v3(0.9 * i - 5, 0.4, 4);
        physics.velocity = v3(15 * sin(i), 0, -15 * cos(i));
        ok(world, wg_set_mesh(world, ball, &mesh));
        ok(world, wg_set_physics(world, ball, &physics));
    }

    replay *recording = replay_create(world, "multiball", 0);
    ck_assert_ptr_nonnull(recording);
    record(recording);
    for (int frame = 0; frame < 600 * HZ; frame++) {
        ok(world, wg_step(world, 1.0 / HZ));
        record(recording);
    }
    assert_small(recording);
    ck_assert_uint_gt(recording->tallies[WG_EVENT_PASSED].kept, 100);
    /* Every bounce is still there, to a twentieth of a ball. */
    ck_assert_double_le(recording->coarseness, 4);
    replay_destroy(recording);
    wg_world_destroy(world);
}
END_TEST

/* Of a recording with one platform of the game's, whose arrow points `up`. */
static view view_of_platform(wg_model_shape_type type, wg_vec3 up) {
    const wg_model_shape shapes[] = {{.type = type, .vector = {9, 0, 1}, .rotation = QUAT_IDENTITY},
                                     {.type = WG_MODEL_LINE, .guide = true, .vector = up}};
    const wg_recorded_pose pose = {.rotation = QUAT_IDENTITY};
    const wg_model platform = {.name = "platform 1",
                               .kind = WG_DRAW_GATE,
                               .until = 1,
                               .stays = true,
                               .shapes = shapes,
                               .shape_count = 2,
                               .poses = &pose,
                               .pose_count = 1};
    wg_world *world = new_world(NULL);
    replay *recording = replay_create(world, "level", 0);
    ck_assert_ptr_nonnull(recording);
    replay_add(recording,
               &(wg_recording){.world = world, .end = 1, .models = &platform, .model_count = 1});
    ck_assert(replay_seal(recording));
    view sight;
    view_choose(&sight, recording, 1.5);
    replay_destroy(recording);
    wg_world_destroy(world);
    return sight;
}

START_TEST(a_game_with_platforms_is_shown_the_right_way_up) {
    for (int sign = -1; sign <= 1; sign += 2) {
        view flat = view_of_platform(WG_MODEL_LINE, v3(0, 0, sign));
        ck_assert(flat.side_on && flat.right.x > 0.99 && flat.up.z * sign > 0.99);
    }
    view y_up = view_of_platform(WG_MODEL_BOX, v3(0, 1, 0));
    ck_assert(!y_up.table && !y_up.z_up && view_of_platform(WG_MODEL_BOX, v3(0, 0, 1)).z_up);
}
END_TEST

START_TEST(a_failed_write_is_reported) {
    wg_world *world = new_world(NULL);
    replay *recording = replay_create(world, "empty", 0);
    FILE *file = fopen(SOURCE_DIR "/LICENSE", "r");
    ck_assert(recording && file);
    errno = 0;
    ck_assert(!(_i ? replay_write_svg : replay_write_html)(recording, file));
    ck_assert_int_eq(errno, EBADF);
    fclose(file);
    replay_destroy(recording);
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_game_with_platforms_is_shown_the_right_way_up);
    tcase_add_test(tests, a_path_stays_within_its_tolerance);
    tcase_add_test(tests, a_jump_outlasts_thinning_until_it_is_too_short_to_see);
    tcase_add_test(tests, a_second_sample_at_one_time_replaces_the_first);
    tcase_add_test(tests, ten_minutes_of_a_crowded_race_stay_small);
    tcase_add_test(tests, ten_minutes_of_multiball_stay_small);
    tcase_add_loop_test(tests, a_failed_write_is_reported, 0, 2);
}
