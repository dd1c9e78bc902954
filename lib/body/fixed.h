/* The list and the tree of walls and static bodies.
 *
 * Those that came since the last full build follow the others, under a root of their own. So an
 * edit rebuilds only those few, and one that goes leaves a NULL and an empty leaf. */
#ifndef WG_BODY_FIXED_H
#define WG_BODY_FIXED_H

#include "body/body.h"

/* Lists those of the edited nodes, or of all, and adds them to the engine. */
wg_status wg_fixed_rebuild(wg_bodies *bodies);

/* Does nothing to one that is not listed. */
void wg_fixed_unlist(wg_bodies *bodies, wg_collider *collider);

#endif
