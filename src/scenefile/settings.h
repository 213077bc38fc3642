/* Turns a setting into a document, which is then read as a file is. */
#ifndef TOON_SCENEFILE_SETTINGS_H
#define TOON_SCENEFILE_SETTINGS_H

#include "scenefile/keys.h"

#include <toonrast/scene.h>

/* A setting as a document of its own: {"camera": {"yaw": "30"}}. */
typedef struct toon_parsed_setting {
    json_t *value;
    bool for_objects; /* It has an object's keys, not a scene's. */
    size_t object;    /* Which, or TOON_NO_INDEX for all. */
} toon_parsed_setting;

/* Release out->value with json_decref(). */
toon_status toon_parse_setting(const toon_setting *setting, toon_parsed_setting *out,
                               toon_error *err);

/* Says whether the first step of a key such as "camera.yaw" is in the table. */
bool toon_starts_with_key(const char *text, const toon_key *keys);

/* Returns how many steps of a key such as "lights[0].color" the setting's own key goes through. */
size_t toon_setting_nearness(const toon_parsed_setting *setting, const char *key);

#endif
