#include "track/tour.h"

/* A racer is at a waypoint within this many half-sizes. */
#define AT_SIZES 2.0

/* It is near a waypoint within this many half-sizes, or this share of the leg. */
#define NEAR_SIZES 8.0
#define NEAR_LEG 0.25

enum {
    MOST_STEPS = 64, /* from waypoint to waypoint, in one frame */
    LONG_STEP = 2,   /* over a waypoint that the racer did not come near */
};

/* A race of one lap runs round a loop too, if it starts by its finish. */
static bool starts_by_finish(const wg_route *route) {
    const wg_node *first = wg_main_choice(route->course, 0);
    const wg_node *finish = wg_main_choice(route->course, route->total - 1);
    double from_finish = wg_distance_to(finish, route->start);
    double to_first = wg_distance_to(first, route->start);
    wg_vec3 second = wg_target_pose(wg_main_choice(route->course, 1)).position;
    return from_finish < to_first ||
           from_finish < lesser(wg_distance_to(first, wg_target_pose(finish).position),
                                to_first + wg_distance_to(first, second));
}

wg_tour wg_tour_of(const wg_course *course, const wg_node *racer) {
    wg_route route = wg_route_of(course, racer);
    const wg_track *track = track_of(racer);
    bool is_whole = route.total && route.total == told_total(course, track);
    bool is_loop = is_whole && (route.circuit || (route.total > 2 && starts_by_finish(&route)));
    return (wg_tour){course, racer, route, active_index(course, racer) - 1, is_loop};
}

static int32_t wrap(int64_t number, int32_t total) {
    return (int32_t)((number % total + total) % total);
}

int32_t wg_tour_index(const wg_tour *way, int32_t steps) {
    int64_t index = (int64_t)way->previous + steps;
    return way->is_loop ? wrap(index, way->route.total) : (int32_t)index;
}

static double distance_at(const wg_tour *way, int32_t steps, wg_vec3 point) {
    wg_choices choices = wg_choices_at(way->course, wg_tour_index(way, steps));
    double least = HUGE_VAL;
    for (int32_t choice = 0; choice < choices.count; choice++)
        least = lesser(least, wg_distance_to(choices.items[choice], point));
    return least;
}

wg_vec3 wg_tour_center(const wg_tour *way, int32_t steps) {
    return wg_target_pose(wg_main_choice(way->course, wg_tour_index(way, steps))).position;
}

/* The distance to the waypoint that a step leads to. Where the road loops, it may pass nearer to
 * one that it does not lead to, so the racer must be at the waypoint, or near it and going the
 * step's way. */
static double distance_after(const wg_tour *way, int32_t steps, int32_t step, wg_vec3 point) {
    const wg_frame_path *path = &way->racer->racer->path;
    const wg_node *target = wg_main_choice(way->course, wg_tour_index(way, steps + step));
    wg_vec3 chord = v3_sub(wg_target_pose(target).position, wg_tour_center(way, steps));
    double distance = distance_at(way, steps + step, point);
    double size = wg_half_size_of(target);
    bool heads_there = step * step == 1 && v3_dot(v3_sub(path->to, path->from), chord) >= 0 &&
                       distance < greater(NEAR_SIZES * size, NEAR_LEG * v3_length(chord));
    return heads_there || distance < AT_SIZES * size ? distance : HUGE_VAL;
}

int32_t wg_step_towards(const wg_tour *way, wg_vec3 point) {
    const wg_run *run = &way->racer->racer->run;
    int32_t steps = run->beside;
    /* It may have been put back at its previous waypoint. */
    if (v3_equal(way->racer->racer->path.from, run->placed) &&
        distance_at(way, 0, point) < distance_at(way, steps, point))
        steps = 0;
    double here = distance_at(way, steps, point);
    int32_t reach = way->route.total > 2 * LONG_STEP + 1 ? LONG_STEP : 1;
    for (int i = 0, step = 1; i < MOST_STEPS && step <= reach; i++) {
        double behind = distance_after(way, steps, -step, point);
        double ahead = distance_after(way, steps, step, point);
        bool is_nearer = lesser(behind, ahead) < here;
        if (is_nearer) {
            steps += ahead <= behind ? step : -step;
            here = lesser(behind, ahead);
        }
        step = is_nearer ? 1 : step + 1;
    }
    return steps;
}

int32_t wg_steps_to(const wg_tour *way, int32_t index, wg_vec3 point) {
    int32_t total = way->route.total;
    if (!way->is_loop)
        return index - way->previous;
    int32_t beside = wg_step_towards(way, point);
    int32_t further = wrap((int64_t)index - way->previous - beside + 1, total) - 1;
    if (further <= 1)
        return beside + further;
    /* The racer has cut across the track. A waypoint that is over half a lap ahead counts as
     * behind. */
    int32_t steps = wrap(index - way->previous, total);
    return index > way->previous || steps <= total / 2 ? steps : 0;
}

bool wg_has_gone_on(const wg_node *racer) {
    return racer->racer->run.beside > LONG_STEP + 1;
}
