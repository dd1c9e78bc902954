/* The running state that a save holds beside the components. docs/saves.md lists its keys. */
#ifndef WG_SCENE_STATE_H
#define WG_SCENE_STATE_H

#include "base/writer.h"
#include "scene/reader.h"

/* entity_state.c: an entity's "waygate" key */

void wg_write_state(wg_writer *writer, const wg_world *world, const wg_node *node);
wg_status wg_read_state(wg_reader *reader, const wg_pending *entity);

/* gate_state.c and track_state.c: their keys within it. `state` is its value, or NULL. */

void wg_write_footing(wg_writer *writer, const wg_gates *gates, const wg_rider *rider);
wg_status wg_read_footing(wg_reader *reader, const wg_path *path, const char *state,
                          wg_rider *rider);

void wg_write_gate_state(wg_writer *writer, const wg_world *world, const wg_gate_state *gate);
wg_status wg_read_gate_state(wg_reader *reader, const wg_path *path, const wg_pending *entity);
bool wg_has_track_state(const wg_course *course, const wg_node *node);
void wg_write_track_state(wg_writer *writer, const wg_course *course, const wg_node *node);
wg_status wg_read_track_state(wg_reader *reader, const wg_path *path, const char *state,
                              wg_node *node);

/* body_state.c: the save's "waygate.engine" */

void wg_write_engine(wg_writer *writer, const wg_world *world);

/* `backend` is the one that the world will run on, or NULL. */
wg_status wg_read_engine(wg_reader *reader, const char *engine, const wg_backend *backend);

/* What an endless track remembers of its removed waypoints. It is read before any entity. */
void wg_write_removed(wg_writer *writer, const char *key, const wg_course *course);
wg_status wg_read_removed(wg_reader *reader, const wg_path *path, const char *json);

#endif
