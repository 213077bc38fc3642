#define _POSIX_C_SOURCE 200809L

#include "io/json.h"

#include "base/error.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

/* jansson parses by recursion, so the depth is checked before it starts. On the way, this adds up
 * the bytes in data URIs. */
static toon_status survey(const char *text, size_t size, size_t limit, size_t *embedded,
                          toon_error *err)
{
    size_t depth = 0;
    size_t line = 1;
    size_t line_start = 0;
    bool in_string = false;
    bool in_data = false;
    for (size_t i = 0; i < size; i++) {
        const char c = text[i];
        if (in_string) {
            in_string = c != '"';
            *embedded += in_data ? 1U + (c == '\\' && i + 1 < size) : 0;
            i += c == '\\';
        } else if (c == '"') {
            in_string = true;
            in_data = toon_text_starts((toon_text){&text[i + 1], &text[size]}, "data:");
        } else if (c == '\n') {
            line++;
            line_start = i + 1;
        } else if (c == ']' || c == '}') {
            depth -= depth > 0;
        } else if ((c == '[' || c == '{') && ++depth > limit) {
            return toon_fail(err, TOON_ERROR_LIMIT,
                             "line %zu, column %zu: the JSON nests deeper than the limit of %zu "
                             "levels; flatten it, or raise limits.nesting",
                             line, i - line_start + 1, limit);
        }
    }
    return TOON_OK;
}

/* jansson holds a string twice at most, where other text can take 80 times its size. */
static toon_status check_size(size_t size, size_t embedded, const toon_limits *limits,
                              toon_error *err)
{
    if (size - embedded > limits->json_bytes) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "its %zu bytes of JSON are past the limit of %zu; simplify the file, or "
                         "raise limits.json_bytes",
                         size - embedded, limits->json_bytes);
    }
    if (embedded > limits->memory_bytes / 3) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "its %zu bytes of embedded data take too much memory to unpack; save it "
                         "as a .glb, or raise limits.memory_bytes",
                         embedded);
    }
    return TOON_OK;
}

static toon_status explain(const json_error_t *error, toon_error *err)
{
    const enum json_error_code code = json_error_code(error);
    if (code == json_error_out_of_memory || error->text[0] == '\0') {
        return toon_fail_memory(err);
    }
    const char *remedy = "correct the JSON there";
    if (code == json_error_invalid_utf8) {
        remedy = "save the file as UTF-8";
    } else if (code == json_error_premature_end_of_input) {
        remedy = "the JSON is cut short, or a bracket or quote is not closed";
    }
    return toon_fail(err, TOON_ERROR_FORMAT, "line %d, column %d: %s; %s", error->line,
                     error->column, error->text, remedy);
}

/* Under a decimal point of several bytes, jansson aborts as it reads and garbles what it writes. It
 * also aborts when threads with different points parse at once, so any other locale is left in
 * force. *own is what to give to leave_plain_locale(). */
static bool enter_plain_locale(locale_t *own)
{
    *own = (locale_t)0;
    if (strlen(nl_langinfo(RADIXCHAR)) == 1) {
        return true;
    }
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    *own = plain ? uselocale(plain) : plain;
    return plain != (locale_t)0;
}

static void leave_plain_locale(locale_t own)
{
    if (own) {
        freelocale(uselocale(own));
    }
}

size_t toon_json_dump(const json_t *value, char *text, size_t room, size_t flags)
{
    locale_t own;
    const size_t size = enter_plain_locale(&own) ? json_dumpb(value, text, room, flags) : 0;
    leave_plain_locale(own);
    return size;
}

toon_status toon_json_parse(const void *text, size_t size, const toon_limits *limits, size_t flags,
                            json_t **out, toon_error *err)
{
    *out = NULL;
    const char *start = size ? text : "";
    if (toon_text_is_utf16((toon_text){start, start + size})) {
        return toon_fail(err, TOON_ERROR_FORMAT, "the JSON is UTF-16; save the file as UTF-8");
    }
    if (size >= 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0) {
        start += 3;
        size -= 3;
    }
    while (size > 0 && start[size - 1] == '\0') {
        size--;
    }
    size_t embedded = 0;
    TOON_TRY(survey(start, size, limits->nesting, &embedded, err));
    TOON_TRY(check_size(size, embedded, limits, err));

    json_error_t error = {0};
    flags |= JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY;
    locale_t own;
    json_t *root = enter_plain_locale(&own) ? json_loadb(start, size, flags, &error) : NULL;
    leave_plain_locale(own);
    if (!root) {
        return explain(&error, err);
    }
    if (!json_is_object(root)) {
        toon_error_set(err, TOON_ERROR_FORMAT,
                       "line 1, column 1: the JSON is %s, but must be an object in { }",
                       toon_json_kind(root));
        json_decref(root);
        return TOON_ERROR_FORMAT;
    }
    *out = root;
    return TOON_OK;
}

bool toon_json_starts_object(toon_text text)
{
    while (text.at < text.end && ((uint8_t)*text.at <= ' ' || (uint8_t)*text.at >= 0x80)) {
        text.at++;
    }
    return toon_text_starts(text, "{");
}

const char *toon_json_kind(const json_t *value)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return kinds[value ? json_typeof(value) : JSON_NULL];
}
