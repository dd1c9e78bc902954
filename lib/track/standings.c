#include "track/standings.h"

#include "base/error.h"
#include "body/pose.h"
#include "store/events.h"
#include "track/distance.h"
#include "track/progress.h"
#include "track/splits.h"

/* A racer that a scene or an edit put at the finish has no time to rank by. */
static double finish_time(const wg_course *course, const wg_node *node) {
    const wg_racer *racer = node->racer;
    int32_t last = waypoints_in_lap(course, track_of(node)) - 1;
    double split = 0;
    bool timed =
        has_finished(course, node) && wg_find_split(course, node, racer->run.lap, last, &split);
    return timed ? racer->run.time + racer->standing.penalty : HUGE_VAL;
}

static wg_rank rank_of(const wg_course *course, const wg_node *node) {
    const wg_node *target = wg_aimed_waypoint(course, node);
    bool finished = has_finished(course, node);
    wg_rank rank = {.node = node,
                    .is_out = is_out(course, node),
                    .finish = finish_time(course, node),
                    .waypoints_taken = waypoints_taken(course, node),
                    .waypoint_distance =
                        target ? wg_distance_to(target, wg_node_position(node)) : HUGE_VAL};
    if (course->race) {
        /* One that is on its next lap is ahead of one that finished at the line. */
        rank.half_laps = 2 * (int64_t)node->racer->run.lap - !finished - is_flying_in(course, node);
        rank.track_distance = wg_track_distance(course, node);
        /* A racer's distance stops at its active waypoint, so two racers can be level there. The
         * first to arrive leads. */
        const wg_standing *standing = &node->racer->standing;
        rank.arrived = target && standing->located ? standing->arrived : HUGE_VAL;
    }
    return rank;
}

static bool is_ahead(const void *left, const void *right) {
    const wg_rank *a = left;
    const wg_rank *b = right;
    if (a->is_out != b->is_out)
        return b->is_out;
    if (a->half_laps != b->half_laps)
        return a->half_laps > b->half_laps;
    if (a->finish != b->finish)
        return a->finish < b->finish;
    if (a->track_distance != b->track_distance)
        return a->track_distance > b->track_distance;
    if (a->waypoints_taken != b->waypoints_taken)
        return a->waypoints_taken > b->waypoints_taken;
    if (a->arrived != b->arrived)
        return a->arrived < b->arrived;
    if (a->waypoint_distance != b->waypoint_distance)
        return a->waypoint_distance < b->waypoint_distance;
    return a->node->order < b->node->order;
}

void wg_rank_again(wg_course *course, const wg_node *racer) {
    if (course->unranked_count < WG_MOST_UNRANKED)
        course->unranked[course->unranked_count++] = racer;
    else
        course->ranked = false;
}

static void find_new_place(wg_course *course, const wg_node *node) {
    wg_rank *ranks = course->ranks.items;
    wg_rank own = rank_of(course, node);
    size_t place = (size_t)node->racer->place - 1;
    for (;;) {
        bool gains = place > 0 && is_ahead(&own, &ranks[place - 1]);
        if (!gains && !(place + 1 < course->ranks.count && is_ahead(&ranks[place + 1], &own)))
            break;
        size_t other = gains ? place - 1 : place + 1;
        ranks[place] = ranks[other];
        ranks[place].node->racer->place = (int32_t)place + 1;
        place = other;
    }
    ranks[place] = own;
    node->racer->place = (int32_t)place + 1;
}

void wg_rank_racers(wg_course *course) {
    for (size_t i = 0; course->ranked && i < course->unranked_count; i++)
        if (course->unranked[i]->racer->entry != WG_ENTRY_NONE)
            find_new_place(course, course->unranked[i]);
    course->unranked_count = 0;
    if (course->ranked)
        return;
    wg_rank *ranks = course->ranks.items;
    if (!course->ranks.count)
        WG_EACH (i, course->racers)
            if (course->racers.items[i]->racer->entry != WG_ENTRY_NONE)
                ranks[course->ranks.count++].node = course->racers.items[i];

    /* They are in the last standings' order, which mostly still holds. */
    bool sorted = true;
    WG_EACH (i, course->ranks) {
        ranks[i] = rank_of(course, ranks[i].node);
        sorted = sorted && !(i && is_ahead(&ranks[i], &ranks[i - 1]));
    }
    if (!sorted)
        wg_sort(ranks, course->ranks.count, sizeof *ranks, is_ahead);
    WG_EACH (i, course->ranks)
        ranks[i].node->racer->place = (int32_t)i + 1;
    course->ranked = true;
}

static bool announce(wg_course *course, const wg_node *node, wg_event event) {
    if (!wg_reserve_events(course->store, 1))
        return false;
    event.time = course->store->time;
    event.player = node->id;
    event.lap = node->racer->run.lap;
    wg_emit(course->store, event);
    return true;
}

/* What memory is too short for is told after the next frame. */
wg_status wg_announce_changes(wg_course *course) {
    bool tells_places = course->store->events.enabled >> WG_EVENT_PLACE_CHANGED & 1;
    if (!tells_places && !course->race)
        return WG_OK;
    if (tells_places)
        wg_rank_racers(course);
    WG_EACH (i, course->racers) {
        const wg_node *node = course->racers.items[i];
        wg_standing *standing = &node->racer->standing;
        int32_t place =
            tells_places && node->racer->entry != WG_ENTRY_NONE ? node->racer->place : 0;
        if (place && place != standing->told_place &&
            !announce(course, node, (wg_event){.type = WG_EVENT_PLACE_CHANGED, .place = place}))
            return wg_fail_memory(course->context);
        standing->told_place = place;

        bool wrong = wg_goes_wrong_way(course, node);
        if (wrong != standing->told_wrong_way &&
            !announce(course, node,
                      (wg_event){.type = WG_EVENT_WRONG_WAY_CHANGED, .wrong_way = wrong}))
            return wg_fail_memory(course->context);
        standing->told_wrong_way = wrong;
    }
    return WG_OK;
}
