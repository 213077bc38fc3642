#include "scenefile/values.h"

#include "base/text.h"
#include "scenefile/suggest.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(toon_alpha) == sizeof(int), "enums are read and written as ints");

toon_status toon_read_float(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    (void)type;
    return toon_parse_number(value, field)
               ? TOON_OK
               : toon_reject_value(reader, value, "a number such as 0.5");
}

toon_status toon_read_share(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    TOON_TRY(toon_read_float(reader, type, value, field));
    return toon_check_range(reader, *(float *)field, 0, 1);
}

static json_t *write_float(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type;
    return json_real(*(const float *)field);
}

static bool is_whole(float number)
{
    return fabsf(number) < 1e7f && number == truncf(number);
}

toon_status toon_read_int(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    (void)type;
    float number = 0;
    if (!toon_parse_number(value, &number) || !is_whole(number)) {
        return toon_reject_value(reader, value, "a whole number");
    }
    *(int *)field = (int)number;
    return TOON_OK;
}

json_t *toon_write_int(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type;
    return json_integer(*(const int *)field);
}

static toon_status read_bool(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    (void)type;
    float number = 0;
    const bool bit = toon_parse_number(value, &number) && (number == 0 || number == 1);
    if (!bit && !toon_means_on(value) && !toon_means_off(value)) {
        return toon_reject_value(reader, value, "true or false");
    }
    *(bool *)field = bit ? number == 1 : toon_means_on(value);
    return TOON_OK;
}

static json_t *write_bool(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type;
    return json_boolean(*(const bool *)field);
}

toon_status toon_read_enum(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    for (int i = 0; type->words[i]; i++) {
        if (*type->words[i] && toon_is_word(text, type->words[i])) {
            memcpy(field, &i, sizeof i);
            return TOON_OK;
        }
    }
    char remedy[256];
    toon_suggest_word(type->words, text, remedy, sizeof remedy);
    if (json_is_string(value)) {
        return toon_reject(reader, "\"%.80s\" is not known; %s", text, remedy);
    }
    return toon_reject(reader, "expected a word in quotes; %s", remedy);
}

json_t *toon_write_enum(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer;
    int index = 0;
    memcpy(&index, field, sizeof index);
    for (int i = 0; type->words[i]; i++) {
        if (i == index) {
            return json_string(type->words[i]);
        }
    }
    return json_null(); /* Such as a custom strategy, which no file can hold. */
}

static toon_status read_text(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    (void)type;
    if (json_is_null(value)) {
        *(const char **)field = NULL;
        return TOON_OK;
    }
    toon_name name;
    TOON_TRY(toon_read_name(reader, value, &name));
    return toon_arena_string(&reader->scene->arena, name.text, field, reader->err);
}

json_t *toon_write_text(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)type;
    const char *text = *(const char *const *)field;
    return text ? toon_write_string(writer, text) : json_null();
}

/* The type's size gives the number of floats. */
static toon_status read_vector(toon_reader *reader, const toon_type *type, json_t *value,
                               void *field)
{
    const size_t count = type->size / sizeof(float);
    float numbers[3];
    if (toon_parse_numbers(value, numbers, count) != count) {
        return toon_reject_value(reader, value,
                                 count == 2 ? "two numbers such as [1, 0]"
                                            : "three numbers such as [0, 1, 0]");
    }
    memcpy(field, numbers, type->size);
    return TOON_OK;
}

static toon_status read_scale(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    float all = 0;
    if (!toon_parse_number(value, &all)) {
        return read_vector(reader, type, value, field);
    }
    memcpy(field, (const float[]){all, all, all}, type->size);
    return TOON_OK;
}

static json_t *write_floats(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer;
    float numbers[4];
    memcpy(numbers, field, type->size);
    json_t *list = json_array();
    for (size_t i = 0; i < type->size / sizeof(float); i++) {
        list = toon_append(list, json_real(numbers[i]));
    }
    return list;
}

