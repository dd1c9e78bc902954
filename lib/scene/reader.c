#include "scene/reader.h"

#include "base/number.h"
#include "base/utf8.h"
#include "scene/upgrade.h"
#include "store/warnings.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATH_SIZE = 512,
    NAME_SHOWN = 160, /* bytes of a name in a path */
    VALUE_SHOWN = 60,
};

wg_reader wg_reader_for(wg_world *world) {
    wg_text empty = {.context = &world->context};
    return (wg_reader){.world = world,
                       .format = WG_SAVE_FORMAT,
                       .string = empty,
                       .kept = empty,
                       .text_field = empty};
}

void wg_reader_free(wg_reader *reader) {
    wg_text_free(&reader->string);
    wg_text_free(&reader->kept);
    wg_text_free(&reader->text_field);
    wg_release(&reader->world->context, reader->points.items);
    wg_release(&reader->world->context, reader->route.items);
    wg_release(&reader->world->context, reader->references.items);
}

static void spell_path(const wg_path *path, char text[PATH_SIZE]) {
    *text = '\0';
    if (!path)
        return;
    spell_path(path->parent, text);
    size_t used = strlen(text);
    if (path->name)
        snprintf(text + used, PATH_SIZE - used, "%s%.*s", path->parent ? "." : "",
                 wg_clip(path->name, strlen(path->name), NAME_SHOWN), path->name);
    else
        snprintf(text + used, PATH_SIZE - used, "[%zu]", path->index);
}

static wg_status fail_at(wg_reader *reader, const wg_path *path, const char *found,
                         const char *expected) {
    char where[PATH_SIZE];
    spell_path(path, where);
    return wg_fail(&reader->world->context, WG_ERROR_INVALID, "%s%sfound %s, expected %s", where,
                   path ? ": " : "", found, expected);
}

wg_status wg_unexpected(wg_reader *reader, const wg_path *path, const char *value,
                        const char *expected) {
    char found[VALUE_SHOWN + 8] = "an object";
    if (*value == '[') {
        size_t count = 0;
        WG_EACH_MEMBER(item, value)
        count++;
        snprintf(found, sizeof found, "an array of %zu", count);
    } else if (*value != '{') {
        size_t length = (size_t)(wg_json_end(value) - value);
        snprintf(found, sizeof found, "%.*s%s", wg_clip(value, length, VALUE_SHOWN), value,
                 length > VALUE_SHOWN ? "..." : "");
    }
    return fail_at(reader, path, found, expected);
}

wg_status wg_warn_at(wg_reader *reader, wg_warning_code code, const wg_path *path,
                     const char *format, ...) {
    char where[PATH_SIZE];
    char message[PATH_SIZE];
    spell_path(path, where);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return wg_warn(&reader->world->store, code, where, "%s", message);
}

wg_status wg_read_string(wg_reader *reader, const wg_path *path, const char *value,
                         const char **string) {
    if (!value)
        return WG_OK;
    if (*value != '"')
        return wg_unexpected(reader, path, value, "a string");
    reader->string.count = 0;
    wg_json_decode(&reader->string, value);
    if (reader->string.failed)
        return wg_fail_memory(&reader->world->context);
    if (strlen(reader->string.items) < reader->string.count)
        return wg_unexpected(reader, path, value, "a string without \\u0000");
    *string = reader->string.items;
    return WG_OK;
}

static wg_status note_spelling(wg_reader *reader, const wg_path *path, const char *text,
                               const char *name) {
    if (strcmp(text, name) == 0)
        return WG_OK;
    return wg_warn_at(reader, WG_WARNING_SPELLING, path, "\"%.*s\" is read as \"%s\"",
                      wg_clip(text, strlen(text), VALUE_SHOWN), text, name);
}

wg_status wg_respell(wg_reader *reader, const wg_path *path, const char *const *names,
                     const char **string) {
    const char *text = *string;
    int index = wg_find_name(text, names);
    if (index < 0)
        return WG_OK;
    *string = names[index];
    return note_spelling(reader, path, text, *string);
}

static wg_status note_quotes(wg_reader *reader, const wg_path *path, const char *value,
                             const char *kind) {
    if (*value != '"')
        return WG_OK;
    return wg_warn_at(reader, WG_WARNING_QUOTED, path, "%.*s is read as %s; remove its quotes",
                      wg_clip(value, (size_t)(wg_json_end(value) - value), VALUE_SHOWN), value,
                      kind);
}

