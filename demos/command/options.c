#include "options.h"

#include "cell.h"
#include "console.h"
#include "system.h"

#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <waygate/road.h>

#define MAX_FRAMES 1e15
#define MAX_HZ 1e6
#define MAX_SHOTS 1e9
#define MAX_JOBS 1024
#define MAX_GATES 100000
#define MAX_LAPS 1e6
#define MAX_RACERS 10000
#define SHOT_SECONDS 30

/* Capitals belong to probe and to import. */
static const struct flag {
    char letter;
    const char *name, *value, *help;
} flags[] = {
    {'N', "shots", "N", "fire N shots (default: 1000)"},
    {'R', "seed", "N", "another seed gives other shots (default: 1)"},
    {'V', "speed", "MIN:MAX", "the range of speeds (default: the ball's own, give or take 20%)"},
    {'A', "angle", "DEGREES", "how far a shot may turn to each side (default: 2)"},
    {'S', "seconds", "S", "follow a shot for at most S seconds (default: 30)"},
    {'J', "jobs", "N", "use N threads (default: one a core)"},
    {'K', "keep", "DIRECTORY", "write a scene for each failure, which 'waygate run' replays"},
    {'C', "max-cut", "PERCENT", "report a track's leg that can be cut by more (default: 25)"},
    {'O', "open", NULL, "end at the last point (default: a lap that ends at the first)"},
    {'G', "gates", "N", "place N gates (default: the fewest that keep each cut within 10%)"},
    {'W', "width", "W", "the road's full width (default: the file's, or else 10)"},
    {'M', "margin", "M", "how far a gate reaches past each edge (default: about 2)"},
    {'L', "laps", "N", "race N laps (default: 1)"},
    {'P', "racers", "N", "put N racers on the grid, the player first (default: 1)"},
    {'U', "up", "y|z", "y lays the road in the XZ plane, as 2D engines need (default: z)"},
    {'b', "backend", "NAME", "use this engine instead of the scene's; see 'waygate backends'"},
    {'n', "native", NULL, "run in a stock Chipmunk2D or ODE world, as a game would"},
    {'f', "frames", "N", "run N frames"},
    {'s', "seconds", "S", "run S seconds (default: 10, or until the autopilots finish)"},
    {'z', "hz", "RATE", "frames per second (default: 60)"},
    {'u', "time-unit", "s|ms|us|ns", "the unit of the file's times (default: s)"},
    {'c', "columns", "T,X,Y,Z[,ID]", "the columns' names, or their positions from 1"},
    {'j', "json", NULL, "print one JSON object a line, and nothing else"},
    {'a', "all-events", NULL, "print every type of event"},
    {'t', "trace", "FILE.csv", "write every moving body's motion after each frame"},
    {'v', "save", "FILE.json", "write a save that resumes where the run ends"},
    {'m', "html", "FILE", "write a page that replays it"},
    {'g', "svg", "FILE", "write a picture of it all"},
    {'e', "expect", "EVENT[=COUNT]", "fail unless EVENT happens, or happens exactly COUNT times"},
    {'r', "strict", NULL, "fail on a warning"},
    {'h', "help", NULL, "print this help"},
};
enum {
    FLAG_COUNT = sizeof flags / sizeof *flags
};

static const char import_letters[] = "OGWMLPU";
static const char output_letters[] = "tvmg"; /* in the order of output_kind */

bool is_dash(const char *path) {
    return path && strcmp(path, "-") == 0;
}

FILE *report_stream(const options *given) {
    for (int kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *path = given->outputs[kind];
        if (is_dash(path) || (path && !given->json && system_is_standard_output(path)))
            return stderr;
    }
    return stdout;
}

void options_print_help(const command *chosen) {
    printf("Usage: waygate %s%s [OPTION]...\n%s.\n\n", chosen->name, chosen->operands,
           chosen->purpose);
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
        if (strchr(chosen->flags, flag->letter))
            printf("  --%s %-*s %s\n", flag->name, 21 - (int)strlen(flag->name),
                   flag->value ? flag->value : "", flag->help);
    }
    if (strchr(chosen->flags, 'e')) {
        putchar('\n');
        list_events(stdout);
        puts("An EVENT may filter on its JSON keys: 'pinballGate.passed[crossed=true]=1'.");
    }
    if (chosen->most_inputs > 0)
        puts("\nA file named - is standard input, or standard output.");
}

static bool parse_count(const char *flag, const char *text, int least, double most,
                        int64_t *count) {
    char *end = NULL;
    *count = strtoll(text, &end, 10);
    if (end == text || *end || *count < least || (double)*count > most)
        return console_error("%s needs a whole number from %d to %.0f, not '%s'", flag, least, most,
                             text);
    return true;
}

