#include "geometry/approach.h"

double wg_corner_speed(const wg_convex *shape, double swing, wg_vec3 spin) {
    const double half[3] = {shape->half.x, shape->half.y, shape->half.z};
    double speed = 0;
    for (int i = 0; i < 3; i++)
        if (half[i] > 0)
            speed += half[i] * v3_length(v3_cross(spin, shape->axes[i]));
    return lesser(speed, swing * v3_length(spin));
}

void wg_approach_spin(wg_approach *approach, const wg_convex *shape, double swing, wg_vec3 spin,
                      double corner_speed, wg_vec3 normal) {
    const double half[3] = {shape->half.x, shape->half.y, shape->half.z};
    wg_vec3 tipping = v3_cross(normal, spin);
    double reach = 0;
    for (int i = 0; i < 3; i++) {
        wg_arm arm = {half[i] * v3_dot(shape->axes[i], normal),
                      half[i] * v3_dot(shape->axes[i], tipping)};
        approach->arms[approach->arm_count++] = arm;
        reach += fabs(arm.length);
    }
    approach->curve += v3_length(tipping) * corner_speed;
    approach->slack += swing - reach;
}

double wg_approach_speed(const wg_approach *approach, double near) {
    double speed = approach->speed;
    for (const wg_arm *arm = approach->arms; arm < approach->arms + approach->arm_count; arm++)
        speed += 2 * fabs(arm->length) < near ? fabs(arm->rate)
                 : arm->length < 0            ? -arm->rate
                                              : arm->rate;
    return speed;
}

/* When the corners that lead at `time` have closed by the distance. */
static double time_of_corners(const wg_approach *approach, double distance, double time) {
    double speed = approach->speed;
    for (const wg_arm *arm = approach->arms; arm < approach->arms + approach->arm_count; arm++) {
        double sign = arm->length + arm->rate * time < 0 ? -1 : 1;
        speed += sign * arm->rate;
        distance += fabs(arm->length) - sign * arm->length;
    }
    return wg_time_to_cover(distance, speed, greater(approach->acceleration + approach->curve, 0));
}

double wg_approach_time(const wg_approach *approach, double distance, double horizon) {
    /* Each arm changes sign once at most, so going back from the horizon finds the first. */
    double time = horizon;
    for (int i = 0; i <= approach->arm_count; i++) {
        double sooner = time_of_corners(approach, distance, time);
        if (sooner >= time)
            break;
        time = sooner;
    }
    /* However fast it spins, a shape stays inside its sphere. */
    if (time < horizon && distance > approach->slack)
        time = greater(time, wg_time_to_cover(distance - approach->slack, approach->speed,
                                              approach->acceleration));
    return time;
}
