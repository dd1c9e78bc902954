#include "store/warnings.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_WARNINGS = 1000,
    TEXT_SIZE = 512
};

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
        [WG_WARNING_STEEP_GATE] = "steep-gate",
        [WG_WARNING_HEIGHT_IGNORED] = "height-ignored",
        [WG_WARNING_NO_GRAVITY] = "no-gravity",
        [WG_WARNING_NOT_ORIENTED] = "not-oriented",
        [WG_WARNING_SPHERES_OVERLAP] = "spheres-overlap",
    };
    return (size_t)code < sizeof names / sizeof *names && names[code] ? names[code] : "unknown";
}

/* The path is `owner`, then a dot if both are there, then `property`. */
static wg_status add_warning(wg_store *store, wg_warning_code code, const char *owner,
                             const char *property, const char *message) {
    if (store->warnings.count > MOST_WARNINGS)
        return WG_OK;
    if (store->warnings.count == MOST_WARNINGS) {
        code = WG_WARNING_MORE;
        owner = property = "";
        message = "there are more warnings than these 1000";
    }
    size_t path_size = strlen(owner) + strlen(property) + 2;
    size_t message_size = strlen(message) + 1;
    char *text = NULL;
    if (WG_RESERVE(store->context, store->warnings, store->warnings.count + 1))
        text = wg_allocate(store->context, path_size + message_size);
    if (!text)
        return wg_fail_memory(store->context);
    (void)snprintf(text, path_size, "%s%s%s", owner, *owner && *property ? "." : "", property);
    memcpy(text + path_size, message, message_size);
    store->warnings.items[store->warnings.count++] = (wg_warning){code, text, text + path_size};
    return WG_OK;
}

wg_status wg_warn(wg_store *store, wg_warning_code code, const char *path, const char *format,
                  ...) {
    char message[TEXT_SIZE];
    WG_PRINT_ARGUMENTS(message, format);
    return add_warning(store, code, path, "", message);
}

wg_status wg_warn_once(wg_store *store, wg_node *node, wg_warning_code code, const char *property,
                       const char *format, ...) {
    uint32_t *warned = node ? &node->warned : &store->warned;
    if (*warned & (1U << code))
        return WG_OK;
    char message[TEXT_SIZE];
    WG_PRINT_ARGUMENTS(message, format);
    WG_TRY(add_warning(store, code, node ? node->name : "", property, message));
    *warned |= 1U << code;
    return WG_OK;
}

void wg_drop_warnings(wg_store *store) {
    while (store->warnings.count)
        wg_release(store->context, (void *)store->warnings.items[--store->warnings.count].path);
}
