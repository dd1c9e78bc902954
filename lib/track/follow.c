#include "track/follow.h"

#include "body/pose.h"

/* A racer jumps along the route only to a place that is nearer by this much for each unit. */
#define JUMP_CHARGE 0.05

/* For one that was placed, this only settles ties. */
#define PLACING_CHARGE 0.001

/* It changes to another leg only if that is nearer by this share of the road's width. */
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
typedef struct fix {
    wg_cursor cursor;
    double offset;
} fix;

/* Moves a cursor that is off an end of its leg on to the next, if it may go there. */
static bool cross_over(const wg_itinerary *plan, wg_road *road, wg_cursor *cursor, bool may_pass) {
    double along = cursor->along;
    if (along < 0 && road->has_before && road->before.length + road->leg.length > 0) {
        *cursor = wg_cursor_before(plan, cursor);
        cursor->along = along + road->before.length;
    } else if (along > road->leg.length && road->has_after && (may_pass || cursor->legs_back > 0)) {
        *cursor = wg_cursor_after(plan, cursor);
        cursor->along = along - road->leg.length;
    } else {
        return false;
    }
    /* A lap backwards leads to the active leg again. */
    if (cursor->legs_back > 1 && cursor->legs_back >= plan->total)
        cursor->legs_back -= plan->total;
    wg_lay_road(road, plan, cursor);
    return true;
}

void wg_walk(const wg_itinerary *plan, wg_road *road, wg_cursor *cursor, double length) {
    wg_lay_road(road, plan, cursor);
    cursor->along = lesser(cursor->along, road->leg.length) + length;
    for (int i = 0; i < MOST_LEGS_WALKED && cross_over(plan, road, cursor, true); i++)
        continue;
}

static fix slide(const wg_itinerary *plan, wg_road *road, wg_cursor cursor, wg_vec3 point) {
    wg_lay_road(road, plan, &cursor);
    for (int i = 0;; i++) {
        wg_beside place = wg_road_level(road, cursor.along, point);
        cursor.along = place.along;
        if (i == MOST_LEGS_BACK || !cross_over(plan, road, &cursor, false))
            return (fix){cursor, place.offset};
    }
}

static wg_vec3 direction_at(const wg_itinerary *plan, wg_road *road, const fix *at) {
    wg_lay_road(road, plan, &at->cursor);
    return wg_road_direction(road, (wg_beside){at->cursor.along, at->offset});
}

/* Searches the leg of `cursor` from its place. False if nothing there is within the limit. */
static bool search_leg(const wg_itinerary *plan, wg_road *road, wg_cursor cursor, wg_search search,
                       fix *found) {
    wg_lay_road(road, plan, &cursor);
    search.from = cursor.along;
    if (!wg_leg_search(&road->leg, search, &cursor.along))
        return false;
    fix level = slide(plan, road, cursor, search.point);
    if (level.offset >= search.limit)
        return false;
    *found = level;
    return true;
}

wg_cursor wg_find_cursor(const wg_itinerary *plan, wg_road *road, const wg_standing *standing,
                         wg_vec3 point) {
    wg_cursor leg = wg_cursor_from(plan, standing->last_choice);
    fix best = slide(plan, road, leg, point);

    /* On a circuit, more than half a lap back is ahead. */
    int64_t behind = plan->circuit ? (plan->total - 1) / 2 + standing->skipped : plan->active;
    for (int i = 0; i <= behind && i < MOST_LEGS_BACK; i++, leg = wg_cursor_before(plan, &leg)) {
        wg_choices choices = wg_choices_at(plan->course, wg_cursor_index(plan, &leg));
        for (int32_t n = 0; n < (i ? 1 : choices.count); n++) {
            wg_cursor branch = leg;
            branch.choice = (leg.choice + n) % choices.count;
            double margin = i ? BRANCH_MARGIN * road->width : 0;
            wg_search search = {.point = point,
                                .charge = PLACING_CHARGE / (1 + road->leg.length / road->width),
                                .limit = 0.99 * best.offset - margin,
                                .steps = PLACING_STEPS};
            if (search.limit > 0)
                search_leg(plan, road, branch, search, &best);
        }
    }
    return best.cursor;
}

static double fraction_of(const wg_road *road, const wg_cursor *cursor) {
    return road->leg.length > 0 ? lesser(cursor->along / road->leg.length, 1) : 0;
}

double wg_cursor_share(const wg_itinerary *plan, wg_road *road, const wg_cursor *cursor) {
    wg_lay_road(road, plan, cursor);
    double fraction = fraction_of(road, cursor);
    double fork = cursor->fork_fraction;
    if (!(fork > 0 && fork < 1) || fraction < 0)
        return fraction;
    if (fraction < fork)
        return cursor->fork_share * fraction / fork;
    return 1 - (1 - cursor->fork_share) * (1 - fraction) / (1 - fork);
}

/* The lane of a hairpin that runs the other way is not the racer's, however near it swerves. */
static bool is_oncoming(const wg_itinerary *plan, wg_road *road, const fix *now, const fix *other,
                        wg_vec3 move) {
    return v3_length(move) < now->offset && v3_dot(direction_at(plan, road, other), move) < 0 &&
           v3_dot(direction_at(plan, road, now), move) >= 0;
}

