#include "judge.h"

#include "rigid_body.h"

typedef struct hearing {
    const host_engine *host;
    const shot_plan *plan;
    const ball_plan *ball;
    ball_record *record;
    judge_counts *counts;
    double rounding; /* of a position */
    double margin;   /* for that, and for the skin that some engines give a shape */
    double bend;     /* how far the centre's true path may be from a straight one */
} hearing;

bool is_out_of_play(const shot_plan *plan, const ball_sight *sight) {
    double beyond = plan->wall_thickness > 0 ? plan->wall_thickness / 2 : 20 * plan->world.unit;
    return fabs(sight->center.x) > plan->half_width + beyond ||
           fabs(sight->center.z) > plan->half_length + beyond ||
           fabs(sight->center.y) > plan->gate.height + 5 * plan->world.unit;
}

static bool is_at_flap_height(const hearing *h, double y, double margin) {
    return h->host->planar || (y > margin && y < h->plan->gate.height - margin);
}

/* A negative margin reaches beyond the flap's edges. */
static bool is_over(const hearing *h, int gate, wg_vec3 point, double margin) {
    double along = v3_dot(point, h->plan->along);
    return along > h->plan->ends[gate] + margin && along < h->plan->ends[gate + 1] - margin &&
           is_at_flap_height(h, point.y, margin);
}

static double wall_clearance(const hearing *h, wg_vec3 point) {
    if (h->plan->wall_thickness == 0)
        return INFINITY;
    return fmin(h->plan->half_width - fabs(point.x), h->plan->half_length - fabs(point.z));
}

static double depth_in_wall(const hearing *h, wg_vec3 center) {
    return fmax(0, h->ball->reach - wall_clearance(h, center));
}

/* Whether a centre here is surely level. One that is sunk in a wall counts from where the wall
 * would push it. */
static bool is_level(const hearing *h, int gate, wg_vec3 point, double margin) {
    double sunk = depth_in_wall(h, point);
    double along = v3_dot(point, h->plan->along), reach = h->plan->world.unit - margin - 2 * sunk;
    return along > h->plan->ends[gate] - reach && along < h->plan->ends[gate + 1] + reach &&
           is_at_flap_height(h, point.y, margin) && wall_clearance(h, point) > 0;
}

/* Whether the centre's straight path in this step has this side, and where. */
static bool path_meets(const hearing *h, double side, wg_vec3 *point) {
    const ball_sight *from = &h->record->before, *to = &h->record->updated;
    if ((from->side > side) == (to->side > side))
        return false;
    double share = (side - from->side) / (to->side - from->side);
    *point = v3_add(from->center, v3_scale(v3_sub(to->center, from->center), share));
    return true;
}

static double strip_margin(const hearing *h) {
    return h->margin + h->ball->doubt;
}

static bool must_be_shut(const hearing *h, int gate, const ball_sight *sight) {
    if (h->plan->shape_rule)
        return sight->lowest > h->margin && is_at_flap_height(h, sight->center.y, h->margin);
    return sight->side > h->plan->world.unit + strip_margin(h) &&
           is_level(h, gate, sight->center, strip_margin(h));
}

/* Under the shape rule only the part of a body that is over a flap counts. Gates that are held open
 * make no row. */
static bool overhangs(const hearing *h, const ball_sight *sight) {
    const shot_plan *plan = h->plan;
    return plan->shape_rule &&
           (sight->first < plan->ends[0] || sight->last > plan->ends[plan->gate_count] ||
            !is_at_flap_height(h, sight->center.y, 0) ||
            (h->record->held_open && plan->gate_count > 1));
}

static bool may_shut(const hearing *h, const ball_sight *sight) {
    if (overhangs(h, sight) && sight->side > 0)
        return true;
    if (h->plan->shape_rule)
        return sight->lowest > -(sight->highest - sight->lowest) / 4 - h->margin;
    return sight->side > h->plan->world.unit - strip_margin(h);
}

static bool is_on_near_side(const hearing *h, const ball_sight *sight) {
    return h->plan->shape_rule ? sight->highest < -h->margin
                               : sight->side < -h->plan->world.unit - strip_margin(h);
}

