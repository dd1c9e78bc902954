/* Gates in a game's own Box2D 2.4 world. Link waygate; this is compiled with the game's Box2D.
 *
 * A table's [x, z] is the game's b2Vec2 unchanged, and a body's angle is minus its yaw. waygate
 * adds a body for each flap, and a joint without force to each ball that a flap nearby lets
 * through. It sets no listener, filter or user data. docs/backends.md gives the limits. */
#ifndef WAYGATE_ATTACH_BOX2D_HPP
#define WAYGATE_ATTACH_BOX2D_HPP

#include <box2d/box2d.h>
#include <waygate/attach/plane.h>

/* Borrows the game's world, which must outlive waygate's. Inside b2World::Step, calls that would
 * change it give WG_ERROR_LOCKED. */
inline wg_status wg_box2d_attach(wg_world *world, b2World *physics);

/* Makes a body in that world the entity's own; tag the entity "ball", "player" or "racer". Its
 * fixtures give its restitution, so add them first. */
inline wg_status wg_box2d_bind(wg_world *world, wg_entity entity, b2Body *body);

/* The filter of every flap, present and future. */
inline wg_status wg_box2d_set_flap_filter(wg_world *world, const b2Filter &filter);

/* One gate's fixture, to recognise or adjust; waygate enables, disables and destroys its body. It
 * is replaced when the gate's place, size or surface changes, or a scene is loaded. */
inline wg_status wg_box2d_get_flap(wg_world *world, wg_entity gate, b2Fixture **fixture);

/* The rest is private. A flap's handle, like a ball's, is its b2Body. */
namespace wg_box2d_private {

static_assert(b2_maxPolygonVertices <= WG_HULL_CORNERS, "b2_maxPolygonVertices is too large");

/* A gravity scale does nothing to a flap, so it marks one and leaves user data to the game. */
constexpr float flap_mark = -7.75F;

struct Engine {
    b2World *physics;
    const wg_allocator *allocator;
    b2Filter filter;
};

inline Engine *engine_of(const wg_world *world) {
    return static_cast<Engine *>(wg_attached_engine(world, "box2d"));
}

inline wg_status not_attached(wg_world *world) {
    return wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                     "the world is not attached to a Box2D 2.4 world");
}

inline b2Body *body_of(void *handle) {
    return static_cast<b2Body *>(handle);
}

inline b2Vec2 to_b2(wg_vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.z)};
}

inline wg_vec2 from_b2(b2Vec2 v) {
    return {v.x, v.y};
}

/* An edge with a radius, since a box would catch what slides on from its neighbour. */
inline void *add_flap(void *handle, const wg_body_def *def) {
    const Engine &engine = *static_cast<Engine *>(handle);
    b2BodyDef body;
    body.type = def->motion_type == WG_KINEMATIC ? b2_kinematicBody : b2_staticBody;
    body.position = to_b2(def->position);
    body.angle = static_cast<float>(wg_plane_angle(def->rotation));
    body.gravityScale = flap_mark;
    body.enabled = false;
    const b2Vec2 end = to_b2({def->half_extent.x, 0, 0});
    b2EdgeShape edge;
    edge.SetTwoSided(-end, end);
    edge.m_radius = static_cast<float>(def->radius);
    b2FixtureDef fixture;
    fixture.shape = &edge;
    fixture.friction = static_cast<float>(def->friction);
    fixture.restitution = static_cast<float>(def->restitution);
    fixture.filter = engine.filter;
    return engine.physics->CreateBody(&body)->CreateFixture(&fixture)->GetBody();
}

/* A game may set its contact filter at any time, so a ball is let through by joining it to the
 * flap: joined bodies do not collide. */
