/* The track's components. */
#ifndef WG_TRACK_TABLES_H
#define WG_TRACK_TABLES_H

#include "store/fields.h"

extern const wg_table wg_waypoint_table;
extern const wg_table wg_track_table;
extern const wg_table wg_race_table;

#endif
