#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool has_allocator(const wg_context *context) {
    return context && context->reallocate;
}

void *wg_allocate(const wg_context *context, size_t size) {
    if (!has_allocator(context))
        return calloc(1, size);
    void *block = context->reallocate(context->user, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void *wg_reallocate(const wg_context *context, void *block, size_t size) {
    return has_allocator(context) ? context->reallocate(context->user, block, size)
                                  : realloc(block, size);
}

void wg_release(const wg_context *context, void *block) {
    if (!has_allocator(context))
        free(block);
    else if (block)
        context->release(context->user, block);
}
