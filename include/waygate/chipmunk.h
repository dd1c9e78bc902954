/* The Chipmunk2D backend. Link waygate-chipmunk.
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

/* For wg_use_backend and wg_load_options. */
WG_API const wg_backend *wg_chipmunk_backend(void);

/* Borrows the game's space, which must outlive the world. waygate adds its flaps, and keeps
 * each from the balls that it is open for. While the space is locked, calls that would change it
 * give WG_ERROR_LOCKED. */
WG_API wg_status wg_chipmunk_attach(wg_world *world, struct cpSpace *space);

/* Makes a body in that space the entity's own; tag the entity "ball", "player" or "racer". The
 * body's solid shapes give its centre and size, and the largest its restitution, so add them first.
 */
WG_API wg_status wg_chipmunk_bind(wg_world *world, wg_entity entity, struct cpBody *body);

/* The filter and cpCollisionType of every flap, present and future. NULL collides with all. */
WG_API wg_status wg_chipmunk_set_flap_filter(wg_world *world, const struct cpShapeFilter *filter,
                                             uintptr_t collision_type);

/* One gate's segment, to recognise or adjust; waygate adds, removes and frees it. It is replaced
 * when the gate's place, size or surface changes, or a scene is loaded. */
WG_API wg_status wg_chipmunk_get_flap(wg_world *world, wg_entity gate, struct cpShape **shape);

/* What wg_build_bodies made for an entity. Walls and static bodies are on the space's static body.
 * Shapes count from 0: the Physics', if there is one, and then the wall's. */
WG_API wg_status wg_chipmunk_get_body(wg_world *world, wg_entity entity, struct cpBody **body);
WG_API wg_status wg_chipmunk_get_shape(wg_world *world, wg_entity entity, size_t index,
                                       struct cpShape **shape);

WG_END_DECLS

#endif
