/** @file
 * A scene's walls and bodies as ordinary objects of the game's own engine.
 *
 *     wg_chipmunk_attach(world, space);
 *     wg_load_file(world, "table.json", NULL);
 *     wg_build_bodies(world);
 *
 * chipmunk.h and ode.h give the objects by their own types. waygate frees them. */
#ifndef WAYGATE_BUILD_H
#define WAYGATE_BUILD_H

#include <waygate/adapter.h>

WG_BEGIN_DECLS

/** Builds each PinballWall and each Physics, except where the game has bound a body of its own, and
 * binds those that move. From then on the objects follow edits and loads, and go with the world. */
WG_API wg_status wg_build_bodies(wg_world *world);

/** The entity that a cpShape or a dGeomID was built for, or WG_NO_ENTITY. For callbacks too. */
WG_API wg_entity wg_built_entity(const wg_world *world, const void *shape);

/** For adapters: gives one of an entity's built shapes. They count from 0: its Physics', if it has
 * one, and then its wall's. */
WG_API wg_status wg_get_built(wg_world *world, wg_entity entity, size_t index, wg_native *native);

/** For adapters: gives the material of a built shape. For any other it gives false, and writes
 * nothing. */
WG_API bool wg_built_surface(const wg_world *world, const void *shape, double *friction,
                             double *restitution);

WG_END_DECLS

#endif
