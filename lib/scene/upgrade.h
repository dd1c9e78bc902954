/* All that the library knows of saves in earlier formats. The loader asks as it reads. */
#ifndef WG_SCENE_UPGRADE_H
#define WG_SCENE_UPGRADE_H

#include "gate/gates.h"
#include "scene/format.h"
#include "track/course.h"

/* Whether a save of this format means by `name` what waygate does today. If not, the name was
 * taken later, and in that save it is the game's own. */
bool wg_format_knows(int format, int section, const char *name);

/* Whether a save of this format marks the game's keys with WG_GAME_PREFIX. */
bool wg_format_has_prefixes(int format);

/* Whether waygate has always had this name, so that no game has JSON of its own under it. */
bool wg_is_reserved(int section, const char *name);

/* Changes today's defaults in `value` to those that a save of this format left out. */
void wg_upgrade_defaults(int format, wg_component component, wg_any_component *value);

/* Converts the state of a race that has been read from a save of this format. */
wg_status wg_upgrade_race(int format, wg_course *course);

/* The lists of balls in which a save has a gate's latches. */
typedef enum wg_latch_list {
    WG_LIST_SHUT,
    WG_LIST_THROUGH,
    WG_LIST_SPARED,
    WG_LIST_LET_THROUGH,
    WG_LIST_LEAVING,
    WG_LIST_ARRIVED,
    WG_LATCH_LISTS
} wg_latch_list;

/* Converts an entry of such a list and gives true, if it no longer stands for a latch. */
bool wg_upgrade_latch(const wg_gates *gates, const wg_gate_state *gate, wg_rider *ball,
                      wg_latch_list list);

#endif
