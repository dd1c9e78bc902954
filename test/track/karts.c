/* Recorded kart races, each against itself a second later. The circuits are not ours to ship, so
 * this runs only where their folder is beside the checkout. */
#include "course.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_ROWS = 8000
};

static const struct {
    const char *name;
    double seconds; /* as the game timed it */
} circuits[] = {{"black_forest", 146.187},
                {"gran_paradiso_island", 158.997},
                {"hacienda", 139.279},
                {"mines", 223.197}};

typedef struct recording {
    int count;
    double times[MOST_ROWS];
    wg_vec3 points[MOST_ROWS];
} recording;

static const char *path_of(int circuit, const char *extension) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s.%s", KARTS, circuits[circuit].name, extension);
    return path;
}

static void read_recording(int circuit, recording *kart) {
    FILE *file = fopen(path_of(circuit, "csv"), "r");
    ck_assert_ptr_nonnull(file);
    char line[256];
    for (kart->count = 0; kart->count < MOST_ROWS && fgets(line, sizeof line, file);) {
        double row[4];
        char *at = line;
        for (int i = 0; i < 4; i++)
            row[i] = strtod(at + (i > 0), &at);
        kart->times[kart->count] = row[0];
        kart->points[kart->count] = AT(row[1], row[2], row[3]);
        kart->count += line[0] != 't';
    }
    ck_assert_int_eq(fclose(file), 0);
}

/* It stands still before its first row, and coasts on after its last. */
static wg_vec3 kart_at(const recording *kart, double time) {
    int i = 1;
    while (i < kart->count - 1 && kart->times[i] < time)
        i++;
    double f = time > 0 ? (time - kart->times[i - 1]) / (kart->times[i] - kart->times[i - 1]) : 0;
    wg_vec3 a = kart->points[i - 1];
    wg_vec3 b = kart->points[i];
    return AT(a.x + (b.x - a.x) * f, a.y + (b.y - a.y) * f, a.z + (b.z - a.z) * f);
}

typedef struct tally {
    int frames, wrong_leader, wrong_way, misses;
} tally;

static void race_itself(int circuit, bool has_via, tally *seen) {
    static recording kart;
    read_recording(circuit, &kart);
    course *c = empty_course(NULL);
    ok(c->world, wg_load_file(c->world, path_of(circuit, "json"), NULL));
    for (size_t i = 0; !has_via && i < wg_entity_count(c->world); i++)
        if (wg_has_component(c->world, wg_entity_at(c->world, i), WG_WAYPOINT))
            set_via(c, wg_entity_at(c->world, i), NULL, 0);
    c->player = wg_entity_find(c->world, "Kart");
    wg_entity leader = add_rival(c, "Leader", kart.points[0]);
    wg_progress progress = {0};
    bool ran = true;
    for (int frame = 1; !progress.completed && frame < 30 * 300; frame++, seen->frames++) {
        int32_t place = 0;
        ran &= !wg_move(c->world, leader, kart_at(&kart, frame / 30.0), NULL) &&
               !wg_move(c->world, c->player, kart_at(&kart, frame / 30.0 - 1), NULL) &&
               !wg_update(c->world, 1.0 / 30) && !wg_get_place(c->world, leader, &place) &&
               !wg_get_progress(c->world, leader, &progress, sizeof progress);
        seen->wrong_leader += place != 1;
        seen->wrong_way += progress.wrong_way;
        for (wg_event event; wg_poll_event(c->world, &event, sizeof event);)
            seen->misses += event.type == WG_EVENT_MISSED;
    }
    ck_assert(ran && progress.finished);
    ck_assert_double_eq_tol(progress.race_time, circuits[circuit].seconds, 0.1);
    end_course(c);
}

START_TEST(the_recordings_finish_cleanly_and_the_first_leads) {
    tally seen = {0};
    for (int circuit = 0; circuit < COUNT(circuits); circuit++)
        race_itself(circuit, _i, &seen);
    printf("of %d frames, %d have the wrong leader and %d are flagged wrong way\n", seen.frames,
           seen.wrong_leader, seen.wrong_way);
    ck_assert_int_eq(seen.misses, 0);
    ck_assert_int_le(seen.wrong_leader, seen.frames * (_i ? 1 : 7) / 100);
    ck_assert_int_le(seen.wrong_way, seen.frames / 200);
}
END_TEST

void add_tests(TCase *tests) {
    FILE *first = fopen(path_of(0, "json"), "r");
    if (!first) {
        puts("skipped: ../shared/data/karts is not beside the checkout");
        exit(77);
    }
    (void)fclose(first);
    tcase_add_loop_test(tests, the_recordings_finish_cleanly_and_the_first_leads, 0, 2);
}
