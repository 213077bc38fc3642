/* Stopping early, on a signal or at the time limit. Both cancel the library's work, so that it
 * unwinds and leaves no half-written file. stop/ has a file for each system. */
#ifndef TOON_CLI_STOP_H
#define TOON_CLI_STOP_H

#include <toonrast/base.h>

/* Starts to watch. A `timeout` of 0 seconds never comes. */
void stop_watch(double timeout);

toon_cancel stop_cancel(void);

/* If a signal asked for the stop, dies of it, which is how a shell knows to end its loop too. */
void stop_raise_signal(void);

#endif
