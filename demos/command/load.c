#include "load.h"

#include "console.h"
#include "options.h"
#include "system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>
#ifdef HAVE_BOX2D
#include <waygate/box2d.h>
#endif
#ifdef HAVE_BULLET
#include <waygate/bullet.h>
#endif

/* One byte more than a scene may have, so that the library names the limit. */
#define MOST_TO_READ (((size_t)256 << 20) + 1)

backend_list linked_backends(void) {
    backend_list list = {{wg_chipmunk_backend(), wg_ode_backend()}, 2};
#ifdef HAVE_BOX2D
    list.items[list.count++] = wg_box2d_backend();
#endif
#ifdef HAVE_BULLET
    list.items[list.count++] = wg_bullet_backend();
#endif
    return list;
}

/* Debian's Chipmunk2D prints a banner with its first space. */
static void make_first_space(void) {
    const wg_backend *chipmunk = wg_chipmunk_backend();
    void *engine = chipmunk->create(chipmunk->user);
    if (engine)
        chipmunk->destroy(engine);
}

void silence_engines(void) {
    wg_ode_silence();
    system_quietly(make_first_space);
}

const char *input_name(const char *path) {
    return is_dash(path) ? "<stdin>" : path;
}

const char *input_title(const char *path) {
    const char *title = input_name(path);
    for (const char *at = title; *at; at++)
        title = *at == '/' || *at == '\\' ? at + 1 : title;
    return title;
}

wg_status read_standard_input(wg_world *world, char **bytes, size_t *size) {
    *bytes = NULL;
    *size = 0;
    for (size_t capacity = BUFSIZ; !feof(stdin) && *size < MOST_TO_READ; capacity *= 2) {
        capacity = capacity < MOST_TO_READ ? capacity : MOST_TO_READ;
        char *grown = realloc(*bytes, capacity);
        if (grown) {
            *bytes = grown;
            *size += fread(grown + *size, 1, capacity - *size, stdin);
        }
        if (!grown || ferror(stdin)) {
            char message[256];
            snprintf(message, sizeof message, "cannot read <stdin>: %s", strerror(errno));
            return wg_report(world, WG_ERROR_IO, message);
        }
    }
    return WG_OK;
}

static wg_status load_standard_input(wg_world *world, const wg_load_options *how) {
    char *text;
    size_t length;
    wg_status status = read_standard_input(world, &text, &length);
    if (status == WG_OK)
        status = wg_load_memory(world, text, length, how);
    free(text);
    return status;
}

static wg_load_options offering(const backend_list *list, const char *backend) {
    wg_load_options how;
    wg_load_options_init(&how, sizeof how);
    how.backends = list->items;
    how.backend_count = list->count;
    how.backend = backend;
    return how;
}

static wg_status load(wg_world *world, const char *path, backend_list list, const char *backend) {
    wg_load_options how = offering(&list, backend);
    how.source = input_name(path);
    return is_dash(path) ? load_standard_input(world, &how) : wg_load_file(world, path, &how);
}

wg_status load_with_physics(wg_world *world, const char *path, const char *backend) {
    return load(world, path, linked_backends(), backend);
}

wg_status load_without_physics(wg_world *world, const char *path) {
    return load(world, path, (backend_list){.count = 0}, NULL);
}

wg_status load_text(wg_world *world, const char *text, size_t length, const char *backend) {
    backend_list list = linked_backends();
    wg_load_options how = offering(&list, backend);
    return wg_load_memory(world, text, length, &how);
}

bool is_planar(const char *backend) {
    backend_list list = linked_backends();
    bool planar = false;
    for (size_t i = 0; i < list.count; i++)
        planar |= list.items[i]->planar && strcmp(list.items[i]->name, backend) == 0;
    return planar;
}

void show_warning(const char *path, const wg_warning *warning) {
    console_warning("%s: %s%s%s", input_name(path), warning->path, *warning->path ? ": " : "",
                    warning->message);
}

void show_warnings(wg_world *world, const char *path, size_t *shown) {
    wg_warning warning;
    while (*shown < wg_warning_count(world)) {
        if (wg_get_warning(world, (*shown)++, &warning, sizeof warning) == WG_OK)
            show_warning(path, &warning);
    }
}

bool is_racer(const wg_world *world, wg_entity entity) {
    return wg_has_component(world, entity, WG_TRACK) &&
           wg_has_component(world, entity, WG_TRANSFORM) &&
           (wg_has_tag(world, entity, "racer") ||
            (wg_has_tag(world, entity, "player") && entity == wg_first_tagged(world, "player")));
}

bool has_moving_body(wg_world *world, wg_entity entity, wg_physics *physics) {
    return wg_has_component(world, entity, WG_PHYSICS) &&
           wg_get_physics(world, entity, physics) == WG_OK && physics->auto_create &&
           physics->motion_type != WG_STATIC;
}
