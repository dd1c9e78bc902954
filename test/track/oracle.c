/* Random races against a slow oracle, which samples the path finely and shares no geometry with
 * the library. Frame rate, turning the scene, moving it far away, and carrying it along as it
 * tumbles must change nothing. */
#include "course.h"
#include "random.h"

#include <stdio.h>

enum {
    RACES = 400,
    GATES = 6,
    CHOICES = 2, /* of one index */
    CORNERS = 7,
    SEGMENTS = 40,  /* of one second each */
    SAMPLES = 1000, /* per segment */
};

typedef struct gate {
    wg_waypoint_shape shape;
    wg_vec3 center;
    wg_quat rotation; /* it faces its local +Z, with +Y up */
    double radius, width, height;
    wg_vec2 corners[CORNERS];
    wg_vec3 sway; /* it swings this far each way, and turns about `axis` by up to `swing` */
    wg_vec3 axis;
    double swing;
} gate;

typedef struct race {
    gate gates[GATES][CHOICES];
    int choices[GATES];
    int gate_count, laps;
    bool moves;
    wg_vec3 path[SEGMENTS + 1];
} race;

/* Only a lone flat gate's misses are in it: by their rules, others depend on where frames end. */
typedef struct record {
    int count;
    struct {
        bool reached;
        int index, choice;
        double time;
    } items[2 * 3 * GATES];
    bool unclear; /* two gates fell within one sample */
} record;

static wg_vec3 sum(wg_vec3 a, wg_vec3 b) {
    return AT(a.x + b.x, a.y + b.y, a.z + b.z);
}

static wg_vec3 mix(wg_vec3 a, wg_vec3 b, double f) {
    return AT(a.x + (b.x - a.x) * f, a.y + (b.y - a.y) * f, a.z + (b.z - a.z) * f);
}

static wg_vec3 random_point(uint64_t *seed, double reach) {
    double x = random_between(seed, -reach, reach);
    double y = random_between(seed, -reach, reach);
    return AT(x, y, random_between(seed, -reach, reach));
}

static wg_quat random_rotation(uint64_t *seed) {
    wg_vec3 v = random_point(seed, 1);
    double w = random_between(seed, -1, 1);
    double norm = sqrt(v.x * v.x + v.y * v.y + v.z * v.z + w * w);
    return (wg_quat){v.x / norm, v.y / norm, v.z / norm, w / norm};
}

