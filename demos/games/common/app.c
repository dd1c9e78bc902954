#include "app.h"

#include <stdlib.h>

enum {
    APP_SELF_PLAY,
    APP_PAUSE,
    APP_QUIT
};

static const binding app_bindings[] = {
    [APP_SELF_PLAY] = {"self-play", SDL_SCANCODE_TAB, 0},
    [APP_PAUSE] = {"pause", SDL_SCANCODE_P, 0},
    [APP_QUIT] = {"quit", SDL_SCANCODE_ESCAPE, 0},
};

void must(const wg_world *world, wg_status status) {
    if (status == WG_OK)
        return;
    fprintf(stderr, "waygate: %s\n", wg_error(world));
    exit(EXIT_FAILURE);
}

void *must_exist(void *allocation) {
    if (allocation)
        return allocation;
    fputs("out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void app_open(app *self, const game *which, const settings *chosen, FILE *out) {
    *self = (app){.game = which, .log.out = out};
    self->state = which->create(chosen, &self->log);
}

void app_close(app *self) {
    self->game->destroy(self->state);
}

void push_key(SDL_Scancode key, bool down) {
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = key}};
    SDL_PushEvent(&event);
}

static void play_by_keys(app *self) {
    actions wanted = self->self_playing ? self->game->self_play(self->state) : 0;
    for (int i = 0; i < self->game->binding_count; i++)
        if ((wanted ^ self->self_held) & ACTION(i))
            push_key(self->game->bindings[i].key, wanted & ACTION(i));
    self->self_held = wanted;
}

static void press(app *self, SDL_Scancode key) {
    self->self_playing ^= key == app_bindings[APP_SELF_PLAY].key;
    self->paused ^= key == app_bindings[APP_PAUSE].key;
    self->quit |= key == app_bindings[APP_QUIT].key;
    for (int i = 0; i < self->game->binding_count; i++)
        if (key == self->game->bindings[i].key || key == self->game->bindings[i].other_key)
            self->pressed |= ACTION(i);
}

static void read_events(app *self) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        self->quit |= event.type == SDL_QUIT;
        if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP)
            continue;
        SDL_Scancode key = event.key.keysym.scancode;
        if (event.key.repeat || key == SDL_SCANCODE_UNKNOWN)
            continue;
        self->down[key] = event.type == SDL_KEYDOWN;
        if (self->down[key])
            press(self, key);
    }
}

void app_tick(app *self) {
    if (!self->paused)
        play_by_keys(self);
    read_events(self);

    /* A key that went down and up between two ticks counts as held for one. */
    controls input = {.held = self->pressed, .pressed = self->pressed};
    self->pressed = 0;
    if (self->paused)
        return;
    for (int i = 0; i < self->game->binding_count; i++)
        if (self->down[self->game->bindings[i].key] ||
            self->down[self->game->bindings[i].other_key])
            input.held |= ACTION(i);
    self->log.time += TICK;
    self->game->tick(self->state, input);
}

/* Keys are bound by position, and named as the user's layout names them if the font can. */
static const char *key_name(SDL_Scancode key) {
    const char *name = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    return font_has(name[0]) ? name : SDL_GetScancodeName(key);
}

/* Returns the width that it took. */
static float draw_key(const app *self, SDL_Renderer *renderer, SDL_Scancode key, SDL_FPoint at) {
    if (key == SDL_SCANCODE_UNKNOWN)
        return 0;
    const char *name = key_name(key);
    bool down = self->down[key];
    SDL_FRect cap = {at.x, at.y - 5, text_width(name, 9) + 12, 19};
    paint_rect(renderer, cap, down ? GOLD : (SDL_Color){44, 54, 92, 220});
    paint_text(renderer, (SDL_FPoint){at.x + 6, at.y}, 9, ALIGN_LEFT, down ? NIGHT : WHITE, "%s",
               name);
    return cap.w + 4;
}

/* Moves `at` down past the rows. */
static void draw_keys(const app *self, SDL_Renderer *renderer, const binding *bindings, int count,
                      SDL_FPoint *at) {
    float x = 0;
    for (int i = 0; i < count; i++) {
        if (bindings[i].label) {
            at->y += 23;
            x = at->x + 130;
            paint_text(renderer, *at, 9, ALIGN_LEFT, MIST, "%s", bindings[i].label);
        }
        x += draw_key(self, renderer, bindings[i].key, (SDL_FPoint){x, at->y});
        x += draw_key(self, renderer, bindings[i].other_key, (SDL_FPoint){x, at->y});
    }
}

void app_draw(app *self, SDL_Renderer *renderer) {
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, NIGHT.r, NIGHT.g, NIGHT.b, NIGHT.a);
    SDL_RenderClear(renderer);
    self->game->draw(self->state, renderer);

    SDL_FPoint at = self->game->keys_at;
    draw_keys(self, renderer, self->game->bindings, self->game->binding_count, &at);
    draw_keys(self, renderer, app_bindings, COUNT_OF(app_bindings), &at);
    if (self->paused) {
        paint_rect(renderer, (SDL_FRect){0, 310, SCREEN_WIDTH, 100}, faded(NIGHT, 0.8F));
        paint_text(renderer, (SDL_FPoint){SCREEN_WIDTH / 2.0F, 340}, 40, ALIGN_CENTER, WHITE,
                   "paused");
    } else if (self->self_playing) {
        paint_text(renderer, (SDL_FPoint){SCREEN_WIDTH - 28, SCREEN_HEIGHT - 28}, 9, ALIGN_RIGHT,
                   GOLD, "self-play: press tab to take over");
    }
}
