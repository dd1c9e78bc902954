#include "track/road.h"

/* The road is smoothed over this many times a point's offset, each way. */
#define SMOOTHING 2.0

/* But over no more than this share of a long leg, or a point far off would see only its ends. */
#define MOST_SMOOTHED (1.0 / 12)

enum {
    MOST_SLIDES = 24
};

wg_itinerary wg_itinerary_of(const wg_course *course, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    int32_t total = waypoints_in_lap(course, track);
    if (total > course->unbroken)
        total = course->unbroken;
    int32_t index = track->current_index < total ? track->current_index : total - 1;
    int64_t active = (int64_t)(racer->racer->run.lap - 1) * total + index;
    return (wg_itinerary){course, total, course->circuit ? total : 0,
                          is_flying_in(course, racer) ? -1 : active};
}

int32_t wg_cursor_index(const wg_itinerary *plan, const wg_cursor *cursor) {
    int32_t index = (int32_t)((plan->active - cursor->legs_back) % plan->total);
    return index < 0 ? index + plan->total : index;
}

static wg_cursor cursor_at(const wg_itinerary *plan, int32_t legs_back, int32_t origin) {
    wg_cursor cursor = {.legs_back = legs_back, .origin = origin};
    int32_t index = wg_cursor_index(plan, &cursor);
    cursor.choice = wg_usual_choice(wg_origins_of(plan->course, plan->circuit, index), origin,
                                    wg_choices_at(plan->course, index));
    return cursor;
}

wg_cursor wg_cursor_from(const wg_itinerary *plan, int32_t origin) {
    return cursor_at(plan, 0, origin);
}

wg_cursor wg_cursor_after(const wg_itinerary *plan, const wg_cursor *cursor) {
    return cursor_at(plan, cursor->legs_back - 1, cursor->choice);
}

static const wg_node *target_of(const wg_itinerary *plan, const wg_cursor *cursor) {
    return wg_choice(wg_choices_at(plan->course, wg_cursor_index(plan, cursor)), cursor->choice);
}

wg_cursor wg_cursor_before(const wg_itinerary *plan, const wg_cursor *cursor) {
    wg_cursor before = {.legs_back = cursor->legs_back + 1, .choice = cursor->origin};
    wg_choices origins = wg_origins_of(plan->course, plan->circuit, wg_cursor_index(plan, &before));
    before.origin = wg_usual_origin(origins, target_of(plan, &before));
    return before;
}

static void lay(const wg_itinerary *plan, wg_cursor cursor, wg_leg *leg) {
    wg_lay_leg(plan->course, plan->circuit, cursor.origin, target_of(plan, &cursor), leg);
}

static wg_vec3 direction_between(wg_leg *leg, double from, double to, wg_vec3 otherwise) {
    wg_vec3 way = v3_sub(wg_leg_point(leg, to), wg_leg_point(leg, from));
    return v3_is_zero(way) ? otherwise : v3_unit(way);
}

void wg_lay_road(wg_road *road, const wg_itinerary *plan, const wg_cursor *cursor) {
    int32_t index = wg_cursor_index(plan, cursor);
    if (road->revision == plan->course->revision && road->index == index &&
        road->origin == cursor->origin && road->choice == cursor->choice &&
        road->total == plan->total)
        return;
    road->revision = plan->course->revision;
    road->index = index;
    road->origin = cursor->origin;
    road->choice = cursor->choice;
    road->total = plan->total;
    road->has_before = plan->circuit || index > 0;
    road->has_after = plan->circuit || index + 1 < plan->total;

    const wg_node *target = target_of(plan, cursor);
    road->width = wg_half_size_of(target);
    lay(plan, *cursor, &road->leg);
    if (road->has_before)
        lay(plan, wg_cursor_before(plan, cursor), &road->before);
    if (road->has_after)
        lay(plan, wg_cursor_after(plan, cursor), &road->after);

    wg_vec3 facing = wg_facing_of(target);
    wg_leg *first = road->has_before ? &road->before : &road->leg;
    wg_leg *last = road->has_after ? &road->after : &road->leg;
    double end = lesser(road->width, last->length / 16);
    road->first_direction =
        direction_between(first, 0, lesser(road->width, first->length / 16), facing);
    road->last_direction = !road->has_after && is_flat(target)
                               ? facing
                               : direction_between(last, last->length - end, last->length, facing);
}

wg_vec3 wg_road_point(wg_road *road, double along) {
    wg_leg *leg = &road->leg;
    if (along < 0 && road->has_before) {
        leg = &road->before;
        along += leg->length;
    } else if (along > leg->length && road->has_after) {
        along -= leg->length;
        leg = &road->after;
    }
    if (along < 0)
        return v3_madd(leg->from, road->first_direction, along);
    if (along > leg->length)
        return v3_madd(leg->to, road->last_direction, along - leg->length);
    return wg_leg_point(leg, along);
}

wg_vec3 wg_road_direction(wg_road *road, wg_beside place) {
    double reach = greater(SMOOTHING * place.offset, road->width / 100);
    return v3_unit(
        v3_sub(wg_road_point(road, place.along + reach), wg_road_point(road, place.along - reach)));
}

/* How much further on the point is than `place`, whose offset this sets. It is measured on the road
 * with its corners rounded, and the more so for a point further aside. On a straight that gives the
 * nearest place; at a corner, where the nearest place would stall or jump, it moves on smoothly. */
static double lead_over(wg_road *road, wg_beside *place, wg_vec3 point) {
    wg_vec3 here = wg_road_point(road, place->along);
    place->offset = v3_length(v3_sub(point, here));
    double least = road->width / 1000;
    wg_vec3 way = v3_unit(v3_sub(wg_road_point(road, place->along + least), here));
    double reach = clamp(SMOOTHING * v3_length(v3_cross(v3_sub(point, here), way)), least,
                         greater(SMOOTHING * road->width, MOST_SMOOTHED * road->leg.length));
    wg_vec3 behind = wg_road_point(road, place->along - reach);
    wg_vec3 ahead = wg_road_point(road, place->along + reach);
    wg_vec3 smoothed = v3_lerp(here, v3_lerp(behind, ahead, 0.5), 0.5);
    return v3_dot(v3_sub(point, smoothed), v3_sub(ahead, behind)) / (2 * reach);
}

wg_beside wg_road_level(wg_road *road, double along, wg_vec3 point) {
    wg_beside place = {along, 0};
    double lead = lead_over(road, &place, point);
    double step = lead;
    double behind = -HUGE_VAL; /* the answer lies between these */
    double ahead = HUGE_VAL;
    double close_enough = 1e-9 * (road->width + fabs(along));
    for (int i = 0; i < MOST_SLIDES && fabs(lead) > close_enough; i++) {
        *(lead > 0 ? &behind : &ahead) = place.along;
        double next = place.along + step;
        if (!(next > behind && next < ahead))
            next = (behind + ahead) / 2;
        if (!isfinite(next))
            break;
        step = next - place.along;
        place.along = next;
        double earlier = lead;
        lead = lead_over(road, &place, point);
        /* The secant's step, but never so long that it could leap a bend. */
        double slope = (earlier - lead) / step;
        step = clamp(lead / greater(slope, 0.05), -place.offset, place.offset);
    }
    return place;
}
