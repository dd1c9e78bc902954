/* Gates in a game's own Box2D 3 world, for C and C++. Link waygate; this is compiled with the
 * game's Box2D, 3.1 or later.
 *
 * A table's [x, z] is the game's b2Vec2 unchanged, and a body's angle is minus its yaw. waygate
 * adds a body for each flap, and a filter joint to each ball that a flap nearby lets through. It
 * sets no callback or user data. docs/backends.md gives the limits. */
#ifndef WAYGATE_ATTACH_BOX2D3_H
#define WAYGATE_ATTACH_BOX2D3_H

#include <box2d/box2d.h>
#include <math.h>
#include <string.h>
#include <waygate/attach/plane.h>
#include <waygate/portable.h>

/* Borrows the game's world, which must outlive waygate's. Set its maximum speed first. Like Box2D,
 * waygate must not be called from inside b2World_Step; events are read after it. */
static inline wg_status wg_box2d3_attach(wg_world *world, b2WorldId physics);

/* Makes a body in that world the entity's own; tag the entity "ball", "player" or "racer". Its
 * shapes give its restitution, so add them first. */
static inline wg_status wg_box2d3_bind(wg_world *world, wg_entity entity, b2BodyId body);

/* The filter of every flap, present and future. */
static inline wg_status wg_box2d3_set_flap_filter(wg_world *world, b2Filter filter);

/* One gate's capsule, to recognise or adjust; waygate enables, disables and destroys its body. It
 * is replaced when the gate's place, size or surface changes, or a scene is loaded. */
static inline wg_status wg_box2d3_get_flap(wg_world *world, wg_entity gate, b2ShapeId *shape);

/* The rest is private. A bound body's handle points to its id. */

#if B2_MAX_POLYGON_VERTICES > WG_HULL_CORNERS
#error "B2_MAX_POLYGON_VERTICES is too large"
#endif

#define WG_B2_FLAP_NAME "waygate"
#define WG_B2_MOST_SHAPES 256

/* Box2D has no version macro. This one came after 3.1, with the other differences. */
#ifdef B2_NULL_ID
typedef b2Pos wg_b2_position;
#define WG_B2_JOINT_BASE(def) ((def).base)
#define WG_B2_OVERLAP(world, ...) b2World_OverlapAABB(world, b2Pos_zero, __VA_ARGS__)
#else
typedef b2Vec2 wg_b2_position;
#define WG_B2_JOINT_BASE(def) (def)
#define WG_B2_OVERLAP b2World_OverlapAABB
#endif

typedef struct wg_b2_engine {
    b2WorldId physics;
    const wg_allocator *allocator;
    b2Filter filter;
} wg_b2_engine;

typedef struct wg_b2_flap {
    b2BodyId body; /* first, so that a flap's handle points to an id too */
    b2ShapeId shape;
    wg_motion motion;  /* of a carried one: a disabled body forgets its velocity */
    b2JointId *joints; /* room to list them */
    int room;
} wg_b2_flap;

static inline wg_b2_engine *wg_b2_engine_of(const wg_world *world) {
    return (wg_b2_engine *)wg_attached_engine(world, "box2d3");
}

static inline wg_status wg_b2_not_attached(wg_world *world) {
    return wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                     "the world is not attached to a Box2D 3 world");
}

static inline b2BodyId wg_b2_body(const void *handle) {
    b2BodyId body;
    memcpy(&body, handle, sizeof body);
    return body;
}

static inline b2Vec2 wg_b2_vector(wg_vec3 v) {
    b2Vec2 vector = {(float)v.x, (float)v.z};
    return vector;
}

static inline wg_b2_position wg_b2_place(wg_vec3 v) {
#ifdef BOX2D_DOUBLE_PRECISION
    wg_b2_position place = {v.x, v.z};
#else
    wg_b2_position place = wg_b2_vector(v);
#endif
    return place;
}

static inline b2Rot wg_b2_rotation(wg_quat yaw) {
    b2Rot rotation = {(float)(yaw.w * yaw.w - yaw.y * yaw.y), (float)(0 - 2 * yaw.w * yaw.y)};
    return rotation;
}

