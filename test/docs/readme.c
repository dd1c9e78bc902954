/* Runs the README's three snippets, each inside the little of a game that it takes for granted. */
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <waygate/chipmunk.h>
#include <waygate/waygate.h>

static const double dt = 1.0 / 60;
static int frame;
static cpBody *hero;
static wg_vec3 route[2];

static bool playing(void) {
    return ++frame % 240 != 0;
}

static bool down_and_jump(void) {
    if (frame == 150)
        printf("the hero stands at %.0f\n", cpBodyGetPosition(hero).y);
    return frame == 150;
}

static cpBody *add_ball(cpSpace *space, cpVect position, double speed) {
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
    cpBodySetPosition(body, position);
    cpBodySetVelocity(body, cpv(0, speed));
    cpSpaceAddShape(space, cpCircleShapeNew(body, 0.4, cpvzero));
    return body;
}

static void jump_and_shoot(void) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -10));
    cpShape *ledge = cpSpaceAddShape(
        space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), cpv(-2, 2.7), cpv(2, 2.7), 0));
    hero = add_ball(space, cpvzero, 9);
#include "platform.inc"
    printf("the hero %s\n", cpBodyGetPosition(hero).y < 0 ? "has dropped" : "is still there");

    cpBody *ball_body = add_ball(space, cpv(5, 1), 15);
#include "gate.inc"
    while (playing()) {
        cpSpaceStep(space, dt);
        wg_update(world, dt);
    }
    printf("the ball rests at %.0f\n", cpBodyGetPosition(ball_body).y);
    wg_world_destroy(world);
}

/* Stays at the start, and then leaps to the first waypoint. */
static wg_vec3 car_position(void) {
    return route[frame % 240 > 200];
}

static void race(void) {
    wg_world *scout = wg_world_create();
    wg_motion start, first;
    if (wg_load_file(scout, "race.json", NULL) ||
        wg_get_motion(scout, wg_first_tagged(scout, "player"), &start) ||
        wg_get_motion(scout, wg_waypoint_at(scout, 0), &first))
        return;
    route[0] = start.position;
    route[1] = first.position;
    wg_world_destroy(scout);
#include "track.inc"
    wg_world_destroy(world);
}

int main(void) {
    jump_and_shoot();
    race();
}
