#include "sieve.h"

struct wg_sieve {
    cpSpatialIndex index;
    cpSpatialIndex *inner; /* may be another world's sieve */
    wg_sieve **place;
    wg_sieve_test *test;
    void *data;

    /* During a step: where the pairs go. */
    cpSpatialIndexQueryFunc collide;
    void *collide_data;
};

static cpSpatialIndex *inner(cpSpatialIndex *index) {
    return ((wg_sieve *)index)->inner;
}

static cpCollisionID sift(void *first, void *second, cpCollisionID id, void *data) {
    const wg_sieve *sieve = data;
    const cpShape *a = first;
    const cpShape *b = second;
    if (!cpBBIntersects(a->bb, b->bb) || !sieve->test(a, b, sieve->data))
        return id;
    return sieve->collide(first, second, id, sieve->collide_data);
}

static void find_pairs(cpSpatialIndex *index, cpSpatialIndexQueryFunc collide, void *data) {
    wg_sieve *sieve = (wg_sieve *)index;
    sieve->collide = collide;
    sieve->collide_data = data;
    cpSpatialIndexReindexQuery(sieve->inner, sift, sieve);
}

static void destroy(cpSpatialIndex *index) {
    *((wg_sieve *)index)->place = NULL;
    cpSpatialIndexFree(inner(index));
}

static int count(cpSpatialIndex *index) {
    return cpSpatialIndexCount(inner(index));
}

static void each(cpSpatialIndex *index, cpSpatialIndexIteratorFunc visit, void *data) {
    cpSpatialIndexEach(inner(index), visit, data);
}

static cpBool contains(cpSpatialIndex *index, void *shape, cpHashValue hash) {
    return cpSpatialIndexContains(inner(index), shape, hash);
}

static void insert(cpSpatialIndex *index, void *shape, cpHashValue hash) {
    cpSpatialIndexInsert(inner(index), shape, hash);
}

static void take_out(cpSpatialIndex *index, void *shape, cpHashValue hash) {
    cpSpatialIndexRemove(inner(index), shape, hash);
}

static void reindex(cpSpatialIndex *index) {
    cpSpatialIndexReindex(inner(index));
}

static void reindex_one(cpSpatialIndex *index, void *shape, cpHashValue hash) {
    cpSpatialIndexReindexObject(inner(index), shape, hash);
}

static void query(cpSpatialIndex *index, void *asker, cpBB box, cpSpatialIndexQueryFunc visit,
                  void *data) {
    cpSpatialIndexQuery(inner(index), asker, box, visit, data);
}

static void query_segment(cpSpatialIndex *index, void *asker, cpVect from, cpVect to, cpFloat end,
                          cpSpatialIndexSegmentQueryFunc visit, void *data) {
    cpSpatialIndexSegmentQuery(inner(index), asker, from, to, end, visit, data);
}

static const cpSpatialIndexClass sieve_class = {.destroy = destroy,
                                                .count = count,
                                                .each = each,
                                                .contains = contains,
                                                .insert = insert,
                                                .remove = take_out,
                                                .reindex = reindex,
                                                .reindexObject = reindex_one,
                                                .reindexQuery = find_pairs,
                                                .query = query,
                                                .segmentQuery = query_segment};

void wg_sieve_add(cpSpace *space, wg_sieve **place, wg_sieve_test *test, void *data) {
    /* The engine frees an index that it replaces, so the block must come from its own heap. */
    _Static_assert(sizeof(wg_sieve) <= sizeof(cpBody), "a sieve must fit in a body's block");
    wg_sieve *sieve = *place = (wg_sieve *)cpBodyAlloc();
    if (!sieve)
        return;
    *sieve = (wg_sieve){*space->dynamicShapes, space->dynamicShapes, place, test, data, NULL, NULL};
    sieve->index.klass = (cpSpatialIndexClass *)&sieve_class;
    space->dynamicShapes = &sieve->index;
}

void wg_sieve_remove(cpSpace *space, wg_sieve *sieve) {
    if (!sieve)
        return;
    cpSpatialIndex **link = &space->dynamicShapes;
    while (*link != &sieve->index)
        link = &((wg_sieve *)*link)->inner;
    *link = sieve->inner;
    sieve->inner = NULL;
    cpSpatialIndexFree(&sieve->index);
}
