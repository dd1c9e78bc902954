/* Entities and their tags.
 *
 * Scene order is the order of creation. Three tags have a meaning: "ball" for the gate, and
 * "player" and "racer" for the track. Queries answer NULL, 0 or false for a stale id. */
#ifndef WAYGATE_ENTITY_H
#define WAYGATE_ENTITY_H

#include <waygate/base.h>

WG_BEGIN_DECLS

#define WG_MAX_ENTITIES 200000 /* flaps aside */

/* `name` is the entity's id in scenes: unique, UTF-8 and not empty. NULL makes one up. */
WG_API wg_status wg_entity_create(wg_world *world, const char *name, wg_entity *entity);

/* A gate takes its flap with it. A bound body stays in the game's engine. */
WG_API wg_status wg_entity_remove(wg_world *world, wg_entity entity);

WG_API bool wg_entity_exists(const wg_world *world, wg_entity entity);
WG_API wg_entity wg_entity_find(const wg_world *world, const char *name);

/* Valid until the entity is removed or a scene is loaded. */
WG_API const char *wg_entity_name(const wg_world *world, wg_entity entity);

/* The gate of a flap; WG_NO_ENTITY for any other entity. */
WG_API wg_entity wg_entity_parent(const wg_world *world, wg_entity entity);

/* All entities in scene order, each flap after its gate. */
WG_API size_t wg_entity_count(const wg_world *world);
WG_API wg_entity wg_entity_at(const wg_world *world, size_t index);

/* Adding a tag that is there, or removing one that is not, succeeds. */
WG_API wg_status wg_add_tag(wg_world *world, wg_entity entity, const char *tag);
WG_API wg_status wg_remove_tag(wg_world *world, wg_entity entity, const char *tag);
WG_API bool wg_has_tag(const wg_world *world, wg_entity entity, const char *tag);

/* NULL past the last tag. Valid until the entity's tags change. */
WG_API const char *wg_tag_at(const wg_world *world, wg_entity entity, size_t index);

/* The first entity in scene order with this tag. */
WG_API wg_entity wg_first_tagged(const wg_world *world, const char *tag);

WG_END_DECLS

#endif
