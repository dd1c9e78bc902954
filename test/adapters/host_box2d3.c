/* The game's side on Box2D 3. */
#include "host.h"

#include <float.h>
#include <stdlib.h>
#include <waygate/attach/box2d3.h>

enum {
    PLAIN = 1,
    FILTERED = 2
};

typedef struct game_body {
    b2BodyId id;
    struct game_body *next;
} game_body;

typedef struct game {
    b2WorldId world;
    game_body *bodies; /* removed ones too */
    host_action *action;
    void *data;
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
    b2DestroyWorld(physics->world);
    free(physics);
}

static void get_motion(void *physics, void *body, wg_motion *motion) {
    (void)physics;
    b2Transform pose = b2Body_GetTransform(id_of(body));
    double half_yaw = -atan2((double)pose.q.s, (double)pose.q.c) / 2;
    *motion = (wg_motion){from_b2(pose.p),
                          {0, sin(half_yaw), 0, cos(half_yaw)},
                          from_b2(b2Body_GetLinearVelocity(id_of(body))),
                          {0, -b2Body_GetAngularVelocity(id_of(body)), 0}};
}

static void set_motion(void *physics, void *body, const wg_motion *motion) {
    (void)physics;
    double angle = -2 * atan2(motion->rotation.y, motion->rotation.w);
    b2Body_SetTransform(id_of(body), to_b2(motion->position),
                        (b2Rot){(float)cos(angle), (float)sin(angle)});
    b2Body_SetAwake(id_of(body), true);
    b2Body_SetLinearVelocity(id_of(body), to_b2(motion->velocity));
    b2Body_SetAngularVelocity(id_of(body), (float)-motion->angular_velocity.y);
}

static void add_shape(b2BodyId body, const host_shape *shape) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.material.friction = (float)shape->friction;
    def.material.restitution = (float)shape->restitution;
    def.isSensor = shape->sensor;
    def.enableContactEvents = true;
    def.filter.categoryBits = shape->filtered ? FILTERED : PLAIN;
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
    *body = (game_body){b2CreateBody(physics->world, &def), physics->bodies};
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
    b2ContactEvents events = b2World_GetContactEvents(physics->world);
    for (int i = 0; physics->action && i < events.beginCount + events.endCount; i++)
        physics->action(physics->data);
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
    WG_B2_OVERLAP(world, everywhere, all, count_shape, &count);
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
        .mix_restitution = fmax,
        .create = create,
        .destroy = destroy,
        .add_body = add_body,
        .remove_body = remove_body,
        .get_motion = get_motion,
        .set_motion = set_motion,
        .is_asleep = is_asleep,
        .step = step,
        .count_parts = count_parts,
        .listen = listen_to,
        .attach = attach,
        .bind = bind_body,
        .filter_flaps = filter_flaps,
    };
    return &host;
}
