/* The game's side on Box2D 3. */
#include "host_box2d3.h"

#include <float.h>
#include <stdlib.h>

enum {
    PLAIN = 1,
    FILTERED = 2
};

typedef struct game_body {
    b2BodyId id;
    double dropping_until; /* by the stock callback */
    struct game_body *next;
} game_body;

/* It is its shapes' user data, as a game_body is its body's. */
typedef struct game_part {
    b2ShapeId *shapes;
    int count;
    b2ChainId chain;
    bool stock;
    struct game_part *next;
} game_part;

typedef struct game {
    b2WorldId world;
    game_body *bodies; /* removed ones too */
    game_part *parts;  /* the same */
    host_action *action;
    void *data;
    host_contact_test *test;
    void *test_data;
    double time;
} game;

static b2BodyId id_of(void *body) {
    return body ? ((game_body *)body)->id : b2_nullBodyId;
}

static b2Vec2 to_b2(wg_vec3 v) {
    return (b2Vec2){(float)v.x, (float)v.z};
}

static wg_vec3 from_b2(b2Vec2 v) {
    return (wg_vec3){v.x, 0, v.y};
}

b2WorldId world_id_of(void *physics) {
    return ((game *)physics)->world;
}

static void set_units(double per_metre) {
    b2SetLengthUnitsPerMeter((float)per_metre);
}

static void *create(const host_world *given) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_b2(given->gravity);
    def.enableSleep = given->sleeping;
    game *physics = calloc(1, sizeof *physics);
    physics->world = b2CreateWorld(&def);
    return physics;
}

static void destroy(void *handle) {
    game *physics = handle;
    for (game_body *next; physics->bodies; physics->bodies = next) {
        next = physics->bodies->next;
        free(physics->bodies);
    }
    for (game_part *next; physics->parts; physics->parts = next) {
        next = physics->parts->next;
        free(physics->parts->shapes);
        free(physics->parts);
    }
    b2DestroyWorld(physics->world);
    free(physics);
}

static void get_motion(void *physics, void *body, wg_motion *motion) {
    (void)physics;
    wg_b2_pose pose = b2Body_GetTransform(id_of(body));
    double half_yaw = -atan2((double)pose.q.s, (double)pose.q.c) / 2;
    *motion = (wg_motion){from_b2(pose.p),
                          {0, sin(half_yaw), 0, cos(half_yaw)},
                          from_b2(b2Body_GetLinearVelocity(id_of(body))),
                          {0, -b2Body_GetAngularVelocity(id_of(body)), 0}};
}

static b2Rot rotation_of(wg_quat yaw) {
    const double angle = -2 * atan2(yaw.y, yaw.w);
    return (b2Rot){(float)cos(angle), (float)sin(angle)};
}

static void set_motion(void *physics, void *body, const wg_motion *motion) {
    (void)physics;
    b2Body_SetTransform(id_of(body), to_b2(motion->position), rotation_of(motion->rotation));
    b2Body_SetAwake(id_of(body), true);
    b2Body_SetLinearVelocity(id_of(body), to_b2(motion->velocity));
    b2Body_SetAngularVelocity(id_of(body), (float)-motion->angular_velocity.y);
}

static b2ShapeDef shape_def(double friction, double restitution, bool sensor, bool filtered) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.material.friction = (float)friction;
    def.material.restitution = (float)restitution;
    def.isSensor = sensor;
    def.enableContactEvents = true;
    def.filter.categoryBits = filtered ? FILTERED : PLAIN;
    return def;
}

static void add_shape(b2BodyId body, const host_shape *shape) {
    b2ShapeDef def = shape_def(shape->friction, shape->restitution, shape->sensor, shape->filtered);
    if (shape->radius > 0) {
        b2CreateCircleShape(body, &def, &(b2Circle){to_b2(shape->offset), (float)shape->radius});
    } else {
        b2Vec2 half = to_b2(shape->half_extent);
        b2Polygon box = b2MakeOffsetBox(half.x, half.y, to_b2(shape->offset), b2Rot_identity);
        b2CreatePolygonShape(body, &def, &box);
    }
}

