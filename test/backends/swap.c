/* One run, handed from backend to backend as it goes. */
#include "support.h"

static const char table[] =
    "{\"physics\": {\"gravity\": [0, 0, 14]}, \"entities\": {"
    "\"Rim\": {\"components\": {\"PinballWall\":"
    "  {\"points\": [[-2, 1], [-2, -9], [2, -9], [2, 1]]}}},"
    "\"Gate\": {\"components\": {\"PinballGate\": {\"from\": [-2, 0], \"to\": [2, 0]}}},"
    "\"Ball\": {\"tags\": [\"ball\"], \"components\": {"
    "  \"MeshPrimitive\": {\"primitive\": \"sphere\", \"diameter\": 0.84,"
    "    \"position\": [0, 0.42, 2]},"
    "  \"Physics\": {\"restitution\": 0.9, \"velocity\": [3, 0, -90]}}}}}";

START_TEST(a_gate_holds_while_the_backend_changes_every_few_frames) {
    wg_world *world = new_world(backend_at(_i));
    ok(world, wg_load_memory(world, table, sizeof table - 1, NULL));
    wg_entity ball = wg_entity_find(world, "Ball");
    for (int frame = 1; frame <= 600; frame++) {
        ok(world, wg_step(world, 1.0 / 60));
        wg_motion before = motion_of(world, ball);
        ck_assert(frame < 3 || before.position.z < 0);
        if (frame % 3 == 0) {
            const wg_backend *next = backend_at((_i + frame / 3) % backend_count());
            ok(world, wg_use_backend(world, next));
            ck_assert_str_eq(wg_backend_name(world), next->name);
            wg_motion after = motion_of(world, ball);
            ck_assert_mem_eq(&before, &after, sizeof before);
        }
    }
    ck_assert_double_eq_tol(motion_of(world, ball).position.z, -0.42, 0.02);

    wg_event event;
    ck_assert(wg_poll_event(world, &event, sizeof event));
    ck_assert_int_eq(event.type, WG_EVENT_PASSED);
    ck_assert(!wg_poll_event(world, &event, sizeof event));
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, a_gate_holds_while_the_backend_changes_every_few_frames);
}
