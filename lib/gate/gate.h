/* The one-way gate system. */
#ifndef WG_GATE_GATE_H
#define WG_GATE_GATE_H

#include "world/body.h"

/* What a gate remembers of one ball. */
enum {
    WG_LATCH_SHUT = 1,
    WG_LATCH_THROUGH = 2, /* it came in by the opening, and has not passed yet */
    WG_LATCH_SPARED = 4,  /* shut, but the flap would appear inside it, so it waits */
    WG_LATCH_SAVED = 7,
    WG_LATCH_EXEMPT = 8, /* an attached engine has been told to let it through */
};

struct wg_gate_state {
    wg_collider collider; /* the flap's body */
    wg_node *node, *flap;
    const wg_gate *def;
    wg_vec3 origin, along, normal; /* `from`, and unit vectors to `to` and the passed side */
    double length;
    double sweep; /* beyond this from the line, nothing of a ball can flip it or touch its flap */

    /* One per entry of world->balls for "each". For "first" there is always exactly one. */
    WG_LIST(uint8_t) latches;
    size_t shut_count, blocked_count;
    bool in_engine;

    /* The flap has been falling from this angle since this time. */
    double swing_angle, swing_time;
};

/* A point in a gate's own frame. */
typedef struct wg_spot {
    double along, side, y;
} wg_spot;

static inline wg_spot wg_spot_of(const wg_gate_state *gate, wg_vec3 point) {
    double x = point.x - gate->origin.x;
    double z = point.z - gate->origin.z;
    return (wg_spot){x * gate->along.x + z * gate->along.z, x * gate->normal.x + z * gate->normal.z,
                     point.y};
}

static inline bool wg_spot_level(const wg_gate_state *gate, wg_spot spot, double radius) {
    double reach = gate->def->ball_radius;
    return spot.along > -reach && spot.along < gate->length + reach &&
           spot.y - radius <= gate->def->height;
}

static inline bool wg_gate_watches(const wg_gate_state *gate, size_t ball) {
    return ball == 0 || gate->def->balls == WG_BALLS_EACH;
}

static inline bool wg_latch_blocks(uint8_t latch) {
    return (latch & (WG_LATCH_SHUT | WG_LATCH_SPARED)) == WG_LATCH_SHUT;
}

/* Most gates that a ball is level with are far away, and already as it would leave them.
 * `from` and `to` are its signed sides. */
static inline bool wg_gate_settled(const wg_gate_state *gate, unsigned latch, double from,
                                   double to, double margin) {
    double far = gate->sweep + margin;
    return latch == WG_LATCH_SHUT ? from > far && to > far : latch == 0 && from < -far && to < -far;
}

/* gate.c: a gate's lifetime */

/* All that can fail in giving a node this definition. Then store it, and call wg_gate_define. */
wg_status wg_gate_reserve(wg_world *world, wg_node *node, const wg_gate *def);
void wg_gate_define(wg_world *world, wg_node *node, const wg_gate *before);
void wg_gate_remove(wg_world *world, wg_node *node);
void wg_gate_free(wg_gate_state *gate);
wg_status wg_lookup_gate(wg_world *world, wg_entity entity, wg_gate_state **gate);

/* latch.c: the balls, their latches, and the flap's body that follows them */

wg_status wg_ball_add(wg_world *world, wg_node *node);
void wg_ball_remove(wg_world *world, wg_node *node);
void wg_ball_placed(wg_world *world, const wg_node *node);
wg_status wg_check_latch_limit(wg_world *world, const wg_node *node, size_t gates, size_t balls);

/* Spares a ball that the gate is shut for, if it is level and under `clearance` past. */
void wg_gate_spare(wg_world *world, wg_gate_state *gate, size_t ball, double clearance);

/* Brings the engine in line with the latches. False if memory is short, which leaves the rest to
 * the next wg_prepare. */
bool wg_gate_sync(wg_world *world, wg_gate_state *gate);

/* Takes the flap's body away, until the next wg_prepare. */
void wg_gate_drop(wg_world *world, wg_gate_state *gate);

/* Ends a bound ball's exemptions, before its body goes. */
void wg_ball_unbind(wg_world *world, const wg_node *node);

/* Whether the flap is in the way of this node's body. */
bool wg_gate_stops(const wg_world *world, const wg_gate_state *gate, const wg_node *node);

void wg_gate_set_latch(wg_world *world, wg_gate_state *gate, size_t index, unsigned latch);

/* watch.c: the side test. These need a prepared world. */

/* Follows a ball from where the gates last saw it to `center`. */
void wg_gates_watch(wg_world *world, size_t ball, wg_vec3 center);

/* Catches up with what the game did: placing, moving, and an attached engine's step. */
void wg_gates_catch_up(wg_world *world, double end_time);

/* How long a ball can fly, at most `horizon`, before it is just far enough to flip a gate.
 * It also sets the ball's `near_gate`. */
double wg_gates_time_to_flip(wg_world *world, size_t ball, double horizon);

/* flap.c: the swing */

void wg_flap_swing(const wg_world *world, wg_gate_state *gate, wg_spot from, wg_spot to,
                   double radius, bool lifting);
void wg_flap_release(const wg_world *world, wg_gate_state *gate);
void wg_flap_read(const wg_gate_state *gate, wg_component component, wg_any_component *value);

/* Sets the saved bits of latches.items[index]. The engine follows at the next wg_prepare. */
void wg_gate_load_latch(wg_world *world, wg_gate_state *gate, size_t index, uint8_t latch);

/* The index in world->balls of a node tagged "ball". */
size_t wg_ball_index(const wg_world *world, const wg_node *node);

#endif
