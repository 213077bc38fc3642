/* The text of a scene, as people type it. */
#ifndef TOON_SCENEFILE_SYNTAX_H
#define TOON_SCENEFILE_SYNTAX_H

#include "io/loader.h"

#include <jansson.h>

/* Like toon_json_parse(), but it also takes UTF-16, comments and a comma before a closing bracket,
 * and refuses a key that comes twice. */
toon_status toon_parse_scene_text(const toon_loader *loader, const uint8_t *data, size_t size,
                                  json_t **out, toon_error *err);

/* Says whether the value is `false`, null or a word for them, which turns a part off. */
bool toon_means_off(const json_t *value);

/* Says whether it is `true` or a word for that. */
bool toon_means_on(const json_t *value);

/* Says whether text is `word`, apart from letter case, "-" for "_", and spaces round it. */
bool toon_is_word(const char *text, const char *word);

/* Says whether text is an index in digits. */
bool toon_parse_index(const char *text, size_t *out);

/* Says whether the value is one number, which may be in quotes. */
bool toon_parse_number(const json_t *value, float *out);

/* Reads up to `most` numbers from a number, a list, or text such as "1, 2" or "3x4". Returns how
 * many there were, or 0 if it is none of those, or has too many. */
size_t toon_parse_numbers(const json_t *value, float *out, size_t most);

#endif
