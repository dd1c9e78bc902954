/* The recorder. */
#include "event_keys.h"
#include "recording.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* With the timing sheet's, these keep a page under 5 MB: a value takes up to 7 bytes there, and an
 * event up to 50. */
#define MAX_VALUES 400000
#define MAX_MOMENTS 30000

#define BIT(kind) (1U << (kind))

static bool find_movers(replay *recording) {
    const models *scene = &recording->scene;
    recording->movers = calloc(scene->count + 1, sizeof *recording->movers);
    if (!recording->movers)
        return false;
    /* However coarse, a path has its two ends; so a huge crowd needs more room. */
    size_t least = 0;
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->items[i].path.width)
            recording->movers[recording->mover_count++] = i;
        least += 4 * scene->items[i].path.width;
    }
    recording->value_limit = least > MAX_VALUES ? least : MAX_VALUES;
    return true;
}

static bool find_racers(replay *recording) {
    if (!sheet_open(&recording->timing, recording->world, &recording->scene))
        return false;
    recording->standings = calloc(recording->timing.count + 1, sizeof *recording->standings);
    return recording->standings != NULL;
}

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

replay *replay_create(wg_world *world, const char *title) {
    replay *recording = calloc(1, sizeof *recording);
    if (!recording)
        return NULL;
    recording->world = world;
    recording->coarseness = 1;
    const char *name = wg_scene_name(world);
    recording->title = strdup(*name || !title ? name : title);
    recording->moments = calloc(MAX_MOMENTS, sizeof *recording->moments);
    recording->type_count = event_type_count();
    recording->tallies = calloc(recording->type_count, sizeof *recording->tallies);
    if (!recording->title || !recording->moments || !recording->tallies ||
        !models_capture(&recording->scene, world) || !find_movers(recording) ||
        !find_racers(recording) || !learn_colors(recording) ||
        wg_enable_event(world, WG_EVENT_BLOCKED, true) != WG_OK ||
        wg_enable_event(world, WG_EVENT_FALSE_START, true) != WG_OK ||
        wg_enable_event(world, WG_EVENT_WRONG_WAY_CHANGED, true) != WG_OK) {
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
    free(recording->movers);
    free(recording->moments);
    free(recording->tallies);
    routes_free(&recording->legs);
    sheet_free(&recording->timing);
    free(recording->standings);
    free(recording);
}

/* Returns how many values are left. */
static size_t thin_paths(replay *recording) {
    size_t values = 0;
    recording->coarseness *= 2;
    for (size_t i = 0; i < recording->mover_count; i++) {
        path *curve = &recording->scene.items[recording->movers[i]].path;
        path_thin(curve, recording->coarseness);
        values += curve->count * curve->width;
    }
    return values;
}

void replay_record_frame(replay *recording) {
    if (!recording || recording->failed)
        return;
    recording->end = wg_time(recording->world);
    if (!recording->started)
        recording->start = recording->end;
    recording->started = true;

    size_t values = 0;
    for (size_t i = 0; i < recording->mover_count; i++) {
        model *item = &recording->scene.items[recording->movers[i]];
        double key[KEY_WIDTH] = {recording->end};
        model_sample(item, recording->world, key);
        recording->failed |= !path_add(&item->path, key, recording->coarseness);
        values += item->path.count * item->path.width;
    }
    while (values > recording->value_limit)
        values = thin_paths(recording);
    recording->failed |= !sheet_record(&recording->timing, recording->world);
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

static double value_of(wg_world *world, const wg_event *event) {
    double split = 0;
    switch (event->type) {
    case WG_EVENT_REACHED:
        wg_get_split(world, event->player, event->lap, event->index, &split);
        return split;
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

void replay_record_event(replay *recording, const wg_event *event) {
    if (!recording || (unsigned)event->type >= recording->type_count)
        return;
    bool of_ball = event->ball != WG_NO_ENTITY;
    while (recording->moment_count == MAX_MOMENTS)
        thin_moments(recording);

    /* Multiples of the golden ratio: unlike every nth event, they favour no racer or gate. */
    moment entry = {
        .facts = *event,
        .mark = mark_of(event),
        .gate = models_find(&recording->scene, event->entity,
                            BIT(of_ball ? WG_DRAW_GATE : WG_DRAW_WAYPOINT)),
        .actor = models_find_ship(&recording->scene, of_ball ? event->ball : event->player),
        .value = value_of(recording->world, event),
        .ticket = (uint32_t)(recording->tallies[event->type].seen++ * 2654435769U),
    };
    if (is_kept(recording, &entry)) {
        recording->moments[recording->moment_count++] = entry;
        recording->tallies[event->type].kept++;
    }
}

uint64_t replay_events_seen(const replay *recording) {
    uint64_t total = 0;
    for (size_t type = 0; type < recording->type_count; type++)
        total += is_marked((wg_event_type)type) ? recording->tallies[type].seen : 0;
    return total;
}

double replay_trail_error(const replay *recording) {
    double worst = 0;
    for (size_t i = 0; i < recording->mover_count; i++) {
        const model *item = &recording->scene.items[recording->movers[i]];
        /* Each thinning adds its own error to the last, and the sum is under twice the greatest. */
        double error = 2 * item->path.precision * recording->coarseness;
        if (model_leaves_trail(item) && error > item->size / 10 && error > worst)
            worst = error;
    }
    return worst;
}

bool replay_seal(replay *recording) {
    if (!recording->started)
        replay_record_frame(recording);
    size_t count = 0;
    sheet_drop_absent(&recording->timing, recording->world);
    routes_free(&recording->legs);
    if (recording->failed ||
        !routes_capture(&recording->legs, recording->world, &recording->scene) ||
        wg_get_standings(recording->world, recording->standings, recording->timing.count, &count) !=
            WG_OK) {
        errno = ENOMEM;
        return false;
    }
    wg_entity player = wg_first_tagged(recording->world, "player");
    recording->favourite = recording->timing.count ? recording->standings[0] : WG_NO_ENTITY;
    for (size_t i = 0; i < recording->timing.count; i++)
        if (recording->standings[i] == player)
            recording->favourite = player;
    return true;
}
