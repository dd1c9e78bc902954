/* A write that fails or is killed leaves the old file whole. Check forks for each test, so a
 * changed limit or user ends with it. */
#include "scenes.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOBODY = 65534,
    LITTLE_ROOM = 500, /* bytes, which is less than a save */
};

static char directory[32];
static wg_world *world;
static char *old_save;

static void set_up(void) {
    snprintf(directory, sizeof directory, "/tmp/waygate-XXXXXX");
    world = world_from_file(CORPUS "lane.json", NULL);
    ck_assert_ptr_nonnull(mkdtemp(directory));
    ck_assert_int_eq(chdir(directory), 0);
    ok(world, wg_save_file(world, "save.json"));
    old_save = save_of(world);
    run_frames(world, 5);
}

static int remove_files(void) {
    int count = 0;
    DIR *listing = opendir(".");
    for (struct dirent *entry; listing && (entry = readdir(listing));)
        count += unlink(entry->d_name) == 0;
    if (listing)
        closedir(listing);
    return count;
}

static void tear_down(void) {
    remove_files();
    ck_assert_int_eq(rmdir(directory), 0);
    free(old_save);
    wg_world_destroy(world);
}

static void assert_old_file_whole(void) {
    char *text = contents_of("save.json");
    ck_assert(strcmp(text, old_save) == 0);
    free(text);
}

static wg_status save_with_little_room(void) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LITTLE_ROOM, usual.rlim_max});
    wg_status status = wg_save_file(world, "save.json");
    setrlimit(RLIMIT_FSIZE, &usual);
    return status;
}

START_TEST(a_full_disk_loses_nothing) {
    char *before = save_of(world);
    signal(SIGXFSZ, SIG_IGN);
    wg_status status = save_with_little_room();
    refused(world, status, WG_ERROR_IO, "save.json: cannot write: File too large");
    assert_old_file_whole();
    assert_saves_as(world, before);
    ck_assert_int_eq(remove_files(), 1);
    free(before);
}
END_TEST

static void die(int signal_number) {
    _exit(signal_number);
}

START_TEST(a_killed_write_loses_nothing) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, die);
        save_with_little_room();
        _exit(0);
    }
    int outcome = 0;
    ck_assert_int_eq(waitpid(child, &outcome, 0), child);
    ck_assert_int_eq(WEXITSTATUS(outcome), SIGXFSZ);
    assert_old_file_whole();
}
END_TEST

START_TEST(a_bad_path_is_named) {
    refused(world, wg_save_file(world, "no/save.json"), WG_ERROR_IO, "no/save.json: cannot write");
    refused(world, wg_save_file(world, "."), WG_ERROR_IO, "Is a directory");
    refused(world, wg_save_file(world, ""), WG_ERROR_IO, "cannot write");
    refused(world, wg_load_file(world, "no.json", NULL), WG_ERROR_IO, "no.json: cannot read");
    refused(world, wg_load_file(world, ".", NULL), WG_ERROR_IO, "Is a directory");
    ck_assert_int_eq(symlink("loop", "loop"), 0);
    refused(world, wg_save_file(world, "loop"), WG_ERROR_IO, "symbolic links");
    ck_assert_int_eq(remove_files(), 2);
}
END_TEST

START_TEST(a_read_only_file_or_directory_is_refused) {
    ck_assert_int_eq(chmod("save.json", _i ? 0666 : 0444), 0);
    ck_assert_int_eq(chmod(".", _i ? 0555 : 0777), 0);
    bool root = geteuid() == 0; /* who may write anywhere */
    ck_assert(!root || seteuid(NOBODY) == 0);
    wg_status status = wg_save_file(world, "save.json");
    ck_assert(!root || seteuid(0) == 0);
    ck_assert_int_eq(chmod(".", 0700), 0);
    refused(world, status, WG_ERROR_IO, "Permission denied");
    assert_old_file_whole();
}
END_TEST

START_TEST(links_and_permissions_are_kept) {
    ck_assert_int_eq(chmod("save.json", 0660), 0);
    ck_assert_int_eq(symlink("save.json", "link.json"), 0);
    ok(world, wg_save_file(world, "./link.json"));
    struct stat info;
    ck_assert(lstat("link.json", &info) == 0 && S_ISLNK(info.st_mode));
    ck_assert(lstat("save.json", &info) == 0 && (info.st_mode & 0777) == 0660);
    char *text = contents_of("save.json");
    assert_saves_as(world, text);
    free(text);
}
END_TEST

START_TEST(a_standard_stream_is_added_to) {
    int stream = _i ? STDERR_FILENO : STDOUT_FILENO;
    int usual = dup(stream);
    int log = open("save.json", O_WRONLY | O_APPEND);
    ck_assert_int_eq(dup2(log, stream), stream);
    wg_status status = wg_save_file(world, _i ? "/dev/stderr" : "/dev/stdout");
    dup2(usual, stream);
    close(usual);
    close(log);
    ok(world, status);
    char *text = contents_of("save.json");
    ck_assert_mem_eq(text, old_save, strlen(old_save));
    assert_saves_as(world, text + strlen(old_save));
    free(text);
}
END_TEST

START_TEST(a_pipe_is_written_and_read) {
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    pid_t child = fork();
    if (child == 0)
        _exit((int)wg_save_file(world, "pipe"));
    wg_world *loaded = world_from_file("pipe", NULL);
    ck_assert_uint_eq(wg_frame(loaded), 5);
    ck_assert_int_eq(waitpid(child, NULL, 0), child);
    wg_world_destroy(loaded);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_full_disk_loses_nothing);
    tcase_add_test(tests, a_killed_write_loses_nothing);
    tcase_add_test(tests, a_bad_path_is_named);
    tcase_add_loop_test(tests, a_read_only_file_or_directory_is_refused, 0, 2);
    tcase_add_test(tests, links_and_permissions_are_kept);
    tcase_add_loop_test(tests, a_standard_stream_is_added_to, 0, 2);
    tcase_add_test(tests, a_pipe_is_written_and_read);
}
