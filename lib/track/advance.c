#include "track/advance.h"

#include "base/error.h"
#include "body/pose.h"
#include "store/events.h"
#include "track/splits.h"
#include <float.h>

/* `reached`, `lap.completed` and `track.completed`. */
enum {
    MOST_EVENTS_PER_WAYPOINT = 3
};

void wg_mark_inside(wg_run *run, const wg_node *target) {
    const wg_waypoint *waypoint = waypoint_of(target);
    if (waypoint->shape != WG_WAYPOINT_SPHERE)
        return;
    /* With every slot in use, the spheres already noted are enough to hold back the next lap. */
    for (int i = 0; i < WG_INSIDE_SLOTS; i++) {
        if (run->inside[i] == WG_NO_WAYPOINT || run->inside[i] == waypoint->index) {
            run->inside[i] = waypoint->index;
            return;
        }
    }
}

static bool still_inside(const wg_run *run, int32_t index) {
    for (int i = 0; i < WG_INSIDE_SLOTS; i++)
        if (run->inside[i] == index)
            return true;
    return false;
}

static void forget_spheres_left(const wg_race *race, wg_run *run, wg_vec3 position) {
    for (int i = 0; i < WG_INSIDE_SLOTS; i++) {
        if (run->inside[i] == WG_NO_WAYPOINT)
            continue;
        const wg_node *target = wg_race_waypoint(race, run->inside[i]);
        if (!target || waypoint_of(target)->shape != WG_WAYPOINT_SPHERE ||
            wg_waypoint_test(waypoint_of(target), wg_node_position(target), position) !=
                WG_VERDICT_REACHED)
            run->inside[i] = WG_NO_WAYPOINT;
    }
}

static wg_vec3 approach_origin(const wg_race *race, const wg_node *node) {
    const wg_node *previous = wg_previous_waypoint(race, node);
    return previous ? wg_node_position(previous) : node->racer->run.placed;
}

/* Where two flat waypoints share a plane, rounding must not turn taking one into missing the next.
 */
static bool on_plane(const wg_waypoint *flat, wg_vec3 center, const wg_leg *leg, wg_vec3 point) {
    double rounding = 16 * DBL_EPSILON * (v3_length(leg->from) + v3_length(leg->to));
    return fabs(v3_dot(v3_sub(point, center), v3_unit(flat->forward))) <= rounding;
}

/* Judges the rest of the leg. *fraction is a fraction of that rest, and 1 on entry. */
static wg_verdict judge(const wg_race *race, const wg_node *node, const wg_node *target,
                        const wg_leg *leg, double *fraction) {
    const wg_track *track = track_of(node);
    const wg_waypoint *waypoint = waypoint_of(target);
    wg_vec3 center = wg_node_position(target);
    wg_vec3 from = leg->judged < 1 ? v3_lerp(leg->from, leg->to, leg->judged) : leg->to;
    /* A straight path cannot leave a waypoint and come back, so it takes none twice. */
    bool lapped = leg->taken >= track->total_count;

    if (waypoint->shape != WG_WAYPOINT_SPHERE) {
        if (lapped || (leg->taken && on_plane(waypoint, center, leg, from)))
            return WG_VERDICT_NONE;
        return wg_waypoint_sweep(waypoint, center, from, leg->to, fraction);
    }
    if (!track->sweep && leg->taken)
        return WG_VERDICT_NONE;

    wg_waypoint sphere = *waypoint;
    if (track->miss_rule == WG_MISS_APPROACH)
        sphere.forward = v3_sub(center, approach_origin(race, node));

    bool barred = lapped || still_inside(&node->racer->run, sphere.index);
    if (track->sweep && !barred)
        return wg_waypoint_sweep(&sphere, center, from, leg->to, fraction);
    wg_verdict verdict = wg_waypoint_test(&sphere, center, leg->to);
    return barred && verdict == WG_VERDICT_REACHED ? WG_VERDICT_NONE : verdict;
}

/* Exact at both ends, and never beyond them. */
static double between(double from, double to, double fraction) {
    return fraction < 1 ? lesser(from + (to - from) * fraction, to) : to;
}

static wg_event racer_event(wg_event_type type, const wg_node *node, double time) {
    return (wg_event){.type = type, .time = time, .player = node->id, .lap = node->racer->run.lap};
}

static void emit_at_waypoint(wg_race *race, wg_event_type type, const wg_node *node,
                             const wg_node *target, double time) {
    wg_event event = racer_event(type, node, time);
    event.entity = target->id;
    event.index = waypoint_of(target)->index;
    event.total = track_of(node)->total_count;
    event.position = wg_node_position(target);
    wg_emit(race->store, event);
}

