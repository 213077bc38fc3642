#include "cli/system.h"

#include "cli/system/windows.h"
#include "cli/text.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

typedef struct path_list {
    char **paths; /* With NULL after the last. They are never released, as arguments are not. */
    size_t count;
} path_list;

static void add_path(path_list *list, const wchar_t *path)
{
    const size_t room = 3 * wcslen(path) + 1;
    char *text = malloc(room);
    list->paths = realloc(list->paths, (list->count + 2) * sizeof *list->paths);
    if (!list->paths || !text || !narrow(path, text, room)) {
        complain("out of memory");
        exit(EXIT_FAILURE);
    }
    list->paths[list->count++] = text;
    list->paths[list->count] = NULL;
}

static UINT own_code_page;

void restore_console(void)
{
    SetConsoleOutputCP(own_code_page);
}

int wmain(int argc, wchar_t **argv);

int wmain(int argc, wchar_t **argv)
{
    own_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    (void)setvbuf(stdout, NULL, _IOFBF,
                  1 << 16); /* A console needs a character's bytes together. */

    path_list arguments = {0};
    for (int i = 0; i < argc; i++) {
        add_path(&arguments, argv[i]);
    }
    const int code = run_program(argc, arguments.paths);
    (void)fflush(NULL);
    restore_console();
    return code;
}

/* The system's own matching also tries short names, by which *.vrm would take in a .vrma. */
static bool matches(const wchar_t *pattern, const wchar_t *end, const wchar_t *name)
{
    const wchar_t *after_star = NULL;
    const wchar_t *star_end = NULL;
    while (*name) {
        if (pattern < end && *pattern == L'*') {
            after_star = ++pattern;
            star_end = name;
        } else if (pattern < end && *pattern == L'?') {
            pattern++;
            name += IS_SURROGATE_PAIR(name[0], name[1]) ? 2 : 1;
        } else if (pattern < end && CompareStringOrdinal(pattern, 1, name, 1, TRUE) == CSTR_EQUAL) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    return pattern + wcsspn(pattern, L"*") == end;
}

/* Adds what matches `pattern` in the folder that the first `length` characters of `path` name. */
static void add_matches(path_list *list, wchar_t path[WIDE_SIZE], size_t length,
                        const wchar_t *pattern)
{
    const wchar_t *wild = wcspbrk(pattern, L"*?");
    const wchar_t *part = wild ? wild : pattern + wcslen(pattern);
    while (wild && part > pattern && !wcschr(L"/\\:", part[-1])) {
        part--;
    }
    if (length + (size_t)(part - pattern) + MAX_PATH >= WIDE_SIZE) {
        return;
    }
    wmemcpy(path + length, pattern, (size_t)(part - pattern));
    length += (size_t)(part - pattern);
    wcscpy(path + length, wild ? L"*" : L"");
    if (!wild) {
        if (GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES) {
            add_path(list, path);
        }
        return;
    }
    const wchar_t *end = wild + wcscspn(wild, L"/\\");
    WIN32_FIND_DATAW entry;
    HANDLE entries = FindFirstFileW(path, &entry);
    for (bool more = entries != INVALID_HANDLE_VALUE; more; more = FindNextFileW(entries, &entry)) {
        if (entry.cFileName[0] != L'.' && matches(part, end, entry.cFileName)) {
            wcscpy(path + length, entry.cFileName);
            add_matches(list, path, wcslen(path), end);
        }
    }
    FindClose(entries);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool expand_wildcards(const char *word, path_fn *take, void *user)
{
    path_list found = {0};
    wchar_t pattern[WIDE_SIZE];
    wchar_t path[WIDE_SIZE];
    if (strpbrk(word, "*?") && widen(word, pattern)) {
        add_matches(&found, path, 0, pattern);
    }
    if (found.count == 0) {
        return take(user, word);
    }
    qsort(found.paths, found.count, sizeof *found.paths, compare_paths);
    bool taken = true;
    for (size_t i = 0; taken && i < found.count; i++) {
        taken = take(user, found.paths[i]);
    }
    free(found.paths);
    return taken;
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\:", name[-1])) {
        name--;
    }
    return name;
}

/* _isatty() would count NUL as one. */
bool is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

void begin_message(void)
{
    _lock_file(stderr);
}

void end_message(void)
{
    (void)fflush(stderr); /* There is no buffering by lines here. */
    _unlock_file(stderr);
}

double clock_seconds(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}
