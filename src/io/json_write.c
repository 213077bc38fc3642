#include "io/json_write.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/json.h"

#include <stdio.h>
#include <stdlib.h>

/* The length of the UTF-8 character that starts with this byte. */
static size_t character_size(char lead)
{
    const uint8_t byte = (uint8_t)lead;
    return 1U + (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);
}

json_t *toon_json_text(const char *text)
{
    json_t *string = json_string(text);
    char *mended = string ? NULL : malloc(3 * strlen(text) + 1);
    if (!mended) {
        return string;
    }
    size_t length = 0;
    while (*text) {
        const size_t size = character_size(*text);
        json_t *valid = memchr(text, '\0', size) ? NULL : json_stringn(text, size);
        memcpy(mended + length, valid ? text : "\xEF\xBF\xBD", valid ? size : 3);
        length += valid ? size : 3;
        text += valid ? size : 1;
        json_decref(valid);
    }
    string = json_stringn(mended, length);
    free(mended);
    return string;
}

void toon_json_blot_strays(char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if ((uint8_t)text[i] >= 0x80) {
            const size_t length = character_size(text[i]);
            json_t *valid = length <= size - i ? json_stringn(text + i, length) : NULL;
            text[i] = valid ? text[i] : (char)'?';
            i += valid ? length - 1 : 0;
            json_decref(valid);
        }
    }
}

/* jansson escapes C0, and leaves DEL, C1 and the marks that reverse the text after them. Returns
 * the code of such a character, or else 0. */
static unsigned control_at(const uint8_t *at)
{
    if (at[0] == 0xE2) {
        const unsigned code = 0x2000 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
        return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) ? code : 0;
    }
    if (at[0] == 0xC2) {
        return at[1] < 0xA0 ? at[1] : 0;
    }
    return at[0] == 0x7F ? at[0] : 0;
}

static toon_status write_escaped(toon_text text, toon_output *output, toon_error *err)
{
    for (const char *c = text.at; c < text.end; c += character_size(*c)) {
        const unsigned code = control_at((const uint8_t *)c);
        if (code) {
            char escape[16];
            (void)snprintf(escape, sizeof escape, "\\u%04x", code);
            TOON_TRY(toon_output_write(output, text.at, (size_t)(c - text.at), err));
            TOON_TRY(toon_output_write(output, escape, strlen(escape), err));
            text.at = c + character_size(*c);
        }
    }
    return toon_output_write(output, text.at, toon_text_size(text), err);
}

toon_status toon_json_write(const json_t *document, size_t flags, const toon_allocator *allocator,
                            toon_output *output, toon_error *err)
{
    /* Most fit in the first room, and so are printed once. */
    char *text = NULL;
    size_t room = 0;
    size_t size = 1 << 19;
    while (size > room && TOON_RESERVE_SCRATCH(allocator, text, size + 1)) {
        room = size;
        size = toon_json_dump(document, text, room, flags);
    }
    if (!text || size == 0) {
        toon_free(allocator, text);
        return toon_fail_memory(err);
    }
    text[size] = '\n';
    const toon_status status = write_escaped((toon_text){text, text + size + 1}, output, err);
    toon_free(allocator, text);
    return status;
}
