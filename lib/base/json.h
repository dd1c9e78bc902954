/* JSON, read where it lies. A scanner checks the text once; after that, a value is just a pointer
 * to its first byte.
 *
 * A tree from a JSON library would not do: unknown values are kept as their source text, 64-bit
 * ids and all, and a tree takes up to 77 times the memory of its file. */
#ifndef WG_BASE_JSON_H
#define WG_BASE_JSON_H

#include "base/list.h"
#include "base/map.h"
#include "base/text.h"

enum {
    WG_MAX_DEPTH = 64,
    WG_MAX_VALUES = 1000000, /* in one entity */
};

/* scan.c: syntax, duplicate keys and limits */

typedef struct wg_seen_key {
    uint32_t offset, hash;
} wg_seen_key;

typedef struct wg_scanner {
    wg_context *context;
    const char *source; /* what errors call the text */
    const char *start, *at, *end;
    int depth;
    size_t values, max_values;
    WG_LIST(wg_seen_key) keys; /* of the objects that are open */
    wg_map seen;               /* of the object that is being checked */
} wg_scanner;

/* Must scan the member's value, at which the scanner stands. */
typedef wg_status wg_visit(wg_scanner *scanner, const char *key, void *context);

wg_scanner wg_scanner_for(wg_context *context, const char *source, const char *text, size_t length);
void wg_scanner_free(wg_scanner *scanner);

wg_status wg_scan_space(wg_scanner *scanner);
wg_status wg_scan_value(wg_scanner *scanner);
wg_status wg_scan_object(wg_scanner *scanner, wg_visit *visit, void *context);
wg_status wg_scan_end(wg_scanner *scanner);

/* An error at the scanner's line and column. */
wg_status wg_scan_fail(const wg_scanner *scanner, wg_status status, const char *message);
wg_status wg_scan_expected(const wg_scanner *scanner, const char *expected);

/* json.c: walking text that has been scanned */

/* An object's member, or an array's item with a NULL key. Past the last, `value` is NULL. */
typedef struct wg_member {
    const char *key, *value;
} wg_member;

wg_member wg_json_first(const char *container);
wg_member wg_json_next(wg_member member);

#define WG_EACH_MEMBER(member, container)                                                          \
    for (wg_member member = wg_json_first(container); (member).value;                              \
         (member) = wg_json_next(member))

/* Just past a value's last byte. */
const char *wg_json_end(const char *value);

/* Takes the next character of a string. Start with *at just past the opening quote. */
bool wg_json_character(const char **at, uint32_t *character);

/* Orders two strings by the characters that they stand for. */
int wg_json_compare(const char *a, const char *b);

/* The same for strings that compare equal. */
uint64_t wg_json_hash(const char *string, uint64_t seed);

/* Appends a string's characters. */
void wg_json_decode(wg_text *text, const char *string);

/* Appends a value as it was written, less comments, trailing commas and carriage returns. */
void wg_json_copy(wg_text *text, const char *value);

#endif
