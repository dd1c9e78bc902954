/* The page: the files of page/, around the run as JSON. page/run.js describes that JSON. */
#include "event_keys.h"
#include "page.h"
#include "text.h"
#include "vector.h"
#include "view.h"

#include <inttypes.h>

/* Key times are whole numbers of ticks, this many to a run. */
#define TICKS 1e7
#define ROTATION_STEP 0.001

static const char *comma(size_t index) {
    return index ? "," : "";
}

static ptrdiff_t index_of(const replay *recording, const figure *item) {
    return item ? item - recording->scene.items : -1;
}

static void put_point(FILE *file, wg_vec3 point) {
    fprintf(file, "[%.13g,%.13g,%.13g]", point.x, point.y, point.z);
}

/* For what is relative to a figure, where fewer digits do. */
static void put_offset(FILE *file, wg_vec3 offset) {
    fprintf(file, "[%.6g,%.6g,%.6g]", offset.x, offset.y, offset.z);
}

static void put_shape(FILE *file, const shape *part) {
    fprintf(file, "[%d,%d,", (int)part->type, part->guide);
    put_offset(file, part->at);
    fputc(',', file);
    put_offset(file, part->vector);
    if (part->type == SHAPE_CIRCLE)
        fprintf(file, ",%.6g", part->radius);
    if (part->type == SHAPE_BOX)
        fprintf(file, ",0,[%.6g,%.6g,%.6g,%.6g]", part->rotation.x, part->rotation.y,
                part->rotation.z, part->rotation.w);
    fputc(']', file);
}

/* Each value is the change, in whole steps, from the key before. */
static void put_path(FILE *file, const replay *recording, const path *route) {
    double steps[KEY_WIDTH] = {greater(recording->end - recording->start, 1e-9) / TICKS};
    for (size_t i = KEY_POSITION; i < KEY_SOLID; i++)
        steps[i] = i < KEY_ROTATION ? route->precision * recording->coarseness / 2 : ROTATION_STEP;
    steps[KEY_SOLID] = 1;
    fputs(",\"steps\":[", file);
    for (size_t i = 0; i < route->width; i++)
        fprintf(file, "%s%.17g", comma(i), steps[i]);

    fputs("],\"keys\":[", file);
    double before[KEY_WIDTH] = {0};
    for (size_t key = 0; key < route->count; key++) {
        for (size_t i = 0; i < route->width; i++) {
            double value = path_key(route, key)[i] - (i == KEY_TIME ? recording->start : 0);
            double whole = round(value / steps[i]);
            fprintf(file, "%s%.0f", comma(key + i), whole - before[i]);
            before[i] = whole;
        }
    }
    fputc(']', file);
}

static void put_figure(FILE *file, const replay *recording, const figure *item) {
    wg_entity parent = wg_entity_parent(recording->world, item->style.entity);
    fputs("{\"name\":", file);
    put_json_string(file, wg_entity_name(recording->world, item->style.entity));
    fprintf(file, ",\"kind\":%d,\"size\":%.6g,\"color\":\"", (int)item->style.kind, item->size);
    put_color(file, item->style.color, 0);
    fputs("\",\"accent\":\"", file);
    put_color(file, item->accent, 0.15);
    fputs("\",\"origin\":", file);
    put_point(file, item->origin);
    if (item->style.kind == WG_DRAW_WAYPOINT)
        fprintf(file, ",\"index\":%d", item->style.index);
    if (parent != WG_NO_ENTITY)
        fprintf(file, ",\"gate\":%td",
                index_of(recording, figures_find(&recording->scene, parent, 1U << WG_DRAW_GATE)));
    if (item->style.kind == WG_DRAW_SHIP &&
        !wg_has_component(recording->world, item->style.entity, WG_PHYSICS))
        fputs(",\"bodiless\":true", file);
    fputs(",\"shapes\":[", file);
    for (size_t i = 0; i < item->shape_count; i++) {
        fputs(comma(i), file);
        put_shape(file, &recording->scene.shapes[item->first_shape + i]);
    }
    fputc(']', file);
    if (item->route.count)
        put_path(file, recording, &item->route);
    fputs("}\n", file);
}

static void put_view(FILE *file, const replay *recording) {
    view sight;
    view_choose(&sight, recording, 1.5);
    fprintf(file, ",\"table\":%s,\"zUp\":%s,\"yaw\":%g,\"pitch\":%g,\"outline\":[",
            sight.table ? "true" : "false", sight.z_up ? "true" : "false", sight.yaw, sight.pitch);
    for (size_t i = 0; i < OUTLINE_POINTS; i++) {
        if (i && v3_equal(sight.outline[i], sight.outline[i - 1]))
            continue;
        fputs(comma(i), file);
        put_point(file, sight.outline[i]);
    }
    fputs("],\"stateColors\":[", file);
    for (size_t i = 0; i < WAYPOINT_STATES; i++) {
        fprintf(file, "%s\"", comma(i));
        put_color(file, recording->state_colors[i], 0);
        fputc('"', file);
    }
    fputs("]\n", file);
}

