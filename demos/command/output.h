/* Files that the command writes, and values as programs read them. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "system.h"

/* "-" is standard output. Any other file is replaced when it is closed, and only if every write
 * to it succeeded. Each reports its own failure. */
bool output_open(draft *output, const char *path);
bool output_flush(FILE *file, const char *path);
bool output_close(draft *output, const char *path);

/* Closes it, and leaves the old file as it was. */
void output_abandon(draft *output);

/* All of those for a file that `write` fills at once. It returns false with errno set. A NULL path
 * does nothing. */
bool output_write(const char *path, bool (*write)(void *user, FILE *file), void *user);

/* The fewest digits, from 15 on, that read back as the same double. */
void print_exact(FILE *file, double value);

void print_json_string(FILE *file, const char *text);

/* Ends the text with a line break, unless it has one. */
void print_document(FILE *file, const char *text);

#endif
