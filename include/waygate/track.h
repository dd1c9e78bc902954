/* A race in play. components.h defines its gates and racers, and docs/track.md gives the rules. */
#ifndef WAYGATE_TRACK_H
#define WAYGATE_TRACK_H

#include <waygate/components.h>

WG_BEGIN_DECLS

typedef struct wg_progress {
    int32_t current_index; /* the active gate */
    int32_t total_count;   /* gates in a lap; 0 on an endless track */
    int32_t lap, laps;     /* the lap being flown, from 1, and how many there are */
    int64_t gates_taken;   /* over all laps */
    bool missed;           /* the active gate has been missed; a respawn does not clear it */
    bool completed;
    double running_time; /* since the racer's start; it stops at the finish */
    double lap_time;     /* the same, since the start of the lap that it is on */
    wg_entity gate;      /* the active gate, or WG_NO_ENTITY */
    wg_vec3 direction;   /* a unit vector from the racer to that gate's centre, or zero */
    double distance;     /* to that centre, in a straight line */

    bool finished; /* `completed`, and not by a write that cut its race short */
    bool retired;
    bool wrong_way;   /* in a race: it has gone against the route for a second */
    double best_lap;  /* 0 until a clean lap has ended */
    double penalty;   /* seconds, for skipped gates and a false start */
    double race_time; /* running time and penalty */

    /* These are 0 without a WaypointRace. */
    double countdown;      /* seconds until the start */
    double track_distance; /* along the route, over all laps; negative behind the start */
    double gap_to_leader;  /* how long ago the leader was here; between finishers, by race time */
    double gap_ahead;      /* likewise, for the racer one place ahead */
} wg_progress;

WG_API wg_status wg_get_progress(wg_world *world, wg_entity racer, wg_progress *progress,
                                 size_t size);

/* The running time at which the racer took a gate. WG_ERROR_NOT_FOUND until it has. */
WG_API wg_status wg_get_split(wg_world *world, wg_entity racer, int32_t lap, int32_t index,
                              double *seconds);

/* How long one of the last 4,096 finished laps took, counted from 1. WG_ERROR_NOT_FOUND for any
 * other. */
WG_API wg_status wg_get_lap_time(wg_world *world, wg_entity racer, int32_t lap, double *seconds);

/* Whether the racer skipped no gate in a finished lap, or so far in the one that it is on. Only a
 * clean lap can be a best lap. WG_ERROR_NOT_FOUND for any other lap. */
WG_API wg_status wg_get_lap_clean(wg_world *world, wg_entity racer, int32_t lap, bool *clean);

/* Writes the first `capacity` racers, leader first, and the number of all racers to *count. */
WG_API wg_status wg_get_standings(wg_world *world, wg_entity *racers, size_t capacity,
                                  size_t *count);

/* One racer's place in the standings, from 1. */
WG_API wg_status wg_get_place(wg_world *world, wg_entity racer, int32_t *place);

/* The gate with this index, or WG_NO_ENTITY. It is never one of the alternatives. */
WG_API wg_entity wg_waypoint_at(wg_world *world, int32_t index);

/* The route that leads to a gate, as a polyline that ends at its centre. `from` is a gate of the
 * index before, or WG_NO_ENTITY for the one that the route belongs to. Writes the first `capacity`
 * points, and the number of all points to *count. */
WG_API wg_status wg_get_route(wg_world *world, wg_entity gate, wg_entity from, wg_vec3 *points,
                              size_t capacity, size_t *count);

/* For steering: the point of the route that is `ahead` units on from the racer, on the branch that
 * it is on, and the route's unit direction there. Either result may be NULL. */
WG_API wg_status wg_get_route_ahead(wg_world *world, wg_entity racer, double ahead, wg_vec3 *point,
                                    wg_vec3 *direction);

typedef enum wg_waypoint_state {
    WG_STATE_FUTURE = 0,
    WG_STATE_ACTIVE = 1,
    WG_STATE_MISSED = 2, /* active, and missed */
    WG_STATE_REACHED = 3,
} wg_waypoint_state;

typedef struct wg_look {
    wg_waypoint_state state;
    wg_color color;
    double emissive;
} wg_look;

/* How a gate looks to a racer. WG_NO_ENTITY stands for the player. */
WG_API wg_status wg_get_look(wg_world *world, wg_entity gate, wg_entity racer, wg_look *look,
                             size_t size);

/* As wg_move, for a racer whose positions arrive less often than frames do: its path is timed
 * from `since`, when it was at its previous position, and not from the frame's start. */
WG_API wg_status wg_move_since(wg_world *world, wg_entity racer, wg_vec3 position, double since);

/* Puts a racer at rest at its last reached gate, facing onwards, or else at its start. */
WG_API wg_status wg_respawn(wg_world *world, wg_entity racer);

/* Where wg_respawn would put it, for a game that must move the parts of a car itself. The game
 * then calls wg_teleport. */
WG_API wg_status wg_get_respawn(wg_world *world, wg_entity racer, wg_motion *pose);

/* Passes over the racer's active gate, with the race's penalty. This can end a lap or its race. */
WG_API wg_status wg_skip_gate(wg_world *world, wg_entity racer);

/* Stops the racer's clock and ranks it last, until it is restarted or the race is reset. The result
 * of one that has finished stands. */
WG_API wg_status wg_retire(wg_world *world, wg_entity racer);

/* Clears one racer's clock, laps, penalties and latches. It starts again from where it is. */
WG_API wg_status wg_restart_racer(wg_world *world, wg_entity racer);

/* Puts every racer at rest at its start, and clears all progress, latches and splits. */
WG_API wg_status wg_reset_race(wg_world *world);

WG_END_DECLS

#endif
