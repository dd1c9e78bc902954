/* The Box2D 3 host, with a hero that moves by the mover functions as attach_box2d3_mover.c's does.
 * The hero is the last body to be given a capsule. That body stays in the engine with no shape, to
 * give the hero a name. */
#include "host_box2d3.h"

#include <float.h>

#define MOST_PLANES 8

static struct hero {
    void *body;
    wg_world *world;
    wg_box2d3_mover mover;
    b2Vec2 velocity;
    b2ShapeId ground;
    b2CollisionPlane planes[MOST_PLANES];
    int plane_count;
} hero;

static b2Vec2 to_b2(wg_vec3 v) {
    return (b2Vec2){(float)v.x, (float)v.z};
}

static void get_motion(void *physics, void *body, wg_motion *motion) {
    the_host()->get_motion(physics, body, motion);
    if (body == hero.body) {
        motion->position = (wg_vec3){hero.mover.position.x, 0, hero.mover.position.y};
        motion->velocity = (wg_vec3){hero.velocity.x, 0, hero.velocity.y};
    }
}

static void set_velocity(void *physics, void *body, wg_vec3 velocity) {
    if (body == hero.body)
        hero.velocity = to_b2(velocity);
    else
        the_host()->set_velocity(physics, body, velocity);
}

static void set_motion(void *physics, void *body, const wg_motion *motion) {
    the_host()->set_motion(physics, body, motion);
    if (body == hero.body) {
        hero.mover.position = to_b2(motion->position);
        hero.velocity = to_b2(motion->velocity);
    }
}

static void *add_part(void *physics, void *body, const host_part *def) {
    if (def->kind != HOST_CAPSULE)
        return the_host()->add_part(physics, body, def);
    wg_motion start;
    the_host()->get_motion(physics, body, &start);
    b2Capsule capsule = {to_b2(def->points[0]), to_b2(def->points[1]), (float)def->radius};
    hero =
        (struct hero){.body = body, .world = hero.world, .mover = {to_b2(start.position), capsule}};
    return NULL;
}

static wg_status attach(void *physics, wg_world *world) {
    hero = (struct hero){.world = world};
    return the_host()->attach(physics, world);
}

static wg_status drop(wg_world *world, void *body) {
    return body == hero.body ? wg_box2d3_drop_mover(world, &hero.mover, hero.ground)
                             : the_host()->drop(world, body);
}

static bool gather_plane(b2ShapeId shape, const b2PlaneResult *found, void *unused) {
    (void)unused;
    if (!wg_box2d3_stops_mover(hero.world, shape, &hero.mover, found->plane.normal))
        return true;
    if (found->plane.normal.y > 0.7F)
        hero.ground = shape;
    hero.planes[hero.plane_count++] = (b2CollisionPlane){found->plane, FLT_MAX, 0, true};
    return hero.plane_count < MOST_PLANES;
}

static b2Vec2 slide_towards(b2WorldId physics, b2Vec2 target) {
    const b2Vec2 at = hero.mover.position;
    b2Capsule capsule = hero.mover.capsule;
    hero.plane_count = 0;
    hero.ground = b2_nullShapeId;
#ifdef WG_BOX2D3_DEVELOPMENT
    b2World_CollideMover(physics, at, &capsule, b2DefaultQueryFilter(), gather_plane, NULL);
#else
    capsule.center1 = b2Add(at, capsule.center1);
    capsule.center2 = b2Add(at, capsule.center2);
    b2World_CollideMover(physics, &capsule, b2DefaultQueryFilter(), gather_plane, NULL);
#endif
    const b2PlaneSolverResult solved =
        b2SolvePlanes(b2Sub(target, at), hero.planes, hero.plane_count);
    return *(const b2Vec2 *)&solved; /* its first member, which each version names anew */
}

static void step(void *handle, const wg_world *world, double seconds) {
    const b2WorldId physics = world_id_of(handle);
    hero.velocity = b2MulAdd(hero.velocity, (float)seconds, b2World_GetGravity(physics));
    const b2Vec2 target = b2MulAdd(hero.mover.position, (float)seconds, hero.velocity);
    for (int i = 0; hero.body && i < 5; i++) {
        const b2Vec2 slide = slide_towards(physics, target);
        const float share =
            wg_box2d3_cast_mover(hero.world, &hero.mover, slide, b2DefaultQueryFilter());
        hero.mover.position = b2MulAdd(hero.mover.position, share, slide);
    }
    hero.velocity = b2ClipVector(hero.velocity, hero.planes, hero.plane_count);
    the_host()->step(handle, world, seconds);
}

const host_engine *box2d3_with_mover(void) {
    static host_engine host;
    host = *the_host();
    host.get_motion = get_motion;
    host.set_motion = set_motion;
    host.set_velocity = set_velocity;
    host.add_part = add_part;
    host.attach = attach;
    host.drop = drop;
    host.step = step;
    return &host;
}
