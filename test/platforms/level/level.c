#include "level.h"

#include "random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_ledge(level *map, wg_vec2 start, uint64_t *random) {
    static const double slopes[] = {0, 0, 0, 0.4, -0.4, 0.2, -0.2};
    double slope = 0;
    for (int left = 2 + random_below(random, 8); left > 0; left--) {
        wg_vec2 end = {start.x + 1, start.z + slope};
        map->tiles[map->tile_count++] = (level_tile){start, end};
        start = end;
        if (random_below(random, 3) == 0)
            slope = slopes[random_below(random, 7)];
    }
}

/* Each cell of a grid has a ledge, and one in five a copy of it a tile lower. */
void generate_level(level *map) {
    uint64_t random = 1;
    *map = (level){0};
    for (int cell = 0; cell < 80; cell++) {
        int first = map->tile_count, column = cell % 10, row = cell / 10;
        double x = 11 * column + random_below(&random, 2);
        add_ledge(map, (wg_vec2){x, 8 * row + random_below(&random, 2)}, &random);
        for (int i = first, end = map->tile_count; cell % 5 == row % 5 && i < end; i++) {
            level_tile *lower = &map->tiles[map->tile_count++];
            *lower = map->tiles[i];
            lower->from.z--, lower->to.z--;
        }
        wg_vec2 start = map->tiles[first].from;
        if (cell % 3 == 1 || cell == 0)
            map->starts[map->walker_count++] = (wg_vec2){start.x + 0.5, start.z + 0.1};
        if (cell % 20 == 12)
            map->lifts[map->lift_count++] = (level_lift){start, {start.x + 4, start.z + 7}, 1};
    }
}

static bool read_row(level *map, char *row) {
    char *at = strchr(row, ',');
    if (!at)
        return false;
    *at = '\0';
    double values[5];
    for (int i = 0; i < 5; i++) {
        const char *start = at + 1;
        values[i] = strtod(start, &at);
        if (at == start || (i < 4 && *at != ','))
            return false;
    }
    wg_vec2 from = {values[0], values[1]}, to = {values[2], values[3]};
    if (strcmp(row, "tile") == 0 && map->tile_count < MOST_TILES && from.x < to.x)
        map->tiles[map->tile_count++] = (level_tile){from, to};
    else if (strcmp(row, "lift") == 0 && map->lift_count < MOST_LIFTS)
        map->lifts[map->lift_count++] = (level_lift){from, to, values[4]};
    else if (strcmp(row, "enemy") == 0 && map->walker_count < MOST_WALKERS)
        map->starts[map->walker_count++] = from;
    else if (strcmp(row, "hero") == 0)
        map->starts[0] = from;
    else
        return false;
    return true;
}

bool read_level(level *map, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return false;
    }
    *map = (level){.walker_count = 1};
    char row[256];
    int number = 0;
    bool good = true;
    while (good && fgets(row, sizeof row, file))
        good = ++number == 1 || row[strspn(row, "\r\n")] == '\0' || read_row(map, row);
    (void)fclose(file);
    if (!good)
        (void)fprintf(stderr, "%s:%d: not a tile, lift, hero or enemy that fits\n", path, number);
    else if (map->tile_count == 0)
        (void)fprintf(stderr, "%s: no tiles\n", path);
    return good && map->tile_count > 0;
}

static bool same_point(wg_vec2 a, wg_vec2 b) {
    return fabs(a.x - b.x) < 1e-4 && fabs(a.z - b.z) < 1e-4;
}

double tile_height(const level_tile *tile, double x) {
    double slope = (tile->to.z - tile->from.z) / (tile->to.x - tile->from.x);
    return tile->from.z + slope * (x - tile->from.x);
}

static bool merge_one(level *map, level_tile *tile) {
    for (level_tile *other = map->tiles; other < map->tiles + map->tile_count; other++) {
        if (!same_point(tile->to, other->from) ||
            fabs(tile_height(tile, other->to.x) - other->to.z) > 1e-4)
            continue;
        tile->to = other->to;
        *other = map->tiles[--map->tile_count];
        return true;
    }
    return false;
}

void merge_tiles(level *map) {
    for (int i = 0; i < map->tile_count; i++)
        if (merge_one(map, &map->tiles[i]))
            i = -1;
}

static int next_tile(const level *map, const level_tile *tile, bool rightwards) {
    int lowest = NO_TILE;
    double beyond = rightwards ? tile->to.x + 0.5 : tile->from.x - 0.5;
    for (int i = 0; i < map->tile_count; i++) {
        const level_tile *other = &map->tiles[i];
        bool joins =
            rightwards ? same_point(tile->to, other->from) : same_point(tile->from, other->to);
        if (joins && (lowest == NO_TILE ||
                      tile_height(other, beyond) < tile_height(&map->tiles[lowest], beyond)))
            lowest = i;
    }
    return lowest;
}

int follow_surface(const level *map, int tile, double x) {
    while (tile != NO_TILE && x > map->tiles[tile].to.x)
        tile = next_tile(map, &map->tiles[tile], true);
    while (tile != NO_TILE && x < map->tiles[tile].from.x - 1e-4)
        tile = next_tile(map, &map->tiles[tile], false);
    return tile;
}

/* Where the surface has ended, its last tile's line stands for it. */
static double surface_height(const level *map, int tile, double x) {
    int there = follow_surface(map, tile, x);
    return tile_height(&map->tiles[there == NO_TILE ? tile : there], x);
}

int tile_under(const level *map, wg_vec2 point, double reach) {
    int highest = NO_TILE;
    double best = -INFINITY;
    for (int i = 0; i < map->tile_count; i++) {
        const level_tile *tile = &map->tiles[i];
        if (point.x < tile->from.x || point.x > tile->to.x)
            continue;
        double height = tile_height(tile, point.x);
        if (height > best && height <= point.z &&
            surface_height(map, i, point.x - reach) <= point.z &&
            surface_height(map, i, point.x + reach) <= point.z) {
            best = height;
            highest = i;
        }
    }
    return highest;
}
