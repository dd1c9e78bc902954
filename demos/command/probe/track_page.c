/* A track's section of the page: the map, and a list of faults to zoom to. */
#include "console.h"
#include "escape.h"
#include "findings.h"
#include "track_map.h"

static void put_id(FILE *file, const char *id) {
    put_xml_text(file, id, 200);
}

static void put_faults(const track_map *map) {
    const track_verdict *found = map->found;
    FILE *file = map->file;
    fputs(found->failing ? "<h2>Failures</h2>\n" : "", file);
    for (size_t i = 0; i < found->count; i++) {
        if (i == found->failing)
            fputs("<h2>Shortcuts</h2>\n<p>Your game's own walls may prevent these, so they fail "
                  "only under <code>--strict</code>.</p>\n",
                  file);
        fputs("<button aria-pressed=\"false\" data-view=\"", file);
        track_map_put_view(map, i);
        fputs("\"><svg viewBox=\"-13 -13 26 26\">", file);
        track_map_draw_badge(map, i, 0, 0);
        fprintf(file, "</svg><span>%s<small>", wg_fault_name(found->faults[i].kind));
        fault_describe(found, &found->faults[i], file, put_id);
        fputs(".</small></span></button>\n", file);
    }
    if (found->count > 0)
        fputs("<p>Choose a row to see it closely, and again to see the whole track.</p>\n", file);
}

static void put_checks(const track_verdict *found, FILE *file) {
    fprintf(file,
            "<h2>What was checked</h2>\n<p>%zu gate%s, by geometry alone: that each faces along "
            "the route, comes in order and is not blocked.",
            found->gate_count, plural((double)found->gate_count));
    if (found->has_road)
        fprintf(file,
                " Also that the road passes through each, and that no leg can be cut by more "
                "than %g%%.</p>\n",
                100 * found->given->probing.max_cut);
    else
        fputs(" No gate has <code>via</code>, so there is no road to leave or to cut.</p>\n", file);
    int decimals = track_decimals(found);
    fprintf(file,
            "<table><tr><td>Route<td>%.*f units<tr><td>Shortest legal lap<td>%.*f units</table>\n",
            decimals, found->route_length, decimals, found->shortest_length);
}

void put_track_section(const track_verdict *found, FILE *file) {
    track_map map = track_map_fit(found, file, PAGE_MAP_SIZE, PAGE_MAP_SIZE);
    fprintf(file,
            "<section id=\"track\"><svg id=\"track-map\" viewBox=\"0 0 %.0f %.0f\" role=\"img\" "
            "aria-label=\"The track from above, with its faults and the shortest legal lap\">\n",
            map.width, map.height);
    track_map_draw(&map);
    fputs("</svg>\n<aside>", file);
    put_faults(&map);
    put_checks(found, file);
    fprintf(file, "<svg class=\"legend\" viewBox=\"0 0 %d %d\">", LEGEND_WIDTH,
            TRACK_LEGEND_HEIGHT);
    track_map_draw_legend(&map, 0, 0);
    fputs("</svg></aside></section>\n", file);
}
