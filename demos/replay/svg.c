/* The still's picture: the world as the run left it, with every path and event. */
#include "escape.h"
#include "still.h"

enum {
    MARGIN = 34,
    MAX_MARKS = 1000, /* of each type; more would only hide one another */
    LENS_SIZE = 300,
    CHEVRON_GAP = 110,
    MAX_CHEVRONS = 100,
    MAX_JUMPS = 100,
};

/* Returns the width that the run leaves empty. */
static double fit(picture *still) {
    pixel room = {PICTURE_WIDTH - 2 * MARGIN, STILL_HEIGHT - 2 * MARGIN};
    pixel low;
    pixel high;
    view_choose(&still->sight, still->recording, room.x / room.y);
    view_span(&still->sight, still->sight.right, &low.x, &high.x);
    view_span(&still->sight, still->sight.up, &low.y, &high.y);
    still->center = (pixel){(low.x + high.x) / 2, (low.y + high.y) / 2};
    still->scale = 1 / greater(greater((high.x - low.x) / room.x, (high.y - low.y) / room.y), 1e-9);
    return room.x - still->scale * (high.x - low.x);
}

static void put_vertex(const picture *still, char command, wg_vec3 point) {
    pixel at = project(still, point);
    fprintf(still->file, "%c%.1f %.1f", command, at.x, at.y);
}

static void put_paint(const picture *still, const char *attribute, wg_color color, double white) {
    fprintf(still->file, " %s=\"", attribute);
    put_color(still->file, color, white);
    fputc('"', still->file);
}

/* Ends an element. */
static void put_style(const picture *still, const wg_draw_style *style) {
    static const struct {
        double fill, width;
    } looks[] = {
        [WG_DRAW_WALL] = {1, 1.8},        [WG_DRAW_BODY] = {0.2, 1.5}, [WG_DRAW_BALL] = {1, 1},
        [WG_DRAW_SHIP] = {0.3, 1},        [WG_DRAW_FLAP] = {1, 4},     [WG_DRAW_GATE] = {0, 1.5},
        [WG_DRAW_WAYPOINT] = {0.08, 2.2},
    };
    bool open = style->kind == WG_DRAW_FLAP && !style->solid;
    bool ahead = style->kind == WG_DRAW_WAYPOINT && style->state != WG_STATE_REACHED;
    put_paint(still, "stroke", style->color, 0.15);
    put_paint(still, "fill", style->color, 0);
    fprintf(still->file, " fill-opacity=\"%g\" stroke-width=\"%g\"%s/>\n",
            open ? 0 : looks[style->kind].fill,
            style->guide || open ? 1.2 : looks[style->kind].width,
            open || ahead ? " stroke-dasharray=\"4 4\"" : "");
}

static void draw_line(const picture *still, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    fputs("<path d=\"", still->file);
    put_vertex(still, 'M', from);
    put_vertex(still, 'L', to);
    fputc('"', still->file);
    put_style(still, style);
}

static void draw_circle(const picture *still, wg_vec3 center, wg_vec3 normal, double radius,
                        const wg_draw_style *style) {
    const view *sight = &still->sight;
    if (v3_is_zero(normal))
        normal = sight->back;
    pixel at = project(still, center);
    double tilt = atan2(v3_dot(normal, sight->right), v3_dot(normal, sight->up));
    double major = radius * still->scale;
    fprintf(still->file,
            "<ellipse transform=\"translate(%.1f %.1f)rotate(%.1f)\" rx=\"%.1f\" ry=\"%.1f\"", at.x,
            at.y, tilt * 180 / WG_PI, major,
            greater(major * fabs(v3_dot(normal, sight->back)), 0.1));
    put_style(still, style);
}

/* Only the faces that look at the viewer. */
static void draw_box(const picture *still, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                     const wg_draw_style *style) {
    wg_vec3 back = quat_rotate(quat_inverse(rotation), still->sight.back);
    const double facing[] = {back.x, back.y, back.z};
    fputs("<path d=\"", still->file);
    for (int axis = 0; axis < 3; axis++) {
        int side = facing[axis] > 0 ? 1 << axis : 0;
        int across = 1 << (axis + 1) % 3;
        int along = 1 << (axis + 2) % 3;
        const int corners[] = {side, side | across, side | across | along, side | along};
        if (fabs(facing[axis]) < 1e-6)
            continue;
        for (int i = 0; i < 4; i++)
            put_vertex(still, i ? 'L' : 'M', box_corner(center, rotation, extent, corners[i]));
        fputc('z', still->file);
    }
    fputc('"', still->file);
    put_style(still, style);
}

