/* The public calls on the track. */
#include "base/sized.h"
#include "track/look.h"
#include "track/progress.h"
#include "track/respawn.h"
#include "track/splits.h"
#include "world/motion.h"
#include "world/rows.h"

/* As wg_lookup, for an entity with a track and a transform. It prepares the race. */
static wg_status lookup_racer(wg_world *world, wg_entity entity, wg_node **node) {
    WG_TRY(wg_lookup(world, entity, node));
    if (!track_of(*node) || !(*node)->components[WG_TRANSFORM])
        return wg_fail(&world->context, WG_ERROR_STATE, "%s is not a racer: it has no %s",
                       (*node)->name, wg_table_of(track_of(*node) ? WG_TRANSFORM : WG_TRACK)->name);
    return wg_race_prepare(&world->race);
}

wg_entity wg_waypoint_at(wg_world *world, int32_t index) {
    if (!world || wg_race_prepare(&world->race) != WG_OK)
        return WG_NO_ENTITY;
    const wg_node *target = wg_race_waypoint(&world->race, index);
    return target ? target->id : WG_NO_ENTITY;
}

wg_status wg_get_progress(wg_world *world, wg_entity racer, wg_progress *progress, size_t size) {
    wg_node *node = NULL;
    WG_TRY(lookup_racer(world, racer, &node));
    WG_REQUIRE(world, progress);
    wg_progress found = wg_progress_of(&world->race, node);
    wg_copy_out(progress, size, &found, sizeof found);
    return WG_OK;
}

wg_status wg_get_standings(wg_world *world, wg_entity *racers, size_t capacity, size_t *count) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, count);
    if (capacity)
        WG_REQUIRE(world, racers);
    WG_TRY(wg_race_prepare(&world->race));
    *count = wg_race_standings(&world->race, racers, capacity);
    return WG_OK;
}

wg_status wg_get_place(wg_world *world, wg_entity racer, int32_t *place) {
    wg_node *node = NULL;
    WG_TRY(lookup_racer(world, racer, &node));
    WG_REQUIRE(world, place);
    if (node->racer->entry == WG_ENTRY_NONE)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "%s is not racing: it is neither the first \"player\" nor a \"racer\"",
                       node->name);
    *place = wg_place_of(&world->race, node);
    return WG_OK;
}

wg_status wg_get_split(wg_world *world, wg_entity racer, int32_t lap, int32_t index,
                       double *seconds) {
    wg_node *node = NULL;
    WG_TRY(lookup_racer(world, racer, &node));
    WG_REQUIRE(world, seconds);
    if (!wg_find_split(&world->race, node, lap, index, seconds))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no split for gate %d of lap %d",
                       node->name, index, lap);
    return WG_OK;
}

wg_status wg_get_lap_time(wg_world *world, wg_entity racer, int32_t lap, double *seconds) {
    wg_node *node = NULL;
    WG_TRY(lookup_racer(world, racer, &node));
    WG_REQUIRE(world, seconds);
    if (!wg_find_lap_time(&world->race, node, lap, seconds))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no time for lap %d", node->name,
                       lap);
    return WG_OK;
}

wg_status wg_get_look(wg_world *world, wg_entity target, wg_entity racer, wg_look *look,
                      size_t size) {
    wg_node *waypoint_node = NULL;
    WG_TRY(wg_lookup(world, target, &waypoint_node));
    WG_REQUIRE(world, look);
    if (!waypoint_of(waypoint_node))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no Waypoint",
                       waypoint_node->name);
    WG_TRY(wg_race_prepare(&world->race));
    wg_node *racer_node = world->race.player;
    if (racer != WG_NO_ENTITY)
        WG_TRY(lookup_racer(world, racer, &racer_node));
    wg_look found = wg_look_of(&world->race, waypoint_node, racer_node);
    wg_copy_out(look, size, &found, sizeof found);
    return WG_OK;
}

wg_status wg_move_since(wg_world *world, wg_entity racer, wg_vec3 position, double since) {
    wg_node *node = NULL;
    WG_TRY(lookup_racer(world, racer, &node));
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
    WG_TRY(lookup_racer(world, racer, &node));
    wg_motion back = wg_racer_respawn(&world->race, node);
    wg_node_place(world, node, &back);
    return WG_OK;
}

wg_status wg_reset_race(wg_world *world) {
    WG_TRY(wg_require_unlocked(world));
    WG_TRY(wg_race_prepare(&world->race));
    wg_clear_latches(&world->race, 0);
    WG_EACH (i, world->race.racers) {
        wg_node *node = world->race.racers.items[i];
        if (node->racer->entry == WG_ENTRY_NONE)
            continue;
        wg_motion start = wg_racer_start(node->racer);
        wg_node_place(world, node, &start);
        wg_racer_reset(node);
    }
    return WG_OK;
}
