/* What a ball can meet, as the draw interface shows it, and questions about where that lies. */
#ifndef PROBE_SOLIDS_H
#define PROBE_SOLIDS_H

#include <waygate/waygate.h>

/* A box grown by `radius`: a sphere has no half-sizes, and a box no radius. */
typedef struct solid {
    const wg_draw_style *style;
    wg_vec3 center, half;
    wg_quat rotation;
    double radius;
} solid;

typedef void solid_visitor(void *user, const solid *part);

/* Visits walls, bodies, flaps and whatever is tagged "drain", or else the parts of one entity. */
void solids_visit(wg_world *world, wg_entity only, solid_visitor *call, void *user);

/* Corner 0 to 3 of its box, in order round the outline seen from above. */
wg_vec3 solid_corner(const solid *part, int corner);

typedef struct bounds {
    wg_vec3 low, high;
} bounds;

bounds solids_bounds(wg_world *world, wg_entity only);

/* The ball that is fired, taken as a sphere. */
typedef struct ball_view {
    wg_world *world;
    wg_entity ball;
    double radius;
    bool planar; /* the engine ignores Y */
} ball_view;

/* From a point to an entity's surface. */
double solids_distance(const ball_view *sight, wg_entity entity, wg_vec3 point);

typedef struct flight {
    wg_vec3 start, velocity, gravity;
    double seconds;
} flight;

/* Whether a drain is the first thing that the ball would hit. */
bool solids_drain_first(const ball_view *sight, flight path);

bool solids_between(const ball_view *sight, wg_vec3 from, wg_vec3 to);

/* The share of the table's directions in which something stands. */
double solids_enclosure(const ball_view *sight, wg_vec3 point);

/* These list entities, and return how many: those on either side of a hole that is seen from the
 * point, and those that are about as near to it as the very nearest. */
size_t solids_at_hole(const ball_view *sight, wg_vec3 point, wg_entity *edges, size_t capacity);
size_t solids_near(const ball_view *sight, wg_vec3 point, wg_entity *nearest, size_t capacity);

#endif
