/* The game's side on ODE. Balls slide at the height of their radius. */
#include "host_ode.h"
#include "game.h"

#include <math.h>
#include <stdlib.h>

enum {
    BALL_CATEGORY = 2
};

static void *create(wg_vec2 gravity) {
    dInitODE2(0);
    wg_ode_silence();
    ode_physics *ode = malloc(sizeof *ode);
    ck_assert_ptr_nonnull(ode);
    *ode = (ode_physics){dWorldCreate(), dSimpleSpaceCreate(NULL), dJointGroupCreate(0), NULL};
    dWorldSetGravity(ode->world, gravity.x, 0, gravity.z);
    dWorldSetContactMaxCorrectingVel(ode->world, 1);
    return ode;
}

static void destroy(void *physics) {
    ode_physics *ode = physics;
    dJointGroupDestroy(ode->contacts);
    dSpaceDestroy(ode->space);
    dWorldDestroy(ode->world);
    free(ode);
    dCloseODE();
}

static wg_status attach(void *physics, wg_world *world) {
    ode_physics *ode = physics;
    return wg_ode_attach(world, ode->world, ode->space);
}

static wg_status bind_body(wg_world *world, wg_entity entity, void *body) {
    return wg_ode_bind(world, entity, body, 1);
}

static void *add_sphere(void *physics, double radius, double mass) {
    ode_physics *ode = physics;
    dBodyID body = dBodyCreate(ode->world);
    dMass sphere;
    dMassSetSphereTotal(&sphere, mass, radius);
    dBodySetMass(body, &sphere);
    dBodySetPosition(body, 0, radius, 0);
    dGeomID geom = dCreateSphere(ode->space, radius);
    dGeomSetBody(geom, body);
    dGeomSetCategoryBits(geom, BALL_CATEGORY);
    return body;
}

static void remove_ball(void *physics, void *body) {
    (void)physics;
    dGeomDestroy(dBodyGetFirstGeom(body));
    dBodyDestroy(body);
}

static void add_wall(void *physics, wg_vec2 from, wg_vec2 to) {
    ode_physics *ode = physics;
    dGeomID box = dCreateBox(ode->space, hypot(to.x - from.x, to.z - from.z), 100, 0.1);
    dMatrix3 rotation;
    dRFromAxisAndAngle(rotation, 0, 1, 0, -atan2(to.z - from.z, to.x - from.x));
    dGeomSetRotation(box, rotation);
    dGeomSetPosition(box, (from.x + to.x) / 2, 0, (from.z + to.z) / 2);
}

static void place(void *body, wg_vec2 position, wg_vec2 velocity) {
    dBodySetPosition(body, position.x, dBodyGetPosition(body)[1], position.z);
    dBodySetLinearVel(body, velocity.x, 0, velocity.z);
}

static wg_vec2 position(void *body) {
    return (wg_vec2){dBodyGetPosition(body)[0], dBodyGetPosition(body)[2]};
}

static wg_vec2 velocity(void *body) {
    return (wg_vec2){dBodyGetLinearVel(body)[0], dBodyGetLinearVel(body)[2]};
}

static void near_callback(void *physics, dGeomID a, dGeomID b) {
    ode_physics *ode = physics;
    dBodyID first = dGeomGetBody(a), second = dGeomGetBody(b);
    dContact contact = {.surface = {.mode = dContactBounce, .bounce = 1, .bounce_vel = 0.5}};
    if ((!first && !second) || !wg_ode_should_collide(ode->waygate, a, b) ||
        !dCollide(a, b, 1, &contact.geom, sizeof contact))
        return;
    if (!wg_ode_mix_surface(ode->waygate, a, b, &contact.surface))
        contact.surface.bounce = 0.5;
    dJointAttach(dJointCreateContact(ode->world, ode->contacts, &contact), first, second);
}

static void step(void *physics, const wg_world *world, double seconds) {
    ode_physics *ode = physics;
    ode->waygate = world;
    dSpaceCollide(ode->space, ode, near_callback);
    dWorldStep(ode->world, seconds);
    dJointGroupEmpty(ode->contacts);
}

static int count_parts(void *physics) {
    return dSpaceGetNumGeoms(((ode_physics *)physics)->space);
}

typedef struct locked_visit {
    test_game *game;
    void (*action)(test_game *game);
} locked_visit;

static void act_once(void *data, dGeomID a, dGeomID b) {
    (void)a, (void)b;
    locked_visit *visit = data;
    if (visit->action)
        visit->action(visit->game);
    visit->action = NULL;
}

/* Two geoms that overlap, away from the play, make sure of a call to the near callback. */
static void while_locked(test_game *game, void (*action)(test_game *game)) {
    ode_physics *ode = game->physics;
    dGeomID pair[] = {dCreateSphere(ode->space, 1), dCreateSphere(ode->space, 1)};
    dGeomSetPosition(pair[0], 500, 0, 0);
    dGeomSetPosition(pair[1], 501, 0, 0);
    locked_visit visit = {game, action};
    dSpaceCollide(ode->space, &visit, act_once);
    ck_assert(!visit.action);
    dGeomDestroy(pair[0]);
    dGeomDestroy(pair[1]);
}

/* ODE collides two geoms if either one's collide bits meet the other's category. */
static wg_status filter_balls_out(wg_world *world) {
    return wg_ode_set_flap_filter(world, 0, ~(unsigned long)BALL_CATEGORY);
}

const host_engine ode_host = {
    .create = create,
    .destroy = destroy,
    .attach = attach,
    .bind = bind_body,
    .add_ball = add_sphere,
    .remove_ball = remove_ball,
    .add_wall = add_wall,
    .place = place,
    .position = position,
    .velocity = velocity,
    .step = step,
    .count_parts = count_parts,
    .while_locked = while_locked,
    .filter_balls_out = filter_balls_out,
};
