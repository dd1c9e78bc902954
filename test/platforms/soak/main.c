/* platform-soak-HOST [COUNT [FIRST_SEED]]. A count of 1 prints the shot, step by step. */
#include "shot.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STEPS = 90,
    SEEDS_SHOWN = 50 /* for each kind of fault */
};

static const char *const fault_names[FAULT_COUNT] = {
    [FELL_THROUGH] = "fell through", [SLOWED] = "slowed",           [DROP_FAILED] = "drop failed",
    [WRONG_QUERY] = "wrong query",   [CALL_FAILED] = "call failed",
};

static void print_actor(const shot *s, const actor *who) {
    const wg_motion *now = &who->after;
    printf("  %d: at %.3f,%.3f going %.2f,%.2f turned %.2f%s\n", (int)(who - s->actors),
           now->position.x - s->floors->origin.x, now->position.z - s->floors->origin.z,
           now->velocity.x, now->velocity.z, 2 * atan2(now->rotation.y, now->rotation.w),
           s->host->standing_on(s->physics, s->world, who->body) ? ", standing" : "");
}

static fault play_step(shot *s) {
    actor *end = s->actors + MOST_ACTORS;
    for (actor *who = s->actors; who < end; who++) {
        act(s, who);
        if (who->body)
            who->before = motion_in_tiles(s, who->body);
    }
    s->host->step(s->physics, s->world, s->seconds);
    if (wg_update(s->world, s->seconds) != WG_OK || s->failed)
        return CALL_FAILED;
    s->time += s->seconds;
    for (level_floor *floor = s->floors; floor < s->floors + s->floor_count; floor++) {
        wg_vec3 origin = motion_in_tiles(s, floor->body).position;
        floor->origin = (wg_vec2){origin.x, origin.z};
    }
    for (actor *who = s->actors; who < end; who++)
        if (who->body)
            who->after = motion_in_tiles(s, who->body);
    fault found = NO_FAULT;
    for (actor *who = s->actors; who < end && !found; who++) {
        if (who->body && s->verbose)
            print_actor(s, who);
        found = who->body ? judge_step(s, who) : NO_FAULT;
    }
    return found ? found : judge_queries(s);
}

static fault shoot(uint64_t seed, bool verbose, level_tally *tally) {
    shot s = {.host = the_host(), .random = seed, .verbose = verbose, .tally = tally};
    build_level(&s);
    fault found = NO_FAULT;
    for (int step = 1; step <= STEPS && !found; step++, tally->steps++) {
        if (verbose)
            printf("step %d\n", step);
        found = play_step(&s);
    }
    wg_world_destroy(s.world);
    s.host->destroy(s.physics);
    return found;
}

int main(int argc, char **argv) {
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 200000;
    long first_seed = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
    if (argc > 3 || count <= 0) {
        (void)fprintf(stderr, "usage: %s [COUNT [FIRST_SEED]]\n", argv[0]);
        return 2;
    }
    const char *name = the_host()->name;
    level_tally tally = {0};
    for (long seed = first_seed; seed - first_seed < count; seed++) {
        fault found = shoot((uint64_t)seed, count == 1, &tally);
        if (++tally.faults[found] <= SEEDS_SHOWN && found)
            printf("%s platforms, seed %ld: %s\n", name, seed, fault_names[found]);
    }
    long faults = count - tally.faults[NO_FAULT];
    printf("%s platforms: %ld shots, %ld steps, %ld holds, %ld free crossings, %ld drops, %ld "
           "queries\n  %ld faults",
           name, count, tally.steps, tally.holds, tally.free_crossings, tally.drops, tally.queries,
           faults);
    for (int kind = FELL_THROUGH; kind < FAULT_COUNT; kind++)
        if (tally.faults[kind] > 0)
            printf("; %s %ld", fault_names[kind], tally.faults[kind]);
    putchar('\n');
    return faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
