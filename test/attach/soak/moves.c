#include "moves.h"

#include "random.h"
#include "rigid_body.h"

#include <stdio.h>
#include <waygate/waygate.h>

bool worked(shot *s, wg_status status) {
    if (status == WG_OK || (status == WG_ERROR_LOCKED && s->in_step))
        return status == WG_OK;
    if (s->verbose)
        printf("  error: %s\n", wg_error(s->world));
    s->failed = true;
    return false;
}

static void say(const shot *s, const char *what, int index) {
    if (s->verbose)
        printf("  %s %d%s\n", what, index, s->in_step ? ", from a callback" : "");
}

static bool chance(shot *s, double share) {
    return random_between(&s->random, 0, 1) < share;
}

wg_motion engine_motion(const shot *s, void *body) {
    wg_motion motion;
    s->host->get_motion(s->physics, body, &motion);
    return motion;
}

ball_sight sight_of(const shot *s, int ball) {
    wg_motion lane = engine_motion(s, s->lane), motion = engine_motion(s, s->bodies[ball]);
    return see(&s->plan, &s->plan.balls[ball], &motion, &lane);
}

wg_motion draw_place(shot *s, int index) {
    const shot_plan *plan = &s->plan;
    const ball_plan *ball = &plan->balls[index];
    wg_motion lane = engine_motion(s, s->lane), motion = {0};
    double heading = chance(s, 0.3) ? 0 : random_between(&s->random, 0, 6.283);
    motion.rotation = quat_mul(lane.rotation, turn_about((wg_vec3){0, 1, 0}, heading));
    double wide = plan->wall_thickness > 0 ? plan->half_width - ball->reach : 2 * plan->half_width;
    wg_vec3 center = {random_between(&s->random, -wide, wide), plan->ball_height, 0};
    center.z = random_between(&s->random, -1, 1) * (plan->half_length - ball->reach);
    if (chance(s, 0.5)) {
        ball_sight upright = see(plan, ball, &motion, &lane);
        double side = chance(s, 0.3) ? upright.side - upright.lowest
                                     : plan->world.unit * random_between(&s->random, -3, 3);
        center.z = (side - center.x * plan->normal.x) / plan->normal.z;
    }
    motion.position = v3_sub(point_on(&lane, center), quat_rotate(motion.rotation, ball->center));
    motion.velocity = velocity_at(&lane, motion.position);
    return motion;
}

/* Once between updates, since the judge sees only the last place. */
static void place_ball(shot *s, int ball) {
    if (s->records[ball].placed)
        return;
    wg_motion motion = draw_place(s, ball);
    if (!worked(s, wg_teleport(s->world, s->balls[ball], motion.position, &motion.rotation)))
        return;
    say(s, "teleport ball", ball);
    worked(s, wg_set_velocity(s->world, s->balls[ball], motion.velocity));
    worked(s, wg_set_angular_velocity(s->world, s->balls[ball], motion.angular_velocity));
    s->records[ball].placed = true;
    s->records[ball].must_wake = false;
    s->records[ball].interrupted |= s->in_step;
}

/* At the row, and often at its very end or at a seam. */
static void launch_ball(shot *s, int ball) {
    const shot_plan *plan = &s->plan;
    ball_sight sight = sight_of(s, ball);
    double aim = plan->ends[0] * random_between(&s->random, -1.1, 1.1);
    if (chance(s, 0.3))
        aim = plan->ends[random_below(&s->random, plan->gate_count + 1)] +
              plan->world.unit * random_between(&s->random, -1.5, 1.5);
    wg_vec3 way = v3_sub(v3_scale(plan->along, aim), sight.center);
    way.y = 0;
    double speed = plan->top_speed * random_magnitude(&s->random, 0.05, 1);
    wg_motion lane = engine_motion(s, s->lane), motion = sight.motion;
    motion.velocity = v3_add(velocity_at(&lane, motion.position),
                             quat_rotate(lane.rotation, v3_scale(way, speed / v3_length(way))));
    say(s, "launch ball", ball);
    if (chance(s, 0.3)) {
        worked(s, wg_set_velocity(s->world, s->balls[ball], motion.velocity));
        return;
    }
    if (!isinf(plan->balls[ball].body.inertia))
        motion.angular_velocity =
            quat_rotate(lane.rotation, (wg_vec3){0, random_between(&s->random, -10, 10), 0});
    s->host->set_motion(s->physics, s->bodies[ball], &motion);
}

