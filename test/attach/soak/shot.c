#include "shot.h"

#include "random.h"
#include "vector.h"

#include <stdio.h>
#include <waygate/waygate.h>

typedef struct shot {
    const host_engine *host;
    shot_plan plan;
    uint64_t random;
    bool verbose, failed, in_step;
    soak_tally *tally;

    void *physics, *lane, *bodies[MOST_BALLS];
    wg_world *world;
    wg_entity carrier, gates[MOST_GATES], spare_gate, balls[MOST_BALLS];
    ball_record records[MOST_BALLS];
} shot;

/* Whether the call worked. Only a call from a callback may find the engine locked. */
static bool worked(shot *s, wg_status status) {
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

static wg_motion motion_of(const shot *s, void *body) {
    wg_motion motion;
    s->host->get_motion(s->physics, body, &motion);
    return motion;
}

static ball_sight sight_of(const shot *s, int ball) {
    wg_motion lane = motion_of(s, s->lane), motion = motion_of(s, s->bodies[ball]);
    return see(&s->plan, &s->plan.balls[ball], &motion, &lane);
}

/* Anywhere in the lane; or standing on the row, as a character is spawned; or close to it. */
static wg_motion draw_place(shot *s, int index) {
    const shot_plan *plan = &s->plan;
    const ball_plan *ball = &plan->balls[index];
    wg_motion lane = motion_of(s, s->lane), motion = {0};
    double heading = chance(s, 0.3) ? 0 : random_between(&s->random, 0, 6.283);
    motion.rotation = composed(lane.rotation, turn_about((wg_vec3){0, 1, 0}, heading));
    double wide = plan->wall_thickness > 0 ? plan->half_width - ball->reach : 2 * plan->half_width;
    wg_vec3 center = {random_between(&s->random, -wide, wide), plan->ball_height, 0};
    center.z = random_between(&s->random, -1, 1) * (plan->half_length - ball->reach);
    if (chance(s, 0.5)) {
        ball_sight upright = see(plan, ball, &motion, &lane);
        double side = chance(s, 0.3) ? upright.side - upright.lowest
                                     : plan->world.unit * random_between(&s->random, -3, 3);
        center.z = (side - center.x * plan->normal.x) / plan->normal.z;
    }
    motion.position = minus(point_on(&lane, center), rotated(motion.rotation, ball->center));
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
    wg_vec3 way = minus(scaled(plan->along, aim), sight.center);
    way.y = 0;
    double speed = plan->top_speed * random_magnitude(&s->random, 0.05, 1);
    wg_motion lane = motion_of(s, s->lane), motion = sight.motion;
    motion.velocity = plus(velocity_at(&lane, motion.position),
                           rotated(lane.rotation, scaled(way, speed / norm(way))));
    say(s, "launch ball", ball);
    if (chance(s, 0.3)) {
        worked(s, wg_set_velocity(s->world, s->balls[ball], motion.velocity));
        return;
    }
    if (!isinf(plan->balls[ball].body.inertia))
        motion.angular_velocity =
            rotated(lane.rotation, (wg_vec3){0, random_between(&s->random, -10, 10), 0});
    s->host->set_motion(s->physics, s->bodies[ball], &motion);
}

static void note_lifting(shot *s, int ball) {
    ball_record *record = &s->records[ball];
    double lowest = sight_of(s, ball).lowest;
    record->must_wake = record->asleep && fabs(lowest) < s->plan.world.unit / 20 &&
                        record->gates[0].shut && !record->spared && !record->overlapping &&
                        !s->plan.balls[ball].filtered && norm(s->plan.world.gravity) > 0;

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

static void let_through(shot *s, int ball) {
    for (int gate = 0; gate < s->plan.gate_count; gate++)
        if (!worked(s, wg_gate_let_through(s->world, s->gates[gate], s->balls[ball])))
            return;
    say(s, "let through ball", ball);
    note_lifting(s, ball);
    ball_record *record = &s->records[ball];
    record->spared = record->let_through = true;
    record->let_from = sight_of(s, ball).lowest;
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

static void edit_from_callback(void *data) {
    shot *s = data;
    if (!s->in_step || !chance(s, 0.05))
        return;
    s->tally->callback_edits++;
    edit(s);
}

static wg_vec2 on_table(const shot *s, wg_vec3 point) {
    if (s->plan.carrier == NO_CARRIER)
        point = point_on(&s->plan.lane.motion, point);
    return (wg_vec2){point.x, point.z};
}

static void add_gates(shot *s) {
    const shot_plan *plan = &s->plan;
    if (plan->carrier != NO_CARRIER)
        worked(s, wg_entity_create(s->world, "Lane", &s->carrier));
    wg_transform pose = wg_transform_default();
    pose.position = plan->lane.motion.position;
    pose.rotation = plan->lane.motion.rotation;
    if (plan->carrier == MOVED_CARRIER)
        worked(s, wg_set_transform(s->world, s->carrier, &pose));
    if (plan->carrier == BOUND_CARRIER)
        worked(s, s->host->bind(s->world, s->carrier, s->lane));

    wg_gate gate = plan->gate;
    gate.rule = plan->shape_rule ? WG_RULE_SHAPE : WG_RULE_STRIP;
    gate.carrier = s->carrier;
    wg_vec2 origin = on_table(s, (wg_vec3){0}), ahead = on_table(s, (wg_vec3){0, 0, -1});
    gate.pass_dir = (wg_vec2){ahead.x - origin.x, ahead.z - origin.z};
    for (int i = 0; i < plan->gate_count; i++) {
        int flipped = random_below(&s->random, 2);
        gate.from = on_table(s, scaled(plan->along, plan->ends[i + flipped]));
        gate.to = on_table(s, scaled(plan->along, plan->ends[i + !flipped]));
        worked(s, wg_entity_create(s->world, NULL, &s->gates[i]));
        worked(s, wg_set_gate(s->world, s->gates[i], &gate));
    }
    worked(s, wg_entity_create(s->world, "Spare", &s->spare_gate));
}

static void set_up(shot *s) {
    s->physics = s->host->create(&s->plan.world);
    s->lane = s->host->add_body(s->physics, &s->plan.lane);
    s->world = wg_world_create();
    worked(s, s->host->attach(s->physics, s->world));
    worked(s, s->host->filter_flaps(s->world));
    add_gates(s);
    for (int i = 0; i < s->plan.ball_count; i++) {
        host_body def = s->plan.balls[i].body;
        def.motion = draw_place(s, i);
        s->bodies[i] = s->host->add_body(s->physics, &def);
        worked(s, wg_entity_create(s->world, NULL, &s->balls[i]));
        worked(s, wg_add_tag(s->world, s->balls[i], "ball"));
        worked(s, s->host->bind(s->world, s->balls[i], s->bodies[i]));
        s->records[i].placed = true;
        s->records[i].jolted = s->plan.carrier == MOVED_CARRIER;
    }
    if (s->plan.callback_edits)
        s->host->listen(s->physics, edit_from_callback, s);
}

/* What a game does between wg_update and its next step. A lift turns back now and then. */
static void act(shot *s) {
    if (s->plan.lane.type == WG_KINEMATIC && chance(s, 2 * s->plan.seconds)) {
        wg_motion lane = motion_of(s, s->lane);
        lane.velocity = scaled(lane.velocity, -1);
        s->host->set_motion(s->physics, s->lane, &lane);
        say(s, "reverse lane", 0);
        for (int ball = 0; ball < s->plan.ball_count; ball++)
            s->records[ball].jolted = true;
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

static void step_and_update(shot *s) {
    const shot_plan *plan = &s->plan;
    for (int ball = 0; ball < plan->ball_count; ball++) {
        s->records[ball].before = sight_of(s, ball);
        s->records[ball].slept = s->host->is_asleep(s->physics, s->bodies[ball]);
    }
    s->in_step = true;
    s->host->step(s->physics, s->world, plan->seconds);
    s->in_step = false;
    wg_motion lane = motion_of(s, s->lane);
    for (int ball = 0; ball < plan->ball_count; ball++) {
        ball_record *record = &s->records[ball];
        wg_motion unhindered = flown(plan, &plan->balls[ball], &record->before.motion);
        record->unhindered = see(plan, &plan->balls[ball], &unhindered, &lane);
        record->stepped = sight_of(s, ball);
    }
    if (plan->carrier == MOVED_CARRIER)
        worked(s, wg_move(s->world, s->carrier, lane.position, &lane.rotation));
    s->in_step = true;
    wg_status status = wg_update(s->world, plan->seconds);
    s->in_step = false;
    worked(s, status);
}

/* The least distance between two points that move in straight lines. */
static double closest_approach(wg_vec3 apart_before, wg_vec3 apart_after) {
    wg_vec3 change = minus(apart_after, apart_before);
    double share = fmin(1, fmax(0, -dot(apart_before, change) / dot(change, change)));
    return norm(plus(apart_before, scaled(change, share)));
}

static bool came_near(const shot *s, int first, int second) {
    const ball_record *a = &s->records[first], *b = &s->records[second];
    double near = s->plan.balls[first].reach + s->plan.balls[second].reach + s->plan.world.unit / 2;
    wg_vec3 apart = minus(a->before.center, b->before.center);
    return b->interrupted ||
           closest_approach(apart, minus(a->stepped.center, b->stepped.center)) < near ||
           closest_approach(apart, minus(a->unhindered.center, b->unhindered.center)) < near;
}

static void observe(shot *s) {
    for (int ball = 0; ball < s->plan.ball_count; ball++) {
        ball_record *record = &s->records[ball];
        record->updated = sight_of(s, ball);
        record->asleep = s->host->is_asleep(s->physics, s->bodies[ball]);
        record->slept |= record->asleep;
        record->alone = true;
        for (int other = 0; other < s->plan.ball_count; other++)
            record->alone &= other == ball || !came_near(s, ball, other);
        for (int gate = 0; gate < s->plan.gate_count; gate++) {
            gate_record *latch = &record->gates[gate];
            latch->was_shut = latch->shut;
            latch->passes = 0;
            worked(s, wg_get_latch(s->world, s->gates[gate], s->balls[ball], &latch->shut));
        }
    }
    for (wg_event event; wg_poll_event(s->world, &event, sizeof event);)
        for (int ball = 0; ball < s->plan.ball_count; ball++)
            for (int gate = 0; gate < s->plan.gate_count; gate++)
                if (event.ball == s->balls[ball] && event.entity == s->gates[gate]) {
                    s->records[ball].gates[gate].passes++;
                    s->tally->passes++;
                }
}

static void print_record(const shot *s, int ball) {
    const ball_record *record = &s->records[ball];
    printf("  ball %d%s%s:", ball, record->asleep ? ", asleep" : "",
           record->spared        ? ", let through"
           : record->overlapping ? ", may overlap"
                                 : "");
    for (const gate_record *gate = record->gates; gate < record->gates + s->plan.gate_count; gate++)
        printf(" %s%s%s", gate->was_shut == gate->shut ? "" : "now ", gate->shut ? "shut" : "open",
               gate->passes ? " (passed)" : "");
    putchar('\n');
    print_sight("before", &record->before);
    print_sight("stepped", &record->stepped);
    if (norm(minus(record->updated.center, record->stepped.center)) > 0 ||
        norm(minus(record->updated.velocity, record->stepped.velocity)) > 0)
        print_sight("updated", &record->updated);
}

static fault play_step(shot *s) {
    act(s);
    step_and_update(s);
    observe(s);
    fault found = s->failed ? CALL_FAILED : NO_FAULT;
    for (int ball = 0; ball < s->plan.ball_count && !found; ball++) {
        ball_record *record = &s->records[ball];
        if (s->verbose)
            print_record(s, ball);
        found = judge(s->host, &s->plan, &s->plan.balls[ball], record, &s->tally->judged);
        record->placed = record->interrupted = record->jolted = false;
    }
    return found;
}

fault shoot(const host_engine *host, uint64_t seed, bool verbose, soak_tally *tally) {
    shot s = {.host = host, .random = seed, .verbose = verbose, .tally = tally};
    s.plan = draw_plan(host, &s.random);
    if (verbose)
        print_plan(&s.plan);
    set_up(&s);
    fault found = s.failed ? CALL_FAILED : NO_FAULT;
    for (int step = 1; step <= s.plan.steps && !found; step++) {
        if (verbose)
            printf("step %d\n", step);
        found = play_step(&s);
        tally->steps++;
    }
    if (s.plan.callback_edits)
        host->listen(s.physics, NULL, NULL);
    wg_world_destroy(s.world);
    host->destroy(s.physics);
    tally->shots++;
    tally->faults[found]++;
    return found;
}