/* Looks along the other branches to the active waypoint. */
static fix choose_branch(const wg_itinerary *plan, wg_road *road, fix now, wg_search search,
                         wg_vec3 move) {
    wg_lay_road(road, plan, &now.cursor);
    bool on_active = now.cursor.legs_back == 0;
    wg_cursor branch = {.origin = on_active ? now.cursor.origin : now.cursor.choice};
    int32_t count = wg_choices_at(plan->course, wg_cursor_index(plan, &branch)).count;
    search.limit = now.offset - BRANCH_MARGIN * road->width;
    if (search.limit <= 0 || (on_active && count == 1))
        return now;

    double share = wg_cursor_share(plan, road, &now.cursor);
    double left = road->leg.length - now.cursor.along;
    wg_road other;
    other.revision = 0;
    fix best = now;
    for (; branch.choice < count; branch.choice++) {
        if (on_active && branch.choice == now.cursor.choice)
            continue;
        /* Branches share a beginning or an end. */
        for (int from_end = 0; from_end <= on_active; from_end++) {
            wg_lay_road(&other, plan, &branch);
            branch.along = from_end ? other.leg.length - left : on_active ? now.cursor.along : 0;
            fix found;
            if (!search_leg(plan, &other, branch, search, &found) || found.cursor.legs_back ||
                is_oncoming(plan, &other, &now, &found, move))
                continue;
            wg_lay_road(&other, plan, &found.cursor);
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
static fix take_fold(const wg_itinerary *plan, wg_road *road, fix now, wg_vec3 point,
                     wg_vec3 move) {
    wg_lay_road(road, plan, &now.cursor);
    wg_cursor beyond = now.cursor;
    beyond.along = lesser(beyond.along + FOLD_REACH * road->width, road->leg.length);
    fix found = slide(plan, road, beyond, point);
    bool fits = found.offset <= now.offset + road->width / 100 &&
                found.cursor.along <= road->leg.length &&
                v3_dot(direction_at(plan, road, &found), move) > 0;
    return fits ? found : now;
}

/* The same where it folds at a waypoint that the racer has passed, however far short it turns. */
static fix take_fold_at_waypoint(const wg_itinerary *plan, wg_road *road, fix now, wg_vec3 point,
                                 wg_vec3 move) {
    wg_lay_road(road, plan, &now.cursor);
    double limit = now.offset + road->width;
    wg_cursor beyond = wg_cursor_after(plan, &now.cursor);
    beyond.along = road->leg.length - now.cursor.along;
    fix found = slide(plan, road, beyond, point);
    bool fits = found.offset <= limit && found.cursor.legs_back == beyond.legs_back &&
                v3_dot(direction_at(plan, road, &found), move) > v3_length(move) / 2;
    return fits ? found : now;
}

wg_vec3 wg_follow(const wg_itinerary *plan, wg_road *road, wg_cursor *cursor, wg_vec3 from,
                  wg_vec3 to) {
    fix now = slide(plan, road, *cursor, to);
    wg_vec3 move = v3_sub(to, from);
    if (!v3_is_zero(move)) {
        /* The further off the road a racer is, the likelier it is to have cut across. */
        double astray = greater(now.offset / road->width, 1);
        wg_search search = {.point = to,
                            .free = 2 * v3_length(move),
                            .charge = JUMP_CHARGE / (astray * astray),
                            .limit = 0.7 * now.offset,
                            .steps = JUMP_STEPS};
        fix found;
        if (now.offset > road->width / 100 && search_leg(plan, road, now.cursor, search, &found) &&
            !is_oncoming(plan, road, &now, &found, move))
            now = found;
        now = choose_branch(plan, road, now, search, move);
    }
    wg_vec3 direction = direction_at(plan, road, &now);
    if (v3_dot(direction, move) < 0) {
        now = take_fold(plan, road, now, to, move);
        if (now.cursor.legs_back == 1)
            now = take_fold_at_waypoint(plan, road, now, to, move);
        direction = direction_at(plan, road, &now);
    }
    *cursor = now.cursor;
    return direction;
}

double wg_cursor_distance(const wg_itinerary *plan, wg_road *road, const wg_cursor *cursor) {
    const double *marks = plan->course->marks.items;
    int32_t index = wg_cursor_index(plan, cursor);
    int64_t laps = (plan->active - cursor->legs_back - index) / plan->total;
    double start = index ? marks[index - 1] : 0;
    double share = wg_cursor_share(plan, road, cursor);
    double into_lap = lesser(start + share * (marks[index] - start), marks[index]);
    return (double)laps * marks[plan->total - 1] + into_lap;
}

wg_cursor wg_cursor_of(const wg_itinerary *plan, wg_road *road, const wg_node *racer) {
    const wg_standing *standing = &racer->racer->standing;
    if (plan->course->race && standing->located)
        return standing->cursor;
    return wg_find_cursor(plan, road, standing, wg_node_position(racer));
}

double wg_track_distance(const wg_course *course, const wg_node *racer) {
    const wg_standing *standing = &racer->racer->standing;
    bool finished = has_finished(course, racer);
    if (standing->located && !finished)
        return standing->distance;
    wg_itinerary plan = wg_itinerary_of(course, racer);
    if (!plan.total)
        return 0;
    if (finished)
        return racer->racer->run.lap * course->marks.items[plan.total - 1];
    wg_cursor cursor = wg_cursor_of(&plan, racer->racer->road, racer);
    return wg_cursor_distance(&plan, racer->racer->road, &cursor);
}
