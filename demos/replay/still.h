/* What the two halves of the SVG still share: svg.c draws the run, and caption.c explains it. */
#ifndef REPLAY_STILL_H
#define REPLAY_STILL_H

#include "recording.h"

/* In pixels. The caption stands to the right of the picture. */
enum {
    STILL_WIDTH = 960,
    STILL_HEIGHT = 600,
    PICTURE_WIDTH = 660,
};

/* From the type that tells least to the one that tells most. */
extern const wg_event_type event_ranking[MARKED_TYPES];

/* An event's symbol, centred here. Each type has a shape of its own. */
void put_mark(FILE *file, wg_event_type type, double x, double y);

/* The style sheet, the symbols and the backgrounds. */
void put_backdrop(FILE *file, const replay *recording);
void put_caption(FILE *file, const replay *recording);

#endif
