#include "base/list.h"

#include <stdint.h>
#include <string.h>

bool wg_grow(const wg_context *context, void *items_address, size_t *capacity, size_t total,
             size_t item_size) {
    if (total > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = *capacity + *capacity / 2 + 4;
    if (grown < total)
        grown = total;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = wg_reallocate(context, items, grown * item_size);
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

static void swap(char *a, char *b, size_t size) {
    for (uint64_t kept; size >= sizeof kept; size -= sizeof kept) {
        memcpy(&kept, a + size - sizeof kept, sizeof kept);
        memcpy(a + size - sizeof kept, b + size - sizeof kept, sizeof kept);
        memcpy(b + size - sizeof kept, &kept, sizeof kept);
    }
    for (size_t i = 0; i < size; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

/* Shell sort: quick on the short, nearly sorted lists that are usual, and not slow on others. */
void wg_sort(void *items, size_t count, size_t item_size,
             bool (*is_before)(const void *a, const void *b)) {
    char *bytes = items;
    for (size_t gap = count; gap > 1;) {
        gap = (gap + 1) / 3;
        size_t stride = gap * item_size;
        for (size_t next = stride; next < count * item_size; next += item_size)
            for (size_t at = next; at >= stride && is_before(bytes + at, bytes + at - stride);
                 at -= stride)
                swap(bytes + at, bytes + at - stride, item_size);
    }
}
