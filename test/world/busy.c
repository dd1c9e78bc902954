#include "busy.h"

#include "base/map.h"

static void add_race(wg_world *world, wg_entity racer) {
    for (int i = 0; i < 2; i++) {
        wg_entity entity = new_entity(world, NULL, NULL);
        wg_transform transform = wg_transform_default();
        transform.position.z = i ? -0.5 : -6;
        ok(world, wg_set_transform(world, entity, &transform));
        wg_waypoint waypoint = wg_waypoint_default();
        waypoint.index = i;
        waypoint.radius = 2;
        ok(world, wg_set_waypoint(world, entity, &waypoint));
    }
    wg_transform pose = wg_transform_default();
    pose.position = motion_of(world, racer).position;
    ok(world, wg_set_transform(world, racer, &pose));
    wg_track track = wg_track_default();
    track.laps = 3;
    ok(world, wg_set_track(world, racer, &track));
    ok(world, wg_add_tag(world, racer, "player"));
}

wg_world *busy_world(const wg_backend *backend, int variant) {
    wg_world *world = new_world(backend);
    ok(world, wg_set_gravity(world, (wg_vec3){0, 0, 14}));
    add_gate(world, "Gate", WG_BALLS_EACH);
    const wg_vec2 corners[] = {{-1, 12}, {1, 12}, {1, -9}, {-1, -9}};
    for (int i = 0; i < 4; i++)
        add_wall(world, corners[i], corners[(i + 1) % 4], 0.9);
    for (int i = 0; i < 6; i++) {
        wg_entity ball = add_ball(world, 0.1 * i - 0.3, -1 - 1.5 * i, 30 + 7 * i + variant);
        edit(world, ball, physics, friction, 0.4);
        edit(world, ball, physics, mass, 1 + i);
        if (i == 0)
            add_race(world, ball);
        if (i == 3) {
            edit(world, ball, mesh, diameter, 0.45);
            edit(world, ball, physics, shape, WG_SHAPE_BOX);
        }
    }
    return world;
}

static uint64_t hash_doubles(uint64_t hash, const void *values, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(double)) {
        uint64_t bits;
        memcpy(&bits, (const char *)values + at, sizeof bits);
        hash = wg_hash(hash, bits);
    }
    return hash;
}

uint64_t busy_run(wg_world *world, int frames) {
    uint64_t hash = 1;
    wg_entity gate = wg_entity_find(world, "Gate");
    for (int frame = 0; frame < frames; frame++) {
        wg_flap flap;
        if (wg_step(world, FRAME) != WG_OK || wg_get_flap(world, gate, &flap, sizeof flap) != WG_OK)
            return 0;
        hash = hash_doubles(hash, &flap.angle, sizeof flap.angle);
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            hash = hash_doubles(wg_hash(hash, event.frame + event.entity + event.ball), &event.time,
                                sizeof event.time);
        for (size_t i = 0; i < wg_entity_count(world); i++) {
            wg_motion motion;
            if (wg_get_motion(world, wg_entity_at(world, i), &motion) == WG_OK)
                hash = hash_doubles(hash, &motion, sizeof motion);
        }
    }
    return hash;
}
