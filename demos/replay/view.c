#include "view.h"

#include <waygate/internal/vec.h>

#define TRACK_PITCH 0.75

/* Through each point of a small cubic lattice; zero for the one at its centre. */
static wg_vec3 direction_of(int index) {
    int middle = OUTLINE_SIDE / 2;
    int x = index % OUTLINE_SIDE - middle;
    int y = index / OUTLINE_SIDE % OUTLINE_SIDE - middle;
    int z = index / (OUTLINE_SIDE * OUTLINE_SIDE) - middle;
    return v3(x, y, z);
}

static void hold(view *sight, wg_vec3 center, double radius) {
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        wg_vec3 direction = direction_of(i);
        wg_vec3 point = radius > 0 ? v3_madd(center, v3_unit(direction), radius) : center;
        if (sight->empty || v3_dot(v3_sub(point, sight->outline[i]), direction) > 0)
            sight->outline[i] = point;
    }
    sight->empty = false;
}

static void hold_model(view *sight, const model *item) {
    if (item->kind != WG_DRAW_WALL) {
        hold(sight, item->path.count ? path_position(&item->path, 0) : item->origin,
             item->size / 2);
        return;
    }
    for (size_t i = 0; i < item->shape_count; i++) {
        const shape *box = &item->shapes[i];
        for (int corner = 0; corner < 8; corner++)
            hold(sight,
                 box_corner(v3_add(item->origin, box->at), box->rotation, box->vector, corner), 0);
    }
}

void view_span(const view *sight, wg_vec3 axis, double *low, double *high) {
    *low = *high = v3_dot(sight->outline[0], axis);
    for (int i = 1; i < OUTLINE_POINTS; i++) {
        *low = lesser(*low, v3_dot(sight->outline[i], axis));
        *high = greater(*high, v3_dot(sight->outline[i], axis));
    }
}

static void measure(view *sight) {
    view_span(sight, v3(1, 0, 0), &sight->low.x, &sight->high.x);
    view_span(sight, v3(0, 1, 0), &sight->low.y, &sight->high.y);
    view_span(sight, v3(0, 0, 1), &sight->low.z, &sight->high.z);
}

/* Neither a vast floor nor a ball that falls for ever may shrink the level to a dot. */
static void trace_outline(view *sight, const replay *recording, bool has_level) {
    const models *scene = &recording->scene;
    for (size_t i = 0; i < scene->count; i++)
        if (!has_level || scene->items[i].kind != WG_DRAW_BODY || scene->items[i].carries)
            hold_model(sight, &scene->items[i]);
    for (size_t i = 0; i < recording->legs.count; i++)
        for (size_t point = 0; point < recording->legs.legs[i].point_count; point++)
            hold(sight, recording->legs.legs[i].points[point], 0);
    measure(sight);
    wg_vec3 center = v3_lerp(sight->low, sight->high, 0.5);
    double reach = (sight->table ? 0.5 : 1.5) * v3_length(v3_sub(sight->high, sight->low));
    for (size_t i = 0; i < scene->count; i++) {
        const path *curve = &scene->items[i].path;
        if (scene->items[i].kind == WG_DRAW_BODY && !path_moves(curve))
            continue;
        double radius = model_is_gate(&scene->items[i]) ? scene->items[i].size / 2 : 0;
        for (size_t key = 0; key < curve->count; key++)
            if (!has_level || v3_length(v3_sub(path_position(curve, key), center)) < reach)
                hold(sight, path_position(curve, key), radius);
    }
    measure(sight);
}

static wg_vec3 from_y_up(const view *sight, wg_vec3 axis) {
    return sight->z_up ? v3(axis.x, -axis.z, axis.y) : axis;
}

/* Turns the view, and returns how high a picture must be to hold the run. */
static double turn(view *sight, double yaw, double aspect) {
    double level = cos(sight->pitch);
    sight->yaw = yaw;
    sight->right = from_y_up(sight, v3(cos(yaw), 0, -sin(yaw)));
    sight->back = from_y_up(sight, v3(sin(yaw) * level, sin(sight->pitch), cos(yaw) * level));
    sight->up = v3_cross(sight->back, sight->right);
    wg_vec3 low;
    wg_vec3 high;
    view_span(sight, sight->right, &low.x, &high.x);
    view_span(sight, sight->up, &low.y, &high.y);
    return greater((high.x - low.x) / aspect, high.y - low.y);
}

