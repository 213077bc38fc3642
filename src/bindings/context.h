/* The calls for bindings. context.c keeps a scene in step with the files and the settings, and
 * commands.c makes things of it. */
#ifndef TOON_BINDINGS_CONTEXT_H
#define TOON_BINDINGS_CONTEXT_H

#include "bindings/settings.h"
#include "io/shelf.h"
#include "scenefile/stock.h"

#include <toonrast/context.h>

#include <stdatomic.h>

struct toon_context {
    toon_allocator allocator;
    toon_settings settings;
    toon_shelf files, outputs;
    bool from_memory; /* Files were given, so the disk is not read. */
    char *path;       /* Of the model or the scene; NULL before a load. */

    toon_scene *scene;
    bool stale;                /* It is no longer what the files and the settings say. */
    toon_warning_log warnings; /* Its load's. */
    toon_shelf read; /* The names of the files that it read, which no output may replace. */
    double seconds;  /* The time asked for, */
    double posed;    /* and the one that the scene shows. */

    toon_stock stock;
    toon_load_desc stocked_with; /* The options that it was filled under. */
    bool files_changed;          /* Since then. */

    toon_renderer *renderer;
    toon_renderer_desc renderer_desc;
    uint8_t *pixels;
    toon_shelf description;

    toon_error error;
    atomic_bool cancelled;
    _Atomic float progress;
    toon_progress watcher; /* For a host that has no second thread to poll from. */
};

/* Starts a call that can fail: forgets the last one's error and progress. */
toon_status toon_context_begin(toon_context *context);

/* Makes the scene and the renderer those that the settings ask for. `size`, which may be NULL, is
 * for when they give none. */
toon_status toon_context_prepare(toon_context *context, const char *size);

toon_cancel toon_context_canceller(toon_context *context);

#endif
