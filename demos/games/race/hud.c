/* What is laid over the race: the pointer, times, standings and a map. */
#include "race.h"

#define MIDDLE ((SDL_FPoint){SCREEN_WIDTH / 2.0F, SCREEN_HEIGHT / 2.0F})
#define RIGHT_EDGE (SCREEN_WIDTH - 28.0F)

static SDL_Color ship_color(wg_world *world, wg_entity entity) {
    wg_mesh mesh;
    return wg_get_mesh(world, entity, &mesh) == WG_OK ? color_of(mesh.color) : WHITE;
}

static SDL_FPoint moved(SDL_FPoint from, SDL_FPoint direction, float ahead, float aside) {
    return (SDL_FPoint){from.x + direction.x * ahead - direction.y * aside,
                        from.y + direction.y * ahead + direction.x * aside};
}

static void paint_arrow(SDL_Renderer *renderer, SDL_FPoint tip, SDL_FPoint direction, float size,
                        SDL_Color color) {
    const SDL_Vertex corners[] = {
        {.position = tip, .color = color},
        {.position = moved(tip, direction, -size, 0.5F * size), .color = color},
        {.position = moved(tip, direction, -0.72F * size, 0), .color = color},
        {.position = moved(tip, direction, -size, -0.5F * size), .color = color},
    };
    paint_polygon(renderer, corners, 4);
    for (int i = 0; i < 4; i++)
        paint_line(renderer, corners[i].position, corners[(i + 1) % 4].position, 0, color);
}

/* Over the gate while it is ahead. Otherwise it circles the middle, showing the way to turn. */
static void draw_pointer(const race *self, const camera *lens, const wg_progress *progress) {
    const float orbit = 230;
    /* In the mouth of a gate, the way to its centre swings wildly and would mislead. */
    if (progress->gate == WG_NO_ENTITY || progress->distance < 1.5 * GATE_RADIUS)
        return;
    SDL_Color color = progress->missed ? RED : GOLD;
    vec3s center = pose_of(self->world, progress->gate).position;
    SDL_FPoint tip = {0};
    SDL_FPoint direction = {0, 1};
    if (camera_project(lens, center, &tip) > 0 &&
        hypotf(tip.x - MIDDLE.x, tip.y - MIDDLE.y) < orbit) {
        paint_arrow(lens->renderer, tip, direction, 16, color);
    } else {
        vec3s seen = camera_space(lens, center);
        float bearing = atan2f(-seen.y, seen.x);
        direction = (SDL_FPoint){cosf(bearing), sinf(bearing)};
        tip = moved(MIDDLE, direction, orbit, 0);
        paint_arrow(lens->renderer, tip, direction, 38, color);
        tip = moved(tip, direction, -32, 0);
    }
    SDL_FPoint label = moved(tip, direction, -30, 0);
    paint_text(lens->renderer, (SDL_FPoint){label.x, label.y - 5}, 11, ALIGN_CENTER, color, "%.0f",
               progress->distance);
}

/* Where the nose points. */
static void draw_sight(const race *self, const camera *lens) {
    pose player = pose_of(self->world, self->ships[0].entity);
    SDL_FPoint at = {0};
    if (camera_project(lens, placed(player.position, player.rotation, xyz(0, 0, 200)), &at) == 0)
        return;
    for (int side = -1; side <= 1; side += 2)
        paint_line(lens->renderer, (SDL_FPoint){at.x + 7 * (float)side, at.y},
                   (SDL_FPoint){at.x + 20 * (float)side, at.y}, 1, faded(WHITE, 0.8F));
}

static void draw_times(const race *self, SDL_Renderer *renderer, const wg_progress *progress) {
    paint_text(renderer, (SDL_FPoint){28, 28}, 12, ALIGN_LEFT, CYAN, "waygate race");
    paint_text(renderer, (SDL_FPoint){28, 52}, 34, ALIGN_LEFT, WHITE, "%d:%05.2f",
               (int)(progress->running_time / 60),
               floor(100 * fmod(progress->running_time, 60)) / 100);
    paint_text(renderer, (SDL_FPoint){28, 102}, 12, ALIGN_LEFT, WHITE, "lap %d/%d  gate %d/%d",
               progress->lap, progress->laps,
               SDL_min(progress->current_index + 1, progress->total_count), progress->total_count);
    double seconds = 0;
    for (int lap = 1; wg_get_lap_time(self->world, self->ships[0].entity, lap, &seconds) == WG_OK;
         lap++)
        paint_text(renderer, (SDL_FPoint){28, 108 + 20 * (float)lap}, 11, ALIGN_LEFT, GREEN,
                   "lap %d  %.2f", lap, seconds);
}

