/* The track system's insides. A racer's track component holds its active gate, and the waypoint
 * components hold the player's latches; everything else is here. */
#ifndef WG_TRACK_RACE_H
#define WG_TRACK_RACE_H

#include "track/track.h"

enum {
    WG_NO_GATE = -1,
    WG_INSIDE_SLOTS = 4,
};

/* What saves and snapshots hold. Times are running times, so the clock can be set freely. */
typedef struct wg_run {
    wg_vec3 last;   /* where the next sweep begins */
    wg_vec3 placed; /* the first gate's approach comes from here */
    wg_vec3 start;
    wg_quat start_rotation;
    double time;
    double lap_start;
    double lag; /* how long before the next frame the racer was at `last` */
    int32_t lap;
    int32_t inside[WG_INSIDE_SLOTS]; /* spheres taken and not yet left, or WG_NO_GATE */
    bool missed;                     /* the active gate; the player goes by the gate's own latch */
    bool started;                    /* a frame has run, so placing no longer moves the start */
} wg_run;

/* One frame of one racer's path. */
typedef struct wg_leg {
    wg_vec3 from, to;
    double clock_from, clock_to;
    double run_from, run_to;
    double judged; /* the fraction that lies before the latest gate taken */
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

    /* The running times of the latest gates, ending with the one before the active gate. */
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

struct wg_race {
    wg_node **gates; /* by rising index, without repeats */
    size_t gate_count;
    WG_LIST(wg_node *) racers; /* all with a track and a transform, entered or not */
    WG_LIST(wg_rank) ranks;    /* scratch for the standings */
    wg_node *player;           /* NULL unless it can race */
    uint64_t layout;
};

static inline wg_waypoint *waypoint_of(const wg_node *node) {
    return node->components[WG_WAYPOINT];
}

static inline wg_track *track_of(const wg_node *node) {
    return node->components[WG_TRACK];
}

static inline int32_t gates_in_lap(const wg_race *race, const wg_track *track) {
    return track->total_count ? track->total_count : (int32_t)race->gate_count;
}

static inline int64_t gates_taken(const wg_race *race, const wg_node *node) {
    const wg_track *track = track_of(node);
    return (int64_t)(node->racer->run.lap - 1) * gates_in_lap(race, track) + track->current_index;
}

static inline bool has_missed(const wg_racer *racer, const wg_node *active) {
    return racer->entry == WG_ENTRY_PLAYER ? waypoint_of(active)->missed : racer->run.missed;
}

/* race.c */

/* As wg_prepare, for the track alone. It never calls the engine, so it works while that is locked.
 */
wg_status wg_race_prepare(wg_world *world);

/* As wg_lookup, for an entity with a track and a transform. It prepares the race. */
wg_status wg_lookup_racer(wg_world *world, wg_entity entity, wg_node **node);

/* Each of these gives NULL if there is no such gate. */
wg_node *wg_race_gate(const wg_race *race, int32_t index);
wg_node *wg_active_gate(const wg_race *race, const wg_node *racer);
wg_node *wg_previous_gate(const wg_race *race, const wg_node *racer);

/* Clears the latches of every waypoint from this index on. The race need not be prepared. */
void wg_clear_latches(wg_world *world, int32_t first_index);

/* racer.c */

/* Forgets laps, times and splits, and keeps the start. */
void wg_racer_restart(wg_racer *racer);

/* advance.c */

/* Judges what a frame that ran out of memory left over. */
wg_status wg_race_catch_up(wg_world *world);

/* Keeps this gate from counting again until the racer has been outside it. */
void wg_note_inside(wg_run *run, const wg_node *gate);

/* splits.c */

/* Makes room for the whole of a race of ordinary length. */
bool wg_plan_splits(const wg_race *race, const wg_node *node);

/* After wg_reserve_split succeeds, one split can be added. */
bool wg_reserve_split(wg_racer *racer);
void wg_add_split(wg_racer *racer, double time);

/* Follows an active gate that was moved by hand, by `gates` in either direction. */
void wg_shift_splits(wg_racer *racer, int32_t gates);
void wg_keep_latest_splits(wg_racer *racer, size_t count);
void wg_transfer_splits(const wg_race *race, const wg_node *node, wg_stream *stream);

#endif
