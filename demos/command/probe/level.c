#include "level.h"

#include "console.h"
#include "load.h"

#include <stdlib.h>
#include <waygate/internal/vec.h>

#define SPEED_SPREAD 0.2

static bool find_ball(level *scene) {
    wg_world *world = scene->sight.world;
    const char *source = input_name(scene->given->inputs[0]);
    wg_entity ball = scene->sight.ball = wg_first_tagged(world, "ball");
    if (ball == WG_NO_ENTITY)
        return console_error("%s has no Waypoint to check, and no ball to fire: tag an entity "
                             "\"ball\", and give it a "
                             "Physics with a velocity",
                             source);
    const char *name = wg_entity_name(world, ball);
    wg_physics physics;
    wg_motion motion;
    if (!has_moving_body(world, ball, &physics) || physics.motion_type != WG_DYNAMIC ||
        wg_get_motion(world, ball, &motion) != WG_OK)
        return console_error("%s: %s, the first ball, cannot be fired: give it a dynamic Physics "
                             "with a velocity",
                             source, name);
    motion.velocity.y = scene->sight.planar ? 0 : motion.velocity.y;
    double speed = v3_length(motion.velocity);
    if (speed == 0)
        return console_error("%s: %s, the first ball, does not move: give it a Physics.velocity "
                             "along the table, which aims the shots",
                             source, name);
    bool own = scene->given->probing.most_speed == 0;
    scene->least_speed = own ? (1 - SPEED_SPREAD) * speed : scene->given->probing.least_speed;
    scene->most_speed = own ? (1 + SPEED_SPREAD) * speed : scene->given->probing.most_speed;
    scene->aim = v3_unit(motion.velocity);
    bounds own_box = solids_bounds(world, ball);
    scene->start = v3_lerp(own_box.low, own_box.high, 0.5);
    scene->sight.radius =
        greater(own_box.high.x - own_box.low.x, own_box.high.z - own_box.low.z) / 2;
    return true;
}

static bool list_parts(level *scene) {
    wg_world *world = scene->sight.world;
    size_t count = wg_entity_count(world);
    scene->gates = calloc(count, sizeof *scene->gates);
    scene->drains = calloc(count, sizeof *scene->drains);
    if (!scene->gates || !scene->drains)
        return console_error("out of memory");
    for (size_t i = 0; i < count; i++) {
        wg_entity entity = wg_entity_at(world, i);
        const char *name = wg_entity_name(world, entity);
        if (wg_has_component(world, entity, WG_GATE))
            scene->gates[scene->gate_count++] = name;
        if (!wg_has_tag(world, entity, "drain"))
            continue;
        if (entity != scene->sight.ball && isfinite(solids_bounds(world, entity).low.x))
            scene->drains[scene->drain_count++] = name;
        else
            console_warning("%s is tagged \"drain\", but is no wall or body for the ball to touch",
                            name);
    }
    return true;
}

bool has_table(wg_world *world) {
    wg_physics ball;
    bool has_parts = wg_first_tagged(world, "drain") != WG_NO_ENTITY;
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_entity entity = wg_entity_at(world, i);
        has_parts |=
            wg_has_component(world, entity, WG_WALL) || wg_has_component(world, entity, WG_GATE);
    }
    return has_parts && has_moving_body(world, wg_first_tagged(world, "ball"), &ball) &&
           ball.motion_type == WG_DYNAMIC && !v3_is_zero(ball.velocity);
}

bool level_open(level *scene, wg_world *world, const char *title, const options *given) {
    *scene = (level){.given = given, .title = title, .sight.world = world};
    if (wg_save_memory(world, &scene->save, &scene->save_length) != WG_OK)
        return console_error("%s", wg_error(world));
    scene->backend = wg_backend_name(world);
    scene->sight.planar = is_planar(scene->backend);
    scene->table = solids_bounds(world, WG_NO_ENTITY);
    return find_ball(scene) && list_parts(scene);
}

void level_close(level *scene) {
    free(scene->gates);
    free(scene->drains);
    wg_free(scene->save);
}

/* SplitMix64's finaliser. */
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* From 0 to 1. It depends on its place in the sequence alone, so any thread may draw it. */
static double chance(uint64_t seed, uint64_t serial) {
    return (double)(scramble(scramble(seed) + (serial + 1) * 0x9E3779B97F4A7C15U) >> 11) * 0x1p-53;
}

wg_status level_launch(const level *scene, uint64_t shot, wg_world *world) {
    const probe_options *asked = &scene->given->probing;
    uint64_t seed = (uint64_t)asked->seed;
    double speed =
        scene->least_speed + (scene->most_speed - scene->least_speed) * chance(seed, 2 * shot);
    double turn = (2 * chance(seed, 2 * shot + 1) - 1) * asked->degrees * WG_PI / 180;
    wg_vec3 way = quat_rotate((wg_quat){0, sin(turn / 2), 0, cos(turn / 2)}, scene->aim);
    wg_status status = load_text(world, scene->save, scene->save_length, scene->backend);
    if (status != WG_OK)
        return status;
    return wg_set_velocity(world, wg_first_tagged(world, "ball"), v3_scale(way, speed));
}
