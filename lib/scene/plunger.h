/* The arcade framework keeps a table's gravity in a component of its own. */
#ifndef WG_SCENE_PLUNGER_H
#define WG_SCENE_PLUNGER_H

#include "scene/reader.h"

/* Warns if the scene has no gravity, and an entity's Plunger has some. */
wg_status wg_check_plunger(wg_reader *reader);

#endif
