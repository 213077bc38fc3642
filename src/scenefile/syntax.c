#include "scenefile/syntax.h"

#include "base/memory.h"
#include "base/text.h"
#include "io/json.h"

#include <string.h>

/* Returns the end of the comment at `at`, or `at` if none starts there. */
static char *comment_end(char *at)
{
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\r\n");
    }
    char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : at;
}

static char *string_end(char *at)
{
    for (at++; *at && *at != '"'; at++) {
        at += at[0] == '\\' && at[1];
    }
    return *at ? at + 1 : at;
}

/* Turns comments and last commas into spaces, so that a message's line and column stay true. It
 * stops at a slash that starts no comment, where the parser will too. */
static void blank_extras(char *at)
{
    char *last = NULL; /* The start of the last token, and the one before it. */
    char *before = NULL;
    while (*(at += strspn(at, " \t\r\n"))) {
        if (*at == '/') {
            const char *end = comment_end(at);
            if (end == at) {
                return;
            }
            for (; at < end; at++) {
                *at = *at == '\n' ? '\n' : ' ';
            }
            continue;
        }
        if ((*at == '}' || *at == ']') && before && *last == ',' && !strchr("[{,", *before)) {
            *last = ' ';
        }
        before = last;
        last = at;
        at = *at == '"' ? string_end(at) : at + 1;
    }
}

toon_status toon_parse_scene_text(const toon_loader *loader, const uint8_t *data, size_t size,
                                  json_t **out, toon_error *err)
{
    const toon_limits *limits = &loader->desc.limits;
    if (size > limits->json_bytes) {
        return toon_json_parse(data, size, limits, 0, out, err); /* It words the refusal. */
    }
    if (size == 0) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "the file is empty; a scene is {\"objects\": [{\"model\": \"cat.glb\"}]}");
    }
    toon_text text;
    char *decoded = NULL;
    TOON_TRY(toon_text_decode(&loader->allocator, data, size, &text, &decoded, err));
    char *copy = toon_text_copy(&loader->allocator, text);
    toon_free(&loader->allocator, decoded);
    if (!copy) {
        return toon_fail_memory(err);
    }
    blank_extras(copy);
    const toon_status status =
        toon_json_parse(copy, toon_text_size(text), limits, JSON_REJECT_DUPLICATES, out, err);
    toon_free(&loader->allocator, copy);
    return status;
}
