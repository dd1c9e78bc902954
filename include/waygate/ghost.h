/** @file
 * Ghosts: a racer's lap, kept to race against. A ghost is no entity, so it takes no place in the
 * standings, ends no race and hits nothing. docs/ghosts.md has an example. */
#ifndef WAYGATE_GHOST_H
#define WAYGATE_GHOST_H

#include <waygate/motion.h>

WG_BEGIN_DECLS

/** The largest ghost, in bytes, that is saved or loaded. */
#define WG_MAX_GHOST_BYTES ((size_t)16 << 20)

/** One lap. It never changes, belongs to no world, and may outlive the one that it came from. */
typedef struct wg_ghost wg_ghost;

/** Which of a racer's laps to make a ghost of. */
typedef enum wg_lap_choice {
    WG_BEST_LAP = 0, /**< the fastest in which it skipped no waypoint */
    WG_LAST_LAP = 1, /**< the latest that it ended */
} wg_lap_choice;

/** Starts or stops keeping the path of a racer's best and last laps, in memory that is taken here.
 * A lap that is already under way is not kept. Laps outlast wg_reset_race and wg_restart_racer,
 * but count only while the track is as it was when they were driven. */
WG_API wg_status wg_keep_laps(wg_world *world, wg_entity racer, bool keep);

/** Makes a ghost of a kept lap, for wg_ghost_free. WG_ERROR_NOT_FOUND until there is one. */
WG_API wg_status wg_get_ghost(wg_world *world, wg_entity racer, wg_lap_choice lap,
                              wg_ghost **ghost);

/** Frees a ghost. Accepts NULL. */
WG_API void wg_ghost_free(wg_ghost *ghost);

/** How many seconds the ghost's lap took; 0 for NULL. */
WG_API double wg_ghost_lap_time(const wg_ghost *ghost);

/** Where the ghost is so many seconds into its lap, and its velocity; the spin is zero. It rests
 * at either end outside its lap. For a race against it, pass the racer's wg_progress.lap_time. */
WG_API wg_status wg_get_ghost_motion(wg_world *world, const wg_ghost *ghost, double seconds,
                                     wg_motion *motion);

/** By how many seconds the racer is behind the ghost, at the point of the lap that the racer has
 * reached. It is negative when the racer is ahead. */
WG_API wg_status wg_get_ghost_gap(wg_world *world, const wg_ghost *ghost, wg_entity racer,
                                  double *seconds);

/** WG_ERROR_STATE, with the reason, if the world's track is not the one that the ghost drove. */
WG_API wg_status wg_check_ghost(wg_world *world, const wg_ghost *ghost);

/** Stores a ghost, and replaces the file atomically. */
WG_API wg_status wg_save_ghost(wg_world *world, const wg_ghost *ghost, const char *path);

/** As wg_save_ghost, to memory. The caller passes *bytes to wg_free. */
WG_API wg_status wg_save_ghost_memory(wg_world *world, const wg_ghost *ghost, void **bytes,
                                      size_t *size);

/** Reads a stored ghost, for wg_ghost_free. It refuses one that wg_check_ghost would, so set up the
 * track first. */
WG_API wg_status wg_load_ghost(wg_world *world, const char *path, wg_ghost **ghost);

/** As wg_load_ghost, from memory. The bytes are not needed afterwards. */
WG_API wg_status wg_load_ghost_memory(wg_world *world, const void *bytes, size_t size,
                                      wg_ghost **ghost);

WG_END_DECLS

#endif
