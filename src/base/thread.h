/* The little that the pool needs from the platform: POSIX threads, Windows threads, or none. */
#ifndef TOON_BASE_THREAD_H
#define TOON_BASE_THREAD_H

#include <stdbool.h>

#if defined(TOON_NO_THREADS)
#include <stdatomic.h>
typedef struct toon_monitor {
    atomic_flag held;
} toon_monitor;
typedef char toon_thread_handle;
#elif defined(_WIN32)
/* Each is one pointer. windows.h is kept out, as it takes names such as `near` for macros. */
typedef struct toon_monitor {
    void *lock, *changed;
} toon_monitor;
typedef void *toon_thread_handle;
#else
#include <pthread.h>
typedef struct toon_monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} toon_monitor;
typedef pthread_t toon_thread_handle;
#endif

typedef struct toon_thread {
    void (*run)(void *context);
    void *context;
    toon_thread_handle handle;
} toon_thread;

/* How many threads to use when `wanted` are asked for; 0 asks for one per core that it may use. */
int toon_threads_usable(int wanted);

/* It changes in the child of a fork(). */
long toon_process_id(void);

/* `thread` has its run and context set, and stays where it is until it is joined. */
bool toon_thread_start(toon_thread *thread);
void toon_thread_join(const toon_thread *thread);

/* Lets another thread have the core, if one wants it. */
void toon_thread_yield(void);

/* A monitor is a lock with one condition. */
void toon_monitor_init(toon_monitor *monitor);
void toon_monitor_destroy(toon_monitor *monitor);
void toon_monitor_enter(toon_monitor *monitor);
void toon_monitor_leave(toon_monitor *monitor);
void toon_monitor_wait(toon_monitor *monitor);
void toon_monitor_wake_all(toon_monitor *monitor);

#endif
