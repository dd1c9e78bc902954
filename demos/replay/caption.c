/* The still's words: title, standings or events, and a legend. */
#include "escape.h"
#include "still.h"

#include <inttypes.h>
#include <string.h>

enum {
    LEFT = PICTURE_WIDTH + 22,
    RIGHT = STILL_WIDTH - 22,
    ROW = 23,
    NOTE_ROW = 16,
    LISTED_RACERS = 8,
    ROW_LENGTH = 23, /* the letters of an event that fit beside its time */
};

static const struct {
    const char *id, *words, *color, *outline;
} marks[MARK_COUNT] = {
    [MARK_PASSED] = {"passed", "passed", "#4ade80", "M0-6 6 0 0 6-6 0z"},
    [MARK_REACHED] = {"reached", "reached", "#4ade80", "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"},
    [MARK_MISSED] = {"missed", "missed", "#ff6b61",
                     "M0-3 4-7 7-4 3 0 7 4 4 7 0 3-4 7-7 4-3 0-7-4-4-7z"},
    [MARK_LAP] = {"lap", "lap", "#e8edf7", "M-4-4h8v8h-8z"},
    [MARK_FINISHED] = {"finished", "finished", "#ffd84a",
                       "M0-9 2.5-3 9-3 4 1.5 5.5 8 0 4.5-5.5 8-4 1.5-9-3-2.5-3z"},
    [MARK_BLOCKED] = {"blocked", "blocked by", "#ffb347", "M-6-6H6v4H2v8h-4v-8h-4z"},
    [MARK_GOT_PAST] = {"past", "got past", "#97a3bd", "M0-7 7 0 0 7-7 0zM0-3-3 0 0 3 3 0z"},
    [MARK_WRONG_WAY] = {"wrong", "wrong way", "#ff9f43", "M-6 0 5-6V6z"},
    [MARK_RIGHT_WAY] = {"right", "right way", "#97a3bd", "M5 0-4-5V5z"},
    [MARK_FALSE_START] = {"early", "false start", "#ff9f43", "M-5-6H6L2-2 6 2H-3V7H-5z"},
};

const mark mark_ranking[MARK_COUNT] = {
    MARK_REACHED, MARK_RIGHT_WAY, MARK_LAP,         MARK_BLOCKED, MARK_GOT_PAST,
    MARK_PASSED,  MARK_WRONG_WAY, MARK_FALSE_START, MARK_MISSED,  MARK_FINISHED};

size_t count_marks(const replay *recording, mark type) {
    size_t count = 0;
    for (size_t i = 0; i < recording->moment_count; i++)
        count += recording->moments[i].mark == type;
    return count;
}

void put_mark(FILE *file, mark type, double x, double y) {
    fprintf(file, "<use href=\"#%s\" x=\"%.1f\" y=\"%.1f\"/>\n", marks[type].id, x, y);
}

void put_backdrop(FILE *file, const replay *recording) {
    fputs("<title>", file);
    put_xml_text(file, recording->title, 200);
    fputs("</title>\n<style>\n"
          "text{font:13px system-ui,'Segoe UI',Helvetica,Arial,sans-serif;fill:#e8edf7}\n"
          ".title{font-size:20px;font-weight:700}.dim{fill:#97a3bd}.end{text-anchor:end}\n"
          ".heading{font-size:11px;letter-spacing:1px;fill:#97a3bd}\n"
          ".label{font-size:12px;font-weight:600;text-anchor:middle;paint-order:stroke;"
          "stroke:#0b1020;stroke-width:3px}\n"
          ".miss{fill:#ff8d85}.note{font-size:12px;fill:#97a3bd}"
          ".leader{stroke:#e8edf7;stroke-opacity:.55}\n"
          "</style>\n<defs>\n<radialGradient id=\"sky\" r=\".75\"><stop stop-color=\"#182342\"/>"
          "<stop offset=\"1\" stop-color=\"#0a0e1c\"/></radialGradient>\n",
          file);
    for (size_t i = 0; i < MARK_COUNT; i++)
        fprintf(file, "<path id=\"%s\" d=\"%s\" fill=\"%s\" stroke=\"#0b1020\"/>\n", marks[i].id,
                marks[i].outline, marks[i].color);
    fprintf(file,
            "</defs>\n<rect width=\"%d\" height=\"%d\" fill=\"#111830\"/>\n"
            "<rect width=\"%d\" height=\"%d\" fill=\"url(#sky)\"/>\n",
            STILL_WIDTH, STILL_HEIGHT, PICTURE_WIDTH, STILL_HEIGHT);
}

