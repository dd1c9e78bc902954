/* A cursor is a racer's place on the route. Its `offset` is how far the racer is from that
 * place. The nearest place would not do, since it leaps wherever two parts of a road run close
 * together. So in each frame the cursor follows the racer in three steps:
 *
 * 1. Slide along the route from where it was, until it is level with the racer.
 * 2. Jump to another part of the leg, or to another branch, only if that is much nearer. The
 *    further the jump, the nearer it must be.
 * 3. If the racer now seems to go backwards, see whether it has turned at a hairpin, short of
 *    the bend itself.
 *
 * A racer that has been placed has no earlier cursor, so the legs behind its active waypoint are
 * searched. */
#include "track/cursor.h"

#include "body/pose.h"

/* The cursor jumps only to a place that is nearer to the racer by this much for each unit jumped.
 */
#define JUMP_CHARGE 0.05

/* The same charge for a racer that was placed. It is so small that it only settles ties. */
#define PLACING_CHARGE 0.001

/* The cursor changes to another leg only if that is nearer by this share of the road's width. */
#define BRANCH_MARGIN 0.25

/* How many widths ahead a racer that has turned round is looked for. */
#define FOLD_REACH 4.0

enum {
    JUMP_STEPS = 64,
    PLACING_STEPS = 4096,
    MOST_LEGS_BACK = 16, /* that a racer is looked for on, or slides over in one frame */
    MOST_LEGS_WALKED = 1024,
};

/* A cursor that is level with a point. */
typedef struct match {
    wg_cursor cursor;
    double offset;
} match;

/* Moves a cursor that is off an end of its leg on to the next, if it may go there. */
static bool cross_over(const wg_route *route, wg_stretch *stretch, wg_cursor *cursor,
                       bool may_pass) {
    double along = cursor->along;
    if (along < 0 && stretch->has_before && stretch->before.length + stretch->leg.length > 0) {
        *cursor = wg_cursor_before(route, cursor);
        cursor->along = along + stretch->before.length;
    } else if (along > stretch->leg.length && stretch->has_after &&
               (may_pass || cursor->legs_back > 0)) {
        *cursor = wg_cursor_after(route, cursor);
        cursor->along = along - stretch->leg.length;
    } else {
        return false;
    }
    /* A lap backwards leads to the active leg again. */
    if (cursor->legs_back > 1 && cursor->legs_back >= route->total)
        cursor->legs_back -= route->total;
    wg_lay_stretch(stretch, route, cursor);
    return true;
}

void wg_walk(const wg_route *route, wg_stretch *stretch, wg_cursor *cursor, double length) {
    wg_lay_stretch(stretch, route, cursor);
    cursor->along = lesser(cursor->along, stretch->leg.length) + length;
    for (int i = 0; i < MOST_LEGS_WALKED && cross_over(route, stretch, cursor, true); i++)
        continue;
}

static match slide(const wg_route *route, wg_stretch *stretch, wg_cursor cursor, wg_vec3 point) {
    wg_lay_stretch(stretch, route, &cursor);
    for (int i = 0;; i++) {
        wg_beside place = wg_stretch_level(stretch, cursor.along, point);
        cursor.along = place.along;
        if (i == MOST_LEGS_BACK || !cross_over(route, stretch, &cursor, false))
            return (match){cursor, place.offset};
    }
}

static wg_vec3 direction_at(const wg_route *route, wg_stretch *stretch, const match *at) {
    wg_lay_stretch(stretch, route, &at->cursor);
    return wg_stretch_direction(stretch, (wg_beside){at->cursor.along, at->offset});
}

/* Searches the leg of `cursor` from its place. False if nothing there is within the limit. */
static bool search_leg(const wg_route *route, wg_stretch *stretch, wg_cursor cursor,
                       wg_leg_query search, match *found) {
    wg_lay_stretch(stretch, route, &cursor);
    search.from = cursor.along;
    if (!wg_leg_search(&stretch->leg, search, &cursor.along))
        return false;
    match level = slide(route, stretch, cursor, search.point);
    if (level.offset >= search.limit)
        return false;
    *found = level;
    return true;
}

