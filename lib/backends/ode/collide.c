/* Rounding defeats two of ODE's tests. It aborts on a sphere whose centre is just outside a box,
 * for want of a normal. It can miss two boxes with parallel edges, or part them the wrong way,
 * because it takes the cross product of those edges for a direction. */
#include "shared.h"

#define ROUNDING 1e-14 /* of a coordinate */
#define NUDGE 1e-6     /* radians by which a box is turned to part such edges */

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

/* Whether some two edges are square but for a hair, as they are if another two are parallel but for
 * a hair. Exact alignment does ODE no harm. */
static bool are_nearly_aligned(dGeomID a, dGeomID b) {
    const dReal *first = dGeomGetRotation(a), *second = dGeomGetRotation(b);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            dReal cosine = fabs(dCalcVectorDot3_44(first + i, second + j));
            if (cosine > 0 && cosine < NUDGE / 10)
                return true;
        }
    return false;
}

/* A miss gives no contact, and a pair of edges gives one. More come from a face, and are right. */
static int collide_boxes(dGeomID a, dGeomID b, int most, dContactGeom *points) {
    int count = dCollide(a, b, most, points, sizeof *points);
    bool is_one_thing = a == b || (dGeomGetBody(a) && dGeomGetBody(a) == dGeomGetBody(b));
    if (count > 1 || is_one_thing || !are_nearly_aligned(a, b))
        return count;
    dMatrix3 nudge, turned;
    dRFromAxisAndAngle(nudge, 1, 1, 1, NUDGE);
    dMultiply0_333(turned, dGeomGetRotation(a), nudge);
    dVector3 sides_a, sides_b, normal;
    dGeomBoxGetLengths(a, sides_a);
    dGeomBoxGetLengths(b, sides_b);
    dReal depth;
    int feature;
    count = dBoxBox(dGeomGetPosition(a), turned, sides_a, dGeomGetPosition(b), dGeomGetRotation(b),
                    sides_b, normal, &depth, &feature, most, points, sizeof *points);
    for (dContactGeom *point = points; point < points + count; point++) {
        dCopyNegatedVector3(point->normal, normal);
        point->g1 = a;
        point->g2 = b;
        point->side1 = point->side2 = -1;
    }
    return count;
}

int wg_ode_collide(dGeomID a, dGeomID b, int most, dContactGeom *points) {
    if (dGeomGetClass(a) == dBoxClass && dGeomGetClass(b) == dBoxClass)
        return collide_boxes(a, b, most, points);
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
