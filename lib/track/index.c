#include "track/index.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    TOP_LEVEL = 32 / WG_BLOCK_BITS - 1
};

// NOLINTBEGIN(misc-no-recursion): the depth is fixed

/* A block's place in the tree. */
typedef struct block_id {
    int level;
    uint32_t first; /* the lowest index that it covers */
} block_id;

static const block_id root_id = {TOP_LEVEL, 0};

static uint32_t part_size(int level) {
    return 1U << (WG_BLOCK_BITS * level);
}

static block_id id_above(int32_t number, int level) {
    return (block_id){level, (uint32_t)number & (0 - part_size(level) * WG_BLOCK_SIZE)};
}

static unsigned part_of(int32_t number, int level) {
    return (uint32_t)number / part_size(level) % WG_BLOCK_SIZE;
}

static block_id id_of_part(block_id id, unsigned part) {
    return (block_id){id.level - 1, id.first + part * part_size(id.level)};
}

static uint64_t key_of_block(block_id id) {
    return (uint64_t)id.level << 32 | id.first >> WG_BLOCK_BITS;
}

static wg_block *block_at(const wg_index *index, block_id id) {
    return wg_map_find(&index->blocks, key_of_block(id));
}

static void free_empty_blocks(const wg_context *context, wg_index *index, int32_t number) {
    for (int level = 0; level <= TOP_LEVEL; level++) {
        wg_block *block = block_at(index, id_above(number, level));
        if (block && !block->count) {
            wg_map_remove(&index->blocks, key_of_block(id_above(number, level)), block);
            wg_release(context, block);
        }
    }
}

static bool make_blocks(const wg_context *context, wg_index *index, int32_t number) {
    if (!wg_map_reserve(context, &index->blocks, index->blocks.count + TOP_LEVEL + 1))
        return false;
    for (int level = 0; level <= TOP_LEVEL && !block_at(index, id_above(number, level)); level++) {
        size_t stops = level ? 0 : WG_BLOCK_SIZE;
        wg_block *block = wg_allocate(context, sizeof *block + stops * sizeof(wg_stop));
        if (!block) {
            free_empty_blocks(context, index, number);
            return false;
        }
        wg_map_add(&index->blocks, key_of_block(id_above(number, level)), block);
    }
    return true;
}

/* An index has come into use, or gone out of it. */
static void count_in(wg_index *index, int32_t number, int change) {
    index->count += (size_t)change;
    for (int level = 0; level <= TOP_LEVEL; level++) {
        wg_block *block = block_at(index, id_above(number, level));
        block->count += (uint32_t)change;
        for (int chore = 0; chore < WG_CHORE_COUNT; chore++)
            block->chores[chore] |= (uint16_t)(1U << part_of(number, level));
    }
}

static bool is_first_in_scene(const void *node, const void *other) {
    return (*(wg_node *const *)node)->order < ((const wg_node *)other)->order;
}

/* `nodes` has room for it. */
static void put_in(wg_stop *stop, wg_node **nodes, wg_node *node) {
    size_t place = (size_t)stop->repeats;
    size_t count = (size_t)stop->count++;
    bool has_own = place < count && !waypoint_of(nodes[place])->alternative;
    if (waypoint_of(node)->alternative) {
        place += has_own;
        place +=
            wg_search(nodes + place, count - place, sizeof(wg_node *), node, is_first_in_scene);
    } else if (has_own) {
        place += node->order < nodes[place]->order;
        stop->repeats++;
    }
    wg_shift(nodes, count, place, place + 1, sizeof(wg_node *));
    nodes[place] = node;
}

static void take_out(wg_stop *stop, wg_node **nodes, const wg_node *node) {
    int32_t place = 0;
    while (nodes[place] != node)
        place++;
    wg_shift(nodes, (size_t)stop->count--, (size_t)place + 1, (size_t)place, sizeof(wg_node *));
    if (!stop->repeats || place > stop->repeats)
        return;
    /* Of those that are no alternative, the first in the scene counts. */
    wg_node **own = &nodes[--stop->repeats];
    for (wg_node **repeat = nodes; repeat < own; repeat++) {
        if ((*repeat)->order < (*own)->order) {
            wg_node *later = *own;
            *own = *repeat;
            *repeat = later;
        }
    }
}

