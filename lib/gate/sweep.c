/* The space under a face is convex, so a convex body is in it for one stretch of a straight path.
 * The cast finds one moment at which it is, and then bisects for the first. The body keeps the
 * rotation with which it ended, and it is its centre that goes straight. */
#include "gate/sweep.h"

#include "gate/strip_rule.h"

enum {
    MOST_BISECTIONS = 32
};

typedef struct cast {
    const wg_outline *outline;
    const wg_face *face;
    wg_pose start;
    wg_vec3 path;
    wg_passage passage;
    double before, after; /* the fractions between which it entered */
} cast;

static wg_pose pose_at(const cast *sweep, double fraction) {
    return (wg_pose){v3_madd(sweep->start.position, sweep->path, fraction), sweep->start.rotation};
}

static wg_dip dip_at(const cast *sweep, double fraction) {
    return wg_dip_of(sweep->outline, pose_at(sweep, fraction), sweep->face);
}

static bool find_entry(cast *sweep, double depth) {
    double from = sweep->passage.from.low.side, to = sweep->passage.to.low.side;
    wg_portion centered = wg_centered_portion(sweep->face, &sweep->passage);
    const double tries[] = {0, wg_fraction_to_zero(from + 1.25 * depth, to + 1.25 * depth),
                            wg_is_empty(centered) ? 1 : centered.leave, 1};
    int found = from < -depth ? 0 : 1;
    while (found < 4 && !(dip_at(sweep, tries[found]).depth > depth))
        found++;
    if (found == 4)
        return false;
    sweep->after = tries[found];
    sweep->before =
        lesser(wg_fraction_to_zero(from + 0.99 * depth, to + 0.99 * depth), sweep->after);
    double fine = depth / 3 / v3_length(sweep->path);
    for (int i = 0; i < MOST_BISECTIONS && sweep->after - sweep->before > fine; i++) {
        double middle = (sweep->before + sweep->after) / 2;
        *(dip_at(sweep, middle).depth > depth ? &sweep->after : &sweep->before) = middle;
    }
    return true;
}

static wg_vec3 lifted(const wg_face *face, wg_vec3 position, const wg_dip *dip, double rest) {
    return v3_madd(position, face->axes.normal, dip->depth - rest);
}

/* A body that was on the face already, and is pressed into it, keeps sliding along the surface. */
static bool slide(const wg_gates *gates, const cast *sweep, double rest, wg_hit *hit) {
    wg_pose end = pose_at(sweep, 1);
    const wg_face *face = sweep->face;
    double skin = wg_skin(gates, &sweep->outline->size);
    if (face->surface->active)
        face = wg_follow_surface(gates->surfaces, face,
                                 wg_point_on(end, sweep->outline->size.center), skin);
    wg_dip dip = wg_dip_of(sweep->outline, end, face);
    if (!(dip.depth > rest) || !wg_is_centered(face, dip.body.center))
        return false;
    end.position = lifted(face, end.position, &dip, rest);
    dip = wg_dip_of(sweep->outline, end, sweep->face); /* its lowest corner may still be there */
    if (dip.depth > rest + skin / 4) {
        face = sweep->face;
        end.position = lifted(face, end.position, &dip, rest);
    }
    *hit = (wg_hit){face, hit->fraction, end.position, face->axes.normal, false};
    return true;
}

bool wg_flap_is_due(const wg_gates *gates, const wg_body_move *move, const wg_face *face,
                    const wg_passage *passage) {
    if (!face->surface->active)
        return passage->to.center.side < passage->from.center.side &&
               passage->from.center.side > 0 &&
               wg_strip_catches(gates, face->surface->gate, move, passage);
    wg_stance from = {gates, move->rider, move->outline, wg_move_start(move, face->surface),
                      move->placed};
    return wg_holds(&from, face);
}

/* A strip gate's flap has a solid end. A ball that would get behind the flap by way of that end
 * bounces off it. */
static wg_hit hit_end(const cast *sweep, const wg_dip *entry, bool from_beside) {
    wg_portion centered = wg_centered_portion(sweep->face, &sweep->passage);
    wg_spot center = entry->body.center, rim = wg_nearest_on(sweep->face, center);
    if (wg_is_empty(centered) || center.side <= 0)
        return (wg_hit){0};
    wg_spot away = {center.along - rim.along, 0, center.across - rim.across};
    wg_vec3 normal = v3_unit(wg_vector_of(&sweep->face->axes, from_beside ? away : entry->normal));
    return (wg_hit){sweep->face, sweep->before, pose_at(sweep, sweep->before).position, normal,
                    false};
}

/* A body that was above the face a step ago, and whose centre is now in it or has gone through it,
 * lands there even if it came in past the end. */
