/* The shapes that waygate has built in a game's engine, found by their handles. */
#ifndef WG_WORLD_PIECES_H
#define WG_WORLD_PIECES_H

#include "store/store.h"

typedef struct wg_piece {
    wg_native native; /* its shape is NULL while the piece is not built */
    const wg_node *node;
    double friction, restitution;
    struct wg_piece *next; /* in its bucket */
} wg_piece;

typedef struct wg_pieces {
    wg_piece **buckets;
    size_t bucket_count, count;
} wg_pieces;

/* Makes room for one more. */
bool wg_pieces_reserve(const wg_context *context, wg_pieces *pieces);

/* A piece must stay where it is until it is removed. */
void wg_pieces_add(wg_pieces *pieces, wg_piece *piece);
void wg_pieces_remove(wg_pieces *pieces, const wg_piece *piece);

const wg_piece *wg_pieces_find(const wg_pieces *pieces, const void *shape);

#endif
