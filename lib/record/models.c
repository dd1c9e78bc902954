/* What the recorder writes when something joins, changes its shape or leaves. */
#include "record/recorder.h"

#include <inttypes.h>
#include <stdio.h>

static void hash_shape(void *user, const wg_model_shape *shape) {
    unsigned char bytes[WG_MOST_ITEM_BYTES];
    wg_byte_writer out = {bytes, sizeof bytes, 0};
    wg_put_shape(&out, shape);
    *(uint64_t *)user = wg_checksum_step(*(uint64_t *)user, wg_checksum(bytes, out.length));
}

/* Colour is left out, or a game that makes its ships flash would fill the tape. */
uint64_t wg_look_of_node(wg_world *world, const wg_node *node) {
    uint64_t look = (uint64_t)wg_moves_by_itself(node) + (node->racer != NULL);
    for (wg_part part = 0; part < WG_PART_COUNT; part++) {
        if (!wg_has_part(node, part))
            continue;
        wg_model model = wg_describe_part(world, node, part, hash_shape, &look);
        const uint64_t facts[] = {model.entity, model.kind, (uint64_t)model.index,
                                  model.alternative, model.parent};
        look = wg_checksum_step(look, wg_checksum(facts, sizeof facts));
        if (node->recorded)
            continue;
        wg_recorded_pose pose = wg_part_pose(world, node, part);
        hash_shape(&look, &(wg_model_shape){.at = pose.position, .rotation = pose.rotation});
    }
    return look;
}

void wg_begin_models(wg_recorder *recorder, wg_entity id) {
    wg_tape_write_two(&recorder->tape, WG_RECORD_BEGAN, wg_tape_time(recorder), &id, sizeof id,
                      NULL, 0);
}

typedef struct tape_at {
    wg_tape *tape;
    double time;
} tape_at;

static void write_shape(void *user, const wg_model_shape *shape) {
    const tape_at *at = user;
    unsigned char bytes[WG_MOST_ITEM_BYTES];
    wg_byte_writer out = {bytes, sizeof bytes, 0};
    wg_put_shape(&out, shape);
    wg_tape_write(at->tape, WG_RECORD_SHAPE, at->time, &out);
}

static void write_model(const tape_at *at, const wg_model *model, uint32_t path,
                        wg_recorded_pose pose) {
    unsigned char bytes[WG_MOST_ITEM_BYTES];
    wg_byte_writer out = {bytes, sizeof bytes, 0};
    wg_vec3 origin = v3(HUGE_VAL, 0, 0);
    wg_put_model(&out, model);
    wg_put_pose(&out, &origin, path << WG_POSE_FLAG_BITS | (pose.solid ? WG_POSE_SOLID : 0),
                pose.position, pose.rotation);
    wg_tape_write(at->tape, WG_RECORD_MODEL, at->time, &out);
}

static void write_name(const tape_at *at, wg_entity id, const char *name) {
    wg_tape_write_two(at->tape, WG_RECORD_NAME, at->time, &id, sizeof id, name, strlen(name));
}

void wg_end_models(wg_recorder *recorder, wg_tape *tape, const wg_node *node, bool stay) {
    wg_world *world = recorder->world;
    tape_at at = {tape, wg_tape_time(recorder)};
    if (!node->is_flap)
        write_name(&at, node->id, node->name);
    for (wg_part part = 0; part < WG_PART_COUNT; part++) {
        if (!wg_has_part(node, part))
            continue;
        wg_model model = wg_describe_part(world, node, part, write_shape, &at);
        model.stays = stay;
        if (model.shape_count)
            write_model(&at, &model, wg_path_of(recorder, node, part),
                        wg_taped_pose(world, node, part));
        if (part == WG_PART_FLAP && wg_entity_exists(world, model.entity))
            write_name(&at, model.entity, wg_entity_name(world, model.entity));
    }
}

static void write_unnamed(const tape_at *at, const wg_model *model, const char *noun, uint32_t path,
                          wg_recorded_pose pose) {
    char name[32];
    snprintf(name, sizeof name, "%s %" PRId32, noun, model->index);
    write_name(at, model->entity, name);
    write_model(at, model, path, pose);
}

void wg_end_guest_model(wg_recorder *recorder, wg_tape *tape, const wg_guest *guest, bool stays) {
    tape_at at = {tape, wg_tape_time(recorder)};
    wg_model model = {.entity = wg_guest_id(guest->number),
                      .kind = WG_DRAW_BODY,
                      .color = {0.9, 0.9, 0.95},
                      .index = (int32_t)guest->number,
                      .stays = stays};
    write_shape(&at, &guest->shape);
    write_unnamed(&at, &model, "body", guest->trail.path, guest->now);
}

void wg_end_platform_model(wg_recorder *recorder, wg_tape *tape, const wg_game_platform *platform,
                           bool stays) {
    tape_at at = {tape, wg_tape_time(recorder)};
    const wg_surface *surface = &platform->surface;
    wg_model model = wg_describe_platform(&platform->description, write_shape, &at);
    model.entity = wg_platform_id(surface->id);
    model.index = (int32_t)(surface->id & INT32_MAX);
    model.stays = stays;
    const wg_guest *mount = wg_map_find(&recorder->guests_by_body, surface->body);
    wg_recorded_pose still = {.position = v3_sub(surface->motion.position, recorder->shifted),
                              .rotation = surface->motion.rotation};
    write_unnamed(&at, &model, "platform", mount ? mount->trail.path : 0,
                  mount ? mount->now : still);
}

void wg_end_all_models(wg_recorder *recorder, wg_tape *tape, bool stay) {
    wg_world *world = recorder->world;
    WG_EACH (i, world->store.nodes)
        wg_end_models(recorder, tape, world->store.nodes.items[i], stay);
    WG_EACH (i, world->gates.level.platforms)
        wg_end_platform_model(recorder, tape, world->gates.level.platforms.items[i], stay);
    WG_EACH (i, recorder->guests)
        if (recorder->guests.items[i]->number)
            wg_end_guest_model(recorder, tape, recorder->guests.items[i], stay);
}
