/* The Box2D backend, for worlds that waygate steps. Link waygate-box2d.
 *
 * It is planar, like Chipmunk2D's, and needs Box2D 2.4. For a game's own Box2D, see attach/. */
#ifndef WAYGATE_BOX2D_H
#define WAYGATE_BOX2D_H

#include <waygate/backend.h>

WG_BEGIN_DECLS

/* For wg_use_backend and wg_load_options. The table is constant, and any thread may ask for it. */
WG_API const wg_backend *wg_box2d_backend(void);

WG_END_DECLS

#endif
