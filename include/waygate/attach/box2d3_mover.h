/* Private to box2d3.h: characters that move by b2World_CollideMover.
 *
 * To the world a mover is a body that is not dynamic. Its first call in a frame reports where it
 * is, and the rest of that frame's calls judge it from there, as a step judges a body from its
 * start. */
#ifndef WAYGATE_ATTACH_BOX2D3_MOVER_H
#define WAYGATE_ATTACH_BOX2D3_MOVER_H

#include <waygate/attach/box2d3_shapes.h>

/* Lends the mover to the table's functions until wg_b2_end_mover, and gives its handle. */
static inline wg_handle wg_b2_begin_mover(wg_b2_engine *engine, wg_box2d3_mover *mover) {
    const bool is_new = mover->id == 0;
    if (is_new)
        mover->id = ++engine->mover_count;
    const wg_handle handle = WG_B2_MOVER_BIT | mover->id;
    engine->mover = mover;
    if (is_new || mover->frame != engine->frame) {
        const b2Vec2 middle = b2Lerp(mover->capsule.center1, mover->capsule.center2, 0.5F);
        mover->frame = engine->frame;
        mover->start =
            wg_b2_from((double)mover->position.x + middle.x, (double)mover->position.y + middle.y);
        wg_see_body(engine->world, handle, mover->start, wg_plane_rotation(1, 0));
    }
    return handle;
}

static inline void wg_b2_end_mover(wg_b2_engine *engine) {
    engine->mover = NULL;
}

static inline bool wg_box2d3_stops_mover(wg_world *world, b2ShapeId shape, wg_box2d3_mover *mover,
                                         b2Vec2 normal) {
    wg_b2_engine *engine = wg_b2_engine_of(world);
    if (!engine || !mover)
        return true;
    const wg_handle handle = wg_b2_begin_mover(engine, mover);
    const wg_vec3 away = wg_b2_from(normal.x, normal.y);
    const bool has_normal = b2LengthSquared(normal) > 0; /* a cast that starts inside has none */
    const bool stops =
        wg_stops_body(world, b2StoreShapeId(shape), handle, has_normal ? &away : NULL);
    if (stops)
        wg_see_contact(world, handle, b2StoreShapeId(shape));
    wg_b2_end_mover(engine);
    return stops;
}

typedef struct wg_b2_mover_cast {
    const wg_b2_engine *engine;
    wg_handle handle;
    b2ShapeProxy capsule; /* relative to the mover's position */
    b2Vec2 translation;
    float share;
} wg_b2_mover_cast;

/* b2World_CastShape stops dead at a shape that it starts in. A mover may slide along such a shape
 * or leave it, and press into it by the slop, as in b2World_CastMover. */
static inline b2CastOutput wg_b2_cast_from_touch(const wg_b2_mover_cast *cast, b2ShapeId shape) {
    const wg_box2d3_position origin = cast->engine->mover->position;
    wg_hull hull;
    wg_b2_get_world_hull(shape, &hull);
    b2ShapeCastPairInput pair;
    memset(&pair, 0, sizeof pair);
    for (size_t i = 0; i < hull.count; i++) {
        pair.proxyA.points[i].x = (float)(hull.corners[i].x - origin.x);
        pair.proxyA.points[i].y = (float)(hull.corners[i].z - origin.y);
    }
    pair.proxyA.count = (int)hull.count;
    pair.proxyA.radius = (float)hull.radius;
    pair.proxyB = cast->capsule;
#ifdef WG_BOX2D3_DEVELOPMENT
    pair.transform = b2Transform_identity;
#else
    pair.transformA = pair.transformB = b2Transform_identity;
#endif
    pair.translationB = cast->translation;
    pair.maxFraction = cast->share;
    pair.canEncroach = true;
    return b2ShapeCast(&pair);
}

static inline float wg_b2_mover_hits(b2ShapeId shape, wg_box2d3_position point, b2Vec2 normal,
                                     float share, void *context) {
    (void)point;
    wg_b2_mover_cast *cast = (wg_b2_mover_cast *)context;
    if (share == 0) {
        const b2CastOutput again = wg_b2_cast_from_touch(cast, shape);
        share = again.fraction;
        normal = again.normal;
    }
    const wg_vec3 away = wg_b2_from(normal.x, normal.y);
    if (share == 0 ||
        !wg_stops_body(cast->engine->world, b2StoreShapeId(shape), cast->handle, &away))
        return -1;
    cast->share = share;
    return share;
}

static inline wg_status wg_b2_check_mover(wg_world *world, const wg_box2d3_mover *mover) {
    const wg_status status = wg_b2_check_world(world);
    return status != WG_OK || mover ? status : wg_report(world, WG_ERROR_INVALID, "mover is NULL");
}

static inline float wg_box2d3_cast_mover(wg_world *world, wg_box2d3_mover *mover,
                                         b2Vec2 translation, b2QueryFilter filter) {
    if (wg_b2_check_mover(world, mover) != WG_OK)
        return 0;
    wg_b2_engine *engine = wg_b2_engine_of(world);
    const b2Vec2 ends[] = {mover->capsule.center1, mover->capsule.center2};
    wg_b2_mover_cast cast = {engine, wg_b2_begin_mover(engine, mover),
                             b2MakeProxy(ends, 2, mover->capsule.radius), translation, 1};
#ifdef WG_BOX2D3_DEVELOPMENT
    b2World_CastShape(engine->physics, mover->position, &cast.capsule, translation, filter,
                      wg_b2_mover_hits, &cast);
#else
    const b2ShapeProxy placed =
        b2MakeOffsetProxy(ends, 2, mover->capsule.radius, mover->position, b2Rot_identity);
    b2World_CastShape(engine->physics, &placed, translation, filter, wg_b2_mover_hits, &cast);
#endif
    wg_b2_end_mover(engine);
    return cast.share;
}

static inline wg_status wg_box2d3_drop_mover(wg_world *world, wg_box2d3_mover *mover,
                                             b2ShapeId ground) {
    wg_status status = wg_b2_check_mover(world, mover);
    if (status != WG_OK)
        return status;
    wg_b2_engine *engine = wg_b2_engine_of(world);
    const wg_handle handle = wg_b2_begin_mover(engine, mover);
    status = wg_drop(world, handle);
    if (status == WG_OK && wg_b2_has_shape(engine, ground))
        status = wg_drop_through(world, handle, b2StoreShapeId(ground));
    wg_b2_end_mover(engine);
    return status;
}

#endif
