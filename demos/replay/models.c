#include "models.h"

#include <stdlib.h>
#include <string.h>
#include <waygate/internal/vec.h>

/* Paths start out true to this share of their model's size. */
#define PRECISION 0.005

static bool open_model(models *all, const wg_draw_style *style) {
    const model *last = all->count ? &all->items[all->count - 1] : NULL;
    if (last && last->style.entity == style->entity && last->style.kind == style->kind)
        return true;
    model *items = with_room(all->items, all->count, &all->capacity, sizeof *items);
    if (!items)
        return false;
    all->items = items;
    items[all->count++] =
        (model){.style = *style, .first_shape = all->shape_count, .rotation = QUAT_IDENTITY};
    return true;
}

static void add_shape(models *all, const wg_draw_style *style, shape part) {
    shape *shapes = with_room(all->shapes, all->shape_count, &all->shape_capacity, sizeof *shapes);
    if (shapes)
        all->shapes = shapes;
    if (!shapes || !open_model(all, style)) {
        all->failed = true;
        return;
    }
    part.guide = style->guide;
    shapes[all->shape_count++] = part;
    all->items[all->count - 1].shape_count++;
}

static void add_line(void *all, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    models *scene = all;
    if (!style->route)
        add_shape(scene, style, (shape){.type = SHAPE_LINE, .at = from, .vector = to});
    else if (open_model(scene, style))
        scene->items[scene->count - 1].routed = true;
    else
        scene->failed = true;
}

static void add_circle(void *all, wg_vec3 center, wg_vec3 normal, double radius,
                       const wg_draw_style *style) {
    add_shape(all, style,
              (shape){.type = SHAPE_CIRCLE, .at = center, .vector = normal, .radius = radius});
}

static void add_box(void *all, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                    const wg_draw_style *style) {
    add_shape(all, style,
              (shape){.type = SHAPE_BOX, .at = center, .vector = extent, .rotation = rotation});
}

/* The mean of the surfaces, or `otherwise` for a model that is all guides. */
static wg_vec3 center_of(const shape *shapes, size_t count, wg_vec3 otherwise) {
    wg_vec3 center = otherwise;
    double seen = 0;
    for (const shape *part = shapes; part < shapes + count; part++) {
        wg_vec3 middle = part->type == SHAPE_LINE ? v3_lerp(part->at, part->vector, 0.5) : part->at;
        if (!part->guide)
            center = v3_lerp(center, middle, 1 / ++seen);
    }
    return center;
}

/* Takes a shape from the world's axes to the model's, and returns how far it reaches. */
static double localize(shape *part, const model *item) {
    wg_quat inverse = quat_inverse(item->rotation);
    part->at = quat_rotate(inverse, v3_sub(part->at, item->origin));
    if (part->type == SHAPE_LINE) {
        part->vector = quat_rotate(inverse, v3_sub(part->vector, item->origin));
        return greater(v3_length(part->at), v3_length(part->vector));
    }
    if (part->type == SHAPE_CIRCLE) {
        part->vector = quat_rotate(inverse, part->vector);
        return v3_length(part->at) + part->radius;
    }
    part->rotation = quat_mul(inverse, part->rotation);
    return v3_length(part->at) + v3_length(part->vector) / 2;
}

static size_t key_width(const model *item, const shape *shapes, wg_world *world, bool oriented) {
    wg_draw_kind kind = item->style.kind;
    if (kind == WG_DRAW_FLAP)
        return KEY_WIDTH;
    if (kind == WG_DRAW_GATE)
        return item->carrier == WG_NO_ENTITY ? 0 : KEY_SOLID;
    if (kind == WG_DRAW_WAYPOINT)
        return oriented ? KEY_SOLID : KEY_ROTATION;
    /* What has no body at all may still be moved, by the game. */
    wg_physics physics;
    if (kind == WG_DRAW_WALL ||
        (kind == WG_DRAW_BODY && wg_has_component(world, item->style.entity, WG_PHYSICS) &&
         wg_get_physics(world, item->style.entity, &physics) == WG_OK &&
         physics.motion_type == WG_STATIC))
        return 0;
    bool sphere =
        item->shape_count == 1 && shapes->type == SHAPE_CIRCLE && v3_is_zero(shapes->vector);
    return sphere ? KEY_ROTATION : KEY_SOLID;
}

static wg_entity mover_of(const model *item) {
    return item->carrier == WG_NO_ENTITY ? item->style.entity : item->carrier;
}

static void settle(model *item, shape *shapes, wg_world *world) {
    wg_gate gate = wg_gate_default();
    wg_waypoint waypoint = wg_waypoint_default();
    bool is_waypoint = item->style.kind == WG_DRAW_WAYPOINT;
    if (item->style.kind == WG_DRAW_GATE)
        wg_get_gate(world, item->style.entity, &gate);
    if (is_waypoint)
        wg_get_waypoint(world, item->style.entity, &waypoint);
    item->carrier = gate.carrier;
    item->alternative = waypoint.alternative;
    item->path.width = key_width(item, shapes, world, wg_waypoint_turns(&waypoint));

    wg_motion motion = {.rotation = QUAT_IDENTITY};
    if (item->style.kind == WG_DRAW_FLAP)
        motion.rotation = shapes->rotation;
    else if (item->path.width || is_waypoint)
        wg_get_motion(world, mover_of(item), &motion);
    item->origin =
        is_waypoint ? motion.position : center_of(shapes, item->shape_count, motion.position);
    if (item->path.width > KEY_ROTATION)
        item->rotation = motion.rotation;
    item->lift = quat_rotate(quat_inverse(item->rotation), v3_sub(item->origin, motion.position));
    for (size_t i = 0; i < item->shape_count; i++)
        item->size = greater(item->size, 2 * localize(&shapes[i], item));
    item->path.precision = PRECISION * greater(item->size, 1e-6);
}

