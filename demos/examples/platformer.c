/* One-way platforms, a lift and down-and-jump in a game's own Chipmunk2D space. Pixels, Y up.
 *
 *     cc platformer.c $(pkg-config --cflags --libs waygate-chipmunk)
 *
 * Give it a file name, and it saves a recording there for `waygate replay`. */
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <waygate/chipmunk.h>
#include <waygate/waygate.h>

static cpSpace *space;
static cpBody *hero; /* its origin is between its feet */
static wg_world *world;

static void check(wg_status status) {
    if (status != WG_OK) {
        fprintf(stderr, "%s\n", wg_error(world));
        exit(EXIT_FAILURE);
    }
}

/* A platform is an ordinary shape of the game's, and one call. */
static cpShape *add_platform(char *name, cpBody *body, cpVect left, cpVect right) {
    cpShape *shape = cpSpaceAddShape(space, cpSegmentShapeNew(body, left, right, 0));
    cpShapeSetFriction(shape, 1);
    cpShapeSetUserData(shape, name);
    check(wg_chipmunk_one_way(world, shape, (wg_vec2){0, 1}));
    return shape;
}

static void play_a_second(const char *what) {
    for (int frame = 0; frame < 60; frame++) {
        cpSpaceStep(space, 1.0 / 60);
        check(wg_update(world, 1.0 / 60));
    }
    const cpShape *ground = wg_chipmunk_standing_on(world, hero);
    cpVect feet = cpBodyGetPosition(hero);
    printf("%s: stands on %s at %.0f, %.0f\n", what,
           ground ? (char *)cpShapeGetUserData(ground) : "nothing", feet.x, feet.y);
}

int main(int argc, char **argv) {
    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -900));
    world = wg_world_create();
    check(wg_chipmunk_attach(world, space));

    hero = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
    cpBodySetPosition(hero, cpv(50, 0));
    cpShape *box = cpSpaceAddShape(space, cpBoxShapeNew2(hero, cpBBNew(-8, 0, 8, 32), 0));
    cpShapeSetFriction(box, 1);
    cpBody *level = cpSpaceGetStaticBody(space),
           *lift = cpSpaceAddBody(space, cpBodyNewKinematic());
    cpBodySetPosition(lift, cpv(150, 120));
    cpShape *platforms[] = {add_platform("Low", level, cpv(0, 0), cpv(100, 0)),
                            add_platform("Middle", level, cpv(0, 60), cpv(100, 60)),
                            add_platform("High", level, cpv(0, 120), cpv(100, 120)),
                            add_platform("Lift", lift, cpv(-50, 0), cpv(50, 0))};
    check(wg_record(world, 30));

    play_a_second("spawn");
    cpBodySetVelocity(hero, cpv(0, 500));
    play_a_second("jump");
    cpShapeSetSurfaceVelocity(box, cpv(-100, 0)); /* its soles run backwards */
    play_a_second("walk");
    cpShapeSetSurfaceVelocity(box, cpvzero);
    cpBodySetVelocity(lift, cpv(-100, 60));
    play_a_second("ride");
    cpBodySetVelocity(lift, cpvzero);
    play_a_second("wait");
    check(wg_chipmunk_drop(world, hero));
    play_a_second("down-and-jump");
    check(wg_chipmunk_drop(world, hero));
    play_a_second("again");
    if (argc > 1)
        check(wg_save_recording(world, argv[1]));

    wg_world_destroy(world); /* before the space */
    cpSpaceFree(space);
    for (int i = 0; i < 4; i++)
        cpShapeFree(platforms[i]);
    cpShapeFree(box);
    cpBodyFree(hero);
    cpBodyFree(lift);
}
