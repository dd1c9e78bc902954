/* Private to box2d3.h: describes the game's shapes to the world, and says which of them collide. */
#ifndef WAYGATE_ATTACH_BOX2D3_SHAPES_H
#define WAYGATE_ATTACH_BOX2D3_SHAPES_H

#include <waygate/attach/box2d3_engine.h>

static inline void wg_b2_fill(wg_hull *hull, b2Vec2 first, b2Vec2 second, int count, float radius) {
    const wg_vec2 ends[] = {{first.x, first.y}, {second.x, second.y}};
    memcpy(hull->corners, ends, sizeof ends);
    hull->count = (size_t)count;
    hull->radius = radius;
}

/* In its body's frame. */
static inline void wg_b2_get_hull(b2ShapeId shape, wg_hull *hull) {
    const b2ShapeType type = b2Shape_GetType(shape);
    if (type == b2_circleShape) {
        const b2Circle circle = b2Shape_GetCircle(shape);
        wg_b2_fill(hull, circle.center, circle.center, 1, circle.radius);
    } else if (type == b2_capsuleShape) {
        const b2Capsule capsule = b2Shape_GetCapsule(shape);
        wg_b2_fill(hull, capsule.center1, capsule.center2, 2, capsule.radius);
    } else if (type == b2_polygonShape) {
        const b2Polygon box = b2Shape_GetPolygon(shape);
        wg_b2_fill(hull, box.vertices[0], box.vertices[1], box.count, box.radius);
        for (int i = 2; i < box.count; i++) {
            hull->corners[i].x = box.vertices[i].x;
            hull->corners[i].z = box.vertices[i].y;
        }
    } else {
        const b2Segment segment = type == b2_segmentShape ? b2Shape_GetSegment(shape)
                                                          : b2Shape_GetChainSegment(shape).segment;
        wg_b2_fill(hull, segment.point1, segment.point2, 2, 0);
    }
}

static inline void wg_b2_get_world_hull(b2ShapeId shape, wg_hull *hull) {
    const wg_b2_pose pose = b2Body_GetTransform(b2Shape_GetBody(shape));
    wg_b2_get_hull(shape, hull);
    for (wg_vec2 *corner = hull->corners; corner < hull->corners + hull->count; corner++) {
        const wg_vec2 local = *corner;
        corner->x = pose.p.x + pose.q.c * local.x - pose.q.s * local.z;
        corner->z = pose.p.y + pose.q.s * local.x + pose.q.c * local.z;
    }
}

static inline bool wg_b2_filters_agree(b2ShapeId first, b2ShapeId second) {
    const b2Filter a = b2Shape_GetFilter(first), b = b2Shape_GetFilter(second);
    if (b2Shape_IsSensor(first) || b2Shape_IsSensor(second))
        return false;
    if (a.groupIndex == b.groupIndex && a.groupIndex != 0)
        return a.groupIndex > 0;
    return (a.maskBits & b.categoryBits) && (a.categoryBits & b.maskBits);
}

static inline bool wg_b2_joint_parts(b2BodyId body, b2BodyId other) {
    b2JointId joints[WG_B2_MOST_JOINTS];
    for (int i = b2Body_GetJoints(body, joints, WG_B2_MOST_JOINTS); i-- > 0;) {
        const b2BodyId end = wg_b2_other_end(joints[i], body);
        if (B2_ID_EQUALS(end, other) && !b2Joint_GetCollideConnected(joints[i]))
            return true;
    }
    return false;
}

/* Asks the game's callback about a contact that Box2D has not found, as Box2D's own continuous pass
 * does. With no normal this is a query, which must not reach the game. */
static inline bool wg_b2_game_allows(const wg_b2_engine *engine, b2ShapeId platform, b2ShapeId own,
                                     b2Vec2 normal) {
    const wg_b2_callbacks *game = &engine->game;
    if (!game->pre_solve || (normal.x == 0 && normal.y == 0))
        return true;
    b2Manifold manifold;
    memset(&manifold, 0, sizeof manifold);
    manifold.normal = normal;
    manifold.pointCount = 1;
#ifdef WG_BOX2D3_DEVELOPMENT
    game->pre_solve(platform, own, &manifold, game->context);
    return manifold.pointCount > 0;
#else
    manifold.points[0].point = b2Body_GetPosition(b2Shape_GetBody(own));
    return game->pre_solve(platform, own, &manifold, game->context);
#endif
}

