#include <math.h>
#include <waygate/rules.h>

double wg_gate_side(wg_vec2 from, wg_vec2 to, wg_vec2 pass_dir, wg_vec2 ball) {
    double length = hypot(to.x - from.x, to.z - from.z);
    wg_vec2 normal = {(from.z - to.z) / length, (to.x - from.x) / length};
    double agreement =
        (normal.x * pass_dir.x + normal.z * pass_dir.z) / hypot(pass_dir.x, pass_dir.z);
    /* Below this, rounding would choose the side. */
    if (!(fabs(agreement) > 1e-9))
        return NAN;
    double side = (ball.x - from.x) * normal.x + (ball.z - from.z) * normal.z;
    return agreement > 0 ? side : -side;
}

bool wg_gate_level(wg_vec2 from, wg_vec2 to, wg_vec2 ball, double ball_radius) {
    double length = hypot(to.x - from.x, to.z - from.z);
    double along = (ball.x - from.x) * ((to.x - from.x) / length) +
                   (ball.z - from.z) * ((to.z - from.z) / length);
    return along > -ball_radius && along < length + ball_radius;
}

bool wg_gate_solid(bool was_solid, bool level, double side, double ball_radius) {
    if (level && side > ball_radius)
        return true;
    if (level && side < -ball_radius)
        return false;
    return was_solid;
}
