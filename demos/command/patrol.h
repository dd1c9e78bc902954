/* Patrol: a component of the demos, which moves an entity to and fro without a body.
 *
 *     "Patrol": {"from": [0, 0, 0], "to": [0, 50, 0], "period": 6}
 *
 * Its place depends on the clock alone, so saves and snapshots resume exactly. */
#ifndef PATROL_H
#define PATROL_H

#include <waygate/waygate.h>

typedef struct patrol {
    wg_entity entity;
    wg_vec3 from, to;
    double period; /* seconds there and back */
} patrol;

bool has_patrol(wg_world *world, wg_entity entity);

/* For an entity that has one. wg_error names what is wrong with it. */
wg_status patrol_read(wg_world *world, wg_entity entity, patrol *mover);

/* Moves the entity to where the coming frame, of this length, leaves it. */
wg_status patrol_move(wg_world *world, const patrol *mover, double seconds);

#endif
