#include "play.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

app playing;
static char *output;
static size_t output_size;

void *start_game(const game *which, uint32_t seed, const char *save_path) {
    ck_assert_msg(SDL_Init(SDL_INIT_EVENTS) == 0, "%s", SDL_GetError());
    FILE *out = open_memstream(&output, &output_size);
    ck_assert_ptr_nonnull(out);
    app_open(&playing, which, &(settings){.seed = seed, .save_path = save_path}, out);
    return playing.state;
}

void stop_game(void) {
    app_close(&playing);
    fclose(playing.log.out);
    free(output);
    SDL_Quit();
}

void run_for(double seconds) {
    for (long ticks = lround(seconds * TICKS_PER_SECOND); ticks > 0; ticks--)
        app_tick(&playing);
}

void hold(SDL_Scancode key, double seconds) {
    push_key(key, true);
    run_for(seconds);
    push_key(key, false);
}

void tap(SDL_Scancode key) {
    hold(key, 0);
    run_for(TICK);
}

int printed(const char *text) {
    fflush(playing.log.out);
    int count = 0;
    for (const char *at = strstr(output, text); at; at = strstr(at + 1, text))
        count++;
    return count;
}

int pixels_like(SDL_Color color) {
    SDL_Surface *frame = must_exist(
        SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH, SCREEN_HEIGHT, 32, SDL_PIXELFORMAT_RGBA32));
    SDL_Renderer *renderer = must_exist(SDL_CreateSoftwareRenderer(frame));
    app_draw(&playing, renderer);
    SDL_RenderPresent(renderer);
    SDL_DestroyRenderer(renderer);
    const SDL_Color *pixels = frame->pixels;
    int count = 0;
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++)
        count +=
            abs(pixels[i].r - color.r) + abs(pixels[i].g - color.g) + abs(pixels[i].b - color.b) <
            60;
    SDL_FreeSurface(frame);
    return count;
}
