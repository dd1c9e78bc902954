/* Private to box2d3.h: the flaps of gates, and the calls that only gates need. */
#ifndef WAYGATE_ATTACH_BOX2D3_GATES_H
#define WAYGATE_ATTACH_BOX2D3_GATES_H

#include <waygate/attach/box2d3_bodies.h>
#include <waygate/attach/box2d3_step.h>

typedef struct wg_b2_flap {
    b2BodyId body;
    b2ShapeId shape;
    wg_motion motion; /* of a carried one: a disabled body forgets its velocity */
} wg_b2_flap;

static inline void *wg_b2_add_flap(void *record, const wg_body_def *def, wg_handle *shape_handle,
                                   wg_handle *body_handle) {
    wg_b2_engine *engine = (wg_b2_engine *)record;
    if (!b2World_IsValid(engine->physics))
        return NULL;
    wg_b2_flap *flap =
        (wg_b2_flap *)wg_allocate_from(wg_world_allocator(engine->world), sizeof *flap);
    if (!flap)
        return NULL;
    b2BodyDef body = b2DefaultBodyDef();
    body.type = def->motion_type == WG_KINEMATIC ? b2_kinematicBody : b2_staticBody;
    body.position = wg_b2_place(def->position);
    body.rotation = wg_b2_rotation(def->rotation);
    body.isEnabled = false;
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = (float)def->friction;
    shape.material.restitution = (float)def->restitution;
    shape.filter = engine->filter;
    shape.enableSensorEvents = true;
    const float half = fmaxf((float)def->half_extent.x, engine->slop); /* the least that it takes */
    const b2Capsule capsule = {{-half, 0}, {half, 0}, (float)def->radius};
    flap->body = b2CreateBody(engine->physics, &body);
    flap->shape = b2CreateCapsuleShape(flap->body, &shape, &capsule);
    wg_b2_hook(engine, flap->shape);
    *shape_handle = b2StoreShapeId(flap->shape);
    *body_handle = b2StoreBodyId(flap->body);
    return flap;
}

static inline void wg_b2_remove_flap(void *record, void *flap) {
    const wg_b2_engine *engine = (const wg_b2_engine *)record;
    if (wg_b2_has_body(engine, ((wg_b2_flap *)flap)->body))
        b2DestroyBody(((wg_b2_flap *)flap)->body);
    wg_release_to(wg_world_allocator(engine->world), flap);
}

static inline void wg_b2_move_flap(void *engine, void *record, const wg_motion *motion) {
    wg_b2_flap *flap = (wg_b2_flap *)record;
    flap->motion = *motion;
    wg_b2_set_motion(engine, b2StoreBodyId(flap->body), motion);
}

static inline void wg_b2_set_solid(void *engine, void *record, bool solid) {
    const wg_b2_flap *flap = (const wg_b2_flap *)record;
    if (!wg_b2_has_body((const wg_b2_engine *)engine, flap->body))
        return;
    if (!solid) {
        b2Body_Disable(flap->body);
        return;
    }
    b2Body_Enable(flap->body);
    if (b2Body_GetType(flap->body) == b2_kinematicBody)
        wg_b2_set_motion(engine, b2StoreBodyId(flap->body), &flap->motion);
}

static inline wg_status wg_box2d3_bind(wg_world *world, wg_entity entity, b2BodyId body) {
    const wg_status status = wg_b2_check_body(world, body);
    if (status != WG_OK)
        return status;
    if (b2Body_GetShapeCount(body) > WG_B2_MOST_SHAPES)
        return wg_report(world, WG_ERROR_LIMIT, "a bound body has at most 256 shapes");
    b2ShapeId shapes[WG_B2_MOST_SHAPES];
    float restitution = 0;
    for (int i = b2Body_GetShapes(body, shapes, WG_B2_MOST_SHAPES); i-- > 0;)
        if (!b2Shape_IsSensor(shapes[i]))
            restitution = fmaxf(restitution, b2Shape_GetRestitution(shapes[i]));
    return wg_bind(world, entity, b2StoreBodyId(body), 0, restitution);
}

static inline wg_status wg_box2d3_set_flap_filter(wg_world *world, b2Filter filter) {
    const wg_status status = wg_b2_check_world(world);
    if (status != WG_OK)
        return status;
    wg_b2_engine *engine = wg_b2_engine_of(world);
    engine->filter = filter;
    size_t cursor = 0;
    for (void *flap; (flap = wg_next_flap_body(world, &cursor)) != NULL;)
        if (wg_b2_has_shape(engine, ((wg_b2_flap *)flap)->shape))
            b2Shape_SetFilter(((wg_b2_flap *)flap)->shape, filter);
    return WG_OK;
}

static inline wg_status wg_box2d3_get_flap(wg_world *world, wg_entity gate, b2ShapeId *shape) {
    wg_status status = wg_b2_check_world(world);
    if (status != WG_OK)
        return status;
    if (!shape)
        return wg_report(world, WG_ERROR_INVALID, "shape is NULL");
    void *flap = NULL;
    status = wg_get_flap_body(world, gate, &flap);
    if (status == WG_OK)
        *shape = ((wg_b2_flap *)flap)->shape;
    return status;
}

#endif
