/* A list from which items are erased at either end in constant time, as a level that streams needs.
 * WG_EACH, WG_INSERT and WG_SEARCH work on it too. */
#ifndef WG_BASE_DEQUE_H
#define WG_BASE_DEQUE_H

#include "base/list.h"

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): items may be pointers

/* The block of memory begins `spent` items before `items`. The capacity counts from `items`. */
#define WG_DEQUE(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity, spent;                                                             \
    }

/* Makes room for `total` items. On failure the deque holds what it did. The room is for half as
 * many again, so that moving the items back to the block's start is paid for by many erasures. */
#define WG_DEQUE_RESERVE(context, deque, total)                                                    \
    ((total) <= (deque).capacity ||                                                                \
     (WG_DEQUE_REWIND(deque), WG_RESERVE(context, deque, (total) + (total) / 2)))

#define WG_DEQUE_REWIND(deque)                                                                     \
    ((deque).spent ? ((deque).items -= (deque).spent, (deque).capacity += (deque).spent,           \
                      wg_shift((deque).items, (deque).spent + (deque).count, (deque).spent, 0,     \
                               sizeof *(deque).items),                                             \
                      (void)((deque).spent = 0))                                                   \
                   : (void)0)

/* Moves the items on the shorter side. */
#define WG_DEQUE_ERASE(deque, index)                                                               \
    (2 * (index) < (deque).count                                                                   \
         ? (wg_shift((deque).items, index, 0, 1, sizeof *(deque).items), (deque).items++,          \
            (deque).spent++, (deque).capacity--, (void)(deque).count--)                            \
         : WG_ERASE(deque, index))

#define WG_DEQUE_FREE(context, deque)                                                              \
    wg_release(context, (deque).spent ? (deque).items - (deque).spent : (deque).items)

// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

#endif
