/* Parsing JSON with jansson, clear of its traps. */
#ifndef TOON_IO_JSON_H
#define TOON_IO_JSON_H

#include "base/text.h"
#include "io/loader.h"

#include <jansson.h>

/* Parses a document whose root is an object; release it with json_decref(). A byte-order mark and
 * NUL padding are skipped, and every number becomes a real. `limits` are a loader's. `flags` are
 * further ones of jansson's, such as JSON_REJECT_DUPLICATES. A message starts "line L, column C: "
 * and leaves the file's name to the caller. On failure *out is NULL. */
toon_status toon_json_parse(const void *text, size_t size, const toon_limits *limits, size_t flags,
                            json_t **out, toon_error *err);

/* The same, and json_decref(), with a large document's members shared among the loader's threads.
 */
toon_status toon_json_parse_on(toon_loader *loader, const void *text, size_t size, json_t **out,
                               toon_error *err);
void toon_json_release_on(const toon_loader *loader, json_t *root);

/* json_dumpb(), for any locale. */
size_t toon_json_dump(const json_t *value, char *text, size_t room, size_t flags);

/* Says whether a { comes first, after any white space and byte-order mark, in UTF-8 or UTF-16. */
bool toon_json_starts_object(toon_text text);

/* Returns "an object", "a list", "a string", "a number", "true", "false" or "null". */
const char *toon_json_kind(const json_t *value);

#endif
