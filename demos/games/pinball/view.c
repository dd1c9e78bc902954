/* The table in perspective, a close view of one gate, and the score. */
#include "camera.h"
#include "pinball.h"

#define UP xyz(0, 1, 0)
#define RAIL_HEIGHT 0.9F
#define VIOLET ((SDL_Color){150, 96, 255, 255})

static vec3s at(cpVect point, float height) {
    return xyz((float)point.x, height, (float)point.y);
}

static cpVect middle(segment span) {
    return cpvlerp(span.a, span.b, 0.5);
}

static void draw_label(const camera *lens, cpVect point, float size, SDL_Color color,
                       const char *text) {
    SDL_FPoint pixel = {0};
    float height = size * camera_project(lens, at(point, 0), &pixel);
    if (height > 0)
        paint_text(lens->renderer, (SDL_FPoint){pixel.x, pixel.y - height / 2}, height,
                   ALIGN_CENTER, color, "%s", text);
}

static void draw_floor(const camera *lens) {
    enum {
        ARCH_POINTS = 37
    };
    vec3s outline[ARCH_POINTS + 2];
    for (int i = 0; i < ARCH_POINTS; i++) {
        cpVect spoke = cpvforangle(-CP_PI * i / (ARCH_POINTS - 1));
        outline[i] = at(cpvadd(ARCH_CENTER, cpvmult(spoke, ARCH_RADIUS)), 0);
    }
    outline[ARCH_POINTS] = at(cpv(TABLE_LEFT, TABLE_BOTTOM), 0);
    outline[ARCH_POINTS + 1] = at(cpv(TABLE_RIGHT, TABLE_BOTTOM), 0);
    draw_polygon(lens, outline, COUNT_OF(outline), (SDL_Color){20, 18, 56, 255});

    vec3s emblem = xyz(0, 0, 3);
    for (int i = 0; i < 4; i++) {
        draw_disc(lens, emblem, UP, 5.4F - 0.7F * (float)i, faded(VIOLET, 0.06F));
        draw_ring(lens, emblem, UP, 5.4F - 0.7F * (float)i, 0.04F, faded(VIOLET, 0.4F), 0);
    }
    draw_label(lens, cpv(0, 3), 0.72F, faded(MIST, 0.7F), "waygate");
}

static void draw_lamp(const camera *lens, cpVect point, float radius, SDL_Color color, bool lit) {
    if (lit)
        draw_halo(lens, at(point, 0), 2.4F * radius, faded(color, 0.55F));
    draw_disc(lens, at(point, 0), UP, radius, faded(color, lit ? 1 : 0.12F));
    draw_ring(lens, at(point, 0), UP, radius, 0.05F, faded(color, 0.7F), 0);
}

/* Chevrons that chase from `from` to `to`, to show a shot. */
static void draw_chevrons(const camera *lens, cpVect from, cpVect to, int count, double time) {
    cpVect ahead = cpvmult(cpvnormalize(cpvsub(to, from)), 0.42);
    for (int i = 0; i < count; i++) {
        cpVect point = cpvlerp(from, to, i / (count - 1.0));
        float brightness = 1 - 0.75F * (float)fmod(time + (double)(count - i) / count, 1);
        for (int side = -1; side <= 1; side += 2)
            draw_line(lens, at(cpvadd(point, ahead), 0),
                      at(cpvadd(point, cpvmult(cpvperp(ahead), side)), 0), 0.12F,
                      faded(GREEN, brightness), 0.5F);
    }
}

static void draw_lamps(const camera *lens, const pinball *self) {
    static const char *const letters[LANES] = {"G", "A", "T", "E"};
    for (int i = 0; i < LANES; i++) {
        cpVect point = cpvadd(middle(self->table.lanes[i]), cpv(0, -3.3));
        draw_lamp(lens, point, 0.72F, GREEN, self->lit[i]);
        draw_label(lens, point, 0.6F, self->lit[i] ? NIGHT : GREEN, letters[i]);
    }
    for (int i = 0; i < TARGETS; i++) {
        cpVect point = middle(self->table.kickers[KICKERS - TARGETS + i].face);
        draw_lamp(lens, cpvadd(point, cpv(-1.1, 0.7)), 0.4F, GREEN, self->targets_hit[i]);
    }
    draw_chevrons(lens, cpv(-6, 1.6), cpv(-8.4, -3.4), 5, self->log->time);
    double lane = (SHOOTER_LEFT + TABLE_RIGHT) / 2;
    draw_chevrons(lens, cpv(lane, 10), cpv(lane, -6), 8, self->log->time);
}

