/* The player's ship. Keys ask for a velocity and a spin, and thrusters work towards them: raw
 * thrust in six degrees of freedom is too hard to fly with keys that are only on or off. */
#include "race.h"

#define REVERSE_SPEED 25.0F
#define SLIDE_SPEED 45.0F
#define TURN_RATE 1.25F /* rad/s */
#define ROLL_RATE 2.6F

/* The share of an error that the thrusters remove in a second. */
#define GRIP 4.5F
#define THRUST_RESPONSE 1.3F
#define COAST_RESPONSE 0.5F
#define SPIN_RESPONSE 8.0F

/* 1 for an action, -1 for its opposite, and 0 for both or neither. */
static float axis(actions held, int action) {
    return (float)((held >> action) & 1) - (float)((held >> (action + 1)) & 1);
}

/* Vectors are in the ship's axes. */
static vec3s acceleration_for(actions held, vec3s velocity) {
    float throttle = axis(held, THRUST);
    vec3s wanted = xyz(SLIDE_SPEED * axis(held, SLIDE_LEFT), SLIDE_SPEED * axis(held, RISE),
                       throttle * (throttle > 0 ? TOP_SPEED : REVERSE_SPEED));
    return glms_vec3_mul(glms_vec3_sub(wanted, velocity),
                         xyz(GRIP, GRIP, throttle != 0 ? THRUST_RESPONSE : COAST_RESPONSE));
}

/* Left alone, the ship rolls until its wings are level, except when it points up or down. */
static vec3s spin_for(actions held, vec3s up) {
    float roll = -ROLL_RATE * axis(held, ROLL_LEFT);
    if (roll == 0)
        roll = -1.2F * (up.x * up.x + up.y * up.y) * atan2f(up.x, up.y);
    return xyz(-TURN_RATE * axis(held, NOSE_UP), TURN_RATE * axis(held, TURN_LEFT), roll);
}

void fly_by_keys(wg_world *world, wg_entity player, actions held) {
    wg_motion motion;
    must(world, wg_get_motion(world, player, &motion));
    versors to_world = from_wg_quat(motion.rotation);
    versors to_ship = glms_quat_conjugate(to_world);

    /* The ship's mass is 1. */
    vec3s force = acceleration_for(held, glms_quat_rotatev(to_ship, from_wg(motion.velocity)));
    must(world, wg_apply_force(world, player, to_wg(glms_quat_rotatev(to_world, force))));

    vec3s error = glms_vec3_sub(spin_for(held, glms_quat_rotatev(to_ship, xyz(0, 1, 0))),
                                glms_quat_rotatev(to_ship, from_wg(motion.angular_velocity)));
    vec3s squared = glms_vec3_mul(SHIP_SIZE, SHIP_SIZE);
    vec3s inertia = glms_vec3_divs(
        xyz(squared.y + squared.z, squared.x + squared.z, squared.x + squared.y), 12);
    vec3s torque = glms_vec3_scale(glms_vec3_mul(inertia, error), SPIN_RESPONSE);
    must(world, wg_apply_torque(world, player, to_wg(glms_quat_rotatev(to_world, torque))));
}
