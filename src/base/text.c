#include "base/text.h"

#include "base/error.h"
#include "base/memory.h"

char *toon_text_copy(const toon_allocator *allocator, toon_text text)
{
    const size_t size = toon_text_size(text);
    char *copy = toon_alloc(allocator, size + 1, 1);
    if (copy) {
        memcpy(copy, text.at, size);
        copy[size] = '\0';
    }
    return copy;
}

static char *put_utf8(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[more] | code >> 6 * more);
    for (int i = more - 1; i >= 0; i--) {
        *out++ = (char)(0x80 | (code >> 6 * i & 0x3F));
    }
    return out;
}

/* `data` starts with the byte-order mark. Returns the end of the output. */
static char *from_utf16(const uint8_t *data, size_t size, char *out)
{
    const size_t high = data[0] == 0xFF;
    uint32_t lead = 0;
    for (size_t i = 2; i + 1 < size; i += 2) {
        const uint32_t unit = (uint32_t)data[i + high] << 8 | data[i + 1 - high];
        const bool leads = unit >> 10 == 0x36;
        if (unit >> 10 == 0x37) {
            out = put_utf8(out, lead ? 0x10000 + ((lead & 0x3FF) << 10 | (unit & 0x3FF)) : 0xFFFD);
        } else if (!leads) {
            out = put_utf8(out, unit);
        }
        lead = leads ? unit : 0;
    }
    return out;
}

toon_status toon_text_decode(const toon_allocator *allocator, const uint8_t *data, size_t size,
                             toon_text *out, char **copy, toon_error *err)
{
    *out = toon_text_in(data, size);
    *copy = NULL;
    if (toon_text_starts(*out, "\xEF\xBB\xBF")) {
        out->at += 3;
    } else if (toon_text_starts(*out, "\xFF\xFE") || toon_text_starts(*out, "\xFE\xFF")) {
        *copy = toon_alloc(allocator, size / 2, 3);
        if (!*copy) {
            return toon_fail_memory(err);
        }
        *out = (toon_text){*copy, from_utf16(data, size, *copy)};
    }
    return TOON_OK;
}
