/** @file
 * Entities and their tags.
 *
 * Scene order is the order of creation. Three tags have a meaning: "ball" for the gate, and
 * "player" and "racer" for the track. Queries answer NULL, 0 or false for a stale id. */
#ifndef WAYGATE_ENTITY_H
#define WAYGATE_ENTITY_H

#include <waygate/base.h>

WG_BEGIN_DECLS

/** The most entities that a world may hold, not counting flaps. */
#define WG_MAX_ENTITIES 200000 /**< flaps aside */

/** Creates an entity with no components, and writes its id to *entity. `name` is what scenes call
 * it, and must be unique, UTF-8 and not empty. NULL makes one up. */
WG_API wg_status wg_entity_create(wg_world *world, const char *name, wg_entity *entity);

/** Removes an entity. A gate takes its flap with it. A bound body stays in the game's engine. */
WG_API wg_status wg_entity_remove(wg_world *world, wg_entity entity);

/** Whether an id names a living entity. */
WG_API bool wg_entity_exists(const wg_world *world, wg_entity entity);

/** Gives the entity that has this name, or WG_NO_ENTITY. */
WG_API wg_entity wg_entity_find(const wg_world *world, const char *name);

/** Gives an entity's name. It is valid until the entity is removed or a scene is loaded. */
WG_API const char *wg_entity_name(const wg_world *world, wg_entity entity);

/** Gives the gate of a flap, and WG_NO_ENTITY for any other entity. */
WG_API wg_entity wg_entity_parent(const wg_world *world, wg_entity entity);

/** Gives the number of entities, flaps included. */
WG_API size_t wg_entity_count(const wg_world *world);

/** Gives the entity at an index, from 0, in scene order. Each flap comes after its gate. */
WG_API wg_entity wg_entity_at(const wg_world *world, size_t index);

/** Gives an entity a tag. It succeeds if the tag is there already. */
WG_API wg_status wg_add_tag(wg_world *world, wg_entity entity, const char *tag);

/** Takes a tag from an entity. It succeeds if the tag is not there. */
WG_API wg_status wg_remove_tag(wg_world *world, wg_entity entity, const char *tag);

/** Whether an entity has a tag. */
WG_API bool wg_has_tag(const wg_world *world, wg_entity entity, const char *tag);

/** Gives an entity's tag at an index, from 0, or NULL past the last. It is valid until the entity's
 * tags change. */
WG_API const char *wg_tag_at(const wg_world *world, wg_entity entity, size_t index);

/** Gives the first entity in scene order that has this tag, or WG_NO_ENTITY. */
WG_API wg_entity wg_first_tagged(const wg_world *world, const char *tag);

WG_END_DECLS

#endif
