/* A table to test gates on. Its gate runs along X from -1 to 1, and lets balls go towards -Z, so a
 * ball at `side` is at z = -side. */
#ifndef TEST_TABLE_H
#define TEST_TABLE_H

#include "support.h"

#define FRAME (1.0 / 60)
#define RADIUS 0.42

wg_entity add_gate(wg_world *world, const char *name, wg_balls balls);
wg_entity add_wall(wg_world *world, wg_vec2 from, wg_vec2 to, double restitution);

/* A frictionless ball whose speed is positive the allowed way. */
wg_entity add_ball(wg_world *world, double x, double side, double speed);

/* Changes one property of a component. */
#define edit(world, entity, component, member, value)                                              \
    do {                                                                                           \
        wg_##component edited;                                                                     \
        ok(world, wg_get_##component(world, entity, &edited));                                     \
        edited.member = value;                                                                     \
        ok(world, wg_set_##component(world, entity, &edited));                                     \
    } while (0)

/* Puts a ball somewhere else, at a new speed. */
void relaunch(wg_world *world, wg_entity ball, double x, double side, double speed);

/* Runs 60 Hz frames, and counts their events. The last goes to *last, unless that is NULL. */
int run(wg_world *world, int frames, wg_event *last);

double side_of(wg_world *world, wg_entity ball);
double speed_of(wg_world *world, wg_entity ball);
bool is_shut(wg_world *world, wg_entity gate, wg_entity ball);
wg_flap flap_of(wg_world *world, wg_entity gate);

#endif
