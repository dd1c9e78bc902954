#include "trace.h"

#include "cell.h"
#include "console.h"
#include "load.h"
#include "output.h"
#include "patrol.h"

#include <inttypes.h>
#include <stdlib.h>

bool trace_open(trace *record, wg_world *world, const char *path) {
    *record = (trace){.path = path};
    if (!path)
        return true;
    record->bodies = calloc(wg_entity_count(world) + 1, sizeof *record->bodies);
    if (!record->bodies)
        return console_error("out of memory");
    wg_physics physics;
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_entity entity = wg_entity_at(world, i);
        if (has_moving_body(world, entity, &physics) || has_patrol(world, entity))
            record->bodies[record->body_count++] = entity;
    }
    if (!output_open(&record->output, path))
        return false;
    fputs("frame,t,id,x,y,z,vx,vy,vz,qx,qy,qz,qw\n", record->output.file);
    return true;
}

bool trace_frame(trace *record, wg_world *world) {
    FILE *file = record->output.file;
    for (size_t i = 0; i < record->body_count; i++) {
        wg_motion motion;
        if (wg_get_motion(world, record->bodies[i], &motion) != WG_OK)
            return console_error("%s", wg_error(world));
        fprintf(file, "%" PRIu64 ",", wg_frame(world));
        print_exact(file, wg_time(world));
        fputc(',', file);
        cell_write_text(file, wg_entity_name(world, record->bodies[i]));
        wg_vec3 p = motion.position;
        wg_vec3 v = motion.velocity;
        wg_quat q = motion.rotation;
        const double values[] = {p.x, p.y, p.z, v.x, v.y, v.z, q.x, q.y, q.z, q.w};
        for (size_t column = 0; column < sizeof values / sizeof *values; column++) {
            fputc(',', file);
            print_exact(file, values[column]);
        }
        fputc('\n', file);
    }
    if (!file || !ferror(file) || output_flush(file, record->path))
        return true;
    output_abandon(&record->output);
    return false;
}

bool trace_close(trace *record, bool whole) {
    free(record->bodies);
    if (record->output.file && !whole && system_exists(record->path))
        output_abandon(&record->output);
    return !record->output.file || output_close(&record->output, record->path);
}
