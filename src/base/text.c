#include "base/text.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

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
    if (!toon_text_is_utf16(*out)) {
        *out = toon_text_without_mark(*out);
    } else {
        *copy = toon_alloc(allocator, size / 2, 3);
        if (!*copy) {
            return toon_fail_memory(err);
        }
        *out = (toon_text){*copy, from_utf16(data, size, *copy)};
    }
    return TOON_OK;
}

/* The number digits * 10^exponent. */
typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
} decimal;

/* Digits past the 18th change nothing that a float can hold, and are dropped. */
static inline size_t take_digits(toon_text *text, decimal *number)
{
    const char *at = text->at;
    for (; at < text->end && *at >= '0' && *at <= '9'; at++) {
        if (number->digits < 100000000000000000) {
            number->digits = 10 * number->digits + (uint64_t)(*at - '0');
        } else {
            number->exponent++;
        }
    }
    const size_t count = (size_t)(at - text->at);
    text->at = at;
    return count;
}

static inline bool take_either(toon_text *text, char a, char b)
{
    const bool found = text->at < text->end && (*text->at == a || *text->at == b);
    text->at += found;
    return found;
}

/* Returns whether it is a minus. */
static inline bool take_sign(toon_text *text)
{
    return take_either(text, '-', '+') && text->at[-1] == '-';
}

/* These powers are exact, so a number of up to 15 digits is rounded once, as by strtod(). */
static double to_double(decimal number)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (number.exponent >= -22 && number.exponent <= 22) {
        const double value = (double)(int64_t)number.digits;
        return number.exponent < 0 ? value / powers[-number.exponent]
                                   : value * powers[number.exponent];
    }
    char plain[48]; /* With no decimal point, the locale does not matter. */
    snprintf(plain, sizeof plain, "%" PRIu64 "e%" PRId64, number.digits, number.exponent);
    return strtod(plain, NULL);
}

const char *toon_text_decimal(toon_text text, bool decimal_comma, double *out)
{
    const bool negative = take_sign(&text);
    decimal number = {0};
    size_t count = take_digits(&text, &number);
    const char *end = text.at;
    if (take_either(&text, '.', decimal_comma ? ',' : '.')) {
        const size_t places = take_digits(&text, &number);
        number.exponent -= (int64_t)places;
        count += places;
        end = text.at = places > 0 || *end == '.' ? text.at : end;
    }
    if (take_either(&text, 'e', 'E')) {
        const bool down = take_sign(&text);
        decimal power = {0};
        end = take_digits(&text, &power) > 0 ? text.at : end;
        number.exponent += down ? -(int64_t)power.digits : (int64_t)power.digits;
    }
    *out = (negative ? -1 : 1) * to_double(number);
    return count > 0 ? end : NULL;
}
