/* Takes recordings in, and thins them to what a page can hold. */
#include "event_keys.h"
#include "recording.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* With the timing sheet's, these keep a page under 5 MB: a value takes up to 7 bytes there, and an
 * event up to 50. */
#define MAX_VALUES 400000
#define MAX_MOMENTS 30000

/* A running world is taken in about so many poses at a time, which bounds the memory. */
#define POSES_TO_A_PART 100000
#define LEAST_FRAMES_TO_A_PART 16

#define BIT(kind) (1U << (kind))

static void note_color(void *user, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    (void)from;
    (void)to;
    if (style->kind == WG_DRAW_WAYPOINT)
        ((replay *)user)->state_colors[style->state] = style->color;
}

/* The page works out each gate's state from the events, and needs only a colour for each state.
 * They are read off a track of two gates, before and after a ship takes one and misses the other.
 */
static bool learn_colors(replay *recording) {
    static const char scene[] =
        "{\"ship\": {\"tags\": [\"player\"], \"components\":"
        "  {\"Transform6DOF\": {}, \"WaypointTrack\": {}}},"
        " \"0\": {\"components\": {\"Transform6DOF\": {}, \"Waypoint\": {}}},"
        " \"1\": {\"components\": {\"Transform6DOF\": {\"x\": 500, \"z\": 200}, \"Waypoint\": "
        "{\"index\": "
        "1}}}}";
    wg_world *world = wg_world_create();
    wg_canvas canvas = {.size = sizeof canvas, .user = recording, .line = note_color};
    bool learnt =
        world && wg_load_memory(world, scene, sizeof scene - 1, NULL) == WG_OK &&
        wg_draw(world, &canvas) == WG_OK &&
        wg_move(world, wg_entity_find(world, "ship"), (wg_vec3){0, 0, 1000}, NULL) == WG_OK &&
        wg_update(world, 1) == WG_OK && wg_draw(world, &canvas) == WG_OK;
    wg_world_destroy(world);
    return learnt;
}

replay *replay_create(wg_world *world, const char *title, unsigned hidden) {
    replay *recording = calloc(1, sizeof *recording);
    if (!recording)
        return NULL;
    recording->world = world;
    recording->hidden = hidden;
    recording->coarseness = recording->timing.coarseness = 1;
    recording->frames_to_a_part = LEAST_FRAMES_TO_A_PART;
    const char *name = wg_scene_name(world);
    recording->title = strdup(*name || !title ? name : title);
    recording->moments = calloc(MAX_MOMENTS, sizeof *recording->moments);
    recording->type_count = event_type_count();
    recording->tallies = calloc(recording->type_count, sizeof *recording->tallies);
    if (!recording->title || !recording->moments || !recording->tallies ||
        !learn_colors(recording)) {
        replay_destroy(recording);
        return NULL;
    }
    return recording;
}

void replay_destroy(replay *recording) {
    if (!recording)
        return;
    models_free(&recording->scene);
    free(recording->title);
    free(recording->moments);
    free(recording->tallies);
    routes_free(&recording->legs);
    sheet_free(&recording->timing);
    free(recording->standings);
    free(recording);
}

/* However coarse, a path has its two ends, so those do not count. */
static size_t values_in_paths(const models *scene) {
    size_t values = 0;
    for (const model *item = scene->items; item < scene->items + scene->count; item++)
        values += item->path.count > 3 ? item->path.count * item->path.width : 0;
    return values;
}

static void thin_paths(replay *recording) {
    models *scene = &recording->scene;
    while (values_in_paths(scene) > MAX_VALUES && isfinite(recording->coarseness)) {
        recording->coarseness *= 2;
        for (size_t i = 0; i < scene->count; i++)
            if (scene->items[i].path.count)
                path_thin(&scene->items[i].path, recording->coarseness);
    }
}

static bool is_kept(const replay *recording, const moment *event) {
    return event->ticket <= (uint64_t)UINT32_MAX >> recording->tallies[event->facts.type].halvings;
}

/* Halves the commonest type, so that rare events such as a miss or a finish all stay. */
static void thin_moments(replay *recording) {
    size_t commonest = 0;
    for (size_t type = 1; type < recording->type_count; type++)
        if (recording->tallies[type].kept > recording->tallies[commonest].kept)
            commonest = type;
    recording->tallies[commonest].halvings++;

    size_t count = 0;
    for (size_t i = 0; i < recording->moment_count; i++) {
        if (is_kept(recording, &recording->moments[i]))
            recording->moments[count++] = recording->moments[i];
        else
            recording->tallies[commonest].kept--;
    }
    recording->moment_count = count;
}

mark mark_of(const wg_event *event) {
    switch (event->type) {
    case WG_EVENT_PASSED:
        return event->crossed ? MARK_PASSED : MARK_GOT_PAST;
    case WG_EVENT_REACHED:
        return MARK_REACHED;
    case WG_EVENT_MISSED:
        return MARK_MISSED;
    case WG_EVENT_LAP_COMPLETED:
        return MARK_LAP;
    case WG_EVENT_TRACK_COMPLETED:
        return MARK_FINISHED;
    case WG_EVENT_BLOCKED:
        return MARK_BLOCKED;
    case WG_EVENT_WRONG_WAY_CHANGED:
        return event->wrong_way ? MARK_WRONG_WAY : MARK_RIGHT_WAY;
    case WG_EVENT_FALSE_START:
        return MARK_FALSE_START;
    default:
        return MARK_NONE;
    }
}

