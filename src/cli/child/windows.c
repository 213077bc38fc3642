#include "cli/child.h"

#include "cli/system/windows.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <wchar.h>

enum {
    POLL_MILLISECONDS = 10,
    LONGEST_VARIABLE = 32768,
};

/* Looks beside this program, then along the PATH. Windows would also try the working folder, where
 * a stranger's model may have brought a program along. */
static bool find_program(const char *name, wchar_t out[WIDE_SIZE])
{
    wchar_t wide[WIDE_SIZE];
    wchar_t folders[WIDE_SIZE + LONGEST_VARIABLE] = L"";
    GetModuleFileNameW(NULL, folders, WIDE_SIZE);
    wchar_t *end = wcsrchr(folders, L'\\');
    if (!end || !widen(name, wide)) {
        return false;
    }
    wcscpy(end, L";");
    GetEnvironmentVariableW(L"PATH", end + 1, LONGEST_VARIABLE);
    const DWORD length = SearchPathW(folders, wide, L".exe", WIDE_SIZE, out, NULL);
    return length > 0 && length < WIDE_SIZE;
}

/* The child starts in the folder and gets bare names, as it may not read the folder's letters. */
static bool join_arguments(const char *const *arguments, const char *folder, wchar_t out[WIDE_SIZE])
{
    char line[WIDE_SIZE] = "";
    for (; *arguments; arguments++) {
        const bool is_file = strncmp(*arguments, folder, strlen(folder)) == 0;
        const size_t length = strlen(line);
        (void)snprintf(line + length, sizeof line - length, "%s ",
                       *arguments + (is_file ? strlen(folder) + 1 : 0));
    }
    return widen(line, out);
}

static HANDLE open_for_child(const wchar_t *path, DWORD access, DWORD disposition)
{
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       &inherited, disposition, 0, NULL);
}

static bool start_suspended(const char *const *arguments, const char *folder, const char *log,
                            PROCESS_INFORMATION *out)
{
    wchar_t program[WIDE_SIZE];
    wchar_t line[WIDE_SIZE];
    wchar_t wide_folder[WIDE_SIZE];
    wchar_t wide_log[WIDE_SIZE];
    if (!find_program(arguments[0], program) || !join_arguments(arguments, folder, line) ||
        !widen(folder, wide_folder) || !widen(log, wide_log)) {
        return false;
    }
    static SRWLOCK lock = SRWLOCK_INIT; /* Another thread's child would inherit these files too. */
    AcquireSRWLockExclusive(&lock);
    STARTUPINFOW streams = {.cb = sizeof streams, .dwFlags = STARTF_USESTDHANDLES};
    streams.hStdInput = open_for_child(L"NUL", GENERIC_READ, OPEN_EXISTING);
    streams.hStdOutput = streams.hStdError = open_for_child(wide_log, GENERIC_WRITE, CREATE_NEW);
    SetErrorMode(SEM_FAILCRITICALERRORS); /* Inherited: a missing DLL then opens no dialog. */
    const bool started =
        CreateProcessW(program, line, NULL, NULL, TRUE, CREATE_SUSPENDED | DETACHED_PROCESS, NULL,
                       wide_folder, &streams, out);
    CloseHandle(streams.hStdInput);
    CloseHandle(streams.hStdOutput);
    ReleaseSRWLockExclusive(&lock);
    return started;
}

/* The child, and what it starts, end when the job is closed, even by this program's death. */
static HANDLE put_in_job(HANDLE process)
{
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
    return job;
}

child_end child_run(const char *const *arguments, const char *folder, const char *log,
                    toon_cancel cancel)
{
    PROCESS_INFORMATION child;
    if (!start_suspended(arguments, folder, log, &child)) {
        return CHILD_MISSING;
    }
    HANDLE job = put_in_job(child.hProcess);
    ResumeThread(child.hThread);
    while (WaitForSingleObject(child.hProcess, POLL_MILLISECONDS) == WAIT_TIMEOUT) {
        if (cancel.requested(cancel.user)) {
            TerminateProcess(child.hProcess, STATUS_CONTROL_C_EXIT);
        }
    }
    DWORD code = 1;
    GetExitCodeProcess(child.hProcess, &code);
    CloseHandle(job);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    if (code == STATUS_DLL_NOT_FOUND) {
        return CHILD_MISSING;
    }
    const bool is_exception = code >> 28 == 0xC;
    return is_exception ? CHILD_CRASHED : code == 0 ? CHILD_SUCCEEDED : CHILD_FAILED;
}

const char child_folder_variable[] = "TMP";

bool child_make_folder(char *path, size_t room)
{
    static atomic_uint count;
    wchar_t wide[WIDE_SIZE];
    const DWORD length = GetTempPathW(MAX_PATH + 1, wide);
    if (length == 0 || length > MAX_PATH) {
        errno = ENAMETOOLONG;
        return false;
    }
    do {
        (void)swprintf(wide + length, WIDE_SIZE - length, L"toonrast-%lu-%u", GetCurrentProcessId(),
                       count++);
        if (narrow(wide, path, room) && _wmkdir(wide) == 0) {
            return true;
        }
    } while (GetLastError() == ERROR_ALREADY_EXISTS);
    return false;
}

FILE *child_open(const char *path, const char *mode)
{
    wchar_t wide[WIDE_SIZE];
    wchar_t wide_mode[WIDE_SIZE];
    /* N keeps it from another thread's child. */
    return widen(path, wide) && widen(mode, wide_mode) ? _wfopen(wide, wcscat(wide_mode, L"N"))
                                                       : NULL;
}

void child_remove_folder(const char *path)
{
    wchar_t wide[WIDE_SIZE];
    if (!widen(path, wide)) {
        return;
    }
    wchar_t *end = wide + wcslen(wide);
    wcscpy(end, L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE entries = FindFirstFileW(wide, &entry);
    for (bool more = entries != INVALID_HANDLE_VALUE; more; more = FindNextFileW(entries, &entry)) {
        wcscpy(end + 1, entry.cFileName);
        DeleteFileW(wide);
    }
    FindClose(entries);
    *end = L'\0';
    RemoveDirectoryW(wide);
}
