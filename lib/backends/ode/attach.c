/* An ODE world that the game owns. */
#include "attached.h"
#include "builds.h"

static void destroy(void *engine) {
    wg_ode_host *game = engine;
    wg_ode_destroy_retired(game);
    wg_ode_free_flaps(game);
    dGeomDestroy(game->probe);
    wg_release_to(game->allocator, game->touches);
    wg_release_to(game->allocator, game);
}

static double slop(void *engine) {
    return dWorldGetContactSurfaceLayer(((wg_ode_host *)engine)->world);
}

static bool locked(void *engine) {
    return wg_ode_is_locked(((wg_ode_host *)engine)->space);
}

/* A body's geoms may be in spaces inside the attached one, or apart from it. */
static bool body_locked(void *engine, wg_handle body) {
    (void)engine;
    for (dGeomID geom = dBodyGetFirstGeom(pointer_of(body)); geom; geom = dBodyGetNextGeom(geom))
        if (wg_ode_is_locked(dGeomGetSpace(geom)))
            return true;
    return false;
}

static void wake(void *engine, wg_handle body) {
    (void)engine;
    dBodyEnable(pointer_of(body));
}

static bool is_dynamic(void *engine, wg_handle body) {
    (void)engine;
    return !is_bare_geom(body) && !dBodyIsKinematic(pointer_of(body));
}

static bool get_motion(void *engine, wg_handle body, wg_motion *motion) {
    (void)engine;
    if (!is_bare_geom(body)) {
        wg_ode_read(pointer_of(body), motion);
        return true;
    }
    dQuaternion turn;
    dGeomGetQuaternion(pointer_of(body), turn);
    *motion = (wg_motion){.position = from_ode(dGeomGetPosition(pointer_of(body))),
                          .rotation = quat_from_ode(turn)};
    return true;
}

/* A rotation that is the same is not set again, which would change its last bits. */
static void set_motion(void *engine, wg_handle handle, const wg_motion *motion) {
    dBodyID body = pointer_of(handle);
    const dReal *now = dBodyGetQuaternion(body);
    wg_quat q = motion->rotation;
    if (now[0] != q.w || now[1] != q.x || now[2] != q.y || now[3] != q.z)
        wg_ode_turn(body, q);
    wg_ode_write(body, motion);
    wake(engine, handle);
}

static void apply_force(void *engine, wg_handle body, wg_vec3 force, wg_vec3 torque) {
    wg_ode_push(pointer_of(body), force, torque);
    wake(engine, body);
}

static size_t get_joined(void *engine, wg_handle handle, wg_handle *others, size_t most) {
    (void)engine;
    dBodyID body = pointer_of(handle);
    size_t count = 0;
    for (int i = dBodyGetNumJoints(body); i-- > 0;) {
        dJointID joint = dBodyGetJoint(body, i);
        dBodyID other = dJointGetBody(joint, dJointGetBody(joint, 0) == body);
        if (other && dJointGetType(joint) != dJointTypeContact && dJointIsEnabled(joint) &&
            count++ < most)
            others[count - 1] = handle_of(other);
    }
    return count;
}

wg_status wg_ode_attach(wg_world *world, dWorldID ode_world, dSpaceID space) {
    static const wg_builder builder = {wg_ode_build, wg_ode_unbuild, wg_ode_adjust};
    static const wg_adapter adapter = {.size = sizeof adapter,
                                       .name = "ode",
                                       .touches = wg_ode_touches,
                                       .destroy = destroy,
                                       .slop = slop,
                                       .report_step = wg_ode_report_step,
                                       .get_motion = get_motion,
                                       .get_shapes = wg_ode_get_shapes,
                                       .is_dynamic = is_dynamic,
                                       .set_motion = set_motion,
                                       .apply_force = apply_force,
                                       .wake = wake,
                                       .add_flap = wg_ode_add_flap,
                                       .remove_flap = wg_ode_remove_flap,
                                       .set_solid = wg_ode_set_solid,
                                       .move_flap = wg_ode_move_flap,
                                       .locked = locked,
                                       .body_locked = body_locked,
                                       .get_joined = get_joined,
                                       .push_out = wg_ode_push_out,
                                       .builder = &builder};
    if (!ode_world || !space)
        return wg_report(world, WG_ERROR_INVALID, space ? "ode_world is NULL" : "space is NULL");
    if (wg_ode_mismatch())
        return wg_report(world, WG_ERROR_VERSION, wg_ode_mismatch());
    const dBodyID *first_body = wg_ode_shows_locks() ? wg_ode_find_bodies(ode_world) : NULL;
    if (!first_body)
        return wg_report(world, WG_ERROR_VERSION,
                         "this ODE's spaces and bodies are not laid out as 0.16's, so waygate "
                         "cannot follow them");
    const wg_allocator *allocator = wg_world_allocator(world);
    wg_ode_host *game = wg_allocate_from(allocator, sizeof *game);
    if (!game)
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    *game = (wg_ode_host){.allocator = allocator,
                          .waygate = world,
                          .world = ode_world,
                          .space = space,
                          .first_body = first_body,
                          .probe = dCreatePlane(NULL, 1, 0, 0, 0),
                          .category = ~0UL,
                          .collide = ~0UL};
    wg_status status = wg_attach(world, &adapter, game);
    if (status != WG_OK)
        destroy(game);
    return status;
}

wg_ode_host *wg_ode_game_of(wg_world *world, wg_status *status) {
    wg_ode_host *game = wg_attached_engine(world, "ode");
    *status = game ? WG_OK
                   : wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                               "the world is not attached to an ODE world");
    return game;
}

wg_status wg_ode_check_body(wg_world *world, dBodyID body) {
    wg_status status;
    const wg_ode_host *game = wg_ode_game_of(world, &status);
    if (!game)
        return status;
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    if (dBodyGetWorld(body) != game->world)
        return wg_report(world, WG_ERROR_INVALID, "the body is not in the attached ODE world");
    return WG_OK;
}

wg_status wg_ode_bind(wg_world *world, wg_entity entity, dBodyID body, double restitution) {
    wg_status status = wg_ode_check_body(world, body);
    return status != WG_OK ? status : wg_bind(world, entity, handle_of(body), 0, restitution);
}

static wg_status get_built(wg_world *world, wg_entity entity, size_t index, wg_native *native) {
    wg_status status;
    return wg_ode_game_of(world, &status) ? wg_get_built(world, entity, index, native) : status;
}

wg_status wg_ode_get_geom(wg_world *world, wg_entity entity, size_t index, dGeomID *geom) {
    if (!geom)
        return wg_report(world, WG_ERROR_INVALID, "geom is NULL");
    wg_native native = {0};
    wg_status status = get_built(world, entity, index, &native);
    if (status == WG_OK)
        *geom = native.shape;
    return status;
}

wg_status wg_ode_get_body(wg_world *world, wg_entity entity, dBodyID *body) {
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    wg_native native = {0};
    wg_status status = get_built(world, entity, 0, &native);
    if (status == WG_OK)
        *body = native.body;
    return status;
}
