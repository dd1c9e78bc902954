#include "platform.h"

#include <stdlib.h>
#include <string.h>

wg_world *new_level(const wg_backend *backend) {
    wg_world *world = new_world(backend);
    ok(world, wg_set_gravity(world, v3(0, 0, GRAVITY)));
    ok(world, wg_enable_event(world, WG_EVENT_BLOCKED, true));
    return world;
}

wg_entity add_platform(wg_world *world, const char *name, double from, double to, double side) {
    wg_entity entity = new_entity(world, name, NULL);
    wg_gate gate = wg_gate_default();
    gate.rule = WG_RULE_SHAPE;
    gate.from = (wg_vec2){from, -side};
    gate.to = (wg_vec2){to, -side};
    gate.friction = 1;
    gate.restitution = 0;
    ok(world, wg_set_gate(world, entity, &gate));
    return entity;
}

wg_entity add_crate(wg_world *world, double x, double side, double width, double depth) {
    wg_entity entity = new_entity(world, NULL, "ball");
    wg_mesh mesh = wg_mesh_default();
    mesh.width = width;
    mesh.height = 2 * RADIUS;
    mesh.depth = depth;
    mesh.position = v3(x, RADIUS, -side);
    ok(world, wg_set_mesh(world, entity, &mesh));
    wg_physics physics = wg_physics_default();
    physics.shape = WG_SHAPE_BOX;
    physics.lock_rotation = true;
    physics.friction = 1;
    physics.restitution = 0;
    ok(world, wg_set_physics(world, entity, &physics));
    return entity;
}

tally play(wg_world *world, int frames, double seconds) {
    tally counted = {0};
    for (int frame = 0; frame < frames; frame++) {
        ok(world, wg_step(world, seconds));
        for (wg_event event; wg_poll_event(world, &event, sizeof event);) {
            counted.passed += event.type == WG_EVENT_PASSED;
            counted.blocked += event.type == WG_EVENT_BLOCKED;
            counted.speed = event.type == WG_EVENT_BLOCKED ? event.speed : counted.speed;
        }
    }
    return counted;
}

static char *save_of(wg_world *world) {
    char *text = NULL;
    ok(world, wg_save_memory(world, &text, NULL));
    return text;
}

static char *play_on(wg_world *world, int frames, void (*act)(wg_world *world), tally *total) {
    for (int frame = 0; frame < frames; frame++) {
        if (act && frame > 0)
            act(world);
        tally counted = play(world, 1, FRAME);
        total->passed += counted.passed;
        total->blocked += counted.blocked;
        total->speed += counted.speed;
    }
    return save_of(world);
}

void assert_resumes(wg_world *world, const wg_backend *backend, int frames,
                    void (*act)(wg_world *world)) {
    size_t size = 0;
    ok(world, wg_snapshot_size(world, &size));
    if (act)
        act(world); /* so that its edit is pending in both */
    void *snapshot = malloc(size);
    ok(world, wg_snapshot(world, snapshot, size, NULL));
    char *start = save_of(world);
    wg_world *twin = new_level(backend);
    ok(twin, wg_load_memory(twin, start, strlen(start), NULL));

    tally events[3] = {{0}};
    char *ends[3] = {play_on(world, frames, act, &events[0]),
                     play_on(twin, frames, act, &events[1])};
    ok(world, wg_restore(world, snapshot, size));
    ends[2] = play_on(world, frames, act, &events[2]);
    for (int i = 1; i < 3; i++) {
        size_t same = 0;
        while (ends[0][same] && ends[0][same] == ends[i][same])
            same++;
        size_t shown = same > 100 ? same - 100 : 0;
        ck_assert_msg(ends[0][same] == ends[i][same],
                      "from frame %d, the %s ends with\n%.160s\nand not with\n%.160s",
                      (int)wg_frame(world) - frames, i == 1 ? "save" : "snapshot", ends[i] + shown,
                      ends[0] + shown);
        ck_assert(events[i].passed == events[0].passed && events[i].blocked == events[0].blocked &&
                  events[i].speed == events[0].speed);
    }
    for (int i = 0; i < 3; i++)
        wg_free(ends[i]);
    wg_free(start);
    free(snapshot);
    wg_world_destroy(twin);
}
