#include "trajectory.h"

#include "cell.h"
#include "console.h"
#include "header.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* The most bytes in a cell, and before the end of the header. */
#define TEXT_LIMIT ((size_t)1 << 20)
#define CHUNK ((size_t)1 << 14)

/* In seconds. Past the first two, a file's time is probably in some smaller unit. */
#define LONGEST_PAUSE 1000.0
#define LATEST_DATE 1e11
#define LATEST_TIME 1e15 /* of a world's clock */

#define UNIT_ADVICE "if its times are not seconds, give --time-unit ms, us or ns"
#define NOT_UTF8 "is not UTF-8 text; save the file as UTF-8 (\"CSV UTF-8\" in a spreadsheet)"

typedef struct table {
    trajectory_reader *reader;
    header columns;
    struct csv_parser parser;
    row_counter rows;
    FILE *file;
    line_kind line;
    double ticks; /* of its time in a second */
    bool doubts_unit, stopped;

    /* The row being read. */
    bool has_text, is_dropout;
    bool filled[COLUMN_KINDS];
    double values[COLUMN_KINDS];
    char *id;

    /* The rows before it. */
    uint64_t sample_row; /* the latest; 0 before the first */
    double time;
    char mark; /* the file's decimal mark, and the row that first used it */
    uint64_t mark_row;
    bool mark_is_sure;
    uint64_t dropouts, first_dropout;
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

static void warn_at(const table *data, uint64_t row, const char *format, ...) PRINTF_LIKE(3);

static void warn_at(const table *data, uint64_t row, const char *format, ...) {
    char message[512];
    int used = snprintf(message, sizeof message, "row %" PRIu64 ": ", row);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, sizeof message - (size_t)used, format, arguments);
    va_end(arguments);
    data->reader->warn(data->reader->user, message);
}

static uint64_t this_row(const table *data) {
    return data->rows.ended + 1;
}

static bool has_no_header(const table *data) {
    return data->columns.rows.ended < data->columns.row;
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

static void read_number(table *data, column_kind kind, const char *cell) {
    const char *name = data->columns.name[kind];
    cell_number number;
    if (!cell_read_number(cell, &number)) {
        if (cell_is_nan(cell)) {
            data->is_dropout |= is_axis(kind);
            data->values[kind] = NAN;
            data->filled[kind] = true;
            return;
        }
        if (!is_utf8(cell))
            fail_at(data, this_row(data), "%s " NOT_UTF8, name);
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
    data->id = strdup(cell_unguard(cell));
    if (!data->id)
        fail_at(data, this_row(data), "out of memory");
    else if (!is_utf8(data->id))
        fail_at(data, this_row(data), "id " NOT_UTF8);
}

static void on_cell(void *text, size_t length, void *user) {
    table *data = user;
    if (data->columns.separator == ' ' && length == 0)
        return;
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
        fail_at(data, this_row(data), "it has more cells than the %s %zu%s",
                has_no_header(data) ? "first row's" : "header's", data->columns.width,
                data->columns.separator == ',' ? "; between commas, a decimal comma needs quotes"
                                               : "");
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        if (is_measure(kind) && place == data->columns.place[kind])
            read_number(data, (column_kind)kind, cell);
    }
    for (int kind = COLUMN_QX; data->columns.place[COLUMN_ID] && kind <= COLUMN_QW; kind++) {
        cell_number number;
        if (place == data->columns.place[kind] && cell_read_number(cell, &number)) {
            data->values[kind] = number.value;
            data->filled[kind] = true;
        }
    }
}

static bool check_time(table *data, double time) {
    uint64_t row = this_row(data);
    if (fabs(time) > LATEST_TIME)
        return fail_at(data, row, "a time of %.3g s is beyond the limit of 1e15; " UNIT_ADVICE,
                       time);
    if (data->sample_row && time < data->time)
        return fail_at(data, row,
                       "time runs backwards, to %.16g from %.16g in row %" PRIu64
                       "; sort the rows by time",
                       time, data->time, data->sample_row);
    bool too_late = fabs(time) > LATEST_DATE;
    if (!data->doubts_unit ||
        !(too_late || (data->sample_row && time - data->time > LONGEST_PAUSE)))
        return true;
    data->doubts_unit = false;
    if (too_late)
        warn_at(data, row, "a time of %.3g s is thousands of years; " UNIT_ADVICE, time);
    else
        warn_at(data, row, "it is %.0f s after the row before; " UNIT_ADVICE, time - data->time);
    return true;
}

static const double *value_if_filled(const table *data, column_kind kind) {
    return data->filled[kind] ? &data->values[kind] : NULL;
}

static bool deliver(table *data) {
    uint64_t row = this_row(data);
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        if (is_measure(kind) && data->columns.place[kind] && !data->filled[kind])
            return fail_at(data, row, "%s is empty, expected a number", data->columns.name[kind]);
    }
    if (data->is_dropout) {
        if (data->dropouts++ == 0)
            data->first_dropout = row;
        return true;
    }
    const double *values = data->values;
    if (isnan(values[COLUMN_T]))
        return fail_at(data, row, "%s is \"nan\", expected a number", data->columns.name[COLUMN_T]);
    bool has_ids = data->columns.place[COLUMN_ID] != 0;
    if (has_ids && !data->id)
        return fail_at(data, row, "id is empty, expected a racer's id");
    double time = values[COLUMN_T] / data->ticks;
    if (!check_time(data, time))
        return false;
    data->sample_row = row;
    data->time = time;
    wg_quat rotation = {values[COLUMN_QX], values[COLUMN_QY], values[COLUMN_QZ], values[COLUMN_QW]};
    sample taken = {.row = row,
                    .time = time,
                    .position = {values[COLUMN_X], values[COLUMN_Y], values[COLUMN_Z]},
                    .id = data->id,
                    .rotation = &rotation,
                    .width = value_if_filled(data, COLUMN_WIDTH),
                    .left = value_if_filled(data, COLUMN_LEFT),
                    .right = value_if_filled(data, COLUMN_RIGHT)};
    for (int kind = COLUMN_QX; kind <= COLUMN_QW; kind++)
        taken.rotation = data->filled[kind] ? taken.rotation : NULL;
    return data->reader->take(data->reader->user, &taken);
}

