#ifndef TEST_SCENE_FUZZ_H
#define TEST_SCENE_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/* Loads, steps, saves and loads again. It aborts, saying why, if a promise is broken. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
