/** @file
 * A game's own allocator, for one world. */
#ifndef WAYGATE_MEMORY_H
#define WAYGATE_MEMORY_H

#include <waygate/base.h>

WG_BEGIN_DECLS

/** A game's heap. Its functions are called only inside a call on the world or to wg_free, on the
 * caller's thread. */
typedef struct wg_allocator {
    size_t size; /**< sizeof(wg_allocator) */

    /** Resizes a block as realloc does: a NULL `block` asks for a new one, the result is aligned as
     * malloc's is, and a failure gives NULL and leaves the block as it was. `size` is never 0. */
    void *(*reallocate)(void *user, void *block, size_t size);

    /** Frees a block, which is never NULL. */
    void (*release)(void *user, void *block);

    void *user; /**< passed to both functions */
} wg_allocator;

/** As wg_world_create, with all of waygate's own memory for that world coming from `allocator`; an
 * engine still makes its own allocations its own way. The table is copied, and must keep working
 * until the world is destroyed and its text is freed with wg_free. NULL stands for the C library's
 * heap. Returns NULL if memory is short, or if the table lacks its size or a function. */
WG_API wg_world *wg_world_create_with(const wg_allocator *allocator);

/** For adapters: gives the world's allocator, or NULL for the C library's heap. It is valid until
 * the world is destroyed. */
WG_API const wg_allocator *wg_world_allocator(const wg_world *world);

/** Allocates a zeroed block, or gives NULL. A NULL allocator is the C library's heap. */
WG_API void *wg_allocate_from(const wg_allocator *allocator, size_t size);

/** Resizes a block as realloc does. A NULL allocator is the C library's heap. */
WG_API void *wg_reallocate_from(const wg_allocator *allocator, void *block, size_t size);

/** Frees a block as free does. A NULL allocator is the C library's heap. */
WG_API void wg_release_to(const wg_allocator *allocator, void *block);

WG_END_DECLS

#endif
