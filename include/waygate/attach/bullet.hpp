/** @file
 * One-way platforms and gates in a game's own Bullet world. Link waygate, not waygate-bullet: this
 * header is compiled with the game's Bullet, in float or double.
 *
 *     wg_world *world = wg_world_create();
 *     wg_bullet_attach(world, &physics);
 *     wg_bullet_one_way(world, &ledge, {0, 1, 0});
 *     ...
 *     physics.stepSimulation(dt, 0);
 *     wg_update(world, dt);
 *
 * If stepSimulation may take several steps, call wg_update from the internal tick callback.
 *
 * The first platform or gate puts a near callback and an overlap filter of waygate's in front of
 * the game's, which go on working. Set yours before that. */
#ifndef WAYGATE_ATTACH_BULLET_HPP
#define WAYGATE_ATTACH_BULLET_HPP

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>
#include <waygate/adapter.h>
#include <waygate/waygate.h>

/** Borrows the game's world, which must outlive waygate's. Attach between steps. From then on,
 * calls that would change it give WG_ERROR_LOCKED inside a step, but work in its tick callbacks. */
inline wg_status wg_bullet_attach(wg_world *world, btDynamicsWorld *physics);

/** Makes an object a one-way platform. Its shape is a box, or a compound of one box. `up` points to
 * the side on which bodies land, in the object's frame. Call this again if you change the shape. */
inline wg_status wg_bullet_one_way(wg_world *world, btCollisionObject *object, const btVector3 &up);

/** Makes a platform an ordinary object again. Call it before you delete the object, since Bullet
 * gives no notice of that. */
inline wg_status wg_bullet_two_way(wg_world *world, btCollisionObject *object);

/** Down-and-jump: lets a body, and all that is jointed to it, fall through the one surface that it
 * stands on. It does nothing if the body stands on no platform. For a character, pass its ghost. */
inline wg_status wg_bullet_drop(wg_world *world, btCollisionObject *body);

/** The one-way object or the flap that holds a body or a character's ghost, or nullptr. */
inline btCollisionObject *wg_bullet_standing_on(const wg_world *world,
                                                const btCollisionObject *body);

/** For a ray test's needsCollision: whether an object stops a ray from `origin` along `direction`.
 * A platform stops only a ray that comes down on it. An ordinary object stops all. */
inline bool wg_bullet_stops_ray(const wg_world *world, const btCollisionObject *object,
                                const btVector3 &origin, const btVector3 &direction);

/** For a convex sweep that starts where a body is: whether an object stops that body. A platform
 * stops only a body that is above it and not dropping. */
inline bool wg_bullet_stops_body(const wg_world *world, const btCollisionObject *object,
                                 const btCollisionObject *body);

/** Runs a character controller among one-way platforms. Give this to addAction in its place. */
class wg_bullet_character : public btActionInterface {
  public:
    /** Both must outlive it. */
    wg_bullet_character(const wg_world *world, btKinematicCharacterController *controller)
        : waygate(world), character(controller) {
    }
    /** Called by Bullet in each step. */
    inline void updateAction(btCollisionWorld *physics, btScalar seconds) override;
    /** Called by Bullet to draw the controller. */
    void debugDraw(btIDebugDraw *drawer) override {
        character->debugDraw(drawer);
    }

  private:
    const wg_world *waygate;
    btKinematicCharacterController *character;
    btAlignedObjectArray<btCollisionObject *> passing;
};

/** The wheels of a btRaycastVehicle among one-way platforms. Give this to the vehicle in place of a
 * btDefaultVehicleRaycaster. */
class wg_bullet_raycaster : public btVehicleRaycaster {
  public:
    /** The world must be attached. Both must outlive it. */
    wg_bullet_raycaster(wg_world *world, btRigidBody *chassis) : waygate(world), body(chassis) {
    }
    /** Called by the vehicle for each wheel. */
    inline void *castRay(const btVector3 &from, const btVector3 &to,
                         btVehicleRaycasterResult &result) override;
    /** Down-and-jump: lets the vehicle through the platform that its wheels are on, if any. */
    inline wg_status drop();

  private:
    wg_world *waygate;
    btRigidBody *body;
    wg_handle ground = 0;
    uint64_t ground_step = 0;
};

/** Makes a body in that world the entity's own; tag the entity "ball", "player" or "racer".
 * Platforms need no binding. */
inline wg_status wg_bullet_bind(wg_world *world, wg_entity entity, btRigidBody *body);

/** The collision group and mask of every flap, present and future. At first they are those of any
 * static body. */
inline wg_status wg_bullet_set_flap_filter(wg_world *world, int group, int mask);

/** One gate's body, to recognise or adjust; waygate adds, removes and deletes it. It is replaced
 * when the gate's place, size or surface changes, or a scene is loaded. The game's constraints on
 * it then leave the world, and stay the game's to delete. */
inline wg_status wg_bullet_get_flap(wg_world *world, wg_entity gate, btRigidBody **body);

#include <waygate/attach/bullet_calls.hpp>

#endif
