/* Snapshots: each part's running state, as bytes that mean the same in every world.
 *
 * After the header comes what the whole world shares, and then a section for each kind of state
 * that an entity can have. A section is a count of records. A record is the key of an entity's
 * name, a length, and what its part lists. So a record for an entity that has left is passed over,
 * and an entity that has joined is never visited. */
#include "body/snapshot.h"
#include "body/pose.h"
#include "gate/snapshot.h"
#include "store/entities.h"
#include "store/events.h"
#include "track/snapshot.h"
#include "world/build.h"
#include "world/built_motion.h"
#include "world/frame.h"
#include "world/prepare.h"

#include <float.h>
#include <inttypes.h>

enum {
    MAGIC = 0x4E534757, /* "WGSN" */
    FORMAT = 1,         /* rises whenever a release changes what a part lists */
    CHECKED_FROM = 16,  /* the magic, the format and the checksum come first */
    HEADER_SIZE = 32,   /* then the whole size, and the layout */
};

static bool has_place(const wg_node *node) {
    return node->body ||
           ((node->racer || node->components[WG_WAYPOINT] || (node->tags & WG_TAG_BALL)) &&
            wg_node_has_pose(node));
}

static bool is_wall(const wg_node *node) {
    return node->wall;
}

static bool is_gate(const wg_node *node) {
    return node->components[WG_GATE];
}

static bool is_rider(const wg_node *node) {
    return node->rider;
}

static bool is_waypoint(const wg_node *node) {
    return node->components[WG_WAYPOINT];
}

static bool is_racer(const wg_node *node) {
    return node->racer;
}

static void transfer_pose(wg_world *world, wg_node *node, wg_stream *stream) {
    if (wg_pose_transfer(&world->bodies, node, stream))
        wg_build_edited(world, node, WG_TRANSFORM);
}

static void transfer_wall(wg_world *world, wg_node *node, wg_stream *stream) {
    if (wg_wall_transfer(&world->bodies, node, stream))
        wg_build_edited(world, node, WG_WALL);
}

static void transfer_gate(wg_world *world, wg_node *node, wg_stream *stream) {
    /* A carrier may be a bare transform, which has no record of its own. */
    if (node->gate->carrier)
        transfer_pose(world, node->gate->carrier, stream);
    wg_gate_transfer(&world->gates, node, stream);
}

static void transfer_rider(wg_world *world, wg_node *node, wg_stream *stream) {
    wg_rider_transfer(&world->gates, node, stream);
}

static void transfer_waypoint(wg_world *world, wg_node *node, wg_stream *stream) {
    wg_waypoint_transfer(&world->course, node, stream);
}

static void transfer_racer(wg_world *world, wg_node *node, wg_stream *stream) {
    wg_racer_transfer(&world->course, node, stream);
}

typedef struct snapshot_section {
    const char *name; /* for errors */
    bool (*has)(const wg_node *node);
    void (*transfer)(wg_world *world, wg_node *node, wg_stream *stream);
} snapshot_section;

static const snapshot_section sections[] = {
    {"motion", has_place, transfer_pose},
    {"PinballWall", is_wall, transfer_wall},
    {"PinballGate", is_gate, transfer_gate},
    {"state at gates and platforms", is_rider, transfer_rider},
    {"Waypoint", is_waypoint, transfer_waypoint},
    {"WaypointTrack", is_racer, transfer_racer},
};

enum {
    SECTION_COUNT = sizeof sections / sizeof *sections
};

/* What makes two worlds the same scene. Bodies, walls and racers may come and go. */
static uint64_t layout_of(const wg_world *world) {
    const char *name = world->scene.name ? world->scene.name : "";
    uint64_t hash = wg_checksum(name, strlen(name));
    hash = wg_checksum_step(hash, wg_gates_layout(&world->gates));
    return wg_checksum_step(hash, wg_course_layout(&world->course));
}

