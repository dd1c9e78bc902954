/* What --columns and --time-unit say about a trajectory's file. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include <stdbool.h>
#include <stddef.h>

typedef enum column_kind {
    COLUMN_T,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_ID,
    COLUMN_QX, /* these turn a moving gate */
    COLUMN_QY,
    COLUMN_QZ,
    COLUMN_QW,
    COLUMN_WIDTH, /* these are a road's */
    COLUMN_LEFT,
    COLUMN_RIGHT,
    COLUMN_KINDS
} column_kind;

enum {
    COLUMN_NAME_SIZE = 128
};

/* All zeros says nothing. */
typedef struct layout {
    char name[COLUMN_KINDS][COLUMN_NAME_SIZE];
    size_t place[COLUMN_KINDS]; /* from 1, for a file without a header */
    double ticks;               /* of its time in a second */
    bool is_road; /* a centre line: it needs only x and y, may have widths, and has no times */
} layout;

/* The columns that a file must have are those from the first of these to the last. */
static inline int first_needed(const layout *shape) {
    return shape->is_road ? COLUMN_X : COLUMN_T;
}

static inline int last_needed(const layout *shape) {
    return shape->is_road ? COLUMN_Y : COLUMN_Z;
}

/* Whether it holds a coordinate. */
static inline bool is_axis(int kind) {
    return kind >= COLUMN_X && kind <= COLUMN_Z;
}

/* Whether every row must have a number there, if the file has the column at all. */
static inline bool is_measure(int kind) {
    return kind <= COLUMN_Z || kind >= COLUMN_WIDTH;
}

/* Reads "T,X,Y,Z[,ID]". Returns what is wrong with it, or NULL. */
const char *layout_read_columns(layout *shape, const char *text);

/* How many of a unit, such as "ms", make a second. 0 if it is no unit of time. */
double ticks_in_a_second(const char *unit);

#endif
