#define _XOPEN_SOURCE 700

#include "cli/stop.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

/* Work that is stuck in the system, such as a read from an idle pipe, never sees a cancel. */
enum {
    GRACE_SECONDS = 2
};

static atomic_int first_signal;

void stop_raise_signal(void)
{
    const int number = first_signal;
    if (number != 0 && number != SIGALRM) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

static void on_signal(int number)
{
    int none = 0;
    if (atomic_compare_exchange_strong(&first_signal, &none, number)) {
        alarm(GRACE_SECONDS);
    } else if (number == SIGALRM) {
        static const char message[] = "toonrast: timed out; allow more with --timeout\n";
        stop_raise_signal();
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        _exit(EXIT_FAILURE);
    }
}

static void catch_signal(int number)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void stop_watch(double timeout)
{
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
        struct sigaction inherited; /* What nohup ignores stays ignored. */
        if (sigaction(interrupts[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
            catch_signal(interrupts[i]);
        }
    }
    /* A closed pipe and a file past its size limit become errors of the write. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    catch_signal(SIGALRM);
    const long long microseconds = (long long)(timeout * 1e6 + 0.5);
    const struct itimerval timer = {.it_value = {.tv_sec = (time_t)(microseconds / 1000000),
                                                 .tv_usec = (suseconds_t)(microseconds % 1000000)}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

static bool is_requested(void *user)
{
    (void)user;
    return atomic_load_explicit(&first_signal, memory_order_relaxed) != 0;
}

toon_cancel stop_cancel(void)
{
    return (toon_cancel){.requested = is_requested};
}
