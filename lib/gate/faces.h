/* Which sides of a game's shape are faces on which bodies land. */
#ifndef WG_GATE_FACES_H
#define WG_GATE_FACES_H

#include "gate/outline.h"

/* Gives how many there are, and fills them in, in the body's frame, unless `faces` is NULL. The
 * description's `up` is a unit vector. */
size_t wg_list_faces(const wg_platform *shape, wg_face *faces);

wg_bounds wg_face_bounds(const wg_face *face);

#endif
