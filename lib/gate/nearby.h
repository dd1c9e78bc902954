/* Which gates and faces matter to a body on its way from one place to another. */
#ifndef WG_GATE_NEARBY_H
#define WG_GATE_NEARBY_H

#include "gate/gates.h"

/* A path of a body's origin. */
typedef struct wg_body_path {
    wg_vec3 from, to;
    double drift;     /* how far it may stray from the straight line */
    double ahead;     /* seconds, for a path that is yet to come, during which flaps move on */
    bool with_frames; /* as in wg_body_move */
} wg_body_path;

/* Fills gates->nearby, in scene order, with the gates whose flap is near the path of a node's rider
 * or whose latch it may change. That depends on the path alone. Gives false if there are none. */
bool wg_find_nearby(wg_gates *gates, wg_rider *rider, const wg_body_path *path);

/* Fills gates->faces with those under the platform rule. A node's rider takes its flaps from
 * gates->nearby. Gives false if there are none. */
bool wg_find_faces(wg_gates *gates, const wg_rider *rider, wg_vec3 from, wg_vec3 to);

#endif
