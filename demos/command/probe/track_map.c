/* Whatever has the class "pin" is drawn about its own origin, so that the page can keep its size
 * when it zooms. */
#include "track_map.h"

#include "escape.h"
#include "load.h"

#include <waygate/internal/vec.h>

#define ROAD_COLOR "#56648f"
#define LAP_COLOR "#7ff3ff"
#define GATE_COLOR "#4ade80"
#define SOLID_COLOR "#dbe4f5"
#define FAILURE_COLOR "#ff6b5e"
#define SHORTCUT_COLOR "#fdb022"

enum {
    MARGIN = 44,
    CIRCLE_SIDES = 32,
    MOST_NUMBERED = 100, /* gates, beyond which only some have their number and arrow */
    LEAST_VIEW = 24,     /* pixels of the whole map that a zoomed one shows */
};

typedef struct box {
    wg_vec3 low, high;
} box;

static const box empty = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};

static void include(box *all, wg_vec3 point, double radius) {
    all->low = v3(lesser(all->low.x, point.x - radius), lesser(all->low.y, point.y - radius),
                  lesser(all->low.z, point.z - radius));
    all->high = v3(greater(all->high.x, point.x + radius), greater(all->high.y, point.y + radius),
                   greater(all->high.z, point.z + radius));
}

static void include_line(void *all, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    if (style->kind == WG_DRAW_WAYPOINT && !style->guide) {
        include(all, from, 0);
        include(all, to, 0);
    }
}

static void include_circle(void *all, wg_vec3 center, wg_vec3 normal, double radius,
                           const wg_draw_style *style) {
    (void)normal;
    if (style->kind == WG_DRAW_WAYPOINT)
        include(all, center, radius);
}

static void include_opening(box *all, wg_world *world, wg_entity gate) {
    wg_canvas canvas = {
        .size = sizeof canvas, .user = all, .line = include_line, .circle = include_circle};
    wg_draw_entity(world, gate, &canvas);
}

static void include_route(box *all, polyline route) {
    for (size_t i = 0; i < route.count; i++)
        include(all, route.points[i], 0);
}

/* It looks along the axis in which the route spreads least. */
track_map track_map_fit(const track_verdict *found, FILE *file, double width, double height) {
    box all = empty;
    for (size_t i = 0; i < found->gate_count; i++)
        include_route(&all, found->gates[i].route);
    wg_vec3 size = v3_sub(all.high, all.low);
    track_map map = {.found = found, .file = file, .right = {1, 0, 0}, .down = {0, 0, 1}};
    if (size.y > 2 * lesser(size.x, size.z) || (size.y > size.z && size.x > size.z)) {
        map.right = size.x < size.z ? v3(0, 0, 1) : v3(1, 0, 0);
        map.down = v3(0, -1, 0);
    }
    include_route(&all, found->shortest);
    for (size_t i = 0; i < found->gate_count; i++)
        include_opening(&all, found->world, found->gates[i].entity);
    size = v3_sub(all.high, all.low);
    map.middle = v3_lerp(all.low, all.high, 0.5);
    double across = v3_dot(size, map.right);
    double down = fabs(v3_dot(size, map.down));
    map.scale =
        1 / greater(greater(across / (width - 2 * MARGIN), down / (height - 2 * MARGIN)), 1e-12);
    map.width = greater(round(across * map.scale) + 2 * MARGIN, width / 2);
    map.height = greater(round(down * map.scale) + 2 * MARGIN, height / 2);
    return map;
}

/* The pixel is (x, z). */
static wg_vec2 pixel_of(const track_map *map, wg_vec3 point) {
    wg_vec3 offset = v3_scale(v3_sub(point, map->middle), map->scale);
    return (wg_vec2){map->width / 2 + v3_dot(offset, map->right),
                     map->height / 2 + v3_dot(offset, map->down)};
}

static void put_point(const track_map *map, const char *before, wg_vec3 point) {
    wg_vec2 pixel = pixel_of(map, point);
    fprintf(map->file, "%s%.2f %.2f", before, pixel.x, pixel.z);
}

static void put_polyline(const track_map *map, polyline line) {
    for (size_t i = 0; i < line.count; i++)
        put_point(map, i ? " " : "M", line.points[i]);
}

static void put_line(void *map, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    if (!style->guide)
        put_polyline(map, (polyline){(wg_vec3[]){from, to}, 2});
}

