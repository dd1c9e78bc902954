#include "table.h"

#include <assert.h>

#define GRAVITY 24.0
#define MAX_BALL_SPEED 80.0
#define FLIPPER_DOWN 0.52 /* radians below level */
#define FLIPPER_UP (-0.5)
#define FLIPPER_RATE 22.0 /* rad/s */
#define PLUNGER_TRAVEL 1.8
#define PULL_SECONDS 1.0
#define SOFTEST_LAUNCH 36.0
#define HARDEST_LAUNCH 54.0

enum {
    KICKER_TYPE = 1
};

static cpVect mirrored(cpVect point, int side) {
    return side == LEFT ? cpv(-point.x, point.y) : point;
}

/* Degrees run from the right, over the top. */
static cpVect on_arch(double radius, double degrees) {
    return cpvadd(ARCH_CENTER, cpvmult(cpvforangle(-degrees * CP_PI / 180), radius));
}

static cpShape *add_shape(table *self, cpShape *shape, double elasticity) {
    cpShapeSetElasticity(shape, elasticity);
    cpShapeSetFriction(shape, 0.05);
    return cpSpaceAddShape(self->space, shape);
}

static void add_rail(table *self, cpVect a, cpVect b) {
    assert(self->rail_count < MAX_RAILS);
    self->rails[self->rail_count++] = (segment){a, b};
    add_shape(self, cpSegmentShapeNew(cpSpaceGetStaticBody(self->space), a, b, RAIL_RADIUS), 0.5);
}

static void add_arc(table *self, double radius, double from, double to, int pieces) {
    for (int i = 0; i < pieces; i++)
        add_rail(self, on_arch(radius, cpflerp(from, to, (double)i / pieces)),
                 on_arch(radius, cpflerp(from, to, (i + 1.0) / pieces)));
}

static void add_kicker(table *self, int index, kicker_kind kind, cpVect a, cpVect b) {
    self->kickers[index] = (kicker){.kind = kind, .face = {a, b}};
    cpBody *ground = cpSpaceGetStaticBody(self->space);
    cpShape *shape = kind == BUMPER ? cpCircleShapeNew(ground, BUMPER_RADIUS, a)
                                    : cpSegmentShapeNew(ground, a, b, RAIL_RADIUS);
    cpShapeSetCollisionType(shape, KICKER_TYPE);
    cpShapeSetUserData(add_shape(self, shape, 0.5), &self->kickers[index]);
}

static void kick(cpArbiter *arbiter, cpSpace *space, cpDataPointer unused) {
    (void)space;
    (void)unused;
    static const double speeds[] = {[BUMPER] = 15, [SLINGSHOT] = 13, [TARGET] = 5};
    if (!cpArbiterIsFirstContact(arbiter))
        return;
    CP_ARBITER_GET_SHAPES(arbiter, shape, ball_shape);
    kicker *struck = cpShapeGetUserData(shape);
    cpBody *ball = cpShapeGetBody(ball_shape);
    cpVect boost = cpvmult(cpArbiterGetNormal(arbiter), speeds[struck->kind]);
    cpBodySetVelocity(ball, cpvadd(cpBodyGetVelocity(ball), boost));
    struck->hit = true;
    struck->flash = 1;
}

/* The cabinet, with the shooter lane up its right side and the orbit up its left. Both open under
 * the arch by a slanted exit, so that a ball which lands on a gate there rolls off it. */
static void build_cabinet(table *self) {
    add_rail(self, cpv(TABLE_RIGHT, TABLE_BOTTOM), on_arch(ARCH_RADIUS, 0));
    add_arc(self, ARCH_RADIUS, 0, 180, 36);
    add_rail(self, on_arch(ARCH_RADIUS, 180), cpv(TABLE_LEFT, TABLE_BOTTOM));

    double shooter_radius = SHOOTER_LEFT - ARCH_CENTER.x;
    add_rail(self, cpv(SHOOTER_LEFT, TABLE_BOTTOM), on_arch(shooter_radius, 0));
    add_arc(self, shooter_radius, 0, 30, 6);
    self->shooter_exit = (segment){on_arch(shooter_radius, 30), on_arch(ARCH_RADIUS, 30)};

    double orbit_radius = 8.8;
    add_arc(self, orbit_radius, 140, 180, 8);
    add_rail(self, on_arch(orbit_radius, 180), cpv(-7.6, -5.5));
    add_rail(self, cpv(-7.6, -5.5), cpv(-6.4, -3));
    self->orbit_exit = (segment){on_arch(orbit_radius, 140), on_arch(ARCH_RADIUS, 140)};
}

