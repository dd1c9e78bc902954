/* Checks JSON, with comments and trailing commas, in one pass. */
#include "base/error.h"
#include "base/json.h"
#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

enum {
    END = -1,
    SHOWN = 40, /* bytes of the text that an error quotes */
};

wg_scanner wg_scanner_for(wg_context *context, const char *source, const char *text,
                          size_t length) {
    return (wg_scanner){.context = context,
                        .source = source,
                        .start = text,
                        .at = text,
                        .end = text + length,
                        .max_values = WG_MAX_VALUES};
}

void wg_scanner_free(wg_scanner *scanner) {
    wg_release(scanner->context, scanner->keys.items);
    wg_map_free(scanner->context, &scanner->seen);
}

static int peek_at(const wg_scanner *scanner, ptrdiff_t ahead) {
    return scanner->end - scanner->at > ahead ? (unsigned char)scanner->at[ahead] : END;
}

static int peek(const wg_scanner *scanner) {
    return peek_at(scanner, 0);
}

static bool take(wg_scanner *scanner, int byte) {
    bool found = peek(scanner) == byte;
    scanner->at += found;
    return found;
}

/* The length of the multi-byte character at the scanner, or 0 if it is not one. */
static int utf8_length(const wg_scanner *scanner) {
    uint32_t character;
    return peek(scanner) < 0x80
               ? 0
               : wg_utf8_decode(scanner->at, (size_t)(scanner->end - scanner->at), &character);
}

static size_t count_bytes(const char *at, const char *end, char byte) {
    size_t count = 0;
    for (; (at = memchr(at, byte, (size_t)(end - at))); at++)
        count++;
    return count;
}

wg_status wg_scan_fail(const wg_scanner *scanner, wg_status status, const char *message) {
    /* Lines end with LF, or in a text that has none, with CR. */
    size_t feeds = count_bytes(scanner->start, scanner->at, '\n');
    size_t line = 1 + (feeds ? feeds : count_bytes(scanner->start, scanner->at, '\r'));
    size_t column = 1;
    for (const char *at = scanner->at; at > scanner->start && at[-1] != '\n' && at[-1] != '\r';
         at--)
        column += (at[-1] & 0xC0) != 0x80;
    return wg_fail(scanner->context, status, "%s:%zu:%zu: %s", scanner->source, line, column,
                   message);
}

static bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static bool is_word(int byte) {
    return is_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' ||
           byte == '.' || byte == '-' || byte == '+';
}

static void describe(const wg_scanner *scanner, char *found, size_t size) {
    int byte = peek(scanner);
    int length = 1;
    while (is_word(byte) && length < SHOWN && is_word(peek_at(scanner, length)))
        length++;
    const char *at = scanner->at;
    uint32_t character = 0;
    if (byte == END)
        (void)snprintf(found, size, "the end of the text");
    else if (byte == '\n' || byte == '\r')
        (void)snprintf(found, size, "the end of the line");
    else if (utf8_length(scanner) && wg_json_character(&at, &character))
        (void)snprintf(found, size, "'%.*s' (U+%04X)", utf8_length(scanner), scanner->at,
                       character);
    else if (byte < ' ' || byte > '~')
        (void)snprintf(found, size, "the byte 0x%02X", (unsigned)byte);
    else
        (void)snprintf(found, size, "'%.*s'", length, scanner->at);
}

/* In UTF-16 and UTF-32, zero bytes stand beside the very first letter. */
static bool is_other_encoding(const wg_scanner *scanner) {
    bool zeros = scanner->at - scanner->start < 4 && (!peek(scanner) || !peek_at(scanner, 1));
    return zeros || (peek(scanner) >= 0x80 && !utf8_length(scanner));
}

wg_status wg_scan_expected(const wg_scanner *scanner, const char *expected) {
    if (is_other_encoding(scanner))
        return wg_scan_fail(scanner, WG_ERROR_INVALID,
                            "this is not UTF-8 text; save the file with the encoding UTF-8");
    char found[SHOWN + 8];
    char message[256];
    describe(scanner, found, sizeof found);
    (void)snprintf(message, sizeof message, "found %s, expected %s", found, expected);
    return wg_scan_fail(scanner, WG_ERROR_INVALID, message);
}

