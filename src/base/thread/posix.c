/* For sched_getaffinity(), which knows the cores that a container or taskset leaves us. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "base/thread.h"
#include "base/thread/quota.h"

#include <sched.h>
#include <signal.h>
#include <unistd.h>

static int core_count(void)
{
#if defined(__linux__)
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return CPU_COUNT(&cores);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

int toon_threads_usable(int wanted)
{
    return wanted > 0 ? wanted : toon_cores_within_quota(core_count(), "");
}

long toon_process_id(void)
{
    return getpid();
}

static void *enter(void *argument)
{
    const toon_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

/* A thread starts with its maker's mask. It takes only the signals that its own faults raise, so
 * that the application's land on the application's threads. */
bool toon_thread_start(toon_thread *thread)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        sigdelset(&blocked, faults[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool started = pthread_create(&thread->handle, NULL, enter, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void toon_thread_join(const toon_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

void toon_thread_yield(void)
{
    sched_yield();
}

void toon_monitor_init(toon_monitor *monitor)
{
    *monitor = (toon_monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

void toon_monitor_destroy(toon_monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

void toon_monitor_enter(toon_monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

void toon_monitor_leave(toon_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

void toon_monitor_wait(toon_monitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

void toon_monitor_wake_all(toon_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}
