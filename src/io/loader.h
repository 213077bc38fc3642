/* What the readers of one load share: settings, budgets, threads, files and images. All of it is
 * for the loading thread only, except `allocator` and toon_loader_check_cancel(). */
#ifndef TOON_IO_LOADER_H
#define TOON_IO_LOADER_H

#include "base/error.h"
#include "base/pool.h"

#include <toonrast/load.h>

#include <string.h>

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
    char *confine; /* Absolute, with links resolved. */
    size_t tallies[TOON_TALLY_COUNT];
    size_t warning_count;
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

/* Fails at once if `count` * `size` more bytes would not fit in the budget. It reserves nothing. */
toon_status toon_loader_expect(const toon_loader *loader, size_t count, size_t size,
                               toon_error *err);

/* The mips for a colour map, from a format that is drawn in linear space by default, or not. */
toon_mips toon_loader_color_mips(const toon_loader *loader, bool linear_by_default);

/* As toon_error_at(), for a path that may be NULL or, after a strict warning, there already. */
static inline toon_status toon_error_in(toon_error *err, toon_status status, const char *path)
{
    const bool named = status != TOON_OK && err && path &&
                       strncmp(err->message, path, strlen(path)) == 0 &&
                       err->message[strlen(path)] == ':';
    if (path && !named) {
        toon_error_at(err, status, "%.500s", path);
    }
    return status;
}

/* A file's content, which has no terminator. Zero is no file. */
typedef struct toon_file {
    const uint8_t *data;
    size_t size;
    char *path;     /* Where it was found. */
    uint8_t *block; /* `data`, if it was read from disk. */
    bool lent;      /* `data` came from desc.files. */
} toon_file;

/* Reads the file at exactly `path`, which the caller gave. Messages start with the path. */
toon_status toon_loader_read(toon_loader *loader, const char *path, toon_file *out,
                             toon_error *err);

/* Reads a file that the one at `referrer` names, forgiving backslashes, letter case and folders of
 * another machine. `name` has no URI escapes left. `referrer` is NULL for bytes from nowhere.
 * TOON_ERROR_FILE means that it is missing, unreadable, a URL or outside `confine`. Messages start
 * with the name. */
toon_status toon_loader_find(toon_loader *loader, const char *referrer, const char *name,
                             toon_file *out, toon_error *err);

/* Releases a file and zeroes it; a zero one is ignored. */
void toon_loader_release(const toon_loader *loader, toon_file *file);

/* Which alphas an image has. */
typedef enum toon_coverage {
    TOON_COVERAGE_OPAQUE,      /* All are 255. */
    TOON_COVERAGE_CUTOUT,      /* Most of the others are 0, as round a leaf. */
    TOON_COVERAGE_TRANSLUCENT, /* Many lie in between. */
} toon_coverage;

/* One texture to make. Zero-initialise, then set what you need. */
typedef struct toon_texture_job {
    const char *name;    /* The file for toon_loader_find(); with `data`, a label for messages. */
    const uint8_t *data; /* The encoded image, if it is already in memory. */
    size_t size;
    const char *referrer;   /* The file that names it, if that is not the batch's. */
    const char *alpha_name; /* An image file whose alpha, or else grey, replaces the alpha. */
    toon_mips mips;
    bool required; /* A missing or broken image is an error, not a warning. */
    bool inspect;  /* Fill in `coverage` and `holds_normals`. */

    toon_texture *texture; /* The result, the caller's to destroy; NULL after a warning. */
    toon_coverage coverage;
    bool holds_normals; /* It has the colours of a tangent-space normal map. */
} toon_texture_job;

/* Decodes the images that the file at `referrer` uses, and builds their mips, in parallel. Sizes
 * are checked against the limits before any is decoded. On failure every texture is NULL. Warnings
 * start with `referrer`; errors start with the job's name. */
toon_status toon_loader_make_textures(toon_loader *loader, const char *referrer,
                                      toon_texture_job *jobs, size_t count, toon_error *err);

/* Says whether the bytes are glTF, GLB or VRM, as far as their start shows. */
bool toon_is_gltf(const uint8_t *data, size_t size);

/* Reads a model in any format; `path` may be NULL. Messages start with the path. */
toon_status toon_loader_read_model(toon_loader *loader, const char *path, const uint8_t *data,
                                   size_t size, toon_model **out, toon_error *err);

#endif
