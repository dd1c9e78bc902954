/* Balls that touch only each other keep their total momentum, but for gravity. A wall without
 * friction adds a push along its normal. So the judge takes a free ball together with those that it
 * may have touched, and blames a flap for any other change. */
#include "momentum.h"

#include "rigid_body.h"

#define NORMAL_ERROR 0.02 /* radians by which an engine's contact normal may be off */

/* A ball, and all that it may have touched in the step, directly or through other balls. */
typedef struct cluster {
    int count;
    wg_vec3 push;         /* the momentum that gravity does not explain, in the world's axes */
    double rounding;      /* of that */
    bool at_side, at_end; /* within reach of the walls that face along x, and along z */
    bool grips;           /* one of them may have touched a wall with friction */
    excuse excused;
} cluster;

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

static void add_ball(cluster *group, const host_engine *host, const shot_plan *plan,
                     const ball_plan *ball, const ball_record *record) {
    wg_vec3 expected = record->unhindered.motion.velocity, got = record->updated.motion.velocity;
    double mass = ball->body.mass, speed = fmax(v3_length(expected), v3_length(got));
    group->count++;
    group->push = v3_add(group->push, v3_scale(v3_sub(got, expected), mass));
    group->rounding += 100 * host->epsilon * (speed + plan->world.unit) * mass;
    group->at_side |= record->at_side;
    group->at_end |= record->at_end;
    group->grips |= (record->at_side || record->at_end) && ball->body.shapes[0].friction > 0 &&
                    plan->lane.shapes[0].friction > 0;
    if (record->freedom == MAY_BE_HELD)
        group->excused = BESIDE_HELD_BALL;
    else if (record->wedged)
        group->excused = WEDGED;
    else if (record->slept)
        group->excused = SLEPT;
    else if (speed > 0.99 * fmin(host->max_speed, host->max_travel / plan->seconds))
        group->excused = AT_SPEED_LIMIT;
}

static cluster cluster_of(const host_engine *host, const shot_plan *plan,
                          const ball_record *records, int ball) {
    cluster group = {0};
    int members[MOST_BALLS] = {ball}, found = 1;
    unsigned seen = 1U << ball;
    bool leaving = false;
    for (int i = 0; i < found; i++) {
        add_ball(&group, host, plan, &plan->balls[members[i]], &records[members[i]]);
        leaving |= records[members[i]].freedom == FREE_UNLESS_KNOCKED;
        for (int other = 0; other < plan->ball_count; other++)
            if (!(seen & 1U << other) && came_near(host, plan, records, members[i], other)) {
                seen |= 1U << other;
                members[found++] = other;
            }
    }
    if (!group.excused && leaving && (group.count > 1 || group.at_side || group.at_end))
        group.excused = KNOCKED_BACK;
    if (!group.excused && group.at_side && group.at_end)
        group.excused = WEDGED;
    if (!group.excused && group.grips)
        group.excused = RUBBED;
    return group;
}

static bool is_explained(const shot_plan *plan, const cluster *group, wg_quat lane) {
    wg_vec3 normal = quat_rotate(lane, (wg_vec3){group->at_side, 0, group->at_end});
    double pressed = v3_dot(group->push, normal);
    double across = v3_length(v3_sub(group->push, v3_scale(normal, pressed)));
    /* The wall turns during the step. */
    double turn = v3_length(plan->lane.motion.angular_velocity) * plan->seconds;
    double slant = 2 * turn + NORMAL_ERROR;
    return across <= slant * fabs(pressed) + group->rounding;
}

fault judge_momentum(const host_engine *host, const shot_plan *plan, const ball_record *records,
                     judge_counts *counts) {
    for (int ball = 0; ball < plan->ball_count; ball++) {
        const ball_record *record = &records[ball];
        cluster group = cluster_of(host, plan, records, ball);
        bool by_wall = group.at_side || group.at_end;
        if (record->frozen && group.count == 1 && !by_wall)
            return FROZEN;
        if (record->freedom == MAY_BE_HELD)
            continue;
        bool crossing = record->before.lowest < 0 && record->unhindered.highest > 0;
        if (crossing) {
            counts->crossings++;
            counts->excuses[group.excused]++;
        }
        /* Engines now and then give a wall a skew normal, so trust it only where that counts. */
        if (!group.excused && (crossing || !by_wall) &&
            !is_explained(plan, &group, record->updated.lane))
            return SLOWED;
    }
    return NO_FAULT;
}
