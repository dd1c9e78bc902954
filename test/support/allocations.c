#include "allocations.h"

#include <stdlib.h>

_Thread_local long allocations;
_Thread_local long live_blocks;
_Thread_local long first_failure = -1;
_Thread_local bool single_failure;

static bool fails(void) {
    long number = allocations++;
    return first_failure >= 0 &&
           (single_failure ? number == first_failure : number >= first_failure);
}

static char *start_of(void *block) {
    return (char *)block - _Alignof(max_align_t);
}

static void *reallocate(void *user, void *block, size_t size) {
    (void)user;
    if (fails())
        return NULL;
    char *start = realloc(block ? start_of(block) : NULL, _Alignof(max_align_t) + size);
    live_blocks += start && !block;
    return start ? start + _Alignof(max_align_t) : NULL;
}

static void release(void *user, void *block) {
    (void)user;
    live_blocks--;
    free(start_of(block));
}

const wg_allocator counting_allocator = {sizeof(wg_allocator), reallocate, release, NULL};
