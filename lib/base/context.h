/* What every part of a world shares: where its memory comes from, and where its errors go. */
#ifndef WG_BASE_CONTEXT_H
#define WG_BASE_CONTEXT_H

#include <waygate/memory.h>

typedef struct wg_context {
    const wg_allocator *allocator; /* NULL for the C library's heap */
    char error[1024];
} wg_context;

#endif
