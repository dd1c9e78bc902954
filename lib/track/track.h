/* The waypoint track system, as the rest of the library sees it. */
#ifndef WG_TRACK_TRACK_H
#define WG_TRACK_TRACK_H

#include "world/stream.h"
#include "world/world.h"

/* A racer's state beyond its track component, for the node's `racer`. Make it before the component
 * is added. NULL if memory is short. */
wg_racer *wg_racer_create(const wg_world *world, wg_node *node);
void wg_racer_destroy(wg_racer *racer);

/* The node's track component was just written. `before` is NULL if it is new. */
void wg_racer_edited(wg_world *world, wg_node *node, const wg_track *before);

/* The node, which has a racer, was teleported, bound, or given its transform. */
void wg_racer_placed(wg_world *world, wg_node *node);

/* Builds world->race, after WG_DIRTY_TRACK. Until then it may point to removed nodes. */
wg_status wg_race_rebuild(wg_world *world);
void wg_race_destroy(wg_race *race);

/* Adds the track's warnings. The world is prepared. */
wg_status wg_race_check(wg_world *world);

/* Runs the frame from `start` to world->time, after every ship has moved. */
wg_status wg_race_advance(wg_world *world, double start);

/* Puts a waypoint's live colours into its renderable. */
void wg_race_paint(wg_world *world, const wg_node *waypoint, wg_renderable *renderable);

/* Hashes in whatever must be the same for a snapshot to fit. The world is prepared. */
uint64_t wg_race_layout(const wg_world *world, uint64_t hash);

/* Copies the running state, racers' poses aside, without allocating. The world is prepared. */
void wg_race_transfer(wg_world *world, wg_stream *stream);

/* For saves: the fields of the struct that wg_racer_state points to, and the splits. */
extern const wg_table wg_racer_table;
void *wg_racer_state(wg_racer *racer);
const double *wg_racer_splits(const wg_racer *racer, size_t *count);
wg_status wg_racer_load_splits(wg_world *world, wg_racer *racer, const double *splits,
                               size_t count);

#endif
