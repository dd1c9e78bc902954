/* Snapshots for rollback: the running state, copied to and from a buffer with no allocation.
 *
 * A snapshot holds the clock, motion, pending forces, contact loads, latches, flap swings,
 * waypoints' poses and race progress. It does not hold definitions, JSON components or unpolled
 * events. Ids and bindings stay valid. An attached game restores its own bodies, and waygate those
 * that it built. The buffer needs no alignment. */
#ifndef WAYGATE_SNAPSHOT_H
#define WAYGATE_SNAPSHOT_H

#include <waygate/base.h>

WG_BEGIN_DECLS

/* The bytes that a snapshot needs now. */
WG_API wg_status wg_snapshot_size(wg_world *world, size_t *size);

/* `size` receives the bytes written, and may be NULL. */
WG_API wg_status wg_snapshot(wg_world *world, void *buffer, size_t capacity, size_t *size);

/* Refuses a buffer from another world or build, and one taken when this world had other moving
 * bodies, balls, gates, waypoints or racers. */
WG_API wg_status wg_restore(wg_world *world, const void *buffer, size_t size);

WG_END_DECLS

#endif
