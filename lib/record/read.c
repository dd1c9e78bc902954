/* One pass gathers poses and standings by path, and names by id. Models and events are then given
 * their arrays, names and ids, since those may come later in the file than they do. */
#include "record/read.h"

#include "base/utf8.h"
#include "record/tape.h"
#include "world/frame.h"

typedef struct read_path {
    WG_LIST(wg_recorded_pose) poses;
    WG_LIST(wg_recorded_standing) standings;
} read_path;

/* What is known of one of the recorded world's ids. */
typedef struct read_id {
    char *name;
    double began;
} read_id;

/* Where a model's arrays will be, once the lists have stopped growing. */
typedef struct model_links {
    const read_path *path;
    size_t first_pose, first_shape;
} model_links;

typedef struct recording_reader {
    wg_recording recording; /* first, so that one is the other */
    wg_allocator allocator;
    wg_context context;
    bool owns_world, short_of_memory;

    double leap;
    wg_vec3 shifted;
    double time;                     /* of the record being read */
    double frame_time, frame_before; /* of the latest two frames */
    double loaded;
    uint64_t first_frame;
    size_t first_shape; /* of the next model */

    wg_map paths, ids;
    WG_LIST(wg_model) models;
    WG_LIST(model_links) links;
    WG_LIST(wg_model_shape) shapes;
    WG_LIST(wg_recorded_event) events;
} recording_reader;

#define APPEND(reader, list, item)                                                                 \
    do {                                                                                           \
        if (WG_RESERVE(&(reader)->context, list, (list).count + 1))                                \
            (list).items[(list).count++] = (item);                                                 \
        else                                                                                       \
            (reader)->short_of_memory = true;                                                      \
    } while (0)

/* The value under a key, which starts as zeros. NULL if memory is short. */
static void *find_or_add(recording_reader *reader, wg_map *map, uint64_t key, size_t size) {
    void *value = wg_map_find(map, key);
    if (!value && wg_map_reserve(&reader->context, map, map->count + 1)) {
        value = wg_allocate(&reader->context, size);
        if (value)
            wg_map_add(map, key, value);
    }
    reader->short_of_memory |= !value;
    return value;
}

/* A frame leaves out whatever rests, so a pose that follows a gap is preceded by the one before it,
 * held until the last frame that left it out. */
static read_path *read_pose(recording_reader *reader, wg_byte_reader *in, wg_vec3 *origin) {
    uint32_t word;
    wg_recorded_pose pose = wg_take_pose(in, origin, &word);
    uint32_t number = word >> WG_POSE_FLAG_BITS;
    read_path *path = find_or_add(reader, &reader->paths, number, sizeof *path);
    if (!path)
        return NULL;
    double rested = reader->time > reader->frame_time ? reader->frame_time : reader->frame_before;
    pose.position = v3_add(pose.position, reader->shifted);
    pose.time = word & WG_POSE_EARLIER ? rested : reader->time;
    if (number && path->poses.count) {
        wg_recorded_pose *latest = &path->poses.items[path->poses.count - 1];
        if (word & WG_POSE_EARLIER) {
            if (latest->jump && latest->time >= rested) /* a rollback may have undone the jump */
                latest->position = pose.position;
            return path;
        }
        wg_recorded_pose last = *latest;
        double held = pose.jump ? pose.time : rested;
        if (last.time < held) {
            last.time = held;
            last.jump = false;
            APPEND(reader, path->poses, last);
        }
    }
    APPEND(reader, path->poses, pose);
    return path;
}

static void read_frame(recording_reader *reader, wg_byte_reader *in) {
    uint64_t frame = wg_take_varint(in);
    if (reader->frame_time == -HUGE_VAL) {
        reader->first_frame = frame;
        reader->recording.start = reader->loaded = reader->frame_time = reader->time;
    }
    reader->recording.frames = frame > reader->first_frame ? frame - reader->first_frame : 0;
    reader->frame_before = reader->frame_time;
    reader->frame_time = reader->time;
}

static void read_poses(recording_reader *reader, wg_byte_reader *in) {
    wg_vec3 origin = V3_ZERO;
    while (wg_bytes_left(in) && !reader->short_of_memory)
        read_pose(reader, in, &origin);
}

