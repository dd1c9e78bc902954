/* The public calls on errors, warnings and events. */
#include "store/events.h"
#include "store/warnings.h"
#include "world/world.h"

wg_status wg_report(wg_world *world, wg_status status, const char *message) {
    if (!world)
        return status;
    return wg_fail(&world->context, status, "%s", message ? message : wg_status_text(status));
}

const char *wg_error(const wg_world *world) {
    return world ? world->context.error : "world is NULL";
}

size_t wg_warning_count(const wg_world *world) {
    return world ? world->store.warnings.count : 0;
}

wg_status wg_get_warning(wg_world *world, size_t index, wg_warning *warning, size_t size) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, warning);
    WG_TRY(wg_check_sizeof(&world->context, "the wg_warning", size, sizeof *warning));
    if (index >= world->store.warnings.count)
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "there is no warning %zu", index);
    *warning = world->store.warnings.items[index];
    return WG_OK;
}

void wg_clear_warnings(wg_world *world) {
    if (world)
        wg_drop_warnings(&world->store);
}

wg_status wg_enable_event(wg_world *world, wg_event_type type, bool enabled) {
    WG_REQUIRE(world, world);
    if (!wg_event_name(type))
        return wg_fail(&world->context, WG_ERROR_INVALID, "%d is not an event type", (int)type);
    uint32_t bit = 1U << type;
    world->store.events.enabled =
        enabled ? world->store.events.enabled | bit : world->store.events.enabled & ~bit;
    return WG_OK;
}

bool wg_poll_event(wg_world *world, wg_event *event, size_t size) {
    return world && event &&
           wg_check_sizeof(&world->context, "the wg_event", size, sizeof *event) == WG_OK &&
           wg_take_event(&world->store, event);
}
