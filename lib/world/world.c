/* A world's lifetime and settings. */
#include "world/world.h"

#include "store/entities.h"
#include "store/events.h"
#include "world/engine.h"
#include <inttypes.h>

#define TEXT_OF(number) #number
#define VERSION_OF(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *wg_version(void) {
    return VERSION_OF(WG_VERSION_MAJOR, WG_VERSION_MINOR, WG_VERSION_PATCH);
}

void wg_link_parts(wg_world *world) {
    wg_bodies *bodies = &world->bodies;
    wg_gates *gates = &world->gates;
    wg_course *course = &world->course;
    wg_stepper *stepper = &world->stepper;
    world->store.context = bodies->context = gates->context = course->context = stepper->context =
        &world->context;
    bodies->store = gates->store = course->store = stepper->store = &world->store;
    gates->bodies = course->bodies = stepper->bodies = bodies;
    stepper->gates = gates;
}

static wg_world *start(wg_world *world, const wg_allocator *allocator) {
    if (!world)
        return NULL;
    world->context.allocator = allocator;
    wg_link_parts(world);
    world->bodies.max_speed = 5000;
    world->store.events.enabled = WG_USUAL_EVENTS;
    world->store.outdated = WG_OUTDATED_ALL;
    world->gates.tick = world->gates.edition = 1;
    world->gates.step = 1.0 / 60; /* a guess, until the first update */
    return world;
}

wg_world *wg_world_like(const wg_world *model) {
    return start(wg_allocate(&model->context, sizeof *model), model->context.allocator);
}

wg_world *wg_world_create(void) {
    return start(wg_allocate_from(NULL, sizeof(wg_world)), NULL);
}

wg_world *wg_world_create_with(const wg_allocator *allocator) {
    if (!allocator)
        return wg_world_create();
    if (allocator->size != sizeof *allocator || !allocator->reallocate || !allocator->release)
        return NULL;

    /* The copy is beside the world and not in it, because a load swaps a world's contents. */
    struct {
        wg_world world;
        wg_allocator allocator;
    } *both = wg_allocate_from(allocator, sizeof *both);
    if (!both)
        return NULL;
    both->allocator = *allocator;
    return start(&both->world, &both->allocator);
}

const wg_allocator *wg_world_allocator(const wg_world *world) {
    return world ? world->context.allocator : NULL;
}

void wg_world_destroy(wg_world *world) {
    if (!world)
        return;
    wg_tell(world->store.observers, WG_WORLD_WILL_GO, NULL);
    wg_leave_engine(world);
    wg_stepper_free(&world->stepper);
    wg_course_free(&world->course);
    wg_gates_free(&world->gates);
    wg_bodies_free(&world->bodies);
    wg_store_free(&world->store);
    wg_release(&world->context, world->scene.name);
    wg_release(&world->context, world->scene.backend);
    wg_release(&world->context, world->scene.json);
    wg_release(&world->context, world);
}

static bool is_body_locked(const wg_bodies *bodies, const wg_body *body) {
    return body && body->bound && bodies->adapter.body_locked &&
           bodies->adapter.body_locked(bodies->engine, body->bound_to);
}

static bool is_any_body_locked(const wg_world *world) {
    const wg_bodies *bodies = &world->bodies;
    if (!bodies->adapter.body_locked)
        return false;
    bool listed = !(world->store.outdated & WG_OUTDATED_MOVERS);
    size_t count = listed ? bodies->movers.count : world->store.nodes.count;
    for (size_t i = 0; i < count; i++)
        if (is_body_locked(bodies,
                           listed ? bodies->movers.items[i] : world->store.nodes.items[i]->body))
            return true;
    return false;
}

static wg_status refuse_if(wg_world *world, bool locked) {
    if (locked)
        return wg_fail(&world->context, WG_ERROR_LOCKED,
                       "the game's %s space is locked: call waygate after the step or query, not "
                       "from its callbacks",
                       world->bodies.adapter.name);
    return WG_OK;
}

wg_status wg_require_unlocked(wg_world *world) {
    WG_REQUIRE(world, world);
    return refuse_if(world, wg_is_locked(&world->bodies) || is_any_body_locked(world));
}

wg_status wg_lookup(wg_world *world, wg_entity entity, wg_node **node) {
    WG_REQUIRE(world, world);
    *node = wg_node_of(&world->store, entity);
    if (!*node)
        return wg_fail(&world->context, WG_ERROR_STALE,
                       "entity id %#" PRIx64 " is stale: it was removed, or never created", entity);
    return WG_OK;
}

wg_status wg_lookup_for_edit(wg_world *world, wg_entity entity, wg_node **node) {
    WG_TRY(wg_lookup(world, entity, node));
    if ((*node)->is_flap)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "%s is a flap, which follows its gate: edit %s", (*node)->name,
                       (*node)->gate->node->name);
    if ((*node)->components[WG_GATE])
        return wg_require_unlocked(world);
    /* Asking of every body would make a frame's edits cost the square of their number. */
    return refuse_if(world,
                     wg_is_locked(&world->bodies) || is_body_locked(&world->bodies, (*node)->body));
}

wg_status wg_set_gravity(wg_world *world, wg_vec3 gravity) {
    WG_REQUIRE(world, world);
    if (!v3_within(gravity, WG_MAX_COORDINATE))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "physics.gravity: found [%g, %g, %g], expected numbers from -1e9 to 1e9",
                       gravity.x, gravity.y, gravity.z);
    world->bodies.gravity = gravity;
    return WG_OK;
}

wg_vec3 wg_gravity(const wg_world *world) {
    return world ? world->bodies.gravity : V3_ZERO;
}

wg_status wg_set_max_speed(wg_world *world, double speed) {
    WG_REQUIRE(world, world);
    if (!(speed >= 1e-6 && speed <= WG_MAX_COORDINATE))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "physics.maxSpeed: found %g, expected a number from 1e-6 to 1e9", speed);
    world->bodies.max_speed = speed;
    return WG_OK;
}

double wg_max_speed(const wg_world *world) {
    return world ? world->bodies.max_speed : 0;
}
