#include "solids.h"

#include <waygate/internal/vec.h>

enum {
    DIRECTIONS = 64,
    MOST_STRIDES = 4096
};

/* In ball radii. */
#define TOUCH 1.02
#define SINK 0.125 /* how far a path may cut into a wall that it runs along */
#define LEAST_STRIDE 0.03

typedef struct visit {
    wg_world *world;
    solid_visitor *call;
    void *user;
} visit;

static bool is_drain(const wg_world *world, const solid *part) {
    return wg_has_tag(world, part->style->entity, "drain");
}

static bool has_body(wg_world *world, wg_entity entity) {
    wg_physics physics;
    return wg_has_component(world, entity, WG_PHYSICS) &&
           wg_get_physics(world, entity, &physics) == WG_OK && physics.auto_create;
}

static void offer(const visit *tour, solid part) {
    wg_draw_kind kind = part.style->kind;
    bool body = kind == WG_DRAW_BODY || kind == WG_DRAW_BALL || kind == WG_DRAW_SHIP;
    if (kind == WG_DRAW_WALL || kind == WG_DRAW_FLAP ||
        (body && !part.style->guide &&
         (has_body(tour->world, part.style->entity) || is_drain(tour->world, &part))))
        tour->call(tour->user, &part);
}

static void on_box(void *tour, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                   const wg_draw_style *style) {
    offer(tour, (solid){style, center, v3_scale(extent, 0.5), rotation, 0});
}

static void on_circle(void *tour, wg_vec3 center, wg_vec3 normal, double radius,
                      const wg_draw_style *style) {
    (void)normal;
    offer(tour, (solid){style, center, v3(0, 0, 0), QUAT_IDENTITY, radius});
}

/* The side of a capsule. */
static void on_line(void *tour, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    wg_vec3 span = v3_sub(to, from);
    wg_vec3 way = v3_unit(span.x < 0 ? v3_scale(span, -1) : span);
    wg_vec3 turn = v3_unit(v3(1 + way.x, -way.z, way.y)); /* from X onto it, as w, y and z */
    offer(tour, (solid){style, v3_lerp(from, to, 0.5), v3(v3_length(span) / 2, 0, 0),
                        (wg_quat){0, turn.y, turn.z, turn.x}, 0});
}

void solids_visit(wg_world *world, wg_entity only, solid_visitor *call, void *user) {
    visit tour = {world, call, user};
    wg_canvas canvas = {
        .size = sizeof canvas, .user = &tour, .line = on_line, .circle = on_circle, .box = on_box};
    if (only == WG_NO_ENTITY)
        wg_draw(world, &canvas);
    else
        wg_draw_entity(world, only, &canvas);
}

static wg_vec3 point_of(const solid *part, double x, double y, double z) {
    wg_vec3 local = v3(x * part->half.x, y * part->half.y, z * part->half.z);
    return v3_add(part->center, quat_rotate(part->rotation, local));
}

wg_vec3 solid_corner(const solid *part, int corner) {
    /* The face that shows most of itself from above. */
    wg_vec3 up = quat_rotate(quat_inverse(part->rotation), v3(0, 1, 0));
    wg_vec3 half = part->half;
    wg_vec3 shown = v3(fabs(up.x) * half.y * half.z, fabs(up.y) * half.x * half.z,
                       fabs(up.z) * half.x * half.y);
    double a = corner < 2 ? -1 : 1;
    double b = corner % 3 == 0 ? -1 : 1;
    if (shown.y >= shown.x && shown.y >= shown.z)
        return point_of(part, a, 0, b);
    return shown.x > shown.z ? point_of(part, 0, a, b) : point_of(part, a, b, 0);
}

