#include "costs.h"

#include "random.h"
#include "rigid_body.h"

#include <waygate/waygate.h>

static void add_room(const stage *game) {
    host_body room = {.type = WG_STATIC, .motion.rotation = QUAT_IDENTITY};
    for (int side = -1; side <= 1; side += 2) {
        room.shapes[room.shape_count++] = (host_shape){
            .half_extent = v3(2, 4, 10), .offset = v3(7 * side, 0, 0), .restitution = 1};
        room.shapes[room.shape_count++] = (host_shape){
            .half_extent = v3(9, 4, 2), .offset = v3(0, 0, 8 * side), .restitution = 1};
    }
    game->host->add_body(game->physics, &room);
}

static void add_gate(const stage *game, void *ball) {
    wg_gate gate = wg_gate_default();
    gate.from = (wg_vec2){-2.5, 0};
    gate.to = (wg_vec2){2.5, 0};
    gate.pass_dir = (wg_vec2){0, 1};
    wg_entity entity;
    must(game, wg_entity_create(game->world, NULL, &entity));
    must(game, wg_set_gate(game->world, entity, &gate));
    must(game, wg_entity_create(game->world, NULL, &entity));
    must(game, wg_add_tag(game->world, entity, "ball"));
    must(game, game->host->bind(game->world, entity, ball));
}

static void step_and_poll(void *data) {
    const stage *game = data;
    step_stage(data);
    for (wg_event event; game->world && wg_poll_event(game->world, &event, sizeof event);)
        continue;
}

/* The ball is launched afresh every two seconds, so that both sides play much the same game. */
void bounce_at_a_gate(stage_options options, step_runner *runner) {
    stage game = open_stage(options);
    add_room(&game);
    host_body def = {.motion = {.position = v3(0, 0.42, -3), .rotation = QUAT_IDENTITY},
                     .type = WG_DYNAMIC,
                     .mass = 1,
                     .inertia = 0.07,
                     .shape_count = 1,
                     .shapes = {{.radius = 0.42, .restitution = 0.9}}};
    void *ball = game.host->add_body(game.physics, &def);
    if (game.world)
        add_gate(&game, ball);
    else
        make_one_way(&game, add_tile(&game, game.ground, (level_tile){{-2.5, 0}, {2.5, 0}}));
    step_and_poll(&game);
    uint64_t random = 1;
    for (int frame = 0; frame < 6000; frame++) {
        if (frame % 120 == 0)
            steer(&game, ball, (wg_vec2){random_between(&random, -10, 10), 20});
        runner(step_and_poll, &game);
    }
    close_stage(&game);
}

typedef struct edit {
    const stage *game;
    void *part;
} edit;

static void add(void *data) {
    const edit *one = data;
    make_one_way(one->game, one->part);
}

static void take_away(void *data) {
    const edit *one = data;
    must(one->game, one->game->host->two_way(one->game->world, one->part));
}

static void update(void *data) {
    const stage *game = data;
    must(game, wg_update(game->world, FRAME));
}

/* Rows of 100 tiles, 3 apart. */
static level_tile tile_of_grid(int index, double raised) {
    int row = index / 100;
    wg_vec2 from = {index % 100, 3 * row + raised};
    return (level_tile){from, {from.x + 1, from.z}};
}

static stage open_grid(stage_options options, int count) {
    stage game = open_stage(options);
    for (int i = 0; i < count; i++)
        make_one_way(&game, add_tile(&game, game.ground, tile_of_grid(i, 0)));
    update(&game);
    return game;
}

void edit_platforms(stage_options options, int count, step_runner *runner) {
    stage game = open_grid(options, count);
    uint64_t random = 1;
    for (int i = 0; i < 100; i++) {
        level_tile tile = tile_of_grid(random_below(&random, count), 1.5);
        edit one = {&game, add_tile(&game, game.ground, tile)};
        runner(add, &one);
        update(&game);
        runner(take_away, &one);
        update(&game);
    }
    close_stage(&game);
}

void update_still_level(stage_options options, int count, step_runner *runner) {
    stage game = open_grid(options, count);
    runner(update, &game);
    close_stage(&game);
}
