/* Box2D works in floats, is tuned for bodies of about one unit, and caps the motion of a step. So
 * motion is kept here in doubles, and Box2D is given one island of touching bodies at a time, about
 * an origin and in units that suit it. Only the changes that it makes are read back.
 *
 * The table's (x, z) is Box2D's (x, y), which makes an angle minus the yaw. */
#include <waygate/box2d.h>

#include "../heap.hpp"

#include <algorithm>
#include <array>
#include <box2d/box2d.h>
#include <cmath>
#include <complex>
#include <vector>

namespace {

using waygate::Heap;

using Vector = std::complex<double>; /* a product with a unit one is a rotation */

/* Too short for Box2D to move a body by its velocity, or to cap that. */
constexpr float instant = 1e-12F;

/* Every shape is a rectangle, which may be a line or a point, rounded by a radius. */
struct Outline {
    Vector half;
    double radius;
};

struct Body {
    Outline outline;
    bool dynamic;
    bool solid; /* may enter Box2D's world, which is empty between steps */
    double mass, inertia;
    Vector position, velocity, force;
    double angle, spin, torque;
    double y;
    const wg_warm_start *warm_start;
    size_t mover_index;
    Body *island;        /* leads to the island's root; null outside a step */
    size_t island_order; /* of a root */
    b2Body *staged;      /* null outside its island's turn */
};

struct Link {
    size_t island_order;
    const wg_pair *pair;
    const b2Body *staged_b; /* in its island's turn */
};

/* A body as Box2D has it, and as it was handed over. */
struct Actor {
    Body *body;
    b2Body *staged;
    b2Vec2 position, velocity;
    float angle, spin;
    b2Vec2 answer; /* its velocity after the latest round */
};

struct Units {
    Vector origin;
    double length, mass, speed;
};

/* Refuses the pairs that Box2D finds for itself. */
struct ListedOnly : b2ContactFilter {
    bool listing = false;

    bool ShouldCollide(b2Fixture * /*a*/, b2Fixture * /*b*/) override {
        return listing;
    }
};

struct Engine {
    explicit Engine(const wg_allocator *allocator) : heap(allocator) {
    }