static void grow(void *user, const solid *part) {
    bounds *box = user;
    double r = part->radius;
    for (int i = 0; i < 8; i++) {
        wg_vec3 at = point_of(part, i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        box->low = v3(lesser(box->low.x, at.x - r), lesser(box->low.y, at.y - r),
                      lesser(box->low.z, at.z - r));
        box->high = v3(greater(box->high.x, at.x + r), greater(box->high.y, at.y + r),
                       greater(box->high.z, at.z + r));
    }
}

bounds solids_bounds(wg_world *world, wg_entity only) {
    bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    solids_visit(world, only, grow, &box);
    return box;
}

static double distance_to(const solid *part, wg_vec3 point, bool planar) {
    wg_vec3 offset = v3_sub(point, part->center);
    offset.y = planar ? 0 : offset.y;
    wg_vec3 at = quat_rotate(quat_inverse(part->rotation), offset);
    return v3_length(v3(greater(fabs(at.x) - part->half.x, 0),
                        greater(fabs(at.y) - part->half.y, 0),
                        greater(fabs(at.z) - part->half.z, 0))) -
           part->radius;
}

static bool is_obstacle(const ball_view *sight, const solid *part) {
    return part->style->entity != sight->ball &&
           (part->style->kind != WG_DRAW_FLAP || part->style->solid);
}

/* A floor is under the point, and not beside it. A flap counts even while it is open. */
static bool stands_beside(const ball_view *sight, const solid *part, wg_vec3 point) {
    return part->style->entity != sight->ball &&
           (part->style->kind != WG_DRAW_BODY || distance_to(part, point, true) > 0);
}

typedef struct distance_query {
    const ball_view *sight;
    wg_vec3 point;
    double least;
} distance_query;

static void measure(void *user, const solid *part) {
    distance_query *query = user;
    query->least = lesser(query->least, distance_to(part, query->point, query->sight->planar));
}

double solids_distance(const ball_view *sight, wg_entity entity, wg_vec3 point) {
    distance_query query = {sight, point, INFINITY};
    solids_visit(sight->world, entity, measure, &query);
    return query.least;
}

typedef struct sweep {
    const ball_view *sight;
    flight path;
    double radius;
    double to_drain, to_other; /* seconds */
} sweep;

static double time_to_come_within(const sweep *query, const solid *part, double range) {
    flight path = query->path;
    double speed = v3_length(path.velocity) + v3_length(path.gravity) * path.seconds;
    double least = greater(LEAST_STRIDE * query->radius, speed * path.seconds / MOST_STRIDES);
    for (double time = 0; time <= path.seconds;) {
        wg_vec3 at = v3_madd(path.start, v3_madd(path.velocity, path.gravity, time / 2), time);
        double gap = distance_to(part, at, query->sight->planar) - range;
        if (gap <= 0)
            return time;
        if (speed == 0)
            break;
        time += greater(gap, least) / speed;
    }
    return INFINITY;
}

static void sweep_past(void *user, const solid *part) {
    sweep *query = user;
    const ball_view *sight = query->sight;
    if (!is_obstacle(sight, part))
        return;
    if (is_drain(sight->world, part)) {
        query->to_drain =
            lesser(query->to_drain, time_to_come_within(query, part, TOUCH * query->radius));
        return;
    }
    double now = distance_to(part, query->path.start, sight->planar);
    double range = lesser(now, query->radius) - SINK * query->radius;
    query->to_other = lesser(query->to_other, time_to_come_within(query, part, range));
}

bool solids_drain_first(const ball_view *sight, flight path) {
    sweep query = {sight, path, sight->radius, INFINITY, INFINITY};
    solids_visit(sight->world, WG_NO_ENTITY, sweep_past, &query);
    return query.to_drain < query.to_other;
}

bool solids_between(const ball_view *sight, wg_vec3 from, wg_vec3 to) {
    flight path = {.start = from, .velocity = v3_sub(to, from), .seconds = 1};
    sweep query = {sight, path, sight->radius / 4, INFINITY, INFINITY};
    solids_visit(sight->world, WG_NO_ENTITY, sweep_past, &query);
    return lesser(query.to_drain, query.to_other) < INFINITY;
}

/* A flap goes by its gate's name. */
static wg_entity owner_of(const ball_view *sight, const solid *part) {
    wg_entity gate = wg_entity_parent(sight->world, part->style->entity);
    return gate == WG_NO_ENTITY ? part->style->entity : gate;
}

static void add_once(wg_entity entity, wg_entity *list, size_t *count, size_t capacity) {
    for (size_t i = 0; i < *count; i++) {
        if (list[i] == entity)
            return;
    }
    if (*count < capacity)
        list[(*count)++] = entity;
}

typedef struct horizon {
    const ball_view *sight;
    wg_vec3 point;
    wg_entity nearest[DIRECTIONS];
    double distance[DIRECTIONS];
} horizon;

static void cover(void *user, const solid *part) {
    horizon *around = user;
    if (!stands_beside(around->sight, part, around->point))
        return;
    wg_vec3 way = v3_sub(part->center, around->point);
    double right = asin(lesser(part->radius / hypot(way.x, way.z), 1));
    double left = -right;
    for (int corner = 0; corner < 4 && part->radius == 0; corner++) {
        wg_vec3 to = v3_sub(solid_corner(part, corner), around->point);
        double angle = atan2(way.x * to.z - way.z * to.x, way.x * to.x + way.z * to.z);
        left = lesser(left, angle);
        right = greater(right, angle);
    }
    double middle = atan2(way.z, way.x) + 4 * WG_PI;
    double step = 2 * WG_PI / DIRECTIONS;
    double distance = distance_to(part, around->point, true);
    for (int i = (int)ceil((middle + left) / step); i * step <= middle + right; i++) {
        int direction = i % DIRECTIONS;
        if (around->nearest[direction] == WG_NO_ENTITY || distance < around->distance[direction]) {
            around->nearest[direction] = owner_of(around->sight, part);
            around->distance[direction] = distance;
        }
    }
}

double solids_enclosure(const ball_view *sight, wg_vec3 point) {
    horizon around = {.sight = sight, .point = point};
    solids_visit(sight->world, WG_NO_ENTITY, cover, &around);
    int count = 0;
    for (int i = 0; i < DIRECTIONS; i++)
        count += around.nearest[i] != WG_NO_ENTITY;
    return (double)count / DIRECTIONS;
}

size_t solids_at_hole(const ball_view *sight, wg_vec3 point, wg_entity *edges, size_t capacity) {
    horizon around = {.sight = sight, .point = point};
    solids_visit(sight->world, WG_NO_ENTITY, cover, &around);
    size_t count = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        wg_entity here = around.nearest[i];
        wg_entity next = around.nearest[(i + 1) % DIRECTIONS];
        if ((here == WG_NO_ENTITY) != (next == WG_NO_ENTITY))
            add_once(here == WG_NO_ENTITY ? next : here, edges, &count, capacity);
    }
    return count;
}

typedef struct neighbours {
    const ball_view *sight;
    wg_vec3 point;
    double least;
    wg_entity *found;
    size_t count, capacity;
} neighbours;

static void find_nearest(void *user, const solid *part) {
    neighbours *near_by = user;
    if (stands_beside(near_by->sight, part, near_by->point))
        near_by->least = lesser(near_by->least, distance_to(part, near_by->point, true));
}

static void gather(void *user, const solid *part) {
    neighbours *near_by = user;
    const ball_view *sight = near_by->sight;
    double distance = distance_to(part, near_by->point, true);
    if (stands_beside(sight, part, near_by->point) && distance <= near_by->least + sight->radius)
        add_once(owner_of(sight, part), near_by->found, &near_by->count, near_by->capacity);
}

size_t solids_near(const ball_view *sight, wg_vec3 point, wg_entity *nearest, size_t capacity) {
    neighbours near_by = {sight, point, INFINITY, nearest, 0, capacity};
    solids_visit(sight->world, WG_NO_ENTITY, find_nearest, &near_by);
    solids_visit(sight->world, WG_NO_ENTITY, gather, &near_by);
    return near_by.count;
}
