/* Windows. Helpers return 0 or an errno value. */
#include "base/system.h"

#ifdef _WIN32
#include "base/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>
#ifdef _MSC_VER
#pragma comment(lib, "advapi32")
#endif

enum {
    LONGEST_PATH = 32768, /* in UTF-16 units */
    TEMPORARY_NAME_ROOM = 48,
    MAX_TEMPORARY_NAMES = 1000,
};

uint64_t wg_clock_ticks(void) {
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    return (uint64_t)now.QuadPart;
}

void wg_system_describe(int error, char *text, size_t size) {
    (void)strerror_s(text, size, error);
}

/* The caller releases *wide, whatever the outcome. It has room for any path. */
static int widen(const wg_context *context, const char *path, wchar_t **wide) {
    *wide = wg_allocate(context, (LONGEST_PATH + TEMPORARY_NAME_ROOM) * sizeof **wide);
    if (!*wide)
        return ENOMEM;
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, *wide, LONGEST_PATH))
        return 0;
    return GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
}

static int open_wide(const wchar_t *path, int flags, int *file) {
    *file = _wopen(path, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    if (*file >= 0)
        return 0;
    int error = errno;
    DWORD attributes = GetFileAttributesW(path);
    bool is_folder =
        attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
    return is_folder && error == EACCES ? EISDIR : error;
}

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file);
}

int wg_system_open(const wg_context *context, const char *path, int *file, uint64_t *size) {
    wchar_t *wide = NULL;
    int error = widen(context, path, &wide);
    if (!error)
        error = open_wide(wide, _O_RDONLY, file);
    wg_release(context, wide);
    LARGE_INTEGER length;
    *size = !error && GetFileSizeEx(handle_of(*file), &length) ? (uint64_t)length.QuadPart : 0;
    return error;
}

int wg_system_read(int file, char *bytes, unsigned room, size_t *count) {
    int result = _read(file, bytes, room);
    *count = result < 0 ? 0 : (size_t)result;
    return result < 0 ? errno : 0;
}

void wg_system_close(int file) {
    _close(file);
}

/* A `whole` file ends with the text, and is on the disk when this returns. */
static int write_and_close(int file, const wg_text *text, bool whole) {
    int written = _write(file, text->items, (unsigned)text->count);
    int error = written < 0 ? errno : (size_t)written < text->count ? ENOSPC : 0;
    if (!error && whole && (_chsize(file, written) != 0 || _commit(file) != 0))
        error = errno;
    if (_close(file) != 0 && !error)
        error = errno;
    return error;
}

/* `path` comes in as the target's, and goes out as that of a new file in the same folder. */
static int create_temporary(wchar_t *path, int *file) {
    wchar_t *name = path + wcslen(path);
    while (name > path && !wcschr(L"\\/:", name[-1]))
        name--;
    int error = EEXIST;
    for (int i = 0; i < MAX_TEMPORARY_NAMES && error == EEXIST; i++) {
        swprintf(name, TEMPORARY_NAME_ROOM, L".waygate-%lu-%d.tmp", GetCurrentProcessId(), i);
        error = open_wide(path, _O_WRONLY | _O_CREAT | _O_EXCL, file);
    }
    return error;
}

/* Gives a new file the old one's owner, access list and attributes, if this process may. There are
 * none to take without an old file, or on a file system such as FAT. */
static bool take_rights(const wg_context *context, const wchar_t *path, const wchar_t *old) {
    const SECURITY_INFORMATION parts =
        OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
    DWORD size = 0;
    if (!GetFileSecurityW(old, parts, NULL, 0, &size) && size == 0)
        return GetLastError() != ERROR_ACCESS_DENIED;
    char *rights = wg_allocate(context, 2 * (size_t)size);
    bool taken = rights && GetFileSecurityW(old, parts, rights, size, &size);
    /* Most often both have their folder's, and setting those would stop them being inherited. */
    DWORD own_size = 0;
    if (taken && (!GetFileSecurityW(path, parts, rights + size, size, &own_size) ||
                  memcmp(rights, rights + size, size) != 0))
        taken = SetFileSecurityW(path, parts, rights);
    wg_release(context, rights);
    return taken && SetFileAttributesW(path, GetFileAttributesW(old));
}

static int replace(wchar_t *target, wchar_t *temporary, const wg_text *text) {
    int file = -1;
    int error = open_wide(target, _O_WRONLY, &file);
    if (error && error != ENOENT)
        return error;
    if (!error) {
        if (GetFileType(handle_of(file)) != FILE_TYPE_DISK) /* a pipe has nothing to replace */
            return write_and_close(file, text, false);
        /* Moving over a link would replace the link and not the file that it names. */
        DWORD length = GetFinalPathNameByHandleW(handle_of(file), temporary, LONGEST_PATH, 0);
        if (length > 0 && length < LONGEST_PATH)
            wcscpy(target, temporary);
        _close(file);
    }
    error = create_temporary(wcscpy(temporary, target), &file);
    if (error)
        return error;
    bool in_place = !take_rights(text->context, temporary, target);
    error = write_and_close(file, text, true);
    if (!error && in_place) {
        /* The temporary file has shown that the text fits, and stays as its copy if this fails. */
        error = open_wide(target, _O_WRONLY, &file);
        if (!error)
            error = write_and_close(file, text, true);
        if (!error)
            DeleteFileW(temporary);
        return error;
    }
    if (!error &&
        !MoveFileExW(temporary, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        DWORD cause = GetLastError(); /* most often, another program has the file open */
        error = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ? EACCES : EIO;
    }
    if (error)
        DeleteFileW(temporary);
    return error;
}

int wg_system_replace(const char *path, const wg_text *text) {
    wchar_t *target = NULL;
    wchar_t *temporary = NULL;
    int error = widen(text->context, path, &target);
    if (!error)
        error = widen(text->context, path, &temporary);
    if (!error)
        error = replace(target, temporary, text);
    wg_release(text->context, target);
    wg_release(text->context, temporary);
    return error;
}
#endif
