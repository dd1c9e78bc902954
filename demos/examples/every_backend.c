/* One scene on every backend: only one argument changes.
 *
 *     cc every_backend.c $(pkg-config --cflags --libs waygate-chipmunk waygate-ode)
 *
 * Add -DHAVE_BOX2D and waygate-box2d, or -DHAVE_BULLET and waygate-bullet, for those. */
#include <stdio.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>
#include <waygate/waygate.h>
#ifdef HAVE_BOX2D
#include <waygate/box2d.h>
#endif
#ifdef HAVE_BULLET
#include <waygate/bullet.h>
#endif

static bool run(const char *scene, const wg_backend *backend) {
    wg_world *world = wg_world_create();
    bool failed = wg_use_backend(world, backend) || wg_load_file(world, scene, NULL);

    for (int frame = 0; frame < 600 && !failed; frame++) {
        failed = wg_step(world, 1.0 / 60);
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            printf("%s: %s at %.2f s\n", backend->name, wg_event_name(event.type), event.time);
    }
    if (failed)
        fprintf(stderr, "%s: %s\n", backend->name, wg_error(world));
    wg_world_destroy(world);
    return failed;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "Usage: %s SCENE.json\n", argv[0]);
        return 2;
    }
    bool failed = run(argv[1], wg_chipmunk_backend());
    failed |= run(argv[1], wg_ode_backend());
#ifdef HAVE_BOX2D
    failed |= run(argv[1], wg_box2d_backend());
#endif
#ifdef HAVE_BULLET
    failed |= run(argv[1], wg_bullet_backend());
#endif
    return failed;
}
