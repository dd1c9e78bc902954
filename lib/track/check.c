/* Warnings about a track that is valid but will not race as its designer meant. */
#include "body/pose.h"
#include "store/warnings.h"
#include "track/race.h"

/* One percent, and enough more that 1.01 itself passes. */
#define FORWARD_TOLERANCE (0.01 + 1e-12)

static wg_status check_waypoint(wg_race *race, wg_node *node) {
    const wg_waypoint *waypoint = waypoint_of(node);
    double length = v3_length(waypoint->forward);
    if (fabs(length - 1) > FORWARD_TOLERANCE)
        WG_TRY(wg_warn_once(race->store, node, WG_WARNING_FORWARD_LENGTH, "Waypoint.fx",
                            "the forward vector (fx, fy, fz) has length %g, expected 1; it is "
                            "normalised for use",
                            length));
    const wg_node *first = wg_race_waypoint(race, waypoint->index);
    if (first != node)
        WG_TRY(wg_warn_once(race->store, node, WG_WARNING_INDEX_REPEATED, "Waypoint.index",
                            "index %d is used twice; %s comes first in the scene, so it counts",
                            waypoint->index, first->name));
    if (!node->components[WG_RENDERABLE])
        WG_TRY(wg_warn_once(race->store, node, WG_WARNING_NO_RENDERABLE, "Renderable",
                            "this gate has no Renderable to show its state"));
    return WG_OK;
}

static int32_t index_after(const wg_race *race, size_t waypoints) {
    return waypoints ? waypoint_of(race->waypoints[waypoints - 1])->index + 1 : 0;
}

static wg_status check_gaps(wg_race *race) {
    for (size_t i = 0; i < race->waypoint_count; i++) {
        int32_t index = waypoint_of(race->waypoints[i])->index;
        if (index != index_after(race, i))
            WG_TRY(wg_warn_once(race->store, race->waypoints[i], WG_WARNING_INDEX_MISSING,
                                "Waypoint.index",
                                "index %d is missing, so the track stalls there, before this "
                                "gate's %d",
                                index_after(race, i), index));
    }
    return WG_OK;
}

static wg_status check_reach(wg_race *race, wg_node *node) {
    const wg_track *track = track_of(node);
    int32_t total = waypoints_in_lap(race, track);
    int32_t end = index_after(race, race->waypoint_count);
    if (total > end)
        return wg_warn_once(race->store, node, WG_WARNING_INDEX_MISSING, "WaypointTrack.totalCount",
                            "totalCount is %d, but index %d is missing, so the track stalls there",
                            total, end);
    if (track->current_index >= total && !track->completed)
        return wg_warn_once(race->store, node, WG_WARNING_INDEX_MISSING,
                            "WaypointTrack.currentIndex",
                            "index %d is missing from a lap of %d gates, so the track stalls there",
                            track->current_index, total);
    return WG_OK;
}

static bool starts_past(const wg_node *before, const wg_node *target) {
    const wg_waypoint *waypoint = waypoint_of(target);
    return before && waypoint->shape == WG_WAYPOINT_SPHERE &&
           wg_waypoint_test(waypoint, wg_node_position(target), wg_node_position(before)) ==
               WG_VERDICT_MISSED;
}

static wg_status warn_of_turn(wg_race *race, wg_node *racer, const wg_node *before,
                              const wg_node *target) {
    return wg_warn_once(race->store, racer, WG_WARNING_MISS_RULE, "WaypointTrack.missRule",
                        "%s lies past the miss plane of %s, which follows it, so a perfect run "
                        "misses there; set missRule to \"approach\"",
                        before->name, target->name);
}

/* One warning serves the whole track: it goes to the first racer that would meet such a turn. */
static wg_status check_turns(wg_race *race) {
    const wg_node *sharp = NULL;
    for (size_t i = 0; i < race->waypoint_count && !sharp; i++)
        if (starts_past(wg_race_waypoint(race, waypoint_of(race->waypoints[i])->index - 1),
                        race->waypoints[i]))
            sharp = race->waypoints[i];

    const wg_node *first = wg_race_waypoint(race, 0);
    WG_EACH (i, race->racers) {
        wg_node *node = race->racers.items[i];
        const wg_track *track = track_of(node);
        if (node->racer->entry == WG_ENTRY_NONE || track->miss_rule != WG_MISS_FORWARD)
            continue;
        int32_t total = waypoints_in_lap(race, track);
        if (sharp && waypoint_of(sharp)->index < total)
            return warn_of_turn(race, node, wg_race_waypoint(race, waypoint_of(sharp)->index - 1),
                                sharp);
        const wg_node *final = wg_race_waypoint(race, total - 1);
        if (track->laps > 1 && first && starts_past(final, first))
            return warn_of_turn(race, node, final, first);
    }
    return WG_OK;
}

wg_status wg_race_check(wg_race *race) {
    if (!race->waypoint_count)
        return WG_OK;
    WG_EACH (i, race->store->nodes)
        if (waypoint_of(race->store->nodes.items[i]))
            WG_TRY(check_waypoint(race, race->store->nodes.items[i]));
    WG_TRY(check_gaps(race));
    WG_EACH (i, race->racers)
        if (race->racers.items[i]->racer->entry != WG_ENTRY_NONE)
            WG_TRY(check_reach(race, race->racers.items[i]));
    return check_turns(race);
}
