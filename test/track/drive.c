#include "drive.h"

#include <math.h>

wg_vec3 point_on(const loop *line, double place) {
    int index = (int)floor(place);
    double share = place - index;
    index = (index % line->count + line->count) % line->count;
    wg_vec3 a = line->points[index];
    wg_vec3 b = line->points[(index + 1) % line->count];
    return AT(a.x + (b.x - a.x) * share, 0, a.z + (b.z - a.z) * share);
}

double place_of_gate(const loop *line, layout plan, int number) {
    return (number + 1.0) * line->count / plan.gates;
}

static wg_vec3 direction(wg_vec3 from, wg_vec3 to) {
    double length = distance_between(from, to);
    return AT((to.x - from.x) / length, 0, (to.z - from.z) / length);
}

/* A sphere faces the next gate, as the manual asks, and a flat gate faces along the road. */
static void lay_gate(wg_world *world, const loop *line, layout plan, int index) {
    static wg_vec3 via[MOST_POINTS];
    double place = place_of_gate(line, plan, index);
    wg_waypoint gate = wg_waypoint_default();
    gate.index = index;
    gate.shape = plan.shape;
    gate.radius = plan.radius;
    gate.forward =
        plan.shape == WG_WAYPOINT_SPHERE
            ? direction(point_on(line, place), point_on(line, place_of_gate(line, plan, index + 1)))
            : direction(point_on(line, place - 0.5), point_on(line, place + 0.5));
    gate.via = via;
    for (int i = (int)place_of_gate(line, plan, index - 1) + 1; plan.via && i < place; i++)
        via[gate.via_count++] = point_on(line, i);
    wg_entity entity = WG_NO_ENTITY;
    ok(world, wg_entity_create(world, NULL, &entity));
    set_position(world, entity, point_on(line, place));
    ok(world, wg_set_waypoint(world, entity, &gate));
}

static void count_events(wg_world *world, layout plan, tally *told) {
    for (wg_event event; wg_poll_event(world, &event, sizeof event);) {
        int number = (event.lap - 1) * plan.gates + event.index;
        if (event.type == WG_EVENT_REACHED) {
            told->reached[number] = event.time;
            told->reaches++;
        } else if (event.type == WG_EVENT_MISSED) {
            told->missed[number] = event.time;
            told->misses++;
        } else if (event.type == WG_EVENT_LAP_COMPLETED) {
            told->lap_times[event.lap - 1] = event.lap_time;
            told->clean[event.lap - 1] = event.clean;
        }
    }
}

tally drive(const loop *line, layout plan, const wg_vec3 *path, int count) {
    course *c = empty_course(NULL);
    EDIT(c, c->player, track, laps, plan.laps);
    ok(c->world, wg_teleport(c->world, c->player, path[0], NULL));
    for (int i = 0; i < plan.gates; i++)
        lay_gate(c->world, line, plan, i);
    if (plan.rules != NO_RACE)
        add_race(c);
    if (plan.rules == SKIPPING_RACE) {
        EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
        EDIT(c, c->race, race, penalty, 1);
    }
    /* One assertion for all frames, because Check writes each one to a file. */
    bool ran = true;
    for (int i = 1; i < count; i++)
        ran = ran && !wg_move(c->world, c->player, path[i], NULL) && !wg_update(c->world, 1);
    ck_assert_msg(ran, "%s", wg_error(c->world));
    tally told = {.end = progress_of(c, c->player)};
    count_events(c->world, plan, &told);
    end_course(c);
    return told;
}
