/* The bodies that the gates follow: their coming and going. */
#ifndef WG_GATE_RIDERS_H
#define WG_GATE_RIDERS_H

#include "body/pose.h"
#include "gate/gates.h"

/* Starts to follow a node, from where it is. */
wg_status wg_rider_add(wg_gates *gates, wg_node *node);

/* For a node that is going. It need have no rider. */
void wg_rider_remove(wg_gates *gates, wg_node *node);

wg_status wg_check_latch_limit(wg_gates *gates, const wg_node *node, size_t multiball,
                               size_t balls);
wg_status wg_ball_add(wg_gates *gates, wg_node *node);
void wg_ball_remove(wg_gates *gates, wg_node *node);

/* Makes room to know one more body of the game's. */
bool wg_reserve_rider(wg_gates *gates);

/* A node has been given a game's body, or has lost it. */
void wg_rider_rebound(wg_gates *gates, const wg_node *node);

/* The rider of a body of the game's, which is made if there is none. NULL if memory is short. */
wg_rider *wg_meet_body(wg_gates *gates, wg_handle body);

/* Every body that is not bound will count as placed. */
void wg_forget_strangers(wg_gates *gates);

/* For a surface that was out of the engine, which had no chance to make its contacts. */
void wg_forget_catches(wg_gates *gates, const wg_surface *surface);

void wg_riders_free(wg_gates *gates);

/* NULL unless the body is bound to a ball. */
const wg_rider *wg_ball_of_body(const wg_gates *gates, wg_handle body);

/* A bound body with no shapes is a sphere. */
void wg_read_outline(const wg_gates *gates, const wg_rider *rider, wg_outline *outline);

/* The same, and keeps what it found of the game's body. */
void wg_study(const wg_gates *gates, wg_rider *rider, wg_outline *outline);

/* Whether a body of the game's is further from where it was last seen than its speed can explain.
 */
bool wg_was_placed(const wg_gates *gates, const wg_rider *rider, const wg_motion *now);

/* As of the last frame or edit. */
static inline wg_motion wg_own_motion(const wg_node *node) {
    if (node->body)
        return node->body->motion;
    return (wg_motion){.position = wg_bodiless_center(node), .rotation = QUAT_IDENTITY};
}

/* From the body's origin to its furthest point. */
static inline double wg_rider_outer(const wg_rider *rider) {
    return rider->body ? rider->size.outer : wg_ball_radius(rider->node);
}

#endif
