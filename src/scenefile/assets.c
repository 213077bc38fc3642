#include "scenefile/assets.h"

#include "base/memory.h"
#include "codecs/textures.h"
#include "formats/format.h"
#include "scenefile/stock.h"

#include <stdio.h>
#include <string.h>

/* One file may serve as a texture with each kind of mips, which come first. */
enum {
    AS_MODEL = TOON_MIPS_NONE + 1,
    AS_MOTION,
    AS_STOPS,
    USE_COUNT,
};

/* A name as the file gives it, one as a setting does, and a path as it was found. */
enum {
    IN_FILE,
    IN_SETTING,
    ON_DISK,
    GLANCED_AT, /* For its colour space only. */
};

/* reader->loaded is a list of hash tables, one for each use and each kind of name. */
static json_t *name_table(const toon_reader *reader, int use, int naming)
{
    const size_t index = (size_t)naming * USE_COUNT + (size_t)use;
    while (json_array_size(reader->loaded) <= index) {
        if (json_array_append_new(reader->loaded, json_object()) != 0) {
            return NULL;
        }
    }
    return json_array_get(reader->loaded, index);
}

static bool recall(const json_t *names, const char *name, size_t *index)
{
    const json_t *found = json_object_get(names, name);
    *index = (size_t)json_integer_value(found);
    return found != NULL;
}

static toon_status remember(toon_reader *reader, json_t *names, const char *name, size_t index)
{
    return json_object_set_new_nocheck(names, name, json_integer((json_int_t)index)) == 0
               ? TOON_OK
               : toon_fail_memory(reader->err);
}

static toon_status read_path(toon_reader *reader, const json_t *value, const char **out)
{
    *out = json_string_value(value);
    return *out && **out ? TOON_OK : toon_reject_value(reader, value, "the path of a file");
}

static toon_status find_file(toon_reader *reader, const char *name, toon_file *file)
{
    TOON_TRY(toon_loader_check_cancel(reader->loader, reader->err));
    return reader->in_setting
               ? toon_loader_read(reader->loader, name, file, reader->err)
               : toon_loader_find(reader->loader, reader->file, name, file, reader->err);
}

toon_status toon_read_named_file(toon_reader *reader, const json_t *name, toon_file_fn *read,
                                 void *result)
{
    const char *path = NULL;
    toon_file file = {0};
    TOON_TRY(read_path(reader, name, &path));
    TOON_TRY(find_file(reader, path, &file));
    const toon_status status = read(reader->loader, &file, result, reader->err);
    toon_error_at(reader->err, status, "%s", file.path);
    toon_loader_release(reader->loader, &file);
    return status;
}

typedef struct order {
    const toon_reader *reader;
    const toon_file *file;
    int use;
    toon_fixes fixes;
} order;

static toon_status make_asset(void *context, toon_asset *out, toon_error *err)
{
    const order *wanted = context;
    const toon_file *file = wanted->file;
    toon_loader *loader = wanted->reader->loader;
    if (wanted->use == AS_MODEL) {
        return toon_loader_read_model(loader, file, wanted->fixes, &out->model, err);
    }
    if (wanted->use == AS_MOTION) {
        return toon_loader_read_motion(loader, file, &out->motion, err);
    }
    toon_texture_job job = {.name = file->path, .data = file->data, .size = file->size};
    job.mips = (toon_mips)wanted->use;
    job.required = true;
    TOON_TRY(toon_loader_make_textures(loader, wanted->reader->file, &job, 1, err));
    out->texture = job.texture;
    return TOON_OK;
}

static toon_status add_from_file(toon_reader *reader, const toon_file *file, int use)
{
    toon_scene *scene = reader->scene;
    const bool z_up = scene->up_axis == TOON_UP_Z;
    order wanted = {reader, file, use, {z_up, scene->repair}};
    const int recipe =
        use << 4 | (int)reader->loader->desc.color_space << 2 | z_up << 1 | scene->repair;
    toon_asset asset = {.path = file->path};
    /* Aliases are written into a model, which is then of no use to another scene. */
    TOON_TRY(reader->stock && scene->alias_count == 0
                 ? toon_stock_lend(reader->stock, reader->loader, recipe, make_asset, &wanted,
                                   &asset, reader->err)
                 : make_asset(&wanted, &asset, reader->err));
    TOON_TRY(toon_scene_add_asset(scene, &asset, reader->err));
    if (asset.model && strcmp(toon_model_describe(asset.model).format, "VRMA") == 0) {
        return toon_fail(reader->err, TOON_ERROR_FORMAT,
                         "%s: it is a .vrma motion, not a model; play it on an avatar", file->path);
    }
    toon_model *rig = toon_asset_rig(&asset);
    return rig ? toon_model_name_bones(rig, scene->aliases, scene->alias_count, reader->err)
               : TOON_OK;
}

