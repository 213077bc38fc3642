#include "io/system.h"

#include "base/maths.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    LARGEST_TRANSFER = 1 << 24,
    PATIENCE = 10, /* Tries, as virus scanners and indexers hold a new file for a moment. */
    PAUSE_MILLISECONDS = 50,
};

/* With these before it, a full path may be longer than MAX_PATH. */
static const wchar_t ON_DRIVE[] = L"\\\\?\\";
static const wchar_t ON_SERVER[] = L"\\\\?\\UNC";

typedef wchar_t wide_path[TOON_PATH_SIZE + 8];

static int last_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
    case ERROR_UNABLE_TO_REMOVE_REPLACED:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

static int code_of(BOOL succeeded)
{
    return succeeded ? 0 : last_error();
}

/* For the calls that return the length of the path that they wrote, or the room that it needs. */
static int code_of_length(DWORD length)
{
    return length >= TOON_PATH_SIZE ? ENAMETOOLONG : code_of(length > 0);
}

void toon_system_explain(int code, char *words, size_t room)
{
    const char *own = code == EBUSY    ? "another program has it open; close it there"
                      : code == EINVAL ? "Windows allows none of < > : \" | ? * in a name"
                      : code == EILSEQ ? "the path is not UTF-8"
                                       : NULL;
    (void)(own ? strcpy_s(words, room, own) : strerror_s(words, room, code));
}

bool toon_system_is_separator(char c)
{
    return c == '/' || c == '\\';
}

size_t toon_system_root(const char *path)
{
    if ((unsigned)((path[0] | 0x20) - 'a') < 26 && path[1] == ':') {
        return 2U + toon_system_is_separator(path[2]);
    }
    if (!toon_system_is_separator(path[0]) || !toon_system_is_separator(path[1])) {
        return toon_system_is_separator(path[0]);
    }
    size_t length = 2;
    for (int parts = 0; path[length] && parts < 2; length++) {
        parts += toon_system_is_separator(path[length]);
    }
    return length;
}

static bool starts(const wchar_t *text, const wchar_t *start)
{
    return _wcsnicmp(text, start, wcslen(start)) == 0;
}

static int to_utf16(const char *text, wide_path out)
{
    return code_of(
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, out, TOON_PATH_SIZE));
}

/* Writes the full path, with its prefix. That of a device, such as NUL, starts with \\.\ instead.
 */
static int widen(const char *path, wide_path out)
{
    wide_path full;
    int code = to_utf16(path, out);
    code = code ? code : code_of_length(GetFullPathNameW(out, TOON_PATH_SIZE, full, NULL));
    if (code == 0) {
        const bool has_prefix = starts(full, ON_DRIVE) || starts(full, L"\\\\.\\");
        const bool on_server = !has_prefix && full[0] == L'\\';
        wcscpy(out, has_prefix ? L"" : on_server ? ON_SERVER : ON_DRIVE);
        wcscat(out, full + on_server);
    }
    return code;
}

static int narrow(wchar_t *path, char out[TOON_PATH_SIZE])
{
    if (starts(path, ON_SERVER)) {
        path += wcslen(ON_SERVER) - 1;
        *path = L'\\';
    } else if (starts(path, ON_DRIVE) && path[wcslen(ON_DRIVE) + 1] == L':') {
        path += wcslen(ON_DRIVE);
        *path = towupper(*path);
    }
    for (wchar_t *at = wcschr(path, L'\\'); at; at = wcschr(at, L'\\')) {
        *at = L'/';
    }
    return code_of(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, path, -1, out, TOON_PATH_SIZE,
                                       NULL, NULL));
}

/* With no access it also opens a folder, and a file that another program holds. */
static int open_path(const char *path, DWORD access, DWORD disposition, toon_handle *out)
{
    wide_path wide;
    const int code = widen(path, wide);
    const DWORD flags = access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS;
    *out = code ? -1
                : (toon_handle)CreateFileW(wide, access, SHARE_ALL, NULL, disposition, flags, NULL);
    return code ? code : code_of(*out != -1);
}

static int find_path_of(toon_handle file, char out[TOON_PATH_SIZE])
{
    wide_path wide;
    const int code =
        code_of_length(GetFinalPathNameByHandleW((HANDLE)file, wide, TOON_PATH_SIZE, 0));
    return code ? code : narrow(wide, out);
}

int toon_system_resolve(const char *path, char out[TOON_PATH_SIZE])
{
    toon_handle file = -1;
    int code = open_path(path, 0, OPEN_EXISTING, &file);
    code = code ? code : find_path_of(file, out);
    (void)toon_system_close(file);
    return code;
}

int toon_system_absolute(const char *path, char out[TOON_PATH_SIZE])
{
    wide_path wide;
    int code = widen(path, wide);
    code = code ? code : code_of(GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES);
    return code ? code : narrow(wide, out);
}

bool toon_system_match_case(char *path)
{
    (void)path; /* The system has tried that already. */
    return false;
}

void toon_system_fold_name(char *name, size_t room)
{
    wide_path wide;
    wide_path upper;
    char folded[TOON_PATH_SIZE];
    if (to_utf16(name, wide) == 0 &&
        LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, wide, -1, upper, TOON_PATH_SIZE) &&
        narrow(upper, folded) == 0 && strlen(folded) < room) {
        strcpy(name, folded);
    }
}

static int examine_open(HANDLE file, toon_file_info *out)
{
    const DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK) {
        out->kind = type == FILE_TYPE_PIPE ? TOON_FILE_PIPE : TOON_FILE_DEVICE;
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION info = {0};
    const int code = code_of(GetFileInformationByHandle(file, &info));
    out->kind =
        info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TOON_FILE_FOLDER : TOON_FILE_REGULAR;
    out->volume = info.dwVolumeSerialNumber;
    out->number = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow;
    return code;
}

