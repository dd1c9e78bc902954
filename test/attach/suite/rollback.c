/* Rollback in a game that restores its own bodies, while a snapshot restores waygate. */
#include "game.h"

enum {
    SHIPS = 8,
    WAYPOINTS = 4,
    LAPS = 2,
    DEPTH = 8,
    FRAMES = 600,
    MOST_EVENTS = 256
};

typedef struct ship_race {
    test_game *game;
    void *bodies[SHIPS];
    wg_entity ships[SHIPS];
    wg_event events[MOST_EVENTS];
    int event_count;
} ship_race;

typedef struct race_moment {
    wg_motion motions[SHIPS];
    int event_count;
    size_t size;
    char snapshot[8192];
} race_moment;

static void add_course(wg_world *world) {
    const wg_vec3 centers[WAYPOINTS] = {{0, 0, 20}, {20, 5, 20}, {20, 10, 0}, {0, 0, 0}};
    for (int i = 0; i < WAYPOINTS; i++) {
        wg_transform transform = wg_transform_default();
        transform.position = centers[i];
        transform.position.y *= !the_host()->planar;
        wg_waypoint waypoint = wg_waypoint_default();
        waypoint.index = i;
        waypoint.radius = 3;
        wg_entity entity = new_entity(world, NULL, NULL);
        ok(world, wg_set_transform(world, entity, &transform));
        ok(world, wg_set_waypoint(world, entity, &waypoint));
    }
}

static void start_race(ship_race *race) {
    race->game = start_game((wg_vec2){0, 0});
    race->event_count = 0;
    wg_world *world = race->game->world;
    add_course(world);
    for (int i = 0; i < SHIPS; i++) {
        host_body ship = ball_def(RADIUS, 1, (wg_vec2){i - 4, 0}, still);
        ship.shapes[0].sensor = true;
        race->bodies[i] = add_stranger(race->game, ship);
        wg_transform transform = wg_transform_default();
        wg_track track = wg_track_default();
        track.laps = LAPS;
        track.miss_rule = WG_MISS_APPROACH;
        race->ships[i] = new_entity(world, NULL, "racer");
        ok(world, wg_set_transform(world, race->ships[i], &transform));
        ok(world, wg_set_track(world, race->ships[i], &track));
        ok(world, the_host()->bind(world, race->ships[i], race->bodies[i]));
    }
}

/* Ships steer by what waygate tells them, so any state that it restored wrongly shows. */
static void fly(ship_race *race, double throttle) {
    wg_world *world = race->game->world;
    for (int i = 0; i < SHIPS; i++) {
        wg_progress progress;
        ok(world, wg_get_progress(world, race->ships[i], &progress, sizeof progress));
        wg_motion motion = body_motion(race->game, race->bodies[i]);
        wg_vec3 v = motion.velocity;
        wg_vec3 to = progress.direction;
        double speed = throttle * (25 + i);
        motion.velocity = (wg_vec3){v.x + (speed * to.x - v.x) / 8, v.y + (speed * to.y - v.y) / 8,
                                    v.z + (speed * to.z - v.z) / 8};
        the_host()->set_motion(race->game->physics, race->bodies[i], &motion);
    }
    the_host()->step(race->game->physics, world, FRAME);
    ok(world, wg_update(world, FRAME));
    while (wg_poll_event(world, &race->events[race->event_count], sizeof(wg_event)))
        ck_assert_int_lt(++race->event_count, MOST_EVENTS);
}

static void remember(ship_race *race, race_moment *moment) {
    for (int i = 0; i < SHIPS; i++)
        moment->motions[i] = body_motion(race->game, race->bodies[i]);
    moment->event_count = race->event_count;
    wg_world *world = race->game->world;
    ok(world, wg_snapshot(world, moment->snapshot, sizeof moment->snapshot, &moment->size));
}

static void restore_bodies(ship_race *race, const race_moment *moment) {
    for (int i = 0; i < SHIPS; i++)
        the_host()->set_motion(race->game->physics, race->bodies[i], &moment->motions[i]);
}

static void roll_back(ship_race *race, const race_moment *moment, bool bodies_first) {
    if (bodies_first)
        restore_bodies(race, moment);
    ok(race->game->world, wg_restore(race->game->world, moment->snapshot, moment->size));
    if (!bodies_first)
        restore_bodies(race, moment);
    race->event_count = moment->event_count;
}

