/* One-way platforms: the game's calls, the test in its near callback, and the report of a step. */
#include "attached.h"

enum {
    MOST_CONTACTS = 8, /* with fewer, ODE spends long on choosing among those of two boxes */
    SPARE_TOUCHES = 64
};

bool wg_ode_make_room(wg_ode_host *game, size_t touches) {
    if (2 * touches + SPARE_TOUCHES <= game->touch_room)
        return true;
    size_t room = 4 * touches + SPARE_TOUCHES;
    void *grown = wg_reallocate_from(game->allocator, game->touches, room * sizeof *game->touches);
    if (grown) {
        game->touches = grown;
        game->touch_room = room;
    }
    return grown != NULL;
}

static void note_touch(wg_ode_host *game, wg_handle body, wg_handle shape) {
    if (!body || !wg_is_platform(game->waygate, shape))
        return;
    size_t place = atomic_fetch_add_explicit(&game->touch_count, 1, memory_order_relaxed);
    if (place < game->touch_room)
        game->touches[place] = (wg_ode_touch){body, shape};
}

wg_status wg_ode_report_step(void *engine, bool bodies) {
    wg_ode_host *game = engine;
    wg_ode_destroy_retired(game);
    size_t count = atomic_exchange_explicit(&game->touch_count, 0, memory_order_relaxed);
    if (!bodies)
        return WG_OK;
    for (dBodyID body = *game->first_body; body; body = wg_ode_next_body(body))
        if (dBodyIsEnabled(body))
            wg_see_body(game->waygate, handle_of(body), from_ode(dBodyGetPosition(body)),
                        quat_from_ode(dBodyGetQuaternion(body)));
    for (size_t i = 0; i < count && i < game->touch_room; i++)
        wg_see_contact(game->waygate, game->touches[i].body, game->touches[i].platform);
    return wg_ode_make_room(game, count) ? WG_OK : wg_report(game->waygate, WG_ERROR_MEMORY, NULL);
}

/* A ray on a body is a wheel or a foot, and goes through what that body is dropping through. */
static bool stops_ray_geom(const wg_world *world, dGeomID geom, dGeomID ray) {
    dVector3 origin, direction;
    dGeomRayGet(ray, origin, direction);
    return wg_stops_ray(world, handle_of(geom), from_ode(origin), from_ode(direction)) &&
           !wg_is_dropping(world, handle_of(dGeomGetBody(ray)), handle_of(geom));
}

static bool moves_freely(dGeomID geom) {
    return dGeomGetBody(geom) && !dBodyIsKinematic(dGeomGetBody(geom));
}

/* ODE's normals point towards the first geom. */
static wg_touch touch_of(dGeomID a, dGeomID b) {
    wg_touch touch = {.shapes = {handle_of(b), handle_of(a)},
                      .bodies = {handle_of(dGeomGetBody(b)), handle_of(dGeomGetBody(a))},
                      .kind = WG_TOUCH_PAIR,
                      .gap = INFINITY};
    dContactGeom points[MOST_CONTACTS];
    for (int i = wg_ode_collide(a, b, MOST_CONTACTS, points); i-- > 0;) {
        if (-points[i].depth >= touch.gap)
            continue;
        touch.kind = WG_TOUCH_CONTACT;
        touch.normal = from_ode(points[i].normal);
        touch.gap = -points[i].depth;
    }
    return touch;
}

