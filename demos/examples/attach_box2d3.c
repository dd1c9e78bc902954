/* A one-way platform in a game's own Box2D 3 world. The hero jumps up through it, lands on it, and
 * drops back down.
 *
 *     cc attach_box2d3.c $(pkg-config --cflags --libs waygate) -lbox2d -lm */
#include <stdio.h>
#include <waygate/attach/box2d3.h>

int main(void) {
    /* What the game has already: a floor, a ledge and a hero. */
    b2WorldDef world_def = b2DefaultWorldDef();
    b2WorldId physics = b2CreateWorld(&world_def);
    b2BodyDef body = b2DefaultBodyDef();
    b2ShapeDef shape = b2DefaultShapeDef();
    b2BodyId level = b2CreateBody(physics, &body);
    b2CreateSegmentShape(level, &shape, &(b2Segment){{-9, 0}, {9, 0}});
    b2ShapeId ledge = b2CreateSegmentShape(level, &shape, &(b2Segment){{-2, 2}, {2, 2}});
    body.type = b2_dynamicBody;
    body.linearVelocity = (b2Vec2){0, 8};
    b2BodyId hero = b2CreateBody(physics, &body);
    b2CreateCapsuleShape(hero, &shape, &(b2Capsule){{0, 0.4F}, {0, 1}, 0.4F});

    /* What waygate adds. Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
    wg_world *world = wg_world_create();
    bool failed =
        wg_box2d3_attach(world, physics) || wg_box2d3_one_way(world, ledge, (b2Vec2){0, 1});

    for (int frame = 1; frame <= 240 && !failed; frame++) {
        b2World_Step(physics, 1.0F / 60, 4);
        failed = wg_update(world, 1.0 / 60) || (frame == 120 && wg_box2d3_drop(world, hero));
        if (frame % 120 == 0)
            printf("the hero stands %s\n",
                   b2Body_GetPosition(hero).y > 1 ? "on the ledge" : "below");
    }
    if (failed)
        fprintf(stderr, "%s\n", wg_error(world));

    wg_world_destroy(world); /* before Box2D's */
    b2DestroyWorld(physics);
    return failed;
}
