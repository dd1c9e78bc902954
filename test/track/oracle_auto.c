/* The default rules on random loops, many of which cross themselves. The oracle is the way that
 * each drive was made: it knows which gates the racer goes through, and when. */
#include "drive.h"
#include "random.h"

#include <math.h>
#include <stdio.h>

enum {
    DRIVES = 1500,
    POINTS = 720,
};

#define RADIUS 10.0

typedef struct outing {
    loop line;
    layout plan;
    wg_vec3 path[MOST_LAPS * POINTS + POINTS / 2];
    int count;
} outing;

/* Its bends are wider than a gate. A second harmonic that is strong enough makes it cross itself.
 */
static bool try_loop(uint64_t *seed, loop *line) {
    double terms[3][4];
    for (int n = 0; n < 3; n++)
        for (int i = 0; i < 4; i++)
            terms[n][i] = random_between(seed, -700, 700) / (1 + n * n / 2.0);
    line->count = POINTS;
    for (int i = 0; i < POINTS; i++) {
        line->points[i] = AT(0, 0, 0);
        for (int n = 0; n < 3; n++) {
            double angle = 2 * PI * (n + 1) * i / POINTS;
            line->points[i].x += terms[n][0] * cos(angle) + terms[n][1] * sin(angle);
            line->points[i].z += terms[n][2] * cos(angle) + terms[n][3] * sin(angle);
        }
    }
    for (int i = 0; i < POINTS; i++) {
        double step = distance_between(point_on(line, i), point_on(line, i + 1));
        double next = distance_between(point_on(line, i + 1), point_on(line, i + 2));
        double chord = distance_between(point_on(line, i), point_on(line, i + 2));
        double cosine = (chord * chord - step * step - next * next) / (2 * step * next);
        if (step < 2 || acos(fmin(cosine, 1)) > step / (3 * RADIUS))
            return false;
    }
    return true;
}

static outing *random_outing(uint64_t *seed) {
    static outing drawn;
    while (!try_loop(seed, &drawn.line))
        continue;
    const int gates[] = {12, 20, 36, 60};
    drawn.plan.gates = gates[random_below(seed, COUNT(gates))];
    drawn.plan.laps = 1 + random_below(seed, MOST_LAPS);
    drawn.plan.shape = random_below(seed, 2) ? WG_WAYPOINT_RING : WG_WAYPOINT_SPHERE;
    drawn.plan.radius = RADIUS;
    drawn.plan.rules = (ruleset)random_below(seed, RULESETS);
    drawn.plan.via = random_below(seed, 2);
    return &drawn;
}

/* Weaves along the line, a point a second, until a few gates after the end. */
static void weave(outing *run, uint64_t *seed, int way) {
    double phase = random_between(seed, 0, 2 * PI);
    run->count = run->plan.laps * POINTS + POINTS / 4;
    for (int i = 0; i < run->count; i++) {
        run->path[i] = point_on(&run->line, way * i);
        run->path[i].x += 0.5 * RADIUS * sin(0.05 * i + phase);
    }
}

static tally go(const outing *run) {
    return drive(&run->line, run->plan, run->path, run->count);
}

START_TEST(a_racer_that_goes_through_every_gate_misses_none) {
    for (uint64_t number = 0; number < DRIVES; number++) {
        uint64_t seed = number;
        outing *run = random_outing(&seed);
        weave(run, &seed, 1);
        tally told = go(run);
        ck_assert_msg(told.end.finished && !told.misses, "seed %d: %d misses", (int)number,
                      told.misses);
    }
}
END_TEST

/* Where another part of the road runs through a gate, or the road meets one from behind its
 * neighbours, no rule can always tell one way round from the other. */
