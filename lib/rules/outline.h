/* A closed outline in a plane. It may run either way round, and a point may be repeated at once. */
#ifndef WG_RULES_OUTLINE_H
#define WG_RULES_OUTLINE_H

#include <waygate/base.h>

/* 0 inside it or on it. */
double wg_outline_distance(const wg_vec2 *points, size_t count, wg_vec2 point);

double wg_outline_area(const wg_vec2 *points, size_t count);

/* Whether two edges that are not neighbours meet. If so, gives the points that they start from. */
bool wg_outline_crosses(const wg_vec2 *points, size_t count, size_t *first, size_t *second);

#endif