static void *add_body(void *handle, const host_body *given) {
    game *physics = handle;
    b2BodyDef def = b2DefaultBodyDef();
    def.type = given->type == WG_DYNAMIC     ? b2_dynamicBody
               : given->type == WG_KINEMATIC ? b2_kinematicBody
                                             : b2_staticBody;
    def.position = to_b2(given->motion.position);
    game_body *body = malloc(sizeof *body);
    def.userData = body;
    *body = (game_body){.id = b2CreateBody(physics->world, &def), .next = physics->bodies};
    physics->bodies = body;
    for (int i = 0; i < given->shape_count; i++)
        add_shape(body->id, &given->shapes[i]);
    if (given->type == WG_DYNAMIC)
        b2Body_SetMassData(body->id,
                           (b2MassData){(float)given->mass, to_b2(given->mass_center),
                                        isinf(given->inertia) ? 0 : (float)given->inertia});
    set_motion(physics, body, &given->motion);
    return body;
}

static void remove_body(void *physics, void *body) {
    (void)physics;
    b2DestroyBody(id_of(body));
}

static bool is_asleep(void *physics, void *body) {
    (void)physics;
    return !b2Body_IsAwake(id_of(body));
}

/* A game hears of contacts after the step, from lists. */
static void step(void *handle, const wg_world *world, double seconds) {
    (void)world;
    game *physics = handle;
    b2World_Step(physics->world, (float)seconds, 4);
    physics->time += seconds;
    b2ContactEvents events = b2World_GetContactEvents(physics->world);
    for (int i = 0; physics->action && i < events.beginCount + events.endCount; i++)
        physics->action(physics->data);
}

/* A flap's body has no user data. */
static double flap_impulse(void *physics, void *body) {
    (void)physics;
    b2ContactData contacts[32];
    double total = 0;
    for (int i = b2Body_GetContactData(id_of(body), contacts, 32); i-- > 0;) {
        const b2Manifold *manifold = &contacts[i].manifold;
        if (b2Body_GetUserData(b2Shape_GetBody(contacts[i].shapeIdA)) &&
            b2Body_GetUserData(b2Shape_GetBody(contacts[i].shapeIdB)))
            continue;
        for (int j = 0; j < manifold->pointCount; j++)
            total += manifold->points[j].totalNormalImpulse;
    }
    return total;
}

static bool count_shape(b2ShapeId shape, void *count) {
    *(int *)count += b2Shape_IsValid(shape);
    return true;
}

/* A disabled body's shapes are not found, and are not in the engine. */
static int count_parts(void *physics) {
    b2WorldId world = ((game *)physics)->world;
    int count = b2World_GetCounters(world).jointCount;
    const b2AABB everywhere = {{-1e5F, -1e5F}, {1e5F, 1e5F}};
    const b2QueryFilter all = {UINT64_MAX, UINT64_MAX};
    b2World_OverlapAABB(WG_B2_AT_ZERO(world), everywhere, all, count_shape, &count);
    return count;
}

static void listen_to(void *handle, host_action *action, void *data) {
    game *physics = handle;
    physics->action = action;
    physics->data = data;
}

static wg_status attach(void *physics, wg_world *world) {
    return wg_box2d3_attach(world, ((game *)physics)->world);
}

static wg_status bind_body(wg_world *world, wg_entity entity, void *body) {
    return wg_box2d3_bind(world, entity, id_of(body));
}

static wg_status filter_flaps(wg_world *world) {
    return wg_box2d3_set_flap_filter(world, (b2Filter){.categoryBits = PLAIN, .maskBits = PLAIN});
}

