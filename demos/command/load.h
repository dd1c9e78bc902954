/* From a file's name to a world, on the backends that were linked. */
#ifndef LOAD_H
#define LOAD_H

#include <waygate/waygate.h>

typedef struct backend_list {
    const wg_backend *items[4];
    size_t count;
} backend_list;

backend_list linked_backends(void);

/* Keeps the engines' own messages out of the output. Call it before the first load with physics. */
void silence_engines(void);

/* `path` may be "-", and `backend` NULL for the scene's choice. wg_error has a failure's cause. */
wg_status load_with_physics(wg_world *world, const char *path, const char *backend);
wg_status load_without_physics(wg_world *world, const char *path);

/* Stops just past the library's limit on a file. The caller frees *bytes, whatever the outcome. */
wg_status read_standard_input(wg_world *world, char **bytes, size_t *size);

/* For text that the command made itself. */
wg_status load_text(wg_world *world, const char *text, size_t length, const char *backend);

/* Whether the backend of this name ignores Y. */
bool is_planar(const char *backend);

/* Shows a warning about a scene. */
void show_warning(const char *path, const wg_warning *warning);

/* Shows a world's warnings past the first `*shown`, and counts them there. */
void show_warnings(wg_world *world, const char *path, size_t *shown);

/* What messages call an input. */
const char *input_name(const char *path);

/* What a picture calls it: a picture is shared, and its author's folders are not. */
const char *input_title(const char *path);

/* Whether the entity is tagged to race, and has what a racer needs. */
bool is_racer(const wg_world *world, wg_entity entity);

/* Whether it has a body that is dynamic or kinematic. If so, fills in `physics`. */
bool has_moving_body(wg_world *world, wg_entity entity, wg_physics *physics);

#endif