/* Gives the index of the asset that `name` stands for. */
static toon_status get_asset(toon_reader *reader, const char *name, int use, size_t *index)
{
    json_t *names = name_table(reader, use, reader->in_setting ? IN_SETTING : IN_FILE);
    json_t *paths = name_table(reader, use, ON_DISK);
    if (recall(names, name, index)) {
        return TOON_OK;
    }
    toon_file file = {0};
    TOON_TRY(find_file(reader, name, &file));
    toon_status status = TOON_OK;
    if (!recall(paths, file.path, index)) {
        *index = reader->scene->asset_count;
        status = add_from_file(reader, &file, use);
        status = status == TOON_OK ? remember(reader, paths, file.path, *index) : status;
    }
    toon_loader_release(reader->loader, &file);
    return status == TOON_OK ? remember(reader, names, name, *index) : status;
}

toon_status toon_get_motion(toon_reader *reader, const json_t *name, const toon_asset **out)
{
    const char *path = NULL;
    size_t index = 0;
    TOON_TRY(read_path(reader, name, &path));
    TOON_TRY(get_asset(reader, path, AS_MOTION, &index));
    *out = &reader->scene->assets[index];
    return TOON_OK;
}

toon_status toon_get_texture(toon_reader *reader, const json_t *name, toon_mips mips, bool required,
                             const toon_texture **out)
{
    const char *path = NULL;
    size_t index = 0;
    *out = NULL;
    TOON_TRY(read_path(reader, name, &path));
    const toon_status status = get_asset(reader, path, (int)mips, &index);
    if (status == TOON_OK && index != TOON_NO_INDEX) {
        *out = reader->scene->assets[index].texture;
        return TOON_OK;
    }
    if (status == TOON_OK) { /* It has been warned of. */
        return required ? toon_fail(reader->err, TOON_ERROR_FILE, "%s: cannot be read", path)
                        : TOON_OK;
    }
    const bool unreadable = status == TOON_ERROR_FILE || status == TOON_ERROR_FORMAT ||
                            status == TOON_ERROR_UNSUPPORTED;
    if (!unreadable || required || reader->in_setting || reader->loader->desc.strict) {
        return status;
    }
    TOON_TRY(toon_loader_warn(reader->loader, NULL, status, "%s: %s: %s",
                              reader->file ? reader->file : "scene", reader->path,
                              reader->err->message));
    return remember(reader, name_table(reader, (int)mips, IN_FILE), path, TOON_NO_INDEX);
}

static toon_status add_ramp(toon_reader *reader, const toon_ramp_desc *desc)
{
    toon_ramp_stop *stops = NULL;
    if (!TOON_ARENA_ARRAY(&reader->scene->arena, stops, desc->stop_count)) {
        return toon_fail_memory(reader->err);
    }
    memcpy(stops, desc->stops, desc->stop_count * sizeof *stops);
    toon_asset asset = {.ramp = *desc};
    asset.ramp.stops = stops;
    asset.ramp.allocator = reader->loader->allocator;
    TOON_TRY(toon_ramp_create(&asset.ramp, &asset.texture, reader->err));
    return toon_scene_add_asset(reader->scene, &asset, reader->err);
}

toon_status toon_get_ramp(toon_reader *reader, const toon_ramp_desc *desc, const toon_texture **out)
{
    /* Its name is its numbers, each in well under 24 bytes. */
    char name[(TOON_MOST_STOPS + 1) * 4 * 24];
    int length = snprintf(name, sizeof name, "%d %.9g", desc->smooth, (double)desc->softness);
    for (size_t i = 0; i < desc->stop_count; i++) {
        const toon_ramp_stop *stop = &desc->stops[i];
        length += snprintf(name + length, sizeof name - (size_t)length, " %.9g %.9g %.9g %.9g",
                           (double)stop->h, (double)stop->color.r, (double)stop->color.g,
                           (double)stop->color.b);
    }
    json_t *names = name_table(reader, AS_STOPS, IN_FILE);
    size_t index = 0;
    if (!recall(names, name, &index)) {
        index = reader->scene->asset_count;
        TOON_TRY(add_ramp(reader, desc));
        TOON_TRY(remember(reader, names, name, index));
    }
    *out = reader->scene->assets[index].texture;
    return TOON_OK;
}

static bool wants_linear(const toon_file *model)
{
    const toon_model_format *format = toon_format_of(model);
    return format && format->color_space == TOON_COLOR_LINEAR;
}

