#include "heat_map.h"

#include "escape.h"

#include <waygate/internal/vec.h>

enum {
    MARGIN = 30,
    SHADES = 8,
    RING = 9,
    BADGE_OFFSET = 15
};

/* Each is lighter than the last, so that their order survives any colour blindness. */
static const char *const shades[SHADES] = {"#1d2150", "#36267a", "#5c2a8e", "#88308f",
                                           "#b53f80", "#db5f62", "#f59149", "#fdd068"};

heat_map map_fit(const verdict *found, FILE *file, double width, double height) {
    wg_vec3 size = v3_sub(found->scene->table.high, found->scene->table.low);
    double scale = lesser((width - 2 * MARGIN) / size.x, (height - 2 * MARGIN) / size.z);
    return (heat_map){found, file, ceil(size.x * scale) + 2 * MARGIN,
                      ceil(size.z * scale) + 2 * MARGIN, scale};
}

double map_x(const heat_map *map, wg_vec3 point) {
    return MARGIN + (point.x - map->found->scene->table.low.x) * map->scale;
}

double map_y(const heat_map *map, wg_vec3 point) {
    return MARGIN + (point.z - map->found->scene->table.low.z) * map->scale;
}

/* Three shades to each tenfold, up to every shot. -1 where none went. */
static int shade_of(const heat_map *map, uint32_t visits) {
    if (visits == 0)
        return -1;
    double share = visits / (double)map->found->scene->given->probing.shots;
    return (int)clamp(floor(SHADES + 3 * log10(share)), 0, SHADES - 1);
}

/* A stroke for each run of cells. Lighter shades lie on darker ones, which leaves no seams. */
static void draw_heat(const heat_map *map) {
    const grid *cells = &map->found->total->fine;
    fprintf(map->file, "<g transform=\"translate(%d %d)scale(%g)translate(0 .5)\">\n", MARGIN,
            MARGIN, cells->cell * map->scale);
    for (int shade = 0; shade < SHADES; shade++) {
        fprintf(map->file, "<path stroke=\"%s\" d=\"", shades[shade]);
        for (size_t row = 0; row < cells->rows; row++) {
            const uint32_t *heat = map->found->total->heat + row * cells->columns;
            for (size_t column = 0, run = 0; column <= cells->columns; column++) {
                bool within = column < cells->columns && shade_of(map, heat[column]) >= shade;
                if (!within && run > 0)
                    fprintf(map->file, "M%zu %zuh%zu", column - run, row, run);
                run = within ? run + 1 : 0;
            }
        }
        fputs("\"/>\n", map->file);
    }
    fputs("</g>\n", map->file);
}

static void draw_solid(void *user, const solid *part) {
    const heat_map *map = user;
    wg_world *world = map->found->scene->sight.world;
    const char *color = part->style->kind == WG_DRAW_FLAP ? "#4ade80" : "#dbe4f5";
    if (wg_has_tag(world, part->style->entity, "drain"))
        color = "#38bdf8";
    if (part->radius > 0) {
        fprintf(map->file, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"", map_x(map, part->center),
                map_y(map, part->center), part->radius * map->scale);
    } else {
        fputs("<path d=\"", map->file);
        for (int i = 0; i < 4; i++) {
            wg_vec3 corner = solid_corner(part, i);
            fprintf(map->file, "%c%.1f %.1f", i ? ' ' : 'M', map_x(map, corner),
                    map_y(map, corner));
        }
        fputs("z\"", map->file);
    }
    /* Other bodies are outlines, since a floor would hide everything. */
    bool filled = part->style->kind == WG_DRAW_WALL || part->style->kind == WG_DRAW_FLAP ||
                  part->style->kind == WG_DRAW_BALL;
    fprintf(map->file, " stroke=\"%s\" fill=\"%s\"><title>", color, filled ? color : "none");
    put_xml_text(map->file, wg_entity_name(world, part->style->entity), 80);
    fprintf(map->file, "</title></%s>\n", part->radius > 0 ? "circle" : "path");
}

