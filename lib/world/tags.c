#include "gate/gate.h"

#include <stdlib.h>
#include <string.h>

/* In the order of their bits. */
static const char *const common_tags[] = {"ball", "player", "racer", "waypoint"};
enum {
    COMMON_COUNT = sizeof common_tags / sizeof *common_tags
};

static unsigned bit_of(const char *tag) {
    for (unsigned i = 0; i < COMMON_COUNT; i++)
        if (strcmp(tag, common_tags[i]) == 0)
            return 1U << i;
    return 0;
}

/* The tag among the node's others, or the empty string that ends them. */
static char *find_other(char *others, const char *tag) {
    while (*others && strcmp(others, tag) != 0)
        others += strlen(others) + 1;
    return others;
}

static bool has_tag(const wg_node *node, const char *tag) {
    unsigned bit = bit_of(tag);
    return bit ? node->tags & bit : node->other_tags && *find_other(node->other_tags, tag);
}

static wg_status add_other(wg_world *world, wg_node *node, const char *tag) {
    size_t used =
        node->other_tags ? (size_t)(find_other(node->other_tags, "") - node->other_tags) : 0;
    size_t size = strlen(tag) + 1;
    if (used + size > WG_MAX_TAG_BYTES)
        return wg_fail(world, WG_ERROR_LIMIT, "%s.tags: an entity's tags hold at most %d bytes",
                       node->name, WG_MAX_TAG_BYTES);
    char *others = realloc(node->other_tags, used + size + 1);
    if (!others)
        return wg_fail_memory(world);
    memcpy(others + used, tag, size);
    others[used + size] = '\0';
    node->other_tags = others;
    return WG_OK;
}

wg_status wg_add_tag(wg_world *world, wg_entity entity, const char *tag) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    WG_REQUIRE(world, tag);
    if (!*tag || !wg_is_utf8(tag))
        return wg_fail(world, WG_ERROR_INVALID, "%s.tags: a tag must be UTF-8, and not empty",
                       node->name);
    if (has_tag(node, tag))
        return WG_OK;
    unsigned bit = bit_of(tag);
    if (!bit)
        return add_other(world, node, tag);
    if (bit == WG_TAG_BALL)
        WG_TRY(wg_ball_add(world, node));
    node->tags |= bit;
    wg_touch(world, wg_track_dirt(node));
    return WG_OK;
}

wg_status wg_remove_tag(wg_world *world, wg_entity entity, const char *tag) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    WG_REQUIRE(world, tag);
    if (!has_tag(node, tag))
        return WG_OK;
    unsigned bit = bit_of(tag);
    if (!bit) {
        char *found = find_other(node->other_tags, tag);
        char *rest = found + strlen(found) + 1;
        memmove(found, rest, (size_t)(find_other(rest, "") - rest) + 1);
        return WG_OK;
    }
    if (bit == WG_TAG_BALL)
        wg_ball_remove(world, node);
    wg_touch(world, wg_track_dirt(node));
    node->tags &= ~bit;
    return WG_OK;
}

bool wg_has_tag(const wg_world *world, wg_entity entity, const char *tag) {
    const wg_node *node = wg_node_of(world, entity);
    return node && tag && has_tag(node, tag);
}

const char *wg_tag_at(const wg_world *world, wg_entity entity, size_t index) {
    const wg_node *node = wg_node_of(world, entity);
    if (!node)
        return NULL;
    for (unsigned i = 0; i < COMMON_COUNT; i++)
        if ((node->tags & 1U << i) && index-- == 0)
            return common_tags[i];
    for (const char *tag = node->other_tags; tag && *tag; tag += strlen(tag) + 1)
        if (index-- == 0)
            return tag;
    return NULL;
}

wg_entity wg_first_tagged(const wg_world *world, const char *tag) {
    for (size_t i = 0; tag && i < wg_entity_count(world); i++)
        if (has_tag(world->nodes.items[i], tag))
            return world->nodes.items[i]->id;
    return WG_NO_ENTITY;
}