static void use_color_space(toon_reader *reader, bool choose, bool any_linear)
{
    toon_frame *frame = &reader->scene->frame;
    toon_load_color_space *space = &reader->loader->desc.color_space;
    if (choose) {
        const bool linear =
            *space == TOON_LOAD_COLOR_BY_FORMAT ? any_linear : *space == TOON_LOAD_COLOR_LINEAR;
        frame->color_space = linear ? TOON_COLOR_LINEAR : TOON_COLOR_GAMMA;
    }
    *space =
        frame->color_space == TOON_COLOR_LINEAR ? TOON_LOAD_COLOR_LINEAR : TOON_LOAD_COLOR_GAMMA;
}

static toon_status enter_model(toon_reader *reader, json_t *objects, size_t index,
                               const char **name)
{
    toon_leave(reader, 0);
    toon_enter_key(reader, "objects");
    toon_enter_index(reader, index);
    toon_enter_key(reader, "model");
    return read_path(reader, json_object_get(json_array_get(objects, index), "model"), name);
}

/* The colour space decides how every model's textures shrink, so it comes before any is loaded. */
static toon_status find_linear_model(toon_reader *reader, json_t *objects, bool *found)
{
    json_t *seen = name_table(reader, AS_MODEL, GLANCED_AT);
    for (size_t i = 0; i < json_array_size(objects) && !*found; i++) {
        const char *name = NULL;
        size_t unused = 0;
        TOON_TRY(enter_model(reader, objects, i, &name));
        if (!recall(seen, name, &unused)) {
            toon_file file = {0};
            TOON_TRY(find_file(reader, name, &file));
            *found = wants_linear(&file);
            toon_loader_release(reader->loader, &file);
            TOON_TRY(remember(reader, seen, name, 0));
        }
    }
    return TOON_OK;
}

/* A model's first use was counted when it was read. */
static toon_status tally_use(toon_reader *reader, const toon_model *model)
{
    const toon_model_info info = toon_model_describe(model);
    const size_t nodes = toon_model_count(model, TOON_MODEL_NODES);
    TOON_TRY(toon_loader_check_cancel(reader->loader, reader->err));
    TOON_TRY(toon_loader_tally(reader->loader, TOON_TALLY_NODES, nodes, reader->err));
    TOON_TRY(toon_loader_tally(reader->loader, TOON_TALLY_DRAWS, info.draw_count, reader->err));
    return toon_loader_tally(reader->loader, TOON_TALLY_TRIANGLES, info.triangle_count,
                             reader->err);
}

static toon_status get_model(toon_reader *reader, json_t *objects, size_t object,
                             const toon_model **out)
{
    const char *name = NULL;
    size_t index = 0;
    TOON_TRY(enter_model(reader, objects, object, &name));
    TOON_TRY(get_asset(reader, name, AS_MODEL, &index));
    *out = reader->scene->assets[index].model;
    return TOON_OK;
}

toon_status toon_load_objects(toon_reader *reader, json_t *objects, bool choose_space)
{
    bool any_linear = false;
    if (choose_space) {
        TOON_TRY(find_linear_model(reader, objects, &any_linear));
    }
    use_color_space(reader, choose_space, any_linear);

    /* Every limit is met before any object is made, so that too many are refused at once. */
    const toon_model *model = NULL;
    size_t materials = 0; /* A pose holds two copies of each, and little else. */
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const size_t asset_count = reader->scene->asset_count;
        TOON_TRY(get_model(reader, objects, i, &model));
        if (reader->scene->asset_count == asset_count) {
            TOON_TRY(tally_use(reader, model));
        }
        materials += toon_model_count(model, TOON_MODEL_MATERIALS);
        TOON_TRY(
            toon_loader_expect(reader->loader, materials, 2 * sizeof(toon_material), reader->err));
    }
    for (size_t i = 0; i < json_array_size(objects); i++) {
        TOON_TRY(get_model(reader, objects, i, &model));
        TOON_TRY(toon_scene_add_object(reader->scene, model, reader->err));
    }
    toon_leave(reader, 0);
    return TOON_OK;
}

toon_status toon_load_object(toon_reader *reader, const char *name)
{
    const size_t asset_count = reader->scene->asset_count;
    size_t index = 0;
    TOON_TRY(get_asset(reader, name, AS_MODEL, &index));
    const toon_model *model = reader->scene->assets[index].model;
    TOON_TRY(index < asset_count ? tally_use(reader, model) : TOON_OK);
    return toon_scene_add_object(reader->scene, model, reader->err);
}

toon_status toon_load_bare_object(toon_reader *reader, const toon_file *file, bool choose_space)
{
    toon_scene *scene = reader->scene;
    use_color_space(reader, choose_space, wants_linear(file));
    TOON_TRY(add_from_file(reader, file, AS_MODEL));
    return toon_scene_add_object(scene, scene->assets[scene->asset_count - 1].model, reader->err);
}
