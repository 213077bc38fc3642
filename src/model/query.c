/* What a caller can ask of a model. */
#include "base/error.h"
#include "model/model.h"

#include <stdio.h>
#include <string.h>

toon_model_info toon_model_describe(const toon_model *model)
{
    return model->info;
}

/* The list of bones leaves out those that the avatar lacks. Past its end this returns
 * TOON_BONE_COUNT. */
static size_t listed_bone(const toon_model *model, size_t index)
{
    size_t bone = 0;
    for (size_t seen = 0; bone < TOON_BONE_COUNT; bone++) {
        seen += model->bones[bone] != TOON_NO_INDEX;
        if (seen > index) {
            break;
        }
    }
    return bone;
}

static size_t count_bones(const toon_model *model)
{
    size_t count = 0;
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        count += model->bones[bone] != TOON_NO_INDEX;
    }
    return count;
}

size_t toon_model_count(const toon_model *model, toon_model_list list)
{
    switch (list) {
    case TOON_MODEL_NODES:
        return model->node_count;
    case TOON_MODEL_MATERIALS:
        return model->material_count;
    case TOON_MODEL_CLIPS:
        return model->clip_count;
    case TOON_MODEL_EXPRESSIONS:
        return model->expression_count;
    case TOON_MODEL_CAMERAS:
        return model->camera_count;
    case TOON_MODEL_BONES:
        return count_bones(model);
    case TOON_MODEL_TERMS:
        return model->term_count;
    }
    return 0;
}

const char *toon_model_name(const toon_model *model, toon_model_list list, size_t index)
{
    if (index >= toon_model_count(model, list)) {
        return NULL;
    }
    switch (list) {
    case TOON_MODEL_NODES:
        return model->nodes[index].name;
    case TOON_MODEL_MATERIALS:
        return model->materials[index].name;
    case TOON_MODEL_CLIPS:
        return model->clips[index].name;
    case TOON_MODEL_EXPRESSIONS:
        return model->expressions[index].name;
    case TOON_MODEL_CAMERAS:
        return model->cameras[index].name;
    case TOON_MODEL_BONES:
        return toon_bone_name(listed_bone(model, index));
    case TOON_MODEL_TERMS:
        return model->terms[index].name;
    }
    return NULL;
}

toon_node_info toon_model_describe_node(const toon_model *model, size_t node)
{
    if (node >= model->node_count) {
        return (toon_node_info){.parent = TOON_NO_INDEX};
    }
    const toon_node *found = &model->nodes[node];
    const size_t triangles =
        found->shape == TOON_NO_INDEX ? 0 : model->shapes[found->shape].triangle_count;
    return (toon_node_info){found->parent, triangles * found->instance_count};
}

size_t toon_model_bone_node(const toon_model *model, size_t bone)
{
    const size_t listed = listed_bone(model, bone);
    return listed < TOON_BONE_COUNT ? model->bones[listed] : TOON_NO_INDEX;
}

bool toon_model_material_is_mtoon(const toon_model *model, size_t material)
{
    return material < model->material_count && model->materials[material].mtoon;
}

const char *toon_model_term(const toon_model *model, size_t term)
{
    return term < model->term_count ? model->terms[term].text : NULL;
}

const toon_motion *toon_model_clip(const toon_model *model, size_t clip)
{
    return clip < model->clip_count ? &model->clips[clip] : NULL;
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool same_name(const char *a, const char *b, bool any_case)
{
    while (*a && (any_case ? lower(*a) == lower(*b) : *a == *b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static size_t search(const toon_model *model, toon_model_list list, const char *name, bool any_case)
{
    const size_t count = toon_model_count(model, list);
    for (size_t i = 0; i < count; i++) {
        if (same_name(toon_model_name(model, list, i), name, any_case)) {
            return i;
        }
    }
    return TOON_NO_INDEX;
}

static size_t parse_index(const char *text, size_t count)
{
    size_t index = 0;
    for (const char *c = text; *c; c++) {
        if (*c < '0' || *c > '9' || index >= count) {
            return TOON_NO_INDEX;
        }
        index = 10 * index + (size_t)(*c - '0');
    }
    return *text && index < count ? index : TOON_NO_INDEX;
}

/* Writes as many names as fit. An entry without one shows its index. */
static void list_names(const toon_model *model, toon_model_list list, char *text, size_t size)
{
    const size_t count = toon_model_count(model, list);
    const size_t room = size - sizeof ", and 18446744073709551615 more";
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = toon_model_name(model, list, i);
        const char *comma = i ? ", " : "";
        const int added = *name ? snprintf(text + length, room - length, "%s%s", comma, name)
                                : snprintf(text + length, room - length, "%s%zu", comma, i);
        if ((size_t)added >= room - length) {
            (void)snprintf(text + length, size - length, "%sand %zu more", comma, count - i);
            return;
        }
        length += (size_t)added;
    }
}

static toon_status fail_to_find(const toon_model *model, toon_model_list list, const char *name,
                                toon_error *err)
{
    static const char *const nouns[] = {
        [TOON_MODEL_NODES] = "node",     [TOON_MODEL_MATERIALS] = "material",
        [TOON_MODEL_CLIPS] = "clip",     [TOON_MODEL_EXPRESSIONS] = "expression",
        [TOON_MODEL_CAMERAS] = "camera", [TOON_MODEL_BONES] = "bone",
        [TOON_MODEL_TERMS] = "term",
    };
    const char *noun = (size_t)list <= TOON_MODEL_TERMS ? nouns[list] : "item";
    if (toon_model_count(model, list) == 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "there is no %s \"%.80s\": the model has no %ss at all", noun, name, noun);
    }
    char names[840];
    list_names(model, list, names, sizeof names);
    return toon_fail(err, TOON_ERROR_ARGUMENT, "there is no %s \"%.80s\"; the model has %s", noun,
                     name, names);
}

toon_status toon_model_find(const toon_model *model, toon_model_list list, const char *name,
                            size_t *index, toon_error *err)
{
    *index = search(model, list, name, false);
    if (*index == TOON_NO_INDEX && list == TOON_MODEL_NODES) {
        *index = toon_model_bone_node(model, search(model, TOON_MODEL_BONES, name, true));
    }
    if (*index == TOON_NO_INDEX) {
        *index = search(model, list, name, true);
    }
    if (*index == TOON_NO_INDEX) {
        *index = parse_index(name, toon_model_count(model, list));
    }
    return *index != TOON_NO_INDEX ? TOON_OK : fail_to_find(model, list, name, err);
}