static void end_lap(wg_race *race, wg_node *node, double time, double split) {
    wg_track *track = track_of(node);
    wg_run *run = &node->racer->run;
    if (track->laps > 1) {
        wg_event event = racer_event(WG_EVENT_LAP_COMPLETED, node, time);
        event.lap_time = split - run->lap_start;
        wg_emit(race->store, event);
    }
    if (run->lap >= track->laps) {
        track->completed = true;
        run->time = split;
        wg_event event = racer_event(WG_EVENT_TRACK_COMPLETED, node, time);
        event.total = track->total_count;
        wg_emit(race->store, event);
        return;
    }

    run->lap++;
    run->lap_start = split;
    track->current_index = 0;
    if (node == race->player) {
        for (size_t i = 0; i < race->waypoint_count; i++) {
            wg_waypoint *waypoint = waypoint_of(race->waypoints[i]);
            if (waypoint->index >= track->total_count)
                break;
            waypoint->reached = waypoint->missed = false;
        }
    }
}

static void take(wg_race *race, wg_node *node, const wg_node *target, const wg_leg *leg) {
    wg_racer *racer = node->racer;
    wg_track *track = track_of(node);
    double time = between(leg->clock_from, leg->clock_to, leg->judged);
    double split = greater(between(leg->run_from, leg->run_to, leg->judged), racer->run.lap_start);

    if (racer->entry == WG_ENTRY_PLAYER)
        waypoint_of(target)->reached = true;
    racer->run.missed = false;
    wg_mark_inside(&racer->run, target);
    wg_add_split(racer, split);
    emit_at_waypoint(race, WG_EVENT_REACHED, node, target, time);
    if (++track->current_index == track->total_count)
        end_lap(race, node, time, split);
}

static void miss(wg_race *race, wg_node *node, const wg_node *target, double time) {
    if (node->racer->entry == WG_ENTRY_PLAYER)
        waypoint_of(target)->missed = true;
    node->racer->run.missed = true;
    emit_at_waypoint(race, WG_EVENT_MISSED, node, target, time);
}

/* False if memory is short; calling again with the same leg carries on from there. */
static bool run_leg(wg_race *race, wg_node *node, wg_leg *leg) {
    wg_racer *racer = node->racer;
    wg_track *track = track_of(node);
    track->total_count = waypoints_in_lap(race, track);

    for (const wg_node *target; (target = wg_active_waypoint(race, node));) {
        double fraction = 1;
        wg_verdict verdict = judge(race, node, target, leg, &fraction);
        if (verdict == WG_VERDICT_NONE ||
            (verdict == WG_VERDICT_MISSED && has_missed(racer, target)))
            break;
        if (!wg_reserve_events(race->store, MOST_EVENTS_PER_WAYPOINT))
            return false;
        double at = between(leg->judged, 1, fraction);
        if (verdict == WG_VERDICT_MISSED) {
            miss(race, node, target, between(leg->clock_from, leg->clock_to, at));
            break;
        }
        if (!wg_reserve_split(race, racer))
            return false;
        leg->judged = at;
        leg->taken++;
        take(race, node, target, leg);
    }
    forget_spheres_left(race, &racer->run, leg->to);
    return true;
}

wg_status wg_race_advance(wg_race *race, double start) {
    wg_status status = WG_OK;
    WG_EACH (i, race->racers) {
        wg_node *node = race->racers.items[i];
        wg_racer *racer = node->racer;
        wg_run *run = &racer->run;
        wg_leg leg = {.from = run->last,
                      .to = wg_node_position(node),
                      .clock_from = start - run->lag,
                      .clock_to = race->store->time,
                      .run_from = run->time - run->lag,
                      .run_to = run->time + race->store->frame_seconds};
        /* Also for one that is not racing, or it would sweep its whole absence when it joins. */
        run->last = leg.to;
        run->lag = 0;
        if (racer->entry == WG_ENTRY_NONE || !race->waypoint_count || track_of(node)->completed)
            continue;

        run->started = true;
        run->time = leg.run_to;
        forget_spheres_left(race, run, leg.from);
        if (!run_leg(race, node, &leg)) {
            /* The rebuild that this forces catches up, before another frame can begin. */
            racer->owed = leg;
            racer->owes_leg = true;
            race->store->outdated |= WG_OUTDATED_TRACK;
            status = wg_fail_memory(race->context);
        }
    }
    return status;
}

wg_status wg_race_catch_up(wg_race *race) {
    WG_EACH (i, race->racers) {
        wg_node *node = race->racers.items[i];
        if (node->racer->owes_leg && !run_leg(race, node, &node->racer->owed))
            return wg_fail_memory(race->context);
        node->racer->owes_leg = false;
    }
    return WG_OK;
}
