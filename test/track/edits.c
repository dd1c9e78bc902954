/* Random edits of gates. A world that follows each one must agree with one that loads the result.
 */
#include "course.h"
#include "random.h"

#include <chipmunk/chipmunk.h>
#include <waygate/chipmunk.h>

enum {
    WORLDS = 300,
    EDITS = 120,
    SLOTS = 40,
};

static wg_vec3 anywhere(uint64_t *seed) {
    double x = random_between(seed, -60, 60);
    return AT(x, 0, random_between(seed, -60, 60));
}

/* Mostly few indices, so that they repeat; now and then one from another part of the tree. */
static int any_index(uint64_t *seed) {
    return random_below(seed, 20) ? random_below(seed, 19) : random_below(seed, 1 << 29);
}

static void edit(course *c, wg_entity *slot, uint64_t *seed) {
    wg_world *world = c->world;
    int kind = random_below(seed, 8);
    if (*slot && kind == 0) {
        ok(world, wg_entity_remove(world, *slot));
        *slot = WG_NO_ENTITY;
    } else if (*slot && kind == 1) {
        ok(world, wg_teleport(world, *slot, anywhere(seed), NULL));
    } else {
        if (!*slot) {
            ok(world, wg_entity_create(world, NULL, slot));
            set_position(world, *slot, anywhere(seed));
        }
        wg_waypoint gate = wg_waypoint_default();
        if (kind > 3 || wg_get_waypoint(world, *slot, &gate) != WG_OK)
            gate.index = any_index(seed);
        gate.shape = random_below(seed, 2) ? WG_WAYPOINT_RING : WG_WAYPOINT_SPHERE;
        gate.radius = 15;
        gate.alternative = random_below(seed, 3) == 0;
        wg_status status = wg_set_waypoint(world, *slot, &gate);
        ck_assert(status == WG_OK || gate.alternative);
    }
}

static void assert_same_state(wg_world *followed, wg_world *loaded) {
    uint64_t hashes[2];
    ok(followed, wg_state_hash(followed, &hashes[0]));
    ok(loaded, wg_state_hash(loaded, &hashes[1]));
    ck_assert_uint_eq(hashes[0], hashes[1]);
    for (int index = 0; index < 19; index++)
        ck_assert_pstr_eq(wg_entity_name(followed, wg_waypoint_at(followed, index)),
                          wg_entity_name(loaded, wg_waypoint_at(loaded, index)));
}

/* Frames are run in half the worlds. In the others the save lists no lengths, so the load checks
 * that the edits have had the right legs measured. */
START_TEST(a_world_that_follows_edits_agrees_with_one_that_loads_them) {
    for (uint64_t number = 0; number < WORLDS; number++) {
        uint64_t seed = number;
        course *c = empty_course(NULL);
        add_race(c);
        EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
        EDIT(c, c->player, track, laps, 1 + random_below(&seed, 3));
        EDIT(c, c->player, track, endless, number % 3 == 0);
        wg_entity slots[SLOTS] = {0};
        for (int i = 0; i < EDITS; i++) {
            edit(c, &slots[random_below(&seed, SLOTS)], &seed);
            if (number % 2 && random_below(&seed, 2))
                fly(c, c->player, anywhere(&seed));
            else if (random_below(&seed, 2))
                progress_of(c, c->player);
        }
        char *text = NULL;
        size_t length = 0;
        ok(c->world, wg_save_memory(c->world, &text, &length));
        wg_world *loaded = wg_world_create();
        ok(loaded, wg_load_memory(loaded, text, length, NULL));
        wg_free(text);
        for (int frame = 0; frame < 10; frame++) {
            wg_vec3 to = anywhere(&seed);
            fly(c, c->player, to);
            ok(loaded, wg_move(loaded, wg_entity_find(loaded, wg_entity_name(c->world, c->player)),
                               to, NULL));
            ok(loaded, wg_step(loaded, 1));
        }
        assert_same_state(c->world, loaded);
        wg_world_destroy(loaded);
        end_course(c);
    }
}
END_TEST

START_TEST(an_alternative_that_stands_in_still_does_after_a_load) {
    course *c = straight_course(NULL);
    wg_entity other = add_gate(c, 0, WG_WAYPOINT_SPHERE, AT(5, 0, 10));
    EDIT(c, other, waypoint, alternative, true);
    wg_waypoint written = waypoint_of(c, other);
    ok(c->world, wg_entity_remove(c->world, c->gates[0]));
    if (_i)
        reload(c);
    ok(c->world, wg_set_waypoint(c->world, other, &written));
    wg_entity own = add_gate(c, 0, WG_WAYPOINT_SPHERE, AT(0, 0, 10));
    ck_assert_uint_eq(wg_waypoint_at(c->world, 0), own);
    end_course(c);
}
END_TEST

START_TEST(a_racer_with_a_body_and_no_transform_races) {
    course *c = straight_course(any_backend(1));
    add_body(c, c->player, AT(0, 0, 12));
    ok(c->world, wg_remove_component(c->world, c->player, WG_TRANSFORM));
    expect(run_frames(c, 60, FRAME), "r0");
    ck_assert_int_eq(progress_of(c, c->player).current_index, 1);
    end_course(c);
}
END_TEST

START_TEST(a_ship_flies_through_a_gate_whose_body_has_no_mesh) {
    course *c = straight_course(any_backend(1 + _i / 2));
    add_body(c, c->player, AT(0, 0, 12));
    wg_physics carrier = wg_physics_default();
    carrier.motion_type = _i % 2 ? WG_KINEMATIC : WG_STATIC;
    ok(c->world, wg_set_physics(c->world, c->gates[0], &carrier));
    expect(run_frames(c, 120, FRAME), "r0 r1");
    end_course(c);
}
END_TEST

START_TEST(binding_a_body_where_the_racer_is_changes_nothing) {
    course *c = round_race(NULL, 2);
    cpSpace *space = cpSpaceNew();
    cpBody *body = cpSpaceAddBody(space, cpBodyNewKinematic());
    ok(c->world, wg_chipmunk_attach(c->world, space));
    for (int frame = 1; frame < 40; frame++) {
        wg_vec3 at = on_circle(frame / 50.0);
        glide(c, c->player, AT(at.x + 3, 0, at.z));
        ok(c->world, wg_update(c->world, 1));
    }
    double before = progress_of(c, c->player).track_distance;
    cpBodySetPosition(body, cpv(on_circle(0.78).x + 3, on_circle(0.78).z));
    ok(c->world, wg_chipmunk_bind(c->world, c->player, body));
    assert_exact(progress_of(c, c->player).track_distance, before);
    end_course(c);
    cpSpaceFree(space);
    cpBodyFree(body);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_ship_flies_through_a_gate_whose_body_has_no_mesh, 0, 4);
    tcase_add_test(tests, binding_a_body_where_the_racer_is_changes_nothing);
    tcase_add_test(tests, a_world_that_follows_edits_agrees_with_one_that_loads_them);
    tcase_add_loop_test(tests, an_alternative_that_stands_in_still_does_after_a_load, 0, 2);
    tcase_add_test(tests, a_racer_with_a_body_and_no_transform_races);
}