static void note_lifting(shot *s, int ball) {
    ball_record *record = &s->records[ball];
    double lowest = sight_of(s, ball).lowest;
    record->must_wake = record->asleep && fabs(lowest) < s->plan.world.unit / 20 &&
                        record->gates[0].shut && !record->spared && !record->overlapping &&
                        !s->plan.balls[ball].filtered && v3_length(s->plan.world.gravity) > 0;

    record->interrupted |= s->in_step;
}

static void toggle_hold(shot *s) {
    bool held = !s->records[0].held_open;
    for (int gate = 0; gate < s->plan.gate_count; gate++)
        if (!worked(s, wg_gate_hold_open(s->world, s->gates[gate], held)))
            return;
    say(s, "hold open", held);
    for (int ball = 0; ball < s->plan.ball_count; ball++) {
        s->records[ball].held_open = held;
        s->records[ball].interrupted |= s->in_step;
        s->records[ball].must_wake = false;
        if (held)
            note_lifting(s, ball);
    }
}

/* Under the shape rule it is a drop, which does nothing to a ball that is not standing. */
static void let_through(shot *s, int ball) {
    bool stood = s->plan.shape_rule &&
                 s->host->standing_on(s->physics, s->world, s->bodies[ball]) == HOST_FLAP;
    for (int gate = 0; gate < s->plan.gate_count; gate++)
        if (!worked(s, wg_gate_let_through(s->world, s->gates[gate], s->balls[ball])))
            return;
    say(s, "let through ball", ball);
    note_lifting(s, ball);
    ball_record *record = &s->records[ball];
    record->spared = true;
    record->let_from = sight_of(s, ball).lowest;
    record->let_through = !s->plan.shape_rule || (stood && record->let_from <= 0);
}

/* The flap is replaced, and the gate must go on as before. */
static void change_surface(shot *s, int index) {
    wg_gate gate = wg_gate_default();
    worked(s, wg_get_gate(s->world, s->gates[index], &gate));
    gate.restitution = random_between(&s->random, 0, 1);
    if (worked(s, wg_set_gate(s->world, s->gates[index], &gate)))
        say(s, "change the surface of gate", index);
}

/* A gate far from the play comes and goes. */
static void toggle_spare_gate(shot *s) {
    wg_gate gate = s->plan.gate;
    gate.from = (wg_vec2){1e4 * s->plan.world.unit, 0};
    gate.to = (wg_vec2){gate.from.x + s->plan.half_width, 0};
    gate.solid = true;
    bool adding = chance(s, 0.5);
    wg_status status = adding ? wg_set_gate(s->world, s->spare_gate, &gate)
                              : wg_remove_component(s->world, s->spare_gate, WG_GATE);
    if (status != WG_ERROR_NOT_FOUND && worked(s, status))
        say(s, "spare gate", adding);
}

static void edit(shot *s) {
    int ball = random_below(&s->random, s->plan.ball_count);
    int kind = random_below(&s->random, 6);
    if (kind == 0 || s->records[0].held_open)
        toggle_hold(s);
    else if (kind == 1)
        let_through(s, ball);
    else if (kind == 2)
        place_ball(s, ball);
    else if (kind == 3)
        toggle_spare_gate(s);
    else
        change_surface(s, random_below(&s->random, s->plan.gate_count));
}

void edit_from_callback(void *data) {
    shot *s = data;
    if (!s->in_step || !chance(s, 0.05))
        return;
    s->tally->callback_edits++;
    edit(s);
}

void act(shot *s) {
    if (s->plan.lane.type == WG_KINEMATIC && chance(s, 2 * s->plan.seconds)) {
        wg_motion lane = engine_motion(s, s->lane);
        lane.velocity = v3_scale(lane.velocity, -1);
        s->host->set_motion(s->physics, s->lane, &lane);
        say(s, "reverse lane", 0);
    }
    if (chance(s, s->plan.edit_chance) || (s->records[0].held_open && chance(s, 0.2)))
        edit(s);
    for (int ball = 0; ball < s->plan.ball_count; ball++) {
        ball_sight sight = sight_of(s, ball);
        if (is_out_of_play(&s->plan, &sight) || chance(s, s->plan.launch_chance / 3))
            place_ball(s, ball);
        if (chance(s, s->records[ball].placed ? 0.6 : s->plan.launch_chance))
            launch_ball(s, ball);
    }
}
