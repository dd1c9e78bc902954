#include "store/warnings.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_WARNINGS = 1000,
    TEXT_SIZE = 512
};

const char *wg_warning_name(wg_warning_code code) {
    /* With no default, the compiler names any code that is left out. */
    switch (code) {
    case WG_WARNING_MORE:
        return "more";
    case WG_WARNING_SPELLING:
        return "spelling";
    case WG_WARNING_QUOTED:
        return "quoted";
    case WG_WARNING_UNKNOWN_NAME:
        return "unknown-name";
    case WG_WARNING_BALL_TOO_LARGE:
        return "ball-too-large";
    case WG_WARNING_SEVERAL_BALLS:
        return "several-balls";
    case WG_WARNING_FORWARD_LENGTH:
        return "forward-length";
    case WG_WARNING_INDEX_MISSING:
        return "index-missing";
    case WG_WARNING_INDEX_REPEATED:
        return "index-repeated";
    case WG_WARNING_NO_RENDERABLE:
        return "no-renderable";
    case WG_WARNING_MISS_RULE:
        return "miss-rule";
    case WG_WARNING_PLANAR:
        return "planar";
    case WG_WARNING_SPEED_CLAMPED:
        return "speed-clamped";
    case WG_WARNING_STEP_LIMIT:
        return "step-limit";
    case WG_WARNING_STEEP_GATE:
        return "steep-gate";
    case WG_WARNING_HEIGHT_IGNORED:
        return "height-ignored";
    case WG_WARNING_NO_GRAVITY:
        return "no-gravity";
    case WG_WARNING_SPHERES_OVERLAP:
        return "spheres-overlap";
    case WG_WARNING_EVENTS_UNREAD:
        return "events-unread";
    }
    return "unknown";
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
