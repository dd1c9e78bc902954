/* A game's own physics as a backend: frictionless discs on a table. See docs/backends.md. */
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <waygate/waygate.h>

/* A rectangle, which may be a line or a point, rounded by a radius. A vector is x + z i. */
typedef struct body {
    double complex position, velocity, force, heading, half;
    double radius, inverse_mass;
    struct body *next, **link;
} body;

static void *create(void *user) {
    (void)user;
    return calloc(1, sizeof(body *)); /* the engine is just the head of its list of bodies */
}

static void *add_body(void *engine, const wg_body_def *def) {
    bool supported = def->motion_type == WG_STATIC || def->shape == WG_SHAPE_SPHERE;
    body *added = supported ? malloc(sizeof *added) : NULL;
    if (!added)
        return NULL;
    *added = (body){.position = def->position.x + def->position.z * I,
                    .heading = cexp(-2 * atan2(def->rotation.y, def->rotation.w) * I),
                    .half = def->half_extent.x + def->half_extent.z * I,
                    .radius = def->radius,
                    .inverse_mass = def->motion_type == WG_DYNAMIC ? 1 / def->mass : 0,
                    .next = *(body **)engine,
                    .link = engine};
    if (added->next)
        added->next->link = &added->next;
    return *added->link = added;
}

static void remove_body(void *engine, void *handle) {
    (void)engine;
    body *gone = handle;
    *gone->link = gone->next;
    if (gone->next)
        gone->next->link = gone->link;
    free(gone);
}

static void set_solid(void *engine, void *flap, bool solid) {
    (void)engine, (void)flap, (void)solid; /* an open flap is in no pair, which is enough */
}

static void get_motion(void *engine, void *handle, wg_motion *motion) {
    (void)engine;
    const body *disc = handle;
    *motion = (wg_motion){.position = {creal(disc->position), 0, cimag(disc->position)},
                          .velocity = {creal(disc->velocity), 0, cimag(disc->velocity)},
                          .rotation.w = 1};
}

static void set_motion(void *engine, void *handle, const wg_motion *motion) {
    (void)engine;
    ((body *)handle)->position = motion->position.x + motion->position.z * I;
    ((body *)handle)->velocity = motion->velocity.x + motion->velocity.z * I;
}

static void apply_force(void *engine, void *handle, wg_vec3 force, wg_vec3 torque) {
    (void)engine, (void)torque;
    ((body *)handle)->force += force.x + force.z * I;
}

/* Restitution applies to the closing speed from before this step's forces. */
static void collide(const wg_pair *pair, double restitution, double seconds) {
    body *a = pair->a, *b = pair->b;
    double complex local = (a->position - b->position) / b->heading;
    double complex gap = local - fmax(-creal(b->half), fmin(creal(local), creal(b->half))) -
                         fmax(-cimag(b->half), fmin(cimag(local), cimag(b->half))) * I;
    double depth = a->radius + b->radius - cabs(gap);
    if (depth < 0 || gap == 0)
        return;
    double complex normal = gap / cabs(gap) * b->heading;
    double complex share = normal / (a->inverse_mass + b->inverse_mass);
    double complex pull = b->force * b->inverse_mass - a->force * a->inverse_mass;
    double closing = creal((b->velocity - a->velocity) / normal);
    double kick =
        fmax(0, closing + restitution * fmax(0, closing - creal(pull / normal) * seconds));
    double push = fmax(0, depth - pair->slop);
    a->velocity += share * kick * a->inverse_mass;
    b->velocity -= share * kick * b->inverse_mass;
    a->position += share * push * a->inverse_mass;
    b->position -= share * push * b->inverse_mass;
}

static bool step(void *engine, double seconds, const wg_pair *pairs, size_t count) {
    for (body *each = *(body **)engine; each; each = each->next)
        each->velocity += each->force * each->inverse_mass * seconds;
    for (size_t i = 0; i < 30 * count; i++)
        collide(&pairs[i % count], i < count ? pairs[i].restitution : 0, seconds);
    for (body *each = *(body **)engine; each; each = each->next) {
        each->position += each->velocity * seconds;
        each->force = 0;
    }
    return true;
}

const wg_backend *own_backend(void); /* not static, so that the conformance suite can load it */

const wg_backend *own_backend(void) {
    static const wg_backend table = {.size = sizeof table,
                                     .name = "discs",
                                     .version = "1",
                                     .planar = true,
                                     .exact_resume = true,
                                     .max_travel = INFINITY,
                                     .create = create,
                                     .destroy = free,
                                     .add_body = add_body,
                                     .remove_body = remove_body,
                                     .set_solid = set_solid,
                                     .get_motion = get_motion,
                                     .set_motion = set_motion,
                                     .apply_force = apply_force,
                                     .step = step};
    return &table;
}

int main(void) {
    wg_world *world = wg_world_create();
    wg_entity gate_id = WG_NO_ENTITY, ball = WG_NO_ENTITY;
    wg_gate gate = wg_gate_default();
    wg_mesh mesh = wg_mesh_default();
    mesh.primitive = WG_PRIMITIVE_SPHERE;
    mesh.diameter = 0.84;
    mesh.position = (wg_vec3){0, 0.42, 3};
    wg_physics physics = wg_physics_default();
    physics.velocity.z = -60;

    bool failed = wg_use_backend(world, own_backend()) ||
                  wg_set_gravity(world, (wg_vec3){0, 0, 14}) ||
                  wg_entity_create(world, "Gate", &gate_id) || wg_set_gate(world, gate_id, &gate) ||
                  wg_entity_create(world, "Ball", &ball) || wg_add_tag(world, ball, "ball") ||
                  wg_set_mesh(world, ball, &mesh) || wg_set_physics(world, ball, &physics);
    for (int frame = 0; frame < 900 && !failed; frame++)
        failed = wg_step(world, 1.0 / 60);
    for (wg_event event; wg_poll_event(world, &event, sizeof event);)
        printf("%.3f s  %s\n", event.time, wg_event_name(event.type));

    wg_motion end = {0};
    if (failed || wg_get_motion(world, ball, &end))
        fprintf(stderr, "%s\n", wg_error(world));
    else
        printf("The ball fell back on the gate, and rests at z = %.2f\n", end.position.z);
    wg_world_destroy(world);
    return end.position.z < 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
