/* Private to bullet.hpp: the bodies of its functions. */
#ifndef WAYGATE_ATTACH_BULLET_CALLS_HPP
#define WAYGATE_ATTACH_BULLET_CALLS_HPP

#include <new>
#include <waygate/attach/bullet_adapter.hpp>

namespace wg_bullet_private {

inline Engine *attached(const wg_world *world) {
    return static_cast<Engine *>(wg_attached_engine(world, "bullet"));
}

inline wg_status not_attached(wg_world *world) {
    return wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                     "the world is not attached to a Bullet world");
}

inline wg_status check_object(wg_world *world, const btCollisionObject *object) {
    const Engine *engine = attached(world);
    if (!engine)
        return not_attached(world);
    if (!object)
        return wg_report(world, WG_ERROR_INVALID, "the object is NULL");
    const btCollisionObjectArray &all = engine->physics->getCollisionObjectArray();
    const int index = object->getWorldArrayIndex();
    if (index < 0 || index >= all.size() || all[index] != object)
        return wg_report(world, WG_ERROR_INVALID, "the object is not in the attached world");
    return WG_OK;
}

struct WheelRay final : btCollisionWorld::ClosestRayResultCallback {
    const wg_world *world = nullptr;
    const btCollisionObject *chassis = nullptr;

    using ClosestRayResultCallback::ClosestRayResultCallback;
    bool needsCollision(btBroadphaseProxy *proxy) const override {
        const btCollisionObject *object = owner_of(proxy);
        return ClosestRayResultCallback::needsCollision(proxy) && object != chassis &&
               btRigidBody::upcast(object) && object->hasContactResponse() &&
               wg_bullet_stops_ray(world, object, m_rayFromWorld, m_rayToWorld - m_rayFromWorld) &&
               !wg_is_dropping(world, handle_of(chassis), handle_of(object));
    }
};

} // namespace wg_bullet_private

inline wg_status wg_bullet_attach(wg_world *world, btDynamicsWorld *physics) {
    using wg_bullet_private::Engine;
    if (!physics || physics->getWorldType() == BT_SIMPLE_DYNAMICS_WORLD)
        return wg_report(world, WG_ERROR_INVALID,
                         "the btDynamicsWorld is NULL, or a simple one, which runs no actions");
    void *memory = wg_allocate_from(wg_world_allocator(world), sizeof(Engine));
    if (!memory)
        return wg_report(world, WG_ERROR_MEMORY, nullptr);
    auto *engine = new (memory) Engine(world, physics);
    const wg_adapter table = wg_bullet_private::adapter();
    const wg_status status = wg_attach(world, &table, engine);
    if (status != WG_OK) {
        table.destroy(engine);
        return status;
    }
    physics->addAction(engine);
    physics->getDispatchInfo().m_stepCount = 1;
    engine->acts = true;
    return WG_OK;
}

inline wg_status wg_bullet_one_way(wg_world *world, btCollisionObject *object,
                                   const btVector3 &up) {
    using namespace wg_bullet_private;
    if (const wg_status status = check_object(world, object))
        return status;
    const btBoxShape *box = box_of(object->getCollisionShape());
    if (!box)
        return wg_report(world, WG_ERROR_INVALID,
                         "only a box can be one-way, alone or as a compound's one child: not a "
                         "sphere or any other shape");
    wg_platform platform{};
    platform.shape = platform.body = handle_of(object);
    platform.up = from_bt(up);
    platform.center = from_bt(box_pose(*object).getOrigin());
    platform.rotation = rotation_of(box_pose(*object));
    platform.half_extent = from_bt(box->getHalfExtentsWithMargin());
    const wg_status status = wg_add_platform(world, &platform);
    if (status == WG_OK)
        attached(world)->hook();
    return status;
}

inline wg_status wg_bullet_two_way(wg_world *world, btCollisionObject *object) {
    if (!wg_bullet_private::attached(world))
        return wg_bullet_private::not_attached(world);
    if (!object)
        return wg_report(world, WG_ERROR_INVALID, "the object is NULL");
    return wg_remove_platform(world, wg_bullet_private::handle_of(object));
}

inline wg_status wg_bullet_drop(wg_world *world, btCollisionObject *body) {
    const wg_status status = wg_bullet_private::check_object(world, body);
    return status != WG_OK ? status : wg_drop(world, wg_bullet_private::handle_of(body));
}

inline btCollisionObject *wg_bullet_standing_on(const wg_world *world,
                                                const btCollisionObject *body) {
    using namespace wg_bullet_private;
    return body && attached(world) ? object_of(wg_standing_on(world, handle_of(body))) : nullptr;
}

