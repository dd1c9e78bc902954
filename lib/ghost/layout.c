/* Whether a lap was driven on the world's track. Only what decides where a racer must go counts:
 * the waypoints' places, shapes and order. Their names, looks and routes may change. */
#include "ghost/ghost.h"

#include "base/bytes.h"
#include "base/error.h"
#include "track/waypoint.h"

#include <inttypes.h>

/* Above the rounding of many shifts of the origin. */
#define SAME_PLACE 1e-6

/* Stored ghosts hold this, so it must never change. Adding 0 turns -0 into 0. */
static uint64_t form_of(const wg_node *target) {
    wg_waypoint shape = wg_unpack_waypoint(target);
    uint64_t form = (uint64_t)shape.shape;
    const double numbers[] = {shape.radius,    shape.width,     shape.height,
                              shape.up.x,      shape.up.y,      shape.up.z,
                              shape.forward.x, shape.forward.y, shape.forward.z};
    for (size_t i = 0; i < (is_flat(target) ? sizeof numbers / sizeof *numbers : 1); i++)
        form = wg_checksum_step(form, wg_checksum(&(double){numbers[i] + 0}, sizeof(double)));
    for (size_t i = 0; i < shape.point_count; i++) {
        const double point[] = {shape.points[i].x + 0, shape.points[i].z + 0};
        form = wg_checksum_step(form, wg_checksum(point, sizeof point));
    }
    return form;
}

static wg_lap_waypoint describe_waypoint(const wg_world *world, const wg_node *target) {
    wg_pose pose = wg_target_pose(target);
    pose.position = v3_sub(pose.position, world->shifted);
    if (!is_flat(target) || !waypoint_of(target)->turns)
        pose.rotation = QUAT_IDENTITY;
    return (wg_lap_waypoint){waypoint_of(target)->index, form_of(target), false, pose};
}

static size_t count_waypoints(const wg_course *course) {
    size_t count = 0;
    WG_EACH_INDEX (index, course)
        count += (size_t)wg_choices_at(course, index).count;
    return count;
}

bool wg_note_track(wg_world *world, wg_lap *lap) {
    const wg_course *course = &world->course;
    if (!WG_RESERVE(&world->context, lap->track, count_waypoints(course)))
        return false;
    lap->track.count = 0;
    WG_EACH_INDEX (index, course) {
        wg_choices choices = wg_choices_at(course, index);
        for (int32_t i = 0; i < choices.count; i++)
            lap->track.items[lap->track.count++] = describe_waypoint(world, choices.items[i]);
    }
    return true;
}

static bool has_lower_index(const void *waypoint, const void *index) {
    return ((const wg_lap_waypoint *)waypoint)->index < *(const int32_t *)index;
}

void wg_note_roaming(const wg_world *world, wg_lap *lap) {
    WG_EACH (i, world->course.moving) {
        const wg_node *target = world->course.moving.items[i].node;
        int32_t choice = wg_choice_of(&world->course, target);
        size_t place = WG_SEARCH(lap->track, &waypoint_of(target)->index, has_lower_index);
        if (choice >= 0 && place + (size_t)choice < lap->track.count)
            lap->track.items[place + (size_t)choice].roams = true;
    }
}

/* NULL if there is none. */
static const char *difference(wg_lap_waypoint then, wg_lap_waypoint now) {
    if (then.index != now.index)
        return "has another index";
    if (then.form != now.form)
        return "has another shape, size or direction";
    if (then.roams)
        return NULL;
    double apart = v3_length(v3_sub(then.pose.position, now.pose.position));
    if (apart > SAME_PLACE * (1 + v3_length(now.pose.position)))
        return "has moved";
    wg_quat turn = quat_mul(then.pose.rotation, quat_inverse(now.pose.rotation));
    return v3_length(v3(turn.x, turn.y, turn.z)) > SAME_PLACE ? "has turned" : NULL;
}

wg_status wg_check_track(const wg_world *world, const wg_lap *lap, wg_context *context) {
    const wg_course *course = &world->course;
    size_t count = count_waypoints(course);
    if (count != lap->track.count)
        return wg_fail(context, WG_ERROR_STATE,
                       "the ghost drove a track of %zu waypoints, and this one has %zu",
                       lap->track.count, count);
    const wg_lap_waypoint *then = lap->track.items;
    WG_EACH_INDEX (index, course) {
        wg_choices choices = wg_choices_at(course, index);
        for (int32_t i = 0; i < choices.count; i++) {
            const char *change = difference(*then++, describe_waypoint(world, choices.items[i]));
            if (change)
                return wg_fail(context, WG_ERROR_STATE,
                               "the track has changed since the ghost drove it: %s (index %" PRId32
                               ") %s",
                               choices.items[i]->name, index, change);
        }
    }
    return WG_OK;
}
