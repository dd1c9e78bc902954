/** @file
 * Snapshots, for rollback and netcode: the running state, copied to and from a buffer.
 *
 * A snapshot holds the clock and gravity; where every body, ball, wall, gate, waypoint and racer
 * is; velocities, pending forces and contact loads; latches and flap swings; and race progress. It
 * does not hold sizes, materials or other settings, the game's own JSON, or unpolled events.
 *
 * The bytes mean the same on every platform, and name entities by their names, so they can be sent
 * to another world with the same scene. They last only as long as this version of waygate: use a
 * save to store a game. The buffer needs no alignment. */
#ifndef WAYGATE_SNAPSHOT_H
#define WAYGATE_SNAPSHOT_H

#include <waygate/base.h>

WG_BEGIN_DECLS

/** Gives the bytes that a snapshot needs now. Adding or removing entities changes that. */
WG_API wg_status wg_snapshot_size(wg_world *world, size_t *size);

/** Writes a snapshot, without allocating. `size` receives the bytes written, and may be NULL. If
 * `capacity` is too small it gives WG_ERROR_LIMIT, and the buffer holds nothing of use. */
WG_API wg_status wg_snapshot(wg_world *world, void *buffer, size_t capacity, size_t *size);

/** Puts the world back as a snapshot has it, or fails and changes nothing. Every byte is checked
 * first, so they may come from a network. `size` may be more than the snapshot's own.
 *
 * A racer, ball, body or wall that has joined since is left as it is, and one that has left stays
 * gone. Ids and bindings stay valid. An attached game restores its own bodies, and waygate those
 * that it built.
 *
 * Gives WG_ERROR_VERSION for a snapshot from another version of waygate, or of a scene with another
 * name or other gates or waypoints, and WG_ERROR_INVALID for one that is cut short or damaged. */
WG_API wg_status wg_restore(wg_world *world, const void *buffer, size_t size);

/** Gives a hash of all that a snapshot would hold now. Two worlds that are in step have the same
 * hash, on any platform, so a server and a client can compare 8 bytes to find that they are not. */
WG_API wg_status wg_state_hash(wg_world *world, uint64_t *hash);

WG_END_DECLS

#endif
