/* A one-way platform in a game's own Bullet world. The hero jumps up through it, lands on it, and
 * drops back down.
 *
 *     c++ attach_bullet.cpp $(pkg-config --cflags --libs waygate bullet) */
#include <cstdio>
#include <waygate/attach/bullet.hpp>

int main() {
    /* What the game has already: a floor, a ledge and a hero. */
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btStaticPlaneShape plane({0, 1, 0}, -0.4F);
    btBoxShape slab({2, 0.1F, 2});
    btSphereShape sphere(0.4F);
    btRigidBody floor(0, nullptr, &plane), ledge(0, nullptr, &slab), hero(1, nullptr, &sphere);
    btDiscreteDynamicsWorld physics(&dispatcher, &broadphase, &solver, &configuration);
    ledge.translate({0, 2, 0});
    hero.setLinearVelocity({0, 8, 0});
    for (btRigidBody *body : {&floor, &ledge, &hero})
        physics.addRigidBody(body);

    /* What waygate adds. Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
    wg_world *world = wg_world_create();
    bool failed = wg_bullet_attach(world, &physics) || wg_bullet_one_way(world, &ledge, {0, 1, 0});

    for (int frame = 1; frame <= 240 && !failed; frame++) {
        physics.stepSimulation(1.0F / 60, 0); /* one step; for more, update in the tick callback */
        failed = wg_update(world, 1.0 / 60) || (frame == 120 && wg_bullet_drop(world, &hero));
        if (frame % 120 == 0)
            std::printf("the hero stands %s\n",
                        hero.getCenterOfMassPosition().y() > 1 ? "on the ledge" : "below");
    }
    if (failed)
        std::fprintf(stderr, "%s\n", wg_error(world));

    wg_world_destroy(world); /* before the btDynamicsWorld */
    return failed;
}
