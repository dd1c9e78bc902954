#include "track/rearm.h"

#include "track/moving.h"

void wg_disarm(const wg_course *course, wg_run *run, const wg_node *target) {
    int32_t index = waypoint_of(target)->index;
    if (is_flat(target) && !course->race)
        return;
    /* With every slot in use, those already noted are enough to hold back the next lap. */
    for (int i = 0; i < WG_DISARMED_SLOTS; i++) {
        if (run->disarmed[i] == WG_NO_WAYPOINT || run->disarmed[i] == index) {
            run->disarmed[i] = index;
            return;
        }
    }
}

void wg_disarm_if_respawned(const wg_course *course, const wg_node *racer, wg_vec3 placed) {
    const wg_standing *standing = &racer->racer->standing;
    const wg_node *target = wg_previous_waypoint(course, racer);
    if (target && standing->has_taken &&
        v3_length(v3_sub(placed, standing->taken_at)) < wg_half_size_of(target) / 2)
        wg_disarm(course, &racer->racer->run, target);
}

bool wg_is_disarmed(const wg_run *run, int32_t index) {
    for (int i = 0; i < WG_DISARMED_SLOTS; i++)
        if (run->disarmed[i] == index)
            return true;
    return false;
}

static bool is_still_at(const wg_course *course, const wg_node *target, const wg_frame_path *path,
                        bool at_end) {
    const wg_stored_waypoint *waypoint = waypoint_of(target);
    wg_pose pose = at_end ? wg_target_pose(target) : wg_last_pose(course, target);
    const wg_vec3 *point = at_end ? &path->to : &path->from;
    if (!is_flat(target))
        return v3_length(v3_sub(*point, pose.position)) <= waypoint->radius;
    return course->race && fabs(v3_dot(seen_from(target, pose, *point),
                                       v3_unit(waypoint->forward))) < wg_half_size_of(target);
}

void wg_rearm(const wg_course *course, wg_run *run, const wg_frame_path *path, bool at_end) {
    for (int i = 0; i < WG_DISARMED_SLOTS; i++) {
        if (run->disarmed[i] == WG_NO_WAYPOINT)
            continue;
        wg_choices choices = wg_choices_at(course, run->disarmed[i]);
        bool disarmed = false;
        for (int32_t choice = 0; choice < choices.count && !disarmed; choice++)
            disarmed = is_still_at(course, choices.items[choice], path, at_end);
        if (!disarmed)
            run->disarmed[i] = WG_NO_WAYPOINT;
    }
}
