/* One cell of a CSV file, as text or as a number. */
#ifndef CELL_H
#define CELL_H

#include <stdbool.h>
#include <stdio.h>

bool is_utf8(const char *text);

/* Quotes where needed, and puts a ' before text that a spreadsheet would take for a formula. */
void cell_write_text(FILE *file, const char *text);

/* Skips that '. */
const char *cell_unguard(const char *cell);

/* Removes spaces from both ends, no-break ones too, in place. */
char *cell_trim(char *cell);

/* In any letter case, and with a space or a hyphen for an underscore. */
bool cell_is_spelled(const char *cell, const char *name);

/* As C, Python, MATLAB and Windows print it. */
bool cell_is_nan(const char *cell);

typedef struct cell_number {
    double value;
    char mark;          /* '.', ',' or 0 */
    bool maybe_grouped; /* as in 1,234, whose mark could be a thousands separator */
} cell_number;

/* Reads a finite decimal number from a trimmed cell, with either decimal mark. */
bool cell_read_number(const char *cell, cell_number *number);

#endif
