#include "bindings/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

/* Each value of these adds to the others. They may follow "objects.N.". */
static bool is_list(const char *key)
{
    static const char *const lists[] = {"hide",           "only",       "attach",
                                        "animation.file", "sheet.clip", "sheet.no_loop"};
    bool any = false;
    for (size_t i = 0; i < TOON_COUNT_OF(lists); i++) {
        any = any || toon_text_ends_in(toon_text_of(key), lists[i]);
    }
    return any;
}

/* Takes a key out of the first `count` items. NULL is every key. */
static void drop(const toon_allocator *allocator, toon_setting_list *list, const char *key,
                 size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (i < count && (!key || strcmp(list->items[i].key, key) == 0)) {
            toon_free(allocator, list->blocks[i]);
        } else {
            list->items[kept] = list->items[i];
            list->blocks[kept++] = list->blocks[i];
        }
    }
    list->count = kept;
}

static toon_status append(const toon_allocator *allocator, toon_setting_list *list, const char *key,
                          const char *value, toon_error *err)
{
    const size_t key_size = strlen(key) + 1;
    char *block = toon_alloc(allocator, key_size + strlen(value) + 1, 1);
    if (!block || !TOON_RESERVE(allocator, list->items, list->count + 1) ||
        !toon_reserve(allocator, (void *)&list->blocks, list->count + 1, sizeof block)) {
        toon_free(allocator, block);
        return toon_fail_memory(err);
    }
    list->items[list->count] = (toon_setting){memcpy(block, key, key_size),
                                              memcpy(block + key_size, value, strlen(value) + 1)};
    list->blocks[list->count++] = block;
    return TOON_OK;
}

static toon_status check_option(const toon_setting *setting, toon_error *err)
{
    toon_options trial = {0};
    const toon_status status = toon_options_read(&trial, setting, err);
    toon_options_clear(&trial);
    return status;
}

static toon_status read_options(toon_settings *settings, toon_error *err)
{
    toon_options_clear(&settings->options);
    for (size_t i = 0; i < settings->own.count; i++) {
        TOON_TRY(toon_options_read(&settings->options, &settings->own.items[i], err));
    }
    return TOON_OK;
}

toon_status toon_settings_set(toon_settings *settings, const char *key, const char *value,
                              toon_error *err)
{
    if (!key) {
        toon_settings_clear(settings);
        return TOON_OK;
    }
    const bool own = toon_is_option(key);
    toon_setting_list *list = own ? &settings->own : &settings->scene;
    const size_t earlier = list->count;
    if (value) {
        TOON_TRY(own ? check_option(&(toon_setting){key, value}, err) : TOON_OK);
        TOON_TRY(append(&settings->allocator, list, key, value, err));
    }
    drop(&settings->allocator, list, key, value && is_list(key) ? 0 : earlier);
    return own ? read_options(settings, err) : TOON_OK;
}

const char *toon_settings_value(const toon_settings *settings, const char *key)
{
    const char *value = NULL;
    for (size_t i = 0; i < settings->scene.count; i++) {
        const toon_setting *item = &settings->scene.items[i];
        value = strcmp(item->key, key) == 0 ? item->value : value;
    }
    return value;
}

static void clear_list(const toon_allocator *allocator, toon_setting_list *list)
{
    drop(allocator, list, NULL, list->count);
    toon_free(allocator, list->items);
    toon_free(allocator, (void *)list->blocks);
    *list = (toon_setting_list){0};
}

void toon_settings_clear(toon_settings *settings)
{
    clear_list(&settings->allocator, &settings->scene);
    clear_list(&settings->allocator, &settings->own);
    toon_options_clear(&settings->options);
}
