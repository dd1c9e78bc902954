/* The page: the files of page/, around the run as JSON. page/run.js describes that JSON. */
#include "escape.h"
#include "event_keys.h"
#include "page.h"
#include "view.h"

#include <inttypes.h>
#include <waygate/internal/vec.h>

/* Key times are whole numbers of ticks, this many to a run. */
#define TICKS 1e7
#define ROTATION_STEP 0.001

static const char *comma(size_t index) {
    return index ? "," : "";
}

static ptrdiff_t index_of(const replay *recording, const model *item) {
    return item ? item - recording->scene.items : -1;
}

static void put_point(FILE *file, wg_vec3 point) {
    fprintf(file, "[%.13g,%.13g,%.13g]", point.x, point.y, point.z);
}

/* For what is relative to a model, where fewer digits do. */
static void put_offset(FILE *file, wg_vec3 offset) {
    fprintf(file, "[%.6g,%.6g,%.6g]", offset.x, offset.y, offset.z);
}

static void put_shape(FILE *file, const shape *part) {
    fprintf(file, "[%d,%d,", (int)part->type, part->guide);
    put_offset(file, part->at);
    fputc(',', file);
    put_offset(file, part->vector);
    if (part->type == WG_MODEL_CIRCLE)
        fprintf(file, ",%.6g", part->radius);
    if (part->type == WG_MODEL_BOX)
        fprintf(file, ",0,[%.6g,%.6g,%.6g,%.6g]", part->rotation.x, part->rotation.y,
                part->rotation.z, part->rotation.w);
    fputc(']', file);
}

/* Each value is the change, in whole steps, from the key before. */
static void put_path(FILE *file, const replay *recording, const path *curve, double coarseness) {
    double steps[KEY_WIDTH] = {greater(recording->end - recording->start, 1e-9) / TICKS};
    for (size_t i = KEY_POSITION; i < KEY_SOLID; i++)
        steps[i] = i < KEY_ROTATION ? curve->precision * coarseness / 2 : ROTATION_STEP;
    steps[KEY_SOLID] = 1;
    fputs(",\"steps\":[", file);
    for (size_t i = 0; i < curve->width; i++)
        fprintf(file, "%s%.17g", comma(i), steps[i]);

    fputs("],\"keys\":[", file);
    double before[KEY_WIDTH] = {0};
    for (size_t key = 0; key < curve->count; key++) {
        for (size_t i = 0; i < curve->width; i++) {
            double value = path_key(curve, key)[i] - (i == KEY_TIME ? recording->start : 0);
            double whole = round(value / steps[i]);
            fprintf(file, "%s%.0f", comma(key + i), whole - before[i]);
            before[i] = whole;
        }
    }
    fputc(']', file);
}

static const model *any_model(const replay *recording, wg_entity entity) {
    return models_find(&recording->scene, entity, ANY_KIND);
}

static ptrdiff_t parent_of(const replay *recording, const model *item, unsigned kinds) {
    return index_of(recording, models_find_at(&recording->scene, item->parent, kinds,
                                              (item->from + item->until) / 2));
}

static void put_model(FILE *file, const replay *recording, const model *item) {
    fputs("{\"name\":", file);
    put_json_string(file, item->name);
    fprintf(file, ",\"kind\":%d,\"size\":%.6g,\"color\":\"", (int)item->kind, item->size);
    put_color(file, item->color, 0);
    fputs("\",\"accent\":\"", file);
    put_color(file, item->accent, 0.15);
    fputs("\",\"origin\":", file);
    put_point(file, item->origin);
    if (item->kind == WG_DRAW_WAYPOINT)
        fprintf(file, ",\"index\":%d", item->index);
    if (item->alternative)
        fputs(",\"alternative\":true", file);
    if (item->from > recording->start)
        fprintf(file, ",\"from\":%.9g", item->from - recording->start);
    if (!item->stays)
        fprintf(file, ",\"until\":%.9g", item->until - recording->start);
    if (item->kind == WG_DRAW_GATE && item->parent != WG_NO_ENTITY) {
        const char *name = wg_entity_name(recording->world, item->parent);
        fprintf(file, ",\"carrier\":%td,\"carrierName\":", parent_of(recording, item, ANY_KIND));
        put_json_string(file, name ? name : "?");
    }
    if (item->kind == WG_DRAW_FLAP)
        fprintf(file, ",\"gate\":%td", parent_of(recording, item, 1U << WG_DRAW_GATE));
    bool turns = path_turns(&item->path);
    if (item->kind == WG_DRAW_SHIP && !turns &&
        !wg_has_component(recording->world, item->entity, WG_PHYSICS))
        fputs(",\"bodiless\":true", file);
    fputs(",\"shapes\":[", file);
    for (size_t i = 0; i < item->shape_count; i++) {
        fputs(comma(i), file);
        put_shape(file, &item->shapes[i]);
    }
    fputc(']', file);
    /* Without a path, a model is drawn at its origin, unturned. */
    if (turns || path_moves(&item->path) || item->kind == WG_DRAW_FLAP ||
        model_leaves_trail(item) || !v3_equal(model_end(item), item->origin))
        put_path(file, recording, &item->path, recording->coarseness);
    fputs("}\n", file);
}

