#include "gate/riders.h"

#include "base/error.h"
#include "gate/flap_body.h"
#include "gate/footing.h"
#include "gate/placing.h"

#define MOST_LATCHES ((size_t)1 << 24)

enum {
    FEW_STRANGERS = 1024,
    MOST_SLOWING = 3
};

void wg_read_outline(const wg_gates *gates, const wg_rider *rider, wg_outline *outline) {
    if (!rider->body) {
        wg_own_outline(rider->node, outline);
        return;
    }
    wg_engine_outline(gates->bodies, rider->body, 0, V3_ZERO, outline);
    if (!outline->count && rider->node)
        wg_sphere_outline(outline, rider->size);
}

void wg_study(const wg_gates *gates, wg_rider *rider, wg_outline *outline) {
    wg_read_outline(gates, rider, outline);
    if (!rider->body)
        return;
    if (!rider->is_new)
        rider->grown += greater(outline->size.outer - rider->size.outer, 0);
    rider->size = outline->size;
    rider->dynamic = gates->bodies->adapter.is_dynamic(gates->bodies->engine, rider->body);
    rider->carries = wg_map_find(&gates->level.mounts, rider->body) != NULL;
    wg_body *body = rider->node ? rider->node->body : NULL;
    if (body)
        body->form.radius = body->inner_radius = body->outer_radius = outline->size.inner;
}

/* If so, the step began about where the body was last seen. A flap counts too, since the wall at
 * its end may have pushed a body onto it. */
static bool touches_its_ground(const wg_gates *gates, const wg_rider *rider) {
    for (size_t i = 0; i < rider->touching.count; i++) {
        uint64_t id = rider->touching.items[i];
        if (wg_has_id(&rider->held, id) || wg_map_find(&gates->surfaces[WG_FLAPS].by_id, id))
            return true;
    }
    return false;
}

/* How far an engine may have moved a body with no speed, to undo an overlap. */
static double most_pushed(const wg_gates *gates, const wg_rider *rider) {
    if (touches_its_ground(gates, rider))
        return 2 * rider->size.outer;
    return rider->held.count ? rider->size.inner : rider->size.inner / 2;
}

/* The part of a move that is left, once the body has been allowed to go on as in its last step. A
 * collision may have stopped it anywhere on that way. */
static double beyond_last_move(const wg_rider *rider, wg_vec3 move) {
    wg_vec3 last = v3_sub(rider->pose.position, rider->before.position);
    double share = v3_is_zero(last) ? 0 : clamp(v3_dot(move, last) / v3_dot(last, last), 0, 1.25);
    return v3_length(v3_madd(move, last, -share));
}

/* A lift can rise past a body that it held only if that body was out of the world, or was freed and
 * another now has its address. */
static bool was_left_behind(const wg_gates *gates, const wg_rider *rider) {
    const wg_surface *ground =
        rider->held.count ? wg_surface_of_id(gates->surfaces, rider->held.items[0]) : NULL;
    if (!ground || !ground->moved || rider->node)
        return false;
    wg_vec3 center = wg_point_on(rider->pose, rider->size.center);
    const wg_face *face = wg_nearest_face(ground, center);
    if (!face || wg_spot_of(&face->axes, center).side >= -gates->surface_travel)
        return false;
    /* Over a crest, it may be below that face's plane and still above the surface. */
    face = wg_follow_surface(gates->surfaces, face, center, wg_skin(gates, &rider->size));
    return wg_spot_of(&face->axes, center).side < -gates->surface_travel;
}

/* A body is awake if it has just been put back, or its drop is under way. If it then goes
 * unreported it was freed, and a body at its address is another. */
static bool went_missing(const wg_gates *gates, const wg_rider *rider) {
    bool is_dropping = rider->drop.through.count && rider->drop.deepest > -WG_MAX_COORDINATE;
    return rider->seen_at + 1 < gates->tick && !rider->node && rider->dynamic &&
           (rider->caught || is_dropping);
}

bool wg_was_placed(const wg_gates *gates, const wg_rider *rider, const wg_motion *now) {
    if (!rider->dynamic || rider->by_hand)
        return false;
    if (went_missing(gates, rider) || was_left_behind(gates, rider))
        return true;
    wg_vec3 move = v3_sub(now->position, rider->pose.position);
    if (v3_length(move) <= rider->size.inner / 2)
        return false;
    double step = rider->knows_moved_by ? v3_length(move) : beyond_last_move(rider, move);
    /* A collision may have slowed it since it was moved. */
    double travel = gates->step * (rider->knows_moved_by ? v3_length(rider->moved_by)
                                                         : MOST_SLOWING * v3_length(now->velocity));
    double swing = lesser(v3_length(now->angular_velocity) * gates->step, 2) * rider->size.outer;
    double unexplained = step - (1.25 * travel + swing + most_pushed(gates, rider) + gates->slop);
    const wg_bodies *bodies = gates->bodies;
    return unexplained > 0 &&
           !(bodies->adapter.speed_lost && rider->seen_at == gates->tick &&
             unexplained < bodies->adapter.speed_lost(bodies->engine, rider->body) * gates->step);
}

