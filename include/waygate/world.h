/** @file
 * A world: its lifetime, backend, clock, errors and warnings. */
#ifndef WAYGATE_WORLD_H
#define WAYGATE_WORLD_H

#include <waygate/base.h>

WG_BEGIN_DECLS

struct wg_backend;

/** Creates an empty world with no backend. Gives NULL if memory is short. */
WG_API wg_world *wg_world_create(void);

/** Frees a world, and accepts NULL. Destroy an attached world before the engine's own, and outside
 * its step. */
WG_API void wg_world_destroy(wg_world *world);

/** Why the latest failed call failed, or "". Valid until the next call on the world. */
WG_API const char *wg_error(const wg_world *world);

/** Runs the world's bodies on this backend from now on; they keep their motion. The table is
 * copied. With NULL, bodies stay where the game puts them. An attached world refuses. */
WG_API wg_status wg_use_backend(wg_world *world, const struct wg_backend *backend);

/** Gives the name of the world's backend, or NULL if it has none. */
WG_API const char *wg_backend_name(const wg_world *world);

/** Sets an owned world's gravity, in units/s^2. It is zero at first. An attached engine keeps its
 * own. */
WG_API wg_status wg_set_gravity(wg_world *world, wg_vec3 gravity);

/** Gives the world's gravity, in units/s^2. */
WG_API wg_vec3 wg_gravity(const wg_world *world);

/** Sets the speed to which an owned world clamps its bodies. It is 5000 units/s at first. */
WG_API wg_status wg_set_max_speed(wg_world *world, double speed);

/** Gives the speed to which an owned world clamps its bodies, in units/s. */
WG_API double wg_max_speed(const wg_world *world);

/** Runs a frame of above 0 and at most 1 second: the engine steps as often as the speeds need,
 * the gates are tested after each step, and the track advances. Not for an attached world.
 *
 * A steady frame allocates nothing. One that needs more memory and cannot get it stops early, at
 * the instant that wg_time gives, with WG_ERROR_MEMORY and no event lost. */
WG_API wg_status wg_step(wg_world *world, double seconds);

/** Ends a frame in which the game moved things: call it after each step of an attached engine,
 * with that step's length. It also serves a world with no backend. */
WG_API wg_status wg_update(wg_world *world, double seconds);

/** Ends a frame as wg_update does, but at a given time, as for a recorded path. `time` may be equal
 * to wg_time, or any distance ahead of it. */
WG_API wg_status wg_update_until(wg_world *world, double time);

/** The longest step, at most 1 s, in which no ball travels over half its radius. Gates hold
 * without it. It gives an error on an attached Chipmunk2D space, where a varying step flings balls.
 * docs/embedding.md shows the fixed step that keeps balls inside a game's own walls. */
WG_API wg_status wg_safe_step(wg_world *world, double *seconds);

/** Gives the number of frames that have run. */
WG_API uint64_t wg_frame(const wg_world *world);

/** Gives the world's clock, in simulated seconds. */
WG_API double wg_time(const wg_world *world);

/** Sets the clock. Races under way and swinging flaps keep the time that they have run. */
WG_API wg_status wg_set_clock(wg_world *world, uint64_t frame, double time);

/** Engine steps taken since the world was created or loaded, for profiling. */
WG_API uint64_t wg_engine_steps(const wg_world *world);

/** What a warning is about. A warning stops nothing, but points to a likely mistake. */
typedef enum wg_warning_code {
    WG_WARNING_MORE = 0,             /**< the list is full, and the rest are left out */
    WG_WARNING_SPELLING = 1,         /**< a known name has another case, or spaces */
    WG_WARNING_QUOTED = 2,           /**< a number or boolean in quotes */
    WG_WARNING_UNKNOWN_NAME = 3,     /**< an unknown name is close to a known one */
    WG_WARNING_BALL_TOO_LARGE = 4,   /**< a ball is larger than a gate's ballRadius */
    WG_WARNING_SEVERAL_BALLS = 5,    /**< there are several balls, and a gate watches one */
    WG_WARNING_FORWARD_LENGTH = 6,   /**< a waypoint's forward is not of unit length */
    WG_WARNING_INDEX_MISSING = 7,    /**< an index has no waypoint, so racers stall */
    WG_WARNING_INDEX_REPEATED = 8,   /**< two waypoints share an index; the first counts */
    WG_WARNING_NO_RENDERABLE = 9,    /**< a waypoint has no Renderable; it still counts */
    WG_WARNING_MISS_RULE = 10,       /**< a turn is too sharp for the forward rule */
    WG_WARNING_PLANAR = 11,          /**< motion along Y that the backend ignores */
    WG_WARNING_SPEED_CLAMPED = 12,   /**< a body was slowed to the maximum speed */
    WG_WARNING_STEP_LIMIT = 13,      /**< bodies were slowed to fit 16,384 steps */
    WG_WARNING_STEEP_GATE = 15,      /**< a strip gate's passDir is over 60 degrees off */
    WG_WARNING_HEIGHT_IGNORED = 17,  /**< a 2D backend stops what would pass over */
    WG_WARNING_NO_GRAVITY = 18,      /**< the scene's only gravity is a Plunger's */
    WG_WARNING_SPHERES_OVERLAP = 20, /**< a sphere's centre lies inside the next */
    WG_WARNING_EVENTS_UNREAD = 21,   /**< 100,000 events are waiting for wg_poll_event */
} wg_warning_code;

/** One warning. Its strings last until the warnings are cleared or a scene is loaded. */
typedef struct wg_warning {
    wg_warning_code code; /**< what it is about */
    const char *path;     /**< where, such as "Lane_Gate.PinballGate.balls" */
    const char *message;  /**< a sentence to show to the level's author */
} wg_warning;

/** Looks the world over for warnings now. Loading, and the first frame after an edit, do so too. */
WG_API wg_status wg_check(wg_world *world);

/** Gives the number of warnings. They gather in the order found, each once. */
WG_API size_t wg_warning_count(const wg_world *world);

/** Reads the warning at an index, from 0. `size` is sizeof *warning. */
WG_API wg_status wg_get_warning(wg_world *world, size_t index, wg_warning *warning, size_t size);

/** Empties the list of warnings. */
WG_API void wg_clear_warnings(wg_world *world);

/** A stable name for a code, such as "several-balls". */
WG_API const char *wg_warning_name(wg_warning_code code);

WG_END_DECLS

#endif
