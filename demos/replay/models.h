/* What the draw interface shows of a world, kept as rigid models that a path can move. */
#ifndef REPLAY_MODELS_H
#define REPLAY_MODELS_H

#include "path.h"
#include <stdlib.h>
#include <waygate/waygate.h>

typedef enum shape_type {
    SHAPE_LINE,
    SHAPE_CIRCLE,
    SHAPE_BOX,
} shape_type;

/* In its model's own axes. */
typedef struct shape {
    shape_type type;
    bool guide;
    wg_vec3 at;     /* a line's start, or a centre */
    wg_vec3 vector; /* a line's end, a circle's normal, or a box's extent */
    double radius;
    wg_quat rotation;
} shape;

typedef struct model {
    wg_draw_style style; /* at the start */
    wg_color accent;     /* tells a ball's or a ship's trail from the others */
    size_t first_shape, shape_count;
    wg_vec3 origin; /* at the start */
    wg_quat rotation;
    wg_vec3 lift;      /* from its entity's position to its origin, in its own axes */
    double size;       /* twice its reach from the origin */
    path path;         /* of width 0 if it cannot move */
    wg_entity carrier; /* of a one-way gate, which moves with it */
    bool carries;      /* it is such a carrier */
    bool alternative;  /* a waypoint that is another way to take its index */
    bool routed;       /* a waypoint whose route is drawn */
} model;

typedef struct models {
    model *items; /* sorted by entity */
    size_t count, capacity;
    shape *shapes;
    size_t shape_count, shape_capacity;
    bool has_alternatives, failed;
} models;

/* False if memory is short. Either way, free them afterwards. */
bool models_capture(models *all, wg_world *world);
void models_free(models *all);

#define ANY_KIND UINT16_MAX

/* The entity's model of one of these kinds, a bit each, or NULL. */
const model *models_find(const models *all, wg_entity entity, unsigned kinds);

static inline const model *models_find_ship(const models *all, wg_entity entity) {
    return models_find(all, entity, 1U << WG_DRAW_BALL | 1U << WG_DRAW_SHIP);
}

/* Fills a key, time aside, with where a model is now. */
void model_sample(const model *item, wg_world *world, double *key);

static inline bool model_leaves_trail(const model *item) {
    return item->path.count &&
           (item->style.kind == WG_DRAW_BALL || item->style.kind == WG_DRAW_SHIP);
}

static inline bool model_is_gate(const model *item) {
    return item->style.kind == WG_DRAW_GATE || item->style.kind == WG_DRAW_WAYPOINT;
}

/* Where the run left it. */
static inline wg_vec3 model_end(const model *item) {
    return item->path.count ? path_position(&item->path, item->path.count - 1) : item->origin;
}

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