static bool parse_real(const char *flag, const char *text, double least, double most,
                       double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    if (end == text || *end || isnan(*value) || *value < least || *value > most)
        return console_error("%s needs a number from %.0f to %.0f, not '%s'", flag, least, most,
                             text);
    return true;
}

static bool add_expectation(const char *text, options *given) {
    expectation *added = &given->expected[given->expected_count++];
    if (!expectation_parse(added, text))
        return false;
    for (const expectation *earlier = given->expected; earlier < added; earlier++) {
        if (expectations_conflict(earlier, added))
            return console_error("--expect asks for two different counts of %s", added->subject);
    }
    return true;
}

static bool parse_columns(const char *text, layout *shape) {
    const char *fault = layout_read_columns(shape, text);
    return !fault || console_error("--columns needs T,X,Y,Z[,ID], not '%s': %s", text, fault);
}

/* "MIN:MAX", or one speed for every shot. */
static bool parse_speeds(const char *text, probe_options *asked) {
    char *end = NULL;
    double least = strtod(text, &end);
    double most = *end == ':' ? strtod(end + 1, &end) : least;
    bool in_range = least >= 0 && most >= 0 && fmax(least, most) <= WG_MAX_COORDINATE;
    if (*text == ':' || *end || end[-!!*text] == ':' || !in_range || least + most == 0)
        return console_error("--speed needs MIN:MAX, such as 40:60, from 0 to 1e9 and not both 0; "
                             "found '%s'",
                             text);
    if (least > most)
        return console_error("--speed %s is backwards; write %g:%g", text, most, least);
    asked->least_speed = least;
    asked->most_speed = most;
    return true;
}

/* "25" or "25%". A bare 0.25 could be meant as either a share or a percentage. */
static bool parse_cut(const char *text, double *share) {
    char *end = NULL;
    double percent = strtod(text, &end);
    bool marked = strcmp(end, "%") == 0;
    if (end == text || (*end && !marked) || !(percent >= 0 && percent <= 100))
        return console_error("--max-cut needs a percentage from 0 to 100, not '%s'", text);
    if (!marked && percent > 0 && percent < 1)
        return console_error("--max-cut is a percentage: write %g, or %g%% if that is meant",
                             100 * percent, percent);
    *share = percent / 100;
    return true;
}

static bool apply_import_flag(int letter, const char *value, import_options *asked) {
    switch (letter) {
    case 'O':
        asked->open = true;
        return true;
    case 'G':
        return parse_count("--gates", value, 1, MAX_GATES, &asked->gates);
    case 'L':
        return parse_count("--laps", value, 1, MAX_LAPS, &asked->laps);
    case 'P':
        return parse_count("--racers", value, 1, MAX_RACERS, &asked->racers);
    case 'M':
        return parse_real("--margin", value, 0, WG_MAX_COORDINATE, &asked->margin);
    case 'W':
        return parse_real("--width", value, 0, WG_MAX_COORDINATE, &asked->width) &&
               (asked->width > 0 || console_error("--width needs a number above 0"));
    default:
        asked->y_up = cell_is_spelled(value, "y");
        return asked->y_up || cell_is_spelled(value, "z") ||
               console_error("--up needs y or z, not '%s'", value);
    }
}

static bool is_path(const char *value, const char *what) {
    return (*value && strncmp(value, "--", 2) != 0) ||
           console_error("expected the name of a %s to write, found '%s'", what, value);
}

static bool apply_probe_flag(int letter, const char *value, probe_options *asked, double *seconds) {
    switch (letter) {
    case 'N':
        return parse_count("--shots", value, 1, MAX_SHOTS, &asked->shots);
    case 'R':
        return parse_count("--seed", value, 0, 1e18, &asked->seed);
    case 'J':
        return parse_count("--jobs", value, 1, MAX_JOBS, &asked->jobs);
    case 'C':
        return parse_cut(value, &asked->max_cut);
    case 'V':
        return parse_speeds(value, asked);
    case 'A':
        return parse_real("--angle", value, 0, 180, &asked->degrees);
    case 'S':
        return parse_real("--seconds", value, 0, MAX_FRAMES / MAX_HZ, seconds) &&
               (*seconds > 0 || console_error("--seconds needs a number above 0"));
    default:
        asked->keep = value;
        return is_path(value, "directory") &&
               (!is_dash(value) || console_error("--keep needs a directory, not standard output"));
    }
}