/* A scene does not say which way is up, but its gravity or its gates may. Failing those, a course
 * is flattest that way. A gate's up is +Y unless it is given, so only a gate with Z up tells. */
static bool is_z_up(const replay *recording, wg_vec3 extent) {
    wg_vec3 gravity = wg_gravity(recording->world);
    if (!v3_is_zero(gravity))
        return fabs(gravity.z) > fabs(gravity.y);
    int votes = 0;
    for (size_t i = 0; i < recording->scene.count; i++) {
        const model *item = &recording->scene.items[i];
        wg_waypoint gate = wg_waypoint_default();
        if (item->kind != WG_DRAW_WAYPOINT ||
            wg_get_waypoint(recording->world, item->entity, &gate) != WG_OK)
            continue;
        if (fabs(gate.up.z) > fabs(gate.up.y))
            votes++;
        else if (gate.shape == WG_WAYPOINT_RECT || gate.shape == WG_WAYPOINT_POLYGON)
            votes--;
    }
    return votes > 0 || extent.z < 0.6 * lesser(extent.x, extent.y);
}

static double round_length(double length) {
    double power = pow(10, floor(log10(length)));
    double share = length / power;
    return power * (share < 1.5 ? 1 : share < 3.5 ? 2 : share < 7.5 ? 5 : 10);
}

/* The sum of the ways in which bodies pass the game's own platforms. Zero if it has none. A
 * platform's first guide is the shaft of its arrow, and only in three dimensions is it a box. */
static wg_vec3 platforms_up(const models *scene, bool *flat) {
    wg_vec3 up = V3_ZERO;
    for (const model *item = scene->items; item < scene->items + scene->count; item++) {
        const shape *shaft = item->shapes;
        if (item->kind != WG_DRAW_GATE || item->entity != WG_NO_ENTITY)
            continue;
        while (!shaft->guide && shaft + 1 < item->shapes + item->shape_count)
            shaft++;
        *flat = item->shapes->type != WG_MODEL_BOX;
        up = v3_add(
            up, quat_rotate(model_end_rotation(item), v3_unit(v3_sub(shaft->vector, shaft->at))));
    }
    return up;
}

void view_choose(view *sight, const replay *recording, double aspect) {
    const models *scene = &recording->scene;
    unsigned kinds = 0;
    for (size_t i = 0; i < scene->count; i++)
        kinds |= 1U << scene->items[i].kind;
    bool track = kinds & 1U << WG_DRAW_WAYPOINT;
    bool walled = kinds & (1U << WG_DRAW_WALL | 1U << WG_DRAW_GATE);
    bool side_on = false;
    wg_vec3 up = platforms_up(scene, &side_on);
    bool table = v3_is_zero(up) ? !track && (walled || !(kinds & 1U << WG_DRAW_SHIP)) : side_on;
    *sight = (view){.table = table || side_on, .side_on = side_on, .empty = true};
    trace_outline(sight, recording, track || walled);

    wg_vec3 extent = v3_sub(sight->high, sight->low);
    sight->z_up = !sight->table && (walled ? fabs(up.z) > fabs(up.y) : is_z_up(recording, extent));
    double longest = greater(greater(extent.x, extent.y), greater(extent.z, 1e-3));
    sight->cell = round_length(longest / (sight->table ? 30 : 14));
    sight->pitch = sight->table ? WG_PI / 2 : TRACK_PITCH;
    if (side_on && up.z > 0) /* from above, +Z is down the picture */
        sight->pitch = -WG_PI / 2;

    /* A table lies on its side only if that shows it much larger. */
    double best_yaw = sight->table ? 0 : WG_PI / 24;
    double best = turn(sight, best_yaw, aspect);
    if (sight->table && !side_on && turn(sight, -WG_PI / 2, aspect) < 0.55 * best)
        best_yaw = -WG_PI / 2;
    for (int i = 1; !sight->table && i < 12; i++) {
        double height = turn(sight, (i + 0.5) * WG_PI / 12, aspect);
        if (height < best) {
            best = height;
            best_yaw = sight->yaw;
        }
    }
    turn(sight, best_yaw, aspect);
}
