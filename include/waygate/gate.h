/** @file
 * A one-way gate in play. components.h defines one, and docs/gate.md gives the rules. */
#ifndef WAYGATE_GATE_H
#define WAYGATE_GATE_H

#include <waygate/components.h>

WG_BEGIN_DECLS

/** Fits a gate to a ball: sets `ball_radius`, and scales the default height and thickness to it. */
WG_API wg_status wg_gate_scale(wg_gate *gate, double ball_radius);

/** Lifts a gate's flap so that it blocks nothing, or releases it. After a release the flap comes
 * back for each ball once that ball is clear of it. */
WG_API wg_status wg_gate_hold_open(wg_world *world, wg_entity gate, bool held_open);

/** Lets one ball go back through a gate. Under the shape rule this is a drop, and does nothing
 * unless the ball stands on this gate's surface. Under the strip rule the gate is open for the ball
 * until it is wholly on the near side, is beyond an end, or has moved its own size away on the
 * passed side. */
WG_API wg_status wg_gate_let_through(wg_world *world, wg_entity gate, wg_entity ball);

/** Tells whether a gate is shut for a ball, even while it is held open. It is false for a ball that
 * the gate does not watch. */
WG_API wg_status wg_get_latch(wg_world *world, wg_entity gate, wg_entity ball, bool *shut);

/** The flap as it should be drawn. The swing never touches a ball's motion. */
typedef struct wg_flap {
    wg_entity entity; /**< the gate's child */
    bool solid;       /**< its body is in the engine */
    double angle;     /**< 0 hanging, pi/2 level on the passed side */
    wg_vec3 position; /**< the centre of its box */
    wg_quat rotation; /**< of its box */
    wg_vec3 extent;   /**< length, height and thickness, along its own X, Y and Z */
    float matrix[16]; /**< column-major; takes a unit cube about the origin to the box */
} wg_flap;

/** Reads where to draw a gate's swinging flap. `size` is sizeof *flap. */
WG_API wg_status wg_get_flap(wg_world *world, wg_entity gate, wg_flap *flap, size_t size);

WG_END_DECLS

#endif
