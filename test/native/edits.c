/* Random calls on a world that builds. After each, the engine must hold what a new world builds
 * from its save. */
#include "../world/edits.h"
#include "allocations.h"
#include "game.h"
#include "random.h"

enum {
    SEEDS = 20,
    CALLS = 300,
    MEASURES = 8
};

/* A shape's material, and its bounds where the engine will next find it. */
static void measure(const game *play, void *shape, double values[MEASURES]) {
    ck_assert(wg_built_surface(play->world, shape, &values[0], &values[1]));
    if (!play->space) {
        dGeomGetAABB(shape, &values[2]);
        return;
    }
    cpBB bounds = cpShapeCacheBB(shape);
    values[2] = bounds.l, values[3] = bounds.r, values[4] = bounds.b, values[5] = bounds.t;
    values[6] = 1 / cpBodyGetMass(cpShapeGetBody(shape));
    values[7] = cpvlength(cpBodyGetVelocity(cpShapeGetBody(shape)));
}

static void compare_entity(game *play, game *twin, const char *name, int call) {
    for (size_t index = 0;; index++) {
        wg_native ours, theirs;
        wg_status found =
            wg_get_built(play->world, wg_entity_find(play->world, name), index, &ours);
        if (wg_get_built(twin->world, wg_entity_find(twin->world, name), index, &theirs) != found)
            ck_abort_msg("call %d: %s has shape %zu in one world only", call, name, index);
        if (found != WG_OK)
            return;
        double edited[MEASURES], fresh[MEASURES];
        measure(play, ours.shape, edited);
        measure(twin, theirs.shape, fresh);
        for (int i = 0; i < MEASURES; i++)
            if (!(fabs(edited[i] - fresh[i]) < 1e-4))
                ck_abort_msg("call %d: %s, shape %zu, measure %d: %g, and %g when new", call, name,
                             index, i, edited[i], fresh[i]);
    }
}

static void load_save_of(game *from, game *into) {
    char *text;
    size_t length;
    ok(from->world, wg_save_memory(from->world, &text, &length));
    ok(into->world, wg_load_memory(into->world, text, length, NULL));
    wg_free(text);
}

START_TEST(the_engine_follows_every_edit) {
    game play = game_of(_i % ENGINES, "{}");
    game twin = game_of(_i % ENGINES, "{}");
    player self = {.world = play.world, .random = (uint64_t)_i, .edge = 1e4};
    for (int call = 0; call < CALLS; call++) {
        int choice = random_below(&self.random, 30);
        if (choice == 0)
            first_failure = allocations + random_below(&self.random, 4);
        if (choice == 1)
            load_save_of(&play, &play);
        random_edit(&self);
        first_failure = -1;
        if (choice < 5)
            game_step(&play, FRAME);
        load_save_of(&play, &twin);
        for (size_t i = 0; i < wg_entity_count(play.world); i++)
            compare_entity(&play, &twin, wg_entity_name(play.world, wg_entity_at(play.world, i)),
                           call);
    }
    game_close(&play);
    game_close(&twin);
}
END_TEST

START_TEST(a_ship_flies_through_a_gate_whose_body_has_no_mesh) {
    game play = game_of(_i, "{'Ship': {'tags': ['player'], 'components': {'Transform6DOF': {}, "
                            "'WaypointTrack': {}, 'Physics': {'velocity': [0, 0, 20]}}},"
                            "'Ring': {'components': {'Transform6DOF': {'z': 20}, 'Waypoint': "
                            "{'shape': 'ring'}, 'Physics': {'motionType': 'kinematic'}}}}");
    game_run(&play, 120);
    ck_assert_double_eq_tol(motion_named(&play, "Ship").position.z, 40, 0.01);

    wg_mesh hub = wg_mesh_default();
    ok(play.world, wg_set_mesh(play.world, wg_entity_find(play.world, "Ring"), &hub));
    ok(play.world, wg_teleport(play.world, wg_entity_find(play.world, "Ship"), (wg_vec3){0}, NULL));
    game_run(&play, 120);
    ck_assert_double_lt(motion_named(&play, "Ship").position.z, 20);
    game_close(&play);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_ship_flies_through_a_gate_whose_body_has_no_mesh, 0, ENGINES);
    tcase_add_loop_test(tests, the_engine_follows_every_edit, 0, SEEDS);
}