inline bool exempt(void * /*engine*/, void *flap_handle, void *body_handle, bool exempted) {
    b2Body *flap = body_of(flap_handle), *body = body_of(body_handle);
    if (exempted) {
        b2FrictionJointDef joint;
        joint.bodyA = flap;
        joint.bodyB = body;
        return flap->GetWorld()->CreateJoint(&joint) != nullptr;
    }
    b2JointEdge *edge = body->GetJointList();
    while (edge && edge->other != flap)
        edge = edge->next;
    const bool slept = !body->IsAwake();
    if (edge)
        flap->GetWorld()->DestroyJoint(edge->joint);
    if (slept)
        body->SetAwake(false);
    /* Together these have the next step look for the pair before it moves anything. */
    flap->GetFixtureList()->Refilter();
    flap->SetTransform(flap->GetPosition(), flap->GetAngle());
    return true;
}

inline void get_motion(void * /*engine*/, void *handle, wg_motion *motion) {
    const b2Body *body = body_of(handle);
    *motion = wg_plane_motion(from_b2(body->GetPosition()), body->GetAngle(),
                              from_b2(body->GetLinearVelocity()), body->GetAngularVelocity());
}

/* Sets only what differs, so that the game's angle keeps its whole turns. */
inline void set_motion(void *engine, void *handle, const wg_motion *motion) {
    b2Body *body = body_of(handle);
    wg_motion now;
    get_motion(engine, body, &now);
    const bool turned =
        now.rotation.y != motion->rotation.y || now.rotation.w != motion->rotation.w;
    if (turned || body->GetPosition() != to_b2(motion->position)) {
        const auto angle = static_cast<float>(wg_plane_angle(motion->rotation));
        body->SetTransform(to_b2(motion->position), turned ? angle : body->GetAngle());
        body->SetAwake(true);
    }
    if (body->GetLinearVelocity() != to_b2(motion->velocity))
        body->SetLinearVelocity(to_b2(motion->velocity));
    if (now.angular_velocity.y != motion->angular_velocity.y)
        body->SetAngularVelocity(static_cast<float>(-motion->angular_velocity.y));
}

inline void apply_force(void * /*engine*/, void *body, wg_vec3 force, wg_vec3 torque) {
    body_of(body)->ApplyForceToCenter(to_b2(force), true);
    body_of(body)->ApplyTorque(static_cast<float>(-torque.y), true);
}

inline wg_hull hull_of(const b2Shape *shape, int32 child, const b2Transform &pose) {
    wg_hull hull;
    hull.count = 0;
    hull.radius = shape->m_radius;
    const auto add = [&](b2Vec2 corner) {
        hull.corners[hull.count++] = from_b2(b2Mul(pose, corner));
    };
    if (shape->GetType() == b2Shape::e_circle) {
        add(static_cast<const b2CircleShape *>(shape)->m_p);
    } else if (shape->GetType() == b2Shape::e_polygon) {
        const auto *polygon = static_cast<const b2PolygonShape *>(shape);
        for (int32 i = 0; i < polygon->m_count; i++)
            add(polygon->m_vertices[i]);
    } else if (shape->GetType() == b2Shape::e_edge) {
        add(static_cast<const b2EdgeShape *>(shape)->m_vertex1);
        add(static_cast<const b2EdgeShape *>(shape)->m_vertex2);
    } else {
        add(static_cast<const b2ChainShape *>(shape)->m_vertices[child]);
        add(static_cast<const b2ChainShape *>(shape)->m_vertices[child + 1]);
    }
    return hull;
}

inline bool collide(b2Fixture *a, b2Fixture *b) {
    b2ContactFilter *filter = a->GetBody()->GetWorld()->GetContactManager().m_contactFilter;
    return !a->IsSensor() && !b->IsSensor() && (!filter || filter->ShouldCollide(a, b));
}

inline void get_shapes(void * /*engine*/, void *body, void *flap, wg_outline *outline) {
    if (!body_of(body)->IsEnabled())
        return;
    for (b2Fixture *own = body_of(body)->GetFixtureList(); own; own = own->GetNext()) {
        if (flap ? !collide(body_of(flap)->GetFixtureList(), own) : own->IsSensor())
            continue;
        for (int32 child = 0; child < own->GetShape()->GetChildCount(); child++) {
            const wg_hull hull = hull_of(own->GetShape(), child, {{0, 0}, b2Rot(0)});
            for (size_t i = 0; i < hull.count; i++)
                wg_outline_add(outline, {hull.corners[i].x, 0, hull.corners[i].z}, hull.radius);
        }
    }
}

