#include "record/tape.h"

#include "base/list.h"

static void copy_in(wg_tape *tape, uint64_t place, const void *bytes, size_t count) {
    size_t at = (size_t)(place % tape->capacity);
    size_t first = count < tape->capacity - at ? count : tape->capacity - at;
    if (first)
        memcpy(tape->bytes + at, bytes, first);
    if (count > first)
        memcpy(tape->bytes, (const char *)bytes + first, count - first);
}

void wg_tape_read(const wg_tape *tape, uint64_t place, void *bytes, size_t count) {
    size_t at = (size_t)(place % tape->capacity);
    size_t first = count < tape->capacity - at ? count : tape->capacity - at;
    memcpy(bytes, tape->bytes + at, first);
    if (count > first)
        memcpy((char *)bytes + first, tape->bytes, count - first);
}

wg_record_head wg_take_head(wg_byte_reader *in) {
    wg_record_head head;
    head.type = (wg_record_type)wg_take_u8(in);
    head.length = wg_take_u32(in);
    head.time = wg_take_f64(in);
    return head;
}

wg_record_head wg_tape_head(const wg_tape *tape, uint64_t place) {
    unsigned char bytes[WG_HEAD_BYTES];
    wg_tape_read(tape, place, bytes, sizeof bytes);
    wg_byte_reader in = wg_read_from(bytes, sizeof bytes);
    return wg_take_head(&in);
}

static void put_head(wg_tape *tape, uint64_t place, wg_record_head head) {
    unsigned char bytes[WG_HEAD_BYTES];
    wg_byte_writer out = {bytes, sizeof bytes, 0};
    wg_put_u8(&out, (uint8_t)head.type);
    wg_put_u32(&out, head.length);
    wg_put_f64(&out, head.time);
    copy_in(tape, place, bytes, sizeof bytes);
}

/* A record that is longer than the whole loop leaves it empty. */
static bool make_room(wg_tape *tape, size_t size) {
    if (tape->grows) {
        size_t total = (size_t)tape->end + size;
        tape->failed |= total > tape->capacity &&
                        !wg_grow(tape->context, &tape->bytes, &tape->capacity, total, 1);
        return !tape->failed;
    }
    while (tape->end - tape->oldest + size > tape->capacity && tape->oldest < tape->end)
        tape->oldest = wg_place_after(tape->oldest, wg_tape_head(tape, tape->oldest));
    return size <= tape->capacity;
}

void wg_tape_write_two(wg_tape *tape, wg_record_type type, double time, const void *first,
                       size_t first_size, const void *second, size_t second_size) {
    if (!make_room(tape, first_size + second_size + WG_RECORD_OVERHEAD))
        return;
    wg_record_head head = {type, (uint32_t)(first_size + second_size), time};
    uint64_t contents = tape->end + WG_HEAD_BYTES;
    put_head(tape, tape->end, head);
    copy_in(tape, contents, first, first_size);
    if (second_size)
        copy_in(tape, contents + first_size, second, second_size);
    copy_in(tape, contents + head.length, &head.length, sizeof head.length);
    tape->end = wg_place_after(tape->end, head);
}

void wg_tape_erase(wg_tape *tape, uint64_t place) {
    tape->end = place > tape->oldest ? place : tape->oldest;
}

void wg_tape_roll_back(wg_tape *tape, double time) {
    for (uint64_t after = tape->end, place; after > tape->oldest; after = place) {
        uint32_t length;
        wg_tape_read(tape, after - sizeof length, &length, sizeof length);
        place = after - length - WG_RECORD_OVERHEAD;
        wg_record_head head = wg_tape_head(tape, place);
        if (head.time <= time)
            return;
        if (head.type < WG_RECORD_BEGAN)
            head.type = WG_RECORD_VOID;
        head.time = time;
        put_head(tape, place, head);
        if (head.type == WG_RECORD_VOID && after == tape->end)
            tape->end = place;
    }
}
