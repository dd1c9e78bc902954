/* The Bullet backend, for worlds that waygate steps. Link waygate-bullet.
 *
 * It uses Bullet's double-precision build, whose symbols have the same names as the float build's:
 * a program that links both is refused. For a game's own Bullet, see attach/bullet.hpp. */
#ifndef WAYGATE_BULLET_H
#define WAYGATE_BULLET_H

#include <waygate/backend.h>

WG_BEGIN_DECLS

/* For wg_use_backend and wg_load_options. The table is constant, and any thread may ask for it. */
WG_API const wg_backend *wg_bullet_backend(void);

WG_END_DECLS

#endif