bool wg_ode_should_collide(const wg_world *world, dGeomID a, dGeomID b) {
    if (!wg_is_platform(world, handle_of(a)) && !wg_is_platform(world, handle_of(b)))
        return true;
    wg_ode_host *game = wg_attached_engine(world, "ode");
    if (!game || !a || !b || dGeomIsSpace(a) || dGeomIsSpace(b))
        return true;
    if (dGeomGetClass(a) == dRayClass)
        return stops_ray_geom(world, b, a);
    if (dGeomGetClass(b) == dRayClass)
        return stops_ray_geom(world, a, b);

    /* A geom with no body is a wall or a trigger. A carried flap is on a body, so a game would join
     * it to walls, and neither can give way. */
    dGeomID platform = wg_is_platform(world, handle_of(a)) ? a : b, other = platform == a ? b : a;
    if (!moves_freely(platform) && !dGeomGetBody(other))
        return !dGeomGetBody(platform) || !wg_flap_record(world, handle_of(platform));

    wg_touch touch = touch_of(a, b);
    if (wg_judge_touch(world, &touch) == WG_PASSES)
        return false;
    for (int i = 0; i < 2 && touch.kind == WG_TOUCH_CONTACT; i++)
        note_touch(game, touch.bodies[i], touch.shapes[!i]);
    return true;
}

static wg_status check_geom(wg_world *world, dGeomID geom, wg_ode_host **game) {
    wg_status status;
    *game = wg_ode_game_of(world, &status);
    if (!*game)
        return status;
    return geom ? WG_OK : wg_report(world, WG_ERROR_INVALID, "geom is NULL");
}

static wg_platform describe(dGeomID geom, wg_vec3 up) {
    dVector3 sides;
    dGeomBoxGetLengths(geom, sides);
    wg_platform platform = {.shape = handle_of(geom),
                            .body = handle_of(dGeomGetBody(geom)),
                            .up = up,
                            .half_extent = {sides[0] / 2, sides[1] / 2, sides[2] / 2},
                            .rotation = {0, 0, 0, 1}};
    if (platform.body) {
        dQuaternion turn;
        dGeomGetOffsetQuaternion(geom, turn);
        platform.center = from_ode(dGeomGetOffsetPosition(geom));
        platform.rotation = quat_from_ode(turn);
    } else {
        dVector3 local;
        dGeomVectorFromWorld(geom, up.x, up.y, up.z, local);
        platform.up = from_ode(local);
        platform.body = platform.shape + 1;
    }
    return platform;
}

wg_status wg_ode_one_way(wg_world *world, dGeomID geom, wg_vec3 up) {
    wg_ode_host *game;
    wg_status status = check_geom(world, geom, &game);
    if (status != WG_OK)
        return status;
    if (dGeomGetClass(geom) != dBoxClass)
        return wg_report(world, WG_ERROR_INVALID,
                         "only a box can be one-way, not a sphere or any other class of geom");
    if (dGeomGetBody(geom) ? dBodyGetWorld(dGeomGetBody(geom)) != game->world
                           : wg_ode_outermost(dGeomGetSpace(geom)) != wg_ode_outermost(game->space))
        return wg_report(world, WG_ERROR_INVALID,
                         "the geom is neither in the attached space nor on a body of the "
                         "attached ODE world");
    if (!wg_ode_make_room(game, 0))
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    wg_platform platform = describe(geom, up);
    return wg_add_platform(world, &platform);
}

wg_status wg_ode_two_way(wg_world *world, dGeomID geom) {
    wg_ode_host *game;
    wg_status status = check_geom(world, geom, &game);
    return status != WG_OK ? status : wg_remove_platform(world, handle_of(geom));
}

wg_status wg_ode_drop(wg_world *world, dBodyID body) {
    wg_status status = wg_ode_check_body(world, body);
    return status != WG_OK ? status : wg_drop(world, handle_of(body));
}

dGeomID wg_ode_standing_on(const wg_world *world, dBodyID body) {
    bool known = body && wg_attached_engine(world, "ode");
    return known ? pointer_of(wg_standing_on(world, handle_of(body))) : NULL;
}

bool wg_ode_stops_ray(const wg_world *world, dGeomID geom, wg_vec3 origin, wg_vec3 direction) {
    return wg_stops_ray(world, handle_of(geom), origin, direction);
}

bool wg_ode_stops_body(const wg_world *world, dGeomID geom, dBodyID body) {
    return !body || wg_stops_body(world, handle_of(geom), handle_of(body), NULL);
}
