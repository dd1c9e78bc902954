/** @file
 * The Bullet backend, for worlds that waygate steps. Link waygate-bullet.
 *
 * It uses Bullet's double-precision build, whose symbols have the same names as the float build's:
 * a program that links both is refused. For a game's own Bullet, see attach/bullet.hpp. */
#ifndef WAYGATE_BULLET_H
#define WAYGATE_BULLET_H

#include <waygate/backend.h>

WG_BEGIN_DECLS

/** The backend for a world that owns its engine: pass it to wg_use_backend or wg_load_options. */
WG_API const wg_backend *wg_bullet_backend(void);

WG_END_DECLS

#endif
