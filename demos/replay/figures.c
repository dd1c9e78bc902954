#include "figures.h"

#include "vector.h"
#include <stdlib.h>
#include <string.h>

/* Paths start out true to this share of their figure's size. */
#define PRECISION 0.005

/* Room for one more item, or NULL. */
static void *grown(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    void *larger = realloc(items, (2 * count + 16) * item_size);
    if (larger)
        *capacity = 2 * count + 16;
    return larger;
}

static bool open_figure(figures *all, const wg_draw_style *style) {
    const figure *last = all->count ? &all->items[all->count - 1] : NULL;
    if (last && last->style.entity == style->entity && last->style.kind == style->kind)
        return true;
    figure *items = grown(all->items, all->count, &all->capacity, sizeof *items);
    if (!items)
        return false;
    all->items = items;
    items[all->count++] =
        (figure){.style = *style, .first_shape = all->shape_count, .rotation = NO_TURN};
    return true;
}

static void add_shape(figures *all, const wg_draw_style *style, shape part) {
    shape *shapes = grown(all->shapes, all->shape_count, &all->shape_capacity, sizeof *shapes);
    if (shapes)
        all->shapes = shapes;
    if (!shapes || !open_figure(all, style)) {
        all->failed = true;
        return;
    }
    part.guide = style->guide;
    shapes[all->shape_count++] = part;
    all->items[all->count - 1].shape_count++;
}

static void add_line(void *all, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    add_shape(all, style, (shape){.type = SHAPE_LINE, .at = from, .vector = to});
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

/* The mean of the surfaces, or `otherwise` for a figure that is all guides. */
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

/* Takes a shape from the world's axes to the figure's, and returns how far it reaches. */
static double localize(shape *part, const figure *item) {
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

static size_t key_width(const figure *item, const shape *shapes, wg_world *world) {
    wg_draw_kind kind = item->style.kind;
    if (kind == WG_DRAW_FLAP)
        return KEY_WIDTH;
    wg_physics physics;
    bool driven = wg_has_component(world, item->style.entity, WG_PHYSICS) &&
                  wg_get_physics(world, item->style.entity, &physics) == WG_OK &&
                  physics.motion_type != WG_STATIC;
    if (kind == WG_DRAW_WALL || kind == WG_DRAW_GATE ||
        (!driven && kind != WG_DRAW_BALL && kind != WG_DRAW_SHIP))
        return 0;
    bool sphere =
        item->shape_count == 1 && shapes->type == SHAPE_CIRCLE && v3_is_zero(shapes->vector);
    return sphere || kind == WG_DRAW_WAYPOINT ? KEY_ROTATION : KEY_SOLID;
}

static void settle(figure *item, shape *shapes, wg_world *world) {
    wg_motion motion = {.rotation = NO_TURN};
    item->route.width = key_width(item, shapes, world);
    if (item->style.kind == WG_DRAW_FLAP)
        motion.rotation = shapes->rotation;
    else if (item->route.width)
        wg_get_motion(world, item->style.entity, &motion);
    item->origin = center_of(shapes, item->shape_count, motion.position);
    item->lift = v3_sub(item->origin, motion.position);
    if (item->route.width > KEY_ROTATION)
        item->rotation = motion.rotation;
    for (size_t i = 0; i < item->shape_count; i++)
        item->size = greater(item->size, 2 * localize(&shapes[i], item));
    item->route.precision = PRECISION * greater(item->size, 1e-6);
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
    const wg_draw_style *a = &((const figure *)left)->style;
    const wg_draw_style *b = &((const figure *)right)->style;
    if (a->entity != b->entity)
        return a->entity < b->entity ? -1 : 1;
    return (int)a->kind - (int)b->kind;
}

bool figures_capture(figures *all, wg_world *world) {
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
        figure *item = &all->items[i];
        settle(item, all->shapes + item->first_shape, world);
        bool trailed = item->style.kind == WG_DRAW_BALL || item->style.kind == WG_DRAW_SHIP;
        item->accent = trailed ? accent_of(item->style.color, trails++) : item->style.color;
    }
    if (all->count)
        qsort(all->items, all->count, sizeof *all->items, by_entity);
    return true;
}

void figures_free(figures *all) {
    for (size_t i = 0; i < all->count; i++)
        free(all->items[i].route.keys);
    free(all->items);
    free(all->shapes);
}

const figure *figures_find(const figures *all, wg_entity entity, unsigned kinds) {
    const figure *found = NULL;
    for (unsigned kind = 0; all->count && !found && kinds >> kind; kind++) {
        figure wanted = {.style = {.entity = entity, .kind = (wg_draw_kind)kind}};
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

void figure_sample(const figure *item, wg_world *world, double *key) {
    wg_motion motion;
    if (item->style.kind == WG_DRAW_FLAP) {
        wg_canvas canvas = {.size = sizeof canvas, .user = key, .box = sample_flap};
        wg_draw_entity(world, item->style.entity, &canvas);
    } else if (wg_get_motion(world, item->style.entity, &motion) == WG_OK) {
        put_pose(key, v3_add(motion.position, item->lift), motion.rotation);
    }

    /* A quaternion and its negative are one rotation; only the nearer can be interpolated. */
    if (item->route.width <= KEY_ROTATION || !item->route.count)
        return;
    const double *last = path_key(&item->route, item->route.count - 1);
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
