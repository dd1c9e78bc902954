#include "world/build.h"

#include "body/pose.h"
#include "body/wall.h"
#include "world/bind.h"
#include "world/motion.h"
#include "world/prepare.h"

/* A shape that waygate has built in the game's engine. The map of shapes points to it. */
typedef struct built_shape {
    wg_native native; /* its shape is NULL while it is not built */
    const wg_node *node;
    double friction, restitution;
} built_shape;

struct wg_built {
    built_shape body;
    wg_body_def def; /* that `body` was built from */
    built_shape *segments;
    size_t segment_count;
    bool wall_outdated;
};

/* `native` is as wg_builder's `build` takes it. */
static bool build_shape(wg_world *world, const wg_node *node, const wg_body_def *def,
                        const wg_motion *start, wg_native native, built_shape *made) {
    if (!wg_map_reserve(&world->context, &world->build.shapes, world->build.shapes.count + 1) ||
        !world->bodies.adapter.builder->build(world->bodies.engine, def, start, &native))
        return false;
    *made = (built_shape){native, node, def->friction, def->restitution};
    return true;
}

static void index_shape(wg_world *world, built_shape *made) {
    wg_map_add(&world->build.shapes, (uintptr_t)made->native.shape, made);
}

static void unbuild_shape(wg_world *world, built_shape *made, size_t more) {
    if (!made->native.shape)
        return;
    wg_native native = made->native;
    wg_map_remove(&world->build.shapes, (uintptr_t)native.shape, made);
    *made = (built_shape){0};
    WG_CALL_ENGINE(&world->bodies, builder->unbuild, native,
                   world->build.on ? more : world->build.shapes.count);
}

/* Chipmunk2D's tree of fixed shapes degenerates if they come in order. Multiples of this prime
 * visit every index, scattered. */
static size_t scattered(size_t index, size_t count) {
    return (size_t)(index * UINT64_C(2654435761) % count);
}

static void free_segments(wg_world *world, built_shape *segments, size_t count) {
    for (size_t i = count; i-- > 0;)
        unbuild_shape(world, &segments[scattered(i, count)], i);
    wg_release(&world->context, segments);
}

/* The new ones are in place first, for the game's handlers that a removal sets off. */
static void replace_segments(wg_world *world, wg_built *built, built_shape *segments,
                             size_t count) {
    built_shape *old = built->segments;
    size_t old_count = built->segment_count;
    built->segments = segments;
    built->segment_count = count;
    free_segments(world, old, old_count);
}

static bool build_wall(wg_world *world, wg_node *node) {
    wg_built *built = node->built;
    const wg_wall *wall = node->components[WG_WALL];
    size_t count = wall ? wall->point_count - 1 : 0;
    built_shape *segments = wall ? wg_allocate(&world->context, count * sizeof *segments) : NULL;
    if (wall && !segments)
        return false;
    for (size_t turn = 0; turn < count; turn++) {
        size_t i = scattered(turn, count);
        /* The game gets a shape between every two points, where an owned world joins straight runs.
         */
        wg_collider slab = node->wall->items[0];
        wg_segment_shape(&slab, v3_on_table(wall->points[i], 0),
                         v3_on_table(wall->points[i + 1], 0), wall->thickness);
        wg_body_def def = wg_segment_fit(&world->bodies, &slab, wall->height);
        wg_native old = {0};
        if (built->segment_count)
            old = built->segments[i < built->segment_count ? i : built->segment_count - 1].native;
        if (!build_shape(world, node, &def, NULL, old, &segments[i])) {
            free_segments(world, segments, count);
            return false;
        }
        index_shape(world, &segments[i]);
    }
    replace_segments(world, built, segments, count);
    built->wall_outdated = false;
    return true;
}

/* What a node's Physics asks of the engine. */
typedef struct plan {
    wg_body_def def;
    wg_motion start; /* of its centre */
    wg_quat tilt;    /* the part of its rotation that a planar engine cannot hold */
    double lift;
} plan;

