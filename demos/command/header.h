/* Finds a file's header among any title rows, and with it the separator and the columns. */
#ifndef HEADER_H
#define HEADER_H

#include "layout.h"

#include <csv.h>
#include <stdint.h>

/* Numbers rows as a spreadsheet does, from the row ends that libcsv reports. */
typedef struct row_counter {
    uint64_t ended; /* rows so far */
    size_t cells;   /* in the row being read */
    bool after_cr;
} row_counter;

void row_counter_end(row_counter *rows, int terminator);

/* What a line has shown itself to be so far. A comment starts with a '#'. */
typedef enum line_kind {
    LINE_BLANK,
    LINE_COMMENT,
    LINE_CELLS
} line_kind;

/* Takes a text's next byte, and tells whether it is part of a comment. */
bool line_is_comment(line_kind *line, char byte);

/* With columns given by position, or for a road with no header, it describes the first row of
 * numbers instead. */
typedef struct header {
    char separator; /* a space stands for any run of spaces and tabs */
    int score;      /* how many of the needed columns it has */
    uint64_t row;
    size_t width;
    size_t data_start;                /* in bytes */
    row_counter rows;                 /* as it stands there */
    size_t place[COLUMN_KINDS];       /* from 1; 0 if it is absent */
    const char *name[COLUMN_KINDS];   /* the spelling that was taken */
    int rank[COLUMN_KINDS];           /* of that spelling; the least is preferred */
    const char *rival[COLUMN_KINDS];  /* another spelling in the same row, or NULL */
    const char *repeated;             /* a spelling that is there twice, or NULL */
    char time_unit[16];               /* what the time's name has in brackets */
    bool has_odd_bytes, has_odd_unit; /* that are not UTF-8 */
} header;

/* For a message: "x, p_x, px or pos_x". */
const char *column_spellings(const layout *shape, column_kind kind);

/* The text is read with each separator at once, until one of the readings has a header. */
typedef struct header_reading {
    struct header_search *search;
    struct csv_parser parser;
    row_counter rows;
    header row;
    size_t numbers;   /* among the row's cells */
    bool in_brackets; /* a unit such as [m s^-1] is being parted at its spaces */
} header_reading;

typedef struct header_search {
    const layout *shape;
    header_reading readings[4];
    size_t bytes_fed;
    header best; /* the row that came closest */
    line_kind line;
    bool settled, saw_odd_bytes;
} header_search;

void header_search_open(header_search *search, const layout *shape);
void header_search_close(header_search *search);

/* Stops once the search is settled. */
void header_search_feed(header_search *search, const char *text, size_t length);

/* At the end of the file. */
void header_search_finish(header_search *search);

#endif
