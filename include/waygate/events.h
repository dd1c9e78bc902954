/* What happened, polled in order. Events wait until they are polled, and none is dropped:
 * loading a scene or restoring a snapshot leaves the queue alone. */
#ifndef WAYGATE_EVENTS_H
#define WAYGATE_EVENTS_H

#include <waygate/base.h>

WG_BEGIN_DECLS

typedef enum wg_event_type {
    WG_EVENT_PASSED = 0,          /* "pinballGate.passed" */
    WG_EVENT_REACHED = 1,         /* "wingman.waypoint.reached" */
    WG_EVENT_MISSED = 2,          /* "wingman.waypoint.missed" */
    WG_EVENT_LAP_COMPLETED = 3,   /* "wingman.lap.completed" */
    WG_EVENT_TRACK_COMPLETED = 4, /* "wingman.track.completed" */
} wg_event_type;

/* Fields that an event does not use are zero. */
typedef struct wg_event {
    wg_event_type type;
    bool crossed;     /* passed: through the opening, not round the gate or placed past it */
    uint64_t frame;   /* from 1 */
    double time;      /* simulated seconds, inside the frame */
    wg_entity entity; /* passed, reached, missed: the gate */
    wg_entity ball;   /* passed */
    wg_entity player; /* track events: the racer */
    int32_t index;    /* reached, missed */
    int32_t total;    /* reached, missed, track completed: gates in a lap */
    wg_vec3 position; /* reached, missed: the gate's centre */
    int32_t lap;      /* track events, from 1 */
    double lap_time;  /* lap completed */
} wg_event;

/* Takes the oldest event, if there is one. `size` is sizeof *event. */
WG_API bool wg_poll_event(wg_world *world, wg_event *event, size_t size);

/* The dotted name above, or NULL for a value that is no event type. */
WG_API const char *wg_event_name(wg_event_type type);

WG_END_DECLS

#endif