static void assert_same_race(const ship_race *a, const ship_race *b) {
    ck_assert_int_eq(a->event_count, b->event_count);
    int laps = 0;
    for (int i = 0; i < a->event_count; i++) {
        const wg_event *x = &a->events[i], *y = &b->events[i];
        ck_assert(x->type == y->type && x->player == y->player && x->index == y->index);
        ck_assert(x->frame == y->frame && x->time == y->time && x->lap_time == y->lap_time);
        laps += x->type == WG_EVENT_LAP_COMPLETED;
    }
    ck_assert_int_eq(laps, SHIPS * LAPS);

    for (int i = 0; i < SHIPS; i++) {
        wg_vec3 ends[] = {body_motion(a->game, a->bodies[i]).position,
                          body_motion(b->game, b->bodies[i]).position};
        ck_assert_mem_eq(&ends[0], &ends[1], sizeof *ends);
        for (int split = 0; split < LAPS * WAYPOINTS; split++) {
            int lap = 1 + split / WAYPOINTS, index = split % WAYPOINTS;
            double x, y;
            ok(a->game->world, wg_get_split(a->game->world, a->ships[i], lap, index, &x));
            ok(b->game->world, wg_get_split(b->game->world, b->ships[i], lap, index, &y));
            ck_assert_double_eq(x, y);
        }
    }
}

/* Each frame is first flown on a wrong guess at the input, as netcode does, so laps end in
 * futures that are then taken back. _i picks whether the game or waygate restores first. */
START_TEST(eight_ships_roll_back_eight_frames_on_every_frame) {
    static ship_race straight, rolled;
    static race_moment confirmed;
    start_race(&straight);
    start_race(&rolled);
    for (int frame = 0; frame < FRAMES; frame++) {
        fly(&straight, 1);

        remember(&rolled, &confirmed);
        for (int ahead = 0; ahead < DEPTH; ahead++)
            fly(&rolled, 1.5);
        roll_back(&rolled, &confirmed, _i);
        fly(&rolled, 1);
    }
    assert_same_race(&straight, &rolled);
    end_game(straight.game);
    end_game(rolled.game);
}
END_TEST

START_TEST(rolling_back_before_a_pass_opens_the_gate_again) {
    test_game *game = start_game((wg_vec2){0, 0});
    wg_entity gate = add_lane_gate(game, WG_BALLS_EACH);
    test_ball *resting = add_ball(game, (wg_vec2){-0.5, -3}, (wg_vec2){0, 0});
    test_ball *flying = add_ball(game, (wg_vec2){0.5, 1}, (wg_vec2){0, -12});
    play(game, 1);
    wg_vec2 position = position_of(game, flying), velocity = velocity_of(game, flying);
    char snapshot[4096];
    size_t size;
    ok(game->world, wg_snapshot(game->world, snapshot, sizeof snapshot, &size));

    for (int round = 1; round <= 3; round++) {
        play(game, DEPTH);
        ck_assert_int_eq(flying->crossings, round);
        ck_assert_double_eq(velocity_of(game, flying).z, -12);
        place(game, flying->body, position, velocity);
        ok(game->world, wg_restore(game->world, snapshot, size));
        ck_assert(is_shut(game, gate, resting) && !is_shut(game, gate, flying));
    }
    ck_assert_int_eq(resting->passes, 1);
    end_game(game);
}
END_TEST

START_TEST(rolling_back_to_a_shut_gate_shuts_it_again) {
    test_game *game = start_game((wg_vec2){0, 0});
    add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, -2}, (wg_vec2){0, 0});
    play(game, 1);
    char snapshot[4096];
    size_t size;
    ok(game->world, wg_snapshot(game->world, snapshot, sizeof snapshot, &size));
    teleport(game, ball, (wg_vec2){0, 5}, (wg_vec2){0, 0});
    play(game, 1);

    ok(game->world, wg_restore(game->world, snapshot, size));
    ck_assert_double_eq(position_of(game, ball).z, 5); /* the body is the game's to restore */
    place(game, ball->body, (wg_vec2){0, -2}, (wg_vec2){0, reachable(600, FRAME)});
    play(game, 2);
    ck_assert_double_lt(position_of(game, ball).z, 0);
    ck_assert_int_eq(ball->passes, 1);
    end_game(game);
}
END_TEST

void add_rollback_tests(TCase *tests) {
    tcase_add_loop_test(tests, eight_ships_roll_back_eight_frames_on_every_frame, 0, 2);
    tcase_add_test(tests, rolling_back_before_a_pass_opens_the_gate_again);
    tcase_add_test(tests, rolling_back_to_a_shut_gate_shuts_it_again);
}
