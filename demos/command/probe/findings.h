/* All that a probe found, and the forms in which it is shown. */
#ifndef PROBE_FINDINGS_H
#define PROBE_FINDINGS_H

#include "heat_map.h"
#include "track_verdict.h"

/* In pixels. A still has a panel for each check, with a map and a caption to its right. */
enum {
    PANEL_HEIGHT = 600,
    PANEL_PADDING = 22,
    MOST_MAP_WIDTH = 660,
    PAGE_MAP_SIZE = 720
};

typedef struct findings {
    const char *title;
    const verdict *table;       /* NULL if the scene has none */
    const track_verdict *track; /* likewise */
    size_t failures;
    size_t failed_warnings; /* all of them under --strict, and otherwise none */
} findings;

static inline bool has_passed(const findings *found) {
    return found->failures == 0 && found->failed_warnings == 0;
}

/* Both fit output_write. */
bool write_probe_still(void *found, FILE *file);
bool write_probe_page(void *found, FILE *file);

/* A check's section of the page. The table's is false if memory is short. */
bool put_table_section(const verdict *found, FILE *file);
void put_track_section(const track_verdict *found, FILE *file);

/* A check's panel of the still, and the width of the map in it. */
void put_table_panel(const verdict *found, FILE *file, double map_width);
void put_track_panel(const track_verdict *found, FILE *file, double map_width);
double table_map_width(const verdict *found);
double track_map_width(const track_verdict *found);

#endif
