/* What the parts of the SVG still share: svg.c draws the run, labels.c names what is in it, and
 * caption.c explains it. */
#ifndef REPLAY_STILL_H
#define REPLAY_STILL_H

#include "recording.h"
#include "view.h"

#include <waygate/internal/vec.h>

/* In pixels. The caption stands to the right of the picture. */
enum {
    STILL_WIDTH = 960,
    STILL_HEIGHT = 600,
    PICTURE_WIDTH = 660,
};

/* From the mark that tells least to the one that tells most. */
extern const mark mark_ranking[MARK_COUNT];

/* Of the events that were kept. */
size_t count_marks(const replay *recording, mark type);

/* An event's symbol, centred here. Each has a shape of its own. */
void put_mark(FILE *file, mark type, double x, double y);

/* In at most `limit` characters, which keep what tells it from others of its kind. */
void put_name(FILE *file, const replay *recording, const model *item, size_t limit);

/* The style sheet, the symbols and the backgrounds. */
void put_backdrop(FILE *file, const replay *recording);
void put_caption(FILE *file, const replay *recording);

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
