/* Snapshots: the running state of each part, copied as it lies. */
#include "body/pose.h"
#include "store/events.h"
#include "world/built_motion.h"
#include "world/prepare.h"

#include <string.h>

typedef struct header {
    uint64_t world; /* its birth, which no other world or run of a program shares */
    uint64_t layout;
    uint64_t size;
    uint64_t checksum; /* of all that follows, some of which steers the reading */
} header;

static uint64_t layout_of(const wg_world *world) {
    uint64_t hash = 1;
    WG_EACH (i, world->bodies.movers)
        hash = wg_hash(hash, world->bodies.movers.items[i]->collider.node->id);
    WG_EACH (i, world->bodies.posed)
        hash = wg_hash(hash, ~world->bodies.posed.items[i]->id) +
               wg_body_moves(world->bodies.posed.items[i]->body);
    return wg_course_layout(&world->course, wg_gates_layout(&world->gates, hash));
}

static uint64_t checksum_of(const unsigned char *buffer, size_t size) {
    uint64_t sum = size;
    uint64_t sum_of_sums = 0; /* so that order counts, at an addition a word */
    size_t at = sizeof(header);
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, buffer + at, sizeof word);
        sum += word ^ word >> 32;
        sum_of_sums += sum;
    }
    for (; at < size; at++)
        sum = wg_hash(sum, buffer[at]);
    return wg_hash(wg_hash(1, sum), sum_of_sums);
}

static inline void transfer_body(wg_world *world, wg_body *body, wg_stream *stream) {
    WG_TRANSFER(stream, body->motion);
    WG_TRANSFER(stream, body->force);
    WG_TRANSFER(stream, body->torque);
    WG_TRANSFER(stream, body->loads);
    if (stream->in && body->form.shape != WG_SHAPE_SPHERE)
        wg_body_turned(&world->bodies, body);
}

static void transfer_posed(wg_world *world, wg_node *node, wg_stream *stream) {
    if (wg_body_moves(node->body)) {
        transfer_body(world, node->body, stream);
        return;
    }
    wg_motion motion = wg_node_motion(&world->bodies, node);
    WG_TRANSFER(stream, motion.position);
    WG_TRANSFER(stream, motion.rotation);
    /* Angles that were worked out from the rotation again would round differently. */
    wg_mesh *mesh = node->components[WG_TRANSFORM] ? NULL : node->components[WG_MESH];
    wg_vec3 angles = mesh ? mesh->rotation : V3_ZERO;
    WG_TRANSFER(stream, angles);
    if (stream->in && mesh)
        mesh->rotation = angles;
    if (stream->in)
        wg_node_set_pose(&world->bodies, node, motion.position, motion.rotation);
}

/* Gives the size. */
static size_t transfer(wg_world *world, wg_stream stream) {
    stream.at = sizeof(header);
    WG_TRANSFER(&stream, world->shifted);
    WG_TRANSFER(&stream, world->store.frame);
    WG_TRANSFER(&stream, world->store.time);
    WG_TRANSFER(&stream, world->bodies.gravity);
    WG_EACH (i, world->bodies.movers)
        transfer_body(world, world->bodies.movers.items[i], &stream);
    WG_EACH (i, world->bodies.posed)
        transfer_posed(world, world->bodies.posed.items[i], &stream);
    WG_EACH (i, world->gates.carried)
        if (wg_has_idle_carrier(world->gates.carried.items[i]))
            transfer_posed(world, world->gates.carried.items[i]->carrier, &stream);
    wg_gates_transfer(&world->gates, &stream);
    wg_course_transfer(&world->course, &stream);
    return stream.at;
}

wg_status wg_snapshot_size(wg_world *world, size_t *size) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, size);
    WG_TRY(wg_prepare(world));
    *size = transfer(world, (wg_stream){0});
    return WG_OK;
}

wg_status wg_snapshot(wg_world *world, void *buffer, size_t capacity, size_t *size) {
    size_t needed;
    WG_TRY(wg_snapshot_size(world, &needed));
    WG_REQUIRE(world, buffer);
    if (capacity < needed)
        return wg_fail(&world->context, WG_ERROR_LIMIT,
                       "the snapshot needs %zu bytes, and the buffer has %zu", needed, capacity);
    transfer(world, (wg_stream){.out = buffer});
    header head = {world->birth, layout_of(world), needed, checksum_of(buffer, needed)};
    memcpy(buffer, &head, sizeof head);
    if (size)
        *size = needed;
    return WG_OK;
}

/* Walls and routes are not in a snapshot, so they are moved back to where they were. */
static wg_status undo_shifts(wg_world *world, const unsigned char *buffer) {
    wg_vec3 shifted;
    memcpy(&shifted, buffer + sizeof(header), sizeof shifted);
    if (v3_equal(shifted, world->shifted))
        return WG_OK;
    WG_TRY(wg_shift_origin(world, v3_sub(shifted, world->shifted)));
    return wg_prepare(world);
}

wg_status wg_restore(wg_world *world, const void *buffer, size_t size) {
    WG_TRY(wg_require_unlocked(world));
    WG_REQUIRE(world, buffer);
    WG_TRY(wg_prepare(world));
    header head = {0};
    memcpy(&head, buffer, size < sizeof head ? size : sizeof head);
    if (size < sizeof head || head.world != world->birth)
        return wg_fail(&world->context, WG_ERROR_VERSION,
                       "the buffer is not a snapshot of this world: it is from another world or "
                       "build, or from before a scene was loaded");
    if (size < head.size)
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "the snapshot is cut short, at %zu of %zu bytes", size, (size_t)head.size);
    if (head.checksum != checksum_of(buffer, head.size))
        return wg_fail(&world->context, WG_ERROR_INVALID, "the snapshot is damaged");
    if (head.layout != layout_of(world))
        return wg_fail(&world->context, WG_ERROR_VERSION,
                       "the snapshot was taken when the world had other bodies, balls, gates, "
                       "waypoints or racers");
    WG_TRY(undo_shifts(world, buffer));
    transfer(world, (wg_stream){.in = buffer});
    wg_restore_built(world);
    wg_seal_events(&world->store);
    return WG_OK;
}
