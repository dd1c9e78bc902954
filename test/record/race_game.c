/* A race in a game's own ODE world. Ann goes wide of a waypoint and respawns, and Bob joins late.
 *
 *     race_game LEVEL RECORDING GHOST
 *
 * It prints each event that it is given, and saves its recording and Ann's ghost. */
#include <inttypes.h>
#include <ode/ode.h>
#include <stdio.h>
#include <stdlib.h>
#include <waygate/ode.h>
#include <waygate/waygate.h>

enum {
    BOB_JOINS = 120,
    FRAMES = 420,
    SPEED = 20
};

typedef struct ship {
    wg_entity entity;
    dBodyID body;
    double pull; /* sideways, on the way to the second waypoint */
} ship;

static wg_world *world;
static dWorldID physics;
static dSpaceID space;

static void must(bool failed) {
    if (!failed)
        return;
    (void)fprintf(stderr, "%s\n", wg_error(world));
    exit(EXIT_FAILURE);
}

static ship join(const char *name, const char *tag, double pull) {
    ship joined = {.body = dBodyCreate(physics), .pull = pull};
    dGeomSetBody(dCreateSphere(space, 1), joined.body);
    wg_transform transform = wg_transform_default();
    wg_track track = wg_track_default();
    must(wg_entity_create(world, name, &joined.entity) || wg_add_tag(world, joined.entity, tag) ||
         wg_set_transform(world, joined.entity, &transform) ||
         wg_set_track(world, joined.entity, &track) ||
         wg_ode_bind(world, joined.entity, joined.body, 0));
    return joined;
}

static void steer(ship *flown) {
    wg_progress now;
    must(wg_get_progress(world, flown->entity, &now, sizeof now));
    double speed = now.countdown > 0 ? 0 : SPEED;
    if (now.missed && flown->pull != 0) {
        must(wg_respawn(world, flown->entity));
        flown->pull = 0;
    } else if (now.current_index == 1 && flown->pull != 0) {
        dBodySetLinearVel(flown->body, flown->pull, 0, speed);
    } else {
        dBodySetLinearVel(flown->body, speed * now.direction.x, 0, speed * now.direction.z);
    }
}

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    dInitODE2(0);
    physics = dWorldCreate();
    space = dHashSpaceCreate(NULL);
    world = wg_world_create();
    must(wg_ode_attach(world, physics, space) || wg_load_file(world, argv[1], NULL));
    ship ann = join("Ann", "player", -2);
    ship bob = {0};
    must(wg_record(world, 60) || wg_keep_laps(world, ann.entity, true));

    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == BOB_JOINS)
            bob = join("Bob", "racer", 0);
        steer(&ann);
        if (bob.body)
            steer(&bob);
        dWorldStep(physics, 1.0 / 60);
        must(wg_update(world, 1.0 / 60));
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            printf("%" PRIu64 " %.6f %s %s\n", event.frame, event.time, wg_event_name(event.type),
                   wg_entity_name(world, event.player));
    }

    wg_ghost *ghost = NULL;
    must(wg_save_recording(world, argv[2]) ||
         wg_get_ghost(world, ann.entity, WG_BEST_LAP, &ghost) ||
         wg_save_ghost(world, ghost, argv[3]));
    wg_ghost_free(ghost);
    wg_world_destroy(world);
    dSpaceDestroy(space);
    dWorldDestroy(physics);
    dCloseODE();
    return EXIT_SUCCESS;
}