static wg_status scan_comment(wg_scanner *scanner) {
    const char *at = scanner->at + 1;
    if (peek_at(scanner, 1) == '/') {
        while (at < scanner->end && *at != '\n' && *at != '\r')
            at++;
        scanner->at = at;
        return WG_OK;
    }
    if (peek_at(scanner, 1) != '*')
        return wg_scan_expected(scanner, "'//' or '/*'");
    for (at++; scanner->end - at >= 2; at++) {
        if (at[0] == '*' && at[1] == '/') {
            scanner->at = at + 2;
            return WG_OK;
        }
    }
    return wg_scan_fail(scanner, WG_ERROR_INVALID, "found a comment with no end, expected '*/'");
}

wg_status wg_scan_space(wg_scanner *scanner) {
    for (;;) {
        int byte = peek(scanner);
        if (byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r')
            scanner->at++;
        else if (byte == '/')
            WG_TRY(scan_comment(scanner));
        else
            return WG_OK;
    }
}

/* The usual case, without a call: a file of 256 MiB must be refused in moments. */
static inline wg_status scan_space(wg_scanner *scanner) {
    int byte = peek(scanner);
    return byte > ' ' && byte != '/' ? WG_OK : wg_scan_space(scanner);
}

/* The value of the \uXXXX that starts this far ahead, or END if there is none. */
static int unit_ahead(const wg_scanner *scanner, int ahead) {
    if (peek_at(scanner, ahead) != '\\' || peek_at(scanner, ahead + 1) != 'u')
        return END;
    int unit = 0;
    for (int i = 2; i < 6; i++) {
        int byte = peek_at(scanner, ahead + i);
        if (!is_digit(byte) && ((byte | 0x20) < 'a' || (byte | 0x20) > 'f'))
            return END;
        unit = unit * 16 + (is_digit(byte) ? byte - '0' : (byte | 0x20) - 'a' + 10);
    }
    return unit;
}

static wg_status scan_escape(wg_scanner *scanner) {
    int letter = peek_at(scanner, 1);
    int unit = unit_ahead(scanner, 0);
    if (unit >= 0xD800 && unit <= 0xDFFF) {
        int low = unit_ahead(scanner, 6);
        if (unit >= 0xDC00 || low < 0xDC00 || low > 0xDFFF)
            return wg_scan_fail(scanner, WG_ERROR_INVALID,
                                "found half of a surrogate pair, expected a whole character");
        scanner->at += 12;
    } else if (unit != END) {
        scanner->at += 6;
    } else if (letter > 0 && strchr("\"\\/bfnrt", letter)) {
        scanner->at += 2;
    } else {
        scanner->at++;
        return wg_scan_expected(scanner, "an escape such as \\\\, \\n or \\u00e9");
    }
    return WG_OK;
}

static wg_status scan_string(wg_scanner *scanner) {
    scanner->at++;
    for (int byte = peek(scanner); byte != '"'; byte = peek(scanner)) {
        if (byte < ' ')
            return wg_scan_expected(scanner, "a closing '\"'");
        int length = byte < 0x80 ? 1 : utf8_length(scanner);
        if (length == 0)
            return wg_scan_expected(scanner, "UTF-8");
        if (byte == '\\')
            WG_TRY(scan_escape(scanner));
        else
            scanner->at += length;
    }
    scanner->at++;
    return WG_OK;
}

/* Each of these gives the end of what it finds at `at`, or NULL. */

static const char *past_digits(const char *at, const char *end) {
    const char *start = at;
    while (at < end && is_digit(*at))
        at++;
    return at > start ? at : NULL;
}

static const char *past_number(const char *at, const char *end) {
    if (at < end && *at == '-')
        at++;
    at = at < end && *at == '0' ? at + 1 : past_digits(at, end);
    if (at && at < end && *at == '.')
        at = past_digits(at + 1, end);
    if (at && end - at > 1 && (*at == 'e' || *at == 'E'))
        at = past_digits(at + 1 + (at[1] == '+' || at[1] == '-'), end);
    return at;
}

static const char *past_word(const char *at, const char *end) {
    const char *word = *at == 't' ? "true" : *at == 'f' ? "false" : "null";
    for (; *word; word++, at++)
        if (at == end || *at != *word)
            return NULL;
    return at;
}

static inline wg_status scan_scalar(wg_scanner *scanner) {
    const char *end = scanner->end;
    const char *at =
        peek(scanner) <= '9' ? past_number(scanner->at, end) : past_word(scanner->at, end);
    if (!at || (at < end && *at != ',' && is_word(*at)))
        return wg_scan_expected(scanner, "a number, a \"string\", true, false, null, '[' or '{'");
    scanner->at = at;
    return WG_OK;
}

static wg_status scan_key(wg_scanner *scanner) {
    const char *key = scanner->at;
    if (peek(scanner) != '"')
        return wg_scan_expected(scanner, "a key in double quotes, or '}'");
    WG_TRY(scan_string(scanner));

    /* Seeded by an address, so that no file can be made of keys that collide. */
    uint64_t hash = wg_json_hash(key, (uintptr_t)scanner);
    if (!WG_RESERVE(scanner->context, scanner->keys, scanner->keys.count + 1))
        return wg_fail_memory(scanner->context);
    scanner->keys.items[scanner->keys.count++] =
        (wg_seen_key){(uint32_t)(key - scanner->start), (uint32_t)hash};

    WG_TRY(scan_space(scanner));
    if (!take(scanner, ':'))
        return wg_scan_expected(scanner, "':'");
    return scan_space(scanner);
}

static wg_status fail_duplicate(wg_scanner *scanner, const char *key) {
    char message[256];
    size_t length = (size_t)(wg_json_end(key) - key);
    (void)snprintf(message, sizeof message, "found the duplicate key %.*s, expected each key once",
                   wg_clip(key, length, 160), key);
    scanner->at = key;
    return wg_scan_fail(scanner, WG_ERROR_INVALID, message);
}

static bool is_same_key(const void *key, const void *other) {
    return wg_json_compare(key, other) == 0;
}

/* Takes an object's keys, from `first` on, off the stack. */
static wg_status check_keys(wg_scanner *scanner, size_t first) {
    size_t count = scanner->keys.count - first;
    scanner->keys.count = first;
    if (count < 2)
        return WG_OK;
    if (!wg_map_reserve(scanner->context, &scanner->seen, count))
        return wg_fail_memory(scanner->context);
    const wg_seen_key *keys = scanner->keys.items + first;
    for (size_t i = 0; i < count; i++) {
        const char *key = scanner->start + keys[i].offset;
        if (wg_map_find_match(&scanner->seen, keys[i].hash, is_same_key, key))
            return fail_duplicate(scanner, key);
        wg_map_add(&scanner->seen, keys[i].hash, (void *)key);
    }
    /* Clearing every cell would cost each small object as much as the largest one. */
    for (size_t i = count; i-- > 0;)
        wg_map_remove(&scanner->seen, keys[i].hash, scanner->start + keys[i].offset);
    return WG_OK;
}

static inline wg_status scan_value(wg_scanner *scanner);

static wg_status scan_container(wg_scanner *scanner, int closer, wg_visit *visit, void *context) {
    if (++scanner->depth > WG_MAX_DEPTH)
        return wg_scan_fail(scanner, WG_ERROR_LIMIT, "nesting is deeper than the limit of 64");
    size_t first_key = scanner->keys.count;
    scanner->at++;
    WG_TRY(scan_space(scanner));
    while (!take(scanner, closer)) {
        const char *key = scanner->at;
        if (closer == '}')
            WG_TRY(scan_key(scanner));
        WG_TRY(visit ? visit(scanner, key, context) : scan_value(scanner));
        WG_TRY(scan_space(scanner));
        if (!take(scanner, ',') && peek(scanner) != closer)
            return wg_scan_expected(scanner, closer == '}' ? "',' or '}'" : "',' or ']'");
        WG_TRY(scan_space(scanner));
    }
    scanner->depth--;
    return check_keys(scanner, first_key);
}

static inline wg_status scan_value(wg_scanner *scanner) {
    if (++scanner->values > scanner->max_values)
        return wg_scan_fail(scanner, WG_ERROR_LIMIT,
                            "more than the limit of 1,000,000 values in one entity");
    switch (peek(scanner)) {
    case '{':
        return scan_container(scanner, '}', NULL, NULL);
    case '[':
        return scan_container(scanner, ']', NULL, NULL);
    case '"':
        return scan_string(scanner);
    default:
        return scan_scalar(scanner);
    }
}

wg_status wg_scan_value(wg_scanner *scanner) {
    return scan_value(scanner);
}

wg_status wg_scan_object(wg_scanner *scanner, wg_visit *visit, void *context) {
    if (peek(scanner) != '{')
        return wg_scan_expected(scanner, "a JSON object, which starts with '{'");
    return scan_container(scanner, '}', visit, context);
}

wg_status wg_scan_end(wg_scanner *scanner) {
    WG_TRY(scan_space(scanner));
    return peek(scanner) == END ? WG_OK : wg_scan_expected(scanner, "the end of the text");
}
