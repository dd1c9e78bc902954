#include "trials.h"

#include "random.h"

static const wg_vec2 at_rest = {0, 0};

static void run_a_frame(stage *game, const actor *hero, double speed) {
    steer(game, hero->body, (wg_vec2){speed, velocity_of(game, hero->body).z});
    step_stage(game);
}

static bool is_stopped(const stage *game, const actor *hero, double speed) {
    return velocity_of(game, hero->body).x / speed < 0.1;
}

/* Stands the hero there, and gives the tile that it ends on. */
static int stand(stage *game, const level *map, actor *hero, wg_vec2 place) {
    place_actor(game, hero, (wg_vec2){place.x, place.z + 0.06}, at_rest);
    for (int frame = 0; frame < 16; frame++)
        run_a_frame(game, hero, 0);
    wg_vec2 feet = feet_of(game, hero);
    return tile_under(map, (wg_vec2){feet.x, feet.z + 0.05}, 0);
}

static bool drops_once(stage *game, const level *map, actor *hero, int floor, double speed) {
    run_a_frame(game, hero, speed);
    drop_actor(game, hero);
    bool through = false;
    for (int frame = 0, stopped = 0; frame < 45; frame++) {
        run_a_frame(game, hero, speed);
        stopped = speed != 0 && is_stopped(game, hero, speed) ? stopped + 1 : 0;
        if (stopped == 3 || (through && track_floor(game, map, hero)))
            return false;
        wg_vec2 feet = feet_of(game, hero);
        floor = follow_surface(map, floor, feet.x);
        through |= floor == NO_TILE || feet.z < tile_height(&map->tiles[floor], feet.x) - 0.1;
    }
    return through;
}

trial_score try_drops(const level *map, stage_options options, bool running) {
    stage game = open_stage(options);
    add_tiles(&game, map);
    actor hero = add_actor(&game, HERO, at_rest);
    trial_score score = {0};
    for (; score.tried < 2 * map->tile_count; score.tried++) {
        const level_tile *tile = &map->tiles[score.tried / 2];
        double way = score.tried % 2 ? -1 : 1;
        double x = (tile->from.x + tile->to.x) / 2 - 0.2 * way;
        int floor = stand(&game, map, &hero, (wg_vec2){x, tile_height(tile, x)});
        score.failed += !drops_once(&game, map, &hero, floor, running ? way * RUNNING : 0);
    }
    close_stage(&game);
    return score;
}

/* It meets the end with anything from its feet to its chest. */
static bool passes_end(stage *game, actor *hero, wg_vec2 end, double way, uint64_t *random) {
    wg_vec2 velocity = {way * RUNNING, random_between(random, 2, 10)};
    place_actor(game, hero, (wg_vec2){end.x - 1.5 * way, end.z - 1.1}, velocity);
    for (int frame = 0; frame < 15; frame++) {
        step_stage(game);
        if (is_stopped(game, hero, velocity.x))
            return false;
    }
    return true;
}

trial_score try_ends(const level *map, stage_options options) {
    stage game = open_stage(options);
    add_tiles(&game, map);
    actor hero = add_actor(&game, HERO, at_rest);
    trial_score score = {0};
    uint64_t random = 1;
    for (int i = 0; i < 2 * map->tile_count; i++) {
        double way = i % 2 ? -1 : 1;
        wg_vec2 end = way > 0 ? map->tiles[i / 2].from : map->tiles[i / 2].to;
        if (follow_surface(map, i / 2, end.x - 0.01 * way) != NO_TILE)
            continue;
        score.tried++;
        score.failed += !passes_end(&game, &hero, end, way, &random);
    }
    close_stage(&game);
    return score;
}

static bool lands_on_lift(stage_options options, double speed, double lift_speed) {
    stage game = open_stage(options);
    void *lift = add_lift(&game, at_rest, 1);
    steer(&game, lift, (wg_vec2){0, lift_speed});
    actor hero = add_actor(&game, HERO, (wg_vec2){0, 7});
    steer(&game, hero.body, (wg_vec2){0, -speed});
    for (int frame = 0; frame < 60; frame++)
        step_stage(&game);
    bool landed = feet_of(&game, &hero).z > position_of(&game, lift).z - 0.1;
    close_stage(&game);
    return landed;
}

trial_score try_fast_falls(stage_options options) {
    trial_score score = {0};
    for (int speed = 20; speed <= 140; speed += 10)
        for (int lift_speed = -3; lift_speed <= 3; lift_speed += 3, score.tried++)
            score.failed += !lands_on_lift(options, speed, lift_speed);
    return score;
}
