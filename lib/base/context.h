/* What every part of a world shares: where its memory comes from, and where its errors go. */
#ifndef WG_BASE_CONTEXT_H
#define WG_BASE_CONTEXT_H

#include <stddef.h>

typedef struct wg_context {
    /* As realloc and free. */
    void *(*reallocate)(void *user, void *block, size_t size);
    void (*release)(void *user, void *block);
    void *user;

    char error[1024];
} wg_context;

#endif
