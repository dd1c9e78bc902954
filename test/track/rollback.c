/* Random races with every rule in play. Saves and snapshots must change nothing, bit for bit. */
#include "course.h"
#include "random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    RACERS = 3,
    FRAMES = 400,
};

static wg_vec3 jittered(uint64_t *seed, wg_vec3 point, double reach) {
    point.x += random_between(seed, -reach, reach);
    point.z += random_between(seed, -reach, reach);
    return point;
}

static course *random_race(uint64_t seed) {
    course *c = round_race(NULL, 1 + random_below(&seed, 3));
    add_rival(c, "B", on_circle(-0.01));
    add_rival(c, "C", on_circle(-0.02));
    for (int i = 0; i < 4; i++) {
        wg_entity gate = c->gates[i];
        EDIT(c, gate, waypoint, shape, (wg_waypoint_shape)random_below(&seed, 3));
        EDIT(c, gate, waypoint, oriented, random_below(&seed, 2));
        if (random_below(&seed, 2)) {
            wg_vec3 center = jittered(&seed, on_circle((i + 1) / 4.0), 10);
            gate = add_ring(c, i, center, waypoint_of(c, gate).forward, 6);
            EDIT(c, gate, waypoint, alternative, true);
        }
        wg_vec3 via[5];
        for (int n = 0; n < COUNT(via); n++)
            via[n] = jittered(&seed, on_circle((i + n / 5.0) / 4), 8);
        set_via(c, gate, via, random_below(&seed, COUNT(via) + 1));
    }
    wg_race race = wg_race_default();
    race.countdown = random_below(&seed, 3);
    race.start = (wg_start)random_below(&seed, 2);
    race.on_miss = (wg_on_miss)(random_below(&seed, 4) > 0);
    race.penalty = 1.5;
    race.time_limit = 25 * random_below(&seed, 2);
    race.finish_with_leader = random_below(&seed, 2);
    ok(c->world, wg_set_race(c->world, c->race, &race));
    ok(c->world, wg_enable_event(c->world, WG_EVENT_PLACE_CHANGED, true));
    ok(c->world, wg_enable_event(c->world, WG_EVENT_WRONG_WAY_CHANGED, true));
    return c;
}

static wg_entity racer_at(const course *c, int i) {
    return i ? wg_entity_find(c->world, i == 1 ? "B" : "C") : c->player;
}

/* The racers surge, weave and back up, and now and then a steward steps in. */
static void steer(course *c, uint64_t seed, int frame) {
    seed = seed * FRAMES + (uint64_t)frame;
    for (int i = 0; i < RACERS; i++) {
        double laps = frame / (110.0 + 25 * i) + 0.1 * i * sin(frame / 8.0) - 0.2;
        wg_move(c->world, racer_at(c, i), jittered(&seed, on_circle(laps), 2 + 2 * i), NULL);
    }
    wg_quat swing = turn_about(AT(0, 1, 0), 0.3 * sin(frame / 5.0));
    wg_move(c->world, c->gates[1], jittered(&seed, on_circle(0.5), 2), &swing);
    wg_entity chosen = racer_at(c, random_below(&seed, RACERS));
    int act = random_below(&seed, 600);
    if (act < 6)
        wg_respawn(c->world, chosen);
    else if (act < 10)
        wg_skip_gate(c->world, chosen);
    else if (act == 10)
        wg_retire(c->world, chosen);
    else if (act == 11)
        wg_restart_racer(c->world, chosen);
}

typedef struct outcome {
    uint64_t hash;
    int events;
    bool sound;
} outcome;

static void note(outcome *seen, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        seen->hash = (seen->hash ^ bits ^ bits >> 32) * 0x100000001B3;
        seen->sound &= isfinite(numbers[i]) != 0;
    }
}

static void drain(course *c, outcome *seen) {
    for (wg_event e; wg_poll_event(c->world, &e, sizeof e); seen->events++)
        note(seen, (double[]){e.type, e.time, e.index, e.missed_by, e.race_time, e.place}, 6);
}

static void run_frame(course *c, outcome *seen) {
    drain(c, seen);
    seen->sound &= wg_update(c->world, 0.1) == WG_OK;
    drain(c, seen);
    for (int i = 0; i < RACERS; i++) {
        wg_progress p;
        seen->sound &= wg_get_progress(c->world, racer_at(c, i), &p, sizeof p) == WG_OK;
        note(seen,
             (double[]){p.track_distance, p.gap_to_leader, p.gap_ahead, p.race_time, p.best_lap,
                        p.wrong_way, p.distance, p.countdown},
             8);
    }
}

/* Each is made between the game's moves and the frame, when the most is pending. */
typedef enum interruption {
    NONE,
    SAVES,
    SNAPSHOTS,
    ANOTHER_WORLD
} interruption;

static uint64_t state_hash(const course *c) {
    uint64_t hash = 0;
    ok(c->world, wg_state_hash(c->world, &hash));
    return hash;
}

/* As a server corrects a client that has the same scene, with other ids and another past. */
static course *go_on_elsewhere(course *server, uint64_t seed, void *buffer, size_t size) {
    course *client = random_race(seed);
    reload(client);
    for (int frame = 0; frame < 60; frame++) {
        steer(client, seed + 1, frame);
        run_frame(client, &(outcome){0});
    }
    ck_assert_uint_ne(state_hash(client), state_hash(server));
    ok(server->world, wg_snapshot(server->world, buffer, size, NULL));
    ok(client->world, wg_restore(client->world, buffer, size));
    ck_assert_uint_eq(state_hash(client), state_hash(server));
    end_course(server);
    return client;
}

static outcome play(uint64_t seed, interruption kind) {
    course *c = random_race(seed);
    outcome seen = {.sound = true};
    size_t size = 0;
    ok(c->world, wg_snapshot_size(c->world, &size));
    void *buffer = malloc(size);
    for (int frame = 0; frame < FRAMES; frame++) {
        steer(c, seed, frame);
        bool interrupts = frame % 23 == (int)(seed % 23);
        if (interrupts && kind == SAVES)
            reload(c);
        if (interrupts && kind == SNAPSHOTS) {
            drain(c, &seen);
            ok(c->world, wg_snapshot(c->world, buffer, size, NULL));
            for (int i = 0; i < 30; i++) {
                run_frame(c, &(outcome){0});
                steer(c, seed + 1, frame + i);
            }
            ok(c->world, wg_reset_race(c->world));
            story(c);
            ok(c->world, wg_restore(c->world, buffer, size));
        }
        if (interrupts && kind == ANOTHER_WORLD) {
            drain(c, &seen);
            c = go_on_elsewhere(c, seed, buffer, size);
        }
        run_frame(c, &seen);
        note(&seen, &(double){(double)(state_hash(c) >> 11)}, 1);
    }
    free(buffer);
    end_course(c);
    return seen;
}

START_TEST(a_race_resumes_exactly) {
    int events = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        outcome plain = play(seed, NONE);
        outcome resumed = play(seed, (interruption)_i);
        ck_assert_msg(plain.sound && resumed.sound, "seed %d fails", (int)seed);
        ck_assert_msg(plain.hash == resumed.hash, "seed %d differs", (int)seed);
        events += plain.events;
    }
    ck_assert_int_ge(events, 40 * 20);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_race_resumes_exactly, SAVES, ANOTHER_WORLD + 1);
}
