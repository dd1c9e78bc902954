/* The Box2D backend, for worlds that waygate steps. Link waygate-box2d.
 *
 * It is planar, like Chipmunk2D's. docs/backends.md gives its limits. */
#ifndef WAYGATE_BOX2D_H
#define WAYGATE_BOX2D_H

#include <waygate/backend.h>

WG_BEGIN_DECLS

/* For wg_use_backend and wg_load_options. The table is constant, and any thread may ask for it. */
WG_API const wg_backend *wg_box2d_backend(void);

WG_END_DECLS

#endif
