/* A character that moves by Box2D 3's mover functions, and has no body. It jumps up through a
 * one-way platform, lands on it, and drops back down. Three calls of waygate's take part: one
 * filters the planes, one casts, and one drops.
 *
 *     cc attach_box2d3_mover.c $(pkg-config --cflags --libs waygate) -lbox2d -lm */
#include <float.h>
#include <stdio.h>
#include <waygate/attach/box2d3.h>

#define MOST_PLANES 8

typedef struct character {
    wg_world *world;
    wg_box2d3_mover mover; /* its position and capsule */
    b2Vec2 velocity;
    b2ShapeId ground;
    b2CollisionPlane planes[MOST_PLANES];
    int plane_count;
} character;

static bool gather_plane(b2ShapeId shape, const b2PlaneResult *found, void *context) {
    character *hero = context;
    if (!wg_box2d3_stops_mover(hero->world, shape, &hero->mover, found->plane.normal))
        return true;
    if (found->plane.normal.y > 0.7F)
        hero->ground = shape;
    hero->planes[hero->plane_count++] = (b2CollisionPlane){found->plane, FLT_MAX, 0, true};
    return hero->plane_count < MOST_PLANES;
}

static b2Vec2 slide_towards(character *hero, b2WorldId physics, b2Vec2 target) {
    const b2Vec2 at = hero->mover.position;
    b2Capsule capsule = hero->mover.capsule;
    hero->plane_count = 0;
    hero->ground = b2_nullShapeId;
#ifdef WG_BOX2D3_DEVELOPMENT
    b2World_CollideMover(physics, at, &capsule, b2DefaultQueryFilter(), gather_plane, hero);
    return b2SolvePlanes(b2Sub(target, at), hero->planes, hero->plane_count).delta;
#else
    capsule.center1 = b2Add(at, capsule.center1);
    capsule.center2 = b2Add(at, capsule.center2);
    b2World_CollideMover(physics, &capsule, b2DefaultQueryFilter(), gather_plane, hero);
    return b2SolvePlanes(b2Sub(target, at), hero->planes, hero->plane_count).translation;
#endif
}

static void move(character *hero, b2WorldId physics, float dt) {
    wg_box2d3_mover *mover = &hero->mover;
    const b2QueryFilter filter = b2DefaultQueryFilter();
    hero->velocity.y -= 10 * dt;
    const b2Vec2 target = b2MulAdd(mover->position, dt, hero->velocity);
    for (int i = 0; i < 5; i++) {
        const b2Vec2 slide = slide_towards(hero, physics, target);
        const float share = wg_box2d3_cast_mover(hero->world, mover, slide, filter);
        mover->position = b2MulAdd(mover->position, share, slide);
    }
    hero->velocity = b2ClipVector(hero->velocity, hero->planes, hero->plane_count);
}

int main(void) {
    b2WorldDef world_def = b2DefaultWorldDef();
    b2WorldId physics = b2CreateWorld(&world_def);
    b2BodyDef body = b2DefaultBodyDef();
    b2ShapeDef shape = b2DefaultShapeDef();
    b2BodyId level = b2CreateBody(physics, &body);
    b2CreateSegmentShape(level, &shape, &(b2Segment){{-9, 0}, {9, 0}});
    b2ShapeId ledge = b2CreateSegmentShape(level, &shape, &(b2Segment){{-2, 2}, {2, 2}});

    wg_world *world = wg_world_create();
    bool failed =
        wg_box2d3_attach(world, physics) || wg_box2d3_one_way(world, ledge, (b2Vec2){0, 1});
    character hero = {world, {.capsule = {{0, 0.4F}, {0, 1}, 0.4F}}, .velocity = {0, 8}};

    for (int frame = 1; frame <= 240 && !failed; frame++) {
        move(&hero, physics, 1.0F / 60);
        b2World_Step(physics, 1.0F / 60, 4);
        failed = wg_update(world, 1.0 / 60) ||
                 (frame == 120 && wg_box2d3_drop_mover(world, &hero.mover, hero.ground));
        if (frame % 120 == 0)
            printf("the hero stands %s\n", hero.mover.position.y > 1 ? "on the ledge" : "below");
    }
    if (failed)
        fprintf(stderr, "%s\n", wg_error(world));

    wg_world_destroy(world); /* before Box2D's */
    b2DestroyWorld(physics);
    return failed;
}
