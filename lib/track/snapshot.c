/* The course's part of a snapshot. Any waypoint may move later, so each has room for its poses. */
#include "body/pose.h"
#include "track/history.h"
#include "track/moving.h"
#include "track/splits.h"

static void transfer_waypoint(wg_course *course, wg_node *target, wg_stream *stream) {
    wg_stored_waypoint *waypoint = waypoint_of(target);
    WG_TRANSFER(stream, waypoint->reached);
    WG_TRANSFER(stream, waypoint->missed);
    wg_pose now = wg_pose_of(target);
    wg_pose poses[] = {now, waypoint->moving_slot ? wg_last_pose(course, target) : now};
    WG_TRANSFER(stream, poses);
    if (!stream->in)
        return;
    if (!wg_same_pose(poses[0], now) && !wg_body_moves(target->body))
        wg_node_set_pose(course->bodies, target, poses[0].position, poses[0].rotation);
    /* The list had room for these when the snapshot was taken, and never shrinks. */
    if (!wg_same_pose(poses[0], poses[1]))
        (void)wg_set_last_pose(course, target, poses[1]);
}

static void transfer_racer(const wg_course *course, const wg_node *node, wg_stream *stream) {
    wg_track *track = track_of(node);
    WG_TRANSFER(stream, track->current_index);
    WG_TRANSFER(stream, track->total_count);
    WG_TRANSFER(stream, track->completed);
    WG_TRANSFER(stream, node->racer->run);
    WG_TRANSFER(stream, node->racer->standing);
    if (course->race)
        WG_TRANSFER(stream, *node->racer->history);
    wg_transfer_splits(course, node, stream);
}

void wg_course_transfer(wg_course *course, wg_stream *stream) {
    if (stream->in) {
        WG_EACH (i, course->moving)
            waypoint_of(course->moving.items[i].node)->moving_slot = 0;
        course->moving.count = 0;
        course->revision++;
        course->ranked = course->checked = false;
    }
    WG_TRANSFER(stream, course->state);
    wg_transfer(stream, course->leg_ends.items, course->leg_ends.count * sizeof(double));
    if (stream->in || stream->out)
        for (size_t i = 0; i < course->listed_count; i++)
            transfer_waypoint(course, course->waypoints[i], stream);
    else
        stream->at += course->listed_count * 2 * (sizeof(bool) + sizeof(wg_pose));
    WG_EACH (i, course->racers)
        transfer_racer(course, course->racers.items[i], stream);
}
