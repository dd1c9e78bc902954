#include "course.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const wg_backend *any_backend(int index) {
    return index ? backend_at(index - 1) : NULL;
}

course *empty_course(const wg_backend *backend) {
    course *c = calloc(1, sizeof *c);
    if (!c)
        abort();
    c->world = new_world(backend);
    c->player = add_racer(c, "Player", "player", AT(0, 0, 0));
    return c;
}

course *straight_course(const wg_backend *backend) {
    course *c = empty_course(backend);
    for (int i = 0; i < 3; i++)
        add_gate(c, i, WG_WAYPOINT_SPHERE, AT(0, 0, 10.0 * (i + 1)));
    return c;
}

void end_course(course *c) {
    wg_world_destroy(c->world);
    free(c);
}

void set_position(wg_world *world, wg_entity entity, wg_vec3 position) {
    wg_transform transform = wg_transform_default();
    transform.position = position;
    ok(world, wg_set_transform(world, entity, &transform));
}

wg_entity add_racer(course *c, const char *name, const char *tag, wg_vec3 position) {
    wg_entity racer = new_entity(c->world, name, tag);
    set_position(c->world, racer, position);
    wg_track track = wg_track_default();
    ok(c->world, wg_set_track(c->world, racer, &track));
    return racer;
}

wg_entity add_gate(course *c, int index, wg_waypoint_shape shape, wg_vec3 center) {
    char name[32];
    (void)snprintf(name, sizeof name, "Gate%d", c->gate_count);
    wg_entity gate = new_entity(c->world, name, "waypoint");
    set_position(c->world, gate, center);
    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.index = index;
    waypoint.shape = shape;
    waypoint.radius = 1;
    ok(c->world, wg_set_waypoint(c->world, gate, &waypoint));
    wg_renderable renderable = wg_renderable_default();
    ok(c->world, wg_set_renderable(c->world, gate, &renderable));
    ck_assert_int_lt(c->gate_count, MAX_GATES);
    c->gates[c->gate_count++] = gate;
    return gate;
}

wg_entity add_ring(course *c, int index, wg_vec3 center, wg_vec3 forward, double radius) {
    wg_entity gate = add_gate(c, index, WG_WAYPOINT_RING, center);
    EDIT(c, gate, waypoint, forward, forward);
    EDIT(c, gate, waypoint, radius, radius);
    return gate;
}

void set_via(course *c, wg_entity gate, const wg_vec3 *via, int count) {
    wg_waypoint waypoint = waypoint_of(c, gate);
    waypoint.via = via;
    waypoint.via_count = (size_t)count;
    ok(c->world, wg_set_waypoint(c->world, gate, &waypoint));
}

void add_race(course *c) {
    c->race = new_entity(c->world, "Race", NULL);
    wg_race race = wg_race_default();
    ok(c->world, wg_set_race(c->world, c->race, &race));
}

course *straight_race(const wg_backend *backend) {
    course *c = empty_course(backend);
    for (int i = 0; i < 3; i++)
        add_ring(c, i, AT(0, 0, 100.0 * (i + 1)), AT(0, 0, 1), 5);
    add_race(c);
    return c;
}

wg_vec3 on_circle(double laps) {
    return AT(100 - 100 * cos(2 * PI * laps), 0, 100 * sin(2 * PI * laps));
}

course *round_race(const wg_backend *backend, int laps) {
    course *c = empty_course(backend);
    const wg_vec3 facings[] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}};
    for (int i = 0; i < 4; i++)
        add_ring(c, i, on_circle((i + 1) % 4 / 4.0), facings[i], 5);
    EDIT(c, c->player, track, laps, laps);
    add_race(c);
    return c;
}

wg_entity add_rival(course *c, const char *name, wg_vec3 position) {
    wg_entity rival = add_racer(c, name, "racer", position);
    EDIT(c, rival, track, laps, track_of(c, c->player).laps);
    return rival;
}

void add_body(course *c, wg_entity entity, wg_vec3 velocity) {
    wg_physics physics = wg_physics_default();
    physics.velocity = velocity;
    ok(c->world, wg_set_physics(c->world, entity, &physics));
}

static void tell(course *c, const wg_event *event) {
    char what[32] = "done";
    if (event->type == WG_EVENT_LAP_COMPLETED)
        (void)snprintf(what, sizeof what, "lap%d", event->lap);
    else if (event->type == WG_EVENT_PLACE_CHANGED)
        (void)snprintf(what, sizeof what, "p%d", event->place);
    else if (event->type == WG_EVENT_WRONG_WAY_CHANGED)
        (void)snprintf(what, sizeof what, "%s", event->wrong_way ? "wrong" : "right");
    else if (event->type != WG_EVENT_TRACK_COMPLETED)
        (void)snprintf(what, sizeof what, "%c%d", event->type == WG_EVENT_REACHED ? 'r' : 'm',
                       event->index);
    bool is_rival = event->player != c->player;
    size_t used = strlen(c->story);
    (void)snprintf(c->story + used, sizeof c->story - used, "%s%s%s%s", used ? " " : "",
                   is_rival ? wg_entity_name(c->world, event->player) : "", is_rival ? ":" : "",
                   what);
}

