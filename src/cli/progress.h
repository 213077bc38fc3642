/* The progress bar that long jobs show on a terminal. */
#ifndef TOON_CLI_PROGRESS_H
#define TOON_CLI_PROGRESS_H

#include <toonrast/animation.h>

typedef struct progress_bar {
    double started, drawn; /* By the clock; `drawn` is 0 until the bar shows. */
} progress_bar;

/* Returns the callback that draws `bar`, or none if `quiet` or standard error is no terminal. */
toon_progress progress_start(progress_bar *bar, bool quiet);

/* Wipes the bar, so that the prompt or a message gets a clean line. */
void progress_end(const progress_bar *bar);

#endif