/* Gives the characters of a number, quoted or not, or NULL for any other value. */
static wg_status find_digits(wg_reader *reader, const wg_path *path, const char *value,
                             const char **digits) {
    *digits = *value == '-' || (*value >= '0' && *value <= '9') ? value : NULL;
    if (*value != '"')
        return WG_OK;
    const char *text = "";
    WG_TRY(wg_read_string(reader, path, value, &text));
    text += strspn(text, " \t");
    const char *end = NULL;
    (void)wg_parse_number(text, &end);
    if (end > text && end == text + strspn(text, "0123456789+-.eE") && wg_spells(end, ""))
        *digits = text;
    return WG_OK;
}

wg_status wg_read_number(wg_reader *reader, const wg_path *path, const char *value, double min,
                         double max, double *number) {
    if (!value)
        return WG_OK;
    const char *digits = NULL;
    WG_TRY(find_digits(reader, path, value, &digits));
    if (!digits)
        return wg_unexpected(reader, path, value, "a number");
    double read = wg_parse_number(digits, NULL);
    if (read < min || read > max) {
        char expected[96];
        snprintf(expected, sizeof expected, "a %snumber from %g to %g", min > 0 ? "positive " : "",
                 min, max);
        return wg_unexpected(reader, path, value, expected);
    }
    *number = read;
    return note_quotes(reader, path, value, "a number");
}

/* Plain digits keep every bit. Other spellings, such as 1.0, go by way of a double. */
static bool parse_whole(const char *digits, int64_t *number) {
    const char *end = NULL;
    double read = wg_parse_number(digits, &end);
    if (fabs(read) >= 0x1p63 || read != floor(read))
        return false;
    char *plain_end = NULL;
    *number = strtoll(digits, &plain_end, 10);
    if (plain_end != end)
        *number = (int64_t)read;
    return true;
}

wg_status wg_read_whole(wg_reader *reader, const wg_path *path, const char *value, int64_t min,
                        int64_t max, int64_t *number) {
    if (!value)
        return WG_OK;
    const char *digits = NULL;
    int64_t read = 0;
    WG_TRY(find_digits(reader, path, value, &digits));
    if (!digits || !parse_whole(digits, &read) || read < min || read > max) {
        char expected[96];
        snprintf(expected, sizeof expected, "a whole number from %" PRId64 " to %" PRId64, min,
                 max);
        return wg_unexpected(reader, path, value, expected);
    }
    *number = read;
    return note_quotes(reader, path, value, "a number");
}

wg_status wg_read_bool(wg_reader *reader, const wg_path *path, const char *value, bool *flag) {
    if (!value)
        return WG_OK;
    const char *text = *value == 't' ? "true" : *value == 'f' ? "false" : "";
    if (*value == '"')
        WG_TRY(wg_read_string(reader, path, value, &text));
    if (!wg_spells(text, "true") && !wg_spells(text, "false"))
        return wg_unexpected(reader, path, value, "true or false");
    *flag = wg_spells(text, "true");
    return note_quotes(reader, path, value, "a boolean");
}

/* Whether the value is an array of exactly `count` items. */
static bool find_items(const char *value, size_t count, const char **items) {
    if (*value != '[')
        return false;
    wg_member item = wg_json_first(value);
    size_t found = 0;
    for (; item.value && found < count; item = wg_json_next(item))
        items[found++] = item.value;
    return found == count && !item.value;
}

wg_status wg_read_vector(wg_reader *reader, const wg_path *path, const char *value,
                         const char *axes, double min, double max, void *vector) {
    if (!value)
        return WG_OK;
    size_t count = strlen(axes);
    char letters[4][2] = {{0}};
    const char *names[5] = {0};
    const char *items[4] = {0};
    for (size_t i = 0; i < count; i++) {
        letters[i][0] = axes[i];
        names[i] = letters[i];
    }
    if (*value == '{') {
        WG_TRY(wg_read_keys(reader, path, value, names, WG_REFUSE_UNKNOWN, items));
    } else if (!find_items(value, count, items)) {
        char expected[64];
        snprintf(expected, sizeof expected, "%zu numbers, as [%s, %s%s%s%s%s]", count, letters[0],
                 letters[1], count > 2 ? ", " : "", letters[2], count > 3 ? ", " : "", letters[3]);
        return wg_unexpected(reader, path, value, expected);
    }
    double numbers[4];
    memcpy(numbers, vector, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        wg_path axis = {path, *value == '{' ? names[i] : NULL, i};
        WG_TRY(wg_read_number(reader, &axis, items[i], min, max, &numbers[i]));
    }
    memcpy(vector, numbers, count * sizeof *numbers);
    return WG_OK;
}

