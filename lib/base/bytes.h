/* Portable bytes, for snapshots, recordings and ghosts. Numbers are little-endian and need no
 * alignment. Neither side stops at an error, so one look at the end covers many calls. */
#ifndef WG_BASE_BYTES_H
#define WG_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "waygate's binary formats need a little-endian processor"
#endif

/* It never allocates. `length` goes on counting past `capacity`, so one that is all zeros only
 * measures. */
typedef struct wg_byte_writer {
    unsigned char *data;
    size_t capacity, length;
} wg_byte_writer;

/* Once it has `failed` it gives zeros. */
typedef struct wg_byte_reader {
    const unsigned char *at, *end;
    bool failed;
} wg_byte_reader;

static inline bool wg_bytes_fit(const wg_byte_writer *out) {
    return out->length <= out->capacity;
}

static inline void wg_put_bytes(wg_byte_writer *out, const void *bytes, size_t count) {
    out->length += count;
    if (count && wg_bytes_fit(out))
        memcpy(out->data + out->length - count, bytes, count);
}

static inline wg_byte_reader wg_read_from(const void *bytes, size_t count) {
    return (wg_byte_reader){bytes, (const unsigned char *)bytes + count, false};
}

static inline size_t wg_bytes_left(const wg_byte_reader *in) {
    return (size_t)(in->end - in->at);
}

/* Marks the bytes as bad unless they meet the condition, which it returns. */
static inline bool wg_require_bytes(wg_byte_reader *in, bool condition) {
    if (!condition) {
        in->failed = true;
        in->at = in->end;
    }
    return condition;
}

/* The next `count` bytes where they lie, or NULL if there are fewer. */
static inline const void *wg_take_bytes(wg_byte_reader *in, uint64_t count) {
    if (!wg_require_bytes(in, count <= wg_bytes_left(in)))
        return NULL;
    in->at += count;
    return in->at - count;
}

/* wg_put_u8 and wg_take_u8, and so on. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type
#define WG_FIXED_NUMBER(name, type)                                                                \
    static inline void wg_put_##name(wg_byte_writer *out, type value) {                            \
        wg_put_bytes(out, &value, sizeof value);                                                   \
    }                                                                                              \
    static inline type wg_take_##name(wg_byte_reader *in) {                                        \
        type value = 0;                                                                            \
        const void *bytes = wg_take_bytes(in, sizeof value);                                       \
        if (bytes)                                                                                 \
            memcpy(&value, bytes, sizeof value);                                                   \
        return value;                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)
WG_FIXED_NUMBER(u8, uint8_t)
WG_FIXED_NUMBER(u32, uint32_t)
WG_FIXED_NUMBER(u64, uint64_t)
WG_FIXED_NUMBER(f32, float)
WG_FIXED_NUMBER(f64, double)

/* LEB128: seven bits a byte. */
static inline void wg_put_varint(wg_byte_writer *out, uint64_t value) {
    for (; value > 0x7F; value >>= 7)
        wg_put_u8(out, (uint8_t)(value | 0x80));
    wg_put_u8(out, (uint8_t)value);
}

static inline uint64_t wg_take_varint(wg_byte_reader *in) {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = wg_take_u8(in);
        if (!wg_require_bytes(in, !in->failed && (shift < 63 || byte <= 1)))
            return 0;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
}

/* Each step can be undone, so a change to one word always changes the sum. */
static inline uint64_t wg_checksum_step(uint64_t sum, uint64_t word) {
    sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
    sum = (sum ^ (sum >> 32)) * 0xD6E8FEB86659FD93U;
    return sum ^ (sum >> 32);
}

/* Finds damage, not forgery. Stored formats hold it, so it must never change. Words go to four sums
 * in turn, which a processor works on at once. */
static inline uint64_t wg_checksum(const void *bytes, size_t count) {
    const unsigned char *at = bytes;
    uint64_t sums[4] = {count, 1, 2, 3};
    uint64_t words[4];
    for (; count >= sizeof words; count -= sizeof words, at += sizeof words) {
        memcpy(words, at, sizeof words);
        for (int i = 0; i < 4; i++)
            sums[i] = wg_checksum_step(sums[i], words[i]);
    }
    memset(words, 0, sizeof words);
    if (count)
        memcpy(words, at, count);
    uint64_t sum = 0;
    for (int i = 0; i < 4; i++)
        sum = wg_checksum_step(sum, wg_checksum_step(sums[i], words[i]));
    return sum;
}

#endif