/* False if there is nothing to build. */
static bool plan_body(const wg_world *world, const wg_node *node, plan *wanted) {
    const wg_physics *physics = node->components[WG_PHYSICS];
    if (!physics || !physics->auto_create || (node->body->bound && !node->body->built))
        return false;
    wg_body body = {
        .collider = {.friction = physics->friction, .restitution = physics->restitution},
        .motion = wg_node_motion(&world->bodies, node),
        .form = wg_form_of(node->components[WG_MESH], physics->shape),
        .type = physics->motion_type,
        .mass = physics->mass,
        .lock_rotation = physics->lock_rotation};
    body.motion.position.y = wg_lifted(&body.form, body.motion.position.y);
    if (body.lock_rotation)
        body.motion.angular_velocity = V3_ZERO;
    *wanted = (plan){.start = body.motion, .tilt = QUAT_IDENTITY, .lift = body.form.lift};
    if (wg_body_moves(&body) && wg_is_planar(&world->bodies))
        wanted->start.rotation = wg_split_heading(body.motion.rotation, &wanted->tilt);
    if (wg_body_moves(&body))
        body.motion = (wg_motion){.rotation = wanted->tilt};
    wanted->def = wg_body_fit(&world->bodies, &body);
    wanted->def.solid = !wg_is_bare_carrier(node);
    return !(body.floor && wg_is_planar(&world->bodies));
}

static bool same_def(const wg_body_def *a, const wg_body_def *b) {
    wg_quat turn = quat_mul(a->rotation, quat_inverse(b->rotation));
    return a->shape == b->shape && a->solid == b->solid &&
           v3_equal(a->half_extent, b->half_extent) && a->radius == b->radius &&
           a->mass == b->mass && v3_equal(a->inertia, b->inertia) && a->friction == b->friction &&
           a->restitution == b->restitution && v3_equal(a->position, b->position) &&
           v3_within(v3(turn.x, turn.y, turn.z), 1e-12); /* a tilt is rounded as it is split off */
}

static void unbuild_body(wg_world *world, wg_node *node) {
    if (wg_has_built_body(node)) {
        wg_motion last = wg_node_motion(&world->bodies, node);
        wg_unbind_node(world, node);
        wg_node_set_pose(&world->bodies, node, last.position, last.rotation);
        if (wg_body_moves(node->body)) {
            node->body->motion.velocity = last.velocity;
            node->body->motion.angular_velocity = last.angular_velocity;
        }
    }
    unbuild_shape(world, &node->built->body, 0);
}

/* A moving body stays, with the game's joints, and only its shape is replaced. */
static bool build_body_shape(wg_world *world, wg_node *node, const plan *wanted) {
    wg_built *built = node->built;
    built_shape made;
    wg_native old = built->body.native;
    /* A shape that was not solid must not pass that on. */
    if (!built->def.solid)
        old.shape = NULL;
    if (!build_shape(world, node, &wanted->def, &wanted->start, old, &made))
        return false;
    built->body.native.body = NULL;
    unbuild_shape(world, &built->body, 0);
    built->body = made;
    built->def = wanted->def;
    index_shape(world, &built->body);
    return true;
}

static bool bind_built(wg_world *world, wg_node *node) {
    const wg_body_def *def = &node->built->def;
    wg_vec3 half = def->half_extent;
    double least = lesser(half.x, wg_is_planar(&world->bodies) ? half.z : lesser(half.y, half.z));
    if (wg_bind_node(world, node, (uintptr_t)node->built->body.native.body, def->radius + least,
                     def->restitution) != WG_OK)
        return false;
    node->body->built = true;
    node->body->type = def->motion_type;
    return true;
}

static bool build_body(wg_world *world, wg_node *node, const plan *wanted) {
    wg_built *built = node->built;
    if (!wanted || built->def.motion_type != wanted->def.motion_type)
        unbuild_body(world, node);
    if (!wanted)
        return true;
    bool moves = wanted->def.motion_type != WG_STATIC;
    if (!built->body.native.shape || !same_def(&built->def, &wanted->def)) {
        if (!build_body_shape(world, node, wanted))
            return false;
        if (moves && !bind_built(world, node)) {
            unbuild_body(world, node);
            return false;
        }
    }
    if (moves) {
        node->body->form.lift = wanted->lift;
        node->body->tilt = wanted->tilt;
        wg_motion now = wg_bound_motion(&world->bodies, node->body);
        if (v3_equal(now.position, wanted->start.position) &&
            v3_equal(now.angular_velocity, wanted->start.angular_velocity))
            return true;
        now.position = wanted->start.position;
        now.angular_velocity = wanted->start.angular_velocity;
        wg_body_set_motion(&world->bodies, node->body, &now);
    }
    return true;
}

