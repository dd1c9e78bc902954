/* Files that the command writes, and values as programs read them. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

/* "-" is standard output. Each reports its own failure. */
FILE *output_open(const char *path);
bool output_flush(FILE *file, const char *path);
bool output_close(FILE *file, const char *path);

/* The fewest digits, from 15 on, that read back as the same double. */
void print_exact(FILE *file, double value);

void print_json_string(FILE *file, const char *text);

/* Ends the text with a line break, unless it has one. */
void print_document(FILE *file, const char *text);

#endif
