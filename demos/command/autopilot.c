/* The Autopilot's flying. */
#include "autopilot.h"

#include "autopilot_target.h"

#include <math.h>

/* Seconds in which to correct an error, when the limits allow. Drift comes before speed. */
#define DRIFT_RESPONSE 0.04
#define SPEED_RESPONSE 0.2
#define HEADING_RESPONSE 0.25
#define SPIN_RESPONSE 0.06

/* The share of the acceleration that plans count on; the rest is kept for steering. */
#define PLANNED_SHARE 0.6F

/* The most points at which a route is searched for bends. */
#define ROUTE_SAMPLES 32

static wg_vec3 to_double(vec3s v, double scale) {
    return (wg_vec3){v.x * scale, v.y * scale, v.z * scale};
}

static vec3s limited(vec3s v, double limit) {
    float length = glms_vec3_norm(v);
    return length > limit ? glms_vec3_scale(v, (float)limit / length) : v;
}

/* A correction faster than the frame would overshoot. */
static float gain(double response, double seconds) {
    return (float)(1 / fmax(response, seconds));
}

static bool is_flat(const target *gate) {
    return glms_vec3_norm2(gate->facing) > 0;
}

static bool is_behind(const target *gate) {
    return is_flat(gate) && glms_vec3_dot(gate->offset, gate->facing) <= 0;
}

/* A sphere's centre. For a flat gate, a point on its axis that lies further out in front the
 * further the ship is to the side, which bends the path into the opening. */
static vec3s aim_at(const target *gate) {
    /* A sphere that stays active around the ship was taken last lap, and must be left first. */
    if (!is_flat(gate) && glms_vec3_norm(gate->offset) <= gate->opening)
        return plus_scaled(gate->offset, GLMS_ZUP, 2 * gate->opening);
    float aside = glms_vec3_norm(across(gate->offset, gate->facing));
    float beyond = is_behind(gate) ? -gate->opening : gate->opening / 8;
    return plus_scaled(gate->offset, gate->facing, beyond - aside / 3);
}

/* The speed at which a ship that arrives along `heading` can still make the `leg` that follows. */
static float corner_speed(vec3s heading, vec3s leg, float acceleration) {
    float turn = glms_vec3_distance(heading, glms_vec3_normalize(leg));
    return sqrtf(acceleration * glms_vec3_norm(leg) / (2 * fmaxf(turn, 1e-3F)));
}

/* Whether what is left of the route is short, and runs more or less straight to the gate. */
static bool is_last_stretch(wg_world *world, wg_entity ship, const wg_progress *progress,
                            wg_vec3 position, float reach) {
    wg_vec3 point;
    if (progress->distance > 3 * reach ||
        wg_get_route_ahead(world, ship, progress->distance, &point, NULL) != WG_OK)
        return false;
    vec3s center = glms_vec3_scale(to_float(progress->direction), (float)progress->distance);
    return glms_vec3_distance(offset_to(point, position), center) <= reach;
}

/* The speed from which the ship can still brake for every bend in the route ahead. */
static float route_speed(wg_world *world, wg_entity ship, const wg_motion *motion, vec3s heading,
                         float reach, const autopilot *pilot) {
    float lead = reach + (float)SPEED_RESPONSE * glms_vec3_norm(to_float(motion->velocity));
    float acceleration = PLANNED_SHARE * (float)pilot->max_acceleration;
    float squared = (float)(pilot->max_speed * pilot->max_speed);
    float ahead = 0;
    for (int i = 0; i < ROUTE_SAMPLES && 2 * acceleration * (ahead - lead) < squared; i++) {
        float stride = fmaxf(reach, ahead / 4);
        wg_vec3 direction;
        if (wg_get_route_ahead(world, ship, ahead + stride, NULL, &direction) != WG_OK)
            break;
        float turn = fmaxf(glms_vec3_distance(heading, to_float(direction)), 1e-6F);
        squared = fminf(squared, acceleration * (stride / turn + 2 * fmaxf(ahead - lead, 0)));
        heading = to_float(direction);
        ahead += stride;
    }
    return sqrtf(squared);
}

/* Towards a point a little way along the route. False once it is time to aim at the gate. */
static bool follow_route(wg_world *world, wg_entity ship, const wg_progress *progress,
                         const wg_motion *motion, const target *gate, const autopilot *pilot,
                         double seconds, vec3s *wanted) {
    float speed = glms_vec3_norm(to_float(motion->velocity));
    float reach = fmaxf(gate->opening, 2 * speed * (float)fmax(seconds, DRIFT_RESPONSE));
    wg_vec3 point;
    if (!gate->has_via || progress->missed ||
        is_last_stretch(world, ship, progress, motion->position, reach) ||
        wg_get_route_ahead(world, ship, reach, &point, NULL) != WG_OK)
        return false;
    vec3s heading = glms_vec3_normalize(offset_to(point, motion->position));
    *wanted =
        glms_vec3_scale(heading, route_speed(world, ship, motion, heading, gate->opening, pilot));
    return true;
}