static wg_draw_style style_of(const replay *recording, const model *item) {
    wg_draw_style style = {.kind = item->kind, .color = item->color};
    wg_look look;
    if (item->kind == WG_DRAW_FLAP)
        style.solid = path_key(&item->path, item->path.count - 1)[KEY_SOLID] > 0;
    if (item->kind == WG_DRAW_WAYPOINT &&
        wg_get_look(recording->world, item->entity, recording->favourite, &look, sizeof look) ==
            WG_OK) {
        style.state = look.state;
        style.color = look.color;
    }
    return style;
}

/* As the run left it. */
static void draw_model(const picture *still, const model *item) {
    wg_draw_style style = style_of(still->recording, item);
    wg_vec3 origin = model_end(item);
    wg_quat turn = model_end_rotation(item);
    for (const shape *part = item->shapes; part < item->shapes + item->shape_count; part++) {
        wg_vec3 at = v3_add(origin, quat_rotate(turn, part->at));
        wg_vec3 turned = quat_rotate(turn, part->vector);
        style.guide = part->guide;
        if (part->type == WG_MODEL_LINE)
            draw_line(still, at, v3_add(origin, turned), &style);
        else if (part->type == WG_MODEL_CIRCLE)
            draw_circle(still, at, turned, part->radius, &style);
        else
            draw_box(still, at, quat_mul(turn, part->rotation), part->vector, &style);
    }
}

/* A grid gives the scale. Under a course, it and a stalk up to each gate give depth. */
static void draw_floor(const picture *still) {
    const view *sight = &still->sight;
    const wg_vec3 axes[] = {v3(1, 0, 0), sight->z_up ? v3(0, 1, 0) : v3(0, 0, 1)};
    wg_vec3 up = sight->z_up ? v3(0, 0, 1) : v3(0, 1, 0);
    wg_vec3 corner = v3_scale(up, v3_dot(sight->low, up));
    int cells[2];
    for (int i = 0; i < 2; i++) {
        double first = floor(v3_dot(sight->low, axes[i]) / sight->cell);
        cells[i] = (int)greater(ceil(v3_dot(sight->high, axes[i]) / sight->cell) - first, 1);
        corner = v3_madd(corner, axes[i], first * sight->cell);
    }
    fprintf(still->file, "<path stroke=\"#5a6ea8\" stroke-opacity=\"%g\" d=\"",
            sight->table ? 0.13 : 0.25);
    for (int i = 0; i < 2; i++) {
        for (int line = 0; line <= cells[i]; line++) {
            wg_vec3 start = v3_madd(corner, axes[i], line * sight->cell);
            put_vertex(still, 'M', start);
            put_vertex(still, 'L', v3_madd(start, axes[!i], cells[!i] * sight->cell));
        }
    }
    fputs("\"/>\n<path stroke=\"#8fa3d8\" stroke-opacity=\".45\" stroke-dasharray=\"1 4\" d=\"",
          still->file);
    for (size_t i = 0; i < still->recording->scene.count; i++) {
        const model *gate = &still->recording->scene.items[i];
        if (gate->kind != WG_DRAW_WAYPOINT || !gate->stays)
            continue;
        wg_vec3 center = model_end(gate);
        put_vertex(still, 'M', center);
        put_vertex(still, 'L', v3_madd(center, up, v3_dot(v3_sub(sight->low, center), up)));
    }
    fputs("\"/>\n", still->file);
}

