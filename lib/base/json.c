#include "base/json.h"

#include "base/map.h"
#include "base/utf8.h"
#include <string.h>

static bool is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
}

static const char *past_comment(const char *at) {
    if (at[1] == '/') {
        while (*at != '\n' && *at != '\r')
            at++;
        return at;
    }
    at += 2;
    while (at[0] != '*' || at[1] != '/')
        at++;
    return at + 2;
}

static const char *past_space(const char *at) {
    while (is_space(*at) || *at == '/')
        at = *at == '/' ? past_comment(at) : at + 1;
    return at;
}

static const char *past_string(const char *at) {
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

static bool opens(char byte) {
    return byte == '{' || byte == '[';
}

static bool closes(char byte) {
    return byte == '}' || byte == ']';
}

const char *wg_json_end(const char *value) {
    const char *at = value;
    if (*at == '"')
        return past_string(at);
    if (!opens(*at)) {
        while (*at && !is_space(*at) && !closes(*at) && *at != ',' && *at != '/')
            at++;
        return at;
    }
    int depth = 0;
    do {
        depth += opens(*at) - closes(*at);
        if (*at == '"')
            at = past_string(at);
        else
            at = *at == '/' ? past_comment(at) : at + 1;
    } while (depth > 0);
    return at;
}

static wg_member member_at(const char *at, bool keyed) {
    at = past_space(at);
    if (closes(*at))
        return (wg_member){NULL, NULL};
    if (!keyed)
        return (wg_member){NULL, at};
    return (wg_member){at, past_space(past_space(past_string(at)) + 1)};
}

wg_member wg_json_first(const char *container) {
    return member_at(container + 1, *container == '{');
}

wg_member wg_json_next(wg_member member) {
    const char *at = past_space(wg_json_end(member.value));
    return member_at(at + (*at == ','), member.key != NULL);
}

static uint32_t take_unit(const char **at) {
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        uint32_t digit = (unsigned char)(*at)[i];
        unit = unit << 4 | (digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
    }
    *at += 6;
    return unit;
}

static uint32_t take_escape(const char **at) {
    static const char letters[] = "bfnrt";
    char letter = (*at)[1];
    if (letter == 'u') {
        uint32_t unit = take_unit(at);
        if (unit < 0xD800 || unit > 0xDBFF)
            return unit;
        return 0x10000 + ((unit - 0xD800) << 10) + (take_unit(at) - 0xDC00);
    }
    *at += 2;
    const char *control = strchr(letters, letter);
    return (unsigned char)(control ? "\b\f\n\r\t"[control - letters] : letter);
}

bool wg_json_character(const char **at, uint32_t *character) {
    uint32_t lead = (unsigned char)**at;
    if (lead == '"')
        return false;
    if (lead == '\\') {
        *character = take_escape(at);
        return true;
    }
    *at += wg_utf8_decode(*at, SIZE_MAX, character);
    return true;
}

int wg_json_compare(const char *a, const char *b) {
    for (a++, b++;;) {
        uint32_t from_a = 0;
        uint32_t from_b = 0;
        bool more_a = wg_json_character(&a, &from_a);
        bool more_b = wg_json_character(&b, &from_b);
        if (!more_a || !more_b)
            return more_a - more_b;
        if (from_a != from_b)
            return from_a < from_b ? -1 : 1;
    }
}

uint64_t wg_json_hash(const char *string, uint64_t seed) {
    uint32_t character = 0;
    for (const char *at = string + 1; wg_json_character(&at, &character);)
        seed = wg_hash(seed, character);
    return seed;
}

void wg_json_decode(wg_text *text, const char *string) {
    for (const char *at = string + 1;;) {
        const char *run = at;
        while (*at != '"' && *at != '\\')
            at++;
        wg_append(text, run, (size_t)(at - run));
        if (*at == '"')
            return;
        wg_append_character(text, take_escape(&at));
    }
}

void wg_json_copy(wg_text *text, const char *value) {
    const char *end = wg_json_end(value);
    if (!wg_text_reserve(text, (size_t)(end - value)))
        return;
    for (const char *at = value; at < end;) {
        if (*at == '/') {
            while (is_space(text->items[text->count - 1])) /* the space that led up to it */
                text->count--;
            at = past_comment(at);
        } else if (*at == '\r' || (*at == ',' && closes(*past_space(at + 1)))) {
            at++;
        } else {
            const char *next = *at == '"' ? past_string(at) : at + 1;
            wg_append(text, at, (size_t)(next - at));
            at = next;
        }
    }
}
