/* ODE aborts on a sphere whose centre is a rounding error outside a box, for want of a normal. */
#include "shared.h"

#define ROUNDING 1e-14 /* of a coordinate */

/* Whether the sphere's centre is on a face of the box. If so, gives that face's normal. */
static bool is_on_face(dGeomID sphere, dGeomID box, dVector3 normal) {
    if (dGeomGetClass(sphere) != dSphereClass || dGeomGetClass(box) != dBoxClass)
        return false;
    const dReal *center = dGeomGetPosition(sphere);
    dVector3 local, sides;
    dGeomGetPosRelPoint(box, center[0], center[1], center[2], local);
    dGeomBoxGetLengths(box, sides);

    int axis = 0;
    dReal beyond[3];
    for (int i = 0; i < 3; i++) {
        beyond[i] = fabs(local[i]) - sides[i] / 2;
        if (beyond[i] > beyond[axis])
            axis = i;
    }
    if (fabs(beyond[axis]) > ROUNDING * (fabs(local[0]) + fabs(local[1]) + fabs(local[2])))
        return false;
    dVector3 face = {0};
    face[axis] = copysign(1, local[axis]);
    dGeomVectorToWorld(box, face[0], face[1], face[2], normal);
    return true;
}

int wg_ode_collide(dGeomID a, dGeomID b, int most, dContactGeom *points) {
    bool sphere_first = dGeomGetClass(a) == dSphereClass;
    dGeomID sphere = sphere_first ? a : b;
    dVector3 normal;
    if (!is_on_face(sphere, sphere_first ? b : a, normal))
        return dCollide(a, b, most, points, sizeof *points);

    *points = (dContactGeom){.depth = dGeomSphereGetRadius(sphere), .g1 = a, .g2 = b};
    dCopyVector3(points->pos, dGeomGetPosition(sphere));
    dCopyScaledVector3(points->normal, normal, sphere_first ? 1 : -1);
    return 1;
}
