/* A replay's insides, for its two writers. */
#ifndef REPLAY_RECORDING_H
#define REPLAY_RECORDING_H

#include "models.h"
#include "replay.h"
#include "routes.h"
#include "timing_sheet.h"

enum {
    WAYPOINT_STATES = WG_STATE_REACHED + 1,
};

/* What the page and the still show an event as. page/run.js has the same list. */
typedef enum mark {
    MARK_PASSED,
    MARK_REACHED,
    MARK_MISSED,
    MARK_LAP,
    MARK_FINISHED,
    MARK_BLOCKED,
    MARK_GOT_PAST,
    MARK_WRONG_WAY,
    MARK_RIGHT_WAY,
    MARK_FALSE_START,
    MARK_COUNT,
    MARK_NONE = MARK_COUNT, /* the event is only in the page's data */
} mark;

typedef struct moment {
    wg_event facts; /* with its time on the recording's clock */
    mark mark;
    const model *gate, *actor; /* once the recording is sealed; either may be NULL */
    double value;    /* a split, a lap's or the race's time, a miss's distance, or a speed */
    uint32_t ticket; /* spreads evenly over a type's events, and decides which are kept */
} moment;

typedef struct event_tally {
    uint64_t seen;
    size_t kept;
    unsigned halvings;
} event_tally;

struct replay {
    wg_world *world;
    char *title;
    unsigned hidden;
    bool failed, started;
    double start, end;

    bool following;
    size_t frames_waiting, frames_to_a_part;

    models scene;
    double coarseness;

    moment *moments;
    size_t moment_count;
    event_tally *tallies; /* by type */
    size_t type_count;

    routes legs; /* once the recording is sealed */
    sheet timing;
    wg_entity *standings; /* by place, once the recording is sealed */
    wg_entity favourite;  /* whose gates are shown first: the player, or else the winner */
    wg_color state_colors[WAYPOINT_STATES];
};

/* Readies a recording for writing. False, with errno set, if it is incomplete. */
bool replay_seal(replay *recording);

mark mark_of(const wg_event *event);

static inline bool is_marked(wg_event_type type) {
    return mark_of(&(wg_event){.type = type}) != MARK_NONE;
}

/* Where an event happened: an instant earlier, since a game may answer it with a teleport. */
static inline wg_vec3 moment_place(const replay *recording, const moment *event) {
    double instant = (recording->end - recording->start) * 1e-7;
    return path_position_at(&event->actor->path, event->facts.time - instant);
}

/* Of the marked types. */
uint64_t replay_events_seen(const replay *recording);

/* How far a trail may be off along an axis, once that could mislead; until then 0. */
double replay_trail_error(const replay *recording);

#endif
