/* Spans of text, which need no terminator. Nothing here depends on the locale. */
#ifndef TOON_BASE_TEXT_H
#define TOON_BASE_TEXT_H

#include <toonrast/base.h>

#include <string.h>

typedef struct toon_text {
    const char *at, *end;
} toon_text;

/* The arguments for "%.*s", cut to a length that suits a message. */
#define TOON_TEXT_ARGS(text) (toon_text_size(text) < 60 ? (int)toon_text_size(text) : 60), (text).at

static inline toon_text toon_text_of(const char *string)
{
    return (toon_text){string, string + strlen(string)};
}

static inline toon_text toon_text_in(const uint8_t *data, size_t size)
{
    return (toon_text){(const char *)data, (const char *)data + size};
}

static inline size_t toon_text_size(toon_text text)
{
    return (size_t)(text.end - text.at);
}

static inline bool toon_text_is_empty(toon_text text)
{
    return text.at == text.end;
}

static inline bool toon_text_starts(toon_text text, const char *start)
{
    return toon_text_size(text) >= strlen(start) && memcmp(text.at, start, strlen(start)) == 0;
}

/* Drops UTF-8's byte-order mark. */
static inline toon_text toon_text_without_mark(toon_text text)
{
    return (toon_text){text.at + (toon_text_starts(text, "\xEF\xBB\xBF") ? 3 : 0), text.end};
}

/* Returns what follows the first `words` in it, which is empty if they are not there. */
static inline toon_text toon_text_after(toon_text text, const char *words)
{
    while (text.at < text.end && !toon_text_starts(text, words)) {
        text.at++;
    }
    return (toon_text){text.at < text.end ? text.at + strlen(words) : text.end, text.end};
}

/* Says whether it starts with either of UTF-16's byte-order marks. */
static inline bool toon_text_is_utf16(toon_text text)
{
    return toon_text_starts(text, "\xFF\xFE") || toon_text_starts(text, "\xFE\xFF");
}

static inline int toon_lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Returns 0 to 15, or -1 for any other character. */
static inline int toon_hex_digit(char c)
{
    const int letter = toon_lower_case(c);
    if (letter >= 'a' && letter <= 'f') {
        return letter - 'a' + 10;
    }
    return c >= '0' && c <= '9' ? c - '0' : -1;
}

/* These three ignore the case of ASCII letters. */
static inline bool toon_text_equal(toon_text a, toon_text b)
{
    bool equal = toon_text_size(a) == toon_text_size(b);
    for (size_t i = 0; equal && i < toon_text_size(a); i++) {
        equal = toon_lower_case(a.at[i]) == toon_lower_case(b.at[i]);
    }
    return equal;
}

static inline bool toon_text_is(toon_text text, const char *word)
{
    return toon_text_equal(text, toon_text_of(word));
}

static inline bool toon_text_ends_in(toon_text text, const char *ending)
{
    const size_t size = strlen(ending);
    return toon_text_size(text) >= size &&
           toon_text_is((toon_text){text.end - size, text.end}, ending);
}

/* Reads the number, such as -.5e3, that the text starts with. Returns its end, or NULL if there is
 * none. Up to 15 digits are correctly rounded, and more to within the double's last bit or two. */
const char *toon_text_decimal(toon_text text, bool decimal_comma, double *out);

/* Returns a copy with a terminator, or NULL. */
char *toon_text_copy(const toon_allocator *allocator, toon_text text);

/* Gives the bytes of a text file as UTF-8 without a byte-order mark. If they are UTF-16, *copy is
 * the block that holds the result; otherwise it is NULL. */
toon_status toon_text_decode(const toon_allocator *allocator, const uint8_t *data, size_t size,
                             toon_text *out, char **copy, toon_error *err);

#endif
