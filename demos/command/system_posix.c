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

bool system_make_directory(const char *path) {
    struct stat facts;
    return (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) || mkdir(path, 0777) == 0;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static void forget(draft *pending) {
    unfinished = NULL;
    free(pending->temporary);
    free(pending->target);
    *pending = (draft){0};
}

static bool create_temporary(draft *pending, mode_t mode) {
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
    (void)fchmod(descriptor, mode); /* some file systems have no modes */
    pending->file = fdopen(descriptor, "w");
    if (!pending->file)
        close(descriptor);
    return pending->file != NULL;
}

bool draft_open(draft *pending, const char *path) {
    *pending = (draft){0};
    struct stat old;
    bool exists = lstat(path, &old) == 0;
    if (exists && (stat(path, &old) != 0 || !S_ISREG(old.st_mode))) {
        pending->file = fopen(path, "w");
        return pending->file != NULL;
    }
    if (exists && access(path, W_OK) != 0)
        return false;
    /* Renaming over a symbolic link would replace the link and not the file that it names. */
    pending->target = exists ? realpath(path, NULL) : strdup(path);
    if (pending->target && create_temporary(pending, exists ? old.st_mode & 0777 : new_file_mode()))
        return true;
    draft_discard(pending);
    return false;
}

bool draft_commit(draft *pending) {
    FILE *file = pending->file;
    if (fflush(file) == 0 && (!pending->target || fsync(fileno(file)) == 0 || errno == EINVAL)) {
        pending->file = NULL;
        if (fclose(file) == 0 &&
            (!pending->target || rename(pending->temporary, pending->target) == 0)) {
            forget(pending);
            return true;
        }
    }
    draft_discard(pending);
    return false;
}

void draft_discard(draft *pending) {
    int cause = errno;
    if (pending->file)
        fclose(pending->file);
    if (pending->temporary)
        unlink(pending->temporary);
    forget(pending);
    errno = cause;
}
