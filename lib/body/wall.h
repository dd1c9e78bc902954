/* Upright slabs: the segments of a wall, and a flap. */
#ifndef WG_BODY_WALL_H
#define WG_BODY_WALL_H

#include "body/body.h"

struct wg_segments {
    size_t count;
    wg_collider items[];
};

/* Shapes a collider as an upright slab between two points of the table. */
void wg_segment_shape(wg_collider *collider, wg_vec3 from, wg_vec3 to, double thickness);

/* Fits the slab to the backend in use, and describes it to that backend. */
wg_body_def wg_segment_fit(const wg_bodies *bodies, wg_collider *collider, double height);

/* Fits the slab, and adds it unless it is there. */
wg_status wg_segment_add(wg_bodies *bodies, wg_collider *collider, double height);

/* The wall's row: `part` is the bodies. */
wg_status wg_wall_write(void *part, wg_node *node, void *block);

/* Its points have been changed where they lie. */
void wg_wall_moved(wg_bodies *bodies, wg_node *node);

#endif
