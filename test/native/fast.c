/* Fast balls in a game's own thin walls, stepped in each of three ways. It prints the counts that
 * docs/embedding.md gives. Units are pixels, and Z is down. */
#include "game.h"
#include "random.h"

#include <stdio.h>

enum {
    RUNS = 100,
    BALLS = 5
};
#define RADIUS 12.0
#define GRAVITY 900.0
#define LAUNCH 2000.0
#define TOP_SPEED (3 * LAUNCH) /* of a light ball that meets a heavy one head on */
#define HEAVIEST 100.0
#define SECONDS 2.0
#define FLIPPER_MASS 20.0

typedef enum stepping {
    EACH_FRAME,
    SAFE_STEP,
    FIXED_STEP
} stepping;

/* A lane with a gate across it and a flipper at its foot. Well outside it, a jointed arm hangs at
 * rest, and a force holds a drone up. */
static const char table[] =
    "{'physics': {'gravity': [0, 0, 900]}, 'entities': {"
    "'Lane': {'components': {'PinballWall': {'thickness': 2, 'height': 48, 'friction': 0.3,"
    "  'points': [[70, 0], [130, 0], [130, 800], [70, 800], [70, 0]]}}},"
    "'Gate': {'components': {'PinballGate': {'from': [70, 400], 'to': [130, 400], 'balls': 'each',"
    "  'ballRadius': 12, 'height': 26, 'thickness': 3}}}}}";

static wg_entity add_body(game *play, const char *name, wg_shape shape, wg_vec2 at, double mass) {
    wg_entity entity = new_entity(play->world, name, name ? NULL : "ball");
    wg_mesh mesh = wg_mesh_default();
    mesh.primitive = shape == WG_SHAPE_BOX ? WG_PRIMITIVE_BOX : WG_PRIMITIVE_SPHERE;
    mesh.position = (wg_vec3){at.x, RADIUS, at.z};
    mesh.diameter = mesh.height = 2 * RADIUS;
    mesh.width = 40;
    mesh.depth = 8;
    wg_physics physics = wg_physics_default();
    physics.shape = shape;
    physics.mass = mass;
    physics.restitution = 0.7;
    ok(play->world, wg_set_mesh(play->world, entity, &mesh));
    ok(play->world, wg_set_physics(play->world, entity, &physics));
    return entity;
}

typedef struct joints {
    cpConstraint *items[6];
    int count;
} joints;

static void hinge(game *play, joints *made, const char *name, const char *base, wg_vec2 at,
                  double limit) {
    void *a = body_of(play, name);
    void *b = body_of(play, base);
    if (play->space) {
        made->items[made->count++] =
            cpSpaceAddConstraint(play->space, cpPivotJointNew(a, b, cpv(at.x, at.z)));
        made->items[made->count++] =
            cpSpaceAddConstraint(play->space, cpRotaryLimitJointNew(a, b, -limit, limit));
        return;
    }
    dJointID joint = dJointCreateHinge(play->physics, NULL);
    dJointAttach(joint, a, b);
    dJointSetHingeAnchor(joint, at.x, RADIUS, at.z);
    dJointSetHingeAxis(joint, 0, 1, 0);
    dJointSetHingeParam(joint, dParamLoStop, -limit);
    dJointSetHingeParam(joint, dParamHiStop, limit);
}

typedef struct trial {
    game play;
    wg_entity balls[BALLS], flipper, arm, drone;
    bool escaped, flung;
    double arm_speed; /* its greatest, once it has settled */
} trial;

static double speed_of(wg_motion motion) {
    return hypot(motion.velocity.x, motion.velocity.z);
}

static void step(trial *run, double seconds) {
    wg_world *world = run->play.world;
    double flip = fmod(wg_time(world), 0.4) < 0.2 ? 1 : -1;
    wg_apply_torque(world, run->flipper, (wg_vec3){0, flip * FLIPPER_MASS * 2e5, 0});
    wg_apply_force(world, run->drone, (wg_vec3){0, 0, -GRAVITY});
    game_step(&run->play, seconds);

    wg_motion motion;
    for (int i = 0; i < BALLS; i++) {
        wg_get_motion(world, run->balls[i], &motion);
        run->escaped |= fabs(motion.position.x - 100) > 30 || fabs(motion.position.z - 400) > 400;
        run->flung |= speed_of(motion) > TOP_SPEED;
    }
    wg_get_motion(world, run->arm, &motion);
    if (wg_time(world) > 0.25)
        run->arm_speed = fmax(run->arm_speed, speed_of(motion));
}

