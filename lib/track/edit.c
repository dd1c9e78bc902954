#include "track/edit.h"

#include "store/fields.h"
#include "track/moving.h"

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
        stored->moving_slot = before->moving_slot;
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
    if (waypoint->alternative && !course->loading && wg_course_prepare(course) == WG_OK)
        waypoint->alternative = wg_main_choice(course, waypoint->index) != node;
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

static bool fits(wg_vec3 point, wg_vec3 offset) {
    return v3_within(v3_add(point, offset), WG_MAX_COORDINATE);
}

bool wg_track_can_shift(const wg_node *node, wg_vec3 offset) {
    wg_waypoint waypoint = waypoint_of(node) ? wg_unpack_waypoint(node) : (wg_waypoint){0};
    for (size_t i = 0; i < waypoint.via_count; i++)
        if (!fits(waypoint.via[i], offset))
            return false;
    const wg_racer *racer = node->racer;
    return !racer || (fits(racer->run.last, offset) && fits(racer->run.placed, offset) &&
                      fits(racer->run.start, offset) &&
                      (!racer->standing.has_taken || fits(racer->standing.taken_at, offset)));
}

static void shift(wg_vec3 *point, wg_vec3 offset) {
    *point = v3_add(*point, offset);
}

static void shift_racer(wg_racer *racer, wg_vec3 offset) {
    shift(&racer->run.last, offset);
    shift(&racer->run.placed, offset);
    shift(&racer->run.start, offset);
    if (racer->standing.has_taken)
        shift(&racer->standing.taken_at, offset);
}

void wg_course_shift(wg_course *course, wg_vec3 offset) {
    WG_EACH (i, course->store->nodes) {
        const wg_node *node = course->store->nodes.items[i];
        if (waypoint_of(node))
            wg_shift_via(node, offset);
        if (node->racer)
            shift_racer(node->racer, offset);
    }
    WG_EACH (i, course->moving)
        shift(&course->moving.items[i].last.position, offset);
    course->state.measured &= course->state.begun;
    course->ranked = false;
    course->revision++;
}
