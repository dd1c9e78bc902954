/* A loop of records, on which a new one wipes out the oldest. A place on it counts all the bytes
 * that were ever written before it, so it does not change as the loop goes round. */
#ifndef WG_RECORD_TAPE_H
#define WG_RECORD_TAPE_H

#include "base/context.h"
#include "record/format.h"

typedef struct wg_tape {
    const wg_context *context;
    unsigned char *bytes;
    size_t capacity;
    uint64_t oldest, end; /* places */
    bool grows;           /* it keeps everything, and is then no loop */
    bool failed;          /* it could not grow, and lacks a record */
} wg_tape;

typedef struct wg_record_head {
    wg_record_type type;
    uint32_t length; /* of the contents */
    double time;
} wg_record_head;

enum {
    WG_HEAD_BYTES = 13,
    WG_RECORD_OVERHEAD = WG_HEAD_BYTES + 4,
};

/* The contents are the two runs of bytes, one after the other. */
void wg_tape_write_two(wg_tape *tape, wg_record_type type, double time, const void *first,
                       size_t first_size, const void *second, size_t second_size);

static inline void wg_tape_write(wg_tape *tape, wg_record_type type, double time,
                                 const wg_byte_writer *contents) {
    wg_tape_write_two(tape, type, time, contents->data, contents->length, NULL, 0);
}

void wg_tape_read(const wg_tape *tape, uint64_t place, void *bytes, size_t count);
wg_record_head wg_tape_head(const wg_tape *tape, uint64_t place);
wg_record_head wg_take_head(wg_byte_reader *in);

static inline uint64_t wg_place_after(uint64_t place, wg_record_head head) {
    return place + head.length + WG_RECORD_OVERHEAD;
}

/* Takes back every record from this place on. */
void wg_tape_erase(wg_tape *tape, uint64_t place);

/* Takes back what happened after this time. The records of edits stay, and are moved to it. */
void wg_tape_roll_back(wg_tape *tape, double time);

#endif
