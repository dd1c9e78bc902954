/* What a body's geoms fill, and how they lie in the game's walls. */
#include "attached.h"
#include "builds.h"

#include <waygate/portable.h>

enum {
    RIM_POINTS = 16,    /* stand for a cylinder's rim, to within 2% of its radius */
    MOST_CORNERS = 128, /* in each half of a convex geom */
    MOST_CONTACTS = 4
};

/* A ray, and a geom that is disabled or has no bits, stop nothing. */
static bool is_solid(dGeomID geom) {
    return dGeomIsEnabled(geom) && dGeomGetClass(geom) != dRayClass &&
           (dGeomGetCategoryBits(geom) | dGeomGetCollideBits(geom));
}

static bool may_collide(dGeomID a, dGeomID b) {
    return is_solid(b) && ((dGeomGetCategoryBits(a) & dGeomGetCollideBits(b)) |
                           (dGeomGetCategoryBits(b) & dGeomGetCollideBits(a)));
}

/* A point along the geom's own axes. */
static void add_local(wg_outline *outline, dGeomID geom, dReal x, dReal y, dReal z, dReal radius) {
    dVector3 point;
    dMultiply0_331(point, dGeomGetOffsetRotation(geom), (dVector3){x, y, z});
    dAddVectors3(point, point, dGeomGetOffsetPosition(geom));
    wg_outline_add(outline, from_ode(point), radius);
}

static void add_placed(wg_outline *outline, dGeomID geom, const dReal *place, dReal radius) {
    dVector3 point;
    dBodyGetPosRelPoint(dGeomGetBody(geom), place[0], place[1], place[2], point);
    wg_outline_add(outline, from_ode(point), radius);
}

static void add_box(wg_outline *outline, dGeomID geom) {
    dVector3 sides;
    dGeomBoxGetLengths(geom, sides);
    for (int corner = 0; corner < 8; corner++)
        add_local(outline, geom, sides[0] / (corner & 1 ? 2 : -2), sides[1] / (corner & 2 ? 2 : -2),
                  sides[2] / (corner & 4 ? 2 : -2), 0);
}

static void add_capsule(wg_outline *outline, dGeomID geom) {
    dReal radius, length;
    dGeomCapsuleGetParams(geom, &radius, &length);
    add_local(outline, geom, 0, 0, length / 2, radius);
    add_local(outline, geom, 0, 0, -length / 2, radius);
}

static void add_cylinder(wg_outline *outline, dGeomID geom) {
    dReal radius, length;
    dGeomCylinderGetParams(geom, &radius, &length);
    for (int i = 0; i < RIM_POINTS; i++) {
        double angle = 2 * M_PI * i / RIM_POINTS;
        dReal x = radius * wg_cos(angle), y = radius * wg_sin(angle);
        add_local(outline, geom, x, y, length / 2, 0);
        add_local(outline, geom, x, y, -length / 2, 0);
    }
}

#ifdef WG_ODE_MESHES
static void add_mesh(wg_outline *outline, dGeomID geom) {
    for (int i = dGeomTriMeshGetTriangleCount(geom); i-- > 0;) {
        dVector3 corners[3];
        dGeomTriMeshGetTriangle(geom, i, &corners[0], &corners[1], &corners[2]);
        for (int corner = 0; corner < 3; corner++)
            add_placed(outline, geom, corners[corner], 0);
    }
}
#endif

/* ODE gives a convex geom's corners only as its contacts with a plane that cuts it. */
static void add_convex(wg_outline *outline, dGeomID geom, dGeomID plane) {
    dReal box[6];
    dGeomGetAABB(geom, box);
    for (int sign = -1; sign <= 1; sign += 2) {
        dContactGeom corners[MOST_CORNERS];
        dGeomPlaneSetParams(plane, sign, 0, 0, sign * (box[0] + box[1]) / 2);
        for (int i = dCollide(geom, plane, MOST_CORNERS, corners, sizeof *corners); i-- > 0;)
            add_placed(outline, geom, corners[i].pos, 0);
    }
}

/* Of a class that the game made, only the bounds are known. */
static void add_inner_sphere(wg_outline *outline, dGeomID geom) {
    dReal box[6];
    dGeomGetAABB(geom, box);
    dVector3 center = {(box[0] + box[1]) / 2, (box[2] + box[3]) / 2, (box[4] + box[5]) / 2};
    add_placed(outline, geom, center,
               fmin(box[1] - box[0], fmin(box[3] - box[2], box[5] - box[4])) / 2);
}

