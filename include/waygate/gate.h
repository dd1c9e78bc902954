/* A one-way gate in play. components.h defines one, and docs/gate.md gives the rules. */
#ifndef WAYGATE_GATE_H
#define WAYGATE_GATE_H

#include <waygate/components.h>

WG_BEGIN_DECLS

/* Sets `ball_radius`, and scales the default height and thickness to it. */
WG_API wg_status wg_gate_scale(wg_gate *gate, double ball_radius);

/* Sets `held_open` alone. On release, the flap returns only for balls that it would not overlap. */
WG_API wg_status wg_gate_hold_open(wg_world *world, wg_entity gate, bool held_open);

/* Down-and-jump. Under the shape rule it does nothing unless the ball stands on this gate's
 * surface. Under the strip rule it opens the gate for the ball, until that has been wholly on the
 * near side, has left the span, or has moved its own size away on the passed side. */
WG_API wg_status wg_gate_let_through(wg_world *world, wg_entity gate, wg_entity ball);

/* Whether the gate is shut for this ball, held open or not. False for a ball it does not watch. */
WG_API wg_status wg_get_latch(wg_world *world, wg_entity gate, wg_entity ball, bool *shut);

/* The flap as it should be drawn. The swing never touches a ball's motion. */
typedef struct wg_flap {
    wg_entity entity; /* the gate's child */
    bool solid;       /* its body is in the engine */
    double angle;     /* 0 hanging, pi/2 level on the passed side */
    wg_vec3 position; /* the centre of its box */
    wg_quat rotation;
    wg_vec3 extent;   /* length, height and thickness, along its own X, Y and Z */
    float matrix[16]; /* column-major; takes a unit cube about the origin to the box */
} wg_flap;

WG_API wg_status wg_get_flap(wg_world *world, wg_entity gate, wg_flap *flap, size_t size);

WG_END_DECLS

#endif
