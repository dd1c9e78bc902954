/* Which gates a ball may be level with, of those under the strip rule that have no carrier.
 *
 * "Level" is an endless strip, which no box on the table bounds. So the tree holds each gate as its
 * direction (x and z, scaled to the scene's size) and the interval that it covers along that
 * direction (y). A branch then bounds direction . point for all its gates. */
#ifndef WG_GATE_STRIPS_H
#define WG_GATE_STRIPS_H

#include "gate/gates.h"

#define WG_ROUNDING 1e-5 /* more than is lost at 1e9 */

/* A gate has a new line, or is going. The tree has room for it. */
void wg_strip_changed(wg_gates *gates, wg_gate_state *gate, bool belongs);

typedef struct wg_strip_search {
    double x, z, half_x, half_z; /* a box on the table, in the tree's scale */
    uint32_t at;
} wg_strip_search;

wg_strip_search wg_strips_in(const wg_strips *strips, const wg_bounds *box);

/* In no fixed order, and then NULL. */
wg_gate_state *wg_strips_next(const wg_strips *strips, wg_strip_search *search);

#endif
