#include "still.h"

#include <string.h>

enum {
    MAX_LABELS = 64,
    MAX_MISS_LABELS = 12,
    LONGEST_NAME = 18,
    HALF_HEIGHT = 8,
};

/* Gates nearer than this, in pixels, share a place. */
#define SAME_PLACE 0.5

typedef struct box {
    pixel center;
    double half_width;
} box;

typedef struct labels {
    const picture *still;
    box taken[MAX_LABELS];
    size_t count;
} labels;

/* In pixels. */
static double reach_of(const picture *still, const model *item) {
    return still->scale * item->size / 2;
}

static double distance_to(box label, pixel at) {
    return hypot(greater(fabs(at.x - label.center.x) - label.half_width, 0),
                 greater(fabs(at.y - label.center.y) - HALF_HEIGHT, 0));
}

static bool is_free(const labels *all, box label) {
    pixel at = label.center;
    if (at.y < HALF_HEIGHT || at.y > all->still->size.y - HALF_HEIGHT)
        return false;
    for (const box *other = all->taken; other < all->taken + all->count; other++)
        if (fabs(other->center.x - at.x) < other->half_width + label.half_width &&
            fabs(other->center.y - at.y) < 2 * HALF_HEIGHT)
            return false;
    return true;
}

static bool covers_a_gate(const picture *still, box label) {
    const models *scene = &still->recording->scene;
    for (const model *item = scene->items; item < scene->items + scene->count; item++)
        if (model_is_gate(item) &&
            distance_to(label, project(still, model_end(item))) < reach_of(still, item))
            return true;
    return false;
}

/* Finds room round a subject: clear of the gates if it can be, and always of other labels. */
static bool find_room(const labels *all, pixel at, double radius, box *label) {
    static const pixel ways[] = {{0, -1},     {0, 1},       {1, 0},     {-1, 0},
                                 {0.7, -0.7}, {-0.7, -0.7}, {0.7, 0.7}, {-0.7, 0.7}};
    for (int fussy = 1; fussy >= 0; fussy--) {
        for (int step = 0; step < 3; step++) {
            double reach = radius + 4 + 18 * step;
            for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
                label->center = (pixel){at.x + ways[i].x * (reach + label->half_width),
                                        at.y + ways[i].y * (reach + HALF_HEIGHT)};
                label->center.x = clamp(label->center.x, label->half_width,
                                        all->still->size.x - label->half_width);
                if (is_free(all, *label) && !(fussy && covers_a_gate(all->still, *label)))
                    return true;
            }
        }
    }
    return false;
}

/* Draws the line and opens the text, if there is room for this many characters. */
static bool open_label(labels *all, wg_vec3 point, double reach, size_t length, const char *style) {
    const picture *still = all->still;
    pixel at = project(still, point);
    box label = {.half_width = 3.9 * (double)length + 2};
    if (all->count == MAX_LABELS || at.x < 0 || at.y < 0 || at.x > still->size.x ||
        at.y > still->size.y || !find_room(all, at, greater(reach, 6), &label))
        return false;
    all->taken[all->count++] = label;
    pixel center = label.center;
    fprintf(still->file,
            "<path class=\"leader\" d=\"M%.1f %.1fL%.1f %.1f\"/>\n"
            "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">",
            at.x, at.y, clamp(at.x, center.x - label.half_width, center.x + label.half_width),
            clamp(at.y, center.y - HALF_HEIGHT, center.y + HALF_HEIGHT), style, center.x,
            center.y + 4);
    return true;
}

static void label_model(labels *all, const model *item, const char *note) {
    const replay *recording = all->still->recording;
    const char *name = item->name;
    if (!open_label(all, model_end(item), reach_of(all->still, item),
                    strnlen(name, LONGEST_NAME) + strlen(note), "label"))
        return;
    put_name(all->still->file, recording, item, LONGEST_NAME);
    fprintf(all->still->file, "%s</text>\n", note);
}

/* The active gate comes first, then the one just reached, and then the rest as they fall due. */
static uint64_t precedence(const model *gate, int32_t active) {
    uint32_t ahead = (uint32_t)gate->index - (uint32_t)active; /* so those behind come last */
    return ahead == UINT32_MAX ? 1 : 2 * (uint64_t)ahead;
}

static bool is_first_in_its_place(const picture *still, const model *gate, int32_t active) {
    const models *scene = &still->recording->scene;
    for (const model *other = scene->items; other < scene->items + scene->count; other++) {
        if (other->kind == WG_DRAW_WAYPOINT && other->stays &&
            precedence(other, active) < precedence(gate, active) &&
            still->scale * v3_length(v3_sub(model_end(other), model_end(gate))) < SAME_PLACE)
            return false;
    }
    return true;
}

static void label_one_way_gate(labels *all, const model *gate) {
    const replay *recording = all->still->recording;
    wg_flap flap;
    if (wg_get_flap(recording->world, gate->entity, &flap, sizeof flap) == WG_OK)
        label_model(all, gate, flap.solid ? ": solid" : ": open");
}

static void label_misses(labels *all) {
    const replay *recording = all->still->recording;
    for (size_t i = 0, labelled = 0; i < recording->moment_count && labelled < MAX_MISS_LABELS;
         i++) {
        const moment *event = &recording->moments[i];
        if (event->mark != MARK_MISSED || !event->actor)
            continue;
        char text[32];
        snprintf(text, sizeof text, " by %.3g", event->facts.missed_by);
        size_t length = strlen(text) + (event->gate ? strnlen(event->gate->name, LONGEST_NAME) : 1);
        if (open_label(all, moment_place(recording, event), 0, length, "label miss")) {
            put_name(all->still->file, recording, event->gate, LONGEST_NAME);
            fprintf(all->still->file, "%s</text>\n", text);
        }
        labelled++;
    }
}

void put_labels(const picture *still) {
    const replay *recording = still->recording;
    const models *scene = &recording->scene;
    labels all = {.still = still};
    wg_progress progress;
    if (wg_get_progress(recording->world, recording->favourite, &progress, sizeof progress) !=
        WG_OK)
        progress.current_index = 0;
    /* A crowded picture has room for few: the rest are not even tried. */
    for (size_t i = 0, tried = 0; i < scene->count && tried < MAX_LABELS - MAX_MISS_LABELS; i++) {
        const model *item = &scene->items[i];
        if (!item->stays)
            continue;
        if (item->kind == WG_DRAW_GATE)
            label_one_way_gate(&all, item);
        else if (model_is_gate(item) && is_first_in_its_place(still, item, progress.current_index))
            label_model(&all, item, item->alternative ? " (alt)" : "");
        else if (item->carries)
            label_model(&all, item, " (carrier)");
        else
            continue;
        tried++;
    }
    label_misses(&all);
}
