/* The keys of an object. Most take the whole toon_scene_entry. */
#include "base/memory.h"
#include "pose/pose.h"
#include "scene/bare.h"
#include "scene/only.h"
#include "scenefile/assets.h"
#include "scenefile/tables.h"

#include <string.h>

/* The file's models are loaded before its objects are read. */
static toon_status read_model(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    (void)type, (void)value, (void)field;
    return reader->in_setting
               ? toon_reject(reader, "a setting cannot replace a model; edit the scene file")
               : TOON_OK;
}

static json_t *write_model(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)type;
    const toon_scene_entry *entry = field;
    return toon_write_path(writer, toon_asset_of(writer, entry->object.model));
}

static toon_status read_one_material(toon_reader *reader, json_t *value, size_t index)
{
    TOON_TRY(toon_loader_check_cancel(reader->loader, reader->err));
    reader->derived = &reader->entry->derived[index];
    toon_material *material = toon_pose_material(reader->entry->object.pose, index);
    return toon_material_type.read(reader, &toon_material_type, value, material);
}

static toon_status read_all_materials(toon_reader *reader, const toon_type *type, json_t *value,
                                      void *field)
{
    (void)type;
    const toon_model *model = ((toon_scene_entry *)field)->object.model;
    for (size_t i = 0; i < model->material_count; i++) {
        TOON_TRY(read_one_material(reader, value, i));
    }
    return TOON_OK;
}

/* What a member of `materials`, `hide` or `expressions` does to one thing of that name. */
typedef toon_status named_reader(toon_reader *reader, json_t *value, size_t index);

/* A name stands for everything that has it; an index, for one thing. */
static toon_status read_named(toon_reader *reader, toon_model_list list, const char *name,
                              json_t *value, named_reader *read)
{
    const toon_model *model = reader->entry->object.model;
    size_t first = 0;
    TOON_TRY(toon_find_name(reader, list, name, &first));
    TOON_TRY(read(reader, value, first));
    size_t digits = 0;
    const char *found = toon_model_name(model, list, first);
    if (strcmp(found, name) != 0 && (!*found || toon_parse_index(name, &digits))) {
        return TOON_OK;
    }
    for (size_t i = first;
         (i = toon_model_next_named(model, list, found, i + 1)) != TOON_NO_INDEX;) {
        TOON_TRY(read(reader, value, i));
    }
    return TOON_OK;
}

typedef struct named_list {
    toon_model_list list;
    named_reader *read;
} named_list;

static toon_status read_member(toon_reader *reader, const char *name, json_t *value, void *field)
{
    const named_list *named = field;
    return read_named(reader, named->list, name, value, named->read);
}

static toon_status read_each_named(toon_reader *reader, toon_model_list list, json_t *value,
                                   named_reader *read)
{
    return toon_read_members(reader, value, &(named_list){list, read}, read_member);
}

static toon_status read_named_materials(toon_reader *reader, const toon_type *type, json_t *value,
                                        void *field)
{
    (void)type, (void)field;
    return read_each_named(reader, TOON_MODEL_MATERIALS, value, read_one_material);
}

static toon_status warn_of_expression(const toon_reader *reader, const char *cause)
{
    if (reader->loader->desc.strict) {
        return toon_reject(reader, "%s", cause);
    }
    return toon_loader_warn(reader->loader, NULL, TOON_ERROR_ARGUMENT, "%s: %s: %s",
                            reader->file ? reader->file : "scene", reader->path, cause);
}

static toon_status read_weight(toon_reader *reader, json_t *value, size_t index)
{
    float weight = 0;
    TOON_TRY(toon_read_share(reader, NULL, value, &weight));
    toon_pose_set_expression(reader->entry->object.pose, index, weight);
    if (weight > 0 && toon_model_expression_is_empty(reader->entry->object.model, index)) {
        return warn_of_expression(reader, "it moves nothing, as its author left it empty; "
                                          "`toonrast info` marks such expressions");
    }
    return TOON_OK;
}

static toon_status read_expressions(toon_reader *reader, const toon_type *type, json_t *value,
                                    void *field)
{
    (void)type, (void)field;
    /* One command should serve every avatar, and many have no expressions. */
    const toon_model *model = reader->entry->object.model;
    if (reader->in_setting && reader->scene->entry_count == 1 && toon_model_is_avatar(model) &&
        model->expression_count == 0 && json_is_object(value)) {
        return warn_of_expression(reader, "the avatar has none, so nothing moves");
    }
    return read_each_named(reader, TOON_MODEL_EXPRESSIONS, value, read_weight);
}

