/* The track's components. */
#ifndef WG_TRACK_TABLES_H
#define WG_TRACK_TABLES_H

#include "store/fields.h"

extern const wg_table wg_waypoint_table;
extern const wg_table wg_track_table;

/* The waypoint's row: `part` is the race. */
wg_status wg_waypoint_write(void *part, wg_node *node, void *block);

#endif
