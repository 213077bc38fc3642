#include "scenefile/stock.h"

#include "base/memory.h"
#include "base/text.h"

void toon_warning_log_add(void *lines, const char *message)
{
    toon_warning_log *to = lines;
    const size_t used = to->text ? strlen(to->text) : 0;
    const size_t length = strlen(message);
    if (TOON_RESERVE(&to->allocator, to->text, used + length + 2)) {
        memcpy(to->text + used, message, length + 1);
        memcpy(to->text + used + length, "\n", 2);
    }
}

static void release(const toon_stock *stock, const toon_stocked *item)
{
    toon_asset_destroy(&item->asset);
    toon_free(&stock->allocator, item->path);
    toon_free(&stock->allocator, item->warnings.text);
}

static toon_stocked *find(const toon_stock *stock, const char *path, int recipe)
{
    for (size_t i = 0; i < stock->count; i++) {
        if (stock->items[i].recipe == recipe && strcmp(stock->items[i].path, path) == 0) {
            return &stock->items[i];
        }
    }
    return NULL;
}

static toon_status repeat_warnings(toon_loader *loader, const char *text, toon_error *err)
{
    for (; text && *text; text = strchr(text, '\n') + 1) {
        TOON_TRY(toon_loader_warn(loader, err, TOON_ERROR_FORMAT, "%.*s", (int)strcspn(text, "\n"),
                                  text));
    }
    return TOON_OK;
}

static toon_status add(toon_stock *stock, toon_loader *loader, toon_stocked item,
                       toon_make_fn *make, void *context, toon_error *err)
{
    const toon_warnings listener = loader->desc.warnings;
    const size_t warning_count = loader->warning_count;
    loader->desc.warnings = (toon_warnings){toon_warning_log_add, &item.warnings};
    const toon_status status =
        item.path && TOON_RESERVE(&stock->allocator, stock->items, stock->count + 1)
            ? make(context, &item.asset, err)
            : toon_fail_memory(err);
    loader->desc.warnings = listener;
    loader->warning_count = warning_count;
    if (status == TOON_OK) {
        stock->items[stock->count++] = item;
    } else {
        repeat_warnings(loader, item.warnings.text, NULL);
        release(stock, &item);
    }
    return status;
}

toon_status toon_stock_lend(toon_stock *stock, toon_loader *loader, int recipe, toon_make_fn *make,
                            void *context, toon_asset *asset, toon_error *err)
{
    const char *path = asset->path;
    toon_stocked *item = find(stock, path, recipe);
    if (!item) {
        const toon_stocked empty = {.path = toon_text_copy(&stock->allocator, toon_text_of(path)),
                                    .recipe = recipe,
                                    .warnings.allocator = stock->allocator};
        TOON_TRY(add(stock, loader, empty, make, context, err));
        item = &stock->items[stock->count - 1];
    }
    item->used = true;
    *asset = item->asset;
    asset->path = path;
    asset->borrowed = true;
    return repeat_warnings(loader, item->warnings.text, err);
}

void toon_stock_sweep(toon_stock *stock)
{
    size_t kept = 0;
    for (size_t i = 0; i < stock->count; i++) {
        if (stock->items[i].used) {
            stock->items[i].used = false;
            stock->items[kept++] = stock->items[i];
        } else {
            release(stock, &stock->items[i]);
        }
    }
    stock->count = kept;
}

void toon_stock_clear(toon_stock *stock)
{
    for (size_t i = 0; i < stock->count; i++) {
        release(stock, &stock->items[i]);
    }
    toon_free(&stock->allocator, stock->items);
    *stock = (toon_stock){.allocator = stock->allocator};
}