static toon_status hide_node(toon_reader *reader, json_t *value, size_t index)
{
    (void)value;
    toon_pose_set_hidden(reader->entry->object.pose, index, true);
    return TOON_OK;
}

static toon_status pick_node(toon_reader *reader, json_t *value, size_t index)
{
    (void)value;
    return toon_scene_pick(reader->scene, reader->entry, index, reader->err);
}

static toon_status read_nodes(toon_reader *reader, json_t *value, named_reader *read)
{
    const bool is_list = json_is_array(value);
    for (size_t i = 0; i < (is_list ? json_array_size(value) : 1); i++) {
        toon_name name;
        TOON_TRY(toon_read_name(reader, is_list ? json_array_get(value, i) : value, &name));
        TOON_TRY(read_named(reader, TOON_MODEL_NODES, name.text, NULL, read));
    }
    return TOON_OK;
}

static toon_status read_hide(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    (void)type, (void)field;
    return read_nodes(reader, value, hide_node);
}

static toon_status read_only(toon_reader *reader, const toon_type *type, json_t *value, void *field)
{
    (void)type, (void)field;
    return read_nodes(reader, value, pick_node);
}

/* Like toon_put(), under the name of one of the model's things. */
static json_t *put_named(json_t *object, const toon_model *model, toon_model_list list,
                         size_t index, json_t *member)
{
    json_t *name = toon_write_name(model, list, index);
    object = toon_put(object, json_string_value(name), member);
    json_decref(name);
    return object;
}

/* `marked` may be NULL. */
static json_t *write_nodes(const toon_model *model, const bool *marked)
{
    json_t *names = json_array();
    for (size_t i = 0; marked && i < model->node_count; i++) {
        if (marked[i]) {
            names = toon_append(names, toon_write_name(model, TOON_MODEL_NODES, i));
        }
    }
    return names;
}

static json_t *write_hide(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type;
    const toon_pose *pose = ((const toon_scene_entry *)field)->object.pose;
    return write_nodes(pose->model, pose->hidden);
}

static json_t *write_only(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type;
    const toon_scene_entry *entry = field;
    return write_nodes(entry->object.model, entry->picked);
}

static json_t *write_expressions(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type;
    const toon_pose *pose = ((const toon_scene_entry *)field)->object.pose;
    json_t *weights = json_object();
    for (size_t i = 0; i < pose->model->expression_count; i++) {
        if (pose->is_set[i]) {
            weights = put_named(weights, pose->model, TOON_MODEL_EXPRESSIONS, i,
                                json_real(pose->set_expressions[i]));
        }
    }
    return weights;
}

/* A material that no part uses cannot change the picture. */
static json_t *write_named_materials(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)type;
    const toon_pose *pose = ((const toon_scene_entry *)field)->object.pose;
    const toon_model *model = pose->model;
    bool *used = toon_alloc_zero(&writer->scene->allocator, model->material_count, sizeof *used);
    json_t *named = used ? json_object() : NULL;
    for (size_t i = 0; named && i < model->part_count; i++) {
        used[model->parts[i].material] = true;
    }
    for (size_t i = 0; named && i < model->material_count; i++) {
        if (used[i]) {
            json_t *changes = toon_write_material_changes(writer, &pose->materials[i],
                                                          &model->materials[i].settings);
            named = put_named(named, model, TOON_MODEL_MATERIALS, i, changes);
        }
    }
    toon_free(&writer->scene->allocator, used);
    return named;
}

/* Returns the value that every material has for a key, or NULL. */
static json_t *shared_value(json_t *named, const char *key)
{
    json_t *shared = json_object_get(json_object_iter_value(json_object_iter(named)), key);
    for (void *at = json_object_iter(named); at; at = json_object_iter_next(named, at)) {
        if (!json_equal(json_object_get(json_object_iter_value(at), key), shared)) {
            return NULL;
        }
    }
    return shared;
}

/* Moves such a key to `common`. A base map that went alone would take the SSS maps with it. */
static bool move_if_shared(json_t *named, const char *key, json_t *common)
{
    json_t *shared = shared_value(named, key);
    if (!shared || (strcmp(key, "base_map") == 0 && !shared_value(named, "sss_map"))) {
        return true;
    }
    if (json_object_set(common, key, shared) != 0) {
        return false;
    }
    for (void *at = json_object_iter(named); at; at = json_object_iter_next(named, at)) {
        json_object_del(json_object_iter_value(at), key);
    }
    return true;
}