static void play_frames(trial *run, stepping way, uint64_t *seed) {
    const double fixed = RADIUS / 2 / TOP_SPEED;
    double owed = 0;
    while (wg_time(run->play.world) < SECONDS && !run->flung) {
        double frame_time = random_between(seed, 0.5, 2) * FRAME;
        owed += way == EACH_FRAME ? FRAME : frame_time;
        while (way == FIXED_STEP ? owed >= fixed : owed > 0 && !run->flung) {
            double dt = way == FIXED_STEP ? fixed : FRAME;
            if (way == SAFE_STEP) {
                wg_safe_step(run->play.world, &dt);
                dt = owed / ceil(owed / dt);
            }
            step(run, dt);
            owed -= dt;
        }
    }
}

typedef struct tally {
    int escaped, flung;
    double arm_speed, drone_drift;
} tally;

static void try_once(int engine, stepping way, uint64_t seed, tally *total) {
    trial run = {.play = game_of(engine, table)};
    game *play = &run.play;
    for (int i = 0; i < BALLS; i++) {
        wg_vec2 at = {random_between(&seed, 95, 105), 500 + 30 * i};
        run.balls[i] =
            add_body(play, NULL, WG_SHAPE_SPHERE, at, random_magnitude(&seed, 1, HEAVIEST));
        wg_vec3 velocity = {random_between(&seed, -200, 200), 0,
                            random_between(&seed, -LAUNCH, LAUNCH / 2)};
        ok(play->world, wg_set_velocity(play->world, run.balls[i], velocity));
    }
    run.flipper = add_body(play, "Flipper", WG_SHAPE_BOX, (wg_vec2){100, 760}, FLIPPER_MASS);
    run.drone = add_body(play, "Drone", WG_SHAPE_SPHERE, (wg_vec2){-9000, 0}, 1);
    add_body(play, "Link", WG_SHAPE_SPHERE, (wg_vec2){9000, 30}, 1);
    run.arm = add_body(play, "Arm", WG_SHAPE_SPHERE, (wg_vec2){9000, 60}, 5);
    joints made = {0};
    hinge(play, &made, "Flipper", "Lane", (wg_vec2){80, 760}, 0.5);
    hinge(play, &made, "Link", "Lane", (wg_vec2){9000, 0}, 1);
    hinge(play, &made, "Arm", "Link", (wg_vec2){9000, 45}, 1);

    play_frames(&run, way, &seed);
    total->escaped += run.escaped;
    total->flung += run.flung;
    total->arm_speed = fmax(total->arm_speed, run.arm_speed);
    total->drone_drift = fmax(total->drone_drift, fabs(engine_position(play, "Drone").z));
    game_close(play);
    while (made.count > 0)
        cpConstraintFree(made.items[--made.count]);
}

static tally measure(int engine, stepping way) {
    static const char *const ways[] = {"one step a frame", "wg_safe_step", "a fixed short step"};
    tally total = {0};
    for (uint64_t seed = 1; seed <= RUNS; seed++)
        try_once(engine, way, seed, &total);
    printf("%s, %s: of %d runs, %d lose a ball and %d fling one; the arm reaches %.2g px/s\n",
           backend_at(engine)->name, ways[way], RUNS, total.escaped, total.flung, total.arm_speed);
    fflush(stdout);
    return total;
}

START_TEST(a_fixed_short_step_keeps_balls_in_joints_still_and_forces_whole) {
    tally total = measure(_i, FIXED_STEP);
    ck_assert_int_eq(total.escaped, 0);
    ck_assert_int_eq(total.flung, 0);
    ck_assert_double_lt(total.arm_speed, 1);
    ck_assert_double_lt(total.drone_drift, 1e-6);
}
END_TEST

/* These show that the table is hard enough. */
START_TEST(one_step_a_frame_loses_balls) {
    ck_assert_int_gt(measure(_i, EACH_FRAME).escaped, 0);
}
END_TEST

START_TEST(safe_steps_fling_nothing_or_are_refused) {
    game play = game_of(_i, table);
    double seconds;
    if (_i == CHIPMUNK)
        refused(play.world, wg_safe_step(play.world, &seconds), WG_ERROR_STATE, "a fixed step");
    else
        ck_assert_int_eq(measure(_i, SAFE_STEP).flung, 0);
    game_close(&play);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_fixed_short_step_keeps_balls_in_joints_still_and_forces_whole, 0,
                        ENGINES);
    tcase_add_loop_test(tests, one_step_a_frame_loses_balls, 0, ENGINES);
    tcase_add_loop_test(tests, safe_steps_fling_nothing_or_are_refused, 0, ENGINES);
}
