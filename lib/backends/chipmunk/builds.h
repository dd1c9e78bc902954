/* Chipmunk2D's float and double builds have the same symbols, and structs of different sizes. */
#ifndef WG_CHIPMUNK_BUILDS_H
#define WG_CHIPMUNK_BUILDS_H

#include <chipmunk/chipmunk.h>

/* For wg_backend.mismatch. */
const char *wg_chipmunk_mismatch(void);

/* The same for a game's space, which may come from a second copy of the engine. */
const char *wg_chipmunk_space_mismatch(const cpSpace *space);

#endif
