/* A recording's models, with their poses thinned to paths. */
#ifndef REPLAY_MODELS_H
#define REPLAY_MODELS_H

#include "path.h"
#include <math.h>
#include <stdlib.h>
#include <waygate/waygate.h>

typedef wg_model_shape shape;

/* The first fields are as in a wg_model. */
typedef struct model {
    wg_entity entity, parent;
    char *name;
    wg_draw_kind kind;
    wg_color color;
    int32_t index;
    bool alternative, stays;
    double from, until;

    shape *shapes; /* about its origin, which is their middle */
    size_t shape_count;
    wg_vec3 origin;  /* at the start */
    wg_vec3 lift;    /* from its recorded position to its origin, in its own axes */
    double size;     /* twice its reach from the origin */
    path path;       /* of width 0 for a wall */
    wg_color accent; /* tells a ball's or a ship's trail from the others */
    bool carries;    /* a one-way gate moves with it */
    bool routed;     /* a waypoint whose route is drawn */
} model;

typedef struct models {
    model *items; /* sorted by entity, kind and time */
    size_t count, capacity;
    bool has_alternatives;
} models;

/* Each gives false if memory is short. Adding moves the models, and settling fills in their last
 * three fields. */
bool models_add(models *all, const wg_recording *part, double coarseness);
bool models_settle(models *all, wg_world *world);
void models_free(models *all);

#define ANY_KIND UINT16_MAX

/* The entity's model of one of these kinds, a bit each, as it was at that time; or NULL. */
const model *models_find_at(const models *all, wg_entity entity, unsigned kinds, double time);

static inline const model *models_find(const models *all, wg_entity entity, unsigned kinds) {
    return models_find_at(all, entity, kinds, HUGE_VAL);
}

static inline const model *models_find_ship(const models *all, wg_entity entity) {
    return models_find(all, entity, 1U << WG_DRAW_BALL | 1U << WG_DRAW_SHIP);
}

static inline bool model_leaves_trail(const model *item) {
    return item->kind == WG_DRAW_BALL || item->kind == WG_DRAW_SHIP;
}

static inline bool model_is_gate(const model *item) {
    return item->kind == WG_DRAW_GATE || item->kind == WG_DRAW_WAYPOINT;
}

/* Where the run left it. */
static inline wg_vec3 model_end(const model *item) {
    return item->path.count ? path_position(&item->path, item->path.count - 1) : item->origin;
}

wg_quat model_end_rotation(const model *item);

/* Corner 0 to 7 of a box; the bits choose the side along X, Y and Z. */
wg_vec3 box_corner(wg_vec3 center, wg_quat rotation, wg_vec3 extent, int corner);

/* An array with room for one more item, or NULL. */
static inline void *with_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    void *larger = realloc(items, (2 * count + 16) * item_size);
    if (larger)
        *capacity = 2 * count + 16;
    return larger;
}

#endif
