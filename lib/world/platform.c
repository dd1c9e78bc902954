/* The calls that an adapter makes for one-way platforms. */
#include "gate/platform.h"
#include "gate/drop.h"
#include "gate/footing.h"
#include "gate/judge.h"
#include "gate/riders.h"
#include "gate/watch.h"
#include "world/prepare.h"

static const wg_surface *surface_of(const wg_world *world, wg_handle shape) {
    return world ? wg_surface_of_shape(world->gates.surfaces, shape) : NULL;
}

static wg_status require_attached(wg_world *world) {
    WG_TRY(wg_require_unlocked(world));
    if (!world->bodies.attached)
        return wg_fail(&world->context, WG_ERROR_STATE, "the world is not attached to an engine");
    return WG_OK;
}

static wg_status require_no_flap(wg_world *world, wg_handle shape) {
    const wg_surface *surface = surface_of(world, shape);
    if (surface && surface->gate)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "the shape is the flap of %s, which follows its gate",
                       surface->gate->node->name);
    return WG_OK;
}

static bool has_sound_geometry(const wg_platform *platform, bool planar) {
    bool sound = platform->radius >= 0 && platform->radius <= WG_MAX_COORDINATE;
    for (size_t i = 0; platform->corners && i < platform->corner_count; i++)
        sound = sound && v3_within(platform->corners[i], WG_MAX_COORDINATE);
    wg_vec3 half = platform->half_extent;
    if (planar)
        return sound && platform->corners && platform->corner_count > 0;
    return sound && !platform->corner_count && v3_within(platform->center, WG_MAX_COORDINATE) &&
           v3_within(half, WG_MAX_COORDINATE) && lesser(half.x, lesser(half.y, half.z)) >= 0 &&
           fabs(quat_norm_squared(platform->rotation) - 1) < 1e-3;
}

wg_status wg_add_platform(wg_world *world, const wg_platform *platform) {
    WG_TRY(require_attached(world));
    WG_REQUIRE(world, platform);
    WG_TRY(require_no_flap(world, platform->shape));
    wg_platform described = *platform;
    wg_vec3 up = platform->up;
    described.up = v3_unit(v3(up.x, world->bodies.planar ? 0 : up.y, up.z));
    if (!(fabs(v3_length(described.up) - 1) < 1e-6))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "up is zero or not finite: give the direction from which bodies land");
    if (!platform->shape || !platform->body || !has_sound_geometry(platform, world->bodies.planar))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "the shape has no handle, or its geometry is not finite or is over 1e9");
    return wg_platform_add(&world->gates, &described);
}

wg_status wg_remove_platform(wg_world *world, wg_handle shape) {
    WG_TRY(require_attached(world));
    WG_TRY(require_no_flap(world, shape));
    wg_platform_remove(&world->gates, shape);
    return WG_OK;
}

void wg_forget_platform(wg_world *world, wg_handle shape) {
    if (world)
        wg_platform_remove(&world->gates, shape);
}

bool wg_is_platform(const wg_world *world, wg_handle shape) {
    return surface_of(world, shape) != NULL;
}

wg_entity wg_flap_gate(const wg_world *world, wg_handle shape) {
    const wg_surface *surface = surface_of(world, shape);
    return surface && surface->gate ? surface->gate->node->id : WG_NO_ENTITY;
}

void *wg_flap_record(const wg_world *world, wg_handle shape) {
    const wg_surface *surface = surface_of(world, shape);
    return surface && surface->gate ? surface->gate->collider.handle : NULL;
}

size_t wg_platform_count(const wg_world *world) {
    return world ? world->gates.level.platforms.count : 0;
}

wg_status wg_get_platform(wg_world *world, size_t index, wg_platform *platform, wg_motion *pose) {
    WG_REQUIRE(world, platform);
    WG_REQUIRE(world, pose);
    if (index >= wg_platform_count(world))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "there is no platform %zu", index);
    const wg_game_platform *found = world->gates.level.platforms.items[index];
    *platform = found->description;
    *pose = (wg_motion){.position = found->surface.motion.position,
                        .rotation = found->surface.motion.rotation};
    return WG_OK;
}

/* A platform is one-way only to what can move. A raft rests on an ordinary floor as any body does,
 * and on another platform if that one holds it. */
