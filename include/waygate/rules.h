/** @file
 * The rules of both systems as pure functions, for a game that keeps its own entities. */
#ifndef WAYGATE_RULES_H
#define WAYGATE_RULES_H

#include <waygate/components.h>

WG_BEGIN_DECLS

/** How far the ball is past the gate's line, along the unit normal that agrees with `pass_dir`.
 * NaN if the ends coincide, or `pass_dir` is zero or parallel to the gate. */
WG_API double wg_gate_side(wg_vec2 from, wg_vec2 to, wg_vec2 pass_dir, wg_vec2 ball);

/** Whether the ball projects onto the gate, or less than `ball_radius` beyond an end. */
WG_API bool wg_gate_level(wg_vec2 from, wg_vec2 to, wg_vec2 ball, double ball_radius);

/** Whether the gate is shut, given whether it was. It changes only for a level ball that is more
 * than `ball_radius` to one side. */
WG_API bool wg_gate_solid(bool was_solid, bool level, double side, double ball_radius);

/** The shape rule: whether the gate is shut for a body, given whether it was, which is false for
 * one that has just been placed. `low` and `high` are the least and greatest wg_gate_side of any
 * point of its shape. `over_span` says that some part of it projects onto the gate, and
 * `held_in_line` that a shut flap in line with this one holds it. */
WG_API bool wg_gate_shape_solid(bool was_solid, bool over_span, double low, double high,
                                bool held_in_line);

/** What a position or a path did at a waypoint. */
typedef enum wg_verdict {
    WG_VERDICT_NONE = 0,    /**< nothing yet */
    WG_VERDICT_REACHED = 1, /**< it took the waypoint */
    WG_VERDICT_MISSED = 2,  /**< it went past */
} wg_verdict;

/** Judges one position against a sphere. It is reached inside the sphere, and missed more than a
 * radius past the centre along `forward`. */
WG_API wg_verdict wg_waypoint_test(const wg_waypoint *waypoint, wg_vec3 center, wg_vec3 ship);

/** Judges the straight path `from` to `to` against a gate of any shape. With a verdict, *fraction
 * is how far along the path it fell, 0 to 1. `fraction` may be NULL. */
WG_API wg_verdict wg_waypoint_sweep(const wg_waypoint *waypoint, wg_vec3 center, wg_vec3 from,
                                    wg_vec3 to, double *fraction);

/** Whether a gate turns with its entity: it is `oriented`, or is flat and has been given no
 * direction of its own. */
WG_API bool wg_waypoint_turns(const wg_waypoint *waypoint);

WG_END_DECLS

#endif
