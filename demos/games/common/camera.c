#include "camera.h"

enum {
    PLANES = 5,
    RING_SIDES = 48
};
static const float near_distance = 0.5F;

camera camera_look(SDL_Renderer *renderer, SDL_FRect viewport, vec3s eye, vec3s target, vec3s up,
                   float field_of_view) {
    return (camera){
        .renderer = renderer,
        .viewport = viewport,
        .view = glms_lookat(eye, target, up),
        .eye = eye,
        .focal_length = viewport.h / 2 / tanf(glm_rad(field_of_view) / 2),
    };
}

vec3s camera_space(const camera *lens, vec3s point) {
    return glms_mat4_mulv3(lens->view, point, 1);
}

static SDL_FPoint pixel_of(const camera *lens, vec3s seen) {
    float scale = lens->focal_length / -seen.z;
    return (SDL_FPoint){lens->viewport.x + lens->viewport.w / 2 + seen.x * scale,
                        lens->viewport.y + lens->viewport.h / 2 - seen.y * scale};
}

float camera_project(const camera *lens, vec3s point, SDL_FPoint *pixel) {
    vec3s seen = camera_space(lens, point);
    if (seen.z > -near_distance)
        return 0;
    *pixel = pixel_of(lens, seen);
    return lens->focal_length / -seen.z;
}

/* Positive on the visible side of one of the planes that bound the view, with a margin. */
static float inside(const camera *lens, int plane, vec3s seen) {
    if (plane == 0)
        return -seen.z - near_distance;
    float reach = (plane <= 2 ? lens->viewport.w : lens->viewport.h) / 2 + 40;
    float offset = plane <= 2 ? seen.x : seen.y;
    return -seen.z * reach / lens->focal_length + (plane % 2 ? offset : -offset);
}

/* `seen` is the knot's place in the camera's axes, after clipping. */
static nib nib_of(const camera *lens, const knot *end, vec3s seen) {
    vec3s tangent = glms_mat4_mulv3(lens->view, end->tangent, 0);
    return (nib){
        .at = pixel_of(lens, seen),
        .heading = {seen.x * tangent.z - seen.z * tangent.x,
                    seen.z * tangent.y - seen.y * tangent.z},
        .width = glm_clamp(end->width * lens->focal_length / -seen.z - 1, 0, 40),
        .blur = 1,
        .color = end->color,
    };
}

static nib halo_of(nib core, float glow) {
    return (nib){core.at, core.heading, 0, 5 + 2.2F * core.width, faded(core.color, 0.45F * glow)};
}

void draw_piece(const camera *lens, knot from, knot to, float glow) {
    vec3s first = camera_space(lens, from.at);
    vec3s last = camera_space(lens, to.at);
    for (int plane = 0; plane < PLANES; plane++) {
        float a = inside(lens, plane, first);
        float b = inside(lens, plane, last);
        if (a < 0 && b < 0)
            return;
        if (a < 0)
            first = glms_vec3_lerp(first, last, a / (a - b));
        else if (b < 0)
            last = glms_vec3_lerp(first, last, a / (a - b));
    }
    nib start = nib_of(lens, &from, first);
    nib end = nib_of(lens, &to, last);
    if (glow > 0)
        paint_stroke(lens->renderer, halo_of(start, glow), halo_of(end, glow));
    paint_stroke(lens->renderer, start, end);
}

void draw_line(const camera *lens, vec3s from, vec3s to, float width, SDL_Color color, float glow) {
    vec3s tangent = glms_vec3_sub(to, from);
    draw_piece(lens, (knot){from, tangent, width, color}, (knot){to, tangent, width, color}, glow);
}

void draw_trail(const camera *lens, const vec3s *points, int count, float width, SDL_Color color) {
    knot before = {0};
    for (int i = 0; i < count; i++) {
        float left = 1 - (float)i / (float)(count - 1);
        /* It also fades close to the camera, or it would fill the view. */
        float clear = glm_clamp_zo(-camera_space(lens, points[i]).z / (20 * width) - 0.5F);
        vec3s tangent = glms_vec3_sub(points[SDL_min(i + 1, count - 1)], points[SDL_max(i - 1, 0)]);
        knot next = {points[i], tangent, width * left, faded(color, left * clear)};
        if (i > 0)
            draw_piece(lens, before, next, 0.6F);
        before = next;
    }
}

