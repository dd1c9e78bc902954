/* All allocation. */
#ifndef WG_BASE_MEMORY_H
#define WG_BASE_MEMORY_H

#include "base/context.h"

/* Zeroed, or NULL. */
void *wg_allocate(const wg_context *context, size_t size);

/* On failure the block is as it was. */
void *wg_reallocate(const wg_context *context, void *block, size_t size);
void wg_release(const wg_context *context, void *block);

#endif
