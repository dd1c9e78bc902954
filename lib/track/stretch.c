#include "track/stretch.h"

/* The stretch is smoothed over this many times a point's offset, each way. */
#define SMOOTHING 2.0

/* But over no more than this share of a long leg, or a point far off would see only its ends. */
#define MOST_SMOOTHED (1.0 / 12)

enum {
    MOST_SLIDES = 24
};

static void lay(const wg_route *route, wg_cursor cursor, wg_leg *leg) {
    wg_lay_leg(route, cursor.origin, wg_cursor_waypoint(route, &cursor), leg);
}

static wg_vec3 direction_between(wg_leg *leg, double from, double to, wg_vec3 otherwise) {
    wg_vec3 way = v3_sub(wg_leg_point(leg, to), wg_leg_point(leg, from));
    return v3_is_zero(way) ? otherwise : v3_unit(way);
}

void wg_lay_stretch(wg_stretch *stretch, const wg_route *route, const wg_cursor *cursor) {
    int32_t index = wg_cursor_index(route, cursor);
    if (stretch->revision == route->course->revision && stretch->index == index &&
        stretch->origin == cursor->origin && stretch->choice == cursor->choice &&
        stretch->total == route->total)
        return;
    stretch->revision = route->course->revision;
    stretch->index = index;
    stretch->origin = cursor->origin;
    stretch->choice = cursor->choice;
    stretch->total = route->total;
    stretch->has_before = route->circuit || wg_main_choice(route->course, index - 1);
    stretch->has_after =
        route->circuit || (index + 1 < route->total && wg_main_choice(route->course, index + 1));
    stretch->has_distances = false;

    const wg_node *target = wg_cursor_waypoint(route, cursor);
    stretch->width = wg_half_size_of(target);
    lay(route, *cursor, &stretch->leg);
    if (stretch->has_before)
        lay(route, wg_cursor_before(route, cursor), &stretch->before);
    if (stretch->has_after)
        lay(route, wg_cursor_after(route, cursor), &stretch->after);

    wg_vec3 facing = wg_facing_of(target);
    wg_leg *first = stretch->has_before ? &stretch->before : &stretch->leg;
    wg_leg *last = stretch->has_after ? &stretch->after : &stretch->leg;
    double end = lesser(stretch->width, last->length / 16);
    stretch->first_direction =
        direction_between(first, 0, lesser(stretch->width, first->length / 16), facing);
    stretch->last_direction =
        !stretch->has_after && is_flat(target)
            ? facing
            : direction_between(last, last->length - end, last->length, facing);
}

wg_vec3 wg_stretch_point(wg_stretch *stretch, double along) {
    wg_leg *leg = &stretch->leg;
    if (along < 0 && stretch->has_before) {
        leg = &stretch->before;
        along += leg->length;
    } else if (along > leg->length && stretch->has_after) {
        along -= leg->length;
        leg = &stretch->after;
    }
    if (along < 0)
        return v3_madd(leg->from, stretch->first_direction, along);
    if (along > leg->length)
        return v3_madd(leg->to, stretch->last_direction, along - leg->length);
    return wg_leg_point(leg, along);
}

wg_vec3 wg_stretch_direction(wg_stretch *stretch, wg_beside place) {
    double reach = greater(SMOOTHING * place.offset, stretch->width / 100);
    return v3_unit(v3_sub(wg_stretch_point(stretch, place.along + reach),
                          wg_stretch_point(stretch, place.along - reach)));
}

/* How much further on the point is than `place`, whose offset this sets. It is measured on the
 * stretch with its corners rounded, and the more so for a point further aside. On a straight that
 * gives the nearest place; at a corner, where the nearest place would stall or jump, it moves on
 * smoothly. */
static double lead_over(wg_stretch *stretch, wg_beside *place, wg_vec3 point) {
    wg_vec3 here = wg_stretch_point(stretch, place->along);
    place->offset = v3_length(v3_sub(point, here));
    double least = stretch->width / 1000;
    wg_vec3 way = v3_unit(v3_sub(wg_stretch_point(stretch, place->along + least), here));
    double reach = clamp(SMOOTHING * v3_length(v3_cross(v3_sub(point, here), way)), least,
                         greater(SMOOTHING * stretch->width, MOST_SMOOTHED * stretch->leg.length));
    wg_vec3 behind = wg_stretch_point(stretch, place->along - reach);
    wg_vec3 ahead = wg_stretch_point(stretch, place->along + reach);
    wg_vec3 smoothed = v3_lerp(here, v3_lerp(behind, ahead, 0.5), 0.5);
    return v3_dot(v3_sub(point, smoothed), v3_sub(ahead, behind)) / (2 * reach);
}

wg_beside wg_stretch_level(wg_stretch *stretch, double along, wg_vec3 point) {
    wg_beside place = {along, 0};
    double lead = lead_over(stretch, &place, point);
    double step = lead;
    double behind = -HUGE_VAL; /* the answer lies between these */
    double ahead = HUGE_VAL;
    double close_enough = 1e-9 * (stretch->width + fabs(along));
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
        lead = lead_over(stretch, &place, point);
        /* The secant's step, but never so long that it could leap a bend. */
        double slope = (earlier - lead) / step;
        step = clamp(lead / greater(slope, 0.05), -place.offset, place.offset);
    }
    return place;
}
