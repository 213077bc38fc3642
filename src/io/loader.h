/* What the readers of one load share: settings, budgets, threads and warnings. All of it is
 * for the loading thread only, except `allocator` and toon_loader_check_cancel(). */
#ifndef TOON_IO_LOADER_H
#define TOON_IO_LOADER_H

#include "base/error.h"
#include "base/pool.h"
#include "io/disk.h"

#include <toonrast/load.h>

/* The limits on a sum over the whole load. */
typedef enum toon_tally {
    TOON_TALLY_VERTICES,
    TOON_TALLY_TRIANGLES,
    TOON_TALLY_NODES,
    TOON_TALLY_DRAWS,
    TOON_TALLY_COUNT,
} toon_tally;

typedef struct toon_loader {
    toon_load_desc desc; /* With every limit filled in. A scene's reader may set color_space. */

    /* Take all memory from here, for results too: it counts against limits.memory_bytes during the
     * load, and stays valid afterwards for as long as any block from it is held. */
    toon_allocator allocator;

    struct toon_budget *budget;
    toon_pool *pool;
    toon_confinement confinement;
    size_t tallies[TOON_TALLY_COUNT];
    size_t warning_count;
    bool only_clips;      /* The model being read is a motion, so its images are left out. */
    size_t texture_bytes; /* In those made so far. */
    size_t bytes_ahead;   /* What a reader will still need once its textures are made. */
} toon_loader;

/* `desc` may be NULL. After a failure there is nothing to end. */
toon_status toon_loader_begin(toon_loader *loader, const toon_load_desc *desc, toon_error *err);

/* Takes the load's result and returns it, as TOON_ERROR_LIMIT if it was the budget that ran out. */
toon_status toon_loader_end(toon_loader *loader, toon_status status, toon_error *err);

/* The threads start at the first call, and belong to the loader. */
toon_status toon_loader_pool(toon_loader *loader, toon_pool **out, toon_error *err);

typedef toon_status toon_task_fn(void *context, size_t index, toon_error *err);

/* Runs tasks 0 to count - 1 on the loader's threads, polling for a cancel before each. It stops
 * early at a failure, and gives that of the lowest index whatever the thread count. */
toon_status toon_loader_run(toon_loader *loader, size_t count, toon_task_fn *task, void *context,
                            toon_error *err);

toon_status toon_loader_check_cancel(const toon_loader *loader, toon_error *err);

/* Reports a warning, which should start with its file. If the load is strict, it fails instead,
 * with `status`. */
toon_status toon_loader_warn(toon_loader *loader, toon_error *err, toon_status status,
                             const char *format, ...) TOON_PRINTF(4, 5);

/* Adds to a sum, and fails past its limit. Call it before the work that the count stands for. */
toon_status toon_loader_tally(toon_loader *loader, toon_tally tally, size_t count, toon_error *err);

/* The bytes that the budget has left. */
size_t toon_loader_room(const toon_loader *loader);

/* Fails at once if `count` * `size` more bytes would not fit in the budget. It reserves nothing. */
toon_status toon_loader_expect(const toon_loader *loader, size_t count, size_t size,
                               toon_error *err);

#endif
