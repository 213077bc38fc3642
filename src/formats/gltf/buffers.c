#include "formats/gltf/buffers.h"

#include "base/text.h"
#include "formats/gltf/fields.h"

#include <string.h>

/* A % that starts no escape stays, as in "100%.png". So does %00, which no name can hold. */
static void unescape(const char *text, char *out)
{
    while (*text) {
        const int high = *text == '%' ? toon_hex_digit(text[1]) : -1;
        const int low = high >= 0 ? toon_hex_digit(text[2]) : -1;
        const bool escaped = low >= 0 && high + low > 0;
        *out++ = (char)(escaped ? 16 * high + low : *text);
        text += escaped ? 3 : 1;
    }
}

/* Decodes in place, skipping padding and line breaks. No data if it is not base64. */
static toon_bytes decode_base64(char *text)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}; /* One more than a digit's value. */
    for (size_t i = 0; alphabet[i]; i++) {
        values[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    }
    uint8_t *out = (uint8_t *)text;
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *c = text; *c; c++) {
        if (values[(uint8_t)*c]) {
            bits = bits << 6 | (values[(uint8_t)*c] - 1U);
            bit_count += 6;
        } else if (!strchr("= \t\r\n", *c)) {
            return (toon_bytes){0};
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            out[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return (toon_bytes){out, size};
}

toon_uri toon_gltf_uri(toon_gltf *g, const json_t *from)
{
    const char *uri = toon_gltf_text(g, from, "uri", NULL);
    char *plain = NULL;
    if (!uri || !TOON_GLTF_ARRAY(g, &g->scratch, plain, strlen(uri) + 1)) {
        return (toon_uri){0};
    }
    unescape(uri, plain);
    if (strncmp(plain, "data:", strlen("data:")) != 0) {
        return (toon_uri){.file = plain};
    }
    char *marker = strstr(plain, ";base64,");
    const toon_bytes bytes = marker ? decode_base64(marker + strlen(";base64,")) : (toon_bytes){0};
    if (!bytes.data) {
        toon_gltf_fail(g, from, "uri", "its data is not base64");
    }
    return (toon_uri){.bytes = bytes};
}

static toon_bytes load_buffer(toon_gltf *g, size_t index)
{
    const json_t *buffer = toon_gltf_entry(g, "buffers", index);
    const toon_uri uri = toon_gltf_uri(g, buffer);
    toon_bytes bytes = uri.bytes.data || index > 0 ? uri.bytes : g->binary;
    if (uri.file) {
        toon_file *file = &g->buffers[index].file;
        const toon_status status = toon_loader_find(g->loader, g->path, uri.file, file, g->err);
        toon_gltf_check(g, toon_error_at(g->err, status, "buffers[%zu]", index));
        bytes = (toon_bytes){file->data, file->size};
    } else if (!bytes.data) {
        toon_gltf_refuse_compression(g, buffer);
        toon_gltf_fail(g, buffer, NULL, "it has no uri, and no whole binary chunk stands for it");
    }
    return bytes;
}

toon_bytes toon_gltf_slice(toon_gltf *g, const json_t *view)
{
    const size_t buffer = toon_gltf_need_index(g, view, "buffer", "buffers");
    const size_t offset = toon_gltf_size(g, view, "byteOffset", 0);
    const size_t size = toon_gltf_size(g, view, "byteLength", 0);
    if (!toon_gltf_ok(g)) {
        return (toon_bytes){0};
    }
    toon_bytes *whole = &g->buffers[buffer].bytes;
    if (!whole->data) {
        *whole = load_buffer(g, buffer);
    }
    if (size == 0) {
        toon_gltf_fail(g, view, "byteLength", "it must be at least 1");
    } else if (offset + size > whole->size) {
        toon_gltf_fail(g, view, NULL, "it ends at byte %zu, but buffers[%zu] is cut short at %zu",
                       offset + size, buffer, whole->size);
    }
    return toon_gltf_ok(g) ? (toon_bytes){whole->data + offset, size} : (toon_bytes){0};
}

toon_bytes toon_gltf_view(toon_gltf *g, size_t index)
{
    if (toon_gltf_ok(g) && !g->views[index].data) {
        g->views[index] = toon_gltf_unpack_view(g, toon_gltf_entry(g, "bufferViews", index));
    }
    return toon_gltf_ok(g) ? g->views[index] : (toon_bytes){0};
}
