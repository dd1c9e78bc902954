/* The platforms on one body share a mount, which has that body's pose. A mount is read in every
 * update while it is restless: it has moved lately, or its body is awake. A game may also move a
 * static body, or free a shape, with no word. So each update audits a share of all the platforms.
 */
#include "gate/platform.h"

#include "base/error.h"
#include "body/pose.h"
#include "gate/faces.h"

enum {
    AUDIT_TICKS = 64 /* in which all are audited, and for which a mount stays restless */
};

typedef struct wg_mount {
    wg_handle body;
    wg_game_platform *first;
    wg_motion motion;
    double arm;    /* from its origin to its furthest face */
    double travel; /* of its faces, when it was last read */
    uint64_t read_at, stirred_at;
    size_t place; /* its index in the restless + 1, or 0 */
} wg_mount;

static void locate(wg_gates *gates, wg_game_platform *platform, double spare) {
    wg_surface *surface = &platform->surface;
    surface->motion = platform->mount->motion;
    wg_pose pose = wg_pose_of(&surface->motion);
    surface->up = quat_rotate(pose.rotation, platform->description.up);
    wg_bounds bounds = {pose.position, pose.position};
    for (size_t i = 0; i < surface->face_count; i++) {
        wg_face *face = &surface->faces[i];
        face->axes = wg_place_basis(&face[surface->face_count].axes, pose);
        wg_bounds own = wg_face_bounds(face);
        bounds = i ? wg_bounds_union(&bounds, &own) : own;
    }
    wg_surface_cover(&gates->surfaces[WG_PLATFORMS], surface, &bounds, spare);
}

static void stir(wg_gates *gates, wg_mount *mount) {
    mount->stirred_at = gates->tick;
    if (!mount->place) {
        gates->level.restless.items[gates->level.restless.count++] = mount;
        mount->place = gates->level.restless.count;
    }
}

static void calm(wg_platforms *level, wg_mount *mount) {
    if (!mount->place)
        return;
    wg_mount *last = level->restless.items[--level->restless.count];
    level->restless.items[mount->place - 1] = last;
    last->place = mount->place;
    mount->place = 0;
}

bool wg_stir_body(wg_gates *gates, wg_handle body) {
    wg_mount *mount = wg_map_find(&gates->level.mounts, body);
    if (mount)
        stir(gates, mount);
    return mount != NULL;
}

void wg_stir_platforms(wg_gates *gates) {
    WG_EACH (i, gates->level.platforms)
        stir(gates, gates->level.platforms.items[i]->mount);
}

static void destroy(wg_gates *gates, wg_game_platform *platform) {
    wg_platforms *level = &gates->level;
    wg_mount *mount = platform->mount;
    wg_tell(gates->store->observers, WG_PLATFORM_WILL_GO, platform);
    *(platform->previous ? &platform->previous->next : &mount->first) = platform->next;
    if (platform->next)
        platform->next->previous = platform->previous;
    if (!mount->first) {
        calm(level, mount);
        wg_map_remove(&level->mounts, mount->body, mount);
        wg_release(gates->context, mount);
    }
    level->platforms.items[platform->index] = level->platforms.items[--level->platforms.count];
    level->platforms.items[platform->index]->index = platform->index;
    wg_surfaces_remove(&gates->surfaces[WG_PLATFORMS], &platform->surface);
    wg_release(gates->context, platform);
}

void wg_platform_remove(wg_gates *gates, wg_handle shape) {
    wg_game_platform *platform = wg_map_find(&gates->surfaces[WG_PLATFORMS].by_shape, shape);
    if (platform)
        destroy(gates, platform);
}

void wg_platforms_free(wg_gates *gates) {
    wg_platforms *level = &gates->level;
    while (level->platforms.count)
        destroy(gates, level->platforms.items[level->platforms.count - 1]);
    wg_release(gates->context, level->platforms.items);
    wg_release(gates->context, level->restless.items);
    wg_map_free(gates->context, &level->mounts);
}

