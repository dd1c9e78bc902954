/* The scene that import prints. Unlike a save, it leaves out the defaults, so as to be edited. */
#ifndef IMPORT_SCENE_H
#define IMPORT_SCENE_H

#include <stdio.h>
#include <waygate/waygate.h>

typedef struct imported {
    const char *name;
    wg_world *world; /* holds the waypoints, and nothing else */
    wg_vec3 up;
    const wg_transform *grid;
    size_t racers;
    int laps;
} imported;

void print_imported(FILE *file, const imported *race);

#endif