bool wg_reserve_rider(wg_gates *gates) {
    size_t total = gates->by_body.count + 1;
    return wg_map_reserve(gates->context, &gates->by_body, total) &&
           WG_RESERVE(gates->context, gates->seen, total);
}

static wg_rider *create(wg_gates *gates, wg_rider_list *list) {
    wg_rider *rider = wg_reserve_rider(gates) && WG_RESERVE(gates->context, *list, list->count + 1)
                          ? wg_allocate(gates->context, sizeof *rider)
                          : NULL;
    if (rider) {
        *rider = (wg_rider){.ball = WG_NO_BALL, .place = list->count};
        list->items[list->count++] = rider;
    }
    return rider;
}

static void unlist(wg_gates *gates, wg_rider *rider) {
    if (rider->body)
        wg_map_remove(&gates->by_body, rider->body, rider);
    rider->body = 0;
}

static void destroy(wg_gates *gates, wg_rider *rider) {
    wg_rider_list *list = rider->node ? &gates->followed : &gates->strangers;
    list->items[rider->place] = list->items[--list->count];
    list->items[rider->place]->place = rider->place;
    if (rider->node)
        rider->node->rider = NULL;
    unlist(gates, rider);
    wg_release(gates->context, rider);
}

void wg_forget_strangers(wg_gates *gates) {
    while (gates->strangers.count)
        destroy(gates, gates->strangers.items[0]);
}

static void forget_catches_in(wg_rider_list *list, const wg_surface *surface) {
    WG_EACH (i, *list)
        if (list->items[i]->caught == surface->id)
            list->items[i]->caught = 0;
}

void wg_forget_catches(wg_gates *gates, const wg_surface *surface) {
    forget_catches_in(&gates->followed, surface);
    forget_catches_in(&gates->strangers, surface);
}

/* A body that is not reported may be asleep or gone, and few engines say which. */
static void forget_unseen(wg_gates *gates) {
    for (size_t i = gates->strangers.count; i-- > 0;) {
        wg_rider *rider = gates->strangers.items[i];
        if (rider->seen_at + 1 < gates->tick)
            destroy(gates, rider);
    }
    if (gates->most_strangers < 2 * gates->strangers.count)
        gates->most_strangers = 2 * gates->strangers.count;
}

wg_rider *wg_meet_body(wg_gates *gates, wg_handle body) {
    wg_rider *rider = wg_map_find(&gates->by_body, body);
    if (rider && went_missing(gates, rider)) {
        rider->drop = (wg_drop_state){0};
        rider->is_new = true;
    }
    if (rider)
        return rider;
    if (gates->reporting && gates->strangers.count >= FEW_STRANGERS + gates->most_strangers)
        forget_unseen(gates);
    rider = create(gates, &gates->strangers);
    if (rider) {
        rider->body = body;
        rider->is_new = true;
        wg_map_add(&gates->by_body, body, rider);
    }
    return rider;
}

static bool is_ball(const void *rider, const void *unused) {
    (void)unused;
    return ((const wg_rider *)rider)->ball != WG_NO_BALL;
}

const wg_rider *wg_ball_of_body(const wg_gates *gates, wg_handle body) {
    return wg_map_find_match(&gates->by_body, body, is_ball, NULL);
}

void wg_rider_rebound(wg_gates *gates, const wg_node *node) {
    wg_rider *rider = node->rider;
    if (!rider)
        return;
    unlist(gates, rider);
    if (!node->body || !node->body->bound)
        return;
    rider->body = node->body->bound_to;
    wg_rider *known = wg_map_find(&gates->by_body, rider->body);
    if (known && !known->node)
        destroy(gates, known);
    wg_map_add(&gates->by_body, rider->body, rider);
    rider->size = (wg_size){V3_ZERO, node->body->outer_radius, node->body->outer_radius};
    wg_outline outline;
    wg_study(gates, rider, &outline);
}

