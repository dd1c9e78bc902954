/* What the parts of the SVG still share: svg.c draws the run, and caption.c explains it. */
#ifndef REPLAY_STILL_H
#define REPLAY_STILL_H

#include "recording.h"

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
void put_name(FILE *file, const replay *recording, const figure *item, size_t limit);

/* The style sheet, the symbols and the backgrounds. */
void put_backdrop(FILE *file, const replay *recording);
void put_caption(FILE *file, const replay *recording);

#endif
