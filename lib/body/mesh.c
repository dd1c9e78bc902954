#include "body/mesh.h"

#include "body/tables.h"

#include <waygate/internal/vec.h>

/* For the meshes that have none of their own. */
#define GROUND_THICKNESS 1.0
#define SHEET_THICKNESS 0.01

/* A cone is as wide as its wider end. */
static double cylinder_width(const wg_mesh *mesh) {
    return greater(mesh->diameter_top == WG_AUTO ? mesh->diameter : mesh->diameter_top,
                   mesh->diameter_bottom == WG_AUTO ? mesh->diameter : mesh->diameter_bottom);
}

wg_vec3 wg_mesh_extent(const wg_mesh *mesh) {
    switch (mesh->primitive) {
    case WG_PRIMITIVE_SPHERE:
        return v3(mesh->diameter, mesh->diameter, mesh->diameter);
    case WG_PRIMITIVE_CYLINDER:
        return v3(cylinder_width(mesh), mesh->height, cylinder_width(mesh));
    case WG_PRIMITIVE_CAPSULE:
        return v3(2 * mesh->radius, greater(mesh->height, 2 * mesh->radius), 2 * mesh->radius);
    case WG_PRIMITIVE_PLANE:
        return v3(mesh->width, mesh->height, SHEET_THICKNESS);
    case WG_PRIMITIVE_GROUND:
        return v3(mesh->width, GROUND_THICKNESS, mesh->depth);
    case WG_PRIMITIVE_TORUS:
        return v3(mesh->diameter, mesh->diameter / 2, mesh->diameter);
    case WG_PRIMITIVE_DISC:
        return v3(mesh->diameter, mesh->diameter, SHEET_THICKNESS);
    default:
        return v3(mesh->width, mesh->height, mesh->depth);
    }
}

void wg_mesh_fill_unused(wg_mesh *mesh) {
    const wg_mesh *usual = wg_mesh_table.defaults;
    bool box = mesh->primitive == WG_PRIMITIVE_BOX;
    bool plane = mesh->primitive == WG_PRIMITIVE_PLANE;
    bool ground = mesh->primitive == WG_PRIMITIVE_GROUND;
    bool capsule = mesh->primitive == WG_PRIMITIVE_CAPSULE;
    bool cylinder = mesh->primitive == WG_PRIMITIVE_CYLINDER;
    bool has_ends = cylinder && mesh->diameter_top != WG_AUTO && mesh->diameter_bottom != WG_AUTO;
    if (mesh->width == 0 && !(box || plane || ground))
        mesh->width = usual->width;
    if (mesh->height == 0 && !(box || plane || cylinder || capsule))
        mesh->height = usual->height;
    if (mesh->depth == 0 && !(box || ground))
        mesh->depth = usual->depth;
    if (mesh->diameter == 0 && (box || plane || ground || capsule || has_ends))
        mesh->diameter = usual->diameter;
    if (mesh->radius == 0 && !capsule)
        mesh->radius = usual->radius;
}

double wg_mesh_lift(const wg_mesh *mesh) {
    if (mesh->primitive == WG_PRIMITIVE_GROUND)
        return -GROUND_THICKNESS / 2;
    return mesh->pivot_at_bottom ? wg_mesh_extent(mesh).y / 2 : 0;
}

wg_form wg_form_of(const wg_mesh *mesh, wg_shape shape) {
    if (!mesh)
        mesh = wg_mesh_table.defaults;
    wg_vec3 half = v3_scale(wg_mesh_extent(mesh), 0.5);
    wg_form form = {.shape = shape,
                    .lift = wg_mesh_lift(mesh),
                    .floor = mesh->primitive == WG_PRIMITIVE_GROUND ||
                             mesh->primitive == WG_PRIMITIVE_PLANE};
    /* A ground keeps its top at its y only as a box. */
    if (shape == WG_SHAPE_BOX || mesh->primitive == WG_PRIMITIVE_GROUND) {
        form.shape = WG_SHAPE_BOX;
        form.half = half;
    } else if (shape == WG_SHAPE_CAPSULE && half.y > greater(half.x, half.z)) {
        form.radius = greater(half.x, half.z);
        form.half.y = half.y - form.radius;
    } else {
        form.shape = WG_SHAPE_SPHERE;
        form.radius = greater(half.y, greater(half.x, half.z));
    }
    return form;
}

double wg_lifted(const wg_form *form, double y) {
    double center = y + form->lift;
    while (fabs(center - form->lift) > WG_MAX_COORDINATE && fabs(y) <= WG_MAX_COORDINATE)
        center = nextafter(center, form->lift);
    return center;
}

wg_quat wg_quat_from_euler(wg_vec3 angles) {
    return quat_mul(quat_mul(quat_about(v3(0, 1, 0), angles.y), quat_about(v3(1, 0, 0), angles.x)),
                    quat_about(v3(0, 0, 1), angles.z));
}

wg_vec3 wg_euler_from_quat(wg_quat rotation) {
    wg_vec3 nose = quat_rotate(rotation, v3(0, 0, 1));
    wg_vec3 angles = v3(wg_atan2(-nose.y, wg_hypot(nose.x, nose.z)), wg_atan2(nose.x, nose.z), 0);
    /* Roll is whatever is left, which stays right when the nose is vertical and yaw is noise. */
    wg_vec3 wing =
        quat_rotate(quat_mul(quat_inverse(wg_quat_from_euler(angles)), rotation), v3(1, 0, 0));
    angles.z = wg_atan2(wing.y, wing.x);
    return v3_add(angles, V3_ZERO); /* turns -0 into 0 */
}
