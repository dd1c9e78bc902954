#include "header.h"

#include "cell.h"

#include <string.h>

enum {
    USUAL_SPELLINGS = 4,
    MOST_SPELLINGS = 7,
    SEPARATOR_COUNT = 4
};

/* In order of preference. Beside a usual name, TUM's and EuRoC's mean something else: a torque. */
static const char *const spellings[COLUMN_KINDS][MOST_SPELLINGS] = {
    {"t", "time", "timestamp"},
    {"x", "p_x", "px", "pos_x", "tx", "p_RS_R_x", "x_m"},
    {"y", "p_y", "py", "pos_y", "ty", "p_RS_R_y", "y_m"},
    {"z", "p_z", "pz", "pos_z", "tz", "p_RS_R_z", "z_m"},
    {"id"},
    {"qx"},
    {"qy"},
    {"qz"},
    {"qw"},
    {"width", "width_m", "track_width", "road_width"},
    {"width_left", "left_width", "w_tr_left_m", "w_tr_left"},
    {"width_right", "right_width", "w_tr_right_m", "w_tr_right"},
};

const char *column_spellings(const layout *shape, column_kind kind) {
    static const char *const lists[COLUMN_KINDS] = {"t, time or timestamp", "x, p_x, px or pos_x",
                                                    "y, p_y, py or pos_y", "z, p_z, pz or pos_z",
                                                    "id"};
    return *shape->name[kind] ? shape->name[kind] : lists[kind];
}

/* NULL past the last. */
static const char *spelling(const layout *shape, int kind, int rank) {
    if (!is_axis(kind) && shape->is_road != (kind >= COLUMN_WIDTH))
        return NULL;
    if (*shape->name[COLUMN_T])
        return rank == 0 && *shape->name[kind] ? shape->name[kind] : NULL;
    return rank < MOST_SPELLINGS ? spellings[kind][rank] : NULL;
}

void row_counter_end(row_counter *rows, int terminator) {
    bool rest_of_crlf = rows->after_cr && terminator == '\n' && rows->cells == 0;
    rows->ended += !rest_of_crlf;
    rows->after_cr = terminator == '\r';
    rows->cells = 0;
}

bool line_is_comment(line_kind *line, char byte) {
    if (byte == '\n' || byte == '\r')
        *line = LINE_BLANK;
    else if (*line == LINE_BLANK && byte != ' ' && byte != '\t')
        *line = byte == '#' ? LINE_COMMENT : LINE_CELLS;
    return *line == LINE_COMMENT;
}

/* Cuts "x [m]" or "x (m)" short, and returns the unit, or NULL. PX4's "q[0]" has an index. */
static char *cut_unit(char *cell) {
    size_t length = strlen(cell);
    char *open = length > 0 && strchr("])", cell[length - 1]) ? strpbrk(cell, "[(") : NULL;
    size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    if (!open || (digits > 0 && !open[digits + 2]))
        return NULL;
    *open = cell[length - 1] = '\0';
    cell_trim(cell);
    return cell_trim(open + 1);
}

static void claim(header_reading *reading, int kind, const char *name, int rank) {
    header *row = &reading->row;
    bool first = !row->place[kind];
    bool better = first || rank < row->rank[kind];
    if (!first && rank == row->rank[kind] && (is_measure(kind) || kind == COLUMN_ID))
        row->repeated = name;
    if (!first && (better ? row->rank[kind] : rank) / 2 < USUAL_SPELLINGS)
        row->rival[kind] = better ? row->name[kind] : name;
    if (better) {
        row->name[kind] = name;
        row->rank[kind] = rank;
        row->place[kind] = reading->rows.cells;
    }
    row->score += first && kind <= last_needed(reading->search->shape);
}

/* A name comes just before the same with a unit. */
static void match(header_reading *reading, const char *cell, bool had_unit) {
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        const char *name = NULL;
        for (int rank = 0; (name = spelling(reading->search->shape, kind, rank)); rank++) {
            if (cell_is_spelled(cell, name))
                claim(reading, kind, name, 2 * rank + had_unit);
        }
    }
}

static void note_unit(header_reading *reading, const char *unit) {
    if (!unit || reading->row.place[COLUMN_T] != reading->rows.cells)
        return;
    snprintf(reading->row.time_unit, sizeof reading->row.time_unit, "%s", unit);
    reading->row.has_odd_unit = !is_utf8(unit);
}

static void read_name(header_reading *reading, char *cell) {
    match(reading, cell, false);
    const char *unit = cut_unit(cell);
    if (unit)
        match(reading, cell, true);
    note_unit(reading, unit);
}

/* Between spaces, a unit that stands apart is no column. */
static bool is_stray_unit(header_reading *reading, char *cell) {
    bool stray = reading->in_brackets || strchr("[(", *cell);
    if (stray || strpbrk(cell, "[("))
        reading->in_brackets = !strpbrk(cell, "])");
    if (stray)
        note_unit(reading, cut_unit(cell));
    return stray;
}

