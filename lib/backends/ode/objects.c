/* A scene's walls and bodies in a game's ODE world. Fixed geoms have no body. */
#include "attached.h"

/* Finding what sleeps on a geom takes a pass over the bodies, so when more than this many go at
 * once, everything is woken. */
enum {
    MOST_SEARCHES = 32
};

static void set_mass(dBodyID body, const wg_body_def *def) {
    wg_vec3 inertia = def->inertia;
    dMass mass;
    dMassSetParameters(&mass, def->mass, 0, 0, 0, inertia.x, inertia.y, inertia.z, 0, 0, 0);
    dBodySetMass(body, &mass);
}

static dBodyID new_body(dWorldID world, const wg_body_def *def, const wg_motion *start) {
    dBodyID body = dBodyCreate(world);
    if (def->motion_type == WG_KINEMATIC) {
        dBodySetKinematic(body);
        dBodySetAutoDisableFlag(body, false); /* it keeps its velocity, however slow */
    }
    dBodySetFiniteRotationMode(body, true); /* a fast spin keeps its rate in a long step */
    wg_ode_write(body, start);
    wg_ode_turn(body, start->rotation);
    return body;
}

static void inherit(dGeomID geom, dGeomID old) {
    dGeomSetCategoryBits(geom, dGeomGetCategoryBits(old));
    dGeomSetCollideBits(geom, dGeomGetCollideBits(old));
    dGeomSetData(geom, dGeomGetData(old));
    if (!dGeomIsEnabled(old))
        dGeomDisable(geom);
}

bool wg_ode_build(void *engine, const wg_body_def *def, const wg_motion *start, wg_native *native) {
    const wg_ode_host *game = engine;
    dGeomID old = native->shape;
    if (def->motion_type != WG_STATIC && !native->body)
        native->body = new_body(game->world, def, start);
    if (def->motion_type == WG_DYNAMIC)
        set_mass(native->body, def);
    native->shape = wg_ode_geom(native->body, def);
    if (old)
        inherit(native->shape, old);
    if (!def->solid)
        dGeomDisable(native->shape);
    dSpaceAdd(old && dGeomGetSpace(old) ? dGeomGetSpace(old) : game->space, native->shape);
    return true;
}

void wg_ode_unbuild(void *engine, wg_native native, size_t more) {
    if (more <= MOST_SEARCHES)
        wg_ode_wake_near(engine, more < MOST_SEARCHES ? native.shape : NULL);
    wg_ode_retire(engine, native.shape);
    if (!native.body)
        return;
    /* The game's geoms would stay behind as walls. ODE itself lets go of its joints. */
    for (dGeomID geom = dBodyGetFirstGeom(native.body); geom; geom = dBodyGetNextGeom(geom))
        if (dGeomGetSpace(geom))
            dSpaceRemove(dGeomGetSpace(geom), geom);
    dBodyDestroy(native.body);
}

void wg_ode_adjust(void *engine, wg_handle body, const wg_motion *motion) {
    (void)engine;
    wg_ode_write(pointer_of(body), motion);
}
