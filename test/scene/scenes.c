#include "scenes.h"

#include <stdio.h>

const char *scene_path(int index) {
    static const char *const paths[SCENE_COUNT] = {CORPUS "lane.json", CORPUS "pile.json",
                                                   CORPUS "shapes.json", CORPUS "race.json"};
    return paths[index];
}

wg_load_options options_for(const char *backend) {
    static const wg_backend *backends[8];
    for (int i = 0; i < backend_count(); i++)
        backends[i] = backend_at(i);
    wg_load_options options;
    wg_load_options_init(&options, sizeof options);
    options.backends = backends;
    options.backend_count = (size_t)backend_count();
    options.backend = backend;
    return options;
}

static char *allocate(size_t size) {
    char *text = calloc(size, 1);
    if (!text)
        abort();
    return text;
}

char *quoted(const char *text) {
    char *copy = allocate(strlen(text) + 1);
    for (size_t i = 0; text[i]; i++)
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    return copy;
}

char *save_of(wg_world *world) {
    char *save = NULL;
    size_t length = 0;
    ok(world, wg_save_memory(world, &save, &length));
    ck_assert_uint_eq(strlen(save), length);
    char *copy = memcpy(allocate(length + 1), save, length);
    wg_free(save);
    return copy;
}

char *contents_of(const char *path) {
    enum {
        ROOM = 1 << 16
    };
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    char *text = allocate(ROOM);
    ck_assert_uint_lt(fread(text, 1, ROOM, file), ROOM);
    fclose(file);
    return text;
}

char *edited(char *text, const char *old, const char *replacement) {
    char *from = quoted(old);
    char *to = quoted(replacement);
    assert_contains(text, from);
    const char *at = strstr(text, from);
    size_t size = strlen(text) + strlen(to) + 1;
    char *result = allocate(size);
    snprintf(result, size, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    free(from);
    free(to);
    free(text);
    return result;
}

wg_status load_text(wg_world *world, const char *text) {
    wg_load_options options = options_for(NULL);
    options.source = "test.json";
    char *json = quoted(text);
    wg_status status = wg_load_memory(world, json, strlen(json), &options);
    free(json);
    return status;
}

wg_world *world_from_text(const char *text) {
    wg_world *world = new_world(NULL);
    ok(world, load_text(world, text));
    return world;
}

wg_world *world_from_file(const char *path, const char *backend) {
    wg_world *world = new_world(NULL);
    wg_load_options options = options_for(backend);
    ok(world, wg_load_file(world, path, &options));
    return world;
}

wg_world *world_from_save(const char *save, const char *backend) {
    wg_world *world = new_world(NULL);
    wg_load_options options = options_for(backend);
    ok(world, wg_load_memory(world, save, strlen(save), &options));
    return world;
}

int run_frames(wg_world *world, int frames) {
    for (int i = 0; i < frames; i++)
        ok(world, wg_step(world, 1.0 / 60));
    int events = 0;
    for (wg_event event; wg_poll_event(world, &event, sizeof event);)
        events++;
    return events;
}

void assert_saves_as(wg_world *world, const char *expected) {
    char *save = save_of(world);
    size_t same = 0;
    while (save[same] && save[same] == expected[same])
        same++;
    size_t from = same > 200 ? same - 200 : 0;
    ck_assert_msg(save[same] == expected[same], "saves differ:\n%.300s\n-- expected --\n%.300s",
                  save + from, expected + from);
    free(save);
}

wg_progress progress_of(wg_world *world, const char *racer) {
    wg_progress progress;
    ok(world, wg_get_progress(world, wg_entity_find(world, racer), &progress, sizeof progress));
    return progress;
}

const char *json_of(wg_world *world, const char *name, const char *component, const char *key) {
    const char *json = NULL;
    wg_entity entity = name ? wg_entity_find(world, name) : WG_NO_ENTITY;
    ok(world, wg_get_json(world, entity, component, key, &json));
    return json;
}

bool is_shut(wg_world *world, const char *gate, const char *ball) {
    bool shut = false;
    ok(world, wg_get_latch(world, wg_entity_find(world, gate), wg_entity_find(world, ball), &shut));
    return shut;
}