static void read_cell(header_reading *reading, char *cell) {
    const layout *shape = reading->search->shape;
    bool by_position = shape->place[COLUMN_T] != 0;
    /* NumPy and TUM begin a header with a '#', and EuRoC's stays on its time if that is moved. */
    if (*cell == '#' && !by_position &&
        (reading->rows.cells == 0 || *shape->name[COLUMN_T] || strstr(cell, "#timestamp")))
        cell = cell_trim(cell + 1);
    if (csv_get_delim(&reading->parser) == ' ' &&
        (!*cell || (!by_position && is_stray_unit(reading, cell))))
        return;
    reading->rows.cells++;
    cell_number number;
    bool is_number = cell_read_number(cell, &number) || cell_is_nan(cell);
    reading->numbers += is_number;
    if (!by_position) {
        read_name(reading, cell);
        return;
    }
    for (int kind = COLUMN_T; kind <= COLUMN_Z; kind++) {
        if (is_number && shape->place[kind] == reading->rows.cells)
            claim(reading, kind, shape->name[kind], 0);
    }
}

static void on_cell(void *text, size_t length, void *user) {
    (void)length;
    header_reading *reading = user;
    bool odd = !is_utf8(text);
    reading->row.has_odd_bytes |= odd;
    reading->search->saw_odd_bytes |= odd;
    read_cell(reading, cell_trim(text));
}

/* A row with most of its numbers is data, even if a fault in it must then be named. */
static void judge_numbers(header_search *search, const header *row) {
    if (row->score < (row->place[COLUMN_T] ? 2 : 3) || row->score <= search->best.score)
        return;
    search->best = *row;
    memcpy(search->best.place, search->shape->place, sizeof row->place);
    search->settled = true;
}

/* A title such as "x y z over time" has all four names, so between spaces numbers must follow. */
static void judge_names(header_search *search, const header *row, size_t numbers) {
    header *best = &search->best;
    int full_score = last_needed(search->shape) - first_needed(search->shape) + 1;
    bool spaced = row->separator == ' ';
    if (search->settled)
        return;
    if (row->score == full_score || row->score > best->score) {
        *best = *row;
        search->settled = row->score == full_score && !spaced;
    } else if (best->score == full_score && numbers >= (size_t)full_score &&
               numbers * 2 > row->width) {
        if (row->separator != '\t')
            best->separator = row->separator;
        search->settled = true;
    }
}

/* A road may do without a header if it starts with its numbers, and they are x,y or x,y,z. */
static bool is_bare_road(const header_reading *reading, const header *row) {
    return reading->search->shape->is_road && !reading->search->settled && row->row == 1 &&
           reading->numbers == row->width && (row->width == 2 || row->width == 3);
}

static void accept_bare_road(header_search *search, header row) {
    for (size_t place = 1; place <= row.width; place++) {
        row.place[COLUMN_X + place - 1] = place;
        row.name[COLUMN_X + place - 1] = spellings[COLUMN_X + place - 1][0];
    }
    row.score = 2;
    search->best = row;
    search->settled = true;
}

static void on_row(int terminator, void *user) {
    header_reading *reading = user;
    header_search *search = reading->search;
    header row = reading->row;
    row.separator = (char)csv_get_delim(&reading->parser);
    row.width = reading->rows.cells;
    row_counter_end(&reading->rows, terminator);
    row.row = reading->rows.ended;
    reading->row = (header){.data_start = search->bytes_fed, .rows = reading->rows};
    if (search->shape->place[COLUMN_T]) {
        judge_numbers(search, &row);
    } else if (is_bare_road(reading, &row)) {
        accept_bare_road(search, row);
    } else {
        row.data_start = search->bytes_fed;
        row.rows = reading->rows;
        judge_names(search, &row, reading->numbers);
    }
    reading->numbers = 0;
    reading->in_brackets = false;
}

void header_search_open(header_search *search, const layout *shape) {
    *search = (header_search){.shape = shape};
    for (int i = 0; i < SEPARATOR_COUNT; i++) {
        header_reading *reading = &search->readings[i];
        reading->search = search;
        csv_init(&reading->parser, CSV_APPEND_NULL | CSV_REPALL_NL);
        csv_set_delim(&reading->parser, (unsigned char)",;\t "[i]);
        csv_set_blk_size(&reading->parser, BUFSIZ);
    }
}

void header_search_close(header_search *search) {
    for (int i = 0; i < SEPARATOR_COUNT; i++)
        csv_free(&search->readings[i].parser);
}

static void feed_byte(header_reading *reading, char byte) {
    if (byte == '\t' && csv_get_delim(&reading->parser) == ' ')
        byte = ' ';
    csv_parse(&reading->parser, &byte, 1, on_cell, on_row, reading);
}

void header_search_feed(header_search *search, const char *text, size_t length) {
    for (const char *at = text; at < text + length && !search->settled; at++) {
        search->bytes_fed++;
        bool was_comment = search->line == LINE_COMMENT;
        bool ends_comment = !line_is_comment(&search->line, *at) && was_comment;
        for (int i = 0; i < SEPARATOR_COUNT; i++) {
            header_reading *reading = &search->readings[i];
            uint64_t rows = reading->rows.ended;
            feed_byte(reading, *at);
            if (ends_comment && reading->rows.ended == rows) { /* it left a quote open */
                feed_byte(reading, CSV_QUOTE);
                feed_byte(reading, *at);
            }
        }
    }
}

void header_search_finish(header_search *search) {
    for (int i = 0; i < SEPARATOR_COUNT; i++)
        csv_fini(&search->readings[i].parser, on_cell, on_row, &search->readings[i]);
}
