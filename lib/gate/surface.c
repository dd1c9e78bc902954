#include "gate/surface.h"

enum {
    MOST_JOINTS = 256 /* in one walk */
};

bool wg_surfaces_reserve(const wg_context *context, wg_surfaces *set) {
    size_t total = set->by_id.count + 1;
    return wg_live_tree_reserve(context, &set->tree) &&
           wg_map_reserve(context, &set->by_id, total) &&
           wg_map_reserve(context, &set->by_shape, total);
}

void wg_surfaces_add(wg_surfaces *set, wg_surface *surface) {
    wg_map_add(&set->by_id, surface->id, surface);
    if (surface->shape)
        wg_map_add(&set->by_shape, surface->shape, surface);
    set->face_count += surface->face_count;
}

void wg_surfaces_remove(wg_surfaces *set, const wg_surface *surface) {
    wg_live_tree_remove(&set->tree, surface->leaf);
    wg_map_remove(&set->by_id, surface->id, surface);
    if (surface->shape)
        wg_map_remove(&set->by_shape, surface->shape, surface);
    set->face_count -= surface->face_count;
}

void wg_surfaces_free(const wg_context *context, wg_surfaces *set) {
    wg_release(context, set->tree.nodes.items);
    wg_map_free(context, &set->by_id);
    wg_map_free(context, &set->by_shape);
}

bool wg_surface_cover(wg_surfaces *set, wg_surface *surface, const wg_bounds *bounds,
                      double spare) {
    if (surface->leaf && wg_bounds_contain(&set->tree.nodes.items[surface->leaf].bounds, bounds))
        return false;
    wg_bounds roomy = wg_bounds_between(bounds->low, bounds->high, spare);
    if (surface->leaf)
        wg_live_tree_move(&set->tree, surface->leaf, &roomy);
    else
        surface->leaf = wg_live_tree_add(&set->tree, surface, &roomy);
    return true;
}

wg_face_search wg_faces_near(wg_vec3 from, wg_vec3 to, double margin, bool planar) {
    if (planar)
        from.y = to.y = 0;
    return (wg_face_search){.box = wg_bounds_between(from, to, margin)};
}

const wg_face *wg_next_face(const wg_surfaces *sets, wg_face_search *search) {
    while (search->next == search->end) {
        if (search->kind == WG_SURFACE_KINDS)
            return NULL;
        const wg_surface *surface =
            wg_live_tree_next(&sets[search->kind].tree, &search->box, &search->cursor);
        if (!surface) {
            search->kind++;
            search->cursor = 0;
        } else if (surface->active) {
            search->next = surface->faces;
            search->end = surface->faces + surface->face_count;
        }
    }
    return search->next++;
}

static wg_vec3 nearest_point(const wg_face *face, wg_vec3 point) {
    return wg_point_at(&face->axes, wg_nearest_on(face, wg_spot_of(&face->axes, point)));
}

static double distance_to(const wg_face *face, wg_vec3 point) {
    return v3_length(v3_sub(point, nearest_point(face, point)));
}

const wg_face *wg_nearest_face(const wg_surface *surface, wg_vec3 point) {
    const wg_face *best = surface->face_count ? surface->faces : NULL;
    for (size_t i = 1; i < surface->face_count; i++)
        if (distance_to(&surface->faces[i], point) < distance_to(best, point))
            best = &surface->faces[i];
    return best;
}

/* Whether a point of one face is on another. Two rounded faces part at a bend. */
static bool touches(const wg_face *face, wg_vec3 point, const wg_face *other, double tolerance) {
    double bend = v3_length(v3_sub(face->axes.normal, other->axes.normal));
    return bend < 1.8 &&
           distance_to(other, point) <= tolerance + bend * greater(face->radius, other->radius);
}

const wg_face *wg_face_beyond(const wg_surfaces *sets, const wg_face *face, wg_vec3 point,
                              double tolerance) {
    wg_spot spot = wg_spot_of(&face->axes, point);
    wg_spot rim = wg_nearest_on(face, spot);
    wg_vec3 edge = wg_point_at(&face->axes, rim);
    wg_vec3 way = v3_unit(
        wg_vector_of(&face->axes, (wg_spot){spot.along - rim.along, 0, spot.across - rim.across}));
    if (v3_is_zero(way))
        return NULL;
    double reach = 2 * (tolerance + face->radius);
    wg_vec3 probe = v3_madd(edge, way, reach);
    const wg_face *best = NULL;
    double least = INFINITY;
    wg_face_search search = wg_faces_near(edge, edge, reach, isinf(face->width));
    for (const wg_face *other; (other = wg_next_face(sets, &search));) {
        if (other == face || !touches(face, edge, other, tolerance) ||
            v3_dot(v3_sub(nearest_point(other, probe), edge), way) < reach / 16)
            continue;
        double distance = distance_to(other, point);
        if (!best || distance < least || (distance == least && wg_face_before(other, best))) {
            best = other;
            least = distance;
        }
    }
    return best;
}

const wg_face *wg_follow_surface(const wg_surfaces *sets, const wg_face *face, wg_vec3 point,
                                 double tolerance) {
    for (int joints = 0; joints < MOST_JOINTS; joints++) {
        const wg_face *next = wg_face_beyond(sets, face, point, tolerance);
        if (!next || distance_to(next, point) >= distance_to(face, point))
            break;
        face = next;
    }
    return face;
}

bool wg_leads_to(const wg_surfaces *sets, const wg_face *from, const wg_face *to, wg_vec3 point,
                 double tolerance) {
    if (from->surface == to->surface)
        return true;
    wg_vec3 target = nearest_point(to, point);
    return touches(to, target, wg_follow_surface(sets, from, target, tolerance), tolerance);
}
