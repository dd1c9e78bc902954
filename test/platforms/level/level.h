/* A platformer's level, in tiles: x runs to the right, and z up. */
#ifndef TEST_LEVEL_H
#define TEST_LEVEL_H

#include <waygate/base.h>

enum {
    MOST_TILES = 4096,
    MOST_LIFTS = 32,
    MOST_WALKERS = 100,
    NO_TILE = -1
};

/* The top of a one-way tile, from left to right. */
typedef struct level_tile {
    wg_vec2 from, to;
} level_tile;

/* It goes back and forth between the two points. */
typedef struct level_lift {
    wg_vec2 from, to;
    double half_width;
} level_lift;

typedef struct level {
    level_tile tiles[MOST_TILES];
    level_lift lifts[MOST_LIFTS];
    wg_vec2 starts[MOST_WALKERS]; /* of each walker's feet; the hero's is the first */
    int tile_count, lift_count, walker_count;
} level;

/* Always the same: ledges, slopes and stacks of about 500 tiles, with 4 lifts and 28 walkers. */
void generate_level(level *map);

/* Rows of `kind,x0,y0,x1,y1,half_width` under a title row, where the kind is tile, lift, hero or
 * enemy. Prints the cause and gives false if the file is not such a level. */
bool read_level(level *map, const char *path);

/* Makes one tile of each run that is in line. */
void merge_tiles(level *map);

double tile_height(const level_tile *tile, double x);

/* The tile at `x` on the surface that a tile is part of, or NO_TILE past its end. Where a surface
 * forks, it takes the lower way. */
int follow_surface(const level *map, int tile, double x);

/* The highest tile at `x` whose surface is no higher than `z` anywhere within `reach` of there. */
int tile_under(const level *map, wg_vec2 point, double reach);

#endif
