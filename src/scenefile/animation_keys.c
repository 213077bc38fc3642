/* An object's `animation`: one clip, or a blend of several. The field is a toon_scene_entry. */
#include "base/maths.h"
#include "base/memory.h"
#include "model/model.h"
#include "scene/clips.h"
#include "scenefile/assets.h"
#include "scenefile/tables.h"

enum {
    MOST_LAYERS = 256
};

/* The keys of one clip. */
typedef struct cue {
    const toon_motion *motion;
    float time, weight;
    bool in_place;
} cue;

static const toon_key cue_keys[] = {
    TOON_KEY_WHOLE("clip", TOON_TYPE(toon_read_nothing, NULL, "name"), NULL,
                   "A clip of the model, or of `file`, whose default is its first that moves"),
    TOON_KEY_WHOLE("file", TOON_TYPE(toon_read_nothing, NULL, "path"), NULL,
                   "A .vrma, or any model with clips"),
    TOON_KEY(cue, time, toon_float_type, "0", "Seconds"),
    TOON_KEY(cue, weight, toon_float_type, "1", "Its share of a blend", TOON_RANGE(0, 1000)),
    TOON_KEY(cue, in_place, toon_bool_type, "false", "Take out travel over the ground"),
    {0},
};
static const toon_type cue_type = {toon_read_group, .keys = cue_keys};

/* A setting need only suit one of the objects. */
static toon_status allow_misfit(toon_reader *reader, toon_status status)
{
    reader->name_missing = status == TOON_ERROR_ARGUMENT;
    return status;
}

static toon_status read_file(toon_reader *reader, const json_t *name, const char *clip, cue *out)
{
    toon_scene_entry *entry = reader->entry;
    const size_t known = entry->file_count;
    const toon_asset *asset = NULL;
    const toon_motion_file *file = NULL;
    TOON_TRY(toon_get_motion(reader, name, &asset));
    TOON_TRY(toon_entry_add_file(reader->scene, entry, asset, &file, reader->err));
    if (clip && !file->motion->file) {
        return toon_reject(reader, "a .vrma is one motion, and has no \"clip\"; remove that");
    }
    if (reader->in_setting && file->motion->file && entry->file_count == known) {
        return TOON_OK; /* Settings name their files first, and may have picked a clip since. */
    }
    const toon_status status =
        toon_entry_fit_clip(reader->scene, entry, file, clip, &out->motion, reader->err);
    entry->file_count = status == TOON_OK ? entry->file_count : known;
    return allow_misfit(reader, status);
}

/* A setting also finds the clips of the object's files. */
static toon_status read_clip(toon_reader *reader, const char *clip, cue *out)
{
    if (reader->in_setting) {
        return allow_misfit(reader, toon_entry_find_clip(reader->scene, reader->entry, clip,
                                                         &out->motion, reader->err));
    }
    size_t index = 0;
    TOON_TRY(toon_find_name(reader, TOON_MODEL_CLIPS, clip, &index));
    out->motion = toon_model_clip(reader->entry->object.model, index);
    return TOON_OK;
}

static toon_status read_cue(toon_reader *reader, json_t *value, cue *out)
{
    TOON_TRY(toon_loader_check_cancel(reader->loader, reader->err));
    TOON_TRY(toon_read_group(reader, &cue_type, value, out));
    const json_t *file = json_object_get(value, "file");
    const json_t *clip = json_object_get(value, "clip");
    const size_t mark = toon_enter_key(reader, "clip");
    toon_name name = {0};
    if (clip) {
        TOON_TRY(toon_read_name(reader, clip, &name));
    }
    if (file) {
        toon_leave(reader, mark);
        toon_enter_key(reader, "file");
        TOON_TRY(read_file(reader, file, name.text, out));
    } else if (clip) {
        TOON_TRY(read_clip(reader, name.text, out));
    }
    toon_leave(reader, mark);
    return TOON_OK;
}

static toon_status read_one(toon_reader *reader, json_t *value, toon_playback *playback)
{
    cue read = {NULL, playback->time, 1, playback->in_place};
    TOON_TRY(read_cue(reader, value, &read));
    playback->time = read.time;
    playback->in_place = read.in_place;
    if (read.motion) {
        playback->motion = read.motion;
        playback->layer_count = 0;
    }
    if (read.weight != 1 && playback->motion) {
        toon_layer *layer = NULL;
        if (!TOON_ARENA_ARRAY(&reader->scene->arena, layer, 1)) {
            return toon_fail_memory(reader->err);
        }
        *layer = (toon_layer){playback->motion, 0, read.weight};
        toon_playback_blend(playback, layer, 1);
    }
    return TOON_OK;
}

