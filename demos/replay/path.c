#include "path.h"

#include "vector.h"
#include <stdlib.h>
#include <string.h>

/* Of a quaternion's parts, so about half a degree. It coarsens more slowly than position does,
 * because its whole range is so small. */
#define ROTATION_PRECISION 0.004

static double tolerance(const path *route, size_t column, double coarseness) {
    return column < KEY_ROTATION ? route->precision * coarseness
                                 : ROTATION_PRECISION * sqrt(coarseness);
}

static bool replaces_last(const path *route, const double *key) {
    if (route->count < 2)
        return false;
    const double *anchor = path_key(route, route->count - 2);
    for (size_t i = KEY_POSITION; i < route->width; i++) {
        double slope = (key[i] - anchor[i]) / (key[KEY_TIME] - anchor[KEY_TIME]);
        if (slope < route->low[i] || slope > route->high[i])
            return false;
    }
    return true;
}

/* There is room, and `key` may be one of the path's own later keys. */
static void append(path *route, const double *key, double coarseness) {
    bool same_time = route->count && key[KEY_TIME] <= path_key(route, route->count - 1)[KEY_TIME];
    bool replaces = same_time || replaces_last(route, key);
    if (!replaces)
        route->count++;
    double *last = path_key(route, route->count - 1);
    memmove(last, key, route->width * sizeof *key);
    if (route->count < 2)
        return;

    const double *anchor = last - route->width;
    double seconds = last[KEY_TIME] - anchor[KEY_TIME];
    for (size_t i = KEY_POSITION; i < route->width; i++) {
        double slack = tolerance(route, i, coarseness);
        double low = (last[i] - anchor[i] - slack) / seconds;
        double high = (last[i] - anchor[i] + slack) / seconds;
        route->low[i] = replaces ? greater(route->low[i], low) : low;
        route->high[i] = replaces ? lesser(route->high[i], high) : high;
    }
}

/* Leaves room for half as many keys again. On failure the path is as it was. */
static bool refit(path *route) {
    size_t capacity = route->count + route->count / 2 + 4;
    double *keys = realloc(route->keys, capacity * route->width * sizeof *keys);
    if (!keys)
        return false;
    route->keys = keys;
    route->capacity = capacity;
    return true;
}

bool path_add(path *route, const double *key, double coarseness) {
    if (route->count == route->capacity && !refit(route))
        return false;
    append(route, key, coarseness);
    return true;
}

void path_thin(path *route, double coarseness) {
    size_t count = route->count;
    route->count = 0;
    for (size_t i = 0; i < count; i++)
        append(route, path_key(route, i), coarseness);
    refit(route);
}

bool path_moves(const path *route) {
    for (size_t key = 1; key < route->count; key++)
        for (size_t i = KEY_POSITION; i < route->width; i++)
            if (path_key(route, key)[i] != route->keys[i])
                return true;
    return false;
}

wg_vec3 path_position_at(const path *route, double time) {
    size_t before = 0;
    size_t after = route->count - 1;
    while (after - before > 1) {
        size_t middle = (before + after) / 2;
        if (path_key(route, middle)[KEY_TIME] <= time)
            before = middle;
        else
            after = middle;
    }
    double start = path_key(route, before)[KEY_TIME];
    double span = path_key(route, after)[KEY_TIME] - start;
    return v3_lerp(path_position(route, before), path_position(route, after),
                   span > 0 ? clamp((time - start) / span, 0, 1) : 0);
}
