#include "world/list.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool wg_grow(void *items_address, size_t *capacity, size_t total, size_t item_size) {
    if (total > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = *capacity + *capacity / 2 + 4;
    if (grown < total)
        grown = total;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

void wg_shift(void *items, size_t count, size_t from, size_t to, size_t item_size) {
    char *bytes = items;
    memmove(bytes + to * item_size, bytes + from * item_size, (count - from) * item_size);
}
