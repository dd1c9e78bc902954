#include "level.h"

#include <waygate/internal/vec.h>

#define HALF_DEPTH 4.0 /* of a 3D level, along y */
#define THICKNESS 0.2

static const struct {
    ledge_kind kind;
    double tile;
} settings[] = {
    [BOXES] = {LEDGE_BOX, 1}, [FLAPS] = {LEDGE_FLAP, 1}, {LEDGE_SEGMENT, 1}, {LEDGE_BOX, 32}};

static void add_in_settings(TCase *tests, const TTest *test, bool flaps) {
    const host_engine *host = the_host();
    for (int i = 0; i < COUNT(settings); i++)
        if ((settings[i].kind != LEDGE_SEGMENT || host->planar) &&
            (settings[i].kind != LEDGE_FLAP || flaps) &&
            RADIUS * settings[i].tile <= host->largest_unit)
            tcase_add_loop_test(tests, test, i, i + 1);
}

void add_level_test(TCase *tests, const TTest *test) {
    add_in_settings(tests, test, true);
}

void add_shape_test(TCase *tests, const TTest *test) {
    add_in_settings(tests, test, false);
}

static test_level start(int setting, bool sleeping) {
    double tile = settings[setting].tile;
    test_level level = {
        start_game_in((host_world){{0, 0, -GRAVITY * tile}, RADIUS * tile, sleeping, false}),
        the_host(), settings[setting].kind, tile, NULL};
    level.ground = add_frame(&level, WG_STATIC, still);
    return level;
}

test_level start_level(int setting) {
    return start(setting, false);
}

test_level start_sleepy_level(int setting) {
    return start(setting, true);
}

void end_level(test_level *level) {
    end_game(level->game);
}

static wg_vec3 scaled(const test_level *level, wg_vec2 v) {
    return v3(v.x * level->tile, 0, v.z * level->tile);
}

wg_vec3 level_point(const test_level *level, double x, double z) {
    return v3_scale(v3(x, level->host->planar ? 0 : HALF_DEPTH, z), level->tile);
}

host_part slab_def(const test_level *level, wg_vec2 from, wg_vec2 to) {
    double length = hypot(to.x - from.x, to.z - from.z);
    wg_vec2 down = {(to.z - from.z) / length, (from.x - to.x) / length};
    wg_vec2 center = {(from.x + to.x + down.x * THICKNESS) / 2,
                      (from.z + to.z + down.z * THICKNESS) / 2};
    return (host_part){.kind = HOST_BOX,
                       .half_extent =
                           v3_scale(v3(length / 2, HALF_DEPTH, THICKNESS / 2), level->tile),
                       .offset = scaled(level, center),
                       .rotation = yaw_by(-atan2(to.z - from.z, to.x - from.x)),
                       .friction = 0.6};
}

void *add_frame(test_level *level, wg_motion_type type, wg_vec2 position) {
    return add_stranger(
        level->game, (host_body){.type = type,
                                 .motion = {.position = level_point(level, position.x, position.z),
                                            .rotation = QUAT_IDENTITY},
                                 .mass = 1,
                                 .inertia = INFINITY});
}

void *add_one_way(test_level *level, void *body, host_part def) {
    void *part = level->host->add_part(level->game->physics, body, &def);
    ok(level->game->world, level->host->one_way(level->game->world, part, v3(0, 0, 1)));
    return part;
}

static ledge add_flap(test_level *level, void *body, wg_vec2 from, wg_vec2 to) {
    wg_gate gate = wg_gate_default();
    gate.rule = WG_RULE_SHAPE;
    gate.from = from;
    gate.to = to;
    gate.pass_dir = (wg_vec2){0, 1};
    gate.height = 2 * HALF_DEPTH;
    if (body != level->ground) {
        gate.carrier = new_entity(level->game->world, NULL, NULL);
        ok(level->game->world, level->host->bind(level->game->world, gate.carrier, body));
    }
    return (ledge){HOST_FLAP, add_gate(level->game, NULL, gate)};
}

static ledge add_slope_to(test_level *level, void *body, wg_vec2 from, wg_vec2 to) {
    if (level->kind == LEDGE_FLAP)
        return add_flap(level, body, from, to);
    const wg_vec3 ends[] = {scaled(level, from), scaled(level, to)};
    host_part segment = {.kind = HOST_SEGMENT, .points = ends, .point_count = 2, .friction = 0.6};
    return (ledge){.part =
                       add_one_way(level, body,
                                   level->kind == LEDGE_BOX ? slab_def(level, from, to) : segment)};
}

