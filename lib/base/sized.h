/* Structs that cross to a program which was built against an earlier or a later release. */
#ifndef WG_BASE_SIZED_H
#define WG_BASE_SIZED_H

#include <stddef.h>

/* The size that a struct had in the release in which `member` was its last. */
#define WG_SIZE_THROUGH(type, member)                                                              \
    ((offsetof(type, member) + sizeof(((type *)0)->member) + _Alignof(type) - 1) /                 \
     _Alignof(type) * _Alignof(type))

/* Copies a result as far as their struct goes, and zeroes what ours lacks. */
void wg_copy_out(void *theirs, size_t their_size, const void *ours, size_t our_size);

/* For a struct that begins with its size. Ours keeps the values that theirs lacks. */
void wg_copy_in(void *ours, size_t our_size, const void *theirs);

#endif
