/* The recorder. */
#include "event_keys.h"
#include "recording.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* These two keep a page under 5 MB: a value takes up to 7 bytes there, and an event up to 50. */
#define MAX_VALUES 400000
#define MAX_MOMENTS 30000

#define BIT(kind) (1U << (kind))

const figure *replay_ship(const replay *recording, wg_entity entity) {
    return figures_find(&recording->scene, entity, BIT(WG_DRAW_BALL) | BIT(WG_DRAW_SHIP));
}

static bool find_movers(replay *recording) {
    const figures *scene = &recording->scene;
    recording->movers = calloc(scene->count + 1, sizeof *recording->movers);
    if (!recording->movers)
        return false;
    /* However coarse, a path has its two ends; so a huge crowd needs more room. */
    size_t least = 0;
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->items[i].route.width)
            recording->movers[recording->mover_count++] = i;
        least += 4 * scene->items[i].route.width;
    }
    recording->value_limit = least > MAX_VALUES ? least : MAX_VALUES;
    return true;
}

static bool find_racers(replay *recording) {
    size_t count = 0;
    wg_entity leader = WG_NO_ENTITY;
    if (wg_get_standings(recording->world, &leader, 1, &count) != WG_OK)
        return false;
    recording->racers = calloc(count + 1, sizeof *recording->racers);
    recording->standings = calloc(count + 1, sizeof *recording->standings);
    if (!recording->racers || !recording->standings ||
        wg_get_standings(recording->world, recording->standings, count, &count) != WG_OK)
        return false;
    for (size_t i = 0; i < count; i++) {
        racer *entrant = &recording->racers[recording->racer_count];
        entrant->ship = replay_ship(recording, recording->standings[i]);
        if (entrant->ship && wg_get_progress(recording->world, recording->standings[i],
                                             &entrant->start, sizeof entrant->start) == WG_OK)
            recording->racer_count++;
    }
    return true;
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
        " \"1\": {\"components\": {\"Transform6DOF\": {\"x\": 500}, \"Waypoint\": {\"index\": "
        "1}}}}";
    wg_world *world = wg_world_create();
    wg_canvas canvas = {.size = sizeof canvas, .user = recording, .line = note_color};
    bool learnt =
        world && wg_load_memory(world, scene, sizeof scene - 1, NULL) == WG_OK &&
        wg_draw(world, &canvas) == WG_OK &&
        wg_move(world, wg_entity_find(world, "ship"), (wg_vec3){0, 0, 500}, NULL) == WG_OK &&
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
        !figures_capture(&recording->scene, world) || !find_movers(recording) ||
        !find_racers(recording) || !learn_colors(recording)) {
        replay_destroy(recording);
        return NULL;
    }
    return recording;
}

void replay_destroy(replay *recording) {
    if (!recording)
        return;
    figures_free(&recording->scene);
    free(recording->title);
    free(recording->movers);
    free(recording->moments);
    free(recording->tallies);
    free(recording->racers);
    free(recording->standings);
    free(recording);
}

/* Returns how many values are left. */
static size_t thin_paths(replay *recording) {
    size_t values = 0;
    recording->coarseness *= 2;
    for (size_t i = 0; i < recording->mover_count; i++) {
        path *route = &recording->scene.items[recording->movers[i]].route;
        path_thin(route, recording->coarseness);
        values += route->count * route->width;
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
        figure *item = &recording->scene.items[recording->movers[i]];
        double key[KEY_WIDTH] = {recording->end};
        figure_sample(item, recording->world, key);
        recording->failed |= !path_add(&item->route, key, recording->coarseness);
        values += item->route.count * item->route.width;
    }
    while (values > recording->value_limit)
        values = thin_paths(recording);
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

static double seconds_of(wg_world *world, const wg_event *event) {
    double split = 0;
    wg_progress progress;
    if (event->type == WG_EVENT_REACHED &&
        wg_get_split(world, event->player, event->lap, event->index, &split) == WG_OK)
        return split;
    if (event->type == WG_EVENT_TRACK_COMPLETED &&
        wg_get_progress(world, event->player, &progress, sizeof progress) == WG_OK)
        return progress.running_time;
    return event->lap_time;
}

void replay_record_event(replay *recording, const wg_event *event) {
    if (!recording || (unsigned)event->type >= recording->type_count)
        return;
    bool passed = event->type == WG_EVENT_PASSED;
    while (recording->moment_count == MAX_MOMENTS)
        thin_moments(recording);

    /* Multiples of the golden ratio: unlike every nth event, they favour no racer or gate. */
    moment entry = {
        .facts = *event,
        .gate = figures_find(&recording->scene, event->entity,
                             BIT(passed ? WG_DRAW_GATE : WG_DRAW_WAYPOINT)),
        .actor = replay_ship(recording, passed ? event->ball : event->player),
        .seconds = seconds_of(recording->world, event),
        .ticket = (uint32_t)(recording->tallies[event->type].seen++ * 2654435769U),
    };
    if (is_kept(recording, &entry)) {
        recording->moments[recording->moment_count++] = entry;
        recording->tallies[event->type].kept++;
    }
}

uint64_t replay_events_seen(const replay *recording) {
    uint64_t total = 0;
    for (size_t type = 0; type < MARKED_TYPES; type++)
        total += recording->tallies[type].seen;
    return total;
}

double replay_trail_error(const replay *recording) {
    double worst = 0;
    for (size_t i = 0; i < recording->mover_count; i++) {
        const figure *item = &recording->scene.items[recording->movers[i]];
        /* Each thinning adds its own error to the last, and the sum is under twice the greatest. */
        double error = 2 * item->route.precision * recording->coarseness;
        if (figure_leaves_trail(item) && error > item->size / 10 && error > worst)
            worst = error;
    }
    return worst;
}

bool replay_seal(replay *recording) {
    if (!recording->started)
        replay_record_frame(recording);
    size_t count = 0;
    if (recording->failed || wg_get_standings(recording->world, recording->standings,
                                              recording->racer_count, &count) != WG_OK) {
        errno = ENOMEM;
        return false;
    }
    /* Racers may have withdrawn: `score` takes out those of which its file has no row. */
    size_t left = 0;
    for (size_t i = 0; i < recording->racer_count; i++)
        if (wg_has_component(recording->world, recording->racers[i].ship->style.entity, WG_TRACK))
            recording->racers[left++] = recording->racers[i];
    recording->racer_count = left;

    wg_entity player = wg_first_tagged(recording->world, "player");
    recording->favourite = left ? recording->standings[0] : WG_NO_ENTITY;
    for (size_t i = 0; i < recording->racer_count; i++)
        if (recording->standings[i] == player)
            recording->favourite = player;
    return true;
}
