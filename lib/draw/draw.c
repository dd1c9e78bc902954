/* The public calls on drawing. */
#include "draw/subjects.h"
#include "world/prepare.h"

static wg_status draw_node(wg_world *world, const wg_canvas *canvas, const wg_node *node) {
    if (node->gate)
        WG_TRY(wg_draw_gate(world, canvas, node));
    if (node->is_flap)
        return WG_OK;
    if (node->components[WG_WALL])
        wg_draw_wall(canvas, node);
    if (node->components[WG_WAYPOINT])
        WG_TRY(wg_draw_waypoint(world, canvas, node));
    /* A waypoint's mesh is the game's picture of the same gate. */
    if (!node->components[WG_WAYPOINT] || node->body)
        wg_draw_body(world, canvas, node);
    return WG_OK;
}

/* Whatever can fail does so here, before anything is drawn. */
static wg_status begin(wg_world *world, const wg_canvas *canvas) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, canvas);
    WG_TRY(wg_check_sizeof(&world->context, "the wg_canvas", canvas->size, sizeof *canvas));
    WG_TRY(wg_prepare(world));
    if (canvas->racer == WG_NO_ENTITY)
        return WG_OK;
    wg_progress progress;
    return wg_get_progress(world, canvas->racer, &progress, sizeof progress);
}

void wg_canvas_init(wg_canvas *canvas, size_t size) {
    if (canvas && size == sizeof *canvas)
        *canvas = (wg_canvas){.size = size};
}

wg_status wg_draw(wg_world *world, const wg_canvas *canvas) {
    WG_TRY(begin(world, canvas));
    WG_EACH (i, world->store.nodes)
        WG_TRY(draw_node(world, canvas, world->store.nodes.items[i]));
    return WG_OK;
}

wg_status wg_draw_entity(wg_world *world, wg_entity entity, const wg_canvas *canvas) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup(world, entity, &node));
    WG_TRY(begin(world, canvas));
    return draw_node(world, canvas, node);
}
