/* The text of a scene, as people type it. */
#ifndef TOON_SCENEFILE_SYNTAX_H
#define TOON_SCENEFILE_SYNTAX_H

#include "io/loader.h"

#include <jansson.h>

/* Like toon_json_parse(), but it also takes UTF-16, comments and a comma before a closing bracket,
 * and refuses a key that comes twice. */
toon_status toon_parse_scene_text(const toon_loader *loader, const uint8_t *data, size_t size,
                                  json_t **out, toon_error *err);

#endif