/* A broad band under the trails, which is broken for an alternative. */
static void draw_legs(const picture *still) {
    const routes *all = &still->recording->legs;
    fputs("<g stroke=\"#7f93d6\" stroke-width=\"7\" opacity=\".3\">\n", still->file);
    for (const leg *way = all->legs; way < all->legs + all->count; way++) {
        bool other = way->to->alternative || (way->from && way->from->alternative);
        fprintf(still->file, "<path class=\"route\"%s d=\"",
                other ? " stroke-dasharray=\"9 6\"" : "");
        for (size_t i = 0; i < way->point_count; i++)
            put_vertex(still, i ? 'L' : 'M', way->points[i]);
        fputs("\"/>\n", still->file);
    }
    fputs("</g>\n", still->file);
}

/* Where a gate has been. */
static void draw_travel(const picture *still, const model *gate) {
    fputs("<path class=\"travel\" stroke=\"#c3cdf0\" stroke-dasharray=\"2 3\" d=\"", still->file);
    for (size_t i = 0; i < gate->path.count; i++)
        put_vertex(still, i && !path_jumps_to(&gate->path, i) ? 'L' : 'M',
                   path_position(&gate->path, i));
    fputs("\"/>\n", still->file);
}

static void draw_trail(const picture *still, const model *item) {
    pixel start = project(still, path_position(&item->path, 0));
    pixel last = start;
    fprintf(still->file, "<path d=\"M%.1f %.1f", start.x, start.y);
    for (size_t i = 1; i < item->path.count; i++) {
        pixel at = project(still, path_position(&item->path, i));
        bool jumps = path_jumps_to(&item->path, i);
        if (hypot(at.x - last.x, at.y - last.y) < 1.5 && i + 1 < item->path.count && !jumps)
            continue;
        fprintf(still->file, "%c%.1f %.1f", jumps ? 'M' : ' ', at.x, at.y);
        last = at;
    }
    fputc('"', still->file);
    put_paint(still, "stroke", item->accent, 0.15);
    fprintf(still->file,
            " stroke-width=\"1.4\" opacity=\".8\"/>\n<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"",
            start.x, start.y);
    put_paint(still, "stroke", item->accent, 0.15);
    fputs(" fill=\"#0b1020\" stroke-width=\"1.5\"/>\n", still->file);
}

/* A dotted arc, so that it is not taken for a path that was travelled. */
static void draw_jumps(const picture *still, const model *item) {
    for (size_t i = 1, drawn = 0; i < item->path.count && drawn < MAX_JUMPS; i++) {
        if (!path_jumps_to(&item->path, i))
            continue;
        pixel from = project(still, path_position(&item->path, i - 1));
        pixel to = project(still, path_position(&item->path, i));
        fprintf(still->file, "<path class=\"jump\" d=\"M%.1f %.1fQ%.1f %.1f %.1f %.1f\"", from.x,
                from.y, (from.x + to.x) / 2 + (to.y - from.y) / 4,
                (from.y + to.y) / 2 - (to.x - from.x) / 4, to.x, to.y);
        put_paint(still, "stroke", item->accent, 0.15);
        fputs(" stroke-width=\"1.4\" stroke-dasharray=\"2 4\"/>\n", still->file);
        drawn++;
    }
}

/* Arrowheads along a trail show which way it runs. */
static void draw_chevrons(const picture *still, const model *item) {
    double ahead = CHEVRON_GAP / 2.0;
    int drawn = 0;
    fputs("<path d=\"", still->file);
    for (size_t i = 1; i < item->path.count && drawn < MAX_CHEVRONS; i++) {
        pixel from = project(still, path_position(&item->path, i - 1));
        pixel to = project(still, path_position(&item->path, i));
        double length = path_jumps_to(&item->path, i) ? 0 : hypot(to.x - from.x, to.y - from.y);
        for (; ahead < length && drawn < MAX_CHEVRONS; drawn++) {
            pixel way = {(to.x - from.x) / length, (to.y - from.y) / length};
            fprintf(still->file, "M%.1f %.1fl%.1f %.1f %.1f %.1fz", from.x + ahead * way.x,
                    from.y + ahead * way.y, -8 * way.x + 3 * way.y, -8 * way.y - 3 * way.x,
                    -6 * way.y, 6 * way.x);
            ahead += CHEVRON_GAP;
        }
        ahead -= length;
    }
    fputc('"', still->file);
    put_paint(still, "fill", item->accent, 0.15);
    fputs("/>\n", still->file);
}

