#include "verdict.h"

#include "console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <waygate/internal/vec.h>

/* Piles that touch, even at a corner, are one failure. The fullest gives its example. */
static shot_pile flood(const grid *cells, const shot_pile *piles, size_t first, bool *taken,
                       size_t *queue) {
    uint64_t count = 0;
    size_t fullest = first;
    size_t queued = 0;
    queue[queued++] = first;
    taken[first] = true;
    for (size_t next = 0; next < queued; next++) {
        size_t cell = queue[next];
        count += piles[cell].count;
        fullest = piles[cell].count > piles[fullest].count ? cell : fullest;
        for (size_t side = 0; side < 9; side++) {
            size_t column = cell % cells->columns + side % 3 - 1; /* wraps round below 0 */
            size_t row = cell / cells->columns + side / 3 - 1;
            size_t beside = row * cells->columns + column;
            if (column < cells->columns && row < cells->rows && piles[beside].count &&
                !taken[beside]) {
                taken[beside] = true;
                queue[queued++] = beside;
            }
        }
    }
    return (shot_pile){count, piles[fullest].example};
}

static bool group_by_place(verdict *found, const shot_pile *piles) {
    const grid *cells = &found->total->coarse;
    size_t count = cells->columns * cells->rows;
    bool *taken = calloc(count, sizeof *taken);
    size_t *queue = calloc(count, sizeof *queue);
    bool done = taken && queue;
    for (size_t cell = 0; done && cell < count; cell++) {
        if (taken[cell] || piles[cell].count == 0)
            continue;
        shot_pile shots = flood(cells, piles, cell, taken, queue);
        failure *fault = &found->failures[found->count++];
        *fault =
            (failure){.kind = shots.example.ending, .shots = shots, .place = shots.example.place};
        const ball_view *sight = &found->scene->sight;
        if (fault->kind == ESCAPED)
            fault->named_count = solids_at_hole(sight, fault->place, fault->named, MOST_NAMED);
        if (fault->named_count == 0)
            fault->named_count = solids_near(sight, fault->place, fault->named, MOST_NAMED);
    }
    free(taken);
    free(queue);
    return done;
}

static void judge_gate(verdict *found, const char *name, const gate_count *counted) {
    if (counted->crossed > 0 || counted->blocked == 0)
        return;
    if (found->total->outcomes[DRAINED].count > 0) {
        console_warning("%s turned away %" PRIu64 " shot%s and was never crossed; if it is fitted "
                        "backwards, reverse its passDir",
                        name, counted->turned_away.count,
                        plural((double)counted->turned_away.count));
        return;
    }
    wg_world *world = found->scene->sight.world;
    wg_entity gate = wg_entity_find(world, name);
    wg_flap flap = {0};
    wg_get_flap(world, gate, &flap, sizeof flap);
    found->failures[found->count++] =
        (failure){BACKWARDS, counted->turned_away, flap.position, {gate}, 1, NULL};
}

static int commonest_first(const void *left, const void *right) {
    const failure *a = left;
    const failure *b = right;
    if (a->shots.count != b->shots.count)
        return a->shots.count > b->shots.count ? -1 : 1;
    if (a->kind != b->kind)
        return (int)b->kind - (int)a->kind;
    if (a->kind == BACKWARDS)
        return (a->named[0] > b->named[0]) - (a->named[0] < b->named[0]);
    return a->shots.example.serial < b->shots.example.serial ? -1 : 1;
}

bool verdict_reach(verdict *found, const level *scene, const shot_totals *total) {
    size_t most = 2 * total->coarse.columns * total->coarse.rows + scene->gate_count;
    *found = (verdict){scene, total, calloc(most, sizeof(failure)), 0};
    if (!found->failures || !group_by_place(found, total->stuck) ||
        !group_by_place(found, total->escaped))
        return false;
    for (size_t i = 0; i < scene->gate_count; i++)
        judge_gate(found, scene->gates[i], &total->gates[i]);
    qsort(found->failures, found->count, sizeof(failure), commonest_first);
    return true;
}

void verdict_free(verdict *found) {
    for (size_t i = 0; i < found->count; i++)
        free(found->failures[i].kept);
    free(found->failures);
}

void failure_list_names(const verdict *found, const failure *fault, FILE *file,
                        void (*put)(FILE *file, const char *id)) {
    for (size_t i = 0; i < fault->named_count; i++) {
        if (i > 0)
            fputs(i + 1 < fault->named_count ? ", " : " and ", file);
        put(file, wg_entity_name(found->scene->sight.world, fault->named[i]));
    }
}

int place_decimals(const level *scene) {
    return (int)greater(ceil(-log10(scene->sight.radius / 5)), 0);
}
