/* What the world tells an adapter that lets bodies through by `exempt`: one with the first
 * release's table, and one that asks only for near balls. The engine here only keeps the books. */
#include "platform.h"

#include "random.h"
#include <stddef.h>
#include <waygate/backend.h>

enum {
    BALLS = 6,
    GATES = 4,
    CARRIER = BALLS
};

typedef struct flap {
    bool used, solid, exempt[BALLS + 1];
    wg_vec3 position;
} flap;

static flap flaps[GATES];
static wg_motion bodies[BALLS + 1];

static void *add_flap(void *engine, const wg_body_def *def) {
    (void)engine;
    flap *spare = flaps;
    while (spare->used)
        spare++;
    ck_assert(spare < flaps + GATES && def->motion_type == WG_STATIC);
    *spare = (flap){.used = true, .position = def->position};
    return spare;
}

static void remove_flap(void *engine, void *handle) {
    (void)engine;
    for (int i = 0; i <= BALLS; i++)
        ck_assert(!((flap *)handle)->exempt[i]);
    ((flap *)handle)->used = false;
}

static void set_solid(void *engine, void *handle, bool solid) {
    (void)engine;
    ck_assert(((flap *)handle)->solid != solid);
    ((flap *)handle)->solid = solid;
}

static bool exempt(void *engine, void *handle, void *body, bool exempted) {
    (void)engine;
    bool *state = &((flap *)handle)->exempt[(wg_motion *)body - bodies];
    ck_assert(*state != exempted);
    *state = exempted;
    return true;
}

static void get_motion(void *engine, void *body, wg_motion *motion) {
    (void)engine;
    *motion = *(wg_motion *)body;
}

static void set_motion(void *engine, void *body, const wg_motion *motion) {
    (void)engine;
    *(wg_motion *)body = *motion;
}

static void apply_force(void *engine, void *body, wg_vec3 force, wg_vec3 torque) {
    (void)engine, (void)body, (void)force, (void)torque;
}

static bool locked(void *engine) {
    return !engine;
}

static void destroy(void *engine) {
    (void)engine;
}

static wg_world *attach(bool tell_all) {
    wg_backend table = {.size = sizeof table,
                        .name = "books",
                        .version = "",
                        .planar = true,
                        .max_travel = INFINITY,
                        .destroy = destroy,
                        .add_body = add_flap,
                        .remove_body = remove_flap,
                        .set_solid = set_solid,
                        .get_motion = get_motion,
                        .set_motion = set_motion,
                        .apply_force = apply_force,
                        .locked = locked,
                        .exempt = exempt,
                        .exempt_within = tell_all ? 0 : 0.5};
    wg_world *world = new_world(NULL);
    ok(world, wg_attach(world, &table, flaps));
    return world;
}

/* Gives the number of pairs that a flap does not stop, and that the adapter was not told of. */
static int check_books(wg_world *world, wg_entity gate, int line) {
    void *handle = NULL;
    ok(world, wg_get_flap_body(world, gate, &handle));
    const flap *kept = handle;
    ck_assert(kept->solid == flap_of(world, gate).solid);
    double z = -3.0 * line + (line == 3 ? bodies[CARRIER].position.z : 0);
    ck_assert_double_eq_tol(kept->position.z, z + 0.05, 1e-9);
    int untold = 0;
    for (int i = 0; i <= BALLS; i++) {
        bool passes = kept->solid && !wg_flap_stops(world, gate, &bodies[i]);
        bool near = fabs(bodies[i].position.x) < 2.9 && fabs(bodies[i].position.z - z) < 0.9;
        ck_assert(kept->exempt[i] == passes || (passes && !near));
        untold += kept->exempt[i] != passes;
    }
    return untold;
}

static void edit_at_random(wg_world *world, wg_entity gate, wg_entity ball, uint64_t *random) {
    int kind = random_below(random, 30);
    if (kind == 0)
        ok(world, wg_gate_hold_open(world, gate, random_below(random, 3) == 0));
    else if (kind == 1)
        (void)wg_gate_let_through(world, gate, ball); /* it may not be watched */
    else if (kind == 2)
        ok(world, wg_teleport(world, ball, v3(0, RADIUS, random_between(random, -10, 1)), NULL));
    else if (kind == 3)
        ok(world, wg_remove_tag(world, ball, "ball"));
    else if (kind < 8)
        ok(world, wg_add_tag(world, ball, "ball"));
    else if (kind < 10)
        edit(world, gate, gate, balls, (wg_balls)(kind - 8));
}

START_TEST(exemptions_agree_with_whom_each_flap_stops) {
    bool tell_all = _i;
    wg_world *world = attach(tell_all);
    wg_entity balls[BALLS + 1], gates[GATES];
    for (int i = 0; i <= BALLS; i++) {
        bodies[i] = (wg_motion){.position = v3(0, RADIUS, 0), .rotation = QUAT_IDENTITY};
        balls[i] = new_entity(world, NULL, i < BALLS ? "ball" : NULL);
        ok(world, wg_bind(world, balls[i], &bodies[i], RADIUS, 0.5));
    }
    for (int i = 0; i < GATES; i++)
        gates[i] = add_platform(world, NULL, -2, 2, 3 * i);
    edit(world, gates[0], gate, rule, WG_RULE_STRIP);
    edit(world, gates[2], gate, rule, WG_RULE_STRIP);
    edit(world, gates[3], gate, carrier, balls[CARRIER]);

    uint64_t random = 1;
    int untold = 0;
    for (int frame = 0; frame < 3000; frame++) {
        for (int i = 0; i < BALLS; i++) {
            wg_vec3 *at = &bodies[i].position;
            at->x = clamp(at->x + random_between(&random, -1, 1), -6, 6);
            at->z = clamp(at->z + random_between(&random, -1, 1), -12, 3);
        }
        bodies[CARRIER].position.z = sin(frame * 0.05);
        ok(world, wg_update(world, FRAME));
        wg_entity edited = gates[random_below(&random, GATES)];
        edit_at_random(world, edited, balls[random_below(&random, BALLS)], &random);
        for (int i = 0; i < GATES; i++)
            untold += check_books(world, gates[i], i);
    }
    ck_assert_msg(tell_all ? untold == 0 : untold > 1000, "%d pairs went untold", untold);
    wg_world_destroy(world);
    for (int i = 0; i < GATES; i++)
        ck_assert(!flaps[i].used);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, exemptions_agree_with_whom_each_flap_stops, 0, 2);
}