static wg_status create_for(wg_gates *gates, wg_node *node) {
    node->rider = create(gates, &gates->followed);
    if (!node->rider)
        return wg_fail_memory(gates->context);
    node->rider->node = node;
    wg_rider_rebound(gates, node);
    return WG_OK;
}

wg_status wg_rider_add(wg_gates *gates, wg_node *node) {
    WG_TRY(create_for(gates, node));
    wg_rider_placed(gates, node);
    return WG_OK;
}

void wg_rider_remove(wg_gates *gates, wg_node *node) {
    if (node->tags & WG_TAG_BALL)
        wg_ball_remove(gates, node);
    if (node->rider)
        destroy(gates, node->rider);
}

void wg_riders_free(wg_gates *gates) {
    WG_EACH (i, gates->followed)
        wg_release(gates->context, gates->followed.items[i]);
    WG_EACH (i, gates->strangers)
        wg_release(gates->context, gates->strangers.items[i]);
    wg_release(gates->context, gates->followed.items);
    wg_release(gates->context, gates->balls.items);
    wg_release(gates->context, gates->strangers.items);
    wg_release(gates->context, gates->seen.items);
    wg_map_free(gates->context, &gates->by_body);
}

wg_status wg_check_latch_limit(wg_gates *gates, const wg_node *node, size_t multiball,
                               size_t balls) {
    if (balls && multiball > MOST_LATCHES / balls)
        return wg_fail(gates->context, WG_ERROR_LIMIT,
                       "%s: balls times gates is at most 16,777,216, not counting gates with "
                       "\"balls\": \"first\"",
                       node->name);
    return WG_OK;
}

static bool is_earlier_ball(const void *ball, const void *node) {
    return (*(wg_rider *const *)ball)->node->order < ((const wg_node *)node)->order;
}

/* The gates that watch one ball may now be looking at another. */
static void renumber_balls(wg_gates *gates, size_t from) {
    for (size_t i = from; i < gates->balls.count; i++)
        gates->balls.items[i]->ball = i;
    gates->edition++;
}

wg_status wg_ball_add(wg_gates *gates, wg_node *node) {
    size_t total = gates->balls.count + 1;
    WG_TRY(wg_check_latch_limit(gates, node, gates->multiball_count, total));
    if (!WG_RESERVE(gates->context, gates->balls, total))
        return wg_fail_memory(gates->context);
    for (size_t i = 0; gates->multiball_count && i < gates->all.count; i++)
        if (wg_watches_all(gates->all.items[i]->def) &&
            !WG_RESERVE(gates->context, gates->all.items[i]->latches, total))
            return wg_fail_memory(gates->context);
    if (!node->rider)
        WG_TRY(create_for(gates, node));

    size_t ball = WG_SEARCH(gates->balls, node, is_earlier_ball);
    WG_INSERT(gates->balls, ball, node->rider);
    renumber_balls(gates, ball);
    node->tags |= WG_TAG_BALL;
    for (size_t i = 0; gates->multiball_count && i < gates->all.count; i++)
        if (wg_watches_all(gates->all.items[i]->def))
            WG_INSERT(gates->all.items[i]->latches, ball, (wg_latch){0});
    wg_outdate_node(gates->store, node, WG_OUTDATED_MOVERS);
    wg_rider_placed(gates, node);
    return WG_OK;
}

/* The engine is told last, since the game's handlers may then look at the world. */
void wg_ball_remove(wg_gates *gates, wg_node *node) {
    size_t ball = node->rider->ball;
    for (size_t i = 0; gates->multiball_count && i < gates->all.count; i++) {
        wg_gate_state *gate = gates->all.items[i];
        if (wg_watches_all(gate->def)) {
            wg_set_latch(gates, gate, ball, (wg_latch){0});
            WG_ERASE(gate->latches, ball);
        }
    }
    node->tags &= ~WG_TAG_BALL;
    node->rider->ball = WG_NO_BALL;
    WG_ERASE(gates->balls, ball);
    renumber_balls(gates, ball);
    if (!gates->follows_all || !wg_body_moves(node->body))
        destroy(gates, node->rider);
    gates->needs_test = true;
    wg_outdate_node(gates->store, node, WG_OUTDATED_MOVERS);

    /* A gate that watched only that ball stays as it is, and turns to the next. */
    for (size_t i = 0; ball == 0 && i < gates->all.count; i++)
        if (!wg_watches_all(gates->all.items[i]->def))
            wg_start_afresh(gates, gates->all.items[i], 0);
    for (size_t i = 0; (ball == 0 || gates->multiball_count) && i < gates->all.count; i++)
        wg_gate_reconcile(gates, gates->all.items[i]);
}
