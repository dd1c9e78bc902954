/* A table's section of the page: the heat map, and a list of shots to play on it. */
#include "console.h"
#include "escape.h"
#include "findings.h"
#include "heat_map.h"
#include "load.h"

#include <inttypes.h>
#include <waygate/internal/vec.h>

enum {
    MOST_POINTS = 300000 /* over all paths, which keeps a page under 5 MB */
};

/* Where no shot failed, or beside those that did. */
static const outcome harmless[] = {DRAINED, RETURNED, RUNNING};
enum {
    HARMLESS_COUNT = sizeof harmless / sizeof *harmless
};

static const char *const meanings[OUTCOMES] = {
    [DRAINED] = "The ball reached the drain.",
    [RETURNED] = "The ball fell back down its lane, and crossed no gate.",
    [RUNNING] = "The ball was still in play when its time was up. That is no failure.",
};

static const char transport[] =
    "<div id=\"transport\"><button id=\"play\">Play</button>\n"
    "<input id=\"scrubber\" type=\"range\" min=\"0\" step=\"any\" aria-label=\"Time\">\n"
    "<output id=\"clock\" aria-live=\"off\"></output>\n"
    "<select id=\"speed\" aria-label=\"Speed\"><option value=\"0.1\">0.1&times;"
    "<option value=\"0.25\">0.25&times;<option value=\"1\" selected>1&times;"
    "<option value=\"4\">4&times;</select></div>\n";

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
    fputs(found->count ? "<h2>Failures</h2>\n" : "", map->file);
    for (size_t i = 0; i < found->count; i++)
        fired &= put_failure(map, i);
    fprintf(map->file, "<h2>%s</h2>\n", found->count ? "Other outcomes" : "Outcomes");
    for (size_t i = 0; i < HARMLESS_COUNT; i++) {
        const shot_pile *pile = &found->total->outcomes[harmless[i]];
        if (pile->count > 0)
            fired &= open_button(map, &pile->example);
        else
            fputs("<button disabled>", map->file);
        fprintf(map->file, "<span>%s<small>%s</small></span><b>%" PRIu64 "</b></button>\n",
                outcome_name(harmless[i]), meanings[harmless[i]], pile->count);
    }
    fputs("<p>Choose a row to play one of its shots.</p>\n", map->file);
    return fired;
}

static void put_checks(const level *scene, FILE *file) {
    const probe_options *asked = &scene->given->probing;
    fprintf(file,
            "<h2>What was checked</h2>\n<p>That the ball never sticks or leaves the table, and "
            "that no gate is fitted backwards. It was fired %" PRId64 " time%s on %s%s, at %g to "
            "%g units/s and up to %g&deg; aside, and followed for up to %g s.</p>\n",
            asked->shots, plural((double)asked->shots), scene->given->native ? "native " : "",
            scene->backend, scene->least_speed, scene->most_speed, asked->degrees,
            (double)scene->given->frames / scene->given->hz);
}

static void put_gates(const verdict *found, FILE *file) {
    fputs("<table><tr><th>Gates<th>Crossed<th>Blocked\n", file);
    for (size_t i = 0; i < found->scene->gate_count; i++) {
        fputs("<tr><td>", file);
        put_id(file, found->scene->gates[i]);
        fprintf(file, "<td>%" PRIu64 "<td>%" PRIu64 "\n", found->total->gates[i].crossed,
                found->total->gates[i].blocked);
    }
    fputs("</table>\n<p><b>Blocked</b> counts the times that a shut gate turned the ball away. "
          "That is a one-way gate doing its job, unless it is never crossed.</p>\n",
          file);
}

bool put_table_section(const verdict *found, FILE *file) {
    const level *scene = found->scene;
    heat_map map = map_fit(found, file, PAGE_MAP_SIZE, PAGE_MAP_SIZE);
    fprintf(file,
            "<section id=\"table\"><svg id=\"map\" viewBox=\"0 0 %.0f %.0f\" role=\"img\" "
            "aria-label=\"The table from "
            "above, coloured by how many shots went through each place\">\n",
            map.width, map.height);
    map_draw(&map);
    fprintf(file, "<polyline id=\"trail\"/><circle id=\"ball\" r=\"%.1f\"/></svg>\n%s<aside>",
            greater(scene->sight.radius * map.scale, 3), transport);
    bool fired = put_shots(&map); /* they have all run once, so only memory can stop them */
    put_checks(scene, file);
    if (scene->gate_count > 0)
        put_gates(found, file);
    fprintf(file, "<svg class=\"legend\" viewBox=\"0 0 %d %d\">", LEGEND_WIDTH, LEGEND_HEIGHT);
    map_draw_legend(&map, 0, 0);
    fputs("</svg></aside></section>\n", file);
    return fired;
}
