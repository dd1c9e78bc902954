/* wg_build_track: a road's waypoints as entities, and its starting grid. */
#include "road/placement.h"
#include "world/world.h"

#include <stdio.h>
#include <waygate/entity.h>

/* In half-widths of a waypoint: how far a route may stray from the centre line, and how far from
 * each waypoint it ends. */
#define ROUTE_TOLERANCE 0.005
#define ROUTE_INSET 0.1

typedef struct builder {
    wg_world *world;
    wg_centre_line line;
    wg_sites sites;
    WG_LIST(wg_vec3) via;
} builder;

/* A stretch of road lies inside the ellipse that has its ends as foci and its length as axis. So a
 * point is kept once that ellipse grows wider than the tolerance. The route's ends are on the road
 * and apart from the waypoints, so that it still shows the road when a waypoint is moved. */
static void trace_via(builder *build, const wg_site *from, const wg_site *to) {
    const wg_centre_line *line = &build->line;
    double tolerance = ROUTE_TOLERANCE * to->opening.half.z;
    double inset = lesser(ROUTE_INSET * to->opening.half.z, (to->along - from->along) / 4);
    wg_section kept = wg_section_at(line, from->along + inset);
    wg_section end = wg_section_at(line, to->along - inset);
    build->via.count = 0;
    build->via.items[build->via.count++] = kept.position;
    size_t after = wg_section_after(line, end.along);
    for (size_t i = wg_section_after(line, kept.along); i < after; i++) {
        wg_section next = i + 1 < after ? line->sections.items[i + 1] : end;
        double length = next.along - kept.along;
        double chord = wg_apart(kept.position, next.position);
        if (length * length - chord * chord > 4 * tolerance * tolerance) {
            kept = line->sections.items[i];
            build->via.items[build->via.count++] = kept.position;
        }
    }
    build->via.items[build->via.count++] = end.position;
}

static wg_status add_waypoint(builder *build, int32_t index, const wg_opening *opening) {
    wg_transform transform = wg_transform_default();
    transform.position = opening->center;

    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.index = index;
    waypoint.shape = WG_WAYPOINT_RECT;
    waypoint.forward = opening->facing;
    waypoint.up = opening->up;
    waypoint.radius = opening->half.x;
    waypoint.width = 2 * opening->half.x;
    waypoint.height = 2 * opening->half.z;
    waypoint.via = build->via.items;
    waypoint.via_count = build->via.count;

    wg_renderable renderable = wg_renderable_default();
    renderable.shape = "waypoint";
    renderable.scale = v3(opening->half.x, opening->half.x, opening->half.x);

    char name[32];
    (void)snprintf(name, sizeof name, "Gate_%ld", (long)index);
    wg_entity entity = WG_NO_ENTITY;
    WG_TRY(wg_entity_create(build->world, name, &entity));
    WG_TRY(wg_add_tag(build->world, entity, "waypoint"));
    WG_TRY(wg_set_transform(build->world, entity, &transform));
    WG_TRY(wg_set_renderable(build->world, entity, &renderable));
    return wg_set_waypoint(build->world, entity, &waypoint);
}

static wg_status add_waypoints(builder *build) {
    const wg_site *from = build->sites.items;
    int32_t index = 0;
    WG_EACH (i, build->sites) {
        const wg_site *to = &build->sites.items[i];
        if (!to->chosen)
            continue;
        trace_via(build, from, to);
        WG_TRY(add_waypoint(build, index++, &to->opening));
        from = to;
    }
    return WG_OK;
}

/* From one place on the grid to the next, which is in the other column. */
static double grid_pitch(const wg_centre_line *line) {
    return (line->sections.items[0].left + line->sections.items[0].right) / 2;
}

/* Points local +Z along `facing`, and then rolls local +Y onto `up`. */
static wg_quat rotation_of(const wg_opening *axes) {
    wg_vec3 nose = axes->facing;
    wg_quat aim = quat_mul(quat_about(v3(0, 1, 0), wg_atan2(nose.x, nose.z)),
                           quat_about(v3(1, 0, 0), wg_atan2(-nose.y, wg_hypot(nose.x, nose.z))));
    wg_vec3 up = quat_rotate(quat_inverse(aim), axes->up);
    return quat_mul(aim, quat_about(v3(0, 0, 1), wg_atan2(-up.x, up.y)));
}

/* A lap's grid is behind the finish. An open road has nothing there, so its grid ends at its start.
 */
static wg_transform grid_place(const wg_centre_line *line, size_t place, size_t count) {
    double pitch = grid_pitch(line);
    double along = ((line->road->open ? (double)count : 0) - (double)place - 1) * pitch;
    wg_section section = wg_section_at(line, along);
    wg_opening axes;
    wg_opening_aim(&axes, wg_direction_at(line, along, pitch), line->road->up);
    double from_right_edge = count == 1 ? 0.5 : place % 2 ? 0.3 : 0.7;
    double aside = from_right_edge * (section.left + section.right) - section.right;
    wg_transform transform = wg_transform_default();
    transform.position = v3_madd(section.position, axes.right, aside); /* which is up x forward */
    transform.rotation = rotation_of(&axes);
    return transform;
}

static wg_status plan(builder *build, const wg_road *road, size_t grid_count) {
    wg_context *context = &build->world->context;
    WG_TRY(wg_centre_line_measure(context, road, &build->line));
    double grid_length = grid_count > 1 ? (double)grid_count * grid_pitch(&build->line) : 0;
    if (grid_length >= build->line.length)
        return wg_fail(context, WG_ERROR_INVALID,
                       "a grid of %zu is %g long, and does not fit on a road of %g", grid_count,
                       grid_length, build->line.length);
    if (!WG_RESERVE(context, build->via, build->line.sections.count + 2))
        return wg_fail_memory(context);
    return wg_place_waypoints(context, &build->line, road->open ? grid_length : 0, &build->sites);
}

static wg_status require_no_track(wg_world *world) {
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_entity entity = wg_entity_at(world, i);
        if (wg_has_component(world, entity, WG_WAYPOINT))
            return wg_fail(&world->context, WG_ERROR_STATE,
                           "the world has a track already: %s is a waypoint",
                           wg_entity_name(world, entity));
    }
    return WG_OK;
}

void wg_road_init(wg_road *road, size_t size) {
    if (road && size == sizeof *road)
        *road = (wg_road){
            .size = size, .width = 10, .margin = WG_AUTO, .max_cut = 0.1, .up = {0, 1, 0}};
}

wg_status wg_build_track(wg_world *world, const wg_road *road, wg_transform *grid,
                         size_t grid_count) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, road);
    if (grid_count > 0)
        WG_REQUIRE(world, grid);
    WG_TRY(wg_check_sizeof(&world->context, "the wg_road", road->size, sizeof *road));
    WG_TRY(require_no_track(world));

    builder build = {.world = world};
    size_t entities = wg_entity_count(world);
    wg_status status = plan(&build, road, grid_count);
    if (status == WG_OK)
        status = add_waypoints(&build);
    for (size_t i = wg_entity_count(world); status != WG_OK && i > entities; i--)
        (void)wg_entity_remove(world, wg_entity_at(world, i - 1));
    for (size_t i = 0; status == WG_OK && i < grid_count; i++)
        grid[i] = grid_place(&build.line, i, grid_count);
    wg_release(&world->context, build.line.sections.items);
    wg_release(&world->context, build.sites.items);
    wg_release(&world->context, build.via.items);
    return status;
}
