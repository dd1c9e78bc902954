#define _GNU_SOURCE /* for realpath and sched_getaffinity */
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

static _Atomic(const char *) unfinished; /* the open draft, which an interrupt must not leave */

static void on_interrupt(int number) {
    const char *path = unfinished;
    if (path)
        unlink(path);
    signal(number, SIG_DFL);
    raise(number);
}

void system_start(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const int interrupts[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
        if (signal(interrupts[i], on_interrupt) == SIG_IGN) /* as under nohup */
            signal(interrupts[i], SIG_IGN);
    }
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) /* or the next file opened would take its place */
            open("/dev/null", O_RDONLY);
    }
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

bool system_is_terminal(FILE *stream) {
    const char *term = getenv("TERM");
    return isatty(fileno(stream)) && !(term && strcmp(term, "dumb") == 0);
}

void system_quietly(void (*work)(void)) {
    int real_output = dup(STDOUT_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    if (real_output >= 0 && nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        work();
        fflush(stdout);
        dup2(real_output, STDOUT_FILENO);
    }
    if (real_output >= 0)
        close(real_output);
    if (nowhere >= 0)
        close(nowhere);
}

double system_seconds(void) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9;
}

size_t system_cores(void) {
#ifdef __linux__ /* where a container may have few of the machine's */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (size_t)online : 1;
}

typedef struct job {
    void (*work)(void *user, size_t index);
    void *user;
    size_t index;
    pthread_t thread;
} job;

static void *do_job(void *argument) {
    const job *task = argument;
    task->work(task->user, task->index);
    return NULL;
}

void system_in_parallel(size_t count, void (*work)(void *user, size_t index), void *user) {
    job *jobs = calloc(count, sizeof *jobs);
    size_t started = 1;
    for (; jobs && started < count; started++) {
        jobs[started] = (job){.work = work, .user = user, .index = started};
        if (pthread_create(&jobs[started].thread, NULL, do_job, &jobs[started]) != 0)
            break;
    }
    work(user, 0);
    for (size_t i = 1; i < started; i++)
        pthread_join(jobs[i].thread, NULL);
    free(jobs);
}

FILE *system_open(const char *path) {
    return fopen(path, "rb");
}

double system_file_size(FILE *file) {
    struct stat facts;
    return fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode) ? (double)facts.st_size : 0;
}

bool system_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool system_same_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    if (stat(path, &a) != 0 || stat(other, &b) != 0)
        return strcmp(path, other) == 0;
    return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool writes_to(int descriptor, const struct stat *file) {
    struct stat open;
    return fstat(descriptor, &open) == 0 && open.st_dev == file->st_dev &&
           open.st_ino == file->st_ino && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

bool system_is_standard_output(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && !S_ISCHR(file.st_mode) && writes_to(STDOUT_FILENO, &file);
}

bool system_make_directory(const char *path) {
    struct stat facts;
    return (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) || mkdir(path, 0777) == 0;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool adopt(draft *pending, int descriptor) {
    pending->file = descriptor < 0 ? NULL : fdopen(descriptor, pending->in_place ? "w+" : "w");
    if (!pending->file && descriptor >= 0)
        close(descriptor);
    return pending->file != NULL;
}

/* Linux keeps access control lists among these. */
static bool copy_attributes(const char *path, int descriptor) {
#ifdef __linux__
    static char names[1 << 16]; /* the most that Linux allows for either */
    static char value[1 << 16];
    (void)fremovexattr(descriptor, "system.posix_acl_access"); /* inherited from the folder */
    ssize_t length = listxattr(path, names, sizeof names);
    for (const char *name = names; name - names < length; name += strlen(name) + 1) {
        ssize_t size = getxattr(path, name, value, sizeof value);
        if (size < 0 || fsetxattr(descriptor, name, value, (size_t)size, 0) != 0)
            return false;
    }
#endif
    (void)path;
    (void)descriptor;
    return true;
}

static bool copy_rights(const char *path, const struct stat *old, int descriptor) {
    struct stat now;
    bool same_owner =
        fstat(descriptor, &now) == 0 && now.st_uid == old->st_uid && now.st_gid == old->st_gid;
    if (!same_owner && fchown(descriptor, old->st_uid, old->st_gid) != 0)
        return false;
    bool copied = copy_attributes(path, descriptor);
    if (copied)
        (void)fchmod(descriptor, old->st_mode & 07777); /* some file systems have no modes */
    return copied;
}

/* `old` is NULL if there is no file to replace. */
static bool create_temporary(draft *pending, const struct stat *old) {
    static const char pattern[] = ".waygate-XXXXXX";
    const char *slash = strrchr(pending->target, '/');
    size_t folder = slash ? (size_t)(slash - pending->target) + 1 : 0;
    char *name = malloc(folder + sizeof pattern);
    if (!name)
        return false;
    memcpy(name, pending->target, folder);
    memcpy(name + folder, pattern, sizeof pattern);
    int descriptor = mkstemp(name);
    if (descriptor < 0) {
        free(name);
        return false;
    }
    unfinished = pending->temporary = name;
    if (old)
        pending->in_place = !copy_rights(pending->target, old, descriptor);
    else
        (void)fchmod(descriptor, new_file_mode());
    return adopt(pending, descriptor);
}

bool system_open_draft(draft *pending, const char *path) {
    struct stat old;
    bool exists = lstat(path, &old) == 0;
    if (exists && (stat(path, &old) != 0 || !S_ISREG(old.st_mode))) {
        pending->file = fopen(path, "w");
        return pending->file != NULL;
    }
    const char *number = strstr(path, "/fd/"); /* as in /dev/fd/3 */
    int stream = number ? (int)strtol(number + 4, NULL, 10) : STDERR_FILENO;
    if (exists && writes_to(stream, &old))
        return adopt(pending, dup(stream));
    if (exists && access(path, W_OK) != 0)
        return false;
    /* Renaming over a symbolic link would replace the link and not the file that it names. */
    pending->target = exists ? realpath(path, NULL) : strdup(path);
    return pending->target && create_temporary(pending, exists ? &old : NULL);
}

void system_release_draft(void) {
    unfinished = NULL;
}

bool system_settle(FILE *file) {
    return fflush(file) == 0 && ftruncate(fileno(file), ftello(file)) == 0 &&
           (fsync(fileno(file)) == 0 || errno == EINVAL);
}

bool system_move(const char *from, const char *to) {
    return rename(from, to) == 0;
}
