#include "io/json.h"

#include "base/error.h"
#include "io/system.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_PIECE = 1 << 16,
    MOST_PIECES = 16,
};

/* A comma between two members of the root, or two objects in one of its lists; or a root's brace.
 */
typedef struct cut_place {
    const char *at;
    toon_text list; /* From that list's key to its bracket; empty between members. */
} cut_place;

/* A document in pieces, each of which lies between two cuts. */
typedef struct pieces {
    cut_place cuts[MOST_PIECES + 1];
    json_t *parsed[MOST_PIECES];
    size_t count, least;
} pieces;

static void offer_cut(pieces *cut, const char *comma, toon_text list)
{
    if (cut->count < MOST_PIECES && (size_t)(comma - cut->cuts[cut->count - 1].at) >= cut->least) {
        cut->cuts[cut->count++] = (cut_place){comma, list};
    }
}

/* jansson parses by recursion, so the depth is checked before it starts. On the way, this adds up
 * the bytes in data URIs, and finds the cuts. */
static toon_status survey(const char *text, size_t size, size_t limit, size_t *embedded,
                          pieces *cut, toon_error *err)
{
    size_t depth = 0;
    size_t line = 1;
    size_t line_start = 0;
    bool in_string = false;
    bool in_data = false;
    toon_text list = {text + 1, NULL};
    for (size_t i = 0; i < size; i++) {
        const char c = text[i];
        if (in_string) {
            in_string = c != '"';
            *embedded += in_data ? 1U + (c == '\\' && i + 1 < size) : 0;
            i += c == '\\';
        } else if (c == '"') {
            in_string = true;
            in_data = toon_text_starts((toon_text){&text[i + 1], &text[size]}, "data:");
        } else if (c == ',' && depth == 1) {
            offer_cut(cut, &text[i], (toon_text){text, text});
            list = (toon_text){&text[i + 1], NULL};
        } else if (c == ',' && depth == 2 && list.end && text[i - 1] == '}') {
            offer_cut(cut, &text[i], list);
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
        } else if (c == '[' && depth == 2) {
            list.end = &text[i + 1];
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
 * force. */
size_t toon_json_dump(const json_t *value, char *text, size_t room, size_t flags)
{
    void *own;
    const size_t size =
        toon_system_enter_plain_locale(&own) ? json_dumpb(value, text, room, flags) : 0;
    toon_system_leave_plain_locale(own);
    return size;
}

static json_t *load(const char *text, size_t size, size_t flags, json_error_t *error)
{
    void *own;
    flags |= JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY;
    json_t *root =
        toon_system_enter_plain_locale(&own) ? json_loadb(text, size, flags, error) : NULL;
    toon_system_leave_plain_locale(own);
    return root;
}

/* A piece becomes an object of its own, in which a list that was cut starts or ends again. */
static void load_piece(void *context, size_t index, int worker)
{
    (void)worker;
    pieces *cut = context;
    const cut_place *from = &cut->cuts[index];
    const size_t head = (size_t)(from->list.end - from->list.at);
    const size_t body = (size_t)(from[1].at - from->at) - 1;
    char *text = malloc(head + body + 3); /* As jansson's own memory is. */
    if (text) {
        text[0] = '{';
        memcpy(text + 1, from->list.at, head);
        memcpy(text + 1 + head, from->at + 1, body);
        size_t size = 1 + head + body;
        if (from[1].list.end > from[1].list.at) {
            text[size++] = ']';
        }
        text[size++] = '}';
        /* A later member of the list's name must not pass for the rest of the list. */
        const bool leaves_list = head > 0 && from[1].list.at != from->list.at;
        cut->parsed[index] = load(text, size, leaves_list ? JSON_REJECT_DUPLICATES : 0, NULL);
    }
    free(text);
}

static bool join_piece(json_t *root, json_t *piece, cut_place from)
{
    void *first = json_object_iter(piece);
    if (first && from.list.end > from.list.at) {
        json_t *list = json_object_get(root, json_object_iter_key(first));
        json_t *rest = json_object_iter_value(first);
        if (json_array_size(rest) == 0 || json_array_extend(list, rest) != 0 ||
            json_object_iter_set(piece, first, list) != 0) {
            return false;
        }
    }
    return first && json_object_update(root, piece) == 0;
}

/* Returns NULL if that would gain nothing, or at any fault, which parsing the whole then words. */
static json_t *load_pieces(toon_loader *loader, pieces *cut, const char *end)
{
    while (end > cut->cuts[0].at && strchr(" \t\r\n", end[-1]) && end[-1] != '\0') {
        end--;
    }
    toon_pool *pool = NULL;
    if (cut->count < 2 || *cut->cuts[0].at != '{' || end[-1] != '}' ||
        toon_loader_pool(loader, &pool, NULL) != TOON_OK || toon_pool_thread_count(pool) == 1) {
        return NULL;
    }
    cut->cuts[cut->count] = (cut_place){end - 1, {end, end}};
    toon_pool_run(pool, cut->count, load_piece, cut);
    json_t *root = json_object();
    for (size_t i = 0; i < cut->count; i++) {
        if (!join_piece(root, cut->parsed[i], cut->cuts[i])) {
            json_decref(root);
            root = NULL;
        }
        json_decref(cut->parsed[i]);
    }
    return root;
}

/* `loader` may be NULL. */
static toon_status parse(toon_loader *loader, const void *text, size_t size,
                         const toon_limits *limits, size_t flags, json_t **out, toon_error *err)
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
    pieces cut = {
        .cuts = {{start, {start, start}}}, .count = 1, .least = LEAST_PIECE + size / MOST_PIECES};
    TOON_TRY(survey(start, size, limits->nesting, &embedded, &cut, err));
    TOON_TRY(check_size(size, embedded, limits, err));

    json_error_t error = {0};
    json_t *root = loader && embedded == 0 ? load_pieces(loader, &cut, start + size) : NULL;
    root = root ? root : load(start, size, flags, &error);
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

toon_status toon_json_parse(const void *text, size_t size, const toon_limits *limits, size_t flags,
                            json_t **out, toon_error *err)
{
    return parse(NULL, text, size, limits, flags, out, err);
}

toon_status toon_json_parse_on(toon_loader *loader, const void *text, size_t size, json_t **out,
                               toon_error *err)
{
    return parse(loader, text, size, &loader->desc.limits, 0, out, err);
}

static void empty_member(void *members, size_t index, int worker)
{
    (void)worker;
    json_array_clear(((json_t **)members)[index]);
}

void toon_json_release_on(const toon_loader *loader, json_t *root)
{
    json_t *lists[MOST_PIECES];
    size_t count = 0;
    for (void *at = json_object_iter(root); at && count < MOST_PIECES;
         at = json_object_iter_next(root, at)) {
        lists[count] = json_object_iter_value(at);
        count += json_is_array(lists[count]);
    }
    toon_pool_run(loader->pool, count, empty_member, (void *)lists);
    json_decref(root);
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
