/* For sched_getaffinity(), which knows the cores that a container or taskset leaves us. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "base/thread.h"

#include <sched.h>
#include <unistd.h>

int toon_threads_usable(int wanted)
{
    if (wanted > 0) {
        return wanted;
    }
#ifdef CPU_COUNT
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return CPU_COUNT(&cores);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

static void *enter(void *argument)
{
    const toon_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool toon_thread_start(toon_thread *thread)
{
    return pthread_create(&thread->handle, NULL, enter, thread) == 0;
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
