/* What differs between the engines' stock worlds. */
#ifndef NATIVE_STOCK_H
#define NATIVE_STOCK_H

#include <waygate/waygate.h>

#define SLEEP_AFTER 0.5 /* seconds at rest */

typedef struct stock {
    const char *name;                 /* its backend's */
    void *(*create)(wg_world *world); /* NULL if memory is short */
    wg_status (*build)(void *engine, wg_world *world);
    bool (*step)(void *engine, wg_vec3 gravity, double seconds);
    void (*destroy)(void *engine);
} stock;

extern const stock stock_chipmunk, stock_ode;

#endif
