/* The still's words: title, standings or events, and a legend. */
#include "still.h"
#include "text.h"

#include <inttypes.h>

enum {
    LEFT = PICTURE_WIDTH + 22,
    RIGHT = STILL_WIDTH - 22,
    ROW = 23,
    LEGEND_TOP = STILL_HEIGHT - 66,
    LISTED_RACERS = 8,
};

static const struct {
    const char *name, *color, *outline;
} marks[MARKED_TYPES] = {
    [WG_EVENT_PASSED] = {"passed", "#4ade80", "M0-6 6 0 0 6-6 0z"},
    [WG_EVENT_REACHED] = {"reached", "#4ade80", "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"},
    [WG_EVENT_MISSED] = {"missed", "#ff6b61", "M0-3 4-7 7-4 3 0 7 4 4 7 0 3-4 7-7 4-3 0-7-4-4-7z"},
    [WG_EVENT_LAP_COMPLETED] = {"lap", "#e8edf7", "M-4-4h8v8h-8z"},
    [WG_EVENT_TRACK_COMPLETED] = {"finished", "#ffd84a",
                                  "M0-9 2.5-3 9-3 4 1.5 5.5 8 0 4.5-5.5 8-4 1.5-9-3-2.5-3z"},
};

const wg_event_type event_ranking[MARKED_TYPES] = {WG_EVENT_REACHED, WG_EVENT_LAP_COMPLETED,
                                                   WG_EVENT_PASSED, WG_EVENT_MISSED,
                                                   WG_EVENT_TRACK_COMPLETED};

void put_mark(FILE *file, wg_event_type type, double x, double y) {
    fprintf(file, "<use href=\"#%s\" x=\"%.1f\" y=\"%.1f\"/>\n", marks[type].name, x, y);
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
          "</style>\n<defs>\n<radialGradient id=\"sky\" r=\".75\"><stop stop-color=\"#182342\"/>"
          "<stop offset=\"1\" stop-color=\"#0a0e1c\"/></radialGradient>\n",
          file);
    for (size_t i = 0; i < MARKED_TYPES; i++)
        fprintf(file, "<path id=\"%s\" d=\"%s\" fill=\"%s\" stroke=\"#0b1020\"/>\n", marks[i].name,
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

static const char *name_of(const replay *recording, const figure *item) {
    return item ? wg_entity_name(recording->world, item->style.entity) : "?";
}

static void put_swatch(FILE *file, const figure *item, int y) {
    fprintf(file, "<rect x=\"%d\" y=\"%d\" width=\"14\" height=\"4\" rx=\"2\" fill=\"", LEFT,
            y - 6);
    put_color(file, item->accent, 0.15);
    fputs("\"/>\n", file);
}

/* Each of these starts at the baseline `y`, and returns the next free one. */
static int put_standings(FILE *file, const replay *recording, int y) {
    put_words(file, "heading", LEFT, y, "STANDINGS", 20);
    for (size_t i = 0; i < recording->racer_count && i < LISTED_RACERS; i++) {
        const figure *ship = replay_ship(recording, recording->standings[i]);
        wg_progress progress;
        if (!ship || wg_get_progress(recording->world, ship->style.entity, &progress,
                                     sizeof progress) != WG_OK)
            continue;
        y += ROW;
        put_swatch(file, ship, y);
        open_text(file, "name", LEFT + 22, y);
        fprintf(file, "%zu. ", i + 1);
        put_xml_text(file, name_of(recording, ship), 16);
        fputs("</text>\n", file);
        open_text(file, "end", RIGHT, y);
        if (progress.completed)
            fprintf(file, "%.3f s</text>\n", progress.running_time);
        else
            fprintf(file, "%" PRId64 " gates</text>\n", progress.gates_taken);
    }
    return y + ROW + 14;
}

static void put_event(FILE *file, const replay *recording, const moment *event, int y) {
    put_mark(file, event->facts.type, LEFT + 7, y - 4);
    open_text(file, "name", LEFT + 22, y);
    put_xml_text(file, name_of(recording, event->actor), 10);
    fprintf(file, " %s ", marks[event->facts.type].name);
    if (event->facts.type == WG_EVENT_LAP_COMPLETED)
        fprintf(file, "%d", event->facts.lap);
    else if (event->facts.type != WG_EVENT_TRACK_COMPLETED)
        put_xml_text(file, name_of(recording, event->gate), 11);
    fputs("</text>\n", file);
    open_text(file, "dim end", RIGHT, y);
    fprintf(file, "%.2f s</text>\n", event->facts.time);
}

/* Where not all fit, the rows go to the types that tell most. */
static void put_events(FILE *file, const replay *recording, int y) {
    size_t spare = (size_t)((LEGEND_TOP - y) / ROW - 2);
    size_t rows[MARKED_TYPES] = {0};
    for (size_t i = MARKED_TYPES; i-- > 0;) {
        wg_event_type type = event_ranking[i];
        rows[type] = recording->tallies[type].kept < spare ? recording->tallies[type].kept : spare;
        spare -= rows[type];
    }
    put_words(file, "heading", LEFT, y, replay_events_seen(recording) ? "EVENTS" : "NO EVENTS", 20);
    size_t listed = 0;
    for (size_t i = 0; i < recording->moment_count; i++) {
        const moment *event = &recording->moments[i];
        if (!is_marked(event) || !rows[event->facts.type])
            continue;
        rows[event->facts.type]--;
        put_event(file, recording, event, y += ROW);
        listed++;
    }
    if (listed < replay_events_seen(recording)) {
        open_text(file, "dim", LEFT + 22, y + ROW);
        fprintf(file, "and %" PRIu64 " more</text>\n", replay_events_seen(recording) - listed);
    }
}

static void put_legend(FILE *file, const replay *recording) {
    int shown = 0;
    fprintf(file, "<path d=\"M%d %dH%d\" stroke=\"#27314f\"/>\n", LEFT, LEGEND_TOP - 4, RIGHT);
    for (int type = 0; type < MARKED_TYPES; type++) {
        if (!recording->tallies[type].seen)
            continue;
        int x = LEFT + shown % 3 * 88;
        int y = LEGEND_TOP + (shown++ / 3 + 1) * ROW;
        put_mark(file, (wg_event_type)type, x + 7, y - 4);
        put_words(file, "dim", x + 22, y, marks[type].name, 20);
    }
}

void put_caption(FILE *file, const replay *recording) {
    put_words(file, "title", LEFT, 42, recording->title, 21);
    open_text(file, "dim", LEFT, 64);
    uint64_t events = replay_events_seen(recording);
    fprintf(file, "%.1f s, %" PRIu64 " event%s</text>\n", recording->end - recording->start, events,
            events == 1 ? "" : "s");
    if (replay_trail_error(recording) > 0) {
        open_text(file, "dim", LEFT, 82);
        fprintf(file, "Paths thinned: off by up to %.2g</text>\n", replay_trail_error(recording));
    }
    int y = 102;
    if (recording->racer_count)
        y = put_standings(file, recording, y);
    put_events(file, recording, y);
    put_legend(file, recording);
}