wg_cursor wg_find_cursor(const wg_route *route, wg_stretch *stretch, const wg_standing *standing,
                         wg_vec3 point) {
    wg_cursor leg = wg_cursor_from(route, standing->last_choice);
    match best = slide(route, stretch, leg, point);

    /* On a circuit, more than half a lap back is ahead. */
    int64_t behind = route->circuit ? (route->total - 1) / 2 + standing->skipped : route->active;
    for (int i = 0; i <= behind && i < MOST_LEGS_BACK; i++, leg = wg_cursor_before(route, &leg)) {
        wg_choices choices = wg_choices_at(route->course, wg_cursor_index(route, &leg));
        for (int32_t n = 0; n < choices.count && !(i && n); n++) {
            wg_cursor branch = leg;
            branch.choice = (leg.choice + n) % choices.count;
            double margin = i ? BRANCH_MARGIN * stretch->width : 0;
            wg_leg_query search = {.point = point,
                                   .charge =
                                       PLACING_CHARGE / (1 + stretch->leg.length / stretch->width),
                                   .limit = 0.99 * best.offset - margin,
                                   .steps = PLACING_STEPS};
            if (search.limit > 0)
                search_leg(route, stretch, branch, search, &best);
        }
        if (!wg_origins_of(route->course, route->circuit, wg_cursor_index(route, &leg)).count)
            break;
    }
    return best.cursor;
}

wg_cursor wg_find_racer(const wg_route *route, wg_stretch *stretch, const wg_standing *standing,
                        wg_vec3 point) {
    wg_cursor found = wg_find_cursor(route, stretch, standing, point);
    if (standing->cursor.legs_back <= found.legs_back || !wg_has_leg(route, &standing->cursor))
        return found;
    /* A racer that has backed up a long way must not gain a lap by being placed where it already
     * is. */
    match stayed = slide(route, stretch, standing->cursor, point);
    double margin = BRANCH_MARGIN * stretch->width;
    bool stays = stayed.cursor.legs_back > found.legs_back &&
                 stayed.offset <= slide(route, stretch, found, point).offset + margin;
    return stays ? stayed.cursor : found;
}

static double fraction_of(const wg_stretch *stretch, const wg_cursor *cursor) {
    return stretch->leg.length > 0 ? lesser(cursor->along / stretch->leg.length, 1) : 0;
}

double wg_cursor_share(const wg_route *route, wg_stretch *stretch, const wg_cursor *cursor) {
    wg_lay_stretch(stretch, route, cursor);
    double fraction = fraction_of(stretch, cursor);
    double fork = cursor->fork_fraction;
    if (!(fork > 0 && fork < 1) || fraction < 0)
        return fraction;
    if (fraction < fork)
        return cursor->fork_share * fraction / fork;
    return 1 - (1 - cursor->fork_share) * (1 - fraction) / (1 - fork);
}

/* The lane of a hairpin that runs the other way is not the racer's, however near it swerves. */
static bool is_oncoming(const wg_route *route, wg_stretch *stretch, const match *now,
                        const match *other, wg_vec3 move) {
    return v3_length(move) < now->offset && v3_dot(direction_at(route, stretch, other), move) < 0 &&
           v3_dot(direction_at(route, stretch, now), move) >= 0;
}

/* Looks along the other branches to the active waypoint. */
static match choose_branch(const wg_route *route, wg_stretch *stretch, match now,
                           wg_leg_query search, wg_vec3 move) {
    wg_lay_stretch(stretch, route, &now.cursor);
    bool on_active = now.cursor.legs_back == 0;
    wg_cursor branch = {.origin = on_active ? now.cursor.origin : now.cursor.choice};
    int32_t count = wg_choices_at(route->course, wg_cursor_index(route, &branch)).count;
    search.limit = now.offset - BRANCH_MARGIN * stretch->width;
    if (search.limit <= 0 || (on_active && count == 1))
        return now;

    double share = wg_cursor_share(route, stretch, &now.cursor);
    double left = stretch->leg.length - now.cursor.along;
    wg_stretch other;
    other.revision = 0;
    match best = now;
    for (; branch.choice < count; branch.choice++) {
        if (on_active && branch.choice == now.cursor.choice)
            continue;
        /* Branches share a beginning or an end. */
        for (int from_end = 0; from_end <= on_active; from_end++) {
            wg_lay_stretch(&other, route, &branch);
            branch.along = from_end ? other.leg.length - left : on_active ? now.cursor.along : 0;
            match found;
            if (!search_leg(route, &other, branch, search, &found) || found.cursor.legs_back ||
                is_oncoming(route, &other, &now, &found, move))
                continue;
            wg_lay_stretch(&other, route, &found.cursor);
            found.cursor.fork_fraction =
                on_active ? greater(fraction_of(&other, &found.cursor), 0) : 0;
            found.cursor.fork_share = on_active ? clamp(share, 0, 1) : 0;
            best = found;
            search.limit = found.offset;
        }
    }
    return best;
}

