/* The public calls on tags. */
#include "store/tags.h"
#include "base/utf8.h"
#include "gate/riders.h"
#include "store/entities.h"
#include "world/world.h"

static void set_known_tags(wg_world *world, wg_node *node, unsigned tags) {
    wg_tell(world->store.observers, WG_NODE_WILL_CHANGE, node);
    unsigned outdated = wg_outdated_by(node);
    node->tags = (uint8_t)tags;
    wg_outdate(&world->store, outdated | wg_outdated_by(node));
    wg_tell(world->store.observers, WG_NODE_CHANGED, node);
}

wg_status wg_add_tag(wg_world *world, wg_entity entity, const char *tag) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    WG_REQUIRE(world, tag);
    if (!*tag || !wg_is_utf8(tag))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "%s.tags: a tag must be UTF-8, and not empty", node->name);
    if (wg_node_has_tag(node, tag))
        return WG_OK;
    unsigned bit = wg_tag_bit(tag);
    if (!bit)
        return wg_add_other_tag(&world->store, node, tag);
    if (bit == WG_TAG_BALL)
        WG_TRY(wg_ball_add(&world->gates, node));
    set_known_tags(world, node, node->tags | bit);
    return WG_OK;
}

wg_status wg_remove_tag(wg_world *world, wg_entity entity, const char *tag) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    WG_REQUIRE(world, tag);
    if (!wg_node_has_tag(node, tag))
        return WG_OK;
    unsigned bit = wg_tag_bit(tag);
    if (!bit) {
        wg_remove_other_tag(node, tag);
        return WG_OK;
    }
    if (bit == WG_TAG_BALL)
        wg_ball_remove(&world->gates, node);
    set_known_tags(world, node, node->tags & ~bit);
    return WG_OK;
}

bool wg_has_tag(const wg_world *world, wg_entity entity, const char *tag) {
    const wg_node *node = world ? wg_node_of(&world->store, entity) : NULL;
    return node && tag && wg_node_has_tag(node, tag);
}

const char *wg_tag_at(const wg_world *world, wg_entity entity, size_t index) {
    const wg_node *node = world ? wg_node_of(&world->store, entity) : NULL;
    return node ? wg_node_tag_at(node, index) : NULL;
}

wg_entity wg_first_tagged(const wg_world *world, const char *tag) {
    const wg_node *node = world && tag ? wg_first_node_tagged(&world->store, tag) : NULL;
    return node ? node->id : WG_NO_ENTITY;
}
