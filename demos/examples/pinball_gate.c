/* A one-way gate in a game's own Chipmunk2D space, in pixels with Y down.
 *
 *     cc pinball_gate.c $(pkg-config --cflags --libs waygate-chipmunk) */
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <waygate/chipmunk.h>
#include <waygate/waygate.h>

int main(void) {
    /* What the game has already: a space, and a ball on its way up the screen. */
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, 900));
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, cpMomentForCircle(1, 0, 12, cpvzero)));
    cpShape *circle = cpSpaceAddShape(space, cpCircleShapeNew(body, 12, cpvzero));
    cpBodySetPosition(body, cpv(100, 600));
    cpBodySetVelocity(body, cpv(0, -1500));

    /* What waygate adds. Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
    wg_gate gate = wg_gate_default();
    gate.from = (wg_vec2){70, 400};
    gate.to = (wg_vec2){130, 400};
    gate.pass_dir = (wg_vec2){0, -1};
    wg_gate_scale(&gate, 12);

    wg_world *world = wg_world_create();
    wg_entity lane, ball;
    bool failed = wg_chipmunk_attach(world, space) || wg_entity_create(world, "Lane", &lane) ||
                  wg_set_gate(world, lane, &gate) || wg_entity_create(world, "Ball", &ball) ||
                  wg_add_tag(world, ball, "ball") || wg_chipmunk_bind(world, ball, body);

    for (int frame = 0; frame < 300 && !failed; frame++) {
        cpSpaceStep(space, 1.0 / 60);
        failed = wg_update(world, 1.0 / 60);
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            printf("%s in frame %d\n", wg_event_name(event.type), (int)event.frame);
    }
    if (failed)
        fprintf(stderr, "%s\n", wg_error(world));
    printf("the ball rests %s the gate\n", cpBodyGetPosition(body).y < 400 ? "on" : "below");

    wg_world_destroy(world); /* before the space */
    cpSpaceFree(space);
    cpShapeFree(circle);
    cpBodyFree(body);
    return failed;
}
