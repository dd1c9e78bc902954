#include "plan.h"

#include "random.h"
#include "rigid_body.h"

#include <stdio.h>
#include <waygate/gate.h>

#define TURN 6.283185307179586

static bool one_in(uint64_t *random, int count) {
    return random_below(random, count) == 0;
}

static double either_way(uint64_t *random, double most) {
    return random_between(random, -most, most);
}

static wg_vec3 any_vector(uint64_t *random, double most, bool planar) {
    double x = either_way(random, most), y = either_way(random, most);
    return (wg_vec3){x, planar ? 0 : y, either_way(random, most)};
}

static void add_shape(ball_plan *ball, double radius, wg_vec3 half_extent, double z) {
    ball->body.shapes[ball->body.shape_count++] = (host_shape){
        radius, half_extent, v3_add(ball->center, (wg_vec3){0, 0, z}), .sensor = false};
}

/* A ball, a box, a capsule of three parts, or a character with a round foot. */
static void draw_shapes(ball_plan *ball, uint64_t *random) {
    double reach = ball->reach, width = reach * random_between(random, 0.3, 0.55);
    double length = sqrt(reach * reach - 2 * width * width);
    ball->inner = width;
    switch (random_below(random, 6)) {
    case 0:
        add_shape(ball, 0, (wg_vec3){width, width, length}, 0);
        break;
    case 1:
        add_shape(ball, 0, (wg_vec3){width, width, fmax(width, reach - width)}, 0);
        add_shape(ball, width, (wg_vec3){0}, reach - width);
        add_shape(ball, width, (wg_vec3){0}, width - reach);
        break;
    case 2:
        add_shape(ball, 0, (wg_vec3){width, width, (length + width) / 2}, (width - length) / 2);
        add_shape(ball, width, (wg_vec3){0}, length - width);
        ball->doubt = width / 2;
        break;
    default:
        add_shape(ball, reach, (wg_vec3){0}, 0);
        ball->inner = reach;
    }
}

static ball_plan draw_ball(const host_engine *host, const shot_plan *plan, uint64_t *random) {
    ball_plan ball = {.filtered = one_in(random, 12)};
    ball.reach = plan->world.unit * random_between(random, 0.6, plan->shape_rule ? 1.5 : 1);
    if (one_in(random, 3))
        ball.center = any_vector(random, 2 * ball.reach, true);
    draw_shapes(&ball, random);

    host_body *body = &ball.body;
    ball.solid_count = body->shape_count;
    double friction = one_in(random, 2) ? 0 : random_between(random, 0, 1);
    double restitution = one_in(random, 4) ? 0 : random_between(random, 0, 1);
    for (host_shape *shape = body->shapes; shape < body->shapes + ball.solid_count; shape++) {
        shape->friction = friction;
        shape->restitution = restitution;
        shape->filtered = ball.filtered;
    }
    if (one_in(random, 6) && host->shape_filters) {
        add_shape(&ball, 3 * ball.reach, (wg_vec3){0}, either_way(random, 2 * ball.reach));
        body->shapes[ball.solid_count].sensor = true;
    }
    if (one_in(random, 2) && host->offset_mass)
        body->mass_center = ball.center;
    wg_vec3 arm = v3_sub(ball.center, body->mass_center);
    body->mass = random_magnitude(random, 1, 100);
    body->inertia = one_in(random, 3)
                        ? INFINITY
                        : body->mass * (0.4 * ball.reach * ball.reach + v3_dot(arm, arm));
    body->motion.rotation = turn_about((wg_vec3){0, 1, 0}, 0);
    return ball;
}