static void read_standings(recording_reader *reader, wg_byte_reader *in) {
    while (wg_bytes_left(in) && !reader->short_of_memory) {
        read_path *path = find_or_add(reader, &reader->paths, wg_take_varint(in), sizeof *path);
        wg_recorded_standing standing = wg_take_standing(in);
        standing.time = reader->time;
        if (path)
            APPEND(reader, path->standings, standing);
    }
}

static void read_event(recording_reader *reader, wg_byte_reader *in) {
    wg_recorded_event event = wg_take_recorded_event(in);
    event.time = clamp(reader->time + event.time, reader->recording.start, reader->time);
    APPEND(reader, reader->events, event);
}

/* No id stands for all of them, after a load. */
static void read_beginning(recording_reader *reader, wg_byte_reader *in) {
    uint64_t key = wg_take_u64(in);
    read_id *id = key ? find_or_add(reader, &reader->ids, key, sizeof *id) : NULL;
    if (id)
        id->began = reader->time - reader->recording.start;
    if (!key)
        reader->loaded = reader->time;
}

/* One that lasted no time is left out: an entity is often put together by several calls. */
static void read_model(recording_reader *reader, wg_byte_reader *in) {
    wg_model model = wg_take_model(in);
    wg_vec3 origin = V3_ZERO;
    const read_path *path = read_pose(reader, in, &origin);
    const read_id *id = wg_map_find(
        &reader->ids, model.kind == WG_DRAW_FLAP && model.parent ? model.parent : model.entity);
    model.until = reader->time;
    model.from = clamp(reader->recording.start + (id ? id->began : 0), reader->loaded, model.until);
    model.shape_count = reader->shapes.count - reader->first_shape;
    if (reader->short_of_memory || !wg_require_bytes(in, model.shape_count > 0))
        return;
    if (model.until - model.from < 1e-9 && !model.stays) {
        reader->shapes.count = reader->first_shape;
        return;
    }
    bool still = path == wg_map_find(&reader->paths, 0);
    model_links links = {path, still ? path->poses.count - 1 : 0, reader->first_shape};
    model.pose_count = path->poses.count - links.first_pose;
    model.standing_count = still ? 0 : path->standings.count;
    reader->first_shape = reader->shapes.count;
    APPEND(reader, reader->links, links);
    APPEND(reader, reader->models, model);
}

static void read_name(recording_reader *reader, wg_byte_reader *in) {
    read_id *id = find_or_add(reader, &reader->ids, wg_take_u64(in), sizeof *id);
    size_t length = wg_bytes_left(in);
    const char *text = wg_take_bytes(in, length);
    if (!id || id->name || !wg_require_bytes(in, length > 0))
        return;
    id->name = wg_allocate(&reader->context, length + 1);
    reader->short_of_memory |= !id->name;
    if (!id->name)
        return;
    memcpy(id->name, text, length);
    wg_require_bytes(in, strlen(id->name) == length && wg_is_utf8(id->name));
}

static void read_record(recording_reader *reader, wg_record_type type, wg_byte_reader *in) {
    if (type == WG_RECORD_FRAME)
        read_frame(reader, in);
    if (!wg_require_bytes(in, reader->frame_time > -HUGE_VAL))
        return;
    switch (type) {
    case WG_RECORD_FRAME:
    case WG_RECORD_POSES:
        read_poses(reader, in);
        break;
    case WG_RECORD_STANDINGS:
        read_standings(reader, in);
        break;
    case WG_RECORD_EVENT:
        read_event(reader, in);
        break;
    case WG_RECORD_BEGAN:
        read_beginning(reader, in);
        break;
    case WG_RECORD_SHAPE:
        APPEND(reader, reader->shapes, wg_take_shape(in));
        break;
    case WG_RECORD_MODEL:
        read_model(reader, in);
        break;
    case WG_RECORD_NAME:
        read_name(reader, in);
        break;
    default:
        wg_require_bytes(in, false);
    }
}