static void put_circle(void *user, wg_vec3 center, wg_vec3 normal, double radius,
                       const wg_draw_style *style) {
    (void)style;
    const track_map *map = user;
    wg_vec3 axis = v3_is_zero(normal) ? v3_cross(map->right, map->down) : v3_unit(normal);
    wg_vec3 spoke = v3_unit(v3_cross(axis, fabs(axis.x) < 0.5 ? v3(1, 0, 0) : v3(0, 1, 0)));
    for (int i = 0; i <= CIRCLE_SIDES; i++) {
        wg_quat turn = quat_about(axis, 2 * WG_PI * i / CIRCLE_SIDES);
        put_point(map, i ? " " : "M", v3_madd(center, quat_rotate(turn, spoke), radius));
    }
}

/* A corner's number has a bit for each axis, and an edge joins two that differ in one. */
static void put_box(void *map, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                    const wg_draw_style *style) {
    wg_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        wg_vec3 offset = v3(i & 1 ? extent.x : -extent.x, i & 2 ? extent.y : -extent.y,
                            i & 4 ? extent.z : -extent.z);
        corners[i] = v3_madd(center, quat_rotate(rotation, offset), 0.5);
        for (int bit = 1; bit <= i; bit *= 2) {
            if (i & bit)
                put_line(map, corners[i - bit], corners[i], style);
        }
    }
}

static void draw_entity(const track_map *map, wg_entity entity, const char *color, double width) {
    wg_canvas canvas = {.size = sizeof canvas,
                        .user = (void *)map,
                        .line = put_line,
                        .circle = put_circle,
                        .box = put_box};
    fprintf(map->file, "<path stroke=\"%s\" stroke-width=\"%g\" d=\"", color, width);
    wg_draw_entity(map->found->world, entity, &canvas);
    fputs("\"><title>", map->file);
    put_xml_text(map->file, wg_entity_name(map->found->world, entity), 80);
    fputs("</title></path>\n", map->file);
}

static void draw_solids(const track_map *map) {
    wg_world *world = map->found->world;
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_entity entity = wg_entity_at(world, i);
        wg_physics physics;
        if (wg_has_component(world, entity, WG_WALL) ||
            (wg_has_component(world, entity, WG_PHYSICS) &&
             !has_moving_body(world, entity, &physics)))
            draw_entity(map, entity, SOLID_COLOR, 1);
    }
}

static void draw_ways(const track_map *map) {
    fputs("<path class=\"road\" stroke=\"" ROAD_COLOR "\" stroke-width=\"6\" d=\"", map->file);
    for (size_t i = 0; i < map->found->gate_count; i++)
        put_polyline(map, map->found->gates[i].route);
    fputs("\"/>\n<path class=\"lap\" stroke=\"" LAP_COLOR "\" stroke-width=\"1.5\" d=\"",
          map->file);
    put_polyline(map, map->found->shortest);
    fputs("\"/>\n", map->file);
}

/* Close it with two "</g>". */
static void open_pin(const track_map *map, wg_vec3 point) {
    put_point(map, "<g transform=\"translate(", point);
    fputs(")\"><g class=\"pin\">", map->file);
}

static wg_motion pose_of(const track_map *map, wg_entity entity) {
    wg_motion pose = {0};
    wg_get_motion(map->found->world, entity, &pose);
    return pose;
}

/* A flat gate has an arrow for its facing. The number stands beside the road, on its outer side. */
static void draw_gate_pin(const track_map *map, const track_gate *gate) {
    wg_waypoint waypoint = wg_waypoint_default();
    wg_get_waypoint(map->found->world, gate->entity, &waypoint);
    wg_motion pose = pose_of(map, gate->entity);
    bool flat = waypoint.shape != WG_WAYPOINT_SPHERE;
    wg_vec3 way =
        quat_rotate(wg_waypoint_turns(&waypoint) ? pose.rotation : QUAT_IDENTITY, waypoint.forward);
    if (!flat && gate->route.count > 1)
        way = v3_sub(pose.position, gate->route.points[gate->route.count - 2]);
    double angle = atan2(v3_dot(way, map->down), v3_dot(way, map->right));
    wg_vec3 aside = v3_madd(v3_scale(map->down, cos(angle)), map->right, -sin(angle));
    double reach = v3_dot(aside, v3_sub(pose.position, map->middle)) < 0 ? -17 : 17;
    open_pin(map, pose.position);
    if (flat)
        fprintf(map->file,
                "<path d=\"M0-4 8 0 0 4z\" transform=\"rotate(%.0f)\" fill=\"" GATE_COLOR "\"/>",
                angle * 180 / WG_PI);
    fprintf(map->file, "<text x=\"%.0f\" y=\"%.0f\" fill=\"#a9b4cc\">%d</text></g></g>\n",
            -reach * sin(angle), reach * cos(angle) + 4, (int)gate->index);
}

