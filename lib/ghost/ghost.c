/* Playing a ghost, and timing a racer against it.
 *
 * The gap compares the racer's time with the ghost's where the ghost came nearest to it, between
 * the same two waypoints. The ghost's own line is the measure, and not the route, so the gap is
 * right round a bend that has no waypoint, and on a track that is no race. */
#include "ghost/ghost.h"

#include "base/error.h"
#include "world/prepare.h"
#include "world/racers.h"

/* Of squared distances: two that differ by less are a tie, as where the ghost stood still. */
#define AS_NEAR 1e-9

void wg_lap_free(const wg_context *context, wg_lap *lap) {
    wg_release(context, lap->samples.items);
    wg_release(context, lap->track.items);
}

void wg_ghost_free(wg_ghost *ghost) {
    if (!ghost)
        return;
    wg_lap_free(&ghost->context, &ghost->lap);
    wg_release(&ghost->context, ghost);
}

double wg_ghost_lap_time(const wg_ghost *ghost) {
    return ghost ? wg_lap_seconds(&ghost->lap) : 0;
}

wg_status wg_check_ghost(wg_world *world, const wg_ghost *ghost) {
    WG_REQUIRE(world, ghost);
    WG_TRY(wg_course_prepare(&world->course));
    return wg_check_track(world, &ghost->lap, &world->context);
}

static bool is_not_later(const void *sample, const void *time) {
    return ((const wg_lap_sample *)sample)->time <= *(const double *)time;
}

wg_status wg_get_ghost_motion(wg_world *world, const wg_ghost *ghost, double seconds,
                              wg_motion *motion) {
    WG_REQUIRE(world, ghost);
    WG_REQUIRE(world, motion);
    if (isnan(seconds))
        return wg_fail(&world->context, WG_ERROR_INVALID, "the ghost's time is not a number");
    const wg_lap *lap = &ghost->lap;
    size_t next = WG_SEARCH(lap->samples, &seconds, is_not_later);
    const wg_lap_sample *from = &lap->samples.items[next ? next - 1 : 0];
    wg_pose pose = from->pose;
    *motion = (wg_motion){0};
    if (next && next < lap->samples.count && !from[1].jump) {
        double span = from[1].time - from->time;
        pose = wg_pose_between(from->pose, from[1].pose, (seconds - from->time) / span);
        motion->velocity = v3_scale(v3_sub(from[1].pose.position, from->pose.position), 1 / span);
    }
    motion->position = v3_add(pose.position, world->shifted);
    motion->rotation = pose.rotation;
    return WG_OK;
}

static bool is_on_earlier_leg(const void *sample, const void *index) {
    return ((const wg_lap_sample *)sample)->index < *(const int32_t *)index;
}

/* When the ghost was nearest to a point on its way to a waypoint. Of several such times it gives
 * the closest to `now`. What the ghost drove before a respawn on that leg is left out. */
static double time_nearest(const wg_lap *lap, int32_t index, wg_vec3 point, double now) {
    size_t first = WG_SEARCH(lap->samples, &index, is_on_earlier_leg);
    double time = wg_lap_seconds(lap);
    double least = HUGE_VAL;
    for (size_t i = first ? first : 1; i < lap->samples.count; i++) {
        const wg_lap_sample *to = &lap->samples.items[i];
        const wg_lap_sample *from = to->jump ? to : to - 1;
        wg_vec3 way = v3_sub(to->pose.position, from->pose.position);
        wg_vec3 offset = v3_sub(point, from->pose.position);
        double share = v3_is_zero(way) ? 0 : clamp(v3_dot(offset, way) / v3_dot(way, way), 0, 1);
        wg_vec3 miss = v3_madd(offset, way, -share);
        double then = v3_is_zero(way) ? clamp(now, from->time, to->time)
                                      : from->time + share * (to->time - from->time);
        double nearer = least - v3_dot(miss, miss);
        if (to->jump || nearer > AS_NEAR ||
            (nearer > -AS_NEAR && fabs(then - now) < fabs(time - now))) {
            least = v3_dot(miss, miss);
            time = then;
        }
        if (to->index > index)
            break;
    }
    return time;
}

wg_status wg_get_ghost_gap(wg_world *world, const wg_ghost *ghost, wg_entity racer,
                           double *seconds) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, ghost);
    WG_REQUIRE(world, seconds);
    double now = time_into_lap(node);
    wg_vec3 point = v3_sub(node->racer->run.last, world->shifted);
    if (has_finished(&world->course, node))
        *seconds = now - wg_lap_seconds(&ghost->lap);
    else if (now > 0)
        *seconds = now - time_nearest(&ghost->lap, track_of(node)->current_index, point, now);
    else
        *seconds = 0;
    return WG_OK;
}
