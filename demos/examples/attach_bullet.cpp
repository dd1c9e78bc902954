/* A one-way gate in a game's own Bullet world: a ball goes up a sloping lane, and cannot come back.
 *
 *     c++ attach_bullet.cpp $(pkg-config --cflags --libs waygate bullet) */
#include <cstdio>
#include <waygate/attach/bullet.hpp>
#include <waygate/waygate.h>

int main() {
    /* What the game has already. */
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btSphereShape sphere(0.4F);
    btRigidBody body(1, nullptr, &sphere);
    btDiscreteDynamicsWorld physics(&dispatcher, &broadphase, &solver, &configuration);
    physics.setGravity({0, 0, 10});
    body.translate({0, 0.4F, 3});
    body.setLinearVelocity({0, 0, -12});
    physics.addRigidBody(&body);

    /* What waygate adds. Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
    const wg_gate gate = wg_gate_default(); /* across z = 0, one way towards -z */
    wg_world *world = wg_world_create();
    wg_entity lane, ball;
    bool failed = wg_bullet_attach(world, &physics) || wg_entity_create(world, "Lane", &lane) ||
                  wg_set_gate(world, lane, &gate) || wg_entity_create(world, "Ball", &ball) ||
                  wg_add_tag(world, ball, "ball") || wg_bullet_bind(world, ball, &body);

    for (int frame = 0; frame < 300 && !failed; frame++) {
        physics.stepSimulation(1.0F / 60, 0); /* one step; for more, update in the tick callback */
        failed = wg_update(world, 1.0 / 60);
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            std::printf("%s in frame %d\n", wg_event_name(event.type), int(event.frame));
    }
    if (failed)
        std::fprintf(stderr, "%s\n", wg_error(world));
    std::printf("the ball rests %s the gate\n",
                body.getCenterOfMassPosition().z() < 0 ? "on" : "below");

    wg_world_destroy(world); /* before the btDynamicsWorld */
    return failed;
}
