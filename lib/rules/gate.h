/* The arithmetic of the side test, for a gate whose line is worked out once. */
#ifndef WG_RULES_GATE_H
#define WG_RULES_GATE_H

#include <stdbool.h>
#include <waygate/rules.h>

/* A body that is sunk by up to this share of its depth is resting on a flap. */
#define WG_RESTING 0.25

typedef struct wg_line {
    wg_vec3 origin, along, normal; /* `from`, and unit vectors to `to` and the passed side */
    double length;
} wg_line;

/* The normal is not a number if `pass_dir` points to neither side. */
wg_line wg_line_between(wg_vec2 from, wg_vec2 to, wg_vec2 pass_dir);

static inline double wg_line_along(const wg_line *line, wg_vec2 point) {
    return (point.x - line->origin.x) * line->along.x + (point.z - line->origin.z) * line->along.z;
}

/* wg_gate_side */
static inline double wg_line_side(const wg_line *line, wg_vec2 point) {
    return (point.x - line->origin.x) * line->normal.x +
           (point.z - line->origin.z) * line->normal.z;
}

/* wg_gate_level, for a point that is this far along */
static inline bool wg_line_level(const wg_line *line, double along, double ball_radius) {
    return along > -ball_radius && along < line->length + ball_radius;
}

#endif
