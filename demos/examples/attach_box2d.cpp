/* A one-way platform in a game's own Box2D 2.4 world: a crate jumps up through it, and lands on it.
 *
 *     c++ attach_box2d.cpp $(pkg-config --cflags --libs waygate box2d) */
#include <cstdio>
#include <waygate/attach/box2d.hpp>
#include <waygate/waygate.h>

int main() {
    /* What the game has already. */
    b2World physics({0, -10});
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.linearVelocity = {0, 9};
    b2PolygonShape box;
    box.SetAsBox(0.4F, 0.4F);
    b2Body *body = physics.CreateBody(&def);
    body->CreateFixture(&box, 1);

    /* What waygate adds. Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
    wg_gate gate = wg_gate_default();
    gate.rule = WG_RULE_SHAPE;
    gate.from = {-2, 2};
    gate.to = {2, 2};
    gate.pass_dir = {0, 1};

    wg_world *world = wg_world_create();
    wg_entity ledge, crate;
    bool failed = wg_box2d_attach(world, &physics) || wg_entity_create(world, "Ledge", &ledge) ||
                  wg_set_gate(world, ledge, &gate) || wg_entity_create(world, "Crate", &crate) ||
                  wg_add_tag(world, crate, "ball") || wg_box2d_bind(world, crate, body);

    for (int frame = 0; frame < 300 && !failed; frame++) {
        physics.Step(1.0F / 60, 8, 3);
        failed = wg_update(world, 1.0 / 60);
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            std::printf("%s in frame %d\n", wg_event_name(event.type), int(event.frame));
    }
    if (failed)
        std::fprintf(stderr, "%s\n", wg_error(world));
    std::printf("the crate rests %s the gate\n", body->GetPosition().y > 2 ? "on" : "below");

    wg_world_destroy(world); /* before the b2World */
    return failed;
}
