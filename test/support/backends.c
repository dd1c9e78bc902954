#include "support.h"

#include <waygate/chipmunk.h>
#include <waygate/ode.h>
#ifdef HAVE_BOX2D
#include <waygate/box2d.h>
#endif
#ifdef HAVE_BULLET
#include <waygate/bullet.h>
#endif

static const wg_backend *(*const backends[])(void) = {
    wg_chipmunk_backend,
    wg_ode_backend,
#ifdef HAVE_BOX2D
    wg_box2d_backend,
#endif
#ifdef HAVE_BULLET
    wg_bullet_backend,
#endif
};

int backend_count(void) {
    return COUNT(backends);
}

const wg_backend *backend_at(int index) {
    return backends[index]();
}
