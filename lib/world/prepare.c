#include "world/prepare.h"

wg_status wg_rebuild(wg_world *world) {
    bool movers_change = world->store.outdated & WG_OUTDATED_MOVERS;
    WG_TRY(wg_bodies_rebuild(&world->bodies));
    if (movers_change && wg_stepper_reserve(&world->stepper, world->bodies.movers.count) != WG_OK) {
        world->store.outdated |= WG_OUTDATED_MOVERS;
        return WG_ERROR_MEMORY;
    }
    WG_TRY(wg_gates_rebuild(&world->gates, movers_change));
    return wg_course_prepare(&world->course);
}

wg_status wg_check_edits(wg_world *world) {
    WG_TRY(wg_prepare(world));
    WG_TRY(wg_gates_check(&world->gates));
    WG_TRY(wg_course_check(&world->course));
    WG_TRY(wg_stepper_check(&world->stepper));
    world->store.unchecked = false;
    return WG_OK;
}

wg_status wg_check(wg_world *world) {
    WG_REQUIRE(world, world);
    return wg_check_edits(world);
}
