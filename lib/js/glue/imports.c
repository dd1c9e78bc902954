/* A canvas whose functions are in src/drawing.ts, and an adapter whose functions are in
 * src/rapier/adapter.ts. */
#include "glue.h"

/* Declares the import with the type of a member of one of the library's tables. */
#define IMPORT_AS(table, member, name) WG_IMPORT(name) __typeof__(*((table *)0)->member) wg_js_##name

IMPORT_AS(wg_canvas, line, drawLine);
IMPORT_AS(wg_canvas, circle, drawCircle);
IMPORT_AS(wg_canvas, box, drawBox);

wg_status wg_js_draw(wg_world *world, wg_entity racer) {
    const wg_canvas canvas = {.size = sizeof canvas,
                              .user = world,
                              .racer = racer,
                              .line = wg_js_drawLine,
                              .circle = wg_js_drawCircle,
                              .box = wg_js_drawBox};
    return wg_draw(world, &canvas);
}

IMPORT_AS(wg_adapter, destroy, destroy);
IMPORT_AS(wg_adapter, slop, slop);
IMPORT_AS(wg_adapter, report_step, reportStep);
IMPORT_AS(wg_adapter, get_motion, getMotion);
IMPORT_AS(wg_adapter, get_shapes, getShapes);
IMPORT_AS(wg_adapter, is_dynamic, isDynamic);
IMPORT_AS(wg_adapter, set_motion, setMotion);
IMPORT_AS(wg_adapter, apply_force, applyForce);
IMPORT_AS(wg_adapter, wake, wake);
IMPORT_AS(wg_adapter, add_flap, addFlap);
IMPORT_AS(wg_adapter, remove_flap, removeFlap);
IMPORT_AS(wg_adapter, set_solid, setSolid);
IMPORT_AS(wg_adapter, move_flap, moveFlap);
IMPORT_AS(wg_adapter, locked, locked);
IMPORT_AS(wg_adapter, get_joined, getJoined);
IMPORT_AS(wg_adapter, exists, exists);

/* A struct would be returned through a first argument, which is the world's place. */
WG_IMPORT(pushOut) void wg_js_pushOut(void *world, wg_handle body, wg_vec3 *shift);

static wg_vec3 push_out(void *world, wg_handle body) {
    wg_vec3 shift;
    wg_js_pushOut(world, body, &shift);
    return shift;
}

wg_status wg_js_attach(wg_world *world, bool planar) {
    const wg_adapter adapter = {.size = sizeof adapter,
                                .name = "Rapier",
                                .planar = planar,
                                .destroy = wg_js_destroy,
                                .slop = wg_js_slop,
                                .report_step = wg_js_reportStep,
                                .get_motion = wg_js_getMotion,
                                .get_shapes = wg_js_getShapes,
                                .is_dynamic = wg_js_isDynamic,
                                .set_motion = wg_js_setMotion,
                                .apply_force = wg_js_applyForce,
                                .wake = wg_js_wake,
                                .add_flap = wg_js_addFlap,
                                .remove_flap = wg_js_removeFlap,
                                .set_solid = wg_js_setSolid,
                                .move_flap = wg_js_moveFlap,
                                .locked = wg_js_locked,
                                .get_joined = wg_js_getJoined,
                                .push_out = push_out,
                                .exists = wg_js_exists};
    return wg_attach(world, &adapter, world);
}
