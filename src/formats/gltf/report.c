/* Failures, warnings and the memory that may run out. */
#include "formats/gltf/fields.h"

#include <stdio.h>

typedef struct place {
    char text[400];
} place;

bool toon_gltf_check(toon_gltf *g, toon_status status)
{
    if (status != TOON_OK && toon_gltf_ok(g)) {
        g->status = status;
        g->err = NULL;
    }
    return toon_gltf_ok(g);
}

/* Says whether `wanted` lies within `value`, and if so puts the way there in front of `way`. */
static bool find_way(json_t *value, const json_t *wanted, place *way)
{
    if (value == wanted) {
        return true;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (find_way(json_array_get(value, i), wanted, way)) {
            const place rest = *way;
            snprintf(way->text, sizeof way->text, "[%zu]%.300s", i, rest.text);
            return true;
        }
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (find_way(json_object_iter_value(at), wanted, way)) {
            const place rest = *way;
            snprintf(way->text, sizeof way->text, ".%.80s%.300s", json_object_iter_key(at),
                     rest.text);
            return true;
        }
    }
    return false;
}

TOON_PRINTF(4, 0)
static void describe(const toon_gltf *g, const json_t *from, const char *key, const char *format,
                     va_list arguments, toon_error *out)
{
    place way = {""};
    if (key) {
        snprintf(way.text, sizeof way.text, ".%.80s", key);
    }
    if (from) {
        find_way(g->root, from, &way);
    }
    toon_error_vset(out, TOON_ERROR_FORMAT, format, arguments);
    if (way.text[0]) {
        toon_error_at(out, TOON_ERROR_FORMAT, "%s", &way.text[1]);
    }
}

void toon_gltf_fail(toon_gltf *g, const json_t *from, const char *key, const char *format, ...)
{
    if (g->err) {
        toon_error problem;
        va_list arguments;
        va_start(arguments, format);
        describe(g, from, key, format, arguments, &problem);
        va_end(arguments);
        toon_error_set(g->err, TOON_ERROR_FORMAT, "%s; export or copy the file again",
                       problem.message);
    }
    toon_gltf_check(g, TOON_ERROR_FORMAT);
}

/* Some fields are read more than once. Says whether a warning is due, and notes it if so. */
static bool is_new_warning(toon_gltf *g, const json_t *from, const char *key)
{
    for (size_t i = 0; i < g->warning_count; i++) {
        if (g->warned[i].from == from && g->warned[i].key == key) {
            return false;
        }
    }
    if (g->warning_count == TOON_GLTF_MOST_WARNINGS) {
        return false;
    }
    g->warned[g->warning_count++] = (toon_gltf_field){from, key};
    return true;
}

void toon_gltf_warn(toon_gltf *g, const json_t *from, const char *key, const char *format, ...)
{
    if (!toon_gltf_ok(g) || !is_new_warning(g, from, key)) {
        return;
    }
    toon_error problem;
    va_list arguments;
    va_start(arguments, format);
    describe(g, from, key, format, arguments, &problem);
    va_end(arguments);
    if (g->warning_count == TOON_GLTF_MOST_WARNINGS) {
        toon_error_set(&problem, problem.status, "%s; further warnings are left out",
                       problem.message);
    }
    if (!g->loader->desc.strict) { /* An error gets its path from the caller. */
        toon_error_at(&problem, problem.status, "%s", g->path ? g->path : "model");
    }
    toon_gltf_check(g, toon_loader_warn(g->loader, g->err, problem.status, "%s", problem.message));
}

bool toon_gltf_expect(toon_gltf *g, size_t count, size_t size)
{
    const bool overflows = size != 0 && count > (SIZE_MAX - g->expected_bytes) / size;
    g->expected_bytes = overflows ? SIZE_MAX : g->expected_bytes + count * size;
    return toon_gltf_ok(g) &&
           toon_gltf_check(g, toon_loader_expect(g->loader, g->expected_bytes, 1, g->err));
}

void *toon_gltf_alloc(toon_gltf *g, toon_arena *arena, size_t count, size_t size)
{
    void *block = toon_gltf_ok(g) ? toon_arena_alloc(arena, count, size) : NULL;
    if (!block) {
        toon_gltf_check(g, toon_fail_memory(g->err));
    }
    return block;
}

const char *toon_gltf_copy_text(toon_gltf *g, const char *text)
{
    const char *copy = "";
    toon_gltf_check(g, toon_arena_string(&g->model->arena, text, &copy, g->err));
    return copy;
}
