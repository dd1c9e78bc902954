/* ODE aborts the program if a space is changed during a query, and has no call, callback or side
 * effect that tells when one is under way. So this file alone reads a private field: the count of
 * queries in a space. Its place follows from the sizes of what is before it, which are the same in
 * 0.16 and the development branch, and wg_ode_shows_locks proves it on the ODE that is running. */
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
