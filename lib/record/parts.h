/* The parts of an entity that a recording shows. Each is rigid, and so is one model. */
#ifndef WG_RECORD_PARTS_H
#define WG_RECORD_PARTS_H

#include "world/world.h"

typedef enum wg_part {
    WG_PART_BODY,
    WG_PART_WAYPOINT,
    WG_PART_FLAP,
    WG_PART_GATE,
    WG_PART_WALL,
    WG_PART_COUNT,
} wg_part;

/* A flap is a part of its gate, and its own node has none. */
bool wg_has_part(const wg_node *node, wg_part part);

/* False for a part whose shape is in the world's axes. */
bool wg_part_has_pose(const wg_node *node, wg_part part);

/* Whether a frame can move a part of it, with no call from the game. */
bool wg_moves_by_itself(const wg_node *node);

/* As of the last frame or edit. Only its position, rotation and `solid` are set. */
wg_recorded_pose wg_part_pose(wg_world *world, const wg_node *node, wg_part part);

typedef void wg_shape_sink(void *user, const wg_model_shape *shape);

/* Gives each of the part's shapes to `sink`, and returns what else is known of it. */
wg_model wg_describe_part(wg_world *world, const wg_node *node, wg_part part, wg_shape_sink *sink,
                          void *user);

/* The same for one of the game's one-way shapes, in its body's axes. */
wg_model wg_describe_platform(const wg_platform *platform, wg_shape_sink *sink, void *user);

#endif
