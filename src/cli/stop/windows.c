#include "cli/stop.h"

#include "cli/system/windows.h"
#include "cli/text.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Work that is stuck in the system, such as a write to a full pipe, never sees a cancel. */
enum {
    GRACE_MILLISECONDS = 2000
};

static atomic_bool interrupted, timed_out;

static void leave(UINT code)
{
    restore_console();
    TerminateProcess(GetCurrentProcess(), code);
}

void stop_raise_signal(void)
{
    if (interrupted) {
        leave(STATUS_CONTROL_C_EXIT);
    }
}

/* It has a thread of its own. If the window is closing, the process ends when this returns. */
static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    interrupted = true;
    Sleep(GRACE_MILLISECONDS);
    stop_raise_signal();
    return TRUE;
}

static DWORD WINAPI wait_for_timeout(void *milliseconds)
{
    Sleep((DWORD)(uintptr_t)milliseconds);
    timed_out = true;
    Sleep(GRACE_MILLISECONDS);
    complain("timed out; allow more with --timeout");
    leave(EXIT_FAILURE);
    return 0;
}

void stop_watch(double timeout)
{
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    const double milliseconds = timeout * 1e3 + 0.5;
    if (timeout > 0 && milliseconds < INFINITE) {
        CloseHandle(
            CreateThread(NULL, 0, wait_for_timeout, (void *)(uintptr_t)milliseconds, 0, NULL));
    }
}

static bool is_requested(void *user)
{
    (void)user;
    return interrupted || timed_out;
}

toon_cancel stop_cancel(void)
{
    return (toon_cancel){.requested = is_requested};
}
