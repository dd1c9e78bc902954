/* A one-way platform in a game's own ODE world. The hero jumps up through it, lands on it, and
 * drops back down.
 *
 *     cc attach_ode.c $(pkg-config --cflags --libs waygate-ode) */
#include <ode/ode.h>
#include <stdio.h>
#include <waygate/ode.h>
#include <waygate/waygate.h>

static dWorldID physics;
static dJointGroupID contacts;

static void near_callback(void *world, dGeomID a, dGeomID b) {
    dContact contact = {.surface.mu = 1};
    if (wg_ode_should_collide(world, a, b) && dCollide(a, b, 1, &contact.geom, sizeof contact))
        dJointAttach(dJointCreateContact(physics, contacts, &contact), dGeomGetBody(a),
                     dGeomGetBody(b));
}

int main(void) {
    /* What the game has already: a floor, a ledge and a hero. */
    dInitODE();
    physics = dWorldCreate();
    contacts = dJointGroupCreate(0);
    dWorldSetGravity(physics, 0, -10, 0);
    dSpaceID space = dHashSpaceCreate(NULL);
    dCreatePlane(space, 0, 1, 0, -0.4);
    dGeomID ledge = dCreateBox(space, 4, 0.2, 4);
    dGeomSetPosition(ledge, 0, 2, 0);
    dBodyID hero = dBodyCreate(physics);
    dGeomSetBody(dCreateSphere(space, 0.4), hero);
    dBodySetLinearVel(hero, 0, 8, 0);

    /* What waygate adds, with one test in the near callback. Every call gives WG_OK, which is 0, or
     * leaves its cause in wg_error. */
    wg_world *world = wg_world_create();
    bool failed =
        wg_ode_attach(world, physics, space) || wg_ode_one_way(world, ledge, (wg_vec3){0, 1, 0});

    for (int frame = 1; frame <= 240 && !failed; frame++) {
        dSpaceCollide(space, world, near_callback);
        dWorldQuickStep(physics, 1.0 / 60);
        dJointGroupEmpty(contacts);
        failed = wg_update(world, 1.0 / 60) || (frame == 120 && wg_ode_drop(world, hero));
        if (frame % 120 == 0)
            printf("the hero stands %s\n",
                   dBodyGetPosition(hero)[1] > 1 ? "on the ledge" : "below");
    }
    if (failed)
        fprintf(stderr, "%s\n", wg_error(world));

    wg_world_destroy(world); /* before ODE's */
    dJointGroupDestroy(contacts);
    dSpaceDestroy(space);
    dWorldDestroy(physics);
    dCloseODE();
    return failed;
}
