/* The waygate command: a client of the public API only. */
#include "console.h"
#include "load.h"
#include "options.h"
#include "output.h"
#include "system.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool command_backends(const options *given) {
    (void)given;
    backend_list list = linked_backends();
    for (size_t i = 0; i < list.count; i++) {
        const wg_backend *backend = list.items[i];
        printf("%-9s %-8s %s%s\n", backend->name, backend->version, backend->planar ? "2D" : "3D",
               backend->exact_resume ? ", exact resume" : "");
    }
    return true;
}

static bool command_schema(const options *given) {
    (void)given;
    char *schema = wg_schema();
    if (!schema)
        return console_error("out of memory");
    print_document(stdout, schema);
    wg_free(schema);
    return true;
}

static const command commands[] = {
    {"run", "bnfszjatvmgerh", 1, 1, " SCENE", "Simulate a scene or a save, and print its events",
     command_run},
    {"probe", "NRVASJKCbnjmgrh", 1, 1, " SCENE", "Find the faults of a track or a pinball table",
     command_probe},
    {"import", "OGWMLPUrh", 1, 1, " ROAD.csv", "Print a race that follows a road's centre line",
     command_import},
    {"score", "ucjamgerh", 2, 2, " SCENE TRAJECTORY.csv", "Time a recorded path on a scene's track",
     command_score},
    {"replay", "jmgeh", 1, 1, " RECORDING", "Print and draw what a game recorded", command_replay},
    {"check", "bjrh", 1, INT_MAX, " SCENE...", "Report the errors and warnings in scenes",
     command_check},
    {"backends", "h", 0, 0, "", "List the physics engines in this build", command_backends},
    {"schema", "h", 0, 0, "", "Print the scene format as JSON Schema", command_schema},
};
enum {
    COMMAND_COUNT = sizeof commands / sizeof *commands
};

static void print_overview(FILE *stream) {
    fputs("Usage: waygate COMMAND [OPTION]...\n"
          "One-way pinball gates and waypoint tracks, from scene files.\n\n",
          stream);
    for (const command *each = commands; each < commands + COMMAND_COUNT; each++)
        fprintf(stream, "  %s%-*s %s\n", each->name, 27 - (int)strlen(each->name), each->operands,
                each->purpose);
    fputs("\n'waygate COMMAND --help' lists a command's options; --version prints the version.\n"
          "Exit status: 0 done, 1 bad input or a failed read, write or check, 2 wrong usage.\n",
          stream);
}

static int obey(const command *chosen, const options *given) {
    if (given->help) {
        options_print_help(chosen);
        return EXIT_SUCCESS;
    }
    bool done = chosen->perform(given);
    size_t warnings = console_warning_count();
    if (given->strict && warnings > 0)
        done = console_error("--strict: %zu warning%s", warnings, plural((double)warnings));
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int perform(const command *chosen, int argc, char **argv) {
    options given;
    int status = EXIT_USAGE;
    if (options_parse(chosen, argc, argv, &given))
        status = obey(chosen, &given);
    else
        fprintf(stderr, "Try 'waygate %s --help'.\n", chosen->name);
    options_free(&given);
    return status;
}

static int dispatch(int argc, char **argv) {
    if (argc < 1) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    for (const command *each = commands; each < commands + COMMAND_COUNT; each++) {
        if (strcmp(argv[0], each->name) == 0)
            return perform(each, argc, argv);
    }
    if (strcmp(argv[0], "--version") == 0) {
        printf("waygate %s\n", wg_version());
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    console_error("'%s' is not a command", argv[0]);
    fputs("Try 'waygate --help'.\n", stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    system_start();
    int status = dispatch(argc - 1, argv + 1);
    return output_flush(stdout, "-") ? status : EXIT_FAILURE;
}
