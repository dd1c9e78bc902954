#include "trajectory.h"

#include "cell.h"
#include "console.h"
#include "decoder.h"
#include "header.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* The most bytes in a cell, and before the end of the header. */
#define TEXT_LIMIT ((size_t)1 << 20)

typedef struct table {
    trajectory_reader *reader;
    header columns;
    struct csv_parser parser;
    row_counter rows;
    bool stopped;

    /* The row being read. */
    bool has_text;
    bool filled[COLUMN_ID];
    double values[COLUMN_ID];
    char *id;

    /* The rows before it. */
    uint64_t sample_row; /* the latest; 0 before the first */
    double time;
    char mark; /* the file's decimal mark, and the row that first used it */
    uint64_t mark_row;
    bool mark_is_sure;
} table;

static bool fail_at(table *data, uint64_t row, const char *format, ...) PRINTF_LIKE(3);

static bool fail_at(table *data, uint64_t row, const char *format, ...) {
    if (data->stopped)
        return false;
    data->stopped = true;
    char *error = data->reader->error;
    int used = row ? snprintf(error, sizeof data->reader->error, "row %" PRIu64 ": ", row) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error + used, sizeof data->reader->error - (size_t)used, format, arguments);
    va_end(arguments);
    return false;
}

static uint64_t this_row(const table *data) {
    return data->rows.ended + 1;
}

/* One file has one decimal mark, or else one of its marks groups thousands. */
static void note_mark(table *data, const cell_number *number, const char *name, const char *cell) {
    if (!number->mark)
        return;
    if (!data->mark) {
        data->mark = number->mark;
        data->mark_row = this_row(data);
    }
    if (number->mark != data->mark)
        fail_at(data, this_row(data),
                "%s is \"%.40s\", but row %" PRIu64 " has '%c' as its decimal mark; use one "
                "decimal mark and no thousands separators",
                name, cell, data->mark_row, data->mark);
    data->mark_is_sure |=
        !number->maybe_grouped || number->mark == '.' || data->columns.separator == ';';
}

static void read_number(table *data, column kind, const char *cell) {
    const char *name = data->columns.name[kind];
    cell_number number;
    if (!cell_read_number(cell, &number)) {
        const char *digits = cell + (*cell == '-');
        bool grouped = strpbrk(cell, "., '") && strspn(digits, "0123456789., '") == strlen(digits);
        fail_at(data, this_row(data), "%s is \"%.40s\", expected a number%s", name, cell,
                grouped ? " without thousands separators" : "");
        return;
    }
    if (kind != COLUMN_T && fabs(number.value) > WG_MAX_COORDINATE)
        fail_at(data, this_row(data), "%s is %.40s, beyond the limit of 1e9", name, cell);
    note_mark(data, &number, name, cell);
    data->values[kind] = number.value;
    data->filled[kind] = true;
}

static void read_id(table *data, const char *cell) {
    const char *id = cell_unguard(cell);
    data->id = decode_legacy(id);
    if (!data->id)
        data->id = strdup(id);
    if (!data->id)
        fail_at(data, this_row(data), "out of memory");
}

static void on_cell(void *text, size_t length, void *user) {
    table *data = user;
    size_t place = ++data->rows.cells;
    if (data->stopped || length == 0)
        return;
    if (place == data->columns.place[COLUMN_ID])
        read_id(data, text); /* untrimmed: spaces inside quotes belong to it */
    const char *cell = cell_trim(text);
    if (!*cell)
        return;
    data->has_text = true;
    if (place > data->columns.width)
        fail_at(
            data, this_row(data), "it has more cells than the header's %zu%s", data->columns.width,
            data->columns.separator == ',' ? "; between commas, a decimal comma needs quotes" : "");
    for (int kind = COLUMN_T; kind <= COLUMN_Z; kind++) {
        if (place == data->columns.place[kind])
            read_number(data, (column)kind, cell);
    }
}

static bool deliver(table *data) {
    uint64_t row = this_row(data);
    for (int kind = COLUMN_T; kind <= COLUMN_Z; kind++) {
        if (!data->filled[kind])
            return fail_at(data, row, "%s is empty, expected a number", data->columns.name[kind]);
    }
    const double *values = data->values;
    bool has_ids = data->columns.place[COLUMN_ID] != 0;
    if (has_ids && !data->id)
        return fail_at(data, row, "id is empty, expected a racer's id");
    if (data->sample_row && values[COLUMN_T] < data->time)
        return fail_at(data, row,
                       "time runs backwards, to %.15g from %.15g in row %" PRIu64
                       "; sort the rows by time",
                       values[COLUMN_T], data->time, data->sample_row);
    data->sample_row = row;
    data->time = values[COLUMN_T];
    sample taken = {
        row, data->time, {values[COLUMN_X], values[COLUMN_Y], values[COLUMN_Z]}, data->id};
    return data->reader->take(data->reader->user, &taken);
}

