/* The track from above, as SVG elements: the road, the shortest legal lap, the gates and faults. */
#ifndef PROBE_TRACK_MAP_H
#define PROBE_TRACK_MAP_H

#include "track_verdict.h"

enum {
    TRACK_LEGEND_HEIGHT = 40
};

/* Sizes are in pixels. */
typedef struct track_map {
    const track_verdict *found;
    FILE *file;
    wg_vec3 right, down; /* the picture's axes */
    wg_vec3 middle;
    double width, height, scale;
} track_map;

/* The largest that fits the size. */
track_map track_map_fit(const track_verdict *found, FILE *file, double width, double height);

void track_map_draw(const track_map *map);

/* The part of the picture that shows a fault, as a viewBox. */
void track_map_put_view(const track_map *map, size_t fault);

/* A fault's number, in a red circle, or an amber one if the track passes with it. */
void track_map_draw_badge(const track_map *map, size_t fault, double x, double y);

/* What the lines mean, with its top left corner here. */
void track_map_draw_legend(const track_map *map, double x, double y);

#endif
