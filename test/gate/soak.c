/* soak [COUNT [BACKEND [FIRST_SEED]]] */
#include "shot.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <waygate/ode.h>

static bool read_number(const char *text, long *number) {
    char *end;
    *number = strtol(text, &end, 10);
    return *text && !*end && *number >= 0;
}

static bool soak(const wg_backend *backend, long count, long first_seed) {
    tally total = {0};
    long failures = 0;
    for (long seed = first_seed; seed - first_seed < count; seed++) {
        const char *fault = shoot(backend, (uint64_t)seed, &total);
        if (fault && failures++ < 20)
            printf("%s, seed %ld: %s\n", backend->name, seed, fault);
    }
    printf("%s: %ld shots, %ld passes, %ld engine steps\n"
           "  leaks: gate %ld, wall %ld; stopped %ld; passes lost %ld, doubled %ld, early %ld; "
           "errors %ld\n"
           "  energy gains over 2%%: %ld (worst %.3f%%)\n",
           backend->name, total.shots, total.passes, total.engine_steps, total.gate_leaks,
           total.wall_leaks, total.stopped, total.lost, total.doubled, total.early, total.errors,
           total.gained, 100 * total.worst_gain);
    (void)fflush(stdout);
    return failures == 0;
}

int main(int argc, char **argv) {
    long count = 200000;
    long first_seed = 1;
    bool usable = argc <= 4 && (argc <= 1 || (read_number(argv[1], &count) && count > 0)) &&
                  (argc <= 3 || read_number(argv[3], &first_seed));
    wg_ode_silence();
    bool ran = false;
    bool clean = true;
    for (int i = 0; usable && i < backend_count(); i++)
        if (argc <= 2 || strcmp(argv[2], backend_at(i)->name) == 0) {
            ran = true;
            clean &= soak(backend_at(i), count, first_seed);
        }
    if (!ran) {
        (void)fputs("usage: soak [COUNT [BACKEND [FIRST_SEED]]]\n", stderr);
        return 2;
    }
    return clean ? EXIT_SUCCESS : EXIT_FAILURE;
}
