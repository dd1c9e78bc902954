/* Random races against a slow oracle, which samples the path finely and shares no geometry with
 * the library. Frame rate, turning the scene and moving it far away must change nothing. */
#include "course.h"
#include "random.h"

#include <stdio.h>

enum {
    RACES = 400,
    GATES = 6,
    SEGMENTS = 40,  /* of one second each */
    SAMPLES = 1000, /* per segment */
};

typedef struct gate {
    wg_waypoint_shape shape;
    wg_vec3 center;
    wg_quat rotation; /* it faces its local +Z, with +Y up */
    double radius, width, height;
} gate;

typedef struct race {
    gate gates[GATES];
    int gate_count, laps;
    wg_vec3 path[SEGMENTS + 1];
} race;

/* Spheres' misses are left out: by their rule, they depend on where frames end. */
typedef struct record {
    int count;
    struct {
        bool reached;
        int index;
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

/* Some tracks are cramped, so that gates overlap and one move takes several. */
static race random_race(uint64_t *seed) {
    race r = {.gate_count = 1 + random_below(seed, GATES)};
    r.laps = 1 + random_below(seed, 3);
    double reach = random_magnitude(seed, 1, 12);
    for (int i = 0; i < r.gate_count; i++) {
        gate *g = &r.gates[i];
        g->shape = (wg_waypoint_shape)(random_below(seed, 4) % 3);
        g->center = random_point(seed, reach);
        g->rotation = random_rotation(seed);
        g->radius = random_magnitude(seed, 0.5, 3);
        g->width = random_magnitude(seed, 1, 6);
        g->height = random_magnitude(seed, 1, 6);
    }
    r.path[0] = random_point(seed, reach);
    for (int i = 0; i < SEGMENTS / 2; i++) {
        const gate *aim = &r.gates[i % r.gate_count];
        for (int side = 0; side < 2; side++) {
            wg_vec3 local = sum(random_point(seed, aim->radius), AT(0, 0, side ? 3 : -3));
            r.path[1 + 2 * i + side] = sum(aim->center, rotated(aim->rotation, local));
        }
    }
    return r;
}

static wg_vec3 in_gate_axes(const gate *g, wg_vec3 point) {
    wg_quat back = {-g->rotation.x, -g->rotation.y, -g->rotation.z, g->rotation.w};
    return rotated(back, AT(point.x - g->center.x, point.y - g->center.y, point.z - g->center.z));
}

static bool contains(const gate *g, wg_vec3 point, double scale) {
    wg_vec3 p = in_gate_axes(g, point);
    if (g->shape == WG_WAYPOINT_RECT)
        return 2 * fabs(p.x) <= g->width * scale && 2 * fabs(p.y) <= g->height * scale;
    double depth = g->shape == WG_WAYPOINT_SPHERE ? p.z : 0;
    return sqrt(p.x * p.x + p.y * p.y + depth * depth) <= g->radius * scale;
}

static void note(record *log, bool reached, int index, double time) {
    ck_assert_int_lt(log->count, COUNT(log->items));
    log->items[log->count].reached = reached;
    log->items[log->count].index = index;
    log->items[log->count++].time = time;
}

typedef struct referee {
    const race *race;
    double scale; /* of every gate */
    int taken;
    bool missed, not_left[GATES];
    record log;
} referee;

static void watch(referee *ref, wg_vec3 before, wg_vec3 now, double time) {
    const race *r = ref->race;
    for (int i = 0; i < r->gate_count; i++)
        ref->not_left[i] = ref->not_left[i] && contains(&r->gates[i], now, ref->scale);

    for (int first = ref->taken; ref->taken < r->gate_count * r->laps; ref->taken++) {
        int index = ref->taken % r->gate_count;
        const gate *g = &r->gates[index];
        if (g->shape == WG_WAYPOINT_SPHERE) {
            if (ref->not_left[index] || !contains(g, now, ref->scale))
                return;
            ref->not_left[index] = true;
        } else {
            double behind = in_gate_axes(g, before).z;
            double ahead = in_gate_axes(g, now).z;
            if (behind >= 0 || ahead < 0 || ref->taken - first == r->gate_count)
                return;
            ref->log.unclear |= ref->taken > first;
            if (!contains(g, mix(before, now, behind / (behind - ahead)), ref->scale)) {
                if (!ref->missed)
                    note(&ref->log, false, index, time);
                ref->missed = true;
                return;
            }
        }
        note(&ref->log, true, index, time);
        ref->missed = false;
    }
}

static record sample(const race *r, double scale) {
    referee ref = {.race = r, .scale = scale};
    wg_vec3 before = r->path[0];
    watch(&ref, before, before, 0);
    for (int segment = 0; segment < SEGMENTS; segment++) {
        for (int i = 1; i <= SAMPLES; i++) {
            double fraction = (double)i / SAMPLES;
            wg_vec3 now = mix(r->path[segment], r->path[segment + 1], fraction);
            watch(&ref, before, now, segment + fraction);
            before = now;
        }
    }
    return ref.log;
}

static bool agree(const record *a, const record *b, double seconds) {
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++)
        same = a->items[i].reached == b->items[i].reached &&
               a->items[i].index == b->items[i].index &&
               fabs(a->items[i].time - b->items[i].time) <= seconds;
    return same;
}

typedef struct variant {
    double shortest_frame, longest_frame;
    bool turned;
    double offset;
} variant;

static course *build(const race *r, wg_quat turn, wg_vec3 shift) {
    course *c = empty_course(NULL);
    EDIT(c, c->player, track, laps, r->laps);
    ok(c->world, wg_teleport(c->world, c->player, sum(rotated(turn, r->path[0]), shift), NULL));
    for (int i = 0; i < r->gate_count; i++) {
        const gate *g = &r->gates[i];
        wg_entity entity = add_gate(c, i, g->shape, sum(rotated(turn, g->center), shift));
        wg_waypoint waypoint = waypoint_of(c, entity);
        waypoint.forward = rotated(turn, rotated(g->rotation, AT(0, 0, 1)));
        waypoint.up = rotated(turn, rotated(g->rotation, AT(0, 1, 0)));
        waypoint.radius = g->radius;
        waypoint.width = g->width;
        waypoint.height = g->height;
        ok(c->world, wg_set_waypoint(c->world, entity, &waypoint));
    }
    return c;
}

static record play(const race *r, variant v, uint64_t *seed) {
    wg_quat turn = v.turned ? random_rotation(seed) : (wg_quat){0, 0, 0, 1};
    wg_vec3 shift = AT(v.offset, -v.offset, v.offset);
    course *c = build(r, turn, shift);
    /* One assertion for all frames, because Check writes each one to a file. */
    bool ran = true;
    for (int segment = 0; segment < SEGMENTS; segment++) {
        double done = 0;
        while (done < 1) {
            done = fmin(1, done + random_between(seed, v.shortest_frame, v.longest_frame));
            wg_vec3 point = rotated(turn, mix(r->path[segment], r->path[segment + 1], done));
            ran = ran && wg_move(c->world, c->player, sum(point, shift), NULL) == WG_OK &&
                  wg_update_until(c->world, segment + done) == WG_OK;
        }
    }
    ck_assert_msg(ran, "%s", wg_error(c->world));

    record log = {0};
    for (wg_event e; wg_poll_event(c->world, &e, sizeof e);)
        if (e.type == WG_EVENT_REACHED ||
            (e.type == WG_EVENT_MISSED && r->gates[e.index].shape != WG_WAYPOINT_SPHERE))
            note(&log, e.type == WG_EVENT_REACHED, e.index, e.time);
    end_course(c);
    return log;
}

START_TEST(races_match_the_oracle) {
    const variant variants[] = {{1, 1, false, 0},
                                {1.0 / 30, 1.0 / 30, false, 0},
                                {1.0 / 240, 1.0 / 240, false, 0},
                                {0, 0.5, false, 0},
                                {1, 1, true, 0},
                                {1, 1, false, 1e7},
                                {FRAME, FRAME, true, 1e7}};
    int judged = 0;
    int events = 0;
    for (int number = 0; number < RACES; number++) {
        uint64_t seed = (uint64_t)number;
        race r = random_race(&seed);

        /* Sampling cannot settle a graze, which shows as a result that hangs on the gates' size. */
        record truth = sample(&r, 1);
        record small = sample(&r, 0.995);
        record large = sample(&r, 1.005);
        if (truth.unclear || !agree(&truth, &small, 0.1) || !agree(&truth, &large, 0.1))
            continue;
        judged++;
        events += truth.count;

        record plain = play(&r, variants[0], &seed);
        ck_assert_msg(agree(&plain, &truth, 1.0 / SAMPLES), "seed %d: the oracle differs", number);
        for (int i = 1; i < COUNT(variants); i++) {
            record varied = play(&r, variants[i], &seed);
            ck_assert_msg(agree(&plain, &varied, 1e-6), "seed %d: variant %d differs", number, i);
        }
    }
    printf("%d of %d races judged, with %d events\n", judged, RACES, events);
    ck_assert_int_ge(judged, RACES * 3 / 4);
    ck_assert_int_ge(events, 4 * judged);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, races_match_the_oracle);
}
