/* The command line, and the commands that it selects. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "expect.h"
#include "layout.h"

enum {
    EXIT_USAGE = 2
};

typedef enum output_kind {
    OUTPUT_TRACE,
    OUTPUT_SAVE,
    OUTPUT_HTML,
    OUTPUT_SVG,
    OUTPUT_KINDS
} output_kind;

typedef struct probe_options {
    int64_t shots, seed;
    int64_t jobs;                   /* 0 for one a core */
    double least_speed, most_speed; /* 0 for a range about the ball's own */
    double degrees;
    const char *keep;
    double max_cut; /* the share of a track's leg that a racer may save */
} probe_options;

typedef struct import_options {
    int64_t gates; /* 0 for as few as will do */
    int64_t laps, racers;
    double width;  /* 0 for the file's own */
    double margin; /* or WG_AUTO */
    bool open, y_up;
} import_options;

typedef struct options {
    char **inputs;
    int input_count;
    const char *outputs[OUTPUT_KINDS]; /* NULL where not asked for */
    const char *backend;
    int64_t frames; /* negative when no length was given */
    double hz;
    bool json, all_events, strict, native, help;
    expectation *expected;
    size_t expected_count;
    layout log_layout;
    probe_options probing;
    import_options importing;
} options;

typedef struct command {
    const char *name;
    const char *flags; /* the letters, from options.c, of those it takes */
    int least_inputs, most_inputs;
    const char *operands, *purpose;
    bool (*perform)(const options *given);
} command;

/* `argv` starts at the command's name. Says what is wrong, and returns false, on wrong usage.
 * Call options_free whatever it returns. */
bool options_parse(const command *chosen, int argc, char **argv, options *given);
void options_free(options *given);
void options_print_help(const command *chosen);

/* Whether a path is "-", which stands for standard input or output. */
bool is_dash(const char *path);

/* Standard error when a file has taken standard output. */
FILE *report_stream(const options *given);

bool command_run(const options *given);
bool command_probe(const options *given);
bool command_import(const options *given);
bool command_score(const options *given);
bool command_replay(const options *given);
bool command_check(const options *given);

#endif
