/* A one-way platform in a game's own Box2D 3 world: a hero jumps up through it, and lands on it.
 *
 *     cc attach_box2d3.c $(pkg-config --cflags --libs waygate) -lbox2d -lm */
#include <stdio.h>
#include <waygate/attach/box2d3.h>
#include <waygate/waygate.h>

int main(void) {
    /* What the game has already. */
    b2WorldDef world_def = b2DefaultWorldDef();
    b2WorldId physics = b2CreateWorld(&world_def);
    b2BodyDef body_def = b2DefaultBodyDef();
    body_def.type = b2_dynamicBody;
    body_def.linearVelocity = (b2Vec2){0, 9};
    b2BodyId body = b2CreateBody(physics, &body_def);
    b2ShapeDef shape_def = b2DefaultShapeDef();
    b2CreateCapsuleShape(body, &shape_def, &(b2Capsule){{0, -0.3F}, {0, 0.3F}, 0.3F});

    /* What waygate adds. Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
    wg_gate gate = wg_gate_default();
    gate.rule = WG_RULE_SHAPE;
    gate.from = (wg_vec2){-2, 2};
    gate.to = (wg_vec2){2, 2};
    gate.pass_dir = (wg_vec2){0, 1};

    wg_world *world = wg_world_create();
    wg_entity ledge, hero;
    bool failed = wg_box2d3_attach(world, physics) || wg_entity_create(world, "Ledge", &ledge) ||
                  wg_set_gate(world, ledge, &gate) || wg_entity_create(world, "Hero", &hero) ||
                  wg_add_tag(world, hero, "ball") || wg_box2d3_bind(world, hero, body);

    for (int frame = 0; frame < 300 && !failed; frame++) {
        b2World_Step(physics, 1.0F / 60, 4);
        failed = wg_update(world, 1.0 / 60);
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            printf("%s in frame %d\n", wg_event_name(event.type), (int)event.frame);
    }
    if (failed)
        fprintf(stderr, "%s\n", wg_error(world));
    printf("the hero rests %s the gate\n", b2Body_GetPosition(body).y > 2 ? "on" : "below");

    wg_world_destroy(world); /* before Box2D's */
    b2DestroyWorld(physics);
    return failed;
}
