/* Linux, macOS and Emscripten. Helpers return 0 or an errno value. */
#include "base/system.h"

#ifndef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

enum {
    MAX_LINKS = 40,
    MAX_TEMPORARY_NAMES = 1000,
    ATTRIBUTE_ROOM = 4096, /* bytes, for the list of names and for each value */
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

/* A `whole` file ends with the text, and is on the disk when this returns. A failed open's -1 gives
 * that failure. */
static int write_and_close(int file, const wg_text *text, bool whole) {
    if (file < 0)
        return errno;
    int error = 0;
    for (size_t done = 0; done < text->count && !error;) {
        ssize_t count = write(file, text->items + done, text->count - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            error = count == 0 ? EIO : errno;
    }
    if (!error && whole && ftruncate(file, (off_t)text->count) != 0)
        error = errno;
    if (!error && whole && fsync(file) != 0 && errno != EINVAL)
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

/* Linux keeps access control lists among a file's extended attributes. */
static bool copy_attributes(const char *path, int file) {
#ifdef __linux__
    char names[ATTRIBUTE_ROOM];
    char value[ATTRIBUTE_ROOM];
    (void)fremovexattr(file, "system.posix_acl_access"); /* inherited from the directory */
    ssize_t length = listxattr(path, names, sizeof names);
    for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
        ssize_t size = getxattr(path, names + at, value, sizeof value);
        if (size < 0 || fsetxattr(file, names + at, value, (size_t)size, 0) != 0)
            return false;
    }
    return length >= 0 || errno != ERANGE;
#else
    (void)path;
    (void)file;
    return true;
#endif
}

/* Gives a new file the old one's owner, group and permissions, if this process may. */
static bool take_rights(int file, const char *path, const struct stat *old) {
    struct stat now;
    bool owned =
        (fstat(file, &now) == 0 && now.st_uid == old->st_uid && now.st_gid == old->st_gid) ||
        fchown(file, old->st_uid, old->st_gid) == 0;
    if (!owned || !copy_attributes(path, file))
        return false;
    (void)fchmod(file, old->st_mode & 07777); /* some file systems have no modes */
    return true;
}

/* `old` is NULL if there is no file yet. */
static int replace(const char *path, const struct stat *old, const wg_text *text) {
    char target[PATH_MAX];
    char temporary[PATH_MAX];
    int file = -1;
    int error = follow_links(path, target);
    if (!error)
        error = create_temporary(target, old ? 0600 : 0666, temporary, &file);
    if (error)
        return error;
    bool in_place = old && !take_rights(file, target, old);
    error = write_and_close(file, text, true);
    if (!error && in_place) {
        /* The temporary file has shown that the text fits, and stays as its copy if this fails. */
        error = write_and_close(open(target, O_WRONLY | O_CLOEXEC), text, true);
        if (!error)
            unlink(temporary);
        return error;
    }
    if (!error && rename(temporary, target) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    else
        sync_directory(target);
    return error;
}

/* The descriptor by which this process already writes to a file, or -1. It is a standard stream, or
 * the one that a path such as /dev/fd/3 names. */
static int stream_to(const char *path, const struct stat *file) {
    const char *number = strstr(path, "/fd/");
    int named = number ? (int)strtol(number + 4, NULL, 10) : -1;
    const int streams[] = {named, STDOUT_FILENO, STDERR_FILENO};
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        struct stat info;
        if (fstat(streams[i], &info) == 0 && info.st_dev == file->st_dev &&
            info.st_ino == file->st_ino && (fcntl(streams[i], F_GETFL) & O_ACCMODE) != O_RDONLY)
            return streams[i];
    }
    return -1;
}

int wg_system_replace(const char *path, const wg_text *text) {
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(path, NULL, text);
    int stream = stream_to(path, &old);
    if (stream >= 0) /* goes on from where it stands, so that a log is added to */
        return write_and_close(fcntl(stream, F_DUPFD_CLOEXEC, 0), text, false);
    if (!S_ISREG(old.st_mode)) /* a pipe or a terminal has nothing to replace */
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), text, false);
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 ? errno : replace(path, &old, text);
}
#endif
