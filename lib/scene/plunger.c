#include "scene/plunger.h"

#include "base/number.h"

#include <string.h>

/* Whether a value holds a number other than 0, in whatever form the framework gave it. */
static bool pulls(const char *value) {
    if (*value != '{' && *value != '[')
        return wg_parse_number(value + (*value == '"'), NULL) != 0;
    WG_EACH_MEMBER(member, value)
    if (pulls(member.value))
        return true;
    return false;
}

static bool has_gravity(const wg_node *node) {
    static const char key[] = "\"gravity\"";
    for (wg_kept entry = wg_kept_first(node->json); entry.key; entry = wg_kept_next(entry)) {
        if (entry.section != WG_SECTION_COMPONENTS || strcmp(entry.key, "Plunger") != 0 ||
            *entry.json != '{')
            continue;
        WG_EACH_MEMBER(member, entry.json)
        if (strncmp(member.key, key, sizeof key - 1) == 0)
            return pulls(member.value);
    }
    return false;
}

wg_status wg_check_plunger(wg_reader *reader) {
    const wg_world *world = reader->world;
    if (!v3_is_zero(world->bodies.gravity))
        return WG_OK;
    WG_EACH (i, world->store.nodes) {
        const wg_node *node = world->store.nodes.items[i];
        if (has_gravity(node))
            return wg_warn_at(reader, WG_WARNING_NO_GRAVITY,
                              WG_AT(WG_AT(WG_AT(NULL, node->name), "Plunger"), "gravity"),
                              "waygate does not run a Plunger, and the scene has no gravity of its "
                              "own; give it as physics.gravity");
    }
    return WG_OK;
}
