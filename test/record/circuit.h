/* A race round a circle, in a world with no engine, and ways to look into its recording. */
#ifndef TEST_RECORD_CIRCUIT_H
#define TEST_RECORD_CIRCUIT_H

#include "support.h"

#include <waygate/internal/vec.h>

#define FRAME (1.0 / 60)

enum {
    RINGS = 8
};

/* The circle has a radius of 100, and its finish is at the origin. */
wg_vec3 on_circuit(double laps);

/* Rings named "R0" and on, and a WaypointRace if `race`. */
wg_world *circuit_world(bool race);
wg_entity join_circuit(wg_world *world, const char *name, int laps, wg_vec3 position);

/* Moves a racer to this many laps round, facing onwards. */
void drive_to(wg_world *world, wg_entity racer, double laps);

/* Runs frames in which the racer goes from `*laps` on at this pace. */
void drive(wg_world *world, wg_entity racer, double *laps, double laps_a_second, double seconds);

/* Saves the world's recording to memory, and opens that. */
wg_recording *reopen(wg_world *world);

/* The latest of that name and kind, or NULL. */
const wg_model *model_named(const wg_recording *recording, const char *name, wg_draw_kind kind);
int count_models(const wg_recording *recording, const char *name);
int count_jumps(const wg_model *model);
wg_vec3 position_at(const wg_model *model, double time);

#define assert_close(a, b, tolerance) ck_assert_double_le(v3_length(v3_sub(a, b)), tolerance)

#endif
