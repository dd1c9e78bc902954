/* A view of the run in the still: svg.c draws it, and labels.c names what is in it. */
#ifndef REPLAY_PICTURE_H
#define REPLAY_PICTURE_H

#include "vector.h"
#include "view.h"

typedef struct pixel {
    double x, y;
} pixel;

typedef struct picture {
    FILE *file;
    const replay *recording;
    view sight;
    pixel corner, size; /* in the still */
    double scale;
    pixel center; /* of the run, along the view's axes */
} picture;

static inline pixel project(const picture *still, wg_vec3 point) {
    return (pixel){
        still->size.x / 2 + still->scale * (v3_dot(point, still->sight.right) - still->center.x),
        still->size.y / 2 - still->scale * (v3_dot(point, still->sight.up) - still->center.y)};
}

/* For gates, carriers and misses. Each has a line to its subject. */
void put_labels(const picture *still);

#endif