static void transfer_shared(wg_world *world, wg_stream *stream) {
    wg_transfer_vec3(stream, &world->shifted, DBL_MAX); /* first, for undo_shifts */
    wg_transfer_u64(stream, &world->store.frame, WG_LAST_FRAME);
    wg_transfer_number(stream, &world->store.time, -WG_LATEST_TIME, WG_LATEST_TIME);
    wg_transfer_vec3(stream, &world->bodies.gravity, WG_MAX_COORDINATE);
    wg_gates_transfer(&world->gates, stream);
    wg_course_transfer(&world->course, stream);
}

/* Fills in a number for which room was left at `place`. */
static void put_back_u32(wg_byte_writer out, size_t place, size_t value) {
    out.length = place;
    wg_put_u32(&out, (uint32_t)value);
}

static void write_section(wg_world *world, const snapshot_section *section, wg_stream *stream) {
    wg_byte_writer *out = &stream->out;
    size_t start = out->length;
    size_t count = 0;
    wg_put_u32(out, 0);
    WG_EACH (i, world->store.nodes) {
        wg_node *node = world->store.nodes.items[i];
        if (!section->has(node))
            continue;
        wg_put_u64(out, node->key);
        wg_put_u32(out, 0);
        size_t record = out->length;
        section->transfer(world, node, stream);
        put_back_u32(*out, record - sizeof(uint32_t), out->length - record);
        count++;
    }
    put_back_u32(*out, start, count);
}

/* All but the header. Gives the size, whether or not that fits. */
static size_t write_state(wg_world *world, void *buffer, size_t capacity) {
    wg_stream stream = {
        .pass = WG_PASS_WRITE, .store = &world->store, .out = {buffer, capacity, HEADER_SIZE}};
    transfer_shared(world, &stream);
    for (int i = 0; i < SECTION_COUNT; i++)
        write_section(world, &sections[i], &stream);
    return stream.out.length;
}

static void write_header(const wg_world *world, unsigned char *buffer, size_t size) {
    wg_byte_writer out = {buffer, size, CHECKED_FROM};
    wg_put_u64(&out, size);
    wg_put_u64(&out, layout_of(world));
    out.length = 0;
    wg_put_u32(&out, MAGIC);
    wg_put_u32(&out, FORMAT);
    wg_put_u64(&out, wg_checksum(buffer + CHECKED_FROM, size - CHECKED_FROM));
}

wg_status wg_snapshot_size(wg_world *world, size_t *size) {
    WG_REQUIRE(world, size);
    WG_TRY(wg_prepare(world));
    *size = write_state(world, NULL, 0);
    return WG_OK;
}

wg_status wg_snapshot(wg_world *world, void *buffer, size_t capacity, size_t *size) {
    WG_REQUIRE(world, buffer);
    WG_TRY(wg_prepare(world));
    size_t needed = write_state(world, buffer, capacity);
    if (capacity < needed)
        return wg_fail(&world->context, WG_ERROR_LIMIT,
                       "the snapshot needs %zu bytes, and the buffer has %zu", needed, capacity);
    write_header(world, buffer, needed);
    if (size)
        *size = needed;
    return WG_OK;
}

/* The records' hashes are added up, so that the order in which entities joined does not count. */
wg_status wg_state_hash(wg_world *world, uint64_t *hash) {
    WG_REQUIRE(world, hash);
    WG_TRY(wg_prepare(world));
    wg_stream stream = {.pass = WG_PASS_HASH, .store = &world->store, .hash = layout_of(world)};
    transfer_shared(world, &stream);
    *hash = stream.hash;
    WG_EACH (i, world->store.nodes) {
        wg_node *node = world->store.nodes.items[i];
        for (int kind = 0; kind < SECTION_COUNT; kind++) {
            if (!sections[kind].has(node))
                continue;
            stream.hash = wg_checksum_step(node->key, (uint64_t)kind);
            sections[kind].transfer(world, node, &stream);
            *hash += stream.hash;
        }
    }
    return WG_OK;
}

static wg_status refuse_state(wg_world *world, const wg_stream *stream, const char *owner,
                              const char *part) {
    if (stream->short_of_memory)
        return wg_fail_memory(&world->context);
    return wg_fail(&world->context, WG_ERROR_INVALID,
                   "%s: its %s in the snapshot is out of range, or does not fit this world", owner,
                   part);
}

