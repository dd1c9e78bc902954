#include "world/pieces.h"

static wg_piece **bucket_of(const wg_pieces *pieces, const void *shape) {
    return &pieces->buckets[(uintptr_t)shape % pieces->bucket_count];
}

bool wg_pieces_reserve(const wg_context *context, wg_pieces *pieces) {
    if (pieces->count < pieces->bucket_count)
        return true;
    /* An odd count spreads addresses, which are all even. */
    wg_pieces grown = {.bucket_count = 2 * pieces->bucket_count + 61};
    grown.buckets = wg_allocate(context, grown.bucket_count * sizeof(wg_piece *));
    if (!grown.buckets)
        return false;
    for (size_t i = 0; i < pieces->bucket_count; i++)
        for (wg_piece *piece = pieces->buckets[i], *next; piece; piece = next) {
            next = piece->next;
            wg_pieces_add(&grown, piece);
        }
    wg_release(context, pieces->buckets);
    *pieces = grown;
    return true;
}

void wg_pieces_add(wg_pieces *pieces, wg_piece *piece) {
    wg_piece **bucket = bucket_of(pieces, piece->native.shape);
    piece->next = *bucket;
    *bucket = piece;
    pieces->count++;
}

void wg_pieces_remove(wg_pieces *pieces, const wg_piece *piece) {
    wg_piece **link = bucket_of(pieces, piece->native.shape);
    while (*link != piece)
        link = &(*link)->next;
    *link = piece->next;
    pieces->count--;
}

const wg_piece *wg_pieces_find(const wg_pieces *pieces, const void *shape) {
    const wg_piece *piece = pieces->count ? *bucket_of(pieces, shape) : NULL;
    while (piece && piece->native.shape != shape)
        piece = piece->next;
    return piece;
}