/* Box2D takes a chain's first and last points as ghosts, and its points from right to left. */
static void add_chain(game_part *part, b2BodyId body, const b2ShapeDef *shape,
                      const host_part *given) {
    const int count = given->point_count + 2;
    b2Vec2 *points = malloc((size_t)count * sizeof *points);
    for (int i = 0; i < given->point_count; i++)
        points[count - 2 - i] = to_b2(given->points[i]);
    points[0] = b2Lerp(points[2], points[1], 2);
    points[count - 1] = b2Lerp(points[count - 3], points[count - 2], 2);
    b2ChainDef def = b2DefaultChainDef();
    def.points = points;
    def.count = count;
    def.materials = &shape->material;
    def.filter = shape->filter;
    def.userData = part;
    part->chain = b2CreateChain(body, &def);
    b2Chain_GetSegments(part->chain, part->shapes, part->count);
    free(points);
}

static b2ShapeId add_convex(b2BodyId body, const b2ShapeDef *def, const host_part *given) {
    const float radius = (float)given->radius;
    b2Vec2 points[B2_MAX_POLYGON_VERTICES] = {{0, 0}};
    for (int i = 0; i < given->point_count; i++)
        points[i] = to_b2(given->points[i]);
    if (given->kind == HOST_BALL)
        return b2CreateCircleShape(body, def, &(b2Circle){to_b2(given->offset), radius});
    if (given->kind == HOST_CAPSULE)
        return b2CreateCapsuleShape(body, def, &(b2Capsule){points[0], points[1], radius});
    if (given->kind == HOST_SEGMENT)
        return b2CreateSegmentShape(body, def, &(b2Segment){points[0], points[1]});
    b2Polygon polygon;
    if (given->kind == HOST_POLYGON) {
        const b2Hull hull = b2ComputeHull(points, given->point_count);
        polygon = b2MakePolygon(&hull, 0);
    } else {
        const b2Vec2 half = to_b2(given->half_extent);
        polygon =
            b2MakeOffsetBox(half.x, half.y, to_b2(given->offset), rotation_of(given->rotation));
    }
    return b2CreatePolygonShape(body, def, &polygon);
}

/* Box2D measures a body, for its continuous pass, only as it works out the mass. */
static void measure_again(b2BodyId body) {
    if (b2Body_GetType(body) != b2_dynamicBody)
        return;
    const b2MassData mass = b2Body_GetMassData(body);
    const b2Vec2 velocity = b2Body_GetLinearVelocity(body);
    b2Body_ApplyMassFromShapes(body);
    b2Body_SetMassData(body, mass);
    b2Body_SetLinearVelocity(body, velocity);
}

static void *add_part(void *handle, void *body, const host_part *given) {
    game *physics = handle;
    game_part *part = malloc(sizeof *part);
    const int count = given->kind == HOST_CHAIN ? given->point_count - 1 : 1;
    *part = (game_part){malloc((size_t)count * sizeof(b2ShapeId)), count, .next = physics->parts};
    physics->parts = part;
    b2ShapeDef def = shape_def(given->friction, given->restitution, given->sensor, given->filtered);
    def.filter.maskBits = given->excludes_filtered ? PLAIN : PLAIN | FILTERED;
    def.userData = part;
    def.updateBodyMass = false;
    if (given->kind == HOST_CHAIN)
        add_chain(part, id_of(body), &def, given);
    else
        part->shapes[0] = add_convex(id_of(body), &def, given);
    measure_again(id_of(body));
    return part;
}

static void remove_part(void *physics, wg_world *world, void *handle) {
    (void)physics, (void)world;
    const game_part *part = handle;
    if (B2_IS_NON_NULL(part->chain))
        b2DestroyChain(part->chain);
    else
        b2DestroyShape(part->shapes[0], false);
}

static void set_velocity(void *physics, void *body, wg_vec3 velocity) {
    (void)physics;
    b2Body_SetAwake(id_of(body), true);
    b2Body_SetLinearVelocity(id_of(body), to_b2(velocity));
}