static inline void *wg_b2_add_flap(void *handle, const wg_body_def *def) {
    const wg_b2_engine *engine = (wg_b2_engine *)handle;
    wg_b2_flap *flap = (wg_b2_flap *)wg_allocate_from(engine->allocator, sizeof *flap);
    if (!flap)
        return NULL;
    b2BodyDef body = b2DefaultBodyDef();
    body.type = def->motion_type == WG_KINEMATIC ? b2_kinematicBody : b2_staticBody;
    body.position = wg_b2_place(def->position);
    body.rotation = wg_b2_rotation(def->rotation);
    body.name = WG_B2_FLAP_NAME;
    body.isEnabled = false;
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = (float)def->friction;
    shape.material.restitution = (float)def->restitution;
    shape.filter = engine->filter;
    const float shortest = 0.005F * b2GetLengthUnitsPerMeter(); /* that Box2D takes */
    const float half = fmaxf((float)def->half_extent.x, shortest);
    const b2Capsule capsule = {{-half, 0}, {half, 0}, (float)def->radius};
    flap->body = b2CreateBody(engine->physics, &body);
    flap->shape = b2CreateCapsuleShape(flap->body, &shape, &capsule);
    return flap;
}

static inline void wg_b2_remove_flap(void *engine, void *flap) {
    b2DestroyBody(wg_b2_body(flap));
    wg_release_to(((wg_b2_engine *)engine)->allocator, ((wg_b2_flap *)flap)->joints);
    wg_release_to(((wg_b2_engine *)engine)->allocator, flap);
}

/* Switching a joint's collision off ends the pair's contacts, and on has the pair found again. */
static inline bool wg_b2_join(const wg_b2_engine *engine, wg_b2_flap *flap, b2BodyId body) {
    if (b2Body_GetJointCount(flap->body) >= flap->room) {
        const int room = 2 * b2Body_GetJointCount(flap->body) + 4;
        void *joints =
            wg_reallocate_from(engine->allocator, flap->joints, (size_t)room * sizeof(b2JointId));
        if (!joints)
            return false;
        flap->joints = (b2JointId *)joints;
        flap->room = room;
    }
    b2FilterJointDef def = b2DefaultFilterJointDef();
    WG_B2_JOINT_BASE(def).bodyIdA = flap->body;
    WG_B2_JOINT_BASE(def).bodyIdB = body;
    const b2JointId joint = b2CreateFilterJoint(engine->physics, &def);
    b2Joint_SetCollideConnected(joint, true);
    b2Joint_SetCollideConnected(joint, false);
    return true;
}

/* Parts a flap from one body, or with NULL from all, and lets sleepers sleep on. */
static inline void wg_b2_part(const wg_b2_flap *flap, const void *body) {
    for (int i = b2Body_GetJoints(flap->body, flap->joints, flap->room); i-- > 0;) {
        const b2BodyId joined = b2Joint_GetBodyB(flap->joints[i]);
        if (body && memcmp(&joined, body, sizeof joined) != 0)
            continue;
        const bool slept = !b2Body_IsAwake(joined);
        b2Joint_SetCollideConnected(flap->joints[i], true);
        b2DestroyJoint(flap->joints[i]);
        if (slept)
            b2Body_SetAwake(joined, false);
    }
}

static inline bool wg_b2_exempt(void *engine, void *flap, void *body, bool exempt) {
    if (exempt)
        return wg_b2_join((wg_b2_engine *)engine, (wg_b2_flap *)flap, wg_b2_body(body));
    wg_b2_part((wg_b2_flap *)flap, body);
    return true;
}

static inline void wg_b2_wake(void *engine, void *body) {
    (void)engine;
    b2Body_SetAwake(wg_b2_body(body), true);
}

static inline void wg_b2_get_motion(void *engine, void *handle, wg_motion *motion) {
    (void)engine;
    const b2BodyId body = wg_b2_body(handle);
    const wg_b2_position place = b2Body_GetPosition(body);
    const b2Vec2 speed = b2Body_GetLinearVelocity(body);
    const b2Rot turn = b2Body_GetRotation(body); /* b2Rot_GetAngle is rough */
    const wg_vec2 position = {place.x, place.y}, velocity = {speed.x, speed.y};
    *motion = wg_plane_motion(position, wg_atan2(turn.s, turn.c), velocity,
                              b2Body_GetAngularVelocity(body));
}

/* Leaves a body that is as it should be asleep. */
static inline void wg_b2_set_motion(void *engine, void *handle, const wg_motion *motion) {
    const b2BodyId body = wg_b2_body(handle);
    wg_motion now;
    wg_b2_get_motion(engine, handle, &now);
    const bool turned =
        now.rotation.y != motion->rotation.y || now.rotation.w != motion->rotation.w;
    if (turned || now.position.x != motion->position.x || now.position.z != motion->position.z) {
        b2Body_SetTransform(body, wg_b2_place(motion->position),
                            turned ? wg_b2_rotation(motion->rotation) : b2Body_GetRotation(body));
        b2Body_SetAwake(body, true);
    }
    b2Body_SetLinearVelocity(body, wg_b2_vector(motion->velocity));
    b2Body_SetAngularVelocity(body, (float)(0 - motion->angular_velocity.y));
}

