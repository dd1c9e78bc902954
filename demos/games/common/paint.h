/* Flat shapes and text from SDL's triangles, on a screen of fixed size that the window scales. */
#ifndef GAMES_PAINT_H
#define GAMES_PAINT_H

#include <SDL.h>
#include <waygate/waygate.h>

enum {
    SCREEN_WIDTH = 1280,
    SCREEN_HEIGHT = 720,
    MAX_CORNERS = 64
};

#define NIGHT ((SDL_Color){8, 9, 24, 255})
#define SLATE ((SDL_Color){70, 82, 128, 255})
#define MIST ((SDL_Color){160, 174, 214, 255})
#define WHITE ((SDL_Color){240, 245, 255, 255})
#define CYAN ((SDL_Color){60, 214, 255, 255})
#define PINK ((SDL_Color){255, 72, 168, 255})
#define GOLD ((SDL_Color){255, 208, 64, 255})
#define GREEN ((SDL_Color){80, 240, 140, 255})
#define RED ((SDL_Color){255, 84, 72, 255})

SDL_Color color_of(wg_color color);
SDL_Color faded(SDL_Color color, float opacity);
SDL_Color mixed(SDL_Color from, SDL_Color to, float fraction);

void paint_rect(SDL_Renderer *renderer, SDL_FRect rect, SDL_Color color);

/* A convex polygon of at most MAX_CORNERS. */
void paint_polygon(SDL_Renderer *renderer, const SDL_Vertex *corners, int count);

/* One end of a stroke: solid for `width`, then fading out over `blur` on each side. */
typedef struct nib {
    SDL_FPoint at, heading;
    float width, blur;
    SDL_Color color;
} nib;

/* Strokes that share a nib join without a gap. */
void paint_stroke(SDL_Renderer *renderer, nib from, nib to);
void paint_line(SDL_Renderer *renderer, SDL_FPoint from, SDL_FPoint to, float width,
                SDL_Color color);

/* Shaded from `inner` at the point `light` to `outer` at the rim. */
void paint_disc(SDL_Renderer *renderer, SDL_FPoint center, float radius, SDL_FPoint light,
                SDL_Color inner, SDL_Color outer);

typedef enum alignment {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT
} alignment;

/* In capitals, with the top of the text at `at`. */
void paint_text(SDL_Renderer *renderer, SDL_FPoint at, float height, alignment align,
                SDL_Color color, const char *format, ...) SDL_PRINTF_VARARG_FUNC(6);
float text_width(const char *text, float height);
bool font_has(char character);

#endif
