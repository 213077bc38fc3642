/* A context's settings: the scene's keys, which go to each load, and its own. */
#ifndef TOON_BINDINGS_SETTINGS_H
#define TOON_BINDINGS_SETTINGS_H

#include "bindings/options.h"

typedef struct toon_setting_list {
    toon_setting *items;
    char **blocks; /* Each holds an item's key and value. */
    size_t count;
} toon_setting_list;

/* Starts as zero. */
typedef struct toon_settings {
    toon_allocator allocator;
    toon_setting_list scene, own;
    toon_options options; /* What `own` comes to. */
} toon_settings;

/* As toon_context_set() describes. A value that is refused changes nothing. */
toon_status toon_settings_set(toon_settings *settings, const char *key, const char *value,
                              toon_error *err);

/* Returns the value of a scene key, or NULL. */
const char *toon_settings_value(const toon_settings *settings, const char *key);

void toon_settings_clear(toon_settings *settings);

#endif
