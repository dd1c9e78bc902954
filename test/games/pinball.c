#include "pinball.h"

#include "play.h"

static cpVect position_of(const pinball *state, int index) {
    return cpBodyGetPosition(state->balls[index].body);
}

static void place_ball(pinball *state, cpVect position, cpVect velocity) {
    ok(state->world, wg_teleport(state->world, state->balls[0].entity,
                                 (wg_vec3){position.x, 0, position.y}, NULL));
    cpBodySetVelocity(state->balls[0].body, velocity);
}

static pinball *start_with_ball(void) {
    pinball *state = start_game(&pinball_game, 1, NULL);
    run_for(0.5);
    ck_assert_int_eq(state->ball_count, 1);
    return state;
}

START_TEST(the_plunger_launches_through_the_shooter_gate) {
    pinball *state = start_with_ball();
    hold(_i == 0 ? SDL_SCANCODE_SPACE : SDL_SCANCODE_DOWN, 1.2);
    ck_assert_double_eq_tol(plunger_pull(&state->table), 1, 1e-9);
    ck_assert_int_eq(printed("passed"), 0);
    run_for(1);
    ck_assert_int_eq(printed("pinballGate.passed Shooter Ball_1"), 1);
    ck_assert_int_ge(state->score, 500);
    stop_game();
}
END_TEST

START_TEST(a_weak_launch_comes_back_for_another_try) {
    start_with_ball();
    tap(SDL_SCANCODE_SPACE);
    run_for(6);
    ck_assert_int_eq(printed("passed") + printed("drained"), 0);
    hold(SDL_SCANCODE_SPACE, 1);
    run_for(1);
    ck_assert_int_eq(printed("passed Shooter Ball_1"), 1);
    stop_game();
}
END_TEST

START_TEST(each_flipper_answers_its_own_keys) {
    static const SDL_Scancode keys[] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_A,
                                        SDL_SCANCODE_D};
    int side = _i % 2;
    pinball *state = start_with_ball();
    segment rest = flipper_span(&state->table, side);
    place_ball(state, cpvadd(cpvlerp(rest.a, rest.b, 0.7), cpv(0, -0.9)), cpvzero);
    hold(keys[_i], 0.3);
    ck_assert_double_lt(position_of(state, 0).y, 6);
    ck_assert_double_lt(flipper_span(&state->table, side).b.y, rest.a.y);
    ck_assert_double_eq_tol(flipper_span(&state->table, !side).b.y, rest.b.y, 1e-9);
    run_for(0.2);
    ck_assert_double_eq_tol(flipper_span(&state->table, side).b.y, rest.b.y, 1e-9);
    stop_game();
}
END_TEST

START_TEST(a_ball_from_the_right_inlane_can_be_flipped_up_the_orbit) {
    pinball *state = start_with_ball();
    for (int wait = 0; wait < 40; wait++) {
        place_ball(state, cpv(4.5, 11.4), cpv(-8, 4.5));
        run_for(wait * TICK);
        hold(SDL_SCANCODE_RIGHT, 0.2);
        for (int i = 0; i < TICKS_PER_SECOND && position_of(state, 0).y < 12; i++)
            run_for(TICK);
        place_ball(state, cpv(0, 0), cpvzero);
        run_for(0.1);
    }
    ck_assert_int_ge(printed("passed Orbit Ball_1"), 2);
    stop_game();
}
END_TEST

/* The lifted case shows that it is the gate that turns the ball away. */
START_TEST(the_shooter_gate_turns_a_ball_away_unless_it_is_lifted) {
    bool lifted = _i;
    pinball *state = start_with_ball();
    if (lifted)
        tap(SDL_SCANCODE_G);
    place_ball(state, cpv(2, -19.05), cpv(50, 6));
    run_for(0.6);
    ck_assert_int_eq(position_of(state, 0).x > SHOOTER_LEFT, lifted);
    stop_game();
}
END_TEST

START_TEST(four_lanes_start_multiball) {
    pinball *state = start_with_ball();
    for (int lane = 0; lane < LANES; lane++) {
        ck_assert_int_eq(printed("multiball"), 0);
        place_ball(state, cpvadd(state->table.lanes[lane].a, cpv(1, -1.5)), cpv(0, 10));
        run_for(0.25);
    }
    ck_assert_int_eq(printed("pinballGate.passed Lane_"), LANES);
    ck_assert_int_eq(printed("multiball.started"), 1);
    ck_assert_int_eq(state->score, 4 * 500 + 10000);
    run_for(2);
    ck_assert_int_eq(printed("passed Shooter Ball_2"), 1); /* with no key pressed */
    stop_game();
}
END_TEST

START_TEST(three_drains_end_the_game_and_return_starts_another) {
    pinball *state = start_with_ball();
    for (int turn = 1; turn <= BALLS_PER_GAME; turn++) {
        ck_assert_int_eq(printed("game.over"), 0);
        place_ball(state, cpv(0, 12), cpvzero);
        run_for(1.5);
        ck_assert_int_eq(printed("ball.drained"), turn);
    }
    ck_assert_int_eq(printed("game.over 0"), 1);
    tap(SDL_SCANCODE_M);
    ck_assert_int_eq(state->ball_count, 0);
    tap(SDL_SCANCODE_RETURN);
    ck_assert_int_eq(state->ball_count, 1);
    ck_assert_int_eq(state->turn, 1);
    stop_game();
}
END_TEST

