/** @file
 * The interface between the world and a game's own engine. docs/backends.md walks through it.
 *
 * The world keeps every record and runs the rules. An adapter only translates:
 *
 *     when the game marks a shape      wg_add_platform
 *     in the engine's contact hook     wg_judge_touch, for each pair that may have a one-way shape
 *     in `report_step`                 wg_see_body for each body that is awake, and
 *                                      wg_see_contact for each contact that stood
 *
 * A gate's flap is a platform like any other, so the same calls serve it. Any number of threads
 * may call a function that takes a const world, and inside the engine's step too. */
#ifndef WAYGATE_ADAPTER_H
#define WAYGATE_ADAPTER_H

#include <waygate/backend.h>

WG_BEGIN_DECLS

/** An adapter's name for one of the game's bodies or shapes: its address or its id. 0 is none. */
typedef uint64_t wg_handle;

/** What `get_shapes` describes a body to. */
typedef struct wg_outline wg_outline;

/** Adds a sphere, in the frame that `get_motion` gives the body. A convex shape is the spheres at
 * its corners: one for a circle, two for a capsule, eight of radius 0 for a box. Include any skin
 * that the engine keeps round a shape. On a planar engine y is 0. */
WG_API void wg_outline_add(wg_outline *outline, wg_vec3 center, double radius);

/** Ends one convex shape of a body. The corners that follow belong to the next. */
WG_API void wg_outline_next(wg_outline *outline);

/** Zero, unless `get_shapes` may ask the game's callback whether it allows a contact with the shape
 * `against`. Then it is that contact's unit normal, in world axes, from that shape to the body. */
WG_API wg_vec3 wg_outline_normal(const wg_outline *outline);

/** What an adapter has built in a game's engine. */
typedef struct wg_native {
    void *shape; /**< the engine's own object */
    void *body;  /**< its address is its handle; NULL for a fixed shape */
} wg_native;

/** Makes the walls and bodies of a scene in the game's engine, for wg_build_bodies. */
typedef struct wg_builder {
    /** Adds a shape: at the def's pose if it is
     * fixed, or else turned by the def's rotation on `native->body`, which it first makes at
     * `start` if that is NULL. A `native->shape` on entry is about to be removed, and passes on its
     * filter and user data. One whose def is not `solid` collides with nothing. Gives false, with
     * nothing changed, if memory is short. */
    bool (*build)(void *engine, const wg_body_def *def, const wg_motion *start, wg_native *native);

    /** Removes and frees the shape, and the body unless it is NULL, and wakes what rests on it.
     * `more` counts the shapes that are about to follow it. */
    void (*unbuild)(void *engine, wg_native native, size_t more);

    /** Sets a built body's velocities, and in three dimensions its position, without waking it. */
    void (*adjust)(void *engine, wg_handle body, const wg_motion *motion);
} wg_builder;

/** What an adapter does for the world. Start it from zero, with `size` set. The functions marked
 * "Reads" are also called from wg_judge_touch and the queries, so they must change nothing. */