static void draw_standings(const race *self, SDL_Renderer *renderer) {
    wg_entity order[SHIPS];
    size_t count = 0;
    must(self->world, wg_get_standings(self->world, order, SHIPS, &count));
    for (size_t i = 0; i < SDL_min(count, SHIPS); i++) {
        float y = 32 + 28 * (float)i;
        bool player = order[i] == self->ships[0].entity;
        paint_rect(renderer, (SDL_FRect){RIGHT_EDGE - 220, y - 6, 220, 24},
                   player ? faded(CYAN, 0.3F) : faded(NIGHT, 0.6F));
        paint_rect(renderer, (SDL_FRect){RIGHT_EDGE - 220, y - 6, 5, 24},
                   ship_color(self->world, order[i]));
        paint_text(renderer, (SDL_FPoint){RIGHT_EDGE - 204, y}, 12, ALIGN_LEFT, WHITE, "%d %s",
                   (int)i + 1, wg_entity_name(self->world, order[i]));
        wg_progress progress = progress_of(self->world, order[i]);
        SDL_FPoint at = {RIGHT_EDGE - 10, y + 1};
        if (progress.completed)
            paint_text(renderer, at, 10, ALIGN_RIGHT, GREEN, "%.2f", progress.running_time);
        else if (i > 0 && progress.countdown == 0)
            paint_text(renderer, at, 10, ALIGN_RIGHT, MIST, "+%.2f", progress.gap_to_leader);
        else
            paint_text(renderer, at, 10, ALIGN_RIGHT, MIST, "lap %d", progress.lap);
    }
}

/* From above, with the start facing up the screen. A ship that strays stays at the edge. */
static SDL_FPoint on_map(wg_world *world, wg_entity entity) {
    vec3s position = pose_of(world, entity).position;
    return (SDL_FPoint){RIGHT_EDGE - 100 - glm_clamp(0.2F * position.x, -100, 100),
                        520 - glm_clamp(0.2F * position.z, -110, 90)};
}

static void draw_map(const race *self, SDL_Renderer *renderer, const wg_progress *progress) {
    for (int i = 0; i < progress->total_count; i++) {
        wg_entity gate = wg_waypoint_at(self->world, i);
        wg_entity next = wg_waypoint_at(self->world, (i + 1) % progress->total_count);
        if (gate == WG_NO_ENTITY || next == WG_NO_ENTITY)
            break;
        SDL_FPoint at = on_map(self->world, gate);
        SDL_Color color = gate == progress->gate ? GOLD : MIST;
        paint_line(renderer, at, on_map(self->world, next), 1, faded(MIST, 0.6F));
        paint_disc(renderer, at, gate == progress->gate ? 5 : 2.5F, at, color, color);
    }
    wg_entity shortcut = wg_entity_find(self->world, "Shortcut");
    if (wg_has_component(self->world, shortcut, WG_WAYPOINT)) {
        SDL_FPoint at = on_map(self->world, shortcut);
        paint_disc(renderer, at, 2.5F, at, GREEN, GREEN);
    }
    for (int i = SHIPS - 1; i >= 0; i--) {
        wg_entity entity = self->ships[i].entity;
        vec3s nose = glms_quat_rotatev(pose_of(self->world, entity).rotation, xyz(0, 0, 1));
        float bearing = atan2f(-nose.z, -nose.x);
        SDL_FPoint direction = {cosf(bearing), sinf(bearing)};
        paint_arrow(renderer, moved(on_map(self->world, entity), direction, 6, 0), direction,
                    i == 0 ? 14 : 10, ship_color(self->world, entity));
    }
}

static void draw_speed(const race *self, SDL_Renderer *renderer) {
    wg_motion motion;
    must(self->world, wg_get_motion(self->world, self->ships[0].entity, &motion));
    float speed = glms_vec3_norm(from_wg(motion.velocity));
    paint_text(renderer, (SDL_FPoint){RIGHT_EDGE - 200, 644}, 10, ALIGN_LEFT, MIST, "speed");
    paint_text(renderer, (SDL_FPoint){RIGHT_EDGE, 630}, 24, ALIGN_RIGHT, WHITE, "%.0f", speed);
    paint_rect(renderer, (SDL_FRect){RIGHT_EDGE - 200, 664, 200, 6}, SLATE);
    paint_rect(renderer, (SDL_FRect){RIGHT_EDGE - 200, 664, 200 * fminf(speed / TOP_SPEED, 1), 6},
               CYAN);
}

void race_draw_hud(const race *self, const camera *lens) {
    SDL_Renderer *renderer = lens->renderer;
    wg_progress progress = progress_of(self->world, self->ships[0].entity);
    draw_sight(self, lens);
    draw_pointer(self, lens, &progress);
    draw_times(self, renderer, &progress);
    draw_standings(self, renderer);
    draw_map(self, renderer, &progress);
    draw_speed(self, renderer);
    paint_rect(renderer, (SDL_FRect){16, 414, 256, 290}, faded(NIGHT, 0.55F)); /* behind the keys */
    event_log_draw_banner(self->log, renderer, (SDL_FPoint){MIDDLE.x, 64});

    SDL_FPoint headline = {MIDDLE.x, 150};
    double wait = progress.countdown + self->pause * TICK;
    if (wait > 0) {
        paint_text(renderer, headline, 72, ALIGN_CENTER, GOLD, "%.0f", ceil(wait));
    } else if (progress.wrong_way) {
        paint_text(renderer, headline, 36, ALIGN_CENTER, RED, "wrong way");
    } else if (progress.completed) {
        int32_t place = 0;
        must(self->world, wg_get_place(self->world, self->ships[0].entity, &place));
        paint_text(renderer, headline, 36, ALIGN_CENTER, GOLD, "finished %d of %d", place, SHIPS);
    }
}
