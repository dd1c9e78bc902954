#include "shot.h"

#include "load.h"
#include "simulation.h"

#include <string.h>
#include <waygate/internal/vec.h>

enum {
    TRAIL_FRAMES = 1024,
    LONGEST_STRIDE = 8, /* frames */
    HALVINGS = 12
};

#define REST_SECONDS 2
#define ENCLOSED 0.7 /* in a hole, walls fill half of the view; just inside it, this much */

/* In ball radii. */
#define REST_DRIFT 0.125
#define LANE_HALF_WIDTH 4

typedef struct ball_in_play {
    const level *scene;
    const shot_watcher *watcher;
    ball_view sight;
    double lift; /* from the ball's position up to its centre */
    wg_motion before, now;
    int64_t frame, resting_since;
    wg_vec3 resting_place;
    bool crossed;
    wg_vec3 trail[TRAIL_FRAMES]; /* a ring, by frame */
} ball_in_play;

const char *outcome_name(outcome ending) {
    static const char *const names[] = {"drained", "returned", "stuck",
                                        "escaped", "running",  "backwards"};
    return names[ending];
}

static void take_events(ball_in_play *ball) {
    wg_world *world = ball->sight.world;
    for (wg_event event; wg_poll_event(world, &event, sizeof event);) {
        bool crossed = event.type == WG_EVENT_PASSED && event.crossed;
        ball->crossed |= crossed && event.ball == ball->sight.ball;
        if (!ball->watcher->met_gate || !(crossed || event.type == WG_EVENT_BLOCKED))
            continue;
        const char *name = wg_entity_name(world, event.entity);
        size_t gate = 0;
        while (strcmp(ball->scene->gates[gate], name) != 0)
            gate++;
        ball->watcher->met_gate(ball->watcher->user, gate, crossed);
    }
}

/* A fast ball touches and leaves inside a frame: follow it in from the start, and back from the
 * end. */
static bool touched_drain(const ball_in_play *ball, double seconds) {
    wg_world *world = ball->sight.world;
    wg_vec3 gravity = wg_gravity(world);
    double speed = greater(v3_length(ball->before.velocity), v3_length(ball->now.velocity));
    double reach = 1.1 * ball->sight.radius + 2 * (speed + v3_length(gravity) * seconds) * seconds;
    bool within_reach = false;
    for (size_t i = 0; i < ball->scene->drain_count && !within_reach; i++) {
        wg_entity drain = wg_entity_find(world, ball->scene->drains[i]);
        within_reach = solids_distance(&ball->sight, drain, ball->now.position) < reach;
    }
    flight in = {ball->before.position, ball->before.velocity, gravity, seconds};
    flight back = {ball->now.position, v3_scale(ball->now.velocity, -1), gravity, seconds};
    return within_reach &&
           (solids_drain_first(&ball->sight, in) || solids_drain_first(&ball->sight, back));
}

/* A ball that gravity will bring back down has only jumped. */
static bool is_outside(const ball_in_play *ball) {
    bounds table = ball->scene->table;
    wg_vec3 at = ball->now.position;
    bool jumped = wg_gravity(ball->sight.world).y < 0;
    return at.x < table.low.x || at.x > table.high.x || at.z < table.low.z || at.z > table.high.z ||
           at.y < table.low.y || (at.y > table.high.y && !jumped);
}

static bool has_come_to_rest(ball_in_play *ball) {
    wg_vec3 drift = v3_sub(ball->now.position, ball->resting_place);
    if (v3_length(drift) > REST_DRIFT * ball->sight.radius) {
        ball->resting_place = ball->now.position;
        ball->resting_since = ball->frame;
    }
    return (double)(ball->frame - ball->resting_since) >= REST_SECONDS * ball->scene->given->hz;
}

static bool is_back_in_lane(const ball_in_play *ball) {
    const level *scene = ball->scene;
    wg_vec3 offset = v3_sub(ball->now.position, scene->start);
    wg_vec3 aim = v3_unit(v3(scene->aim.x, 0, scene->aim.z));
    offset.y = 0;
    double ahead = v3_dot(offset, aim);
    return !ball->crossed && ahead <= ball->sight.radius &&
           v3_length(v3_madd(offset, aim, -ahead)) <= LANE_HALF_WIDTH * ball->sight.radius &&
           !solids_between(&ball->sight, scene->start, ball->now.position);
}

