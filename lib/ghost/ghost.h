/* A lap: where a racer was, and the track that it drove. keeper.c fills laps in, layout.c compares
 * their tracks with the world's, format.c stores them, and ghost.c plays them. */
#ifndef WG_GHOST_GHOST_H
#define WG_GHOST_GHOST_H

#include "base/text.h"
#include "world/world.h"
#include <waygate/ghost.h>

/* Positions are as they would be if the origin had never shifted. */
typedef struct wg_lap_sample {
    double time; /* into the lap */
    wg_pose pose;
    int32_t index; /* of the waypoint that was active */
    bool jump;     /* it was put here */
} wg_lap_sample;

typedef struct wg_lap_waypoint {
    int32_t index;
    uint64_t form; /* a checksum of its shape and size */
    bool roams;    /* it moved during the lap, so it may be anywhere */
    wg_pose pose;
} wg_lap_waypoint;

typedef struct wg_lap {
    WG_LIST(wg_lap_sample) samples; /* by time, and so by index; the last is at the lap's end */
    WG_LIST(wg_lap_waypoint) track; /* by index, as the lap began */
} wg_lap;

struct wg_ghost {
    wg_lap lap;
    wg_allocator allocator;
    wg_context context;
};

static inline double wg_lap_seconds(const wg_lap *lap) {
    return lap->samples.items[lap->samples.count - 1].time;
}

void wg_lap_free(const wg_context *context, wg_lap *lap);

static inline wg_pose wg_pose_between(wg_pose from, wg_pose to, double fraction) {
    return (wg_pose){v3_lerp(from.position, to.position, fraction),
                     quat_lerp(from.rotation, to.rotation, fraction)};
}

/* Describes the world's track in the lap. False if memory is short. */
bool wg_note_track(wg_world *world, wg_lap *lap);

/* Marks the waypoints that are moving in this frame. */
void wg_note_roaming(const wg_world *world, wg_lap *lap);

/* WG_ERROR_STATE, with the reason in `context`, unless the world has the lap's track. */
wg_status wg_check_track(const wg_world *world, const wg_lap *lap, wg_context *context);

/* By way of its stored form, so that a ghost is the same before it is saved and after. */
wg_status wg_ghost_of_lap(wg_world *world, const wg_lap *lap, wg_ghost **ghost);

#endif