/* A type at a time, so that a finish or a miss lies on top of the gates reached. */
static void draw_marks(const picture *still) {
    const replay *recording = still->recording;
    for (size_t layer = 0; layer < MARK_COUNT; layer++) {
        size_t stride = count_marks(recording, mark_ranking[layer]) / MAX_MARKS + 1;
        size_t serial = 0;
        for (size_t i = 0; i < recording->moment_count; i++) {
            const moment *event = &recording->moments[i];
            if (event->mark != mark_ranking[layer] || !event->actor || serial++ % stride)
                continue;
            pixel at = project(still, moment_place(still->recording, event));
            put_mark(still->file, event->mark, at.x, at.y);
        }
    }
}

/* In an svg element of its own, which clips what strays out of it. */
static void draw_picture(picture *still) {
    const models *scene = &still->recording->scene;
    fprintf(still->file,
            "<svg x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"none\" "
            "stroke-linejoin=\"round\">\n",
            still->corner.x, still->corner.y, still->size.x, still->size.y);
    draw_floor(still);
    if (still->recording->legs.count)
        draw_legs(still);
    for (size_t i = 0; i < scene->count; i++) {
        if (model_is_gate(&scene->items[i]) && path_moves(&scene->items[i].path))
            draw_travel(still, &scene->items[i]);
        if (!model_leaves_trail(&scene->items[i]))
            continue;
        draw_trail(still, &scene->items[i]);
        draw_jumps(still, &scene->items[i]);
        if (scene->items[i].kind == WG_DRAW_BALL)
            draw_chevrons(still, &scene->items[i]);
    }
    for (size_t i = 0; i < scene->count; i++)
        if (scene->items[i].stays)
            draw_model(still, &scene->items[i]);
    draw_marks(still);
    put_labels(still);
    fputs("</svg>\n", still->file);
}

static void put_frame(FILE *file, pixel center, double size) {
    fprintf(file,
            "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"none\" "
            "stroke=\"#97a3bd\" stroke-dasharray=\"3 3\"/>\n",
            center.x - size / 2, center.y - size / 2, size, size);
}

/* A gate is small on its table, so the space beside a tall one shows it enlarged. */
static void draw_lens(picture *still, const model *gate) {
    double span = 2.2 * gate->size;
    put_frame(still->file, project(still, model_end(gate)), span * still->scale);
    still->corner = (pixel){still->size.x, (STILL_HEIGHT - LENS_SIZE) / 2.0};
    still->size = (pixel){LENS_SIZE, LENS_SIZE};
    still->center = (pixel){v3_dot(model_end(gate), still->sight.right),
                            v3_dot(model_end(gate), still->sight.up)};
    still->scale = LENS_SIZE / span;
    put_frame(still->file, (pixel){still->corner.x + LENS_SIZE / 2.0, STILL_HEIGHT / 2.0},
              LENS_SIZE);
    draw_picture(still);
}

static const model *first_gate(const models *scene) {
    for (size_t i = 0; i < scene->count; i++)
        if (scene->items[i].kind == WG_DRAW_GATE && scene->items[i].stays)
            return &scene->items[i];
    return NULL;
}

bool replay_write_svg(replay *recording, FILE *file) {
    if (!replay_seal(recording))
        return false;
    picture still = {.file = file, .recording = recording, .size = {PICTURE_WIDTH, STILL_HEIGHT}};
    const model *enlarged = fit(&still) > LENS_SIZE ? first_gate(&recording->scene) : NULL;
    if (enlarged)
        still.size.x -= LENS_SIZE + MARGIN / 2.0;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" role=\"img\">\n",
            STILL_WIDTH, STILL_HEIGHT, STILL_WIDTH, STILL_HEIGHT);
    put_backdrop(file, recording);
    draw_picture(&still);
    if (enlarged)
        draw_lens(&still, enlarged);
    fprintf(file, "<text class=\"note\" x=\"14\" y=\"%d\">Grid: %g%s</text>\n", STILL_HEIGHT - 12,
            still.sight.cell,
            still.sight.table  ? ""
            : still.sight.z_up ? ", Z up"
                               : ", Y up");
    put_caption(file, recording);
    fputs("</svg>\n", file);
    return fflush(file) == 0 && !ferror(file);
}
