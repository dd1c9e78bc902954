#include "bench.h"
#include "ordinary.h"

#include <chipmunk/chipmunk.h>
#include <ode/ode.h>
#include <stdlib.h>

typedef struct chipmunk_game {
    cpSpace *space;
    int count;
    cpShape *shapes[MOST_PIECES];
} chipmunk_game;

static cpShape *add_to_space(cpSpace *space, const piece *part) {
    bool round = part->shape == WG_SHAPE_SPHERE;
    double radius = part->size.x / 2;
    cpBody *body = part->fixed
                       ? cpBodyNewStatic()
                       : cpBodyNew(1, round ? 0.4 * radius * radius
                                            : cpMomentForBox(1, part->size.x, part->size.z));
    cpBodySetPosition(body, cpv(part->position.x, part->position.z));
    cpBodySetAngle(body, -part->yaw);
    cpBodySetVelocity(body, cpv(part->velocity.x, part->velocity.z));
    cpShape *shape = round ? cpCircleShapeNew(body, radius, cpvzero)
                           : cpBoxShapeNew(body, part->size.x, part->size.z, 0);
    cpShapeSetFriction(shape, part->friction);
    cpShapeSetElasticity(shape, part->restitution);
    cpSpaceAddBody(space, body);
    return cpSpaceAddShape(space, shape);
}

static void *create_chipmunk(const scene *plan) {
    chipmunk_game *game = malloc(sizeof *game);
    if (!game)
        abort();
    game->space = cpSpaceNew();
    game->count = plan->count;
    cpSpaceSetGravity(game->space, cpv(plan->gravity.x, plan->gravity.z));
    cpSpaceSetCollisionSlop(game->space, 0.01);
    for (int i = 0; i < plan->count; i++)
        game->shapes[i] = add_to_space(game->space, &plan->pieces[i]);
    return game;
}

static void step_chipmunk(void *game) {
    cpSpaceStep(((chipmunk_game *)game)->space, FRAME);
}

static void destroy_chipmunk(void *data) {
    chipmunk_game *game = data;
    cpSpaceFree(game->space);
    for (int i = 0; i < game->count; i++) {
        cpBodyFree(cpShapeGetBody(game->shapes[i]));
        cpShapeFree(game->shapes[i]);
    }
    free(game);
}

const runner plain_chipmunk = {create_chipmunk, step_chipmunk, destroy_chipmunk};

typedef struct ode_game {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
} ode_game;

static void add_to_world(const ode_game *game, const piece *part) {
    wg_vec3 size = part->size;
    dMass mass;
    dGeomID geom;
    double pitch = part->pitch;
    if (part->shape == WG_SHAPE_SPHERE) {
        geom = dCreateSphere(game->space, size.x / 2);
        dMassSetSphereTotal(&mass, 1, size.x / 2);
    } else if (part->shape == WG_SHAPE_CAPSULE) {
        geom = dCreateCapsule(game->space, size.x / 2, size.y - size.x);
        dMassSetCapsuleTotal(&mass, 1, 3, size.x / 2, size.y - size.x);
        pitch -= acos(0); /* ODE's lie along Z */
    } else {
        geom = dCreateBox(game->space, size.x, size.y, size.z);
        dMassSetBoxTotal(&mass, 1, size.x, size.y, size.z);
    }
    if (!part->fixed) {
        dBodyID body = dBodyCreate(game->world);
        dBodySetMass(body, &mass);
        dBodySetLinearVel(body, part->velocity.x, part->velocity.y, part->velocity.z);
        dGeomSetBody(geom, body);
    }
    dQuaternion about_y, about_x, rotation;
    dQFromAxisAndAngle(about_y, 0, 1, 0, part->yaw);
    dQFromAxisAndAngle(about_x, 1, 0, 0, pitch);
    dQMultiply0(rotation, about_y, about_x);
    dGeomSetQuaternion(geom, rotation);
    dGeomSetPosition(geom, part->position.x, part->position.y, part->position.z);
    dGeomSetData(geom, (void *)part);
}

static void *create_ode(const scene *plan) {
    ode_game *game = malloc(sizeof *game);
    if (!game || !dInitODE2(0) || !dAllocateODEDataForThread(dAllocateMaskAll))
        abort();
    /* Each is the quickest of ODE's spaces for that many. */
    *game = (ode_game){dWorldCreate(),
                       plan->count < 50 ? dSimpleSpaceCreate(NULL)
                                        : dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY),
                       dJointGroupCreate(0)};
    dWorldSetGravity(game->world, plan->gravity.x, plan->gravity.y, plan->gravity.z);
    for (int i = 0; i < plan->count; i++)
        add_to_world(game, &plan->pieces[i]);
    return game;
}

static void meet(void *data, dGeomID a, dGeomID b) {
    const ode_game *game = data;
    const piece *one = dGeomGetData(a);
    const piece *other = dGeomGetData(b);
    dContactGeom points[4];
    int count = one->fixed && other->fixed ? 0 : dCollide(a, b, 4, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        dContact contact = {.surface = {.mode = dContactBounce | dContactApprox1,
                                        .mu = one->friction * other->friction,
                                        .bounce = one->restitution * other->restitution,
                                        .bounce_vel = 0.5},
                            .geom = points[i]};
        dJointAttach(dJointCreateContact(game->world, game->contacts, &contact), dGeomGetBody(a),
                     dGeomGetBody(b));
    }
}

static void step_ode(void *data) {
    ode_game *game = data;
    dSpaceCollide(game->space, game, meet);
    dWorldQuickStep(game->world, FRAME);
    dJointGroupEmpty(game->contacts);
}

static void destroy_ode(void *data) {
    ode_game *game = data;
    dJointGroupDestroy(game->contacts);
    dSpaceDestroy(game->space);
    dWorldDestroy(game->world);
    dCloseODE();
    free(game);
}

const runner plain_ode = {create_ode, step_ode, destroy_ode};
