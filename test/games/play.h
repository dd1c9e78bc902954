/* Plays a game through SDL's event queue, as a keyboard would, and reads what it prints. */
#ifndef TEST_PLAY_H
#define TEST_PLAY_H

#include "app.h"
#include "support.h"

extern app playing;

/* These return and free the game's state. `save_path` may be NULL. */
void *start_game(const game *which, uint32_t seed, const char *save_path);
void stop_game(void);

void run_for(double seconds);
void hold(SDL_Scancode key, double seconds);

/* Down and up again before one tick. */
void tap(SDL_Scancode key);

/* How often this text has been printed. */
int printed(const char *text);

/* Draws a frame, and counts the pixels near a colour. */
int pixels_like(SDL_Color color);

#endif
