#include "models.h"

#include <stdlib.h>
#include <string.h>
#include <waygate/internal/vec.h>

/* Paths start out true to this share of their model's size. */
#define PRECISION 0.005

/* Seconds. Two times that should be one may differ by this much once the clock has been set. */
#define SAME_TIME 1e-6

/* The mean of the surfaces. */
static wg_vec3 center_of(const wg_model *source) {
    wg_vec3 center = V3_ZERO;
    double seen = 0;
    for (size_t i = 0; source->kind != WG_DRAW_WAYPOINT && i < source->shape_count; i++) {
        const shape *part = &source->shapes[i];
        wg_vec3 middle =
            part->type == WG_MODEL_LINE ? v3_lerp(part->at, part->vector, 0.5) : part->at;
        if (!part->guide)
            center = v3_lerp(center, middle, 1 / ++seen);
    }
    return center;
}

static shape centered(shape part, wg_vec3 center) {
    part.at = v3_sub(part.at, center);
    if (part.type == WG_MODEL_LINE)
        part.vector = v3_sub(part.vector, center);
    return part;
}

static double reach_of(const shape *part) {
    if (part->type == WG_MODEL_LINE)
        return greater(v3_length(part->at), v3_length(part->vector));
    return v3_length(part->at) +
           (part->type == WG_MODEL_CIRCLE ? part->radius : v3_length(part->vector) / 2);
}

static bool take_shapes(model *item, const wg_model *source) {
    shape *shapes = realloc(item->shapes, source->shape_count * sizeof *shapes);
    if (!shapes)
        return false;
    item->shapes = shapes;
    item->shape_count = source->shape_count;
    item->lift = center_of(source);
    item->size = 0;
    for (size_t i = 0; i < source->shape_count; i++) {
        shapes[i] = centered(source->shapes[i], item->lift);
        item->size = greater(item->size, 2 * reach_of(&shapes[i]));
    }
    item->color = source->color;
    return true;
}

static bool looks_the_same(const model *item, const wg_model *source) {
    if (item->shape_count != source->shape_count || item->index != source->index ||
        item->alternative != source->alternative || item->parent != source->parent)
        return false;
    for (size_t i = 0; i < item->shape_count; i++) {
        shape theirs = centered(source->shapes[i], item->lift);
        const shape *ours = &item->shapes[i];
        if (ours->type != theirs.type || !v3_equal(ours->at, theirs.at) ||
            !v3_equal(ours->vector, theirs.vector) || ours->radius != theirs.radius ||
            !quat_equal(ours->rotation, theirs.rotation))
            return false;
    }
    return true;
}

/* A ball or a ship stays one model whatever is done to it, so that it has one trail, and one line
 * in the standings. It is drawn in its last shape. */
static bool continues(const model *item, const wg_model *source) {
    if (!item || item->entity == WG_NO_ENTITY || item->entity != source->entity ||
        item->kind != source->kind)
        return false;
    return model_leaves_trail(item) ||
           (source->from - item->until < SAME_TIME && looks_the_same(item, source) &&
            (item->path.width ||
             v3_equal(item->origin, v3_add(source->poses->position, item->lift))));
}

static size_t key_width(const wg_model *source) {
    if (source->kind == WG_DRAW_FLAP)
        return KEY_WIDTH;
    if (source->kind == WG_DRAW_WALL)
        return 0;
    const shape *first = source->shapes;
    bool sphere = source->shape_count == 1 && first->type == WG_MODEL_CIRCLE &&
                  v3_is_zero(first->vector) && source->kind != WG_DRAW_SHIP;
    return sphere ? KEY_ROTATION : KEY_SOLID;
}

static wg_vec3 origin_at(const model *item, const wg_recorded_pose *pose) {
    return v3_add(pose->position, quat_rotate(pose->rotation, item->lift));
}

/* A body that no entity stands for is a platformer's hero or crate, and its trail matters. */
static wg_draw_kind shown_as(const wg_model *source) {
    bool unbound = source->kind == WG_DRAW_BODY && source->entity == WG_NO_ENTITY;
    return unbound ? WG_DRAW_BALL : source->kind;
}

