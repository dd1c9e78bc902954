/* The chase camera, and a canvas that dresses waygate's shapes: a ship's box becomes a hull and a
 * sphere a rock. */
#include "race.h"

#include <stdlib.h>

typedef struct scene {
    const race *race;
    camera lens;
} scene;

static float haze(const camera *lens, vec3s point) {
    return 1 - expf(-glms_vec3_distance(lens->eye, point) / 700);
}

/* Corners run anticlockwise when seen from outside. */
static void draw_facet(const camera *lens, vec3s a, vec3s b, vec3s c, SDL_Color color) {
    vec3s normal = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)));
    if (glms_vec3_dot(normal, glms_vec3_sub(lens->eye, a)) <= 0)
        return;
    float light = 0.55F + 0.45F * glms_vec3_dot(normal, xyz(0.55F, 0.8F, 0.24F));
    color = mixed(mixed(NIGHT, color, light), (SDL_Color){66, 30, 98, 255}, 0.9F * haze(lens, a));
    draw_polygon(lens, (vec3s[]){a, b, c}, 3, color);
}

static void draw_rock(const camera *lens, vec3s center, float radius, SDL_Color color) {
    enum {
        BANDS = 5,
        SECTORS = 8
    };
    uint32_t random = (uint32_t)(fmodf(radius, 100) * 1000);
    versors tumble = glms_quatv(radius * 9, xyz(0.6F, 0, 0.8F));
    vec3s points[BANDS + 1][SECTORS];
    for (int band = 0; band <= BANDS; band++) {
        for (int i = 0; i < SECTORS; i++) {
            float down = GLM_PIf * (float)band / BANDS;
            float around = GLM_PIf * (float)(2 * i + band) / SECTORS;
            float reach = radius * (band % BANDS ? 0.9F + 0.22F * next_random(&random) : 0.95F);
            vec3s ray = xyz(sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around));
            points[band][i] = placed(center, tumble, glms_vec3_scale(ray, reach));
        }
    }
    for (int band = 0; band < BANDS; band++) {
        const vec3s *upper = points[band];
        const vec3s *lower = points[band + 1];
        for (int i = 0; i < SECTORS; i++) {
            int next = (i + 1) % SECTORS;
            draw_facet(lens, upper[i], upper[next], lower[i], color);
            draw_facet(lens, upper[next], lower[next], lower[i], color);
        }
    }
}

static void draw_hull(const camera *lens, pose where, vec3s extent, SDL_Color color, float flame) {
    enum {
        NOSE,
        TOP,
        TAIL,
        KEEL,
        LEFT_HIP,
        RIGHT_HIP,
        LEFT_TIP,
        RIGHT_TIP,
        SHOULDER,
        POINTS
    };
    static const float model[POINTS][3] = {
        {0, -0.1F, 0.5F},     {0, 0.5F, -0.18F},     {0, 0, -0.44F},
        {0, -0.5F, -0.2F},    {0.16F, 0, -0.34F},    {-0.16F, 0, -0.34F},
        {0.5F, -0.2F, -0.5F}, {-0.5F, -0.2F, -0.5F}, {0, -0.06F, 0.26F},
    };
    static const int wings[][3] = {{SHOULDER, LEFT_TIP, LEFT_HIP},
                                   {SHOULDER, RIGHT_TIP, RIGHT_HIP}};
    static const int body[][3] = {
        {NOSE, LEFT_HIP, TOP},  {NOSE, TOP, RIGHT_HIP},  {TAIL, TOP, LEFT_HIP},
        {TAIL, RIGHT_HIP, TOP}, {NOSE, KEEL, LEFT_HIP},  {NOSE, RIGHT_HIP, KEEL},
        {TAIL, LEFT_HIP, KEEL}, {TAIL, KEEL, RIGHT_HIP},
    };
    vec3s points[POINTS];
    for (int i = 0; i < POINTS; i++)
        points[i] = placed(where.position, where.rotation,
                           glms_vec3_mul(xyz(model[i][0], model[i][1], model[i][2]), extent));
    for (int i = 0; i < COUNT_OF(wings); i++) {
        const int *wing = wings[i];
        draw_facet(lens, points[wing[0]], points[wing[1]], points[wing[2]], color);
        draw_facet(lens, points[wing[0]], points[wing[2]], points[wing[1]], color);
        draw_line(lens, points[wing[0]], points[wing[1]], 0.07F, mixed(color, WHITE, 0.5F), 1);
        draw_halo(lens, points[wing[1]], 0.45F, color);
    }
    for (int i = 0; i < COUNT_OF(body); i++)
        draw_facet(lens, points[body[i][0]], points[body[i][1]], points[body[i][2]], WHITE);
    draw_halo(lens, points[TAIL], 1.3F * flame, color);
    draw_halo(lens, points[TAIL], 0.7F * flame, WHITE);
}