static inline void wg_b2_move_flap(void *engine, void *flap, const wg_motion *motion) {
    ((wg_b2_flap *)flap)->motion = *motion;
    wg_b2_set_motion(engine, flap, motion);
}

static inline void wg_b2_set_solid(void *engine, void *handle, bool solid) {
    const wg_b2_flap *flap = (wg_b2_flap *)handle;
    if (solid) {
        b2Body_Enable(flap->body);
        if (b2Body_GetType(flap->body) == b2_kinematicBody)
            wg_b2_set_motion(engine, handle, &flap->motion);
    } else {
        wg_b2_part(flap, NULL); /* Box2D asserts if a joined body is disabled */
        b2Body_Disable(flap->body);
    }
}

static inline void wg_b2_apply_force(void *engine, void *body, wg_vec3 force, wg_vec3 torque) {
    (void)engine;
    b2Body_ApplyForceToCenter(wg_b2_body(body), wg_b2_vector(force), true);
    b2Body_ApplyTorque(wg_b2_body(body), (float)-torque.y, true);
}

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
    const wg_b2_position origin = b2Body_GetPosition(b2Shape_GetBody(shape));
    const b2Rot turn = b2Body_GetRotation(b2Shape_GetBody(shape));
    wg_b2_get_hull(shape, hull);
    for (wg_vec2 *corner = hull->corners; corner < hull->corners + hull->count; corner++) {
        const wg_vec2 local = *corner;
        corner->x = origin.x + turn.c * local.x - turn.s * local.z;
        corner->z = origin.y + turn.s * local.x + turn.c * local.z;
    }
}

static inline bool wg_b2_collide(b2ShapeId first, b2ShapeId second) {
    const b2Filter a = b2Shape_GetFilter(first), b = b2Shape_GetFilter(second);
    if (b2Shape_IsSensor(first) || b2Shape_IsSensor(second))
        return false;
    if (a.groupIndex == b.groupIndex && a.groupIndex != 0)
        return a.groupIndex > 0;
    return (a.maskBits & b.categoryBits) && (a.categoryBits & b.maskBits);
}

static inline void wg_b2_get_shapes(void *engine, void *handle, void *flap, wg_outline *outline) {
    (void)engine;
    const b2BodyId body = wg_b2_body(handle);
    b2ShapeId shapes[WG_B2_MOST_SHAPES];
    const int count =
        b2Body_IsEnabled(body) ? b2Body_GetShapes(body, shapes, WG_B2_MOST_SHAPES) : 0;
    for (const b2ShapeId *own = shapes; own < shapes + count; own++) {
        if (flap ? !wg_b2_collide(((wg_b2_flap *)flap)->shape, *own) : b2Shape_IsSensor(*own))
            continue;
        wg_hull hull;
        wg_b2_get_hull(*own, &hull);
        for (size_t i = 0; i < hull.count; i++) {
            const wg_vec3 corner = {hull.corners[i].x, 0, hull.corners[i].z};
            wg_outline_add(outline, corner, hull.radius);
        }
    }
}

typedef struct wg_b2_wall_query {
    b2ShapeId own;
    wg_vec3 shift;
} wg_b2_wall_query;

static inline bool wg_b2_push_out_of(b2ShapeId wall, void *context) {
    wg_b2_wall_query *query = (wg_b2_wall_query *)context;
    const b2BodyId body = b2Shape_GetBody(wall), own = b2Shape_GetBody(query->own);
    const char *name = b2Body_GetName(body);
    if (b2Body_GetType(body) != b2_dynamicBody && !(name && strcmp(name, WG_B2_FLAP_NAME) == 0) &&
        !B2_ID_EQUALS(body, own) && wg_b2_collide(wall, query->own)) {
        wg_hull shape, other;
        wg_b2_get_world_hull(query->own, &shape);
        wg_b2_get_world_hull(wall, &other);
        wg_hull_push_out(&shape, &other, &query->shift);
    }
    return true;
}

