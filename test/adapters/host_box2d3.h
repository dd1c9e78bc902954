/* What the two files of the Box2D 3 host share. */
#ifndef TEST_HOST_BOX2D3_H
#define TEST_HOST_BOX2D3_H

#include "host.h"

#include <waygate/attach/box2d3.h>

b2WorldId world_id_of(void *physics);

/* For host_engine's `with_mover`. */
const host_engine *box2d3_with_mover(void);

#endif
