/* A replay's insides, for its two writers. */
#ifndef REPLAY_RECORDING_H
#define REPLAY_RECORDING_H

#include "figures.h"
#include "replay.h"

enum {
    /* The types of event that the page and the still draw. The rest are only in the page's data. */
    MARKED_TYPES = WG_EVENT_TRACK_COMPLETED + 1,
    WAYPOINT_STATES = WG_STATE_REACHED + 1,
};

typedef struct moment {
    wg_event facts;
    const figure *gate, *actor; /* either may be NULL */
    double seconds;             /* the split, the lap's time or the race's */
    uint32_t ticket; /* spreads evenly over a type's events, and decides which are kept */
} moment;

typedef struct event_tally {
    uint64_t seen;
    size_t kept;
    unsigned halvings;
} event_tally;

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
    event_tally *tallies; /* by type */
    size_t type_count;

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

static inline bool is_marked(const moment *event) {
    return (int)event->facts.type < MARKED_TYPES;
}

/* Of the marked types. */
uint64_t replay_events_seen(const replay *recording);

/* How far a trail may be off along an axis, once that could mislead; until then 0. */
double replay_trail_error(const replay *recording);

#endif
