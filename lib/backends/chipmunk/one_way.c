/* The calls for one-way platforms on a game's own shapes. */
#include "attached.h"
#include "shapes.h"

static wg_vec3 in_space(wg_vec2 v) {
    return (wg_vec3){v.x, 0, v.z};
}

static wg_status check_shape(wg_world *world, const cpShape *shape, wg_chipmunk_game **game) {
    wg_status status;
    *game = wg_chipmunk_game_of(world, &status);
    if (!*game)
        return status;
    if (!shape)
        return wg_report(world, WG_ERROR_INVALID, "shape is NULL");
    if (cpShapeGetSpace(shape) && cpShapeGetSpace(shape) != (*game)->space)
        return wg_report(world, WG_ERROR_INVALID, "the shape is not in the attached space");
    return WG_OK;
}

static wg_status add_platform(const wg_chipmunk_game *game, const cpShape *shape, wg_vec2 up) {
    int count = corner_count_of(shape);
    wg_vec3 *corners = wg_allocate_from(game->allocator, (size_t)count * sizeof *corners);
    if (!corners)
        return wg_report(game->world, WG_ERROR_MEMORY, NULL);
    for (int i = 0; i < count; i++)
        corners[i] = corner_of(shape, i);
    wg_platform platform = {.shape = handle_of(shape),
                            .body = handle_of(cpShapeGetBody(shape)),
                            .up = in_space(up),
                            .corners = corners,
                            .corner_count = (size_t)count,
                            .radius = radius_of(shape)};
    wg_status status = wg_add_platform(game->world, &platform);
    wg_release_to(game->allocator, corners);
    return status;
}

wg_status wg_chipmunk_one_way(wg_world *world, cpShape *shape, wg_vec2 up) {
    wg_chipmunk_game *game;
    wg_status status = check_shape(world, shape, &game);
    if (status != WG_OK)
        return status;
    if (!cpShapeGetSpace(shape))
        return wg_report(world, WG_ERROR_INVALID,
                         "the shape is in no space: call cpSpaceAddShape first");
    if (corner_count_of(shape) < 2)
        return wg_report(world, WG_ERROR_INVALID,
                         "a circle cannot be one-way: use a segment or a polygon");
    if (cpSpaceIsLocked(game->space))
        return wg_report(world, WG_ERROR_LOCKED, "the game's chipmunk space is locked");
    if (!wg_chipmunk_watch(game))
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    return add_platform(game, shape, up);
}

wg_status wg_chipmunk_two_way(wg_world *world, cpShape *shape) {
    wg_chipmunk_game *game;
    wg_status status = check_shape(world, shape, &game);
    return status != WG_OK ? status : wg_remove_platform(world, handle_of(shape));
}

wg_status wg_chipmunk_drop(wg_world *world, cpBody *body) {
    wg_status status = wg_chipmunk_check_body(world, body);
    return status != WG_OK ? status : wg_drop(world, handle_of(body));
}

static bool has_body(const wg_world *world, const cpBody *body) {
    const wg_chipmunk_game *game = wg_attached_engine(world, "chipmunk");
    return game && body && cpBodyGetSpace(body) == game->space;
}

cpShape *wg_chipmunk_standing_on(const wg_world *world, const cpBody *body) {
    return has_body(world, body) ? pointer_of(wg_standing_on(world, handle_of(body))) : NULL;
}

bool wg_chipmunk_stops_ray(const wg_world *world, const cpShape *shape, wg_vec2 origin,
                           wg_vec2 direction) {
    return !wg_attached_engine(world, "chipmunk") ||
           wg_stops_ray(world, handle_of(shape), in_space(origin), in_space(direction));
}

/* A character controller's body need not be in the space. */
bool wg_chipmunk_stops_body(const wg_world *world, const cpShape *shape, const cpBody *body) {
    return !wg_attached_engine(world, "chipmunk") || !body ||
           wg_stops_body(world, handle_of(shape), handle_of(body), NULL);
}
