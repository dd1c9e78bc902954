/* The running of a race: its start, its events, respawn, and quick saves. */
#include "race.h"

#include "autopilot.h"

#include <stdlib.h>
#include <waygate/ode.h>

static const binding bindings[] = {
    [THRUST] = {"thrust, brake", SDL_SCANCODE_W, 0},
    [BRAKE] = {NULL, SDL_SCANCODE_S, 0},
    [TURN_LEFT] = {"turn", SDL_SCANCODE_LEFT, 0},
    [TURN_RIGHT] = {NULL, SDL_SCANCODE_RIGHT, 0},
    [NOSE_UP] = {"climb, dive", SDL_SCANCODE_UP, 0},
    [NOSE_DOWN] = {NULL, SDL_SCANCODE_DOWN, 0},
    [ROLL_LEFT] = {"roll", SDL_SCANCODE_Q, 0},
    [ROLL_RIGHT] = {NULL, SDL_SCANCODE_E, 0},
    [SLIDE_LEFT] = {"slide", SDL_SCANCODE_A, 0},
    [SLIDE_RIGHT] = {NULL, SDL_SCANCODE_D, 0},
    [RISE] = {"rise, sink", SDL_SCANCODE_R, 0},
    [SINK] = {NULL, SDL_SCANCODE_F, 0},
    [RESPAWN] = {"respawn", SDL_SCANCODE_SPACE, 0},
    [QUICK_SAVE] = {"save, load", SDL_SCANCODE_F5, 0},
    [QUICK_LOAD] = {NULL, SDL_SCANCODE_F9, 0},
    [RESTART] = {"restart", SDL_SCANCODE_RETURN, 0},
};

pose pose_of(wg_world *world, wg_entity entity) {
    wg_motion motion;
    must(world, wg_get_motion(world, entity, &motion));
    return (pose){from_wg(motion.position), from_wg_quat(motion.rotation)};
}

wg_progress progress_of(wg_world *world, wg_entity racer) {
    wg_progress progress;
    must(world, wg_get_progress(world, racer, &progress, sizeof progress));
    return progress;
}

static vec3s tail_of(const race *self, const ship *flying) {
    pose now = pose_of(self->world, flying->entity);
    return placed(now.position, now.rotation, xyz(0, 0, -SHIP_SIZE.z / 2));
}

/* After a jump, neither the wake nor the camera should sweep across the gap. */
static void cut_to(race *self, int index) {
    ship *moved = &self->ships[index];
    for (int i = 0; i < WAKE_LENGTH; i++)
        moved->wake[i] = tail_of(self, moved);
    if (index == 0)
        self->view = pose_of(self->world, moved->entity).rotation;
}

static void take_world(race *self, wg_world *world, int pause_seconds) {
    wg_world_destroy(self->world);
    self->world = world;
    self->pause = pause_seconds * TICKS_PER_SECOND;
    for (int i = 0; i < SHIPS; i++) {
        self->ships[i].entity = wg_entity_find(world, ship_names[i]);
        cut_to(self, i);
    }
    ghost_enter(self);
}

static wg_world *new_world(void) {
    wg_world *world = must_exist(wg_world_create());
    must(world, wg_use_backend(world, wg_ode_backend()));
    return world;
}

static void restart(race *self) {
    wg_world *world = new_world();
    course_build(world);
    take_world(self, world, 0);
    event_log_add(self->log, "race.started");
}

static void *create(const settings *chosen, event_log *log) {
    wg_ode_silence();
    race *self = must_exist(calloc(1, sizeof *self));
    self->log = log;
    self->self_play.random = chosen->seed;
    if (chosen->save_path)
        self->save_path = must_exist(SDL_strdup(chosen->save_path));
    restart(self);
    return self;
}

static void destroy(void *state) {
    race *self = state;
    wg_world_destroy(self->world);
    wg_ghost_free(self->ghost);
    SDL_free(self->save_path);
    free(self);
}

/* Asking SDL for the user's data folder creates it, so that waits for the first save or load. */
static const char *save_path(race *self) {
    if (!self->save_path) {
        char *folder = SDL_GetPrefPath(NULL, "waygate");
        SDL_asprintf(&self->save_path, "%srace-quicksave.json", folder ? folder : "");
        SDL_free(folder);
    }
    return must_exist(self->save_path);
}

static void quick_save(race *self) {
    if (wg_save_file(self->world, save_path(self)) == WG_OK) {
        event_log_add(self->log, "race.saved %s", save_path(self));
        event_log_announce(self->log, "saved");
    } else {
        event_log_add(self->log, "race.notSaved %s", wg_error(self->world));
        event_log_announce(self->log, "cannot write the quick save");
    }
}

