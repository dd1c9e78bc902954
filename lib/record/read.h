/* From records to the plain arrays of a wg_recording. */
#ifndef WG_RECORD_READ_H
#define WG_RECORD_READ_H

#include "record/envelope.h"
#include "world/world.h"

extern const wg_envelope wg_recording_envelope;

/* `in` holds what follows the scene in a file. With a `scene`, the recording takes that world over,
 * even on failure; without one it is of `world` itself. */
wg_status wg_read_recording(wg_world *world, wg_world *scene, const char *source, wg_byte_reader in,
                            wg_recording **recording);

#endif
