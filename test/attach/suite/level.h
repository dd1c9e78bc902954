/* A side-on platform game on the_host(). Up is +z, and gravity is 30. Every length that these calls
 * take or give is in tiles, whatever the engine's units are. */
#ifndef TEST_LEVEL_H
#define TEST_LEVEL_H

#include "game.h"

#define GRAVITY 30.0
#define SETTLED 0.05 /* how far the feet of a body at rest may be from the face */

typedef enum ledge_kind {
    LEDGE_BOX,
    LEDGE_SEGMENT,
    LEDGE_FLAP, /* a gate under the shape rule */
} ledge_kind;

typedef struct test_level {
    test_game *game;
    const host_engine *host;
    ledge_kind kind;
    double tile;  /* in the engine's units */
    void *ground; /* the static body of every fixed shape */
} test_level;

typedef struct ledge {
    void *part; /* HOST_FLAP for a gate */
    wg_entity gate;
} ledge;

typedef enum actor_kind {
    HERO_BOX,     /* 0.8 by 1.75, and never turns */
    HERO_CAPSULE, /* the same size */
    BALL,         /* of radius 0.4 */
    ACTOR_KINDS
} actor_kind;

/* A dynamic body with no friction or bounce, of which waygate has been told nothing. */
typedef struct actor {
    void *body, *part;
    double half_height;
    wg_entity entity; /* after bind_actor */
} actor;

/* Runs a test for each kind of ledge that the engine has, and in pixels if they suit it. The test
 * passes `_i` to start_level. A shape test leaves out flaps. */
void add_level_test(TCase *tests, const TTest *test);
void add_shape_test(TCase *tests, const TTest *test);

enum {
    BOXES = 0, /* settings for start_level */
    FLAPS = 1
};

test_level start_level(int setting);
test_level start_sleepy_level(int setting);
void end_level(test_level *level);

/* In the engine's units, midway through the depth of a 3D level. */
wg_vec3 level_point(const test_level *level, double x, double z);

/* A box that is 0.2 thick under the line between two points, as seen from its body's origin. */
host_part slab_def(const test_level *level, wg_vec2 from, wg_vec2 to);

/* A body with no shapes. */
void *add_frame(test_level *level, wg_motion_type type, wg_vec2 position);
void *add_one_way(test_level *level, void *body, host_part def);

ledge add_slope(test_level *level, wg_vec2 from, wg_vec2 to);
ledge add_ledge(test_level *level, double from, double to, double z);
void add_tiles(test_level *level, double from, double to, double z, double width);

/* A kinematic body with a ledge through its origin. */
void *add_lift(test_level *level, double half_width, wg_vec2 position);

/* An ordinary shape, whose top is at `z`. */
void *add_floor(test_level *level, double z);

host_part actor_part(const test_level *level, actor_kind kind);
actor add_actor_with(test_level *level, host_part part, double mass, wg_vec2 feet);
actor add_actor(test_level *level, actor_kind kind, wg_vec2 feet);
wg_entity bind_actor(test_level *level, actor *who, const char *tag);

wg_vec2 feet_of(const test_level *level, const actor *who);
wg_vec2 speed_of(const test_level *level, const actor *who);
void set_speed(test_level *level, void *body, wg_vec2 velocity);
void place_feet(test_level *level, const actor *who, wg_vec2 feet);
void drop(test_level *level, const actor *who);
void *standing_on(const test_level *level, const actor *who);

void run(test_level *level, int frames);
void walk(test_level *level, const actor *who, double speed, int frames);

#define assert_feet_at(level, who, height)                                                         \
    ck_assert_double_eq_tol(feet_of(level, who).z, height, SETTLED)

#endif
