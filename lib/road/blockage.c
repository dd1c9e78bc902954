/* Whether static bodies and walls fill an opening. Short probes are pushed through it on a grid,
 * and it is blocked if every one of them meets something. A sphere is taken as the disc across the
 * road. */
#include "body/mesh.h"
#include "geometry/convex.h"
#include "road/survey.h"
#include "world/world.h"

#include <waygate/entity.h>
#include <waygate/motion.h>

enum {
    PROBES_A_SIDE = 31
};

/* How far a probe reaches before and behind the opening, in its smaller half-size. */
#define PROBE_DEPTH 0.25

typedef struct obstacle {
    wg_entity entity;
    wg_convex convex;
    bool is_wall;
} obstacle;

typedef struct obstacles {
    wg_world *world;
    WG_LIST(obstacle) all;
    wg_tree tree;
} obstacles;

static wg_status add(obstacles *found, obstacle item, wg_quat rotation) {
    if (!WG_RESERVE(&found->world->context, found->all, found->all.count + 1))
        return wg_fail_memory(&found->world->context);
    wg_convex_turn(&item.convex, rotation);
    found->all.items[found->all.count++] = item;
    return WG_OK;
}

static wg_status add_wall(obstacles *found, wg_entity entity) {
    wg_wall wall;
    WG_TRY(wg_get_wall(found->world, entity, &wall));
    for (size_t i = 1; i < wall.point_count; i++) {
        wg_vec3 from = v3_on_table(wall.points[i - 1], wall.height / 2);
        wg_vec3 span = v3_sub(v3_on_table(wall.points[i], wall.height / 2), from);
        wg_convex slab = {.center = v3_madd(from, span, 0.5),
                          .half = {v3_length(span) / 2, wall.height / 2, wall.thickness / 2}};
        WG_TRY(add(found, (obstacle){entity, slab, true}, quat_heading(span)));
    }
    return WG_OK;
}

static wg_status add_body(obstacles *found, wg_entity entity) {
    wg_physics physics;
    WG_TRY(wg_get_physics(found->world, entity, &physics));
    if (physics.motion_type != WG_STATIC || !physics.auto_create)
        return WG_OK;
    wg_mesh mesh = wg_mesh_default();
    if (wg_has_component(found->world, entity, WG_MESH))
        WG_TRY(wg_get_mesh(found->world, entity, &mesh));
    wg_motion pose;
    WG_TRY(wg_get_motion(found->world, entity, &pose));
    wg_form form = wg_form_of(&mesh, physics.shape);
    pose.position.y += form.lift;
    wg_convex body = {.center = pose.position, .half = form.half, .radius = form.radius};
    return add(found, (obstacle){entity, body, false}, pose.rotation);
}

static wg_status gather(obstacles *found) {
    wg_world *world = found->world;
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_entity entity = wg_entity_at(world, i);
        if (wg_entity_parent(world, entity) != WG_NO_ENTITY) /* a flap, which opens */
            continue;
        if (wg_has_component(world, entity, WG_WALL))
            WG_TRY(add_wall(found, entity));
        if (wg_has_component(world, entity, WG_PHYSICS))
            WG_TRY(add_body(found, entity));
    }
    if (!wg_tree_resize(&world->context, &found->tree, found->all.count))
        return wg_fail_memory(&world->context);
    WG_EACH (i, found->all)
        found->tree.item_bounds[i] = wg_convex_bounds(&found->all.items[i].convex);
    wg_tree_build(&found->tree);
    return WG_OK;
}

/* A wall stands on the ground, so nothing passes under it. And where the road is on that ground,
 * and not in the air above it, nothing passes over it either. */
static wg_vec3 level_with_wall(const wg_convex *wall, const wg_post *post, wg_vec3 point) {
    double road = post->via_count ? wg_road_end(post).y : post->opening.center.y;
    if (point.y < wall->center.y || road <= wall->center.y)
        point.y = wall->center.y;
    return point;
}

static wg_entity met_by_probe(const obstacles *found, const wg_post *post, wg_vec3 point) {
    const wg_opening *opening = &post->opening;
    double depth = PROBE_DEPTH * lesser(opening->half.x, opening->half.z);
    wg_vec3 path = v3_scale(opening->facing, 2 * depth);
    wg_bounds near = wg_bounds_between(point, point, depth + 2 * wg_opening_size(opening));
    uint32_t cursor = 0;
    for (uint32_t i = 0; (i = wg_tree_next(&found->tree, &near, &cursor)) != WG_NO_ITEM;) {
        const obstacle *item = &found->all.items[i];
        wg_vec3 middle = item->is_wall ? level_with_wall(&item->convex, post, point) : point;
        wg_vec3 from = v3_madd(middle, path, -0.5);
        double fraction = 0;
        wg_vec3 normal;
        if (wg_gap_to_point(from, &item->convex).distance <= 0 ||
            wg_convex_cast(&item->convex, from, path, 0, &fraction, &normal))
            return item->entity;
    }
    return WG_NO_ENTITY;
}

/* What stands nearest the middle of a filled opening, or WG_NO_ENTITY if there is a way through. */
static wg_entity filler_of(const obstacles *found, const wg_post *post) {
    const wg_opening *opening = &post->opening;
    wg_entity filler = WG_NO_ENTITY;
    double nearest = HUGE_VAL;
    for (int row = 0; row < PROBES_A_SIDE; row++) {
        for (int column = 0; column < PROBES_A_SIDE; column++) {
            double across = opening->half.x * ((2.0 * column + 1) / PROBES_A_SIDE - 1);
            double above = opening->half.z * ((2.0 * row + 1) / PROBES_A_SIDE - 1);
            wg_vec3 point =
                v3_madd(v3_madd(opening->center, opening->right, across), opening->up, above);
            if (wg_apart(wg_opening_nearest(opening, point), point) > 1e-3 * opening->half.x)
                continue;
            wg_entity met = met_by_probe(found, post, point);
            if (met == WG_NO_ENTITY)
                return WG_NO_ENTITY;
            if (wg_apart(point, opening->center) < nearest) {
                nearest = wg_apart(point, opening->center);
                filler = met;
            }
        }
    }
    return filler;
}

wg_status wg_check_blockages(wg_survey *survey) {
    obstacles found = {.world = survey->world};
    wg_status status = gather(&found);
    for (size_t i = 0; status == WG_OK && found.all.count && i < survey->posts.count; i++) {
        wg_post *post = &survey->posts.items[i];
        post->others[WG_FAULT_BLOCKED] = filler_of(&found, post);
        if (post->others[WG_FAULT_BLOCKED] != WG_NO_ENTITY)
            post->problems[WG_FAULT_BLOCKED] = "is blocked";
    }
    wg_tree_free(&survey->world->context, &found.tree);
    wg_release(&survey->world->context, found.all.items);
    return status;
}