static void on_row(int terminator, void *user) {
    table *data = user;
    if (!data->stopped && data->has_text && !deliver(data))
        data->stopped = true;
    free(data->id);
    data->id = NULL;
    data->has_text = false;
    memset(data->filled, 0, sizeof data->filled);
    row_counter_end(&data->rows, terminator);
}

static bool accept_header(table *data) {
    const header *found = &data->columns;
    if (header_score(found) == 0)
        return fail_at(data, 0,
                       "no header row; expected the columns t, x, y and z, separated by "
                       "commas, semicolons or tabs");
    for (int kind = COLUMN_T; kind <= COLUMN_Z; kind++) {
        if (!found->place[kind])
            return fail_at(data, found->row, "the header has no column %s",
                           column_spellings((column)kind));
    }
    if (found->repeated)
        return fail_at(data, found->row, "the header has the column %s twice", found->repeated);
    for (int kind = COLUMN_T; kind <= COLUMN_Z; kind++) {
        if (!found->rival[kind])
            continue;
        char message[128];
        snprintf(message, sizeof message, "row %" PRIu64 ": reading the column %s, and not %s",
                 found->row, found->name[kind], found->rival[kind]);
        data->reader->warn(data->reader->user, message);
    }
    return true;
}

/* Leaves in *text and *length what follows the header in the latest chunk. */
static bool find_header(table *data, decoder *input, const char **text, size_t *length) {
    header_search search;
    header_search_open(&search);
    for (size_t seen = 0; header_score(&search.best) <= COLUMN_Z && seen < TEXT_LIMIT;) {
        *length = decoder_read(input, text);
        if (*length == 0) {
            header_search_finish(&search);
            break;
        }
        size_t used = header_search_feed(&search, *text, *length);
        data->rows.after_cr = (*text)[used - 1] == '\r';
        *text += used;
        *length -= used;
        seen += used;
    }
    data->columns = search.best;
    data->rows.ended = search.best.row;
    header_search_close(&search);
    return input->error ? fail_at(data, 0, "%s", input->error) : accept_header(data);
}

static void read_rows(table *data, decoder *input, const char *text, size_t length) {
    struct csv_parser *parser = &data->parser;
    csv_set_delim(parser, (unsigned char)data->columns.separator);
    do {
        if (csv_parse(parser, text, length, on_cell, on_row, data) < length)
            fail_at(data, this_row(data), "%s",
                    csv_error(parser) == CSV_EPARSE
                        ? "a quote is out of place; quote the whole cell, and double those in it"
                        : "out of memory");
        if (csv_get_buffer_size(parser) > TEXT_LIMIT)
            fail_at(data, this_row(data), "a cell is over 1 MiB; is a quote left open?");
    } while (!data->stopped && (length = decoder_read(input, &text)) > 0);

    if (input->error)
        fail_at(data, 0, "%s (after row %" PRIu64 ")", input->error, data->rows.ended);
    if (csv_fini(parser, on_cell, on_row, data) != 0)
        fail_at(data, this_row(data), "a quote is never closed");
    if (!data->sample_row)
        fail_at(data, data->columns.row, "no rows follow the header");
    if (data->mark && !data->mark_is_sure)
        fail_at(data, data->mark_row,
                "nothing shows whether the comma in a number such as 1,234 marks decimals or "
                "thousands; use decimal points, or semicolons between cells");
}

bool trajectory_read(trajectory_reader *reader, FILE *file) {
    reader->error[0] = '\0';
    table data = {.reader = reader};
    /* Strict, or a stray quote would swallow the rows after it without a word. */
    csv_init(&data.parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_blk_size(&data.parser, BUFSIZ);
    decoder input = {.file = file};
    const char *text = "";
    size_t length = 0;
    if (find_header(&data, &input, &text, &length))
        read_rows(&data, &input, text, length);
    free(data.id);
    csv_free(&data.parser);
    decoder_close(&input);
    return !data.stopped;
}
