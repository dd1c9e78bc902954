/* Linux, macOS and Emscripten. Helpers return 0 or an errno value. */
#include "base/system.h"

#ifndef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,
    MAX_TEMPORARY_NAMES = 1000,
};

uint64_t wg_clock_ticks(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void wg_system_describe(int error, char *text, size_t size) {
#if defined(__GLIBC__) && defined(_GNU_SOURCE) /* as a game's own build may define */
    char room[128];
    (void)snprintf(text, size, "%s", strerror_r(error, room, sizeof room));
#else
    (void)strerror_r(error, text, size);
#endif
}

int wg_system_open(const wg_context *context, const char *path, int *file, uint64_t *size) {
    (void)context;
    *file = open(path, O_RDONLY | O_CLOEXEC);
    if (*file < 0)
        return errno;
    struct stat info;
    *size = fstat(*file, &info) == 0 && S_ISREG(info.st_mode) ? (uint64_t)info.st_size : 0;
    return 0;
}

int wg_system_read(int file, char *bytes, unsigned room, size_t *count) {
    ssize_t result = 0;
    while ((result = read(file, bytes, room)) < 0)
        if (errno != EINTR)
            return errno;
    *count = (size_t)result;
    return 0;
}

void wg_system_close(int file) {
    close(file);
}

static int write_and_close(int file, const wg_text *text, bool durable) {
    int error = 0;
    for (size_t done = 0; done < text->count && !error;) {
        ssize_t count = write(file, text->items + done, text->count - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            error = count == 0 ? EIO : errno;
    }
    if (!error && durable && fsync(file) != 0 && errno != EINVAL)
        error = errno;
    if (close(file) != 0 && !error)
        error = errno;
    return error;
}

/* The path of `name`, seen from the directory that holds `path`. */
static int beside(const char *path, const char *name, char result[PATH_MAX]) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    int directory = slash ? (int)(slash - path) + 1 : 0;
    return snprintf(result, PATH_MAX, "%.*s%s", directory, path, name) < PATH_MAX ? 0
                                                                                  : ENAMETOOLONG;
}

/* Renaming over a symbolic link would replace the link and not the file that it names. */
static int follow_links(const char *path, char target[PATH_MAX]) {
    int error = beside("", path, target);
    for (int i = 0; i < MAX_LINKS && !error; i++) {
        char link[PATH_MAX];
        char next[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return 0;
        link[length] = '\0';
        error = beside(target, link, next);
        memcpy(target, next, PATH_MAX);
    }
    return error ? error : ELOOP;
}

static int create_temporary(const char *target, mode_t mode, char path[PATH_MAX], int *file) {
    for (int i = 0; i < MAX_TEMPORARY_NAMES; i++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".waygate-%ld-%d.tmp", (long)getpid(), i);
        if (beside(target, name, path))
            return ENAMETOOLONG;
        *file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (*file >= 0)
            return 0;
        if (errno != EEXIST)
            return errno;
    }
    return EEXIST;
}

/* Makes the rename outlast a power cut. The file is already in place, so this cannot fail it. */
static void sync_directory(const char *target) {
    char path[PATH_MAX];
    int directory = beside(target, ".", path) ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    if (directory >= 0) {
        (void)fsync(directory);
        close(directory);
    }
}

int wg_system_replace(const char *path, const wg_text *text) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { /* a pipe or a terminal has nothing to replace */
        int stream = open(path, O_WRONLY | O_CLOEXEC);
        return stream < 0 ? errno : write_and_close(stream, text, false);
    }
    if (exists && faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0)
        return errno;

    char target[PATH_MAX];
    char temporary[PATH_MAX];
    int file = -1;
    mode_t mode = exists ? old.st_mode & 0777 : 0666;
    int error = follow_links(path, target);
    if (!error)
        error = create_temporary(target, mode, temporary, &file);
    if (error)
        return error;
    if (exists)
        (void)fchmod(file, mode); /* the umask is for new files only */
    error = write_and_close(file, text, true);
    if (!error && rename(temporary, target) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    else
        sync_directory(target);
    return error;
}
#endif