static outcome judge(ball_in_play *ball, double seconds) {
    if (touched_drain(ball, seconds))
        return DRAINED;
    if (is_outside(ball))
        return ESCAPED;
    if (!has_come_to_rest(ball))
        return RUNNING;
    return is_back_in_lane(ball) ? RETURNED : STUCK;
}

static wg_vec3 trail_at(const ball_in_play *ball, double frame) {
    size_t whole = (size_t)frame;
    return v3_lerp(ball->trail[whole % TRAIL_FRAMES], ball->trail[(whole + 1) % TRAIL_FRAMES],
                   frame - (double)whole);
}

static bool was_enclosed(const ball_in_play *ball, double frame) {
    return solids_enclosure(&ball->sight, trail_at(ball, frame)) >= ENCLOSED;
}

/* A ball can fly far outside the walls before it leaves their bounds. The hole is where they last
 * stood all round it. */
static wg_vec3 find_hole(const ball_in_play *ball) {
    double oldest = greater((double)(ball->frame - TRAIL_FRAMES + 1), 0);
    double outside = (double)ball->frame;
    double inside = outside;
    do {
        if (inside == oldest)
            return ball->now.position;
        outside = inside;
        inside = greater(inside - clamp((double)ball->frame - inside, 1, LONGEST_STRIDE), oldest);
    } while (!was_enclosed(ball, inside));
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (inside + outside) / 2;
        *(was_enclosed(ball, middle) ? &inside : &outside) = middle;
    }
    return trail_at(ball, inside);
}

static wg_status look(ball_in_play *ball) {
    ball->before = ball->now;
    wg_status status = wg_get_motion(ball->sight.world, ball->sight.ball, &ball->now);
    if (ball->frame == 0)
        ball->lift = ball->scene->start.y - ball->now.position.y;
    ball->now.position.y += ball->lift;
    ball->trail[ball->frame % TRAIL_FRAMES] = ball->now.position;
    return status;
}

static wg_status follow(ball_in_play *ball, simulation *play, shot *fired) {
    const options *given = ball->scene->given;
    wg_status status = look(ball);
    ball->resting_place = ball->now.position;
    while (status == WG_OK && fired->ending == RUNNING && ball->frame < given->frames) {
        ball->frame++;
        status = simulation_step(play, 1 / given->hz);
        if (status != WG_OK || (status = look(ball)) != WG_OK)
            break;
        take_events(ball);
        if (ball->watcher->moved)
            ball->watcher->moved(ball->watcher->user, ball->before.position, ball->now.position);
        fired->ending = judge(ball, 1 / given->hz);
    }
    fired->frames = ball->frame;
    fired->place = fired->ending == ESCAPED ? find_hole(ball) : ball->now.position;
    return status;
}

static wg_status fire(ball_in_play *ball, simulation *play, shot *fired) {
    const level *scene = ball->scene;
    wg_world *world = play->world;
    wg_status status = level_launch(scene, fired->serial, world);
    size_t warnings = wg_warning_count(world);
    if (status == WG_OK)
        status = simulation_start(play, scene->given->native, NULL, NULL);
    if (status == WG_OK)
        status = wg_enable_event(world, WG_EVENT_BLOCKED, true);
    ball->sight = (ball_view){world, wg_first_tagged(world, "ball"), scene->sight.radius,
                              scene->sight.planar};
    if (status == WG_OK)
        status = follow(ball, play, fired);
    fired->warned = wg_warning_count(world) > warnings;
    if (ball->watcher->shows_warnings)
        show_warnings(world, scene->given->inputs[0], &warnings);
    return status;
}

bool shot_fire(const level *scene, uint64_t serial, const shot_watcher *watcher, shot *fired,
               char error[SHOT_ERROR_SIZE]) {
    *fired = (shot){.serial = serial, .ending = RUNNING};
    ball_in_play ball = {.scene = scene, .watcher = watcher};
    simulation play = {.world = wg_world_create()};
    bool done = play.world && fire(&ball, &play, fired) == WG_OK;
    if (!done)
        snprintf(error, SHOT_ERROR_SIZE, "%s", play.world ? wg_error(play.world) : "out of memory");
    simulation_close(&play);
    return done;
}
