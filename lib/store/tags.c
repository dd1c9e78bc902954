#include "store/tags.h"

#include "base/error.h"
#include <string.h>

enum {
    WG_MAX_TAG_BYTES = 65536
};

/* In the order of their bits. */
static const char *const common_tags[] = {"ball", "player", "racer", "waypoint"};
enum {
    COMMON_COUNT = sizeof common_tags / sizeof *common_tags
};

unsigned wg_tag_bit(const char *tag) {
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

bool wg_node_has_tag(const wg_node *node, const char *tag) {
    unsigned bit = wg_tag_bit(tag);
    return bit ? node->tags & bit : node->other_tags && *find_other(node->other_tags, tag);
}

wg_status wg_add_other_tag(wg_store *store, wg_node *node, const char *tag) {
    size_t used =
        node->other_tags ? (size_t)(find_other(node->other_tags, "") - node->other_tags) : 0;
    size_t size = strlen(tag) + 1;
    if (used + size > WG_MAX_TAG_BYTES)
        return wg_fail(store->context, WG_ERROR_LIMIT,
                       "%s.tags: an entity's tags hold at most %d bytes", node->name,
                       WG_MAX_TAG_BYTES);
    char *others = wg_reallocate(store->context, node->other_tags, used + size + 1);
    if (!others)
        return wg_fail_memory(store->context);
    memcpy(others + used, tag, size);
    others[used + size] = '\0';
    node->other_tags = others;
    return WG_OK;
}

void wg_remove_other_tag(wg_node *node, const char *tag) {
    char *found = find_other(node->other_tags, tag);
    char *rest = found + strlen(found) + 1;
    memmove(found, rest, (size_t)(find_other(rest, "") - rest) + 1);
}

const char *wg_node_tag_at(const wg_node *node, size_t index) {
    for (unsigned i = 0; i < COMMON_COUNT; i++)
        if ((node->tags & 1U << i) && index-- == 0)
            return common_tags[i];
    for (const char *tag = node->other_tags; tag && *tag; tag += strlen(tag) + 1)
        if (index-- == 0)
            return tag;
    return NULL;
}

wg_node *wg_first_node_tagged(const wg_store *store, const char *tag) {
    WG_EACH (i, store->nodes)
        if (wg_node_has_tag(store->nodes.items[i], tag))
            return store->nodes.items[i];
    return NULL;
}
