/* What differs by operating system. Each system's file is empty on the others. Paths are UTF-8. */
#ifndef WG_BASE_SYSTEM_H
#define WG_BASE_SYSTEM_H

#include "base/text.h"

/* Differs from one instant to the next, in no particular unit. */
uint64_t wg_clock_ticks(void);

/* These return 0 or an errno value. Files are descriptors, because a FILE would be allocated behind
 * the game's back. `size` is 0 for a pipe or its like, and `count` is 0 at the end. */
int wg_system_open(const wg_context *context, const char *path, int *file, uint64_t *size);
int wg_system_read(int file, char *bytes, unsigned room, size_t *count);
int wg_system_replace(const char *path, const wg_text *text);

void wg_system_close(int file);
void wg_system_describe(int error, char *text, size_t size);

#endif
