/* Each measure times two sides turn about, in one process, and reports the median ratio. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <waygate/waygate.h>

#define FRAME (1.0 / 60)
enum {
    ROUNDS = 21
};

/* Seconds that this thread has run. */
double cpu_time(void);

/* Seconds of any clock. It is quick enough to read around one frame, as the thread's is not. */
double wall_time(void);
double median(double *values, int count);

typedef enum bound {
    AT_MOST,
    AT_LEAST
} bound;
void report(const char *measure, double value, const char *unit, bound kind, double target);

/* Ends the program on an error. */
void must(wg_world *world, wg_status status);
wg_world *make_world(const wg_backend *backend);
wg_entity make_entity(wg_world *world, const char *tag);
wg_entity make_ball(wg_world *world, wg_vec3 position, wg_vec3 velocity);

/* Runs a frame and polls its events. */
void run_frame(wg_world *world);

/* The median ratio of the time that `run` takes on two worlds, which it then destroys. */
double time_ratio(void (*run)(wg_world *), wg_world *large, wg_world *small);

void bench_table(void);
void bench_gates(void);
void bench_balls(void);
void bench_ordinary(void);
void bench_platforms(void);
void bench_edits(void);
void bench_threads(void);
void bench_ships(void);
void bench_track(void);
void bench_snapshot(void);
void bench_recording(void);
void bench_memory(void);

#endif