static bool is_tangled(const outing *run) {
    for (int gate = 0; gate < run->plan.gates; gate++) {
        double place = place_of_gate(&run->line, run->plan, gate);
        wg_vec3 center = point_on(&run->line, place);
        for (int i = 30; i < POINTS - 30; i++)
            if (distance_between(center, point_on(&run->line, place + i)) < 4 * RADIUS)
                return true;
        for (int way = -1; way <= 1; way += 2) {
            wg_vec3 other = point_on(&run->line, place_of_gate(&run->line, run->plan, gate + way));
            if (distance_between(point_on(&run->line, place + way), other) >
                distance_between(center, other))
                return true;
        }
    }
    return false;
}

/* Every drive on a plain loop must come out right, and all but so many on the tangled ones. */
static void judge_drives(bool (*comes_out_right)(outing *run, uint64_t *seed), int most_wrong) {
    int tangled = 0;
    int wrong = 0;
    for (uint64_t number = 0; number < DRIVES; number++) {
        uint64_t seed = number;
        outing *run = random_outing(&seed);
        bool right = comes_out_right(run, &seed);
        ck_assert_msg(right || is_tangled(run), "seed %d", (int)number);
        tangled += is_tangled(run);
        wrong += !right;
    }
    printf("%d plain loops are right, and all but %d of %d tangled ones\n", DRIVES - tangled, wrong,
           tangled);
    ck_assert_int_ge(DRIVES - tangled, DRIVES / 4);
    ck_assert_int_le(wrong, most_wrong);
}

/* Flies high over these gates, and is down again for the next. */
static void leave_out(outing *run, int first, int count) {
    double from = place_of_gate(&run->line, run->plan, first - 1);
    double to = place_of_gate(&run->line, run->plan, first + count);
    double leg = (double)POINTS / run->plan.gates;
    for (int i = 0; i < run->count; i++) {
        double climbed = fmin(i - from, to - i) / leg;
        run->path[i].y = 6 * RADIUS * fmax(0, fmin(1, 2 * climbed - 0.7));
    }
}

/* Whether it was told of the first in time, and each gate came out as it was driven. */
static bool is_told_rightly(const outing *run, const tally *told, int first, int count) {
    bool skips = run->plan.rules == SKIPPING_RACE;
    bool right = told->missed[first] <= place_of_gate(&run->line, run->plan, first + count) + 4;
    int left_out = 0;
    for (int i = 0; i < run->plan.laps * run->plan.gates && (skips || i <= first); i++) {
        bool is_left_out = i >= first && i < first + count;
        left_out += is_left_out;
        right &= (told->missed[i] > 0) == is_left_out;
        right &= is_left_out ? !skips || !told->reached[i] : told->reached[i] > 0;
    }
    return right && (!skips || (told->end.finished && told->end.penalty == left_out));
}

static bool leaves_gates_out(outing *run, uint64_t *seed) {
    int gates = run->plan.gates;
    int count = 1 + random_below(seed, random_below(seed, 2) ? 3 : gates - 2);
    int first = random_below(seed, run->plan.laps * gates - count);
    weave(run, seed, 1);
    leave_out(run, first, count);
    tally told = go(run);
    bool right = is_told_rightly(run, &told, first, count);
    for (int lap = 0; run->plan.rules == SKIPPING_RACE && run->plan.laps > 1 && lap < 2; lap++) {
        bool clean = first >= (lap + 1) * gates || first + count <= lap * gates;
        right &= told.clean[lap] == clean && fabs(told.lap_times[lap] - POINTS) < 8;
    }
    return right;
}

START_TEST(a_racer_that_leaves_gates_out_is_told) {
    judge_drives(leaves_gates_out, 4);
}
END_TEST

static bool goes_the_wrong_way(outing *run, uint64_t *seed) {
    run->plan.rules = random_below(seed, 2) ? RACE : SKIPPING_RACE;
    weave(run, seed, -1);
    return !go(run).end.gates_taken;
}

START_TEST(a_racer_that_goes_the_wrong_way_takes_and_skips_nothing) {
    judge_drives(goes_the_wrong_way, 6);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_racer_that_goes_through_every_gate_misses_none);
    tcase_add_test(tests, a_racer_that_leaves_gates_out_is_told);
    tcase_add_test(tests, a_racer_that_goes_the_wrong_way_takes_and_skips_nothing);
}
