/* A waypoint track in a game's own ODE world. docs/embedding.md shows the near callback that a
 * game with one-way gates needs as well.
 *
 *     cc ship_track.c $(pkg-config --cflags --libs waygate-ode) */
#include <ode/ode.h>
#include <stdio.h>
#include <waygate/ode.h>
#include <waygate/waygate.h>

/* Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
static bool add_waypoint(wg_world *world, int index, wg_vec3 center) {
    wg_transform transform = wg_transform_default();
    transform.position = center;
    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.index = index;
    waypoint.radius = 2;
    wg_entity entity;
    return !wg_entity_create(world, NULL, &entity) &&
           !wg_set_transform(world, entity, &transform) &&
           !wg_set_waypoint(world, entity, &waypoint);
}

static bool add_player(wg_world *world, dBodyID body) {
    wg_transform transform = wg_transform_default();
    wg_track track = wg_track_default();
    wg_entity ship;
    return !wg_entity_create(world, "Ship", &ship) && !wg_add_tag(world, ship, "player") &&
           !wg_set_transform(world, ship, &transform) && !wg_set_track(world, ship, &track) &&
           !wg_ode_bind(world, ship, body, 0);
}

int main(void) {
    dInitODE2(0);
    dWorldID physics = dWorldCreate();
    dSpaceID space = dHashSpaceCreate(NULL);
    dBodyID ship = dBodyCreate(physics);
    dGeomSetBody(dCreateSphere(space, 0.5), ship);

    wg_world *world = wg_world_create();
    bool ok = !wg_ode_attach(world, physics, space) && add_player(world, ship);
    for (int i = 0; i < 3; i++)
        ok = ok && add_waypoint(world, i, (wg_vec3){0, 0, 50.0 * (i + 1)});

    for (int frame = 0; frame < 180 && ok; frame++) {
        dBodyAddRelForce(ship, 0, 0, 40);
        dWorldStep(physics, 1.0 / 60);
        ok = !wg_update(world, 1.0 / 60);
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            printf("%.3f s  %s\n", event.time, wg_event_name(event.type));
    }
    if (!ok)
        fprintf(stderr, "%s\n", wg_error(world));

    wg_world_destroy(world); /* before the game's world and space */
    dSpaceDestroy(space);
    dWorldDestroy(physics);
    dCloseODE();
    return !ok;
}
