/* The plainest filter: it changes no frame, and reports each that passes. */
#ifndef TOON_IMAGE_PROGRESS_H
#define TOON_IMAGE_PROGRESS_H

#include "image/frames.h"

typedef struct toon_progress_filter {
    toon_frames input;
    toon_progress progress;
} toon_progress_filter;

/* Returns the filtered list, which `filter` must outlast. */
toon_frames toon_report_frames(toon_progress_filter *filter);

#endif
