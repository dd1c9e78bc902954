/* Judging a position or a straight path against one gate of the track. Everything is measured from
 * the gate's centre, so that a track far from the origin loses no more digits than it must. */
#include "rules/waypoint.h"

#include "rules/outline.h"
#include <waygate/rules.h>

bool wg_waypoint_turns(const wg_waypoint *waypoint) {
    if (!waypoint)
        return false;
    bool has_own_up = waypoint->shape != WG_WAYPOINT_RING && !v3_equal(waypoint->up, v3(0, 1, 0));
    return waypoint->oriented || (waypoint->shape != WG_WAYPOINT_SPHERE && !has_own_up &&
                                  v3_equal(waypoint->forward, v3(0, 0, 1)));
}

static bool in_sphere(const wg_waypoint *sphere, wg_vec3 offset) {
    return v3_length(offset) <= sphere->radius;
}

wg_verdict wg_waypoint_test(const wg_waypoint *waypoint, wg_vec3 center, wg_vec3 ship) {
    if (!waypoint)
        return WG_VERDICT_NONE;
    wg_vec3 offset = v3_sub(ship, center);
    if (in_sphere(waypoint, offset))
        return WG_VERDICT_REACHED;
    bool past = v3_dot(offset, v3_unit(waypoint->forward)) > waypoint->radius;
    return past ? WG_VERDICT_MISSED : WG_VERDICT_NONE;
}

static wg_verdict sweep_sphere(const wg_waypoint *sphere, wg_vec3 from, wg_vec3 to,
                               double *fraction) {
    *fraction = 0;
    if (in_sphere(sphere, from))
        return WG_VERDICT_REACHED;

    *fraction = 1;
    wg_verdict at_end = wg_waypoint_test(sphere, V3_ZERO, to);
    wg_vec3 path = v3_sub(to, from);
    double length_squared = v3_dot(path, path);
    if (!(length_squared > 0))
        return at_end;

    /* Backing up from the nearest point keeps the digits that the quadratic formula would cancel
     * when the path is long and the sphere is small. */
    double nearest = -v3_dot(from, path) / length_squared;
    double gap = v3_length(v3_madd(from, path, nearest));
    bool cuts = nearest > 0 && nearest < 1 && gap <= sphere->radius;
    if (!cuts && at_end != WG_VERDICT_REACHED)
        return at_end;
    double half_chord_squared = greater(0, (sphere->radius - gap) * (sphere->radius + gap));
    *fraction = clamp(nearest - sqrt(half_chord_squared / length_squared), 0, 1);
    return WG_VERDICT_REACHED;
}

static wg_vec2 in_plane(const wg_waypoint *flat, wg_vec3 facing, wg_vec3 offset) {
    wg_vec3 right = v3_unit(v3_cross(flat->up, facing));
    return (wg_vec2){v3_dot(offset, right), v3_dot(offset, v3_cross(facing, right))};
}

double wg_distance_outside(const wg_waypoint *flat, wg_vec3 offset) {
    wg_vec3 facing = v3_unit(flat->forward);
    if (flat->shape == WG_WAYPOINT_RING)
        return greater(v3_length(v3_cross(offset, facing)) - flat->radius, 0);
    wg_vec2 point = in_plane(flat, facing, offset);
    if (flat->shape == WG_WAYPOINT_POLYGON)
        return wg_outline_distance(flat->points, flat->points ? flat->point_count : 0, point);
    wg_vec2 corner = wg_rect_corner(flat->radius, flat->width, flat->height);
    return v3_length(
        v3(greater(fabs(point.x) - corner.x, 0), greater(fabs(point.z) - corner.z, 0), 0));
}

static wg_verdict sweep_flat(const wg_waypoint *flat, wg_vec3 from, wg_vec3 to, double *fraction) {
    wg_vec3 facing = v3_unit(flat->forward);
    double before = v3_dot(from, facing);
    double after = v3_dot(to, facing);
    /* The plane belongs to the far side, so landing on it counts and leaving it does not. */
    if (!(before < 0 && after >= 0))
        return WG_VERDICT_NONE;
    *fraction = before / (before - after);
    bool inside = wg_distance_outside(flat, v3_lerp(from, to, *fraction)) == 0;
    return inside ? WG_VERDICT_REACHED : WG_VERDICT_MISSED;
}

wg_verdict wg_waypoint_sweep(const wg_waypoint *waypoint, wg_vec3 center, wg_vec3 from, wg_vec3 to,
                             double *fraction) {
    if (!waypoint)
        return WG_VERDICT_NONE;
    from = v3_sub(from, center);
    to = v3_sub(to, center);
    double found = 0;
    wg_verdict verdict = waypoint->shape == WG_WAYPOINT_SPHERE
                             ? sweep_sphere(waypoint, from, to, &found)
                             : sweep_flat(waypoint, from, to, &found);
    if (fraction && verdict != WG_VERDICT_NONE)
        *fraction = found;
    return verdict;
}
