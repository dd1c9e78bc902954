#include "track/leg.h"

static wg_polyline middle_of(const wg_leg *leg) {
    return leg->via.count ? leg->via
                          : (wg_polyline){leg->curve, leg->curve_lengths, leg->curve_count};
}

static bool is_at_most(const void *length, const void *along) {
    return *(const double *)length <= *(const double *)along;
}

/* The last point at or before `along`, which is less than the whole length. It guesses from the
 * latest answer before it searches, so a long or dense line seldom costs more. */
static size_t find_segment(wg_polyline line, size_t latest, double density, double along) {
    size_t last = line.count - 1;
    size_t low = latest;
    for (int guesses = 0; guesses < 3; guesses++) {
        if (line.lengths[low] <= along && along < line.lengths[low + 1])
            return low;
        double guess = (double)low + (along - line.lengths[low]) * density;
        low = (uint32_t)clamp(guess, 0, (double)(last - 1));
    }
    return wg_search(line.lengths, line.count, sizeof along, &along, is_at_most) - 1;
}

static wg_vec3 towards(wg_vec3 from, wg_vec3 to, double along, double length) {
    return along < length ? v3_lerp(from, to, along / length) : to;
}

/* Past the middle's end it gives the last point. */
static wg_vec3 middle_point(wg_leg *leg, wg_polyline line, double along) {
    if (along >= line.lengths[line.count - 1])
        return line.points[line.count - 1];
    size_t i = leg->segment = find_segment(line, leg->segment, leg->density, along);
    return towards(line.points[i], line.points[i + 1], along - line.lengths[i],
                   line.lengths[i + 1] - line.lengths[i]);
}

static void join(wg_leg *leg, wg_vec3 from, wg_polyline via, double unused, wg_vec3 to) {
    leg->from = from;
    leg->to = to;
    leg->via = via;
    leg->segment = 0;
    wg_polyline line = middle_of(leg);
    double whole = line.lengths[line.count - 1];
    leg->density = whole > 0 ? (double)(line.count - 1) / whole : 0;
    leg->unused = clamp(unused, 0, whole);
    leg->entry = middle_point(leg, line, leg->unused);
    leg->lead_in = v3_length(v3_sub(leg->entry, from));
    leg->length =
        leg->lead_in + (whole - leg->unused) + v3_length(v3_sub(to, line.points[line.count - 1]));
}

void wg_leg_via(wg_leg *leg, wg_vec3 from, wg_polyline via, double unused, wg_vec3 to) {
    join(leg, from, via, unused, to);
}

void wg_leg_straight(wg_leg *leg, wg_vec3 from, wg_vec3 to) {
    leg->curve_count = 1;
    leg->curve[0] = from;
    leg->curve_lengths[0] = 0;
    join(leg, from, (wg_polyline){0}, 0, to);
}

/* A cubic's tangent, as long as makes it follow a circle of up to half a turn. */
static wg_vec3 tangent(wg_vec3 direction, wg_vec3 chord) {
    double cosine = greater(v3_dot(v3_unit(direction), v3_unit(chord)), 0);
    wg_vec3 round = v3_scale(direction, 2 * v3_length(chord) / (1 + cosine));
    return v3_madd(round, chord, 1 - v3_length(direction));
}

void wg_leg_curved(wg_leg *leg, wg_vec3 from, wg_vec3 leaving, wg_vec3 to, wg_vec3 arriving) {
    wg_vec3 chord = v3_sub(to, from);
    wg_vec3 out = tangent(leaving, chord);
    wg_vec3 in = tangent(arriving, chord);
    leg->curve_count = WG_CURVE_POINTS;
    for (int i = 0; i < WG_CURVE_POINTS; i++) {
        double t = (double)(i + 1) / (WG_CURVE_POINTS + 1);
        wg_vec3 bend = v3_scale(v3_madd(v3_scale(out, 1 - t), in, -t), t * (1 - t));
        leg->curve[i] = v3_add(from, v3_madd(bend, chord, t * t * (3 - 2 * t)));
        leg->curve_lengths[i] =
            i ? leg->curve_lengths[i - 1] + v3_length(v3_sub(leg->curve[i], leg->curve[i - 1])) : 0;
    }
    join(leg, from, (wg_polyline){0}, 0, to);
}

wg_vec3 wg_leg_point(wg_leg *leg, double along) {
    if (along <= leg->lead_in)
        return towards(leg->from, leg->entry, greater(along, 0), leg->lead_in);
    wg_polyline line = middle_of(leg);
    double whole = line.lengths[line.count - 1];
    double inner = along - leg->lead_in + leg->unused;
    if (inner < whole)
        return middle_point(leg, line, inner);
    return towards(line.points[line.count - 1], leg->to, inner - whole,
                   leg->length - leg->lead_in - (whole - leg->unused));
}

size_t wg_leg_corners(const wg_leg *leg, size_t first, wg_vec3 *corners, size_t capacity) {
    wg_polyline line = middle_of(leg);
    double whole = line.lengths[line.count - 1];
    size_t next =
        leg->unused < whole ? find_segment(line, 0, leg->density, leg->unused) + 1 : line.count;
    size_t before = leg->lead_in > 0 ? 2 : 1;
    size_t after = !v3_equal(leg->to, line.points[line.count - 1]);
    size_t count = before + line.count - next + after;
    for (size_t i = first; i < count && i - first < capacity; i++)
        corners[i - first] = i < before          ? (i ? leg->entry : leg->from)
                             : i < count - after ? line.points[next + i - before]
                                                 : leg->to;
    return count;
}

bool wg_leg_search(wg_leg *leg, wg_leg_query search, double *along) {
    double start = clamp(search.from, 0, leg->length);
    double best = search.limit;
    for (int way = -1; way <= 1; way += 2) {
        double room = way < 0 ? start : leg->length - start;
        double reach = lesser(room, search.free + best / search.charge);
        for (double gone = 0;;) {
            double at = start + way * gone;
            double cost = v3_length(v3_sub(wg_leg_point(leg, at), search.point)) +
                          search.charge * greater(fabs(at - search.from) - search.free, 0);
            if (cost < best) {
                best = cost;
                *along = at;
            }
            /* Going a unit along the leg brings it at most a unit nearer, so the search can leap
             * over parts that cannot win. */
            double step = greater(greater(cost - best, best / 2), reach / search.steps);
            if (!(gone + step > gone && gone < reach))
                break;
            gone = lesser(gone + step, reach);
        }
    }
    return best < search.limit;
}