ledge add_slope(test_level *level, wg_vec2 from, wg_vec2 to) {
    return add_slope_to(level, level->ground, from, to);
}

ledge add_ledge(test_level *level, double from, double to, double z) {
    return add_slope(level, (wg_vec2){from, z}, (wg_vec2){to, z});
}

void add_tiles(test_level *level, double from, double to, double z, double width) {
    for (int i = 0; from + i * width < to; i++)
        add_ledge(level, from + i * width, from + (i + 1) * width, z);
}

void *add_lift(test_level *level, double half_width, wg_vec2 position) {
    void *lift = add_frame(level, WG_KINEMATIC, position);
    if (level->kind == LEDGE_FLAP) { /* a flap rises from its carrier's origin */
        wg_motion motion = body_motion(level->game, lift);
        motion.position.y = 0;
        level->host->set_motion(level->game->physics, lift, &motion);
    }
    add_slope_to(level, lift, (wg_vec2){-half_width, 0}, (wg_vec2){half_width, 0});
    return lift;
}

void *add_floor(test_level *level, double z) {
    host_part def = {.kind = HOST_BOX,
                     .half_extent = v3_scale(v3(50, HALF_DEPTH, 2), level->tile),
                     .offset = scaled(level, (wg_vec2){0, z - 2}),
                     .friction = 0.6};
    return level->host->add_part(level->game->physics, level->ground, &def);
}

host_part actor_part(const test_level *level, actor_kind kind) {
    static wg_vec3 spine[2];
    double tile = level->tile;
    spine[0] = v3(0, 0, -0.475 * tile);
    spine[1] = v3(0, 0, 0.475 * tile);
    if (kind == HERO_BOX)
        return (host_part){.kind = HOST_BOX, .half_extent = v3_scale(v3(0.4, 0.4, 0.875), tile)};
    if (kind == BALL)
        return (host_part){.kind = HOST_BALL, .radius = 0.4 * tile};
    return (host_part){
        .kind = HOST_CAPSULE, .radius = 0.4 * tile, .points = spine, .point_count = 2};
}

actor add_actor_with(test_level *level, host_part part, double mass, wg_vec2 feet) {
    double reach = part.half_extent.z + part.radius + (part.points ? part.points[1].z : 0);
    actor who = {.half_height = reach / level->tile};
    host_body def = {.type = WG_DYNAMIC,
                     .motion = {.position = level_point(level, feet.x, feet.z + who.half_height),
                                .rotation = QUAT_IDENTITY},
                     .mass = mass,
                     .inertia = part.kind == HOST_BALL ? 0.4 * mass * reach * reach : INFINITY};
    who.body = add_stranger(level->game, def);
    who.part = level->host->add_part(level->game->physics, who.body, &part);
    return who;
}

actor add_actor(test_level *level, actor_kind kind, wg_vec2 feet) {
    return add_actor_with(level, actor_part(level, kind), 1, feet);
}

wg_entity bind_actor(test_level *level, actor *who, const char *tag) {
    wg_world *world = level->game->world;
    who->entity = new_entity(world, NULL, tag);
    ok(world, level->host->bind(world, who->entity, who->body));
    return who->entity;
}

wg_vec2 feet_of(const test_level *level, const actor *who) {
    wg_vec3 position = body_motion(level->game, who->body).position;
    return (wg_vec2){position.x / level->tile, position.z / level->tile - who->half_height};
}

wg_vec2 speed_of(const test_level *level, const actor *who) {
    wg_vec3 velocity = body_motion(level->game, who->body).velocity;
    return (wg_vec2){velocity.x / level->tile, velocity.z / level->tile};
}

void set_speed(test_level *level, void *body, wg_vec2 velocity) {
    level->host->set_velocity(level->game->physics, body, scaled(level, velocity));
}

void place_feet(test_level *level, const actor *who, wg_vec2 feet) {
    wg_motion motion = {.position = level_point(level, feet.x, feet.z + who->half_height),
                        .rotation = QUAT_IDENTITY};
    level->host->set_motion(level->game->physics, who->body, &motion);
}

void drop(test_level *level, const actor *who) {
    ok(level->game->world, level->host->drop(level->game->world, who->body));
}

void *standing_on(const test_level *level, const actor *who) {
    return level->host->standing_on(level->game->physics, level->game->world, who->body);
}

void run(test_level *level, int frames) {
    play(level->game, frames);
}

void walk(test_level *level, const actor *who, double speed, int frames) {
    while (frames--) {
        set_speed(level, who->body, (wg_vec2){speed, speed_of(level, who).z});
        run(level, 1);
    }
}