/* Asks the broad phase itself, since b2World::QueryAABB does not say which edge of a chain. */
struct WallQuery {
    const b2BroadPhase &broad_phase;
    b2Fixture *own;
    wg_vec3 shift;

    bool QueryCallback(int32 id) {
        const auto *wall = static_cast<b2FixtureProxy *>(broad_phase.GetUserData(id));
        const b2Body *body = wall->fixture->GetBody();
        if (body->GetType() != b2_dynamicBody && body->GetGravityScale() != flap_mark &&
            body != own->GetBody() && collide(wall->fixture, own)) {
            const wg_hull shape = hull_of(own->GetShape(), 0, own->GetBody()->GetTransform());
            const wg_hull other =
                hull_of(wall->fixture->GetShape(), wall->childIndex, body->GetTransform());
            wg_hull_push_out(&shape, &other, &shift);
        }
        return true;
    }
};

inline wg_vec3 push_out(void * /*engine*/, void *handle) {
    b2Body *body = body_of(handle);
    WallQuery query{body->GetWorld()->GetContactManager().m_broadPhase, nullptr, {0, 0, 0}};
    for (query.own = body->GetFixtureList(); query.own; query.own = query.own->GetNext()) {
        b2AABB bounds;
        query.own->GetShape()->ComputeAABB(&bounds, body->GetTransform(), 0);
        query.broad_phase.Query(&query, bounds);
    }
    return query.shift;
}

inline wg_backend backend() {
    wg_backend table;
    wg_backend_init(&table, sizeof table);
    table.name = "box2d";
    table.version = "2.4";
    table.planar = true;
    table.exempt_within = b2_maxTranslation; /* a step sweeps a body against static ones */
    table.destroy = [](void *engine) {
        wg_release_to(static_cast<Engine *>(engine)->allocator, engine);
    };
    table.locked = [](void *engine) { return static_cast<Engine *>(engine)->physics->IsLocked(); };
    table.add_body = add_flap;
    table.remove_body = [](void *, void *flap) {
        body_of(flap)->GetWorld()->DestroyBody(body_of(flap));
    };
    table.set_solid = [](void *, void *flap, bool solid) { body_of(flap)->SetEnabled(solid); };
    table.exempt = exempt;
    table.wake = [](void *, void *body) { body_of(body)->SetAwake(true); };
    table.get_motion = get_motion;
    table.set_motion = table.move_flap = set_motion;
    table.apply_force = apply_force;
    table.get_shapes = get_shapes;
    table.push_out = push_out;
    table.mix_restitution = b2Max<double>;
    return table;
}

} // namespace wg_box2d_private

inline wg_status wg_box2d_attach(wg_world *world, b2World *physics) {
    using wg_box2d_private::Engine;
    if (!physics)
        return wg_report(world, WG_ERROR_INVALID, "the b2World is NULL");
    const wg_allocator *allocator = wg_world_allocator(world);
    auto *engine = static_cast<Engine *>(wg_allocate_from(allocator, sizeof(Engine)));
    if (!engine)
        return wg_report(world, WG_ERROR_MEMORY, nullptr);
    *engine = {physics, allocator, b2Filter()};
    const wg_backend table = wg_box2d_private::backend();
    const wg_status status = wg_attach(world, &table, engine);
    if (status != WG_OK)
        table.destroy(engine);
    return status;
}

inline wg_status wg_box2d_bind(wg_world *world, wg_entity entity, b2Body *body) {
    const auto *engine = wg_box2d_private::engine_of(world);
    if (!engine)
        return wg_box2d_private::not_attached(world);
    if (!body || body->GetWorld() != engine->physics)
        return wg_report(world, WG_ERROR_INVALID, "the body is NULL, or not in the attached world");
    float restitution = 0;
    for (const b2Fixture *own = body->GetFixtureList(); own; own = own->GetNext())
        if (!own->IsSensor())
            restitution = b2Max(restitution, own->GetRestitution());
    return wg_bind(world, entity, body, 0, restitution);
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
