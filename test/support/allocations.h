/* Counts, and can fail, the allocations of code that is linked statically: waygate's own. */
#ifndef TEST_ALLOCATIONS_H
#define TEST_ALLOCATIONS_H

#include <stdbool.h>

extern _Thread_local long allocations;

/* Allocations fail from when `allocations` reaches this. Negative for never. */
extern _Thread_local long first_failure;

/* Only that one fails, so that a failure which goes unnoticed is not hidden by the next. */
extern _Thread_local bool single_failure;

#endif