/* Keeps pace with a moving gate, and closes on it as fast as the speed that is left allows. */
static vec3s intercept(const target *gate, vec3s aim, float closing, const autopilot *pilot) {
    vec3s heading = glms_vec3_normalize(aim);
    vec3s pace = glms_vec3_add(gate->velocity,
                               glms_vec3_cross(gate->spin, glms_vec3_sub(aim, gate->offset)));
    if (glms_vec3_norm2(pace) == 0)
        return glms_vec3_scale(heading, closing);
    /* A gate that is too fast to match is met by flying at it, aslant. */
    vec3s sideways = limited(across(pace, heading), 0.9 * pilot->max_speed);
    float spare = sqrtf((float)(pilot->max_speed * pilot->max_speed) - glms_vec3_norm2(sideways));
    float forwards = closing + fmaxf(glms_vec3_dot(pace, heading), 0);
    return plus_scaled(sideways, heading, fminf(forwards, spare));
}

/* In a race, the only gate counts again once the ship has been well clear of it. */
static bool must_back_away(const wg_world *world, const wg_progress *progress, const target *gate,
                           vec3s velocity) {
    return progress->total_count == 1 &&
           glms_vec3_dot(glms_vec3_sub(velocity, gate->velocity), gate->facing) < 0 &&
           glms_vec3_dot(gate->offset, gate->facing) < gate->size && has_race(world);
}

/* The gate that the pilot wants for an index, or else `usual`. */
static wg_entity chosen_gate(wg_world *world, const autopilot *pilot, int32_t index,
                             wg_entity usual) {
    wg_waypoint wanted;
    bool chosen = pilot->takes != WG_NO_ENTITY &&
                  wg_get_waypoint(world, pilot->takes, &wanted) == WG_OK && wanted.index == index;
    return chosen ? pilot->takes : usual;
}

/* To the first point of a gate's route that is clearly nearer to the gate than the ship is. */
static vec3s turn_off(wg_world *world, wg_entity gate, const target *found, wg_vec3 position) {
    wg_waypoint waypoint = {0};
    wg_get_waypoint(world, gate, &waypoint);
    for (size_t i = 0; i < waypoint.via_count; i++) {
        vec3s offset = offset_to(waypoint.via[i], position);
        if (glms_vec3_distance(offset, found->offset) + found->opening <
            glms_vec3_norm(found->offset))
            return offset;
    }
    return aim_at(found);
}

/* It looks one gate ahead, so a tight turn just after a fast gate can throw it wide. */
static vec3s wanted_velocity(wg_world *world, wg_entity ship, const wg_progress *progress,
                             const wg_motion *motion, const autopilot *pilot, double seconds) {
    wg_vec3 position = motion->position;
    target gate;
    vec3s wanted = glms_vec3_zero();
    wg_entity active = chosen_gate(world, pilot, progress->current_index, progress->gate);
    bool on_its_branch = active == progress->gate;
    if (progress->completed || progress->retired || progress->countdown > 0 ||
        !find_target(world, active, position, &gate) ||
        (on_its_branch &&
         follow_route(world, ship, progress, motion, &gate, pilot, seconds, &wanted)))
        return wanted;
    float acceleration = PLANNED_SHARE * (float)pilot->max_acceleration;
    vec3s aim = on_its_branch ? aim_at(&gate) : turn_off(world, active, &gate, position);
    if (must_back_away(world, progress, &gate, to_float(motion->velocity)))
        aim = plus_scaled(gate.offset, gate.facing, -1.25F * gate.size);
    vec3s heading = glms_vec3_normalize(aim);

    float arrival = (float)pilot->max_speed;
    int32_t next_index = progress->current_index + 1;
    if (next_index == progress->total_count && progress->lap < progress->laps)
        next_index = 0;
    wg_entity usual = wg_waypoint_at(world, next_index);
    wg_entity following = chosen_gate(world, pilot, next_index, usual);
    target next;
    if (progress->missed || is_behind(&gate))
        arrival = sqrtf(acceleration * gate.opening);
    else if (find_target(world, following, position, &next))
        arrival =
            next.has_via && following == usual
                ? route_speed(world, ship, motion, heading, next.opening, pilot)
                : corner_speed(heading, glms_vec3_sub(next.offset, gate.offset), acceleration);

    float distance = glms_vec3_norm(aim);
    double speed = fmin(pilot->max_speed, sqrtf(arrival * arrival + 2 * acceleration * distance));
    /* A long frame must not carry the ship far past what it aims at. */
    return intercept(&gate, aim, (float)fmin(speed, (distance / 2 + gate.opening) / seconds),
                     pilot);
}

static vec3s thrust_for(vec3s wanted, vec3s velocity, const autopilot *pilot, double seconds) {
    vec3s error = glms_vec3_sub(wanted, velocity);
    vec3s drift = across(error, glms_vec3_normalize(wanted));
    vec3s thrust = glms_vec3_scale(glms_vec3_sub(error, drift), gain(SPEED_RESPONSE, seconds));
    return limited(plus_scaled(thrust, drift, gain(DRIFT_RESPONSE, seconds)),
                   pilot->max_acceleration);
}

