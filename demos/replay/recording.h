/* A replay's insides, for its two writers. */
#ifndef REPLAY_RECORDING_H
#define REPLAY_RECORDING_H

#include "figures.h"
#include "replay.h"

enum {
    EVENT_TYPES = WG_EVENT_TRACK_COMPLETED + 1,
    WAYPOINT_STATES = WG_STATE_REACHED + 1,
};

typedef struct moment {
    wg_event_type type;
    bool crossed;
    double time;
    const figure *gate, *actor; /* either may be NULL */
    int32_t index, lap;
    double seconds;  /* the split, the lap's time or the race's */
    uint32_t ticket; /* spreads evenly over a type's events, and decides which are kept */
} moment;

typedef struct racer {
    const figure *ship;
    wg_progress start;
} racer;

struct replay {
    wg_world *world;
    char *title;
    bool failed, started;
    double start, end;

    figures scene;
    size_t *movers; /* the figures that have a path */
    size_t mover_count;
    size_t value_limit; /* over all paths */
    double coarseness;

    moment *moments;
    size_t moment_count;
    uint64_t seen[EVENT_TYPES];
    size_t kept[EVENT_TYPES];
    unsigned halvings[EVENT_TYPES];

    racer *racers;
    wg_entity *standings; /* by place, once the recording is sealed */
    size_t racer_count;
    wg_entity favourite; /* whose gates are shown first: the player, or else the winner */
    wg_color state_colors[WAYPOINT_STATES];
};

/* Readies a recording for writing. False, with errno set, if it is incomplete. */
bool replay_seal(replay *recording);

/* A racer's figure, or NULL. */
const figure *replay_ship(const replay *recording, wg_entity entity);

uint64_t replay_events_seen(const replay *recording);

/* How far a trail may be off along an axis, once that could mislead; until then 0. */
double replay_trail_error(const replay *recording);

#endif
