/* Narrow strings are UTF-8 here, because waygate.manifest says so. */
#include "../system.h"

#ifdef _WIN32
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum {
    LONGEST_PATH = 32768,
    MAX_TEMPORARY_NAMES = 1000,
};

static UINT earlier_code_page;

static void restore_console(void) {
    SetConsoleOutputCP(earlier_code_page);
}

/* Output is the same bytes as on any other system, with no carriage returns. */
void system_start(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    earlier_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file));
}

/* One that cannot take colours and a progress bar does not count. */
bool system_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void system_quietly(void (*work)(void)) {
    int real_output = _dup(_fileno(stdout));
    int nowhere = _open("NUL", _O_WRONLY);
    if (real_output >= 0 && nowhere >= 0) {
        _dup2(nowhere, _fileno(stdout));
        work();
        fflush(stdout);
        _dup2(real_output, _fileno(stdout));
    }
    if (real_output >= 0)
        _close(real_output);
    if (nowhere >= 0)
        _close(nowhere);
}

double system_seconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

size_t system_cores(void) {
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return machine.dwNumberOfProcessors;
}

typedef struct job {
    void (*work)(void *user, size_t index);
    void *user;
    size_t index;
    HANDLE thread;
} job;

static unsigned __stdcall do_job(void *argument) {
    const job *task = argument;
    task->work(task->user, task->index);
    return 0;
}

void system_in_parallel(size_t count, void (*work)(void *user, size_t index), void *user) {
    job *jobs = calloc(count, sizeof *jobs);
    size_t started = 1;
    for (; jobs && started < count; started++) {
        jobs[started] = (job){.work = work, .user = user, .index = started};
        jobs[started].thread = (HANDLE)_beginthreadex(NULL, 0, do_job, &jobs[started], 0, NULL);
        if (!jobs[started].thread)
            break;
    }
    work(user, 0);
    for (size_t i = 1; i < started; i++) {
        WaitForSingleObject(jobs[i].thread, INFINITE);
        CloseHandle(jobs[i].thread);
    }
    free(jobs);
}

FILE *system_open(const char *path) {
    return fopen(path, "rb");
}

double system_file_size(FILE *file) {
    LARGE_INTEGER size;
    return GetFileType(handle_of(file)) == FILE_TYPE_DISK && GetFileSizeEx(handle_of(file), &size)
               ? (double)size.QuadPart
               : 0;
}

bool system_exists(const char *path) {
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

static HANDLE look_at(const char *path) {
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, 0, NULL);
}

static bool is_same(HANDLE file, HANDLE other) {
    BY_HANDLE_FILE_INFORMATION a, b;
    return GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &a) &&
           GetFileInformationByHandle(other, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

bool system_same_file(const char *path, const char *other) {
    HANDLE files[] = {look_at(path), look_at(other)};
    bool same = files[0] == INVALID_HANDLE_VALUE || files[1] == INVALID_HANDLE_VALUE
                    ? _stricmp(path, other) == 0
                    : is_same(files[0], files[1]);
    for (int i = 0; i < 2; i++)
        if (files[i] != INVALID_HANDLE_VALUE)
            CloseHandle(files[i]);
    return same;
}

/* Merely looking at a named pipe would use up its connection. */
bool system_is_standard_output(const char *path) {
    if (GetFileType(handle_of(stdout)) != FILE_TYPE_DISK || strncmp(path, "\\\\.\\", 4) == 0)
        return false;
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool same = is_same(file, handle_of(stdout));
    CloseHandle(file);
    return same;
}

bool system_make_directory(const char *path) {
    return (system_exists(path) && (GetFileAttributesA(path) & FILE_ATTRIBUTE_DIRECTORY)) ||
           _mkdir(path) == 0;
}

/* A new file has none to copy, and nor has a file system without owners, such as FAT. */
static bool copy_rights(const char *from, const char *to) {
    const SECURITY_INFORMATION parts =
        OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
    DWORD size = 0;
    if (!GetFileSecurityA(from, parts, NULL, 0, &size) && size == 0)
        return GetLastError() != ERROR_ACCESS_DENIED;
    char *rights = calloc(2, size);
    bool copied = rights && GetFileSecurityA(from, parts, rights, size, &size);
    DWORD inherited_size = 0; /* rights that it has inherited already are left so */
    if (copied && (!GetFileSecurityA(to, parts, rights + size, size, &inherited_size) ||
                   memcmp(rights, rights + size, size) != 0))
        copied = SetFileSecurityA(to, parts, rights);
    free(rights);
    return copied && SetFileAttributesA(to, GetFileAttributesA(from));
}

static bool create_temporary(draft *pending) {
    int folder = (int)strlen(pending->target);
    while (folder > 0 && !strchr("\\/:", pending->target[folder - 1]))
        folder--;
    size_t room = (size_t)folder + sizeof ".waygate-1000.tmp";
    char *name = malloc(room);
    int descriptor = -1;
    for (int i = 0; name && descriptor < 0 && i < MAX_TEMPORARY_NAMES && (!i || errno == EEXIST);
         i++) {
        snprintf(name, room, "%.*s.waygate-%d.tmp", folder, pending->target, i);
        descriptor = _open(name, _O_RDWR | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    }
    if (descriptor < 0) {
        free(name);
        return false;
    }
    pending->temporary = name;
    pending->in_place = !copy_rights(pending->target, name);
    pending->file = _fdopen(descriptor, "w+b");
    if (!pending->file)
        _close(descriptor);
    return pending->file != NULL;
}

bool system_open_draft(draft *pending, const char *path) {
    char real_path[LONGEST_PATH];
    int old = _open(path, _O_WRONLY | _O_BINARY);
    if (old < 0 && errno != ENOENT)
        return false;
    if (old >= 0) {
        HANDLE handle = (HANDLE)_get_osfhandle(old);
        if (GetFileType(handle) != FILE_TYPE_DISK) {
            pending->file = _fdopen(old, "wb");
            return pending->file != NULL;
        }
        /* Moving over a link would replace the link and not the file that it names. */
        DWORD length = GetFinalPathNameByHandleA(handle, real_path, sizeof real_path, 0);
        if (length > 0 && length < sizeof real_path)
            path = real_path;
        _close(old);
    }
    pending->target = _strdup(path);
    return pending->target && create_temporary(pending);
}

void system_release_draft(void) {
}

bool system_settle(FILE *file) {
    return fflush(file) == 0 && SetEndOfFile(handle_of(file)) && _commit(_fileno(file)) == 0;
}

bool system_move(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    DWORD cause = GetLastError(); /* most often, another program has the file open */
    errno = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ? EACCES : EIO;
    return false;
}
#endif
