/* The page: the files of page/, around the heat map and a list of shots to play on it. */
#include "console.h"
#include "escape.h"
#include "heat_map.h"
#include "load.h"
#include "probe_page.h"
#include "verdict.h"

#include <errno.h>
#include <inttypes.h>
#include <waygate/internal/vec.h>

enum {
    MAP_SIZE = 720,
    MOST_POINTS = 300000 /* over all paths, which keeps a page under 5 MB */
};

/* Where no shot failed, or beside those that did. */
static const outcome harmless[] = {DRAINED, RETURNED, RUNNING};
enum {
    HARMLESS_COUNT = sizeof harmless / sizeof *harmless
};

typedef struct tracer {
    const heat_map *map;
    int64_t frame, stride, last;
} tracer;

static void put_point(const heat_map *map, wg_vec3 point) {
    fprintf(map->file, "%.1f,%.1f ", map_x(map, point), map_y(map, point));
}

static void trace_frame(void *user, wg_vec3 from, wg_vec3 to) {
    tracer *pen = user;
    if (pen->frame == 0)
        put_point(pen->map, from);
    if (++pen->frame % pen->stride == 0 || pen->frame == pen->last)
        put_point(pen->map, to);
}

/* Leaves the button open. No path was kept, so the shot is fired again. */
static bool open_button(const heat_map *map, const shot *example) {
    const level *scene = map->found->scene;
    int64_t room = MOST_POINTS / (int64_t)(map->found->count + HARMLESS_COUNT) + 1;
    tracer pen = {map, 0, example->frames / room + 1, example->frames};
    fprintf(map->file, "<button data-seconds=\"%g\" data-step=\"%g\" data-path=\"",
            (double)example->frames / scene->given->hz, (double)pen.stride / scene->given->hz);
    shot again;
    char error[SHOT_ERROR_SIZE];
    bool fired = shot_fire(scene, example->serial,
                           &(shot_watcher){.user = &pen, .moved = trace_frame}, &again, error);
    fputs("\">", map->file);
    return fired;
}

static void put_id(FILE *file, const char *id) {
    put_xml_text(file, id, 200);
}

static bool put_failure(const heat_map *map, size_t index) {
    const failure *fault = &map->found->failures[index];
    int decimals = place_decimals(map->found->scene);
    bool fired = open_button(map, &fault->shots.example);
    fputs("<svg viewBox=\"-13 -13 26 26\">", map->file);
    map_draw_badge(map, index, 0, 0);
    fprintf(map->file, "</svg><span>%s at x %.*f, z %.*f<small>", outcome_name(fault->kind),
            decimals, fault->place.x, decimals, fault->place.z);
    failure_list_names(map->found, fault, map->file, put_id);
    if (fault->kept) {
        fputs("<br>", map->file);
        put_id(map->file, input_title(fault->kept));
    }
    fprintf(map->file, "</small></span><b>%" PRIu64 "</b></button>\n", fault->shots.count);
    return fired;
}

static bool put_shots(const heat_map *map) {
    const verdict *found = map->found;
    bool fired = true;
    fprintf(map->file, "<h2>%s</h2>\n", found->count ? "Failures" : "No failures");
    for (size_t i = 0; i < found->count; i++)
        fired &= put_failure(map, i);
    for (size_t i = 0, listed = 0; i < HARMLESS_COUNT; i++) {
        const shot_pile *pile = &found->total->outcomes[harmless[i]];
        if (pile->count == 0)
            continue;
        fputs(listed++ ? "" : "<h2>Other outcomes</h2>\n", map->file);
        fired &= open_button(map, &pile->example);
        fprintf(map->file, "<span>%s</span><b>%" PRIu64 "</b></button>\n",
                outcome_name(harmless[i]), pile->count);
    }
    return fired;
}

static void put_gates(const verdict *found, FILE *file) {
    fputs("<table><tr><th>Gates<th>Crossed<th>Blocked\n", file);
    for (size_t i = 0; i < found->scene->gate_count; i++) {
        fputs("<tr><td>", file);
        put_id(file, found->scene->gates[i]);
        fprintf(file, "<td>%" PRIu64 "<td>%" PRIu64 "\n", found->total->gates[i].crossed,
                found->total->gates[i].blocked);
    }
    fputs("</table>\n", file);
}

bool write_probe_page(void *user, FILE *file) {
    const verdict *found = user;
    const level *scene = found->scene;
    const probe_options *asked = &scene->given->probing;
    heat_map map = map_fit(found, file, MAP_SIZE, MAP_SIZE);
    fwrite(page_head, 1, sizeof page_head, file);
    fprintf(file,
            "<svg id=\"map\" viewBox=\"0 0 %.0f %.0f\" role=\"img\" aria-label=\"The table from "
            "above, coloured by how many shots went through each place\">\n",
            map.width, map.height);
    map_draw(&map);
    fprintf(file, "<polyline id=\"trail\"/><circle id=\"ball\" r=\"%.1f\"/></svg>\n<aside><h1>",
            greater(scene->sight.radius * map.scale, 3));
    put_id(file, scene->title);
    fprintf(file,
            "</h1>\n<p>%" PRId64 " shot%s on %s%s, at %g to %g units/s and up to %g&deg; aside. "
            "Choose a row to play one of its shots.</p>\n",
            asked->shots, plural((double)asked->shots), scene->given->native ? "native " : "",
            scene->backend, scene->least_speed, scene->most_speed, asked->degrees);
    bool fired = put_shots(&map);
    if (scene->gate_count > 0)
        put_gates(found, file);
    fprintf(file, "<svg id=\"legend\" viewBox=\"0 0 %d %d\">", LEGEND_WIDTH, LEGEND_HEIGHT);
    map_draw_legend(&map, 0, 0);
    fputs("</svg></aside>\n", file);
    fwrite(page_tail, 1, sizeof page_tail, file);
    if (!fired) /* these shots have all run once, so nothing else can have stopped them */
        errno = ENOMEM;
    return fired;
}