static bool read_records(recording_reader *reader, wg_byte_reader *in) {
    reader->leap = wg_take_finite(in);
    reader->shifted = wg_take_vec3(in);
    reader->time = reader->frame_time = -HUGE_VAL;
    do {
        wg_record_head head = wg_take_head(in);
        const void *bytes = wg_take_bytes(in, head.length);
        if (wg_take_u32(in) != head.length || in->failed ||
            !(fabs(head.time - reader->leap) <= 4 * WG_LATEST_TIME))
            return false;
        /* Rounding may put a record a hair before the last, once the clock has been set. */
        reader->time = greater(reader->time, head.time - reader->leap);
        wg_byte_reader contents = wg_read_from(bytes, head.length);
        read_record(reader, head.type, &contents);
        if (contents.failed || wg_bytes_left(&contents))
            return false;
    } while (wg_bytes_left(in) && !reader->short_of_memory);
    reader->recording.end = reader->time;
    return true;
}

static const char *name_of_id(const recording_reader *reader, wg_entity entity) {
    const read_id *id = wg_map_find(&reader->ids, entity);
    return id && id->name ? id->name : "?";
}

/* From the recorded world's id to that of the scene, to which whatever had left is added. */
static void translate_id(recording_reader *reader, wg_entity *entity) {
    if (!reader->owns_world || *entity == WG_NO_ENTITY)
        return;
    const char *name = name_of_id(reader, *entity);
    *entity = wg_entity_find(reader->recording.world, name);
    if (*entity == WG_NO_ENTITY)
        reader->short_of_memory |= wg_entity_create(reader->recording.world, name, entity) != WG_OK;
}

static void link_recording(recording_reader *reader) {
    WG_EACH (i, reader->models) {
        wg_model *model = &reader->models.items[i];
        model_links links = reader->links.items[i];
        model->name = name_of_id(reader, model->entity);
        if (model->entity <= UINT32_MAX)
            model->entity = WG_NO_ENTITY;
        model->shapes = reader->shapes.items + links.first_shape;
        model->poses = links.path->poses.items + links.first_pose;
        model->standings = links.path->standings.items;
        translate_id(reader, &model->entity);
        translate_id(reader, &model->parent);
    }
    WG_EACH (i, reader->events) {
        wg_event *event = &reader->events.items[i].event;
        translate_id(reader, &event->entity);
        translate_id(reader, &event->ball);
        translate_id(reader, &event->player);
    }
    reader->recording.models = reader->models.items;
    reader->recording.model_count = reader->models.count;
    reader->recording.events = reader->events.items;
    reader->recording.event_count = reader->events.count;
}

wg_status wg_read_recording(wg_world *world, wg_world *scene, const char *source, wg_byte_reader in,
                            wg_recording **recording) {
    recording_reader *reader = wg_allocate(&world->context, sizeof *reader);
    if (!reader) {
        wg_world_destroy(scene);
        return wg_fail_memory(&world->context);
    }
    wg_borrow_allocator(&reader->context, &reader->allocator, &world->context);
    reader->owns_world = scene != NULL;
    reader->recording.world = scene ? scene : world;
    bool whole = read_records(reader, &in);
    if (whole && !reader->short_of_memory)
        link_recording(reader);
    if (whole && !reader->short_of_memory) {
        *recording = &reader->recording;
        return WG_OK;
    }
    wg_status status = reader->short_of_memory
                           ? wg_fail_memory(&world->context)
                           : wg_fail(&world->context, WG_ERROR_INVALID,
                                     "%s: the recording is damaged: a record makes no sense, %zu "
                                     "bytes from the end",
                                     source, wg_bytes_left(&in));
    wg_recording_free(&reader->recording);
    return status;
}

void wg_recording_free(wg_recording *recording) {
    recording_reader *reader = (recording_reader *)recording;
    if (!reader)
        return;
    const wg_context *context = &reader->context;
    for (size_t i = 0; i < reader->paths.capacity; i++) {
        read_path *path = reader->paths.cells[i].value;
        if (!path)
            continue;
        wg_release(context, path->poses.items);
        wg_release(context, path->standings.items);
        wg_release(context, path);
    }
    for (size_t i = 0; i < reader->ids.capacity; i++) {
        read_id *id = reader->ids.cells[i].value;
        if (id)
            wg_release(context, id->name);
        wg_release(context, id);
    }
    wg_map_free(context, &reader->paths);
    wg_map_free(context, &reader->ids);
    wg_release(context, reader->models.items);
    wg_release(context, reader->links.items);
    wg_release(context, reader->shapes.items);
    wg_release(context, reader->events.items);
    if (reader->owns_world)
        wg_world_destroy(recording->world);
    wg_release(context, reader);
}
