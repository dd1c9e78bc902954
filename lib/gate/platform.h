/* The game's own shapes as one-way surfaces. */
#ifndef WG_GATE_PLATFORM_H
#define WG_GATE_PLATFORM_H

#include "gate/gates.h"

typedef struct wg_game_platform {
    wg_surface surface;
    wg_platform description; /* its corners follow the faces, in the same block */
    struct wg_mount *mount;
    struct wg_game_platform *next, *previous; /* on that mount */
    size_t index;                             /* in the level's platforms */
    wg_face faces[];                          /* in the world, and then in its body's frame */
} wg_game_platform;

/* The description has been checked, and its `up` is a unit vector. */
wg_status wg_platform_add(wg_gates *gates, const wg_platform *description);

/* Neither calls the engine. The first does nothing if the shape is no platform. */
void wg_platform_remove(wg_gates *gates, wg_handle shape);
void wg_platforms_free(wg_gates *gates);

/* Follows the platforms that may have moved in this update. */
void wg_follow_platforms(wg_gates *gates);

/* Has the next update look at the platforms of one body, if it has any, or of all. */
bool wg_stir_body(wg_gates *gates, wg_handle body);
void wg_stir_platforms(wg_gates *gates);

/* False if the game has freed or moved a platform, and the gates have not yet followed. */
bool wg_is_where_it_seems(wg_gates *gates, const wg_surface *surface);

/* A load keeps the game's platforms. Reserving comes first, in the world that is to have them. */
bool wg_reserve_for_platforms(wg_gates *loaded, const wg_gates *old);
void wg_hand_over_platforms(wg_gates *loaded, wg_gates *old);

#endif
