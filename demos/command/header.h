/* Finds a trajectory's header among any title rows, and with it the separator and the columns. */
#ifndef HEADER_H
#define HEADER_H

#include <csv.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum column {
    COLUMN_T,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_ID,
    COLUMN_KINDS
} column;

/* Numbers rows as a spreadsheet does, from the row ends that libcsv reports. */
typedef struct row_counter {
    uint64_t ended; /* rows so far */
    size_t cells;   /* in the row being read */
    bool after_cr;
} row_counter;

void row_counter_end(row_counter *rows, int terminator);

typedef struct header {
    char separator;
    uint64_t row;
    size_t width;
    size_t place[COLUMN_KINDS];      /* from 1; 0 if it is absent */
    const char *name[COLUMN_KINDS];  /* the spelling that was taken */
    const char *rival[COLUMN_KINDS]; /* another spelling in the same row, or NULL */
    const char *repeated;            /* a spelling that is there twice, or NULL */
} header;

/* How many of t, x, y and z it has. */
int header_score(const header *found);

/* For a message: "x, p_x, px or pos_x". */
const char *column_spellings(column kind);

/* The text is read with each separator at once, until one of the readings has a header. */
typedef struct header_reading {
    struct csv_parser parser;
    row_counter rows;
    header row;
    header *best;
} header_reading;

typedef struct header_search {
    header_reading readings[3];
    header best; /* the row that came closest */
} header_search;

void header_search_open(header_search *search);
void header_search_close(header_search *search);

/* Returns how much of the text it used: all of it, or up to the header's first line break. */
size_t header_search_feed(header_search *search, const char *text, size_t length);

/* At the end of the file. */
void header_search_finish(header_search *search);

#endif
