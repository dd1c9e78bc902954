/* The public calls on the track. */
#include "track/cursor.h"
#include "track/lap.h"
#include "track/lap_times.h"
#include "track/lengths.h"
#include "track/progress.h"
#include "track/racer.h"
#include "track/respawn.h"
#include "track/splits.h"
#include "track/standings.h"
#include "world/motion.h"
#include "world/racers.h"
#include "world/rows.h"

wg_status wg_lookup_racer(wg_world *world, wg_entity entity, wg_node **node) {
    WG_TRY(wg_lookup(world, entity, node));
    if (!track_of(*node) || !wg_node_has_pose(*node))
        return wg_fail(&world->context, WG_ERROR_STATE, "%s is not a racer: it has no %s",
                       (*node)->name, wg_table_of(track_of(*node) ? WG_TRANSFORM : WG_TRACK)->name);
    return wg_course_prepare(&world->course);
}

static wg_status lookup_entrant(wg_world *world, wg_entity entity, wg_node **node) {
    WG_TRY(wg_lookup_racer(world, entity, node));
    if ((*node)->racer->entry == WG_ENTRY_NONE)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "%s is not racing: it is neither the first \"player\" nor a \"racer\"",
                       (*node)->name);
    return WG_OK;
}

/* As wg_lookup, for an entity with a waypoint. It prepares the race. */
static wg_status lookup_waypoint(wg_world *world, wg_entity entity, wg_node **node) {
    WG_TRY(wg_lookup(world, entity, node));
    if (!waypoint_of(*node))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no Waypoint", (*node)->name);
    return wg_course_prepare(&world->course);
}

wg_entity wg_waypoint_at(wg_world *world, int32_t index) {
    if (!world || wg_course_prepare(&world->course) != WG_OK)
        return WG_NO_ENTITY;
    const wg_node *target = wg_main_choice(&world->course, index);
    return target ? target->id : WG_NO_ENTITY;
}

wg_status wg_get_progress(wg_world *world, wg_entity racer, wg_progress *progress, size_t size) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, progress);
    WG_TRY(wg_check_sizeof(&world->context, "the wg_progress", size, sizeof *progress));
    *progress = wg_progress_of(&world->course, node);
    return WG_OK;
}

wg_status wg_get_standings(wg_world *world, wg_entity *racers, size_t capacity, size_t *count) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, count);
    if (capacity)
        WG_REQUIRE(world, racers);
    WG_TRY(wg_course_prepare(&world->course));
    wg_rank_racers(&world->course);
    *count = world->course.ranks.count;
    for (size_t i = 0; i < *count && i < capacity; i++)
        racers[i] = world->course.ranks.items[i].node->id;
    return WG_OK;
}

wg_status wg_get_place(wg_world *world, wg_entity racer, int32_t *place) {
    wg_node *node = NULL;
    WG_TRY(lookup_entrant(world, racer, &node));
    WG_REQUIRE(world, place);
    wg_rank_racers(&world->course);
    *place = node->racer->place;
    return WG_OK;
}

wg_status wg_get_split(wg_world *world, wg_entity racer, int32_t lap, int32_t index,
                       double *seconds) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, seconds);
    if (!wg_find_split(&world->course, node, lap, index, seconds))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no split for gate %d of lap %d",
                       node->name, index, lap);
    return WG_OK;
}

static wg_status find_lap(wg_world *world, const wg_node *node, int32_t lap, wg_lap_time *time) {
    if (!wg_find_lap_time(&world->course, node, lap, time))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no time for lap %d", node->name,
                       lap);
    return WG_OK;
}

wg_status wg_get_lap_time(wg_world *world, wg_entity racer, int32_t lap, double *seconds) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, seconds);
    wg_lap_time time;
    WG_TRY(find_lap(world, node, lap, &time));
    *seconds = time.seconds;
    return WG_OK;
}

wg_status wg_get_lap_clean(wg_world *world, wg_entity racer, int32_t lap, bool *clean) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, clean);
    wg_lap_time time = {.clean = !node->racer->standing.spoiled};
    if (lap != node->racer->run.lap)
        WG_TRY(find_lap(world, node, lap, &time));
    *clean = time.clean;
    return WG_OK;
}

wg_status wg_get_look(wg_world *world, wg_entity target, wg_entity racer, wg_look *look,
                      size_t size) {
    wg_node *waypoint_node = NULL;
    WG_TRY(lookup_waypoint(world, target, &waypoint_node));
    WG_REQUIRE(world, look);
    wg_node *racer_node = world->course.player;
    if (racer != WG_NO_ENTITY)
        WG_TRY(wg_lookup_racer(world, racer, &racer_node));
    WG_TRY(wg_check_sizeof(&world->context, "the wg_look", size, sizeof *look));
    *look = wg_look_of(&world->course, waypoint_node, racer_node);
    return WG_OK;
}

