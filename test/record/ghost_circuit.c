/* Races a real circuit's centre line against a stored ghost of its racing line:
 *
 *     ghost_circuit SCENE RACING_LINE.csv CENTRE_LINE.csv
 *
 * It prints, in seconds, the gap's largest change in one frame, and its largest difference from the
 * difference of the two splits at a waypoint. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <waygate/internal/vec.h>
#include <waygate/waygate.h>

enum {
    MOST_POINTS = 4096
};

typedef struct line {
    wg_vec3 points[MOST_POINTS];
    size_t count, next;
    wg_vec3 at;
} line;

static wg_world *world;
static wg_entity car;
static double ghost_splits[MOST_POINTS];

static void must(bool failed) {
    if (!failed)
        return;
    (void)fprintf(stderr, "cannot race: %s\n", wg_error(world));
    exit(EXIT_FAILURE);
}

static void start_on(line *road, const char *path) {
    *road = (line){0};
    FILE *file = fopen(path, "r");
    for (char row[256], *end; file && road->count < MOST_POINTS && fgets(row, sizeof row, file);) {
        double x = strtod(row, &end);
        if (end > row)
            road->points[road->count++] = v3(x, strtod(end + 1, NULL), 0);
    }
    must(!file || fclose(file) != 0 || !road->count);
    road->at = road->points[0];
    must(wg_reset_race(world) || wg_teleport(world, car, road->at, NULL));
}

static wg_progress drive_on(line *road, double speed) {
    for (double left = speed / 60; left > 0;) {
        wg_vec3 way = v3_sub(road->points[road->next % road->count], road->at);
        double step = lesser(left, v3_length(way));
        road->at = v3_madd(road->at, v3_unit(way), step);
        road->next += step < left;
        left -= step;
    }
    wg_progress progress = {0};
    must(wg_move(world, car, road->at, NULL) || wg_update(world, 1.0 / 60) ||
         wg_get_progress(world, car, &progress, sizeof progress) || progress.missed);
    return progress;
}

int main(int argc, char **argv) {
    static line road;
    world = wg_world_create();
    must(argc != 4 || wg_load_file(world, argv[1], NULL));
    car = wg_first_tagged(world, "player");
    must(wg_keep_laps(world, car, true));
    start_on(&road, argv[2]);
    while (!drive_on(&road, 50).finished)
        continue;
    for (int32_t i = 0; i < MOST_POINTS && !wg_get_split(world, car, 1, i, &ghost_splits[i]); i++)
        continue;
    wg_ghost *ghost;
    must(wg_get_ghost(world, car, WG_BEST_LAP, &ghost));

    start_on(&road, argv[3]);
    double largest_change = 0;
    double largest_error = 0;
    double gap = 0;
    for (wg_progress now = {0}; !now.finished;) {
        double before = gap;
        int32_t index = now.current_index;
        now = drive_on(&road, 48);
        must(wg_get_ghost_gap(world, ghost, car, &gap));
        largest_change = greater(largest_change, fabs(gap - before));
        double split;
        if (!wg_get_split(world, car, 1, index, &split))
            largest_error = greater(largest_error, fabs(gap - (split - ghost_splits[index])));
    }
    printf("%.4f %.4f\n", largest_change, largest_error);
    wg_ghost_free(ghost);
    wg_world_destroy(world);
    return EXIT_SUCCESS;
}