void draw_polygon(const camera *lens, const vec3s *corners, int count, SDL_Color color) {
    vec3s kept[MAX_CORNERS];
    count = SDL_min(count, MAX_CORNERS - PLANES); /* each plane can add a corner */
    for (int i = 0; i < count; i++)
        kept[i] = camera_space(lens, corners[i]);
    for (int plane = 0; plane < PLANES; plane++) {
        vec3s cut[2 * MAX_CORNERS];
        int used = 0;
        for (int i = 0; i < count; i++) {
            vec3s next = kept[(i + 1) % count];
            float a = inside(lens, plane, kept[i]);
            float b = inside(lens, plane, next);
            if (a >= 0)
                cut[used++] = kept[i];
            if ((a >= 0) != (b >= 0))
                cut[used++] = glms_vec3_lerp(kept[i], next, a / (a - b));
        }
        count = SDL_min(used, MAX_CORNERS);
        SDL_memcpy(kept, cut, (size_t)count * sizeof *kept);
    }
    SDL_Vertex vertices[MAX_CORNERS];
    for (int i = 0; i < count; i++)
        vertices[i] = (SDL_Vertex){.position = pixel_of(lens, kept[i]), .color = color};
    paint_polygon(lens->renderer, vertices, count);
}

static void trace_circle(vec3s center, vec3s normal, float radius, vec3s rim[RING_SIDES]) {
    vec3s askew = fabsf(normal.y) < 0.9F ? xyz(0, 1, 0) : xyz(1, 0, 0);
    vec3s spoke = glms_vec3_scale_as(glms_vec3_cross(normal, askew), radius);
    for (int i = 0; i < RING_SIDES; i++)
        rim[i] = glms_vec3_add(
            center, glms_vec3_rotate(spoke, 2 * GLM_PIf * (float)i / RING_SIDES, normal));
}

void draw_ring(const camera *lens, vec3s center, vec3s normal, float radius, float width,
               SDL_Color color, float glow) {
    vec3s rim[RING_SIDES];
    trace_circle(center, normal, radius, rim);
    knot knots[RING_SIDES];
    for (int i = 0; i < RING_SIDES; i++)
        knots[i] =
            (knot){rim[i], glms_vec3_cross(normal, glms_vec3_sub(rim[i], center)), width, color};
    for (int i = 0; i < RING_SIDES; i++)
        draw_piece(lens, knots[i], knots[(i + 1) % RING_SIDES], glow);
}

void draw_disc(const camera *lens, vec3s center, vec3s normal, float radius, SDL_Color color) {
    vec3s rim[RING_SIDES];
    trace_circle(center, normal, radius, rim);
    draw_polygon(lens, rim, RING_SIDES, color);
}

/* A round thing's radius on the screen, or 0 if it is out of sight. */
static float project_round(const camera *lens, vec3s center, float radius, SDL_FPoint *pixel) {
    float pixels = fminf(radius * camera_project(lens, center, pixel), SCREEN_HEIGHT);
    if (pixels <= 0)
        return 0;
    SDL_FRect bounds = {pixel->x - pixels, pixel->y - pixels, 2 * pixels, 2 * pixels};
    return SDL_HasIntersectionF(&bounds, &lens->viewport) ? pixels : 0;
}

void draw_sphere(const camera *lens, vec3s center, float radius, SDL_Color lit, SDL_Color dark) {
    SDL_FPoint pixel = {0};
    float pixels = project_round(lens, center, radius, &pixel);
    SDL_FPoint light = {pixel.x - 0.35F * pixels, pixel.y - 0.45F * pixels};
    if (pixels > 0)
        paint_disc(lens->renderer, pixel, pixels, light, lit, dark);
}

void draw_halo(const camera *lens, vec3s center, float radius, SDL_Color color) {
    SDL_FPoint pixel = {0};
    float pixels = project_round(lens, center, radius, &pixel);
    if (pixels > 0)
        paint_disc(lens->renderer, pixel, pixels, pixel, color, faded(color, 0));
}

void draw_box(const camera *lens, vec3s center, versors rotation, vec3s extent, SDL_Color color) {
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        vec3s normal = {{0}};
        normal.raw[axis] = face % 2 ? 1 : -1;
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            vec3s corner = normal;
            corner.raw[(axis + 1) % 3] = i == 1 || i == 2 ? 1 : -1;
            corner.raw[(axis + 2) % 3] = i >= 2 ? 1 : -1;
            corners[i] =
                placed(center, rotation, glms_vec3_scale(glms_vec3_mul(corner, extent), 0.5F));
        }
        vec3s to_eye = glms_vec3_normalize(glms_vec3_sub(lens->eye, corners[0]));
        float facing = glms_vec3_dot(glms_quat_rotatev(rotation, normal), to_eye);
        if (facing <= 0)
            continue;
        draw_polygon(lens, corners, 4, mixed(NIGHT, color, 0.7F + 0.3F * facing));
        for (int i = 0; i < 4; i++)
            draw_line(lens, corners[i], corners[(i + 1) % 4], 0, mixed(color, WHITE, 0.5F), 0);
    }
}
