/* What has happened in a game: printed a line at a time, with the latest kept for the screen. */
#ifndef GAMES_EVENT_LOG_H
#define GAMES_EVENT_LOG_H

#include <SDL.h>
#include <stdio.h>

enum {
    EVENT_LOG_LINES = 7,
    LINE_LENGTH = 256
};

typedef struct event_log {
    FILE *out;
    double time;                              /* seconds of play, pauses aside */
    char lines[EVENT_LOG_LINES][LINE_LENGTH]; /* newest first */
    char banner[LINE_LENGTH];
    double banner_until;
} event_log;

void event_log_add(event_log *log, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

/* A few words for the player, shown large for a moment and not printed. */
void event_log_announce(event_log *log, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

void event_log_draw_lines(const event_log *log, SDL_Renderer *renderer, SDL_FPoint at);
void event_log_draw_banner(const event_log *log, SDL_Renderer *renderer, SDL_FPoint center);

#endif
