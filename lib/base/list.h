/* Growable arrays. Reserving can fail and comes first; what follows cannot fail. */
#ifndef WG_BASE_LIST_H
#define WG_BASE_LIST_H

#include "base/memory.h"
#include <stdbool.h>
#include <stddef.h>

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): items may be pointers
#define WG_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `total` items. On failure the list is as it was. */
#define WG_RESERVE(context, list, total)                                                           \
    ((total) <= (list).capacity ||                                                                 \
     wg_grow(context, &(list).items, &(list).capacity, (total), sizeof *(list).items))

#define WG_EACH(index, list) for (size_t index = 0; index < (list).count; index++)

/* Needs room reserved. */
#define WG_INSERT(list, index, item)                                                               \
    (wg_shift((list).items, (list).count++, index, (index) + 1, sizeof *(list).items),             \
     (list).items[index] = (item))

#define WG_ERASE(list, index)                                                                      \
    wg_shift((list).items, (list).count--, (index) + 1, index, sizeof *(list).items)

#define WG_SEARCH(list, key, is_before)                                                            \
    wg_search((list).items, (list).count, sizeof *(list).items, key, is_before)

// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

void wg_shift(void *items, size_t count, size_t from, size_t to, size_t item_size);
bool wg_grow(const wg_context *context, void *items_address, size_t *capacity, size_t total,
             size_t item_size);

/* In place of qsort, which may allocate. It is not stable. */
void wg_sort(void *items, size_t count, size_t item_size,
             bool (*is_before)(const void *a, const void *b));

/* Binary search: the place of the first item that is not before `key`, or `count` if all are. */
static inline size_t wg_search(const void *items, size_t count, size_t item_size, const void *key,
                               bool (*is_before)(const void *item, const void *key)) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (is_before((const char *)items + middle * item_size, key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#endif
