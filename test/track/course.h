/* Building small tracks, flying them, and reading what happened. */
#ifndef TEST_TRACK_COURSE_H
#define TEST_TRACK_COURSE_H

#include "support.h"

#define AT(x, y, z) ((wg_vec3){x, y, z})
#define PI 3.14159265358979323846
#define FRAME (1.0 / 60)

enum {
    MAX_GATES = 24,
    MAX_EVENTS = 256
};

typedef struct course {
    wg_world *world;
    wg_entity player, race;
    wg_entity gates[MAX_GATES]; /* in the order added */
    int gate_count;
    wg_event events[MAX_EVENTS]; /* from the latest poll */
    int event_count;
    char story[MAX_EVENTS * 8];
} course;

/* Runs a test with no backend and then on each one, as any_backend(_i). */
#define add_course_test(tests, test) tcase_add_loop_test(tests, test, 0, backend_count() + 1)
const wg_backend *any_backend(int index);

/* Reads a component, sets one field and writes it back. */
#define EDIT(c, entity, component, field, value)                                                   \
    do {                                                                                           \
        wg_##component edited;                                                                     \
        ok((c)->world, wg_get_##component((c)->world, entity, &edited));                           \
        edited.field = (value);                                                                    \
        ok((c)->world, wg_set_##component((c)->world, entity, &edited));                           \
    } while (0)

/* A player at the origin, and no gates. */
course *empty_course(const wg_backend *backend);

/* The same with spheres of radius 1 at z = 10, 20 and 30. */
course *straight_course(const wg_backend *backend);
void end_course(course *c);

void set_position(wg_world *world, wg_entity entity, wg_vec3 position);
wg_entity add_racer(course *c, const char *name, const char *tag, wg_vec3 position);

/* A gate of radius 1 that faces +Z. */
wg_entity add_gate(course *c, int index, wg_waypoint_shape shape, wg_vec3 center);
wg_entity add_ring(course *c, int index, wg_vec3 center, wg_vec3 forward, double radius);
void set_via(course *c, wg_entity gate, const wg_vec3 *via, int count);
void add_race(course *c);

/* A race through rings of radius 5 at z = 100, 200 and 300. */
course *straight_race(const wg_backend *backend);

/* A race through four such rings on a circle of radius 100, with the finish at the origin. */
course *round_race(const wg_backend *backend, int laps);
wg_vec3 on_circle(double laps);

/* A racer with as many laps to go as the player. */
wg_entity add_rival(course *c, const char *name, wg_vec3 position);
void add_body(course *c, wg_entity entity, wg_vec3 velocity);

/* Polls the events, and tells them as "r0 m1 r1 lap1 done". A rival's have its name in front, as
 * in "B:r0". */
const char *story(course *c);

/* Each of these runs frames and gives their story. `fly` takes one frame of 1 s. */
const char *run_frames(course *c, int frames, double seconds);
const char *fly(course *c, wg_entity racer, wg_vec3 to);
const char *jump(course *c, wg_entity racer, wg_vec3 to);

/* A wg_move, for the next frame to sweep. */
void glide(course *c, wg_entity entity, wg_vec3 to);

/* Saves the world, and loads that into it. */
void reload(course *c);
int place_of(course *c, wg_entity racer);
wg_quat turn_about(wg_vec3 unit_axis, double angle);

wg_waypoint waypoint_of(course *c, wg_entity gate);
wg_track track_of(course *c, wg_entity racer);
wg_progress progress_of(course *c, wg_entity racer);
wg_waypoint_state state_of(course *c, wg_entity gate, wg_entity racer);
double split_of(course *c, wg_entity racer, int lap, int index);
double lap_time_of(course *c, wg_entity racer, int lap);

/* Compares a story. It is a function, so that `told` is evaluated once. */
void expect_at(int line, const char *told, const char *wanted);
#define expect(told, wanted) expect_at(__LINE__, told, wanted)

void near_at(int line, double value, double wanted, double tolerance);
#define assert_near(value, wanted) near_at(__LINE__, value, wanted, 1e-9)
#define assert_exact(value, wanted) near_at(__LINE__, value, wanted, 0)

void vector_at(int line, wg_vec3 value, wg_vec3 wanted);
#define assert_vector(value, wanted) vector_at(__LINE__, value, wanted)

double distance_between(wg_vec3 a, wg_vec3 b);
wg_vec3 rotated(wg_quat q, wg_vec3 v);

#endif