bool wg_index_add(const wg_context *context, wg_index *index, wg_node *node) {
    int32_t number = waypoint_of(node)->index;
    if (!make_blocks(context, index, number))
        return false;
    wg_stop *stop = &block_at(index, id_above(number, 0))->stops[part_of(number, 0)];
    if (!stop->count) {
        *stop = (wg_stop){.nodes.one = node, .count = 1};
        count_in(index, number, 1);
        return true;
    }
    wg_node **nodes = wg_reallocate(context, stop->count > 1 ? stop->nodes.many : NULL,
                                    ((size_t)stop->count + 1) * sizeof(wg_node *));
    if (!nodes)
        return false;
    if (stop->count == 1)
        nodes[0] = stop->nodes.one;
    stop->nodes.many = nodes;
    put_in(stop, nodes, node);
    return true;
}

void wg_index_remove(const wg_context *context, wg_index *index, int32_t number, wg_node *node) {
    wg_stop *stop = wg_stop_at(index, number);
    if (stop->count == 1) {
        *stop = (wg_stop){0};
        count_in(index, number, -1);
        free_empty_blocks(context, index, number);
        return;
    }
    wg_node **nodes = stop->nodes.many;
    take_out(stop, nodes, node);
    if (stop->count == 1) {
        stop->nodes.one = nodes[0];
        wg_release(context, nodes);
    }
}

void wg_index_rearrange(wg_index *index, wg_node *node) {
    wg_stop *stop = wg_stop_at(index, waypoint_of(node)->index);
    if (stop->count == 1)
        return;
    take_out(stop, stop->nodes.many, node);
    put_in(stop, stop->nodes.many, node);
}

void wg_index_free(const wg_context *context, wg_index *index) {
    for (size_t i = 0; i < index->blocks.capacity; i++) {
        wg_map_cell cell = index->blocks.cells[i];
        wg_block *block = cell.value;
        for (int part = 0; block && cell.key >> 32 == 0 && part < WG_BLOCK_SIZE; part++)
            if (block->stops[part].count > 1)
                wg_release(context, block->stops[part].nodes.many);
        wg_release(context, block);
    }
    wg_map_free(context, &index->blocks);
}

/* The lowest index of this block, from `number` on, that is in use or is not. */
static int32_t seek(const wg_index *index, block_id id, int32_t number, bool used) {
    int32_t from = (uint32_t)number > id.first ? number : (int32_t)id.first;
    const wg_block *block = block_at(index, id);
    if (!block)
        return used ? WG_NO_WAYPOINT : from;
    if (!used && block->count / WG_BLOCK_SIZE == part_size(id.level))
        return WG_NO_WAYPOINT;
    for (unsigned part = part_of(from, id.level); part < WG_BLOCK_SIZE; part++) {
        int32_t found = id.level ? seek(index, id_of_part(id, part), number, used)
                        : (block->stops[part].count > 0) == used ? (int32_t)(id.first + part)
                                                                 : WG_NO_WAYPOINT;
        if (found != WG_NO_WAYPOINT)
            return found;
    }
    return WG_NO_WAYPOINT;
}

int32_t wg_index_next_used(const wg_index *index, int32_t number) {
    return seek(index, root_id, number, true);
}

int32_t wg_index_next_unused(const wg_index *index, int32_t number) {
    return seek(index, root_id, number, false);
}

static double length_of_parts(const wg_index *index, block_id id, unsigned parts) {
    const wg_block *block = parts ? block_at(index, id) : NULL;
    double sum = 0;
    uint32_t left = block ? block->count : 0;
    for (unsigned part = 0; left && part < parts; part++) {
        const wg_block *below = id.level ? block_at(index, id_of_part(id, part)) : NULL;
        sum += below ? below->length : id.level ? 0 : block->stops[part].length;
        left -= below ? below->count : 0;
    }
    return sum;
}

