/* One-way surfaces: the flaps of gates and the game's own platforms, and the joints between them.
 *
 * No joint is stored. One is looked for when it matters, so surfaces may come, go and move. */
#ifndef WG_GATE_SURFACE_H
#define WG_GATE_SURFACE_H

#include "gate/outline.h"
#include "geometry/live_tree.h"

typedef struct wg_surface {
    uint64_t id;         /* the same in every world that is set up alike */
    wg_gate_state *gate; /* NULL for one of the game's */
    wg_handle shape;     /* in an attached engine, as in wg_platform */
    wg_handle owner, body;

    wg_face *faces;
    size_t face_count;
    wg_vec3 up;
    wg_motion motion; /* of the frame that it is fixed to, when it was last followed */
    wg_pose before;   /* of that frame the time before, if it `moved` */
    bool moved;
    bool dynamic;       /* contacts move it */
    bool active;        /* under the platform rule: no strip gate's flap, and not held open */
    uint64_t placed_at; /* the gates' tick in which it was put there, in an attached world */
    uint32_t leaf;
} wg_surface;

typedef struct wg_surfaces {
    wg_live_tree tree;
    wg_map by_id, by_shape;
    size_t face_count;
} wg_surfaces;

enum {
    WG_FLAPS,
    WG_PLATFORMS, /* kept apart, since they outlast a load */
    WG_SURFACE_KINDS
};

bool wg_surfaces_reserve(const wg_context *context, wg_surfaces *set);
void wg_surfaces_add(wg_surfaces *set, wg_surface *surface);
void wg_surfaces_remove(wg_surfaces *set, const wg_surface *surface);
void wg_surfaces_free(const wg_context *context, wg_surfaces *set);

/* Has the tree hold these bounds, with this much to spare. Gives false if it did already. */
bool wg_surface_cover(wg_surfaces *set, wg_surface *surface, const wg_bounds *bounds, double spare);

/* The functions that take `sets` look in an array of both kinds. */

static inline wg_surface *wg_surface_of_shape(const wg_surfaces *sets, wg_handle shape) {
    wg_surface *found = wg_map_find(&sets[WG_PLATFORMS].by_shape, shape);
    return found ? found : wg_map_find(&sets[WG_FLAPS].by_shape, shape);
}

static inline wg_surface *wg_surface_of_id(const wg_surfaces *sets, uint64_t id) {
    wg_surface *found = wg_map_find(&sets[WG_PLATFORMS].by_id, id);
    return found ? found : wg_map_find(&sets[WG_FLAPS].by_id, id);
}

typedef struct wg_face_search {
    wg_bounds box;
    int kind; /* set it to WG_PLATFORMS to leave flaps out */
    uint32_t cursor;
    const wg_face *next, *end;
} wg_face_search;

wg_face_search wg_faces_near(wg_vec3 from, wg_vec3 to, double margin, bool planar);

/* The next face of an active surface in the search's box, or NULL. */
const wg_face *wg_next_face(const wg_surfaces *sets, wg_face_search *search);

/* An order of faces that does not depend on the trees' history. */
static inline bool wg_face_before(const wg_face *a, const wg_face *b) {
    return a->surface == b->surface ? a < b : a->surface->id < b->surface->id;
}

/* NULL for a surface that has none. */
const wg_face *wg_nearest_face(const wg_surface *surface, wg_vec3 point);

/* The face that carries this one on, where the way from it to `point` leaves it, or NULL. Ends that
 * are `tolerance` apart still meet. At a fork it is the branch that passes nearest to the point. */
const wg_face *wg_face_beyond(const wg_surfaces *sets, const wg_face *face, wg_vec3 point,
                              double tolerance);

/* Goes from joint to joint towards a point, and gives the last face. */
const wg_face *wg_follow_surface(const wg_surfaces *sets, const wg_face *face, wg_vec3 point,
                                 double tolerance);

/* Whether that leads from one face to the part of another that is nearest to a point. */
bool wg_leads_to(const wg_surfaces *sets, const wg_face *from, const wg_face *to, wg_vec3 point,
                 double tolerance);

/* Where a body that was at `pose` when the surface was last but one followed is relative to it. */
static inline wg_pose wg_carried_by(const wg_surface *surface, wg_pose pose) {
    return surface->moved ? wg_carry(pose, surface->before, wg_pose_of(&surface->motion)) : pose;
}

static inline wg_vec3 wg_surface_velocity(const wg_surface *surface, wg_vec3 point) {
    const wg_motion *frame = &surface->motion;
    if (v3_is_zero(frame->angular_velocity))
        return frame->velocity;
    return v3_add(frame->velocity,
                  v3_cross(frame->angular_velocity, v3_sub(point, frame->position)));
}

#endif
