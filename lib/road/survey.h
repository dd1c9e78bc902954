/* A track as plain geometry, read through the public calls, and the checks that judge it. */
#ifndef WG_ROAD_SURVEY_H
#define WG_ROAD_SURVEY_H

#include "base/error.h"
#include "base/list.h"
#include "road/opening.h"
#include <waygate/road.h>

/* A waypoint, and what has been found wrong with it. */
typedef struct wg_post {
    wg_entity entity;
    wg_opening opening;
    const wg_vec3 *via;
    size_t via_count;
    int32_t index;
    size_t scene_order;
    bool alternative;
    bool aimed; /* its forward tells the way on: it is flat, or a sphere that has set one */
    const char *problems[WG_FAULT_KINDS]; /* NULL where there is none */
    wg_entity others[WG_FAULT_KINDS];
    double saving;   /* of its shortcut */
    wg_vec3 closing; /* where a waypoint would close that */
} wg_post;

/* The posts of one index, the index's own first. */
typedef struct wg_road_stop {
    wg_post *posts;
    size_t count;
} wg_road_stop;

typedef struct wg_survey {
    wg_world *world;
    WG_LIST(wg_post) posts;
    WG_LIST(wg_road_stop) stops;
    bool circuit;  /* the last stop leads to the first */
    wg_post start; /* a point amid the racers */
    bool at_start; /* there are racers, and they have not raced yet */
} wg_survey;

/* Free it whatever it returns. It lasts until the world is edited. */
wg_status wg_survey_take(wg_world *world, wg_survey *survey);
void wg_survey_free(wg_survey *survey);

/* Both have no posts at the ends of a track, except that the start may come before the first. */
wg_road_stop wg_stop_before(wg_survey *survey, size_t stop);
wg_road_stop wg_stop_after(const wg_survey *survey, size_t stop);

/* The post of a stop that the road to `post` comes from, or NULL. */
const wg_post *wg_origin_of(wg_road_stop before, const wg_post *post);

/* Where the road to a post begins and ends. Unlike its centre, they stay when it is misplaced. */
static inline wg_vec3 wg_road_begin(const wg_post *post) {
    return post->via_count ? post->via[0] : post->opening.center;
}

static inline wg_vec3 wg_road_end(const wg_post *post) {
    return post->via_count ? post->via[post->via_count - 1] : post->opening.center;
}

/* The unit direction of the first or last stretch of `via`, or zero if it has none. */
wg_vec3 wg_via_heading(const wg_post *post, bool at_end);

/* Comes first, since it puts swapped posts back, so that the others see the road as it runs. */
void wg_check_order(wg_survey *survey);

/* Whether the road passes through the opening, and forwards. Returns the road's direction there. */
wg_vec3 wg_check_crossing(wg_survey *survey, size_t stop, wg_post *post);

/* Each sphere's axes must have been turned along the road. */
wg_status wg_check_blockages(wg_survey *survey);

#endif