static double value_of(const wg_recorded_event *told) {
    const wg_event *event = &told->event;
    switch (event->type) {
    case WG_EVENT_REACHED:
        return told->split;
    case WG_EVENT_MISSED:
        return event->missed_by;
    case WG_EVENT_TRACK_COMPLETED:
        return event->race_time;
    case WG_EVENT_BLOCKED:
        return event->speed;
    default:
        return event->lap_time;
    }
}

static void add_moment(replay *recording, const wg_recorded_event *told) {
    const wg_event *event = &told->event;
    if ((unsigned)event->type >= recording->type_count || recording->hidden & BIT(event->type))
        return;
    while (recording->moment_count == MAX_MOMENTS)
        thin_moments(recording);

    /* Multiples of the golden ratio: unlike every nth event, they favour no racer or gate. */
    moment entry = {
        .facts = *event,
        .mark = mark_of(event),
        .value = value_of(told),
        .ticket = (uint32_t)(recording->tallies[event->type].seen++ * 2654435769U),
    };
    entry.facts.time = told->time;
    if (is_kept(recording, &entry)) {
        recording->moments[recording->moment_count++] = entry;
        recording->tallies[event->type].kept++;
    }
}

void replay_add(replay *recording, const wg_recording *part) {
    if (!recording->started)
        recording->start = part->start;
    recording->started = true;
    recording->end = part->end;
    recording->failed = recording->failed ||
                        !models_add(&recording->scene, part, recording->coarseness) ||
                        !sheet_add(&recording->timing, part, recording->start);
    if (!recording->failed)
        thin_paths(recording);
    for (size_t i = 0; i < part->event_count; i++)
        add_moment(recording, &part->events[i]);
}

static void start_part(replay *recording) {
    recording->following = true;
    recording->frames_waiting = 0;
    recording->failed |= wg_record_all(recording->world) != WG_OK;
}

static void take_part(replay *recording) {
    wg_recording *part = NULL;
    recording->failed |= wg_get_recording(recording->world, &part) != WG_OK;
    if (part) {
        replay_add(recording, part);
        size_t movers = 1;
        for (size_t i = 0; i < part->model_count; i++)
            movers += part->models[i].pose_count > 1 || part->models[i].standing_count;
        recording->frames_to_a_part = LEAST_FRAMES_TO_A_PART + POSES_TO_A_PART / (movers + 4);
    }
    wg_recording_free(part);
    start_part(recording);
}

void replay_follow(replay *recording) {
    if (recording && !recording->following)
        start_part(recording);
    else if (recording && ++recording->frames_waiting >= recording->frames_to_a_part)
        take_part(recording);
}

uint64_t replay_events_seen(const replay *recording) {
    uint64_t total = 0;
    for (size_t type = 0; type < recording->type_count; type++)
        total += is_marked((wg_event_type)type) ? recording->tallies[type].seen : 0;
    return total;
}

double replay_trail_error(const replay *recording) {
    double worst = 0;
    for (size_t i = 0; i < recording->scene.count; i++) {
        const model *item = &recording->scene.items[i];
        /* Each thinning adds its own error to the last, and the sum is under twice the greatest. */
        double error = 2 * item->path.precision * recording->coarseness;
        if (model_leaves_trail(item) && error > item->size / 10 && error > worst)
            worst = error;
    }
    return worst;
}

static void find_models_of_moments(replay *recording) {
    const models *scene = &recording->scene;
    for (size_t i = 0; i < recording->moment_count; i++) {
        moment *event = &recording->moments[i];
        const wg_event *facts = &event->facts;
        bool of_ball = facts->ball != WG_NO_ENTITY;
        event->gate = models_find_at(scene, facts->entity,
                                     BIT(of_ball ? WG_DRAW_GATE : WG_DRAW_WAYPOINT), facts->time);
        event->actor = models_find_ship(scene, of_ball ? facts->ball : facts->player);
    }
}

static bool find_standings(replay *recording) {
    size_t count = 0;
    free(recording->standings);
    recording->standings = calloc(recording->timing.count + 1, sizeof *recording->standings);
    if (!recording->standings || wg_get_standings(recording->world, recording->standings,
                                                  recording->timing.count, &count) != WG_OK)
        return false;
    wg_entity player = wg_first_tagged(recording->world, "player");
    recording->favourite = recording->standings[0];
    for (size_t i = 0; i < recording->timing.count && player != WG_NO_ENTITY; i++)
        if (recording->standings[i] == player)
            recording->favourite = player;
    return true;
}

bool replay_seal(replay *recording) {
    if (!recording->started && !recording->following)
        start_part(recording);
    if (recording->following)
        take_part(recording);
    routes_free(&recording->legs);
    if (recording->failed || !models_settle(&recording->scene, recording->world) ||
        !sheet_settle(&recording->timing, recording->world, &recording->scene) ||
        !routes_capture(&recording->legs, recording->world, &recording->scene) ||
        !find_standings(recording)) {
        errno = ENOMEM;
        return false;
    }
    find_models_of_moments(recording);
    return true;
}