static void put_view(FILE *file, const replay *recording) {
    view sight;
    view_choose(&sight, recording, 1.5);
    fprintf(file, ",\"table\":%s,\"zUp\":%s,\"yaw\":%g,\"pitch\":%g,\"cell\":%g,\"outline\":[",
            sight.table ? "true" : "false", sight.z_up ? "true" : "false", sight.yaw, sight.pitch,
            sight.cell);
    for (size_t i = 0; i < OUTLINE_POINTS; i++) {
        if (i && v3_equal(sight.outline[i], sight.outline[i - 1]))
            continue;
        fputs(comma(i), file);
        put_point(file, sight.outline[i]);
    }
    fprintf(file, "],\"sideOn\":%s", sight.side_on ? "true" : "false");
    fputs(",\"stateColors\":[", file);
    for (size_t i = 0; i < WAYPOINT_STATES; i++) {
        fprintf(file, "%s\"", comma(i));
        put_color(file, recording->state_colors[i], 0);
        fputc('"', file);
    }
    fputs("]\n", file);
}

static void put_legs(FILE *file, const replay *recording) {
    fputs(",\"legs\":[", file);
    for (size_t i = 0; i < recording->legs.count; i++) {
        const leg *way = &recording->legs.legs[i];
        fprintf(file, "%s{\"from\":%td,\"to\":%td,\"points\":[", comma(i),
                index_of(recording, way->from), index_of(recording, way->to));
        for (size_t point = 0; point < way->point_count; point++) {
            fputs(comma(point), file);
            put_offset(file, v3_sub(way->points[point], way->to->origin));
        }
        fputs("]}\n", file);
    }
    fputc(']', file);
}

static double time_in_run(const replay *recording, double time) {
    return clamp(time, recording->start, recording->end) - recording->start;
}

static void put_standing(FILE *file, const replay *recording, const standing *line) {
    const wg_recorded_standing *row = &line->facts;
    int flags = row->missed | row->wrong_way << 1 | row->finished << 2 | row->out << 3 |
                row->before_the_start << 4 | line->absent << 5;
    fprintf(file, "[%.9g,%d,%d,%d,%d", time_in_run(recording, row->time), row->place, row->lap,
            row->index, flags);
    if (row->penalty > 0 || row->finished)
        fprintf(file, ",%.9g,%.9g", row->penalty, row->race_time);
    fputc(']', file);
}

static void put_racer(FILE *file, const replay *recording, const racer *entrant) {
    const wg_recorded_standing *end = &entrant->standings[entrant->standing_count - 1].facts;
    /* An endless track is shown as one lap, as far as the racer got. */
    bool endless = end->lap && !end->total;
    fprintf(file, "{\"model\":%td,\"total\":%d,\"laps\":%d,\"endless\":%s,\"sheet\":[",
            index_of(recording, entrant->ship), endless ? end->index + 1 : end->total,
            endless ? 1 : end->laps, endless ? "true" : "false");
    for (size_t i = 0; i < entrant->standing_count; i++) {
        fputs(comma(i), file);
        put_standing(file, recording, &entrant->standings[i]);
    }
    fputc(']', file);
    put_path(file, recording, &entrant->gap, recording->timing.coarseness);
    fputs("}\n", file);
}

static void put_racers(FILE *file, const replay *recording) {
    const sheet *timing = &recording->timing;
    fprintf(file, ",\"isRace\":%s,\"countdown\":[%.9g,%.9g]", timing->is_race ? "true" : "false",
            timing->countdown_from, timing->countdown);
    fprintf(file, ",\"sheetInterval\":%.2g,\"racers\":[", timing->interval);
    for (size_t i = 0; i < timing->count; i++) {
        fputs(comma(i), file);
        put_racer(file, recording, &timing->racers[i]);
    }
    fprintf(file, "],\"favourite\":%td\n",
            index_of(recording, models_find_ship(&recording->scene, recording->favourite)));
}

static void put_events(FILE *file, const replay *recording) {
    fprintf(file, ",\"eventCount\":%" PRIu64 ",\"events\":[", replay_events_seen(recording));
    for (size_t i = 0, written = 0; i < recording->moment_count; i++) {
        const moment *event = &recording->moments[i];
        const wg_event *facts = &event->facts;
        if (event->mark == MARK_NONE)
            continue;
        fprintf(file, "%s[%.9g,%d,%td,%td,%d,%d,%.9g", comma(written++),
                time_in_run(recording, facts->time), (int)event->mark,
                index_of(recording, event->actor), index_of(recording, event->gate), facts->index,
                facts->lap, event->value);
        if (event->mark == MARK_LAP && !facts->clean)
            fputs(",0,1", file);
        else if (facts->penalty > 0)
            fprintf(file, ",%.9g", facts->penalty);
        fputc(']', file);
    }
    fputc(']', file);
}

/* An entity is its model's place among the models, or -1. */
static void put_event_row(FILE *file, const replay *recording, const wg_event *event) {
    fprintf(file, "[%.9g", time_in_run(recording, event->time));
    const wg_event_key *key = NULL;
    for (size_t i = 0; (key = wg_event_key_at(event->type, i)); i++) {
        if (key->type == WG_KEY_ENTITY)
            fprintf(file, ",%td",
                    index_of(recording, any_model(recording, event_entity(event, key))));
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
    for (size_t type = 0; type < recording->type_count; type++) {
        if (!recording->tallies[type].seen || is_marked((wg_event_type)type))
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
    fputs(",\"models\":[", file);
    for (size_t i = 0; i < recording->scene.count; i++) {
        fputs(comma(i), file);
        put_model(file, recording, &recording->scene.items[i]);
    }
    fputc(']', file);
    put_legs(file, recording);
    put_racers(file, recording);
    put_events(file, recording);
    put_other_events(file, recording);
    fputc('}', file);
    fwrite(page_tail, 1, sizeof page_tail, file);
    return fflush(file) == 0 && !ferror(file);
}
