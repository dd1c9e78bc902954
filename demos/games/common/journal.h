/* What has happened in a game: printed a line at a time, with the latest kept for the screen. */
#ifndef GAMES_JOURNAL_H
#define GAMES_JOURNAL_H

#include <SDL.h>
#include <stdio.h>

enum {
    JOURNAL_LINES = 7,
    LINE_LENGTH = 256
};

typedef struct journal {
    FILE *out;
    double time;                            /* seconds of play, pauses aside */
    char lines[JOURNAL_LINES][LINE_LENGTH]; /* newest first */
    char banner[LINE_LENGTH];
    double banner_until;
} journal;

void journal_add(journal *log, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

/* A few words for the player, shown large for a moment and not printed. */
void journal_announce(journal *log, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

void journal_draw_lines(const journal *log, SDL_Renderer *renderer, SDL_FPoint at);
void journal_draw_banner(const journal *log, SDL_Renderer *renderer, SDL_FPoint center);

#endif
