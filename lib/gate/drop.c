#include "gate/drop.h"

#include "base/error.h"
#include "gate/footing.h"
#include "gate/judge.h"
#include "gate/riders.h"

typedef WG_LIST(wg_handle) body_list;

static bool is_listed(const body_list *list, size_t count, wg_handle body) {
    while (count > 0 && list->items[count - 1] != body)
        count--;
    return count > 0;
}

/* Adds the dynamic bodies that joints tie to those in the list, directly or not. A platform that a
 * body is tied to stays where it is. */
static bool add_joined(const wg_gates *gates, body_list *list) {
    const wg_bodies *bodies = gates->bodies;
    for (size_t i = 0; bodies->adapter.get_joined && i < list->count; i++) {
        size_t known = list->count;
        size_t count = bodies->adapter.get_joined(bodies->engine, list->items[i], NULL, 0);
        if (!WG_RESERVE(gates->context, *list, known + count))
            return false;
        bodies->adapter.get_joined(bodies->engine, list->items[i], list->items + known, count);
        for (size_t j = known; j < known + count; j++) {
            wg_handle other = list->items[j];
            if (other && !is_listed(list, list->count, other) &&
                !wg_map_find(&gates->level.mounts, other) &&
                bodies->adapter.is_dynamic(bodies->engine, other))
                list->items[list->count++] = other;
        }
    }
    return true;
}

static void begin(wg_gates *gates, wg_handle body, const wg_ids *through) {
    wg_rider *rider = wg_map_find(&gates->by_body, body);
    wg_motion motion = {0};
    gates->bodies->adapter.get_motion(gates->bodies->engine, body, &motion);
    if (rider->is_new) {
        wg_outline outline;
        wg_study(gates, rider, &outline);
    }
    /* The drop starts here, even if the game has just placed the body. */
    if (rider->is_new || (!rider->node && wg_was_placed(gates, rider, &motion)))
        rider->pose = rider->before = wg_pose_of(&motion);
    rider->is_new = false;
    wg_begin_drop(gates, rider, motion.velocity, through);
    WG_CALL_ENGINE(gates->bodies, wake, body);
}

static wg_status drop_all(wg_gates *gates, wg_handle body, const wg_ids *through) {
    body_list list = {0};
    bool has_room = WG_RESERVE(gates->context, list, 1);
    if (has_room)
        list.items[list.count++] = body;
    has_room = has_room && add_joined(gates, &list);
    for (size_t i = 0; has_room && i < list.count; i++)
        has_room = wg_meet_body(gates, list.items[i]) != NULL;
    for (size_t i = 0; has_room && i < list.count; i++)
        begin(gates, list.items[i], through);
    wg_release(gates->context, list.items);
    return has_room ? WG_OK : wg_fail_memory(gates->context);
}

wg_status wg_drop_body(wg_gates *gates, wg_handle body, const wg_surface *through) {
    const wg_rider *rider = wg_map_find(&gates->by_body, body);
    wg_ids ground = wg_find_ground(gates, rider, body);
    if (through && through->active && !wg_body_drops_through(gates, body, through)) {
        if (rider && rider->drop.through.count)
            ground = rider->drop.through;
        wg_add_id(&ground, through->id);
    }
    return ground.count ? drop_all(gates, body, &ground) : WG_OK;
}

wg_status wg_drop_ball(wg_gates *gates, wg_rider *ball, const wg_gate_state *gate) {
    wg_ids ground = wg_find_ground(gates, ball, ball->body);
    wg_outline outline;
    wg_read_outline(gates, ball, &outline);
    wg_vec3 center = wg_point_on(ball->pose, outline.size.center);
    bool stands = false;
    for (size_t i = 0; i < ground.count && !stands; i++) {
        const wg_surface *surface = wg_surface_of_id(gates->surfaces, ground.items[i]);
        stands = wg_leads_to(gates->surfaces, wg_nearest_face(surface, center), &gate->face, center,
                             wg_skin(gates, &outline.size));
    }
    if (stands && ball->body)
        return drop_all(gates, ball->body, &ground);
    if (stands)
        wg_begin_drop(gates, ball, wg_own_motion(ball->node).velocity, &ground);
    return WG_OK;
}
