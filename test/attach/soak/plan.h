/* What a shot is played on, drawn from its seed.
 *
 * A lane runs along its own z axis, and may have four walls. A row of gates crosses it through its
 * origin, at a slant, and lets balls go towards -z. The lane is one body of the game's. */
#ifndef TEST_SOAK_PLAN_H
#define TEST_SOAK_PLAN_H

#include "host.h"

enum {
    MOST_BALLS = 4,
    MOST_GATES = 3
};

typedef enum carrier_kind {
    NO_CARRIER,    /* the lane is static, and the gates are given in world axes */
    BOUND_CARRIER, /* the lane's body is bound */
    MOVED_CARRIER, /* an entity follows the lane by wg_move */
} carrier_kind;

typedef struct ball_plan {
    host_body body; /* its solid shapes come first */
    int solid_count;
    wg_vec3 center; /* of the solid shapes' bounds, along the body's axes */
    double doubt;   /* how far from that another fair idea of their centre may lie */
    double inner;   /* a sphere of this radius about the centre is all solid */
    double reach;   /* and one of this radius holds all that is */
    bool filtered;
} ball_plan;

typedef struct shot_plan {
    host_world world;
    double seconds; /* a step */
    int steps;
    double top_speed;
    double launch_chance, edit_chance; /* in a step */
    bool callback_edits;

    host_body lane;
    carrier_kind carrier;
    double half_width, half_length; /* to the walls' inner faces */
    double wall_thickness;          /* 0 for no walls */

    bool shape_rule;
    wg_gate gate; /* but for its place */
    int gate_count;
    wg_vec3 along, normal;       /* of the row, in the lane's axes */
    double ends[MOST_GATES + 1]; /* gate i spans ends[i] to ends[i + 1], measured along the row */
    double ball_height;          /* at which balls are placed */

    int ball_count;
    ball_plan balls[MOST_BALLS];
} shot_plan;

shot_plan draw_plan(const host_engine *host, uint64_t *random);
void print_plan(const shot_plan *plan);

#endif