static void build_lanes(table *self) {
    const double width = 2;
    for (int i = 0; i <= LANES; i++) {
        double x = ARCH_CENTER.x + width * (i - LANES / 2.0);
        add_rail(self, cpv(x, -15.2), cpv(x, -12.8));
        if (i < LANES)
            self->lanes[i] = (segment){cpv(x, -13.4), cpv(x + width, -13.4)};
    }
}

static void build_kickers(table *self) {
    const cpVect bumpers[BUMPERS] = {{-2, -9.2}, {3.4, -9.2}, {0.7, -5.4}};
    for (int i = 0; i < BUMPERS; i++)
        add_kicker(self, i, BUMPER, bumpers[i], bumpers[i]);

    for (int side = LEFT; side <= RIGHT; side++) {
        cpVect top = mirrored(cpv(6.7, 5.4), side);
        cpVect toe = mirrored(cpv(4.5, 10.2), side);
        add_kicker(self, BUMPERS + side, SLINGSHOT, top, toe);
        cpVect heel = slingshot_heel(&self->kickers[BUMPERS + side]);
        add_rail(self, top, heel);
        add_rail(self, heel, toe);
    }

    segment bank = {cpv(6.4, -4.6), cpv(8.8, -0.6)};
    for (int i = 0; i < TARGETS; i++)
        add_kicker(self, BUMPERS + 2 + i, TARGET, cpvlerp(bank.a, bank.b, (double)i / TARGETS),
                   cpvlerp(bank.a, bank.b, (i + 1.0) / TARGETS));
    add_rail(self, bank.a, cpv(SHOOTER_LEFT, -7.4));
    add_rail(self, bank.b, cpv(SHOOTER_LEFT, 0.4));

    cpSpaceAddWildcardHandler(self->space, KICKER_TYPE)->postSolveFunc = kick;
}

cpVect slingshot_heel(const kicker *slingshot) {
    return cpv(slingshot->face.a.x, 8.8);
}

/* Both flippers point along their body's X axis, so the left one's angle is its droop. */
static double flipper_angle(int side, bool raised) {
    double droop = raised ? FLIPPER_UP : FLIPPER_DOWN;
    return side == LEFT ? droop : CP_PI - droop;
}

static void build_flipper(table *self, int side) {
    add_rail(self, mirrored(cpv(8.4, 5.6), side), mirrored(cpv(8.4, 9.9), side));
    add_rail(self, mirrored(cpv(8.4, 9.9), side), mirrored(cpv(3.5, 12.68), side));
    /* A wedge on the wall turns most balls away from the outlane below it. */
    add_rail(self, mirrored(cpv(10, 1), side), mirrored(cpv(8.9, 3), side));
    add_rail(self, mirrored(cpv(8.9, 3), side), mirrored(cpv(10, 3.8), side));
    add_rail(self, mirrored(cpv(10, 12.4), side), mirrored(cpv(2.4, TABLE_BOTTOM), side));

    cpBody *body = cpSpaceAddBody(self->space, cpBodyNewKinematic());
    cpBodySetPosition(body, mirrored(cpv(3.5, 12.95), side));
    cpBodySetAngle(body, flipper_angle(side, false));
    add_shape(self, cpSegmentShapeNew(body, cpvzero, cpv(FLIPPER_LENGTH, 0), FLIPPER_RADIUS), 0.25);
    self->flippers[side] = body;
}

