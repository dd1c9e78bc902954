/* The demo scenes in stock engine worlds, as `waygate run --native` has them. */
#include "autopilot.h"
#include "native.h"
#include "random.h"
#include "support.h"

#include <pthread.h>
#include <string.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>

#define FRAME (1.0 / 60)
#define SCENES SOURCE_DIR "/demos/scenes/"

typedef struct session {
    wg_world *world;
    native *host;
} session;

/* It asserts nothing, since threads call it. A failure shows in the first step. */
static session start(int engine, const char *path) {
    session run = {wg_world_create(), NULL};
    if (wg_use_backend(run.world, backend_at(engine)) == WG_OK &&
        wg_load_file(run.world, path, NULL) == WG_OK)
        native_open(run.world, &run.host);
    return run;
}

static void finish(session *run) {
    wg_world_destroy(run->world);
    native_close(run->host);
}

typedef struct outcome {
    int engine;
    int passes, leaks, errors;
    wg_vec3 ends; /* the sum of where the balls ended */
} outcome;

/* Whether a move went backwards through the gate's opening. */
static bool leaks(const wg_gate *gate, wg_vec3 from, wg_vec3 to) {
    double before = wg_gate_side(gate->from, gate->to, gate->pass_dir, (wg_vec2){from.x, from.z});
    double after = wg_gate_side(gate->from, gate->to, gate->pass_dir, (wg_vec2){to.x, to.z});
    if (before < 0 || after >= 0)
        return false;
    double share = before / (before - after);
    wg_vec2 crossing = {from.x + share * (to.x - from.x), from.z + share * (to.z - from.z)};
    return wg_gate_level(gate->from, gate->to, crossing, 1e-9);
}

static void shoot(outcome *result, double speed) {
    session run = start(result->engine, SCENES "pinball.json");
    wg_entity ball = wg_first_tagged(run.world, "ball");
    wg_entity lane = wg_entity_find(run.world, "Lane_Gate");
    wg_set_velocity(run.world, ball, (wg_vec3){0, 0, -speed});
    wg_motion now = {0};
    for (int frame = 0; frame < 300; frame++) {
        wg_gate gate;
        wg_motion before;
        if (wg_get_gate(run.world, lane, &gate) || wg_get_motion(run.world, ball, &before) ||
            native_step(run.host, FRAME) || wg_get_motion(run.world, ball, &now)) {
            result->errors++;
            break;
        }
        result->leaks += gate.solid && leaks(&gate, before.position, now.position);
        for (wg_event event; wg_poll_event(run.world, &event, sizeof event);)
            result->passes += event.type == WG_EVENT_PASSED && event.crossed;
    }
    result->ends.x += now.position.x;
    result->ends.z += now.position.z;
    finish(&run);
}

enum {
    SHOTS = 100
};

static void *shoot_many(void *result) {
    uint64_t seed = 1;
    for (int i = 0; i < SHOTS; i++)
        shoot(result, random_between(&seed, 30, 60));
    return NULL;
}

START_TEST(the_tables_gate_holds_and_threads_do_not_disturb_each_other) {
    outcome alone = {.engine = _i};
    shoot_many(&alone);
    ck_assert_int_eq(alone.errors, 0);
    ck_assert_int_ge(alone.passes, SHOTS);
    ck_assert_int_eq(alone.leaks, 0);

    outcome together[] = {{.engine = _i}, {.engine = _i}, {.engine = _i}};
    pthread_t threads[COUNT(together)];
    for (int i = 0; i < COUNT(together); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, shoot_many, &together[i]), 0);
    for (int i = 0; i < COUNT(together); i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(together[i].passes, alone.passes);
        ck_assert_double_eq(together[i].ends.x, alone.ends.x);
        ck_assert_double_eq(together[i].ends.z, alone.ends.z);
    }
}
END_TEST

static double finishing_time(bool natively) {
    session run = start(1, SCENES "course.json");
    if (!natively) {
        finish(&run);
        run = (session){new_world(wg_ode_backend()), NULL};
        ok(run.world, wg_load_file(run.world, SCENES "course.json", NULL));
    }
    wg_entity ship = wg_first_tagged(run.world, "player");
    autopilot pilot = autopilot_default();
    wg_progress progress = {0};
    while (!progress.completed && wg_time(run.world) < 300) {
        ok(run.world, autopilot_fly(run.world, ship, &pilot, FRAME));
        ok(run.world, natively ? native_step(run.host, FRAME) : wg_step(run.world, FRAME));
        ok(run.world, wg_get_progress(run.world, ship, &progress, sizeof progress));
    }
    ck_assert(progress.completed);
    double time = wg_time(run.world);
    finish(&run);
    return time;
}

START_TEST(an_autopilot_flies_the_course_in_the_owned_worlds_time) {
    double owned = finishing_time(false);
    ck_assert_double_eq_tol(finishing_time(true), owned, 0.02 * owned);
}
END_TEST

START_TEST(an_engine_with_no_stock_world_is_named) {
    wg_backend other = *wg_chipmunk_backend();
    other.name = "homemade";
    wg_world *world = new_world(&other);
    native *host;
    refused(world, native_open(world, &host), WG_ERROR_INVALID, "found the backend homemade");
    wg_world_destroy(world);
    native_close(host);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_tables_gate_holds_and_threads_do_not_disturb_each_other, 0, 2);
    tcase_add_test(tests, an_autopilot_flies_the_course_in_the_owned_worlds_time);
    tcase_add_test(tests, an_engine_with_no_stock_world_is_named);
}
