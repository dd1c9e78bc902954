/** @file
 * One-way platforms and gates in a game's own Box2D 3 world, for C and C++. This header is compiled
 * with the game's Box2D, 3.1 or later, and links only waygate's core.
 *
 *     wg_world *world = wg_world_create();
 *     wg_box2d3_attach(world, physics);
 *     wg_box2d3_one_way(world, ledge, (b2Vec2){0, 1});
 *     ...
 *     b2World_Step(physics, dt, 4);
 *     wg_update(world, dt);
 *
 * The first platform or gate takes Box2D's one pre-solve callback. If the game has its own, hand it
 * to wg_box2d3_set_pre_solve. Like Box2D, waygate must not be called from inside b2World_Step.
 *
 * A table's [x, z] is the game's b2Vec2 unchanged, and a body's angle is minus its yaw. */
#ifndef WAYGATE_ATTACH_BOX2D3_H
#define WAYGATE_ATTACH_BOX2D3_H

#include <box2d/box2d.h>
#include <waygate/attach/plane.h>
#include <waygate/waygate.h>

/* Box2D has no version macro. Only its development branch, which has b2Pos and a second pre-solve
 * callback, makes this one public. */
#ifdef B2_NULL_INDEX
#define WG_BOX2D3_DEVELOPMENT
typedef b2Pos wg_box2d3_position; /**< a place in the world, in the game's precision */
#else
typedef b2Vec2 wg_box2d3_position; /**< a place in the world */
#endif

/** Borrows the game's world, which must outlive waygate's. Attach one wg_world to it at a time. */
static inline wg_status wg_box2d3_attach(wg_world *world, b2WorldId physics);

/** Makes a segment, capsule, polygon or chain segment one-way. `up` is in its body's frame. Call it
 * again after changing the shape's geometry. The shape may be destroyed at any time. */
static inline wg_status wg_box2d3_one_way(wg_world *world, b2ShapeId shape, b2Vec2 up);

/** Makes every segment of a chain one-way. Those whose solid side faces down then stop nothing. */
static inline wg_status wg_box2d3_one_way_chain(wg_world *world, b2ChainId chain, b2Vec2 up);

/** Makes a one-way shape an ordinary one again. */
static inline wg_status wg_box2d3_two_way(wg_world *world, b2ShapeId shape);

/** Down-and-jump: lets a body, and those jointed to it, through the platform that it stands on. It
 * does nothing if the body stands on none. */
static inline wg_status wg_box2d3_drop(wg_world *world, b2BodyId body);

/** The one-way shape that a body stands on, or b2_nullShapeId. */
static inline b2ShapeId wg_box2d3_standing_on(const wg_world *world, b2BodyId body);

/** For a ray cast's callback: whether the shape is ordinary, or the ray comes down on its top. */
static inline bool wg_box2d3_stops_ray(const wg_world *world, b2ShapeId shape,
                                       wg_box2d3_position origin, b2Vec2 direction);

/** For the callback of a shape cast that starts where a body is: whether the shape is ordinary, or
 * the body is above it and not dropping through. */
static inline bool wg_box2d3_stops_body(const wg_world *world, b2ShapeId shape, b2BodyId body);

#ifdef WG_BOX2D3_DEVELOPMENT
/** Use this in place of b2World_SetPreSolveCallback. waygate passes on every contact that it lets
 * stand, with a platform or not. Either function may be NULL. */
static inline wg_status wg_box2d3_set_pre_solve(wg_world *world, b2PreSolveFcn *pre_solve,
                                                b2PreContinuousFcn *pre_continuous, void *context);
#else
/** Use this in place of b2World_SetPreSolveCallback. waygate passes on every contact that it lets
 * stand, with a platform or not. The function may be NULL. */
static inline wg_status wg_box2d3_set_pre_solve(wg_world *world, b2PreSolveFcn *pre_solve,
                                                void *context);
#endif

/** A character that moves by b2World_CollideMover and has no body. Start it from zero, and keep
 * `position` and `capsule` current. It needs no freeing, and may be moved in memory. Move it once
 * for each wg_update, on the thread that uses the world. */
typedef struct wg_box2d3_mover {
    wg_box2d3_position position; /**< where it is now */
    b2Capsule capsule;           /**< its shape, relative to `position` */
    uint64_t id;                 /**< private: waygate's name for it */
    uint64_t frame;              /**< private: the last in which it was used */
    wg_vec3 start;               /**< private: where its middle was as that frame began */
} wg_box2d3_mover;

/** For the callback of b2World_CollideMover, or of a cast for the ground: whether to keep a plane
 * or a hit that has this normal. It is true for an ordinary shape. */
static inline bool wg_box2d3_stops_mover(wg_world *world, b2ShapeId shape, wg_box2d3_mover *mover,
                                         b2Vec2 normal);

/** Use this in place of b2World_CastMover, which would stop at a platform's underside. It gives the
 * share of the translation that is free, or 0 with the cause in wg_error if the world is not
 * attached. */
static inline float wg_box2d3_cast_mover(wg_world *world, wg_box2d3_mover *mover,
                                         b2Vec2 translation, b2QueryFilter filter);

/** Down-and-jump for a mover. `ground` is the shape of the plane or hit that it stands on, which it
 * may hover above. Nothing happens unless it stands on a platform. */
static inline wg_status wg_box2d3_drop_mover(wg_world *world, wg_box2d3_mover *mover,
                                             b2ShapeId ground);

/** Makes a body in that world the entity's own; tag the entity "ball", "player" or "racer". Its
 * shapes give its restitution, so add them first. Platforms need no binding. */
static inline wg_status wg_box2d3_bind(wg_world *world, wg_entity entity, b2BodyId body);

/** Sets the filter of every gate's flap, present and future. */
static inline wg_status wg_box2d3_set_flap_filter(wg_world *world, b2Filter filter);

/** One gate's capsule, to recognise or adjust; waygate enables, disables and destroys its body. It
 * is replaced when the gate's place, size or surface changes, or a scene is loaded. */
static inline wg_status wg_box2d3_get_flap(wg_world *world, wg_entity gate, b2ShapeId *shape);

#include <waygate/attach/box2d3_calls.h>

#endif
