#include "paint.h"

#include <cglm/util.h>

static Uint8 channel(float value) {
    return (Uint8)lroundf(glm_clamp(value, 0, 255));
}

SDL_Color color_of(wg_color color) {
    return (SDL_Color){channel((float)color.r * 255), channel((float)color.g * 255),
                       channel((float)color.b * 255), 255};
}

SDL_Color faded(SDL_Color color, float opacity) {
    color.a = channel((float)color.a * opacity);
    return color;
}

SDL_Color mixed(SDL_Color from, SDL_Color to, float fraction) {
    return (SDL_Color){
        channel(glm_lerpc(from.r, to.r, fraction)), channel(glm_lerpc(from.g, to.g, fraction)),
        channel(glm_lerpc(from.b, to.b, fraction)), channel(glm_lerpc(from.a, to.a, fraction))};
}

void paint_rect(SDL_Renderer *renderer, SDL_FRect rect, SDL_Color color) {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectF(renderer, &rect);
}

void paint_polygon(SDL_Renderer *renderer, const SDL_Vertex *corners, int count) {
    if (count < 3)
        return;
    int indices[3 * MAX_CORNERS];
    int used = 0;
    for (int i = 2; i < count; i++) {
        indices[used++] = 0;
        indices[used++] = i - 1;
        indices[used++] = i;
    }
    SDL_RenderGeometry(renderer, NULL, corners, count, indices, used);
}

static void lay_across(nib end, SDL_FPoint along, SDL_Vertex vertices[4]) {
    float length = copysignf(fmaxf(hypotf(end.heading.x, end.heading.y), 1e-9F),
                             end.heading.x * along.x + end.heading.y * along.y);
    float half = end.width / 2;
    const float offsets[] = {-half - end.blur, -half, half, half + end.blur};
    for (int i = 0; i < 4; i++)
        vertices[i] = (SDL_Vertex){
            .position = {end.at.x - end.heading.y / length * offsets[i],
                         end.at.y + end.heading.x / length * offsets[i]},
            .color = i == 0 || i == 3 ? faded(end.color, 0) : end.color,
        };
}

void paint_stroke(SDL_Renderer *renderer, nib from, nib to) {
    static const int strips[] = {0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6};
    SDL_FPoint along = {to.at.x - from.at.x, to.at.y - from.at.y};
    SDL_Vertex vertices[8];
    lay_across(from, along, vertices);
    lay_across(to, along, vertices + 4);
    SDL_RenderGeometry(renderer, NULL, vertices, 8, strips, SDL_arraysize(strips));
}

void paint_line(SDL_Renderer *renderer, SDL_FPoint from, SDL_FPoint to, float width,
                SDL_Color color) {
    SDL_FPoint heading = {to.x - from.x, to.y - from.y};
    paint_stroke(renderer, (nib){from, heading, width, 1, color},
                 (nib){to, heading, width, 1, color});
}

void paint_disc(SDL_Renderer *renderer, SDL_FPoint center, float radius, SDL_FPoint light,
                SDL_Color inner, SDL_Color outer) {
    int sides = (int)glm_clamp(6 + radius, 6, MAX_CORNERS - 2);
    SDL_Vertex vertices[MAX_CORNERS];
    vertices[0] = (SDL_Vertex){.position = light, .color = inner};
    for (int i = 0; i <= sides; i++) {
        float angle = 2 * GLM_PIf * (float)(i % sides) / (float)sides;
        vertices[i + 1] = (SDL_Vertex){
            .position = {center.x + radius * cosf(angle), center.y + radius * sinf(angle)},
            .color = outer,
        };
    }
    paint_polygon(renderer, vertices, sides + 2);
}
