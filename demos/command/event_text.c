#include "event_text.h"

#include "console.h"
#include "output.h"

#include <inttypes.h>

static color color_of(wg_event_type type) {
    if (type == WG_EVENT_MISSED)
        return RED;
    return type == WG_EVENT_PASSED || type == WG_EVENT_REACHED ? GREEN : CYAN;
}

void print_event_line(FILE *stream, const wg_world *world, const wg_event *event) {
    fprintf(stream, "%9.3f s  frame %-6" PRIu64 " ", event->time, event->frame);
    color_on(stream, color_of(event->type));
    fprintf(stream, "%-24s", wg_event_name(event->type));
    color_off(stream);
    fputs("  ", stream);
    bool passed = event->type == WG_EVENT_PASSED;
    print_plain(stream, wg_entity_name(world, passed ? event->ball : event->player), 0);
    if (event->type == WG_EVENT_LAP_COMPLETED) {
        fprintf(stream, ", lap %d in %.3f s", event->lap, event->lap_time);
    } else if (event->type != WG_EVENT_TRACK_COMPLETED) {
        fputs(" at ", stream);
        print_plain(stream, wg_entity_name(world, event->entity), 0);
        if (!passed)
            fprintf(stream, " (%d of %d)", event->index + 1, event->total);
        else if (!event->crossed)
            fputs(", not through its opening", stream);
    }
    fputc('\n', stream);
}

static void print_id(FILE *stream, const char *key, const wg_world *world, wg_entity entity) {
    fprintf(stream, ",\"%s\":", key);
    print_json_string(stream, wg_entity_name(world, entity));
}

static void print_number(FILE *stream, const char *key, double value) {
    fprintf(stream, ",\"%s\":", key);
    print_exact(stream, value);
}

void print_event_json(FILE *stream, const wg_world *world, const wg_event *event) {
    fprintf(stream, "{\"event\":\"%s\",\"frame\":%" PRIu64, wg_event_name(event->type),
            event->frame);
    print_number(stream, "time", event->time);
    switch (event->type) {
    case WG_EVENT_PASSED:
        print_id(stream, "entityId", world, event->entity);
        print_id(stream, "ballId", world, event->ball);
        fprintf(stream, ",\"crossed\":%s", event->crossed ? "true" : "false");
        break;
    case WG_EVENT_REACHED:
    case WG_EVENT_MISSED:
        print_id(stream, "entityId", world, event->entity);
        print_id(stream, "playerId", world, event->player);
        print_number(stream, "index", event->index);
        print_number(stream, "total", event->total);
        print_number(stream, "x", event->position.x);
        print_number(stream, "y", event->position.y);
        print_number(stream, "z", event->position.z);
        break;
    case WG_EVENT_LAP_COMPLETED:
        print_id(stream, "playerId", world, event->player);
        print_number(stream, "lap", event->lap);
        print_number(stream, "lapTime", event->lap_time);
        break;
    case WG_EVENT_TRACK_COMPLETED:
        print_id(stream, "playerId", world, event->player);
        print_number(stream, "total", event->total);
        break;
    }
    fputs("}\n", stream);
}