/* The way a rail runs at one end, shared with `neighbour` if that carries on from it. */
static vec3s heading_at(segment rail, cpVect end, segment neighbour) {
    cpVect own = cpvnormalize(cpvsub(rail.b, rail.a));
    cpVect other = cpvnormalize(cpvsub(neighbour.b, neighbour.a));
    bool meets = cpvnear(end, neighbour.a, 0.01) || cpvnear(end, neighbour.b, 0.01);
    return at(meets && cpvdot(own, other) > 0 ? cpvadd(own, other) : own, 0);
}

static void draw_rails(const camera *lens, const segment *rails, int count, float width,
                       SDL_Color color) {
    for (int i = 0; i < count; i++) {
        segment rail = rails[i];
        const vec3s side[] = {at(rail.a, 0), at(rail.b, 0), at(rail.b, RAIL_HEIGHT),
                              at(rail.a, RAIL_HEIGHT)};
        draw_polygon(lens, side, 4, faded(color, 0.24F));
        draw_line(lens, side[0], side[1], 0.05F, faded(color, 0.45F), 0);
        knot from = {side[3], heading_at(rail, rail.a, rails[SDL_max(i - 1, 0)]), width, color};
        knot to = {side[2], heading_at(rail, rail.b, rails[SDL_min(i + 1, count - 1)]), width,
                   color};
        draw_piece(lens, from, to, 1);
    }
}

static void draw_bumper(const camera *lens, const kicker *bumper) {
    float flash = (float)bumper->flash;
    float radius = (float)BUMPER_RADIUS;
    SDL_Color color = mixed(PINK, WHITE, flash);
    draw_halo(lens, at(bumper->face.a, 0), radius * (2.2F + flash), faded(color, 0.5F));
    for (int layer = 0; layer <= 6; layer++)
        draw_disc(lens, at(bumper->face.a, RAIL_HEIGHT * (float)layer / 6), UP, radius,
                  mixed(NIGHT, color, layer == 6 ? 0.3F + 0.5F * flash : 0.55F));
    vec3s top = at(bumper->face.a, RAIL_HEIGHT);
    draw_ring(lens, top, UP, radius, 0.13F, color, 1);
    draw_ring(lens, top, UP, 0.65F * radius, 0.06F, color, 0);
    draw_sphere(lens, top, 0.36F * radius, WHITE, color);
}

static void draw_kicker(const camera *lens, const kicker *shown) {
    if (shown->kind == BUMPER) {
        draw_bumper(lens, shown);
        return;
    }
    segment face = shown->face;
    SDL_Color color = mixed(shown->kind == TARGET ? GREEN : PINK, WHITE, (float)shown->flash);
    if (shown->kind == TARGET) {
        face = (segment){cpvlerp(face.a, face.b, 0.1), cpvlerp(face.a, face.b, 0.9)};
    } else {
        const vec3s cover[] = {at(face.a, RAIL_HEIGHT), at(face.b, RAIL_HEIGHT),
                               at(slingshot_heel(shown), RAIL_HEIGHT)};
        draw_polygon(lens, cover, 3, faded(color, 0.3F));
    }
    draw_rails(lens, &face, 1, 0.2F, color);
}

/* A flipper's outline at one height: half a circle about each end. */
static void draw_bat(const camera *lens, segment span, float height, double radius,
                     SDL_Color color) {
    enum {
        HALF = 9
    };
    vec3s outline[2 * HALF];
    cpVect across = cpvmult(cpvrperp(cpvnormalize(cpvsub(span.b, span.a))), radius);
    for (int i = 0; i < HALF; i++) {
        cpVect spoke = cpvrotate(across, cpvforangle(CP_PI * i / (HALF - 1)));
        outline[i] = at(cpvadd(span.b, spoke), height);
        outline[HALF + i] = at(cpvsub(span.a, spoke), height);
    }
    draw_polygon(lens, outline, 2 * HALF, color);
}