static inline wg_vec3 wg_b2_push_out(void *engine, void *body) {
    const b2QueryFilter all = {UINT64_MAX, UINT64_MAX};
    b2ShapeId shapes[WG_B2_MOST_SHAPES];
    wg_b2_wall_query query = {b2_nullShapeId, {0, 0, 0}};
    for (int i = b2Body_GetShapes(wg_b2_body(body), shapes, WG_B2_MOST_SHAPES); i-- > 0;) {
        query.own = shapes[i];
        WG_B2_OVERLAP(((wg_b2_engine *)engine)->physics, b2Shape_GetAABB(query.own), all,
                      wg_b2_push_out_of, &query);
    }
    return query.shift;
}

/* Box2D 3 does not tell. */
static inline bool wg_b2_locked(void *engine) {
    (void)engine;
    return false;
}

static inline void wg_b2_destroy(void *engine) {
    wg_release_to(((wg_b2_engine *)engine)->allocator, engine);
}

static inline wg_status wg_box2d3_attach(wg_world *world, b2WorldId physics) {
    if (!b2World_IsValid(physics))
        return wg_report(world, WG_ERROR_INVALID, "the b2WorldId is not valid");
    wg_backend table;
    wg_backend_init(&table, sizeof table);
    table.name = "box2d3";
    table.version = "3";
    table.planar = table.body_ids = true;
    /* A step sweeps a body against static ones, and may last 1/30 s. */
    table.exempt_within = b2World_GetMaximumLinearSpeed(physics) / 30.0;
    table.destroy = wg_b2_destroy;
    table.locked = wg_b2_locked;
    table.add_body = wg_b2_add_flap;
    table.remove_body = wg_b2_remove_flap;
    table.set_solid = wg_b2_set_solid;
    table.exempt = wg_b2_exempt;
    table.wake = wg_b2_wake;
    table.get_motion = wg_b2_get_motion;
    table.set_motion = wg_b2_set_motion;
    table.move_flap = wg_b2_move_flap;
    table.apply_force = wg_b2_apply_force;
    table.get_shapes = wg_b2_get_shapes;
    table.push_out = wg_b2_push_out;
    table.mix_restitution = fmax;

    const wg_allocator *allocator = wg_world_allocator(world);
    wg_b2_engine *engine = (wg_b2_engine *)wg_allocate_from(allocator, sizeof *engine);
    if (!engine)
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    engine->physics = physics;
    engine->allocator = allocator;
    engine->filter = b2DefaultFilter();
    const wg_status status = wg_attach(world, &table, engine);
    if (status != WG_OK)
        wg_b2_destroy(engine);
    return status;
}

static inline wg_status wg_box2d3_bind(wg_world *world, wg_entity entity, b2BodyId body) {
    const wg_b2_engine *engine = wg_b2_engine_of(world);
    if (!engine)
        return wg_b2_not_attached(world);
    if (!b2Body_IsValid(body) ||
        b2StoreWorldId(b2Body_GetWorld(body)) != b2StoreWorldId(engine->physics))
        return wg_report(world, WG_ERROR_INVALID, "the body is not in the attached world");
    if (b2Body_GetShapeCount(body) > WG_B2_MOST_SHAPES)
        return wg_report(world, WG_ERROR_LIMIT, "a bound body has at most 256 shapes");
    b2ShapeId shapes[WG_B2_MOST_SHAPES];
    float restitution = 0;
    for (int i = b2Body_GetShapes(body, shapes, WG_B2_MOST_SHAPES); i-- > 0;)
        if (!b2Shape_IsSensor(shapes[i]))
            restitution = fmaxf(restitution, b2Shape_GetRestitution(shapes[i]));
    uint64_t id;
    memcpy(&id, &body, sizeof id);
    return wg_bind(world, entity, &id, 0, restitution);
}

static inline wg_status wg_box2d3_set_flap_filter(wg_world *world, b2Filter filter) {
    wg_b2_engine *engine = wg_b2_engine_of(world);
    if (!engine)
        return wg_b2_not_attached(world);
    engine->filter = filter;
    size_t cursor = 0;
    for (void *flap; (flap = wg_next_flap_body(world, &cursor)) != NULL;)
        b2Shape_SetFilter(((wg_b2_flap *)flap)->shape, filter);
    return WG_OK;
}

static inline wg_status wg_box2d3_get_flap(wg_world *world, wg_entity gate, b2ShapeId *shape) {
    if (!wg_b2_engine_of(world))
        return wg_b2_not_attached(world);
    if (!shape)
        return wg_report(world, WG_ERROR_INVALID, "shape is NULL");
    void *flap = NULL;
    const wg_status status = wg_get_flap_body(world, gate, &flap);
    if (status == WG_OK)
        *shape = ((wg_b2_flap *)flap)->shape;
    return status;
}

#endif
