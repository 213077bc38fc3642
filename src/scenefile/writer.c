#include "scenefile/writer.h"

#include "base/error.h"
#include "io/relative.h"
#include "model/model.h"
#include "scenefile/reader.h"

#include <stdio.h>

json_t *toon_append(json_t *list, json_t *member)
{
    if (json_array_append_new(list, member) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}

json_t *toon_put(json_t *object, const char *key, json_t *member)
{
    if (json_object_set_new(object, key, member) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static const char *name_address(const void *content, char out[32])
{
    snprintf(out, 32, "%p", content);
    return out;
}

json_t *toon_index_assets(const toon_scene *scene)
{
    json_t *index = json_object();
    for (size_t i = 0; i < scene->asset_count; i++) {
        const toon_asset *asset = &scene->assets[i];
        const void *content = asset->model ? (const void *)asset->model : asset->motion;
        char name[32];
        index = toon_put(index, name_address(content ? content : asset->texture, name),
                         json_integer((json_int_t)i));
    }
    return index;
}

const toon_asset *toon_asset_of(const toon_writer *writer, const void *content)
{
    char name[32];
    const json_t *found =
        content ? json_object_get(writer->assets, name_address(content, name)) : NULL;
    return found ? &writer->scene->assets[json_integer_value(found)] : NULL;
}

json_t *toon_write_string(toon_writer *writer, const char *text)
{
    json_t *string = json_string(text);
    if (!string) {
        writer->status = toon_fail(writer->err, TOON_ERROR_FORMAT,
                                   "\"%s\" is not UTF-8, so JSON cannot hold it; rename it", text);
    }
    return string;
}

json_t *toon_write_path(toon_writer *writer, const toon_asset *asset)
{
    char path[TOON_PATH_SIZE];
    if (!toon_relative_path(writer->file, asset->path, path)) {
        writer->status = toon_fail(writer->err, TOON_ERROR_LIMIT,
                                   "the way to %s is too long; save nearer to it", asset->path);
        return NULL;
    }
    return toon_write_string(writer, path);
}

json_t *toon_write_name(const toon_model *model, toon_model_list list, size_t index)
{
    const char *name = toon_model_name(model, list, index);
    const bool usable = *name && !toon_key_is_ignored(name) &&
                        toon_model_next_named(model, list, name, 0) == index &&
                        toon_model_next_named(model, list, name, index + 1) == TOON_NO_INDEX;
    json_t *string = usable ? json_string(name) : NULL;
    for (int width = 1; !string && width <= 9; width++) {
        char digits[24];
        size_t found = TOON_NO_INDEX;
        snprintf(digits, sizeof digits, "%0*zu", width, index);
        if (toon_model_find(model, list, digits, &found, NULL) == TOON_OK && found == index) {
            string = json_string(digits);
        }
    }
    return string;
}

json_t *toon_write_group(toon_writer *writer, const toon_type *type, const void *field)
{
    json_t *group = json_object();
    for (const toon_key *key = type->keys; group && key->name; key++) {
        if (key->type->write) {
            const void *member = (const char *)field + key->offset;
            group = toon_put(group, key->name, key->type->write(writer, key->type, member));
        }
        if (key->apart && json_object_size(json_object_get(group, key->name)) == 0) {
            json_object_del(group, key->name);
        }
    }
    return group;
}

json_t *toon_write_changes(toon_writer *writer, const toon_type *type, const void *field,
                           const void *base)
{
    json_t *changes = json_object();
    bool changed = false;
    for (const toon_key *key = type->keys; changes && key->name; key++) {
        const toon_type *inner = key->type;
        const void *now = (const char *)field + key->offset;
        const void *before = (const char *)base + key->offset;
        if (!inner->write || (key->size && !key->always && memcmp(now, before, key->size) == 0)) {
            continue;
        }
        json_t *new_value = inner->write(writer, inner, now);
        json_t *old_value = inner->write(writer, inner, before);
        const bool differs = !json_equal(new_value, old_value);
        changed = changed || differs;
        if (differs && inner->merges) {
            json_t *part = toon_write_changes(writer, inner, now, before);
            changes = toon_put(changes, key->name, inner->shorten ? inner->shorten(part) : part);
        } else if (differs || key->always) {
            changes = toon_put(changes, key->name, json_incref(new_value));
        }
        json_decref(new_value);
        json_decref(old_value);
    }
    if (!changed) {
        json_object_clear(changes);
    }
    return changes;
}