static void draw_walls(shot_plan *plan, uint64_t *random) {
    plan->wall_thickness = plan->world.unit * random_magnitude(random, 0.2, 4);
    double half = plan->wall_thickness / 2, tall = 2 * plan->gate.height + plan->half_length;
    double x = plan->half_width + half, z = plan->half_length + half;
    host_shape wall = {.restitution = random_between(random, 0, 1)};
    wall.friction = one_in(random, 2) ? 0 : random_between(random, 0, 1);
    for (int sign = -1; sign <= 1; sign += 2) {
        wall.half_extent = (wg_vec3){half, tall, z + half};
        wall.offset = (wg_vec3){sign * x, 0, 0};
        plan->lane.shapes[plan->lane.shape_count++] = wall;
        wall.half_extent = (wg_vec3){x + half, tall, half};
        wall.offset = (wg_vec3){0, 0, sign * z};
        plan->lane.shapes[plan->lane.shape_count++] = wall;
    }
}

static void draw_lane_motion(const host_engine *host, shot_plan *plan, uint64_t *random) {
    double unit = plan->world.unit;
    const wg_vec3 up = {0, 1, 0};
    wg_motion *motion = &plan->lane.motion;
    plan->lane.type = WG_STATIC;
    plan->carrier = one_in(random, 2)   ? NO_CARRIER
                    : one_in(random, 3) ? MOVED_CARRIER
                                        : BOUND_CARRIER;
    bool flat = host->planar || plan->carrier == NO_CARRIER || one_in(random, 3);
    motion->position = any_vector(random, 50 * unit, flat);
    wg_vec3 axis = flat ? up : any_vector(random, 1, false);
    motion->rotation = turn_about(axis, one_in(random, 5) ? 0 : random_between(random, 0, TURN));
    if (plan->carrier == NO_CARRIER || one_in(random, 5))
        return;
    plan->lane.type = WG_KINEMATIC;
    if (!one_in(random, 4))
        motion->velocity = any_vector(random, unit * random_magnitude(random, 1, 25), flat);
    axis = flat || one_in(random, 2) ? quat_rotate(motion->rotation, up)
                                     : any_vector(random, 1, false);
    if (one_in(random, 2))
        motion->angular_velocity = v3_scale(axis, either_way(random, 2));
}

static void draw_gates(const host_engine *host, shot_plan *plan, uint64_t *random) {
    double unit = plan->world.unit, slant = one_in(random, 2) ? 0 : either_way(random, 1);
    plan->gate = wg_gate_default();
    wg_gate_scale(&plan->gate, unit);
    plan->gate.balls = plan->ball_count == 1 && one_in(random, 2) ? WG_BALLS_FIRST : WG_BALLS_EACH;
    plan->gate.restitution = random_between(random, 0, 1);
    plan->gate.friction = one_in(random, 2) ? 0.05 : random_between(random, 0, 1);
    /* Most gates are tall, since nothing keeps a ball on the table in three dimensions. */
    bool tall = !one_in(random, 4);
    plan->gate.height *= tall ? 20 : 1;
    plan->ball_height = host->planar ? 0 : tall ? plan->gate.height / 2 : unit;

    plan->half_width = unit * random_magnitude(random, 2, 12);
    plan->half_length = plan->half_width * fabs(tan(slant)) + unit * random_between(random, 8, 30);
    if (!one_in(random, 3))
        draw_walls(plan, random);
    plan->along = (wg_vec3){cos(slant), 0, sin(slant)};
    plan->normal = (wg_vec3){sin(slant), 0, -cos(slant)};
    /* The row ends at the walls' faces, or at their middles. */
    double end =
        (plan->half_width + (one_in(random, 2) ? plan->wall_thickness / 2 : 0)) / cos(slant);
    plan->gate_count = one_in(random, plan->shape_rule ? 2 : 6) ? 2 + random_below(random, 2) : 1;
    for (int i = 0; i <= plan->gate_count; i++) {
        double shift = i % plan->gate_count ? either_way(random, 0.3) : 0;
        plan->ends[i] = end * (2 * (i + shift) / plan->gate_count - 1);
    }
}

