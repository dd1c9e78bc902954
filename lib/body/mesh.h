/* What a mesh means for a body: its size, its lift and its Euler angles. */
#ifndef WG_BODY_MESH_H
#define WG_BODY_MESH_H

#include <waygate/backend.h>
#include <waygate/components.h>

/* A body's form in three dimensions: see wg_body_def. */
typedef struct wg_form {
    wg_shape shape;
    wg_vec3 half;
    double radius;
    double lift; /* from the entity's position up to the centre */
    bool floor;  /* it is a ground or a plane */
} wg_form;

/* The form that fits a mesh's bounds. `mesh` may be NULL, for the defaults. */
wg_form wg_form_of(const wg_mesh *mesh, wg_shape shape);

/* The full size of a mesh along its own axes. */
wg_vec3 wg_mesh_extent(const wg_mesh *mesh);

/* Gives its default to each size that is 0 and that the primitive does not use. */
void wg_mesh_fill_unused(wg_mesh *mesh);

/* From an entity's position up to its mesh's centre. */
double wg_mesh_lift(const wg_mesh *mesh);

/* The centre's y for an entity at `y`, rounded so that the position reads back in range. */
double wg_lifted(const wg_form *form, double y);

wg_quat wg_quat_from_euler(wg_vec3 angles);
wg_vec3 wg_euler_from_quat(wg_quat rotation);

#endif
