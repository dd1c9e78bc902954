/* Laying gates round a closed line and driving it, with a tally of what the racer is told. */
#ifndef TEST_TRACK_DRIVE_H
#define TEST_TRACK_DRIVE_H

#include "course.h"

enum {
    MOST_POINTS = 2000,
    MOST_GATES = 200,
    MOST_LAPS = 2,
};

/* It lies in the XZ plane, and comes back to its first point. */
typedef struct loop {
    wg_vec3 points[MOST_POINTS];
    int count;
} loop;

typedef enum ruleset {
    NO_RACE,
    RACE,
    SKIPPING_RACE, /* with a penalty of 1 s */
    RULESETS,
} ruleset;

/* The gates are evenly spaced among the points, and the last is at the first point. */
typedef struct layout {
    int gates, laps;
    wg_waypoint_shape shape;
    double radius;
    ruleset rules;
    bool via;
} layout;

/* Gates are numbered over all laps. A time is 0 if there was no such event. */
typedef struct tally {
    double reached[MOST_LAPS * MOST_GATES], missed[MOST_LAPS * MOST_GATES];
    int reaches, misses;
    double lap_times[MOST_LAPS];
    bool clean[MOST_LAPS];
    wg_progress end;
} tally;

/* Between whole numbers it goes straight; any number of laps either way. */
wg_vec3 point_on(const loop *line, double place);

/* Where on the line a gate is. */
double place_of_gate(const loop *line, layout plan, int number);

/* Moves a racer through the points, one a second. It starts at the first. */
tally drive(const loop *line, layout plan, const wg_vec3 *path, int count);

#endif
