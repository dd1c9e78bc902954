/* A game on float Bullet that links waygate-bullet too. */
#include <btBulletCollisionCommon.h>
#include <cstdio>
#include <waygate/bullet.h>
#include <waygate/waygate.h>

int main() {
    const btSphereShape games_own(1);
    wg_world *world = wg_world_create();
    if (wg_use_backend(world, wg_bullet_backend()) == WG_ERROR_VERSION)
        std::puts(wg_error(world));
    wg_world_destroy(world);
}
