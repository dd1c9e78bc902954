/* Sized structs, as programs built on the first release's headers and on a later one's pass them.
 * Each lies in a heap block of exactly its size, so that a sanitizer sees any step past its end. */
#ifndef TEST_GROWTH_H
#define TEST_GROWTH_H

#include "support.h"

/* A struct's size in the first release, where `last` ended it. Never change these. */
#define RELEASED(type, last) (offsetof(type, last) + sizeof((type *)NULL)->last)
#define SIZES(type, last)                                                                          \
    { RELEASED(type, last), sizeof(type) }

enum {
    TAIL = 40,      /* the bytes that a later release adds */
    GARBAGE = 0xA5, /* what a block holds at first */
    BUILDS = 2
};

typedef struct sizes {
    size_t released, present;
} sizes;

/* Build 0 is on the first release's headers, and build 1 on a later release's. */
size_t size_in(int build, sizes of);

void *new_block(size_t size);

/* A struct that starts with its size, cut or grown to `size`, with garbage in any unknown tail. */
void *resized(const void *value, sizes of, size_t size);

void assert_tail_is_zero(const void *block, sizes of, size_t size);

/* As above, and it starts with the caller's size. */
void assert_filled(const void *block, sizes of, size_t size);

/* Each test starts with this scene in a world with no backend. It holds every component. */
extern const char scene[];
extern wg_world *world;
wg_entity named(const char *name);

void add_component_tests(TCase *tests);
void add_argument_tests(TCase *tests);
void add_result_tests(TCase *tests);
void add_event_tests(TCase *tests);

#endif
