/* Errors and warnings. */
#include "world/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_WARNINGS = 1000,
    TEXT_SIZE = 512
};

const char *wg_status_text(wg_status status) {
    static const char *const texts[] = {
        [WG_OK] = "ok",
        [WG_ERROR_INVALID] = "invalid input",
        [WG_ERROR_STALE] = "stale entity id",
        [WG_ERROR_NOT_FOUND] = "not found",
        [WG_ERROR_STATE] = "not possible in this state",
        [WG_ERROR_LOCKED] = "the engine is locked",
        [WG_ERROR_LIMIT] = "past a limit",
        [WG_ERROR_MEMORY] = "out of memory",
        [WG_ERROR_IO] = "read or write failed",
        [WG_ERROR_VERSION] = "incompatible save or snapshot",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

const char *wg_warning_name(wg_warning_code code) {
    static const char *const names[] = {
        [WG_WARNING_MORE] = "more",
        [WG_WARNING_SPELLING] = "spelling",
        [WG_WARNING_QUOTED] = "quoted",
        [WG_WARNING_UNKNOWN_NAME] = "unknown-name",
        [WG_WARNING_BALL_TOO_LARGE] = "ball-too-large",
        [WG_WARNING_SEVERAL_BALLS] = "several-balls",
        [WG_WARNING_FORWARD_LENGTH] = "forward-length",
        [WG_WARNING_INDEX_MISSING] = "index-missing",
        [WG_WARNING_INDEX_REPEATED] = "index-repeated",
        [WG_WARNING_NO_RENDERABLE] = "no-renderable",
        [WG_WARNING_MISS_RULE] = "miss-rule",
        [WG_WARNING_PLANAR] = "planar",
        [WG_WARNING_SPEED_CLAMPED] = "speed-clamped",
        [WG_WARNING_STEP_LIMIT] = "step-limit",
    };
    return (size_t)code < sizeof names / sizeof *names ? names[code] : "unknown";
}

/* Text that is too long is cut between characters, so that it stays UTF-8. */
static void print_list(char *text, size_t size, const char *format, va_list arguments) {
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): every caller starts it
    if (vsnprintf(text, size, format, arguments) < (int)size)
        return;
    size_t end = size - 2;
    while (end > 0 && ((unsigned char)text[end] & 0xC0) == 0x80)
        end--;
    text[end] = '\0';
}

#define PRINT_ARGUMENTS(text, format)                                                              \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        print_list(text, sizeof(text), format, arguments);                                         \
        va_end(arguments);                                                                         \
    } while (0)

void wg_set_error(wg_world *world, const char *format, ...) {
    if (!world)
        return;
    char text[sizeof world->error]; /* an argument may be the old message */
    PRINT_ARGUMENTS(text, format);
    memcpy(world->error, text, strlen(text) + 1);
}

wg_status wg_report(wg_world *world, wg_status status, const char *message) {
    return wg_fail(world, status, "%s", message ? message : wg_status_text(status));
}

const char *wg_error(const wg_world *world) {
    return world ? world->error : "world is NULL";
}

/* The path is `owner`, then a dot if both are there, then `property`. */
static wg_status add_warning(wg_world *world, wg_warning_code code, const char *owner,
                             const char *property, const char *message) {
    if (world->warnings.count > MOST_WARNINGS)
        return WG_OK;
    if (world->warnings.count == MOST_WARNINGS) {
        code = WG_WARNING_MORE;
        owner = property = "";
        message = "there are more warnings than these 1000";
    }
    size_t path_size = strlen(owner) + strlen(property) + 2;
    size_t message_size = strlen(message) + 1;
    char *text = NULL;
    if (WG_RESERVE(world->warnings, world->warnings.count + 1))
        text = malloc(path_size + message_size);
    if (!text)
        return wg_fail_memory(world);
    (void)snprintf(text, path_size, "%s%s%s", owner, *owner && *property ? "." : "", property);
    memcpy(text + path_size, message, message_size);
    world->warnings.items[world->warnings.count++] = (wg_warning){code, text, text + path_size};
    return WG_OK;
}

wg_status wg_warn(wg_world *world, wg_warning_code code, const char *path, const char *format,
                  ...) {
    char message[TEXT_SIZE];
    PRINT_ARGUMENTS(message, format);
    return add_warning(world, code, path, "", message);
}

wg_status wg_warn_once(wg_world *world, wg_node *node, wg_warning_code code, const char *property,
                       const char *format, ...) {
    uint32_t *warned = node ? &node->warned : &world->warned;
    if (*warned & (1U << code))
        return WG_OK;
    char message[TEXT_SIZE];
    PRINT_ARGUMENTS(message, format);
    WG_TRY(add_warning(world, code, node ? node->name : "", property, message));
    *warned |= 1U << code;
    return WG_OK;
}

size_t wg_warning_count(const wg_world *world) {
    return world ? world->warnings.count : 0;
}

wg_status wg_get_warning(wg_world *world, size_t index, wg_warning *warning, size_t size) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, warning);
    if (index >= world->warnings.count)
        return wg_fail(world, WG_ERROR_NOT_FOUND, "there is no warning %zu", index);
    wg_copy_out(warning, size, &world->warnings.items[index], sizeof *warning);
    return WG_OK;
}

void wg_clear_warnings(wg_world *world) {
    while (world && world->warnings.count)
        free((void *)world->warnings.items[--world->warnings.count].path);
}

void wg_copy_out(void *theirs, size_t their_size, const void *ours, size_t our_size) {
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
    if (their_size > our_size)
        memset((char *)theirs + our_size, 0, their_size - our_size);
}
