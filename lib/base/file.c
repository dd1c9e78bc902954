#include "base/file.h"

#include "base/error.h"
#include "base/system.h"
#include "base/utf8.h"
#include <errno.h>
#include <string.h>

enum {
    READ_CHUNK = 1 << 16
};

static wg_status report(wg_context *context, const char *path, const char *verb, int error) {
    if (!error)
        return WG_OK;
    if (error == ENOMEM)
        return wg_fail_memory(context);
    char cause[128] = "unknown cause";
    wg_system_describe(error, cause, sizeof cause);
    return wg_fail(context, WG_ERROR_IO, "%.*s: cannot %s: %s", wg_clip(path, strlen(path), 800),
                   path, verb, cause);
}

/* Stops just past the limit, because a pipe may never end. Returns 0 or an errno value. */
static int read_all(int file, size_t expected, wg_text *text) {
    if (!wg_text_reserve(text, expected + READ_CHUNK))
        return ENOMEM;
    for (size_t count = 1; count && text->count <= WG_MAX_SCENE_BYTES; text->count += count) {
        if (!wg_text_reserve(text, READ_CHUNK))
            return ENOMEM;
        int error = wg_system_read(file, text->items + text->count, READ_CHUNK, &count);
        if (error)
            return error;
    }
    text->items[text->count] = '\0';
    return 0;
}

wg_status wg_read_file(wg_context *context, const char *path, wg_text *text) {
    int file = -1;
    uint64_t size = 0;
    WG_TRY(report(context, path, "read", wg_system_open(context, path, &file, &size)));
    wg_status status = wg_check_size(context, path, size);
    if (status == WG_OK)
        status = report(context, path, "read", read_all(file, (size_t)size, text));
    wg_system_close(file);
    return status;
}

wg_status wg_replace_file(wg_context *context, const char *path, const wg_text *text) {
    return report(context, path, "write", wg_system_replace(path, text));
}
