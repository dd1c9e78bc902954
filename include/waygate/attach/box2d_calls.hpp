/* Private to box2d.hpp: the bodies of its functions. */
#ifndef WAYGATE_ATTACH_BOX2D_CALLS_HPP
#define WAYGATE_ATTACH_BOX2D_CALLS_HPP

#include <waygate/attach/box2d_adapter.hpp>

namespace wg_box2d_private {

inline Engine *engine_of(const wg_world *world) {
    return static_cast<Engine *>(wg_attached_engine(world, "box2d"));
}

inline wg_status not_attached(wg_world *world) {
    return wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                     "the world is not attached to a Box2D 2.4 world");
}

inline wg_status check_in_world(wg_world *world, const b2Body *body, const char *otherwise) {
    const Engine *engine = engine_of(world);
    if (!engine)
        return not_attached(world);
    const bool found = body && body->GetWorld() == engine->physics;
    return found ? WG_OK : wg_report(world, WG_ERROR_INVALID, otherwise);
}

inline wg_status check_body(wg_world *world, const b2Body *body) {
    return check_in_world(world, body, "the body is NULL, or not in the attached world");
}

inline wg_status check_fixture(wg_world *world, const b2Fixture *fixture) {
    return check_in_world(world, fixture ? fixture->GetBody() : nullptr,
                          "the fixture is NULL, or not in the attached world");
}

/* A chain, like a one-sided edge, is solid from the right as seen from one vertex to the next. */
inline bool can_face_up(const b2Fixture *fixture, int32 child, b2Vec2 up) {
    if (const b2ChainShape *chain = chain_of(fixture))
        return b2Cross(up, chain->m_vertices[child + 1] - chain->m_vertices[child]) > 0;
    if (fixture->GetType() != b2Shape::e_edge)
        return true;
    const auto *edge = static_cast<const b2EdgeShape *>(fixture->GetShape());
    return !edge->m_oneSided || b2Cross(up, edge->m_vertex2 - edge->m_vertex1) > 0;
}

inline wg_status add_platform(wg_world *world, const b2Fixture *fixture, int32 child, b2Vec2 up) {
    wg_hull hull = local_hull_of(fixture, child);
    const bool is_piece = chain_of(fixture) != nullptr;
    if (is_piece && !can_face_up(fixture, child, up))
        hull.count = 1;
    return wg_add_hull_platform(world, key_of(fixture, child), is_piece ? handle_of(fixture) : 0,
                                handle_of(fixture->GetBody()), &hull, from_b2(up));
}

inline wg_status remove_platforms(wg_world *world, const b2Fixture *fixture, int32 count) {
    wg_status status = WG_OK;
    for (int32 child = 0; child < count && status == WG_OK; child++)
        status = wg_remove_platform(world, key_of(fixture, child));
    return status;
}

/* The key of the chain's edge for which `measure` of its two ends is least, or of the fixture. */
template <typename Measure> wg_handle key_of_least(const b2Fixture *fixture, Measure measure) {
    const b2ChainShape *chain = chain_of(fixture);
    int32 found = 0;
    float least = INFINITY;
    for (int32 child = 0; chain && child + 1 < chain->m_count; child++) {
        const float measured = measure(chain->m_vertices[child], chain->m_vertices[child + 1]);
        if (measured < least) {
            least = measured;
            found = child;
        }
    }
    return key_of(fixture, found);
}

/* In lengths of `direction`, or INFINITY for a miss. The slack closes the gaps between edges. */
inline float distance_along_ray(b2Vec2 origin, b2Vec2 direction, b2Vec2 from, b2Vec2 to) {
    constexpr float slack = 1e-3F;
    const float across = b2Cross(direction, to - from);
    if (across == 0)
        return INFINITY;
    const float distance = b2Cross(from - origin, to - from) / across;
    const float share = b2Cross(from - origin, direction) / across;
    return distance >= 0 && share >= -slack && share <= 1 + slack ? distance : INFINITY;
}

inline float squared_distance_to_edge(b2Vec2 point, b2Vec2 from, b2Vec2 to) {
    const b2Vec2 along = to - from;
    const float share = b2Clamp(b2Dot(point - from, along) / along.LengthSquared(), 0.0F, 1.0F);
    return b2DistanceSquared(point, from + share * along);
}

} // namespace wg_box2d_private

inline wg_status wg_box2d_attach(wg_world *world, b2World *physics) {
    using namespace wg_box2d_private;
    if (!physics)
        return wg_report(world, WG_ERROR_INVALID, "the b2World is NULL");
    void *block = wg_allocate_from(wg_world_allocator(world), sizeof(Engine));
    if (!block)
        return wg_report(world, WG_ERROR_MEMORY, nullptr);
    auto *engine = new (block) Engine(world, physics);
    const wg_adapter table = adapter();
    const wg_status status = wg_attach(world, &table, engine);
    if (status != WG_OK)
        destroy(engine);
    return status;
}

