/* Warnings, which wait until the game clears them. */
#ifndef WG_STORE_WARNINGS_H
#define WG_STORE_WARNINGS_H

#include "base/error.h"
#include "store/store.h"

wg_status wg_warn(wg_store *store, wg_warning_code code, const char *path, const char *format, ...)
    WG_PRINTF(4, 5);

/* Warns once per node and code, at the path "<name>.<property>". With a NULL node: once per
 * world, at the path "<property>". */
wg_status wg_warn_once(wg_store *store, wg_node *node, wg_warning_code code, const char *property,
                       const char *format, ...) WG_PRINTF(5, 6);

void wg_drop_warnings(wg_store *store);

#endif
