/* How a part lists its running state for snapshots. One listing serves to write the state, to hash
 * it, to check bytes from outside and to apply them, so that these cannot disagree.
 *
 *     wg_transfer_number(stream, &gate->swing_angle, -WG_PI, WG_PI);
 *
 * Each call returns the value that went by. It stores through its pointer only in the pass that
 * applies, which follows a whole pass of checks, so bad bytes change nothing.
 *
 * List only what two worlds in step have in common: no ids, caches or stale slots. */
#ifndef WG_STORE_STREAM_H
#define WG_STORE_STREAM_H

#include "base/bytes.h"
#include "store/fields.h"
#include "store/store.h"

typedef enum wg_pass {
    WG_PASS_WRITE, /* or only measure, if `out` has no room */
    WG_PASS_HASH,
    WG_PASS_CHECK, /* a part reserves here the memory that applying will need */
    WG_PASS_APPLY, /* nothing may fail */
} wg_pass;

typedef struct wg_stream {
    wg_pass pass;
    const wg_store *store;
    wg_byte_writer out;
    wg_byte_reader in;
    uint64_t hash;
    bool short_of_memory;
} wg_stream;

static inline bool wg_checks(const wg_stream *stream) {
    return stream->pass == WG_PASS_CHECK;
}

static inline bool wg_applies(const wg_stream *stream) {
    return stream->pass == WG_PASS_APPLY;
}

static inline bool wg_reads(const wg_stream *stream) {
    return stream->pass >= WG_PASS_CHECK;
}

/* Refuses bytes that do not meet the condition, which it returns. After a refusal, counts and
 * other whole numbers read as their least value. */
static inline bool wg_stream_require(wg_stream *stream, bool condition) {
    return wg_checks(stream) ? wg_require_bytes(&stream->in, condition) : condition;
}

/* As wg_stream_require, for the result of reserving memory. */
static inline bool wg_stream_reserved(wg_stream *stream, bool reserved) {
    stream->short_of_memory |= !reserved;
    return wg_stream_require(stream, reserved);
}

/* Ranges are inclusive, and refuse NaN. */
double wg_transfer_number(wg_stream *stream, double *number, double min, double max);
int32_t wg_transfer_int(wg_stream *stream, int32_t *integer, int32_t min, int32_t max);
uint8_t wg_transfer_byte(wg_stream *stream, uint8_t *byte, uint8_t max);
bool wg_transfer_bool(wg_stream *stream, bool *flag);
uint64_t wg_transfer_u64(wg_stream *stream, uint64_t *whole, uint64_t max);
wg_vec3 wg_transfer_vec3(wg_stream *stream, wg_vec3 *vector, double limit);
wg_quat wg_transfer_rotation(wg_stream *stream, wg_quat *rotation);
wg_motion wg_transfer_motion(wg_stream *stream, wg_motion *motion);

/* The length of a list that follows. Each of its items must take a byte or more. */
size_t wg_transfer_count(wg_stream *stream, size_t *count, size_t max);

/* `count` doubles in a row. Gives where the ones that went by lie, for wg_number_at, or NULL if
 * they were refused. */
const void *wg_transfer_numbers(wg_stream *stream, void *numbers, size_t count, double min,
                                double max);

static inline double wg_number_at(const void *numbers, size_t index) {
    double number;
    memcpy(&number, (const char *)numbers + index * sizeof number, sizeof number);
    return number;
}

/* A mention of an entity, or of none. It reads as NULL in a world that has no such entity. */
wg_node *wg_transfer_node(wg_stream *stream, wg_node *node);

/* Every field of a struct. The table has only numbers, integers, booleans and 3D vectors. */
void wg_transfer_table(wg_stream *stream, const wg_table *table, void *value);

/* Spare bytes for a list to grow into, so that a game can size its buffers once. */
void wg_transfer_room(wg_stream *stream, size_t bytes);

#endif