static void put_racers(FILE *file, const replay *recording) {
    fputs(",\"racers\":[", file);
    for (size_t i = 0; i < recording->racer_count; i++) {
        const wg_progress *start = &recording->racers[i].start;
        fprintf(file,
                "%s{\"figure\":%td,\"total\":%d,\"laps\":%d,\"lap\":%d,\"index\":%d,"
                "\"missed\":%d,\"finish\":%.9g}",
                comma(i), index_of(recording, recording->racers[i].ship), start->total_count,
                start->laps, start->lap, start->current_index, start->missed,
                start->completed ? start->running_time : -1);
    }
    fputs("],\"standings\":[", file);
    for (size_t i = 0; i < recording->racer_count; i++)
        fprintf(file, "%s%td", comma(i),
                index_of(recording, replay_ship(recording, recording->standings[i])));
    fprintf(file, "],\"favourite\":%td\n",
            index_of(recording, replay_ship(recording, recording->favourite)));
}

static double time_in_run(const replay *recording, const wg_event *event) {
    return clamp(event->time, recording->start, recording->end) - recording->start;
}

static void put_events(FILE *file, const replay *recording) {
    fprintf(file, ",\"eventCount\":%" PRIu64 ",\"events\":[", replay_events_seen(recording));
    for (size_t i = 0, written = 0; i < recording->moment_count; i++) {
        const moment *event = &recording->moments[i];
        const wg_event *facts = &event->facts;
        if (is_marked(event))
            fprintf(file, "%s[%.9g,%d,%td,%td,%d,%d,%.9g]", comma(written++),
                    time_in_run(recording, facts), (int)facts->type,
                    index_of(recording, event->actor), index_of(recording, event->gate),
                    facts->index, facts->lap,
                    facts->type == WG_EVENT_PASSED ? facts->crossed : event->seconds);
    }
    fputc(']', file);
}

static const figure *any_figure(const replay *recording, wg_entity entity) {
    return figures_find(&recording->scene, entity, UINT16_MAX); /* a bit for every kind */
}

/* An entity is its figure's place among the figures, or -1. */
static void put_event_row(FILE *file, const replay *recording, const wg_event *event) {
    fprintf(file, "[%.9g", time_in_run(recording, event));
    const wg_event_key *key = NULL;
    for (size_t i = 0; (key = wg_event_key_at(event->type, i)); i++) {
        if (key->type == WG_KEY_ENTITY)
            fprintf(file, ",%td",
                    index_of(recording, any_figure(recording, event_entity(event, key))));
        else
            fprintf(file, ",%.10g", event_number(event, key));
    }
    fputc(']', file);
}

static void put_event_table(FILE *file, const replay *recording, wg_event_type type) {
    fprintf(file, "\"%s\":{\"count\":%" PRIu64 ",\"keys\":[\"time\"", wg_event_name(type),
            recording->tallies[type].seen);
    for (size_t i = 0; wg_event_key_at(type, i); i++)
        fprintf(file, ",\"%s\"", wg_event_key_at(type, i)->name);
    fputs("],\"rows\":[", file);
    for (size_t i = 0, written = 0; i < recording->moment_count; i++) {
        if (recording->moments[i].facts.type != type)
            continue;
        fputs(comma(written++), file);
        put_event_row(file, recording, &recording->moments[i].facts);
    }
    fputs("]}", file);
}

/* "otherEvents" has a table, by name, for each type that happened and has no mark. A table's
 * `count` is from before any rows were thinned out. */
static void put_other_events(FILE *file, const replay *recording) {
    size_t written = 0;
    for (size_t type = MARKED_TYPES; type < recording->type_count; type++) {
        if (!recording->tallies[type].seen)
            continue;
        fputs(written++ ? "," : ",\"otherEvents\":{", file);
        put_event_table(file, recording, (wg_event_type)type);
    }
    if (written)
        fputc('}', file);
}

bool replay_write_html(replay *recording, FILE *file) {
    if (!replay_seal(recording))
        return false;
    fwrite(page_head, 1, sizeof page_head, file);
    fputs("{\"title\":", file);
    put_json_string(file, recording->title);
    fprintf(file, ",\"start\":%.17g,\"duration\":%.9g", recording->start,
            recording->end - recording->start);
    fprintf(file, ",\"trailError\":%.2g", replay_trail_error(recording));
    put_view(file, recording);
    fputs(",\"figures\":[", file);
    for (size_t i = 0; i < recording->scene.count; i++) {
        fputs(comma(i), file);
        put_figure(file, recording, &recording->scene.items[i]);
    }
    fputc(']', file);
    put_racers(file, recording);
    put_events(file, recording);
    put_other_events(file, recording);
    fputc('}', file);
    fwrite(page_tail, 1, sizeof page_tail, file);
    return fflush(file) == 0 && !ferror(file);
}
