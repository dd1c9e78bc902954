#include "race.h"

#include "play.h"

#include <stdlib.h>
#include <unistd.h>

static wg_motion player_motion(const race *state) {
    return motion_of(state->world, state->ships[0].entity);
}

static race *start_after_countdown(uint32_t seed, const char *save_path) {
    race *state = start_game(&race_game, seed, save_path);
    run_for(COUNTDOWN_SECONDS + TICK);
    ck_assert_double_eq(progress_of(state->world, state->ships[0].entity).countdown, 0);
    return state;
}

/* The ship starts along the world's axes: nose +Z, top +Y, left +X. */
static const struct {
    SDL_Scancode key;
    float velocity[3], spin[3];
} moves[] = {
    {SDL_SCANCODE_W, .velocity = {0, 0, 1}}, {SDL_SCANCODE_S, .velocity = {0, 0, -1}},
    {SDL_SCANCODE_A, .velocity = {1, 0, 0}}, {SDL_SCANCODE_D, .velocity = {-1, 0, 0}},
    {SDL_SCANCODE_R, .velocity = {0, 1, 0}}, {SDL_SCANCODE_F, .velocity = {0, -1, 0}},
    {SDL_SCANCODE_UP, .spin = {-1, 0, 0}},   {SDL_SCANCODE_DOWN, .spin = {1, 0, 0}},
    {SDL_SCANCODE_LEFT, .spin = {0, 1, 0}},  {SDL_SCANCODE_RIGHT, .spin = {0, -1, 0}},
    {SDL_SCANCODE_Q, .spin = {0, 0, -1}},    {SDL_SCANCODE_E, .spin = {0, 0, 1}},
};

static void assert_direction(wg_vec3 found, const float wanted[3]) {
    for (int axis = 0; axis < 3; axis++) {
        float part = from_wg(found).raw[axis];
        if (wanted[axis] == 0)
            ck_assert_float_eq_tol(part, 0, 1e-3F);
        else
            ck_assert_float_gt(part * wanted[axis], 1);
    }
}

START_TEST(each_key_moves_one_degree_of_freedom) {
    race *state = start_after_countdown(1, NULL);
    hold(moves[_i].key, 0.4);
    assert_direction(player_motion(state).velocity, moves[_i].velocity);
    assert_direction(player_motion(state).angular_velocity, moves[_i].spin);
    stop_game();
}
END_TEST

START_TEST(left_is_left_on_the_screen) {
    race *state = start_after_countdown(1, NULL);
    SDL_Surface *frame = must_exist(SDL_CreateRGBSurface(0, 16, 9, 32, 0, 0, 0, 0));
    SDL_Renderer *renderer = must_exist(SDL_CreateSoftwareRenderer(frame));
    camera lens = race_draw_scene(state, renderer);
    hold(SDL_SCANCODE_A, 0.3);
    SDL_FPoint pixel = {0};
    ck_assert_float_gt(camera_project(&lens, from_wg(player_motion(state).position), &pixel), 0);
    ck_assert_float_lt(pixel.x, SCREEN_WIDTH / 2.0F - 50);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(frame);
    stop_game();
}
END_TEST

START_TEST(the_course_can_be_flown_by_keys_with_a_slow_reaction) {
    race *state = start_after_countdown((uint32_t)_i, NULL);
    tap(SDL_SCANCODE_TAB);
    run_for(130);
    ck_assert_int_eq(printed("waypoint.reached You"), LAPS * WAYPOINTS);
    ck_assert_int_eq(printed("lap.completed"), LAPS * SHIPS);
    ck_assert_int_eq(printed("track.completed"), SHIPS);
    ck_assert_int_le(printed("waypoint.missed You"), 2);
    int32_t place = 0;
    ok(state->world, wg_get_place(state->world, state->ships[0].entity, &place));
    ck_assert_int_lt(place, SHIPS);
    ck_assert_uint_eq(wg_warning_count(state->world), 0);
    stop_game();
}
END_TEST

