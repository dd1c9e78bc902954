/* wg_get_shortest_lap: a string through the openings, pulled tight.
 *
 * Among alternatives it takes the chain whose centres are nearest. Each point then moves, in turn,
 * to the place in its opening that is nearest to a weighted mean of its neighbours. That is
 * Weiszfeld's step, which never makes the string longer. */
#include "road/survey.h"
#include "world/world.h"

enum {
    MOST_SWEEPS = 200
};

typedef struct bead {
    const wg_post *post;
    wg_vec3 point;
} bead;

/* `left` has room for each post's least distance to the finish. */
static void choose_posts(wg_survey *survey, double *left, bead *beads) {
    const wg_post *first = survey->posts.items;
    for (size_t stop = survey->stops.count - 1; stop-- > 0;) {
        wg_road_stop here = survey->stops.items[stop];
        wg_road_stop next = survey->stops.items[stop + 1];
        for (const wg_post *post = here.posts; post < here.posts + here.count; post++) {
            left[post - first] = HUGE_VAL;
            for (const wg_post *to = next.posts; to < next.posts + next.count; to++)
                left[post - first] =
                    lesser(left[post - first],
                           left[to - first] + wg_apart(post->opening.center, to->opening.center));
        }
    }
    WG_EACH (stop, survey->stops) {
        wg_road_stop here = survey->stops.items[stop];
        double least = HUGE_VAL;
        for (const wg_post *post = here.posts; post < here.posts + here.count; post++) {
            double length = wg_apart(beads[stop].point, post->opening.center) + left[post - first];
            if (length < least)
                beads[stop + 1] = (bead){post, post->opening.center};
            least = lesser(least, length);
        }
    }
}

/* Returns how far it moved, in half-sizes. */
static double pull(bead *moved, wg_vec3 before, wg_vec3 after) {
    double behind = wg_apart(before, moved->point);
    double both = behind + wg_apart(moved->point, after);
    wg_vec3 old = moved->point;
    moved->point = wg_opening_nearest(&moved->post->opening,
                                      v3_lerp(before, after, both > 0 ? behind / both : 0));
    return wg_apart(old, moved->point) / wg_opening_size(&moved->post->opening);
}

/* The first bead is the start. On a circuit it is the last one again. */
static void tighten(bead *beads, size_t last, bool circuit) {
    double moved = 1;
    for (int sweep = 0; sweep < MOST_SWEEPS && moved > 1e-4; sweep++) {
        moved = 0;
        for (size_t i = 1; i <= last; i++) {
            size_t after = i < last ? i + 1 : circuit ? 1 : i - 1;
            moved = greater(moved, pull(&beads[i], beads[i - 1].point, beads[after].point));
        }
        if (circuit)
            beads[0] = beads[last];
    }
}

static wg_status trace(wg_survey *survey, wg_vec3 *points, size_t capacity, size_t *count) {
    wg_context *context = &survey->world->context;
    size_t last = survey->stops.count;
    bead *beads = wg_allocate(context, (last + 1) * sizeof *beads);
    double *left = wg_allocate(context, survey->posts.count * sizeof *left);
    bool allocated = beads && left;
    if (allocated) {
        wg_road_stop before = wg_stop_before(survey, 0);
        beads[0].point =
            before.count ? before.posts->opening.center : wg_road_begin(survey->posts.items);
        choose_posts(survey, left, beads);
        tighten(beads, last, survey->circuit);
        for (size_t i = 0; i <= last && i < capacity; i++)
            points[i] = beads[i].point;
        *count = last + 1;
    }
    wg_release(context, beads);
    wg_release(context, left);
    return allocated ? WG_OK : wg_fail_memory(context);
}

wg_status wg_get_shortest_lap(wg_world *world, wg_vec3 *points, size_t capacity, size_t *count) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, count);
    if (capacity > 0)
        WG_REQUIRE(world, points);
    wg_survey survey;
    wg_status status = wg_survey_take(world, &survey);
    if (status == WG_OK)
        status = trace(&survey, points, capacity, count);
    wg_survey_free(&survey);
    return status;
}
