/** @file
 * Reading and driving balls, ships and other bodies. Vectors are in world axes.
 *
 * A position is the one that the transform or mesh shows: the centre of the body, unless the mesh
 * has its pivot at the bottom or is a ground. */
#ifndef WAYGATE_MOTION_H
#define WAYGATE_MOTION_H

#include <waygate/base.h>

WG_BEGIN_DECLS

/** Reads the pose and velocities of any entity that has a transform, a mesh or a body. Without a
 * body the velocities are zero. */
WG_API wg_status wg_get_motion(wg_world *world, wg_entity entity, wg_motion *motion);

/** Sets the velocity of a dynamic, kinematic or bound body, in units/s. */
WG_API wg_status wg_set_velocity(wg_world *world, wg_entity entity, wg_vec3 velocity);

/** Sets the spin of a dynamic, kinematic or bound body, in rad/s. */
WG_API wg_status wg_set_angular_velocity(wg_world *world, wg_entity entity, wg_vec3 velocity);

/** Pushes a dynamic body for the whole of the next frame. Forces add up. On a bound body the force
 * goes straight to the game's engine, for its next step. */
WG_API wg_status wg_apply_force(wg_world *world, wg_entity entity, wg_vec3 force);

/** Turns a dynamic body for the whole of the next frame. Torques add up. On a bound body the torque
 * goes straight to the game's engine, for its next step. */
WG_API wg_status wg_apply_torque(wg_world *world, wg_entity entity, wg_vec3 torque);

/** Moves an entity along a straight path, which the next frame sweeps for gates and waypoints.
 * A NULL rotation keeps the present one. Velocities are kept. */
WG_API wg_status wg_move(wg_world *world, wg_entity entity, wg_vec3 position,
                         const wg_quat *rotation);

/** Places an entity, so that it takes no waypoint and meets no gate on the way. A NULL rotation
 * keeps the present one. Velocities are kept. Use it to place a bound ball or racer. */
WG_API wg_status wg_teleport(wg_world *world, wg_entity entity, wg_vec3 position,
                             const wg_quat *rotation);

/** Adds `offset` to every position that waygate holds, and sweeps nothing. An attached game moves
 * the bodies that it has bound by as much, before the next frame and with no teleport. Walls, and
 * gates without a carrier, stand on y = 0: with any of those, `offset.y` must be 0. */
WG_API wg_status wg_shift_origin(wg_world *world, wg_vec3 offset);

/** Lets go of the game's body that an entity is bound to. Call it, or remove the entity, before the
 * game frees that body. */
WG_API wg_status wg_unbind(wg_world *world, wg_entity entity);

WG_END_DECLS

#endif
