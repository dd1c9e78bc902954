#include "track/moving.h"

#include "base/error.h"
#include "body/body.h"
#include "track/edit.h"
#include "track/lengths.h"
#include "track/racer.h"

bool wg_set_last_pose(wg_course *course, wg_node *target, wg_pose last) {
    wg_stored_waypoint *waypoint = waypoint_of(target);
    if (!waypoint->moving_slot) {
        if (!WG_RESERVE(course->context, course->moving, course->moving.count + 1))
            return false;
        waypoint->moving_slot = (uint32_t)++course->moving.count;
    }
    course->moving.items[waypoint->moving_slot - 1] = (wg_moving_waypoint){target, last};
    return true;
}

static wg_status watch(wg_course *course, wg_node *target) {
    if (!waypoint_of(target)->moving_slot &&
        !wg_set_last_pose(course, target, wg_target_pose(target)))
        return wg_fail_memory(course->context);
    return WG_OK;
}

/* Once a race has begun its lengths stay, or every racer's distance would jump with one waypoint.
 */
static void route_moved(wg_course *course, const wg_node *target) {
    int32_t index = waypoint_of(target)->index;
    course->revision++;
    course->ranked = false;
    wg_reconsider_index(course, index);
    const wg_race_state *state = &course->state;
    if (course->race &&
        (!state->begun || (index >= state->edited_from && index < state->edited_to))) {
        wg_outdate_legs_round(course, index);
    }
}

wg_status wg_course_note_move(wg_course *course, wg_node *node) {
    if (node->racer)
        wg_racer_moves(course, node);
    if (!waypoint_of(node))
        return WG_OK;
    route_moved(course, node);
    return watch(course, node);
}

void wg_stop_watching(wg_course *course, const wg_node *target) {
    uint32_t slot = waypoint_of(target)->moving_slot;
    if (!slot)
        return;
    wg_moving_waypoint last = course->moving.items[--course->moving.count];
    course->moving.items[slot - 1] = last;
    waypoint_of(last.node)->moving_slot = slot;
    waypoint_of(target)->moving_slot = 0;
}

void wg_waypoint_placed(wg_course *course, const wg_node *target) {
    route_moved(course, target);
    wg_stop_watching(course, target);
}

wg_status wg_watch_carried_waypoints(wg_course *course) {
    for (size_t i = 0; course->index.count && i < course->bodies->movers.count; i++) {
        wg_node *node = course->bodies->movers.items[i]->collider.node;
        if (waypoint_of(node))
            WG_TRY(watch(course, node));
    }
    return WG_OK;
}

void wg_settle_moving_waypoints(wg_course *course) {
    for (size_t i = course->moving.count; i-- > 0;) {
        wg_moving_waypoint *moving = &course->moving.items[i];
        /* A game's body may move before the next frame begins, so its waypoint stays listed. */
        if (wg_body_moves(moving->node->body))
            moving->last = wg_target_pose(moving->node);
        else
            wg_stop_watching(course, moving->node);
    }
}
