/* A world that waygate owns. Gravity brings a ball back onto the gate that it has passed.
 *
 *     cc owned_gate.c $(pkg-config --cflags --libs waygate-chipmunk) */
#include <stdio.h>
#include <waygate/chipmunk.h>
#include <waygate/waygate.h>

int main(void) {
    wg_gate gate = wg_gate_default(); /* from x = -1 to 1, one way towards -z */
    wg_mesh mesh = wg_mesh_default();
    mesh.primitive = WG_PRIMITIVE_SPHERE;
    mesh.diameter = 0.84;
    mesh.position = (wg_vec3){0, 0.42, 5};
    wg_physics physics = wg_physics_default();
    physics.shape = WG_SHAPE_SPHERE;
    physics.velocity = (wg_vec3){0, 0, -40};

    /* Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
    wg_world *world = wg_world_create();
    wg_entity lane, ball;
    bool failed = wg_use_backend(world, wg_chipmunk_backend()) ||
                  wg_set_gravity(world, (wg_vec3){0, 0, 14}) ||
                  wg_entity_create(world, "Lane", &lane) || wg_set_gate(world, lane, &gate) ||
                  wg_entity_create(world, "Ball", &ball) || wg_add_tag(world, ball, "ball") ||
                  wg_set_mesh(world, ball, &mesh) || wg_set_physics(world, ball, &physics);

    for (int frame = 0; frame < 900 && !failed; frame++) {
        failed = wg_step(world, 1.0 / 60);
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            printf("%s at %.2f s\n", wg_event_name(event.type), event.time);
    }

    wg_motion motion;
    failed = failed || wg_get_motion(world, ball, &motion);
    if (failed)
        fprintf(stderr, "%s\n", wg_error(world));
    else
        printf("the ball rests at z = %.1f\n", motion.position.z);
    wg_world_destroy(world);
    return failed;
}
