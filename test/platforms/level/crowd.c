#include "crowd.h"

#include "random.h"

#define LIFT_SPEED 3.0
#define WALKING 3.0

enum {
    CRATES = 20,
    SETTLING_FRAMES = 120
};

typedef struct member {
    actor who;
    wg_vec2 start;
    double heading;    /* -1 or 1 */
    int dropping_left; /* frames in which no floor is expected to hold it */
} member;

typedef struct crowd {
    const level *map;
    stage game;
    uint64_t random;
    double bottom; /* a body that falls below this starts again */
    member members[MOST_WALKERS + CRATES];
    int count;
    void *lifts[MOST_LIFTS];
} crowd;

static void gather(crowd *all) {
    const level *map = all->map;
    for (int i = 0; i < map->walker_count + CRATES; i++) {
        const level_tile *tile = &map->tiles[random_below(&all->random, map->tile_count)];
        double x = (tile->from.x + tile->to.x) / 2;
        bool walks = i < map->walker_count;
        wg_vec2 start = walks ? map->starts[i] : (wg_vec2){x, tile_height(tile, x) + 0.3};
        actor who = add_actor(&all->game, i == 0 ? HERO : walks ? ENEMY : CRATE, start);
        all->members[all->count++] = (member){who, start, i % 2 ? -1 : 1, 0};
    }
    for (int i = 0; i < map->lift_count; i++)
        all->lifts[i] = add_lift(&all->game, map->lifts[i].from, map->lifts[i].half_width);
    all->bottom = INFINITY;
    for (int i = 0; i < map->tile_count; i++)
        all->bottom = fmin(all->bottom, map->tiles[i].from.z - 5);
}

static void move_lifts(const crowd *all, int frame) {
    for (int i = 0; i < all->map->lift_count; i++) {
        const level_lift *lift = &all->map->lifts[i];
        wg_vec2 way = {lift->to.x - lift->from.x, lift->to.z - lift->from.z};
        int frames = 1 + (int)(hypot(way.x, way.z) / LIFT_SPEED / FRAME);
        double rate = (frame / frames % 2 ? -1 : 1) / (frames * FRAME);
        if (frame % frames == 0)
            steer(&all->game, all->lifts[i], (wg_vec2){way.x * rate, way.z * rate});
    }
}

static bool once_in(crowd *all, double seconds) {
    return random_between(&all->random, 0, seconds) < FRAME;
}

/* An enemy turns back at the end of its ledge, and the hero runs off it. */
static void walk(crowd *all, member *one) {
    actor *who = &one->who;
    wg_vec2 feet = feet_of(&all->game, who), velocity = velocity_of(&all->game, who->body);
    bool grounded = who->floor != NO_TILE && fabs(velocity.z) < 0.6 * RUNNING &&
                    feet.z < tile_height(&all->map->tiles[who->floor], feet.x) + 0.3;
    bool at_end = grounded && who->kind == ENEMY &&
                  follow_surface(all->map, who->floor, feet.x + one->heading / 4) == NO_TILE;
    if (once_in(all, 3) || at_end)
        one->heading = -one->heading;
    velocity.x = one->heading * (who->kind == HERO ? RUNNING : WALKING);
    bool jumps = once_in(all, 2) && grounded && one->dropping_left == 0;
    if (jumps)
        velocity.z = random_between(&all->random, 8, 18);
    steer(&all->game, who->body, velocity);
    if (who->kind == HERO && once_in(all, 2) && grounded && !jumps) {
        drop_actor(&all->game, who);
        one->dropping_left = 30;
    }
}

static bool has_fallen_through(crowd *all, member *one) {
    if (position_of(&all->game, one->who.body).z < all->bottom)
        place_actor(&all->game, &one->who, one->start, (wg_vec2){0, 0});
    if (one->dropping_left == 0)
        return track_floor(&all->game, all->map, &one->who);
    one->dropping_left--;
    return false;
}

int play_crowd(const level *map, stage_options options, int frames, step_runner *runner) {
    crowd all = {.map = map, .game = open_stage(options), .random = 1};
    add_tiles(&all.game, map);
    gather(&all);
    int fallen = 0;
    for (int frame = 0; frame < SETTLING_FRAMES + frames; frame++) {
        move_lifts(&all, frame);
        for (int i = 0; i < map->walker_count; i++)
            walk(&all, &all.members[i]);
        if (runner && frame >= SETTLING_FRAMES)
            runner(step_stage, &all.game);
        else
            step_stage(&all.game);
        for (int i = 0; i < all.count; i++)
            fallen += has_fallen_through(&all, &all.members[i]);
    }
    close_stage(&all.game);
    return fallen;
}
