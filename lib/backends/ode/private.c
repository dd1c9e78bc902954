/* The two things that ODE knows and will not tell: whether a space is in a query, during which a
 * change aborts the program, and which bodies a world has. So this file alone reads private fields.
 * Their places follow from the sizes of what is before them, which are the same in 0.16 and the
 * development branch, and each is proved on the ODE that is running. */
#include "attached.h"

#include <stddef.h>
#include <string.h>

typedef struct space_layout {
    void *methods;
    int geom_flags[2];
    void *geom_links[10];
    dReal bounds[6];
    unsigned long bits[2];
    int geom_count;
    void *first_geom;
    int settings[4];
    void *current_geom;
    int queries;
} space_layout;

static int queries_in(dSpaceID space) {
    int count;
    memcpy(&count, (const char *)space + offsetof(space_layout, queries), sizeof count);
    return count;
}

static void note_queries(void *count, dGeomID a, dGeomID b) {
    (void)b;
    *(int *)count = queries_in(dGeomGetSpace(a));
}

bool wg_ode_shows_locks(void) {
    dSpaceID space = dSimpleSpaceCreate(NULL);
    dCreateSphere(space, 1);
    dCreateSphere(space, 1);
    int during = 0;
    dSpaceCollide(space, &during, note_queries);
    bool shows = during == 1 && queries_in(space) == 0;
    dSpaceDestroy(space);
    return shows;
}

bool wg_ode_is_locked(dSpaceID space) {
    while (space && queries_in(space) == 0)
        space = dGeomGetSpace((dGeomID)space);
    return space != NULL;
}

typedef struct body_layout {
    void *methods;
    dWorldID world;
    dBodyID next;
    const dBodyID *link; /* what points to it: for the newest, the head of the world's list */
} body_layout;

static body_layout layout_of(dBodyID body) {
    body_layout layout;
    memcpy(&layout, body, sizeof layout);
    return layout;
}

dBodyID wg_ode_next_body(dBodyID body) {
    return layout_of(body).next;
}

const dBodyID *wg_ode_find_bodies(dWorldID world) {
    dBodyID older = dBodyCreate(world), newest = dBodyCreate(world);
    body_layout layout = layout_of(newest);
    bool shows = layout.world == world && layout.next == older && *layout.link == newest;
    dBodyDestroy(newest);
    dBodyDestroy(older);
    return shows ? layout.link : NULL;
}
