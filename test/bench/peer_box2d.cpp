/* A one-way gate as a Box2D game would write it: continuous collision and a pre-solve handler. */
#include "lane.h"

#include <box2d/box2d.h>

namespace {

/* Metres to a unit. Box2D moves a body at most 2 m in a step, which is 480 units/s here. */
constexpr double scale = 0.25;

b2Vec2 metres(wg_vec2 point) {
    return {static_cast<float>(point.x * scale), static_cast<float>(point.z * scale)};
}

struct Table : b2ContactListener {
    b2World world{metres({0, LANE_GRAVITY})};
    b2Body *ball = nullptr;
    b2Fixture *gate = nullptr;

    void PreSolve(b2Contact *contact, const b2Manifold * /*old*/) override {
        if (contact->GetFixtureA() == gate || contact->GetFixtureB() == gate)
            contact->SetEnabled(ball->GetPosition().y <
                                metres({0, lane_gate.from.z - 0.8 * BALL_RADIUS}).y);
    }
};

/* Box2D takes the larger restitution, so each wall holds the product and the ball none. */
b2Fixture *add_wall(b2Body *ground, const lane_wall &wall) {
    b2EdgeShape edge;
    edge.SetTwoSided(metres(wall.from), metres(wall.to));
    b2FixtureDef def;
    def.shape = &edge;
    def.friction = 0;
    def.restitution = static_cast<float>(wall.restitution * BALL_RESTITUTION);
    return ground->CreateFixture(&def);
}

void *create() {
    auto *table = new Table;
    table->world.SetContactListener(table);
    b2BodyDef def;
    b2Body *ground = table->world.CreateBody(&def);
    for (const lane_wall &wall : lane_walls)
        add_wall(ground, wall);
    table->gate = add_wall(ground, lane_gate);

    def.type = b2_dynamicBody; /* which is continuous against static bodies */
    table->ball = table->world.CreateBody(&def);
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(BALL_RADIUS * scale);
    table->ball->CreateFixture(&circle, 1);
    return table;
}

void launch(void *table, wg_vec2 position, wg_vec2 velocity) {
    static_cast<Table *>(table)->ball->SetTransform(metres(position), 0);
    static_cast<Table *>(table)->ball->SetLinearVelocity(metres(velocity));
}

wg_vec2 frame(void *data) {
    auto *table = static_cast<Table *>(data);
    table->world.Step(1.0F / 60, 8, 3);
    return {table->ball->GetPosition().x / scale, table->ball->GetPosition().y / scale};
}

void destroy(void *table) {
    delete static_cast<Table *>(table);
}

} // namespace

const contender bare_box2d = {"Box2D, continuous", create, launch, frame, destroy};
