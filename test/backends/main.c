/* The backend is loaded, not linked, so that one program serves a game's backend too. */
#include "conformance.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const wg_backend *backend;

static const wg_backend *load(const char *path, const char *name) {
    void *library = dlopen(path, RTLD_NOW);
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol) {
        fprintf(stderr, "conformance: %s\n", dlerror());
        return NULL;
    }
    const wg_backend *(*function)(void) = NULL;
    memcpy(&function, &symbol, sizeof function);
    const wg_backend *table = function();
    if (!table || !table->name) {
        fprintf(stderr, "conformance: %s gave no backend with a name\n", name);
        return NULL;
    }
    if (table->size != sizeof *table) {
        fprintf(stderr, "conformance: %s was built with another version's headers\n", name);
        return NULL;
    }
    const char *mismatch = table->mismatch ? table->mismatch() : NULL;
    if (mismatch)
        fprintf(stderr, "conformance: %s\n", mismatch);
    return mismatch ? NULL : table;
}

static TCase *add_group(Suite *suite, const char *name) {
    TCase *group = tcase_create(name);
    tcase_set_tags(group, name);
    tcase_set_timeout(group, 300); /* to end a hang, not to judge speed */
    tcase_add_checked_fixture(group, open_world, close_world);
    suite_add_tcase(suite, group);
    return group;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: conformance SHARED-LIBRARY FUNCTION\n"
              "FUNCTION is declared as: const wg_backend *FUNCTION(void)\n",
              stderr);
        return 2;
    }
    backend = load(argv[1], argv[2]);
    if (!backend)
        return 2;

    /* An engine may print a banner as it first starts, and would in every forked test. */
    void *engine = backend->create && backend->destroy ? backend->create(backend->user) : NULL;
    if (engine)
        backend->destroy(engine);
    fflush(stdout);

    Suite *suite = suite_create(backend->name);
    groups tests;
    tests.core = add_group(suite, "core");
    tests.spin = add_group(suite, "spin");
    tests.shapes = add_group(suite, "shapes");
    tests.solid = add_group(suite, "solid");
    add_table_tests(&tests);
    add_world_tests(&tests);
    add_gate_tests(&tests);
    add_solid_tests(&tests);
    add_range_tests(&tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
