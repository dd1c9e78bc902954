#include "track/hold.h"

#include "track/drift.h"

void wg_hold_back(const wg_course *course, wg_run *run, const wg_node *target) {
    int32_t index = waypoint_of(target)->index;
    if (is_flat(target) && !course->race)
        return;
    /* With every slot in use, those already noted are enough to hold back the next lap. */
    for (int i = 0; i < WG_HELD_SLOTS; i++) {
        if (run->held[i] == WG_NO_WAYPOINT || run->held[i] == index) {
            run->held[i] = index;
            return;
        }
    }
}

void wg_hold_if_put_back(const wg_course *course, const wg_node *racer, wg_vec3 placed) {
    const wg_standing *standing = &racer->racer->standing;
    const wg_node *target = wg_previous_waypoint(course, racer);
    if (target && standing->has_taken &&
        v3_length(v3_sub(placed, standing->taken_at)) < wg_half_size_of(target) / 2)
        wg_hold_back(course, &racer->racer->run, target);
}

bool wg_is_held(const wg_run *run, int32_t index) {
    for (int i = 0; i < WG_HELD_SLOTS; i++)
        if (run->held[i] == index)
            return true;
    return false;
}

static bool holds(const wg_course *course, const wg_node *target, const wg_stride *stride,
                  bool at_end) {
    const wg_stored_waypoint *waypoint = waypoint_of(target);
    wg_pose pose = at_end ? wg_pose_of(target) : wg_last_pose(course, target);
    const wg_vec3 *point = at_end ? &stride->to : &stride->from;
    if (!is_flat(target))
        return v3_length(v3_sub(*point, pose.position)) <= waypoint->radius;
    return course->race && fabs(v3_dot(seen_from(target, pose, *point),
                                       v3_unit(waypoint->forward))) < wg_half_size_of(target);
}

void wg_release_held(const wg_course *course, wg_run *run, const wg_stride *stride, bool at_end) {
    for (int i = 0; i < WG_HELD_SLOTS; i++) {
        if (run->held[i] == WG_NO_WAYPOINT)
            continue;
        wg_choices choices = wg_choices_at(course, run->held[i]);
        bool held = false;
        for (int32_t choice = 0; choice < choices.count && !held; choice++)
            held = holds(course, choices.items[choice], stride, at_end);
        if (!held)
            run->held[i] = WG_NO_WAYPOINT;
    }
}
