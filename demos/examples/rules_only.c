/* The rules alone, for a game that keeps its own entities. There is no world and no engine.
 *
 *     cc rules_only.c $(pkg-config --cflags --libs waygate) */
#include <stdio.h>
#include <waygate/waygate.h>

static void roll_through_a_gate(void) {
    const wg_vec2 from = {-1, 0}, to = {1, 0}, pass_dir = {0, -1};
    const double radius = 0.42;
    bool solid = false; /* the gate's only state */

    for (int frame = 0; frame < 16; frame++) {
        wg_vec2 ball = {0, 2 - 0.25 * frame};
        bool level = wg_gate_level(from, to, ball, radius);
        double side = wg_gate_side(from, to, pass_dir, ball);
        bool was_solid = solid;
        solid = wg_gate_solid(was_solid, level, side, radius);
        if (solid && !was_solid) /* here a game adds the flap to its engine */
            printf("the gate shuts with the ball at z = %g\n", ball.z);
    }
}

static void fly_through_a_waypoint(void) {
    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.radius = 1;
    const wg_vec3 center = {0, 0, 10};

    /* Neither end of this move is inside the waypoint, but its path is. */
    const wg_vec3 before = {0, 0, 0}, after = {0, 0, 20};
    double fraction;
    if (wg_waypoint_sweep(&waypoint, center, before, after, &fraction) == WG_VERDICT_REACHED)
        printf("the waypoint is reached %.0f%% of the way\n", 100 * fraction);
}

int main(void) {
    roll_through_a_gate();
    fly_through_a_waypoint();
    return 0;
}
