/* A gate as an Autopilot sees it. Positions are subtracted in double; the rest is done in float. */
#ifndef AUTOPILOT_TARGET_H
#define AUTOPILOT_TARGET_H

#include <cglm/struct.h>
#include <waygate/waygate.h>

typedef struct target {
    vec3s offset;         /* from the ship to the middle of its opening */
    vec3s facing;         /* zero for a sphere */
    float opening;        /* the radius of a circle that fits there */
    float size;           /* how far its rim reaches from its centre */
    vec3s velocity, spin; /* of that middle, and of its facing */
    bool has_via;
} target;

/* False if there is no such gate. */
bool find_target(wg_world *world, wg_entity gate, wg_vec3 from, target *found);

static inline vec3s to_float(wg_vec3 v) {
    return (vec3s){{(float)v.x, (float)v.y, (float)v.z}};
}

static inline vec3s offset_to(wg_vec3 point, wg_vec3 from) {
    return to_float((wg_vec3){point.x - from.x, point.y - from.y, point.z - from.z});
}

static inline versors to_versor(wg_quat q) {
    return glms_quat_init((float)q.x, (float)q.y, (float)q.z, (float)q.w);
}

static inline vec3s plus_scaled(vec3s base, vec3s v, float scale) {
    return glms_vec3_add(base, glms_vec3_scale(v, scale));
}

static inline vec3s across(vec3s v, vec3s unit) {
    return plus_scaled(v, unit, -glms_vec3_dot(v, unit));
}

#endif
