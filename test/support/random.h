/* A seeded generator (SplitMix64), so that a failure can be run again anywhere. */
#ifndef TEST_RANDOM_H
#define TEST_RANDOM_H

#include <math.h>
#include <stdint.h>

static inline uint64_t random_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline double random_between(uint64_t *state, double low, double high) {
    return low + (high - low) * (double)(random_bits(state) >> 11) * 0x1p-53;
}

/* Every order of magnitude is as likely as any other. */
static inline double random_magnitude(uint64_t *state, double low, double high) {
    return exp(random_between(state, log(low), log(high)));
}

static inline int random_below(uint64_t *state, int count) {
    return (int)(random_bits(state) % (uint64_t)count);
}

#endif
