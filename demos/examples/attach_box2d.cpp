/* A one-way platform in a game's own Box2D 2.4 world. The hero jumps up through it, lands on it,
 * and drops back down.
 *
 *     c++ attach_box2d.cpp $(pkg-config --cflags --libs waygate box2d) */
#include <cstdio>
#include <waygate/attach/box2d.hpp>

int main() {
    /* What the game has already: a floor, a ledge and a hero. */
    b2World physics({0, -10});
    b2BodyDef def;
    b2Body *level = physics.CreateBody(&def);
    b2PolygonShape box;
    box.SetAsBox(9, 0.5F, {0, -0.5F}, 0);
    level->CreateFixture(&box, 0);
    box.SetAsBox(2, 0.1F, {0, 1.9F}, 0);
    b2Fixture *ledge = level->CreateFixture(&box, 0);
    def.type = b2_dynamicBody;
    def.linearVelocity = {0, 8};
    b2Body *hero = physics.CreateBody(&def);
    box.SetAsBox(0.4F, 0.7F, {0, 0.7F}, 0);
    hero->CreateFixture(&box, 1);

    /* What waygate adds. Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
    wg_world *world = wg_world_create();
    bool failed = wg_box2d_attach(world, &physics) || wg_box2d_one_way(world, ledge, {0, 1});

    for (int frame = 1; frame <= 240 && !failed; frame++) {
        physics.Step(1.0F / 60, 8, 3);
        failed = wg_update(world, 1.0 / 60) || (frame == 120 && wg_box2d_drop(world, hero));
        if (frame % 120 == 0)
            std::printf("the hero stands %s\n",
                        hero->GetPosition().y > 1 ? "on the ledge" : "below");
    }
    if (failed)
        std::fprintf(stderr, "%s\n", wg_error(world));

    wg_world_destroy(world); /* before the b2World */
    return failed;
}
