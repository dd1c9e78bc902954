/* A hash grid, filled when it is first asked after a frame. A cell is twice as wide as the largest
 * racer, so all who could touch one are in the eight cells round the nearest corner. */
#include "track/crowd.h"

#include <string.h>

#define CELL_RADII 4.0

double wg_racer_radius(const wg_node *racer, double half_size) {
    double radius = wg_ball_radius(racer);
    return radius > 0 ? radius : lesser(half_size / 4, 1);
}

static uint64_t hash_cell(uint64_t hash, double cells) {
    return wg_hash(hash, (uint64_t)(int64_t)clamp(floor(cells), -1e18, 1e18));
}

/* `cells` is a point, in cell widths. */
static uint64_t key_of_cell(wg_vec3 cells) {
    return hash_cell(hash_cell(hash_cell(0, cells.x), cells.y), cells.z);
}

static wg_vec3 in_cells(const wg_crowd *crowd, wg_vec3 point) {
    return v3_scale(point, 1 / (CELL_RADII * crowd->radius));
}

/* The grid holds the first racer of each cell, and the others follow that one. */
static void enter_grid(wg_crowd *crowd, const wg_node *node) {
    wg_crowd_link *link = &node->racer->in_crowd;
    *link = (wg_crowd_link){.cell = key_of_cell(in_cells(crowd, wg_node_position(node)))};
    link->previous = wg_map_find(&crowd->cells, link->cell);
    if (!link->previous) {
        wg_map_add(&crowd->cells, link->cell, (void *)node);
        return;
    }
    link->next = link->previous->racer->in_crowd.next;
    link->previous->racer->in_crowd.next = node;
    if (link->next)
        link->next->racer->in_crowd.previous = node;
}

static void leave_grid(wg_crowd *crowd, const wg_node *node) {
    const wg_crowd_link *link = &node->racer->in_crowd;
    if (link->next)
        link->next->racer->in_crowd.previous = link->previous;
    if (link->previous) {
        link->previous->racer->in_crowd.next = link->next;
        return;
    }
    wg_map_remove(&crowd->cells, link->cell, node);
    if (link->next)
        wg_map_add(&crowd->cells, link->cell, (void *)link->next);
}

static void fill_grid(wg_course *course, double half_size) {
    wg_crowd *crowd = &course->crowd;
    memset(crowd->cells.cells, 0, crowd->cells.capacity * sizeof *crowd->cells.cells);
    crowd->cells.count = 0;
    crowd->moved = NULL;
    crowd->radius = lesser(half_size / 2, 1); /* with room for the guess at a wider waypoint */
    WG_EACH (i, course->racers)
        crowd->radius = greater(crowd->radius, wg_ball_radius(course->racers.items[i]));
    WG_EACH (i, course->racers)
        enter_grid(crowd, course->racers.items[i]);
}

static void follow_move(wg_crowd *crowd) {
    const wg_node *node = crowd->moved;
    crowd->moved = NULL;
    if (!node || !crowd->radius)
        return;
    leave_grid(crowd, node);
    enter_grid(crowd, node);
    if (wg_ball_radius(node) > crowd->radius)
        crowd->radius = 0;
}

void wg_crowd_note_move(wg_course *course, const wg_node *racer) {
    /* Until the racers are listed again, the grid may hold some that have gone. */
    if ((course->store->outdated & WG_OUTDATED_RACERS) || !wg_node_has_pose(racer))
        course->crowd.radius = 0;
    follow_move(&course->crowd);
    course->crowd.moved = racer;
}

bool wg_is_crowded(wg_course *course, const wg_node *racer, wg_vec3 point, double half_size) {
    wg_crowd *crowd = &course->crowd;
    follow_move(crowd);
    if (crowd->radius < lesser(half_size / 4, 1))
        fill_grid(course, half_size);
    double radius = wg_racer_radius(racer, half_size);
    wg_vec3 low = v3_sub(in_cells(crowd, point), v3(0.5, 0.5, 0.5));
    for (int corner = 0; corner < 8; corner++) {
        uint64_t key = key_of_cell(v3_add(low, v3(corner & 1, corner >> 1 & 1, corner >> 2)));
        for (const wg_node *other = wg_map_find(&crowd->cells, key); other;
             other = other->racer->in_crowd.next)
            if (other != racer && other->racer->entry != WG_ENTRY_NONE &&
                v3_length(v3_sub(wg_node_position(other), point)) <
                    radius + wg_racer_radius(other, half_size))
                return true;
    }
    return false;
}
