/* What a snapshot holds of where things are. */
#ifndef WG_BODY_SNAPSHOT_H
#define WG_BODY_SNAPSHOT_H

#include "body/bodies.h"
#include "store/stream.h"

/* A node's pose, and all the running state of a body that moves. Gives true if it has moved
 * something that stands still. A bound body stays as it is in the game's engine. */
bool wg_pose_transfer(wg_bodies *bodies, wg_node *node, wg_stream *stream);

/* A wall's points, of which it must have as many as it had. Gives true if it has moved them. */
bool wg_wall_transfer(wg_bodies *bodies, wg_node *node, wg_stream *stream);

#endif
