/* The bytes of a recording, in memory and in a file. docs/recordings.md describes them.
 *
 * Any stretch of records that begins with a frame and runs to the present is a whole recording, so
 * the oldest can be dropped with no key frames. For that, a thing's shape and name are written when
 * they end, not when they begin. A save ends everything that is still there. */
#ifndef WG_RECORD_FORMAT_H
#define WG_RECORD_FORMAT_H

#include "base/bytes.h"
#include <waygate/internal/vec.h>
#include <waygate/recording.h>

enum {
    WG_RECORDING_MAGIC = 0x43524757, /* "WGRC" */
    WG_RECORDING_FORMAT = 1,
};

/* A record is its type, the length of its contents, its time, the contents, and that length again.
 * A `path` is a number that ties poses and standings to a model, and is 0 for what never moved. */
typedef enum wg_record_type {
    WG_RECORD_VOID = 0,      /* taken back; never in a file */
    WG_RECORD_FRAME = 1,     /* the frame's number, and a pose for whatever has moved */
    WG_RECORD_POSES = 2,     /* more poses */
    WG_RECORD_STANDINGS = 3, /* a path and a standing for each racer */
    WG_RECORD_EVENT = 4,

    /* A rollback leaves these, as it leaves the edits that they tell of. */
    WG_RECORD_BEGAN = 5, /* an id, whose next models begin here */
    WG_RECORD_SHAPE = 6, /* of the next model */
    WG_RECORD_MODEL = 7, /* it ends here, at the pose that follows it */
    WG_RECORD_NAME = 8,  /* an id and its name */
} wg_record_type;

/* No entity has an id below 2^32, so those are for the game's own bodies and platforms. */
static inline wg_entity wg_guest_id(uint32_t number) {
    return (uint32_t)(number << 1 | 1);
}

static inline wg_entity wg_platform_id(uint64_t number) {
    return (uint32_t)(number << 1);
}

/* The low bits of a pose's first word, under its path. */
enum {
    WG_POSE_FAR = 1,     /* doubles, not floats from the record's latest such position */
    WG_POSE_JUMP = 2,    /* it was put here */
    WG_POSE_EARLIER = 4, /* it rested here until the frame before */
    WG_POSE_SOLID = 8,
    WG_POSE_FLAG_BITS = 4,
};

enum {
    WG_NEAR_POSE_BYTES = 24,
    WG_FAR_POSE_BYTES = 36,
    WG_LAST_PATH = UINT32_MAX >> WG_POSE_FLAG_BITS,
};

#define WG_ROTATION_UNITS 32767.0

/* Up to here a float is true to a thousandth of a unit. */
#define WG_NEAR 16384.0

/* Each of these pairs writes and reads one thing. A reader refuses values that no world gives. */
void wg_put_vec3(wg_byte_writer *out, wg_vec3 vector);
wg_vec3 wg_take_vec3(wg_byte_reader *in);
double wg_take_finite(wg_byte_reader *in);

void wg_put_recorded_event(wg_byte_writer *out, const wg_recorded_event *event);
wg_recorded_event wg_take_recorded_event(wg_byte_reader *in);

void wg_put_standing(wg_byte_writer *out, const wg_recorded_standing *standing);
wg_recorded_standing wg_take_standing(wg_byte_reader *in);

void wg_put_shape(wg_byte_writer *out, const wg_model_shape *shape);
wg_model_shape wg_take_shape(wg_byte_reader *in);

void wg_put_model(wg_byte_writer *out, const wg_model *model);
wg_model wg_take_model(wg_byte_reader *in);

/* None of those takes more. */
enum {
    WG_MOST_ITEM_BYTES = 200
};

/* `origin` is the latest far position in the record, and infinite before the first. This one is
 * inline because it runs for every body in every frame. */
static inline void wg_put_pose(wg_byte_writer *out, wg_vec3 *origin, uint32_t word,
                               wg_vec3 position, wg_quat rotation) {
    wg_vec3 offset = v3_sub(position, *origin);
    struct {
        uint32_t word;
        int16_t rotation[4];
        float offset[3];
    } packed = {
        word,
        {(int16_t)(rotation.x * WG_ROTATION_UNITS), (int16_t)(rotation.y * WG_ROTATION_UNITS),
         (int16_t)(rotation.z * WG_ROTATION_UNITS), (int16_t)(rotation.w * WG_ROTATION_UNITS)},
        {0}};
    if (v3_dot(offset, offset) < WG_NEAR * WG_NEAR) {
        packed.offset[0] = (float)offset.x;
        packed.offset[1] = (float)offset.y;
        packed.offset[2] = (float)offset.z;
        wg_put_bytes(out, &packed, sizeof packed);
        return;
    }
    packed.word |= WG_POSE_FAR;
    wg_put_bytes(out, &packed, sizeof packed - sizeof packed.offset);
    wg_put_vec3(out, position);
    *origin = position;
}

wg_recorded_pose wg_take_pose(wg_byte_reader *in, wg_vec3 *origin, uint32_t *word);

#endif
