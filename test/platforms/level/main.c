/* One measure of the level benchmark, on one engine. bench.py runs them all.
 *
 * `play` prints how often each thing went wrong, and fails if waygate let anything go wrong. The
 * other measures print nothing: callgrind counts the instructions inside `counted`. */
#include "costs.h"
#include "trials.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TWO_MINUTES = 7200, /* frames */
    COUNTED_FRAMES = 600,
    SKIPPED = 77
};

/* It is no leaf and no tail call, so that it stays on the stack. */
__attribute__((noinline)) static void counted(host_action *run, void *data) {
    run(data);
    (void)the_host();
}

static int print_score(const char *what, trial_score score) {
    printf("%s, of %d: %d\n", what, score.tried, score.failed);
    return score.failed;
}

static int play(const level *map, stage_options options) {
    int faults = play_crowd(map, options, TWO_MINUTES, NULL);
    printf("Bodies that fall through in two minutes: %d\n", faults);
    faults += print_score("Failed standing drops", try_drops(map, options, false));
    faults += print_score("Failed running drops", try_drops(map, options, true));
    faults += print_score("Jumps stopped dead at an end", try_ends(map, options));
    faults += print_score("Fast falls through a lift", try_fast_falls(options));
    return options.waygate && faults > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int usage(const char *program) {
    (void)fprintf(
        stderr,
        "usage: %s play|tiles|merged|gate|few|many|still waygate|callback|mover metres|pixels "
        "[LEVEL.csv]\n",
        program);
    return 2;
}

static bool is(const char *argument, const char *word) {
    return strcmp(argument, word) == 0;
}

int main(int argc, char **argv) {
    if (argc < 4 || argc > 5 || !(is(argv[3], "metres") || is(argv[3], "pixels")))
        return usage(argv[0]);
    const host_engine *host = the_host();
    bool mover = host->with_mover && is(argv[2], "mover");
    bool waygate = mover || is(argv[2], "waygate");
    if (!waygate && !is(argv[2], "callback"))
        return usage(argv[0]);
    stage_options options = {waygate, mover, is(argv[3], "pixels") ? 24 : 1};
    if (host->set_units) {
        host->set_units(options.scale);
    } else if (HERO_RADIUS * options.scale > host->largest_unit) {
        printf("skipped: %s is not made for pixels\n", host->name);
        return SKIPPED;
    }
    static level map;
    if (argc < 5)
        generate_level(&map);
    else if (!read_level(&map, argv[4]))
        return 2;

    const char *measure = argv[1];
    if (is(measure, "play"))
        return play(&map, options);
    if (is(measure, "merged"))
        merge_tiles(&map);
    if (is(measure, "tiles") || is(measure, "merged"))
        play_crowd(&map, options, COUNTED_FRAMES, counted);
    else if (is(measure, "gate") && options.scale == 1)
        bounce_at_a_gate(options, counted);
    else if ((is(measure, "few") || is(measure, "many")) && options.waygate)
        edit_platforms(options, is(measure, "few") ? 100 : 10000, counted);
    else if (is(measure, "still") && options.waygate)
        update_still_level(options, 10000, counted);
    else
        return usage(argv[0]);
    return EXIT_SUCCESS;
}
