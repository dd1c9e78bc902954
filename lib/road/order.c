/* Whether the indices follow the road.
 *
 * A link is the way from where one waypoint's road ends to where the next one's begins. In a sound
 * track it is short if both have `via`, and runs the way that both face if they have not. Its cost
 * is its length, and up to five times that as it runs against either. A waypoint with a costly link
 * is tried in the place of every other, and a swap that takes away most of the cost is the fault.
 * The swap is kept, so that the next is found and the other checks see the road as it runs. */
#include "road/survey.h"

/* A swap must leave less than this share of the cost of the links that it touches. */
#define MOST_LEFT 0.5

/* A link is doubtful if it costs this many times its length. */
#define DOUBTFUL 2.0

enum {
    MOST_TRIALS = 4000000 /* of swaps, which bounds the time on a huge track with no order at all */
};

/* These are zero where nothing tells the direction. */
static wg_vec3 leaving(const wg_post *post) {
    if (post->via_count > 1 && post->opening.shape != WG_WAYPOINT_SPHERE)
        return wg_via_heading(post, true);
    return post->aimed ? post->opening.facing : wg_via_heading(post, true);
}

static wg_vec3 entering(const wg_post *post) {
    bool flat = post->opening.shape != WG_WAYPOINT_SPHERE;
    return post->via_count == 0 && flat ? post->opening.facing : wg_via_heading(post, false);
}

static double against(wg_vec3 direction, wg_vec3 way) {
    return v3_is_zero(direction) ? 0 : 1 - v3_dot(direction, way);
}

typedef struct link {
    double length, cost;
} link;

/* `earlier` is the post before `from`, which shows how a bare sphere is left. It may be NULL. */
static link link_between(const wg_post *earlier, const wg_post *from, const wg_post *to) {
    wg_vec3 span = v3_sub(wg_road_begin(to), wg_road_end(from));
    wg_vec3 out = leaving(from);
    if (v3_is_zero(out) && earlier)
        out = wg_heading(wg_road_end(earlier), wg_road_end(from));
    wg_vec3 way = v3_unit(span);
    double length = v3_length(span);
    return (link){length, length * (1 + against(out, way) + against(entering(to), way))};
}

static link link_into(wg_survey *survey, size_t stop) {
    const wg_post *to = survey->stops.items[stop].posts;
    const wg_post *from = wg_origin_of(wg_stop_before(survey, stop), to);
    if (!from)
        return (link){0, 0};
    const wg_post *earlier = NULL;
    if (from != &survey->start)
        earlier =
            wg_origin_of(wg_stop_before(survey, (stop ? stop : survey->stops.count) - 1), from);
    return link_between(earlier, from, to);
}

static bool is_doubtful(wg_survey *survey, size_t stop) {
    const wg_post *post = survey->stops.items[stop].posts;
    link into = link_into(survey, stop);
    bool has_road = post->via_count > 0;
    return into.length > wg_opening_size(&post->opening) &&
           (has_road || into.cost > DOUBTFUL * into.length);
}

/* Of the links that depend on the posts of two stops. */
static double cost_around(wg_survey *survey, size_t one, size_t other) {
    size_t count = survey->stops.count;
    double cost = 0;
    for (size_t i = 0; i < 3 && i < count; i++) {
        cost += link_into(survey, (one + i) % count).cost;
        if ((other + i + count - one) % count >= 3)
            cost += link_into(survey, (other + i) % count).cost;
    }
    return cost;
}

static void swap(wg_survey *survey, size_t one, size_t other) {
    wg_post kept = *survey->stops.items[one].posts;
    *survey->stops.items[one].posts = *survey->stops.items[other].posts;
    *survey->stops.items[other].posts = kept;
}

/* A lap runs as well from any of its waypoints. Only the grid shows which is the first. */
static double cost_of_start(const wg_survey *survey) {
    if (!survey->circuit || !survey->at_start)
        return 0;
    return link_between(NULL, &survey->start, survey->stops.items[0].posts).cost;
}

typedef struct remedy {
    size_t one, other;
    double gain;
} remedy;

static void try_swaps(wg_survey *survey, size_t one, remedy *best) {
    WG_EACH (other, survey->stops) {
        double before = cost_around(survey, one, other);
        double gain = cost_of_start(survey);
        swap(survey, one, other);
        double after = cost_around(survey, one, other);
        gain += before - after - cost_of_start(survey);
        swap(survey, one, other);
        if (after < MOST_LEFT * before && gain > best->gain)
            *best = (remedy){one, other, gain};
    }
}

static void blame(wg_post *post, const char *problem, wg_entity other) {
    if (post->problems[WG_FAULT_ORDER])
        return;
    post->problems[WG_FAULT_ORDER] = problem;
    post->others[WG_FAULT_ORDER] = other;
}

static bool undo_best_swap(wg_survey *survey, size_t *trials) {
    size_t count = survey->stops.count;
    remedy best = {0};
    for (size_t stop = 0; stop < count && *trials < MOST_TRIALS; stop++) {
        if (is_doubtful(survey, stop) || is_doubtful(survey, (stop + 1) % count)) {
            try_swaps(survey, stop, &best);
            *trials += count;
        }
    }
    if (best.gain == 0)
        return false;
    swap(survey, best.one, best.other);
    wg_post *one = survey->stops.items[best.one].posts;
    wg_post *other = survey->stops.items[best.other].posts;
    const char *problem = "is out of order, and sends the racer back and forth along the road";
    blame(one, problem, other->entity);
    blame(other, problem, one->entity);
    return true;
}

/* What no swap explains: the road to this post begins where that to another index ends. */
static bool follows_another(wg_survey *survey, size_t stop, const wg_post *post, size_t *trials) {
    const wg_post *origin = wg_origin_of(wg_stop_before(survey, stop), post);
    double size = wg_opening_size(&post->opening);
    if (post->via_count < 2 || !origin || origin == &survey->start || *trials >= MOST_TRIALS ||
        wg_apart(wg_road_end(origin), post->via[0]) < 2 * size)
        return false;
    *trials += survey->posts.count / 8;
    WG_EACH (i, survey->posts) {
        const wg_post *other = &survey->posts.items[i];
        if (other != post && other->via_count > 1 &&
            wg_apart(wg_road_end(other), post->via[0]) < size / 2 &&
            v3_dot(wg_via_heading(other, true), wg_via_heading(post, false)) > 0.7)
            return true;
    }
    return false;
}

static void check_indices(wg_survey *survey) {
    for (size_t i = 1; i < survey->posts.count; i++) {
        wg_post *post = &survey->posts.items[i];
        if (post->index - post[-1].index > 1)
            blame(post, "comes after an index that no waypoint has, where racers stall",
                  WG_NO_ENTITY);
        else if (post->index == post[-1].index && !post->alternative)
            blame(post, "repeats an index and is no alternative, so it never counts", WG_NO_ENTITY);
    }
}

void wg_check_order(wg_survey *survey) {
    check_indices(survey);
    size_t trials = 0;
    while (undo_best_swap(survey, &trials))
        continue;
    trials = 0;
    WG_EACH (stop, survey->stops) {
        wg_road_stop here = survey->stops.items[stop];
        for (wg_post *post = here.posts; post < here.posts + here.count; post++)
            if (follows_another(survey, stop, post, &trials))
                blame(post, "is out of order: its road starts at another waypoint", WG_NO_ENTITY);
    }
}
