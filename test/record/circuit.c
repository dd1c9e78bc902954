#include "circuit.h"

#include <stdio.h>

wg_vec3 on_circuit(double laps) {
    return v3(100 - 100 * wg_cos(2 * WG_PI * laps), 0, 100 * wg_sin(2 * WG_PI * laps));
}

static wg_entity place(wg_world *world, const char *name, const char *tag, wg_vec3 position) {
    wg_entity entity = new_entity(world, name, tag);
    wg_transform transform = wg_transform_default();
    transform.position = position;
    ok(world, wg_set_transform(world, entity, &transform));
    return entity;
}

static wg_vec3 heading_at(double laps) {
    return v3(wg_sin(2 * WG_PI * laps), 0, wg_cos(2 * WG_PI * laps));
}

wg_world *circuit_world(bool race) {
    wg_world *world = new_world(NULL);
    wg_race rules = wg_race_default();
    if (race)
        ok(world, wg_set_race(world, new_entity(world, "Race", NULL), &rules));
    wg_waypoint ring = wg_waypoint_default();
    ring.shape = WG_WAYPOINT_RING;
    ring.radius = 10;
    for (; ring.index < RINGS; ring.index++) {
        char name[16];
        snprintf(name, sizeof name, "R%d", ring.index);
        double laps = (ring.index + 1.0) / RINGS;
        ring.forward = heading_at(laps);
        ok(world, wg_set_waypoint(world, place(world, name, NULL, on_circuit(laps)), &ring));
    }
    return world;
}

wg_entity join_circuit(wg_world *world, const char *name, int laps, wg_vec3 position) {
    wg_entity racer = place(world, name, "racer", position);
    wg_track track = wg_track_default();
    track.laps = laps;
    ok(world, wg_set_track(world, racer, &track));
    return racer;
}

void drive_to(wg_world *world, wg_entity racer, double laps) {
    wg_quat turn = {0, wg_sin(WG_PI * laps), 0, wg_cos(WG_PI * laps)};
    if (wg_move(world, racer, on_circuit(laps), &turn) != WG_OK)
        ck_abort_msg("%s", wg_error(world));
}

void drive(wg_world *world, wg_entity racer, double *laps, double laps_a_second, double seconds) {
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        drive_to(world, racer, *laps += laps_a_second * FRAME);
        if (wg_update(world, FRAME) != WG_OK)
            ck_abort_msg("%s", wg_error(world));
    }
}

wg_recording *reopen(wg_world *world) {
    void *bytes;
    size_t size;
    wg_recording *recording;
    ok(world, wg_save_recording_memory(world, &bytes, &size));
    ok(world, wg_open_recording_memory(world, bytes, size, &recording));
    wg_free(bytes);
    return recording;
}

const wg_model *model_named(const wg_recording *recording, const char *name, wg_draw_kind kind) {
    for (size_t i = recording->model_count; i-- > 0;)
        if (recording->models[i].kind == kind && strcmp(recording->models[i].name, name) == 0)
            return &recording->models[i];
    return NULL;
}

int count_models(const wg_recording *recording, const char *name) {
    int count = 0;
    for (size_t i = 0; i < recording->model_count; i++)
        count += strcmp(recording->models[i].name, name) == 0;
    return count;
}

int count_jumps(const wg_model *model) {
    int count = 0;
    for (size_t i = 1; i < model->pose_count; i++)
        count += model->poses[i].jump &&
                 v3_length(v3_sub(model->poses[i].position, model->poses[i - 1].position)) > 1e-3;
    return count;
}

wg_vec3 position_at(const wg_model *model, double time) {
    size_t next = 0;
    while (next < model->pose_count && model->poses[next].time <= time)
        next++;
    if (next == 0 || next == model->pose_count)
        return model->poses[next ? next - 1 : 0].position;
    const wg_recorded_pose *from = &model->poses[next - 1];
    return v3_lerp(from->position, from[1].position,
                   (time - from->time) / (from[1].time - from->time));
}