/* The time that all the clips have reached is the object's, which its springs follow. */
static void share_time(toon_playback *playback, toon_layer *layers, size_t count)
{
    float least = count > 0 ? layers[0].time : 0;
    for (size_t i = 0; i < count; i++) {
        least = toon_min(least, layers[i].time);
    }
    for (size_t i = 0; i < count; i++) {
        layers[i].time -= least;
    }
    playback->time += least;
}

static toon_status read_blend(toon_reader *reader, json_t *list, toon_playback *playback)
{
    const size_t count = json_array_size(list);
    if (count > MOST_LAYERS) {
        return toon_reject(reader, "a blend has at most %d clips; leave some out", MOST_LAYERS);
    }
    toon_layer *layers = NULL;
    if (!TOON_ARENA_ARRAY(&reader->scene->arena, layers, count)) {
        return toon_fail_memory(reader->err);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t mark = reader->in_setting ? strlen(reader->path) : toon_enter_index(reader, i);
        cue read = {.weight = 1};
        TOON_TRY(read_cue(reader, json_array_get(list, i), &read));
        if (!read.motion) {
            return toon_reject(reader, "each part of a blend needs a \"clip\" or a \"file\"");
        }
        layers[i] = (toon_layer){read.motion, read.time, read.weight};
        playback->in_place = playback->in_place || read.in_place;
        toon_leave(reader, mark);
    }
    share_time(playback, layers, count);
    toon_playback_blend(playback, layers, count);
    return TOON_OK;
}

/* Turns "walk=0.6,run=0.4" into a list. It stops once that is too long. */
static json_t *split_blend(const char *text)
{
    json_t *list = json_array();
    while (list && *(text += strspn(text, ", ")) && json_array_size(list) <= MOST_LAYERS) {
        const size_t name = strcspn(text, "=,");
        const size_t all = strcspn(text, ",");
        json_t *part = toon_put(json_object(), "clip", json_stringn_nocheck(text, name));
        if (name < all) {
            part = toon_put(part, "weight", json_stringn_nocheck(text + name + 1, all - name - 1));
        }
        list = toon_append(list, part);
        text += all;
    }
    return list;
}

/* A modelling program writes a clip for each object that moves, and "all" plays them together. */
static json_t *list_all(const toon_model *model)
{
    json_t *list = json_array();
    for (size_t i = 0; i < model->clip_count && i <= MOST_LAYERS; i++) {
        json_t *name = toon_write_name(model, TOON_MODEL_CLIPS, i);
        list = toon_append(list, toon_put(json_object(), "clip", name));
    }
    return list;
}

static toon_status read_animation(toon_reader *reader, const toon_type *type, json_t *value,
                                  void *field)
{
    (void)type;
    toon_playback *playback = &((toon_scene_entry *)field)->playback;
    if (json_is_array(value)) {
        return read_blend(reader, value, playback);
    }
    if (!json_is_string(value) || !reader->in_setting) {
        return read_one(reader, value, playback);
    }
    const toon_scene_entry *entry = field;
    const toon_model *file =
        entry->file_count ? entry->files[entry->file_count - 1].motion->file : NULL;
    const char *text = json_string_value(value);
    json_t *list =
        toon_is_word(text, "all") ? list_all(file ? file : entry->object.model) : split_blend(text);
    const toon_status status =
        list ? read_blend(reader, list, playback) : toon_fail_memory(reader->err);
    json_decref(list);
    return status;
}

static json_t *write_cue(toon_writer *writer, const toon_scene_entry *entry, cue written)
{
    json_t *out = toon_write_changes(writer, &cue_type, &written, &(const cue){.weight = 1});
    if (!written.motion) {
        return out;
    }
    const toon_motion *clip = written.motion->source ? written.motion->source : written.motion;
    const toon_motion_file *file = toon_entry_file_of(entry, clip);
    if (file) {
        out = toon_put(out, "file", toon_write_path(writer, toon_asset_of(writer, file->motion)));
    }
    if (clip->model) {
        const size_t index = (size_t)(clip - clip->model->clips);
        out = toon_put(out, "clip", toon_write_name(clip->model, TOON_MODEL_CLIPS, index));
    }
    return out;
}

static json_t *write_animation(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)type;
    const toon_scene_entry *entry = field;
    const toon_playback *playback = &entry->playback;
    if (playback->layer_count == 0) {
        return write_cue(writer, entry,
                         (cue){playback->motion, playback->time, 1, playback->in_place});
    }
    json_t *list = json_array();
    for (size_t i = 0; i < playback->layer_count; i++) {
        const toon_layer *layer = &playback->layers[i];
        const cue part = {layer->motion, playback->time + layer->time, layer->weight,
                          playback->in_place};
        list = toon_append(list, write_cue(writer, entry, part));
    }
    return list;
}

const toon_type toon_animation_type = {read_animation, write_animation, "animation",
                                       .keys = cue_keys};