static void open_text(FILE *file, const char *style, int x, int y) {
    fprintf(file, "<text class=\"%s\" x=\"%d\" y=\"%d\">", style, x, y);
}

static void put_words(FILE *file, const char *style, int x, int y, const char *words,
                      size_t limit) {
    open_text(file, style, x, y);
    put_xml_text(file, words, limit);
    fputs("</text>\n", file);
}

static const char *name_of(const model *item) {
    return item ? item->name : "?";
}

void put_name(FILE *file, const replay *recording, const model *item, size_t limit) {
    const char *name = name_of(item);
    size_t telling = 0;
    for (size_t i = 0; item && i < recording->scene.count; i++) {
        const model *other = &recording->scene.items[i];
        if (other->entity == item->entity || other->kind != item->kind)
            continue;
        const char *rival = name_of(other);
        size_t shared = 0;
        while (name[shared] && name[shared] == rival[shared])
            shared++;
        telling = shared > telling ? shared : telling;
    }
    put_xml_text_about(file, name, limit, telling);
}

static void put_swatch(FILE *file, const model *item, int y) {
    fprintf(file, "<rect x=\"%d\" y=\"%d\" width=\"14\" height=\"4\" rx=\"2\" fill=\"", LEFT,
            y - 6);
    put_color(file, item->accent, 0.15);
    fputs("\"/>\n", file);
}

static size_t count_misses(const replay *recording, const model *ship) {
    size_t count = 0;
    for (size_t i = 0; i < recording->moment_count; i++)
        count += recording->moments[i].mark == MARK_MISSED && recording->moments[i].actor == ship;
    return count;
}

/* What is given a baseline `y` and returns one, returns the last that it used. */
static int put_racer_notes(FILE *file, size_t misses, double gap, double penalty, int y) {
    if (!misses && gap <= 0 && penalty <= 0)
        return y;
    open_text(file, "note", LEFT + 22, y + NOTE_ROW);
    if (misses)
        fprintf(file, "%zu missed%s", misses, penalty > 0 ? ", " : "");
    if (penalty > 0)
        fprintf(file, "%.4g s penalty", penalty);
    fputs("</text>\n", file);
    if (gap > 0) {
        open_text(file, "note end", RIGHT, y + NOTE_ROW);
        fprintf(file, "+%.3f</text>\n", gap);
    }
    return y + NOTE_ROW;
}

static int put_standings(FILE *file, const replay *recording, int y) {
    put_words(file, "heading", LEFT, y, "STANDINGS", 20);
    wg_progress leader = {0};
    for (size_t i = 0; i < recording->timing.count && i < LISTED_RACERS; i++) {
        const model *ship = models_find_ship(&recording->scene, recording->standings[i]);
        wg_progress progress;
        if (!ship ||
            wg_get_progress(recording->world, ship->entity, &progress, sizeof progress) != WG_OK)
            continue;
        if (!i)
            leader = progress;
        y += ROW;
        put_swatch(file, ship, y);
        open_text(file, "name", LEFT + 22, y);
        fprintf(file, "%zu. ", i + 1);
        put_name(file, recording, ship, 16);
        fputs("</text>\n", file);
        open_text(file, "end", RIGHT, y);
        if (progress.finished)
            fprintf(file, "%.3f s</text>\n", progress.race_time);
        else if (progress.retired || progress.completed)
            fputs("out</text>\n", file);
        else
            fprintf(file, "%" PRId64 " gates</text>\n", progress.gates_taken);
        bool by_time = progress.finished && progress.lap == leader.lap && leader.finished;
        y = put_racer_notes(file, count_misses(recording, ship),
                            by_time ? progress.race_time - leader.race_time
                                    : progress.gap_to_leader,
                            progress.penalty, y);
    }
    return y;
}

static bool takes_two_lines(const moment *event) {
    size_t length = strlen(name_of(event->actor)) + strlen(marks[event->mark].words) +
                    strlen(name_of(event->gate));
    return event->gate && (event->mark == MARK_MISSED || length > ROW_LENGTH);
}

