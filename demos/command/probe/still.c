/* The still: a panel for each check, one above the other. */
#include "escape.h"
#include "findings.h"

#include <waygate/internal/vec.h>

bool write_probe_still(void *user, FILE *file) {
    const findings *found = user;
    double map_width = greater(found->table ? table_map_width(found->table) : 0,
                               found->track ? track_map_width(found->track) : 0);
    double width = map_width + LEGEND_WIDTH + 2 * PANEL_PADDING;
    int height = found->table && found->track ? 2 * PANEL_HEIGHT : PANEL_HEIGHT;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%d\" viewBox=\"0 0 "
            "%.0f %d\" role=\"img\" font-family=\"system-ui,Helvetica,Arial,sans-serif\">\n<title>",
            width, height, width, height);
    put_xml_text(file, found->title, 200);
    fprintf(file,
            ": %s</title>\n<style>.dim,.heading{fill:#97a3bd}"
            ".end{text-anchor:end}.heading{font-size:11px;letter-spacing:1px}</style>\n"
            "<rect width=\"%.0f\" height=\"%d\" fill=\"#111830\"/>\n"
            "<rect width=\"%.0f\" height=\"%d\" fill=\"" MAP_BACKGROUND "\"/>\n",
            has_passed(found) ? "passed" : "failed", width, height, map_width, height);
    if (found->table)
        put_table_panel(found->table, file, map_width);
    if (found->track) {
        fprintf(file, "<g transform=\"translate(0 %d)\">\n", height - PANEL_HEIGHT);
        put_track_panel(found->track, file, map_width);
        fputs("</g>\n", file);
    }
    fputs("</svg>\n", file);
    return true;
}
