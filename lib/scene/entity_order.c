/* Which of a file's entities are loaded, and in what order. */
#include "scene/reader.h"

#include <string.h>

typedef struct entry {
    wg_member member;
    uint64_t hash; /* of its name, so that sorting need not range over the whole text */
    uint32_t rank; /* its place in the save's order, or after all of those, its place in the file */
    bool ranked, flap;
} entry;

typedef struct roster {
    entry *items; /* by name */
    size_t count;
} roster;

static entry entry_for(wg_member member, size_t rank) {
    return (entry){.member = member, .hash = wg_json_hash(member.key, 1), .rank = (uint32_t)rank};
}

static int by_name(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return wg_json_compare(a->member.key, b->member.key);
}

static bool is_named_before(const void *left, const void *right) {
    return by_name(left, right) < 0;
}

static bool is_ranked_before(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    return a->ranked != b->ranked ? a->ranked : a->rank < b->rank;
}

static entry *find(const roster *entities, const char *name) {
    entry wanted = entry_for((wg_member){name, NULL}, 0);
    entry *found = entities->items + WG_SEARCH(*entities, &wanted, is_named_before);
    return found < entities->items + entities->count && !by_name(found, &wanted) ? found : NULL;
}

/* The value of a key, however it is spelt, or NULL. */
static const char *value_of(wg_text *scratch, const char *object, const char *key) {
    if (!object || *object != '{')
        return NULL;
    WG_EACH_MEMBER(member, object) {
        scratch->count = 0;
        wg_json_decode(scratch, member.key);
        if (!scratch->failed && wg_spells(scratch->items, key))
            return member.value;
    }
    return NULL;
}

/* A flap has a "parent" that is a gate, and the id that this gate's flap gets. */
static wg_status judge_flap(wg_reader *reader, const roster *entities, entry *entity) {
    static const char ending[] = "_flap";
    const char *name = "";
    WG_TRY(wg_read_string(reader, NULL, entity->member.key, &name));
    size_t length = strlen(name);
    if (length < sizeof ending || strcmp(name + length - strlen(ending), ending) != 0)
        return WG_OK;

    wg_text *scratch = &reader->text_field;
    const char *parent = value_of(scratch, entity->member.value, "parent");
    if (!parent || *parent != '"')
        return WG_OK;
    scratch->count = 0;
    wg_json_decode(scratch, parent);
    wg_append_string(scratch, ending);
    if (scratch->failed || strcmp(scratch->items, name) != 0)
        return WG_OK;

    const entry *gate = find(entities, parent);
    const char *components = value_of(scratch, gate ? gate->member.value : NULL, "components");
    entity->flap = value_of(scratch, components, wg_table_of(WG_GATE)->name) != NULL;
    if (entity->flap)
        return WG_OK;
    return wg_warn_at(reader, WG_WARNING_UNKNOWN_NAME, WG_AT(WG_AT(NULL, name), "parent"),
                      "names no gate, so this is loaded as an ordinary entity; remove a flap "
                      "along with its gate");
}

/* The file may have been edited, so the order may name too many or too few. */
static wg_status rank(wg_reader *reader, const roster *entities, const char *order) {
    const wg_path *path = WG_AT(WG_AT(NULL, "waygate"), "order");
    wg_member item;
    WG_TRY(wg_read_array(reader, path, order, "an array of entity ids", &item));
    for (size_t i = 0; item.value; item = wg_json_next(item), i++) {
        if (*item.value != '"')
            return wg_unexpected(reader, WG_ITEM(path, i), item.value, "an entity's id");
        entry *entity = find(entities, item.value);
        if (entity && !entity->ranked) {
            entity->rank = (uint32_t)i;
            entity->ranked = true;
        }
    }
    return WG_OK;
}

wg_status wg_order_entities(wg_reader *reader, const char *order, wg_scene_outline *outline) {
    if (!order && !outline->may_have_flaps)
        return WG_OK;
    roster entities = {
        wg_allocate(&reader->world->context, (outline->entities.count + 1) * sizeof(entry)),
        outline->entities.count};
    if (!entities.items)
        return wg_fail_memory(&reader->world->context);
    WG_EACH (i, entities)
        entities.items[i] = entry_for(outline->entities.items[i], i);
    wg_sort(entities.items, entities.count, sizeof(entry), is_named_before);

    wg_status status = rank(reader, &entities, order);
    for (size_t i = 0; i < entities.count && status == WG_OK; i++)
        status = judge_flap(reader, &entities, &entities.items[i]);
    if (reader->text_field.failed)
        status = wg_fail_memory(&reader->world->context);

    wg_sort(entities.items, entities.count, sizeof(entry), is_ranked_before);
    outline->entities.count = 0;
    WG_EACH (i, entities)
        if (!entities.items[i].flap)
            outline->entities.items[outline->entities.count++] = entities.items[i].member;
    wg_release(&reader->world->context, entities.items);
    return status;
}
