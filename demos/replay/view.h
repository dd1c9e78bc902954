/* The side from which a run is best seen. page/camera.js uses the same angles. */
#ifndef REPLAY_VIEW_H
#define REPLAY_VIEW_H

#include "recording.h"

enum {
    OUTLINE_SIDE = 7,
    OUTLINE_POINTS = OUTLINE_SIDE * OUTLINE_SIDE * OUTLINE_SIDE,
};

typedef struct view {
    bool table, z_up;
    bool side_on; /* the table is the plane of a 2D game with platforms */
    double yaw, pitch;
    wg_vec3 right, up, back; /* the picture's axes; `back` points at the viewer */
    wg_vec3 low, high;       /* the bounds of the outline */
    /* The run's furthest point in each of many directions: what a picture must hold. */
    wg_vec3 outline[OUTLINE_POINTS];
    double cell; /* the side of a square of the grid: 1, 2 or 5 times a power of ten */
    bool empty;
} view;

/* For a picture of this width over height. */
void view_choose(view *sight, const replay *recording, double aspect);

/* The least and greatest of the outline along an axis. */
void view_span(const view *sight, wg_vec3 axis, double *low, double *high);

#endif
