/* An allocator that counts, and can fail. The worlds of new_world have it. */
#ifndef TEST_ALLOCATIONS_H
#define TEST_ALLOCATIONS_H

#include <waygate/memory.h>

/* Its blocks are not the C library's own, so a block that reaches the wrong heap crashes. */
extern const wg_allocator counting_allocator;

extern _Thread_local long allocations;
extern _Thread_local long live_blocks;

/* Allocations fail from when `allocations` reaches this. Negative for never. */
extern _Thread_local long first_failure;

/* Only that one fails, so that a failure which goes unnoticed is not hidden by the next. */
extern _Thread_local bool single_failure;

#endif
