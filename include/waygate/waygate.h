/* waygate: a one-way gate and a waypoint track for physics-driven games.
 *
 * Three ways in:
 *   Rules only   Call the pure functions of rules.h on your own entities.
 *   Attached     Keep your engine's world and lend it to waygate (chipmunk.h, ode.h, attach/).
 *                Call wg_update after each of your steps.
 *   Owned        waygate builds the engine's world from a scene or from calls. Call wg_step.
 *
 * Units      Lengths and masses are the game's own. Times are seconds and angles radians.
 *            A table is the XZ plane with Y up, and a ship's nose is its local +Z.
 * Errors     A call that can fail returns a wg_status, leaves the world as it was, and puts the
 *            cause in wg_error. waygate never prints, aborts or exits.
 * Ownership  waygate copies what it is given. A pointer that it returns stays its own, unless
 *            the function says otherwise.
 * Threads    One thread at a time may use a world, to read as well as to write. Separate worlds
 *            share nothing, and a function that takes no world is safe on any thread.
 * Structs    Start a struct that begins with `size` from its _default or _init function. A call
 *            refuses any size but the struct's own, and so one that was started from {0}. */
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
