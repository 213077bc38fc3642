#include "scenefile/reader.h"

#include "io/json.h"
#include "scenefile/suggest.h"

#include <stdio.h>
#include <string.h>

static void describe(const json_t *value, char *out, size_t size)
{
    if (json_is_string(value)) {
        snprintf(out, size, "\"%.80s\"", json_string_value(value));
    } else if (json_is_number(value)) {
        snprintf(out, size, "%g", json_number_value(value));
    } else if (json_is_array(value)) {
        snprintf(out, size, "a list of %zu", json_array_size(value));
    } else {
        snprintf(out, size, "%s", toon_json_kind(value));
    }
}

/* A setting's list is written 1,2,3 where a file's is [1, 2, 3]. */
static void spell_lists(const char *text, bool for_setting, char *out, size_t size)
{
    size_t length = 0;
    bool in_list = false;
    for (; *text && length + 1 < size; text++) {
        in_list = for_setting && (in_list || *text == '[');
        if (!in_list || !strchr("[ ]", *text)) {
            out[length++] = *text;
        }
        in_list = in_list && *text != ']';
    }
    out[length] = '\0';
}

toon_status toon_reject_value(toon_reader *reader, const json_t *value, const char *expected)
{
    char found[96];
    char odd_member[96] = "";
    describe(value, found, sizeof found);
    for (size_t i = 0; i < json_array_size(value) && !odd_member[0]; i++) {
        float number = 0;
        if (toon_parse_numbers(json_array_get(value, i), &number, 1) != 1) {
            describe(json_array_get(value, i), odd_member, sizeof odd_member);
        }
    }
    char wanted[256];
    spell_lists(expected, reader->in_setting && !strchr(expected, '{'), wanted, sizeof wanted);
    return toon_reject(reader, "expected %s, but found %s%s%s", wanted, found,
                       odd_member[0] ? " that holds " : "", odd_member);
}

size_t toon_enter_key(toon_reader *reader, const char *key)
{
    const size_t mark = strlen(reader->path);
    snprintf(reader->path + mark, sizeof reader->path - mark, "%s%.80s", mark ? "." : "", key);
    return mark;
}

size_t toon_enter_index(toon_reader *reader, size_t index)
{
    const size_t mark = strlen(reader->path);
    snprintf(reader->path + mark, sizeof reader->path - mark, "[%zu]", index);
    return mark;
}

void toon_leave(toon_reader *reader, size_t mark)
{
    reader->path[mark] = '\0';
}

bool toon_key_is_ignored(const char *key)
{
    return strcmp(key, "extras") == 0;
}

toon_status toon_check_keys(toon_reader *reader, const toon_key *keys, json_t *value)
{
    if (!json_is_object(value) && reader->in_setting) {
        return toon_reject(reader, "set one of its keys, such as %s.%s", reader->path, keys->name);
    }
    if (!json_is_object(value)) {
        char expected[80];
        snprintf(expected, sizeof expected, "an object such as {\"%s\": ...}", keys->name);
        return toon_reject_value(reader, value, expected);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        const char *name = json_object_iter_key(at);
        if (!toon_key_named(keys, name) && !toon_key_is_ignored(name)) {
            char remedy[512];
            toon_suggest_key(keys, name, remedy, sizeof remedy);
            toon_enter_key(reader, name);
            return toon_reject(reader, "unknown key; %s", remedy);
        }
    }
    return TOON_OK;
}

toon_status toon_check_range(toon_reader *reader, float number, double min, double max)
{
    return number < (float)min || number > (float)max
               ? toon_reject(reader, "%g is out of range; use %g to %g", number, min, max)
               : TOON_OK;
}

toon_status toon_read_key(toon_reader *reader, const toon_key *key, json_t *value, void *owner)
{
    json_t *member = json_object_get(value, key->name);
    if (member) {
        const size_t mark = toon_enter_key(reader, key->name);
        float number = 0;
        if (key->min < key->max && !key->checked && toon_parse_number(member, &number)) {
            TOON_TRY(toon_check_range(reader, number, key->min, key->max));
        }
        TOON_TRY(key->type->read(reader, key->type, member, (char *)owner + key->offset));
        toon_leave(reader, mark);
    }
    return TOON_OK;
}

toon_status toon_read_nothing(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    (void)reader, (void)type, (void)value, (void)field;
    return TOON_OK;
}

toon_status toon_read_group(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    TOON_TRY(toon_check_keys(reader, type->keys, value));
    for (const toon_key *key = type->keys; key->name; key++) {
        TOON_TRY(key->apart ? TOON_OK : toon_read_key(reader, key, value, field));
    }
    return TOON_OK;
}

toon_status toon_read_members(toon_reader *reader, json_t *value, void *field, toon_member_fn *read)
{
    if (!json_is_object(value)) {
        return toon_reject_value(reader, value, "an object whose keys are the model's names");
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        const char *key = json_object_iter_key(at);
        if (!toon_key_is_ignored(key)) {
            const size_t mark = toon_enter_key(reader, key);
            TOON_TRY(read(reader, key, json_object_iter_value(at), field));
            toon_leave(reader, mark);
        }
    }
    return TOON_OK;
}

toon_status toon_read_name(toon_reader *reader, const json_t *value, toon_name *out)
{
    const double number = json_number_value(value);
    out->text = json_string_value(value);
    if (json_is_number(value) && number >= 0 && number < 1e9 && number == (double)(int)number) {
        snprintf(out->digits, sizeof out->digits, "%d", (int)number);
        out->text = out->digits;
    }
    return out->text ? TOON_OK : toon_reject_value(reader, value, "a name or an index");
}

toon_status toon_find_name(toon_reader *reader, toon_model_list list, const char *name,
                           size_t *index)
{
    TOON_TRY(toon_loader_check_cancel(reader->loader, reader->err));
    const toon_model *model = reader->entry->object.model;
    const toon_status status = toon_model_find(model, list, name, index, reader->err);
    reader->name_missing = status != TOON_OK;
    return status;
}
