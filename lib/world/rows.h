/* A row for each component: its fields, and what the world does when it is written or read. */
#ifndef WG_WORLD_ROWS_H
#define WG_WORLD_ROWS_H

#include "store/fields.h"

typedef struct wg_row {
    const wg_table *table;
    size_t part; /* the offset in the world of what the functions below are given */

    /* Optional. Puts `block`, which is valid, on the node, or removes the component for NULL. It
     * does all that can fail first. The caller frees the old block. */
    wg_status (*write)(void *part, wg_node *node, void *block);

    /* Optional. Adds the live values to a copy of what was written. */
    void (*read)(void *part, const wg_node *node, void *value);

    /* `write` stores a form of its own and leaves `block` to the caller; `read` fills all. */
    bool packs;
} wg_row;

#define WG_WHOLE_WORLD 0 /* as a `part` */

extern const wg_row wg_rows[WG_COMPONENT_COUNT];

static inline const wg_table *wg_table_of(int component) {
    return wg_rows[component].table;
}

/* Room for any component's struct. */
typedef union wg_any_component {
    wg_transform transform;
    wg_renderable renderable;
    wg_mesh mesh;
    wg_physics physics;
    wg_wall wall;
    wg_gate gate;
    wg_waypoint waypoint;
    wg_track track;
    wg_race race;
} wg_any_component;

#endif
