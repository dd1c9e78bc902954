/* A canvas whose functions are in src/drawing.ts. */
#include "glue.h"

WG_IMPORT_AS(wg_canvas, line, drawLine);
WG_IMPORT_AS(wg_canvas, circle, drawCircle);
WG_IMPORT_AS(wg_canvas, box, drawBox);

wg_status wg_js_draw(wg_world *world, wg_entity racer) {
    const wg_canvas canvas = {.size = sizeof canvas,
                              .user = world,
                              .racer = racer,
                              .line = wg_js_drawLine,
                              .circle = wg_js_drawCircle,
                              .box = wg_js_drawBox};
    return wg_draw(world, &canvas);
}