static void add_geom(const wg_ode_host *game, wg_outline *outline, dGeomID geom) {
    switch (dGeomGetClass(geom)) {
    case dSphereClass:
        add_local(outline, geom, 0, 0, 0, dGeomSphereGetRadius(geom));
        break;
    case dBoxClass:
        add_box(outline, geom);
        break;
    case dCapsuleClass:
        add_capsule(outline, geom);
        break;
    case dCylinderClass:
        add_cylinder(outline, geom);
        break;

#ifdef WG_ODE_MESHES
    case dTriMeshClass:
        add_mesh(outline, geom);
        break;
#endif
    case dConvexClass:
        add_convex(outline, geom, game->probe);
        break;
    default:
        add_inner_sphere(outline, geom);
    }
}

void wg_ode_get_shapes(void *engine, wg_handle body, wg_handle against, wg_outline *outline) {
    for (dGeomID geom = dBodyGetFirstGeom(pointer_of(body)); geom; geom = dBodyGetNextGeom(geom)) {
        if (!is_solid(geom) || (against && !may_collide(geom, pointer_of(against))))
            continue;
        add_geom(engine, outline, geom);
        wg_outline_next(outline);
    }
}

bool wg_ode_touches(void *engine, wg_handle body, wg_handle platform) {
    (void)engine;
    if (!wg_ode_enter_thread())
        return false;
    dContactGeom point;
    for (dGeomID geom = dBodyGetFirstGeom(pointer_of(body)); geom; geom = dBodyGetNextGeom(geom))
        if (is_solid(geom) && wg_ode_collide(geom, pointer_of(platform), 1, &point))
            return true;
    return false;
}

typedef struct push {
    const wg_ode_host *game;
    dGeomID geom;
    dVector3 total;
} push;

static bool is_wall(const wg_ode_host *game, dGeomID geom) {
    dBodyID body = dGeomGetBody(geom);
    return (!body || dBodyIsKinematic(body)) && is_solid(geom) &&
           !wg_is_platform(game->waygate, handle_of(geom));
}

/* False for a class that has no inside, or is never a trigger. */
static bool holds(dGeomID geom, const dReal *point) {
    switch (dGeomGetClass(geom)) {
    case dSphereClass:
        return dGeomSpherePointDepth(geom, point[0], point[1], point[2]) > 0;
    case dBoxClass:
        return dGeomBoxPointDepth(geom, point[0], point[1], point[2]) > 0;
    case dCapsuleClass:
        return dGeomCapsulePointDepth(geom, point[0], point[1], point[2]) > 0;
    default:
        return false;
    }
}

/* Whether `ball` could not pass between two geoms, by their bounds. */
static bool are_close(dGeomID a, dGeomID b, dGeomID ball) {
    dReal first[6], second[6], size[6];
    dGeomGetAABB(a, first);
    dGeomGetAABB(b, second);
    dGeomGetAABB(ball, size);
    for (int low = 0; low < 6; low += 2)
        if (fmax(first[low] - second[low + 1], second[low] - first[low + 1]) >
            size[low + 1] - size[low])
            return false;
    return true;
}

/* ODE does not tell a game's triggers from its walls. What holds a ball's very centre is taken for
 * a trigger, unless a gate ends at it: it is close to a flap, and holds no flap's middle. */
static bool is_trigger(const wg_ode_host *game, dGeomID geom, dGeomID ball) {
    if (!holds(geom, dGeomGetPosition(ball)))
        return false;
    bool ends_a_gate = false;
    size_t cursor = 0;
    for (const wg_ode_flap *record; (record = wg_next_flap_body(game->waygate, &cursor));) {
        dGeomID flap = record->geom;
        if (holds(geom, dGeomGetPosition(flap)))
            return true;
        ends_a_gate = ends_a_gate || are_close(geom, flap, ball);
    }
    return !ends_a_gate;
}

static void add_push(void *data, dGeomID a, dGeomID b) {
    push *sum = data;
    dGeomID other = a == sum->geom ? b : a;
    if (dGeomIsSpace(other)) {
        dSpaceCollide2(sum->geom, other, sum, add_push);
        return;
    }
    dContactGeom points[MOST_CONTACTS];
    int count =
        is_wall(sum->game, other) ? wg_ode_collide(sum->geom, other, MOST_CONTACTS, points) : 0;
    if (count == 0 || is_trigger(sum->game, other, sum->geom))
        return;
    for (const dContactGeom *point = points; point < points + count; point++) {
        dReal left = point->depth - dCalcVectorDot3(sum->total, point->normal);
        dAddVectorScaledVector3(sum->total, sum->total, point->normal, fmax(left, 0));
    }
}

wg_vec3 wg_ode_push_out(void *engine, wg_handle body) {
    push sum = {.game = engine};
    if (!wg_ode_enter_thread())
        return from_ode(sum.total);
    for (sum.geom = dBodyGetFirstGeom(pointer_of(body)); sum.geom;
         sum.geom = dBodyGetNextGeom(sum.geom))
        if (is_solid(sum.geom))
            dSpaceCollide2(sum.geom, (dGeomID)wg_ode_outermost(sum.game->space), &sum, add_push);
    return from_ode(sum.total);
}
