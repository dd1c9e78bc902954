/* The game's side on Box2D 2.4. A body is its b2Body, and a part its b2Fixture. */
#include "host.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>
#include <vector>
#include <waygate/attach/box2d.hpp>

namespace {

constexpr uint16 plain = 1, filtered = 2;

/* A part's user data. A flap's is 0. A body's is the microsecond at which its stock drop ends. */
constexpr uintptr_t ordinary_part = 1, stock_part = 2;

b2Vec2 to_b2(wg_vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.z)};
}

wg_vec3 from_b2(b2Vec2 v) {
    return {v.x, 0, v.y};
}

struct Game : b2ContactListener, b2ContactFilter, b2DestructionListener {
    b2World world;
    host_action *action = nullptr;
    void *data = nullptr;
    bool stepping = false;
    host_contact_test *test = nullptr;
    void *test_data = nullptr;
    wg_world *attached = nullptr;
    uintptr_t microseconds = 0;
    std::map<void *, double> flap_impulses; /* in the last step, by body */

    explicit Game(b2Vec2 gravity) : world(gravity) {
        world.SetContactListener(this);
        world.SetContactFilter(this);
        world.SetDestructionListener(this);
    }
    void act() const {
        if (action)
            action(data);
    }
    void BeginContact(b2Contact * /*contact*/) override {
        act();
    }
    void EndContact(b2Contact * /*contact*/) override {
        act();
    }
    /* A flap's body is none of the game's. */
    static void *handle_of(b2Fixture *fixture) {
        return fixture->GetUserData().pointer ? fixture->GetBody() : nullptr;
    }
    bool keeps(b2Contact *contact) const {
        b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
        const bool first = a->GetUserData().pointer == stock_part;
        if (!test && !first && b->GetUserData().pointer != stock_part)
            return true;
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        if (test)
            return test(test_data, handle_of(a), handle_of(b), from_b2(manifold.normal));
        const int32 last = contact->GetManifold()->pointCount - 1;
        return (first ? manifold.normal.y : -manifold.normal.y) > 0.7F &&
               b2Min(manifold.separations[0], manifold.separations[last]) > -0.1F &&
               (first ? b : a)->GetBody()->GetUserData().pointer <= microseconds;
    }
    void PreSolve(b2Contact *contact, const b2Manifold * /*old*/) override {
        act();
        if (!keeps(contact))
            contact->SetEnabled(false);
    }
    void PostSolve(b2Contact *contact, const b2ContactImpulse *impulse) override {
        void *a = handle_of(contact->GetFixtureA()), *b = handle_of(contact->GetFixtureB());
        for (int32 i = 0; (!a || !b) && i < impulse->count; i++)
            flap_impulses[a ? a : b] += impulse->normalImpulses[i];
        act();
    }
    bool ShouldCollide(b2Fixture *a, b2Fixture *b) override {
        if (world.IsLocked() || !stepping) /* Step asks about new pairs before it locks */
            act();
        return b2ContactFilter::ShouldCollide(a, b);
    }
    void SayGoodbye(b2Joint * /*joint*/) override {
        act();
    }
    void SayGoodbye(b2Fixture * /*fixture*/) override {
        act();
    }
};

Game &game_of(void *physics) {
    return *static_cast<Game *>(physics);
}

void *create(const host_world *def) {
    auto *game = new Game(to_b2(def->gravity));
    game->world.SetAllowSleeping(def->sleeping);
    return game;
}

void get_motion(void * /*physics*/, void *handle, wg_motion *motion) {
    const auto *body = static_cast<b2Body *>(handle);
    const double half_yaw = -body->GetAngle() / 2.0;
    *motion = {from_b2(body->GetPosition()),
               {0, std::sin(half_yaw), 0, std::cos(half_yaw)},
               from_b2(body->GetLinearVelocity()),
               {0, -body->GetAngularVelocity(), 0}};
}

float angle_of(wg_quat yaw) {
    return static_cast<float>(-2 * std::atan2(yaw.y, yaw.w));
}

