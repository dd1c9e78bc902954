/* Two things that touch as a step begins. */
#ifndef WG_STEP_CONTACT_H
#define WG_STEP_CONTACT_H

#include "body/body.h"

/* As shares of the smaller body's inner radius. */
#define WG_SKIN 0.01 /* a step aims this far in, so that the next one finds a contact */
#define WG_SLOP 0.02 /* overlap that engines are asked to leave alone */
#define WG_SINK 0.1  /* what a step may close, however near the two are */

typedef struct wg_contact {
    wg_body *a; /* dynamic */
    wg_collider *b;
    wg_vec3 normal;        /* towards a */
    double depth;          /* of their overlap, at most */
    double speed;          /* at which they close, at most */
    double size;           /* the smaller moving body's inner radius */
    double time;           /* the longest step that it allows */
    bool buried;           /* it is with the buried end of a shape */
    bool bend;             /* a ball is following a wall round a bend */
    wg_vec3 force, torque; /* the load that it bore before */
} wg_contact;

#endif
