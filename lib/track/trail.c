#include "track/trail.h"

/* Seconds between footprints, before any are thinned out. */
#define INTERVAL 0.1

/* An error in a footprint this many seconds old matters half as much as in a new one. */
#define HALF_WEIGHT_AGE 10.0

static double clock_between(wg_footprint a, wg_footprint b, double distance) {
    return a.clock + (b.clock - a.clock) * (distance - a.distance) / (b.distance - a.distance);
}

double wg_trail_clock(const wg_trail *trail, double distance) {
    distance = greater(distance, trail->items[0].distance);
    size_t low = 0;
    size_t high = trail->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(trail->items[middle].distance <= distance ? &low : &high) = middle;
    }
    if (high == trail->count)
        return trail->items[low].clock;
    return clock_between(trail->items[low], trail->items[high], distance);
}

/* Drops the footprint that its neighbours tell best. */
static void thin(wg_trail *trail) {
    const wg_footprint *items = trail->items;
    double now = items[trail->count - 1].clock;
    size_t idlest = 1;
    double least = HUGE_VAL;
    for (size_t i = 1; i + 1 < trail->count && least > 0; i++) {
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
    WG_ERASE(*trail, idlest);
}

static void add(wg_trail *trail, wg_footprint print) {
    if (trail->count == WG_TRAIL_SIZE)
        thin(trail);
    trail->items[trail->count++] = print;
}

static wg_footprint back(const wg_trail *trail, size_t steps) {
    return trail->items[trail->count - 1 - steps];
}

void wg_extend_trail(wg_trail *trail, double since, wg_footprint now) {
    /* It only seemed to stand still while its position was on the way. */
    while (trail->count > 1 && back(trail, 0).distance == back(trail, 1).distance &&
           back(trail, 1).clock >= since)
        trail->count--;
    if (trail->count > 1 && back(trail, 0).distance == back(trail, 1).distance)
        trail->items[trail->count - 1].clock = lesser(back(trail, 0).clock, since);

    if (trail->count && now.distance < back(trail, 0).distance) {
        /* It must pass all that lies ahead again. */
        wg_footprint earlier = {now.distance, wg_trail_clock(trail, now.distance)};
        while (trail->count && back(trail, 0).distance > now.distance)
            trail->count--;
        if (trail->count)
            add(trail, earlier);
    } else if (trail->count > 1 && back(trail, 0).clock - back(trail, 1).clock < INTERVAL &&
               (now.distance > back(trail, 0).distance) ==
                   (back(trail, 0).distance > back(trail, 1).distance)) {
        trail->count--;
    }
    if (trail->count)
        now.clock = greater(now.clock, back(trail, 0).clock);
    add(trail, now);
}