int toon_system_examine(const char *path, toon_file_info *out)
{
    *out = (toon_file_info){.is_descriptor = !path};
    if (!path) {
        return examine_open(GetStdHandle(STD_OUTPUT_HANDLE), out);
    }
    /* Merely to open a port or a pipe has effects, so they are known by their paths. */
    wide_path wide;
    if (widen(path, wide) == 0 && starts(wide, L"\\\\.\\")) {
        out->kind = starts(wide, L"\\\\.\\pipe\\") ? TOON_FILE_PIPE : TOON_FILE_DEVICE;
        for (const char *at = path; *at; at++) {
            out->number = out->number * 31 + (unsigned char)*at;
        }
        return 0;
    }
    toon_handle file = -1;
    int code = open_path(path, 0, OPEN_EXISTING, &file);
    code = code ? code : examine_open((HANDLE)file, out);
    (void)toon_system_close(file);
    return code;
}

int toon_system_open(const char *path, toon_handle *out)
{
    return open_path(path, GENERIC_READ, OPEN_EXISTING, out);
}

int toon_system_open_resolved(char *real, size_t folder_length, toon_handle *out)
{
    (void)folder_length;
    char opened[TOON_PATH_SIZE];
    int code = toon_system_open(real, out);
    code = code ? code : find_path_of(*out, opened);
    return code == 0 && strcmp(opened, real) != 0 ? EACCES : code;
}

int toon_system_size(toon_handle file, uint64_t *out)
{
    LARGE_INTEGER size = {0};
    const int code = code_of(GetFileSizeEx((HANDLE)file, &size));
    *out = (uint64_t)size.QuadPart;
    return code;
}

int toon_system_read(toon_handle file, void *data, size_t size, uint64_t at, size_t *got)
{
    OVERLAPPED place = {.Offset = (DWORD)at, .OffsetHigh = (DWORD)(at >> 32)};
    DWORD count = 0;
    const BOOL read =
        ReadFile((HANDLE)file, data, (DWORD)toon_min_size(size, LARGEST_TRANSFER), &count, &place);
    *got = count;
    return code_of(read || GetLastError() == ERROR_HANDLE_EOF);
}

int toon_system_close(toon_handle file)
{
    return code_of(file == -1 || CloseHandle((HANDLE)file));
}

void toon_system_make_folder(const char *path)
{
    wide_path wide;
    if (widen(path, wide) == 0) {
        CreateDirectoryW(wide, NULL);
    }
}

int toon_system_create(const char *path, const toon_file_info *like, toon_handle *out)
{
    (void)like; /* ReplaceFileW() hands the permissions on. */
    return open_path(path, GENERIC_WRITE, CREATE_NEW, out);
}

int toon_system_open_stream(const char *path, toon_handle *out)
{
    if (path) {
        return open_path(path, GENERIC_WRITE, OPEN_EXISTING, out);
    }
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    const int code = code_of(DuplicateHandle(self, GetStdHandle(STD_OUTPUT_HANDLE), self, &copy, 0,
                                             FALSE, DUPLICATE_SAME_ACCESS));
    *out = code ? -1 : (toon_handle)copy;
    return code;
}

int toon_system_write(toon_handle file, const void *data, size_t size)
{
    DWORD count = 0;
    for (size_t at = 0; at < size; at += count) {
        if (!WriteFile((HANDLE)file, (const char *)data + at,
                       (DWORD)toon_min_size(size - at, LARGEST_TRANSFER), &count, NULL)) {
            return last_error();
        }
    }
    return 0;
}

static bool waits_to_retry(int code, int *tries)
{
    const bool waits = (code == EBUSY || code == EACCES) && ++*tries < PATIENCE;
    if (waits) {
        Sleep(PAUSE_MILLISECONDS);
    }
    return waits;
}

int toon_system_check_replaceable(const char *path)
{
    toon_handle file = -1;
    int code = 0;
    int tries = 0;
    do {
        code = open_path(path, GENERIC_WRITE | DELETE, OPEN_EXISTING, &file);
    } while (waits_to_retry(code, &tries));
    (void)toon_system_close(file);
    return code;
}

/* `spare` is NULL to keep nothing. */
static int try_to_move(const wchar_t *from, const wchar_t *to, const wchar_t *spare)
{
    if (!spare || GetFileAttributesW(to) == INVALID_FILE_ATTRIBUTES) {
        return code_of(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
    }
    const int code =
        code_of(ReplaceFileW(to, from, spare, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL));
    if (code != 0) {
        MoveFileW(spare, to); /* It may have got half way. */
    }
    return code;
}

int toon_system_replace(const char *from, const char *to, const char *spare)
{
    wide_path wide[3];
    int code = widen(from, wide[0]);
    code = code ? code : widen(to, wide[1]);
    code = code || !spare ? code : widen(spare, wide[2]);
    if (code == 0) {
        int tries = 0;
        do {
            code = try_to_move(wide[0], wide[1], spare ? wide[2] : NULL);
        } while (waits_to_retry(code, &tries));
    }
    return code;
}

int toon_system_rename(const char *from, const char *to)
{
    return toon_system_replace(from, to, NULL);
}

void toon_system_remove(const char *path)
{
    wide_path wide;
    int tries = 0;
    while (widen(path, wide) == 0 && waits_to_retry(code_of(DeleteFileW(wide)), &tries)) {
    }
}

/* No locale here has a decimal point of several bytes. */
bool toon_system_enter_plain_locale(void **own)
{
    *own = NULL;
    return true;
}

void toon_system_leave_plain_locale(void *own)
{
    (void)own;
}
