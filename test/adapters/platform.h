/* For tests of what is particular to one engine: a platform along z = 2, one way towards +z. */
#ifndef TEST_PLATFORM_H
#define TEST_PLATFORM_H

#include <check.h>
#include <waygate/waygate.h>

WG_BEGIN_DECLS
#include "support.h"
WG_END_DECLS

static inline wg_entity add_platform(wg_world *world) {
    wg_gate gate = wg_gate_default();
    gate.rule = WG_RULE_SHAPE;
    gate.from.x = -5;
    gate.to.x = 5;
    gate.from.z = gate.to.z = 2;
    gate.pass_dir.z = 1;
    gate.height = 4;
    gate.restitution = 0;
    const wg_entity platform = new_entity(world, "Platform", NULL);
    ok(world, wg_set_gate(world, platform, &gate));
    return platform;
}

static inline int count_passes(wg_world *world) {
    int count = 0;
    for (wg_event event; wg_poll_event(world, &event, sizeof event);)
        count += event.type == WG_EVENT_PASSED;
    return count;
}

#endif
