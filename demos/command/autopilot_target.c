#include "autopilot_target.h"

#include <math.h>

enum {
    MOST_TRIED_EDGES = 16
};

static vec3s corner(const wg_waypoint *polygon, size_t index) {
    wg_vec2 point = polygon->points[index % polygon->point_count];
    return (vec3s){{(float)point.x, (float)point.z, 0}};
}

static vec3s edge(const wg_waypoint *polygon, size_t index) {
    return glms_vec3_sub(corner(polygon, index + 1), corner(polygon, index));
}

static float cross(vec3s a, vec3s b) {
    return a.x * b.y - a.y * b.x;
}

static float clearance(const wg_waypoint *polygon, vec3s point) {
    float least = INFINITY;
    for (size_t i = 0; i < polygon->point_count; i++) {
        vec3s side = edge(polygon, i);
        vec3s offset = glms_vec3_sub(point, corner(polygon, i));
        float along = fminf(fmaxf(glms_vec3_dot(offset, side) / glms_vec3_norm2(side), 0), 1);
        least = fminf(least, glms_vec3_norm(plus_scaled(offset, side, -along)));
    }
    return least;
}

/* Half way from the middle of an edge to whatever faces it. */
static vec3s in_from_edge(const wg_waypoint *polygon, size_t index, float winding) {
    vec3s own = edge(polygon, index);
    vec3s start = plus_scaled(corner(polygon, index), own, 0.5F);
    vec3s inward = {{-own.y * winding, own.x * winding, 0}};
    float nearest = INFINITY;
    for (size_t i = 0; i < polygon->point_count; i++) {
        vec3s side = edge(polygon, i);
        vec3s offset = glms_vec3_sub(corner(polygon, i), start);
        float slant = cross(inward, side);
        if (i == index || slant == 0)
            continue;
        float reach = cross(offset, side) / slant;
        if (reach > 0 && fabsf(cross(offset, inward) / slant - 0.5F) <= 0.501F)
            nearest = fminf(nearest, reach);
    }
    return isfinite(nearest) ? plus_scaled(start, inward, nearest / 2) : start;
}

/* A polygon need not hold its gate's centre. */
static vec3s roomiest_point(const wg_waypoint *polygon, float *room) {
    float area = 0;
    for (size_t i = 0; i < polygon->point_count; i++)
        area += cross(corner(polygon, i), edge(polygon, i));
    vec3s best = glms_vec3_zero();
    *room = 0;
    size_t stride = polygon->point_count / MOST_TRIED_EDGES + 1;
    for (size_t i = 0; i < polygon->point_count; i += stride) {
        vec3s point = in_from_edge(polygon, i, copysignf(1, area));
        float own_room = clearance(polygon, point);
        if (own_room > *room) {
            *room = own_room;
            best = point;
        }
    }
    return best;
}

/* A kinematic body that moves a gate is solid, and sits in the middle of it. */
static bool has_hub(wg_world *world, wg_entity gate) {
    wg_physics physics;
    return wg_has_component(world, gate, WG_PHYSICS) &&
           wg_get_physics(world, gate, &physics) == WG_OK && physics.auto_create &&
           physics.motion_type == WG_KINEMATIC;
}

/* Fills in a flat gate's sizes, and returns where to pass it, along its right and its up. */
static vec3s measure(const wg_waypoint *gate, bool hub, target *found) {
    vec3s point = glms_vec3_zero();
    if (gate->shape == WG_WAYPOINT_RECT) {
        double across_half = gate->width > 0 ? gate->width / 2 : gate->radius;
        double up_half = gate->height > 0 ? gate->height / 2 : gate->radius;
        found->opening = (float)fmin(across_half, up_half);
        found->size = (float)fmax(across_half, up_half);
    } else if (gate->shape == WG_WAYPOINT_POLYGON) {
        point = roomiest_point(gate, &found->opening);
        found->size = 0;
        for (size_t i = 0; i < gate->point_count; i++)
            found->size = fmaxf(found->size, glms_vec3_norm(corner(gate, i)));
    }
    if (hub && glms_vec3_norm(point) < found->opening) {
        point.y += copysignf(0.6F * found->opening, point.y);
        found->opening *= 0.4F;
    }
    return point;
}

bool find_target(wg_world *world, wg_entity gate, wg_vec3 from, target *found) {
    wg_waypoint waypoint;
    wg_motion motion;
    if (gate == WG_NO_ENTITY || wg_get_waypoint(world, gate, &waypoint) != WG_OK ||
        wg_get_motion(world, gate, &motion) != WG_OK)
        return false;
    *found = (target){.offset = offset_to(motion.position, from),
                      .opening = (float)waypoint.radius,
                      .size = (float)waypoint.radius,
                      .velocity = to_float(motion.velocity),
                      .has_via = waypoint.via_count > 0};
    vec3s forward = to_float(waypoint.forward);
    vec3s up = to_float(waypoint.up);
    if (wg_waypoint_turns(&waypoint)) {
        forward = glms_quat_rotatev(to_versor(motion.rotation), forward);
        up = glms_quat_rotatev(to_versor(motion.rotation), up);
        found->spin = to_float(motion.angular_velocity);
    }
    if (waypoint.shape == WG_WAYPOINT_SPHERE)
        return true;
    found->facing = glms_vec3_normalize(forward);
    up = glms_vec3_normalize(across(up, found->facing));
    if (glms_vec3_norm2(up) == 0) /* a ring needs no up, and may face along it */
        up = glms_vec3_normalize(glms_vec3_ortho(found->facing));
    vec3s point = measure(&waypoint, has_hub(world, gate), found);
    vec3s aside =
        plus_scaled(glms_vec3_scale(up, point.y), glms_vec3_cross(up, found->facing), point.x);
    found->offset = glms_vec3_add(found->offset, aside);
    found->velocity = glms_vec3_add(found->velocity, glms_vec3_cross(found->spin, aside));
    return true;
}
