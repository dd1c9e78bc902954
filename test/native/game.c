#include "game.h"

#include <stdlib.h>
#include <string.h>

game game_open(int engine) {
    game play = {.world = new_world(NULL)};
    if (engine == CHIPMUNK) {
        play.space = cpSpaceNew();
        cpSpaceSetCollisionSlop(play.space, 0.01);
        ok(play.world, wg_chipmunk_attach(play.world, play.space));
        return play;
    }
    dInitODE2(0);
    play.physics = dWorldCreate();
    play.geoms = dSimpleSpaceCreate(NULL);
    play.contacts = dJointGroupCreate(0);
    ok(play.world, wg_ode_attach(play.world, play.physics, play.geoms));
    return play;
}

wg_status game_load(game *play, const char *scene) {
    char *json = strdup(scene);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    wg_status status = wg_load_memory(play->world, json, strlen(json), NULL);
    free(json);
    wg_vec3 gravity = wg_gravity(play->world);
    if (play->space)
        cpSpaceSetGravity(play->space, cpv(gravity.x, gravity.z));
    else
        dWorldSetGravity(play->physics, gravity.x, gravity.y, gravity.z);
    return status;
}

game game_of(int engine, const char *scene) {
    game play = game_open(engine);
    ok(play.world, game_load(&play, scene));
    ok(play.world, wg_build_bodies(play.world));
    return play;
}

static void count_shape(cpShape *shape, void *count) {
    (void)shape;
    ++*(int *)count;
}

static void refuse_body(cpBody *body, void *data) {
    (void)body, (void)data;
    ck_abort_msg("a body was left in the space");
}

int shape_count(const game *play) {
    if (!play->space)
        return dSpaceGetNumGeoms(play->geoms);
    int count = 0;
    cpSpaceEachShape(play->space, count_shape, &count);
    return count;
}

void game_close(game *play) {
    wg_world_destroy(play->world);
    ck_assert_int_eq(shape_count(play), 0);
    if (play->space) {
        cpSpaceEachBody(play->space, refuse_body, NULL);
        cpSpaceFree(play->space);
        return;
    }
    dJointGroupDestroy(play->contacts);
    dSpaceDestroy(play->geoms);
    dWorldDestroy(play->physics);
    dCloseODE();
}

static void near_callback(void *data, dGeomID a, dGeomID b) {
    const game *play = data;
    dContact contact = {
        .surface = {
            .mode = dContactBounce | dContactApprox1, .mu = 1, .bounce = 1, .bounce_vel = 0.5}};
    if ((!dGeomGetBody(a) && !dGeomGetBody(b)) || !wg_ode_should_collide(play->world, a, b) ||
        !wg_ode_collide(a, b, 1, &contact.geom))
        return;
    wg_ode_mix_surface(play->world, a, b, &contact.surface);
    dJointAttach(dJointCreateContact(play->physics, play->contacts, &contact), dGeomGetBody(a),
                 dGeomGetBody(b));
}

void game_step(game *play, double seconds) {
    if (play->space) {
        cpSpaceStep(play->space, seconds);
    } else {
        dSpaceCollide(play->geoms, play, near_callback);
        dWorldQuickStep(play->physics, seconds);
        dJointGroupEmpty(play->contacts);
    }
    if (wg_update(play->world, seconds) != WG_OK) /* an assertion that passes is slow */
        ck_abort_msg("wg_update: %s", wg_error(play->world));
}

void game_run(game *play, int frames) {
    while (frames-- > 0)
        game_step(play, FRAME);
}

void *shape_of(game *play, const char *name, size_t index) {
    wg_entity entity = wg_entity_find(play->world, name);
    cpShape *shape = NULL;
    dGeomID geom = NULL;
    ok(play->world, play->space ? wg_chipmunk_get_shape(play->world, entity, index, &shape)
                                : wg_ode_get_geom(play->world, entity, index, &geom));
    return shape ? (void *)shape : (void *)geom;
}

void *body_of(game *play, const char *name) {
    wg_entity entity = wg_entity_find(play->world, name);
    cpBody *flat = NULL;
    dBodyID solid = NULL;
    ok(play->world, play->space ? wg_chipmunk_get_body(play->world, entity, &flat)
                                : wg_ode_get_body(play->world, entity, &solid));
    return flat ? (void *)flat : (void *)solid;
}

wg_motion motion_named(game *play, const char *name) {
    return motion_of(play->world, wg_entity_find(play->world, name));
}

wg_vec3 engine_position(game *play, const char *name) {
    if (play->space) {
        cpVect at = cpBodyGetPosition(body_of(play, name));
        return (wg_vec3){at.x, 0, at.y};
    }
    const dReal *at = dBodyGetPosition(body_of(play, name));
    return (wg_vec3){at[0], at[1], at[2]};
}
