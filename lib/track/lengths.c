#include "track/lengths.h"

#include "track/removed.h"
#include "track/route.h"

double wg_leg_end(const wg_course *course, int32_t index) {
    return wg_removed_length(course, index + 1) + wg_index_length_to(&course->index, index);
}

/* A curve leaves a sphere in a direction that depends on the waypoints to both sides of it. */
void wg_outdate_legs_round(wg_course *course, int32_t index) {
    wg_assign_round(course, index, 2, WG_TO_MEASURE);
    course->store->outdated |= WG_OUTDATED_TRACK;
}

void wg_outdate_legs(wg_course *course) {
    wg_index_assign_all(&course->index, WG_TO_MEASURE);
    course->store->outdated |= WG_OUTDATED_TRACK;
}

/* Racers start where they like, and distances must not depend on that. So a first leg that follows
 * no waypoint counts as long as its `via`, or else as the way to the second waypoint. */
static double first_leg_length(const wg_course *course, const wg_node *target) {
    wg_polyline via = wg_via_of(target);
    if (via.count)
        return via.lengths[via.count - 1] + wg_distance_to(target, via.points[via.count - 1]);
    const wg_node *second = wg_main_choice(course, waypoint_of(target)->index + 1);
    return second ? wg_distance_to(target, wg_node_position(second)) : 0;
}

static double fresh_length(const wg_course *course, int32_t index) {
    const wg_node *target = wg_main_choice(course, index);
    if (wg_is_first_leg(course, course->circuit, index))
        return first_leg_length(course, target);
    wg_leg leg;
    wg_lay_shared_leg(course, WG_USUAL_ORIGIN, target, &leg);
    return leg.length;
}

static wg_status measure_leg(int32_t index, wg_stop *stop, void *course) {
    stop->length = fresh_length(course, index);
    return WG_OK;
}

void wg_measure_route(wg_course *course) {
    if (course->race)
        (void)wg_index_work(&course->index, WG_TO_MEASURE, measure_leg, course);
    course->ranked = false;
    course->revision++;
}

bool wg_lengths_are_fresh(const wg_course *course) {
    WG_EACH_INDEX (index, course)
        if (wg_stop_at(&course->index, index)->length != fresh_length(course, index))
            return false;
    return true;
}

static wg_status take_length(int32_t index, wg_stop *stop, void *user) {
    (void)index;
    const double **next = user;
    stop->length = *(*next)++;
    return WG_OK;
}

void wg_set_lengths(wg_course *course, const double *lengths) {
    wg_index_assign_all(&course->index, WG_TO_MEASURE);
    (void)wg_index_work(&course->index, WG_TO_MEASURE, take_length, (void *)&lengths);
}

static wg_status transfer_length(int32_t index, wg_stop *stop, void *stream) {
    (void)index;
    wg_transfer_number(stream, &stop->length, 0, 1e20);
    return WG_OK;
}

void wg_transfer_lengths(wg_course *course, wg_stream *stream) {
    wg_index_assign_all(&course->index, WG_TO_MEASURE);
    (void)wg_index_work(&course->index, WG_TO_MEASURE, transfer_length, stream);
}
