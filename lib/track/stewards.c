#include "track/stewards.h"

#include "store/events.h"
#include "track/crowd.h"
#include "track/cursor.h"

/* The rounding of a sum of frames, in seconds. */
#define CLOCK_ROUNDING 1e-9

static double winning_clock(const wg_course *course) {
    return course->state.is_won ? course->state.first_finish : HUGE_VAL;
}

double wg_flag_clock(const wg_course *course) {
    const wg_race *rules = rules_of(course);
    if (rules->finish_with_leader)
        return winning_clock(course);
    return rules->time_limit > 0 ? rules->time_limit : HUGE_VAL;
}

int32_t wg_leading_lap(const wg_course *course) {
    int32_t leading = 1;
    WG_EACH (i, course->racers) {
        const wg_node *node = course->racers.items[i];
        if (node->racer->entry != WG_ENTRY_NONE && !is_out(course, node) &&
            node->racer->run.lap > leading)
            leading = node->racer->run.lap;
    }
    return leading;
}

bool wg_lap_is_last(const wg_course *course, const wg_node *racer, double clock) {
    int32_t lap = racer->racer->run.lap;
    double limit = rules_of(course)->time_limit;
    /* Under finishWithLeader no flag is out until the leader has ended a lap after the limit. */
    return lap >= track_of(racer)->laps || clock >= wg_flag_clock(course) ||
           (limit > 0 && clock >= limit && lap >= wg_leading_lap(course));
}

double wg_deadline(const wg_course *course, const wg_node *racer) {
    double cut_off = rules_of(course)->cut_off;
    double flag = wg_flag_clock(course);
    double deadline = cut_off > 0 ? lesser(flag, winning_clock(course)) + cut_off : HUGE_VAL;
    return is_flying_in(course, racer) ? lesser(deadline, flag) : deadline;
}

/* A car that settles on its suspension moves across the route, and not far. Where gravity is known,
 * no fall counts. */
static bool has_left_place(const wg_course *course, const wg_node *racer, wg_vec3 position) {
    wg_vec3 moved = v3_sub(position, racer->racer->run.placed);
    wg_vec3 down = v3_unit(course->bodies->gravity);
    moved = v3_madd(moved, down, -greater(v3_dot(moved, down), 0));
    wg_route route = wg_route_of(course, racer);
    if (!route.total || v3_is_zero(moved))
        return false;
    wg_stretch *stretch = racer->racer->stretch;
    wg_cursor cursor = wg_cursor_of(&route, stretch, racer);
    wg_lay_stretch(stretch, &route, &cursor);
    double radius = wg_racer_radius(racer, stretch->width);
    wg_vec3 way = wg_stretch_direction(stretch, (wg_beside){cursor.along, 0});
    return fabs(v3_dot(moved, way)) > radius / 2 ||
           v3_length(moved) > greater(2 * radius, stretch->width / 4);
}

/* Only positions from before the start count. A path that ends after the start may have begun on
 * time. */
bool wg_watch_start(wg_course *course, const wg_node *racer, const wg_frame_path *path) {
    const wg_race *rules = rules_of(course);
    wg_standing *standing = &racer->racer->standing;
    if (path->clock_to > CLOCK_ROUNDING || rules->countdown == 0 ||
        rules->start != WG_START_STANDING || standing->false_start ||
        !has_left_place(course, racer, path->to))
        return true;
    if (!wg_reserve_events(course->store, 1))
        return false;
    standing->false_start = true;
    standing->penalty += rules->false_start_penalty;
    wg_emit(course->store, (wg_event){.type = WG_EVENT_FALSE_START,
                                      .time = path->time_to,
                                      .player = racer->id,
                                      .lap = racer->racer->run.lap,
                                      .penalty = rules->false_start_penalty});
    return true;
}
