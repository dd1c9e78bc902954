/* Shapes in 3D, seen in perspective. There is no depth buffer: draw what is far away first. */
#ifndef GAMES_CAMERA_H
#define GAMES_CAMERA_H

#include "paint.h"

#include <cglm/struct.h>

typedef struct camera {
    SDL_Renderer *renderer;
    SDL_FRect viewport;
    mat4s view;
    vec3s eye;
    float focal_length; /* pixels */
} camera;

/* `field_of_view` is vertical, in degrees. */
camera camera_look(SDL_Renderer *renderer, SDL_FRect viewport, vec3s eye, vec3s target, vec3s up,
                   float field_of_view);

/* A point in the camera's axes: X right, Y up, and Z backwards. */
vec3s camera_space(const camera *lens, vec3s point);

/* Where a point is on the screen. Returns pixels per unit there, or 0 if it is behind. */
float camera_project(const camera *lens, vec3s point, SDL_FPoint *pixel);

/* A point on a curve. Sizes here and below are in world units. */
typedef struct knot {
    vec3s at, tangent;
    float width;
    SDL_Color color;
} knot;

/* Pieces that share a knot join without a gap. `glow` from 0 to 1 adds a halo. */
void draw_piece(const camera *lens, knot from, knot to, float glow);

/* A tail that narrows and fades from its first point to its last. */
void draw_trail(const camera *lens, const vec3s *points, int count, float width, SDL_Color color);

void draw_line(const camera *lens, vec3s from, vec3s to, float width, SDL_Color color, float glow);
void draw_ring(const camera *lens, vec3s center, vec3s normal, float radius, float width,
               SDL_Color color, float glow);
void draw_polygon(const camera *lens, const vec3s *corners, int count, SDL_Color color);
void draw_disc(const camera *lens, vec3s center, vec3s normal, float radius, SDL_Color color);
void draw_sphere(const camera *lens, vec3s center, float radius, SDL_Color lit, SDL_Color dark);
void draw_halo(const camera *lens, vec3s center, float radius, SDL_Color color);
void draw_box(const camera *lens, vec3s center, versors rotation, vec3s extent, SDL_Color color);

static inline vec3s xyz(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

static inline vec3s from_wg(wg_vec3 v) {
    return xyz((float)v.x, (float)v.y, (float)v.z);
}

static inline wg_vec3 to_wg(vec3s v) {
    return (wg_vec3){v.x, v.y, v.z};
}

static inline versors from_wg_quat(wg_quat q) {
    return (versors){{(float)q.x, (float)q.y, (float)q.z, (float)q.w}};
}

static inline wg_quat to_wg_quat(versors q) {
    return (wg_quat){q.x, q.y, q.z, q.w};
}

/* A point given in the axes of something at `origin`. */
static inline vec3s placed(vec3s origin, versors rotation, vec3s point) {
    return glms_vec3_add(origin, glms_quat_rotatev(rotation, point));
}

#endif