/* A mount that has gone further than its speed explains was placed by the game, so it carries no
 * body along its way. */
static void read_mount(wg_gates *gates, wg_mount *mount) {
    wg_motion now;
    mount->read_at = gates->tick;
    if (!gates->bodies->adapter.get_motion(gates->bodies->engine, mount->body, &now) ||
        !wg_motion_in_range(&now))
        now = mount->motion;
    wg_pose before = wg_pose_of(&mount->motion);
    bool moved = !wg_same_pose(wg_pose_of(&now), before);
    if (!moved && mount->travel == 0)
        return;
    wg_quat turn = quat_mul(now.rotation, quat_inverse(before.rotation));
    double travel = v3_length(v3_sub(now.position, before.position)) +
                    2 * v3_length(v3(turn.x, turn.y, turn.z)) * mount->arm;
    double speed = v3_length(now.velocity) + v3_length(now.angular_velocity) * mount->arm;
    bool placed = travel > 1.25 * greater(speed * gates->step, mount->travel) + gates->slop;
    mount->motion = now;
    mount->travel = moved ? travel : 0;
    if (moved) {
        stir(gates, mount);
        wg_tell(gates->store->observers, WG_BODY_SEEN,
                &(wg_sighting){mount->body, now.position, before.position, now.rotation,
                               before.rotation, placed, NULL});
    }
    if (!placed)
        gates->surface_travel = greater(gates->surface_travel, travel);
    for (wg_game_platform *platform = mount->first; platform; platform = platform->next) {
        platform->surface.before = before;
        platform->surface.moved = moved && !placed;
        if (placed)
            platform->surface.placed_at = gates->tick + 1;
        locate(gates, platform, placed ? 0 : 8 * travel);
    }
}

static bool exists(const wg_gates *gates, const wg_surface *surface) {
    const wg_bodies *bodies = gates->bodies;
    return !bodies->adapter.exists || bodies->adapter.exists(bodies->engine, surface->owner);
}

void wg_follow_platforms(wg_gates *gates) {
    wg_platforms *level = &gates->level;
    for (size_t i = level->restless.count; i-- > 0;) {
        wg_mount *mount = level->restless.items[i];
        read_mount(gates, mount);
        if (mount->stirred_at + AUDIT_TICKS < gates->tick)
            calm(level, mount);
    }
    for (size_t i = 0; i <= level->platforms.count / AUDIT_TICKS && level->platforms.count; i++) {
        wg_game_platform *platform =
            level->platforms.items[level->audited++ % level->platforms.count];
        if (!exists(gates, &platform->surface))
            destroy(gates, platform);
        else if (platform->mount->read_at != gates->tick)
            read_mount(gates, platform->mount);
    }
}

bool wg_is_where_it_seems(wg_gates *gates, const wg_surface *surface) {
    wg_motion now;
    if (surface->gate)
        return true;
    if (!exists(gates, surface) ||
        !gates->bodies->adapter.get_motion(gates->bodies->engine, surface->body, &now))
        return false;
    return wg_same_pose(wg_pose_of(&now), wg_pose_of(&surface->motion)) ||
           !wg_stir_body(gates, surface->body);
}

static bool reserve(wg_gates *gates, size_t face_count) {
    wg_platforms *level = &gates->level;
    return wg_surfaces_reserve(gates->context, &gates->surfaces[WG_PLATFORMS]) &&
           wg_gates_reserve(gates, face_count) &&
           WG_RESERVE(gates->context, level->platforms, level->platforms.count + 1) &&
           WG_RESERVE(gates->context, level->restless, level->mounts.count + 1) &&
           wg_map_reserve(gates->context, &level->mounts, level->mounts.count + 1);
}

