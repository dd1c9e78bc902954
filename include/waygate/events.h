/** @file
 * What happened, polled in order. Events wait until they are polled, and none is dropped:
 * loading a scene or restoring a snapshot leaves the queue alone. */
#ifndef WAYGATE_EVENTS_H
#define WAYGATE_EVENTS_H

#include <waygate/base.h>

WG_BEGIN_DECLS

/** The kinds of event. Each comment gives its name in JSON. Types from 5 on are silent until
 * wg_enable_event. */
typedef enum wg_event_type {
    WG_EVENT_PASSED = 0,            /**< "pinballGate.passed" */
    WG_EVENT_REACHED = 1,           /**< "wingman.waypoint.reached" */
    WG_EVENT_MISSED = 2,            /**< "wingman.waypoint.missed" */
    WG_EVENT_LAP_COMPLETED = 3,     /**< "wingman.lap.completed" */
    WG_EVENT_TRACK_COMPLETED = 4,   /**< "wingman.track.completed" */
    WG_EVENT_BLOCKED = 5,           /**< "pinballGate.blocked": a shut flap turned a ball away */
    WG_EVENT_PLACE_CHANGED = 6,     /**< "wingman.place.changed" */
    WG_EVENT_WRONG_WAY_CHANGED = 7, /**< "wingman.wrongWay.changed" */
    WG_EVENT_FALSE_START = 8,       /**< "wingman.race.falseStart": it left in the countdown */
} wg_event_type;

/** Something that happened at a gate or on the track. Fields that its type does not use are zero.
 */
typedef struct wg_event {
    wg_event_type type; /**< what happened */
    bool crossed;       /**< passed: through the opening, not round the gate or placed past it */
    uint64_t frame;     /**< the frame in which it happened, from 1 */
    double time;        /**< simulated seconds, inside the frame */
    wg_entity entity;   /**< passed, blocked, reached, missed: the gate */
    wg_entity ball;     /**< passed, blocked: the ball */
    wg_entity player;   /**< track events: the racer */
    int32_t index;      /**< reached, missed: the gate's index */
    int32_t total;      /**< reached, missed, track completed: gates in a lap */
    wg_vec3 position;   /**< reached, missed: the gate's centre */
    int32_t lap;        /**< track events: the racer's lap, from 1 */
    double lap_time;    /**< lap completed: its seconds */
    double speed;       /**< blocked: how fast the ball closed on the flap's face */
    double missed_by;   /**< missed: the distance outside the opening */
    double race_time;   /**< track completed: the racer's running time and its penalty */
    double penalty;     /**< track completed, false start: seconds */
    int32_t place;      /**< place changed: the new one, from 1 */
    bool wrong_way;     /**< wrong way changed: it is now going the wrong way */
    bool clean;         /**< lap completed: no gate was skipped, so it may be a best lap */
} wg_event;

/** Takes the oldest event, if there is one. `size` is sizeof *event. */
WG_API bool wg_poll_event(wg_world *world, wg_event *event, size_t size);

/** Gives a type's dotted name, such as "pinballGate.passed", or NULL for a value that is no type.
 */
WG_API const char *wg_event_name(wg_event_type type);

/** Turns a type of event on or off. Types 0 to 4 are on at first. The others are off, so that a
 * program meets only those that it knows. Loading a scene does not change this. */
WG_API wg_status wg_enable_event(wg_world *world, wg_event_type type, bool enabled);

/** The C type of one of an event's values. */
typedef enum wg_key_type {
    WG_KEY_ENTITY = 0,  /**< wg_entity */
    WG_KEY_BOOL = 1,    /**< bool */
    WG_KEY_INTEGER = 2, /**< int32_t */
    WG_KEY_NUMBER = 3,  /**< double */
} wg_key_type;

/** One value of an event, for loggers and language bindings. */
typedef struct wg_event_key {
    const char *name; /**< as JSON spells it, such as "entityId" */
    wg_key_type type; /**< its C type */
    size_t offset;    /**< of its field in wg_event */
} wg_event_key;

/** Describes the value at an index, from 0, that a type of event has beside its frame and time.
 * Gives NULL past the last. */
WG_API const wg_event_key *wg_event_key_at(wg_event_type type, size_t index);

WG_END_DECLS

#endif