inline bool wg_bullet_stops_ray(const wg_world *world, const btCollisionObject *object,
                                const btVector3 &origin, const btVector3 &direction) {
    using namespace wg_bullet_private;
    return wg_stops_ray(world, handle_of(object), from_bt(origin), from_bt(direction));
}

inline bool wg_bullet_stops_body(const wg_world *world, const btCollisionObject *object,
                                 const btCollisionObject *body) {
    using namespace wg_bullet_private;
    return !body || wg_stops_body(world, handle_of(object), handle_of(body), nullptr);
}

/* The controller's sweeps take no filter, but they ignore an object with no contact response. */
inline void wg_bullet_character::updateAction(btCollisionWorld *physics, btScalar seconds) {
    const btCollisionObject *ghost = character->getGhostObject();
    const int no_response = btCollisionObject::CF_NO_CONTACT_RESPONSE;
    btVector3 low, high;
    ghost->getCollisionShape()->getAabb(ghost->getWorldTransform(), low, high);

    /* Its speed along `up` is per second, and the rest may be per step. */
    const btVector3 velocity = character->getLinearVelocity();
    const btScalar rise = velocity.dot(character->getUp());
    const btScalar reach = (high - low).length() + character->getStepHeight() +
                           btFabs(rise) * seconds + (velocity - character->getUp() * rise).length();
    const btVector3 margin(reach, reach, reach);
    passing.resize(0);
    wg_bullet_private::each_object_in(
        *physics, low - margin, high + margin, [&](btCollisionObject &other) {
            if (other.hasContactResponse() && !wg_bullet_stops_body(waygate, &other, ghost))
                passing.push_back(&other);
        });
    for (int i = 0; i < passing.size(); i++)
        passing[i]->setCollisionFlags(passing[i]->getCollisionFlags() | no_response);
    character->updateAction(physics, seconds);
    for (int i = 0; i < passing.size(); i++)
        passing[i]->setCollisionFlags(passing[i]->getCollisionFlags() & ~no_response);
}

inline void *wg_bullet_raycaster::castRay(const btVector3 &from, const btVector3 &to,
                                          btVehicleRaycasterResult &result) {
    using namespace wg_bullet_private;
    const Engine *engine = attached(waygate);
    WheelRay ray(from, to);
    ray.world = waygate;
    ray.chassis = body;
    if (engine)
        engine->physics->rayTest(from, to, ray);
    if (!engine || !ray.hasHit())
        return nullptr;
    result.m_hitPointInWorld = ray.m_hitPointWorld;
    result.m_hitNormalInWorld = ray.m_hitNormalWorld.normalized();
    result.m_distFraction = ray.m_closestHitFraction;
    const wg_handle hit = handle_of(ray.m_collisionObject);
    if (wg_is_platform(waygate, hit)) {
        ground = hit;
        ground_step = engine->steps;
    }
    return body_of(hit);
}

/* The vehicle's action may run before waygate's, or after it. */
inline wg_status wg_bullet_raycaster::drop() {
    const wg_status status = wg_bullet_private::check_object(waygate, body);
    if (status != WG_OK)
        return status;
    const bool fresh = ground_step + 1 >= wg_bullet_private::attached(waygate)->steps;
    return wg_drop_through(waygate, wg_bullet_private::handle_of(body), fresh ? ground : 0);
}

inline wg_status wg_bullet_bind(wg_world *world, wg_entity entity, btRigidBody *body) {
    const wg_status status = wg_bullet_private::check_object(world, body);
    return status != WG_OK ? status
                           : wg_bind(world, entity, wg_bullet_private::handle_of(body), 0,
                                     body->getRestitution());
}

inline wg_status wg_bullet_set_flap_filter(wg_world *world, int group, int mask) {
    auto *engine = wg_bullet_private::attached(world);
    if (!engine)
        return wg_bullet_private::not_attached(world);
    if (engine->locked())
        return wg_report(world, WG_ERROR_LOCKED, "the game's Bullet world is in a step");
    engine->group = group;
    engine->mask = mask;
    engine->busy = true;
    size_t cursor = 0;
    while (void *flap = wg_next_flap_body(world, &cursor))
        if (wg_bullet_private::flap_of(flap).isInWorld())
            for (const bool solid : {false, true})
                wg_bullet_private::set_solid(engine, flap, solid);
    engine->busy = false;
    return WG_OK;
}

inline wg_status wg_bullet_get_flap(wg_world *world, wg_entity gate, btRigidBody **body) {
    if (!wg_bullet_private::attached(world))
        return wg_bullet_private::not_attached(world);
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    void *flap = nullptr;
    const wg_status status = wg_get_flap_body(world, gate, &flap);
    if (status == WG_OK)
        *body = &wg_bullet_private::flap_of(flap);
    return status;
}

#endif
