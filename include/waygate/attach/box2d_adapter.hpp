/* Private to box2d.hpp: the adapter's table, and its contact listener. A handle is an address, and
 * the record of a flap is its b2Body. */
#ifndef WAYGATE_ATTACH_BOX2D_ADAPTER_HPP
#define WAYGATE_ATTACH_BOX2D_ADAPTER_HPP

#include <cmath>
#include <cstring>
#include <initializer_list>
#include <new>

namespace wg_box2d_private {

static_assert(b2_maxPolygonVertices <= WG_HULL_CORNERS, "b2_maxPolygonVertices is too large");

inline wg_handle handle_of(const void *address) {
    return reinterpret_cast<uintptr_t>(address);
}

inline b2Body *body_of(wg_handle handle) {
    return reinterpret_cast<b2Body *>(static_cast<uintptr_t>(handle)); // NOLINT(*-int-to-ptr)
}

inline b2Fixture *fixture_of(wg_handle handle) {
    return reinterpret_cast<b2Fixture *>(static_cast<uintptr_t>(handle)); // NOLINT(*-int-to-ptr)
}

/* Null for a fixture that is no chain. */
inline const b2ChainShape *chain_of(const b2Fixture *fixture) {
    const bool is_chain = fixture->GetType() == b2Shape::e_chain;
    return is_chain ? static_cast<const b2ChainShape *>(fixture->GetShape()) : nullptr;
}

/* Each edge of a chain is a platform of its own, named by the address of its first vertex. */
inline wg_handle key_of(const b2Fixture *fixture, int32 child) {
    const b2ChainShape *chain = chain_of(fixture);
    return chain ? handle_of(chain->m_vertices + child) : handle_of(fixture);
}

inline b2Vec2 to_b2(wg_vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.z)};
}

inline wg_vec3 from_b2(b2Vec2 v) {
    return {v.x, 0, v.y};
}

/* The contacts with platforms that the game's listener disabled in the last step. */
class Vetoes {
  public:
    explicit Vetoes(const wg_allocator *source) : allocator(source) {
    }
    Vetoes(const Vetoes &) = delete;
    Vetoes &operator=(const Vetoes &) = delete;
    ~Vetoes() {
        wg_release_to(allocator, pairs);
    }

    void clear() {
        count = 0;
    }

    /* Without memory the veto is lost, and the body is held for one more step. */
    void add(const b2Fixture *a, const b2Fixture *b) {
        if (count == room) {
            void *grown = wg_reallocate_from(allocator, pairs, (2 * room + 8) * sizeof(Pair));
            if (!grown)
                return;
            pairs = static_cast<Pair *>(grown);
            room = 2 * room + 8;
        }
        pairs[count++] = {a, b};
    }

    bool has(const b2Fixture *a, const b2Fixture *b) const {
        for (const Pair *pair = pairs; pair < pairs + count; pair++)
            if ((pair->a == a && pair->b == b) || (pair->a == b && pair->b == a))
                return true;
        return false;
    }

  private:
    struct Pair {
        const b2Fixture *a, *b;
    };
    const wg_allocator *allocator;
    Pair *pairs = nullptr;
    size_t count = 0, room = 0;
};

/* The adapter's record, and the listener that it puts in front of the game's. */
class Engine final : b2ContactListener {
  public:
    wg_world *const world;
    b2World *const physics;
    b2Filter filter; /* of flaps */
    Vetoes vetoes;
    int filter_calls = 0; /* under way; the game's filter must not change the world */
    bool heard = false;   /* PreSolve has been called since the last update */

    /* The body that lost most speed to one contact in the last step. Box2D keeps no record of the
     * impulses of its continuous pass. */
    const b2Body *hardest_hit = nullptr; /* to compare, never to follow */
    float speed_lost = 0;

    Engine(wg_world *owner, b2World *borrowed)
        : world(owner), physics(borrowed), vetoes(wg_world_allocator(owner)) {
    }

    /* Goes in front of the present listener, unless Box2D's calls already reach this one. Gives
     * whether it had to. */
    bool listen() {
        started = true;
        b2ContactListener *first = physics->GetContactManager().m_contactListener;
        if (first == this || engine_before())
            return false;
        older = next;
        next = first;
        physics->SetContactListener(this);
        return true;
    }

