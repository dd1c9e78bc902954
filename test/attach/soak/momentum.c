/* A free ball that touches nothing else must keep its momentum exactly, but for gravity. So must
 * one that a flap has pushed, by the engine's own account. An update must change no free ball's. */
#include "momentum.h"

#include "rigid_body.h"

/* The least distance between two points that move in straight lines. */
static double closest_approach(wg_vec3 apart_before, wg_vec3 apart_after) {
    wg_vec3 change = v3_sub(apart_after, apart_before);
    double share = fmin(1, fmax(0, -v3_dot(apart_before, change) / v3_dot(change, change)));
    return v3_length(v3_add(apart_before, v3_scale(change, share)));
}

static bool came_near(const host_engine *host, const shot_plan *plan, const ball_record *records,
                      int first, int second) {
    const ball_record *a = &records[first], *b = &records[second];
    double near = plan->balls[first].reach + plan->balls[second].reach + plan->world.unit / 20 +
                  host->skin + a->bend + b->bend;
    wg_vec3 apart = v3_sub(a->before.center, b->before.center);
    return b->interrupted ||
           closest_approach(apart, v3_sub(a->stepped.center, b->stepped.center)) < near ||
           closest_approach(apart, v3_sub(a->unhindered.center, b->unhindered.center)) < near;
}

static bool is_alone(const host_engine *host, const shot_plan *plan, const ball_record *records,
                     int ball) {
    for (int other = 0; other < plan->ball_count; other++)
        if (other != ball && came_near(host, plan, records, ball, other))
            return false;
    return !records[ball].at_wall && !records[ball].knocked;
}

static bool was_slowed(const host_engine *host, const shot_plan *plan, const ball_plan *ball,
                       const ball_record *record, bool alone) {
    wg_vec3 expected = record->unhindered.motion.velocity, got = record->updated.motion.velocity;
    double speed = fmax(v3_length(expected), v3_length(got));
    double rounding = 100 * host->epsilon * (speed + plan->world.unit);
    bool flies = alone && !record->slept && speed < 0.99 * speed_limit(host, plan->seconds);
    bool pushed = record->flap_impulse > rounding * ball->body.mass;
    wg_vec3 fair = flies || pushed ? expected : record->stepped.motion.velocity;
    return v3_length(v3_sub(got, fair)) > rounding;
}

fault judge_momentum(const host_engine *host, const shot_plan *plan, const ball_record *records,
                     judge_counts *counts) {
    for (int ball = 0; ball < plan->ball_count; ball++) {
        const ball_record *record = &records[ball];
        bool alone = is_alone(host, plan, records, ball);
        if (record->frozen && alone)
            return FROZEN;
        if (record->freedom == MAY_BE_HELD)
            continue;
        excuse excused =
            record->freedom == FREE_UNLESS_KNOCKED && !alone ? KNOCKED_BACK : NO_EXCUSE;
        if (record->before.lowest < 0 && record->unhindered.highest > 0) {
            counts->crossings++;
            counts->excuses[excused]++;
        }
        if (!excused && was_slowed(host, plan, &plan->balls[ball], record, alone))
            return SLOWED;
    }
    return NO_FAULT;
}