/* In the ship's own axes: the spin that brings its nose to `heading` and its top towards `up`. */
static vec3s wanted_spin(vec3s heading, vec3s up, const autopilot *pilot, double seconds) {
    if (glms_vec3_norm2(heading) == 0)
        return glms_vec3_zero();
    vec3s turn = {{-atan2f(heading.y, hypotf(heading.x, heading.z)), atan2f(heading.x, heading.z),
                   -hypotf(up.x, up.y) * atan2f(up.x, up.y)}};
    return limited(glms_vec3_scale(turn, gain(HEADING_RESPONSE, 4 * seconds)),
                   pilot->max_turn_rate);
}

static wg_vec3 bounds_of(const wg_mesh *mesh) {
    double diameter = mesh->diameter;
    switch (mesh->primitive) {
    case WG_PRIMITIVE_SPHERE:
        return (wg_vec3){diameter, diameter, diameter};
    case WG_PRIMITIVE_CYLINDER:
        return (wg_vec3){diameter, mesh->height, diameter};
    case WG_PRIMITIVE_CAPSULE:
        return (wg_vec3){2 * mesh->radius, fmax(mesh->height, 2 * mesh->radius), 2 * mesh->radius};
    case WG_PRIMITIVE_TORUS:
        return (wg_vec3){diameter, diameter / 2, diameter};
    case WG_PRIMITIVE_DISC:
        return (wg_vec3){diameter, diameter, 0};
    case WG_PRIMITIVE_PLANE:
        return (wg_vec3){mesh->width, mesh->height, 0};
    case WG_PRIMITIVE_GROUND:
        return (wg_vec3){mesh->width, 0, mesh->depth};
    default:
        return (wg_vec3){mesh->width, mesh->height, mesh->depth};
    }
}

/* Moments of inertia per unit of mass. Feedback corrects an estimate, unless it is far too high. */
static vec3s inertia_of(wg_world *world, wg_entity ship, wg_shape shape) {
    wg_mesh mesh = wg_mesh_default();
    if (wg_has_component(world, ship, WG_MESH))
        wg_get_mesh(world, ship, &mesh);
    vec3s size = to_float(bounds_of(&mesh));
    if (shape == WG_SHAPE_CAPSULE)
        size.x = size.z = fmaxf(size.x, size.z);
    vec3s squared = glms_vec3_mul(size, size);
    if (shape == WG_SHAPE_SPHERE && mesh.primitive != WG_PRIMITIVE_GROUND)
        return glms_vec3_broadcast(glms_vec3_max(squared) / 10);
    vec3s sums = {{squared.y + squared.z, squared.x + squared.z, squared.x + squared.y}};
    return glms_vec3_divs(sums, 12);
}

static vec3s torque_for(const wg_motion *motion, vec3s wanted, vec3s thrust, vec3s inertia,
                        const autopilot *pilot, double seconds) {
    versors to_world = to_versor(motion->rotation);
    versors to_ship = glms_quat_conjugate(to_world);
    /* The ship banks into its turns. */
    vec3s up = plus_scaled(GLMS_YUP, thrust, (float)(0.7 / pilot->max_acceleration));
    vec3s spin = wanted_spin(glms_quat_rotatev(to_ship, wanted),
                             glms_quat_rotatev(to_ship, glms_vec3_normalize(up)), pilot, seconds);
    vec3s error =
        glms_vec3_sub(spin, glms_quat_rotatev(to_ship, to_float(motion->angular_velocity)));
    vec3s torque = glms_vec3_scale(glms_vec3_mul(inertia, error), gain(SPIN_RESPONSE, 2 * seconds));
    return glms_quat_rotatev(to_world, torque);
}

wg_status autopilot_fly(wg_world *world, wg_entity ship, const autopilot *pilot, double seconds) {
    wg_progress progress;
    wg_motion motion;
    wg_physics physics;
    wg_status status = wg_get_progress(world, ship, &progress, sizeof progress);
    if (status == WG_OK)
        status = wg_get_motion(world, ship, &motion);
    if (status == WG_OK)
        status = wg_get_physics(world, ship, &physics);
    if (status != WG_OK)
        return status;

    vec3s wanted = wanted_velocity(world, ship, &progress, &motion, pilot, seconds);
    vec3s thrust = thrust_for(wanted, to_float(motion.velocity), pilot, seconds);
    vec3s with_lift = glms_vec3_sub(thrust, to_float(wg_gravity(world)));
    status = wg_apply_force(world, ship, to_double(with_lift, physics.mass));
    if (status != WG_OK || physics.lock_rotation)
        return status;
    vec3s inertia = inertia_of(world, ship, physics.shape);
    vec3s torque = torque_for(&motion, wanted, thrust, inertia, pilot, seconds);
    return wg_apply_torque(world, ship, to_double(torque, physics.mass));
}