inline wg_status wg_box2d_one_way(wg_world *world, b2Fixture *fixture, b2Vec2 up) {
    using namespace wg_box2d_private;
    if (const wg_status status = check_fixture(world, fixture))
        return status;
    if (fixture->GetType() == b2Shape::e_circle)
        return wg_report(world, WG_ERROR_INVALID,
                         "a circle cannot be one-way: use an edge, a polygon or a chain");
    const int32 count = fixture->GetShape()->GetChildCount();
    bool any_faces_up = false;
    for (int32 child = 0; child < count; child++)
        any_faces_up = any_faces_up || can_face_up(fixture, child, up);
    if (!any_faces_up && up.LengthSquared() > 0)
        return wg_report(world, WG_ERROR_INVALID,
                         "the chain or edge is solid only from below: reverse its vertices");
    for (int32 child = 0; child < count; child++) {
        if (const wg_status status = add_platform(world, fixture, child, up)) {
            remove_platforms(world, fixture, child);
            return status;
        }
    }
    engine_of(world)->listen();
    return WG_OK;
}

inline wg_status wg_box2d_two_way(wg_world *world, b2Fixture *fixture) {
    using namespace wg_box2d_private;
    if (const wg_status status = check_fixture(world, fixture))
        return status;
    return remove_platforms(world, fixture, fixture->GetShape()->GetChildCount());
}

inline wg_status wg_box2d_drop(wg_world *world, b2Body *body) {
    using namespace wg_box2d_private;
    if (const wg_status status = check_body(world, body))
        return status;
    return wg_drop(world, handle_of(body));
}

inline b2Fixture *wg_box2d_standing_on(const wg_world *world, const b2Body *body) {
    using namespace wg_box2d_private;
    const Engine *engine = engine_of(world);
    const bool known = engine && body && body->GetWorld() == engine->physics;
    return known ? fixture_of(wg_standing_on(world, handle_of(body))) : nullptr;
}

inline bool wg_box2d_stops_ray(const wg_world *world, const b2Fixture *fixture, b2Vec2 origin,
                               b2Vec2 direction) {
    using namespace wg_box2d_private;
    if (!fixture || !engine_of(world) || !wg_is_platform(world, key_of(fixture, 0)))
        return true;
    const b2Vec2 start = fixture->GetBody()->GetLocalPoint(origin);
    const b2Vec2 heading = fixture->GetBody()->GetLocalVector(direction);
    const wg_handle met = key_of_least(fixture, [&](b2Vec2 from, b2Vec2 to) {
        return distance_along_ray(start, heading, from, to);
    });
    return wg_stops_ray(world, met, from_b2(origin), from_b2(direction));
}

inline bool wg_box2d_stops_body(const wg_world *world, const b2Fixture *fixture,
                                const b2Body *body) {
    using namespace wg_box2d_private;
    if (!fixture || !body || !engine_of(world) || !wg_is_platform(world, key_of(fixture, 0)))
        return true;
    const b2Vec2 center = fixture->GetBody()->GetLocalPoint(body->GetWorldCenter());
    const wg_handle nearest = key_of_least(fixture, [&](b2Vec2 from, b2Vec2 to) {
        return squared_distance_to_edge(center, from, to);
    });
    return wg_stops_body(world, nearest, handle_of(body), nullptr);
}

inline wg_status wg_box2d_bind(wg_world *world, wg_entity entity, b2Body *body) {
    using namespace wg_box2d_private;
    if (const wg_status status = check_body(world, body))
        return status;
    float restitution = 0;
    for (const b2Fixture *own = body->GetFixtureList(); own; own = own->GetNext())
        if (!own->IsSensor())
            restitution = b2Max(restitution, own->GetRestitution());
    return wg_bind(world, entity, handle_of(body), 0, restitution);
}

inline wg_status wg_box2d_set_flap_filter(wg_world *world, const b2Filter &filter) {
    auto *engine = wg_box2d_private::engine_of(world);
    if (!engine)
        return wg_box2d_private::not_attached(world);
    if (engine->physics->IsLocked())
        return wg_report(world, WG_ERROR_LOCKED, "the game's Box2D world is in a step");
    engine->filter = filter;
    size_t cursor = 0;
    while (void *flap = wg_next_flap_body(world, &cursor))
        static_cast<b2Body *>(flap)->GetFixtureList()->SetFilterData(filter);
    return WG_OK;
}

inline wg_status wg_box2d_get_flap(wg_world *world, wg_entity gate, b2Fixture **fixture) {
    if (!wg_box2d_private::engine_of(world))
        return wg_box2d_private::not_attached(world);
    if (!fixture)
        return wg_report(world, WG_ERROR_INVALID, "fixture is NULL");
    void *flap = nullptr;
    const wg_status status = wg_get_flap_body(world, gate, &flap);
    if (status == WG_OK)
        *fixture = static_cast<b2Body *>(flap)->GetFixtureList();
    return status;
}

#endif