static void set_enabled(void *physics, void *body, bool enabled) {
    (void)physics;
    (enabled ? b2Body_Enable : b2Body_Disable)(id_of(body));
}

static void add_joint(void *physics, void *first, void *second, wg_vec3 pivot) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    WG_B2_JOINT_BASE(def).bodyIdA = id_of(first);
    WG_B2_JOINT_BASE(def).bodyIdB = id_of(second);
#ifdef WG_BOX2D3_DEVELOPMENT
    def.base.localFrameA.p = b2Body_GetLocalPoint(id_of(first), to_b2(pivot));
    def.base.localFrameB.p = b2Body_GetLocalPoint(id_of(second), to_b2(pivot));
#else
    def.localAnchorA = b2Body_GetLocalPoint(id_of(first), to_b2(pivot));
    def.localAnchorB = b2Body_GetLocalPoint(id_of(second), to_b2(pivot));
#endif
    b2CreateRevoluteJoint(((game *)physics)->world, &def);
}

static game_body *body_of(b2ShapeId shape) {
    return b2Body_GetUserData(b2Shape_GetBody(shape));
}

static bool is_stock(b2ShapeId shape) {
    const game_part *part = b2Shape_GetUserData(shape);
    return part && part->stock;
}

static bool stock_keeps(const game *physics, b2ShapeId a, b2ShapeId b, b2Vec2 normal, float gap) {
    const bool first = is_stock(a);
    if (!first && !is_stock(b))
        return true;
    return (first ? normal.y : -normal.y) > 0.7F && gap > -0.1F &&
           body_of(first ? b : a)->dropping_until <= physics->time;
}

static bool keeps(const game *physics, b2ShapeId a, b2ShapeId b, b2Vec2 normal, float gap) {
    return physics->test
               ? physics->test(physics->test_data, body_of(a), body_of(b), from_b2(normal))
               : stock_keeps(physics, a, b, normal, gap);
}

static float gap_of(const b2Manifold *manifold) {
    const float first = manifold->points[0].separation;
    return manifold->pointCount > 1 ? b2MinFloat(first, manifold->points[1].separation) : first;
}

#ifdef WG_BOX2D3_DEVELOPMENT
static void pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *physics) {
    if (!keeps(physics, a, b, manifold->normal, gap_of(manifold)))
        manifold->pointCount = 0;
}

static bool pre_continuous(b2ShapeId a, b2ShapeId b, b2Pos point, b2Vec2 normal, void *physics) {
    (void)point;
    return keeps(physics, a, b, normal, 0);
}
#define CALLBACKS pre_solve, pre_continuous
#define NO_CALLBACKS NULL, NULL
#else
static bool pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *physics) {
    return keeps(physics, a, b, manifold->normal, gap_of(manifold));
}
#define CALLBACKS pre_solve
#define NO_CALLBACKS NULL
#endif

/* It hears of contacts with platforms, whose shapes have pre-solve events. */
static void set_contact_test(void *handle, wg_world *world, host_contact_test *test, void *data) {
    game *physics = handle;
    physics->test = test;
    physics->test_data = data;
    if (test)
        (void)wg_box2d3_set_pre_solve(world, CALLBACKS, physics);
    else
        (void)wg_box2d3_set_pre_solve(world, NO_CALLBACKS, NULL);
}

static void use_stock_one_way(void *physics, void *handle) {
    game_part *part = handle;
    part->stock = true;
    for (int i = 0; i < part->count; i++)
        b2Shape_EnablePreSolveEvents(part->shapes[i], true);
#ifdef WG_BOX2D3_DEVELOPMENT
    b2Body_EnableContactRecycling(b2Shape_GetBody(part->shapes[0]), false);
#endif
    b2World_SetPreSolveCallback(((game *)physics)->world, CALLBACKS, physics);
}

