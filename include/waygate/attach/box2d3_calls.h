/* Private to box2d3.h: the adapter's table, and the calls for platforms. */
#ifndef WAYGATE_ATTACH_BOX2D3_CALLS_H
#define WAYGATE_ATTACH_BOX2D3_CALLS_H

#include <waygate/attach/box2d3_gates.h>
#include <waygate/attach/box2d3_mover.h>

static inline bool wg_b2_exists(void *engine, wg_handle shape) {
    return wg_b2_has_shape((const wg_b2_engine *)engine, b2LoadShapeId(shape));
}

static inline double wg_b2_slop(void *engine) {
    return ((const wg_b2_engine *)engine)->slop;
}

/* Gives the callback back to the game, unless the game has taken it. */
static inline void wg_b2_destroy(void *record) {
    wg_b2_engine *engine = (wg_b2_engine *)record;
    if (engine->hooked && !engine->replaced && b2World_IsValid(engine->physics)) {
        engine->hooked = false;
        wg_b2_install(engine);
    }
    const wg_allocator *allocator = wg_world_allocator(engine->world);
    wg_release_to(allocator, engine->contacts);
    wg_release_to(allocator, engine);
}

static inline wg_adapter wg_b2_adapter(void) {
    wg_adapter table;
    memset(&table, 0, sizeof table);
    table.size = sizeof table;
    table.name = "box2d3";
    table.planar = true;
    table.destroy = wg_b2_destroy;
    table.slop = wg_b2_slop;
    table.report_step = wg_b2_report_step;
    table.get_motion = wg_b2_get_motion;
    table.get_shapes = wg_b2_get_shapes;
    table.is_dynamic = wg_b2_is_dynamic;
    table.set_motion = wg_b2_set_motion;
    table.apply_force = wg_b2_apply_force;
    table.wake = wg_b2_wake;
    table.add_flap = wg_b2_add_flap;
    table.remove_flap = wg_b2_remove_flap;
    table.set_solid = wg_b2_set_solid;
    table.move_flap = wg_b2_move_flap;
    table.get_joined = wg_b2_get_joined;
    table.push_out = wg_b2_push_out;
    table.speed_lost = wg_b2_speed_lost;
    table.mix_restitution = fmax;
    table.exists = wg_b2_exists;
    return table;
}

static inline wg_status wg_box2d3_attach(wg_world *world, b2WorldId physics) {
    if (!b2World_IsValid(physics))
        return wg_report(world, WG_ERROR_INVALID, "the b2WorldId is not valid");
    const wg_allocator *allocator = wg_world_allocator(world);
    wg_b2_engine *engine = (wg_b2_engine *)wg_allocate_from(allocator, sizeof *engine);
    if (!engine)
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    engine->world = world;
    engine->physics = physics;
    engine->filter = b2DefaultFilter();
    engine->slop = 0.005F * b2GetLengthUnitsPerMeter(); /* 3.1 keeps its own private */
    const wg_adapter table = wg_b2_adapter();
    const wg_status status = wg_attach(world, &table, engine);
    if (status != WG_OK)
        wg_b2_destroy(engine);
    return status;
}

static inline wg_status wg_b2_hand_over(wg_world *world, wg_b2_callbacks game) {
    const wg_status status = wg_b2_check_world(world);
    if (status != WG_OK)
        return status;
    wg_b2_engine *engine = wg_b2_engine_of(world);
    engine->game = game;
    engine->called_for_ordinary = false;
    engine->called = true; /* the last step is not held against the callback */
    wg_b2_install(engine);
    return WG_OK;
}

#ifdef WG_BOX2D3_DEVELOPMENT
static inline wg_status wg_box2d3_set_pre_solve(wg_world *world, b2PreSolveFcn *pre_solve,
                                                b2PreContinuousFcn *pre_continuous, void *context) {
    const wg_b2_callbacks game = {pre_solve, pre_continuous, context};
    return wg_b2_hand_over(world, game);
}
#else
static inline wg_status wg_box2d3_set_pre_solve(wg_world *world, b2PreSolveFcn *pre_solve,
                                                void *context) {
    const wg_b2_callbacks game = {pre_solve, context};
    return wg_b2_hand_over(world, game);
}
#endif

/* A contact copies its shapes' flags when it is made. A change of filter has it made again. */
static inline void wg_b2_renew_contacts(b2ShapeId shape) {
    if (b2Shape_GetContactCapacity(shape) == 0)
        return;
    const b2Filter filter = b2Shape_GetFilter(shape);
    b2Filter other = filter;
    other.maskBits = ~filter.maskBits;
    b2Shape_SetFilter(shape, other);
    b2Shape_SetFilter(shape, filter);
}

/* A chain is solid from the right, as seen from one point to the next. */
static inline bool wg_b2_faces_up(b2ShapeId segment, b2Vec2 up) {
    const b2Segment ends = b2Shape_GetChainSegment(segment).segment;
    return b2Dot(b2RightPerp(b2Sub(ends.point2, ends.point1)), up) > 0;
}

