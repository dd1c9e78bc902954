#include "rules/gate.h"

#include <math.h>
#include <waygate/portable.h>

wg_line wg_line_between(wg_vec2 from, wg_vec2 to, wg_vec2 pass_dir) {
    double length = wg_hypot(to.x - from.x, to.z - from.z);
    wg_vec3 along = {(to.x - from.x) / length, 0, (to.z - from.z) / length};
    double agreement =
        (-along.z * pass_dir.x + along.x * pass_dir.z) / wg_hypot(pass_dir.x, pass_dir.z);
    /* Below this, rounding would choose the side. */
    double sign = fabs(agreement) > 1e-9 ? copysign(1, agreement) : NAN;
    return (wg_line){
        {from.x, 0, from.z}, along, {-along.z * sign, 0 * sign, along.x * sign}, length};
}

double wg_gate_side(wg_vec2 from, wg_vec2 to, wg_vec2 pass_dir, wg_vec2 ball) {
    wg_line line = wg_line_between(from, to, pass_dir);
    return wg_line_side(&line, ball);
}

bool wg_gate_level(wg_vec2 from, wg_vec2 to, wg_vec2 ball, double ball_radius) {
    wg_line line = wg_line_between(from, to, (wg_vec2){0, 1}); /* the side plays no part */
    return wg_line_level(&line, wg_line_along(&line, ball), ball_radius);
}

bool wg_gate_solid(bool was_solid, bool level, double side, double ball_radius) {
    if (level && side > ball_radius)
        return true;
    if (level && side < -ball_radius)
        return false;
    return was_solid;
}

bool wg_gate_shape_solid(bool was_solid, bool over_span, double low, double high,
                         bool held_in_line) {
    if (high <= 0)
        return false;
    if (low + WG_RESTING * (high - low) >= 0 || held_in_line)
        return true;
    return over_span && was_solid;
}
