/* Replaces a live world's contents, all or nothing. */
#ifndef WG_WORLD_ADOPT_H
#define WG_WORLD_ADOPT_H

#include "world/world.h"

/* Moves the contents and warnings of `staged`, a world with no backend, into `world`, to run on
 * `backend` (NULL for the one it has). Ids and bindings carry over by name. On failure `world` is
 * as it was. Either way the caller then destroys `staged`. */
wg_status wg_adopt(wg_world *world, wg_world *staged, const wg_backend *backend);

#endif
