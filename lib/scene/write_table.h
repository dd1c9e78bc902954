/* Writing a struct by its table of fields. */
#ifndef WG_SCENE_WRITE_TABLE_H
#define WG_SCENE_WRITE_TABLE_H

#include "base/writer.h"
#include "store/fields.h"

/* One field of the struct `value`. */
void wg_write_field(wg_writer *writer, const char *key, const wg_field *field, const void *value);

/* Bit for bit, so that -0.0 is written. */
bool wg_is_default(const wg_table *table, const wg_field *field, const void *value);

/* The fields that are live or are not at their defaults, into the object that is open. Those that
 * name entities are left to the caller. */
void wg_write_fields(wg_writer *writer, const wg_table *table, const void *value);

#endif
