#include "sieve.h"

struct wg_stand_in {
    cpSpatialIndex index;
    cpSpatialIndex *inner; /* may be another world's stand-in */
    wg_sieve *sieve;       /* NULL once it is out of the space */
};

static cpSpatialIndex *inner(cpSpatialIndex *index) {
    return ((wg_stand_in *)index)->inner;
}

static cpCollisionID pass_pair(void *first, void *second, cpCollisionID id, void *data) {
    const wg_sieve *sieve = data;
    cpShape *a = first, *b = second;
    return cpBBIntersects(a->bb, b->bb) ? sieve->sift(sieve->data, a, b, id) : id;
}

static void find_pairs(cpSpatialIndex *index, cpSpatialIndexQueryFunc collide, void *data) {
    wg_sieve *sieve = ((wg_stand_in *)index)->sieve;
    sieve->collide = collide;
    sieve->collide_data = data;
    sieve->moved(sieve->data);
    cpSpatialIndexReindexQuery(inner(index), pass_pair, sieve);
}

static bool stand_in(wg_sieve *sieve);

/* As the lookout's position function, it runs before the step looks for pairs. */
static void look_out(cpBody *lookout, cpFloat seconds) {
    (void)seconds;
    stand_in((wg_sieve *)((char *)lookout - offsetof(wg_sieve, lookout)));
}

/* cpSpaceUseSpatialHash frees both stand-ins, and only then sets the new indexes. No call of
 * waygate's need come before the next step, so a body with no shape waits for that. */
static void destroy(cpSpatialIndex *index) {
    wg_sieve *sieve = ((wg_stand_in *)index)->sieve;
    if (!sieve)
        return;
    cpSpatialIndexFree(inner(index));
    *((wg_stand_in *)index == sieve->moving ? &sieve->moving : &sieve->fixed) = NULL;
    if (cpBodyGetSpace(&sieve->lookout))
        return;
    cpBodySetType(cpBodyInit(&sieve->lookout, 0, 0), CP_BODY_TYPE_KINEMATIC);
    cpBodySetPositionUpdateFunc(&sieve->lookout, look_out);
    cpSpaceAddBody(sieve->space, &sieve->lookout);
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

/* A shape that only changes index, as its body sleeps or wakes, is still on the body's list. */
static void take_out(cpSpatialIndex *index, void *object, cpHashValue hash) {
    cpShape *shape = object;
    const wg_sieve *sieve = ((wg_stand_in *)index)->sieve;
    cpSpatialIndexRemove(inner(index), shape, hash);
    if (!shape->prev && shape->body->shapeList != shape)
        sieve->removed(sieve->data, shape);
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

static wg_stand_in *replace_index(wg_sieve *sieve, cpSpatialIndex **index) {
    /* The engine frees an index that it replaces, so the block must come from its own heap. */
    _Static_assert(sizeof(wg_stand_in) <= sizeof(cpBody), "a stand-in must fit in a body's block");
    wg_stand_in *made = (wg_stand_in *)cpBodyAlloc();
    if (!made)
        return NULL;
    *made = (wg_stand_in){**index, *index, sieve};
    made->index.klass = (cpSpatialIndexClass *)&sieve_class;
    *index = &made->index;
    return made;
}

static bool stand_in(wg_sieve *sieve) {
    if (!sieve->moving)
        sieve->moving = replace_index(sieve, &sieve->space->dynamicShapes);
    if (!sieve->fixed)
        sieve->fixed = replace_index(sieve, &sieve->space->staticShapes);
    return sieve->moving && sieve->fixed;
}

static void recall_lookout(wg_sieve *sieve) {
    if (sieve->lookout.space)
        cpSpaceRemoveBody(sieve->space, &sieve->lookout);
}

bool wg_sieve_install(wg_sieve *sieve, cpSpace *space) {
    sieve->space = space;
    recall_lookout(sieve);
    return stand_in(sieve);
}

static void restore_index(wg_stand_in *own, cpSpatialIndex **link) {
    while (*link != &own->index)
        link = &((wg_stand_in *)*link)->inner;
    *link = own->inner;
    own->sieve = NULL;
    cpSpatialIndexFree(&own->index);
}

void wg_sieve_remove(wg_sieve *sieve) {
    recall_lookout(sieve);
    if (sieve->moving)
        restore_index(sieve->moving, &sieve->space->dynamicShapes);
    if (sieve->fixed)
        restore_index(sieve->fixed, &sieve->space->staticShapes);
}
