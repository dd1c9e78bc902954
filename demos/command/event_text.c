#include "event_text.h"

#include "console.h"
#include "event_keys.h"
#include "options.h"
#include "output.h"

#include <inttypes.h>

static color color_of(wg_event_type type) {
    if (type == WG_EVENT_MISSED)
        return RED;
    return type == WG_EVENT_PASSED || type == WG_EVENT_REACHED ? GREEN : CYAN;
}

static void print_value(FILE *stream, const wg_world *world, const wg_event *event,
                        const wg_event_key *key, bool json) {
    if (key->type == WG_KEY_ENTITY) {
        wg_entity entity = event_entity(event, key);
        if (entity == WG_NO_ENTITY)
            fputs("null", stream);
        else if (json)
            print_json_string(stream, wg_entity_name(world, entity));
        else
            print_plain(stream, wg_entity_name(world, entity), 0);
    } else if (key->type == WG_KEY_BOOL) {
        fputs(event_number(event, key) != 0 ? "true" : "false", stream);
    } else if (json || key->type == WG_KEY_INTEGER) {
        print_exact(stream, event_number(event, key));
    } else {
        fprintf(stream, "%g", event_number(event, key));
    }
}

static void print_keys(FILE *stream, const wg_world *world, const wg_event *event) {
    const wg_event_key *key = NULL;
    for (size_t i = 0; (key = wg_event_key_at(event->type, i)); i++) {
        fprintf(stream, "%s%s ", i ? ", " : "", key->name);
        print_value(stream, world, event, key, false);
    }
}

/* For the types that are always printed. */
static void print_phrase(FILE *stream, const wg_world *world, const wg_event *event) {
    bool passed = event->type == WG_EVENT_PASSED;
    print_plain(stream, wg_entity_name(world, passed ? event->ball : event->player), 0);
    if (event->type == WG_EVENT_LAP_COMPLETED) {
        fprintf(stream, ", lap %d in %.3f s%s", event->lap, event->lap_time,
                event->clean ? "" : ", not clean");
    } else if (event->type == WG_EVENT_TRACK_COMPLETED) {
        if (event->penalty > 0)
            fprintf(stream, ", in %.3f s with a penalty of %g s", event->race_time, event->penalty);
    } else {
        fputs(" at ", stream);
        print_plain(stream, wg_entity_name(world, event->entity), 0);
        if (!passed)
            fprintf(stream, event->total ? " (%d of %d)" : " (%d)", event->index + 1, event->total);
        else if (!event->crossed)
            fputs(", not through its opening", stream);
        if (event->type == WG_EVENT_MISSED && event->missed_by > 0)
            fprintf(stream, ", by %.3g", event->missed_by);
    }
}

void print_event_line(FILE *stream, const wg_world *world, const wg_event *event) {
    fprintf(stream, "%9.3f s  frame %-6" PRIu64 " ", event->time, event->frame);
    color_on(stream, color_of(event->type));
    fprintf(stream, "%-24s", wg_event_name(event->type));
    color_off(stream);
    fputs("  ", stream);
    if (is_opt_in(event->type))
        print_keys(stream, world, event);
    else
        print_phrase(stream, world, event);
    fputc('\n', stream);
}

void print_event_json(FILE *stream, const wg_world *world, const wg_event *event) {
    fprintf(stream, "{\"event\":\"%s\",\"frame\":%" PRIu64 ",\"time\":", wg_event_name(event->type),
            event->frame);
    print_exact(stream, event->time);
    const wg_event_key *key = NULL;
    for (size_t i = 0; (key = wg_event_key_at(event->type, i)); i++) {
        fprintf(stream, ",\"%s\":", key->name);
        print_value(stream, world, event, key, true);
    }
    fputs("}\n", stream);
}
