#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

void wg_print_list(char *text, size_t size, const char *format, va_list arguments) {
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): every caller starts it
    if (vsnprintf(text, size, format, arguments) < (int)size)
        return;
    size_t end = size - 2;
    while (end > 0 && ((unsigned char)text[end] & 0xC0) == 0x80)
        end--;
    text[end] = '\0';
}

void wg_set_error(wg_context *context, const char *format, ...) {
    if (!context)
        return;
    char text[sizeof context->error]; /* an argument may be the old message */
    WG_PRINT_ARGUMENTS(text, format);
    memcpy(context->error, text, strlen(text) + 1);
}

wg_status wg_refuse_sizeof(wg_context *context, const char *name, size_t size, size_t ours) {
    return wg_fail(context, WG_ERROR_INVALID, "%s has size %zu, expected %zu: %s", name, size, ours,
                   size ? "build with the headers of the waygate that you link"
                        : "start it from its _default or _init function, not from {0}");
}