static model *open_model(models *all, const wg_model *source) {
    model *items = with_room(all->items, all->count, &all->capacity, sizeof *items);
    if (!items)
        return NULL;
    all->items = items;
    model *item = &items[all->count++];
    *item = (model){.entity = source->entity,
                    .name = strdup(source->name),
                    .kind = shown_as(source),
                    .index = source->index,
                    .alternative = source->alternative,
                    .parent = source->parent,
                    .from = source->from,
                    .path.width = key_width(source)};
    if (!item->name || !take_shapes(item, source))
        return NULL;
    item->origin = origin_at(item, source->poses);
    item->path.precision = PRECISION * greater(item->size, 1e-6);
    all->has_alternatives |= item->alternative;
    return item;
}

static bool add_pose(model *item, const wg_recorded_pose *pose, double time, bool jump,
                     double coarseness) {
    wg_vec3 at = origin_at(item, pose);
    wg_quat turn = pose->rotation;
    double key[KEY_WIDTH] = {time, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, pose->solid};

    /* A quaternion and its negative are one rotation; only the nearer can be interpolated. */
    const double *last = item->path.count ? path_key(&item->path, item->path.count - 1) : key;
    double agreement = 0;
    for (size_t i = KEY_ROTATION; i < KEY_SOLID && i < item->path.width; i++)
        agreement += key[i] * last[i];
    for (size_t i = KEY_ROTATION; agreement < 0 && i < KEY_SOLID; i++)
        key[i] = -key[i];
    return (jump ? path_add_jump : path_add)(&item->path, key, coarseness);
}

