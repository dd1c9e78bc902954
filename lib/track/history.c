#include "track/history.h"

/* Seconds between points, before any are thinned out. */
#define INTERVAL 0.1

/* An error in a point this many seconds old matters half as much as in a new one. */
#define HALF_WEIGHT_AGE 10.0

static double clock_between(wg_history_point a, wg_history_point b, double distance) {
    return a.clock + (b.clock - a.clock) * (distance - a.distance) / (b.distance - a.distance);
}

static bool is_no_further(const void *point, const void *distance) {
    return ((const wg_history_point *)point)->distance <= *(const double *)distance;
}

double wg_history_clock(const wg_history *history, double distance) {
    distance = greater(distance, history->items[0].distance);
    size_t next = WG_SEARCH(*history, &distance, is_no_further);
    if (next == history->count)
        return history->items[next - 1].clock;
    return clock_between(history->items[next - 1], history->items[next], distance);
}

/* Drops the point that its neighbours tell best. */
static void thin(wg_history *history) {
    const wg_history_point *items = history->items;
    double now = items[history->count - 1].clock;
    size_t idlest = 1;
    double least = HUGE_VAL;
    for (size_t i = 1; i + 1 < history->count && least > 0; i++) {
        double span = items[i + 1].distance - items[i - 1].distance;
        double error = fabs((items[i].clock - items[i - 1].clock) * span -
                            (items[i + 1].clock - items[i - 1].clock) *
                                (items[i].distance - items[i - 1].distance));
        double allowed = span * (now - items[i + 1].clock + HALF_WEIGHT_AGE);
        if (error == 0 || error < least * allowed) {
            least = error == 0 ? 0 : error / allowed;
            idlest = i;
        }
    }
    WG_ERASE(*history, idlest);
}

static void add(wg_history *history, wg_history_point point) {
    if (history->count == WG_HISTORY_SIZE)
        thin(history);
    history->items[history->count++] = point;
}

static wg_history_point back(const wg_history *history, size_t steps) {
    return history->items[history->count - 1 - steps];
}

void wg_extend_history(wg_history *history, double since, wg_history_point now) {
    /* Positions may arrive less often than frames do. A racer only seemed to stand still between
     * them. */
    while (history->count > 1 && back(history, 0).distance == back(history, 1).distance &&
           back(history, 1).clock >= since)
        history->count--;
    if (history->count > 1 && back(history, 0).distance == back(history, 1).distance)
        history->items[history->count - 1].clock = lesser(back(history, 0).clock, since);

    if (history->count && now.distance < back(history, 0).distance) {
        /* It must pass all that lies ahead again. */
        wg_history_point earlier = {now.distance, wg_history_clock(history, now.distance)};
        while (history->count && back(history, 0).distance > now.distance)
            history->count--;
        if (history->count)
            add(history, earlier);
    } else if (history->count > 1 && back(history, 0).clock - back(history, 1).clock < INTERVAL &&
               (now.distance > back(history, 0).distance) ==
                   (back(history, 0).distance > back(history, 1).distance)) {
        history->count--;
    }
    if (history->count)
        now.clock = greater(now.clock, back(history, 0).clock);
    add(history, now);
}