static wg_game_platform *create(const wg_gates *gates, const wg_platform *description,
                                size_t face_count) {
    size_t corners_size = description->corner_count * sizeof(wg_vec3);
    wg_game_platform *platform = wg_allocate(
        gates->context, sizeof *platform + 2 * face_count * sizeof(wg_face) + corners_size);
    if (!platform)
        return NULL;
    platform->description = *description;
    if (corners_size)
        platform->description.corners =
            memcpy(platform->faces + 2 * face_count, description->corners, corners_size);
    platform->surface = (wg_surface){
        .shape = description->shape,
        .owner = description->owner ? description->owner : description->shape,
        .body = description->body,
        .faces = platform->faces,
        .face_count = face_count,
        .dynamic = gates->bodies->adapter.is_dynamic(gates->bodies->engine, description->body),
        .active = true,
        .placed_at = gates->tick};
    wg_list_faces(description, platform->faces + face_count);
    for (size_t i = 0; i < face_count; i++) {
        platform->faces[i] = platform->faces[face_count + i];
        platform->faces[i].surface = &platform->surface;
    }
    return platform;
}

static void mount_on(wg_gates *gates, wg_mount *mount, wg_game_platform *platform) {
    if (!mount->first)
        wg_map_add(&gates->level.mounts, mount->body, mount);
    platform->mount = mount;
    platform->next = mount->first;
    if (mount->first)
        mount->first->previous = platform;
    mount->first = platform;
    for (size_t i = 0; i < platform->surface.face_count; i++) {
        const wg_face *face = &platform->faces[i];
        double diagonal = face->length + (isinf(face->width) ? 0 : face->width);
        mount->arm = greater(mount->arm, v3_length(face->axes.origin) + diagonal);
    }
}

wg_status wg_platform_add(wg_gates *gates, const wg_platform *description) {
    wg_platforms *level = &gates->level;
    wg_motion motion;
    if (!gates->bodies->adapter.get_motion(gates->bodies->engine, description->body, &motion) ||
        !wg_motion_in_range(&motion))
        return wg_fail(gates->context, WG_ERROR_INVALID,
                       "the shape's body is gone, or its position is not finite or is over 1e9");
    size_t face_count = wg_list_faces(description, NULL);
    if (!face_count && !description->owner)
        return wg_fail(gates->context, WG_ERROR_INVALID, "no side of the shape faces up");
    wg_game_platform *platform =
        reserve(gates, face_count) ? create(gates, description, face_count) : NULL;
    wg_mount *mount = wg_map_find(&level->mounts, description->body);
    if (platform && !mount && (mount = wg_allocate(gates->context, sizeof *mount)))
        *mount = (wg_mount){.body = description->body, .motion = motion};
    if (!platform || !mount) {
        wg_release(gates->context, platform);
        return wg_fail_memory(gates->context);
    }

    /* One that is described anew keeps its id, and so its riders. */
    wg_game_platform *old =
        wg_map_find(&gates->surfaces[WG_PLATFORMS].by_shape, description->shape);
    platform->surface.id = old ? old->surface.id : ++level->last_id;
    mount_on(gates, mount, platform);
    if (old)
        destroy(gates, old);
    platform->index = level->platforms.count;
    level->platforms.items[level->platforms.count++] = platform;
    wg_surfaces_add(&gates->surfaces[WG_PLATFORMS], &platform->surface);
    locate(gates, platform, 0);
    if (!wg_same_pose(wg_pose_of(&motion), wg_pose_of(&mount->motion)) ||
        wg_map_find(&gates->by_body, mount->body))
        stir(gates, mount);
    wg_gates_follow_all(gates);
    wg_tell(gates->store->observers, WG_PLATFORM_CAME, platform);
    return WG_OK;
}

bool wg_reserve_for_platforms(wg_gates *loaded, const wg_gates *old) {
    if (old->level.platforms.count)
        wg_gates_follow_all(loaded);
    return wg_gates_reserve(loaded, old->surfaces[WG_PLATFORMS].face_count);
}

void wg_hand_over_platforms(wg_gates *loaded, wg_gates *old) {
    loaded->level = old->level;
    loaded->surfaces[WG_PLATFORMS] = old->surfaces[WG_PLATFORMS];
    old->level = (wg_platforms){0};
    old->surfaces[WG_PLATFORMS] = (wg_surfaces){0};
}
