#include "base/writer.h"

#include "base/number.h"
#include <stdio.h>
#include <string.h>

static void put_escape(wg_text *text, char byte) {
    static const char shortened[] = "\"\\\b\f\n\r\t";
    const char *found = strchr(shortened, byte);
    char escape[8];
    if (found)
        (void)snprintf(escape, sizeof escape, "\\%c", "\"\\bfnrt"[found - shortened]);
    else
        (void)snprintf(escape, sizeof escape, "\\u%04X", (unsigned)(unsigned char)byte);
    wg_append_string(text, escape);
}

static void put_string(wg_text *text, const char *string) {
    wg_append(text, "\"", 1);
    while (*string) {
        const char *plain = string;
        while ((unsigned char)*string >= ' ' && *string != '"' && *string != '\\')
            string++;
        wg_append(text, plain, (size_t)(string - plain));
        if (*string)
            put_escape(text, *string++);
    }
    wg_append(text, "\"", 1);
}

static void new_line(wg_writer *writer) {
    wg_append(&writer->text, "\n", 1);
    for (int i = 0; i < writer->depth; i++)
        wg_append(&writer->text, "  ", 2);
}

static void begin_value(wg_writer *writer, const char *key) {
    if (writer->depth == 0)
        return;
    wg_level *level = &writer->levels[writer->depth - 1];
    if (level->filled)
        wg_append_string(&writer->text, level->layout == WG_LINES ? "," : ", ");
    if (level->layout == WG_LINES)
        new_line(writer);
    level->filled = true;
    if (key) {
        put_string(&writer->text, key);
        wg_append(&writer->text, ": ", 2);
    }
}

void wg_open(wg_writer *writer, const char *key, char bracket, wg_layout layout) {
    begin_value(writer, key);
    wg_append(&writer->text, &bracket, 1);
    writer->levels[writer->depth++] = (wg_level){bracket == '{' ? '}' : ']', false, layout};
}

void wg_close(wg_writer *writer) {
    wg_level level = writer->levels[--writer->depth];
    if (level.filled && level.layout == WG_LINES)
        new_line(writer);
    wg_append(&writer->text, &level.closer, 1);
    if (writer->depth == 0)
        new_line(writer);
}

void wg_write_json(wg_writer *writer, const char *key, const char *json) {
    begin_value(writer, key);
    wg_append_string(&writer->text, json);
}

void wg_write_string(wg_writer *writer, const char *key, const char *string) {
    begin_value(writer, key);
    put_string(&writer->text, string);
}

void wg_write_number(wg_writer *writer, const char *key, double number) {
    char digits[WG_NUMBER_SIZE];
    wg_spell_number(number, digits);
    wg_write_json(writer, key, digits);
}

void wg_write_numbers(wg_writer *writer, const char *key, const void *numbers, size_t count) {
    wg_open(writer, key, '[', WG_INLINE);
    for (size_t i = 0; i < count; i++) {
        double number = 0;
        memcpy(&number, (const char *)numbers + i * sizeof number, sizeof number);
        wg_write_number(writer, NULL, number);
    }
    wg_close(writer);
}