typedef struct wg_adapter {
    size_t size;      /**< sizeof(wg_adapter) */
    const char *name; /**< for wg_attached_engine; it must outlive the world */
    bool planar;      /**< the engine's (x, y) is the world's (x, z) */

    /** Give this if the game can refuse a contact before the adapter hears of it. It tells whether
     * the engine's own test finds a contact between a body and a platform. If it does, and
     * wg_judge_touch was not asked, the game has refused the contact, and the body is let through.
     */
    bool (*touches)(void *engine, wg_handle body, wg_handle platform);

    /** Frees `engine`, the adapter's record, once every flap has been removed. */
    void (*destroy)(void *engine);

    /** The overlap that the engine leaves between bodies at rest. */
    double (*slop)(void *engine);

    /** Called in each update. An error from wg_report, such as for a hook that the game has
     * replaced, is what that update gives. If `bodies` is true, report the step with wg_see_body
     * and wg_see_contact. Those never call the engine. */
    wg_status (*report_step)(void *engine, bool bodies);

    /** Reads. Gives false for an id whose body is gone. */
    bool (*get_motion)(void *engine, wg_handle body, wg_motion *motion);

    /** Reads. Describes a body's solid shapes, leaving out sensors and disabled ones. Unless
     * `against` is 0, it describes only those that the engine would collide with that one-way
     * shape: apply the game's filters and joints, but not waygate's own rules. A strip gate's flap
     * counts even while `set_solid` has it out of the engine. */
    void (*get_shapes)(void *engine, wg_handle body, wg_handle against, wg_outline *outline);

    /** Reads. Whether contacts move this body. No other is ever put back at a platform. */
    bool (*is_dynamic)(void *engine, wg_handle body);

    /** Places a body and sets its velocities. Update its bounds, and whatever is drawn from it. */
    void (*set_motion)(void *engine, wg_handle body, const wg_motion *motion);

    /** Acts on a body during the engine's next step. */
    void (*apply_force)(void *engine, wg_handle body, wg_vec3 force, wg_vec3 torque);

    /** Wakes a body, because what it rests on no longer holds it. */
    void (*wake)(void *engine, wg_handle body);

    /** Makes a flap, which stays out of the engine until `set_solid`. Gives the adapter's record of
     * it, or NULL if memory is short, and the handle of its shape. A WG_KINEMATIC flap also gives
     * that of its body, whose origin is the flap's centre. */
    void *(*add_flap)(void *engine, const wg_body_def *def, wg_handle *shape, wg_handle *body);

    /** Frees a flap, solid or not, and wakes what rests on it. */
    void (*remove_flap)(void *engine, void *flap);

    /** Adds a flap to the engine, or takes it out and wakes what rests on it. Called only to change
     * that. */
    void (*set_solid)(void *engine, void *flap, bool solid);

    /** Gives a carried flap, solid or not, the pose of its centre and the velocity and spin that
     * its riders must feel. The engine may move it by those until the next call, which comes with
     * every update in which the flap moves or stops. */
    void (*move_flap)(void *engine, void *flap, const wg_motion *motion);

    /** Optional. Whether the engine is inside a step or a query, and cannot be changed. */
    bool (*locked)(void *engine);

    /** Optional, for an engine that locks its parts apart: whether this body's part is locked. */
    bool (*body_locked)(void *engine, wg_handle body);

    /** Optional, for a drop. Lists up to `most` of the bodies that joints tie directly to this one,
     * and gives how many there are in all. */
    size_t (*get_joined)(void *engine, wg_handle body, wg_handle *others, size_t most);

    /** Optional, but without it a ball can get round a gate's end inside a wall. The shift that
     * would free a body from the game's walls, however deep it is in them. A platform is no wall.
     */
    wg_vec3 (*push_out)(void *engine, wg_handle body);

    /** Optional. The restitution of a contact. Without this, it is the product of the two. */
    double (*mix_restitution)(double body, double flap);

    /** Optional. For an engine that moves a body part of the way before a contact slows it:
     * the most speed that contacts took from it in the last step, or moved it by. Without this, a
     * body that is launched and stopped within one step looks as if the game had placed it. */
    double (*speed_lost)(void *engine, wg_handle body);

    /** Optional; reads. Whether a shape's id still names one, so that the world can forget it. */
    bool (*exists)(void *engine, wg_handle shape);

    /** Only for an engine whose step moves bodies first, and then finds their contacts. Has the
     * next step move a body by this velocity and not by its own, so that the engine finds the
     * contact that it was put back into. If this gives false, the world stops the body itself.
     * A step that varies flings bodies in such an engine, so wg_safe_step is refused. */
    bool (*pause)(void *engine, wg_handle body, wg_vec3 velocity);

    const wg_builder *builder; /**< optional, for wg_build_bodies; it must outlive the world */
} wg_adapter;

/** Borrows the game's engine. The table is copied. On success the world owns `engine`, the
 * adapter's record of it, and passes it to `destroy` in the end. A world attaches once. */
WG_API wg_status wg_attach(wg_world *world, const wg_adapter *adapter, void *engine);

/** Makes a body of the game's the entity's own. The radius counts only if `get_shapes` finds
 * nothing. The restitution is for a ball that is put back at a flap. */
WG_API wg_status wg_bind(wg_world *world, wg_entity entity, wg_handle body, double radius,
                         double restitution);

/** The `engine` given to wg_attach, if the world is attached through an adapter of this name. */
WG_API void *wg_attached_engine(const wg_world *world, const char *name);

/** Records an adapter's error for wg_error, and gives `status`. */
WG_API wg_status wg_report(wg_world *world, wg_status status, const char *message);

/** What `add_flap` gave for this gate's flap. */
WG_API wg_status wg_get_flap_body(wg_world *world, wg_entity gate, void **flap);

/** Gives what `add_flap` gave for each flap in turn, and then NULL. *cursor starts at 0. */
WG_API void *wg_next_flap_body(const wg_world *world, size_t *cursor);

/** Gives what `add_flap` gave for the flap that has this shape, or NULL if the shape is no flap. */
WG_API void *wg_flap_record(const wg_world *world, wg_handle shape);

/** A one-way shape of the game's, in its body's frame. Start it from zero. */
typedef struct wg_platform {
    wg_handle shape; /**< as contacts name it */
    /** Set for one piece of a chain: the shape that wg_standing_on is to give. Such a piece need
     * have no edge that faces up, and then stops nothing. */
    wg_handle owner;
    wg_handle body;         /**< whatever gives `get_motion` the pose of its frame */
    wg_vec3 up;             /**< the side from which it is solid */
    const wg_vec3 *corners; /**< planar: two for a segment, or a convex polygon's, in order */
    size_t corner_count;    /**< 0 for a box in three dimensions */
    double radius;          /**< rounds it, as for a capsule */
    wg_vec3 center;         /**< of a box */
    wg_vec3 half_extent;    /**< of a box, along its own axes, without the radius */
    wg_quat rotation;       /**< of a box */
} wg_platform;

/** Makes a shape one-way, or describes it anew if it is already. The description is copied. */
WG_API wg_status wg_add_platform(wg_world *world, const wg_platform *platform);