static bool must_be_open(const hearing *h, int gate, const ball_sight *sight) {
    return is_on_near_side(h, sight) &&
           (h->plan->shape_rule || is_level(h, gate, sight->center, strip_margin(h)));
}

/* A flap shuts for a ball that another in the row holds. */
static bool row_may_hold(const hearing *h, int gate) {
    bool any = false;
    for (int other = 0; other < h->plan->gate_count; other++) {
        const gate_record *latch = &h->record->gates[other];
        any |= other != gate &&
               (latch->was_shut || latch->passes > 0 || (latch->shut && h->record->spared));
    }
    return any && fmax(h->record->before.side, h->record->updated.side) > -h->margin;
}

static bool is_excused(const hearing *h) {
    return h->ball->filtered || h->record->held_open || h->record->overlapping || h->record->spared;
}

/* Whether this flap had to stop the ball, were it to come back in this step. */
static bool had_to_hold(const hearing *h, int gate) {
    const ball_record *record = h->record;
    if (is_excused(h) || record->before.side <= h->ball->doubt)
        return false;
    if (must_be_shut(h, gate, &record->before) || (record->gates[gate].was_shut && !record->placed))
        return true;
    wg_vec3 point;
    return !h->plan->shape_rule && record->updated.side < record->before.side &&
           path_meets(h, h->plan->world.unit + strip_margin(h) + h->bend, &point) &&
           is_level(h, gate, point, strip_margin(h) + h->bend);
}

static fault judge_holding(const hearing *h, int gate) {
    const ball_sight *before = &h->record->before, *after = &h->record->updated;
    if (!had_to_hold(h, gate))
        return NO_FAULT;
    double edge = strip_margin(h) + h->bend;
    bool stayed_over =
        is_over(h, gate, before->center, edge) && is_over(h, gate, after->center, edge);
    h->counts->holds += h->record->unhindered.lowest < 0 && is_over(h, gate, after->center, 0);
    wg_vec3 point;
    if (after->side < -h->ball->doubt && path_meets(h, 0, &point) &&
        (is_over(h, gate, point, edge) || stayed_over))
        return LEAKED;
    if (stayed_over && after->side < fmin(before->side, h->ball->inner / 2) - strip_margin(h))
        return SANK;
    return NO_FAULT;
}

/* Strip gates that meet end to end let a ball from one to the other, as their rule says. */
static fault judge_shutting_in(const hearing *h) {
    ball_record *record = h->record;
    const shot_plan *plan = h->plan;
    if (plan->wall_thickness == 0 || (plan->gate_count > 1 && !plan->shape_rule))
        return NO_FAULT;
    bool whole_row = wall_clearance(h, record->before.center) > 0;
    for (int gate = 0; gate < plan->gate_count; gate++)
        whole_row = whole_row && had_to_hold(h, gate);
    /* A wall pushes a shape that is past its middle out of the lane, which is the game's affair. */
    bool tunnelled =
        record->before.outermost > plan->half_width + plan->wall_thickness / 2 - h->margin;
    h->counts->excuses[THROUGH_A_WALL] += tunnelled && (whole_row || record->shut_in);
    record->shut_in = (whole_row || (record->shut_in && !record->placed)) && !is_excused(h) &&
                      !tunnelled &&
                      is_at_flap_height(h, record->before.center.y, strip_margin(h)) &&
                      is_at_flap_height(h, record->stepped.center.y, strip_margin(h));
    bool behind =
        record->updated.side < -h->ball->doubt && wall_clearance(h, record->updated.center) > 0;
    return record->shut_in && behind ? WENT_ROUND : NO_FAULT;
}

static fault judge_latch(const hearing *h, int gate) {
    const ball_record *record = h->record;
    const gate_record *latch = &record->gates[gate];
    const ball_sight *before = &record->before, *after = &record->updated;
    if (record->spared || h->ball->filtered)
        return NO_FAULT;
    if (latch->shut ? must_be_open(h, gate, after) : must_be_shut(h, gate, after))
        return WRONG_LATCH;
    if (latch->shut && !latch->was_shut && !may_shut(h, before) && !may_shut(h, after) &&
        !may_shut(h, &record->stepped) && !row_may_hold(h, gate))
        return WRONG_LATCH;
    bool stayed_over = fmin(before->side, after->side) > h->ball->doubt &&
                       !(overhangs(h, before) && before->lowest < 0) &&
                       is_over(h, gate, before->center, strip_margin(h)) &&
                       is_over(h, gate, after->center, strip_margin(h));
    return latch->was_shut && !latch->shut && stayed_over && !record->placed && !record->overlapping
               ? WRONG_LATCH
               : NO_FAULT;
}

