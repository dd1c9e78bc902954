/* An adapter whose functions are in src/rapier/adapter.ts. While Rapier is locked it answers from
 * the readings, since a call into JavaScript would cost more than the judgement itself. */
#include "glue.h"

WG_IMPORT_AS(wg_adapter, destroy, destroy);
WG_IMPORT_AS(wg_adapter, slop, slop);
WG_IMPORT_AS(wg_adapter, report_step, reportStep);
WG_IMPORT_AS(wg_adapter, get_shapes, getShapes);
WG_IMPORT_AS(wg_adapter, set_motion, setMotion);
WG_IMPORT_AS(wg_adapter, apply_force, applyForce);
WG_IMPORT_AS(wg_adapter, wake, wake);
WG_IMPORT_AS(wg_adapter, add_flap, addFlap);
WG_IMPORT_AS(wg_adapter, remove_flap, removeFlap);
WG_IMPORT_AS(wg_adapter, set_solid, setSolid);
WG_IMPORT_AS(wg_adapter, move_flap, moveFlap);
WG_IMPORT_AS(wg_adapter, get_joined, getJoined);
WG_IMPORT_AS(wg_adapter, exists, exists);

/* Renews a reading's motion and `dynamic`. False if the body has gone. */
WG_IMPORT(readBody) bool wg_js_readBody(void *engine, wg_handle body);

/* A struct would be returned through a first argument, which is the engine's place. */
WG_IMPORT(pushOut) void wg_js_pushOut(void *engine, wg_handle body, wg_vec3 *shift);

static bool is_locked(void *engine) {
    return ((const wg_js_engine *)engine)->locked;
}

static const wg_js_reading *reading_of(wg_handle body) {
    return (const wg_js_reading *)(uintptr_t)body; // NOLINT(performance-no-int-to-ptr)
}

static bool get_motion(void *engine, wg_handle body, wg_motion *motion) {
    bool exists = is_locked(engine) || wg_js_readBody(engine, body);
    if (exists)
        *motion = reading_of(body)->motion;
    return exists;
}

static bool is_dynamic(void *engine, wg_handle body) {
    return (is_locked(engine) || wg_js_readBody(engine, body)) && reading_of(body)->dynamic;
}

static void get_shapes(void *engine, wg_handle body, wg_handle against, wg_outline *outline) {
    if (against || !is_locked(engine)) {
        wg_js_getShapes(engine, body, against, outline);
        return;
    }
    const wg_js_reading *reading = reading_of(body);
    for (size_t i = 0; i < reading->corner_count; i++) {
        wg_outline_add(outline, reading->corners[i].center, reading->corners[i].radius);
        if (reading->corners[i].ends_hull)
            wg_outline_next(outline);
    }
}

static wg_vec3 push_out(void *engine, wg_handle body) {
    wg_vec3 shift;
    wg_js_pushOut(engine, body, &shift);
    return shift;
}

wg_status wg_js_attach(wg_world *world, wg_js_engine *engine, bool planar) {
    const wg_adapter adapter = {.size = sizeof adapter,
                                .name = "Rapier",
                                .planar = planar,
                                .destroy = wg_js_destroy,
                                .slop = wg_js_slop,
                                .report_step = wg_js_reportStep,
                                .get_motion = get_motion,
                                .get_shapes = get_shapes,
                                .is_dynamic = is_dynamic,
                                .set_motion = wg_js_setMotion,
                                .apply_force = wg_js_applyForce,
                                .wake = wg_js_wake,
                                .add_flap = wg_js_addFlap,
                                .remove_flap = wg_js_removeFlap,
                                .set_solid = wg_js_setSolid,
                                .move_flap = wg_js_moveFlap,
                                .locked = is_locked,
                                .get_joined = wg_js_getJoined,
                                .push_out = push_out,
                                .exists = wg_js_exists};
    return wg_attach(world, &adapter, engine);
}

bool wg_js_passes(const wg_world *world, wg_handle first, wg_handle second, wg_handle first_body,
                  wg_handle second_body) {
    wg_touch touch = {{first, second}, {first_body, second_body}, .kind = WG_TOUCH_PAIR};
    return wg_judge_touch(world, &touch) == WG_PASSES;
}