wg_touch_ruling wg_judge_touch(const wg_world *world, const wg_touch *touch) {
    const wg_surface *surfaces[] = {surface_of(world, touch->shapes[0]),
                                    surface_of(world, touch->shapes[1])};
    if (!surfaces[0] && !surfaces[1])
        return WG_ORDINARY;
    const wg_bodies *bodies = &world->bodies;
    for (int i = 0; i < 2; i++) {
        wg_handle body = touch->bodies[!i];
        if (!surfaces[i] || (surfaces[!i] && !surfaces[!i]->dynamic))
            continue;
        if (surfaces[i]->dynamic && !(body && bodies->adapter.is_dynamic(bodies->engine, body)))
            return WG_STANDS;
        if (body && wg_surface_stops(&world->gates, surfaces[i], body, touch->kind,
                                     v3_scale(touch->normal, i ? -1 : 1), touch->gap))
            return WG_STANDS;
    }
    return WG_PASSES;
}

bool wg_rested_on(const wg_world *world, wg_handle body, wg_handle shape) {
    const wg_surface *surface = surface_of(world, shape);
    return surface && wg_rests_on(wg_map_find(&world->gates.by_body, body), surface);
}

void wg_see_body(wg_world *world, wg_handle body, wg_vec3 position, wg_quat rotation) {
    wg_gates *gates = &world->gates;
    wg_rider *rider = wg_meet_body(gates, body);
    if (!rider) {
        world->store.short_of_memory = true;
        return;
    }
    rider->seen = (wg_pose){position, rotation};
    if (rider->node && world->bodies.planar)
        rider->seen.position.y = rider->pose.position.y;
    if (gates->reporting && rider->seen_at != gates->tick)
        gates->seen.items[gates->seen.count++] = rider;
    rider->seen_at = gates->tick;
    if (!gates->reporting)
        wg_follow_seen(gates, rider);
}

void wg_see_contact(wg_world *world, wg_handle body, wg_handle shape) {
    const wg_surface *surface = surface_of(world, shape);
    wg_rider *rider = surface && surface->active ? wg_map_find(&world->gates.by_body, body) : NULL;
    if (rider && rider->seen_at == world->gates.tick)
        wg_add_id(&rider->touching, surface->id);
}

void wg_see_velocity(wg_world *world, wg_handle body, wg_vec3 velocity) {
    wg_rider_list *seen = &world->gates.seen;
    wg_rider *rider = seen->count ? seen->items[seen->count - 1] : NULL;
    if (world->gates.reporting && rider && rider->body == body) {
        rider->moved_by = velocity;
        rider->knows_moved_by = true;
    }
}

wg_status wg_drop(wg_world *world, wg_handle body) {
    return wg_drop_through(world, body, 0);
}

wg_status wg_drop_through(wg_world *world, wg_handle body, wg_handle shape) {
    WG_TRY(require_attached(world));
    WG_TRY(wg_prepare(world));
    return wg_drop_body(&world->gates, body, surface_of(world, shape));
}

bool wg_is_dropping(const wg_world *world, wg_handle body, wg_handle shape) {
    const wg_surface *surface = surface_of(world, shape);
    return surface && wg_body_drops_through(&world->gates, body, surface);
}

wg_handle wg_standing_on(const wg_world *world, wg_handle body) {
    if (!world || !world->bodies.attached)
        return 0;
    wg_ids ground = wg_find_ground(&world->gates, wg_map_find(&world->gates.by_body, body), body);
    return ground.count ? wg_surface_of_id(world->gates.surfaces, ground.items[0])->owner : 0;
}

bool wg_stops_ray(const wg_world *world, wg_handle shape, wg_vec3 origin, wg_vec3 direction) {
    const wg_surface *surface = surface_of(world, shape);
    return !surface || wg_surface_stops_ray(&world->gates, surface, origin, direction);
}

bool wg_stops_body(const wg_world *world, wg_handle shape, wg_handle body, const wg_vec3 *normal) {
    const wg_surface *surface = surface_of(world, shape);
    return !surface ||
           wg_surface_stops(&world->gates, surface, body, normal ? WG_TOUCH_CONTACT : WG_TOUCH_NEAR,
                            normal ? *normal : V3_ZERO, 0);
}
