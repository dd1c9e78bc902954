/* Scenes that stand upright on any backend: up is -Z on a planar one, and Y on the others. */
#ifndef TEST_STAGE_H
#define TEST_STAGE_H

#include "table.h"

#include <waygate/internal/vec.h>

/* With gravity of 9.81 and a wide floor, whose top is at a height of 0. */
wg_world *new_stage(const wg_backend *backend);

/* `across` is left out on a planar backend. */
wg_vec3 upright(const wg_world *world, double x, double height, double across);
double height_of(wg_world *world, wg_entity entity);

/* A dynamic body that is no ball. A sphere or capsule is as wide as size.x. */
wg_entity add_solid(wg_world *world, wg_shape shape, wg_vec3 size, wg_vec3 position);

wg_entity add_polyline(wg_world *world, const wg_vec2 *points, size_t count, double restitution);
void load_text(wg_world *world, const char *scene);

/* The engine steps that these frames take. */
int steps_in(wg_world *world, int frames);

#endif
