#include "track/edit.h"

#include "store/fields.h"
#include "track/lengths.h"
#include "track/moving.h"
#include "track/removed.h"
#include "track/route.h"

wg_status wg_refuse_lone_alternative(wg_course *course, const wg_node *node, int32_t index) {
    return WG_REFUSE(course->context, node,
                     "Waypoint.alternative: found no gate of index %d for it to be an alternative "
                     "to, expected one that is not an alternative itself",
                     index);
}

void wg_reconsider_index(wg_course *course, int32_t index) {
    wg_index_assign(&course->index, index, WG_TO_FIT);
    wg_assign_round(course, index, 1, WG_TO_CHECK);
}

static void note_write(wg_course *course, int32_t index) {
    wg_race_state *state = &course->state;
    if (state->edited_from == state->edited_to || index < state->edited_from)
        state->edited_from = index;
    if (index >= state->edited_to)
        state->edited_to = index + 1;
    wg_outdate_legs_round(course, index);
    wg_reconsider_index(course, index);
}

static uint64_t layout_hash(const wg_node *node, int32_t index) {
    return wg_hash(wg_hash(0, node->key), (uint64_t)index);
}

/* Takes a waypoint out of the index, while its component is still there. */
static void unlist(wg_course *course, wg_node *node) {
    int32_t index = waypoint_of(node)->index;
    const wg_stop *stop = wg_stop_at(&course->index, index);
    bool is_left_behind = course->endless && stop->count == 1;
    if (is_left_behind)
        wg_remember_removed(course, (wg_removed){index, index, wg_node_position(node),
                                                 wg_heading_at(course, 0, node), stop->length});
    /* The road that an endless track leaves behind was driven as it stood. */
    if (!is_left_behind || !course->state.begun)
        wg_outdate_legs_round(course, index);
    wg_reconsider_index(course, index);
    wg_index_remove(course->context, &course->index, index, node);
    course->layout -= layout_hash(node, index);
    /* It may now follow a gap. */
    wg_index_assign(&course->index, wg_next_index(course, index), WG_TO_CHECK);
}

/* Gives a node its new component, and its place in the index. False if memory is short. */
static bool relist(wg_course *course, wg_node *node, wg_stored_waypoint *stored) {
    wg_stored_waypoint *before = waypoint_of(node);
    node->components[WG_WAYPOINT] = stored;
    if (before && before->index == stored->index) {
        wg_index_rearrange(&course->index, node);
        return true;
    }
    bool added = wg_index_add(course->context, &course->index, node);
    node->components[WG_WAYPOINT] = before;
    if (!added)
        return false;
    if (before)
        unlist(course, node);
    node->components[WG_WAYPOINT] = stored;
    course->layout += layout_hash(node, stored->index);
    wg_forget_removed(course, node);
    return true;
}

/* One that is an alternative of this index already may stay so, though its own waypoint has gone.
 */
static bool may_be_alternative(const wg_course *course, const wg_node *node, int32_t index) {
    const wg_stop *stop = wg_stop_at(&course->index, index);
    if (!stop)
        return false;
    const wg_stored_waypoint *before = waypoint_of(node);
    const wg_node *own = wg_choices_of_stop(stop).items[0];
    return (before && before->alternative && before->index == index) || stop->repeats ||
           (own != node && !waypoint_of(own)->alternative);
}

wg_status wg_waypoint_write(void *part, wg_node *node, void *block) {
    wg_course *course = part;
    const wg_waypoint *waypoint = block;
    wg_outdate(course->store, WG_OUTDATED_TRACK);
    if (!waypoint) {
        wg_stop_watching(course, node);
        unlist(course, node);
        node->components[WG_WAYPOINT] = NULL;
        return WG_OK;
    }
    if (waypoint->alternative && !course->loading &&
        !may_be_alternative(course, node, waypoint->index))
        return wg_refuse_lone_alternative(course, node, waypoint->index);

    wg_stored_waypoint *stored = wg_pack_waypoint(course->context, waypoint);
    if (stored && waypoint_of(node))
        stored->moving_slot = waypoint_of(node)->moving_slot;
    if (!stored || !relist(course, node, stored)) {
        wg_release(course->context, stored);
        return wg_fail_memory(course->context);
    }
    note_write(course, stored->index);
    return WG_OK;
}

bool wg_stands_in(const wg_course *course, const wg_node *node) {
    const wg_stored_waypoint *waypoint = waypoint_of(node);
    return waypoint && waypoint->alternative && wg_main_choice(course, waypoint->index) == node;
}

void wg_waypoint_read(void *part, const wg_node *node, void *value) {
    wg_course *course = part;
    wg_waypoint *waypoint = value;
    *waypoint = wg_unpack_waypoint(node);
    waypoint->alternative &= course->loading || !wg_stands_in(course, node);
}

wg_status wg_race_write(void *part, wg_node *node, void *block) {
    wg_course *course = part;
    if (course->race && course->race != node)
        return WG_REFUSE(course->context, node,
                         "WaypointRace: found a second race, expected one in a scene; %s has the "
                         "first",
                         course->race->name);
    if (!course->race || !block) {
        course->state = (wg_race_state){0};
        wg_outdate_legs(course);
        wg_index_assign_all(&course->index, WG_TO_CHECK);
    }
    course->race = block ? node : NULL;
    node->components[WG_RACE] = block;
    wg_outdate(course->store, WG_OUTDATED_TRACK);
    return WG_OK;
}

wg_status wg_renderable_write(void *part, wg_node *node, void *block) {
    wg_course *course = part;
    node->components[WG_RENDERABLE] = block;
    if (!block && waypoint_of(node))
        wg_reconsider_index(course, waypoint_of(node)->index);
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
                      fits(racer->run.origin, offset) && fits(racer->run.start, offset) &&
                      (!racer->standing.has_taken || fits(racer->standing.taken_at, offset)));
}

static void shift(wg_vec3 *point, wg_vec3 offset) {
    *point = v3_add(*point, offset);
}

static void shift_racer(wg_racer *racer, wg_vec3 offset) {
    shift(&racer->run.last, offset);
    shift(&racer->run.placed, offset);
    shift(&racer->run.origin, offset);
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
    /* A place that the shift would take out of range is too far behind to matter. */
    WG_EACH (i, course->removed)
        if (fits(course->removed.items[i].center, offset))
            shift(&course->removed.items[i].center, offset);
    wg_index_assign_all(&course->index, WG_TO_FIT);
    course->crowd.radius = 0;
    if (course->race && !course->state.begun)
        wg_outdate_legs(course);
    course->ranked = false;
    course->revision++;
}
