/* The lists of what moves, and the least step rate. */
#ifndef WG_BODY_MOVERS_H
#define WG_BODY_MOVERS_H

#include "body/body.h"

/* Looks at those that moved before and at the edited nodes, or at all, and adds bodies to the
 * engine. */
wg_status wg_movers_rebuild(wg_bodies *bodies);

#endif
