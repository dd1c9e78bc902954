/* The gates' part of a snapshot. store/stream.h says how state is listed. The world is prepared. */
#ifndef WG_GATE_SNAPSHOT_H
#define WG_GATE_SNAPSHOT_H

#include "gate/gates.h"
#include "store/stream.h"

/* A hash of what must be the same for a snapshot to fit. */
uint64_t wg_gates_layout(const wg_gates *gates);

/* What all gates share; then each gate; then each rider that was there and still is. */
void wg_gates_transfer(wg_gates *gates, wg_stream *stream);
void wg_gate_transfer(wg_gates *gates, wg_node *node, wg_stream *stream);
void wg_rider_transfer(wg_gates *gates, wg_node *node, wg_stream *stream);

/* After all has been applied. */
void wg_gates_restored(wg_gates *gates);

#endif
