#include "track/removed.h"

#include "store/fields.h"
#include <string.h>

static bool ends_before(const void *run, const void *index) {
    return ((const wg_removed *)run)->index < *(const int32_t *)index;
}

const wg_removed *wg_removed_at(const wg_course *course, int32_t index) {
    size_t place = WG_SEARCH(course->removed, &index, ends_before);
    bool found = place < course->removed.count && course->removed.items[place].index == index;
    return found ? &course->removed.items[place] : NULL;
}

double wg_removed_length(const wg_course *course, int32_t index) {
    double sum = 0;
    for (size_t i = 0; i < course->removed.count && course->removed.items[i].index < index; i++)
        sum += course->removed.items[i].length;
    return sum;
}

void wg_forget_removed(wg_course *course, int32_t index) {
    const wg_removed *run = wg_removed_at(course, index);
    if (run) {
        size_t place = (size_t)(run - course->removed.items);
        WG_ERASE(course->removed, place);
    }
}

void wg_remember_removed(wg_course *course, wg_removed gone) {
    int32_t index = (int32_t)gone.index;
    const wg_removed *before = wg_removed_at(course, index - 1);
    gone.length += before ? before->length : 0;
    wg_forget_removed(course, index - 1);

    size_t place = WG_SEARCH(course->removed, &index, ends_before);
    wg_removed *after = place < course->removed.count ? &course->removed.items[place] : NULL;
    int32_t next = wg_index_next_used(&course->index, index + 1);
    if (after && (next == WG_NO_WAYPOINT || after->index < next))
        after->length += gone.length;
    else if (WG_RESERVE(course->context, course->removed, course->removed.count + 1))
        WG_INSERT(course->removed, place, gone);
}

bool wg_are_removed_runs(const void *numbers, size_t count) {
    double earlier = -1;
    for (size_t i = 0; i < count / WG_REMOVED_NUMBERS; i++) {
        wg_removed run;
        memcpy(&run, (const char *)numbers + i * sizeof run, sizeof run);
        if (!(run.index > earlier && run.index <= 1e9 && run.index == floor(run.index) &&
              v3_within(run.center, WG_MAX_COORDINATE) && v3_within(run.heading, 2) &&
              run.length >= 0))
            return false;
        earlier = run.index;
    }
    return count % WG_REMOVED_NUMBERS == 0;
}