static bool build_node(wg_world *world, wg_node *node) {
    plan wanted;
    bool has_body = plan_body(world, node, &wanted);
    if (!node->built && !has_body && !node->wall)
        return true;
    if (!node->built) {
        node->built = wg_allocate(&world->context, sizeof *node->built);
        if (!node->built)
            return false;
        node->built->wall_outdated = true;
    }
    return build_body(world, node, has_body ? &wanted : NULL) &&
           (!node->built->wall_outdated || build_wall(world, node));
}

wg_status wg_build_all(wg_world *world) {
    if (!world->build.on)
        return WG_OK;
    world->build.pending = true;
    size_t count = world->store.nodes.count;
    for (size_t i = 0; i < count; i++)
        if (!build_node(world, world->store.nodes.items[scattered(i, count)]))
            return wg_fail_memory(&world->context);
    world->build.pending = false;
    return wg_prepare(world);
}

void wg_build_edited(wg_world *world, wg_node *node, wg_component edited) {
    if (!world->build.on)
        return;
    if (node->built && edited == WG_WALL)
        node->built->wall_outdated = true;
    bool was_bound = wg_has_built_body(node);
    world->build.pending |= !build_node(world, node);
    if (was_bound != wg_has_built_body(node))
        wg_node_placed(world, node);
}

void wg_unbuild(wg_world *world, wg_node *node) {
    if (!node->built)
        return;
    unbuild_body(world, node);
    replace_segments(world, node->built, NULL, 0);
    wg_release(&world->context, node->built);
    node->built = NULL;
}

void wg_unbuild_all(wg_world *world) {
    size_t count = world->build.on ? world->store.nodes.count : 0;
    world->build.on = false; /* so every shape goes */
    for (size_t i = count; i-- > 0;)
        wg_unbuild(world, world->store.nodes.items[scattered(i, count)]);
    wg_map_free(&world->context, &world->build.shapes);
    world->build = (wg_build){0};
}

wg_status wg_build_bodies(wg_world *world) {
    WG_TRY(wg_require_unlocked(world));
    const wg_adapter *adapter = &world->bodies.adapter;
    if (!world->bodies.attached)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "only an attached world builds bodies: attach to the game's engine first");
    if (!adapter->builder)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "the %s adapter cannot build bodies: make your own, and bind them",
                       adapter->name);
    bool was_on = world->build.on;
    world->build.on = true;
    wg_status status = wg_build_all(world);
    if (status != WG_OK && !was_on)
        wg_unbuild_all(world);
    return status;
}

wg_status wg_get_built(wg_world *world, wg_entity entity, size_t index, wg_native *native) {
    wg_node *node;
    WG_TRY(wg_lookup(world, entity, &node));
    WG_REQUIRE(world, native);
    const wg_built *built = node->built;
    size_t bodies = built && built->body.native.shape ? 1 : 0;
    size_t count = built ? bodies + built->segment_count : 0;
    if (!count)
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "nothing was built for %s%s",
                       node->name, world->build.on ? "" : ": call wg_build_bodies first");
    if (index >= count)
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND,
                       "%s: found the shape index %zu, expected 0 to %zu", node->name, index,
                       count - 1);
    *native = index < bodies ? built->body.native : built->segments[index - bodies].native;
    return WG_OK;
}

wg_entity wg_built_entity(const wg_world *world, const void *shape) {
    const built_shape *made = world ? wg_map_find(&world->build.shapes, (uintptr_t)shape) : NULL;
    return made ? made->node->id : WG_NO_ENTITY;
}

bool wg_built_surface(const wg_world *world, const void *shape, double *friction,
                      double *restitution) {
    const built_shape *made = world ? wg_map_find(&world->build.shapes, (uintptr_t)shape) : NULL;
    if (made && friction)
        *friction = made->friction;
    if (made && restitution)
        *restitution = made->restitution;
    return made != NULL;
}
