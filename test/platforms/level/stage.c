#include "stage.h"

#include "rigid_body.h"

#include <stdio.h>
#include <stdlib.h>
#include <waygate/waygate.h>

#define GRAVITY 30.0
#define STOCK_DROP 0.15 /* seconds */

static wg_vec3 to_engine(const stage *game, wg_vec2 v) {
    return v3(v.x * game->scale, 0, v.z * game->scale);
}

static wg_vec2 from_engine(const stage *game, wg_vec3 v) {
    return (wg_vec2){v.x / game->scale, v.z / game->scale};
}

void must(const stage *game, wg_status status) {
    if (status == WG_OK)
        return;
    (void)fprintf(stderr, "level: %s\n", wg_error(game->world));
    exit(EXIT_FAILURE);
}

stage open_stage(stage_options options) {
    stage game = {.host = options.mover ? the_host()->with_mover() : the_host(),
                  .scale = options.scale};
    game.physics = game.host->create(&(host_world){to_engine(&game, (wg_vec2){0, -GRAVITY}),
                                                   HERO_RADIUS * game.scale, true, true});
    game.ground = game.host->add_body(
        game.physics, &(host_body){.type = WG_STATIC, .motion.rotation = QUAT_IDENTITY});
    if (options.waygate) {
        game.world = wg_world_create();
        must(&game, game.host->attach(game.physics, game.world));
    }
    return game;
}

void close_stage(stage *game) {
    wg_world_destroy(game->world);
    game->host->destroy(game->physics);
}

void *add_tile(const stage *game, void *body, level_tile tile) {
    wg_vec3 ends[] = {to_engine(game, tile.from), to_engine(game, tile.to)};
    host_part def = {.kind = HOST_SEGMENT, .points = ends, .point_count = 2, .friction = 0.6};
    if (!game->host->planar) {
        wg_vec3 along = v3_sub(ends[1], ends[0]);
        def.kind = HOST_BOX;
        def.half_extent = v3(v3_length(along) / 2, 4 * game->scale, 0.1 * game->scale);
        def.rotation = quat_heading(along);
        def.offset = v3_add(v3_lerp(ends[0], ends[1], 0.5),
                            quat_rotate(def.rotation, v3(0, 0, -def.half_extent.z)));
    }
    return game->host->add_part(game->physics, body, &def);
}

void make_one_way(const stage *game, void *part) {
    if (game->world)
        must(game, game->host->one_way(game->world, part, v3(0, 0, 1)));
    else
        game->host->use_stock_one_way(game->physics, part);
}

void add_tiles(const stage *game, const level *map) {
    for (int i = 0; i < map->tile_count; i++)
        make_one_way(game, add_tile(game, game->ground, map->tiles[i]));
}

void *add_lift(const stage *game, wg_vec2 position, double half_width) {
    host_body def = {.type = WG_KINEMATIC,
                     .motion = {.position = to_engine(game, position), .rotation = QUAT_IDENTITY}};
    void *body = game->host->add_body(game->physics, &def);
    make_one_way(game, add_tile(game, body, (level_tile){{-half_width, 0}, {half_width, 0}}));
    return body;
}

static double half_height(actor_kind kind) {
    return kind == HERO ? HERO_HEIGHT / 2 : kind == ENEMY ? 0.5 : 0.4;
}

static wg_motion motion_at(const stage *game, actor_kind kind, wg_vec2 feet, wg_vec2 velocity) {
    return (wg_motion){to_engine(game, (wg_vec2){feet.x, feet.z + half_height(kind)}),
                       QUAT_IDENTITY, to_engine(game, velocity), V3_ZERO};
}

actor add_actor(const stage *game, actor_kind kind, wg_vec2 feet) {
    double half = half_height(kind) * game->scale, radius = HERO_RADIUS * game->scale;
    host_body def = {.type = WG_DYNAMIC,
                     .motion = motion_at(game, kind, feet, (wg_vec2){0, 0}),
                     .mass = 1,
                     .inertia = kind == CRATE ? 2 * half * half / 3 : INFINITY};
    actor who = {kind, game->host->add_body(game->physics, &def), NO_TILE};
    wg_vec3 axis[] = {v3(0, 0, radius - half), v3(0, 0, half - radius)};
    host_part capsule = {.kind = HOST_CAPSULE, .points = axis, .point_count = 2, .radius = radius};
    host_part box = {.half_extent = v3(half, half, half), .friction = kind == CRATE ? 0.6 : 0};
    game->host->add_part(game->physics, who.body, kind == HERO ? &capsule : &box);
    return who;
}

void place_actor(const stage *game, actor *who, wg_vec2 feet, wg_vec2 velocity) {
    wg_motion motion = motion_at(game, who->kind, feet, velocity);
    game->host->set_motion(game->physics, who->body, &motion);
    who->floor = NO_TILE;
}

void drop_actor(const stage *game, actor *who) {
    if (game->world)
        must(game, game->host->drop(game->world, who->body));
    else
        game->host->stock_drop(game->physics, who->body, STOCK_DROP);
    who->floor = NO_TILE;
}

static wg_motion motion_of(const stage *game, void *body) {
    wg_motion motion;
    game->host->get_motion(game->physics, body, &motion);
    return motion;
}

wg_vec2 position_of(const stage *game, void *body) {
    return from_engine(game, motion_of(game, body).position);
}

wg_vec2 velocity_of(const stage *game, void *body) {
    return from_engine(game, motion_of(game, body).velocity);
}

/* It also keeps a body in three dimensions from drifting off the tiles' sides. */
void steer(const stage *game, void *body, wg_vec2 velocity) {
    game->host->set_velocity(game->physics, body, to_engine(game, velocity));
}

/* Under its centre, and as low as its lowest point. */
wg_vec2 feet_of(const stage *game, const actor *who) {
    wg_motion motion = motion_of(game, who->body);
    wg_vec3 up = unrotated(motion.rotation, v3(0, 0, 1));
    wg_vec2 center = from_engine(game, motion.position);
    double depth = half_height(who->kind) * (fabs(up.x) + fabs(up.y) + fabs(up.z));
    return (wg_vec2){center.x, center.z - depth};
}

bool track_floor(const stage *game, const level *map, actor *who) {
    wg_motion motion = motion_of(game, who->body);
    wg_vec2 center = from_engine(game, motion.position), feet = feet_of(game, who);
    if (fabs(motion.position.y) > 3 * game->scale) { /* it is leaving by the side */
        who->floor = NO_TILE;
        return false;
    }
    who->floor = follow_surface(map, who->floor, center.x);
    double height =
        who->floor == NO_TILE ? -INFINITY : tile_height(&map->tiles[who->floor], center.x);
    bool fell = center.z < height;
    /* A capsule on a slope touches it near its middle, and a box at a corner. */
    double reach = who->kind == HERO ? 0.1 : half_height(who->kind);
    int under = tile_under(map, (wg_vec2){feet.x, feet.z + 0.015}, reach);
    if (fell || (under != NO_TILE && tile_height(&map->tiles[under], center.x) > height))
        who->floor = under;
    return fell;
}

void step_stage(void *data) {
    const stage *game = data;
    game->host->step(game->physics, game->world, FRAME);
    if (game->world)
        must(game, wg_update(game->world, FRAME));
}
