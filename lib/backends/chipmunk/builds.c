#include "builds.h"

#include <chipmunk/chipmunk_structs.h>
#include <stdbool.h>

#if CP_USE_DOUBLES
#define OURS "double precision"
#define THEIRS "single precision (CP_USE_DOUBLES=0)"
#else
#define OURS "single precision (CP_USE_DOUBLES=0)"
#define THEIRS "double precision"
#endif

static const char other_build[] =
    "waygate-chipmunk was built for " OURS ", and this program's Chipmunk2D has " THEIRS
    " or other types of its own; build waygate against that copy";

/* The engine has no call that tells, so see where it puts a field that follows its numbers. */
const char *wg_chipmunk_mismatch(void) {
    cpBody probe[2] = {0}; /* room for a body twice the size */
    cpBodySetUserData(probe, probe);
    return probe->userData == probe ? NULL : other_build;
}

/* This field follows all of a space's numbers and types. */
const char *wg_chipmunk_space_mismatch(const cpSpace *space) {
    bool alike = space->staticBody == cpSpaceGetStaticBody(space);
    return alike ? wg_chipmunk_mismatch() : other_build;
}
