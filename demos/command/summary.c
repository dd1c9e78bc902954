#include "summary.h"

#include "autopilot.h"
#include "console.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    TIME_WIDTH = 9,
    LABEL_WIDTH = 12,
    RACERS_PER_TABLE = 8
};

static int compare_tallies(const void *a, const void *b) {
    wg_entity first = ((const tally *)a)->entity;
    wg_entity second = ((const tally *)b)->entity;
    return (first > second) - (first < second);
}

bool summary_open(summary *totals, wg_world *world) {
    size_t count = wg_entity_count(world);
    *totals = (summary){.world = world,
                        .tallies = calloc(count + 1, sizeof(tally)),
                        .tally_count = count,
                        .standings = calloc(count + 1, sizeof(wg_entity)),
                        .first_frame = wg_frame(world),
                        .start_time = wg_time(world)};
    if (!totals->tallies || !totals->standings)
        return false;
    for (size_t i = 0; i < count; i++)
        totals->tallies[i].entity = wg_entity_at(world, i);
    qsort(totals->tallies, count, sizeof(tally), compare_tallies);
    return true;
}

void summary_close(summary *totals) {
    free(totals->tallies);
    free(totals->standings);
}

static tally *tally_of(const summary *totals, wg_entity entity) {
    return bsearch(&(tally){.entity = entity}, totals->tallies, totals->tally_count, sizeof(tally),
                   compare_tallies);
}

void summary_count(summary *totals, const wg_event *event) {
    totals->any_event = true;
    bool passed = event->type == WG_EVENT_PASSED;
    tally *counted = passed || event->type == WG_EVENT_MISSED
                         ? tally_of(totals, passed ? event->entity : event->player)
                         : NULL;
    if (counted)
        counted->count++;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void print_passes(const summary *totals, FILE *stream) {
    wg_world *world = totals->world;
    int width = 0;
    for (size_t i = 0; i < totals->tally_count; i++) {
        wg_entity entity = wg_entity_at(world, i);
        if (wg_has_component(world, entity, WG_GATE))
            width = larger(width, larger(LABEL_WIDTH, plain_width(wg_entity_name(world, entity))));
    }
    if (width == 0)
        return;
    print_heading(stream, "Gates", width + 2);
    fputs("  passes  now\n", stream);
    for (size_t i = 0; i < totals->tally_count; i++) {
        wg_entity entity = wg_entity_at(world, i);
        wg_gate gate;
        if (!wg_has_component(world, entity, WG_GATE) || wg_get_gate(world, entity, &gate) != WG_OK)
            continue;
        fputs("  ", stream);
        print_plain(stream, wg_entity_name(world, entity), width);
        const char *state = gate.solid ? "shut" : "open";
        fprintf(stream, "  %6" PRId64 "  %s\n", tally_of(totals, entity)->count,
                gate.held_open ? "held open" : state);
    }
}

static wg_progress progress_of(wg_world *world, wg_entity racer) {
    wg_progress progress = {0};
    wg_get_progress(world, racer, &progress, sizeof progress);
    return progress;
}

/* Some racers, side by side. */
typedef struct split_table {
    wg_world *world;
    FILE *stream;
    const wg_entity *racers;
    size_t count;
    int label_width;
} split_table;

/* A negative index stands for the lap's own time. A row that nobody has a time for is left out. */
static void print_split_row(const split_table *table, int32_t lap, int32_t index) {
    wg_world *world = table->world;
    double seconds[RACERS_PER_TABLE];
    bool known[RACERS_PER_TABLE];
    bool any_known = false;
    for (size_t i = 0; i < table->count; i++) {
        wg_entity racer = table->racers[i];
        known[i] = (index < 0 ? wg_get_lap_time(world, racer, lap, &seconds[i])
                              : wg_get_split(world, racer, lap, index, &seconds[i])) == WG_OK;
        any_known |= known[i];
    }
    if (!any_known)
        return;
    char lap_label[32];
    snprintf(lap_label, sizeof lap_label, "lap %d time", lap);
    const char *gate = index < 0 ? NULL : wg_entity_name(world, wg_waypoint_at(world, index));
    fputs(gate ? "  " : "", table->stream);
    print_plain(table->stream, gate ? gate : lap_label, table->label_width + (gate ? 0 : 2));
    for (size_t i = 0; i < table->count; i++) {
        int width = 2 + larger(TIME_WIDTH, plain_width(wg_entity_name(world, table->racers[i])));
        if (known[i])
            fprintf(table->stream, "%*.3f", width, seconds[i]);
        else
            fprintf(table->stream, "%*s", width, "-");
    }
    fputc('\n', table->stream);
}

/* The laps that a racer has times for. An edited save can be far ahead of its oldest split. */
typedef struct lap_range {
    int32_t first, last;
} lap_range;

static lap_range timed_laps(wg_world *world, wg_entity racer, const wg_progress *progress) {
    lap_range laps = {progress->lap, progress->gates_taken > 0 ? progress->lap : 0};
    double seconds = 0;
    while (wg_get_split(world, racer, laps.first - 1, progress->total_count - 1, &seconds) ==
               WG_OK ||
           wg_get_lap_time(world, racer, laps.first - 1, &seconds) == WG_OK)
        laps.first--;
    return laps;
}

/* The first lap after this one that is in any range, or 0. */
static int32_t next_lap(const lap_range *ranges, size_t count, int32_t after) {
    int32_t next = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t lap = larger(ranges[i].first, after + 1);
        if (lap <= ranges[i].last && (next == 0 || lap < next))
            next = lap;
    }
    return next;
}

