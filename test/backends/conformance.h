/* What every backend must do. docs/backends.md says how to run it on your own. */
#ifndef TEST_CONFORMANCE_H
#define TEST_CONFORMANCE_H

#include <check.h>
#include <math.h>
#include <waygate/waygate.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define ok(call) ck_assert_msg((call) == WG_OK, "%s: %s", #call, wg_error(world))
#define assert_near ck_assert_double_eq_tol

/* A backend that leaves out a group on purpose names it in CK_EXCLUDE_TAGS. */
typedef struct groups {
    TCase *core;   /* balls that slide, against walls, flaps and each other */
    TCase *spin;   /* torque and friction */
    TCase *shapes; /* boxes and capsules that move */
    TCase *solid;  /* a flap collides only while set_solid has it in the engine */
} groups;

extern const wg_backend *backend;

void add_table_tests(const groups *tests);
void add_world_tests(const groups *tests);
void add_gate_tests(const groups *tests);
void add_solid_tests(const groups *tests);
void add_range_tests(const groups *tests);

/* fixture.c: an empty world on the backend for each test, and things to put in it. */

#define RADIUS 0.42
#define LEVEL 10.0 /* the y of every thing: halfway up the walls, which it cannot tip over */
#define FRAME (1.0 / 60)

extern wg_world *world;

void open_world(void);
void close_world(void);

typedef struct thing {
    wg_mesh mesh;
    wg_physics physics;
} thing;

/* Each has neither friction nor restitution. A capsule lies along X. */
thing ball_at(double x, double z);
thing box_at(double x, double z);
thing capsule_at(double x, double z);

/* A dynamic sphere is tagged "ball". */
wg_entity add(const thing *what);

wg_entity add_wall(wg_vec2 from, wg_vec2 to, double restitution, double friction);

/* Across the Z axis at the origin. Balls pass towards -Z. */
wg_entity add_gate(wg_balls balls);

/* Gives the number of passes. */
int run(int frames);

wg_motion motion(wg_entity entity);
double length(wg_vec3 vector);
bool same_motion(const wg_motion *a, const wg_motion *b);

#endif
