/* What must happen when a geom of waygate's leaves the game's space. */
#include "attached.h"

static bool is_near(dBodyID body, const dReal *box) {
    for (dGeomID geom = dBodyGetFirstGeom(body); geom; geom = dBodyGetNextGeom(geom)) {
        dReal own[6];
        dGeomGetAABB(geom, own);
        bool apart = false;
        for (int low = 0; low < 6; low += 2) {
            dReal gap = (own[low + 1] - own[low]) / 16; /* it may have dozed off in a bounce */
            apart = apart || own[low] - gap > box[low + 1] || own[low + 1] + gap < box[low];
        }
        if (!apart)
            return true;
    }
    return false;
}

void wg_ode_wake_near(const wg_ode_host *game, dGeomID geom) {
    dReal box[6] = {-dInfinity, dInfinity, -dInfinity, dInfinity, -dInfinity, dInfinity};
    if (geom)
        dGeomGetAABB(geom, box);
    for (dBodyID body = *game->first_body; body; body = wg_ode_next_body(body))
        if (!dBodyIsEnabled(body) && !dBodyIsKinematic(body) && is_near(body, box))
            dBodyEnable(body);
}

/* dSpaceCollide2 on two spaces walks the smaller without locking it, so the game may be asking for
 * this from a near callback that still has the geom in hand. */
void wg_ode_retire(wg_ode_host *game, dGeomID geom) {
    if (dGeomGetSpace(geom))
        dSpaceRemove(dGeomGetSpace(geom), geom);
    dGeomSetBody(geom, NULL);
    dGeomSetCategoryBits(geom, 0);
    dGeomSetCollideBits(geom, 0);
    dGeomSetData(geom, game->retired);
    game->retired = geom;
}

void wg_ode_destroy_retired(wg_ode_host *game) {
    while (game->retired) {
        dGeomID geom = game->retired;
        game->retired = dGeomGetData(geom);
        dGeomDestroy(geom);
    }
}
