#include "track/waypoint.h"

#include "rules/waypoint.h"
#include <waygate/rules.h>

/* How far a thinned route may lie from its points, as a share of the waypoint's half-size. */
#define THINNING 1e-3

typedef struct wg_waypoint_lists {
    size_t via_count, kept_count, point_count;
    double furthest; /* of the outline's points, from the centre */

    /* `via`; room for as many kept points, and for the length up to each; the outline. */
    double numbers[];
} wg_waypoint_lists;

enum {
    NUMBERS_PER_VIA = 7
};

static wg_waypoint_lists *lists_of(const wg_stored_waypoint *stored) {
    return stored->has_lists ? (wg_waypoint_lists *)(stored + 1) : NULL;
}

static wg_vec3 *via_in(wg_waypoint_lists *lists) {
    return (wg_vec3 *)lists->numbers;
}

static wg_vec3 *kept_in(wg_waypoint_lists *lists) {
    return via_in(lists) + lists->via_count;
}

static double *lengths_in(wg_waypoint_lists *lists) {
    return (double *)(kept_in(lists) + lists->via_count);
}

static wg_vec2 *outline_in(wg_waypoint_lists *lists) {
    return (wg_vec2 *)(lists->numbers + NUMBERS_PER_VIA * lists->via_count);
}

static double half_size(const wg_stored_waypoint *stored) {
    if (stored->shape == WG_WAYPOINT_POLYGON)
        return lists_of(stored)->furthest;
    if (stored->shape != WG_WAYPOINT_RECT)
        return stored->radius;
    wg_vec2 corner = wg_rect_corner(stored->radius, stored->width, stored->height);
    return greater(corner.x, corner.z);
}

/* A line that is barely longer than its chord cannot stray far from it: it lies in an ellipse. */
static void thin_via(wg_waypoint_lists *lists, double tolerance) {
    const wg_vec3 *via = via_in(lists);
    wg_vec3 *kept = kept_in(lists);
    double *lengths = lengths_in(lists);
    size_t count = 0;
    double run = 0; /* along the points, from the last that is sure to be kept */
    for (size_t i = 0; i < lists->via_count; i++) {
        double step = i ? v3_length(v3_sub(via[i], via[i - 1])) : 0;
        double chord = count > 1 ? v3_length(v3_sub(via[i], kept[count - 2])) : 0;
        run += step;
        if (count < 2 || (run - chord) * (run + chord) > 4 * tolerance * tolerance) {
            count++;
            run = step;
        }
        kept[count - 1] = via[i];
        lengths[count - 1] = count > 1 ? lengths[count - 2] + run : 0;
    }
    lists->kept_count = count;
}

static void fill_lists(const wg_stored_waypoint *stored, const wg_waypoint *waypoint) {
    wg_waypoint_lists *lists = lists_of(stored);
    lists->via_count = waypoint->via_count;
    lists->point_count = waypoint->point_count;
    for (size_t i = 0; i < lists->point_count; i++) {
        outline_in(lists)[i] = waypoint->points[i];
        lists->furthest = greater(lists->furthest, v3_length(v3_on_table(waypoint->points[i], 0)));
    }
    for (size_t i = 0; i < lists->via_count; i++)
        via_in(lists)[i] = waypoint->via[i];
    thin_via(lists, THINNING * half_size(stored));
}

wg_stored_waypoint *wg_pack_waypoint(const wg_context *context, const wg_waypoint *waypoint) {
    size_t numbers = NUMBERS_PER_VIA * waypoint->via_count + 2 * waypoint->point_count;
    size_t extra = numbers ? sizeof(wg_waypoint_lists) + numbers * sizeof(double) : 0;
    wg_stored_waypoint *stored = wg_allocate(context, sizeof *stored + extra);
    if (!stored)
        return NULL;
    *stored = (wg_stored_waypoint){.index = waypoint->index,
                                   .shape = (uint8_t)waypoint->shape,
                                   .reached = waypoint->reached,
                                   .missed = waypoint->missed,
                                   .oriented = waypoint->oriented,
                                   .turns = wg_waypoint_turns(waypoint),
                                   .alternative = waypoint->alternative,
                                   .has_lists = numbers > 0,
                                   .radius = waypoint->radius,
                                   .forward = waypoint->forward,
                                   .up = waypoint->up,
                                   .width = waypoint->width,
                                   .height = waypoint->height};
    if (numbers)
        fill_lists(stored, waypoint);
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
    return stored->turns ? quat_rotate(wg_target_pose(target).rotation, forward) : forward;
}

double wg_half_size_of(const wg_node *target) {
    return half_size(waypoint_of(target));
}

wg_polyline wg_via_of(const wg_node *target) {
    wg_waypoint_lists *lists = lists_of(waypoint_of(target));
    if (!lists)
        return (wg_polyline){0};
    return (wg_polyline){kept_in(lists), lengths_in(lists), lists->kept_count};
}

void wg_shift_via(const wg_node *target, wg_vec3 offset) {
    wg_waypoint_lists *lists = lists_of(waypoint_of(target));
    if (!lists)
        return;
    for (size_t i = 0; i < lists->via_count; i++)
        via_in(lists)[i] = v3_add(via_in(lists)[i], offset);
    /* The lengths round differently now, and must be those that a save will give. */
    thin_via(lists, THINNING * wg_half_size_of(target));
}