const char *story(course *c) {
    c->event_count = 0;
    c->story[0] = '\0';
    for (wg_event event; wg_poll_event(c->world, &event, sizeof event);) {
        ck_assert_int_lt(c->event_count, MAX_EVENTS);
        tell(c, &event);
        c->events[c->event_count++] = event;
    }
    return c->story;
}

const char *run_frames(course *c, int frames, double seconds) {
    for (int i = 0; i < frames; i++)
        ok(c->world, wg_step(c->world, seconds));
    return story(c);
}

const char *fly(course *c, wg_entity racer, wg_vec3 to) {
    ok(c->world, wg_move(c->world, racer, to, NULL));
    return run_frames(c, 1, 1);
}

const char *jump(course *c, wg_entity racer, wg_vec3 to) {
    ok(c->world, wg_teleport(c->world, racer, to, NULL));
    return run_frames(c, 1, 1);
}

void glide(course *c, wg_entity entity, wg_vec3 to) {
    ok(c->world, wg_move(c->world, entity, to, NULL));
}

int place_of(course *c, wg_entity racer) {
    int32_t place = 0;
    ok(c->world, wg_get_place(c->world, racer, &place));
    return place;
}

void reload(course *c) {
    char *text = NULL;
    size_t length = 0;
    ok(c->world, wg_save_memory(c->world, &text, &length));
    ok(c->world, wg_load_memory(c->world, text, length, NULL));
    wg_free(text);
}

wg_quat turn_about(wg_vec3 axis, double angle) {
    double s = sin(angle / 2);
    return (wg_quat){axis.x * s, axis.y * s, axis.z * s, cos(angle / 2)};
}

wg_waypoint waypoint_of(course *c, wg_entity gate) {
    wg_waypoint waypoint;
    ok(c->world, wg_get_waypoint(c->world, gate, &waypoint));
    return waypoint;
}

wg_track track_of(course *c, wg_entity racer) {
    wg_track track;
    ok(c->world, wg_get_track(c->world, racer, &track));
    return track;
}

wg_progress progress_of(course *c, wg_entity racer) {
    wg_progress progress;
    ok(c->world, wg_get_progress(c->world, racer, &progress, sizeof progress));
    return progress;
}

wg_waypoint_state state_of(course *c, wg_entity gate, wg_entity racer) {
    wg_look look;
    ok(c->world, wg_get_look(c->world, gate, racer, &look, sizeof look));
    return look.state;
}

double split_of(course *c, wg_entity racer, int lap, int index) {
    double seconds = 0;
    ok(c->world, wg_get_split(c->world, racer, lap, index, &seconds));
    return seconds;
}

double lap_time_of(course *c, wg_entity racer, int lap) {
    double seconds = 0;
    ok(c->world, wg_get_lap_time(c->world, racer, lap, &seconds));
    return seconds;
}

void expect_at(int line, const char *told, const char *wanted) {
    ck_assert_msg(!strcmp(told, wanted), "line %d: \"%s\", expected \"%s\"", line, told, wanted);
}

void near_at(int line, double value, double wanted, double tolerance) {
    ck_assert_msg(fabs(value - wanted) <= tolerance, "line %d: %.17g, expected %.17g", line, value,
                  wanted);
}

void vector_at(int line, wg_vec3 value, wg_vec3 wanted) {
    ck_assert_msg(distance_between(value, wanted) <= 1e-9,
                  "line %d: (%g, %g, %g), expected (%g, %g, %g)", line, value.x, value.y, value.z,
                  wanted.x, wanted.y, wanted.z);
}

double distance_between(wg_vec3 a, wg_vec3 b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

wg_vec3 rotated(wg_quat q, wg_vec3 v) {
    return AT((1 - 2 * (q.y * q.y + q.z * q.z)) * v.x + 2 * (q.x * q.y - q.z * q.w) * v.y +
                  2 * (q.x * q.z + q.y * q.w) * v.z,
              2 * (q.x * q.y + q.z * q.w) * v.x + (1 - 2 * (q.x * q.x + q.z * q.z)) * v.y +
                  2 * (q.y * q.z - q.x * q.w) * v.z,
              2 * (q.x * q.z - q.y * q.w) * v.x + 2 * (q.y * q.z + q.x * q.w) * v.y +
                  (1 - 2 * (q.x * q.x + q.y * q.y)) * v.z);
}