static void print_splits(split_table *table) {
    wg_world *world = table->world;
    lap_range ranges[RACERS_PER_TABLE];
    size_t count = table->count;
    bool has_laps = false;
    for (size_t i = 0; i < count; i++) {
        wg_progress progress = progress_of(world, table->racers[i]);
        ranges[i] = timed_laps(world, table->racers[i], &progress);
        has_laps |= progress.laps > 1;
    }
    int32_t lap = next_lap(ranges, count, 0);
    if (lap == 0)
        return;
    int32_t gates = 0;
    for (wg_entity gate; (gate = wg_waypoint_at(world, gates)) != WG_NO_ENTITY; gates++)
        table->label_width = larger(table->label_width, plain_width(wg_entity_name(world, gate)));

    print_heading(table->stream, "Splits", table->label_width + 2);
    for (size_t i = 0; i < table->count; i++) {
        const char *name = wg_entity_name(world, table->racers[i]);
        print_plain(table->stream, "", 2 + larger(0, TIME_WIDTH - plain_width(name)));
        print_plain(table->stream, name, 0);
    }
    fputc('\n', table->stream);
    for (; lap != 0; lap = next_lap(ranges, count, lap)) {
        for (int32_t index = 0; index < gates; index++)
            print_split_row(table, lap, index);
        if (has_laps)
            print_split_row(table, lap, -1);
    }
}

static int standings_width(const summary *totals) {
    int width = LABEL_WIDTH;
    for (size_t i = 0; i < totals->racer_count; i++)
        width = larger(width, plain_width(wg_entity_name(totals->world, totals->standings[i])));
    return width;
}

static void print_place(const summary *totals, FILE *stream, size_t index, int width) {
    fprintf(stream, "%3zu  ", index + 1);
    print_plain(stream, wg_entity_name(totals->world, totals->standings[index]), width);
}

/* A finisher is a lap down if the race was cut short by its leader or by the clock. */
static int32_t laps_down(const wg_progress *racer, const wg_progress *ahead) {
    return racer->finished && ahead->finished ? ahead->lap - racer->lap : 0;
}

