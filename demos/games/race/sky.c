/* The backdrop. None of it is in the world: it shows which way is up, and how fast the ship is. */
#include "race.h"

enum {
    CELL = 20,
    STARS = 420
};
#define FAR_AWAY 20000.0F

static SDL_Color sky_color(vec3s ray) {
    const SDL_Color dusk = {52, 26, 104, 255};
    const SDL_Color horizon = {188, 58, 128, 255};
    float height = ray.y > 0 ? ray.y : -2.2F * ray.y;
    return mixed(mixed(NIGHT, dusk, expf(-3 * height)), horizon, 0.8F * expf(-11 * height));
}

static void draw_gradient(const camera *lens) {
    mat4s to_world = glms_mat4_transpose(lens->view);
    for (int y = 0; y < SCREEN_HEIGHT; y += CELL) {
        for (int x = 0; x < SCREEN_WIDTH; x += CELL) {
            SDL_Vertex corners[4];
            for (int i = 0; i < 4; i++) {
                SDL_FPoint pixel = {(float)(i == 1 || i == 2 ? x + CELL : x),
                                    (float)(i >= 2 ? y + CELL : y)};
                vec3s ray = xyz(pixel.x - SCREEN_WIDTH / 2.0F, SCREEN_HEIGHT / 2.0F - pixel.y,
                                -lens->focal_length);
                ray = glms_vec3_normalize(glms_mat4_mulv3(to_world, ray, 0));
                corners[i] = (SDL_Vertex){.position = pixel, .color = sky_color(ray)};
            }
            paint_polygon(lens->renderer, corners, 4);
        }
    }
}

static vec3s in_sky(const camera *lens, vec3s direction) {
    return glms_vec3_add(lens->eye, glms_vec3_scale_as(direction, FAR_AWAY));
}

static void draw_stars(const camera *lens) {
    uint32_t random = 3;
    for (int i = 0; i < STARS; i++) {
        float height = next_random(&random);
        float bearing = 2 * GLM_PIf * next_random(&random);
        float size = 0.002F + 0.003F * next_random(&random);
        draw_halo(lens,
                  in_sky(lens, xyz(cosf(bearing), 1.6F * height * height + 0.08F, sinf(bearing))),
                  size * FAR_AWAY, WHITE);
    }
}

static void draw_planet(const camera *lens, vec3s direction, float size, SDL_Color color) {
    vec3s center = in_sky(lens, direction);
    draw_halo(lens, center, 1.7F * size * FAR_AWAY, faded(color, 0.5F));
    draw_sphere(lens, center, size * FAR_AWAY, color,
                mixed(color, (SDL_Color){60, 20, 90, 255}, 0.75F));
}

/* In short pieces, so that it fades with distance. */
static void draw_grid(const camera *lens) {
    enum {
        REACH = 15
    };
    const float spacing = 90;
    vec3s below = xyz(spacing * roundf(lens->eye.x / spacing), FLOOR_Y,
                      spacing * roundf(lens->eye.z / spacing));
    for (int i = -REACH; i <= REACH; i++) {
        for (int j = -REACH; j <= REACH; j++) {
            vec3s corner = glms_vec3_add(below, xyz(spacing * (float)i, 0, spacing * (float)j));
            float nearness = 1 - glms_vec3_distance(corner, lens->eye) / (spacing * REACH);
            if (nearness <= 0)
                continue;
            SDL_Color color = faded(PINK, 0.55F * nearness);
            draw_line(lens, corner, glms_vec3_add(corner, xyz(spacing, 0, 0)), 0.6F, color, 0);
            draw_line(lens, corner, glms_vec3_add(corner, xyz(0, 0, spacing)), 0.6F, color, 0);
        }
    }
}

void draw_sky(const camera *lens) {
    draw_gradient(lens);
    draw_stars(lens);
    draw_planet(lens, xyz(0.1F, 0.3F, 1), 0.13F, (SDL_Color){255, 176, 120, 255});
    draw_planet(lens, xyz(-0.8F, 0.35F, -1), 0.06F, (SDL_Color){130, 200, 255, 255});
    draw_grid(lens);
}
