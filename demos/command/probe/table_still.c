/* A table's panel of the still: the heat map, with a caption to its right. */
#include "console.h"
#include "escape.h"
#include "findings.h"
#include "heat_map.h"

#include <inttypes.h>

/* In pixels. */
enum {
    ROW = 21,
    FAILURE_ROW = 40,
    LEGEND_TOP = PANEL_HEIGHT - PANEL_PADDING - LEGEND_HEIGHT,
    LISTED_GATES = 3
};

static void put_heading(FILE *file, int y, const char *left, const char *right) {
    fprintf(file,
            "<text class=\"heading\" y=\"%d\">%s</text>"
            "<text class=\"heading end\" x=\"%d\" y=\"%d\">%s</text>\n",
            y, left, LEGEND_WIDTH, y, right);
}

static void put_rest(FILE *file, int y, size_t count) {
    fprintf(file, "<text class=\"dim\" y=\"%d\">and %zu more</text>\n", y, count);
}

/* Each of these starts at the baseline `y`, and returns the next free one. */
static int put_outcomes(const verdict *found, FILE *file, int y) {
    put_heading(file, y, "OUTCOMES", "SHOTS");
    for (outcome ending = 0; ending < OUTCOMES; ending++) {
        uint64_t count = found->total->outcomes[ending].count;
        const char *style = count ? "" : "dim";
        y += ROW;
        fprintf(file,
                "<text class=\"%s\" y=\"%d\">%s</text>"
                "<text class=\"%s end\" x=\"%d\" y=\"%d\">%" PRIu64 "</text>\n",
                style, y, outcome_name(ending), style, LEGEND_WIDTH, y, count);
    }
    return y + ROW + 12;
}

static int put_gates(const verdict *found, FILE *file, int y) {
    size_t count = found->scene->gate_count;
    if (count == 0)
        return y;
    put_heading(file, y, "GATES", "CROSSED / BLOCKED");
    for (size_t i = 0; i < count && i < LISTED_GATES; i++) {
        fprintf(file, "<text y=\"%d\">", y += ROW);
        put_xml_text(file, found->scene->gates[i], 18);
        fprintf(file,
                "</text><text class=\"end\" x=\"%d\" y=\"%d\">%" PRIu64 " / %" PRIu64 "</text>\n",
                LEGEND_WIDTH, y, found->total->gates[i].crossed, found->total->gates[i].blocked);
    }
    if (count > LISTED_GATES)
        put_rest(file, y += ROW, count - LISTED_GATES);
    return y + ROW + 12;
}

static void put_short_id(FILE *file, const char *id) {
    put_xml_text(file, id, 15);
}

static void put_failures(const heat_map *map, int y) {
    const verdict *found = map->found;
    FILE *file = map->file;
    put_heading(file, y, found->count ? "FAILURES" : "NO FAILURES", found->count ? "SHOTS" : "");
    size_t room = (size_t)((LEGEND_TOP - y - 2 * ROW) / FAILURE_ROW);
    y += ROW + 3;
    for (size_t i = 0; i < found->count && i < room; i++, y += FAILURE_ROW) {
        failure fault = found->failures[i];
        int decimals = place_decimals(found->scene);
        map_draw_badge(map, i, 11, y + 3);
        fprintf(file,
                "<text x=\"30\" y=\"%d\">%s at %.*f, %.*f</text>"
                "<text class=\"end\" x=\"%d\" y=\"%d\">%" PRIu64 "</text>"
                "<text class=\"dim\" x=\"30\" y=\"%d\">",
                y, outcome_name(fault.kind), decimals, fault.place.x, decimals, fault.place.z,
                LEGEND_WIDTH, y, fault.shots.count, y + 16);
        fault.named_count = fault.named_count < 2 ? fault.named_count : 2;
        failure_list_names(found, &fault, file, put_short_id);
        fputs("</text>\n", file);
    }
    if (found->count > room)
        put_rest(file, y, found->count - room);
}

double table_map_width(const verdict *found) {
    return map_fit(found, NULL, MOST_MAP_WIDTH, PANEL_HEIGHT).width;
}

void put_table_panel(const verdict *found, FILE *file, double map_width) {
    const level *scene = found->scene;
    heat_map map = map_fit(found, file, MOST_MAP_WIDTH, PANEL_HEIGHT);
    fprintf(file, "<g transform=\"translate(%.0f %.0f)\">\n", (map_width - map.width) / 2,
            (PANEL_HEIGHT - map.height) / 2);
    map_draw(&map);
    fprintf(file,
            "</g>\n<g transform=\"translate(%.0f)\" font-size=\"13\" fill=\"#e8edf7\">\n"
            "<text y=\"42\" font-size=\"20\" font-weight=\"700\">",
            map_width + PANEL_PADDING);
    put_xml_text(file, scene->title, 21);
    int64_t shots = scene->given->probing.shots;
    fprintf(file,
            "</text>\n<text class=\"dim\" y=\"64\">%" PRId64 " shot%s at %g to %g units/s</text>\n",
            shots, plural((double)shots), scene->least_speed, scene->most_speed);
    put_failures(&map, put_gates(found, file, put_outcomes(found, file, 98)));
    map_draw_legend(&map, 0, LEGEND_TOP);
    fputs("</g>\n", file);
}