void set_motion(void * /*physics*/, void *handle, const wg_motion *motion) {
    auto *body = static_cast<b2Body *>(handle);
    body->SetTransform(to_b2(motion->position), angle_of(motion->rotation));
    body->SetLinearVelocity(to_b2(motion->velocity));
    body->SetAngularVelocity(static_cast<float>(-motion->angular_velocity.y));
    body->SetAwake(true);
}

void add_fixture(b2Body *body, const host_shape &shape) {
    b2CircleShape circle;
    b2PolygonShape box;
    b2FixtureDef def;
    if (shape.radius > 0) {
        circle.m_radius = static_cast<float>(shape.radius);
        circle.m_p = to_b2(shape.offset);
        def.shape = &circle;
    } else {
        const b2Vec2 half = to_b2(shape.half_extent);
        box.SetAsBox(half.x, half.y, to_b2(shape.offset), 0);
        def.shape = &box;
    }
    def.friction = static_cast<float>(shape.friction);
    def.restitution = static_cast<float>(shape.restitution);
    def.isSensor = shape.sensor;
    def.filter.categoryBits = shape.filtered ? filtered : plain;
    def.userData.pointer = ordinary_part;
    body->CreateFixture(&def);
}

void *add_body(void *physics, const host_body *given) {
    b2BodyDef def;
    def.type = given->type == WG_DYNAMIC     ? b2_dynamicBody
               : given->type == WG_KINEMATIC ? b2_kinematicBody
                                             : b2_staticBody;
    def.position = to_b2(given->motion.position);
    def.fixedRotation = std::isinf(given->inertia);
    b2Body *body = game_of(physics).world.CreateBody(&def);
    for (int i = 0; i < given->shape_count; i++)
        add_fixture(body, given->shapes[i]);
    const b2Vec2 center = to_b2(given->mass_center);
    const b2MassData mass = {
        static_cast<float>(given->mass), center,
        static_cast<float>(given->inertia + given->mass * center.LengthSquared())};
    body->SetMassData(&mass);
    set_motion(physics, body, &given->motion);
    return body;
}

/* Box2D takes a chain's points from right to left. */
void make_chain(b2ChainShape *chain, std::vector<b2Vec2> points) {
    std::reverse(points.begin(), points.end());
    const size_t last = points.size() - 1;
    chain->CreateChain(points.data(), static_cast<int32>(points.size()), 2 * points[0] - points[1],
                       2 * points[last] - points[last - 1]);
}

/* Box2D 2.4 has no capsule, but a polygon may have any radius. */
void make_capsule(b2PolygonShape *polygon, b2Vec2 from, b2Vec2 to, float radius) {
    const b2Vec2 along = to - from;
    polygon->SetAsBox(along.Length() / 2, b2_linearSlop, 0.5F * (from + to),
                      std::atan2(along.y, along.x));
    polygon->m_radius = radius - b2_linearSlop;
}

void *add_part(void * /*physics*/, void *handle, const host_part *given) {
    std::vector<b2Vec2> points(static_cast<size_t>(given->point_count));
    std::transform(given->points, given->points + given->point_count, points.begin(), to_b2);
    b2CircleShape circle;
    b2EdgeShape edge;
    b2PolygonShape polygon;
    b2ChainShape chain;
    b2FixtureDef def;
    def.shape = &polygon;
    if (given->kind == HOST_BALL) {
        circle.m_p = to_b2(given->offset);
        circle.m_radius = static_cast<float>(given->radius);
        def.shape = &circle;
    } else if (given->kind == HOST_SEGMENT) {
        edge.SetTwoSided(points[0], points[1]);
        def.shape = &edge;
    } else if (given->kind == HOST_CHAIN) {
        make_chain(&chain, points);
        def.shape = &chain;
    } else if (given->kind == HOST_CAPSULE) {
        make_capsule(&polygon, points[0], points[1], static_cast<float>(given->radius));
    } else if (given->kind == HOST_POLYGON) {
        polygon.Set(points.data(), given->point_count);
    } else {
        const b2Vec2 half = to_b2(given->half_extent);
        polygon.SetAsBox(half.x, half.y, to_b2(given->offset), angle_of(given->rotation));
    }
    def.friction = static_cast<float>(given->friction);
    def.restitution = static_cast<float>(given->restitution);
    def.isSensor = given->sensor;
    def.filter.categoryBits = given->filtered ? filtered : plain;
    def.filter.maskBits = given->excludes_filtered ? plain : plain | filtered;
    def.userData.pointer = ordinary_part;
    return static_cast<b2Body *>(handle)->CreateFixture(&def);
}

