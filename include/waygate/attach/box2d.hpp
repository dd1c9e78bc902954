/** @file
 * One-way platforms and gates in a game's own Box2D 2.4 world. This header is compiled with the
 * game's Box2D, and links only waygate's core.
 *
 *     wg_world *world = wg_world_create();
 *     wg_box2d_attach(world, &physics);
 *     wg_box2d_one_way(world, ledge, {0, 1});
 *     ...
 *     physics.Step(dt, 8, 3);
 *     wg_update(world, dt);
 *
 * The first platform or gate puts a contact listener of waygate's in front of the game's. The
 * game's still hears everything, except PreSolve for a body that is passing through a platform.
 *
 * A table's [x, z] is the game's b2Vec2 unchanged, and a body's angle is minus its yaw. */
#ifndef WAYGATE_ATTACH_BOX2D_HPP
#define WAYGATE_ATTACH_BOX2D_HPP

#include <box2d/box2d.h>
#include <waygate/attach/plane.h>
#include <waygate/waygate.h>

/** Borrows the game's world, which must outlive waygate's. Inside b2World::Step, calls that would
 * change it give WG_ERROR_LOCKED. */
inline wg_status wg_box2d_attach(wg_world *world, b2World *physics);

/** Makes an edge, a polygon or a chain one-way. `up` is in its body's frame. Call it again after
 * changing the fixture's geometry. */
inline wg_status wg_box2d_one_way(wg_world *world, b2Fixture *fixture, b2Vec2 up);

/** Makes a one-way fixture an ordinary one again. Call it before you destroy the fixture or its
 * body, since Box2D gives no notice of that. */
inline wg_status wg_box2d_two_way(wg_world *world, b2Fixture *fixture);

/** Down-and-jump: lets a body, and those jointed to it, through the platform that it stands on. It
 * does nothing if the body stands on none. */
inline wg_status wg_box2d_drop(wg_world *world, b2Body *body);

/** The one-way fixture that a body stands on, or nullptr. */
inline b2Fixture *wg_box2d_standing_on(const wg_world *world, const b2Body *body);

/** For a ray cast's callback: whether the fixture is ordinary, or the ray comes down on its top. A
 * chain answers for the first of its edges that the ray meets. */
inline bool wg_box2d_stops_ray(const wg_world *world, const b2Fixture *fixture, b2Vec2 origin,
                               b2Vec2 direction);

/** For a shape cast that starts where a body is: whether the fixture is ordinary, or the body is
 * above it and not dropping through. A chain answers for its edge that is nearest to the body. */
inline bool wg_box2d_stops_body(const wg_world *world, const b2Fixture *fixture,
                                const b2Body *body);

/** Makes a body in that world the entity's own; tag the entity "ball", "player" or "racer". Its
 * fixtures give its restitution, so add them first. Platforms need no binding. */
inline wg_status wg_box2d_bind(wg_world *world, wg_entity entity, b2Body *body);

/** Sets the filter of every gate's flap, present and future. */
inline wg_status wg_box2d_set_flap_filter(wg_world *world, const b2Filter &filter);

/** One gate's fixture, to recognise or adjust; waygate enables, disables and destroys its body. It
 * is replaced when the gate's place, size or surface changes, or a scene is loaded. */
inline wg_status wg_box2d_get_flap(wg_world *world, wg_entity gate, b2Fixture **fixture);

#include <waygate/attach/box2d_calls.hpp>

#endif
