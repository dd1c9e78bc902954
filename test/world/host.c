#include "host.h"

#include <chipmunk/chipmunk.h>
#include <ode/ode.h>
#include <stdlib.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>

struct host {
    wg_world *world;
    cpSpace *space; /* NULL on ODE */
    cpShape *shapes[HOST_BODIES + 1];
    dWorldID ode;
    dSpaceID ode_space;
    dGeomID geoms[HOST_BODIES];
    void (*visit)(void *);
    void *data;
};

host *host_create(wg_world *world, bool on_ode) {
    host *game = calloc(1, sizeof *game);
    ck_assert_ptr_nonnull(game);
    game->world = world;
    /* Each engine gets something far from the table, for a query to call back about. */
    if (on_ode) {
        dInitODE2(0);
        game->ode = dWorldCreate();
        game->ode_space = dSimpleSpaceCreate(NULL);
        for (int i = 0; i < 2; i++)
            dGeomSetPosition(dCreateSphere(game->ode_space, 1), 500, 0, 0);
        ok(world, wg_ode_attach(world, game->ode, game->ode_space));
    } else {
        game->space = cpSpaceNew();
        game->shapes[HOST_BODIES] = cpSpaceAddShape(
            game->space, cpCircleShapeNew(cpSpaceGetStaticBody(game->space), 1, cpv(500, 0)));
        ok(world, wg_chipmunk_attach(world, game->space));
    }
    return game;
}

static void free_shape(host *game, cpShape *shape) {
    cpBody *body = cpShapeGetBody(shape);
    cpSpaceRemoveShape(game->space, shape);
    cpShapeFree(shape);
    if (body != cpSpaceGetStaticBody(game->space)) {
        cpSpaceRemoveBody(game->space, body);
        cpBodyFree(body);
    }
}

static void free_ball(host *game, cpShape *shape, dGeomID geom) {
    if (shape)
        free_shape(game, shape);
    if (geom) {
        dBodyDestroy(dGeomGetBody(geom));
        dGeomDestroy(geom);
    }
}

void host_free_body(host *game, int number) {
    free_ball(game, game->shapes[number], game->geoms[number]);
    game->shapes[number] = NULL;
    game->geoms[number] = NULL;
}

static void count_shape(cpShape *shape, void *count) {
    (void)shape;
    ++*(int *)count;
}

void host_destroy(host *game) {
    if (!game)
        return;
    for (int i = 0; i < HOST_BODIES; i++)
        host_free_body(game, i);
    if (game->space) {
        free_shape(game, game->shapes[HOST_BODIES]);
        int flaps_left = 0;
        cpSpaceEachShape(game->space, count_shape, &flaps_left);
        ck_assert_int_eq(flaps_left, 0);
        cpSpaceFree(game->space);
    } else {
        ck_assert_int_eq(dSpaceGetNumGeoms(game->ode_space), 2);
        dSpaceDestroy(game->ode_space);
        dWorldDestroy(game->ode);
        dCloseODE();
    }
    free(game);
}

wg_status host_bind(host *game, int number, wg_entity entity, wg_vec3 position, double radius) {
    cpShape *shape = NULL;
    dGeomID geom = NULL;
    wg_status status;
    if (game->space) {
        cpBody *body = cpSpaceAddBody(game->space, cpBodyNew(1, 1));
        cpBodySetPosition(body, cpv(position.x, position.z));
        shape = cpSpaceAddShape(game->space, cpCircleShapeNew(body, radius, cpvzero));
        status = wg_chipmunk_bind(game->world, entity, body);
    } else {
        dBodyID body = dBodyCreate(game->ode);
        dBodySetPosition(body, position.x, position.y, position.z);
        geom = dCreateSphere(game->ode_space, radius);
        dGeomSetBody(geom, body);
        status = wg_ode_bind(game->world, entity, body, 0.5);
    }
    if (status != WG_OK) {
        free_ball(game, shape, geom);
        return status;
    }
    host_free_body(game, number);
    game->shapes[number] = shape;
    game->geoms[number] = geom;
    return WG_OK;
}

void host_step(host *game, double seconds) {
    if (game->space)
        cpSpaceStep(game->space, seconds);
    else
        dWorldQuickStep(game->ode, seconds);
}

static void visit_once(host *game) {
    void (*visit)(void *) = game->visit;
    game->visit = NULL;
    if (visit)
        visit(game->data);
}

static void on_shape(cpShape *shape, void *game) {
    (void)shape;
    visit_once(game);
}

static void on_pair(void *game, dGeomID a, dGeomID b) {
    (void)a, (void)b;
    visit_once(game);
}

void host_while_locked(host *game, void (*visit)(void *), void *data) {
    game->visit = visit;
    game->data = data;
    if (game->space)
        cpSpaceEachShape(game->space, on_shape, game);
    else
        dSpaceCollide(game->ode_space, game, on_pair);
    ck_assert(!game->visit);
}
