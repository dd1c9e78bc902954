/** @file
 * Recordings: the last seconds of a running game, to look into a bug or to show a replay.
 *
 *     wg_record(world, 30);                     once the level is set up
 *     wg_save_recording(world, "bug.wgr");      when the player reports something
 *
 * `waygate replay bug.wgr --html bug.html` then plays it. docs/recordings.md tells more. */
#ifndef WAYGATE_RECORDING_H
#define WAYGATE_RECORDING_H

#include <waygate/draw.h>
#include <waygate/events.h>

WG_BEGIN_DECLS

/** The largest recording, in bytes, that is saved or opened. */
#define WG_MAX_RECORDING_BYTES ((size_t)256 << 20)

/** Keeps the last `seconds` of the world's frames from now on, up to a day; 0 stops. Either way,
 * what was recorded before is dropped. All the memory is taken here, to suit the bodies that the
 * world has now. If many more join, poses are kept less often than 60 times a second. */
WG_API wg_status wg_record(wg_world *world, double seconds);

/** As wg_record, but keeps every frame in full from now on, in memory that grows as it must. */
WG_API wg_status wg_record_all(wg_world *world);

/** Writes what has been recorded, and replaces the file atomically. Recording goes on. */
WG_API wg_status wg_save_recording(wg_world *world, const char *path);

/** As wg_save_recording, to memory. The caller passes *bytes to wg_free. */
WG_API wg_status wg_save_recording_memory(wg_world *world, void **bytes, size_t *size);

/** Which function of a wg_canvas draws a part of a model. */
typedef enum wg_model_shape_type {
    WG_MODEL_LINE = 0,   /**< `line` draws it */
    WG_MODEL_CIRCLE = 1, /**< `circle` draws it */
    WG_MODEL_BOX = 2,    /**< `box` draws it */
} wg_model_shape_type;

/** A line, circle or box, in its model's own axes. */
typedef struct wg_model_shape {
    wg_model_shape_type type; /**< which of the three it is */
    bool guide;               /**< it shows a direction, and is no surface */
    wg_vec3 at;               /**< a line's start, or a centre */
    wg_vec3 vector;   /**< a line's end, a circle's normal (zero for a sphere) or a box's extent */
    double radius;    /**< of a circle */
    wg_quat rotation; /**< of a box */
} wg_model_shape;

/** Where a model was at one time. It travels evenly from each pose to the next. */
typedef struct wg_recorded_pose {
    double time;      /**< seconds, on the recording's clock */
    wg_vec3 position; /**< of the model's own origin */
    wg_quat rotation; /**< of the model's own axes */
    bool jump;        /**< it was put here, and did not travel from the pose before */
    bool solid;       /**< a flap: it was shut */
} wg_recorded_pose;

/** Where a racer stood from one time on, as wg_get_place and wg_get_progress told it. */
typedef struct wg_recorded_standing {
    double time;           /**< seconds, on the recording's clock */
    int32_t place;         /**< from 1 */
    int32_t lap;           /**< the one that it was on, from 1 */
    int32_t laps;          /**< how many it had to complete */
    int32_t index;         /**< of its active waypoint */
    int32_t total;         /**< waypoints in a lap */
    double gap_to_leader;  /**< seconds behind the leader */
    double countdown;      /**< seconds until the start */
    double penalty;        /**< seconds added to its time */
    double race_time;      /**< its running time and penalty once it has finished, or 0 */
    bool missed;           /**< it had missed its active waypoint */
    bool wrong_way;        /**< it was going the wrong way */
    bool finished;         /**< it had finished */
    bool out;              /**< it had stopped without finishing */
    bool before_the_start; /**< it was on its way to a flying start */
} wg_recorded_standing;

/** A rigid thing to draw, for as long as it kept one shape. An entity has a model for each kind
 * that wg_draw shows of it, and a new one after each edit of its shape. */
typedef struct wg_model {
    wg_entity entity;  /**< WG_NO_ENTITY for the game's own platform or unbound body */
    const char *name;  /**< the entity's, or else such as "platform 2" or "body 1" */
    wg_draw_kind kind; /**< what it is; a platform is a WG_DRAW_GATE */
    wg_color color;    /**< as wg_draw gives it; black for a waypoint, whose colour is its state */
    int32_t index;     /**< of a waypoint, or the number in a name that was made up */
    bool alternative;  /**< a waypoint that is another way to take its index */
    wg_entity parent;  /**< a flap's gate, or a gate's carrier */
    double from;       /**< when it appeared, on the recording's clock */
    double until;      /**< when it was last there */
    bool stays;        /**< it was still there at the end */

    const wg_model_shape *shapes;          /**< at least one */
    size_t shape_count;                    /**< of `shapes` */
    const wg_recorded_pose *poses;         /**< by time; it rests before and after them */
    size_t pose_count;                     /**< of `poses`: at least 1 */
    const wg_recorded_standing *standings; /**< of a racer, by time */
    size_t standing_count;                 /**< of `standings` */
} wg_model;

/** An event that the game was given. */
typedef struct wg_recorded_event {
    wg_event event; /**< as wg_poll_event gave it, but for the ids of a recording that was opened */
    double time;    /**< on the recording's clock */
    double split;   /**< a waypoint reached: the racer's running time there */
} wg_recorded_event;

/** A recording, read into plain arrays. Nothing in it was judged again. Its clock is the world's,
 * but never runs back or leaps: whatever came before such a change is moved to lead up to it. */
typedef struct wg_recording {
    wg_world *world;        /**< the scene as the recording left it; all ids are this world's */
    double start;           /**< its first moment, in seconds on its own clock */
    double end;             /**< its last moment */
    uint64_t frames;        /**< how many ran in that time */
    const wg_model *models; /**< in order of `until` */
    size_t model_count;     /**< of `models` */
    const wg_recorded_event *events; /**< in the order that the game got them */
    size_t event_count;              /**< of `events` */
} wg_recording;

/** Reads a saved recording, for wg_recording_free. It has a world of its own, with no backend, in
 * which an entity that had left is there by name alone. The `world` that you pass is not changed:
 * it lends its allocator, and takes the error if the file is cut, damaged or too large. */
WG_API wg_status wg_open_recording(wg_world *world, const char *path, wg_recording **recording);

/** As wg_open_recording, from memory. The bytes are not needed afterwards. */
WG_API wg_status wg_open_recording_memory(wg_world *world, const void *bytes, size_t size,
                                          wg_recording **recording);

/** Reads what the world has recorded so far, for wg_recording_free. Its `world` is this one, so
 * the id of an entity that has left is stale. */
WG_API wg_status wg_get_recording(wg_world *world, wg_recording **recording);

/** Frees a recording, and its world if it has one of its own. Accepts NULL. */
WG_API void wg_recording_free(wg_recording *recording);

WG_END_DECLS

#endif
