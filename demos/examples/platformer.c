/* One-way platforms, a lift and down-and-jump in a game's own Chipmunk2D space. Pixels, Y up.
 *
 *     cc platformer.c $(pkg-config --cflags --libs waygate-chipmunk) */
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <waygate/chipmunk.h>
#include <waygate/waygate.h>

static cpSpace *space;
static cpBody *hero_body; /* its origin is between its feet */
static wg_world *world;

static void check(wg_status status) {
    if (status != WG_OK) {
        fprintf(stderr, "%s\n", wg_error(world));
        exit(EXIT_FAILURE);
    }
}

static wg_entity add_entity(const char *name) {
    wg_entity entity;
    check(wg_entity_create(world, name, &entity));
    return entity;
}

/* A platform is a gate that lets bodies up. On a carrier, its place is relative to that. */
static wg_entity add_platform(const char *name, double left, double right, double y,
                              wg_entity carrier) {
    wg_gate gate = wg_gate_default();
    gate.rule = WG_RULE_SHAPE;
    gate.from = (wg_vec2){left, y};
    gate.to = (wg_vec2){right, y};
    gate.pass_dir = (wg_vec2){0, 1};
    gate.thickness = 4;
    gate.friction = 1;
    gate.carrier = carrier;
    wg_entity platform = add_entity(name);
    check(wg_set_gate(world, platform, &gate));
    return platform;
}

static void play_a_second(const char *what) {
    for (int frame = 0; frame < 60; frame++) {
        cpSpaceStep(space, 1.0 / 60);
        check(wg_update(world, 1.0 / 60));
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            printf("(up through %s) ", wg_entity_name(world, event.entity));
    }
    cpVect feet = cpBodyGetPosition(hero_body);
    printf("%s: stands at %.0f, %.0f\n", what, feet.x, feet.y);
}

int main(void) {
    /* What the game has already: a space, a hero, and a lift that it moves. */
    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -900));
    hero_body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
    cpBodySetPosition(hero_body, cpv(50, 0));
    cpShape *box = cpSpaceAddShape(space, cpBoxShapeNew2(hero_body, cpBBNew(-8, 0, 8, 32), 0));
    cpShapeSetFriction(box, 1);
    cpBody *lift_body = cpSpaceAddBody(space, cpBodyNewKinematic());
    cpBodySetPosition(lift_body, cpv(150, 120));

    /* What waygate adds. Gates watch whatever is tagged "ball". */
    world = wg_world_create();
    check(wg_chipmunk_attach(world, space));
    wg_entity hero = add_entity("Hero"), lift = add_entity("Lift");
    check(wg_add_tag(world, hero, "ball"));
    check(wg_chipmunk_bind(world, hero, hero_body));
    check(wg_chipmunk_bind(world, lift, lift_body));
    add_platform("Low", 0, 100, 0, WG_NO_ENTITY);
    add_platform("Middle", 0, 100, 60, WG_NO_ENTITY);
    wg_entity high = add_platform("High", 0, 100, 120, WG_NO_ENTITY);
    wg_entity deck = add_platform("Deck", -50, 50, 0, lift);

    play_a_second("spawn");
    cpBodySetVelocity(hero_body, cpv(0, 500));
    play_a_second("jump");
    cpShapeSetSurfaceVelocity(box, cpv(-100, 0)); /* its soles run backwards */
    play_a_second("walk onto the lift");
    cpShapeSetSurfaceVelocity(box, cpvzero);
    cpBodySetVelocity(lift_body, cpv(-100, 60));
    play_a_second("ride");
    cpBodySetVelocity(lift_body, cpvzero);
    play_a_second("wait");
    check(wg_gate_let_through(world, deck, hero));
    play_a_second("down-and-jump");
    check(wg_gate_let_through(world, high, hero));
    play_a_second("again");

    wg_world_destroy(world); /* before the space */
    cpSpaceFree(space);
    cpShapeFree(box);
    cpBodyFree(hero_body);
    cpBodyFree(lift_body);
}