static void draw_flipper(const camera *lens, segment span) {
    draw_halo(lens, at(middle(span), 0), 2.6F, faded(PINK, 0.3F));
    for (int layer = 0; layer <= 3; layer++)
        draw_bat(lens, span, 0.2F * (float)layer, FLIPPER_RADIUS,
                 mixed(NIGHT, PINK, layer == 3 ? 1 : 0.5F));
    draw_bat(lens, span, 0.6F, 0.65 * FLIPPER_RADIUS, WHITE);
    draw_disc(lens, at(span.a, 0.6F), UP, 0.12F, PINK);
}

static void draw_plunger(const camera *lens, cpVect tip) {
    enum {
        COILS = 10
    };
    vec3s last = at(tip, 0.4F);
    for (int i = 1; i <= COILS; i++) {
        cpVect turn =
            cpv(tip.x + (i % 2 ? 0.35 : -0.35), cpflerp(tip.y, TABLE_BOTTOM, (double)i / COILS));
        draw_line(lens, last, at(turn, 0.4F), 0.07F, MIST, 0);
        last = at(turn, 0.4F);
    }
    draw_box(lens, xyz((float)tip.x, 0.4F, (float)tip.y + 0.2F), glms_quat_identity(),
             xyz(1, 0.7F, 0.4F), PINK);
}

static void draw_ball(const camera *lens, const ball *shown) {
    float radius = (float)BALL_RADIUS;
    vec3s trail[TRAIL_LENGTH];
    for (int i = 0; i < TRAIL_LENGTH; i++)
        trail[i] = at(shown->trail[i], radius);
    draw_trail(lens, trail, TRAIL_LENGTH, 1.2F * radius, faded(WHITE, 0.45F));
    vec3s center = trail[0];
    draw_halo(lens, center, 2.6F * radius, faded(WHITE, 0.4F));
    draw_sphere(lens, center, radius, WHITE, MIST);
}

static void gate_line(void *lens, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    SDL_Color color = color_of(style->color);
    if (style->kind != WG_DRAW_GATE)
        return;
    if (style->guide)
        draw_line(lens, from_wg(from), from_wg(to), 0.08F, faded(color, 0.8F), 0);
    else if (style->solid)
        draw_line(lens, from_wg(from), from_wg(to), 0.26F, RED, 1);
}

static void gate_flap(void *lens, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                      const wg_draw_style *style) {
    SDL_Color color = color_of(style->color);
    draw_halo(lens, from_wg(center), 1.5F, faded(color, 0.22F));
    draw_box(lens, from_wg(center), from_wg_quat(rotation), from_wg(extent), color);
}

static void draw_table(camera *lens, const pinball *self) {
    draw_floor(lens);
    draw_lamps(lens, self);
    wg_canvas canvas;
    wg_canvas_init(&canvas, sizeof canvas);
    canvas.user = lens;
    canvas.line = gate_line;
    must(self->world, wg_draw(self->world, &canvas));

    for (int i = 0; i < KICKERS; i++)
        draw_kicker(lens, &self->table.kickers[i]);
    draw_flipper(lens, flipper_span(&self->table, LEFT));
    draw_flipper(lens, flipper_span(&self->table, RIGHT));
    draw_plunger(lens, cpBodyGetPosition(self->table.plunger));
    for (int i = 0; i < self->ball_count; i++)
        draw_ball(lens, &self->balls[i]);

    /* Flaps swing up over the balls, so they come in a pass of their own. */
    canvas.line = NULL;
    canvas.box = gate_flap;
    must(self->world, wg_draw(self->world, &canvas));
    draw_rails(lens, self->table.rails, self->table.rail_count, 0.12F, CYAN);
}