    Heap heap;
    ListedOnly filter;
    b2World world{b2Vec2(0, 0)};
    std::pmr::vector<Body *> movers;
    std::pmr::vector<Link> links;
    std::pmr::vector<Actor> actors;
};

constexpr size_t no_index = SIZE_MAX;

Body &body_of(void *handle) {
    return *static_cast<Body *>(handle);
}

b2Vec2 narrow(Vector vector) {
    return {static_cast<float>(vector.real()), static_cast<float>(vector.imag())};
}

Vector widen(b2Vec2 vector) {
    return {vector.x, vector.y};
}

double reach(const Outline &outline) {
    return outline.half.real() + outline.half.imag() + outline.radius;
}

Vector clamp(Vector point, Vector half) {
    return {std::clamp(point.real(), -half.real(), half.real()),
            std::clamp(point.imag(), -half.imag(), half.imag())};
}

void add_disc(b2Body *staged, Vector center, double radius) {
    b2CircleShape disc;
    disc.m_p = narrow(center);
    disc.m_radius = static_cast<float>(radius);
    staged->CreateFixture(&disc, 0);
}

void add_rectangle(b2Body *staged, Vector half, double radius) {
    constexpr float least = 1e-6F; /* an edge needs a length to have a normal */
    b2PolygonShape polygon;
    polygon.SetAsBox(std::max(narrow(half).x, least), std::max(narrow(half).y, least));
    polygon.m_radius = static_cast<float>(radius); /* in place of Box2D's skin */
    staged->CreateFixture(&polygon, 0);
}

b2Body *stage(Engine &engine, Body &body, Vector center, Outline outline, const Units &units) {
    b2BodyDef def;
    def.type = body.dynamic ? b2_dynamicBody : b2_kinematicBody;
    def.position = narrow((center - units.origin) / units.length);
    def.angle = static_cast<float>(body.angle);
    b2Body *staged = engine.world.CreateBody(&def);
    engine.actors.push_back({&body, staged, def.position, {0, 0}, def.angle, 0, {0, 0}});

    const Vector half = outline.half / units.length;
    const double radius = outline.radius / units.length;
    if (half == 0.0) {
        add_disc(staged, 0, radius);
    } else if (body.dynamic && radius > 0) {
        /* To another polygon, a rounded polygon's corners are square. */
        add_rectangle(staged, {half.real(), radius}, 0);
        add_disc(staged, -half, radius);
        add_disc(staged, half, radius);
    } else {
        add_rectangle(staged, half, radius);
    }
    return staged;
}

b2Body *stage_dynamic(Engine &engine, Body &body, const Units &units) {
    if (!body.staged) {
        const double inertia = body.inertia / (units.mass * units.length * units.length);
        const b2MassData mass = {static_cast<float>(body.mass / units.mass), b2Vec2(0, 0),
                                 inertia < FLT_MAX ? static_cast<float>(inertia) : 0};
        body.staged = stage(engine, body, body.position, body.outline, units);
        body.staged->SetMassData(&mass);
    }
    return body.staged;
}

/* Stages just the part of an obstacle that is near a body, since a float cannot place a small
 * body against the whole of a large one. */
b2Body *stage_obstacle(Engine &engine, Body &obstacle, const Body &near, const Units &units) {
    const Vector turn = std::polar(1.0, obstacle.angle);
    const Vector point = (near.position - obstacle.position) * std::conj(turn);
    const Vector window = 4 * reach(near.outline) * Vector(1, 1);
    const Vector low = clamp(point - window, obstacle.outline.half);
    const Vector high = clamp(point + window, obstacle.outline.half);
    Outline part = {(high - low) / 2.0, obstacle.outline.radius};
    Vector center = (high + low) / 2.0;

    const double excess = part.radius - 1000 * reach(near.outline);
    if (excess > 0) {
        center += std::polar(excess, std::arg(point - clamp(point, obstacle.outline.half)));
        part.radius -= excess;
    }
    return stage(engine, obstacle, obstacle.position + center * turn, part, units);
}

/* Adds contacts in the listed order. The broad phase's order would follow its history. */
void add_contacts(Engine &engine, b2Body *a, b2Body *b, Link &link) {
    const wg_pair &pair = *link.pair;
    auto &manager = const_cast<b2ContactManager &>(engine.world.GetContactManager());
    b2FixtureProxy first{};
    b2FixtureProxy second{};
    const b2Contact *older = manager.m_contactList;
    link.staged_b = b;
    engine.filter.listing = true;
    for (first.fixture = a->GetFixtureList(); first.fixture;
         first.fixture = first.fixture->GetNext())
        for (second.fixture = b->GetFixtureList(); second.fixture;
             second.fixture = second.fixture->GetNext())
            manager.AddPair(&first, &second);
    engine.filter.listing = false;

    for (b2Contact *added = manager.m_contactList; added != older; added = added->GetNext()) {
        added->Evaluate(added->GetManifold(), added->GetFixtureA()->GetBody()->GetTransform(),
                        added->GetFixtureB()->GetBody()->GetTransform());
        /* Evaluate leaves these unset, and the solver would start from them. */
        for (b2ManifoldPoint &point : added->GetManifold()->points)
            point.normalImpulse = point.tangentImpulse = 0;
        added->SetFriction(static_cast<float>(pair.friction));
        added->SetRestitution(static_cast<float>(pair.restitution));
        added->SetRestitutionThreshold(0);
    }
}

/* A contact point, as the pair's `a` meets it. */
struct Touch {
    b2ManifoldPoint *point;
    Vector arm, normal;
};

/* Two capsules are three shapes each, and only their middles can touch at two points. */
using Touches = std::array<Touch, 10>;

size_t touches_of(const Link &link, const Units &units, Touches &touches) {
    b2Body *a = body_of(link.pair->a).staged;
    size_t count = 0;
    for (const b2ContactEdge *edge = a->GetContactList(); edge; edge = edge->next) {
        if (edge->other != link.staged_b)
            continue;
        b2Contact *contact = edge->contact;
        b2WorldManifold found;
        contact->GetWorldManifold(&found);
        const double side = contact->GetFixtureA()->GetBody() == a ? -1 : 1;
        for (int i = 0; i < contact->GetManifold()->pointCount && count < touches.size(); i++)
            touches[count++] = {&contact->GetManifold()->points[i],
                                widen(found.points[i] - a->GetPosition()) * units.length,
                                widen(found.normal) * side};
    }
    return count;
}

wg_vec3 on_table(Vector vector) {
    return {vector.real(), 0, vector.imag()};
}

wg_impulse *impulse_of(const Link &link) {
    return wg_pair_impulse(body_of(link.pair->a).warm_start, link.pair);
}

/* Box2D's tangent is a quarter turn clockwise from its normal. */
void start_from_impulse(const Link &link, const Units &units) {
    const wg_impulse *impulse = impulse_of(link);
    Touches touches;
    const size_t count = impulse ? touches_of(link, units, touches) : 0;
    if (!count)
        return;
    std::array<wg_vec3, std::tuple_size_v<Touches>> arms{};
    std::array<double, std::tuple_size_v<Touches>> shares{};
    for (size_t i = 0; i < count; i++)
        arms[i] = on_table(touches[i].arm);
    wg_share_impulse(impulse, on_table(touches[0].normal), arms.data(), count, shares.data());
    const Vector total = Vector(impulse->linear.x, impulse->linear.z) / (units.mass * units.speed);
    for (size_t i = 0; i < count; i++) {
        const Vector push = total * shares[i] * std::conj(touches[i].normal);
        if (push.real() > 0 && std::norm(push) < 1e60) {
            touches[i].point->normalImpulse = static_cast<float>(push.real());
            touches[i].point->tangentImpulse = static_cast<float>(-push.imag());
        }
    }
}

void report_impulse(const Link &link, const Units &units) {
    wg_impulse *impulse = impulse_of(link);
    if (!impulse)
        return;
    Touches touches;
    Vector linear;
    double angular = 0;
    for (size_t i = touches_of(link, units, touches); i-- > 0;) {
        const b2ManifoldPoint &point = *touches[i].point;
        const Vector push = Vector(point.normalImpulse, -point.tangentImpulse) * touches[i].normal *
                            (units.mass * units.speed);
        linear += push;
        angular += (std::conj(touches[i].arm) * push).imag();
    }
    *impulse = {on_table(linear), {0, -angular, 0}};
}

/* At least the speed of any point of a body, before or after the step's forces. */
double top_speed(const Body &body, double seconds) {
    double speed = std::sqrt(std::norm(body.velocity));
    double spin = std::abs(body.spin);
    if (body.dynamic) {
        speed += std::sqrt(std::norm(body.force)) * seconds / body.mass;
        spin += std::abs(body.torque) * seconds / body.inertia;
    }
    return speed + spin * reach(body.outline);
}

/* Box2D's fixed slop becomes the island's least. The least mass and the top speed become 1. */
Units units_for(const Link *begin, const Link *end, double seconds) {
    Units units = {body_of(begin->pair->a).position, INFINITY, INFINITY, 1e-100};
    for (const Link *link = begin; link != end; link++)
        for (const Body *body : {&body_of(link->pair->a), &body_of(link->pair->b)}) {
            units.speed = std::max(units.speed, top_speed(*body, seconds));
            if (body->dynamic) {
                const double slop = std::max(link->pair->slop, 1e-6 * reach(body->outline));
                units.length = std::min(units.length, slop / b2_linearSlop);
                units.mass = std::min(units.mass, body->mass);
            }
        }
    return units;
}

/* The solver can overflow when masses, sizes and surfaces are all extreme. */
bool has_answer(const Actor &actor) {
    const b2Body &staged = *actor.staged;
    return actor.body->dynamic && staged.GetLinearVelocity().IsValid() &&
           staged.GetPosition().IsValid() &&
           b2IsValid(staged.GetAngularVelocity() + staged.GetAngle());
}

/* Goes on from the impulses of the step or round before. Gives the change that it made. */
float solve_round(Engine &engine, int iterations, int pushes) {
    for (const Actor &actor : engine.actors) {
        actor.staged->SetLinearVelocity(actor.velocity);
        actor.staged->SetAngularVelocity(actor.spin);
    }
    engine.world.Step(instant, iterations, pushes);

    float change = 0;
    for (Actor &actor : engine.actors) {
        change = std::max(change, b2Distance(actor.answer, actor.staged->GetLinearVelocity()));
        actor.answer = actor.staged->GetLinearVelocity();
    }
    return change;
}

void accelerate(Body &body, double seconds) {
    if (body.dynamic) {
        body.velocity += body.force * (seconds / body.mass);
        body.spin += body.torque * (seconds / body.inertia);
    }
    body.force = body.torque = 0;
}

void send_velocities(Engine &engine, const Units &units) {
    for (Actor &actor : engine.actors) {
        const Body &body = *actor.body;
        /* An obstacle's part is not at the centre that it turns about. */
        const Vector arm =
            body.dynamic ? 0 : units.origin - body.position + widen(actor.position) * units.length;
        actor.velocity = narrow((body.velocity + Vector(0, body.spin) * arm) / units.speed);
        actor.spin = static_cast<float>(body.spin * units.length / units.speed);
        actor.answer = actor.velocity;
        actor.staged->SetLinearVelocity(actor.velocity);
        actor.staged->SetAngularVelocity(actor.spin);
    }
}

float closing_speed(b2Contact &contact) {
    const b2Body &a = *contact.GetFixtureA()->GetBody();
    const b2Body &b = *contact.GetFixtureB()->GetBody();
    b2WorldManifold touch;
    contact.GetWorldManifold(&touch);
    float speed = 0;
    for (int i = 0; i < contact.GetManifold()->pointCount; i++) {
        const b2Vec2 relative = a.GetLinearVelocityFromWorldPoint(touch.points[i]) -
                                b.GetLinearVelocityFromWorldPoint(touch.points[i]);
        speed = std::max(speed, b2Dot(relative, touch.normal));
    }
    return speed;
}

/* Box2D takes a bounce from the speed after forces act, and waygate from the speed before. So a
 * contact's restitution holds its parting speed for a moment, and is then worked out afresh. */
void accelerate_island(Engine &engine, const Units &units, double seconds) {
    send_velocities(engine, units);
    for (b2Contact *each = engine.world.GetContactList(); each; each = each->GetNext())
        each->SetRestitution(each->GetRestitution() * closing_speed(*each));
    for (const Actor &actor : engine.actors)
        accelerate(*actor.body, seconds);
    send_velocities(engine, units);
    for (b2Contact *each = engine.world.GetContactList(); each; each = each->GetNext()) {
        const float closing = closing_speed(*each);
        each->SetRestitution(closing > 1e-6F ? each->GetRestitution() / closing : 0);
    }
}

void receive(const Actor &actor, const Units &units) {
    Body &body = *actor.body;
    const double spin = actor.staged->GetAngularVelocity();
    body.velocity += (widen(actor.answer) - widen(actor.velocity)) * units.speed;
    body.spin += (spin - actor.spin) * units.speed / units.length;
    body.position += widen(actor.staged->GetPosition() - actor.position) * units.length;
    body.angle += actor.staged->GetAngle() - actor.angle;
}

void solve_island(Engine &engine, Link *begin, Link *end, double seconds) {
    const Units units = units_for(begin, end, seconds);
    for (Link *link = begin; link != end; link++) {
        Body &a = body_of(link->pair->a);
        Body &b = body_of(link->pair->b);
        b2Body *first = stage_dynamic(engine, a, units);
        b2Body *second =
            b.dynamic ? stage_dynamic(engine, b, units) : stage_obstacle(engine, b, a, units);
        add_contacts(engine, first, second, *link);
        start_from_impulse(*link, units);
    }

    accelerate_island(engine, units, seconds);

    /* A lone pair takes a few iterations, and a heavy body on a light one hundreds. */
    const bool lone = end - begin == 1;
    float change = solve_round(engine, 8, lone ? 1 : 20);
    for (int iterations = 8; !lone && change > 1e-6F && iterations <= 128; iterations *= 2)
        change = solve_round(engine, iterations, 0);

    for (const Link *link = begin; link != end; link++)
        report_impulse(*link, units);
    for (const Actor &actor : engine.actors) {
        if (has_answer(actor))
            receive(actor, units);
        actor.body->staged = nullptr;
        engine.world.DestroyBody(actor.staged);
    }
    engine.actors.clear();
}

Body *island_of(Body *body) {
    if (!body->island) {
        body->island = body;
        body->island_order = no_index;
    }
    while (body->island != body)
        body = body->island = body->island->island;
    return body;
}

/* Sorts the solid pairs by island, keeping their order within each. */
void link_islands(Engine &engine, const wg_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (body_of(pairs[i].b).dynamic) {
            Body *root = island_of(&body_of(pairs[i].a));
            island_of(&body_of(pairs[i].b))->island = root;
        }
    engine.links.clear();
    for (size_t i = 0; i < count; i++) {
        if (!body_of(pairs[i].b).solid)
            continue;
        Body *root = island_of(&body_of(pairs[i].a));
        root->island_order = std::min(root->island_order, i);
        engine.links.push_back({root->island_order, &pairs[i], nullptr});
    }
    std::sort(engine.links.begin(), engine.links.end(), [](const Link &a, const Link &b) {
        return a.island_order != b.island_order ? a.island_order < b.island_order : a.pair < b.pair;
    });
}

bool step(void *handle, double seconds, const wg_pair *pairs, size_t count) noexcept {
    Engine &engine = *static_cast<Engine *>(handle);
    try {
        if (count > engine.links.capacity()) {
            engine.actors.reserve(4 * count);
            engine.links.reserve(2 * count);
        }
    } catch (const std::bad_alloc &) {
        for (Body *body : engine.movers)
            body->force = body->torque = 0;
        return false;
    }

    link_islands(engine, pairs, count);
    const Link *last = engine.links.data() + engine.links.size();
    for (Link *begin = engine.links.data(), *end = begin; begin != last; begin = end) {
        while (end != last && end->island_order == begin->island_order)
            end++;
        solve_island(engine, begin, end, seconds);
    }
    for (Body *body : engine.movers) {
        accelerate(*body, seconds);
        body->position += body->velocity * seconds;
        body->angle += body->spin * seconds;
        body->island = nullptr;
    }
    return true;
}

void place(Body &body, wg_vec3 position, wg_quat rotation) {
    body.position = {position.x, position.z};
    body.y = position.y;
    body.angle = -2 * std::atan2(rotation.y, rotation.w);
}

void *add_body(void *engine, const wg_body_def *def) noexcept try {
    Heap &heap = static_cast<Engine *>(engine)->heap;
    auto body = heap.make<Body>();
    if (def->shape == WG_SHAPE_BOX)
        body->outline = {{def->half_extent.x, def->half_extent.z}, 0};
    else
        body->outline = {def->shape == WG_SHAPE_SEGMENT ? def->half_extent.x : 0, def->radius};
    body->dynamic = def->motion_type == WG_DYNAMIC;
    body->solid = def->solid;
    body->warm_start = def->warm_start;
    body->mass = def->mass;
    body->inertia = def->inertia.y;
    place(*body, def->position, def->rotation);

    std::pmr::vector<Body *> &movers = static_cast<Engine *>(engine)->movers;
    body->mover_index = def->motion_type == WG_STATIC ? no_index : movers.size();
    if (body->mover_index != no_index)
        movers.push_back(body.get());
    return body.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void remove_body(void *engine, void *handle) noexcept {
    const auto body = static_cast<Engine *>(engine)->heap.own(&body_of(handle));
    std::pmr::vector<Body *> &movers = static_cast<Engine *>(engine)->movers;
    if (body->mover_index != no_index) {
        movers.back()->mover_index = body->mover_index;
        movers[body->mover_index] = movers.back();
        movers.pop_back();
    }
}

void set_solid(void * /*engine*/, void *flap, bool solid) noexcept {
    body_of(flap).solid = solid;
}

void get_motion(void * /*engine*/, void *handle, wg_motion *motion) noexcept {
    const Body &body = body_of(handle);
    *motion = {{body.position.real(), body.y, body.position.imag()},
               {0, std::sin(-body.angle / 2), 0, std::cos(body.angle / 2)},
               {body.velocity.real(), 0, body.velocity.imag()},
               {0, -body.spin, 0}};
}

void set_motion(void * /*engine*/, void *handle, const wg_motion *motion) noexcept {
    Body &body = body_of(handle);
    place(body, motion->position, motion->rotation);
    body.velocity = {motion->velocity.x, motion->velocity.z};
    body.spin = -motion->angular_velocity.y;
}

void apply_force(void * /*engine*/, void *handle, wg_vec3 force, wg_vec3 torque) noexcept {
    body_of(handle).force += Vector(force.x, force.z);
    body_of(handle).torque -= torque.y;
}

/* Box2D fills in a global table, without a lock, at the process's first contact. */
bool make_first_contact() {
    b2World world({0, 0});
    b2BodyDef def;
    def.type = b2_dynamicBody;
    add_disc(world.CreateBody(&def), 0, 1);
    add_disc(world.CreateBody(&def), 1, 1);
    world.Step(instant, 0, 0);
    return true;
}

void *create_with(void * /*user*/, const wg_allocator *allocator) noexcept try {
    [[maybe_unused]] static const bool once = make_first_contact();
    auto engine = Heap(allocator).make<Engine>(allocator);
    engine->world.SetContactFilter(&engine->filter);
    engine->world.SetAllowSleeping(false);
    engine->world.SetContinuousPhysics(false);
    engine->world.Step(instant, 0, 0); /* a first step would drop its impulses */
    return engine.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void *create(void *user) noexcept {
    return create_with(user, nullptr);
}

void destroy(void *handle) noexcept {
    auto *engine = static_cast<Engine *>(handle);
    engine->heap.own(engine).reset();
}

constexpr wg_backend describe() {
    wg_backend table{};
    table.size = sizeof table;
    table.name = "box2d";
    table.version = ENGINE_VERSION;
    table.planar = true;
    table.exact_resume = true;
    table.max_travel = INFINITY;
    table.create = create;
    table.destroy = destroy;
    table.add_body = add_body;
    table.remove_body = remove_body;
    table.set_solid = set_solid;
    table.get_motion = get_motion;
    table.set_motion = set_motion;
    table.apply_force = apply_force;
    table.step = step;
    table.create_with = create_with;
    return table;
}

} // namespace

const wg_backend *wg_box2d_backend(void) {
    static constexpr wg_backend backend = describe();
    return &backend;
}