/* Where the route folds back on itself just ahead, a racer that turns round has taken the turn. */
static match take_fold(const wg_route *route, wg_stretch *stretch, match now, wg_vec3 point,
                       wg_vec3 move) {
    wg_lay_stretch(stretch, route, &now.cursor);
    wg_cursor beyond = now.cursor;
    beyond.along = lesser(beyond.along + FOLD_REACH * stretch->width, stretch->leg.length);
    match found = slide(route, stretch, beyond, point);
    bool fits = found.offset <= now.offset + stretch->width / 100 &&
                found.cursor.along <= stretch->leg.length &&
                v3_dot(direction_at(route, stretch, &found), move) > 0;
    return fits ? found : now;
}

/* Where the route folds back at a waypoint that the racer has taken, a racer that turns round has
 * taken the turn too. */
static match take_fold_at_waypoint(const wg_route *route, wg_stretch *stretch, match now,
                                   wg_vec3 point, wg_vec3 move) {
    wg_lay_stretch(stretch, route, &now.cursor);
    double limit = now.offset + stretch->width;
    wg_cursor beyond = wg_cursor_after(route, &now.cursor);
    beyond.along = stretch->leg.length - now.cursor.along;
    match found = slide(route, stretch, beyond, point);
    bool fits = found.offset <= limit && found.cursor.legs_back == beyond.legs_back &&
                v3_dot(direction_at(route, stretch, &found), move) > v3_length(move) / 2;
    return fits ? found : now;
}

wg_vec3 wg_follow(const wg_route *route, wg_stretch *stretch, wg_cursor *cursor, wg_vec3 from,
                  wg_vec3 to) {
    match now = slide(route, stretch, *cursor, to);
    wg_vec3 move = v3_sub(to, from);
    if (!v3_is_zero(move)) {
        /* The further off the route a racer is, the likelier it is to have cut across. */
        double astray = greater(now.offset / stretch->width, 1);
        wg_leg_query search = {.point = to,
                               .free = 2 * v3_length(move),
                               .charge = JUMP_CHARGE / (astray * astray),
                               .limit = 0.7 * now.offset,
                               .steps = JUMP_STEPS};
        match found;
        if (now.offset > stretch->width / 100 &&
            search_leg(route, stretch, now.cursor, search, &found) &&
            !is_oncoming(route, stretch, &now, &found, move))
            now = found;
        now = choose_branch(route, stretch, now, search, move);
    }
    wg_vec3 direction = direction_at(route, stretch, &now);
    if (v3_dot(direction, move) < 0) {
        now = take_fold(route, stretch, now, to, move);
        if (now.cursor.legs_back == 1)
            now = take_fold_at_waypoint(route, stretch, now, to, move);
        direction = direction_at(route, stretch, &now);
    }
    *cursor = now.cursor;
    return direction;
}

wg_cursor wg_cursor_of(const wg_route *route, wg_stretch *stretch, const wg_node *racer) {
    const wg_standing *standing = &racer->racer->standing;
    if (!route->course->race)
        return wg_find_cursor(route, stretch, standing, wg_node_position(racer));
    if (standing->located && wg_has_leg(route, &standing->cursor))
        return standing->cursor;
    return wg_find_racer(route, stretch, standing, racer->racer->run.last);
}
