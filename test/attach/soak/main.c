/* soak-HOST [COUNT [FIRST_SEED]]. A count of 1 prints the shot, step by step. */
#include "shot.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SEEDS_SHOWN = 50 /* for each kind of fault */
};

static const char *const fault_names[FAULT_COUNT] = {
    [LEAKED] = "leaked",
    [WENT_ROUND] = "went round",
    [SANK] = "sank",
    [SLOWED] = "slowed",
    [MOVED] = "moved",
    [FLUNG] = "flung",
    [FROZEN] = "frozen",
    [WRONG_LATCH] = "wrong latch",
    [PASS_LOST] = "pass lost",
    [PASS_FALSE] = "false pass",
    [CALL_FAILED] = "call failed",
};

static const char *const excuse_names[EXCUSE_COUNT] = {
    [KNOCKED_BACK] = "perhaps knocked back at a flap",
    [EDITED_IN_STEP] = "edited from a callback",
    [LANE_JOLTED] = "leaving a carrier whose velocity changed",
    [SKIMMED_AN_END] = "skimming a flap's end",
    [THROUGH_A_WALL] = "through the game's own wall",
    [FLAP_WAITING] = "inside a flap that may be waiting",
};

static void print_share(long count, long total, const char *what) {
    printf("  %10ld %6.2f%%  %s\n", count, total ? 100.0 * (double)count / (double)total : 0, what);
}

static void print_excuses(const judge_counts *counts) {
    printf("  Of %ld free crossings, the check of speed excused:\n", counts->crossings);
    print_share(counts->excuses[KNOCKED_BACK], counts->crossings, excuse_names[KNOCKED_BACK]);
    printf("  Of %ld steps of a ball, other checks excused:\n", counts->ball_steps);
    for (int kind = EDITED_IN_STEP; kind < EXCUSE_COUNT; kind++)
        print_share(counts->excuses[kind], counts->ball_steps, excuse_names[kind]);
}

static bool read_number(const char *text, long *number) {
    char *end;
    *number = strtol(text, &end, 10);
    return *text && !*end && *number >= 0;
}

int main(int argc, char **argv) {
    long count = 200000, first_seed = 1;
    if (argc > 3 || (argc > 1 && !(read_number(argv[1], &count) && count > 0)) ||
        (argc > 2 && !read_number(argv[2], &first_seed))) {
        (void)fprintf(stderr, "usage: %s [COUNT [FIRST_SEED]]\n", argv[0]);
        return 2;
    }
    const host_engine *host = the_host();
    soak_tally tally = {0};
    for (long seed = first_seed; seed - first_seed < count; seed++) {
        fault found = shoot(host, (uint64_t)seed, count == 1, &tally);
        if (found && tally.faults[found] <= SEEDS_SHOWN)
            printf("%s attached, seed %ld: %s\n", host->name, seed, fault_names[found]);
    }
    long faults = tally.shots - tally.faults[NO_FAULT];
    printf("%s attached: %ld shots, %ld steps, %ld passes, %ld free crossings, %ld holds, "
           "%ld edits from callbacks\n  %ld faults",
           host->name, tally.shots, tally.steps, tally.passes, tally.judged.crossings,
           tally.judged.holds, tally.callback_edits, faults);
    for (int kind = LEAKED; kind < FAULT_COUNT; kind++)
        if (tally.faults[kind] > 0)
            printf("; %s %ld", fault_names[kind], tally.faults[kind]);
    putchar('\n');
    print_excuses(&tally.judged);
    return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
