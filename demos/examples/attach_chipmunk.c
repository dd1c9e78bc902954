/* A one-way platform in a game's own Chipmunk2D space, in pixels. The hero jumps up through it,
 * lands on it, and drops back down.
 *
 *     cc attach_chipmunk.c $(pkg-config --cflags --libs waygate-chipmunk) */
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <waygate/chipmunk.h>
#include <waygate/waygate.h>

int main(void) {
    /* What the game has already: a floor, a ledge and a hero. */
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -900));
    cpBody *level = cpSpaceGetStaticBody(space);
    cpShape *ground = cpSpaceAddShape(space, cpBoxShapeNew2(level, cpBBNew(-300, -50, 300, 0), 0));
    cpShape *ledge = cpSpaceAddShape(space, cpSegmentShapeNew(level, cpv(-50, 60), cpv(50, 60), 0));
    cpBody *hero = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
    cpShape *box = cpSpaceAddShape(space, cpBoxShapeNew2(hero, cpBBNew(-8, 0, 8, 32), 0));
    cpBodySetVelocity(hero, cpv(0, 400));

    /* What waygate adds. Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
    wg_world *world = wg_world_create();
    bool failed =
        wg_chipmunk_attach(world, space) || wg_chipmunk_one_way(world, ledge, (wg_vec2){0, 1});

    for (int frame = 1; frame <= 240 && !failed; frame++) {
        cpSpaceStep(space, 1.0 / 60);
        failed = wg_update(world, 1.0 / 60) || (frame == 120 && wg_chipmunk_drop(world, hero));
        if (frame % 120 == 0)
            printf("the hero stands %s\n",
                   cpBodyGetPosition(hero).y > 30 ? "on the ledge" : "below");
    }
    if (failed)
        fprintf(stderr, "%s\n", wg_error(world));

    wg_world_destroy(world); /* before the space */
    cpSpaceFree(space);
    cpShapeFree(ground);
    cpShapeFree(ledge);
    cpShapeFree(box);
    cpBodyFree(hero);
    return failed;
}
