/* Private to bullet.hpp: what runs inside the game's step, on any number of threads.
 *
 * The near callback asks the world about each pair with a platform, and then about each point of
 * contact. It only ever empties a manifold, since Bullet takes no lock to free one. Continuous
 * collision does not pass through that callback, but it does ask the overlap filter. */
#ifndef WAYGATE_ATTACH_BULLET_HOOKS_HPP
#define WAYGATE_ATTACH_BULLET_HOOKS_HPP

#include <algorithm>
#include <atomic>
#include <vector>
#include <waygate/adapter.h>
#include <waygate/attach/bullet_boxes.hpp>

namespace wg_bullet_private {

/* Bodies and platforms alike are known by their btCollisionObject. */
inline wg_handle handle_of(const btCollisionObject *object) {
    return reinterpret_cast<uintptr_t>(object);
}

inline btCollisionObject *object_of(wg_handle handle) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return reinterpret_cast<btCollisionObject *>(static_cast<uintptr_t>(handle));
}

inline btCollisionObject *owner_of(const btBroadphaseProxy *proxy) {
    return static_cast<btCollisionObject *>(proxy->m_clientObject);
}

inline btVector3 to_bt(wg_vec3 v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

inline wg_vec3 from_bt(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

inline wg_quat rotation_of(const btTransform &pose) {
    const btQuaternion q = pose.getRotation();
    return {q.x(), q.y(), q.z(), q.w()};
}

template <typename Visit>
void each_object_in(btCollisionWorld &physics, const btVector3 &low, const btVector3 &high,
                    Visit visit) {
    struct Query final : btBroadphaseAabbCallback {
        Visit *each;
        bool process(const btBroadphaseProxy *proxy) override {
            (*each)(*owner_of(proxy));
            return true;
        }
    } query;
    query.each = &visit;
    physics.getBroadphase()->aabbTest(low, high, query);
}

template <typename Visit>
void each_neighbour(btCollisionWorld &physics, const btCollisionObject &object, Visit visit) {
    if (const btBroadphaseProxy *own = object.getBroadphaseHandle())
        each_object_in(physics, own->m_aabbMin, own->m_aabbMax, visit);
}

template <typename Visit> void each_manifold(const btBroadphasePair &pair, Visit visit) {
    btPersistentManifold *room[16];
    btManifoldArray manifolds;
    manifolds.initializeFromBuffer(room, 0, 16);
    if (pair.m_algorithm)
        pair.m_algorithm->getAllContactManifolds(manifolds);
    for (int i = 0; i < manifolds.size(); i++)
        visit(*manifolds[i]);
}

inline wg_touch touch_of(const btCollisionObject *a, const btCollisionObject *b) {
    return {
        {handle_of(a), handle_of(b)}, {handle_of(a), handle_of(b)}, WG_TOUCH_NEAR, {0, 0, 0}, 0};
}

/* Bullet rounds a box's edges, so there is a groove at each joint of two. A contact that is refused
 * for leaning into it is set upright, or nothing would bear a body that is over the groove. */
inline bool point_stands(const wg_world *world, const btPersistentManifold &manifold,
                         btManifoldPoint &point) {
    wg_touch touch = touch_of(manifold.getBody1(), manifold.getBody0());
    touch.kind = WG_TOUCH_CONTACT;
    touch.normal = from_bt(point.m_normalWorldOnB);
    touch.gap = point.getDistance();
    if (wg_judge_touch(world, &touch) != WG_PASSES)
        return true;
    const wg_handle platform = touch.shapes[!wg_is_platform(world, touch.shapes[0])];
    const btVector3 upright = nearest_face(*object_of(platform), point.m_normalWorldOnB);
    touch.normal = from_bt(upright);
    if (upright.dot(point.m_normalWorldOnB) < 0.9F || wg_judge_touch(world, &touch) == WG_PASSES)
        return false;
    point.m_normalWorldOnB = upright;
    return true;
}

inline const btCollisionObject &platform_in(const wg_world *world,
                                            const btPersistentManifold &manifold) {
    const btCollisionObject *b = manifold.getBody1();
    return wg_is_platform(world, handle_of(b)) ? *b : *manifold.getBody0();
}

/* Mends what it can of a point, and gives whether that is worth keeping. */
inline bool mend(const btCollisionObject &platform, const btPersistentManifold &manifold,
                 btManifoldPoint &point) {
    const bool is_first = &platform == manifold.getBody0();
    const btCollisionObject &body = is_first ? *manifold.getBody1() : *manifold.getBody0();
    bring_near(body, manifold, point);
    const btVector3 &on_body = is_first ? point.m_positionWorldOnB : point.m_positionWorldOnA;
    /* In floats, Bullet's normal can be far out for a body that exactly touches a face. */
    if (btFabs(point.getDistance()) < gContactBreakingThreshold / 100) {
        const btVector3 up = face_at(platform, on_body);
        if (!up.isZero())
            point.m_normalWorldOnB = is_first ? -up : up;
    }
    const btVector3 inward = is_first ? point.m_normalWorldOnB : -point.m_normalWorldOnB;
    const btVector3 &on_platform = is_first ? point.m_positionWorldOnA : point.m_positionWorldOnB;
    /* It can also point the wrong way through the face, and would pull the body. */
    return is_on(body, on_body, inward) && face_at(platform, on_platform).dot(inward) <= 0;
}

/* Gives the number of sound points that Bullet had found. */
inline int sift(const wg_world *world, btPersistentManifold &manifold) {
    const btCollisionObject &platform = platform_in(world, manifold);
    int found = 0;
    for (int i = manifold.getNumContacts(); i-- > 0;) {
        btManifoldPoint &point = manifold.getContactPoint(i);
        const bool sound = mend(platform, manifold, point);
        found += sound;
        /* The world must hear of every point, or it would think that the game had refused it. */
        if (!point_stands(world, manifold, point) || !sound)
            manifold.removeContactPoint(i);
    }
    return found;
}

/* Gives whether there was one. The game's near callback must then be asked again, to refuse it. */
inline bool add_missed_contact(const wg_world *world, btPersistentManifold &manifold) {
    const btCollisionObject &platform = platform_in(world, manifold), *a = manifold.getBody0();
    const FaceContact contact = face_contact(a == &platform ? *manifold.getBody1() : *a, platform);
    if (contact.depth > 0)
        add_contact(manifold, platform, contact);
    return contact.depth > 0;
}

/* A game can refuse a pair by not passing it on to Bullet, which would have aged its points. */
inline void remove_unprocessed(btPersistentManifold &manifold) {
    if (manifold.getNumContacts() && !manifold.getContactPoint(0).getLifeTime())
        manifold.clearManifold();
}

/* Whether Bullet sweeps this object in a step of this length. */
inline bool is_swept(const btCollisionObject *object, btScalar seconds) {
    const btRigidBody *body = btRigidBody::upcast(object);
    return body && body->getCcdMotionThreshold() > 0 &&
           body->getLinearVelocity().length2() * seconds * seconds >
               body->getCcdSquareMotionThreshold();
}

/* A game's callback may call the one that it replaced, which was ours. */
struct Forwarding {
    static bool &under_way() {
        static thread_local bool flag = false;
        return flag;
    }
    Forwarding() {
        under_way() = true;
    }
    Forwarding(const Forwarding &) = delete;
    Forwarding &operator=(const Forwarding &) = delete;
    ~Forwarding() {
        under_way() = false;
    }
};

/* Shared by the worlds that are attached to one Bullet world. A near callback has no user data, so
 * it finds these in a list. They are used again but never freed, so reading it takes no lock. */
struct Hooks final : btOverlapFilterCallback {
    std::atomic<const btDispatcher *> key{nullptr};
    Hooks *next = nullptr;
    btDynamicsWorld *physics = nullptr;
    std::vector<const wg_world *> worlds;
    btNearCallback games_callback = nullptr;
    btOverlapFilterCallback *games_filter = nullptr;
    mutable std::atomic<bool> called{false}; /* the near callback has been, since the last update */
    mutable std::atomic<bool> refused{false}; /* the filter has kept a swept body from a platform */

    static std::atomic<Hooks *> &first() {
        static std::atomic<Hooks *> list{nullptr};
        return list;
    }

    static Hooks *find(const btDispatcher *dispatcher) {
        Hooks *hooks = first();
        while (hooks && hooks->key != dispatcher)
            hooks = hooks->next;
        return hooks;
    }

    static Hooks *claim(const btDispatcher *dispatcher) {
        for (Hooks *hooks = first(); hooks; hooks = hooks->next) {
            const btDispatcher *none = nullptr;
            if (hooks->key.compare_exchange_strong(none, dispatcher))
                return hooks;
        }
        auto *hooks = new Hooks;
        hooks->key = dispatcher;
        while (!first().compare_exchange_weak(hooks->next, hooks)) {
        }
        return hooks;
    }

    static Hooks *join(const wg_world *world, btDynamicsWorld *physics) {
        Hooks *hooks = find(physics->getDispatcher());
        hooks = hooks ? hooks : claim(physics->getDispatcher());
        hooks->physics = physics;
        hooks->worlds.push_back(world);
        hooks->install();
        return hooks;
    }

    btCollisionDispatcher &dispatcher() const {
        return *static_cast<btCollisionDispatcher *>(physics->getDispatcher());
    }

    /* Gives whether the near callback was not ours. */
    bool install() {
        const bool replaced = dispatcher().getNearCallback() != near_callback;
        if (replaced)
            games_callback = dispatcher().getNearCallback();
        if (physics->getPairCache()->getOverlapFilterCallback() != this)
            games_filter = physics->getPairCache()->getOverlapFilterCallback();
        dispatcher().setNearCallback(near_callback);
        physics->getPairCache()->setOverlapFilterCallback(this);
        return replaced;
    }

    void leave(const wg_world *world) {
        worlds.erase(std::find(worlds.begin(), worlds.end(), world));
        if (!worlds.empty())
            return;
        install();
        dispatcher().setNearCallback(games_callback);
        physics->getPairCache()->setOverlapFilterCallback(games_filter);
        key = nullptr;
    }

    /* The world that has a platform among the two, if that is not to pass the other. */
    wg_touch_ruling judge(const btCollisionObject *a, const btCollisionObject *b,
                          const wg_world **judging) const {
        const wg_touch touch = touch_of(a, b);
        for (const wg_world *world : worlds) {
            *judging = world;
            if (const wg_touch_ruling ruling = wg_judge_touch(world, &touch))
                return ruling;
        }
        return WG_ORDINARY;
    }

    /* Most pairs are a body and the platform that it rests on. Only their contacts need judging. */
    wg_touch_ruling judge_pair(const btCollisionObject *a, const btCollisionObject *b,
                               const wg_world **judging) const {
        for (const wg_world *world : worlds) {
            *judging = world;
            if (wg_rested_on(world, handle_of(b), handle_of(a)) ||
                wg_rested_on(world, handle_of(a), handle_of(b)))
                return WG_STANDS;
        }
        return judge(a, b, judging);
    }

    static void near_callback(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                              const btDispatcherInfo &info) {
        const Hooks *hooks = Forwarding::under_way() ? nullptr : find(&dispatcher);
        if (!hooks)
            return btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
        if (!hooks->called.load(std::memory_order_relaxed))
            hooks->called = true;
        const btCollisionObject *a = owner_of(pair.m_pProxy0), *b = owner_of(pair.m_pProxy1);
        const wg_world *world = nullptr;
        const bool can_touch =
            (a->isActive() || b->isActive()) && a->hasContactResponse() && b->hasContactResponse();
        const wg_touch_ruling ruling = can_touch ? hooks->judge_pair(a, b, &world) : WG_ORDINARY;
        if (ruling == WG_PASSES)
            return each_manifold(pair, [](btPersistentManifold &old) { old.clearManifold(); });
        const Forwarding forwarding;
        hooks->games_callback(pair, dispatcher, info);
        if (ruling != WG_STANDS)
            return;
        btPersistentManifold *first = nullptr;
        int found = 0;
        each_manifold(pair, [&](btPersistentManifold &manifold) {
            first = first ? first : &manifold;
            found += sift(world, manifold);
        });
        if (found || !first || !add_missed_contact(world, *first))
            return;
        hooks->games_callback(pair, dispatcher, info);
        each_manifold(pair, [&](btPersistentManifold &manifold) {
            remove_unprocessed(manifold);
            sift(world, manifold);
        });
    }

    bool game_allows(btBroadphaseProxy *a, btBroadphaseProxy *b) const {
        if (!games_filter || Forwarding::under_way())
            return (a->m_collisionFilterGroup & b->m_collisionFilterMask) &&
                   (b->m_collisionFilterGroup & a->m_collisionFilterMask);
        const Forwarding forwarding;
        return games_filter->needBroadphaseCollision(a, b);
    }

    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        if (!game_allows(a, b))
            return false;
        const btDispatcherInfo &info = physics->getDispatchInfo();
        const wg_world *world = nullptr;
        if (info.m_stepCount != 0 ||
            !(is_swept(owner_of(a), info.m_timeStep) || is_swept(owner_of(b), info.m_timeStep)) ||
            judge(owner_of(a), owner_of(b), &world) != WG_PASSES)
            return true;
        refused = true;
        return false;
    }

    /* The broad phase asks the same filter, and does not ask twice about a pair. */
    void restore_pairs() {
        const btCollisionObjectArray &all = physics->getCollisionObjectArray();
        for (int i = refused.exchange(false) ? all.size() : 0; i-- > 0;) {
            btBroadphaseProxy *own = all[i]->getBroadphaseHandle();
            if (all[i]->getCcdMotionThreshold() > 0)
                each_neighbour(*physics, *all[i], [&](btCollisionObject &other) {
                    btBroadphaseProxy *proxy = other.getBroadphaseHandle();
                    if (proxy != own && !physics->getPairCache()->findPair(own, proxy))
                        physics->getPairCache()->addOverlappingPair(own, proxy);
                });
        }
    }
};

} // namespace wg_bullet_private

#endif
