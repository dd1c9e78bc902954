#ifndef REPLAY_GROWN_H
#define REPLAY_GROWN_H

#include <stdlib.h>

/* An array with room for one more item, or NULL. */
static inline void *grown(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    void *larger = realloc(items, (2 * count + 16) * item_size);
    if (larger)
        *capacity = 2 * count + 16;
    return larger;
}

#endif
