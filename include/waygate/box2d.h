/** @file
 * The Box2D backend, for worlds that waygate steps. Link waygate-box2d.
 *
 * It is planar, like Chipmunk2D's, and needs Box2D 2.4. For a game's own Box2D, see attach/. */
#ifndef WAYGATE_BOX2D_H
#define WAYGATE_BOX2D_H

#include <waygate/backend.h>

WG_BEGIN_DECLS

/** The backend for a world that owns its engine: pass it to wg_use_backend or wg_load_options. */
WG_API const wg_backend *wg_box2d_backend(void);

WG_END_DECLS

#endif