/* A model that comes back, after a load or an absence, jumps to where it does. */
static bool add_poses(model *item, const wg_model *source, double coarseness) {
    bool added = add_pose(item, source->poses, source->from, true, coarseness);
    for (size_t i = 0; added && i < source->pose_count; i++) {
        const wg_recorded_pose *pose = &source->poses[i];
        added = add_pose(item, pose, clamp(pose->time, source->from, source->until), pose->jump,
                         coarseness);
    }
    return added;
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int by_identity(wg_entity entity, wg_draw_kind kind, const model *other) {
    if (entity != other->entity)
        return entity < other->entity ? -1 : 1;
    return (int)kind - (int)other->kind;
}

static int by_model(const void *left, const void *right) {
    const model *a = left;
    int order = by_identity(a->entity, a->kind, right);
    order = order ? order : compare(a->from, ((const model *)right)->from);
    return order ? order : strcmp(a->name, ((const model *)right)->name);
}

/* A recording lists an entity's models in the order of their times. */
static int by_source(const void *left, const void *right) {
    const wg_model *a = *(const wg_model *const *)left;
    const wg_model *b = *(const wg_model *const *)right;
    int order = by_identity(a->entity, a->kind, &(model){.entity = b->entity, .kind = b->kind});
    return order ? order : (a > b) - (a < b);
}

static int against_identity(const void *wanted, const void *item) {
    return by_identity(((const model *)wanted)->entity, ((const model *)wanted)->kind, item);
}

/* Among the first `count`, which are sorted: the latest that had begun by then, or the first. */
static model *find_model(const models *all, size_t count, model wanted) {
    model *found = count && wanted.entity != WG_NO_ENTITY
                       ? bsearch(&wanted, all->items, count, sizeof wanted, against_identity)
                       : NULL;
    while (found && found > all->items && found->from > wanted.from &&
           !against_identity(&wanted, found - 1))
        found--;
    while (found && found + 1 < all->items + count && found[1].from <= wanted.from &&
           !against_identity(&wanted, found + 1))
        found++;
    return found;
}

static bool add_model(models *all, size_t sorted, const wg_model *source, double coarseness) {
    model *item = all->count > sorted ? &all->items[all->count - 1] : NULL;
    if (!item || by_identity(source->entity, source->kind, item))
        item = find_model(
            all, sorted, (model){.entity = source->entity, .kind = source->kind, .from = HUGE_VAL});
    if (!continues(item, source))
        item = open_model(all, source);
    else if (!take_shapes(item, source))
        return false;
    if (!item)
        return false;
    item->until = source->until;
    item->stays = source->stays;
    return !item->path.width || add_poses(item, source, coarseness);
}

bool models_add(models *all, const wg_recording *part, double coarseness) {
    const wg_model **sources = calloc(part->model_count + 1, sizeof(const wg_model *));
    if (!sources)
        return false;
    for (size_t i = 0; i < part->model_count; i++)
        sources[i] = &part->models[i];
    qsort(sources, part->model_count, sizeof(const wg_model *), by_source);
    size_t sorted = all->count;
    bool added = true;
    for (size_t i = 0; added && i < part->model_count; i++)
        added = add_model(all, sorted, sources[i], coarseness);
    free(sources);
    if (added && all->count > sorted)
        qsort(all->items, all->count, sizeof *all->items, by_model);
    return added;
}

/* A scene's own colour, unless it is a grey: those are the defaults, and look alike. */
static wg_color accent_of(wg_color color, size_t serial) {
    static const wg_color accents[] = {{0.30, 0.80, 1.00}, {1.00, 0.55, 0.25}, {0.85, 0.55, 1.00},
                                       {1.00, 0.50, 0.70}, {0.40, 0.95, 0.85}, {0.80, 0.90, 0.40}};
    double spread =
        greater(color.r, greater(color.g, color.b)) - lesser(color.r, lesser(color.g, color.b));
    return spread > 0.2 ? color : accents[serial % (sizeof accents / sizeof *accents)];
}

static void note_route(void *user, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    (void)from;
    (void)to;
    models *all = user;
    model wanted = {.entity = style->entity, .kind = WG_DRAW_WAYPOINT, .from = HUGE_VAL};
    model *gate = style->route ? find_model(all, all->count, wanted) : NULL;
    if (gate)
        gate->routed = true;
}

bool models_settle(models *all, wg_world *world) {
    size_t trails = 0;
    for (model *item = all->items; item < all->items + all->count; item++) {
        item->accent = model_leaves_trail(item) ? accent_of(item->color, trails++) : item->color;
        const model *carrier = item->kind == WG_DRAW_GATE
                                   ? models_find_at(all, item->parent, ANY_KIND, item->from)
                                   : NULL;
        if (carrier)
            all->items[carrier - all->items].carries = true;
    }
    wg_canvas canvas = {.size = sizeof canvas, .user = all, .line = note_route};
    return wg_draw(world, &canvas) == WG_OK;
}

void models_free(models *all) {
    for (size_t i = 0; i < all->count; i++) {
        free(all->items[i].name);
        free(all->items[i].shapes);
        free(all->items[i].path.keys);
    }
    free(all->items);
}

const model *models_find_at(const models *all, wg_entity entity, unsigned kinds, double time) {
    const model *found = NULL;
    for (unsigned kind = 0; !found && kinds >> kind; kind++)
        if (kinds >> kind & 1U)
            found = find_model(all, all->count,
                               (model){.entity = entity, .kind = (wg_draw_kind)kind, .from = time});
    return found;
}

wg_quat model_end_rotation(const model *item) {
    if (item->path.width <= KEY_ROTATION)
        return QUAT_IDENTITY;
    const double *turn = path_key(&item->path, item->path.count - 1) + KEY_ROTATION;
    return (wg_quat){turn[0], turn[1], turn[2], turn[3]};
}

wg_vec3 box_corner(wg_vec3 center, wg_quat rotation, wg_vec3 extent, int corner) {
    wg_vec3 offset = v3(corner & 1 ? extent.x : -extent.x, corner & 2 ? extent.y : -extent.y,
                        corner & 4 ? extent.z : -extent.z);
    return v3_madd(center, quat_rotate(rotation, offset), 0.5);
}