static void draw_gate_line(void *user, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    const heat_map *map = user;
    if (style->kind == WG_DRAW_GATE)
        fprintf(map->file, "M%.1f %.1f %.1f %.1f", map_x(map, from), map_y(map, from),
                map_x(map, to), map_y(map, to));
}

static void draw_gates(const heat_map *map) {
    wg_canvas canvas = {.size = sizeof canvas, .user = (void *)map, .line = draw_gate_line};
    for (int layer = 0; layer < 2; layer++) {
        fprintf(map->file, "<path stroke=\"%s\" stroke-width=\"%d\" d=\"",
                layer ? "#4ade80" : MAP_BACKGROUND, layer ? 2 : 5);
        wg_draw(map->found->scene->sight.world, &canvas);
        fputs("\"/>\n", map->file);
    }
}

void map_draw_badge(const heat_map *map, size_t index, double x, double y) {
    static const char *const outlines[] = {[STUCK] = "m-9-9h18v18h-18z",
                                           [ESCAPED] = "m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0",
                                           [BACKWARDS] = "m0-12 12 12-12 12-12-12z"};
    fprintf(map->file,
            "<path d=\"M%.1f %.1f%s\" fill=\"#d92d20\" stroke=\"#fff\" stroke-width=\"1.5\"/>"
            "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\" font-size=\"12\" "
            "font-weight=\"700\" fill=\"#fff\">%zu</text>\n",
            x, y, outlines[map->found->failures[index].kind], x, y + 4, index + 1);
}

/* The badge stands beside its ring, so as not to hide the fault. */
static void draw_failure(const heat_map *map, size_t index) {
    wg_vec3 place = map->found->failures[index].place;
    double x = clamp(map_x(map, place), RING, map->width - RING);
    double y = clamp(map_y(map, place), RING, map->height - RING);
    fprintf(map->file,
            "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" stroke=\"#fff\" stroke-width=\"2\"/>\n", x, y,
            RING);
    map_draw_badge(map, index, x + (x < map->width / 2 ? BADGE_OFFSET : -BADGE_OFFSET),
                   y + (y < map->height / 2 ? BADGE_OFFSET : -BADGE_OFFSET));
}

void map_draw(const heat_map *map) {
    fputs("<g fill=\"none\" stroke-linejoin=\"round\">\n", map->file);
    draw_heat(map);
    fputs("<g stroke-width=\"1.4\">\n", map->file);
    solids_visit(map->found->scene->sight.world, WG_NO_ENTITY, draw_solid, (void *)map);
    fputs("</g>\n", map->file);
    draw_gates(map);
    for (size_t i = map->found->count; i-- > 0;)
        draw_failure(map, i);
    fputs("</g>\n", map->file);
}

void map_draw_legend(const heat_map *map, double x, double y) {
    enum {
        STEP = LEGEND_WIDTH / SHADES
    };
    fprintf(map->file,
            "<g transform=\"translate(%.0f %.0f)\" font-size=\"12\" fill=\"#a9b4cc\">\n"
            "<text y=\"11\">Shots passing</text>\n"
            "<path d=\"M128 7h16\" stroke=\"#4ade80\" stroke-width=\"3\"/>"
            "<text x=\"149\" y=\"11\">gate</text>\n"
            "<path d=\"M196 7h16\" stroke=\"#38bdf8\" stroke-width=\"3\"/>"
            "<text x=\"217\" y=\"11\">drain</text>\n",
            x, y);
    for (int shade = 0; shade < SHADES; shade++)
        fprintf(map->file, "<path d=\"M%d 19h%dv10h-%dz\" fill=\"%s\"/>\n", shade * STEP, STEP,
                STEP, shades[shade]);
    fprintf(map->file,
            "<g text-anchor=\"middle\"><text x=\"%d\" y=\"44\">1%%</text>"
            "<text x=\"%d\" y=\"44\">10%%</text></g>"
            "<text x=\"%d\" y=\"44\" text-anchor=\"end\">all</text>\n</g>\n",
            (SHADES - 6) * STEP, (SHADES - 3) * STEP, LEGEND_WIDTH);
}