wg_status wg_get_route(wg_world *world, wg_entity gate, wg_entity from, wg_vec3 *points,
                       size_t capacity, size_t *count) {
    wg_node *target = NULL;
    WG_TRY(lookup_waypoint(world, gate, &target));
    WG_REQUIRE(world, count);
    if (capacity)
        WG_REQUIRE(world, points);
    const wg_course *course = &world->course;
    wg_choices origins = wg_origins_of(course, course->circuit, waypoint_of(target)->index);
    int32_t origin = WG_USUAL_ORIGIN;
    if (from != WG_NO_ENTITY) {
        wg_node *before = NULL;
        WG_TRY(lookup_waypoint(world, from, &before));
        origin = wg_choice_of(course, before);
        if (origin < 0 || wg_choice(origins, origin) != before)
            return wg_fail(&world->context, WG_ERROR_INVALID, "%s is not a gate just before %s",
                           before->name, target->name);
    }
    wg_leg leg;
    wg_lay_shared_leg(course, origin, target, &leg);
    *count = wg_leg_corners(&leg, 0, points, capacity);
    return WG_OK;
}

wg_status wg_get_route_ahead(wg_world *world, wg_entity racer, double ahead, wg_vec3 *point,
                             wg_vec3 *direction) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    if (!(fabs(ahead) <= WG_MAX_COORDINATE))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "%s: ahead is %g, expected a number from -1e9 to 1e9", node->name, ahead);
    wg_route route = wg_route_of(&world->course, node);
    if (!route.total)
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND,
                       "%s has no route: there is no gate of index 0", node->name);
    wg_stretch stretch = {0};
    wg_cursor cursor = wg_cursor_of(&route, &stretch, node);
    wg_walk(&route, &stretch, &cursor, ahead);
    if (point)
        *point = wg_stretch_point(&stretch, cursor.along);
    if (direction)
        *direction = wg_stretch_direction(&stretch, (wg_beside){cursor.along, 0});
    return WG_OK;
}

wg_status wg_move_since(wg_world *world, wg_entity racer, wg_vec3 position, double since) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    double lag = world->store.time - since;
    if (!isfinite(lag) || lag < 0)
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "%s: since is %g, expected a finite time no later than the clock's %g",
                       node->name, since, world->store.time);
    WG_TRY(wg_move(world, racer, position, NULL));
    node->racer->run.lag = lag;
    return WG_OK;
}

wg_status wg_respawn(wg_world *world, wg_entity racer) {
    wg_node *node = NULL;
    WG_TRY(wg_require_unlocked(world));
    WG_TRY(wg_lookup_racer(world, racer, &node));
    wg_motion pose = wg_plan_respawn(&world->course, node);
    wg_racer_respawning(&world->course, node);
    wg_node_place(world, node, &pose);
    return WG_OK;
}

wg_status wg_get_respawn(wg_world *world, wg_entity racer, wg_motion *pose) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, pose);
    *pose = wg_plan_respawn(&world->course, node);
    return WG_OK;
}

wg_status wg_skip_gate(wg_world *world, wg_entity racer) {
    wg_node *node = NULL;
    WG_TRY(lookup_entrant(world, racer, &node));
    return wg_skip_now(&world->course, node);
}

wg_status wg_retire(wg_world *world, wg_entity racer) {
    wg_node *node = NULL;
    WG_TRY(lookup_entrant(world, racer, &node));
    node->racer->standing.retired |= !has_finished(&world->course, node);
    wg_rank_again(&world->course, node);
    return WG_OK;
}

wg_status wg_restart_racer(wg_world *world, wg_entity racer) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    if (node == world->course.player)
        wg_clear_latches(&world->course, 0);
    wg_racer_restart(&world->course, node);
    node->racer->run.placed = node->racer->run.last;
    return WG_OK;
}

wg_status wg_reset_race(wg_world *world) {
    WG_TRY(wg_require_unlocked(world));
    WG_TRY(wg_course_prepare(&world->course));
    wg_clear_latches(&world->course, 0);
    world->course.state = (wg_race_state){0};
    world->course.removed.count = 0;
    wg_outdate_legs(&world->course);
    WG_EACH (i, world->course.racers) {
        wg_node *node = world->course.racers.items[i];
        if (node->racer->entry == WG_ENTRY_NONE)
            continue;
        wg_motion start = wg_racer_start(node->racer);
        wg_node_place(world, node, &start);
        wg_racer_restart(&world->course, node);
        node->racer->run.started = false;
        node->racer->standing.told_place = 0;
    }
    return WG_OK;
}