static void draw_close_up(SDL_Renderer *renderer, const pinball *self, int gate, vec3s from,
                          float top) {
    const SDL_FRect frame = {956, top + 20, 296, 190};
    wg_flap flap;
    must(self->world, wg_get_flap(self->world, self->gates[gate], &flap, sizeof flap));
    paint_text(renderer, (SDL_FPoint){frame.x, top}, 10, ALIGN_LEFT, MIST, "%s gate",
               wg_entity_name(self->world, self->gates[gate]));
    const char *state = flap.solid ? "shut" : "open";
    paint_text(renderer, (SDL_FPoint){frame.x + frame.w, top}, 10, ALIGN_RIGHT,
               flap.solid ? RED : GREEN, "%s", self->gates_held ? "lifted" : state);
    paint_rect(renderer, (SDL_FRect){frame.x - 1, frame.y - 1, frame.w + 2, frame.h + 2}, SLATE);
    paint_rect(renderer, frame, NIGHT);

    segment span = gate == SHOOTER_GATE ? self->table.shooter_exit : self->table.orbit_exit;
    vec3s target = at(middle(span), 0.4F);
    camera lens = camera_look(renderer, frame, glms_vec3_add(target, from), target, UP, 36);
    SDL_RenderSetClipRect(renderer,
                          &(SDL_Rect){(int)frame.x, (int)frame.y, (int)frame.w, (int)frame.h});
    draw_table(&lens, self);
    SDL_RenderSetClipRect(renderer, NULL);
}

static void draw_score(SDL_Renderer *renderer, const pinball *self) {
    static const char *const rules[] = {
        "gold flaps are one-way gates.", "",
        "spell g-a-t-e for multiball:",  "drop through the top lanes,",
        "shoot the left orbit, or",      "hit all three targets.",
    };
    paint_text(renderer, (SDL_FPoint){36, 36}, 14, ALIGN_LEFT, CYAN, "waygate");
    paint_text(renderer, (SDL_FPoint){36, 62}, 36, ALIGN_LEFT, WHITE, "pinball");
    paint_text(renderer, (SDL_FPoint){36, 146}, 10, ALIGN_LEFT, MIST, "score");
    paint_text(renderer, (SDL_FPoint){36, 168}, 36, ALIGN_LEFT, GOLD, "%07ld", self->score);
    paint_text(renderer, (SDL_FPoint){36, 224}, 10, ALIGN_LEFT, MIST, "ball %d/%d   best %ld",
               SDL_min(self->turn, BALLS_PER_GAME), BALLS_PER_GAME, self->best_score);
    if (self->ball_count > 1)
        paint_text(renderer, (SDL_FPoint){36, 258}, 18, ALIGN_LEFT, PINK, "multiball x%d",
                   self->ball_count);
    for (int i = 0; i < COUNT_OF(rules); i++)
        paint_text(renderer, (SDL_FPoint){36, 330 + 19 * (float)i}, 9, ALIGN_LEFT,
                   i == 0 ? GOLD : MIST, "%s", rules[i]);
}

void pinball_draw(void *state, SDL_Renderer *renderer) {
    const pinball *self = state;
    const SDL_FRect viewport = {330, 0, 620, SCREEN_HEIGHT};
    camera lens = camera_look(renderer, viewport, xyz(0.7F, 46, 33), xyz(0.7F, 0, 1.9F), UP, 33.5F);
    draw_halo(&lens, xyz(0.7F, 0, 0), 22, faded(VIOLET, 0.3F));
    draw_table(&lens, self);
    draw_score(renderer, self);
    draw_close_up(renderer, self, SHOOTER_GATE, xyz(-4.9F, 3.1F, 0.5F), 36);
    draw_close_up(renderer, self, ORBIT_GATE, xyz(4.9F, 3.1F, 1.1F), 270);
    paint_text(renderer, (SDL_FPoint){956, 508}, 10, ALIGN_LEFT, MIST, "events");
    event_log_draw_lines(self->log, renderer, (SDL_FPoint){956, 534});
    event_log_draw_banner(self->log, renderer, (SDL_FPoint){640, 310});
    if (self->ball_count == 1 && self->score == 0)
        paint_text(renderer, (SDL_FPoint){640, 412}, 11, ALIGN_CENTER, GOLD,
                   "hold space, then let go");
    if (pinball_over(self))
        paint_text(renderer, (SDL_FPoint){640, 294}, 32, ALIGN_CENTER, GOLD, "game over");
}