/* A scene's own colour, unless it is a grey: those are the defaults, and look alike. */
static wg_color accent_of(wg_color color, size_t serial) {
    static const wg_color accents[] = {{0.30, 0.80, 1.00}, {1.00, 0.55, 0.25}, {0.85, 0.55, 1.00},
                                       {1.00, 0.50, 0.70}, {0.40, 0.95, 0.85}, {0.80, 0.90, 0.40}};
    double spread =
        greater(color.r, greater(color.g, color.b)) - lesser(color.r, lesser(color.g, color.b));
    return spread > 0.2 ? color : accents[serial % (sizeof accents / sizeof *accents)];
}

static int by_entity(const void *left, const void *right) {
    const wg_draw_style *a = &((const model *)left)->style;
    const wg_draw_style *b = &((const model *)right)->style;
    if (a->entity != b->entity)
        return a->entity < b->entity ? -1 : 1;
    return (int)a->kind - (int)b->kind;
}

bool models_capture(models *all, wg_world *world) {
    wg_canvas canvas;
    wg_canvas_init(&canvas, sizeof canvas);
    canvas.user = all;
    canvas.line = add_line;
    canvas.circle = add_circle;
    canvas.box = add_box;
    if (wg_draw(world, &canvas) != WG_OK || all->failed)
        return false;

    size_t trails = 0;
    for (size_t i = 0; i < all->count; i++) {
        model *item = &all->items[i];
        settle(item, all->shapes + item->first_shape, world);
        all->has_alternatives |= item->alternative;
        bool trailed = item->style.kind == WG_DRAW_BALL || item->style.kind == WG_DRAW_SHIP;
        item->accent = trailed ? accent_of(item->style.color, trails++) : item->style.color;
    }
    if (all->count)
        qsort(all->items, all->count, sizeof *all->items, by_entity);
    for (size_t i = 0; i < all->count; i++) {
        const model *carrier = models_find(all, all->items[i].carrier, ANY_KIND);
        if (carrier)
            all->items[carrier - all->items].carries = true;
    }
    return true;
}

void models_free(models *all) {
    for (size_t i = 0; i < all->count; i++)
        free(all->items[i].path.keys);
    free(all->items);
    free(all->shapes);
}

const model *models_find(const models *all, wg_entity entity, unsigned kinds) {
    const model *found = NULL;
    for (unsigned kind = 0; all->count && !found && kinds >> kind; kind++) {
        model wanted = {.style = {.entity = entity, .kind = (wg_draw_kind)kind}};
        if (kinds >> kind & 1U)
            found = bsearch(&wanted, all->items, all->count, sizeof wanted, by_entity);
    }
    return found;
}

static void put_pose(double *key, wg_vec3 position, wg_quat rotation) {
    const double pose[] = {position.x, position.y, position.z, rotation.x,
                           rotation.y, rotation.z, rotation.w};
    memcpy(key + KEY_POSITION, pose, sizeof pose);
}

static void sample_flap(void *key, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                        const wg_draw_style *style) {
    (void)extent;
    put_pose(key, center, rotation);
    ((double *)key)[KEY_SOLID] = style->solid;
}

void model_sample(const model *item, wg_world *world, double *key) {
    wg_motion motion;
    if (item->style.kind == WG_DRAW_FLAP) {
        wg_canvas canvas = {.size = sizeof canvas, .user = key, .box = sample_flap};
        wg_draw_entity(world, item->style.entity, &canvas);
    } else if (wg_get_motion(world, mover_of(item), &motion) == WG_OK) {
        wg_quat turn = item->path.width > KEY_ROTATION ? motion.rotation : QUAT_IDENTITY;
        put_pose(key, v3_add(motion.position, quat_rotate(turn, item->lift)), turn);
    }

    /* A quaternion and its negative are one rotation; only the nearer can be interpolated. */
    if (item->path.width <= KEY_ROTATION || !item->path.count)
        return;
    const double *last = path_key(&item->path, item->path.count - 1);
    double agreement = 0;
    for (size_t i = KEY_ROTATION; i < KEY_SOLID; i++)
        agreement += key[i] * last[i];
    for (size_t i = KEY_ROTATION; agreement < 0 && i < KEY_SOLID; i++)
        key[i] = -key[i];
}

wg_vec3 box_corner(wg_vec3 center, wg_quat rotation, wg_vec3 extent, int corner) {
    wg_vec3 offset = v3(corner & 1 ? extent.x : -extent.x, corner & 2 ? extent.y : -extent.y,
                        corner & 4 ? extent.z : -extent.z);
    return v3_madd(center, quat_rotate(rotation, offset), 0.5);
}
