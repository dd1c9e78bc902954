/* Reads a recorded path or a road's centre line from CSV, a row at a time and in bounded memory. */
#ifndef TRAJECTORY_H
#define TRAJECTORY_H

#include "layout.h"

#include <stdio.h>
#include <waygate/base.h>

typedef struct sample {
    uint64_t row; /* as a spreadsheet numbers it */
    double time;  /* in seconds, and never less than the sample's before */
    wg_vec3 position;
    const char *id;                     /* NULL if the file has no such column */
    const wg_quat *rotation;            /* NULL unless qx, qy, qz and qw are all numbers */
    const double *width, *left, *right; /* of a road; NULL if the file has no such column */
} sample;

typedef struct trajectory_reader {
    layout shape;
    void *user;
    bool (*take)(void *user, const sample *row); /* false stops the reading */
    void (*warn)(void *user, const char *message);
    uint64_t bytes_read;
    char error[512]; /* empty if it was `take` that stopped it */
} trajectory_reader;

bool trajectory_read(trajectory_reader *reader, FILE *file);

#endif
