/* Where a ball is at one moment, measured from the row of gates. */
#ifndef TEST_SOAK_SIGHT_H
#define TEST_SOAK_SIGHT_H

#include "plan.h"

typedef struct ball_sight {
    wg_motion motion;       /* as the engine has it */
    wg_quat lane;           /* the lane's rotation */
    wg_vec3 center;         /* of its solid shapes, in the lane's axes */
    double side, along;     /* of that centre */
    double lowest, highest; /* the least and greatest side of any solid point */
    double first, last;     /* the same along the row */
    double outermost; /* the furthest that the middle of a solid shape is from the lane's axis */
    wg_vec3 velocity; /* of its centre of mass, against the lane and in its axes */
    double rising;    /* the part of that which goes the allowed way */
    double spin;      /* against the lane, in radians a second */
} ball_sight;

ball_sight see(const shot_plan *plan, const ball_plan *ball, const wg_motion *motion,
               const wg_motion *lane);

/* The motion a step later, were nothing in the way. */
wg_motion flown(const host_engine *host, const shot_plan *plan, const ball_plan *ball,
                const wg_motion *motion);

void print_sight(const char *moment, const ball_sight *sight);

#endif
