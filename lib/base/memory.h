/* All allocation. */
#ifndef WG_BASE_MEMORY_H
#define WG_BASE_MEMORY_H

#include "base/context.h"

/* Zeroed, or NULL. */
void *wg_allocate(const wg_context *context, size_t size);

/* On failure the block is as it was. */
void *wg_reallocate(const wg_context *context, void *block, size_t size);
void wg_release(const wg_context *context, void *block);

/* Gives a context a copy of another's allocator, kept in `copy`, so that it may outlive that one.
 */
static inline void wg_borrow_allocator(wg_context *context, wg_allocator *copy,
                                       const wg_context *lender) {
    if (lender->allocator)
        *copy = *lender->allocator;
    context->allocator = lender->allocator ? copy : NULL;
}

#endif