wg_status wg_read_rotation(wg_reader *reader, const wg_path *path, const char *value,
                           wg_quat *rotation) {
    WG_TRY(wg_read_vector(reader, path, value, "xyzw", -2, 2, rotation));
    if (value && fabs(quat_norm_squared(*rotation) - 1) > 1e-3)
        return wg_unexpected(reader, path, value, "a quaternion of length 1");
    return WG_OK;
}

wg_status wg_read_array(wg_reader *reader, const wg_path *path, const char *value,
                        const char *expected, wg_member *first) {
    if (value && *value != '[')
        return wg_unexpected(reader, path, value, expected);
    *first = value ? wg_json_first(value) : (wg_member){NULL, NULL};
    return WG_OK;
}

wg_status wg_refuse_choice(wg_reader *reader, const wg_path *path, const char *value,
                           const char *const *names) {
    char expected[256] = "";
    for (size_t i = 0, used = 0; names[i]; i++, used = strlen(expected)) {
        const char *joint = names[i + 1] ? ", " : " or ";
        snprintf(expected + used, sizeof expected - used, "%s\"%s\"", i ? joint : "", names[i]);
    }
    return wg_unexpected(reader, path, value, expected);
}

static wg_status read_unknown(wg_reader *reader, const wg_path *path, wg_member member,
                              const char *key, const char *const *names, int section) {
    if (section == WG_REFUSE_UNKNOWN)
        return wg_refuse_choice(reader, path, member.key, names);
    if (section == WG_IGNORE_UNKNOWN)
        return WG_OK;
    if (wg_format_has_prefixes(reader->format) && wg_needs_prefix(section, key)) {
        wg_keep(&reader->kept, section, key + strlen(WG_GAME_PREFIX), member.value);
        return WG_OK;
    }
    wg_keep(&reader->kept, section, key, member.value);
    if (section == WG_SECTION_ENTITY &&
        wg_find_name(key, wg_section_names(WG_SECTION_COMPONENTS).items) >= 0)
        return wg_warn_at(reader, WG_WARNING_UNKNOWN_NAME, WG_AT(path, key),
                          "has no effect here; did you mean to put it inside \"components\"?");
    if (wg_find_name(key, wg_section_names(section).items) >= 0)
        return wg_warn_at(reader, WG_WARNING_UNKNOWN_NAME, WG_AT(path, key),
                          "is kept as the game's own in a format %d save; for waygate to use it, "
                          "save the file again and remove the \"" WG_GAME_PREFIX "\" before it",
                          reader->format);
    const char *near = wg_near_name(key, names);
    if (!near || !wg_format_knows(reader->format, section, near))
        return WG_OK;
    return wg_warn_at(reader, WG_WARNING_UNKNOWN_NAME, WG_AT(path, key),
                      "\"%s\" is unknown; did you mean \"%s\"?", key, near);
}

wg_status wg_read_keys(wg_reader *reader, const wg_path *path, const char *object,
                       const char *const *names, int section, const char **values) {
    for (size_t i = 0; names[i]; i++)
        values[i] = NULL;
    if (!object)
        return WG_OK;
    if (*object != '{')
        return wg_unexpected(reader, path, object, "an object");
    uint32_t seen = 0;
    WG_EACH_MEMBER(member, object) {
        const char *key = "";
        WG_TRY(wg_read_string(reader, path, member.key, &key));
        int index = wg_find_name(key, names);
        if (index < 0 || (section >= 0 && !wg_format_knows(reader->format, section, key))) {
            WG_TRY(read_unknown(reader, path, member, key, names, section));
            continue;
        }
        const wg_path *known = WG_AT(path, names[index]);
        if (seen & 1U << index)
            return fail_at(reader, known, "a duplicate key in another spelling", "each key once");
        seen |= 1U << index;
        WG_TRY(note_spelling(reader, known, key, names[index]));

        /* A null component could mean its defaults or none at all. */
        if (*member.value != 'n' || section == WG_SECTION_COMPONENTS)
            values[index] = member.value;
    }
    return WG_OK;
}