shot_plan draw_plan(const host_engine *host, uint64_t *random) {
    static const double rates[] = {30, 50, 60, 120, 144, 240};
    shot_plan plan = {.shape_rule = one_in(random, 2)};
    bool pixels = one_in(random, 2) && host->largest_unit >= 30;
    double unit = pixels ? random_between(random, 8, 30)
                         : random_magnitude(random, 0.2, fmin(2, host->largest_unit));
    plan.world.unit = unit;
    plan.seconds = 1 / rates[random_below(random, 6)];
    plan.ball_count = one_in(random, 2) ? 1 : 2 + random_below(random, MOST_BALLS - 1);
    draw_gates(host, &plan, random);
    draw_lane_motion(host, &plan, random);
    for (int i = 0; i < plan.ball_count; i++)
        plan.balls[i] = draw_ball(host, &plan, random);

    /* A calm shot is long and slow enough for balls to come to rest, and to sleep. */
    bool calm = one_in(random, 25);
    plan.world.sleeping = calm || one_in(random, 4);
    plan.steps = calm ? (int)(3 / plan.seconds) : 20 + random_below(random, 40);
    plan.launch_chance = calm ? 0.3 * plan.seconds : 0.12;
    plan.edit_chance = calm ? plan.seconds : one_in(random, 3) ? 0.1 : 0;
    plan.callback_edits = one_in(random, 5);
    plan.top_speed = fmin(unit * (calm ? 15 : random_magnitude(random, 30, 5000)),
                          0.7 * speed_limit(host, plan.seconds));
    if (calm || !one_in(random, 3)) {
        double lean = one_in(random, 2) ? 0 : either_way(random, 0.7);
        double pull = unit * random_between(random, 15, 100);
        plan.world.gravity = quat_rotate(plan.lane.motion.rotation,
                                         (wg_vec3){pull * sin(lean), 0, pull * cos(lean)});
    }
    return plan;
}

static void print_vector(const char *name, wg_vec3 v) {
    printf(" %s (%.4g, %.4g, %.4g)", name, v.x, v.y, v.z);
}

static void print_ball(const ball_plan *ball) {
    const host_body *body = &ball->body;
    printf("ball: reach %.4g, mass %.3g, inertia %.3g, restitution %.2f, friction %.2f%s,",
           ball->reach, body->mass, body->inertia, body->shapes[0].restitution,
           body->shapes[0].friction, ball->filtered ? ", filtered" : "");
    print_vector("mass at", body->mass_center);
    for (const host_shape *shape = body->shapes; shape < body->shapes + body->shape_count;
         shape++) {
        if (shape->radius > 0)
            printf("\n  %s %.4g", shape->sensor ? "sensor" : "sphere", shape->radius);
        else
            print_vector("\n  box", shape->half_extent);
        print_vector("at", shape->offset);
    }
    putchar('\n');
}

void print_plan(const shot_plan *plan) {
    static const char *const carriers[] = {"no", "a bound", "a moved"};
    printf("%s rule, \"%s\", %.0f Hz, ballRadius %.4g, height %.4g%s%s\n",
           plan->shape_rule ? "shape" : "strip",
           plan->gate.balls == WG_BALLS_EACH ? "each" : "first", 1 / plan->seconds,
           plan->world.unit, plan->gate.height, plan->world.sleeping ? ", sleeping" : "",
           plan->callback_edits ? ", edits from callbacks" : "");
    printf("lane: half width %.4g, half length %.4g, walls %.4g thick, %s carrier,",
           plan->half_width, plan->half_length, plan->wall_thickness, carriers[plan->carrier]);
    print_vector("velocity", plan->lane.motion.velocity);
    print_vector("spin", plan->lane.motion.angular_velocity);
    print_vector("gravity", unrotated(plan->lane.motion.rotation, plan->world.gravity));
    printf("\ngates: slant %.3f, ends", asin(plan->normal.x));
    for (int i = 0; i <= plan->gate_count; i++)
        printf(" %.4g", plan->ends[i]);
    putchar('\n');
    for (int i = 0; i < plan->ball_count; i++)
        print_ball(&plan->balls[i]);
}
