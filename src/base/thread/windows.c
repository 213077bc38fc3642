#include "base/thread.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

int toon_threads_usable(int wanted)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return wanted > 0 ? wanted : (int)system.dwNumberOfProcessors;
}

long toon_process_id(void)
{
    return (long)GetCurrentProcessId();
}

static DWORD WINAPI enter(void *argument)
{
    const toon_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool toon_thread_start(toon_thread *thread)
{
    thread->handle = CreateThread(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void toon_thread_join(const toon_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void toon_thread_yield(void)
{
    SwitchToThread();
}

void toon_monitor_init(toon_monitor *monitor)
{
    *monitor = (toon_monitor){0};
}

void toon_monitor_destroy(toon_monitor *monitor)
{
    (void)monitor; /* Neither part holds a resource. */
}

void toon_monitor_enter(toon_monitor *monitor)
{
    AcquireSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void toon_monitor_leave(toon_monitor *monitor)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void toon_monitor_wait(toon_monitor *monitor)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->changed, (SRWLOCK *)&monitor->lock,
                              INFINITE, 0);
}

void toon_monitor_wake_all(toon_monitor *monitor)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
}
