/* Judging a racer's path against the waypoints of one index. It changes nothing. */
#ifndef WG_TRACK_JUDGE_H
#define WG_TRACK_JUDGE_H

#include "track/course.h"

typedef struct wg_ruling {
    wg_verdict verdict;
    const wg_node *target;
    int32_t choice;
    double at; /* a fraction of the path */
    double missed_by;
} wg_ruling;

/* Exact at both ends, and never beyond them. */
static inline double wg_between(double from, double to, double fraction) {
    return fraction < 1 ? lesser(from + (to - from) * fraction, to) : to;
}

/* What the path does from the fraction `opens` on. */
wg_ruling wg_judge(const wg_course *course, const wg_node *racer, wg_choices choices,
                   const wg_frame_path *path, double opens, bool may_miss);

/* A miss of the nearest of these, for a racer that has gone by without crossing a plane. */
wg_ruling wg_judge_bypassed(wg_choices choices, const wg_frame_path *path, double at);

#endif