START_TEST(a_miss_shows_red_and_respawn_returns_to_the_last_gate) {
    race *state = start_after_countdown(1, NULL);
    hold(SDL_SCANCODE_W, 3);
    ck_assert_int_eq(printed("reached You Gate_1"), 1);
    ck_assert_int_lt(pixels_like(RED), 50);
    hold(SDL_SCANCODE_W, 3);
    ck_assert_int_eq(printed("missed You Gate_2"), 1);
    ck_assert_int_gt(pixels_like(RED), 200); /* the pointer, as the gate is behind */
    tap(SDL_SCANCODE_SPACE);
    /* Where it took the gate, flying straight from the start. */
    ck_assert_float_lt(glms_vec3_distance(from_wg(player_motion(state).position), xyz(0, 0, 190)),
                       0.5F);
    tap(SDL_SCANCODE_RETURN);
    ck_assert_int_eq(progress_of(state->world, state->ships[0].entity).gates_taken, 0);
    stop_game();
}
END_TEST

START_TEST(nobody_leaves_before_the_countdown_ends) {
    race *state = start_game(&race_game, 1, NULL);
    hold(SDL_SCANCODE_W, COUNTDOWN_SECONDS - 0.1);
    for (int i = 0; i < SHIPS; i++)
        ck_assert_float_lt(
            glms_vec3_norm(from_wg(motion_of(state->world, state->ships[i].entity).velocity)),
            1e-3F);
    stop_game();
}
END_TEST

START_TEST(backing_up_shows_the_wrong_way_sign) {
    race *state = start_after_countdown(1, NULL);
    ck_assert_int_lt(pixels_like(RED), 50);
    hold(SDL_SCANCODE_S, 2);
    wg_progress progress = progress_of(state->world, state->ships[0].entity);
    ck_assert(progress.wrong_way && progress.gap_to_leader > 1);
    ck_assert_int_gt(pixels_like(RED), 200);
    stop_game();
}
END_TEST

START_TEST(the_shortcut_counts_and_a_ring_bobs) {
    race *state = start_after_countdown(1, NULL);
    wg_entity player = state->ships[0].entity;
    wg_entity shortcut = wg_entity_find(state->world, "Shortcut");
    wg_waypoint ring;
    ok(state->world, wg_get_waypoint(state->world, shortcut, &ring));
    for (int i = 0; i < ring.index; i++)
        ok(state->world, wg_skip_gate(state->world, player));
    vec3s before = glms_vec3_sub(pose_of(state->world, shortcut).position,
                                 glms_vec3_scale(from_wg(ring.forward), 5));
    ok(state->world, wg_teleport(state->world, player, to_wg(before), NULL));
    ok(state->world,
       wg_set_velocity(state->world, player, to_wg(glms_vec3_scale(from_wg(ring.forward), 60))));
    wg_entity bobbing = wg_entity_find(state->world, "Gate_5");
    float height = pose_of(state->world, bobbing).position.y;
    run_for(1);
    ck_assert_int_eq(printed("reached You Shortcut"), 1);
    ck_assert_float_gt(fabsf(pose_of(state->world, bobbing).position.y - height), 5);
    stop_game();
}
END_TEST

START_TEST(a_rock_stops_the_ship_and_it_steadies_itself) {
    race *state = start_after_countdown(1, NULL);
    wg_entity rock = wg_entity_at(state->world, SHIPS + WAYPOINTS + (size_t)_i);
    wg_mesh mesh;
    ok(state->world, wg_get_mesh(state->world, rock, &mesh));
    vec3s center = pose_of(state->world, rock).position;
    float radius = (float)mesh.diameter / 2;
    wg_entity player = state->ships[0].entity;
    ok(state->world, wg_teleport(state->world, player,
                                 to_wg(glms_vec3_add(center, xyz(4, 1, -radius - 10))), NULL));
    ok(state->world, wg_set_velocity(state->world, player, (wg_vec3){0, 0, TOP_SPEED}));
    for (int i = 0; i < 2 * TICKS_PER_SECOND; i++) {
        run_for(TICK);
        ck_assert_float_gt(glms_vec3_distance(from_wg(player_motion(state).position), center),
                           radius);
    }
    ck_assert_float_lt(glms_vec3_norm(from_wg(player_motion(state).angular_velocity)), 1.5F);
    stop_game();
}
END_TEST

static void fly_on(const race *state, wg_motion motions[SHIPS]) {
    hold(SDL_SCANCODE_W, 1);
    hold(SDL_SCANCODE_LEFT, 1);
    for (int i = 0; i < SHIPS; i++)
        motions[i] = motion_of(state->world, state->ships[i].entity);
}

