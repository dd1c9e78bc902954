/* A hash table from 64-bit keys to pointers. As with a list, reserving can fail and comes first.
 *
 * A key may be an id, an address, or the hash of something longer. Two values may share a hash, and
 * wg_map_find_match tells them apart. */
#ifndef WG_BASE_MAP_H
#define WG_BASE_MAP_H

#include "base/memory.h"

typedef struct wg_map_cell {
    uint64_t key;
    void *value; /* NULL in an empty cell */
} wg_map_cell;

/* Open addressing. The capacity is 0 or a power of two, and at least half of the cells are empty.
 */
typedef struct wg_map {
    wg_map_cell *cells;
    size_t count, capacity;
} wg_map;

/* Mixes one more value into a hash. */
static inline uint64_t wg_hash(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

/* Makes room for `total` values. On failure the map is as it was. */
bool wg_map_reserve(const wg_context *context, wg_map *map, size_t total);
void wg_map_free(const wg_context *context, wg_map *map);

/* Needs room reserved, and a value that is not NULL. */
void wg_map_add(wg_map *map, uint64_t key, void *value);

/* The value must be in the map, under this key. */
void wg_map_remove(wg_map *map, uint64_t key, const void *value);

/* The cell at which the search for a key begins. */
static inline size_t wg_map_home(const wg_map *map, uint64_t key) {
    return (size_t)wg_hash(0, key) & (map->capacity - 1);
}

/* The first value under this key that `matches` accepts, or NULL. */
static inline void *wg_map_find_match(const wg_map *map, uint64_t key,
                                      bool (*matches)(const void *value, const void *wanted),
                                      const void *wanted) {
    if (!map->count)
        return NULL;
    for (size_t at = wg_map_home(map, key);; at = (at + 1) & (map->capacity - 1)) {
        wg_map_cell cell = map->cells[at];
        if (!cell.value || (cell.key == key && (!matches || matches(cell.value, wanted))))
            return cell.value;
    }
}

/* The value under a key that no two share, or NULL. */
static inline void *wg_map_find(const wg_map *map, uint64_t key) {
    return wg_map_find_match(map, key, NULL, NULL);
}

#endif
