#include "gltf/shorthand.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *parse(const char *text)
{
    char json[4096];
    assert_true(snprintf(json, sizeof json, "{%s}", text) < (int)sizeof json);
    for (char *c = strchr(json, '\''); c; c = strchr(c, '\'')) {
        *c = '"';
    }
    json_error_t error;
    json_t *root = json_loads(json, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        fail_msg("%s, at: %s", error.text, &json[error.position - 1]);
    }
    return root;
}

/* False if `over` must take the place of `base`. */
static bool merge(json_t *base, json_t *over)
{
    if (json_is_array(base) && json_is_object(json_array_get(over, 0))) {
        for (size_t i = 0; i < json_array_size(over); i++) {
            if (!merge(json_array_get(base, i), json_array_get(over, i))) {
                json_array_append(base, json_array_get(over, i));
            }
        }
        return true;
    }
    if (!json_is_object(base) || !json_is_object(over)) {
        return false;
    }
    for (void *at = json_object_iter(over); at; at = json_object_iter_next(over, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        if (json_is_null(value)) {
            json_object_del(base, key);
        } else if (!merge(json_object_get(base, key), value)) {
            json_object_set(base, key, value);
        }
    }
    return true;
}

static void put(uint8_t *out, size_t *size, uint32_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        out[(*size)++] = (uint8_t)(value >> 8 * i);
    }
}

/* Returns how many there were. Floats are those of four bytes with `real`. */
static size_t put_numbers(document *d, const char *text, size_t bytes, bool real)
{
    for (size_t count = 0;; count++) {
        char *end = NULL;
        const double number = strtod(text, &end);
        if (end == text) {
            return count;
        }
        text = end;
        const float narrow = (float)number;
        uint32_t bits = real ? 0 : (uint32_t)(int64_t)number;
        memcpy(&bits, &narrow, real ? sizeof bits : 0);
        assert_true(d->binary_size + 8 < sizeof d->binary);
        put(d->binary, &d->binary_size, bits, bytes);
    }
}

static void put_image(document *d, const char *text)
{
    char *rest = NULL;
    const uint32_t width = (uint32_t)strtoul(text, &rest, 10);
    const uint32_t height = (uint32_t)strtoul(rest, &rest, 10);
    put_numbers(d, "0 0 2  0 0 0 0 0  0 0 0 0", 1, false);
    put(d->binary, &d->binary_size, width | height << 16, 4);
    put_numbers(d, "32 40", 1, false);
    uint8_t *pixel = &d->binary[d->binary_size];
    assert_int_equal(put_numbers(d, rest, 1, false), 4 * width * height);
    for (; pixel < &d->binary[d->binary_size]; pixel += 4) { /* TGA has blue first. */
        const uint8_t red = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = red;
    }
}

static int append(document *d, const char *table, json_t *entry)
{
    if (!json_object_get(d->root, table)) {
        json_object_set_new(d->root, table, json_array());
    }
    json_t *list = json_object_get(d->root, table);
    json_array_append_new(list, entry);
    return (int)json_array_size(list) - 1;
}

static int close_view(document *d, size_t start)
{
    json_t *view = json_pack("{si si si}", "buffer", 0, "byteOffset", (int)start, "byteLength",
                             (int)(d->binary_size - start));
    d->binary_size = (d->binary_size + 3) / 4 * 4;
    return append(d, "bufferViews", view);
}

static int store(document *d, const char *text)
{
    static const struct {
        const char *name;
        int code;
        size_t bytes;
    } types[] = {{"i8", 5120, 1},  {"u8", 5121, 1},  {"i16", 5122, 2},
                 {"u16", 5123, 2}, {"u32", 5125, 4}, {"f32", 5126, 4}};
    const size_t start = d->binary_size;
    char kind[8];
    char type[8];
    int used = 0;
    assert_int_equal(sscanf(text, "@%7s %7s%n", kind, type, &used), 2);
    if (strcmp(kind, "TGA") == 0) {
        put_image(d, text + strlen("@TGA"));
        return close_view(d, start);
    }
    size_t t = 0;
    while (t < 5 && strncmp(type, types[t].name, strlen(types[t].name)) != 0) {
        t++;
    }
    const int count = (int)put_numbers(d, text + used, types[t].bytes, types[t].code == 5126);
    const int view = close_view(d, start);
    if (strcmp(kind, "VIEW") == 0) {
        return view;
    }
    const int side = kind[0] == 'S' ? 1 : kind[3] - '0';
    const int width = kind[0] == 'M' ? side * side : side;
    assert_int_equal(count % width, 0);
    return append(d, "accessors",
                  json_pack("{si si si ss sb}", "bufferView", view, "componentType", types[t].code,
                            "count", count / width, "type", kind, "normalized",
                            strchr(type, 'n') != NULL));
}

static void expand(document *d, json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        expand(d, json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        const char *text = json_string_value(json_object_iter_value(at));
        if (text && text[0] == '@') {
            json_object_iter_set_new(value, at, json_integer(store(d, text)));
        } else {
            expand(d, json_object_iter_value(at));
        }
    }
}

document document_make(const char *const *layers)
{
    document d = {.root = parse("'asset':{'version':'2.0'}, 'buffers':[{}]")};
    for (; *layers; layers++) {
        json_t *layer = parse(*layers);
        merge(d.root, layer);
        json_decref(layer);
    }
    expand(&d, d.root);
    json_object_set_new(json_array_get(json_object_get(d.root, "buffers"), 0), "byteLength",
                        json_integer((json_int_t)d.binary_size));
    return d;
}

static const size_t dump_flags = JSON_COMPACT | JSON_REAL_PRECISION(9);

blob document_glb(const document *d)
{
    const size_t json_size = (json_dumpb(d->root, NULL, 0, dump_flags) + 3) / 4 * 4;
    const size_t total = 28 + json_size + d->binary_size;
    blob glb = {malloc(total), 0};
    assert_non_null(glb.data);
    const uint32_t header[] = {0x46546C67, 2, (uint32_t)total, (uint32_t)json_size, 0x4E4F534A};
    for (size_t i = 0; i < 5; i++) {
        put(glb.data, &glb.size, header[i], 4);
    }
    json_dumpb(d->root, memset(&glb.data[glb.size], ' ', json_size), json_size, dump_flags);
    glb.size += json_size;
    put(glb.data, &glb.size, (uint32_t)d->binary_size, 4);
    put(glb.data, &glb.size, 0x004E4942, 4);
    memcpy(&glb.data[glb.size], d->binary, d->binary_size);
    glb.size = total;
    return glb;
}

blob document_gltf(const document *d, const char *uri)
{
    json_t *root = json_deep_copy(d->root);
    json_object_set_new(json_array_get(json_object_get(root, "buffers"), 0), "uri",
                        json_string(uri));
    blob text = {.size = json_dumpb(root, NULL, 0, dump_flags)};
    text.data = malloc(text.size);
    json_dumpb(root, (char *)text.data, text.size, dump_flags);
    json_decref(root);
    return text;
}

void document_data_uri(const document *d, char *out, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = (size_t)snprintf(out, size, "data:application/octet-stream;base64,");
    assert_true(length + (d->binary_size + 2) / 3 * 4 < size);
    for (size_t i = 0; i < d->binary_size; i += 3) {
        const int bits = d->binary[i] << 16 | d->binary[i + 1] << 8 | d->binary[i + 2];
        for (size_t j = 0; j < 4; j++) {
            out[length++] =
                (char)(i + j > d->binary_size ? '=' : digits[bits >> (18 - 6 * j) & 63]);
        }
    }
    out[length] = '\0';
}
