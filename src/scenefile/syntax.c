#include "scenefile/syntax.h"

#include "base/memory.h"
#include "base/text.h"
#include "io/json.h"

#include <float.h>
#include <math.h>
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

bool toon_is_word(const char *text, const char *word)
{
    text += strspn(text, " \t");
    for (; *word; text++, word++) {
        const int letter = *text == '-' ? '_' : toon_lower_case(*text);
        if (letter != *word) {
            return false;
        }
    }
    return text[strspn(text, " \t")] == '\0';
}

bool toon_means_off(const json_t *value)
{
    const char *text = json_string_value(value);
    if (text) {
        return toon_is_word(text, "false") || toon_is_word(text, "off") ||
               toon_is_word(text, "no") || toon_is_word(text, "none") || toon_is_word(text, "null");
    }
    return json_is_false(value) || json_is_null(value);
}

bool toon_means_on(const json_t *value)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    return json_is_true(value) || toon_is_word(text, "true") || toon_is_word(text, "on") ||
           toon_is_word(text, "yes");
}

bool toon_parse_index(const char *text, size_t *out)
{
    const size_t length = strspn(text, "0123456789");
    if (length == 0 || length > 9 || text[length] != '\0') {
        return false;
    }
    *out = 0;
    for (size_t i = 0; i < length; i++) {
        *out = *out * 10 + (size_t)(text[i] - '0');
    }
    return true;
}

static bool narrow(double number, float *out)
{
    const bool fits = fabs(number) <= FLT_MAX;
    *out = fits ? (float)number : 0;
    return fits;
}

/* One comma or "x" may stand between two numbers, and brackets round them all. */
static size_t parse_number_text(const char *text, float *out, size_t most)
{
    const char *end = text + strlen(text);
    const char *at = text + strspn(text, " \t[(");
    for (size_t count = 0; count < most; count++) {
        double number = 0;
        const char *after = toon_text_decimal((toon_text){at, end}, false, &number);
        if (!after || !narrow(number, &out[count])) {
            return 0;
        }
        if (after + strspn(after, " \t])") == end) {
            return count + 1;
        }
        at = after + strspn(after, " \t");
        at += *at == ',' || *at == 'x' || *at == 'X';
        at += strspn(at, " \t");
        if (at == after) {
            return 0;
        }
    }
    return 0;
}

static size_t parse_scalar(const json_t *value, float *out, size_t most)
{
    if (json_is_string(value)) {
        return parse_number_text(json_string_value(value), out, most);
    }
    return json_is_number(value) && narrow(json_number_value(value), out);
}

size_t toon_parse_numbers(const json_t *value, float *out, size_t most)
{
    if (!json_is_array(value)) {
        return parse_scalar(value, out, most);
    }
    const size_t count = json_array_size(value);
    for (size_t i = 0; i < count; i++) {
        if (i == most || parse_scalar(json_array_get(value, i), &out[i], 1) != 1) {
            return 0;
        }
    }
    return count;
}

bool toon_parse_number(const json_t *value, float *out)
{
    return parse_scalar(value, out, 1) == 1;
}
