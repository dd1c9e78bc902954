#include "track/edit.h"

#include "store/fields.h"
#include "track/drift.h"

wg_status wg_refuse_lone_alternative(wg_course *course, const wg_node *node, int32_t index) {
    return WG_REFUSE(course->context, node,
                     "Waypoint.alternative: found no gate of index %d for it to be an alternative "
                     "to, expected one that is not an alternative itself",
                     index);
}

/* From the end, where a track that is being built has it. */
static bool has_other_waypoint(const wg_course *course, const wg_node *node, int32_t index) {
    for (size_t i = course->store->nodes.count; i-- > 0;) {
        const wg_node *other = course->store->nodes.items[i];
        const wg_stored_waypoint *waypoint = waypoint_of(other);
        if (other != node && waypoint && waypoint->index == index && !waypoint->alternative)
            return true;
    }
    return false;
}

wg_status wg_waypoint_write(void *part, wg_node *node, void *block) {
    wg_course *course = part;
    const wg_waypoint *waypoint = block;
    const wg_stored_waypoint *before = waypoint_of(node);
    if (waypoint && waypoint->alternative && !course->loading &&
        !(before && before->alternative && before->index == waypoint->index) &&
        !has_other_waypoint(course, node, waypoint->index))
        return wg_refuse_lone_alternative(course, node, waypoint->index);

    wg_stored_waypoint *stored = waypoint ? wg_pack_waypoint(course->context, waypoint) : NULL;
    if (waypoint && !stored)
        return wg_fail_memory(course->context);
    if (before && stored)
        stored->drift = before->drift;
    else if (before)
        wg_waypoint_placed(course, node);
    node->components[WG_WAYPOINT] = stored;
    course->state.measured = false;
    course->state.edited = true;
    wg_outdate(course->store, WG_OUTDATED_TRACK | wg_outdated_by(node));
    return WG_OK;
}

void wg_waypoint_read(void *part, const wg_node *node, void *value) {
    wg_course *course = part;
    wg_waypoint *waypoint = value;
    *waypoint = wg_unpack_waypoint(node);
    /* The first alternative stands in for a waypoint that was removed, so that a save can load. */
    if (waypoint->alternative && !course->loading && wg_race_prepare(course) == WG_OK)
        waypoint->alternative = wg_race_waypoint(course, waypoint->index) != node;
}

wg_status wg_race_write(void *part, wg_node *node, void *block) {
    wg_course *course = part;
    if (course->race && course->race != node)
        return WG_REFUSE(course->context, node,
                         "WaypointRace: found a second race, expected one in a scene; %s has the "
                         "first",
                         course->race->name);
    if (!course->race || !block)
        course->state = (wg_race_state){0};
    course->race = block ? node : NULL;
    node->components[WG_RACE] = block;
    wg_outdate(course->store, WG_OUTDATED_TRACK);
    return WG_OK;
}

wg_status wg_renderable_write(void *part, wg_node *node, void *block) {
    wg_course *course = part;
    node->components[WG_RENDERABLE] = block;
    if (!block && waypoint_of(node))
        course->checked = false;
    return WG_OK;
}
