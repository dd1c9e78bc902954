/* One gate: its component, its lifetime and its edits. */
#ifndef WG_GATE_GATE_H
#define WG_GATE_GATE_H

#include "gate/gates.h"
#include "store/fields.h"

extern const wg_table wg_gate_table;

/* The component's row: `part` is the gates. */
wg_status wg_gate_write(void *part, wg_node *node, void *block);
void wg_gate_read(void *part, const wg_node *node, void *value);

void wg_gate_set_held_open(wg_gates *gates, wg_gate_state *gate, bool held_open);
void wg_gate_shift(wg_gates *gates, wg_gate_state *gate, wg_vec3 offset);
void wg_gate_free(wg_gates *gates, wg_gate_state *gate);

#endif
