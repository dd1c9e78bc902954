/* waygate check: loads scenes, and runs nothing. */
#include "console.h"
#include "controllers.h"
#include "load.h"
#include "options.h"
#include "output.h"

typedef struct findings {
    const char *source;
    bool json;
    size_t warnings;
} findings;

static void print_member(const char *before, const char *key, const char *text) {
    printf("%s\"%s\":", before, key);
    print_json_string(stdout, text);
}

static void add_warning(void *user, const wg_warning *warning) {
    findings *found = user;
    show_warning(found->source, warning);
    if (found->json) {
        print_member(found->warnings ? ",{" : "{", "code", wg_warning_name(warning->code));
        print_member(",", "path", warning->path);
        print_member(",", "message", warning->message);
        putchar('}');
    }
    found->warnings++;
}

static bool inspect(wg_world *world, const char *path, const options *given, findings *found) {
    if (load_with_physics(world, path, given->backend) != WG_OK)
        return console_error("%s", wg_error(world));
    wg_warning warning;
    for (size_t i = 0; i < wg_warning_count(world); i++) {
        if (wg_get_warning(world, i, &warning, sizeof warning) == WG_OK)
            add_warning(found, &warning);
    }
    controllers drivers;
    wg_status status = controllers_gather(&drivers, world, add_warning, found);
    controllers_free(&drivers);
    return status == WG_OK || console_error("%s: %s", found->source, wg_error(world));
}

static bool check_scene(const char *path, const options *given) {
    wg_world *world = wg_world_create();
    if (!world)
        return console_error("out of memory");
    findings found = {.source = input_name(path), .json = given->json};
    if (given->json) {
        print_member("{", "file", path);
        fputs(",\"warnings\":[", stdout);
    }
    bool loaded = inspect(world, path, given, &found);
    bool passed = loaded && !(given->strict && found.warnings > 0);
    if (given->json) {
        putchar(']');
        if (!loaded)
            print_member(",", "error", wg_error(world));
        printf(",\"ok\":%s}\n", passed ? "true" : "false");
    } else {
        print_plain(stdout, found.source, 0);
        printf(": %s", passed ? "ok" : "failed");
        if (found.warnings > 0)
            printf(", %zu warning%s", found.warnings, plural((double)found.warnings));
        putchar('\n');
    }
    wg_world_destroy(world);
    return output_flush(stdout, "-") && passed;
}

bool command_check(const options *given) {
    silence_engines();
    bool passed = true;
    for (int i = 0; i < given->input_count; i++)
        passed &= check_scene(given->inputs[i], given);
    return passed;
}