/* The strip rule gives an event whenever the gate shuts. */
static fault judge_strip_passes(const hearing *h, int gate) {
    const ball_record *record = h->record;
    const gate_record *latch = &record->gates[gate];
    double radius = h->plan->world.unit, edge = strip_margin(h) + h->bend;
    wg_vec3 near;
    bool reopened = must_be_open(h, gate, &record->before) ||
                    (record->updated.side > record->before.side &&
                     path_meets(h, -radius - edge, &near) && is_level(h, gate, near, edge));
    /* A latch reads open for a ball that is let through, which may yet stay on the passed side. */
    bool flipped = reopened || (!latch->was_shut && !record->spared);
    if (latch->shut && flipped && latch->passes == 0)
        return PASS_LOST;
    bool was_open = !latch->was_shut || record->before.side < 0 || record->spared;
    bool got_past = may_shut(h, &record->before) || may_shut(h, &record->stepped) ||
                    may_shut(h, &record->updated) || row_may_hold(h, gate);
    return latch->passes > (was_open && got_past) ? PASS_FALSE : NO_FAULT;
}

/* The shape rule gives one only for a ball that went through the opening, or that a wall would
 * have pushed into it. */
static fault judge_shape_passes(const hearing *h, int gate) {
    ball_record *record = h->record;
    gate_record *latch = &record->gates[gate];
    const ball_sight *before = &record->before, *after = &record->updated;
    double edge = strip_margin(h) + h->bend;
    if (record->placed)
        latch->may_pass = latch->owes_pass = false;
    wg_vec3 point = after->center;
    bool crosses = path_meets(h, 0, &point);
    double reach = edge + (crosses ? depth_in_wall(h, point) : 0);
    latch->may_pass |= before->lowest < 0 &&
                       fmax(before->last, after->last) > h->plan->ends[gate] - reach &&
                       fmin(before->first, after->first) < h->plan->ends[gate + 1] + reach;
    if (crosses)
        latch->owes_pass =
            record->from_near_side && after->side > 0 && is_over(h, gate, point, edge);
    if (!must_be_shut(h, gate, after) && !is_over(h, gate, after->center, edge))
        latch->owes_pass = false;

    if (latch->passes > (latch->may_pass && (may_shut(h, after) || row_may_hold(h, gate))))
        return PASS_FALSE;
    if (latch->passes > 0)
        latch->may_pass = latch->owes_pass = false;
    return latch->owes_pass && !record->spared && must_be_shut(h, gate, after) ? PASS_LOST
                                                                               : NO_FAULT;
}

/* An engine that makes contacts before shapes touch lets a ball that skims a flap meet its end, as
 * it would at any two shapes in line. */
static bool skims_an_end(const hearing *h) {
    const ball_sight *before = &h->record->before;
    double skin = h->host->skin;
    bool at_end = false;
    for (int end = 0; end <= h->plan->gate_count; end++)
        at_end |= fabs(before->along - h->plan->ends[end]) < h->ball->reach + h->margin + skin;
    return at_end && before->lowest < skin + (skin > 0 ? h->margin : 0);
}

static bool is_leaving(const hearing *h) {
    const ball_record *record = h->record;
    double arm = h->ball->reach + v3_length(v3_sub(h->ball->center, h->ball->body.mass_center));
    /* On a lane that turns, the speed where the step begins is not that where it ends. */
    wg_vec3 gravity = unrotated(record->before.lane, h->plan->world.gravity);
    double pulled = record->before.rising + v3_dot(gravity, h->plan->normal) * h->plan->seconds;
    double rising = fmin(fmin(record->before.rising, pulled), record->unhindered.rising);
    if (fmin(record->before.lowest, record->stepped.lowest) <= h->rounding ||
        rising <= record->before.spin * arm + h->plan->world.unit)
        return false;
    bool jolted = record->jolted, skimmed = !jolted && skims_an_end(h);
    h->counts->excuses[LANE_JOLTED] += jolted;
    h->counts->excuses[SKIMMED_AN_END] += skimmed;
    return !jolted && !skimmed;
}