static inline wg_status wg_box2d3_one_way(wg_world *world, b2ShapeId shape, b2Vec2 up) {
    wg_status status = wg_b2_check_shape(world, shape);
    if (status != WG_OK)
        return status;
    const b2ShapeType type = b2Shape_GetType(shape);
    if (type == b2_circleShape)
        return wg_report(world, WG_ERROR_INVALID,
                         "a circle cannot be one-way: use a segment, capsule, polygon or chain");
    wg_hull hull;
    wg_b2_get_hull(shape, &hull);
    const wg_handle handle = b2StoreShapeId(shape);
    const bool is_piece = type == b2_chainSegmentShape;
    if (is_piece && !wg_b2_faces_up(shape, up))
        hull.count = 1;
    status =
        wg_add_hull_platform(world, handle, is_piece ? handle : 0,
                             b2StoreBodyId(b2Shape_GetBody(shape)), &hull, wg_b2_from(up.x, up.y));
    if (status != WG_OK)
        return status;
    wg_b2_hook(wg_b2_engine_of(world), shape);
    wg_b2_renew_contacts(shape);
    return WG_OK;
}

static inline wg_status wg_box2d3_two_way(wg_world *world, b2ShapeId shape) {
    wg_status status = wg_b2_check_shape(world, shape);
    if (status != WG_OK || !wg_is_platform(world, b2StoreShapeId(shape)))
        return status;
    status = wg_remove_platform(world, b2StoreShapeId(shape));
    /* A game that has a callback may have asked for this shape's events itself. */
    if (status == WG_OK && !wg_b2_engine_of(world)->game.pre_solve) {
        b2Shape_EnablePreSolveEvents(shape, false);
        wg_b2_renew_contacts(shape);
    }
    return status;
}

static inline wg_status wg_b2_mark_segments(wg_world *world, const b2ShapeId *segments, int count,
                                            b2Vec2 up) {
    bool any_faces_up = false;
    for (int i = 0; i < count; i++)
        any_faces_up = any_faces_up || wg_b2_faces_up(segments[i], up);
    if (!any_faces_up && b2LengthSquared(up) > 0)
        return wg_report(world, WG_ERROR_INVALID,
                         "the chain is solid only from below: reverse its points");
    for (int i = 0; i < count; i++) {
        const wg_status status = wg_box2d3_one_way(world, segments[i], up);
        if (status == WG_OK)
            continue;
        while (i-- > 0)
            (void)wg_box2d3_two_way(world, segments[i]);
        return status;
    }
    return WG_OK;
}

static inline wg_status wg_box2d3_one_way_chain(wg_world *world, b2ChainId chain, b2Vec2 up) {
    wg_status status = wg_b2_check_world(world);
    if (status != WG_OK)
        return status;
    if (chain.world0 + 1 != wg_b2_engine_of(world)->physics.index1 || !b2Chain_IsValid(chain))
        return wg_report(world, WG_ERROR_INVALID,
                         "the chain is not in the attached world: it is destroyed, or another's");
    const wg_allocator *allocator = wg_world_allocator(world);
    const int count = b2Chain_GetSegmentCount(chain);
    b2ShapeId *segments =
        (b2ShapeId *)wg_allocate_from(allocator, (size_t)count * sizeof *segments);
    if (!segments)
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    b2Chain_GetSegments(chain, segments, count);
    status = wg_b2_mark_segments(world, segments, count, up);
    wg_release_to(allocator, segments);
    return status;
}

static inline wg_status wg_box2d3_drop(wg_world *world, b2BodyId body) {
    const wg_status status = wg_b2_check_body(world, body);
    return status != WG_OK ? status : wg_drop(world, b2StoreBodyId(body));
}

static inline b2ShapeId wg_box2d3_standing_on(const wg_world *world, b2BodyId body) {
    const wg_b2_engine *engine = wg_b2_engine_of(world);
    const bool known = engine && wg_b2_has_body(engine, body);
    return b2LoadShapeId(known ? wg_standing_on(world, b2StoreBodyId(body)) : 0);
}

static inline bool wg_box2d3_stops_ray(const wg_world *world, b2ShapeId shape,
                                       wg_box2d3_position origin, b2Vec2 direction) {
    return !wg_b2_engine_of(world) ||
           wg_stops_ray(world, b2StoreShapeId(shape), wg_b2_from(origin.x, origin.y),
                        wg_b2_from(direction.x, direction.y));
}

static inline bool wg_box2d3_stops_body(const wg_world *world, b2ShapeId shape, b2BodyId body) {
    const wg_b2_engine *engine = wg_b2_engine_of(world);
    return !engine || !wg_b2_has_body(engine, body) ||
           wg_stops_body(world, b2StoreShapeId(shape), b2StoreBodyId(body), NULL);
}

#endif
