/* The game's side on Box2D 2.4. A body is its b2Body. */
#include "host.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <waygate/attach/box2d.hpp>

namespace {

constexpr uint16 plain = 1, filtered = 2;

struct Game : b2ContactListener, b2ContactFilter, b2DestructionListener {
    b2World world;
    host_action *action = nullptr;
    void *data = nullptr;
    bool stepping = false;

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
    void PreSolve(b2Contact * /*contact*/, const b2Manifold * /*old*/) override {
        act();
    }
    void PostSolve(b2Contact * /*contact*/, const b2ContactImpulse * /*impulse*/) override {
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

b2Vec2 to_b2(wg_vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.z)};
}

wg_vec3 from_b2(b2Vec2 v) {
    return {v.x, 0, v.y};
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

void set_motion(void * /*physics*/, void *handle, const wg_motion *motion) {
    auto *body = static_cast<b2Body *>(handle);
    body->SetTransform(to_b2(motion->position),
                       static_cast<float>(-2 * std::atan2(motion->rotation.y, motion->rotation.w)));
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
    game.world.SetContactListener(&once);
    game.world.Step(0, 8, 3);
    game.world.SetContactListener(&game);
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
        host.remove_body = [](void *physics, void *body) {
            game_of(physics).world.DestroyBody(static_cast<b2Body *>(body));
        };
        host.get_motion = get_motion;
        host.set_motion = set_motion;
        host.is_asleep = [](void *, void *body) { return !static_cast<b2Body *>(body)->IsAwake(); };
        host.step = [](void *physics, const wg_world *, double seconds) {
            game_of(physics).stepping = true;
            game_of(physics).world.Step(static_cast<float>(seconds), 8, 3);
            game_of(physics).stepping = false;
        };
        host.count_parts = count_parts;
        host.listen = [](void *physics, host_action *action, void *data) {
            game_of(physics).action = action;
            game_of(physics).data = data;
        };
        host.while_locked = while_locked;
        host.attach = [](void *physics, wg_world *world) {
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
        return host;
    }();
    return &table;
}
