/** @file
 * A race in play. components.h defines its gates and racers, and docs/track.md gives the rules. */
#ifndef WAYGATE_TRACK_H
#define WAYGATE_TRACK_H

#include <waygate/components.h>

WG_BEGIN_DECLS

/** How one racer is doing, for a HUD or an AI. */
typedef struct wg_progress {
    int32_t current_index; /**< of the active gate, which it must take next */
    int32_t total_count;   /**< gates in a lap; 0 on an endless track */
    int32_t lap;           /**< the one that it is on, from 1 */
    int32_t laps;          /**< how many it must complete */
    int64_t gates_taken;   /**< how many, over all laps */
    bool missed;           /**< the active gate has been missed; a respawn does not clear it */
    bool completed;        /**< it has finished, or the game has marked it as done */
    double running_time;   /**< seconds since its start; it stops at the finish */
    double lap_time;       /**< seconds since the start of this lap */
    wg_entity gate;        /**< the active gate, or WG_NO_ENTITY */
    wg_vec3 direction;     /**< a unit vector from the racer to that gate's centre, or zero */
    double distance;       /**< to the active gate's centre, in a straight line */

    bool finished;    /**< it has really driven to the finish */
    bool retired;     /**< it has given up, or was cut off */
    bool wrong_way;   /**< in a race: it has gone against the route for a second */
    double best_lap;  /**< seconds; 0 until a clean lap has ended */
    double penalty;   /**< seconds, for skipped gates and a false start */
    double race_time; /**< running time and penalty */

    double countdown;      /**< in a race: seconds until the start */
    double track_distance; /**< in a race: how far along the route, over all laps */
    double gap_to_leader;  /**< in a race: seconds behind the leader */
    double gap_ahead;      /**< in a race: seconds behind the racer one place ahead */
} wg_progress;

/** Reads how a racer is doing. `size` is sizeof *progress. */
WG_API wg_status wg_get_progress(wg_world *world, wg_entity racer, wg_progress *progress,
                                 size_t size);

/** Gives the running time at which a racer took a gate. Laps count from 1, and indices from 0. It
 * gives WG_ERROR_NOT_FOUND until the racer has. */
WG_API wg_status wg_get_split(wg_world *world, wg_entity racer, int32_t lap, int32_t index,
                              double *seconds);

/** How long one of the last 4,096 finished laps took, counted from 1. WG_ERROR_NOT_FOUND for any
 * other. */
WG_API wg_status wg_get_lap_time(wg_world *world, wg_entity racer, int32_t lap, double *seconds);

/** Whether the racer skipped no gate in a finished lap, or so far in the one that it is on. Only a
 * clean lap can be a best lap. WG_ERROR_NOT_FOUND for any other lap. */
WG_API wg_status wg_get_lap_clean(wg_world *world, wg_entity racer, int32_t lap, bool *clean);

/** Writes the first `capacity` racers, leader first, and the number of all racers to *count. */
WG_API wg_status wg_get_standings(wg_world *world, wg_entity *racers, size_t capacity,
                                  size_t *count);

/** One racer's place in the standings, from 1. */
WG_API wg_status wg_get_place(wg_world *world, wg_entity racer, int32_t *place);

/** The gate with this index, or WG_NO_ENTITY. It is never one of the alternatives. */
WG_API wg_entity wg_waypoint_at(wg_world *world, int32_t index);

/** The route that leads to a gate, as a polyline that ends at its centre. `from` is a gate of the
 * index before, or WG_NO_ENTITY for the one that the route belongs to. Writes the first `capacity`
 * points, and the number of all points to *count. */
WG_API wg_status wg_get_route(wg_world *world, wg_entity gate, wg_entity from, wg_vec3 *points,
                              size_t capacity, size_t *count);

/** For steering: the point of the route that is `ahead` units on from the racer, on the branch that
 * it is on, and the route's unit direction there. Either result may be NULL. */
WG_API wg_status wg_get_route_ahead(wg_world *world, wg_entity racer, double ahead, wg_vec3 *point,
                                    wg_vec3 *direction);

/** What a waypoint is to one racer. */
typedef enum wg_waypoint_state {
    WG_STATE_FUTURE = 0,  /**< it is still to come */
    WG_STATE_ACTIVE = 1,  /**< it is the next to take */
    WG_STATE_MISSED = 2,  /**< it is the next to take, and was missed */
    WG_STATE_REACHED = 3, /**< it has been taken in this lap */
} wg_waypoint_state;

/** How to draw a waypoint for one racer. */
typedef struct wg_look {
    wg_waypoint_state state; /**< what it is to that racer */
    wg_color color;          /**< that state's colour */
    double emissive;         /**< its glow, which pulses while it is active */
} wg_look;

/** Tells how a gate looks to a racer. WG_NO_ENTITY stands for the player. `size` is sizeof *look.
 */
WG_API wg_status wg_get_look(wg_world *world, wg_entity gate, wg_entity racer, wg_look *look,
                             size_t size);

/** Moves a racer as wg_move does, when its positions arrive less often than frames do. Its path is
 * timed from `since`, when it was at its previous position. */
WG_API wg_status wg_move_since(wg_world *world, wg_entity racer, wg_vec3 position, double since);

/** Puts a racer at rest at its last reached gate, facing onwards, or else at its start. Its up is
 * the first that applies of: +Y on a 2D backend; against gravity; the gate's up vector, if it is a
 * rect or has set one; and the racer's own +Y at its start. */
WG_API wg_status wg_respawn(wg_world *world, wg_entity racer);

/** Where wg_respawn would put it, for a game that must move the parts of a car itself. The game
 * then calls wg_teleport. */
WG_API wg_status wg_get_respawn(wg_world *world, wg_entity racer, wg_motion *pose);

/** Passes over the racer's active gate, with the race's penalty. This can end a lap or its race. */
WG_API wg_status wg_skip_gate(wg_world *world, wg_entity racer);

/** Stops the racer's clock and ranks it last, until it is restarted or the race is reset. The
 * result of one that has finished stands. */
WG_API wg_status wg_retire(wg_world *world, wg_entity racer);

/** Clears one racer's clock, laps, penalties and latches. It starts again from where it is. */
WG_API wg_status wg_restart_racer(wg_world *world, wg_entity racer);

/** Puts every racer at rest at its start, and clears all progress, latches and splits. */
WG_API wg_status wg_reset_race(wg_world *world);

WG_END_DECLS

#endif
