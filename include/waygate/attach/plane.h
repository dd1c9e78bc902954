/** @file
 * For adapters that attach to a 2D engine, whose (x, y) is the table's [x, z]. */
#ifndef WAYGATE_ATTACH_PLANE_H
#define WAYGATE_ATTACH_PLANE_H

#include <math.h>
#include <string.h>
#include <waygate/adapter.h>

WG_BEGIN_DECLS

/** A motion on the plane, from the engine's angle and spin, which are minus the yaw's. */
WG_API wg_motion wg_plane_motion(wg_vec2 position, double angle, wg_vec2 velocity, double spin);

/** The rotation of a body whose angle in the engine has this cosine and sine. */
WG_API wg_quat wg_plane_rotation(double cosine, double sine);

/** The engine's angle for a rotation about Y. */
WG_API double wg_plane_angle(wg_quat rotation);

/** The most corners that a wg_hull may have. */
#define WG_HULL_CORNERS 32

/** A convex polygon, rounded by a radius: a circle has one corner, and a capsule two. */
typedef struct wg_hull {
    wg_vec2 corners[WG_HULL_CORNERS]; /**< in order, either way round */
    size_t count;                     /**< of `corners` */
    double radius;                    /**< by which it is rounded */
} wg_hull;

/** For `push_out`. Lengthens *shift, which starts at zero, until it also frees `shape` from `wall`.
 * Both are in the world's frame. */
WG_API void wg_hull_push_out(const wg_hull *shape, const wg_hull *wall, wg_vec3 *shift);

/** For `get_shapes`. Adds a hull, in its body's frame, as one convex shape. */
WG_API void wg_outline_add_hull(wg_outline *outline, const wg_hull *hull);

/** wg_add_platform for a hull in its body's frame. The handles are those of wg_platform. */
WG_API wg_status wg_add_hull_platform(wg_world *world, wg_handle shape, wg_handle owner,
                                      wg_handle body, const wg_hull *hull, wg_vec3 up);

WG_END_DECLS

#endif