static wg_hit hit_center(const wg_body_move *move, const wg_face *face, const wg_passage *passage,
                         double deepest, double rest) {
    double from = passage->from.center.side, to = passage->to.center.side;
    double fraction = wg_fraction_to_zero(from, to);
    wg_spot center = wg_spot_between(passage->from.center, passage->to.center, fraction);
    if (from <= 0 || !wg_is_centered(face, center))
        return (wg_hit){0};
    wg_pose pose = {wg_position_for(move, face, center), move->to.rotation};
    wg_dip dip = wg_dip_of(move->outline, pose, face);
    if (!(dip.depth > deepest))
        return (wg_hit){0};
    return (wg_hit){face, fraction, lifted(face, pose.position, &dip, rest), face->axes.normal,
                    false};
}

/* How deep to leave a body that is put back. One that was resting stays as deep as it `was`. Where
 * a veto shows only as a contact that was not offered, the engine must surely find one, though it
 * may move the platform first, or round its edges. So it gets a deeper one after each miss. */
static double resting_depth(const wg_gates *gates, const wg_body_move *move, const wg_face *face,
                            double was) {
    const wg_rider *rider = move->rider;
    const wg_size *size = &move->outline->size;
    double deepest = wg_deepest(gates, size);
    double least = face->surface->active ? wg_skin(gates, size) / 4 : 0;
    if (face->surface->active && gates->bodies->adapter.touches) {
        if (rider->caught && !rider->offered)
            least = deepest * (rider->chances + 1) / (WG_MOST_CHANCES + 2);
        wg_vec3 start = wg_move_start(move, face->surface).position;
        least += v3_length(wg_surface_velocity(face->surface, start)) * gates->step;
    }
    return lesser(greater(rider->caught ? 0 : was, least), 0.99 * deepest);
}

static wg_hit hit_face(const wg_gates *gates, const wg_body_move *move, const wg_face *face,
                       const wg_passage *passage, bool due) {
    const wg_outline *outline = move->outline;
    double skin = wg_skin(gates, &outline->size), deepest = wg_deepest(gates, &outline->size);
    wg_pose start = wg_move_start(move, face->surface);
    wg_vec3 origin = v3_is_zero(outline->size.center)
                         ? start.position
                         : wg_position_for(move, face, passage->from.center);
    cast sweep = {.outline = outline,
                  .face = face,
                  .start = {origin, move->to.rotation},
                  .path = v3_sub(move->to.position, origin),
                  .passage.to = passage->to};
    sweep.passage.from = wg_extent_of(outline, sweep.start, &face->axes);
    bool is_strip = !face->surface->active;
    if (!find_entry(&sweep, skin))
        return (wg_hit){0};

    wg_stance entering = {gates, move->rider, outline, pose_at(&sweep, sweep.before), move->placed};
    if (!is_strip && !(sweep.after > 0 ? wg_holds(&entering, face) : due))
        return (wg_hit){0};
    wg_dip entry = dip_at(&sweep, sweep.after);
    double descent =
        (sweep.passage.from.center.side - sweep.passage.to.center.side) * (1 - sweep.after);
    /* One that was held from the start may have been crushed in past its centre, but a contact that
     * has just begun does not hold one that came up from there. */
    bool is_below = entry.body.center.side <= 0 && (sweep.after > 0 || passage->to.center.side > 0);
    if (is_below || (descent + entry.depth <= deepest && dip_at(&sweep, 1).depth <= deepest))
        return (wg_hit){0};

    double was = wg_dip_of(outline, start, face).depth;
    double rest = resting_depth(gates, move, face, was);
    wg_hit hit = {face, sweep.after,
                  lifted(face, pose_at(&sweep, sweep.after).position, &entry, rest),
                  face->axes.normal, false};
    if (was > -skin && slide(gates, &sweep, rest, &hit))
        return hit;
    bool from_beside = sweep.after > 0 && entry.depth > 4 * skin;
    if (entry.normal.side >= WG_UPRIGHT && !from_beside)
        return hit;
    if (is_strip)
        return hit_end(&sweep, &entry, from_beside);
    return wg_is_centered(face, entry.body.center) ? hit : (wg_hit){0};
}

wg_hit wg_sweep(const wg_gates *gates, const wg_body_move *move, const wg_face *face) {
    const wg_outline *outline = move->outline;
    double skin = wg_skin(gates, &outline->size), deepest = wg_deepest(gates, &outline->size);
    wg_passage passage = {.to = wg_extent_of(outline, wg_pose_of(&move->to), &face->axes)};
    if (passage.to.low.side >= -deepest || !(skin > 0))
        return (wg_hit){0};
    wg_pose start = wg_move_start(move, face->surface);
    passage.from = wg_extent_of(outline, start, &face->axes);
    bool is_strip = !face->surface->active;
    bool due = wg_flap_is_due(gates, move, face, &passage);
    /* One that the face does not hold yet can come in above it only from beyond the surface. */
    wg_stance from = {gates, move->rider, outline, start, move->placed};
    if (!due && (is_strip || passage.from.center.side <= 0 || wg_is_under_center(&from, face)))
        return (wg_hit){0};
    wg_hit hit = hit_face(gates, move, face, &passage, due);
    return hit.face || !due ? hit
                            : hit_center(move, face, &passage, deepest, is_strip ? 0 : skin / 4);
}