/* While the game's listener is the first, there is no platform, and perhaps no wg_world. */
void unmark(Game &game, b2Fixture *fixture) {
    if (game.world.GetContactManager().m_contactListener != &game)
        wg_box2d_two_way(game.attached, fixture);
}

/* Destroying a fixture works out the body's mass anew. */
void remove_part(void *physics, wg_world * /*world*/, void *part) {
    auto *fixture = static_cast<b2Fixture *>(part);
    b2Body *body = fixture->GetBody();
    b2MassData mass;
    body->GetMassData(&mass);
    const b2Vec2 velocity = body->GetLinearVelocity();
    unmark(game_of(physics), fixture);
    body->DestroyFixture(fixture);
    body->SetMassData(&mass);
    body->SetLinearVelocity(velocity);
}

void remove_body(void *physics, void *handle) {
    auto *body = static_cast<b2Body *>(handle);
    for (b2Fixture *fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext())
        unmark(game_of(physics), fixture);
    game_of(physics).world.DestroyBody(body);
}

void add_joint(void *physics, void *first, void *second, wg_vec3 pivot) {
    b2RevoluteJointDef def;
    def.Initialize(static_cast<b2Body *>(first), static_cast<b2Body *>(second), to_b2(pivot));
    game_of(physics).world.CreateJoint(&def);
}

void *standing_on(void * /*physics*/, wg_world *world, void *body) {
    b2Fixture *fixture = wg_box2d_standing_on(world, static_cast<b2Body *>(body));
    const bool is_flap = fixture && !fixture->GetUserData().pointer;
    return is_flap ? const_cast<host_engine *>(the_host()) : static_cast<void *>(fixture);
}

double cast_ray(void *physics, wg_world *world, wg_vec3 from, wg_vec3 to) {
    struct Ray : b2RayCastCallback {
        const wg_world *world;
        b2Vec2 origin, direction;
        double share = INFINITY;
        float ReportFixture(b2Fixture *fixture, const b2Vec2 & /*point*/, const b2Vec2 & /*normal*/,
                            float fraction) override {
            if (fixture->IsSensor() || fixture->GetBody()->GetType() == b2_dynamicBody ||
                !wg_box2d_stops_ray(world, fixture, origin, direction))
                return -1;
            share = fraction;
            return fraction;
        }
    } ray;
    ray.world = world;
    ray.origin = to_b2(from);
    ray.direction = to_b2(to) - to_b2(from);
    game_of(physics).world.RayCast(&ray, to_b2(from), to_b2(to));
    return ray.share;
}

void add_platform_calls(host_engine &host) {
    host.add_part = add_part;
    host.remove_part = remove_part;
    host.set_velocity = [](void *, void *body, wg_vec3 velocity) {
        static_cast<b2Body *>(body)->SetAwake(true);
        static_cast<b2Body *>(body)->SetLinearVelocity(to_b2(velocity));
    };
    host.set_enabled = [](void *, void *body, bool enabled) {
        static_cast<b2Body *>(body)->SetEnabled(enabled);
    };
    host.add_joint = add_joint;
    host.set_contact_test = [](void *physics, wg_world *, host_contact_test *test, void *data) {
        game_of(physics).test = test;
        game_of(physics).test_data = data;
    };
    host.use_stock_one_way = [](void *, void *part) {
        static_cast<b2Fixture *>(part)->GetUserData().pointer = stock_part;
    };
    host.stock_drop = [](void *physics, void *body, double seconds) {
        static_cast<b2Body *>(body)->GetUserData().pointer =
            game_of(physics).microseconds + static_cast<uintptr_t>(seconds * 1e6);
        static_cast<b2Body *>(body)->SetAwake(true);
    };
    host.one_way = [](wg_world *world, void *part, wg_vec3 up) {
        return wg_box2d_one_way(world, static_cast<b2Fixture *>(part), to_b2(up));
    };
    host.two_way = [](wg_world *world, void *part) {
        return wg_box2d_two_way(world, static_cast<b2Fixture *>(part));
    };
    host.drop = [](wg_world *world, void *body) {
        return wg_box2d_drop(world, static_cast<b2Body *>(body));
    };
    host.standing_on = standing_on;
    host.stops_body = [](wg_world *world, void *part, void *body) {
        return wg_box2d_stops_body(world, static_cast<b2Fixture *>(part),
                                   static_cast<b2Body *>(body));
    };
    host.cast_ray = cast_ray;
}

