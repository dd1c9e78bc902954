/* What the games share: keys, the fixed tick, self-play and the event log. */
#ifndef GAMES_APP_H
#define GAMES_APP_H

#include "event_log.h"
#include "paint.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

enum {
    TICKS_PER_SECOND = 120
};
#define TICK (1.0 / TICKS_PER_SECOND)

/* A bit for each of a game's actions, in the order of its bindings. */
typedef uint32_t actions;
#define ACTION(index) ((actions)1 << (index))

typedef struct controls {
    actions held;
    actions pressed; /* since the last tick */
} controls;

typedef struct binding {
    const char *label; /* NULL shares the row of the binding before */
    SDL_Scancode key, other_key;
} binding;

typedef struct settings {
    uint32_t seed;
    const char *save_path; /* NULL for the user's data folder */
} settings;

typedef struct game {
    const char *name;
    const binding *bindings;
    int binding_count;
    SDL_FPoint keys_at; /* where the list of keys is shown */
    bool saves;
    void *(*create)(const settings *chosen, event_log *log);
    void (*destroy)(void *state);
    void (*tick)(void *state, controls input);
    /* What a player would hold down now. It reaches the game as key events, like a person's. */
    actions (*self_play)(void *state);
    void (*draw)(void *state, SDL_Renderer *renderer);
} game;

typedef struct app {
    const game *game;
    void *state;
    event_log log;
    bool down[SDL_NUM_SCANCODES];
    actions pressed;
    actions self_held;
    bool self_playing, paused, quit;
} app;

/* SDL's events must be running, and `self` must not move. The log is copied to `out`. */
void app_open(app *self, const game *which, const settings *chosen, FILE *out);
void app_close(app *self);

/* Reads SDL's events and, unless paused, runs one tick. */
void app_tick(app *self);
void app_draw(app *self, SDL_Renderer *renderer);

void push_key(SDL_Scancode key, bool down);

/* A whole program: options, a window or none, and the loop. Returns the exit status. */
int launch(const game *which, int argc, char **argv);

/* These end the program with the cause: the games pass waygate nothing that it should refuse. */
void must(const wg_world *world, wg_status status);
void *must_exist(void *allocation);

/* From 0 up to 1, the same on every machine. */
static inline float next_random(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return (float)(*state >> 8) / (float)(1 << 24);
}

#endif
