#include "road/survey.h"

#include "rules/waypoint.h"
#include "world/world.h"
#include <waygate/entity.h>
#include <waygate/motion.h>
#include <waygate/world.h>

static wg_vec2 half_of(const wg_waypoint *waypoint) {
    if (waypoint->shape == WG_WAYPOINT_RECT)
        return wg_rect_corner(waypoint->radius, waypoint->width, waypoint->height);
    if (waypoint->shape != WG_WAYPOINT_POLYGON)
        return (wg_vec2){waypoint->radius, waypoint->radius};
    wg_vec2 half = {0, 0};
    for (size_t i = 0; i < waypoint->point_count; i++)
        half = (wg_vec2){greater(half.x, fabs(waypoint->points[i].x)),
                         greater(half.z, fabs(waypoint->points[i].z))};
    return half;
}

static wg_status add_post(wg_survey *survey, wg_entity entity) {
    wg_waypoint waypoint;
    wg_motion pose;
    WG_TRY(wg_get_waypoint(survey->world, entity, &waypoint));
    WG_TRY(wg_get_motion(survey->world, entity, &pose));
    if (!WG_RESERVE(&survey->world->context, survey->posts, survey->posts.count + 1))
        return wg_fail_memory(&survey->world->context);
    wg_post post = {
        .entity = entity,
        .opening = {.shape = waypoint.shape,
                    .center = pose.position,
                    .half = half_of(&waypoint),
                    .outline = waypoint.points,
                    .outline_count = waypoint.point_count},
        .via = waypoint.via,
        .via_count = waypoint.via_count,
        .index = waypoint.index,
        .scene_order = survey->posts.count,
        .alternative = waypoint.alternative,
        .aimed = waypoint.shape != WG_WAYPOINT_SPHERE ||
                 !v3_equal(waypoint.forward, wg_waypoint_default().forward),
    };
    wg_quat turn = wg_waypoint_turns(&waypoint) ? pose.rotation : QUAT_IDENTITY;
    wg_opening_aim(&post.opening, quat_rotate(turn, waypoint.forward),
                   quat_rotate(turn, waypoint.up));
    survey->posts.items[survey->posts.count++] = post;
    return WG_OK;
}

static wg_status add_racer(wg_survey *survey, wg_entity entity, double *racers) {
    wg_track track;
    wg_motion pose;
    WG_TRY(wg_get_track(survey->world, entity, &track));
    survey->circuit |= track.laps > 1;
    if (wg_get_motion(survey->world, entity, &pose) == WG_OK) {
        wg_vec3 *middle = &survey->start.opening.center;
        *middle = v3_lerp(*middle, pose.position, 1 / ++*racers);
    }
    return WG_OK;
}

static wg_status read_entities(wg_survey *survey) {
    wg_world *world = survey->world;
    double racers = 0;
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_entity entity = wg_entity_at(world, i);
        if (wg_has_component(world, entity, WG_WAYPOINT))
            WG_TRY(add_post(survey, entity));
        if (wg_has_component(world, entity, WG_TRACK) &&
            (wg_has_tag(world, entity, "player") || wg_has_tag(world, entity, "racer")))
            WG_TRY(add_racer(survey, entity, &racers));
        wg_race race;
        if (wg_has_component(world, entity, WG_RACE) && wg_get_race(world, entity, &race) == WG_OK)
            survey->circuit |= race.start == WG_START_FLYING;
    }
    survey->at_start = racers > 0 && wg_frame(world) == 0;
    return WG_OK;
}

static bool comes_first(const void *one, const void *other) {
    const wg_post *a = one;
    const wg_post *b = other;
    if (a->index != b->index)
        return a->index < b->index;
    return a->alternative != b->alternative ? b->alternative : a->scene_order < b->scene_order;
}

wg_status wg_survey_take(wg_world *world, wg_survey *survey) {
    *survey = (wg_survey){.world = world};
    WG_TRY(read_entities(survey));
    if (survey->posts.count == 0)
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "there is no track: add a Waypoint");
    if (!WG_RESERVE(&world->context, survey->stops, survey->posts.count))
        return wg_fail_memory(&world->context);
    wg_sort(survey->posts.items, survey->posts.count, sizeof(wg_post), comes_first);
    WG_EACH (i, survey->posts) {
        wg_post *post = &survey->posts.items[i];
        if (i == 0 || post->index != post[-1].index)
            survey->stops.items[survey->stops.count++] = (wg_road_stop){post, 0};
        survey->stops.items[survey->stops.count - 1].count++;
    }
    return WG_OK;
}

void wg_survey_free(wg_survey *survey) {
    wg_release(&survey->world->context, survey->posts.items);
    wg_release(&survey->world->context, survey->stops.items);
}

wg_road_stop wg_stop_before(wg_survey *survey, size_t stop) {
    if (stop > 0 || survey->circuit)
        return survey->stops.items[(stop ? stop : survey->stops.count) - 1];
    return (wg_road_stop){&survey->start, survey->at_start};
}

wg_road_stop wg_stop_after(const wg_survey *survey, size_t stop) {
    if (stop + 1 < survey->stops.count)
        return survey->stops.items[stop + 1];
    return survey->circuit ? survey->stops.items[0] : (wg_road_stop){0};
}

/* Nearness to the centre decides in a race. The road's end decides too, for a misplaced post. */
static double gap_from(const wg_post *origin, const wg_post *post) {
    return lesser(wg_apart(origin->opening.center, wg_road_begin(post)),
                  wg_apart(wg_road_end(origin), wg_road_begin(post)));
}

const wg_post *wg_origin_of(wg_road_stop before, const wg_post *post) {
    const wg_post *nearest = NULL;
    for (size_t i = 0; i < before.count; i++)
        if (!nearest || gap_from(&before.posts[i], post) < gap_from(nearest, post))
            nearest = &before.posts[i];
    return nearest;
}

/* Over half the post's size at least, which evens out a noisy line. */
wg_vec3 wg_via_heading(const wg_post *post, bool at_end) {
    wg_vec3 end = at_end ? wg_road_end(post) : wg_road_begin(post);
    wg_vec3 inner = end;
    double stretch = wg_opening_size(&post->opening) / 2;
    for (size_t i = 1; i < post->via_count && wg_apart(inner, end) < stretch; i++)
        inner = post->via[at_end ? post->via_count - 1 - i : i];
    return at_end ? wg_heading(inner, end) : wg_heading(end, inner);
}
