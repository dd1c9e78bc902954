/* waygate import: reads a road's centre line, and prints a race that follows it. */
#include "console.h"
#include "import_scene.h"
#include "load.h"
#include "options.h"
#include "system.h"
#include "trajectory.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <waygate/internal/vec.h>

enum {
    MOST_POINTS = 10000000,
    FEWEST_FOR_A_LAP = 3
};

typedef struct road_file {
    const import_options *asked;
    const char *source;
    wg_vec3 *points;
    double *widths, *lefts; /* 0 where the file gives none, or --width overrules it */
    size_t count, capacity;
    uint64_t last_row;
    /* What tells of a wrong option. */
    wg_vec3 low, high;
    double longest_step;
    size_t steps; /* from a point to a different one */
} road_file;

static bool make_room(road_file *road) {
    if (road->count < road->capacity)
        return true;
    size_t capacity = road->capacity = 2 * road->capacity + 1024;
    wg_vec3 *points = realloc(road->points, capacity * sizeof *points);
    road->points = points ? points : road->points;
    double *widths = realloc(road->widths, capacity * sizeof *widths);
    road->widths = widths ? widths : road->widths;
    double *lefts = realloc(road->lefts, capacity * sizeof *lefts);
    road->lefts = lefts ? lefts : road->lefts;
    return (points && widths && lefts) || console_error("out of memory");
}

static bool is_width(const road_file *road, const sample *row, const double *width,
                     const char *name) {
    return !width || *width > 0 ||
           console_error("%s: row %" PRIu64 ": %s is %g, expected a positive number", road->source,
                         row->row, name, *width);
}

static bool read_widths(const road_file *road, const sample *row, double *width, double *left) {
    if (!row->left != !row->right)
        return console_error("%s has a width to the %s, but none to the %s", road->source,
                             row->left ? "left" : "right", row->left ? "right" : "left");
    *width = row->left ? *row->left + *row->right : row->width ? *row->width : 0;
    *left = row->left ? *row->left : *width / 2;
    return is_width(road, row, row->width, "the width") &&
           is_width(road, row, row->left, "the width to the left") &&
           is_width(road, row, row->right, "the width to the right");
}

static void measure(road_file *road, wg_vec3 point) {
    if (road->count == 0) {
        road->low = road->high = point;
        return;
    }
    wg_vec3 low = road->low;
    wg_vec3 high = road->high;
    road->low = v3(lesser(low.x, point.x), lesser(low.y, point.y), lesser(low.z, point.z));
    road->high = v3(greater(high.x, point.x), greater(high.y, point.y), greater(high.z, point.z));
    double step = v3_length(v3_sub(point, road->points[road->count - 1]));
    road->longest_step = greater(road->longest_step, step);
    road->steps += step > 0;
}

static bool take_point(void *user, const sample *row) {
    road_file *road = user;
    double width = 0;
    double left = 0;
    if (road->count == MOST_POINTS)
        return console_error("%s: row %" PRIu64 ": a road may have %d points at most", road->source,
                             row->row, MOST_POINTS);
    if ((road->asked->width == 0 && !read_widths(road, row, &width, &left)) || !make_room(road))
        return false;
    measure(road, row->position);
    road->points[road->count] = row->position;
    road->widths[road->count] = width;
    road->lefts[road->count++] = left;
    road->last_row = row->row;
    return true;
}

static void warn_of_road(void *user, const char *message) {
    console_warning("%s: %s", ((const road_file *)user)->source, message);
}

static bool read_road(road_file *road, const char *path) {
    FILE *file = is_dash(path) ? stdin : system_open(path);
    if (!file) {
        console_error("cannot read %s: %s", path, strerror(errno));
        return false;
    }
    trajectory_reader reader = {
        .shape.is_road = true, .user = road, .take = take_point, .warn = warn_of_road};
    bool read = trajectory_read(&reader, file);
    if (file != stdin)
        fclose(file);
    if (!read && reader.error[0])
        console_error("%s: %s", road->source, reader.error);
    return read;
}

/* A 2D engine's y is waygate's z. Exchanging two axes mirrors the road, and so its sides. */
static void exchange_y_and_z(road_file *road) {
    for (size_t i = 0; i < road->count; i++) {
        road->points[i] = v3(road->points[i].x, road->points[i].z, road->points[i].y);
        road->lefts[i] = road->widths[i] - road->lefts[i];
    }
}

static void turn_upright(road_file *road) {
    wg_vec3 extent = v3_sub(road->high, road->low);
    bool lies_in_xz = extent.z > extent.y;
    if (lies_in_xz && road->asked->y_up)
        console_note("%s lies in the XZ plane already, so its coordinates are kept", road->source);
    else if (lies_in_xz)
        console_note("%s spreads further in z than in y; if its y is up, give --up y",
                     road->source);
    else if (road->asked->y_up)
        exchange_y_and_z(road);
}

static wg_road describe(const road_file *file) {
    const import_options *asked = file->asked;
    wg_road road = wg_road_default();
    road.points = file->points;
    road.point_count = file->count;
    if (file->widths[0] > 0) {
        road.widths = file->widths;
        road.left_widths = file->lefts;
    }
    road.width = asked->width > 0 ? asked->width : road.width;
    road.margin = asked->margin;
    road.gate_count = (size_t)asked->gates;
    road.up = asked->y_up ? v3(0, 1, 0) : v3(0, 0, 1);
    road.open = asked->open;
    return road;
}

static void add_road_notes(const road_file *file, const wg_road *road) {
    if (!road->widths && file->asked->width == 0)
        console_note("%s has no width column, so the road is %g wide; --width gives another",
                     file->source, road->width);
    double gap = v3_length(v3_sub(file->points[0], file->points[file->count - 1]));
    if (!road->open && gap > 5 * file->longest_step)
        console_note("a straight of %.4g closes the lap; if the road is no lap, give --open", gap);
}

/* The file's name, without its folders or its extension. */
static void name_race(char *name, size_t size, const char *path) {
    snprintf(name, size, "%s", is_dash(path) ? "Road" : input_title(path));
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
}

static bool build_and_print(const road_file *file, const char *path, wg_world *world,
                            wg_transform *grid) {
    wg_road road = describe(file);
    size_t racers = (size_t)file->asked->racers;
    if (wg_build_track(world, &road, grid, racers) != WG_OK) {
        if (file->steps < FEWEST_FOR_A_LAP)
            return console_error("%s: row %" PRIu64 ": %s", file->source, file->last_row,
                                 wg_error(world));
        return console_error("%s: %s", file->source, wg_error(world));
    }
    char name[1024];
    name_race(name, sizeof name, path);
    print_imported(stdout, &(imported){name, world, road.up, grid, racers, (int)file->asked->laps});
    add_road_notes(file, &road);
    return true;
}

bool command_import(const options *given) {
    const char *path = given->inputs[0];
    road_file file = {.asked = &given->importing, .source = input_name(path)};
    wg_world *world = wg_world_create();
    wg_transform *grid = calloc((size_t)file.asked->racers, sizeof *grid);
    if (!world || !grid)
        console_error("out of memory");
    bool done = world && grid && read_road(&file, path);
    if (done) {
        turn_upright(&file);
        done = build_and_print(&file, path, world, grid);
    }
    free(grid);
    wg_world_destroy(world);
    free(file.points);
    free(file.widths);
    free(file.lefts);
    return done;
}