static toon_status read_size(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    (void)type;
    float sides[2];
    const size_t count = toon_parse_numbers(value, sides, 2);
    if (count == 0) {
        return toon_reject_value(reader, value, "a width and a height such as [640, 480]");
    }
    for (size_t i = 0; i < 2; i++) {
        const float side = sides[i % count];
        if (!is_whole(side) || side < 1 || side > TOON_MAX_SIZE) {
            return toon_reject(reader, "%g is out of range; use 1 to %d whole pixels", side,
                               TOON_MAX_SIZE);
        }
        ((int *)field)[i] = (int)side;
    }
    return TOON_OK;
}

static json_t *write_size(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type;
    const int *sides = field;
    return json_pack("[ii]", sides[0], sides[1]);
}

/* A shell takes "#" for a comment, so the long forms may go without it. */
static bool parse_hex(const char *text, float rgba[4])
{
    text += strspn(text, " \t");
    const bool marked = *text == '#';
    text += marked;
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    const bool brief = marked && (length == 3 || length == 4);
    if (!toon_is_word(text + length, "") || !(brief || length == 6 || length == 8)) {
        return false;
    }
    const size_t step = brief ? 1 : 2;
    for (size_t i = 0; i < length; i += step) {
        rgba[i / step] =
            (float)(toon_hex_digit(text[i]) * 16 + toon_hex_digit(text[i + step - 1])) / 255;
    }
    return true;
}

static bool parse_color_text(const char *text, float rgba[4])
{
    if (toon_is_word(text, "clear") || toon_is_word(text, "transparent")) {
        return parse_hex("#0000", rgba);
    }
    if (toon_is_word(text, "white")) {
        return parse_hex("#fff", rgba);
    }
    return parse_hex(toon_is_word(text, "black") ? "#000" : text, rgba);
}

static toon_status read_color(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    float rgba[4] = {0, 0, 0, 1};
    if (!(json_is_string(value) && parse_color_text(json_string_value(value), rgba)) &&
        toon_parse_numbers(value, rgba, 4) < 3) {
        return toon_reject_value(reader, value, "a colour such as \"#ff8000\" or [1, 0.5, 0]");
    }
    for (size_t i = 0; i < 4; i++) {
        /* A light may be some times brighter than white, but this is a colour in bytes. */
        if (rgba[i] < 0 || rgba[i] > (i < 3 ? 16.0f : 1.0f)) {
            return toon_reject(reader,
                               "%g is out of range; a colour's parts run from 0 to 1, so divide "
                               "bytes by 255 or write \"#rrggbb\"",
                               rgba[i]);
        }
    }
    memcpy(field, rgba, type->size);
    return TOON_OK;
}

/* As "#rrggbb" where that loses nothing. */
static json_t *write_color(toon_writer *writer, const toon_type *type, const void *field)
{
    float rgba[4] = {0, 0, 0, 1};
    memcpy(rgba, field, type->size);
    char text[10] = "#";
    for (size_t i = 0; i < (rgba[3] == 1 ? 3U : 4U); i++) {
        const float byte = roundf(rgba[i] * 255);
        if (!(byte >= 0 && byte <= 255) || byte / 255 != rgba[i]) {
            return write_floats(writer, type, field);
        }
        snprintf(text + 1 + 2 * i, 3, "%02x", (unsigned char)byte);
    }
    return json_string(text);
}

const toon_type toon_bool_type = {read_bool, write_bool, .form = "boolean"};
const toon_type toon_int_type = {toon_read_int, toon_write_int, .form = "integer"};
const toon_type toon_float_type = {toon_read_float, write_float, .form = "number"};
const toon_type toon_text_type = {read_text, toon_write_text, .form = "name"};
const toon_type toon_size_type = {read_size, write_size, .form = "size"};
const toon_type toon_vec2_type = {read_vector, write_floats, "vec2", .size = sizeof(toon_vec2)};
const toon_type toon_vec3_type = {read_vector, write_floats, "vec3", .size = sizeof(toon_vec3)};
const toon_type toon_scale2_type = {read_scale, write_floats, "scale2", .size = sizeof(toon_vec2)};
const toon_type toon_scale3_type = {read_scale, write_floats, "scale3", .size = sizeof(toon_vec3)};
const toon_type toon_rgb_type = {read_color, write_color, "color", .size = sizeof(toon_rgb)};
const toon_type toon_rgba_type = {read_color, write_color, "color", .size = sizeof(toon_rgba)};