void table_build(table *self) {
    *self = (table){.space = cpSpaceNew()};
    cpSpaceSetGravity(self->space, cpv(0, GRAVITY));
    cpSpaceSetCollisionSlop(self->space, 0.01);
    build_cabinet(self);
    build_lanes(self);
    build_kickers(self);
    build_flipper(self, LEFT);
    build_flipper(self, RIGHT);

    self->plunger = cpSpaceAddBody(self->space, cpBodyNewKinematic());
    cpBodySetPosition(self->plunger, cpv((SHOOTER_LEFT + TABLE_RIGHT) / 2, PLUNGER_Y));
    add_shape(self, cpBoxShapeNew2(self->plunger, cpBBNew(-0.6, 0, 0.6, 3), 0), 0);
}

static void free_shape(cpBody *body, cpShape *shape, void *space) {
    (void)body;
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
}

static void free_body(table *self, cpBody *body) {
    cpBodyEachShape(body, free_shape, self->space);
    cpSpaceRemoveBody(self->space, body);
    cpBodyFree(body);
}

void table_destroy(table *self) {
    free_body(self, self->flippers[LEFT]);
    free_body(self, self->flippers[RIGHT]);
    free_body(self, self->plunger);
    cpBodyEachShape(cpSpaceGetStaticBody(self->space), free_shape, self->space);
    cpSpaceFree(self->space);
}

static void fall(cpBody *ball, cpVect gravity, cpFloat damping, cpFloat seconds) {
    cpBodyUpdateVelocity(ball, gravity, damping, seconds);
    cpBodySetVelocity(ball, cpvclamp(cpBodyGetVelocity(ball), MAX_BALL_SPEED));
}

cpBody *table_add_ball(table *self) {
    cpBody *ball =
        cpSpaceAddBody(self->space, cpBodyNew(1, cpMomentForCircle(1, 0, BALL_RADIUS, cpvzero)));
    cpBodySetPosition(ball, cpv(cpBodyGetPosition(self->plunger).x, PLUNGER_Y - 2 * BALL_RADIUS));
    cpBodySetVelocityUpdateFunc(ball, fall);
    cpShapeSetFriction(add_shape(self, cpCircleShapeNew(ball, BALL_RADIUS, cpvzero), 0.9), 1);
    return ball;
}

void table_remove_ball(table *self, cpBody *ball) {
    free_body(self, ball);
}

double plunger_pull(const table *self) {
    return (cpBodyGetPosition(self->plunger).y - PLUNGER_Y) / PLUNGER_TRAVEL;
}

segment flipper_span(const table *self, int side) {
    return (segment){cpBodyGetPosition(self->flippers[side]),
                     cpBodyLocalToWorld(self->flippers[side], cpv(FLIPPER_LENGTH, 0))};
}

/* The rate that closes `gap` in this step, if `limit` allows. */
static double rate_towards(double gap, double limit, double seconds) {
    return cpfclamp(gap / seconds, -limit, limit);
}

static void drive_plunger(table *self, bool pulled, double seconds) {
    double pull = plunger_pull(self);
    if (pulled)
        self->release_speed = cpflerp(SOFTEST_LAUNCH, HARDEST_LAUNCH, pull);
    double gap = ((pulled ? 1 : 0) - pull) * PLUNGER_TRAVEL;
    double limit = pulled ? PLUNGER_TRAVEL / PULL_SECONDS : self->release_speed;
    cpBodySetVelocity(self->plunger, cpv(0, rate_towards(gap, limit, seconds)));
}

void table_step(table *self, table_input input, double seconds) {
    for (int side = LEFT; side <= RIGHT; side++) {
        double gap = flipper_angle(side, input.flip[side]) - cpBodyGetAngle(self->flippers[side]);
        cpBodySetAngularVelocity(self->flippers[side], rate_towards(gap, FLIPPER_RATE, seconds));
    }
    drive_plunger(self, input.pull, seconds);
    for (int i = 0; i < KICKERS; i++)
        self->kickers[i].flash = cpfmax(0, self->kickers[i].flash - 4 * seconds);
    cpSpaceStep(self->space, seconds);
}
