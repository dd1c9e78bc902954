/** @file
 * Drawing: waygate describes the world as lines, circles and boxes, and the game renders them. */
#ifndef WAYGATE_DRAW_H
#define WAYGATE_DRAW_H

#include <waygate/track.h>

WG_BEGIN_DECLS

/** What a drawn shape is part of. */
typedef enum wg_draw_kind {
    WG_DRAW_WALL = 0,     /**< a box for each segment of a wall */
    WG_DRAW_BODY = 1,     /**< any body or mesh that is none of the others */
    WG_DRAW_BALL = 2,     /**< a ball's shape */
    WG_DRAW_SHIP = 3,     /**< a racer's shape, and a dart along its nose */
    WG_DRAW_FLAP = 4,     /**< a gate's swinging box */
    WG_DRAW_GATE = 5,     /**< a one-way gate's line on the table, and its arrow */
    WG_DRAW_WAYPOINT = 6, /**< a waypoint's outline, its arrow and its route */
} wg_draw_kind;

/** What a shape belongs to. It lasts for the call. */
typedef struct wg_draw_style {
    wg_entity entity;        /**< the entity that is being drawn */
    wg_draw_kind kind;       /**< what it is */
    wg_color color;          /**< its Renderable's or mesh's, or a waypoint's state's */
    double emissive;         /**< how much it glows */
    bool solid;              /**< flaps and gates: the body is in the engine */
    wg_waypoint_state state; /**< of a waypoint, for the canvas's racer */
    int32_t index;           /**< of a waypoint */
    bool guide;              /**< shows a direction, not a surface: an arrow, or a ship's dart */
    int32_t route;           /**< waypoints: 1 for a guide that is the route to the gate, or 0 */
} wg_draw_style;

/** The game's renderer. A NULL function is skipped. The functions may read the world, but must not
 * change it. */
typedef struct wg_canvas {
    size_t size;     /**< sizeof this struct */
    void *user;      /**< passed to each function */
    wg_entity racer; /**< whose progress colours the waypoints; WG_NO_ENTITY for the player */
    /** Draws a line. */
    void (*line)(void *user, wg_vec3 from, wg_vec3 to, const wg_draw_style *style);
    /** Draws a circle. A zero `normal` means a sphere: draw a circle that faces the viewer. */
    void (*circle)(void *user, wg_vec3 center, wg_vec3 normal, double radius,
                   const wg_draw_style *style);
    /** Draws a box. `extent` is the full size along the box's own axes. */
    void (*box)(void *user, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                const wg_draw_style *style);
} wg_canvas;

/** Fills in a canvas that has no functions, and shows the player's view. `size` is sizeof *canvas.
 */
WG_API void wg_canvas_init(wg_canvas *canvas, size_t size);

/** Draws every entity in scene order, in world coordinates. It allocates nothing, unless the world
 * was edited since its last frame. */
WG_API wg_status wg_draw(wg_world *world, const wg_canvas *canvas);

/** Draws one entity, as wg_draw would. A flap is an entity of its own. */
WG_API wg_status wg_draw_entity(wg_world *world, wg_entity entity, const wg_canvas *canvas);

WG_END_DECLS

#endif
