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

/* Whether standard output goes to this file or pipe, under whatever name. Never so for a device. */
bool system_is_standard_output(const char *path);

/* Succeeds if it is there already. */
bool system_make_directory(const char *path);

/* A file that is written under another name, and takes its place only when it is whole. It spares
 * what was there just as wg_save_file does; docs/saves.md has the rules. */
typedef struct draft {
    FILE *file;
    char *temporary, *target; /* NULL for a pipe, a device or a stream, which is not replaced */
    bool in_place; /* it could not take the target's owner or rights, so it is copied into it */
} draft;

/* Fills a draft that is all zeros, as far as it gets. An interrupt removes its temporary file,
 * until system_release_draft. One at a time. */
bool system_open_draft(draft *pending, const char *path);
void system_release_draft(void);

/* Ends a file where it has been written to, and waits until it is on the disk. */
bool system_settle(FILE *file);

/* Replaces `to` in one step. */
bool system_move(const char *from, const char *to);

#endif
