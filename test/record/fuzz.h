#ifndef TEST_RECORD_FUZZ_H
#define TEST_RECORD_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <waygate/waygate.h>

/* The level of format-1/, a few frames into a race. */
wg_world *fuzzed_world(void);

/* Takes the bytes as a recording, a ghost or a snapshot, by their magic number, with their size and
 * checksum mended. Gives whether they were accepted, and aborts if a promise is broken. */
bool try_stored_bytes(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
