/* Why the judge lets a step go unchecked. The soak prints how often it did, for each reason. */
#ifndef TEST_SOAK_EXCUSES_H
#define TEST_SOAK_EXCUSES_H

typedef enum excuse {
    NO_EXCUSE,

    /* For a free crossing, from the check of its speed. */
    KNOCKED_BACK, /* a wall or a ball may have turned it back at a shut flap */

    /* For a step of a ball, from the checks that are named. */
    EDITED_IN_STEP, /* all: a callback placed it, or lifted or released its flap */
    LANE_JOLTED,    /* speed: it was leaving a flap that has yet to learn of a new velocity */
    SKIMMED_AN_END, /* speed: it was leaving, within the engine's contact margin of a flap's end */
    THROUGH_A_WALL, /* going round: the engine took it into the game's own wall, past the middle */
    FLAP_WAITING,   /* holding: the flap may be waiting for it to get clear */
    EXCUSE_COUNT
} excuse;

/* How often each part of the promise was put to the test. */
typedef struct judge_counts {
    long ball_steps;
    long crossings; /* steps in which a ball touched or crossed a flap that must not slow it */
    long holds;     /* steps in which a shut flap had to stop a ball */
    long excuses[EXCUSE_COUNT]; /* NO_EXCUSE counts the crossings that were checked */
} judge_counts;

#endif
