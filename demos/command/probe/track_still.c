/* A track's panel of the still: the map, with a caption to its right. */
#include "console.h"
#include "escape.h"
#include "findings.h"
#include "track_map.h"

/* In pixels. */
enum {
    ROW = 21,
    FAULT_ROW = 40,
    FAULTS_TOP = 170,
    LEGEND_TOP = PANEL_HEIGHT - PANEL_PADDING - TRACK_LEGEND_HEIGHT,
    LISTED_FAULTS = (LEGEND_TOP - FAULTS_TOP - ROW) / FAULT_ROW
};

static void put_length(const track_map *map, int y, const char *label, double length) {
    fprintf(map->file,
            "<text y=\"%d\">%s</text><text class=\"end\" x=\"%d\" y=\"%d\">%.*f</text>\n", y, label,
            LEGEND_WIDTH, y, track_decimals(map->found), length);
}

static void put_faults(const track_map *map) {
    const track_verdict *found = map->found;
    FILE *file = map->file;
    fprintf(file, "<text class=\"heading\" y=\"%d\">%s%s</text>\n", FAULTS_TOP - ROW - 3,
            found->failing ? "FAILURES" : "NO FAILURES",
            found->count > found->failing ? " (SHORTCUTS IN AMBER)" : "");
    int y = FAULTS_TOP;
    for (size_t i = 0; i < found->count && i < LISTED_FAULTS; i++, y += FAULT_ROW) {
        const wg_fault *fault = &found->faults[i];
        track_map_draw_badge(map, i, 11, y + 3);
        fprintf(file, "<text x=\"30\" y=\"%d\">%s", y, wg_fault_name(fault->kind));
        if (fault->kind == WG_FAULT_SHORTCUT)
            fprintf(file, " of %.0f%%, on the way to", 100 * fault->saving);
        fprintf(file, "</text><text class=\"dim\" x=\"30\" y=\"%d\">", y + 16);
        put_xml_text(file, wg_entity_name(found->world, fault->gate), 28);
        fputs("</text>\n", file);
    }
    if (found->count > LISTED_FAULTS)
        fprintf(file, "<text class=\"dim\" y=\"%d\">and %zu more</text>\n", y,
                found->count - LISTED_FAULTS);
}

double track_map_width(const track_verdict *found) {
    return track_map_fit(found, NULL, MOST_MAP_WIDTH, PANEL_HEIGHT).width;
}

void put_track_panel(const track_verdict *found, FILE *file, double map_width) {
    track_map map = track_map_fit(found, file, MOST_MAP_WIDTH, PANEL_HEIGHT);
    /* An inner svg cuts off the walls that reach beyond it. */
    fprintf(file, "<svg width=\"%.0f\" height=\"%d\" viewBox=\"%.0f %.0f %.0f %d\">\n", map_width,
            PANEL_HEIGHT, (map.width - map_width) / 2, (map.height - PANEL_HEIGHT) / 2, map_width,
            PANEL_HEIGHT);
    track_map_draw(&map);
    fprintf(file,
            "</svg>\n<g transform=\"translate(%.0f)\" font-size=\"13\" fill=\"#e8edf7\">\n"
            "<text y=\"42\" font-size=\"20\" font-weight=\"700\">",
            map_width + PANEL_PADDING);
    put_xml_text(file, found->title, 21);
    fprintf(file, "</text>\n<text class=\"dim\" y=\"64\">%zu gate%s, checked by geometry</text>\n",
            found->gate_count, plural((double)found->gate_count));
    put_length(&map, 94, "Route", found->route_length);
    put_length(&map, 94 + ROW, "Shortest legal lap", found->shortest_length);
    put_faults(&map);
    track_map_draw_legend(&map, 0, LEGEND_TOP);
    fputs("</g>\n", file);
}
