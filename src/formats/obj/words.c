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

bool toon_obj_is_one_of(toon_text word, const char *choices)
{
    for (toon_text rest = toon_text_of(choices); !toon_text_is_empty(rest);) {
        if (toon_text_equal(word, toon_obj_take_word(&rest))) {
            return true;
        }
    }
    return false;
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

static bool take_decimal(toon_text *values, double *out)
{
    double number = 0;
    const char *end = toon_text_decimal(*values, true, &number);
    if (!end || (end < values->end && !toon_obj_is_gap(*end))) {
        return false;
    }
    *out = number;
    values->at = end;
    return true;
}

static bool take_non_finite(toon_text *values, double *out)
{
    toon_text rest = *values;
    rest.at += *rest.at == '-' || *rest.at == '+';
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