/** Makes a shape ordinary again, and does nothing if it is. It refuses a flap, and a locked engine.
 */
WG_API wg_status wg_remove_platform(wg_world *world, wg_handle shape);

/** Makes a shape ordinary again when the engine says that it is going. That may be at any time that
 * no other thread uses the world. It never calls the engine, and leaves a flap alone. */
WG_API void wg_forget_platform(wg_world *world, wg_handle shape);

/** Whether a shape is one-way: one of the game's, or a gate's flap. */
WG_API bool wg_is_platform(const wg_world *world, wg_handle shape);

/** The gate whose flap a shape is, or WG_NO_ENTITY. */
WG_API wg_entity wg_flap_gate(const wg_world *world, wg_handle shape);

/** How many of the game's shapes are one-way. Flaps are not counted. */
WG_API size_t wg_platform_count(const wg_world *world);

/** Gives the game's one-way shape at an index, and the pose in which the world last saw its body.
 * The corners last until it is removed. Removing one gives its index to the last. */
WG_API wg_status wg_get_platform(wg_world *world, size_t index, wg_platform *platform,
                                 wg_motion *pose);

/** What an engine's hook knows of a pair. */
typedef enum wg_touch_kind {
    WG_TOUCH_CONTACT = 0, /**< a contact, with its normal and gap */
    WG_TOUCH_PAIR = 1,    /**< only that the two are near: the world works out the normal */
    WG_TOUCH_NEAR = 2,    /**< the same, but the hook will ask again about the contact */
    WG_TOUCH_SWEEP = 3,   /**< continuous collision, in which the body reads its end pose */
} wg_touch_kind;

/** Two shapes that may collide, in either order. Leave out sensors. */
typedef struct wg_touch {
    wg_handle shapes[2]; /**< as in wg_platform; an ordinary shape may be 0 */
    wg_handle bodies[2]; /**< theirs; 0 for a shape that has none */
    wg_touch_kind kind;  /**< whether the next two are known */
    wg_vec3 normal;      /**< unit, in world axes, from the first shape to the second */
    double gap;          /**< the least between them, below 0 if they overlap */
} wg_touch;

/** What is to become of a pair. Unless it passes, go on to the game's own callback. */
typedef enum wg_touch_ruling {
    WG_ORDINARY = 0, /**< neither shape is one-way */
    WG_PASSES = 1,   /**< they must not collide in this step */
    WG_STANDS = 2,   /**< they collide */
} wg_touch_ruling;

/** The rule, for the engine's hook. It calls `get_motion` only for the two bodies. */
WG_API wg_touch_ruling wg_judge_touch(const wg_world *world, const wg_touch *touch);

/** Whether a body rested on a one-way shape at the last update. It is much cheaper than
 * wg_judge_touch, so a hook may let the engine find such a pair's contacts, and judge only those.
 */
WG_API bool wg_rested_on(const wg_world *world, wg_handle body, wg_handle shape);

/** Reports a body that is awake, kinematic ones too, with just the pose that `get_motion` gives.
 * The world uses the handle only in this update, so the game may free the body with no word.
 * Outside `report_step` it tells where a character controller is, once a frame. */
WG_API void wg_see_body(wg_world *world, wg_handle body, wg_vec3 position, wg_quat rotation);

/** Reports that a body's contact with a shape stood in this step, or failing that, that
 * wg_judge_touch allowed the pair. An ordinary shape is ignored, as is a body that has not just
 * been seen. */
WG_API void wg_see_contact(wg_world *world, wg_handle body, wg_handle shape);

/** Optional, with `pause`: the velocity that moved the body that was seen last. It tells a
 * launch that ended in a collision from a body that the game placed. */
WG_API void wg_see_velocity(wg_world *world, wg_handle body, wg_vec3 velocity);

/** Down-and-jump: lets a body, and those jointed to it, through the surface that it stands on. It
 * does nothing if the body stands on none. */
WG_API wg_status wg_drop(wg_world *world, wg_handle body);

/** Drops a body as wg_drop does, and also through a one-way shape that it only hovers over, as a
 * ray-cast vehicle does. */
WG_API wg_status wg_drop_through(wg_world *world, wg_handle body, wg_handle shape);

/** Whether a body is dropping through the surface that a shape is part of. */
WG_API bool wg_is_dropping(const wg_world *world, wg_handle body, wg_handle shape);

/** The one-way shape that a body rests on, or 0. The body may be asleep, or not dynamic. */
WG_API wg_handle wg_standing_on(const wg_world *world, wg_handle body);

/** Whether a ray that meets a shape is to stop there: it is ordinary, or the ray comes down on it.
 */
WG_API bool wg_stops_ray(const wg_world *world, wg_handle shape, wg_vec3 origin, wg_vec3 direction);

/** Whether a shape is in the way of a body that is cast from where it is now. With a unit `normal`,
 * from the shape to the body, an end or a joint that the cast has met is not. It may be NULL. */
WG_API bool wg_stops_body(const wg_world *world, wg_handle shape, wg_handle body,
                          const wg_vec3 *normal);

WG_END_DECLS

#endif
