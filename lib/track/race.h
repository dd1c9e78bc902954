/* The track system. A racer's track component holds its active waypoint, and the waypoint
 * components hold the player's latches; everything else is here. */
#ifndef WG_TRACK_RACE_H
#define WG_TRACK_RACE_H

#include "base/stream.h"
#include "body/bodies.h"

enum {
    WG_NO_WAYPOINT = -1,
    WG_INSIDE_SLOTS = 4,
};

/* What saves and snapshots hold. Times are running times, so the clock can be set freely. */
typedef struct wg_run {
    wg_vec3 last;   /* where the next sweep begins */
    wg_vec3 placed; /* the first waypoint's approach comes from here */
    wg_vec3 start;
    wg_quat start_rotation;
    double time;
    double lap_start;
    double lag; /* how long before the next frame the racer was at `last` */
    int32_t lap;
    int32_t inside[WG_INSIDE_SLOTS]; /* spheres taken and not yet left, or WG_NO_WAYPOINT */
    bool missed;  /* the active waypoint; the player goes by the waypoint's own latch */
    bool started; /* a frame has run, so placing no longer moves the start */
} wg_run;

/* One frame of one racer's path. */
typedef struct wg_leg {
    wg_vec3 from, to;
    double clock_from, clock_to;
    double run_from, run_to;
    double judged; /* the fraction that lies before the latest waypoint taken */
    int32_t taken;
} wg_leg;

typedef enum wg_entry {
    WG_ENTRY_NONE, /* it lacks a tag or a transform */
    WG_ENTRY_PLAYER,
    WG_ENTRY_RIVAL,
} wg_entry;

struct wg_racer {
    wg_run run;
    wg_entry entry;
    bool owes_leg; /* memory ran out before `owed` was judged to its end */

    /* The running times of the latest waypoints, ending with the one before the active waypoint. */
    WG_LIST(double) splits;
    wg_leg owed;
};

/* A racer's claim to a place in the standings. */
typedef struct wg_rank {
    const wg_node *node;
    double finish; /* infinite until it finishes */
    int64_t gates_taken;
    double distance;
} wg_rank;

typedef struct wg_race {
    wg_context *context;
    wg_store *store;
    wg_bodies *bodies;

    /* Derived by wg_race_prepare. Until then they may point to removed nodes. */
    wg_node **waypoints; /* by rising index, without repeats */
    size_t waypoint_count;
    WG_LIST(wg_node *) racers; /* all with a track and a transform, entered or not */
    WG_LIST(wg_rank) ranks;    /* scratch for the standings */
    wg_node *player;           /* NULL unless it can race */
    uint64_t layout;
} wg_race;

static inline wg_waypoint *waypoint_of(const wg_node *node) {
    return node->components[WG_WAYPOINT];
}

static inline wg_track *track_of(const wg_node *node) {
    return node->components[WG_TRACK];
}

static inline int32_t waypoints_in_lap(const wg_race *race, const wg_track *track) {
    return track->total_count ? track->total_count : (int32_t)race->waypoint_count;
}

static inline int64_t waypoints_taken(const wg_race *race, const wg_node *node) {
    const wg_track *track = track_of(node);
    return (int64_t)(node->racer->run.lap - 1) * waypoints_in_lap(race, track) +
           track->current_index;
}

static inline bool has_missed(const wg_racer *racer, const wg_node *active) {
    return racer->entry == WG_ENTRY_PLAYER ? waypoint_of(active)->missed : racer->run.missed;
}

/* Brings the race up to date. It never calls the engine, so it works while that is locked. */
wg_status wg_race_prepare(wg_race *race);

/* Adds the track's warnings. The world is prepared. */
wg_status wg_race_check(wg_race *race);

/* Hashes in whatever must be the same for a snapshot to fit. The world is prepared. */
uint64_t wg_race_layout(const wg_race *race, uint64_t hash);

/* Copies the running state, racers' poses aside, without allocating. The world is prepared. */
void wg_race_transfer(wg_race *race, wg_stream *stream);
void wg_race_free(wg_race *race);

/* Each of these gives NULL if there is no such waypoint. */
wg_node *wg_race_waypoint(const wg_race *race, int32_t index);
wg_node *wg_active_waypoint(const wg_race *race, const wg_node *racer);
wg_node *wg_previous_waypoint(const wg_race *race, const wg_node *racer);

/* Clears the latches of every waypoint from this index on. The race need not be prepared. */
void wg_clear_latches(wg_race *race, int32_t first_index);

#endif
