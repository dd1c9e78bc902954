#include "shot.h"

#include "momentum.h"
#include "moves.h"
#include "random.h"
#include "rigid_body.h"

#include <stdio.h>
#include <waygate/waygate.h>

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
        gate.from = on_table(s, v3_scale(plan->along, plan->ends[i + flipped]));
        gate.to = on_table(s, v3_scale(plan->along, plan->ends[i + !flipped]));
        worked(s, wg_entity_create(s->world, NULL, &s->gates[i]));
        worked(s, wg_set_gate(s->world, s->gates[i], &gate));
    }
    worked(s, wg_entity_create(s->world, "Spare", &s->spare_gate));
}

static void set_up(shot *s) {
    s->physics = s->host->create(&s->plan.world);
    s->lane = s->host->add_body(s->physics, &s->plan.lane);
    s->lane_motion = engine_motion(s, s->lane);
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

/* The game may have reversed the lane, or the engine put it to sleep. */
static bool lane_was_jolted(shot *s) {
    wg_motion before = s->lane_motion;
    s->lane_motion = engine_motion(s, s->lane);
    return !v3_equal(before.velocity, s->lane_motion.velocity) ||
           !v3_equal(before.angular_velocity, s->lane_motion.angular_velocity);
}

static void step_and_update(shot *s) {
    const shot_plan *plan = &s->plan;
    bool jolted = lane_was_jolted(s);
    for (int ball = 0; ball < plan->ball_count; ball++) {
        s->records[ball].jolted |= jolted;
        s->records[ball].before = sight_of(s, ball);
        s->records[ball].slept = s->host->is_asleep(s->physics, s->bodies[ball]);
    }
    s->in_step = true;
    s->host->step(s->physics, s->world, plan->seconds);
    s->in_step = false;
    wg_motion lane = engine_motion(s, s->lane);
    for (int ball = 0; ball < plan->ball_count; ball++) {
        ball_record *record = &s->records[ball];
        wg_motion unhindered = flown(s->host, plan, &plan->balls[ball], &record->before.motion);
        record->unhindered = see(plan, &plan->balls[ball], &unhindered, &lane);
        record->stepped = sight_of(s, ball);
        record->flap_impulse = s->host->flap_impulse(s->physics, s->bodies[ball]);
        record->knocked =
            s->host->other_impulse && s->host->other_impulse(s->physics, s->bodies[ball]) > 0;
        record->slept |= s->host->is_asleep(s->physics, s->bodies[ball]);
    }
    if (plan->carrier == MOVED_CARRIER)
        worked(s, wg_move(s->world, s->carrier, lane.position, &lane.rotation));
    s->in_step = true;
    wg_status status = wg_update(s->world, plan->seconds);
    s->in_step = false;
    worked(s, status);
}

static void observe(shot *s) {
    for (int ball = 0; ball < s->plan.ball_count; ball++) {
        ball_record *record = &s->records[ball];
        record->updated = sight_of(s, ball);
        record->asleep = s->host->is_asleep(s->physics, s->bodies[ball]);
        record->slept |= record->asleep;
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
    if (record->flap_impulse > 0)
        printf("    flaps gave it an impulse of %.4g\n", record->flap_impulse);
    print_sight("before", &record->before);
    if (record->flap_impulse > 0)
        print_sight("if free", &record->unhindered);
    print_sight("stepped", &record->stepped);
    if (v3_length(v3_sub(record->updated.center, record->stepped.center)) > 0 ||
        v3_length(v3_sub(record->updated.velocity, record->stepped.velocity)) > 0)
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
    }
    if (!found)
        found = judge_momentum(s->host, &s->plan, s->records, &s->tally->judged);
    for (ball_record *record = s->records; record < s->records + s->plan.ball_count; record++)
        record->placed = record->interrupted = record->jolted = false;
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
