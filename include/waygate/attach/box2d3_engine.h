/* Private to box2d3.h: the adapter's record, and conversions. A handle is a stored id. */
#ifndef WAYGATE_ATTACH_BOX2D3_ENGINE_H
#define WAYGATE_ATTACH_BOX2D3_ENGINE_H

#include <float.h>
#include <math.h>
#include <string.h>

#if B2_MAX_POLYGON_VERTICES > WG_HULL_CORNERS
#error "B2_MAX_POLYGON_VERTICES is too large"
#endif

/* Box2D lists a body's shapes only all at once, and its callback has nowhere to keep a long list.
 */
#define WG_B2_MOST_SHAPES 256
#define WG_B2_MOST_JOINTS 256

/* Marks a mover's handle. As an id it would have a negative index, and so names no body. */
#define WG_B2_MOVER_BIT ((wg_handle)1 << 63)

/* WG_B2_AT_ZERO begins the arguments of a query whose shape is in world coordinates. */
#ifdef WG_BOX2D3_DEVELOPMENT
typedef b2WorldTransform wg_b2_pose;
#define WG_B2_AT_ZERO(physics) physics, b2Pos_zero
#define WG_B2_JOINT_BASE(def) ((def).base)
#else
typedef b2Transform wg_b2_pose;
#define WG_B2_AT_ZERO(physics) physics
#define WG_B2_JOINT_BASE(def) (def)
#endif

typedef struct wg_b2_callbacks {
    b2PreSolveFcn *pre_solve;
#ifdef WG_BOX2D3_DEVELOPMENT
    b2PreContinuousFcn *pre_continuous;
#endif
    void *context;
} wg_b2_callbacks;

/* The last step in which a body had a contact with a platform, and our callback was not called. */
typedef struct wg_b2_silence {
    wg_handle body; /* 0 unless that step was the latest */
    wg_b2_pose pose;
    float duration; /* with the pose, it tells the next step from a second update after this one */
} wg_b2_silence;

typedef struct wg_b2_engine {
    wg_world *world;
    b2WorldId physics;
    b2Filter filter; /* of flaps */
    float slop;

    wg_b2_callbacks game;
    bool hooked, replaced;
    volatile bool called, called_for_ordinary; /* since the last update, on any thread */
    wg_b2_silence silence;

    b2ContactData *contacts; /* room to list one body's */
    int contact_room;

    const wg_box2d3_mover *mover; /* the one that the present call is about, or NULL */
    uint64_t mover_count, frame;
} wg_b2_engine;

static inline wg_vec3 wg_b2_from(double x, double y) {
    const wg_vec3 v = {x, 0, y};
    return v;
}

static inline b2Vec2 wg_b2_vector(wg_vec3 v) {
    const b2Vec2 vector = {(float)v.x, (float)v.z};
    return vector;
}

static inline wg_box2d3_position wg_b2_place(wg_vec3 v) {
#ifdef BOX2D_DOUBLE_PRECISION
    const wg_box2d3_position place = {v.x, v.z};
    return place;
#else
    return wg_b2_vector(v);
#endif
}

static inline b2Rot wg_b2_rotation(wg_quat yaw) {
    const b2Rot rotation = {(float)(yaw.w * yaw.w - yaw.y * yaw.y), (float)(0 - 2 * yaw.w * yaw.y)};
    return rotation;
}

/* A body's id does not tell its world from a later one in the same slot. */
static inline bool wg_b2_has_body(const wg_b2_engine *engine, b2BodyId body) {
    return body.world0 + 1 == engine->physics.index1 && b2World_IsValid(engine->physics) &&
           b2Body_IsValid(body);
}

static inline bool wg_b2_has_shape(const wg_b2_engine *engine, b2ShapeId shape) {
    return shape.world0 + 1 == engine->physics.index1 && b2World_IsValid(engine->physics) &&
           b2Shape_IsValid(shape);
}

static inline wg_b2_engine *wg_b2_engine_of(const wg_world *world) {
    return (wg_b2_engine *)wg_attached_engine(world, "box2d3");
}

static inline bool wg_b2_is_lent_mover(const wg_b2_engine *engine, wg_handle handle) {
    return engine->mover && handle == (WG_B2_MOVER_BIT | engine->mover->id);
}

static inline wg_status wg_b2_check_world(wg_world *world) {
    const wg_b2_engine *engine = wg_b2_engine_of(world);
    if (!engine)
        return wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                         "the world is not attached to a Box2D 3 world");
    if (!b2World_IsValid(engine->physics))
        return wg_report(world, WG_ERROR_STATE,
                         "the Box2D world has been destroyed: destroy the wg_world first");
    return WG_OK;
}

static inline wg_status wg_b2_check_body(wg_world *world, b2BodyId body) {
    const wg_status status = wg_b2_check_world(world);
    if (status != WG_OK || wg_b2_has_body(wg_b2_engine_of(world), body))
        return status;
    return wg_report(world, WG_ERROR_INVALID,
                     "the body is not in the attached world: it is destroyed, or another's");
}

static inline wg_status wg_b2_check_shape(wg_world *world, b2ShapeId shape) {
    const wg_status status = wg_b2_check_world(world);
    if (status != WG_OK || wg_b2_has_shape(wg_b2_engine_of(world), shape))
        return status;
    return wg_report(world, WG_ERROR_INVALID,
                     "the shape is not in the attached world: it is destroyed, or another's");
}

static inline b2BodyId wg_b2_other_end(b2JointId joint, b2BodyId body) {
    const b2BodyId first = b2Joint_GetBodyA(joint);
    return B2_ID_EQUALS(first, body) ? b2Joint_GetBodyB(joint) : first;
}

#endif