static void drop_empty_members(json_t *object)
{
    void *at = json_object_iter(object);
    while (at) {
        const char *key = json_object_iter_key(at);
        const json_t *member = json_object_iter_value(at);
        at = json_object_iter_next(object, at);
        if ((json_is_object(member) && json_object_size(member) == 0) ||
            (json_is_array(member) && json_array_size(member) == 0)) {
            json_object_del(object, key);
        }
    }
}

static json_t *write_nothing(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)writer, (void)type, (void)field;
    return json_object();
}

/* `material` starts empty, and takes what all of `materials` have in common. */
static json_t *write_object(toon_writer *writer, const toon_type *type, const void *field)
{
    json_t *out = toon_write_group(writer, type, field);
    json_t *named = json_object_get(out, "materials");
    for (const toon_key *key = toon_material_keys; out && key->name; key++) {
        if (!move_if_shared(named, key->name, json_object_get(out, "material"))) {
            json_decref(out);
            return NULL;
        }
    }
    drop_empty_members(named);
    drop_empty_members(out);
    return out;
}

static const toon_type expressions_type = {read_expressions, write_expressions, "weights",
                                           .named = true};
static const toon_type all_materials_type = {read_all_materials, write_nothing, "material",
                                             .keys = toon_material_keys};
static const toon_type named_materials_type = {read_named_materials, write_named_materials,
                                               "materials", .keys = toon_material_keys,
                                               .named = true};

const toon_key toon_object_keys[] = {
    TOON_KEY_WHOLE("model", TOON_TYPE(read_model, write_model, "path"), NULL,
                   "A model file, in any format that is read. Required"),
    TOON_KEY(toon_scene_entry, translation, toon_vec3_type, "0,0,0", "Applied last"),
    TOON_KEY(toon_scene_entry, rotation, toon_vec3_type, "0,0,0", "About X, then Y, then Z"),
    TOON_KEY(toon_scene_entry, scale, toon_scale3_type, "1", "Applied first"),
    TOON_KEY(toon_scene_entry, parent, toon_parent_type, NULL,
             "An object that it [hangs from](clips.md#props), and that those three start from"),
    TOON_KEY_WHOLE("hide", TOON_TYPE(read_hide, write_hide, "names"), NULL,
                   "Nodes to leave out, with their children"),
    TOON_KEY_WHOLE(
        "only", TOON_TYPE(read_only, write_only, "names"), NULL,
        "Nodes to draw alone, with what hangs from them. The rest of the scene still hides them"),
    TOON_KEY_AS("pose", toon_scene_entry, playback, toon_stance_type, "rest",
                "How a humanoid stands where no clip moves it"),
    TOON_KEY_WHOLE("animation", toon_animation_type, NULL,
                   "What it [plays](clips.md); a list is a blend"),
    TOON_KEY_WHOLE("bones", toon_turns_type, NULL,
                   "Degrees by which [bones turn](clips.md#poses), on top of that"),
    TOON_KEY_WHOLE("expressions", expressions_type, NULL,
                   "An avatar's expressions, or named morph targets", TOON_CHECKED(0, 1)),
    TOON_KEY_WHOLE("look_at", toon_gaze_type, "posed",
                   "Where an avatar [looks](life.md#gaze): a point in the world, or the camera"),
    TOON_KEY_AS("blink", toon_scene_entry, life.blink, toon_bool_type, "false",
                "Blink in an animation, unless the motion does"),
    TOON_KEY_AS("breathe", toon_scene_entry, life.breathe, toon_bool_type, "false",
                "Breathe in an animation, while no clip plays"),
    TOON_KEY_AS("springs", toon_scene_entry, life.springs, toon_bool_type, "false",
                "Let hair and clothes [swing](life.md#springs)"),
    TOON_KEY_AS("settle", toon_scene_entry, life.settle, toon_float_type, "0",
                "Seconds that the springs get before time 0. With any, their loops close",
                TOON_RANGE(0, 30)),
    TOON_KEY_WHOLE("material", all_materials_type, NULL, "Keys for every material of the model"),
    TOON_KEY_WHOLE("materials", named_materials_type, NULL, "Keys for some of them"),
    {0},
};

const toon_type toon_object_type = {toon_read_group, write_object, .keys = toon_object_keys};
