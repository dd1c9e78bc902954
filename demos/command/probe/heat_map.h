/* The table from above, as SVG elements: where balls went, with the failures marked. */
#ifndef PROBE_HEAT_MAP_H
#define PROBE_HEAT_MAP_H

#include "verdict.h"

#define MAP_BACKGROUND "#0b1020"

enum {
    LEGEND_WIDTH = 256,
    LEGEND_HEIGHT = 48
};

/* Sizes are in pixels. */
typedef struct heat_map {
    const verdict *found;
    FILE *file;
    double width, height, scale;
} heat_map;

/* The largest that fits the size. */
heat_map map_fit(const verdict *found, FILE *file, double width, double height);

double map_x(const heat_map *map, wg_vec3 point);
double map_y(const heat_map *map, wg_vec3 point);

void map_draw(const heat_map *map);

/* What the colours mean, with its top left corner here. */
void map_draw_legend(const heat_map *map, double x, double y);

/* A failure's number, in a shape for its kind, centred here. */
void map_draw_badge(const heat_map *map, size_t index, double x, double y);

#endif