static void stock_drop(void *physics, void *body, double seconds) {
    ((game_body *)body)->dropping_until = ((game *)physics)->time + seconds;
    b2Body_SetAwake(id_of(body), true);
}

static wg_status one_way(wg_world *world, void *handle, wg_vec3 up) {
    const game_part *part = handle;
    if (part && B2_IS_NON_NULL(part->chain))
        return wg_box2d3_one_way_chain(world, part->chain, to_b2(up));
    return wg_box2d3_one_way(world, part ? part->shapes[0] : b2_nullShapeId, to_b2(up));
}

static wg_status two_way(wg_world *world, void *handle) {
    const game_part *part = handle;
    wg_status status = wg_box2d3_two_way(world, part ? part->shapes[0] : b2_nullShapeId);
    for (int i = 1; part && i < part->count && status == WG_OK; i++)
        status = wg_box2d3_two_way(world, part->shapes[i]);
    return status;
}

static wg_status drop(wg_world *world, void *body) {
    return wg_box2d3_drop(world, id_of(body));
}

static void *standing_on(void *physics, wg_world *world, void *body) {
    (void)physics;
    const b2ShapeId shape = wg_box2d3_standing_on(world, id_of(body));
    if (B2_IS_NULL(shape))
        return NULL;
    void *part = b2Shape_GetUserData(shape);
    return part ? part : HOST_FLAP;
}

static bool stops_body(wg_world *world, void *handle, void *body) {
    const game_part *part = handle;
    for (int i = 0; i < part->count; i++)
        if (wg_box2d3_stops_body(world, part->shapes[i], id_of(body)))
            return true;
    return false;
}

typedef struct ray {
    const wg_world *world;
    b2Vec2 origin, direction;
    double share;
} ray;

static float hit(b2ShapeId shape, b2Vec2 point, b2Vec2 normal, float share, void *context) {
    (void)point, (void)normal;
    ray *cast = context;
    if (b2Shape_IsSensor(shape) || b2Body_GetType(b2Shape_GetBody(shape)) == b2_dynamicBody ||
        !wg_box2d3_stops_ray(cast->world, shape, cast->origin, cast->direction))
        return -1;
    cast->share = share;
    return share;
}

static double cast_ray(void *physics, wg_world *world, wg_vec3 from, wg_vec3 to) {
    ray cast = {world, to_b2(from), b2Sub(to_b2(to), to_b2(from)), INFINITY};
    b2World_CastRay(((game *)physics)->world, cast.origin, cast.direction, b2DefaultQueryFilter(),
                    hit, &cast);
    return cast.share;
}

const host_engine *the_host(void) {
    static const host_engine host = {
        .name = "box2d3",
        .planar = true,
        .continuous = true,
        .offset_mass = true,
        .shape_filters = true,
        .epsilon = FLT_EPSILON,
        .skin = 0.02,
        .max_travel = INFINITY,
        .max_speed = 400,
        .largest_unit = 2,
        .set_units = set_units,
        .with_mover = box2d3_with_mover,
        .mix_restitution = fmax,
        .create = create,
        .destroy = destroy,
        .add_body = add_body,
        .remove_body = remove_body,
        .get_motion = get_motion,
        .set_motion = set_motion,
        .is_asleep = is_asleep,
        .step = step,
        .flap_impulse = flap_impulse,
        .count_parts = count_parts,
        .listen = listen_to,
        .attach = attach,
        .bind = bind_body,
        .filter_flaps = filter_flaps,
        .add_part = add_part,
        .remove_part = remove_part,
        .set_velocity = set_velocity,
        .set_enabled = set_enabled,
        .add_joint = add_joint,
        .set_contact_test = set_contact_test,
        .use_stock_one_way = use_stock_one_way,
        .stock_drop = stock_drop,
        .one_way = one_way,
        .two_way = two_way,
        .drop = drop,
        .standing_on = standing_on,
        .stops_body = stops_body,
        .cast_ray = cast_ray,
    };
    return &host;
}
