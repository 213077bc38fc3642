/* Loading a scene: the style, then the file, then the settings, each laid over the one before. */
#include "base/memory.h"
#include "formats/format.h"
#include "io/json.h"
#include "pose/pose.h"
#include "render/check.h"
#include "scene/bare.h"
#include "scene/finish.h"
#include "scenefile/assets.h"
#include "scenefile/repair.h"
#include "scenefile/settings.h"
#include "scenefile/stock.h"
#include "scenefile/tables.h"

#include <math.h>
#include <string.h>

typedef struct scene_load {
    toon_reader reader;
    const toon_file *bare; /* The model, if it came with no scene. */
    json_t *document;      /* The scene otherwise. */
    toon_parsed_setting *settings;
    size_t setting_count;
    bool file_at_fault; /* Its values were invalid before the settings came. */
} scene_load;

/* Puts the file and the key in front of a message. */
static toon_status place_in_file(const scene_load *load, toon_status status)
{
    const toon_reader *reader = &load->reader;
    if (status == TOON_ERROR_ARGUMENT && !load->bare) {
        status = reader->err->status = TOON_ERROR_FORMAT;
    }
    if (status != TOON_OK && reader->path[0]) {
        toon_error_set_key(reader->err, "", reader->path);
    }
    return toon_error_at(reader->err, status, "%s%s%s", reader->file ? reader->file : "scene",
                         reader->path[0] ? ": " : "", reader->path);
}

/* The same for one of the settings, which count from 1. */
static toon_status place_in_setting(const toon_reader *reader, toon_status status, size_t setting)
{
    if (status != TOON_OK) {
        toon_error_set_key(reader->err, "", reader->path);
        reader->err->setting = setting;
    }
    return toon_error_at(reader->err, status, "setting %s", reader->path);
}

static toon_status check_picture(const toon_scene *scene, toon_error *err)
{
    uint8_t pixel[4];
    const toon_target target = {.pixels = pixel, .width = scene->size[0], .height = scene->size[1]};
    TOON_TRY(toon_check_frame(&scene->frame, err));
    TOON_TRY(toon_check_pixel_scale(&scene->frame.pixel_art, target.width, target.height, err));
    return toon_check_target(&target, scene->frame.supersample, err);
}

static toon_status check_materials(const toon_scene *scene, toon_error *err)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        const toon_pose *pose = scene->entries[i].object.pose;
        for (size_t j = 0; j < pose->model->material_count; j++) {
            TOON_TRY(toon_check_material(&pose->materials[j], NULL, err));
        }
    }
    return TOON_OK;
}

/* A check names a key below `parent`. Of the settings nearest to it, the last is at fault. */
static toon_status place_in_nearest_setting(scene_load *load, toon_status status,
                                            const char *parent)
{
    toon_reader *reader = &load->reader;
    if (status == TOON_OK) {
        return TOON_OK;
    }
    toon_enter_key(reader, parent);
    toon_enter_key(reader, reader->err->key);
    size_t nearest = 0;
    for (size_t i = 1; i < load->setting_count; i++) {
        if (toon_setting_nearness(&load->settings[i], reader->err->key) >=
            toon_setting_nearness(&load->settings[nearest], reader->err->key)) {
            nearest = i;
        }
    }
    return place_in_setting(reader, status, nearest + 1);
}

/* Values are checked only once all are in, since one setting may complete another. */
static toon_status check_settings(scene_load *load)
{
    const toon_reader *reader = &load->reader;
    if (load->setting_count == 0 || load->file_at_fault) {
        return TOON_OK;
    }
    TOON_TRY(place_in_nearest_setting(load, check_picture(reader->scene, reader->err), ""));
    return place_in_nearest_setting(load, check_materials(reader->scene, reader->err), "material");
}

/* Reads the keys at the top of the file and of each setting: all of them, or only those given. */
static toon_status read_top(scene_load *load, const char *only)
{
    toon_reader *reader = &load->reader;
    const toon_type *type = &toon_scene_type;
    for (size_t i = load->document ? 0 : 1; i <= load->setting_count; i++) {
        json_t *value = i == 0 ? load->document : load->settings[i - 1].value;
        reader->in_setting = i > 0;
        if (reader->in_setting && load->settings[i - 1].for_objects) {
            continue;
        }
        const toon_status status =
            only ? toon_read_key(reader, toon_key_named(type->keys, only), value, reader->scene)
                 : type->read(reader, type, value, reader->scene);
        TOON_TRY(reader->in_setting ? place_in_setting(reader, status, i)
                                    : place_in_file(load, status));
        if (i == 0 && !only) {
            load->file_at_fault = check_picture(reader->scene, NULL) != TOON_OK;
        }
    }
    reader->in_setting = false;
    return TOON_OK;
}

static bool is_in_settings(const scene_load *load, const char *key)
{
    bool given = false;
    for (size_t i = 0; i < load->setting_count; i++) {
        given = given || toon_has_key(load->settings[i].value, key);
    }
    return given;
}

static bool is_given(const scene_load *load, const char *key)
{
    return toon_has_key(load->document, key) || is_in_settings(load, key);
}

