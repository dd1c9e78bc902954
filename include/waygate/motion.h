/* Reading and driving balls, ships and other bodies. Vectors are in world axes.
 *
 * A position is the one that the transform or mesh shows: the centre of the body, unless the mesh
 * has its pivot at the bottom or is a ground. */
#ifndef WAYGATE_MOTION_H
#define WAYGATE_MOTION_H

#include <waygate/base.h>

WG_BEGIN_DECLS

/* For any entity with a transform, a mesh or a body. Without a body the velocities are zero. */
WG_API wg_status wg_get_motion(wg_world *world, wg_entity entity, wg_motion *motion);

/* For a dynamic, kinematic or bound body. */
WG_API wg_status wg_set_velocity(wg_world *world, wg_entity entity, wg_vec3 velocity);
WG_API wg_status wg_set_angular_velocity(wg_world *world, wg_entity entity, wg_vec3 velocity);

/* These add up, and act on a dynamic body for the whole of the next frame. On a bound body they
 * go straight to the game's engine, for its next step. */
WG_API wg_status wg_apply_force(wg_world *world, wg_entity entity, wg_vec3 force);
WG_API wg_status wg_apply_torque(wg_world *world, wg_entity entity, wg_vec3 torque);

/* Moves an entity along a straight path, which the next frame sweeps for gates and waypoints.
 * A NULL rotation keeps the present one. Velocities are kept. */
WG_API wg_status wg_move(wg_world *world, wg_entity entity, wg_vec3 position,
                         const wg_quat *rotation);

/* As wg_move, but nothing is swept. An attached game says so whenever it places a body. */
WG_API wg_status wg_teleport(wg_world *world, wg_entity entity, wg_vec3 position,
                             const wg_quat *rotation);

/* Adds `offset` to every position that waygate holds, and sweeps nothing. An attached game moves
 * the bodies that it has bound by as much, before the next frame and with no teleport. Walls, and
 * gates without a carrier, stand on y = 0: with any of those, `offset.y` must be 0. */
WG_API wg_status wg_shift_origin(wg_world *world, wg_vec3 offset);

/** Lets go of the game's body that an entity is bound to. Call it, or remove the entity, before the
 * game frees that body. */
WG_API wg_status wg_unbind(wg_world *world, wg_entity entity);

WG_END_DECLS

#endif