START_TEST(pause_self_play_and_quit) {
    pinball *state = start_with_ball();
    tap(SDL_SCANCODE_P);
    uint64_t frame = wg_frame(state->world);
    tap(SDL_SCANCODE_TAB);
    run_for(3);
    ck_assert_uint_eq(wg_frame(state->world), frame);
    tap(SDL_SCANCODE_P);
    run_for(0.2);
    ck_assert(playing.down[SDL_SCANCODE_SPACE]);
    tap(SDL_SCANCODE_TAB);
    run_for(TICK);
    ck_assert(!playing.down[SDL_SCANCODE_SPACE]);
    ck_assert(!playing.quit);
    tap(SDL_SCANCODE_ESCAPE);
    ck_assert(playing.quit);
    stop_game();
}
END_TEST

START_TEST(a_shut_gate_is_drawn_red) {
    start_with_ball();
    int before = pixels_like(RED);
    hold(SDL_SCANCODE_SPACE, 1);
    run_for(1);
    ck_assert_int_gt(pixels_like(RED), before + 100);
    stop_game();
}
END_TEST

static bool on_table(cpVect position) {
    if (position.y < ARCH_CENTER.y)
        return cpvdist(position, ARCH_CENTER) < ARCH_RADIUS;
    return position.x > TABLE_LEFT && position.x < TABLE_RIGHT &&
           (position.y < TABLE_BOTTOM - 0.5 || fabs(position.x) < 4 || position.x > SHOOTER_LEFT);
}

typedef struct history {
    wg_entity entity;
    cpVect anchor; /* where it was when it last got somewhere */
    double since;
    bool launched;
} history;

static void watch(history *seen, const ball *watched) {
    cpVect position = cpBodyGetPosition(watched->body);
    double now = playing.log.time;
    if (seen->entity != watched->entity)
        *seen = (history){watched->entity, position, now, false};
    if (cpvdist(position, seen->anchor) > 2) {
        seen->anchor = position;
        seen->since = now;
    }
    bool in_lane = position.x > SHOOTER_LEFT;
    seen->launched |= position.x < 7;
    const char *fault = !on_table(position)                        ? "left the table"
                        : now - seen->since > 6                    ? "is stuck"
                        : in_lane && seen->launched                ? "is back in the shooter lane"
                        : in_lane && position.y > TABLE_BOTTOM - 1 ? "is under the plunger"
                                                                   : NULL;
    if (fault)
        ck_abort_msg("at %.2f s a ball %s at %.2f, %.2f", now, fault, position.x, position.y);
}

static void mash_keys(uint32_t *random) {
    static const SDL_Scancode keys[] = {SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_DOWN};
    for (int i = 0; i < COUNT(keys); i++)
        if (next_random(random) < 0.03F)
            push_key(keys[i], !playing.down[keys[i]]);
}

/* Odd seeds keep the table as full as it gets, and half of all seeds add a clumsy player. */
START_TEST(balls_neither_stick_nor_escape) {
    pinball *state = start_game(&pinball_game, (uint32_t)_i, NULL);
    history seen[MAX_BALLS] = {0};
    uint32_t random = (uint32_t)_i;
    tap(SDL_SCANCODE_TAB);
    for (int tick = 0; tick < 300 * TICKS_PER_SECOND; tick++) {
        if (_i % 2 && tick % 60 == 0)
            hold(SDL_SCANCODE_M, 0);
        if (_i % 4 >= 2)
            mash_keys(&random);
        run_for(TICK);
        for (int i = 0; i < state->ball_count; i++)
            watch(&seen[i], &state->balls[i]);
    }
    ck_assert_int_gt(printed("ball.drained"), 3);
    ck_assert_int_gt(printed("passed Lane_"), 0);
    ck_assert_uint_eq(wg_warning_count(state->world), 0);
    stop_game();
}
END_TEST

void add_tests(TCase *tests) {
    const char *seeds = SDL_getenv("PINBALL_SEEDS");
    tcase_add_loop_test(tests, the_plunger_launches_through_the_shooter_gate, 0, 2);
    tcase_add_test(tests, a_weak_launch_comes_back_for_another_try);
    tcase_add_loop_test(tests, each_flipper_answers_its_own_keys, 0, 4);
    tcase_add_loop_test(tests, the_shooter_gate_turns_a_ball_away_unless_it_is_lifted, 0, 2);
    tcase_add_test(tests, a_ball_from_the_right_inlane_can_be_flipped_up_the_orbit);
    tcase_add_test(tests, four_lanes_start_multiball);
    tcase_add_test(tests, three_drains_end_the_game_and_return_starts_another);
    tcase_add_test(tests, pause_self_play_and_quit);
    tcase_add_test(tests, a_shut_gate_is_drawn_red);
    tcase_add_loop_test(tests, balls_neither_stick_nor_escape, 0, seeds ? SDL_atoi(seeds) : 4);
}