static void on_row(int terminator, void *user) {
    table *data = user;
    if (!data->stopped && data->has_text && !deliver(data))
        data->stopped = true;
    free(data->id);
    data->id = NULL;
    data->has_text = data->is_dropout = false;
    memset(data->filled, 0, sizeof data->filled);
    row_counter_end(&data->rows, terminator);
}

static void choose_unit(table *data) {
    const char *unit = data->columns.time_unit;
    double given = data->reader->shape.ticks;
    double headed = ticks_in_a_second(unit);
    data->ticks = given > 0 ? given : fmax(headed, 1);
    data->doubts_unit = given == 0 && headed == 0;
    if (given == 0 && data->columns.has_odd_unit)
        fail_at(data, data->columns.row, "the time's unit " NOT_UTF8);
    else if (given > 0 && headed > 0 && given != headed)
        warn_at(data, data->columns.row, "following --time-unit, though the header says %s", unit);
    else if (data->doubts_unit && *unit)
        warn_at(data, data->columns.row,
                "\"%s\" is no unit that --time-unit takes; reading the times as seconds", unit);
}

static bool accept_places(table *data) {
    static const char *const roles[COLUMN_KINDS] = {"the time", "x", "y", "z", "id"};
    memcpy(data->columns.name, roles, sizeof roles);
    return data->columns.score > 0 ||
           fail_at(data, 0, "no row has numbers at the positions that --columns gives");
}

static bool accept_names(table *data) {
    const header *found = &data->columns;
    const layout *shape = &data->reader->shape;
    bool named = *shape->name[COLUMN_T];
    if (found->score == 0 && named)
        return fail_at(data, 0, "no header row has the names that --columns gives");
    if (found->score == 0 && shape->is_road)
        return fail_at(data, 0,
                       "no header row; expected the columns x and y, and perhaps z and width");
    if (found->score == 0)
        return fail_at(data, 0,
                       "no header row; expected the columns t, x, y and z, or their positions, as "
                       "in --columns 1,2,3,4");
    for (int kind = first_needed(shape); kind <= COLUMN_ID; kind++) {
        if (!found->place[kind] && (kind <= last_needed(shape) || *shape->name[kind]))
            return fail_at(data, found->row, "the header has no column %s%s%s",
                           column_spellings(shape, (column_kind)kind),
                           named || shape->is_road ? "" : "; --columns takes other names",
                           found->has_odd_bytes ? "; the row " NOT_UTF8 : "");
    }
    if (found->repeated)
        return fail_at(data, found->row, "the header has the column %s twice", found->repeated);
    if (has_no_header(data) && found->place[COLUMN_Z])
        warn_at(data, found->row,
                "with no header, reading x,y,z; if the third is a width, add the header x,y,width");
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        if (is_measure(kind) && found->rival[kind])
            warn_at(data, found->row, "reading the column %s, and not %s%s", found->name[kind],
                    found->rival[kind],
                    found->name[kind] == found->rival[kind] ? " with brackets after it" : "");
    }
    return true;
}

