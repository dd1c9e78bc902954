/* What a save holds of a racer: its run, and its splits. */
#include "scene/state.h"
#include "scene/write_table.h"
#include "track/racer.h"
#include "track/splits.h"

#include <float.h>

enum {
    RACE,
    SPLITS,
    SPLITS_END, /* the active waypoint as saved: the splits end just before it */
    KEY_COUNT,
};

static const char *const keys[KEY_COUNT + 1] = {
    [RACE] = "race",
    [SPLITS] = "splits",
    [SPLITS_END] = "splitsEnd",
};

void wg_write_racer_state(wg_writer *writer, const wg_node *node) {
    const wg_track *track = node->components[WG_TRACK];
    wg_open(writer, keys[RACE], '{', WG_INLINE);
    wg_write_fields(writer, &wg_run_table, &node->racer->run);
    wg_close(writer);
    wg_write_numbers(writer, keys[SPLITS], node->racer->splits.items, node->racer->splits.count);
    wg_write_number(writer, keys[SPLITS_END], track->current_index);
}

/* `retreat` is how many gates an edit has moved the racer back by, or negative for forward. */
static wg_status read_splits(wg_reader *reader, const wg_path *path, const char *list,
                             int64_t retreat, wg_racer *racer) {
    WG_LIST(double) splits = {0};
    wg_member item;
    wg_status status = wg_read_array(reader, path, list, "an array of times", &item);
    for (; status == WG_OK && item.value; item = wg_json_next(item), splits.count++)
        status = WG_RESERVE(&reader->world->context, splits, splits.count + 1)
                     ? wg_read_number(reader, WG_ITEM(path, splits.count), item.value, -1, DBL_MAX,
                                      &splits.items[splits.count])
                     : wg_fail_memory(&reader->world->context);
    size_t kept =
        retreat >= 0 && (size_t)retreat < splits.count ? splits.count - (size_t)retreat : 0;
    if (status == WG_OK)
        status = wg_racer_load_splits(&reader->world->race, racer, splits.items, kept);
    wg_release(&reader->world->context, splits.items);
    return status;
}

wg_status wg_read_racer_state(wg_reader *reader, const wg_path *path, const char *state,
                              wg_node *node) {
    const char *values[KEY_COUNT];
    WG_TRY(wg_read_keys(reader, path, state, keys, WG_IGNORE_UNKNOWN, values));
    const wg_track *track = node->components[WG_TRACK];
    int64_t end = track->current_index;
    WG_TRY(wg_read_table(reader, WG_AT(path, keys[RACE]), values[RACE], &wg_run_table,
                         WG_IGNORE_UNKNOWN, &node->racer->run, NULL));
    WG_TRY(wg_read_whole(reader, WG_AT(path, keys[SPLITS_END]), values[SPLITS_END], 0, INT32_MAX,
                         &end));
    return read_splits(reader, WG_AT(path, keys[SPLITS]), values[SPLITS],
                       end - track->current_index, node->racer);
}