static bool apply_flag(int letter, const char *value, options *given, double *seconds) {
    if (strchr(import_letters, letter))
        return apply_import_flag(letter, value, &given->importing);
    if (isupper(letter))
        return apply_probe_flag(letter, value, &given->probing, seconds);
    switch (letter) {
    case 'n':
        given->native = true;
        return true;
    case 'b':
        given->backend = value;
        return true;
    case 'f':
        return parse_count("--frames", value, 0, MAX_FRAMES, &given->frames);
    case 's':
        return parse_real("--seconds", value, 0, MAX_FRAMES / MAX_HZ, seconds);
    case 'z':
        return parse_real("--hz", value, 1, MAX_HZ, &given->hz);
    case 'e':
        return add_expectation(value, given);
    case 'c':
        return parse_columns(value, &given->log_layout);
    case 'u':
        given->log_layout.ticks = ticks_in_a_second(value);
        return given->log_layout.ticks > 0 ||
               console_error("--time-unit needs s, ms, us or ns, not '%s'", value);
    case 'j':
        given->json = true;
        return true;
    case 'a':
        given->all_events = true;
        return true;
    case 'r':
        given->strict = true;
        return true;
    case 'h':
        given->help = true;
        return true;
    default:
        given->outputs[strchr(output_letters, letter) - output_letters] = value;
        return is_path(value, "file");
    }
}

static bool same_file(const char *path, const char *other) {
    return path && other && !is_dash(path) && !is_dash(other) && system_same_file(path, other);
}

static bool check_files(const options *given) {
    int readers = 0;
    for (int i = 0; i < given->input_count; i++)
        readers += is_dash(given->inputs[i]);
    if (readers > 1)
        return console_error("only one file can come from standard input");
    int writers = given->json;
    for (int kind = 0; kind < OUTPUT_KINDS; kind++) {
        const char *path = given->outputs[kind];
        writers += is_dash(path);
        for (int i = 0; i < given->input_count && kind != OUTPUT_SAVE; i++) {
            if (same_file(path, given->inputs[i]))
                return console_error("%s is an input, and would be overwritten", path);
        }
        for (int earlier = 0; earlier < kind; earlier++) {
            if (same_file(path, given->outputs[earlier]))
                return console_error("%s is named for two outputs", path);
        }
    }
    return writers <= 1 || console_error("standard output can hold --json or one file, not more");
}

static bool parse_flags(const command *chosen, int argc, char **argv, options *given,
                        double *seconds) {
    struct option known[FLAG_COUNT + 1] = {{0}};
    int count = 0;
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
        if (strchr(chosen->flags, flag->letter))
            known[count++] = (struct option){
                flag->name, flag->value ? required_argument : no_argument, NULL, flag->letter};
    }
    for (int letter = 0; (letter = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        const char *word = argv[optind - 1];
        if (letter == ':')
            return console_error("%s needs a value", word);
        if (letter == '?' && strncmp(word, "--", 2) != 0)
            return console_error("%s has no option -%c", chosen->name, optopt);
        if (letter == '?')
            return console_error("%s has no option %s", chosen->name, word);
        if (!apply_flag(letter, optarg, given, seconds))
            return false;
    }
    return true;
}

bool options_parse(const command *chosen, int argc, char **argv, options *given) {
    *given = (options){
        .frames = -1,
        .hz = 60,
        .probing = {.shots = 1000, .seed = 1, .degrees = 2, .max_cut = WG_DEFAULT_MAX_CUT},
        .importing = {.laps = 1, .racers = 1, .margin = WG_AUTO}};
    given->expected = calloc((size_t)argc, sizeof *given->expected);
    if (!given->expected)
        return console_error("out of memory");
    double seconds = strchr(chosen->flags, 'S') ? SHOT_SECONDS : -1;
    if (!parse_flags(chosen, argc, argv, given, &seconds))
        return false;
    if (given->help)
        return true;
    if (seconds >= 0 && given->frames >= 0)
        return console_error("give --frames or --seconds, not both");
    if (given->importing.open && given->importing.laps > 1)
        return console_error("an --open road has no way back to its start, and so no --laps");
    if (seconds >= 0) /* rounding in the product must not add a frame */
        given->frames = (int64_t)ceil(seconds * given->hz * (1 - 1e-15));
    given->inputs = argv + optind;
    given->input_count = argc - optind;
    if (given->input_count < chosen->least_inputs)
        return console_error("%s needs%s", chosen->name, chosen->operands);
    if (given->input_count > chosen->most_inputs)
        return console_error("unexpected argument '%s'", given->inputs[chosen->most_inputs]);
    return check_files(given);
}

void options_free(options *given) {
    for (size_t i = 0; i < given->expected_count; i++)
        expectation_free(&given->expected[i]);
    free(given->expected);
}