/* A disabled body has no proxy, and is not in the engine. */
int count_parts(void *physics) {
    const b2World &world = game_of(physics).world;
    return world.GetProxyCount() + world.GetJointCount();
}

/* Two sensors, far from the game, whose meeting is reported from inside a step. */
void while_locked(void *physics, host_action *action, void *data) {
    struct Once : b2ContactListener {
        host_action *action;
        void *data;
        void BeginContact(b2Contact * /*contact*/) override {
            if (action)
                action(data);
            action = nullptr;
        }
    } once;
    once.action = action;
    once.data = data;
    host_body def{};
    def.type = WG_DYNAMIC;
    def.motion = {{1e4, 0, 1e4}, {0, 0, 0, 1}, {}, {}};
    def.mass = def.inertia = def.shapes[0].radius = 1;
    def.shape_count = 1;
    def.shapes[0].sensor = true;
    Game &game = game_of(physics);
    void *const pair[] = {add_body(physics, &def), add_body(physics, &def)};
    b2ContactListener *usual = game.world.GetContactManager().m_contactListener;
    game.world.SetContactListener(&once);
    game.world.Step(0, 8, 3);
    game.world.SetContactListener(usual);
    for (void *body : pair)
        game.world.DestroyBody(static_cast<b2Body *>(body));
}

} // namespace

const host_engine *the_host(void) {
    static const host_engine table = [] {
        host_engine host{};
        host.name = "box2d";
        host.planar = host.continuous = host.offset_mass = host.shape_filters = true;
        host.epsilon = FLT_EPSILON;
        host.skin = 2 * b2_polygonRadius;
        host.max_travel = b2_maxTranslation;
        host.max_speed = INFINITY;
        host.largest_unit = 2;
        host.mix_restitution = [](double shape, double flap) { return std::max(shape, flap); };
        host.create = create;
        host.destroy = [](void *physics) { delete &game_of(physics); };
        host.add_body = add_body;
        host.remove_body = remove_body;
        host.get_motion = get_motion;
        host.set_motion = set_motion;
        host.is_asleep = [](void *, void *body) { return !static_cast<b2Body *>(body)->IsAwake(); };
        host.step = [](void *physics, const wg_world *, double seconds) {
            game_of(physics).flap_impulses.clear();
            game_of(physics).stepping = true;
            game_of(physics).world.Step(static_cast<float>(seconds), 8, 3);
            game_of(physics).stepping = false;
            game_of(physics).microseconds += static_cast<uintptr_t>(seconds * 1e6);
        };
        host.flap_impulse = [](void *physics, void *body) {
            return game_of(physics).flap_impulses[body];
        };
        host.count_parts = count_parts;
        host.listen = [](void *physics, host_action *action, void *data) {
            game_of(physics).action = action;
            game_of(physics).data = data;
        };
        host.while_locked = while_locked;
        host.attach = [](void *physics, wg_world *world) {
            game_of(physics).attached = world;
            return wg_box2d_attach(world, &game_of(physics).world);
        };
        host.bind = [](wg_world *world, wg_entity entity, void *body) {
            return wg_box2d_bind(world, entity, static_cast<b2Body *>(body));
        };
        host.filter_flaps = [](wg_world *world) {
            b2Filter filter;
            filter.maskBits = plain;
            return wg_box2d_set_flap_filter(world, filter);
        };
        add_platform_calls(host);
        return host;
    }();
    return &table;
}
