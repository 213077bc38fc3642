/* The keys that name bones, turn them, and hang one object from another. */
#include "base/memory.h"
#include "base/text.h"
#include "pose/state.h"
#include "scene/parents.h"
#include "scenefile/assets.h"
#include "scenefile/tables.h"

enum {
    MOST_ALIASES = 1024
};

/* The field is a toon_playback. */
static toon_status read_stance(toon_reader *reader, const toon_type *type, json_t *value,
                               void *field)
{
    toon_playback *playback = field;
    int stance = 0;
    TOON_TRY(toon_read_enum(reader, type, value, &stance));
    playback->stance = (toon_stance)stance;
    playback->relaxed = stance == TOON_STANCE_RELAXED;
    return TOON_OK;
}

static json_t *write_stance(toon_writer *writer, const toon_type *type, const void *field)
{
    const toon_playback *playback = field;
    const int stance = (int)(playback->relaxed ? TOON_STANCE_RELAXED : playback->stance);
    return toon_write_enum(writer, type, &stance);
}

const toon_type toon_stance_type = {
    read_stance, write_stance, "word",
    TOON_WORDS("rest", "relaxed", "t_pose", "wave", "hands_on_hips", "cheer")};

/* A humanoid's name for a bone comes before a node's, so that it means the same on every rig. */
static size_t node_of_bone(const toon_model *model, const char *name)
{
    const size_t bone = toon_bone_named(name);
    return bone == TOON_NO_INDEX ? bone : model->bones[bone];
}

static toon_status read_turn(toon_reader *reader, const char *name, json_t *value, void *field)
{
    toon_pose *pose = ((toon_scene_entry *)field)->object.pose;
    toon_vec3 degrees = {0};
    TOON_TRY(toon_vec3_type.read(reader, &toon_vec3_type, value, &degrees));
    size_t node = node_of_bone(pose->model, name);
    if (node == TOON_NO_INDEX) {
        const toon_status status = toon_find_name(reader, TOON_MODEL_NODES, name, &node);
        if (status == TOON_ERROR_ARGUMENT && pose->model->body.whole &&
            toon_bone_named(name) != TOON_NO_INDEX) {
            return toon_loader_warn(reader->loader, reader->err, status,
                                    "%s: this humanoid has no such bone", reader->path);
        }
        TOON_TRY(status);
    }
    toon_pose_set_turn(pose, node, degrees);
    return TOON_OK;
}

static toon_status read_turns(toon_reader *reader, const toon_type *type, json_t *value,
                              void *field)
{
    (void)type;
    return toon_read_members(reader, value, field, read_turn);
}

static json_t *name_node(const toon_model *model, size_t node)
{
    const size_t bone = toon_bone_of_node(model, node);
    if (bone != TOON_NO_INDEX) {
        return json_string(toon_bone_name(bone));
    }
    return node_of_bone(model, model->nodes[node].name) == TOON_NO_INDEX
               ? toon_write_name(model, TOON_MODEL_NODES, node)
               : json_sprintf("%09lu", (unsigned long)node);
}

static json_t *write_turns(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)type;
    const toon_pose *pose = ((const toon_scene_entry *)field)->object.pose;
    json_t *turns = json_object();
    for (size_t i = 0; i < pose->model->node_count; i++) {
        const toon_vec3 *turn = &pose->turns[i];
        if (turn->x != 0 || turn->y != 0 || turn->z != 0) {
            json_t *name = name_node(pose->model, i);
            turns = toon_put(turns, json_string_value(name),
                             toon_vec3_type.write(writer, &toon_vec3_type, turn));
            json_decref(name);
        }
    }
    return turns;
}

const toon_type toon_turns_type = {read_turns, write_turns, "turns", .named = true};

static toon_status read_alias(toon_reader *reader, const char *bone, json_t *value, void *field)
{
    toon_scene *scene = field;
    const size_t index = toon_bone_named(bone);
    if (index == TOON_NO_INDEX) {
        return toon_reject(reader, "this is no humanoid bone; use VRM 1.0's names, such as hips, "
                                   "head or leftUpperArm");
    }
    const bool is_list = json_is_array(value);
    for (size_t i = 0; i < (is_list ? json_array_size(value) : 1); i++) {
        const json_t *node = is_list ? json_array_get(value, i) : value;
        if (json_string_length(node) == 0) {
            return toon_reject_value(reader, node, "the name of a node");
        }
        if (scene->alias_count == MOST_ALIASES) {
            return toon_reject(reader, "at most %d nodes can be named", MOST_ALIASES);
        }
        if (!TOON_RESERVE(&scene->allocator, scene->aliases, scene->alias_count + 1)) {
            return toon_fail_memory(reader->err);
        }
        toon_bone_alias *alias = &scene->aliases[scene->alias_count++];
        alias->bone = toon_bone_name(index);
        TOON_TRY(
            toon_arena_string(&scene->arena, json_string_value(node), &alias->node, reader->err));
    }
    return TOON_OK;
}