    void forget_step() {
        vetoes.clear();
        speed_lost = 0;
    }

    bool listens() const {
        return started;
    }

    void stop_listening() {
        if (physics->GetContactManager().m_contactListener == this)
            physics->SetContactListener(next);
        else if (Engine *before = engine_before())
            before->next = next;
    }

    /* Asks the game's listener about a landing for which Box2D has a pair of shapes but finds no
     * contact, as at some bends of a chain. The normal is from the platform to the body. */
    bool game_allows(b2Contact *pair, const b2Fixture *platform, b2Vec2 normal) {
        const bool is_first = pair->GetFixtureA() == platform;
        const b2Body *body = (is_first ? pair->GetFixtureB() : pair->GetFixtureA())->GetBody();
        b2Manifold &manifold = *pair->GetManifold();
        const b2Manifold empty = manifold;
        manifold.type = is_first ? b2Manifold::e_faceA : b2Manifold::e_faceB;
        manifold.localNormal = platform->GetBody()->GetLocalVector(normal);
        manifold.localPoint = platform->GetBody()->GetLocalPoint(body->GetPosition());
        manifold.points[0] = {b2Vec2_zero, 0, 0, {}};
        manifold.pointCount = 1;
        pair->SetEnabled(true); /* the continuous pass may have left it off */
        forward(pair, [&](b2ContactListener &to) { to.PreSolve(pair, &empty); });
        manifold = empty;
        return pair->IsEnabled();
    }

  private:
    bool started = false;
    b2ContactListener *next = nullptr;
    b2ContactListener *older = nullptr; /* what `next` was before; the game may have freed it */
    const b2Contact *forwarding = nullptr;

    /* Another wg_world may be attached to the same b2World, as when the next level is made before
     * the last is freed. Its listener is known by its virtual table, since games turn RTTI off. */
    Engine *engine_before() {
        const b2ContactListener *self = this;
        b2ContactListener *each = physics->GetContactManager().m_contactListener;
        while (each && !std::memcmp(static_cast<const void *>(each),
                                    static_cast<const void *>(self), sizeof(void *))) {
            auto *other = static_cast<Engine *>(each);
            if (other->next == self)
                return other;
            each = other->next;
        }
        return nullptr;
    }

    /* The game's listener may itself forward to the one that it replaced, which is this one. That
     * call is meant for the listener that was behind this one then. */
    template <typename Call> void forward(const b2Contact *contact, Call call) {
        const bool came_back = contact == forwarding;
        b2ContactListener *const listener = came_back ? older : next, *const kept = older;
        const b2Contact *const outer = forwarding;
        forwarding = contact;
        older = came_back ? nullptr : older;
        if (listener)
            call(*listener);
        older = kept;
        forwarding = outer;
    }

    wg_touch_ruling judge(b2Contact *contact) const {
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        const b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
        const int32 last = contact->GetManifold()->pointCount - 1;
        const wg_touch touch = {
            {key_of(a, contact->GetChildIndexA()), key_of(b, contact->GetChildIndexB())},
            {handle_of(a->GetBody()), handle_of(b->GetBody())},
            WG_TOUCH_CONTACT,
            from_b2(manifold.normal),
            b2Min(manifold.separations[0], manifold.separations[last])};
        return wg_judge_touch(world, &touch);
    }

    void PreSolve(b2Contact *contact, const b2Manifold *old) override {
        if (!heard)
            forget_step();
        heard = true;
        const wg_touch_ruling ruling = judge(contact);
        if (ruling == WG_PASSES) {
            contact->SetEnabled(false);
            return;
        }
        forward(contact, [&](b2ContactListener &to) { to.PreSolve(contact, old); });
        if (ruling == WG_STANDS && !contact->IsEnabled())
            vetoes.add(contact->GetFixtureA(), contact->GetFixtureB());
    }

    void BeginContact(b2Contact *contact) override {
        forward(contact, [&](b2ContactListener &to) { to.BeginContact(contact); });
    }

    void EndContact(b2Contact *contact) override {
        forward(contact, [&](b2ContactListener &to) { to.EndContact(contact); });
    }

