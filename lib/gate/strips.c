#include "gate/strips.h"

bool wg_strips_rebuild(wg_world *world) {
    if (!wg_tree_resize(&world->strip_tree, world->gates.count))
        return false;
    wg_bounds scene = {V3_ZERO, V3_ZERO};
    WG_EACH (i, world->gates) {
        wg_bounds gate = {world->gates.items[i]->origin, world->gates.items[i]->origin};
        scene = i ? wg_bounds_union(&scene, &gate) : gate;
    }
    world->strip_origin = v3_lerp(scene.low, scene.high, 0.5);
    world->strip_scale = v3_length(v3_sub(scene.high, scene.low)) / 2 + 1;

    WG_EACH (i, world->gates) {
        const wg_gate_state *gate = world->gates.items[i];
        double sign = gate->along.x < 0 ? -1 : 1; /* a strip has no front or back */
        wg_vec3 from = v3_scale(gate->along, sign * world->strip_scale);
        wg_vec3 to = from;
        from.y = sign * v3_dot(gate->along, v3_sub(gate->origin, world->strip_origin));
        to.y = from.y + sign * gate->length;
        wg_bounds strip = wg_bounds_between(from, to, 0);
        double reach = gate->def->ball_radius + 1e-5; /* more than rounding loses at 1e9 */
        strip.low.y -= reach;
        strip.high.y += reach;
        world->strip_tree.item_bounds[i] = strip;
    }
    wg_tree_build(&world->strip_tree);
    return true;
}