/* Returns its length, which is 0 at the end. A NUL would cut a cell short, so it becomes a byte
 * that is not UTF-8, which is an error only in a cell that is read. */
static size_t read_chunk(table *data, char *text) {
    size_t length = fread(text, 1, CHUNK, data->file);
    if (ferror(data->file))
        return fail_at(data, 0, "%s", strerror(errno));
    bool first = data->reader->bytes_read == 0;
    data->reader->bytes_read += length;
    if (first && length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        length -= 3;
        memmove(text, text + 3, length);
    }
    for (char *nul = text; (nul = memchr(nul, '\0', length - (size_t)(nul - text)));)
        *nul = '\xFF';
    return length;
}

/* Leaves in `opening` all that it has read, and returns its length. */
static size_t find_header(table *data, char *opening) {
    header_search search;
    header_search_open(&search, &data->reader->shape);
    size_t seen = 0;
    while (!search.settled && seen < TEXT_LIMIT) {
        size_t length = read_chunk(data, opening + seen);
        if (length == 0) {
            header_search_finish(&search);
            break;
        }
        header_search_feed(&search, opening + seen, length);
        seen += length;
    }
    data->columns = search.best;
    data->rows = search.best.rows;
    header_search_close(&search);
    if (search.best.score == 0 && search.saw_odd_bytes)
        fail_at(data, 0, "it " NOT_UTF8);
    else if (data->reader->shape.place[COLUMN_T] ? accept_places(data) : accept_names(data))
        choose_unit(data);
    return seen;
}

static void parse(table *data, char *text, size_t length) {
    struct csv_parser *parser = &data->parser;
    bool has_comments = data->columns.place[COLUMN_ID] != 1; /* an id may start with a '#' */
    for (size_t i = 0; data->columns.separator == ' ' && i < length; i++) {
        if ((has_comments && line_is_comment(&data->line, text[i])) || text[i] == '\t')
            text[i] = ' ';
    }
    if (csv_parse(parser, text, length, on_cell, on_row, data) < length)
        fail_at(data, this_row(data), "%s",
                csv_error(parser) == CSV_EPARSE
                    ? "a quote is out of place; quote the whole cell, and double those in it"
                    : "out of memory");
    if (csv_get_buffer_size(parser) > TEXT_LIMIT)
        fail_at(data, this_row(data), "a cell is over 1 MiB; is a quote left open?");
}

static void read_rows(table *data, char *buffer, size_t length) {
    csv_set_delim(&data->parser, (unsigned char)data->columns.separator);
    parse(data, buffer + data->columns.data_start, length - data->columns.data_start);
    while (!data->stopped && (length = read_chunk(data, buffer)) > 0)
        parse(data, buffer, length);
    if (csv_fini(&data->parser, on_cell, on_row, data) != 0)
        fail_at(data, this_row(data), "a quote is never closed");
    if (!data->sample_row)
        fail_at(data, data->columns.row, "%s",
                data->dropouts ? "every position from here on is nan"
                               : "no rows follow the header");
    if (data->mark && !data->mark_is_sure)
        fail_at(data, data->mark_row,
                "nothing shows whether the comma in a number such as 1,234 marks decimals or "
                "thousands; use decimal points, or semicolons between cells");
    if (data->dropouts && !data->stopped)
        warn_at(data, data->first_dropout,
                "the position is nan; skipped %" PRIu64 " such dropout%s in all", data->dropouts,
                data->dropouts == 1 ? "" : "s");
}

bool trajectory_read(trajectory_reader *reader, FILE *file) {
    reader->error[0] = '\0';
    table data = {.reader = reader, .file = file};
    reader->bytes_read = 0;
    char *opening = malloc(TEXT_LIMIT + CHUNK);
    if (!opening)
        return fail_at(&data, 0, "out of memory");
    /* Strict, or a stray quote would swallow the rows after it without a word. */
    csv_init(&data.parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_blk_size(&data.parser, BUFSIZ);
    size_t length = find_header(&data, opening);
    if (!data.stopped)
        read_rows(&data, opening, length);
    free(opening);
    free(data.id);
    csv_free(&data.parser);
    return !data.stopped;
}
