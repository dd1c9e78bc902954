#include "shot_totals.h"

#include "console.h"
#include "load.h"
#include "system.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <waygate/internal/vec.h>

/* Along the table's longer side. */
#define FINE_CELLS 180
#define MOST_COARSE_CELLS 128

/* One thread's share. */
typedef struct teller {
    shot_totals counted;
    uint32_t stamp;    /* the shot in flight, from 1 */
    uint32_t *visited; /* by fine cell, the latest stamp that went through it */
    uint32_t *blocked; /* by gate, the latest stamp that it turned away */
    char error[SHOT_ERROR_SIZE];
} teller;

typedef struct volley {
    const level *scene;
    teller *tellers;
    atomic_uint_fast32_t next_shot;
    atomic_bool failed;
} volley;

void pile_add(shot_pile *pile, const shot_pile *more) {
    const shot *ours = &pile->example;
    const shot *theirs = &more->example;
    if (more->count > 0 && (pile->count == 0 || theirs->frames < ours->frames ||
                            (theirs->frames == ours->frames && theirs->serial < ours->serial)))
        pile->example = *theirs;
    pile->count += more->count;
}

static grid grid_over(bounds table, double most_cells, double least_size) {
    wg_vec3 size = v3_sub(table.high, table.low);
    double cell = greater(greater(size.x, size.z) / most_cells, least_size);
    return (grid){table.low, cell, (size_t)(size.x / cell) + 1, (size_t)(size.z / cell) + 1};
}

/* The nearest, for a point outside. */
static size_t cell_at(const grid *cells, wg_vec3 point) {
    double column = clamp((point.x - cells->corner.x) / cells->cell, 0, (double)cells->columns - 1);
    double row = clamp((point.z - cells->corner.z) / cells->cell, 0, (double)cells->rows - 1);
    return (size_t)row * cells->columns + (size_t)column;
}

static size_t cell_count(const grid *cells) {
    return cells->columns * cells->rows;
}

static bool shot_totals_open(shot_totals *counted, const level *scene) {
    *counted = (shot_totals){
        .fine = grid_over(scene->table, FINE_CELLS, 0),
        .coarse = grid_over(scene->table, MOST_COARSE_CELLS, 2 * scene->sight.radius)};
    counted->heat = calloc(cell_count(&counted->fine), sizeof *counted->heat);
    counted->stuck = calloc(cell_count(&counted->coarse), sizeof *counted->stuck);
    counted->escaped = calloc(cell_count(&counted->coarse), sizeof *counted->escaped);
    counted->gates = calloc(scene->gate_count + 1, sizeof *counted->gates);
    return counted->heat && counted->stuck && counted->escaped && counted->gates;
}

void shot_totals_free(shot_totals *total) {
    free(total->heat);
    free(total->stuck);
    free(total->escaped);
    free(total->gates);
}

static void shot_totals_add(shot_totals *total, const shot_totals *share, size_t gates) {
    for (size_t i = 0; i < cell_count(&total->fine); i++)
        total->heat[i] += share->heat[i];
    for (size_t i = 0; i < cell_count(&total->coarse); i++) {
        pile_add(&total->stuck[i], &share->stuck[i]);
        pile_add(&total->escaped[i], &share->escaped[i]);
    }
    for (size_t i = 0; i < OUTCOMES; i++)
        pile_add(&total->outcomes[i], &share->outcomes[i]);
    pile_add(&total->warned, &share->warned);
    for (size_t i = 0; i < gates; i++) {
        total->gates[i].crossed += share->gates[i].crossed;
        total->gates[i].blocked += share->gates[i].blocked;
        pile_add(&total->gates[i].turned_away, &share->gates[i].turned_away);
    }
}

static void warm(void *user, wg_vec3 from, wg_vec3 to) {
    teller *own = user;
    const grid *fine = &own->counted.fine;
    int steps = 1 + (int)lesser(2 * v3_length(v3_sub(to, from)) / fine->cell, 8 * FINE_CELLS);
    for (int i = 1; i <= steps; i++) {
        size_t cell = cell_at(fine, v3_lerp(from, to, (double)i / steps));
        own->counted.heat[cell] += own->visited[cell] != own->stamp;
        own->visited[cell] = own->stamp;
    }
}

static void count_meeting(void *user, size_t gate, bool crossed) {
    teller *own = user;
    own->counted.gates[gate].crossed += crossed;
    own->counted.gates[gate].blocked += !crossed;
    if (!crossed)
        own->blocked[gate] = own->stamp;
}

static void count_shot(teller *own, const shot *fired, size_t gates) {
    shot_totals *counted = &own->counted;
    const shot_pile one = {1, *fired};
    pile_add(&counted->outcomes[fired->ending], &one);
    if (fired->ending == STUCK || fired->ending == ESCAPED) {
        shot_pile *piles = fired->ending == STUCK ? counted->stuck : counted->escaped;
        pile_add(&piles[cell_at(&counted->coarse, fired->place)], &one);
    }
    if (fired->warned)
        pile_add(&counted->warned, &one);
    for (size_t gate = 0; gate < gates; gate++) {
        if (own->blocked[gate] == own->stamp)
            pile_add(&counted->gates[gate].turned_away, &one);
    }
}

static void fire_share(void *user, size_t index) {
    volley *all = user;
    teller *own = &all->tellers[index];
    const shot_watcher watcher = {.user = own, .moved = warm, .met_gate = count_meeting};
    uint64_t shots = (uint64_t)all->scene->given->probing.shots;
    for (uint64_t serial = 0; !all->failed && (serial = all->next_shot++) < shots;) {
        if (index == 0)
            console_progress((double)serial / (double)shots);
        own->stamp = (uint32_t)serial + 1;
        shot fired;
        if (shot_fire(all->scene, serial, &watcher, &fired, own->error))
            count_shot(own, &fired, all->scene->gate_count);
        else
            all->failed = true;
    }
}

static bool teller_open(teller *own, const level *scene) {
    if (!shot_totals_open(&own->counted, scene))
        return false;
    own->visited = calloc(cell_count(&own->counted.fine), sizeof *own->visited);
    own->blocked = calloc(scene->gate_count + 1, sizeof *own->blocked);
    return own->visited && own->blocked;
}

bool shot_totals_gather(shot_totals *total, const level *scene) {
    const probe_options *asked = &scene->given->probing;
    size_t jobs = asked->jobs > 0 ? (size_t)asked->jobs : system_cores();
    jobs = jobs < (size_t)asked->shots ? jobs : (size_t)asked->shots;
    volley all = {.scene = scene, .tellers = calloc(jobs, sizeof(teller))};
    bool done = shot_totals_open(total, scene) && all.tellers;
    for (size_t i = 0; done && i < jobs; i++)
        done = teller_open(&all.tellers[i], scene);
    if (done)
        system_in_parallel(jobs, fire_share, &all);
    else
        console_error("out of memory");
    console_clear_progress();
    for (teller *own = all.tellers; all.tellers && own < all.tellers + jobs; own++) {
        if (done && *own->error)
            done = console_error("%s: %s", input_name(scene->given->inputs[0]), own->error);
        if (done)
            shot_totals_add(total, &own->counted, scene->gate_count);
        shot_totals_free(&own->counted);
        free(own->visited);
        free(own->blocked);
    }
    free(all.tellers);
    return done;
}