static wg_status read_section(wg_world *world, const snapshot_section *section, wg_stream *stream) {
    wg_byte_reader records = stream->in;
    for (uint32_t count = wg_take_u32(&records); count > 0; count--) {
        wg_node *node = wg_map_find(&world->store.names, wg_take_u64(&records));
        uint32_t length = wg_take_u32(&records);
        const void *record = wg_take_bytes(&records, length);
        if (records.failed)
            break;
        if (!node || !section->has(node))
            continue;
        stream->in = wg_read_from(record, length);
        section->transfer(world, node, stream);
        if (stream->in.failed || wg_bytes_left(&stream->in))
            return refuse_state(world, stream, node->name, section->name);
    }
    stream->in = records;
    return WG_OK;
}

static wg_status read_state(wg_world *world, wg_pass pass, wg_byte_reader state) {
    wg_stream stream = {.pass = pass, .store = &world->store, .in = state};
    transfer_shared(world, &stream);
    if (stream.in.failed)
        return refuse_state(world, &stream, "the world", "clock, gravity or race");
    for (int i = 0; i < SECTION_COUNT; i++)
        WG_TRY(read_section(world, &sections[i], &stream));
    if (stream.in.failed || wg_bytes_left(&stream.in))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "the snapshot is damaged: its records do not add up to its size");
    return WG_OK;
}

/* Gives the bytes that follow the header. */
static wg_status read_header(wg_world *world, const unsigned char *buffer, size_t size,
                             wg_byte_reader *state) {
    wg_byte_reader in = wg_read_from(buffer, size);
    if (wg_take_u32(&in) != MAGIC)
        return wg_fail(&world->context, WG_ERROR_VERSION, "the buffer is not a snapshot");
    uint32_t format = wg_take_u32(&in);
    uint64_t checksum = wg_take_u64(&in);
    uint64_t whole = wg_take_u64(&in);
    uint64_t layout = wg_take_u64(&in);
    if (!in.failed && format != FORMAT)
        return wg_fail(&world->context, WG_ERROR_VERSION,
                       "found snapshot format %" PRIu32 ", expected %d; it is from another version "
                       "of waygate than %s",
                       format, FORMAT, wg_version());
    if (in.failed || size < whole)
        return wg_fail(&world->context, WG_ERROR_INVALID, "the snapshot is cut short, at %zu bytes",
                       size);
    if (whole < HEADER_SIZE ||
        checksum != wg_checksum(buffer + CHECKED_FROM, (size_t)whole - CHECKED_FROM))
        return wg_fail(&world->context, WG_ERROR_INVALID, "the snapshot is damaged");
    if (layout != layout_of(world))
        return wg_fail(&world->context, WG_ERROR_VERSION,
                       "the snapshot is of another scene: its name, gates, waypoints or race "
                       "differ from this world's");
    *state = wg_read_from(in.at, (size_t)whole - HEADER_SIZE);
    return WG_OK;
}

/* Routes, scenery and joiners are not in a snapshot, so they move with the origin. */
static wg_status undo_shifts(wg_world *world, wg_byte_reader state) {
    wg_vec3 shifted;
    memcpy(&shifted, state.at, sizeof shifted);
    if (v3_equal(shifted, world->shifted))
        return WG_OK;
    WG_TRY(wg_shift_origin(world, v3_sub(shifted, world->shifted)));
    return wg_prepare(world);
}

wg_status wg_restore(wg_world *world, const void *buffer, size_t size) {
    WG_TRY(wg_require_unlocked(world));
    WG_REQUIRE(world, buffer);
    WG_TRY(wg_prepare(world));
    wg_byte_reader state;
    WG_TRY(read_header(world, buffer, size, &state));
    WG_TRY(read_state(world, WG_PASS_CHECK, state));
    WG_TRY(undo_shifts(world, state));
    wg_tell(world->store.observers, WG_WORLD_WILL_RESTORE, NULL);
    WG_TRY(read_state(world, WG_PASS_APPLY, state));
    wg_gates_restored(&world->gates);
    wg_course_restored(&world->course);
    wg_restore_built(world);
    wg_seal_events(&world->store);
    wg_tell(world->store.observers, WG_WORLD_RESTORED, NULL);
    return WG_OK;
}
