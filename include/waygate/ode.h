/** @file
 * The ODE backend. Link waygate-ode. */
#ifndef WAYGATE_ODE_H
#define WAYGATE_ODE_H

#include <waygate/build.h>

WG_BEGIN_DECLS

struct dContactGeom;
struct dSurfaceParameters;
struct dxBody;
struct dxGeom;
struct dxSpace;
struct dxWorld;

/** The backend for a world that owns its engine: pass it to wg_use_backend or wg_load_options. It
 * initialises ODE itself. */
WG_API const wg_backend *wg_ode_backend(void);

/** Silences ODE's messages, such as the "LCP internal error" that a game's dWorldStep may print for
 * an ordinary contact. That is for the whole process, so waygate leaves it to the program. Call it
 * before starting threads, if at all. */
WG_API void wg_ode_silence(void);

/** Borrows the game's dWorldID and dSpaceID, which must outlive the world. Flaps go into that
 * space. Inside a near callback of that space, or of one that holds a bound body's geoms, calls
 * that would change it give WG_ERROR_LOCKED. */
WG_API wg_status wg_ode_attach(wg_world *world, struct dxWorld *ode_world, struct dxSpace *space);

/** Makes a body in that world the entity's own; tag the entity "ball", "player" or "racer". Its
 * shape is its geoms, but for rays and those that are disabled or have no bits set. ODE has no
 * materials: `restitution` is the body's share of the bounce when it is put back at a flap. */
WG_API wg_status wg_ode_bind(wg_world *world, wg_entity entity, struct dxBody *body,
                             double restitution);

/** Makes a box a one-way platform. `up` points to the side on which bodies land. It is in the frame
 * of the geom's body, or in world axes if it has none. Call this again if you resize the box. */
WG_API wg_status wg_ode_one_way(wg_world *world, struct dxGeom *geom, wg_vec3 up);

/** Makes a platform an ordinary geom again. Call it before you destroy the geom or its body, since
 * ODE gives no notice of that. */
WG_API wg_status wg_ode_two_way(wg_world *world, struct dxGeom *geom);

/** Down-and-jump: lets the body, and all that is jointed to it, fall through the one surface that
 * it stands on. It does nothing if the body stands on no platform. */
WG_API wg_status wg_ode_drop(wg_world *world, struct dxBody *body);

/** The one-way geom or the flap that holds the body, or NULL. */
WG_API struct dxGeom *wg_ode_standing_on(const wg_world *world, struct dxBody *body);

/** Whether a geom stops a ray from `origin` along `direction`. A platform stops only a ray that
 * comes down on it. An ordinary geom stops all. */
WG_API bool wg_ode_stops_ray(const wg_world *world, struct dxGeom *geom, wg_vec3 origin,
                             wg_vec3 direction);

/** For a character controller: whether a geom stops this body. A platform stops only a body that is
 * above it and not dropping. An ordinary geom stops all. */
WG_API bool wg_ode_stops_body(const wg_world *world, struct dxGeom *geom, struct dxBody *body);

/** For the game's near callback: false if one geom is a platform or a flap that is not to touch the
 * other, which may be a ray. Call it for every pair that your own tests allow. */
WG_API bool wg_ode_should_collide(const wg_world *world, struct dxGeom *a, struct dxGeom *b);

/** Finds up to `most` contacts as dCollide does. Unlike that, it does not abort when a sphere's
 * centre is on a box's face, or miss a box that lies flat on a tilted one. */
WG_API int wg_ode_collide(struct dxGeom *a, struct dxGeom *b, int most,
                          struct dContactGeom *points);

/** Multiplies `mu` and `bounce` by the material of each geom that is a flap or was built, and
 * returns whether one is. Fill `surface` first with your own geom's material, or with 1 and 1. */
WG_API bool wg_ode_mix_surface(const wg_world *world, struct dxGeom *a, struct dxGeom *b,
                               struct dSurfaceParameters *surface);

/** Sets the category and collide bits of every flap, present and future. */
WG_API wg_status wg_ode_set_flap_filter(wg_world *world, unsigned long category,
                                        unsigned long collide);

/** One gate's geom, to recognise or adjust; waygate adds, removes and frees it. It is replaced
 * when the gate's place, size or surface changes, or a scene is loaded. A carried flap is on a
 * kinematic body of waygate's, whose user data is yours too. */
WG_API wg_status wg_ode_get_flap(wg_world *world, wg_entity gate, struct dxGeom **geom);

/** Gives the body that wg_build_bodies made for an entity. That of a wall or a static Physics is
 * NULL, as a joint takes it. */
WG_API wg_status wg_ode_get_body(wg_world *world, wg_entity entity, struct dxBody **body);

/** Gives a geom that wg_build_bodies made for an entity. They count from 0: the Physics', if there
 * is one, and then the wall's. */
WG_API wg_status wg_ode_get_geom(wg_world *world, wg_entity entity, size_t index,
                                 struct dxGeom **geom);

WG_END_DECLS

#endif
