#include "track/drift.h"

#include "base/error.h"
#include "body/body.h"

bool wg_same_pose(wg_pose a, wg_pose b) {
    return v3_equal(a.position, b.position) && quat_equal(a.rotation, b.rotation);
}

bool wg_set_last_pose(wg_course *course, wg_node *target, wg_pose last) {
    wg_stored_waypoint *waypoint = waypoint_of(target);
    if (!waypoint->drift) {
        if (!WG_RESERVE(course->context, course->drifts, course->drifts.count + 1))
            return false;
        waypoint->drift = (uint32_t)++course->drifts.count;
    }
    course->drifts.items[waypoint->drift - 1] = (wg_drift){target, last};
    return true;
}

static wg_status watch(wg_course *course, wg_node *target) {
    if (!waypoint_of(target)->drift && !wg_set_last_pose(course, target, wg_pose_of(target)))
        return wg_fail_memory(course->context);
    return WG_OK;
}

/* Once a race has begun its lengths stay, or every racer's distance would jump with one gate. */
static void route_moved(wg_course *course) {
    course->revision++;
    course->ranked = course->checked = false;
    if (course->race && (!course->state.begun || course->state.edited))
        course->state.measured = false;
}

wg_status wg_race_note_move(wg_course *course, wg_node *node) {
    if (node->racer)
        course->ranked = false;
    if (!waypoint_of(node))
        return WG_OK;
    route_moved(course);
    return watch(course, node);
}

static void forget(wg_course *course, const wg_node *target) {
    uint32_t drift = waypoint_of(target)->drift;
    if (!drift)
        return;
    wg_drift last = course->drifts.items[--course->drifts.count];
    course->drifts.items[drift - 1] = last;
    waypoint_of(last.node)->drift = drift;
    waypoint_of(target)->drift = 0;
}

void wg_waypoint_placed(wg_course *course, const wg_node *target) {
    route_moved(course);
    forget(course, target);
}

wg_status wg_watch_carried_waypoints(wg_course *course) {
    for (size_t i = 0; course->waypoint_count && i < course->bodies->movers.count; i++) {
        wg_node *node = course->bodies->movers.items[i]->collider.node;
        if (waypoint_of(node))
            WG_TRY(watch(course, node));
    }
    return WG_OK;
}

void wg_settle_drifts(wg_course *course) {
    for (size_t i = course->drifts.count; i-- > 0;) {
        wg_drift *drift = &course->drifts.items[i];
        /* A game's body may move before the next frame begins, so its waypoint stays listed. */
        if (wg_body_moves(drift->node->body))
            drift->last = wg_pose_of(drift->node);
        else
            forget(course, drift->node);
    }
}
