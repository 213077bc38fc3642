/* What a scene's loads have made of its files, kept so that loading it with other settings decodes
 * nothing again. */
#ifndef TOON_SCENEFILE_STOCK_H
#define TOON_SCENEFILE_STOCK_H

#include "io/loader.h"
#include "scene/scene.h"

/* Warnings, each ending in a newline. Starts as zero, and `text` is NULL while there are none. */
typedef struct toon_warning_log {
    toon_allocator allocator;
    char *text;
} toon_warning_log;

/* Appends to a toon_warning_log, as toon_warnings.report. */
void toon_warning_log_add(void *lines, const char *message);

typedef struct toon_stocked {
    toon_asset asset; /* It has no path. */
    char *path;
    int recipe; /* All else that decided what came of the file. */
    toon_warning_log warnings;
    bool used; /* By the latest load. */
} toon_stocked;

/* Starts as zero. It must outlast the scenes that are loaded with it, and be cleared when the files
 * or the load's limits change. */
typedef struct toon_stock {
    toon_allocator allocator;
    toon_stocked *items;
    size_t count;
} toon_stock;

typedef toon_status toon_make_fn(void *context, toon_asset *out, toon_error *err);

/* Lends the asset of that path and recipe, which `make` is called for if there is none. Either way
 * the loader hears of its warnings. */
toon_status toon_stock_lend(toon_stock *stock, toon_loader *loader, int recipe, toon_make_fn *make,
                            void *context, toon_asset *asset, toon_error *err);

/* Drops what has not been lent since the last sweep. */
void toon_stock_sweep(toon_stock *stock);

void toon_stock_clear(toon_stock *stock);

/* load.c: toon_scene_load(), with a stock. */
toon_status toon_scene_load_stocked(const char *path, const toon_scene_desc *desc,
                                    toon_stock *stock, toon_scene **out, toon_error *err);

#endif
