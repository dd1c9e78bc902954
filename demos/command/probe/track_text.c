/* A track's verdict, for people and for programs. */
#include "console.h"
#include "output.h"
#include "track_verdict.h"

#include <waygate/internal/vec.h>

int track_decimals(const track_verdict *found) {
    return found->route_length > 0 ? (int)clamp(ceil(4 - log10(found->route_length)), 0, 12) : 0;
}

static void describe_shortcut(const track_verdict *found, const wg_fault *fault, FILE *file,
                              void (*put)(FILE *file, const char *id)) {
    int decimals = track_decimals(found);
    fputs("The leg from ", file);
    put(file, fault->other ? wg_entity_name(found->world, fault->other) : "the start");
    fputs(" to ", file);
    put(file, wg_entity_name(found->world, fault->gate));
    fprintf(file, " can be cut by %.0f%%; a gate at x %.*f, y %.*f, z %.*f would close it",
            100 * fault->saving, decimals, fault->position.x, decimals, fault->position.y, decimals,
            fault->position.z);
}

void fault_describe(const track_verdict *found, const wg_fault *fault, FILE *file,
                    void (*put)(FILE *file, const char *id)) {
    if (fault->kind == WG_FAULT_SHORTCUT) {
        describe_shortcut(found, fault, file, put);
        return;
    }
    put(file, wg_entity_name(found->world, fault->gate));
    fprintf(file, " %s", fault->problem);
    if (fault->other == WG_NO_ENTITY)
        return;
    fputs(fault->kind == WG_FAULT_BLOCKED ? " by " : "; exchange its index with that of ", file);
    put(file, wg_entity_name(found->world, fault->other));
}

static void print_id(FILE *stream, const char *id) {
    print_plain(stream, id, 0);
}

static void print_faults(const track_verdict *found, const char *heading, size_t first, size_t end,
                         FILE *stream) {
    print_heading(stream, heading, 0);
    fputc('\n', stream);
    for (size_t i = first; i < end; i++) {
        fprintf(stream, "%3zu  ", i + 1);
        color_on(stream, i < found->failing ? RED : YELLOW);
        fprintf(stream, "%-11s", wg_fault_name(found->faults[i].kind));
        color_off(stream);
        fault_describe(found, &found->faults[i], stream, print_id);
        fputc('\n', stream);
    }
}

void track_verdict_print(const track_verdict *found, FILE *stream) {
    int decimals = track_decimals(found);
    print_plain(stream, found->title, 0);
    fprintf(stream, ": %zu gate%s on a route of %.*f units; the shortest legal lap is %.*f\n",
            found->gate_count, plural((double)found->gate_count), decimals, found->route_length,
            decimals, found->shortest_length);
    print_faults(found, found->failing ? "Failures" : "No failures", 0, found->failing, stream);
    if (found->count > found->failing)
        print_faults(found, "Shortcuts, which fail only under --strict", found->failing,
                     found->count, stream);
}

static void print_number(FILE *stream, const char *key, double value) {
    fprintf(stream, ",\"%s\":", key);
    print_exact(stream, value);
}

static void print_entity(const track_verdict *found, const char *key, wg_entity entity,
                         FILE *stream) {
    fprintf(stream, ",\"%s\":", key);
    if (entity == WG_NO_ENTITY)
        fputs("null", stream);
    else
        print_json_string(stream, wg_entity_name(found->world, entity));
}

void track_print_json(const track_verdict *found, FILE *stream) {
    fprintf(stream, "\"track\":{\"gates\":%zu", found->gate_count);
    print_number(stream, "length", found->route_length);
    print_number(stream, "shortestLap", found->shortest_length);
    fputc('}', stream);
}

void fault_print_json(const track_verdict *found, size_t index, FILE *stream) {
    const wg_fault *fault = &found->faults[index];
    fprintf(stream, "{\"outcome\":\"%s\"", wg_fault_name(fault->kind));
    print_entity(found, "gate", fault->gate, stream);
    print_entity(found, "other", fault->other, stream);
    print_number(stream, "x", fault->position.x);
    print_number(stream, "y", fault->position.y);
    print_number(stream, "z", fault->position.z);
    if (fault->kind == WG_FAULT_SHORTCUT)
        print_number(stream, "saving", fault->saving);
    fputc('}', stream);
}
