/* Judges one ball in one step, by its own geometry.
 *
 * Where the rules settle a latch, waygate must agree. Where they leave it as it was, or the ball is
 * within rounding of a boundary, the judge takes waygate's latch and holds it to the promise. */
#ifndef TEST_SOAK_JUDGE_H
#define TEST_SOAK_JUDGE_H

#include "excuses.h"
#include "sight.h"

typedef enum fault {
    NO_FAULT,
    LEAKED,      /* its centre crossed a shut flap backwards */
    WENT_ROUND,  /* it got behind a wall-to-wall row, and never left the lane */
    SANK,        /* into a shut flap, by over half its radius */
    SLOWED,      /* by a flap that it was free to pass, or that its filter excludes */
    MOVED,       /* by an update, though it touched no shut flap */
    FLUNG,       /* put back faster than it came, or far from its path */
    FROZEN,      /* it slept on when the flap under it opened */
    WRONG_LATCH, /* against the rule */
    PASS_LOST,
    PASS_FALSE, /* early, doubled, or for a ball that went through no opening */
    CALL_FAILED,
    FAULT_COUNT
} fault;

typedef struct gate_record {
    bool was_shut, shut; /* waygate's latch, before and after the step */
    int passes;          /* events in the step */
    bool owes_pass;      /* shape rule: it came through the opening */
    bool may_pass;       /* shape rule: it has been in the opening since its last event */
} gate_record;

/* Whether a flap may touch a ball in one step. */
typedef enum freedom {
    MAY_BE_HELD,
    FREE_UNLESS_KNOCKED, /* a flap is shut for it, but it is not heading into that */
    FREE
} freedom;

/* The player fills in the first part for each step, and the judge the second. The rest is the
 * judge's memory. */
typedef struct ball_record {
    ball_sight before, unhindered, stepped, updated;
    double flap_impulse;
    bool knocked;     /* by something else, which the engine may have kept from an earlier step */
    bool slept;       /* it was asleep before the step, or is now */
    bool asleep;      /* it is now */
    bool placed;      /* by a teleport, since the last update */
    bool interrupted; /* a callback placed it, or lifted or released its flap */
    bool jolted;      /* the lane has a new velocity, of which waygate learns only after the step */
    bool held_open;
    gate_record gates[MOST_GATES];

    freedom freedom;
    double bend;  /* how far the centre's true path may be from a straight one */
    bool at_wall; /* it came within reach of one */
    bool frozen;  /* it sleeps on where a flap has opened under it */

    bool overlapping; /* the flap may be waiting for it to get clear */
    bool spared;      /* it was let through, and the flap may not have come back */
    bool let_through; /* and surely has not */
    double let_from;  /* its lowest side then */
    bool must_wake;
    bool from_near_side; /* it was wholly there, and has not been placed or shut in since */
    bool approaching;    /* and it has gone only the allowed way since */
    bool shut_in;        /* by a row that reaches from wall to wall */
} ball_record;

fault judge(const host_engine *host, const shot_plan *plan, const ball_plan *ball,
            ball_record *record, judge_counts *counts);

/* The game's own walls have lost the ball, or it is far from the gates. */
bool is_out_of_play(const shot_plan *plan, const ball_sight *sight);

#endif