/* On some engines a kinematic body is already at its next pose when contacts are found. */
static double lane_travel(const hearing *h) {
    const wg_motion *lane = &h->plan->lane.motion;
    double turning = v3_length(lane->angular_velocity) * v3_length(h->record->before.center);
    return h->plan->seconds * (v3_length(lane->velocity) + turning);
}

static freedom freedom_of(const hearing *h) {
    const ball_record *record = h->record;
    if (h->ball->filtered || record->held_open || record->let_through)
        return FREE;
    bool open = !record->placed || h->plan->shape_rule;
    for (int gate = 0; gate < h->plan->gate_count; gate++)
        open = open && (record->placed || !record->gates[gate].was_shut);
    /* An engine that sweeps, or that moves bodies first, finds contacts where the step ends. */
    bool ends_on_flap = (h->host->continuous || h->host->fixed_step) &&
                        may_shut(h, &record->stepped) &&
                        record->stepped.lowest < h->margin + h->host->skin;
    bool swings_down = record->before.spin * h->ball->reach > record->before.rising;
    if (open && !may_shut(h, &record->before))
        return !ends_on_flap ? FREE : swings_down ? MAY_BE_HELD : FREE_UNLESS_KNOCKED;
    double lowest =
        fmin(record->before.lowest, fmin(record->unhindered.lowest, record->stepped.lowest));
    if (!record->jolted && lowest > h->margin + h->host->skin + h->bend + lane_travel(h))
        return h->host->continuous ? FREE_UNLESS_KNOCKED : FREE;
    return record->approaching || is_leaving(h) ? FREE_UNLESS_KNOCKED : MAY_BE_HELD;
}

static bool is_at_wall(const hearing *h) {
    const ball_record *record = h->record;
    double reach = h->ball->reach + h->bend + h->margin + h->host->skin + lane_travel(h);
    double clearance = fmin(wall_clearance(h, record->before.center),
                            fmin(wall_clearance(h, record->unhindered.center),
                                 wall_clearance(h, record->stepped.center)));
    return clearance < reach;
}

static fault judge_putting_back(const hearing *h) {
    const ball_record *record = h->record;
    const ball_sight *before = &record->before, *stepped = &record->stepped,
                     *after = &record->updated;
    double shift = v3_length(v3_sub(after->center, stepped->center));
    if (shift == 0 && v3_length(v3_sub(after->motion.velocity, stepped->motion.velocity)) == 0)
        return NO_FAULT;
    if (h->ball->filtered || record->held_open || fmin(before->lowest, stepped->lowest) > h->margin)
        return MOVED;
    double path = v3_length(v3_sub(stepped->center, before->center));
    double arm = h->ball->reach + v3_length(v3_sub(h->ball->center, h->ball->body.mass_center));
    double came = fmax(v3_length(before->velocity), v3_length(stepped->velocity)) +
                  stepped->spin * arm +
                  v3_length(h->plan->lane.motion.angular_velocity) * (path + 2 * arm);

    return v3_length(after->velocity) > 1.02 * came + h->margin ||
                   shift > path + 2 * arm + h->plan->wall_thickness + h->plan->world.unit
               ? FLUNG
               : NO_FAULT;
}

static void note_start(const hearing *h) {
    ball_record *record = h->record;
    const ball_sight *before = &record->before;
    bool near = is_on_near_side(h, before), kept = !record->placed && !may_shut(h, before);
    record->from_near_side = near || (record->from_near_side && kept);
    record->approaching = (near || (record->approaching && kept && before->lowest <= 0)) &&
                          before->rising > 0 && record->unhindered.rising > 0 &&
                          record->unhindered.side > before->side;

    /* The strip rule leaves a latch shut for a ball that is placed astride, or that went round the
     * end and comes back the allowed way. The flap must not appear inside it. */
    record->overlapping = (record->overlapping && !record->placed) || record->held_open ||
                          ((record->placed || before->side < 0) && !h->plan->shape_rule);
    if (!record->held_open && before->lowest > h->margin)
        record->overlapping = false;

    double size = 2 * h->ball->inner - h->margin;
    record->let_through =
        record->let_through && !record->placed && h->plan->gate_count == 1 &&
        fmax(before->lowest, record->unhindered.lowest) < fmin(0, record->let_from) + size &&
        before->highest > h->margin && is_over(h, 0, before->center, h->bend) &&
        is_over(h, 0, record->unhindered.center, h->bend);
}

