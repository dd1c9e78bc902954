/* A stock Chipmunk2D space. */
#include "stock.h"

#include <chipmunk/chipmunk.h>
#include <waygate/chipmunk.h>

/* Of the smallest moving shape's width. The engine's default, 0.1, is meant for pixels. */
#define SLOP_SHARE 0.01

static void *create(wg_world *world) {
    (void)world;
    cpSpace *space = cpSpaceNew();
    cpSpaceSetSleepTimeThreshold(space, SLEEP_AFTER);
    return space;
}

static void fit_slop(cpShape *shape, void *space) {
    cpBB bounds = cpShapeGetBB(shape);
    cpFloat slop = SLOP_SHARE * cpfmin(bounds.r - bounds.l, bounds.t - bounds.b);
    if (cpBodyGetType(cpShapeGetBody(shape)) == CP_BODY_TYPE_DYNAMIC)
        cpSpaceSetCollisionSlop(space, cpfmin(slop, cpSpaceGetCollisionSlop(space)));
}

static wg_status build(void *space, wg_world *world) {
    wg_status status = wg_chipmunk_attach(world, space);
    if (status == WG_OK)
        status = wg_build_bodies(world);
    cpSpaceEachShape(space, fit_slop, space);
    return status;
}

static bool step(void *space, wg_vec3 gravity, double seconds) {
    cpVect pull = cpv(gravity.x, gravity.z);
    if (!cpveql(pull, cpSpaceGetGravity(space))) /* setting it wakes every body */
        cpSpaceSetGravity(space, pull);
    cpSpaceStep(space, seconds);
    return true;
}

static void destroy(void *space) {
    cpSpaceFree(space);
}

const stock stock_chipmunk = {"chipmunk", create, build, step, destroy};