/* Why a world cannot be played, or NULL. A save is a scene, which anyone can edit or replace. */
static const char *fault_in(wg_world *world) {
    for (int i = 0; i < SHIPS; i++) {
        wg_entity entity = wg_entity_find(world, ship_names[i]);
        wg_progress progress;
        autopilot pilot;
        if (entity == WG_NO_ENTITY)
            return "a ship of this race is missing from the file";
        if (wg_get_progress(world, entity, &progress, sizeof progress) != WG_OK ||
            wg_apply_force(world, entity, (wg_vec3){0}) != WG_OK ||
            (i > 0 && autopilot_read(world, entity, &pilot) != WG_OK))
            return wg_error(world);
    }
    return wg_entity_count(world) > COURSE_ENTITIES ? "the file has too many entities" : NULL;
}

static void quick_load(race *self) {
    wg_world *world = new_world();
    const char *fault =
        wg_load_file(world, save_path(self), NULL) == WG_OK ? fault_in(world) : wg_error(world);
    if (fault) {
        event_log_add(self->log, "race.notLoaded %s", fault);
        event_log_announce(self->log, "cannot load the quick save");
        wg_world_destroy(world);
        return;
    }
    take_world(self, world, 1);
    event_log_add(self->log, "race.loaded %s", save_path(self));
    event_log_announce(self->log, "loaded");
}

static void obey(race *self, actions pressed) {
    if (pressed & ACTION(RESTART))
        restart(self);
    if (pressed & ACTION(QUICK_SAVE))
        quick_save(self);
    if (pressed & ACTION(QUICK_LOAD))
        quick_load(self);
    if (pressed & ACTION(RESPAWN)) {
        must(self->world, wg_respawn(self->world, self->ships[0].entity));
        cut_to(self, 0);
        event_log_add(self->log, "race.respawned");
    }
}

static void report(race *self, const wg_event *event) {
    const char *what = wg_event_name(event->type);
    const char *who = wg_entity_name(self->world, event->player);
    if (event->type == WG_EVENT_LAP_COMPLETED)
        event_log_add(self->log, "%s %s %d %.3f", what, who, event->lap, event->lap_time);
    else if (event->type == WG_EVENT_TRACK_COMPLETED)
        event_log_add(self->log, "%s %s %.3f", what, who,
                      progress_of(self->world, event->player).running_time);
    else
        event_log_add(self->log, "%s %s %s", what, who, wg_entity_name(self->world, event->entity));

    if (event->player != self->ships[0].entity)
        return;
    if (event->type == WG_EVENT_MISSED)
        event_log_announce(self->log, "missed! turn back or respawn");
    if (event->type == WG_EVENT_LAP_COMPLETED) {
        event_log_announce(self->log, "lap %d: %.2f", event->lap, event->lap_time);
        ghost_update(self);
    }
}

static void follow(race *self) {
    for (int i = 0; i < SHIPS; i++) {
        vec3s *wake = self->ships[i].wake;
        if (wg_frame(self->world) % 3 == 0)
            SDL_memmove(wake + 1, wake, (WAKE_LENGTH - 1) * sizeof *wake);
        wake[0] = tail_of(self, &self->ships[i]);
    }
    versors rotation = pose_of(self->world, self->ships[0].entity).rotation;
    self->view = glms_quat_nlerp(self->view, rotation, 9 * (float)TICK);
}

static void tick(void *state, controls input) {
    race *self = state;
    obey(self, input.pressed);
    self->thrusting = input.held & ACTION(THRUST);
    if (self->pause > 0) {
        self->pause--;
        return;
    }
    bool waiting = progress_of(self->world, self->ships[0].entity).countdown > 0;
    fly_by_keys(self->world, self->ships[0].entity, waiting ? 0 : input.held);
    course_move(self->world, wg_time(self->world) + TICK);
    for (int i = 1; i < SHIPS; i++) {
        autopilot pilot;
        must(self->world, autopilot_read(self->world, self->ships[i].entity, &pilot));
        must(self->world, autopilot_fly(self->world, self->ships[i].entity, &pilot, TICK));
    }
    must(self->world, wg_step(self->world, TICK));
    wg_event event;
    while (wg_poll_event(self->world, &event, sizeof event))
        report(self, &event);
    follow(self);
}

static void draw(void *state, SDL_Renderer *renderer) {
    camera lens = race_draw_scene(state, renderer);
    ghost_draw(state, &lens);
    race_draw_hud(state, &lens);
}

const game race_game = {
    .name = "race",
    .bindings = bindings,
    .binding_count = COUNT_OF(bindings),
    .keys_at = {28, 406},
    .saves = true,
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .self_play = race_self_play,
    .draw = draw,
};