/* The flap is back, at the latest, once a ball that was let through is well away from it. */
static void note_end(const hearing *h) {
    ball_record *record = h->record;
    const ball_sight *after = &record->updated;
    double away = 2 * fmax(h->ball->reach, h->plan->world.unit) + h->margin;
    bool open = true, reset = after->highest < -away;
    for (int gate = 0; gate < h->plan->gate_count; gate++) {
        open = open && !record->gates[gate].shut;
        reset = reset && must_be_open(h, gate, after);
    }
    /* A drop waits a while for a ball that is above the flap, as at the crest of a hill. */
    if (reset ||
        (after->lowest > fmax(0, record->let_from) + away && !(open && h->plan->shape_rule)))
        record->spared = false;
    if (!record->held_open && open && after->highest < -h->margin)
        record->overlapping = false;
    /* A drop is over as soon as anything checks the fall. */
    if (h->plan->shape_rule && after->lowest > record->before.lowest - h->margin)
        record->let_through = false;
    record->must_wake = false;
}

static fault judge_gates(const hearing *h) {
    fault found = NO_FAULT;
    for (int gate = 0; gate < h->plan->gate_count && !found; gate++)
        found = judge_holding(h, gate);
    if (!found)
        found = judge_shutting_in(h);
    for (int gate = 0; gate < h->plan->gate_count && !found; gate++) {
        found = judge_latch(h, gate);
        if (!found && !h->ball->filtered)
            found = h->plan->shape_rule ? judge_shape_passes(h, gate) : judge_strip_passes(h, gate);
    }
    return found;
}

static double bend_of(const host_engine *host, const shot_plan *plan, const ball_plan *ball,
                      const ball_record *record) {
    double turn = fmax(record->before.spin, record->stepped.spin) * plan->seconds;
    double arm = v3_length(v3_sub(ball->center, ball->body.mass_center));
    double path = v3_length(v3_sub(record->stepped.center, record->before.center));
    double lane_turn = v3_length(plan->lane.motion.angular_velocity) * plan->seconds;
    /* An engine that sweeps may bounce a ball within the step. */
    bool bounced =
        host->continuous &&
        v3_length(v3_sub(record->stepped.center, record->unhindered.center)) >
            v3_length(plan->world.gravity) * plan->seconds * plan->seconds + ball->inner / 10;
    return arm * fmin(2, turn) + path * lane_turn + (bounced ? path + ball->reach : 0);
}

fault judge(const host_engine *host, const shot_plan *plan, const ball_plan *ball,
            ball_record *record, judge_counts *counts) {
    double furthest =
        v3_length(record->stepped.motion.position) + v3_length(record->before.motion.position);
    double rounding = 20 * host->epsilon * furthest;
    hearing h = {host,
                 plan,
                 ball,
                 record,
                 counts,
                 rounding,
                 plan->world.unit / 20 + rounding,
                 bend_of(host, plan, ball, record)};
    counts->ball_steps++;
    if (record->interrupted) {
        counts->excuses[EDITED_IN_STEP]++;
        record->freedom = MAY_BE_HELD;
        record->from_near_side = record->approaching = record->shut_in = record->let_through =
            false;
        record->must_wake = record->frozen = false;
        record->overlapping = true;
        for (gate_record *gate = record->gates; gate < record->gates + plan->gate_count; gate++) {
            gate->owes_pass = false;
            gate->may_pass = true;
        }
        return NO_FAULT;
    }
    note_start(&h);
    record->at_wall = is_at_wall(&h);
    record->bend = h.bend;
    record->freedom = freedom_of(&h);
    record->frozen =
        record->must_wake && record->asleep && is_over(&h, 0, record->before.center, 0);
    counts->excuses[FLAP_WAITING] += record->overlapping && !record->held_open &&
                                     record->before.side > 0 && record->unhindered.lowest < 0;
    fault found = judge_gates(&h);
    if (!found)
        found = judge_putting_back(&h);
    note_end(&h);
    return found;
}
