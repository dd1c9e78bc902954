/* The track's running state, as a save spells it. */
#ifndef WG_TRACK_STATE_TABLES_H
#define WG_TRACK_STATE_TABLES_H

#include "store/fields.h"

extern const wg_table wg_run_table;        /* a wg_run */
extern const wg_table wg_standing_table;   /* a wg_standing */
extern const wg_table wg_race_state_table; /* a wg_race_state */

#endif
