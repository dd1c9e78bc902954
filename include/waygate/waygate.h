/** @file
 * Includes all of waygate but the engines' own headers. */

/** @mainpage
 * waygate adds one-way platforms, pinball gates and race tracks to a game's physics engine. This is
 * the reference for every call. The README and the tutorials in `docs/` show how they fit together.
 *
 * | To | See |
 * |---|---|
 * | Attach to an engine | chipmunk.h, ode.h, box2d.hpp, box2d3.h, bullet.hpp |
 * | Run frames, and hear what happened | world.h, events.h |
 * | Set up gates, waypoints and bodies | entity.h, components.h, scene.h, road.h, build.h |
 * | Play | gate.h, track.h, motion.h, draw.h |
 * | Roll back, record and keep ghosts | snapshot.h, recording.h, ghost.h |
 * | Use the rules with no world | rules.h |
 * | Add an engine | adapter.h, backend.h |
 *
 * These hold for every call:
 *
 * - **Units.** Lengths and masses are the game's own. Times are seconds, and angles are radians. A
 *   table is the XZ plane with Y up, and a ship's nose is its local +Z.
 * - **Errors.** A call that can fail returns a wg_status, leaves the world as it was, and puts the
 *   cause in wg_error(). waygate never prints, aborts or exits.
 * - **Ownership.** waygate copies what it is given. A pointer that it returns stays its own, unless
 *   the function says otherwise.
 * - **Threads.** One thread at a time may use a world, to read as well as to write. Separate worlds
 *   share nothing, and a function that takes no world is safe on any thread.
 * - **Structs.** Start a struct that begins with `size` from its `_default` or `_init` function. A
 *   call refuses one that was started from `{0}`. */
#ifndef WAYGATE_WAYGATE_H
#define WAYGATE_WAYGATE_H

#include <waygate/backend.h>
#include <waygate/base.h>
#include <waygate/build.h>
#include <waygate/components.h>
#include <waygate/draw.h>
#include <waygate/entity.h>
#include <waygate/events.h>
#include <waygate/gate.h>
#include <waygate/ghost.h>
#include <waygate/memory.h>
#include <waygate/motion.h>
#include <waygate/portable.h>
#include <waygate/recording.h>
#include <waygate/road.h>
#include <waygate/rules.h>
#include <waygate/scene.h>
#include <waygate/snapshot.h>
#include <waygate/track.h>
#include <waygate/world.h>

#endif
