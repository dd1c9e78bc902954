/* The rules, and all that the game asks of waygate apart from drawing. */
#include "pinball.h"

#include <stdlib.h>
#include <waygate/chipmunk.h>

enum {
    STEPS_PER_TICK = 4
};
enum {
    GATE_POINTS = 500,
    ORBIT_POINTS = 2500,
    MULTIBALL_POINTS = 10000
};

static const binding bindings[] = {
    [FLIP_LEFT] = {"left flipper", SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
    [FLIP_RIGHT] = {"right flipper", SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
    [PLUNGE] = {"pull, let go", SDL_SCANCODE_SPACE, SDL_SCANCODE_DOWN},
    [ADD_BALL] = {"add a ball", SDL_SCANCODE_M, 0},
    [HOLD_GATES] = {"lift gates", SDL_SCANCODE_G, 0},
    [NEW_GAME] = {"new game", SDL_SCANCODE_RETURN, 0},
};

static wg_entity add_gate(wg_world *world, const char *name, segment span, wg_vec2 pass_dir) {
    wg_gate gate = wg_gate_default();
    must(world, wg_gate_scale(&gate, BALL_RADIUS));
    gate.from = (wg_vec2){span.a.x, span.a.y};
    gate.to = (wg_vec2){span.b.x, span.b.y};
    gate.pass_dir = pass_dir;
    gate.balls = WG_BALLS_EACH;
    gate.color = (wg_color){1, 0.82, 0.25};
    wg_entity entity = WG_NO_ENTITY;
    must(world, wg_entity_create(world, name, &entity));
    must(world, wg_set_gate(world, entity, &gate));
    return entity;
}

static void attach_gates(pinball *self) {
    static const char *const lane_names[LANES] = {"Lane_G", "Lane_A", "Lane_T", "Lane_E"};
    const wg_vec2 up = {0, -1};
    const wg_vec2 down = {0, 1};
    wg_world *world = self->world = must_exist(wg_world_create());
    must(world, wg_chipmunk_attach(world, self->table.space));
    for (int i = 0; i < LANES; i++)
        self->gates[i] = add_gate(world, lane_names[i], self->table.lanes[i], down);
    self->gates[SHOOTER_GATE] = add_gate(world, "Shooter", self->table.shooter_exit, up);
    self->gates[ORBIT_GATE] = add_gate(world, "Orbit", self->table.orbit_exit, up);
}

static void add_ball(pinball *self) {
    ball *added = &self->balls[self->ball_count++];
    added->body = table_add_ball(&self->table);
    for (int i = 0; i < TRAIL_LENGTH; i++)
        added->trail[i] = cpBodyGetPosition(added->body);
    char name[32];
    SDL_snprintf(name, sizeof name, "Ball_%d", ++self->balls_made);
    must(self->world, wg_entity_create(self->world, name, &added->entity));
    must(self->world, wg_add_tag(self->world, added->entity, "ball"));
    must(self->world, wg_chipmunk_bind(self->world, added->entity, added->body));
}

static void remove_ball(pinball *self, int index) {
    must(self->world, wg_entity_remove(self->world, self->balls[index].entity));
    table_remove_ball(&self->table, self->balls[index].body);
    self->balls[index] = self->balls[--self->ball_count];
}

static void new_game(pinball *self) {
    while (self->ball_count > 0)
        remove_ball(self, 0);
    self->turn = 1;
    self->balls_waiting = 1;
    self->score = 0;
    SDL_zeroa(self->lit);
    SDL_zeroa(self->targets_hit);
    event_log_add(self->log, "game.started");
}

static void *create(const settings *chosen, event_log *log) {
    pinball *self = must_exist(calloc(1, sizeof *self));
    self->log = log;
    self->random = chosen->seed;
    table_build(&self->table);
    attach_gates(self);
    new_game(self);
    return self;
}

static void destroy(void *state) {
    pinball *self = state;
    while (self->ball_count > 0)
        remove_ball(self, 0);
    wg_world_destroy(self->world); /* before the space that it borrowed */
    table_destroy(&self->table);
    free(self);
}

bool pinball_over(const pinball *self) {
    return self->turn > BALLS_PER_GAME;
}

static void award(pinball *self, long points) {
    self->score += points * self->ball_count;
    self->best_score = SDL_max(self->best_score, self->score);
}

static void queue_balls(pinball *self, int count) {
    self->balls_waiting = SDL_min(self->balls_waiting + count, MAX_BALLS - self->ball_count);
}

/* The index of the first that is false, or `count`. */
static int first_unset(const bool *flags, int count) {
    int index = 0;
    while (index < count && flags[index])
        index++;
    return index;
}

static void light_lane(pinball *self, int lane) {
    self->lit[lane] = true;
    if (first_unset(self->lit, LANES) < LANES)
        return;
    SDL_zeroa(self->lit);
    award(self, MULTIBALL_POINTS);
    queue_balls(self, 2);
    event_log_add(self->log, "multiball.started");
    event_log_announce(self->log, "multiball!");
}

/* A gate also shuts for a ball that came round it, which earns nothing. */
static void score_passes(pinball *self) {
    wg_event event;
    while (wg_poll_event(self->world, &event, sizeof event)) {
        if (event.type != WG_EVENT_PASSED || !event.crossed)
            continue;
        event_log_add(self->log, "%s %s %s", wg_event_name(event.type),
                      wg_entity_name(self->world, event.entity),
                      wg_entity_name(self->world, event.ball));
        bool orbit = event.entity == self->gates[ORBIT_GATE];
        award(self, orbit ? ORBIT_POINTS : GATE_POINTS);
        if (orbit)
            light_lane(self, first_unset(self->lit, LANES));
        for (int lane = 0; lane < LANES; lane++)
            if (event.entity == self->gates[lane])
                light_lane(self, lane);
    }
}

static void score_kicks(pinball *self) {
    static const long points[] = {[BUMPER] = 100, [SLINGSHOT] = 10, [TARGET] = 250};
    for (int i = 0; i < KICKERS; i++) {
        kicker *struck = &self->table.kickers[i];
        if (!struck->hit)
            continue;
        struck->hit = false;
        award(self, points[struck->kind]);
        if (struck->kind == TARGET)
            self->targets_hit[i - (KICKERS - TARGETS)] = true;
    }
    if (first_unset(self->targets_hit, TARGETS) == TARGETS) {
        SDL_zeroa(self->targets_hit);
        event_log_add(self->log, "targets.completed");
        light_lane(self, first_unset(self->lit, LANES));
    }
}

static void end_turn(pinball *self) {
    self->turn++;
    if (pinball_over(self)) {
        event_log_add(self->log, "game.over %ld", self->score);
        return;
    }
    self->balls_waiting = 1;
    event_log_announce(self->log, "ball %d", self->turn);
}

static void drain_balls(pinball *self) {
    for (int i = self->ball_count - 1; i >= 0; i--) {
        if (cpBodyGetPosition(self->balls[i].body).y < TABLE_BOTTOM)
            continue;
        event_log_add(self->log, "ball.drained %s",
                      wg_entity_name(self->world, self->balls[i].entity));
        remove_ball(self, i);
        if (self->ball_count + self->balls_waiting == 0)
            end_turn(self);
    }
}

/* Whether a ball is in the shooter lane, nearer the plunger than `y`. */
static bool ball_in_lane(const pinball *self, double y) {
    for (int i = 0; i < self->ball_count; i++) {
        cpVect position = cpBodyGetPosition(self->balls[i].body);
        if (position.x > SHOOTER_LEFT && position.y > y)
            return true;
    }
    return false;
}

bool pinball_wants_pull(const pinball *self) {
    return ball_in_lane(self, PLUNGER_Y - 1) && plunger_pull(&self->table) < self->launch_pull;
}

static void serve(pinball *self) {
    if (self->balls_waiting == 0 || ball_in_lane(self, 0))
        return;
    self->balls_waiting--;
    self->launch_pull = 0.3 + 0.65 * next_random(&self->random);
    add_ball(self);
}

/* The flippers move the lit letters, so a player can put an unlit one under the ball. */
static void shift_lights(pinball *self, int by) {
    bool before[LANES];
    SDL_memcpy(before, self->lit, sizeof before);
    for (int i = 0; i < LANES; i++)
        self->lit[(i + by + LANES) % LANES] = before[i];
}

static void obey(pinball *self, controls input) {
    if (input.pressed & ACTION(NEW_GAME))
        new_game(self);
    if (input.pressed & ACTION(ADD_BALL) && !pinball_over(self))
        queue_balls(self, 1);
    if (input.pressed & ACTION(FLIP_LEFT))
        shift_lights(self, -1);
    if (input.pressed & ACTION(FLIP_RIGHT))
        shift_lights(self, 1);
    if (input.pressed & ACTION(HOLD_GATES)) {
        self->gates_held = !self->gates_held;
        for (int i = 0; i < GATES; i++)
            must(self->world, wg_gate_hold_open(self->world, self->gates[i], self->gates_held));
        event_log_add(self->log, self->gates_held ? "gates.lifted" : "gates.dropped");
    }
}

static void tick(void *state, controls input) {
    pinball *self = state;
    obey(self, input);
    serve(self);
    bool multiball = self->ball_count > 1; /* the player is busy, so the machine launches */
    table_input moves = {
        .flip = {input.held & ACTION(FLIP_LEFT), input.held & ACTION(FLIP_RIGHT)},
        .pull = input.held & ACTION(PLUNGE) || (multiball && pinball_wants_pull(self)),
    };
    for (int i = 0; i < STEPS_PER_TICK; i++) {
        table_step(&self->table, moves, TICK / STEPS_PER_TICK);
        must(self->world, wg_update(self->world, TICK / STEPS_PER_TICK));
    }
    score_passes(self);
    score_kicks(self);
    drain_balls(self);
    for (int i = 0; i < self->ball_count; i++) {
        cpVect *trail = self->balls[i].trail;
        SDL_memmove(trail + 1, trail, (TRAIL_LENGTH - 1) * sizeof *trail);
        trail[0] = cpBodyGetPosition(self->balls[i].body);
    }
}

const game pinball_game = {
    .name = "pinball",
    .bindings = bindings,
    .binding_count = COUNT_OF(bindings),
    .keys_at = {36, 472},
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .self_play = pinball_self_play,
    .draw = pinball_draw,
};