static wg_quat product(wg_quat a, wg_quat b) {
    return (wg_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

typedef struct pose {
    wg_vec3 center;
    wg_quat rotation;
} pose;

static pose pose_at(const gate *g, double time) {
    if (g->swing == 0)
        return (pose){g->center, g->rotation};
    double phase = sin(1.3 * time);
    return (pose){mix(g->center, sum(g->center, g->sway), phase),
                  product(turn_about(g->axis, g->swing * phase), g->rotation)};
}

static gate random_gate(uint64_t *seed, double reach, bool moves) {
    gate g = {.shape = (wg_waypoint_shape)(random_below(seed, 5) % 4)};
    g.center = random_point(seed, reach);
    g.rotation = random_rotation(seed);
    g.radius = random_magnitude(seed, 0.5, 3);
    g.width = random_magnitude(seed, 1, 6);
    g.height = random_magnitude(seed, 1, 6);
    /* A star, which is seldom convex, and runs either way round. */
    double step = (random_below(seed, 2) ? 2 : -2) * PI / CORNERS;
    for (int i = 0; i < CORNERS; i++) {
        double length = g.radius * random_between(seed, 0.4, 2);
        g.corners[i] = (wg_vec2){length * cos(i * step), length * sin(i * step)};
    }
    if (moves) {
        g.sway = random_point(seed, 3);
        g.axis = rotated(random_rotation(seed), AT(1, 0, 0));
        g.swing = random_between(seed, 0.1, 1);
    }
    return g;
}

/* Some tracks are cramped, so that gates overlap and one move takes several. */
static race random_race(uint64_t *seed, bool moves) {
    race r = {.gate_count = 1 + random_below(seed, GATES), .moves = moves};
    r.laps = 1 + random_below(seed, 3);
    double reach = random_magnitude(seed, 1, 12);
    for (int i = 0; i < r.gate_count; i++) {
        r.choices[i] = random_below(seed, 4) ? 1 : CHOICES;
        for (int choice = 0; choice < r.choices[i]; choice++)
            r.gates[i][choice] = random_gate(seed, reach, moves);
    }
    r.path[0] = random_point(seed, reach);
    for (int i = 0; i < SEGMENTS / 2; i++) {
        int index = i % r.gate_count;
        const gate *aim = &r.gates[index][random_below(seed, r.choices[index])];
        pose then = pose_at(aim, 2 * i + 1.5);
        for (int side = 0; side < 2; side++) {
            wg_vec3 local = sum(random_point(seed, aim->radius), AT(0, 0, side ? 3 : -3));
            r.path[1 + 2 * i + side] = sum(then.center, rotated(then.rotation, local));
        }
    }
    return r;
}

/* A place on the racer's path. */
typedef struct instant {
    wg_vec3 point;
    double time;
} instant;

static wg_vec3 in_gate_axes(const gate *g, instant at) {
    pose p = pose_at(g, at.time);
    wg_quat back = {-p.rotation.x, -p.rotation.y, -p.rotation.z, p.rotation.w};
    return rotated(back,
                   AT(at.point.x - p.center.x, at.point.y - p.center.y, at.point.z - p.center.z));
}

/* By the angle through which the outline winds round the point. */
static bool is_enclosed(const wg_vec2 *corners, double x, double y) {
    double angle = 0;
    for (int i = 0; i < CORNERS; i++) {
        wg_vec2 a = corners[i];
        wg_vec2 b = corners[(i + 1) % CORNERS];
        angle += remainder(atan2(b.z - y, b.x - x) - atan2(a.z - y, a.x - x), 2 * PI);
    }
    return fabs(angle) > PI;
}

static bool contains(const gate *g, wg_vec3 p, double scale) {
    if (g->shape == WG_WAYPOINT_POLYGON)
        return is_enclosed(g->corners, p.x / scale, p.y / scale);
    if (g->shape == WG_WAYPOINT_RECT)
        return 2 * fabs(p.x) <= g->width * scale && 2 * fabs(p.y) <= g->height * scale;
    double depth = g->shape == WG_WAYPOINT_SPHERE ? p.z : 0;
    return sqrt(p.x * p.x + p.y * p.y + depth * depth) <= g->radius * scale;
}

static bool logs_misses(const race *r, int index) {
    return r->choices[index] == 1 && r->gates[index][0].shape != WG_WAYPOINT_SPHERE;
}

static void note(record *log, bool reached, int index, int choice, double time) {
    ck_assert_int_lt(log->count, COUNT(log->items));
    log->items[log->count].reached = reached;
    log->items[log->count].index = index;
    log->items[log->count].choice = choice;
    log->items[log->count++].time = time;
}

typedef struct referee {
    const race *race;
    double scale; /* of every gate */
    int taken;
    bool missed, not_left[GATES];
    record log;
} referee;

static bool is_in_sphere(const referee *ref, const gate *g, instant now) {
    return g->shape == WG_WAYPOINT_SPHERE && contains(g, in_gate_axes(g, now), ref->scale);
}

static wg_verdict judge(const referee *ref, int index, const gate *g, instant before, instant now) {
    if (g->shape == WG_WAYPOINT_SPHERE)
        return !ref->not_left[index] && is_in_sphere(ref, g, now) ? WG_VERDICT_REACHED
                                                                  : WG_VERDICT_NONE;
    wg_vec3 behind = in_gate_axes(g, before);
    wg_vec3 ahead = in_gate_axes(g, now);
    if (behind.z >= 0 || ahead.z < 0)
        return WG_VERDICT_NONE;
    return contains(g, mix(behind, ahead, behind.z / (behind.z - ahead.z)), ref->scale)
               ? WG_VERDICT_REACHED
               : WG_VERDICT_MISSED;
}

/* Whether the racer takes its active index. */
static bool takes(referee *ref, instant before, instant now, bool follows_another) {
    const race *r = ref->race;
    int index = ref->taken % r->gate_count;
    int taken = -1;
    for (int choice = r->choices[index] - 1; choice >= 0; choice--) {
        const gate *g = &r->gates[index][choice];
        wg_verdict verdict = judge(ref, index, g, before, now);
        if (verdict == WG_VERDICT_NONE)
            continue;
        ref->log.unclear |= taken >= 0 || (follows_another && g->shape != WG_WAYPOINT_SPHERE);
        if (verdict == WG_VERDICT_REACHED)
            taken = choice;
        else if (!ref->missed && logs_misses(r, index))
            note(&ref->log, false, index, choice, now.time);
        ref->missed = true;
    }
    if (taken < 0)
        return false;
    note(&ref->log, true, index, taken, now.time);
    ref->missed = false;
    ref->not_left[index] |= r->gates[index][taken].shape == WG_WAYPOINT_SPHERE;
    return true;
}

static void watch(referee *ref, instant before, instant now) {
    const race *r = ref->race;
    for (int i = 0; i < r->gate_count; i++) {
        bool inside = false;
        for (int choice = 0; ref->not_left[i] && choice < r->choices[i]; choice++)
            inside |= is_in_sphere(ref, &r->gates[i][choice], now);
        ref->not_left[i] = inside;
    }
    int first = ref->taken;
    while (ref->taken < r->gate_count * r->laps && ref->taken - first < r->gate_count &&
           takes(ref, before, now, ref->taken > first))
        ref->taken++;
}

static record sample(const race *r, double scale) {
    referee ref = {.race = r, .scale = scale};
    instant before = {r->path[0], 0};
    watch(&ref, before, before);
    for (int segment = 0; segment < SEGMENTS; segment++) {
        for (int i = 1; i <= SAMPLES; i++) {
            double fraction = (double)i / SAMPLES;
            instant now = {mix(r->path[segment], r->path[segment + 1], fraction),
                           segment + fraction};
            watch(&ref, before, now);
            before = now;
        }
    }
    return ref.log;
}

static bool agree(const record *a, const record *b, double seconds) {
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++)
        same = a->items[i].reached == b->items[i].reached &&
               a->items[i].index == b->items[i].index && a->items[i].choice == b->items[i].choice &&
               fabs(a->items[i].time - b->items[i].time) <= seconds;
    return same;
}

typedef struct variant {
    double shortest_frame, longest_frame;
    bool turned;
    double offset;
    bool carried; /* the gates and the racer all fly and tumble together */
} variant;

/* A race in the library, and where its scene is put. */
typedef struct staging {
    const race *race;
    variant variant;
    wg_quat turn;
    course *course;
    wg_entity gates[GATES][CHOICES];
} staging;

typedef wg_status placer(wg_world *world, wg_entity entity, wg_vec3 position,
                         const wg_quat *rotation);

static bool put(const staging *stage, placer *place, wg_entity entity, pose local, double time) {
    double offset = stage->variant.offset + (stage->variant.carried ? 40 * sin(time) : 0);
    wg_quat turn = stage->turn;
    if (stage->variant.carried)
        turn = product(turn_about(AT(0.6, 0, 0.8), 2 * time), turn);
    wg_quat rotation = product(turn, local.rotation);
    wg_vec3 position = sum(rotated(turn, local.center), AT(offset, -offset, offset));
    return place(stage->course->world, entity, position, &rotation) == WG_OK;
}

static bool put_all(const staging *stage, placer *place, instant now) {
    const race *r = stage->race;
    bool done = put(stage, place, stage->course->player, (pose){now.point, {0, 0, 0, 1}}, now.time);
    bool gates_move = r->moves || stage->variant.carried || place == wg_teleport;
    for (int i = 0; gates_move && i < r->gate_count; i++)
        for (int n = 0; n < r->choices[i]; n++)
            done &=
                put(stage, place, stage->gates[i][n], pose_at(&r->gates[i][n], now.time), now.time);
    return done;
}

/* A gate that stands still is given its facing, and one that turns is oriented. */
static wg_entity build_gate(const staging *stage, int index, int choice) {
    const gate *g = &stage->race->gates[index][choice];
    course *c = stage->course;
    wg_entity entity = add_gate(c, index, WG_WAYPOINT_RING, g->center);
    wg_waypoint waypoint = waypoint_of(c, entity);
    waypoint.shape = g->shape;
    waypoint.alternative = choice > 0;
    waypoint.oriented = stage->race->moves || stage->variant.carried;
    if (!waypoint.oriented) {
        waypoint.forward = rotated(stage->turn, rotated(g->rotation, AT(0, 0, 1)));
        waypoint.up = rotated(stage->turn, rotated(g->rotation, AT(0, 1, 0)));
    }
    waypoint.radius = g->radius;
    waypoint.width = g->width;
    waypoint.height = g->height;
    waypoint.points = g->corners;
    waypoint.point_count = CORNERS;
    ok(c->world, wg_set_waypoint(c->world, entity, &waypoint));
    return entity;
}

static record play(const race *r, variant v, uint64_t *seed) {
    wg_quat turn = v.turned ? random_rotation(seed) : (wg_quat){0, 0, 0, 1};
    course *c = empty_course(NULL);
    staging stage = {r, v, turn, c, {{0}}};
    EDIT(c, c->player, track, laps, r->laps);
    EDIT(c, c->player, track, miss_rule, WG_MISS_FORWARD); /* oracle_auto.c judges the default */
    for (int i = 0; i < r->gate_count; i++)
        for (int choice = 0; choice < r->choices[i]; choice++)
            stage.gates[i][choice] = build_gate(&stage, i, choice);

    /* One assertion for all frames, because Check writes each one to a file. */
    bool ran = put_all(&stage, wg_teleport, (instant){r->path[0], 0});
    for (int segment = 0; segment < SEGMENTS; segment++) {
        double done = 0;
        while (done < 1) {
            done = fmin(1, done + random_between(seed, v.shortest_frame, v.longest_frame));
            instant now = {mix(r->path[segment], r->path[segment + 1], done), segment + done};
            ran = ran && put_all(&stage, wg_move, now) && !wg_update_until(c->world, now.time);
        }
    }
    ck_assert_msg(ran, "%s", wg_error(c->world));

    record log = {0};
    for (wg_event e; wg_poll_event(c->world, &e, sizeof e);)
        if (e.type == WG_EVENT_REACHED || (e.type == WG_EVENT_MISSED && logs_misses(r, e.index)))
            note(&log, e.type == WG_EVENT_REACHED, e.index, e.entity != stage.gates[e.index][0],
                 e.time);
    end_course(c);
    return log;
}

/* The first variant must match the oracle, and the others must match it within `seconds`. */
static void compare_races(int races, bool moves, const variant *variants, int count,
                          double seconds) {
    int judged = 0;
    int events = 0;
    for (int number = 0; number < races; number++) {
        uint64_t seed = (uint64_t)number;
        race r = random_race(&seed, moves);

        /* Sampling cannot settle a graze, which shows as a result that hangs on the gates' size. */
        record truth = sample(&r, 1);
        record small = sample(&r, 0.995);
        record large = sample(&r, 1.005);
        if (truth.unclear || !agree(&truth, &small, 0.1) || !agree(&truth, &large, 0.1))
            continue;
        judged++;
        events += truth.count;

        /* The oracle is up to a sample late, and a frame's chord is a little off a gate's swing. */
        record plain = play(&r, variants[0], &seed);
        ck_assert_msg(agree(&plain, &truth, 1.0 / SAMPLES + (moves ? seconds : 0)),
                      "seed %d: the oracle differs", number);
        for (int i = 1; i < count; i++) {
            record varied = play(&r, variants[i], &seed);
            ck_assert_msg(agree(&plain, &varied, seconds), "seed %d: variant %d differs", number,
                          i);
        }
    }
    printf("%d of %d races judged, with %d events\n", judged, races, events);
    ck_assert_int_ge(judged, races * 3 / 4);
    ck_assert_int_ge(events, 4 * judged);
}

START_TEST(races_match_the_oracle) {
    const variant variants[] = {{1, 1, false, 0, false},
                                {1.0 / 30, 1.0 / 30, false, 0, false},
                                {1.0 / 240, 1.0 / 240, false, 0, false},
                                {0, 0.5, false, 0, false},
                                {1, 1, true, 0, false},
                                {1, 1, false, 1e7, false},
                                {FRAME, FRAME, true, 1e7, false}};
    compare_races(RACES, false, variants, COUNT(variants), 1e-6);
}
END_TEST

START_TEST(races_through_moving_gates_match_the_oracle) {
    const variant variants[] = {{1.0 / 120, 1.0 / 120, false, 0, false},
                                {0, 1.0 / 120, true, 1e7, false},
                                {1.0 / 120, 1.0 / 120, true, 0, true}};
    compare_races(RACES / 4, true, variants, COUNT(variants), 1e-3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, races_match_the_oracle);
    tcase_add_test(tests, races_through_moving_gates_match_the_oracle);
}
