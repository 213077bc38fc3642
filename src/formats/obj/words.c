#include "formats/obj/words.h"

#include <math.h>

static bool is_blank(char c)
{
    return (unsigned char)c <= ' ';
}

static bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

/* Looks at eight bytes at a time for the first one up to '\r'. */
static const char *find_line_end(const char *at, const char *end)
{
    const uint64_t each = 0x0101010101010101;
    while (end - at >= 8) {
        uint64_t bytes = 0;
        memcpy(&bytes, at, sizeof bytes);
        const uint64_t low = (bytes - ('\r' + 1) * each) & ~bytes & 0x80 * each;
        if (low == 0) {
            at += 8;
            continue;
        }
        at += __builtin_ctzll(low) / 8;
        if (ends_line(*at)) {
            return at;
        }
        at++;
    }
    while (at < end && !ends_line(*at)) {
        at++;
    }
    return at;
}

static toon_text trim(toon_text text)
{
    while (text.at < text.end && is_blank(*text.at)) {
        text.at++;
    }
    while (text.at < text.end && is_blank(text.end[-1])) {
        text.end--;
    }
    return text;
}

/* A line ends in LF, CR LF or CR. */
static toon_text take_line(toon_obj_cursor *cursor)
{
    toon_text *text = &cursor->text;
    const toon_text line = {text->at, find_line_end(text->at, text->end)};
    text->at = line.end;
    if (text->at < text->end) {
        text->at += toon_text_starts(*text, "\r\n") ? 2 : 1;
    }
    cursor->line++;
    return trim(line);
}

static bool continues(toon_text line)
{
    return line.at < line.end && line.end[-1] == '\\';
}

bool toon_obj_next_statement(toon_obj_cursor *cursor, toon_obj_statement *out)
{
    while (!toon_text_is_empty(cursor->text)) {
        toon_text line = take_line(cursor);
        if (toon_text_starts(line, "\xEF\xBB\xBF")) { /* From files that were joined. */
            line = trim((toon_text){line.at + 3, line.end});
        }
        if (toon_text_is_empty(line) || *line.at == '#') {
            continue;
        }
        out->line = cursor->line;
        for (toon_text last = line; continues(last) && !toon_text_is_empty(cursor->text);) {
            last = take_line(cursor);
            line.end = last.end;
        }
        out->keyword = toon_obj_take_word(&line);
        out->rest = line;
        return true;
    }
    return false;
}

const char *toon_obj_find_break(toon_text text, const char *from)
{
    toon_obj_cursor cursor = {{from, text.end}, 0};
    take_line(&cursor); /* Only a part of it is seen, which may leave out a backslash. */
    while (continues(take_line(&cursor))) {
    }
    return cursor.text.at;
}

toon_text toon_obj_take_word(toon_text *text)
{
    const char *at = text->at;
    while (at < text->end && is_blank(*at)) {
        at++;
    }
    const char *end = at;
    while (end < text->end && !is_blank(*end)) {
        end++;
    }
    text->at = end;
    return (toon_text){at, end};
}

toon_text toon_obj_name(toon_text rest)
{
    /* Only a '#' that stands alone starts a comment: exporters write "Material #25". */
    toon_text words = rest;
    while (!toon_text_is_empty(words)) {
        const toon_text word = toon_obj_take_word(&words);
        if (toon_text_is(word, "#")) {
            rest.end = word.at;
            break;
        }
    }
    const toon_text name = trim(rest);
    const size_t size = toon_text_size(name);
    const bool quoted =
        size >= 2 && *name.at == '"' && memchr(name.at + 1, '"', size - 1) == name.end - 1;
    return quoted ? (toon_text){name.at + 1, name.end - 1} : name;
}

toon_text toon_obj_values(toon_text rest)
{
    const char *mark = memchr(rest.at, '#', toon_text_size(rest));
    while (mark && mark > rest.at && mark[-1] == '.') { /* As in -1.#IND, a NaN. */
        mark = memchr(mark + 1, '#', (size_t)(rest.end - mark - 1));
    }
    return (toon_text){rest.at, mark ? mark : rest.end};
}

size_t toon_obj_count_values(toon_text values)
{
    const size_t size = toon_text_size(values);
    size_t count = size > 0 && !toon_obj_is_gap(values.at[0]);
    for (size_t i = 1; i < size; i++) {
        count += toon_obj_is_gap(values.at[i - 1]) > toon_obj_is_gap(values.at[i]);
    }
    return count;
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
    double value = (double)(int64_t)number.digits;
    int64_t left = number.exponent < 0 ? -number.exponent : number.exponent;
    while (left > 0 && value > 0 && value < INFINITY) {
        const int64_t step = left < 22 ? left : 22;
        value = number.exponent < 0 ? value / powers[step] : value * powers[step];
        left -= step;
    }
    return value;
}

static bool take_decimal(toon_text *values, double *out)
{
    toon_text text = *values;
    const bool negative = take_sign(&text);
    decimal number = {0};
    size_t count = take_digits(&text, &number);
    if (take_either(&text, '.', ',')) {
        const bool comma = text.at[-1] == ',';
        const size_t decimals = take_digits(&text, &number);
        number.exponent -= (int64_t)decimals;
        count = comma && decimals == 0 ? 0 : count + decimals;
    }
    if (take_either(&text, 'e', 'E')) {
        const bool down = take_sign(&text);
        decimal power = {0};
        count = take_digits(&text, &power) > 0 ? count : 0;
        number.exponent += down ? -(int64_t)power.digits : (int64_t)power.digits;
    }
    if (count == 0 || (text.at < text.end && !toon_obj_is_gap(*text.at))) {
        return false;
    }
    *out = (negative ? -1 : 1) * to_double(number);
    *values = text;
    return true;
}

static bool take_non_finite(toon_text *values, double *out)
{
    toon_text rest = *values;
    take_sign(&rest);
    const toon_text word = toon_obj_take_word(&rest);
    if (!toon_text_is(word, "nan") && !toon_text_is(word, "inf") &&
        !toon_text_is(word, "infinity") && !toon_text_starts(word, "nan(") &&
        !toon_text_starts(word, "1.#")) {
        return false;
    }
    *out = NAN;
    *values = rest;
    return true;
}

size_t toon_obj_take_numbers(toon_text *values, double *numbers, size_t most)
{
    size_t count = 0;
    while (count < most && toon_obj_find_value(values) &&
           (take_decimal(values, &numbers[count]) || take_non_finite(values, &numbers[count]))) {
        count++;
    }
    return count;
}