void track_map_draw_badge(const track_map *map, size_t fault, double x, double y) {
    bool fails = fault < map->found->failing;
    fprintf(map->file,
            "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"10\" fill=\"%s\" stroke=\"#fff\" "
            "stroke-width=\"1.5\"/><text x=\"%.0f\" y=\"%.0f\" text-anchor=\"middle\" "
            "font-size=\"12\" font-weight=\"700\" fill=\"%s\">%zu</text>",
            x, y, fails ? "#d92d20" : SHORTCUT_COLOR, x, y + 4, fails ? "#fff" : "#000", fault + 1);
}

static const track_gate *gate_of(const track_verdict *found, wg_entity entity) {
    const track_gate *gate = found->gates;
    while (gate->entity != entity)
        gate++;
    return gate;
}

/* The badge stands beside its ring, so as not to hide the fault. Each kind has its own side. */
static void draw_fault(const track_map *map, size_t index) {
    static const wg_vec2 sides[WG_FAULT_KINDS] = {
        {18, -18}, {18, -18}, {-18, -18}, {-18, 18}, {18, 18}};
    const wg_fault *fault = &map->found->faults[index];
    const char *color = index < map->found->failing ? FAILURE_COLOR : SHORTCUT_COLOR;
    fputs("<g class=\"fault\">", map->file);
    if (fault->kind == WG_FAULT_SHORTCUT) {
        fprintf(map->file, "<path stroke=\"%s\" stroke-width=\"2.5\" d=\"", color);
        put_polyline(map, gate_of(map->found, fault->gate)->route);
        fputs("\"/>", map->file);
    } else {
        draw_entity(map, fault->gate, color, 3);
    }
    open_pin(map, fault->position);
    fprintf(map->file, "<circle r=\"13\" stroke=\"%s\" stroke-width=\"2\"/>", color);
    track_map_draw_badge(map, index, sides[fault->kind].x, sides[fault->kind].z);
    fputs("</g></g></g>\n", map->file);
}

void track_map_draw(const track_map *map) {
    const track_verdict *found = map->found;
    fputs("<g fill=\"none\" stroke-linejoin=\"round\" stroke-linecap=\"round\" font-size=\"11\" "
          "text-anchor=\"middle\">\n",
          map->file);
    draw_ways(map);
    draw_solids(map);
    for (size_t i = 0; i < found->gate_count; i++) {
        draw_entity(map, found->gates[i].entity, GATE_COLOR, 2);
        if (i % (1 + found->gate_count / MOST_NUMBERED) == 0)
            draw_gate_pin(map, &found->gates[i]);
    }
    open_pin(map, found->shortest.points[0]);
    fputs("<circle r=\"4\" fill=\"#fff\"/></g></g>\n", map->file);
    for (size_t i = found->count; i-- > 0;)
        draw_fault(map, i);
    fputs("</g>\n", map->file);
}

void track_map_put_view(const track_map *map, size_t fault) {
    const wg_fault *shown = &map->found->faults[fault];
    wg_world *world = map->found->world;
    box part = empty;
    include_opening(&part, world, shown->gate);
    include(&part, pose_of(map, shown->gate).position,
            1.5 * v3_length(v3_sub(part.high, part.low)));
    include_route(&part, gate_of(map->found, shown->gate)->route);
    if (shown->other != WG_NO_ENTITY)
        include_opening(&part, world, shown->other);
    wg_vec2 low = pixel_of(map, part.low);
    wg_vec2 high = pixel_of(map, part.high);
    double side = greater(1.3 * greater(high.x - low.x, fabs(high.z - low.z)), LEAST_VIEW);
    fprintf(map->file, "%.2f %.2f %.2f %.2f", (low.x + high.x - side) / 2,
            (low.z + high.z - side) / 2, side, side);
}

void track_map_draw_legend(const track_map *map, double x, double y) {
    fprintf(
        map->file,
        "<g transform=\"translate(%.0f %.0f)\" font-size=\"12\" fill=\"#a9b4cc\">\n"
        "<path d=\"M0 7h16\" stroke=\"" ROAD_COLOR "\" stroke-width=\"6\"/>"
        "<text x=\"22\" y=\"11\">route</text>\n"
        "<path d=\"M84 7h16\" stroke=\"" LAP_COLOR "\" stroke-width=\"1.5\"/>"
        "<text x=\"106\" y=\"11\">shortest legal lap</text>\n"
        "<circle cx=\"8\" cy=\"27\" r=\"4\" fill=\"#fff\"/><text x=\"22\" y=\"31\">start</text>\n"
        "<path d=\"M88 20h2v3l8 4-8 4v3h-2z\" fill=\"" GATE_COLOR "\"/>"
        "<text x=\"106\" y=\"31\">gate, with its index</text>\n</g>\n",
        x, y);
}