static inline bool wg_b2_can_meet(const wg_b2_engine *engine, b2BodyId body, b2ShapeId platform) {
    if (!wg_b2_has_shape(engine, platform))
        return false;
    const b2BodyId holder = b2Shape_GetBody(platform);
    return (b2Body_IsEnabled(holder) || wg_flap_gate(engine->world, b2StoreShapeId(platform))) &&
           !B2_ID_EQUALS(holder, body) && !wg_b2_joint_parts(body, holder);
}

/* A mover's frame is at the middle of its capsule, so that it moves whichever field the game
 * changes. */
static inline void wg_b2_get_mover_shape(const wg_b2_engine *engine, wg_handle against,
                                         wg_outline *outline) {
    const b2Capsule *capsule = &engine->mover->capsule;
    const b2Vec2 half = b2MulSV(0.5F, b2Sub(capsule->center2, capsule->center1));
    const b2ShapeId platform = b2LoadShapeId(against);
    if (against &&
        !(wg_b2_has_shape(engine, platform) && b2Body_IsEnabled(b2Shape_GetBody(platform))))
        return;
    wg_outline_add(outline, wg_b2_from(-half.x, -half.y), capsule->radius);
    wg_outline_add(outline, wg_b2_from(half.x, half.y), capsule->radius);
    wg_outline_next(outline);
}

static inline void wg_b2_get_shapes(void *record, wg_handle handle, wg_handle against,
                                    wg_outline *outline) {
    const wg_b2_engine *engine = (const wg_b2_engine *)record;
    if (wg_b2_is_lent_mover(engine, handle)) {
        wg_b2_get_mover_shape(engine, against, outline);
        return;
    }
    const b2BodyId body = b2LoadBodyId(handle);
    const b2ShapeId platform = b2LoadShapeId(against);
    if (!wg_b2_has_body(engine, body) || !b2Body_IsEnabled(body) ||
        (against && !wg_b2_can_meet(engine, body, platform)))
        return;
    b2ShapeId shapes[WG_B2_MOST_SHAPES];
    const int count = b2Body_GetShapes(body, shapes, WG_B2_MOST_SHAPES);
    for (const b2ShapeId *own = shapes; own < shapes + count; own++) {
        const bool solid = against ? wg_b2_filters_agree(platform, *own) &&
                                         wg_b2_game_allows(engine, platform, *own,
                                                           wg_b2_vector(wg_outline_normal(outline)))
                                   : !b2Shape_IsSensor(*own);
        if (!solid)
            continue;
        wg_hull hull;
        wg_b2_get_hull(*own, &hull);
        wg_outline_add_hull(outline, &hull);
    }
}

typedef struct wg_b2_wall_query {
    const wg_world *world;
    b2ShapeId own;
    wg_vec3 shift;
} wg_b2_wall_query;

static inline bool wg_b2_push_out_of(b2ShapeId wall, void *context) {
    wg_b2_wall_query *query = (wg_b2_wall_query *)context;
    const b2BodyId body = b2Shape_GetBody(wall), own = b2Shape_GetBody(query->own);
    if (b2Body_GetType(body) != b2_dynamicBody && !B2_ID_EQUALS(body, own) &&
        !wg_is_platform(query->world, b2StoreShapeId(wall)) &&
        wg_b2_filters_agree(wall, query->own)) {
        wg_hull shape, other;
        wg_b2_get_world_hull(query->own, &shape);
        wg_b2_get_world_hull(wall, &other);
        wg_hull_push_out(&shape, &other, &query->shift);
    }
    return true;
}

static inline wg_vec3 wg_b2_push_out(void *record, wg_handle body) {
    const wg_b2_engine *engine = (const wg_b2_engine *)record;
    const b2QueryFilter all = {UINT64_MAX, UINT64_MAX};
    b2ShapeId shapes[WG_B2_MOST_SHAPES];
    wg_b2_wall_query query = {engine->world, b2_nullShapeId, {0, 0, 0}};
    for (int i = b2Body_GetShapes(b2LoadBodyId(body), shapes, WG_B2_MOST_SHAPES); i-- > 0;) {
        query.own = shapes[i];
        b2World_OverlapAABB(WG_B2_AT_ZERO(engine->physics), b2Shape_GetAABB(query.own), all,
                            wg_b2_push_out_of, &query);
    }
    return query.shift;
}

#endif
