/** @file
 * The Chipmunk2D backend. Link waygate-chipmunk.
 *
 * A table's [x, z] is the game's cpVect unchanged, whichever way its Y points. A body's angle is
 * minus its yaw. Debian's Chipmunk2D prints a banner to standard output at its first space. */
#ifndef WAYGATE_CHIPMUNK_H
#define WAYGATE_CHIPMUNK_H

#include <waygate/build.h>

WG_BEGIN_DECLS

struct cpBody;
struct cpShape;
struct cpShapeFilter;
struct cpSpace;

/** The backend for a world that owns its engine: pass it to wg_use_backend or wg_load_options. */
WG_API const wg_backend *wg_chipmunk_backend(void);

/** Borrows the game's space, which must outlive the world. Call wg_update after each of its steps.
 * While the space is locked, calls that would change it give WG_ERROR_LOCKED. */
WG_API wg_status wg_chipmunk_attach(wg_world *world, struct cpSpace *space);

/** Makes a segment or polygon in the attached space a one-way platform. `up` points to the side on
 * which bodies land, in the frame of the shape's body. A shape that leaves the space is ordinary
 * again, so it may be freed with no word to waygate. Call this again if you reshape it. */
WG_API wg_status wg_chipmunk_one_way(wg_world *world, struct cpShape *shape, wg_vec2 up);

/** Makes a one-way platform an ordinary shape again. It does nothing to any other shape. */
WG_API wg_status wg_chipmunk_two_way(wg_world *world, struct cpShape *shape);

/** Down-and-jump: lets the body, and all that is jointed to it, fall through the one surface that
 * it stands on. It does nothing if the body stands on no platform. */
WG_API wg_status wg_chipmunk_drop(wg_world *world, struct cpBody *body);

/** The one-way shape or the flap that holds the body, or NULL. */
WG_API struct cpShape *wg_chipmunk_standing_on(const wg_world *world, const struct cpBody *body);

/** For a segment query's callback: whether the shape stops a ray from `origin` along `direction`.
 * A platform stops only a ray that comes down on it. An ordinary shape stops all. */
WG_API bool wg_chipmunk_stops_ray(const wg_world *world, const struct cpShape *shape,
                                  wg_vec2 origin, wg_vec2 direction);

/** For a shape query's callback, or a character controller: whether the shape stops this body. A
 * platform stops only a body that is above it and not dropping. An ordinary shape stops all. */
WG_API bool wg_chipmunk_stops_body(const wg_world *world, const struct cpShape *shape,
                                   const struct cpBody *body);

/** Makes a body in the attached space the entity's own; tag the entity "ball", "player" or "racer".
 * Its solid shapes give its centre and size, and the largest its restitution, so add them first. */
WG_API wg_status wg_chipmunk_bind(wg_world *world, wg_entity entity, struct cpBody *body);

/** The filter and cpCollisionType of every flap, present and future. NULL collides with all. */
WG_API wg_status wg_chipmunk_set_flap_filter(wg_world *world, const struct cpShapeFilter *filter,
                                             uintptr_t collision_type);

/** One gate's segment, to recognise or adjust; waygate adds, removes and frees it. It is replaced
 * when the gate's place, size or surface changes, or a scene is loaded. The game's joints to its
 * body then leave the space, and stay the game's to free. */
WG_API wg_status wg_chipmunk_get_flap(wg_world *world, wg_entity gate, struct cpShape **shape);

/** The body that wg_build_bodies made for an entity. Walls and static bodies are on the space's
 * static body. */
WG_API wg_status wg_chipmunk_get_body(wg_world *world, wg_entity entity, struct cpBody **body);

/** A shape that wg_build_bodies made for an entity. They count from 0: the Physics', if there is
 * one, and then the wall's. */
WG_API wg_status wg_chipmunk_get_shape(wg_world *world, wg_entity entity, size_t index,
                                       struct cpShape **shape);

WG_END_DECLS

#endif