static toon_status read_object(toon_reader *reader, json_t *value, size_t index, bool name_it)
{
    toon_leave(reader, 0);
    if (name_it) {
        toon_enter_key(reader, "objects");
        toon_enter_index(reader, index);
    }
    if (index >= reader->scene->entry_count) {
        return toon_reject(reader, "objects count from 0, and the scene has %zu",
                           reader->scene->entry_count);
    }
    reader->entry = &reader->scene->entries[index];
    reader->name_missing = false;
    TOON_TRY(toon_object_type.read(reader, &toon_object_type, value, reader->entry));
    toon_leave(reader, 0);
    return TOON_OK;
}

static bool names_motion_file(const json_t *value)
{
    return toon_has_key(json_object_get(value, "animation"), "file");
}

static bool moves_object(const json_t *value)
{
    return toon_has_key(value, "translation") || toon_has_key(value, "rotation") ||
           toon_has_key(value, "scale") || names_motion_file(value);
}

/* A name need only be in one of the models. If it is in none, the longest list of what there is
 * makes the best message. */
static toon_status set_all_objects(toon_reader *reader, json_t *value, size_t setting)
{
    toon_error missing = {0};
    bool applied = reader->scene->entry_count == 0;
    for (size_t i = 0; i < reader->scene->entry_count; i++) {
        if (reader->scene->entries[i].parent.given && moves_object(value)) {
            continue; /* It goes with its parent. */
        }
        const toon_status status =
            place_in_setting(reader, read_object(reader, value, i, false), setting);
        if (status != TOON_OK && !reader->name_missing) {
            return status;
        }
        applied = applied || status == TOON_OK;
        if (status != TOON_OK && strlen(reader->err->message) > strlen(missing.message)) {
            missing = *reader->err;
        }
    }
    toon_leave(reader, 0);
    *reader->err = missing;
    return applied ? TOON_OK : missing.status;
}

/* Motion files go first, so that a clip of one may be named before or after it. */
static toon_status set_objects(scene_load *load, bool only_motion_files)
{
    toon_reader *reader = &load->reader;
    reader->in_setting = true;
    for (size_t i = 0; i < load->setting_count; i++) {
        const toon_parsed_setting *setting = &load->settings[i];
        if (only_motion_files && !names_motion_file(setting->value)) {
            continue;
        }
        if (setting->for_objects && setting->object == TOON_NO_INDEX) {
            TOON_TRY(set_all_objects(reader, setting->value, i + 1));
        } else if (setting->for_objects) {
            TOON_TRY(place_in_setting(
                reader, read_object(reader, setting->value, setting->object, true), i + 1));
        }
    }
    return TOON_OK;
}

static toon_status read_objects(scene_load *load)
{
    toon_reader *reader = &load->reader;
    json_t *objects = json_object_get(load->document, "objects");
    if (!load->bare) {
        const bool choose_space = !is_given(load, "color_space");
        TOON_TRY(place_in_file(load, toon_load_objects(reader, objects, choose_space)));
    }
    for (size_t i = 0; i < json_array_size(objects); i++) {
        TOON_TRY(place_in_file(load, read_object(reader, json_array_get(objects, i), i, true)));
    }
    if (load->setting_count > 0 && check_materials(reader->scene, NULL) != TOON_OK) {
        load->file_at_fault = true;
    }
    TOON_TRY(read_top(load, "attach"));
    TOON_TRY(set_objects(load, true));
    TOON_TRY(set_objects(load, false));
    return toon_warn_of_unused_aliases(reader);
}

static toon_status load_bare_model(scene_load *load)
{
    TOON_TRY(read_top(load, "color_space"));
    TOON_TRY(toon_load_bare_object(&load->reader, load->bare, !is_given(load, "color_space")));
    toon_scene_present(load->reader.scene);
    return TOON_OK;
}

static toon_status warn_of_lights(const toon_reader *reader)
{
    const toon_model_lights taken = reader->scene->model_lights;
    if (taken.cones) {
        TOON_TRY(toon_loader_warn(reader->loader, reader->err, TOON_ERROR_UNSUPPORTED,
                                  "lights: the models' spot lights shine every way"));
    }
    if (taken.too_many) {
        TOON_TRY(toon_loader_warn(reader->loader, reader->err, TOON_ERROR_LIMIT,
                                  "lights: only the models' %d brightest shine", TOON_MAX_LIGHTS));
    }
    return TOON_OK;
}

