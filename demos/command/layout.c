#include "layout.h"

#include "cell.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 9
};

static const char *read_places(layout *shape, size_t count) {
    size_t numbers = 0;
    for (size_t kind = 0; kind < count; kind++) {
        size_t digits = strspn(shape->name[kind], "0123456789");
        numbers += digits <= MOST_DIGITS && !shape->name[kind][digits];
    }
    if (numbers > 0 && numbers < count)
        return "give all as header names, or all as positions";
    for (size_t kind = 0; kind < numbers; kind++) {
        shape->place[kind] = strtoul(shape->name[kind], NULL, 10);
        if (shape->place[kind] == 0)
            return "positions count from 1";
    }
    return NULL;
}

const char *layout_read_columns(layout *shape, const char *text) {
    *shape = (layout){.ticks = shape->ticks};
    size_t count = 0;
    do {
        char cell[COLUMN_NAME_SIZE] = "";
        size_t length = strcspn(text, ",");
        if (count > COLUMN_ID)
            return "there are more than five";
        if (length >= sizeof cell)
            return "a name is too long";
        const char *name = cell_trim(memcpy(cell, text, length));
        name += strspn(name, "# "); /* as it is taken off the header */
        if (!*name)
            return "a name is empty";
        for (size_t earlier = 0; earlier < count; earlier++) {
            if (cell_is_spelled(shape->name[earlier], name))
                return "a column is there twice";
        }
        memcpy(shape->name[count++], name, strlen(name));
        text += length;
    } while (*text++);
    return count < COLUMN_ID ? "there are fewer than four" : read_places(shape, count);
}

double ticks_in_a_second(const char *unit) {
    static const struct {
        const char *name;
        double ticks;
    } units[] = {{"s", 1},
                 {"sec", 1},
                 {"seconds", 1},
                 {"ms", 1e3},
                 {"msec", 1e3},
                 {"us", 1e6},
                 {"usec", 1e6},
                 {"\xC2\xB5s", 1e6},
                 {"\xCE\xBCs", 1e6},
                 {"ns", 1e9},
                 {"nsec", 1e9},
                 {"milliseconds", 1e3},
                 {"microseconds", 1e6},
                 {"nanoseconds", 1e9}};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (cell_is_spelled(unit, units[i].name))
            return units[i].ticks;
    }
    return 0;
}
