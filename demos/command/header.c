#include "header.h"

#include "cell.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_SPELLINGS = 4,
    SEPARATOR_COUNT = 3
};

/* In order of preference. */
static const char *const spellings[COLUMN_KINDS][MOST_SPELLINGS] = {
    {"t", "time", "timestamp"},
    {"x", "p_x", "px", "pos_x"},
    {"y", "p_y", "py", "pos_y"},
    {"z", "p_z", "pz", "pos_z"},
    {"id"},
};

const char *column_spellings(column kind) {
    static const char *const lists[COLUMN_KINDS] = {"t, time or timestamp", "x, p_x, px or pos_x",
                                                    "y, p_y, py or pos_y", "z, p_z, pz or pos_z",
                                                    "id"};
    return lists[kind];
}

void row_counter_end(row_counter *rows, int terminator) {
    bool rest_of_crlf = rows->after_cr && terminator == '\n' && rows->cells == 0;
    rows->ended += !rest_of_crlf;
    rows->after_cr = terminator == '\r';
    rows->cells = 0;
}

int header_score(const header *found) {
    int score = 0;
    for (int kind = COLUMN_T; kind <= COLUMN_Z; kind++)
        score += found->place[kind] != 0;
    return score;
}

/* In any letter case, and with a space or a hyphen for the underscore. */
static bool is_spelled(const char *cell, const char *name) {
    for (; *cell && *name; cell++, name++) {
        bool joiner = *name == '_' && (*cell == ' ' || *cell == '-');
        if (!joiner && tolower((unsigned char)*cell) != *name)
            return false;
    }
    return *cell == *name;
}

static void claim(header *row, int kind, int rank, size_t place) {
    const char *name = spellings[kind][rank];
    if (name == row->name[kind])
        row->repeated = name;
    for (int better = 0; better <= rank; better++) {
        if (row->name[kind] == spellings[kind][better]) {
            row->rival[kind] = name;
            return;
        }
    }
    row->rival[kind] = row->name[kind];
    row->name[kind] = name;
    row->place[kind] = place;
}

static void on_cell(void *text, size_t length, void *user) {
    (void)length;
    header_reading *reading = user;
    char *cell = cell_trim(text);
    if (++reading->rows.cells == 1 && cell[0] == '#') /* as NumPy and gnuplot write a header */
        cell = cell_trim(cell + 1);
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        for (int rank = 0; rank < MOST_SPELLINGS && spellings[kind][rank]; rank++) {
            if (is_spelled(cell, spellings[kind][rank]))
                claim(&reading->row, kind, rank, reading->rows.cells);
        }
    }
}

static void on_row(int terminator, void *user) {
    header_reading *reading = user;
    reading->row.width = reading->rows.cells;
    row_counter_end(&reading->rows, terminator);
    reading->row.row = reading->rows.ended;
    reading->row.separator = (char)csv_get_delim(&reading->parser);
    if (header_score(&reading->row) > header_score(reading->best))
        *reading->best = reading->row;
    reading->row = (header){0};
}

void header_search_open(header_search *search) {
    *search = (header_search){0};
    for (int i = 0; i < SEPARATOR_COUNT; i++) {
        header_reading *reading = &search->readings[i];
        reading->best = &search->best;
        csv_init(&reading->parser, CSV_APPEND_NULL | CSV_REPALL_NL);
        csv_set_delim(&reading->parser, (unsigned char)",;\t"[i]);
        csv_set_blk_size(&reading->parser, BUFSIZ);
    }
}

void header_search_close(header_search *search) {
    for (int i = 0; i < SEPARATOR_COUNT; i++)
        csv_free(&search->readings[i].parser);
}

size_t header_search_feed(header_search *search, const char *text, size_t length) {
    size_t used = 0;
    for (; used < length && header_score(&search->best) <= COLUMN_Z; used++) {
        for (int i = 0; i < SEPARATOR_COUNT; i++) {
            header_reading *reading = &search->readings[i];
            csv_parse(&reading->parser, text + used, 1, on_cell, on_row, reading);
        }
    }
    return used;
}

void header_search_finish(header_search *search) {
    for (int i = 0; i < SEPARATOR_COUNT; i++)
        csv_fini(&search->readings[i].parser, on_cell, on_row, &search->readings[i]);
}
