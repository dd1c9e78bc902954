#include "gate/shape_rule.h"

#include "body/pose.h"
#include "gate/flap.h"
#include "gate/footing.h"
#include "gate/signals.h"
#include "gate/walls.h"

/* A ball that rested on the flap may sink and come up again, and that is no pass. */
static bool came_through(wg_gates *gates, const wg_body_move *move, const wg_face *face,
                         const wg_passage *passage, wg_latch latch, bool rested) {
    double from = passage->from.center.side;
    double to = passage->to.center.side;
    if (to <= 0 || from > 0 || rested)
        return to > 0 && latch.state == WG_LATCH_ENTERED;
    wg_extent crossing = wg_crossing_of(passage);
    return wg_overlap(face, &crossing) > 0 || wg_is_in_lane_wall(gates, move, face, &crossing);
}

wg_latch wg_shape_follow(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move,
                         const wg_ids *held) {
    const wg_face *face = &gate->face;
    const wg_rider *ball = move->rider;
    wg_passage passage = wg_passage_of(move, face);
    wg_outline room;
    wg_stance now = {gates, ball,
                     wg_outline_at(gates, ball->body, move->outline, face->surface, &room),
                     wg_pose_of(&move->to), move->placed};
    bool shut =
        wg_has_id(held, face->surface->id) || (passage.to.high.side > 0 && wg_holds(&now, face));
    /* What looks like a short jump may be the engine's push out of a wall. */
    bool jumped = move->placed &&
                  v3_length(v3_sub(move->to.position, ball->pose.position)) > 2 * ball->size.outer;
    wg_latch latch = jumped ? (wg_latch){0} : wg_latch_of(gate, ball);
    if (move->placed && !jumped)
        passage.from =
            wg_extent_of(move->outline, wg_carried_by(face->surface, ball->pose), &face->axes);
    bool rested = wg_was_held(&now, face->surface) || (jumped && ball->touching.count);
    bool through = came_through(gates, move, face, &passage, latch, rested);
    if (through && shut)
        through = !wg_signal_passed(gates, gate, move, &passage, true);
    else if (through && wg_overlap(face, &passage.to) < -wg_height(&passage.to) / 4)
        through = wg_is_in_lane_wall(gates, move, face, &passage.to); /* else it left by the side */

    double radius = wg_ball_radius(ball->node);
    if (wg_overlap(face, &passage.to) > 0)
        wg_flap_swing(gates, gate, passage.from.center, passage.to.center, radius,
                      !shut && passage.to.center.side < radius);
    return (wg_latch){.state = through ? WG_LATCH_ENTERED : WG_LATCH_OPEN,
                      .arrived = shut && wg_signal_if_blocked(gates, gate, move, &passage)};
}
