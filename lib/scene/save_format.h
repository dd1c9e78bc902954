/* A save says the earliest format that can hold it, so that earlier releases open all they can. */
#ifndef WG_SCENE_SAVE_FORMAT_H
#define WG_SCENE_SAVE_FORMAT_H

#include "scene/format.h"

/* Fails if the game keeps JSON of its own under a name that the format has taken. */
wg_status wg_choose_format(wg_world *world, int *format);

#endif