static void print_standings(const summary *totals, FILE *stream) {
    int width = standings_width(totals);
    print_heading(stream, "Standings", width + 5);
    fputs("  gates  missed       time\n", stream);
    wg_progress winner = progress_of(totals->world, totals->standings[0]);
    for (size_t i = 0; i < totals->racer_count; i++) {
        wg_progress progress = progress_of(totals->world, totals->standings[i]);
        int32_t down = laps_down(&progress, &winner);
        print_place(totals, stream, i, width);
        fprintf(stream, "  %5" PRId64 "  %6" PRId64, progress.gates_taken,
                tally_of(totals, totals->standings[i])->count);
        if (progress.retired || !progress.finished)
            fputs(progress.retired ? "  retired\n" : "  not finished\n", stream);
        else if (i == 0)
            fprintf(stream, "  %9.3f\n", progress.race_time);
        else if (down > 0)
            fprintf(stream, "  %9.3f  +%d lap%s\n", progress.race_time, down, plural(down));
        else
            fprintf(stream, "  %9.3f  %+.3f\n", progress.race_time,
                    progress.race_time - winner.race_time);
    }
}

static void print_time(FILE *stream, double seconds, bool known) {
    if (known)
        fprintf(stream, "  %*.3f", TIME_WIDTH, seconds);
    else
        fprintf(stream, "  %*s", TIME_WIDTH, "-");
}

static void print_gap(FILE *stream, double seconds, const wg_progress *racer,
                      const wg_progress *ahead) {
    int32_t down = laps_down(racer, ahead);
    if (down > 0)
        fprintf(stream, "  %*d lap%s", TIME_WIDTH - 4 - (down != 1), down, plural(down));
    else
        print_time(stream, seconds, racer != ahead && !racer->retired);
}

/* Only a race has gaps and penalties, but any track of several laps has a best one. */
static void print_race(const summary *totals, FILE *stream) {
    wg_progress leader = progress_of(totals->world, totals->standings[0]);
    bool race = has_race(totals->world);
    if (!race && leader.laps <= 1)
        return;
    int width = standings_width(totals);
    print_heading(stream, race ? "Race" : "Laps", width + 5);
    fputs(race ? "   best lap    penalty  to leader    to next\n" : "   best lap\n", stream);
    wg_progress ahead = leader;
    for (size_t i = 0; i < totals->racer_count; i++) {
        wg_progress progress = progress_of(totals->world, totals->standings[i]);
        print_place(totals, stream, i, width);
        print_time(stream, progress.best_lap, progress.best_lap > 0);
        if (race) {
            print_time(stream, progress.penalty, progress.penalty > 0);
            print_gap(stream, progress.gap_to_leader, &progress, i ? &leader : &progress);
            print_gap(stream, progress.gap_ahead, &progress, i ? &ahead : &progress);
        }
        fputc('\n', stream);
        ahead = progress;
    }
}

void summary_print(summary *totals, FILE *stream, bool with_passes) {
    wg_world *world = totals->world;
    uint64_t frames = wg_frame(world) - totals->first_frame;
    const char *name = wg_scene_name(world);
    const char *backend = wg_backend_name(world);
    fputs(totals->any_event ? "\n" : "", stream);
    print_plain(stream, name, 0);
    fprintf(stream, "%s%" PRIu64 " frame%s, %.3f s%s%s%s\n", *name ? ": " : "", frames,
            plural((double)frames), wg_time(world) - totals->start_time, backend ? " on " : "",
            backend ? backend : "", totals->any_event ? "" : ", no events");
    if (with_passes)
        print_passes(totals, stream);
    if (wg_get_standings(world, totals->standings, totals->tally_count, &totals->racer_count) !=
            WG_OK ||
        totals->racer_count == 0)
        return;
    for (size_t first = 0; first < totals->racer_count; first += RACERS_PER_TABLE) {
        size_t left = totals->racer_count - first;
        print_splits(&(split_table){world, stream, totals->standings + first,
                                    left < RACERS_PER_TABLE ? left : RACERS_PER_TABLE,
                                    LABEL_WIDTH});
    }
    print_standings(totals, stream);
    print_race(totals, stream);
}
