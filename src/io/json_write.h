/* Writing JSON that holds a stranger's text. */
#ifndef TOON_IO_JSON_WRITE_H
#define TOON_IO_JSON_WRITE_H

#include <toonrast/output.h>

#include <jansson.h>

/* Returns a string in which each byte that is not UTF-8 is U+FFFD; NULL if memory runs out. */
json_t *toon_json_text(const char *text);

/* Replaces each byte that is not UTF-8 with a question mark. */
void toon_json_blot_strays(char *text, size_t size);

/* Writes a document and a newline, as jansson's `flags` say. Nothing in it acts on a terminal. */
toon_status toon_json_write(const json_t *document, size_t flags, const toon_allocator *allocator,
                            toon_output *output, toon_error *err);

#endif
