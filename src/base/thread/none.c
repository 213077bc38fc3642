/* A build without threads: there is nothing to start or wake. Locks are real, as an application's
 * job system may bring threads of its own. */
#include "base/thread.h"

int toon_threads_usable(int wanted)
{
    (void)wanted;
    return 1;
}

long toon_process_id(void)
{
    return 0;
}

bool toon_thread_start(toon_thread *thread)
{
    (void)thread;
    return false;
}

void toon_thread_join(const toon_thread *thread)
{
    (void)thread;
}

void toon_thread_yield(void)
{
}

void toon_monitor_init(toon_monitor *monitor)
{
    atomic_flag_clear(&monitor->held);
}

void toon_monitor_destroy(toon_monitor *monitor)
{
    (void)monitor;
}

void toon_monitor_enter(toon_monitor *monitor)
{
    while (atomic_flag_test_and_set(&monitor->held)) {
    }
}

void toon_monitor_leave(toon_monitor *monitor)
{
    atomic_flag_clear(&monitor->held);
}

void toon_monitor_wait(toon_monitor *monitor)
{
    (void)monitor;
}

void toon_monitor_wake_all(toon_monitor *monitor)
{
    (void)monitor;
}
