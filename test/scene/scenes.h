/* Shared by the scene suites. In their texts, ' stands for ". */
#ifndef TEST_SCENE_SCENES_H
#define TEST_SCENE_SCENES_H

#include <stdlib.h>
#include <string.h>
#include <support.h>

#define CORPUS SOURCE_DIR "/test/scene/corpus/"

/* The scenes of the corpus that have a long run in them. */
enum {
    SCENE_COUNT = 4
};
const char *scene_path(int index);

/* Offers every backend that was built. `backend` overrides the scene's choice, or is NULL. */
wg_load_options options_for(const char *backend);

/* Text that comes back from these is for free(). */
char *quoted(const char *text);
char *save_of(wg_world *world);
char *contents_of(const char *path);

/* Frees `text`, and gives it back with the first `old` replaced. */
char *edited(char *text, const char *old, const char *replacement);

wg_status load_text(wg_world *world, const char *text);
wg_world *world_from_text(const char *text);
wg_world *world_from_file(const char *path, const char *backend);
wg_world *world_from_save(const char *save, const char *backend);

wg_progress progress_of(wg_world *world, const char *racer);
bool is_shut(wg_world *world, const char *gate, const char *ball);

/* The game's own JSON on the entity with this name, or on the scene for NULL. */
const char *json_of(wg_world *world, const char *name, const char *component, const char *key);

/* Runs frames at 60 Hz, and counts their events. */
int run_frames(wg_world *world, int frames);

/* Asserts that the world's save is this one, and shows the first difference otherwise. */
void assert_saves_as(wg_world *world, const char *expected);

#endif
