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
    if (curve->count < 2 || path_jumps_to(curve, curve->count - 1))
        return false;
    const double *anchor = path_key(curve, curve->count - 2);
    for (size_t i = KEY_POSITION; i < curve->width; i++) {
        double slope = (key[i] - anchor[i]) / (key[KEY_TIME] - anchor[KEY_TIME]);
        if (slope < curve->low[i] || slope > curve->high[i])
            return false;
    }
    return true;
}

/* Whether a key at the time of the last is worth a jump. One that is too short to see is not, and
 * nor is one at the very start, or straight after another. */
static bool is_jump(const path *curve, const double *key, double coarseness) {
    if (curve->count < 2 || path_jumps_to(curve, curve->count - 1))
        return false;
    wg_vec3 to = v3(key[KEY_POSITION], key[KEY_POSITION + 1], key[KEY_POSITION + 2]);
    return v3_length(v3_sub(to, path_position(curve, curve->count - 1))) >
           4 * tolerance(curve, KEY_POSITION, coarseness);
}

/* There is room, and `key` may be one of the path's own later keys. */
static void append(path *curve, const double *key, double coarseness, bool jumps) {
    double latest = curve->count ? path_key(curve, curve->count - 1)[KEY_TIME] : -HUGE_VAL;
    bool same_time = key[KEY_TIME] <= latest;
    bool replaces =
        same_time ? !(jumps && is_jump(curve, key, coarseness)) : replaces_last(curve, key);
    if (!replaces)
        curve->count++;
    double *last = path_key(curve, curve->count - 1);
    memmove(last, key, curve->width * sizeof *key);
    last[KEY_TIME] = greater(last[KEY_TIME], latest);
    if (curve->count < 2 || path_jumps_to(curve, curve->count - 1))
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

static bool add(path *curve, const double *key, double coarseness, bool jumps) {
    if (curve->count == curve->capacity && !refit(curve))
        return false;
    append(curve, key, coarseness, jumps);
    return true;
}

bool path_add(path *curve, const double *key, double coarseness) {
    return add(curve, key, coarseness, false);
}

bool path_add_jump(path *curve, const double *key, double coarseness) {
    double before[KEY_WIDTH] = {0};
    if (curve->count)
        memcpy(before, path_key(curve, curve->count - 1), curve->width * sizeof *before);
    before[KEY_TIME] = key[KEY_TIME];
    return (!curve->count || add(curve, before, coarseness, false)) &&
           add(curve, key, coarseness, true);
}

void path_thin(path *curve, double coarseness) {
    size_t count = curve->count;
    curve->count = 0;
    for (size_t i = 0; i < count; i++)
        append(curve, path_key(curve, i), coarseness, true);
    refit(curve);
}

bool path_turns(const path *curve) {
    for (size_t key = 0; key < curve->count && curve->width > KEY_ROTATION; key++)
        for (size_t i = KEY_ROTATION; i < KEY_ROTATION + 3; i++)
            if (path_key(curve, key)[i] != 0)
                return true;
    return false;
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