    void PostSolve(b2Contact *contact, const b2ContactImpulse *impulse) override {
        const float total =
            impulse->normalImpulses[0] + (impulse->count > 1 ? impulse->normalImpulses[1] : 0);
        for (const b2Body *body :
             {contact->GetFixtureA()->GetBody(), contact->GetFixtureB()->GetBody()})
            if (body->GetMass() > 0 && total > speed_lost * body->GetMass()) {
                hardest_hit = body;
                speed_lost = total / body->GetMass();
            }
        forward(contact, [&](b2ContactListener &to) { to.PostSolve(contact, impulse); });
    }
};

inline Engine &engine_in(void *record) {
    return *static_cast<Engine *>(record);
}

/* Shapes. */

inline wg_hull hull_of(const b2Shape *shape, int32 child, const b2Transform &pose) {
    wg_hull hull;
    hull.count = 0;
    hull.radius = shape->m_radius;
    const auto add = [&](b2Vec2 corner) {
        const b2Vec2 placed = b2Mul(pose, corner);
        hull.corners[hull.count++] = {placed.x, placed.y};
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

inline wg_hull local_hull_of(const b2Fixture *fixture, int32 child) {
    b2Transform identity;
    identity.SetIdentity();
    return hull_of(fixture->GetShape(), child, identity);
}

inline bool filters_agree(Engine &engine, b2Fixture *a, b2Fixture *b) {
    b2ContactFilter *filter = engine.physics->GetContactManager().m_contactFilter;
    if (a->IsSensor() || b->IsSensor())
        return false;
    engine.filter_calls++;
    const bool agree = !filter || filter->ShouldCollide(a, b);
    engine.filter_calls--;
    return agree;
}

inline bool can_meet(const Engine &engine, const b2Body *body, const b2Fixture *platform) {
    const b2Body *holder = platform->GetBody();
    for (const b2JointEdge *edge = body->GetJointList(); edge; edge = edge->next)
        if (edge->other == holder && !edge->joint->GetCollideConnected())
            return false;
    return holder != body &&
           (holder->IsEnabled() || wg_flap_gate(engine.world, handle_of(platform)));
}

/* With no normal this is a query, which must not reach the game's listener. */
inline bool is_vetoed(Engine &engine, const b2Fixture *platform, b2Fixture *own, b2Vec2 normal) {
    if (engine.vetoes.has(platform, own))
        return true;
    for (b2ContactEdge *edge = own->GetBody()->GetContactList(); edge && normal != b2Vec2_zero;
         edge = edge->next) {
        const b2Fixture *a = edge->contact->GetFixtureA(), *b = edge->contact->GetFixtureB();
        if (!edge->contact->IsTouching() &&
            ((a == platform && b == own) || (a == own && b == platform)))
            return !engine.game_allows(edge->contact, platform, normal);
    }
    return false;
}

inline void get_shapes(void *record, wg_handle handle, wg_handle against, wg_outline *outline) {
    Engine &engine = engine_in(record);
    b2Body *body = body_of(handle);
    b2Fixture *platform = fixture_of(against);
    if (!body->IsEnabled() || (platform && !can_meet(engine, body, platform)))
        return;
    for (b2Fixture *own = body->GetFixtureList(); own; own = own->GetNext()) {
        if (platform ? !filters_agree(engine, platform, own) ||
                           is_vetoed(engine, platform, own, to_b2(wg_outline_normal(outline)))
                     : own->IsSensor())
            continue;
        for (int32 child = 0; child < own->GetShape()->GetChildCount(); child++) {
            const wg_hull hull = local_hull_of(own, child);
            wg_outline_add_hull(outline, &hull);
        }
    }
}

/* Asks the broad phase itself, since b2World::QueryAABB does not say which edge of a chain. */
struct WallQuery {
    Engine &engine;
    const b2BroadPhase &broad_phase;
    b2Fixture *own;
    wg_vec3 shift;

    bool QueryCallback(int32 id) {
        const auto *wall = static_cast<b2FixtureProxy *>(broad_phase.GetUserData(id));
        const b2Body *body = wall->fixture->GetBody();
        if (body->GetType() != b2_dynamicBody &&
            !wg_is_platform(engine.world, key_of(wall->fixture, wall->childIndex)) &&
            body != own->GetBody() && filters_agree(engine, wall->fixture, own)) {
            const wg_hull shape = hull_of(own->GetShape(), 0, own->GetBody()->GetTransform());
            const wg_hull other =
                hull_of(wall->fixture->GetShape(), wall->childIndex, body->GetTransform());
            wg_hull_push_out(&shape, &other, &shift);
        }
        return true;
    }
};

inline wg_vec3 push_out(void *engine, wg_handle handle) {
    b2Body *body = body_of(handle);
    WallQuery query{
        engine_in(engine), body->GetWorld()->GetContactManager().m_broadPhase, nullptr, {0, 0, 0}};
    for (query.own = body->GetFixtureList(); query.own; query.own = query.own->GetNext()) {
        b2AABB bounds;
        query.own->GetShape()->ComputeAABB(&bounds, body->GetTransform(), 0);
        query.broad_phase.Query(&query, bounds);
    }
    return query.shift;
}

/* Bodies. */

inline wg_quat rotation_of(const b2Body *body) {
    return wg_plane_rotation(body->GetTransform().q.c, body->GetTransform().q.s);
}

inline bool get_motion(void * /*engine*/, wg_handle handle, wg_motion *motion) {
    const b2Body *body = body_of(handle);
    *motion = {from_b2(body->GetPosition()),
               rotation_of(body),
               from_b2(body->GetLinearVelocity()),
               {0, 0.0 - body->GetAngularVelocity(), 0}};
    return true;
}

/* Sets only what differs, so that the game's angle keeps its whole turns. */
inline void set_motion(void *engine, wg_handle handle, const wg_motion *motion) {
    b2Body *body = body_of(handle);
    wg_motion now;
    get_motion(engine, handle, &now);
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

inline void apply_force(void * /*engine*/, wg_handle body, wg_vec3 force, wg_vec3 torque) {
    body_of(body)->ApplyForceToCenter(to_b2(force), true);
    body_of(body)->ApplyTorque(static_cast<float>(-torque.y), true);
}

inline size_t get_joined(void * /*engine*/, wg_handle body, wg_handle *others, size_t most) {
    size_t count = 0;
    for (const b2JointEdge *edge = body_of(body)->GetJointList(); edge; edge = edge->next, count++)
        if (count < most)
            others[count] = handle_of(edge->other);
    return count;
}

/* After a step. */

inline bool is_moving(const b2Body *body) {
    return body->GetType() != b2_staticBody && body->IsAwake() && body->IsEnabled();
}

/* What a body touched in a contact that stood, or 0. */
inline wg_handle touched_in(const b2ContactEdge *edge) {
    const b2Contact *contact = edge->contact;
    const b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    if (!contact->IsTouching() || !contact->IsEnabled() || a->IsSensor() || b->IsSensor())
        return 0;
    return a->GetBody() == edge->other ? key_of(a, contact->GetChildIndexA())
                                       : key_of(b, contact->GetChildIndexB());
}

inline void report_bodies(const Engine &engine) {
    for (const b2Body *body = engine.physics->GetBodyList(); body; body = body->GetNext()) {
        if (!is_moving(body))
            continue;
        wg_see_body(engine.world, handle_of(body), from_b2(body->GetPosition()), rotation_of(body));
        for (const b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next)
            if (const wg_handle shape = touched_in(edge))
                wg_see_contact(engine.world, handle_of(body), shape);
    }
}

inline bool any_platform_was_touched(const Engine &engine) {
    for (const b2Body *body = engine.physics->GetBodyList(); body; body = body->GetNext())
        for (const b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next)
            if (is_moving(body) && wg_is_platform(engine.world, touched_in(edge)))
                return true;
    return false;
}

/* A listener that the game has set since the last update is put behind ours. That is an error only
 * if a step has gone wrong meanwhile. */
inline wg_status report_step(void *record, bool bodies) {
    Engine &engine = engine_in(record);
    const bool heard = engine.heard;
    engine.heard = false;
    if (!heard)
        engine.forget_step();
    if (bodies)
        report_bodies(engine);
    if (engine.listens() && engine.listen() && !heard && any_platform_was_touched(engine))
        return wg_report(engine.world, WG_ERROR_STATE,
                         "waygate's contact listener was replaced, so platforms were solid for a "
                         "step: call SetContactListener before the first platform or gate is made");
    return WG_OK;
}

/* Flaps. */

/* An edge with a radius, since a box would catch what slides on from its neighbour. A plain edge
 * ignores its radius in a ray cast, which would then end inside the flap. */
struct FlapShape final : b2EdgeShape {
    b2Shape *Clone(b2BlockAllocator *allocator) const override {
        return new (allocator->Allocate(sizeof(FlapShape))) FlapShape(*this);
    }

    bool RayCast(b2RayCastOutput *output, const b2RayCastInput &input, const b2Transform &pose,
                 int32 child) const override {
        const float height = b2MulT(pose, input.p1).y;
        b2Transform face = pose;
        face.p += std::copysign(m_radius, height) * pose.q.GetYAxis();
        return std::fabs(height) >= m_radius && b2EdgeShape::RayCast(output, input, face, child);
    }
};
static_assert(sizeof(FlapShape) == sizeof(b2EdgeShape), "a fixture frees it as an edge");

inline void *add_flap(void *record, const wg_body_def *def, wg_handle *shape_handle,
                      wg_handle *body_handle) {
    Engine &engine = engine_in(record);
    b2BodyDef body;
    body.type = def->motion_type == WG_KINEMATIC ? b2_kinematicBody : b2_staticBody;
    body.position = to_b2(def->position);
    body.angle = static_cast<float>(wg_plane_angle(def->rotation));
    body.enabled = false;
    const b2Vec2 end = to_b2({def->half_extent.x, 0, 0});
    FlapShape edge;
    edge.SetTwoSided(-end, end);
    edge.m_radius = static_cast<float>(def->radius);
    b2FixtureDef fixture;
    fixture.shape = &edge;
    fixture.friction = static_cast<float>(def->friction);
    fixture.restitution = static_cast<float>(def->restitution);
    fixture.filter = engine.filter;
    b2Body *flap = engine.physics->CreateBody(&body);
    *shape_handle = handle_of(flap->CreateFixture(&fixture));
    *body_handle = handle_of(flap);
    engine.listen();
    return flap;
}

/* The table. */

inline void destroy(void *record) {
    Engine &engine = engine_in(record);
    const wg_allocator *allocator = wg_world_allocator(engine.world);
    engine.stop_listening();
    engine.~Engine();
    wg_release_to(allocator, record);
}

inline wg_adapter adapter() {
    wg_adapter table{};
    table.size = sizeof table;
    table.name = "box2d";
    table.planar = true;
    table.destroy = destroy;
    table.slop = [](void *) -> double { return b2_linearSlop; };
    table.report_step = report_step;
    table.get_motion = get_motion;
    table.get_shapes = get_shapes;
    table.is_dynamic = [](void *, wg_handle body) {
        return body_of(body)->GetType() == b2_dynamicBody;
    };
    table.set_motion = set_motion;
    table.apply_force = apply_force;
    table.wake = [](void *, wg_handle body) { body_of(body)->SetAwake(true); };
    table.add_flap = add_flap;
    table.remove_flap = [](void *engine, void *flap) {
        engine_in(engine).physics->DestroyBody(static_cast<b2Body *>(flap));
    };
    table.set_solid = [](void *, void *flap, bool solid) {
        static_cast<b2Body *>(flap)->SetEnabled(solid);
    };
    table.move_flap = [](void *engine, void *flap, const wg_motion *motion) {
        set_motion(engine, handle_of(flap), motion);
    };
    table.locked = [](void *engine) {
        return engine_in(engine).physics->IsLocked() || engine_in(engine).filter_calls > 0;
    };
    table.get_joined = get_joined;
    table.push_out = push_out;
    table.speed_lost = [](void *record, wg_handle body) -> double {
        const Engine &engine = engine_in(record);
        return handle_of(engine.hardest_hit) == body ? engine.speed_lost : 0;
    };
    table.mix_restitution = b2Max<double>;
    return table;
}

} // namespace wg_box2d_private

#endif
