#include "store/stream.h"

#include <waygate/internal/vec.h>

/* Passes `size` bytes, at most 8, as a whole number. */
static inline uint64_t pass_bits(wg_stream *stream, uint64_t bits, size_t size) {
    if (stream->pass == WG_PASS_WRITE) {
        wg_put_bytes(&stream->out, &bits, size);
    } else if (stream->pass == WG_PASS_HASH) {
        stream->hash = wg_checksum_step(stream->hash, bits);
    } else {
        const void *bytes = wg_take_bytes(&stream->in, size);
        bits = 0;
        if (bytes)
            memcpy(&bits, bytes, size);
    }
    return bits;
}

static inline uint64_t pass_whole(wg_stream *stream, uint64_t whole, size_t size, uint64_t max) {
    whole = pass_bits(stream, whole, size);
    return !wg_checks(stream) || wg_stream_require(stream, whole <= max) ? whole : 0;
}

static void hash_numbers(wg_stream *stream, const void *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double number = wg_number_at(numbers, i) + 0.0; /* -0 equals 0 */
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        stream->hash = wg_checksum_step(stream->hash, bits);
    }
}

static inline const void *pass_numbers(wg_stream *stream, void *numbers, size_t count, double min,
                                       double max) {
    size_t size = count * sizeof(double);
    if (stream->pass == WG_PASS_WRITE) {
        wg_put_bytes(&stream->out, numbers, size);
        return numbers;
    }
    if (stream->pass == WG_PASS_HASH) {
        hash_numbers(stream, numbers, count);
        return numbers;
    }
    const void *read = wg_take_bytes(&stream->in, (uint64_t)count * sizeof(double));
    if (!read || !count)
        return read;
    if (wg_applies(stream))
        return memcpy(numbers, read, size);
    for (size_t i = 0; i < count; i++) {
        double number = wg_number_at(read, i);
        if (!wg_require_bytes(&stream->in, number >= min && number <= max))
            return NULL;
    }
    return read;
}

const void *wg_transfer_numbers(wg_stream *stream, void *numbers, size_t count, double min,
                                double max) {
    return pass_numbers(stream, numbers, count, min, max);
}

double wg_transfer_number(wg_stream *stream, double *number, double min, double max) {
    const void *passed = pass_numbers(stream, number, 1, min, max);
    return passed ? wg_number_at(passed, 0) : min;
}

wg_vec3 wg_transfer_vec3(wg_stream *stream, wg_vec3 *vector, double limit) {
    const void *passed = pass_numbers(stream, vector, 3, -limit, limit);
    wg_vec3 value = V3_ZERO;
    if (passed)
        memcpy(&value, passed, sizeof value);
    return value;
}

wg_quat wg_transfer_rotation(wg_stream *stream, wg_quat *rotation) {
    const void *passed = pass_numbers(stream, rotation, 4, -2, 2);
    wg_quat value = QUAT_IDENTITY;
    if (passed)
        memcpy(&value, passed, sizeof value);
    if (wg_checks(stream))
        wg_stream_require(stream, fabs(quat_norm_squared(value) - 1) <= 1e-3);
    return value;
}

wg_motion wg_transfer_motion(wg_stream *stream, wg_motion *motion) {
    wg_motion value;
    /* A centre may lie above the highest position. */
    value.position = wg_transfer_vec3(stream, &motion->position, 2 * WG_MAX_COORDINATE);
    value.rotation = wg_transfer_rotation(stream, &motion->rotation);
    value.velocity = wg_transfer_vec3(stream, &motion->velocity, WG_MAX_COORDINATE);
    value.angular_velocity = wg_transfer_vec3(stream, &motion->angular_velocity, WG_MAX_COORDINATE);
    return value;
}

static inline int32_t pass_int(wg_stream *stream, int32_t *integer, int32_t min, int32_t max) {
    int32_t value = (int32_t)(uint32_t)pass_bits(stream, (uint32_t)*integer, sizeof value);
    if (wg_checks(stream) && !wg_stream_require(stream, value >= min && value <= max))
        return min;
    if (wg_applies(stream))
        *integer = value;
    return value;
}

int32_t wg_transfer_int(wg_stream *stream, int32_t *integer, int32_t min, int32_t max) {
    return pass_int(stream, integer, min, max);
}

uint8_t wg_transfer_byte(wg_stream *stream, uint8_t *byte, uint8_t max) {
    uint8_t value = (uint8_t)pass_whole(stream, *byte, 1, max);
    if (wg_applies(stream))
        *byte = value;
    return value;
}

static inline bool pass_bool(wg_stream *stream, bool *flag) {
    bool value = pass_whole(stream, *flag, 1, 1);
    if (wg_applies(stream))
        *flag = value;
    return value;
}

bool wg_transfer_bool(wg_stream *stream, bool *flag) {
    return pass_bool(stream, flag);
}

uint64_t wg_transfer_u64(wg_stream *stream, uint64_t *whole, uint64_t max) {
    uint64_t value = pass_whole(stream, *whole, sizeof value, max);
    if (wg_applies(stream))
        *whole = value;
    return value;
}

size_t wg_transfer_count(wg_stream *stream, size_t *count, size_t max) {
    /* So a few bytes cannot ask for much memory or time. */
    if (wg_checks(stream) && max > wg_bytes_left(&stream->in))
        max = wg_bytes_left(&stream->in);
    size_t value = (size_t)pass_whole(stream, *count, sizeof(uint32_t), max);
    if (wg_applies(stream))
        *count = value;
    return value;
}

wg_node *wg_transfer_node(wg_stream *stream, wg_node *node) {
    uint64_t key = pass_bits(stream, node ? node->key : 0, sizeof key);
    return wg_reads(stream) ? wg_map_find(&stream->store->names, key) : node;
}

void wg_transfer_table(wg_stream *stream, const wg_table *table, void *value) {
    for (const wg_field *field = table->fields; field < table->fields + table->field_count;
         field++) {
        void *member = (char *)value + field->offset;
        if (field->type == WG_FIELD_NUMBER)
            pass_numbers(stream, member, 1, field->min, field->max);
        else if (field->type == WG_FIELD_VEC3)
            pass_numbers(stream, member, 3, field->min, field->max);
        else if (field->type == WG_FIELD_BOOL)
            pass_bool(stream, member);
        else
            pass_int(stream, member, (int32_t)field->min, (int32_t)field->max);
    }
}

void wg_transfer_room(wg_stream *stream, size_t bytes) {
    if (wg_reads(stream)) {
        wg_take_bytes(&stream->in, wg_take_u32(&stream->in));
    } else if (stream->pass == WG_PASS_WRITE) {
        wg_byte_writer *out = &stream->out;
        wg_put_u32(out, (uint32_t)bytes);
        out->length += bytes;
        if (bytes && wg_bytes_fit(out))
            memset(out->data + out->length - bytes, 0, bytes);
    }
}
