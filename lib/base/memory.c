#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *wg_allocate_from(const wg_allocator *allocator, size_t size) {
    if (!allocator)
        return calloc(1, size ? size : 1);
    void *block = wg_reallocate_from(allocator, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void *wg_reallocate_from(const wg_allocator *allocator, void *block, size_t size) {
    size = size ? size : 1;
    return allocator ? allocator->reallocate(allocator->user, block, size) : realloc(block, size);
}

void wg_release_to(const wg_allocator *allocator, void *block) {
    if (!allocator)
        free(block);
    else if (block)
        allocator->release(allocator->user, block);
}

void *wg_allocate(const wg_context *context, size_t size) {
    return wg_allocate_from(context->allocator, size);
}

void *wg_reallocate(const wg_context *context, void *block, size_t size) {
    return wg_reallocate_from(context->allocator, block, size);
}

void wg_release(const wg_context *context, void *block) {
    wg_release_to(context->allocator, block);
}