START_TEST(a_quick_save_resumes_exactly_in_another_run) {
    char path[] = "quicksave-XXXXXX";
    close(mkstemp(path));
    wg_motion first[SHIPS];
    wg_motion second[SHIPS];
    race *state = start_after_countdown(1, path);
    hold(SDL_SCANCODE_W, 3);
    tap(SDL_SCANCODE_F5);
    ck_assert_int_eq(printed("race.saved"), 1);
    fly_on(state, first);
    stop_game();

    state = start_game(&race_game, 1, path);
    tap(SDL_SCANCODE_F9);
    ck_assert_int_eq(printed("race.loaded"), 1);
    run_for(1); /* the countdown, and the tick that followed the save */
    fly_on(state, second);
    ck_assert_mem_eq(first, second, sizeof first);
    ck_assert_int_eq(printed("reached You Gate_1"), 0);
    ck_assert_int_ge(progress_of(state->world, state->ships[0].entity).gates_taken, 1);
    stop_game();
    unlink(path);
}
END_TEST

START_TEST(a_bad_quick_save_leaves_the_race_running) {
    static const char *const files[] = {"", "{\"You\": ", "{\"Ball\": {\"components\": {}}}",
                                        "{\"You\": {\"components\": {}}}"};
    char path[] = "quicksave-XXXXXX";
    FILE *file = must_exist(fdopen(mkstemp(path), "w"));
    fputs(files[_i], file);
    fclose(file);
    race *state = start_after_countdown(1, path);
    run_for(1);
    tap(SDL_SCANCODE_F9);
    ck_assert_int_eq(printed("race.notLoaded"), 1);
    ck_assert_uint_eq(wg_frame(state->world), (COUNTDOWN_SECONDS + 1) * TICKS_PER_SECOND + 2);
    stop_game();
    unlink(path);
}
END_TEST

START_TEST(a_path_that_cannot_be_used_is_named) {
    start_after_countdown(1, "no-such-folder/save.json");
    tap(SDL_SCANCODE_F5);
    tap(SDL_SCANCODE_F9);
    ck_assert_int_eq(printed("race.notSaved"), 1);
    ck_assert_int_eq(printed("race.notLoaded"), 1);
    ck_assert_int_ge(printed("no-such-folder/save.json"), 2);
    stop_game();
}
END_TEST

START_TEST(the_best_lap_becomes_a_ghost_that_outlasts_a_restart) {
    race *state = start_after_countdown(1, NULL);
    tap(SDL_SCANCODE_TAB);
    run_for(130);
    double best = progress_of(state->world, state->ships[0].entity).best_lap;
    ck_assert_double_gt(best, 20);
    ck_assert_double_eq(wg_ghost_lap_time(state->ghost), best);

    tap(SDL_SCANCODE_TAB);
    tap(SDL_SCANCODE_RETURN);
    run_for(COUNTDOWN_SECONDS - 0.5);
    int before_the_start = pixels_like(PINK);
    run_for(2.5);
    ck_assert_double_eq(wg_ghost_lap_time(state->ghost), best);
    ck_assert_int_gt(pixels_like(PINK), before_the_start + 50); /* the time that it has lost */
    stop_game();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_best_lap_becomes_a_ghost_that_outlasts_a_restart);
    tcase_add_loop_test(tests, each_key_moves_one_degree_of_freedom, 0, COUNT(moves));
    tcase_add_test(tests, left_is_left_on_the_screen);
    tcase_add_loop_test(tests, the_course_can_be_flown_by_keys_with_a_slow_reaction, 0, 3);
    tcase_add_test(tests, a_miss_shows_red_and_respawn_returns_to_the_last_gate);
    tcase_add_test(tests, nobody_leaves_before_the_countdown_ends);
    tcase_add_test(tests, backing_up_shows_the_wrong_way_sign);
    tcase_add_test(tests, the_shortcut_counts_and_a_ring_bobs);
    tcase_add_loop_test(tests, a_rock_stops_the_ship_and_it_steadies_itself, 0, 4);
    tcase_add_test(tests, a_quick_save_resumes_exactly_in_another_run);
    tcase_add_loop_test(tests, a_bad_quick_save_leaves_the_race_running, 0, 4);
    tcase_add_test(tests, a_path_that_cannot_be_used_is_named);
}
