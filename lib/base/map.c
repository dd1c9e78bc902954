#include "base/map.h"

static size_t next_cell(const wg_map *map, size_t at) {
    return (at + 1) & (map->capacity - 1);
}

bool wg_map_reserve(const wg_context *context, wg_map *map, size_t total) {
    if (total <= map->capacity / 2)
        return true;
    if (total > SIZE_MAX / 4 / sizeof *map->cells)
        return false;
    wg_map grown = {.capacity = 16};
    while (grown.capacity / 2 < total)
        grown.capacity *= 2;
    grown.cells = wg_allocate(context, grown.capacity * sizeof *grown.cells);
    if (!grown.cells)
        return false;
    for (size_t at = 0; at < map->capacity; at++)
        if (map->cells[at].value)
            wg_map_add(&grown, map->cells[at].key, map->cells[at].value);
    wg_map_free(context, map);
    *map = grown;
    return true;
}

void wg_map_free(const wg_context *context, wg_map *map) {
    wg_release(context, map->cells);
    *map = (wg_map){0};
}

void wg_map_add(wg_map *map, uint64_t key, void *value) {
    size_t at = wg_map_home(map, key);
    while (map->cells[at].value)
        at = next_cell(map, at);
    map->cells[at] = (wg_map_cell){key, value};
    map->count++;
}

static wg_map_cell empty_cell(wg_map *map, size_t at) {
    wg_map_cell cell = map->cells[at];
    map->cells[at].value = NULL;
    map->count--;
    return cell;
}

void wg_map_remove(wg_map *map, uint64_t key, const void *value) {
    size_t at = wg_map_home(map, key);
    while (map->cells[at].value != value || map->cells[at].key != key)
        at = next_cell(map, at);
    empty_cell(map, at);
    /* A search stops at an empty cell, so the values that were put beyond it are placed again. */
    for (at = next_cell(map, at); map->cells[at].value; at = next_cell(map, at)) {
        wg_map_cell cell = empty_cell(map, at);
        wg_map_add(map, cell.key, cell.value);
    }
}
