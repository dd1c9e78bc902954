/* All that the command needs of the operating system. A failure leaves its cause in errno. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Call it first. A closed pipe, a file size limit or a closed stream becomes a failed write. */
void system_start(void);

bool system_is_terminal(FILE *stream);

/* Calls `work`, and drops what it prints to standard output. */
void system_quietly(void (*work)(void));

/* Since some fixed moment. */
double system_seconds(void);

/* Those that this process may use, and at least 1. */
size_t system_cores(void);

/* Calls `work` for each index below `count`, all at once, and waits. Index 0 runs on this thread.
 * An index for which the system has no thread is left out. */
void system_in_parallel(size_t count, void (*work)(void *user, size_t index), void *user);

/* For reading bytes. */
FILE *system_open(const char *path);

/* 0 for a pipe or a device. */
double system_file_size(FILE *file);

bool system_exists(const char *path);

/* Whether writing to one would overwrite the other. Never so for a device such as /dev/null. */
bool system_same_file(const char *path, const char *other);

/* Succeeds if it is there already. */
bool system_make_directory(const char *path);

/* A file that is written under another name, and takes its place only when it is whole. */
typedef struct draft {
    FILE *file;
    char *temporary, *target; /* NULL for a pipe or a device, which has nothing to replace */
} draft;

/* One at a time. Committing and discarding both close it. */
bool draft_open(draft *pending, const char *path);
bool draft_commit(draft *pending);
void draft_discard(draft *pending);

#endif
