/* Racing lines of real circuits, from a `shared` folder beside the checkout, under default rules.
 */
#include "drive.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const names[] = {"Norisring", "Sepang", "Suzuka", "YasMarina"};

static FILE *open_line(const char *folder, const char *name) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s/%s.csv", CIRCUITS, folder, name);
    return fopen(path, "r");
}

static void read_loop(const char *folder, const char *name, loop *line) {
    FILE *file = open_line(folder, name);
    ck_assert_ptr_nonnull(file);
    char row[256];
    for (line->count = 0; line->count < MOST_POINTS && fgets(row, sizeof row, file);) {
        char *rest = row;
        double x = strtod(row, &rest);
        if (rest != row)
            line->points[line->count++] = AT(x, 0, strtod(rest + 1, NULL));
    }
    ck_assert_int_eq(fclose(file), 0);
}

START_TEST(a_racing_line_gets_no_miss) {
    static loop center;
    static loop racing;
    static wg_vec3 path[MOST_LAPS * MOST_POINTS + 16];
    read_loop("tracks", names[_i], &center);
    read_loop("racelines", names[_i], &racing);
    const int gates[] = {20, 24, 30, 40, 64, 100, 200};
    for (int kind = 0; kind < COUNT(gates) * 8 * RULESETS; kind++) {
        layout plan = {.gates = gates[kind / 8 / RULESETS],
                       .rules = (ruleset)(kind / 8 % RULESETS),
                       .laps = 1 + kind % 2,
                       .shape = kind & 2 ? WG_WAYPOINT_RING : WG_WAYPOINT_SPHERE,
                       .via = kind & 4,
                       .radius = 12};
        /* From a grid behind the line. */
        int count = plan.laps * racing.count + 16;
        for (int i = 0; i < count; i++)
            path[i] = point_on(&racing, i - 8);
        tally told = drive(&center, plan, path, count);
        ck_assert_msg(told.end.finished && !told.misses, "%s, layout %d: %d misses, %d reached",
                      names[_i], kind, told.misses, told.reaches);
    }
}
END_TEST

void add_tests(TCase *tests) {
    FILE *first = open_line("tracks", names[0]);
    if (!first) {
        puts("skipped: ../shared/data/circuits is not beside the checkout");
        exit(77);
    }
    (void)fclose(first);
    tcase_add_loop_test(tests, a_racing_line_gets_no_miss, 0, COUNT(names));
}
