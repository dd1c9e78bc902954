/* Each racer's latest lap times, and whether each lap was clean. */
#ifndef WG_TRACK_LAP_TIMES_H
#define WG_TRACK_LAP_TIMES_H

#include "store/stream.h"
#include "track/course.h"

enum {
    WG_KEPT_LAPS = 4096
};

typedef struct wg_lap_time {
    double seconds;
    bool clean; /* it may be a best lap */
} wg_lap_time;

/* After this succeeds, every lap that the racer can still end has room. */
bool wg_reserve_lap_times(const wg_course *course, const wg_node *node);

/* Keeps this lap's time, and the best lap. */
void wg_add_lap_time(wg_racer *racer, int32_t lap, wg_lap_time time);

/* False if there is no such time. */
bool wg_find_lap_time(const wg_course *course, const wg_node *node, int32_t lap, wg_lap_time *time);

/* The best clean lap that is still kept, or 0. */
double wg_best_kept_lap(const wg_racer *racer);

/* Works out the lap times that the splits tell of, for a save that lists none. */
void wg_lap_times_from_splits(const wg_course *course, const wg_node *node);

void wg_transfer_lap_times(const wg_course *course, const wg_node *node, wg_stream *stream);

#endif
