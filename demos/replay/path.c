#include "path.h"

#include <stdlib.h>
#include <string.h>
#include <waygate/internal/vec.h>

/* Of a quaternion's parts, so about half a degree. It coarsens more slowly than position does,
 * because its whole range is so small. */
#define ROTATION_PRECISION 0.004

static double tolerance(const path *curve, size_t column, double coarseness) {
    return column < KEY_ROTATION ? curve->precision * coarseness
                                 : ROTATION_PRECISION * sqrt(coarseness);
}

static bool replaces_last(const path *curve, const double *key) {
    if (curve->count < 2)
        return false;
    const double *anchor = path_key(curve, curve->count - 2);
    for (size_t i = KEY_POSITION; i < curve->width; i++) {
        double slope = (key[i] - anchor[i]) / (key[KEY_TIME] - anchor[KEY_TIME]);
        if (slope < curve->low[i] || slope > curve->high[i])
            return false;
    }
    return true;
}

/* There is room, and `key` may be one of the path's own later keys. */
static void append(path *curve, const double *key, double coarseness) {
    bool same_time = curve->count && key[KEY_TIME] <= path_key(curve, curve->count - 1)[KEY_TIME];
    bool replaces = same_time || replaces_last(curve, key);
    if (!replaces)
        curve->count++;
    double *last = path_key(curve, curve->count - 1);
    memmove(last, key, curve->width * sizeof *key);
    if (curve->count < 2)
        return;

    const double *anchor = last - curve->width;
    double seconds = last[KEY_TIME] - anchor[KEY_TIME];
    for (size_t i = KEY_POSITION; i < curve->width; i++) {
        double slack = tolerance(curve, i, coarseness);
        double low = (last[i] - anchor[i] - slack) / seconds;
        double high = (last[i] - anchor[i] + slack) / seconds;
        curve->low[i] = replaces ? greater(curve->low[i], low) : low;
        curve->high[i] = replaces ? lesser(curve->high[i], high) : high;
    }
}

/* Leaves room for half as many keys again. On failure the path is as it was. */
static bool refit(path *curve) {
    size_t capacity = curve->count + curve->count / 2 + 4;
    double *keys = realloc(curve->keys, capacity * curve->width * sizeof *keys);
    if (!keys)
        return false;
    curve->keys = keys;
    curve->capacity = capacity;
    return true;
}

bool path_add(path *curve, const double *key, double coarseness) {
    if (curve->count == curve->capacity && !refit(curve))
        return false;
    append(curve, key, coarseness);
    return true;
}

void path_thin(path *curve, double coarseness) {
    size_t count = curve->count;
    curve->count = 0;
    for (size_t i = 0; i < count; i++)
        append(curve, path_key(curve, i), coarseness);
    refit(curve);
}

bool path_moves(const path *curve) {
    for (size_t key = 1; key < curve->count; key++)
        for (size_t i = KEY_POSITION; i < curve->width; i++)
            if (path_key(curve, key)[i] != curve->keys[i])
                return true;
    return false;
}

typedef struct time_query {
    double time;
    size_t width;
} time_query;

/* Against the span from a key to the next. */
static int compare_with_span(const void *wanted, const void *key) {
    const time_query *query = wanted;
    const double *start = (const double *)key + KEY_TIME;
    return (query->time >= start[query->width]) - (query->time < *start);
}

wg_vec3 path_position_at(const path *curve, double time) {
    const double *key = bsearch(&(time_query){time, curve->width}, curve->keys, curve->count - 1,
                                curve->width * sizeof *key, compare_with_span);
    if (!key)
        return path_position(curve, time < curve->keys[KEY_TIME] ? 0 : curve->count - 1);
    size_t before = (size_t)(key - curve->keys) / curve->width;
    return v3_lerp(path_position(curve, before), path_position(curve, before + 1),
                   (time - key[KEY_TIME]) / (key[curve->width + KEY_TIME] - key[KEY_TIME]));
}
