#include "expect.h"

#include "console.h"
#include "event_keys.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_COUNT 1e15

static const wg_event_key time_key = {
    .name = "time", .type = WG_KEY_NUMBER, .offset = offsetof(wg_event, time)};

bool is_opt_in(wg_event_type type) {
    return type > WG_EVENT_TRACK_COMPLETED;
}

void list_events(FILE *stream) {
    fputs("Events:\n", stream);
    for (wg_event_type type = 0; wg_event_name(type); type++)
        fprintf(stream, "  %s%s\n", wg_event_name(type),
                is_opt_in(type) ? " (with --all-events only)" : "");
}

/* A part of the argument. */
typedef struct word {
    const char *text;
    int length;
} word;

/* Takes the text up to one of `ends`, less the spaces around it. */
static word take_word(const char **at, const char *ends) {
    *at += strspn(*at, " ");
    word taken = {*at, (int)strcspn(*at, ends)};
    *at += taken.length;
    while (taken.length > 0 && taken.text[taken.length - 1] == ' ')
        taken.length--;
    return taken;
}

static bool is_word(word typed, const char *name) {
    return strlen(name) == (size_t)typed.length && strncmp(typed.text, name, strlen(name)) == 0;
}

static bool copy_word(word typed, char **copy) {
    *copy = calloc((size_t)typed.length + 1, 1);
    if (!*copy)
        return console_error("out of memory");
    memcpy(*copy, typed.text, (size_t)typed.length);
    return true;
}

static bool find_type(word name, wg_event_type *type) {
    for (*type = 0; wg_event_name(*type); ++*type) {
        if (is_word(name, wg_event_name(*type)))
            return true;
    }
    console_error("--expect: '%.*s' is not an event, such as %s or %s", name.length, name.text,
                  wg_event_name(WG_EVENT_PASSED), wg_event_name(WG_EVENT_REACHED));
    list_events(stderr);
    return false;
}

static bool find_key(wg_event_type type, word name, const wg_event_key **key) {
    char known[512] = "";
    for (size_t i = 0; (*key = wg_event_key_at(type, i)); i++) {
        if (is_word(name, (*key)->name))
            return true;
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s, ", (*key)->name);
    }
    *key = is_word(name, time_key.name) ? &time_key : NULL;
    return *key || is_word(name, "frame") ||
           console_error("--expect: %s has no key '%.*s'; its keys are %sframe and time",
                         wg_event_name(type), name.length, name.text, known);
}

/* An id that holds a comma or a bracket is written as a JSON string. */
static bool take_id(const char **at, char **id) {
    *at += strspn(*at, " ");
    if (**at != '"') {
        word plain = take_word(at, ",]");
        if (plain.length == 0)
            return console_error("--expect: a filter needs an id after its =");
        return is_word(plain, "null") || copy_word(plain, id);
    }
    json_error_t parsed;
    json_t *quoted = json_loads(*at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &parsed);
    if (!quoted)
        return console_error("--expect: %s is not a JSON string: %s", *at, parsed.text);
    *at += parsed.position;
    *at += strspn(*at, " ");
    bool copied = copy_word((word){json_string_value(quoted), (int)json_string_length(quoted)}, id);
    json_decref(quoted);
    return copied;
}

static bool take_filter(const char **at, wg_event_type type, event_filter *filter) {
    word name = take_word(at, "=,]");
    if (!find_key(type, name, &filter->key))
        return false;
    if (*(*at)++ != '=')
        return console_error("--expect: write the filter as %.*s=VALUE", name.length, name.text);
    wg_key_type kind = filter->key ? filter->key->type : WG_KEY_INTEGER;
    if (kind == WG_KEY_ENTITY)
        return take_id(at, &filter->id);
    word value = take_word(at, ",]");
    char *end = NULL;
    filter->number = kind == WG_KEY_BOOL ? is_word(value, "true") : strtod(value.text, &end);
    if (kind == WG_KEY_BOOL
            ? filter->number == 1 || is_word(value, "false")
            : value.length > 0 && end == value.text + value.length && isfinite(filter->number))
        return true;
    return console_error("--expect: %.*s is %s, not '%.*s'", name.length, name.text,
                         kind == WG_KEY_BOOL ? "true or false" : "a number", value.length,
                         value.text);
}

static bool take_filters(const char **at, expectation *expected) {
    expected->filters = calloc(strlen(*at), sizeof *expected->filters);
    if (!expected->filters)
        return console_error("out of memory");
    do {
        ++*at;
        if (!take_filter(at, expected->type, &expected->filters[expected->filter_count++]))
            return false;
    } while (**at == ',');
    return *(*at)++ == ']' || console_error("--expect: the filters need a ] at their end");
}

bool expectation_parse(expectation *expected, const char *text) {
    *expected = (expectation){.count = -1};
    const char *at = text;
    if (!find_type(take_word(&at, "[="), &expected->type) ||
        (*at == '[' && !take_filters(&at, expected)) ||
        !copy_word((word){text, (int)(at - text)}, &expected->subject))
        return false;
    if (!*at)
        return true;
    if (*at++ != '=')
        return console_error("--expect: only =COUNT can follow the filters, not '%s'", at - 1);
    char *end = NULL;
    expected->count = strtoll(at, &end, 10);
    if (end == at || *end || expected->count < 0 || (double)expected->count > MAX_COUNT)
        return console_error("--expect EVENT=COUNT needs a whole number from 0 to 1e15, not '%s'",
                             at);
    return true;
}

void expectation_free(expectation *expected) {
    for (size_t i = 0; i < expected->filter_count; i++)
        free(expected->filters[i].id);
    free(expected->filters);
    free(expected->subject);
}

bool expectations_conflict(const expectation *a, const expectation *b) {
    return strcmp(a->subject, b->subject) == 0 && a->count != b->count &&
           ((a->count >= 0 && b->count >= 0) || a->count == 0 || b->count == 0);
}

void expectation_warn_of_strangers(const expectation *expected, const wg_world *world) {
    for (size_t i = 0; i < expected->filter_count; i++) {
        const char *id = expected->filters[i].id;
        if (id && wg_entity_find(world, id) == WG_NO_ENTITY)
            console_warning("--expect: the scene has no entity \"%s\"", id);
    }
}

static bool passes(const event_filter *filter, const wg_world *world, const wg_event *event) {
    if (!filter->key)
        return (double)event->frame == filter->number;
    if (filter->key->type != WG_KEY_ENTITY)
        return event_number(event, filter->key) == filter->number;
    const char *id = wg_entity_name(world, event_entity(event, filter->key));
    return id && filter->id ? strcmp(id, filter->id) == 0 : id == filter->id;
}

bool expectation_matches(const expectation *expected, const wg_world *world,
                         const wg_event *event) {
    bool matches = event->type == expected->type;
    for (size_t i = 0; i < expected->filter_count && matches; i++)
        matches = passes(&expected->filters[i], world, event);
    return matches;
}

bool expectation_is_met(const expectation *expected, int64_t matches) {
    if (expected->count < 0)
        return matches > 0 ||
               console_error("expected %s, and it never happened", expected->subject);
    return matches == expected->count ||
           console_error("expected %" PRId64 " of %s, and got %" PRId64, expected->count,
                         expected->subject, matches);
}
