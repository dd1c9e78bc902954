/* libFuzzer target: whatever the bytes, the trajectory reader keeps its promises or says why not.
 */
#include "cell.h"
#include "trajectory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool promise) {
    if (!promise)
        abort();
}

static bool take(void *user, const sample *row) {
    sample *previous = user;
    require(row->row > previous->row && row->time >= previous->time && isfinite(row->time));
    wg_vec3 at = row->position;
    require(fabs(at.x) <= WG_MAX_COORDINATE && fabs(at.y) <= WG_MAX_COORDINATE &&
            fabs(at.z) <= WG_MAX_COORDINATE);
    require(!row->id || *row->id);
    *previous = *row;
    return true;
}

static bool take_same_id(void *user, const sample *row) {
    require(strcmp(row->id, user) == 0);
    return true;
}

static void warn(void *user, const char *message) {
    (void)user;
    require(*message);
}

static bool read_bytes(trajectory_reader *reader, const void *bytes, size_t size) {
    FILE *file = fmemopen((void *)bytes, size, "rb");
    require(file);
    bool read = trajectory_read(reader, file);
    fclose(file);
    return read;
}

/* Any id that a trace holds comes back as it was. */
static void round_trip_id(const uint8_t *bytes, size_t size) {
    char id[16] = "";
    for (size_t i = 0; i < size && i < sizeof id - 1; i++)
        id[i] = (char)(bytes[size - 1 - i] & 0x7F);
    if (!*id)
        return;
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    require(file);
    fputs("t,id,x,y,z\n0,", file);
    cell_write_text(file, id);
    fputs(",1,2,3\n", file);
    fclose(file);
    require(read_bytes(&(trajectory_reader){.user = id, .take = take_same_id, .warn = warn}, text,
                       length));
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0)
        return 0;
    sample previous = {.time = -INFINITY};
    trajectory_reader reader = {.user = &previous, .take = take, .warn = warn};
    bool read = read_bytes(&reader, bytes, size);
    require(read ? previous.row > 0 && !reader.error[0] : reader.error[0]);
    round_trip_id(bytes, size);
    return 0;
}