static void on_box(void *user, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                   const wg_draw_style *style) {
    const scene *self = user;
    pose where = {from_wg(center), from_wg_quat(rotation)};
    SDL_Color color = color_of(style->color);
    if (style->kind != WG_DRAW_SHIP) {
        draw_box(&self->lens, where.position, where.rotation, from_wg(extent), color);
        return;
    }
    for (int i = 0; i < SHIPS; i++)
        if (self->race->ships[i].entity == style->entity)
            draw_trail(&self->lens, self->race->ships[i].wake, WAKE_LENGTH, 0.6F,
                       faded(color, 0.7F));
    bool player = style->entity == self->race->ships[0].entity;
    if (player) { /* it banks into turns for the eye, as rivals do in fact */
        wg_motion motion;
        must(self->race->world, wg_get_motion(self->race->world, style->entity, &motion));
        float turning = glms_vec3_dot(from_wg(motion.angular_velocity),
                                      glms_quat_rotatev(where.rotation, xyz(0, 1, 0)));
        where.rotation = glms_quat_mul(where.rotation, glms_quatv(-0.45F * turning, xyz(0, 0, 1)));
    }
    draw_hull(&self->lens, where, from_wg(extent), color,
              player && !self->race->thrusting ? 0.5F : 1);
}

static SDL_Color gate_color(const wg_draw_style *style) {
    SDL_Color color = color_of(style->color);
    return style->state == WG_STATE_FUTURE ? mixed(color, CYAN, 0.55F) : color;
}

static void on_circle(void *user, wg_vec3 center, wg_vec3 normal, double radius,
                      const wg_draw_style *style) {
    const camera *lens = &((const scene *)user)->lens;
    vec3s at = from_wg(center);
    vec3s facing = from_wg(normal);
    if (glms_vec3_norm2(facing) == 0) {
        draw_rock(lens, at, (float)radius, color_of(style->color));
        return;
    }
    SDL_Color color = faded(gate_color(style), 1 - 0.6F * haze(lens, at));
    draw_disc(lens, at, facing, (float)radius, faded(color, 0.1F * (float)style->emissive));
    draw_ring(lens, at, facing, (float)radius, 1.2F, color, (float)style->emissive);
    draw_ring(lens, at, facing, 1.14F * (float)radius, 0.3F, faded(color, 0.7F), 0);
}

static void on_line(void *user, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    if (!style->guide)
        draw_line(&((const scene *)user)->lens, from_wg(from), from_wg(to), 1.2F, gate_color(style),
                  (float)style->emissive);
}

typedef struct sighting {
    wg_entity entity;
    float distance;
} sighting;

static int farthest_first(const void *a, const void *b) {
    float first = ((const sighting *)a)->distance;
    float second = ((const sighting *)b)->distance;
    return (first < second) - (first > second);
}

static camera chase_camera(const race *self, SDL_Renderer *renderer) {
    wg_motion motion;
    must(self->world, wg_get_motion(self->world, self->ships[0].entity, &motion));
    vec3s position = from_wg(motion.position);
    float pace = fminf(glms_vec3_norm(from_wg(motion.velocity)) / TOP_SPEED, 1);
    return camera_look(renderer, (SDL_FRect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
                       placed(position, self->view, xyz(0, 5.5F, -17)),
                       placed(position, self->view, xyz(0, 1, 60)),
                       glms_quat_rotatev(self->view, xyz(0, 1, 0)), 56 + 10 * pace);
}

camera race_draw_scene(const race *self, SDL_Renderer *renderer) {
    scene drawn = {self, chase_camera(self, renderer)};
    draw_sky(&drawn.lens);

    sighting sightings[COURSE_ENTITIES];
    size_t count = 0;
    for (size_t i = 0; i < wg_entity_count(self->world) && count < COURSE_ENTITIES; i++) {
        wg_entity entity = wg_entity_at(self->world, i);
        wg_motion motion;
        if (wg_get_motion(self->world, entity, &motion) == WG_OK)
            sightings[count++] =
                (sighting){entity, glms_vec3_distance(drawn.lens.eye, from_wg(motion.position))};
    }
    qsort(sightings, count, sizeof *sightings, farthest_first);

    wg_canvas canvas;
    wg_canvas_init(&canvas, sizeof canvas);
    canvas.user = &drawn;
    canvas.line = on_line;
    canvas.circle = on_circle;
    canvas.box = on_box;
    for (size_t i = 0; i < count; i++)
        must(self->world, wg_draw_entity(self->world, sightings[i].entity, &canvas));
    return drawn.lens;
}
