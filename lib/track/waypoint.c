#include "track/waypoint.h"

#include "rules/waypoint.h"

static wg_waypoint_lists *lists_of(const wg_stored_waypoint *stored) {
    return stored->has_lists ? (wg_waypoint_lists *)(stored + 1) : NULL;
}

static wg_vec3 *via_in(wg_waypoint_lists *lists) {
    return (wg_vec3 *)lists->numbers;
}

static double *lengths_in(wg_waypoint_lists *lists) {
    return lists->numbers + 3 * lists->via_count;
}

static wg_vec2 *outline_in(wg_waypoint_lists *lists) {
    return (wg_vec2 *)(lists->numbers + 4 * lists->via_count);
}

void wg_measure_polyline(const wg_vec3 *points, size_t count, double *lengths) {
    for (size_t i = 0; i < count; i++)
        lengths[i] = i ? lengths[i - 1] + v3_length(v3_sub(points[i], points[i - 1])) : 0;
}

static void fill_lists(wg_waypoint_lists *lists, const wg_waypoint *waypoint) {
    lists->via_count = waypoint->via_count;
    lists->point_count = waypoint->point_count;
    for (size_t i = 0; i < lists->via_count; i++)
        via_in(lists)[i] = waypoint->via[i];
    wg_measure_polyline(via_in(lists), lists->via_count, lengths_in(lists));
    for (size_t i = 0; i < lists->point_count; i++) {
        outline_in(lists)[i] = waypoint->points[i];
        lists->furthest = greater(lists->furthest, v3_length(v3_on_table(waypoint->points[i], 0)));
    }
}

wg_stored_waypoint *wg_pack_waypoint(const wg_context *context, const wg_waypoint *waypoint) {
    size_t numbers = 4 * waypoint->via_count + 2 * waypoint->point_count;
    size_t extra = numbers ? sizeof(wg_waypoint_lists) + numbers * sizeof(double) : 0;
    wg_stored_waypoint *stored = wg_allocate(context, sizeof *stored + extra);
    if (!stored)
        return NULL;
    *stored = (wg_stored_waypoint){.index = waypoint->index,
                                   .shape = (uint8_t)waypoint->shape,
                                   .reached = waypoint->reached,
                                   .missed = waypoint->missed,
                                   .oriented = waypoint->oriented,
                                   .alternative = waypoint->alternative,
                                   .has_lists = numbers > 0,
                                   .radius = waypoint->radius,
                                   .forward = waypoint->forward,
                                   .up = waypoint->up,
                                   .width = waypoint->width,
                                   .height = waypoint->height};
    if (numbers)
        fill_lists(lists_of(stored), waypoint);
    return stored;
}

wg_waypoint wg_unpack_waypoint(const wg_node *target) {
    const wg_stored_waypoint *stored = waypoint_of(target);
    wg_waypoint_lists *lists = lists_of(stored);
    return (wg_waypoint){.size = sizeof(wg_waypoint),
                         .index = stored->index,
                         .shape = (wg_waypoint_shape)stored->shape,
                         .reached = stored->reached,
                         .missed = stored->missed,
                         .radius = stored->radius,
                         .forward = stored->forward,
                         .up = stored->up,
                         .width = stored->width,
                         .height = stored->height,
                         .points = lists && lists->point_count ? outline_in(lists) : NULL,
                         .point_count = lists ? lists->point_count : 0,
                         .via = lists && lists->via_count ? via_in(lists) : NULL,
                         .via_count = lists ? lists->via_count : 0,
                         .oriented = stored->oriented,
                         .alternative = stored->alternative};
}

wg_vec3 wg_facing_of(const wg_node *target) {
    const wg_stored_waypoint *stored = waypoint_of(target);
    wg_vec3 forward = v3_unit(stored->forward);
    return stored->oriented ? quat_rotate(wg_pose_of(target).rotation, forward) : forward;
}

double wg_half_size_of(const wg_node *target) {
    const wg_stored_waypoint *stored = waypoint_of(target);
    if (stored->shape == WG_WAYPOINT_POLYGON)
        return lists_of(stored)->furthest;
    if (stored->shape != WG_WAYPOINT_RECT)
        return stored->radius;
    wg_waypoint rect = wg_unpack_waypoint(target);
    wg_vec2 corner = wg_rect_corner(&rect);
    return greater(corner.x, corner.z);
}

wg_polyline wg_via_of(const wg_node *target) {
    wg_waypoint_lists *lists = lists_of(waypoint_of(target));
    if (!lists)
        return (wg_polyline){0};
    return (wg_polyline){via_in(lists), lengths_in(lists), lists->via_count};
}

void wg_shift_via(const wg_node *target, wg_vec3 offset) {
    wg_waypoint_lists *lists = lists_of(waypoint_of(target));
    if (!lists)
        return;
    for (size_t i = 0; i < lists->via_count; i++)
        via_in(lists)[i] = v3_add(via_in(lists)[i], offset);
    /* The lengths round differently now, and must be those that a save will give. */
    wg_measure_polyline(via_in(lists), lists->via_count, lengths_in(lists));
}