static int put_event(FILE *file, const replay *recording, const moment *event, int y) {
    put_mark(file, event->mark, LEFT + 7, y - 4);
    open_text(file, "dim end", RIGHT, y);
    fprintf(file, "%.3f</text>\n", event->facts.time);
    open_text(file, "name", LEFT + 22, y);
    put_name(file, recording, event->actor, 14);
    fprintf(file, " %s ", marks[event->mark].words);
    if (event->mark == MARK_LAP)
        fprintf(file, "%d%s", event->facts.lap, event->facts.clean ? "" : ", not clean");
    if (takes_two_lines(event)) {
        fputs("</text>\n", file);
        open_text(file, "name", LEFT + 22, y += NOTE_ROW);
    }
    if (event->gate)
        put_name(file, recording, event->gate, 18);
    if (event->mark == MARK_MISSED)
        fprintf(file, " by %.3g", event->value);
    fputs("</text>\n", file);
    return y;
}

/* Where not all fit above `bottom`, the rows go to the marks that tell most. */
static void put_events(FILE *file, const replay *recording, int y, int bottom) {
    int spare = bottom - y - ROW - 8;
    size_t rows[MARK_COUNT] = {0};
    for (size_t rank = MARK_COUNT; rank-- > 0;) {
        for (size_t i = 0; i < recording->moment_count && spare > 0; i++) {
            const moment *event = &recording->moments[i];
            if (event->mark != mark_ranking[rank])
                continue;
            spare -= ROW + (takes_two_lines(event) ? NOTE_ROW : 0);
            rows[event->mark] += spare >= 0;
        }
    }
    put_words(file, "heading", LEFT, y, replay_events_seen(recording) ? "EVENTS" : "NO EVENTS", 20);
    size_t listed = 0;
    for (size_t i = 0; i < recording->moment_count; i++) {
        const moment *event = &recording->moments[i];
        if (event->mark == MARK_NONE || !rows[event->mark])
            continue;
        rows[event->mark]--;
        y = put_event(file, recording, event, y + ROW);
        listed++;
    }
    if (listed < replay_events_seen(recording)) {
        open_text(file, "dim", LEFT + 22, y + ROW);
        fprintf(file, "and %" PRIu64 " more</text>\n", replay_events_seen(recording) - listed);
    }
}

/* At the foot of the caption. Returns its top. */
static int put_legend(FILE *file, const replay *recording) {
    mark shown[MARK_COUNT];
    int count = 0;
    for (mark type = 0; type < MARK_COUNT; type++)
        if (count_marks(recording, type))
            shown[count++] = type;
    int top = STILL_HEIGHT - 20 - (count + 1) / 2 * ROW;
    fprintf(file, "<path d=\"M%d %dH%d\" stroke=\"#27314f\"/>\n", LEFT, top, RIGHT);
    for (int i = 0; i < count; i++) {
        int x = LEFT + i % 2 * 128;
        int y = top + (i / 2 + 1) * ROW;
        put_mark(file, shown[i], x + 7, y - 4);
        put_words(file, "dim", x + 22, y,
                  shown[i] == MARK_BLOCKED ? "blocked" : marks[shown[i]].words, 20);
    }
    return top;
}

void put_caption(FILE *file, const replay *recording) {
    put_words(file, "title", LEFT, 42, recording->title, 21);
    open_text(file, "dim", LEFT, 64);
    uint64_t events = replay_events_seen(recording);
    fprintf(file, "%.1f s, %" PRIu64 " event%s", recording->end - recording->start, events,
            events == 1 ? "" : "s");
    if (recording->timing.countdown > 0)
        fprintf(file, ", start at %.4g", recording->start + recording->timing.countdown);
    fputs("</text>\n", file);
    if (replay_trail_error(recording) > 0) {
        open_text(file, "dim", LEFT, 82);
        fprintf(file, "Paths thinned: off by up to %.2g</text>\n", replay_trail_error(recording));
    }
    int y = 102;
    if (recording->timing.count)
        y = put_standings(file, recording, y) + ROW + 10;
    int bottom = put_legend(file, recording);
    if (y + ROW < bottom)
        put_events(file, recording, y, bottom);
}
