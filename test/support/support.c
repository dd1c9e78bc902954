#include "support.h"

#include "allocations.h"
#include <string.h>

void assert_contains(const char *text, const char *part) {
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%.2000s\"", part, text);
}

wg_world *new_world(const wg_backend *backend) {
    wg_world *world = wg_world_create_with(&counting_allocator);
    ck_assert_ptr_nonnull(world);
    ok(world, wg_use_backend(world, backend));
    return world;
}

wg_entity new_entity(wg_world *world, const char *name, const char *tag) {
    wg_entity entity = WG_NO_ENTITY;
    ok(world, wg_entity_create(world, name, &entity));
    if (tag)
        ok(world, wg_add_tag(world, entity, tag));
    return entity;
}

wg_motion motion_of(wg_world *world, wg_entity entity) {
    wg_motion motion;
    ok(world, wg_get_motion(world, entity, &motion));
    return motion;
}

int count_warnings(wg_world *world, wg_warning_code code) {
    int count = 0;
    for (size_t i = 0; i < wg_warning_count(world); i++) {
        wg_warning warning;
        ok(world, wg_get_warning(world, i, &warning, sizeof warning));
        count += warning.code == code;
    }
    return count;
}