double wg_index_length_to(const wg_index *index, int32_t number) {
    double sum = 0;
    for (int level = 0; number >= 0 && level <= TOP_LEVEL; level++)
        sum += length_of_parts(index, id_above(number, level), part_of(number, level) + !level);
    return sum;
}

void wg_index_assign(wg_index *index, int32_t number, wg_chore chore) {
    for (int level = wg_stop_at(index, number) ? 0 : TOP_LEVEL + 1; level <= TOP_LEVEL; level++) {
        uint16_t *due = &block_at(index, id_above(number, level))->chores[chore];
        bool is_known_above = *due != 0;
        *due |= (uint16_t)(1U << part_of(number, level));
        if (is_known_above)
            return;
    }
}

void wg_index_assign_all(wg_index *index, wg_chore chore) {
    for (size_t i = 0; i < index->blocks.capacity; i++) {
        wg_block *block = index->blocks.cells[i].value;
        if (block)
            block->chores[chore] = UINT16_MAX;
    }
}

static wg_status work_in(wg_index *index, block_id id, wg_chore chore, wg_stop_visitor *visit,
                         void *user) {
    wg_block *block = block_at(index, id);
    if (!block || !block->chores[chore])
        return WG_OK;
    for (unsigned part = 0; part < WG_BLOCK_SIZE; part++) {
        if (!(block->chores[chore] >> part & 1))
            continue;
        if (id.level)
            WG_TRY(work_in(index, id_of_part(id, part), chore, visit, user));
        else if (block->stops[part].count)
            WG_TRY(visit((int32_t)(id.first + part), &block->stops[part], user));
    }
    block->chores[chore] = 0;
    if (chore == WG_TO_MEASURE)
        block->length = length_of_parts(index, id, WG_BLOCK_SIZE);
    return WG_OK;
}

wg_status wg_index_work(wg_index *index, wg_chore chore, wg_stop_visitor *visit, void *user) {
    return work_in(index, root_id, chore, visit, user);
}

/* Boxes are fitted only when a search needs them, as most frames make none. */
static const wg_bounds *fit_box(wg_index *index, block_id id, const wg_index_query *query) {
    wg_block *block = block_at(index, id);
    if (!block || !block->chores[WG_TO_FIT])
        return block ? &block->box : NULL;
    block->chores[WG_TO_FIT] = 0;
    bool is_first = true;
    for (unsigned part = 0; part < WG_BLOCK_SIZE; part++) {
        wg_bounds own;
        const wg_bounds *box = id.level ? fit_box(index, id_of_part(id, part), query) : NULL;
        if (!id.level && block->stops[part].count) {
            own = query->box_of(&block->stops[part], query->user);
            box = &own;
        }
        if (box)
            block->box = is_first ? *box : wg_bounds_union(&block->box, box);
        is_first &= !box;
    }
    return &block->box;
}

static void search_in(const wg_index *index, block_id id, const wg_block *block,
                      const wg_index_query *query) {
    uint32_t left = wg_bounds_overlap(&block->box, &query->box) ? block->count : 0;
    for (unsigned part = 0; left; part++) {
        const wg_block *below = id.level ? block_at(index, id_of_part(id, part)) : NULL;
        if (below) {
            left -= below->count;
            search_in(index, id_of_part(id, part), below, query);
        } else if (!id.level && block->stops[part].count) {
            left--;
            wg_bounds own = query->box_of(&block->stops[part], query->user);
            if (wg_bounds_overlap(&own, &query->box))
                query->visit((int32_t)(id.first + part), query->user);
        }
    }
}

void wg_index_search(wg_index *index, const wg_index_query *query) {
    if (fit_box(index, root_id, query))
        search_in(index, root_id, block_at(index, root_id), query);
}

// NOLINTEND(misc-no-recursion)
