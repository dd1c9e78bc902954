/* The verdict, for people and for programs. */
#include "console.h"
#include "output.h"
#include "verdict.h"

#include <inttypes.h>

enum {
    LABEL_WIDTH = 12
};

static void print_id(FILE *stream, const char *id) {
    print_plain(stream, id, 0);
}

static void print_outcomes(const verdict *found, FILE *stream) {
    print_heading(stream, "Outcomes", LABEL_WIDTH + 2);
    fputs("    shots\n", stream);
    for (outcome ending = 0; ending < OUTCOMES; ending++) {
        uint64_t count = found->total->outcomes[ending].count;
        fprintf(stream, "  %-*s%9" PRIu64 "  %5.1f%%\n", LABEL_WIDTH, outcome_name(ending), count,
                100 * (double)count / (double)found->scene->given->probing.shots);
    }
}

static void print_gates(const verdict *found, FILE *stream) {
    const level *scene = found->scene;
    int width = LABEL_WIDTH;
    for (size_t i = 0; i < scene->gate_count; i++)
        width = plain_width(scene->gates[i]) > width ? plain_width(scene->gates[i]) : width;
    print_heading(stream, "Gates", width + 2);
    fputs("  crossed  blocked\n", stream);
    for (size_t i = 0; i < scene->gate_count; i++) {
        fputs("  ", stream);
        print_plain(stream, scene->gates[i], width);
        fprintf(stream, "%9" PRIu64 "%9" PRIu64 "\n", found->total->gates[i].crossed,
                found->total->gates[i].blocked);
    }
}

static void print_failure(const verdict *found, size_t index, FILE *stream) {
    const failure *fault = &found->failures[index];
    int decimals = place_decimals(found->scene);
    fprintf(stream, "%3zu  ", index + 1);
    color_on(stream, RED);
    fputs(outcome_name(fault->kind), stream);
    color_off(stream);
    fprintf(stream, " at x %.*f, z %.*f: %" PRIu64 " shot%s", decimals, fault->place.x, decimals,
            fault->place.z, fault->shots.count, plural((double)fault->shots.count));
    if (fault->named_count > 0)
        fputs(fault->kind == BACKWARDS ? " turned away by " : ", by ", stream);
    failure_list_names(found, fault, stream, print_id);
    fputs(fault->kind == BACKWARDS ? ", which none crossed; check its passDir\n" : "\n", stream);
    if (fault->kept) {
        fprintf(stream, "     waygate run %s", found->scene->given->native ? "--native " : "");
        print_plain(stream, fault->kept, 0);
        fputc('\n', stream);
    }
}

void verdict_print(const verdict *found, FILE *stream) {
    const level *scene = found->scene;
    const probe_options *asked = &scene->given->probing;
    print_plain(stream, scene->title, 0);
    fprintf(stream,
            ": %" PRId64 " shot%s on %s%s, at %g to %g units/s and up to %g degrees aside\n",
            asked->shots, plural((double)asked->shots), scene->given->native ? "native " : "",
            scene->backend, scene->least_speed, scene->most_speed, asked->degrees);
    print_outcomes(found, stream);
    if (scene->gate_count > 0)
        print_gates(found, stream);
    print_heading(stream, found->count ? "Failures" : "No failures", 0);
    fputc('\n', stream);
    for (size_t i = 0; i < found->count; i++)
        print_failure(found, i, stream);
}

void failure_print_json(const verdict *found, const failure *fault, FILE *stream) {
    fprintf(stream, "{\"outcome\":\"%s\",\"x\":", outcome_name(fault->kind));
    print_exact(stream, fault->place.x);
    fputs(",\"z\":", stream);
    print_exact(stream, fault->place.z);
    fprintf(stream, ",\"count\":%" PRIu64 ",\"near\":[", fault->shots.count);
    for (size_t i = 0; i < fault->named_count; i++) {
        fputs(i ? "," : "", stream);
        print_json_string(stream, wg_entity_name(found->scene->sight.world, fault->named[i]));
    }
    fputc(']', stream);
    if (fault->kept) {
        fputs(",\"scene\":", stream);
        print_json_string(stream, fault->kept);
    }
    fputc('}', stream);
}

void verdict_print_json(const verdict *found, FILE *stream) {
    const level *scene = found->scene;
    fprintf(stream, "\"shots\":%" PRId64 ",\"outcomes\":{", scene->given->probing.shots);
    for (outcome ending = 0; ending < OUTCOMES; ending++)
        fprintf(stream, "%s\"%s\":%" PRIu64, ending ? "," : "", outcome_name(ending),
                found->total->outcomes[ending].count);
    fputs("},\"gates\":{", stream);
    for (size_t i = 0; i < scene->gate_count; i++) {
        fputs(i ? "," : "", stream);
        print_json_string(stream, scene->gates[i]);
        fprintf(stream, ":{\"crossed\":%" PRIu64 ",\"blocked\":%" PRIu64 "}",
                found->total->gates[i].crossed, found->total->gates[i].blocked);
    }
    fputc('}', stream);
}