static toon_status read_aliases(toon_reader *reader, const toon_type *type, json_t *value,
                                void *field)
{
    (void)type;
    return toon_read_members(reader, value, field, read_alias);
}

static json_t *write_aliases(toon_writer *writer, const toon_type *type, const void *field)
{
    (void)type;
    const toon_scene *scene = field;
    json_t *bones = json_object();
    for (size_t i = 0; i < scene->alias_count; i++) {
        const toon_bone_alias *alias = &scene->aliases[i];
        json_t *nodes = json_incref(json_object_get(bones, alias->bone));
        nodes = toon_append(nodes ? nodes : json_array(), toon_write_string(writer, alias->node));
        bones = toon_put(bones, alias->bone, nodes);
    }
    return bones;
}

const toon_type toon_aliases_type = {read_aliases, write_aliases, "aliases", .named = true};

static bool any_file_has(const toon_scene *scene, const char *node)
{
    bool found = false;
    for (size_t i = 0; !found && i < scene->asset_count; i++) {
        const toon_model *rig = toon_asset_rig(&scene->assets[i]);
        found = rig && toon_model_next_named(rig, TOON_MODEL_NODES, node, 0) != TOON_NO_INDEX;
    }
    return found;
}

toon_status toon_warn_of_unused_aliases(toon_reader *reader)
{
    const toon_scene *scene = reader->scene;
    bool found[TOON_BONE_COUNT] = {0}; /* A list may also name the nodes of other rigs. */
    for (size_t i = 0; i < scene->alias_count; i++) {
        found[toon_bone_named(scene->aliases[i].bone)] |=
            any_file_has(scene, scene->aliases[i].node);
    }
    for (size_t i = 0; i < scene->alias_count; i++) {
        const toon_bone_alias *alias = &scene->aliases[i];
        if (!found[toon_bone_named(alias->bone)]) {
            TOON_TRY(toon_loader_warn(reader->loader, reader->err, TOON_ERROR_ARGUMENT,
                                      "humanoid.%s: no file has a node \"%.80s\"", alias->bone,
                                      alias->node));
        }
    }
    return TOON_OK;
}

static const toon_key parent_keys[] = {
    TOON_KEY(toon_parent, object, toon_int_type, NULL, "Its index; the first if left out",
             TOON_RANGE(0, 1e9)),
    TOON_KEY_AS("node", toon_parent, name, toon_text_type, NULL,
                "A node or a humanoid bone of it; else its origin"),
    {0},
};

static toon_status read_parent(toon_reader *reader, const toon_type *type, json_t *value,
                               void *field)
{
    toon_parent *parent = field;
    if (toon_means_off(value)) {
        *parent = (toon_parent){0};
        return TOON_OK;
    }
    parent->given = true;
    return toon_read_group(reader, type, value, field);
}

static json_t *write_parent(toon_writer *writer, const toon_type *type, const void *field)
{
    return ((const toon_parent *)field)->given ? toon_write_group(writer, type, field)
                                               : json_object();
}

const toon_type toon_parent_type = {read_parent, write_parent, "part", .keys = parent_keys};

/* "FILE@NODE". A path is likelier than a node to hold an @ of its own. */
static toon_status attach(toon_reader *reader, const json_t *value)
{
    const char *text = json_string_value(value);
    const char *at = text ? strrchr(text, '@') : NULL;
    if (!at || at == text || !at[1]) {
        return toon_reject_value(reader, value, "FILE@NODE, such as sword.glb@rightHand");
    }
    char *path = toon_text_copy(&reader->scene->allocator, (toon_text){text, at});
    const toon_status status =
        path ? toon_load_object(reader, path) : toon_fail_memory(reader->err);
    toon_free(&reader->scene->allocator, path);
    TOON_TRY(status);
    return toon_scene_attach_last(reader->scene, at + 1, reader->err);
}

static toon_status read_attachments(toon_reader *reader, const toon_type *type, json_t *value,
                                    void *field)
{
    (void)type, (void)field;
    const bool is_list = json_is_array(value);
    for (size_t i = 0; i < (is_list ? json_array_size(value) : 1); i++) {
        TOON_TRY(attach(reader, is_list ? json_array_get(value, i) : value));
    }
    return TOON_OK;
}

const toon_type toon_attach_type = {read_attachments, NULL, .form = "paths"};
