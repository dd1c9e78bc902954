/* Structs that a program fills in: backend tables, canvases and load options. */
#include "growth.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const sizes backend_sizes = SIZES(wg_backend, push_out);

static void assert_the_ball_moves(void) {
    ok(world, wg_set_velocity(world, named("Ball"), (wg_vec3){0, 0, -2}));
    ok(world, wg_step(world, 0.5));
    ck_assert_double_eq_tol(motion_of(world, named("Ball")).position.z, -3, 1e-6);
}

START_TEST(a_backend_gets_its_defaults) {
    size_t size = size_in(_i, backend_sizes);
    wg_backend *table = new_block(size);
    wg_backend_init(table, size);
    assert_filled(table, backend_sizes, size);
    ck_assert(isinf(table->max_travel) && !table->push_out);
    free(table);
}
END_TEST

START_TEST(a_backend_is_used) {
    wg_backend *table = resized(backend_at(0), backend_sizes, size_in(_i, backend_sizes));
    ok(world, wg_use_backend(world, table));
    free(table);
    assert_the_ball_moves();
}
END_TEST

START_TEST(a_backend_is_offered_to_a_load) {
    wg_backend *table = resized(backend_at(0), backend_sizes, size_in(_i, backend_sizes));
    wg_load_options options;
    wg_load_options_init(&options, sizeof options);
    options.backends = (const wg_backend *[]){table};
    options.backend_count = 1;
    ok(world, wg_load_memory(world, scene, strlen(scene), &options));
    free(table);
    assert_the_ball_moves();
}
END_TEST

static bool never_locked(void *engine) {
    (void)engine;
    return false;
}

static bool exempt_nothing(void *engine, void *flap, void *body, bool exempt) {
    (void)engine, (void)flap, (void)body, (void)exempt;
    return true;
}

static wg_backend *attachable_table(size_t size) {
    wg_backend table = *backend_at(0);
    table.locked = never_locked;
    table.exempt = exempt_nothing;
    return resized(&table, backend_sizes, size);
}

START_TEST(a_backend_is_attached) {
    wg_backend *table = attachable_table(size_in(_i, backend_sizes));
    void *engine = table->create(table->user);
    ok(world, wg_attach(world, table, engine));
    free(table);
    ok(world, wg_update(world, 0.5));
    ck_assert_ptr_eq(wg_attached_engine(world, "chipmunk"), engine);
}
END_TEST

START_TEST(a_short_backend_is_refused) {
    wg_backend *table = attachable_table(backend_sizes.released - 1);
    int engine = 0;
    refused(world, wg_use_backend(world, table), WG_ERROR_INVALID, "size");
    refused(world, wg_attach(world, table, &engine), WG_ERROR_INVALID, "size");
    wg_load_options options;
    wg_load_options_init(&options, sizeof options);
    options.backends = (const wg_backend *[]){table};
    options.backend_count = 1;
    refused(world, wg_load_memory(world, scene, strlen(scene), &options), WG_ERROR_INVALID, "size");
    ck_assert_ptr_null(wg_backend_name(world));
    free(table);
}
END_TEST

static const sizes canvas_sizes = SIZES(wg_canvas, box);

static void count_box(void *count, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                      const wg_draw_style *style) {
    (void)center, (void)rotation, (void)extent;
    *(int *)count += style->kind == WG_DRAW_WALL;
}

START_TEST(a_canvas_is_drawn_on) {
    size_t size = size_in(_i, canvas_sizes);
    wg_canvas *canvas = new_block(size);
    wg_canvas_init(canvas, size);
    assert_filled(canvas, canvas_sizes, size);
    int walls = 0;
    canvas->user = &walls;
    canvas->box = count_box;
    wg_canvas *theirs = resized(canvas, canvas_sizes, size);
    ok(world, wg_draw(world, theirs));
    ok(world, wg_draw_entity(world, named("Wall"), theirs));
    ck_assert_int_eq(walls, 2);
    free(canvas);
    free(theirs);
}
END_TEST

START_TEST(a_short_canvas_is_refused) {
    wg_canvas *canvas = resized(&(wg_canvas){0}, canvas_sizes, canvas_sizes.released - 1);
    refused(world, wg_draw(world, canvas), WG_ERROR_INVALID, "size");
    refused(world, wg_draw_entity(world, named("Wall"), canvas), WG_ERROR_INVALID, "size");
    free(canvas);
}
END_TEST

static const sizes options_sizes = SIZES(wg_load_options, source);

START_TEST(load_options_are_followed) {
    size_t size = size_in(_i, options_sizes);
    wg_load_options *options = new_block(size);
    wg_load_options_init(options, size);
    assert_filled(options, options_sizes, size);
    options->source = "level one";
    wg_load_options *theirs = resized(options, options_sizes, size);
    ok(world, wg_load_memory(world, scene, strlen(scene), theirs));
    refused(world, wg_load_memory(world, "{", 1, theirs), WG_ERROR_INVALID, "level one");
    ok(world, wg_load_file(world, SOURCE_DIR "/demos/scenes/pinball.json", theirs));
    free(options);
    free(theirs);
}
END_TEST

START_TEST(short_load_options_are_read_as_far_as_they_go) {
    wg_load_options options;
    wg_load_options_init(&options, sizeof options);
    options.source = "level one";
    options.size = offsetof(wg_load_options, source);
    refused(world, wg_load_memory(world, "{", 1, &options), WG_ERROR_INVALID, "<memory>");
}
END_TEST

void add_argument_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_backend_gets_its_defaults, 0, BUILDS);
    tcase_add_loop_test(tests, a_backend_is_used, 0, BUILDS);
    tcase_add_loop_test(tests, a_backend_is_offered_to_a_load, 0, BUILDS);
    tcase_add_loop_test(tests, a_backend_is_attached, 0, BUILDS);
    tcase_add_test(tests, a_short_backend_is_refused);
    tcase_add_loop_test(tests, a_canvas_is_drawn_on, 0, BUILDS);
    tcase_add_test(tests, a_short_canvas_is_refused);
    tcase_add_loop_test(tests, load_options_are_followed, 0, BUILDS);
    tcase_add_test(tests, short_load_options_are_read_as_far_as_they_go);
}
