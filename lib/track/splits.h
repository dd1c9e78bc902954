/* Each racer's list of splits. */
#ifndef WG_TRACK_SPLITS_H
#define WG_TRACK_SPLITS_H

#include "store/stream.h"
#include "track/course.h"

/* In place of a time, for a waypoint that was passed over. */
#define WG_SKIPPED (-1.0)

/* Makes room for the whole of a race of ordinary length. */
bool wg_plan_splits(const wg_course *course, const wg_node *node);

/* After wg_reserve_splits succeeds, that many can be added. */
bool wg_reserve_splits(const wg_course *course, const wg_node *node, size_t count);
void wg_add_split(wg_racer *racer, double time);

/* Follows an active waypoint that was moved by hand, by `waypoints` in either direction. */
void wg_shift_splits(const wg_course *course, const wg_node *node, int32_t waypoints);
void wg_keep_latest_splits(wg_racer *racer, size_t count);
void wg_transfer_splits(const wg_course *course, const wg_node *node, wg_stream *stream);
wg_status wg_racer_load_splits(wg_course *course, wg_racer *racer, const double *splits,
                               size_t count);

/* False if there is no such time. */
bool wg_find_split(const wg_course *course, const wg_node *node, int32_t lap, int32_t index,
                   double *seconds);

#endif