static toon_status read_scene(scene_load *load)
{
    toon_scene *scene = load->reader.scene;
    if (load->bare) {
        scene->style = TOON_STYLE_CEL;
        scene->mtoon = TOON_MTOON_FINISHED;
        scene->camera.yaw = scene->camera.pitch = NAN;
        scene->fit_hidden = true;
    }
    /* A newer version explains any unknown key, and a style needs the size. */
    TOON_TRY(read_top(load, "version"));
    TOON_TRY(read_top(load, "size"));
    TOON_TRY(read_top(load, "style"));
    TOON_TRY(read_top(load, "humanoid"));
    scene->mtoon = is_in_settings(load, "style") ? TOON_MTOON_RESTYLED : scene->mtoon;
    scene->repair = scene->style != TOON_STYLE_NONE;
    TOON_TRY(read_top(load, "repair"));
    TOON_TRY(read_top(load, "up_axis"));
    toon_style_frame(scene->style, scene->size[0], scene->size[1], &scene->frame);
    if (load->bare) {
        TOON_TRY(load_bare_model(load));
    }
    TOON_TRY(read_top(load, NULL));
    TOON_TRY(read_objects(load));
    TOON_TRY(check_settings(load));
    const toon_cancel *cancel = &load->reader.loader->desc.cancel;
    TOON_TRY(toon_note_specks(&load->reader));
    TOON_TRY(place_in_file(load, toon_scene_finish(scene, cancel, load->reader.err)));
    TOON_TRY(warn_of_lights(&load->reader));
    return load->bare ? toon_refuse_blank(&load->reader) : TOON_OK;
}

/* A file named as a model is never a scene, which could pick its own size and files. Under any
 * other name, glTF is told from a scene by its "asset". */
static toon_status parse_input(scene_load *load, const toon_file *file, bool may_be_model)
{
    const toon_reader *reader = &load->reader;
    if (may_be_model && !toon_text_ends_in(toon_text_of(file->path), ".json") &&
        (toon_format_named(file->path) ||
         !toon_json_starts_object(toon_text_in(file->data, file->size)))) {
        load->bare = file;
        return TOON_OK;
    }
    const toon_status status =
        toon_parse_scene_text(reader->loader, file->data, file->size, &load->document, reader->err);
    if (may_be_model && toon_has_key(load->document, "asset")) {
        json_decref(load->document);
        load->document = NULL;
        load->bare = file;
    }
    return place_in_file(load, status);
}

static toon_status parse_settings(scene_load *load, const toon_scene_desc *desc)
{
    toon_error *err = load->reader.err;
    if (desc->setting_count > 0 && !desc->settings) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "settings is NULL, but setting_count is not 0");
    }
    if (!TOON_RESERVE(&load->reader.loader->allocator, load->settings, desc->setting_count)) {
        return toon_fail_memory(err);
    }
    for (; load->setting_count < desc->setting_count; load->setting_count++) {
        const size_t i = load->setting_count;
        const toon_status status = toon_parse_setting(&desc->settings[i], &load->settings[i], err);
        if (status != TOON_OK) {
            err->setting = i + 1;
            return status;
        }
    }
    return TOON_OK;
}

static toon_status build(scene_load *load, const toon_file *file, bool may_be_model,
                         const toon_scene_desc *desc)
{
    toon_reader *reader = &load->reader;
    reader->loaded = json_array();
    if (!reader->loaded) {
        return toon_fail_memory(reader->err);
    }
    TOON_TRY(parse_settings(load, desc));
    TOON_TRY(parse_input(load, file, may_be_model));
    TOON_TRY(toon_scene_create(&reader->loader->allocator, &reader->scene, reader->err));
    return read_scene(load);
}

/* With no `text`, the file at `path` is read. */
static toon_status load_scene(const char *path, const toon_file *text, const toon_scene_desc *desc,
                              toon_stock *stock, toon_scene **out, toon_error *err)
{
    const toon_scene_desc defaults = {0};
    desc = desc ? desc : &defaults;
    toon_loader loader;
    TOON_TRY(toon_loader_begin(&loader, &desc->load, err));

    toon_error fault = {0}; /* The reader passes over some faults, which must not show in `err`. */
    scene_load load = {.reader = {.loader = &loader, .stock = stock, .err = &fault, .file = path}};
    toon_file file = {0};
    toon_status status = text ? TOON_OK : toon_loader_read(&loader, path, &file, &fault);
    if (status == TOON_OK) {
        status = build(&load, text ? text : &file, !text, desc);
    }

    for (size_t i = 0; i < load.setting_count; i++) {
        json_decref(load.settings[i].value);
    }
    toon_free(&loader.allocator, load.settings);
    json_decref(load.document);
    json_decref(load.reader.loaded);
    toon_loader_release(&loader, &file);
    if (status == TOON_OK) {
        *out = load.reader.scene;
    } else {
        toon_scene_destroy(load.reader.scene);
        if (err) {
            *err = fault;
            err->status = status;
        }
    }
    return toon_loader_end(&loader, status, err);
}

toon_status toon_scene_load_stocked(const char *path, const toon_scene_desc *desc,
                                    toon_stock *stock, toon_scene **out, toon_error *err)
{
    *out = NULL;
    if (!path) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "path is NULL; name a scene or a model");
    }
    return load_scene(path, NULL, desc, stock, out, err);
}

toon_status toon_scene_load(const char *path, const toon_scene_desc *desc, toon_scene **out,
                            toon_error *err)
{
    return toon_scene_load_stocked(path, desc, NULL, out, err);
}

toon_status toon_scene_load_memory(const void *json, size_t size, const char *path,
                                   const toon_scene_desc *desc, toon_scene **out, toon_error *err)
{
    *out = NULL;
    const toon_file text = {.data = json ? json : "", .size = json ? size : 0};
    return load_scene(path, &text, desc, NULL, out, err);
}
