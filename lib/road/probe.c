/* wg_probe_track: runs the checks on a survey, and looks for shortcuts. */
#include "road/survey.h"
#include "world/world.h"

/* Along a leg: `origin`'s centre, then `via`, then the post's centre. */
static wg_vec3 leg_point(const wg_post *origin, const wg_post *post, size_t place) {
    if (place == 0)
        return origin->opening.center;
    return place <= post->via_count ? post->via[place - 1] : post->opening.center;
}

static bool is_astray(const wg_post *post) {
    return post->problems[WG_FAULT_OFF_ROUTE] || post->problems[WG_FAULT_ORDER];
}

/* Without `via` there is no road to cut. A waypoint closes the cut best where it forces the longest
 * detour. */
static void check_shortcut(const wg_post *origin, wg_post *post, double max_cut) {
    if (!origin || post->via_count == 0 || is_astray(origin) || is_astray(post))
        return;
    wg_span way = wg_shortest_way(&origin->opening, &post->opening);
    double length = 0;
    double furthest = 0;
    double longest_detour = 0;
    for (size_t i = 0; i <= post->via_count; i++) {
        wg_vec3 point = leg_point(origin, post, i);
        length += wg_apart(point, leg_point(origin, post, i + 1));
        furthest = greater(furthest, wg_span_distance(way, point));
        double detour = wg_apart(way.from, point) + wg_apart(point, way.to);
        if (i > 0 && detour > longest_detour) {
            longest_detour = detour;
            post->closing = point;
        }
    }
    double half_width = greater(wg_opening_size(&origin->opening), wg_opening_size(&post->opening));
    if (furthest <= WG_INSIDE_LINE * half_width)
        return;
    post->saving = 1 - wg_apart(way.from, way.to) / length;
    if (post->saving > max_cut) {
        post->problems[WG_FAULT_SHORTCUT] = "ends a leg that can be cut";
        post->others[WG_FAULT_SHORTCUT] = origin->entity;
    }
}

static wg_status check(wg_survey *survey, double max_cut) {
    wg_check_order(survey);
    WG_EACH (stop, survey->stops) {
        wg_road_stop here = survey->stops.items[stop];
        for (wg_post *post = here.posts; post < here.posts + here.count; post++) {
            wg_vec3 direction = wg_check_crossing(survey, stop, post);
            if (post->opening.shape == WG_WAYPOINT_SPHERE && !v3_is_zero(direction))
                wg_opening_aim(&post->opening, direction, post->opening.up);
        }
    }
    WG_EACH (stop, survey->stops) {
        wg_road_stop here = survey->stops.items[stop];
        wg_road_stop before = wg_stop_before(survey, stop);
        for (wg_post *post = here.posts; post < here.posts + here.count; post++) {
            /* With the grid unknown, the first leg begins where its road does. */
            wg_post road_start = {.opening.center = wg_road_begin(post)};
            check_shortcut(before.count ? wg_origin_of(before, post) : &road_start, post, max_cut);
        }
    }
    return wg_check_blockages(survey);
}

static size_t list_faults(const wg_survey *survey, wg_fault *faults, size_t capacity) {
    size_t count = 0;
    WG_EACH (i, survey->posts) {
        const wg_post *post = &survey->posts.items[i];
        for (int kind = 0; kind < WG_FAULT_KINDS; kind++) {
            bool cut = kind == WG_FAULT_SHORTCUT;
            if (post->problems[kind] && count++ < capacity)
                faults[count - 1] = (wg_fault){
                    .kind = (wg_fault_kind)kind,
                    .gate = post->entity,
                    .other = post->others[kind],
                    .position = cut ? post->closing : post->opening.center,
                    .saving = cut ? post->saving : 0,
                    .problem = post->problems[kind],
                };
        }
    }
    return count;
}

wg_status wg_probe_track(wg_world *world, double max_cut, wg_fault *faults, size_t capacity,
                         size_t *count) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, count);
    if (capacity > 0)
        WG_REQUIRE(world, faults);
    if (!(max_cut >= 0 && max_cut <= 1))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "max_cut is %g, expected a share from 0 to 1, such as 0.25", max_cut);
    wg_survey survey;
    wg_status status = wg_survey_take(world, &survey);
    if (status == WG_OK)
        status = check(&survey, max_cut);
    if (status == WG_OK)
        *count = list_faults(&survey, faults, capacity);
    wg_survey_free(&survey);
    return status;
}

const char *wg_fault_name(wg_fault_kind kind) {
    static const char *const names[WG_FAULT_KINDS] = {"backwards", "off-route", "order", "blocked",
                                                      "shortcut"};
    return (unsigned)kind < WG_FAULT_KINDS ? names[kind] : NULL;
}
