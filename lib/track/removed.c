#include "track/removed.h"

#include "store/fields.h"
#include "track/lengths.h"
#include <string.h>

static bool ends_before(const void *run, const void *index) {
    return ((const wg_removed *)run)->last < *(const int32_t *)index;
}

const wg_removed *wg_removed_at(const wg_course *course, int32_t index) {
    size_t place = WG_SEARCH(course->removed, &index, ends_before);
    bool found = place < course->removed.count && course->removed.items[place].last == index;
    return found ? &course->removed.items[place] : NULL;
}

double wg_removed_length(const wg_course *course, int32_t index) {
    double sum = 0;
    for (size_t i = 0; i < course->removed.count && course->removed.items[i].last < index; i++)
        sum += course->removed.items[i].length;
    return sum;
}

void wg_forget_removed(wg_course *course, const wg_node *target) {
    int32_t index = waypoint_of(target)->index;
    size_t place = WG_SEARCH(course->removed, &index, ends_before);
    if (place == course->removed.count || course->removed.items[place].first > index)
        return;
    wg_removed *run = &course->removed.items[place];
    wg_outdate_legs_round(course, (int32_t)run->last);
    if (run->first == index)
        WG_ERASE(course->removed, place);
    else /* the distance at the run's end is now this waypoint's */
        *run = (wg_removed){run->first, index - 1, wg_node_position(target), V3_ZERO, run->length};
}

void wg_remember_removed(wg_course *course, wg_removed gone) {
    int32_t index = (int32_t)gone.last;
    size_t place = WG_SEARCH(course->removed, &index, ends_before);
    if (place && course->removed.items[place - 1].last == index - 1) {
        place--;
        gone.first = course->removed.items[place].first;
        gone.length += course->removed.items[place].length;
        WG_ERASE(course->removed, place);
    }
    if (place < course->removed.count && course->removed.items[place].first == index + 1) {
        course->removed.items[place].first = gone.first;
        course->removed.items[place].length += gone.length;
    } else if (WG_RESERVE(course->context, course->removed, course->removed.count + 1)) {
        WG_INSERT(course->removed, place, gone);
    }
}

bool wg_are_removed_runs(const void *numbers, size_t count) {
    double earlier = -1;
    for (size_t i = 0; i < count / WG_REMOVED_NUMBERS; i++) {
        wg_removed run;
        memcpy(&run, (const char *)numbers + i * sizeof run, sizeof run);
        if (!(run.first > earlier && run.last >= run.first && run.last <= 1e9 &&
              v3_within(run.center, WG_MAX_COORDINATE) && v3_within(run.heading, 2) &&
              run.length >= 0))
            return false;
        earlier = run.last;
    }
    return count % WG_REMOVED_NUMBERS == 0;
}
