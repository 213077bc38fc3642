/* Finding a part of a model by its name, and saying which there are when that fails. */
#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"
#include "model/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_any_case(const char *a, const char *b)
{
    while (*a && toon_lower_case(*a) == toon_lower_case(*b)) {
        a++;
        b++;
    }
    return toon_lower_case(*a) - toon_lower_case(*b);
}

static int compare_named(const void *first, const void *second)
{
    const toon_named *a = first;
    const toon_named *b = second;
    const int order = compare_any_case(a->name, b->name);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

toon_status toon_model_sort_names(toon_model *model, toon_error *err)
{
    for (toon_model_list list = 0; list <= TOON_MODEL_TERMS; list++) {
        const size_t count = toon_model_count(model, list);
        if (!TOON_ARENA_ARRAY(&model->arena, model->by_name[list], count)) {
            return toon_fail_memory(err);
        }
        for (size_t i = 0; i < count; i++) {
            model->by_name[list][i] = (toon_named){toon_model_name(model, list, i), i};
        }
        qsort(model->by_name[list], count, sizeof(toon_named), compare_named);
    }
    return TOON_OK;
}

/* Returns the first index, from wanted.index on, that has the name. */
static size_t search(const toon_model *model, toon_model_list list, toon_named wanted,
                     bool any_case)
{
    const size_t count = toon_model_count(model, list);
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (compare_named(&model->by_name[list][middle], &wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < count && compare_any_case(model->by_name[list][low].name, wanted.name) == 0;
         low++) {
        const toon_named *found = &model->by_name[list][low];
        if (any_case || strcmp(found->name, wanted.name) == 0) {
            return found->index;
        }
    }
    return TOON_NO_INDEX;
}

size_t toon_model_next_named(const toon_model *model, toon_model_list list, const char *name,
                             size_t from)
{
    return search(model, list, (toon_named){name, from}, false);
}

/* FBX puts the armature's name in front of a clip's, as in "Rig|Walk". */
static size_t search_last_parts(const toon_model *model, const char *name)
{
    for (size_t i = 0; i < model->clip_count; i++) {
        const char *bar = strrchr(model->clips[i].name, '|');
        if (bar && compare_any_case(bar + 1, name) == 0) {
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

/* A bone's name serves for a node. Returns NULL if none is near. */
static const char *nearest_name(const toon_model *model, toon_model_list list, const char *typed)
{
    const toon_model_list lists[] = {list, TOON_MODEL_BONES};
    const char *names[512]; /* Enough for a character, and it bounds the work. */
    size_t count = 0;
    for (size_t i = 0; i < (list == TOON_MODEL_NODES ? 2U : 1U); i++) {
        const size_t most = toon_min_size(toon_model_count(model, lists[i]), 256);
        for (size_t j = 0; j < most; j++) {
            names[count++] = toon_model_name(model, lists[i], j);
        }
    }
    return toon_nearest_name(typed, names, count);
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
    char names[740];
    list_names(model, list, names, sizeof names);
    const char *nearest = err ? nearest_name(model, list, name) : NULL;
    return nearest
               ? toon_fail(err, TOON_ERROR_ARGUMENT,
                           "there is no %s \"%.80s\" (did you mean \"%.80s\"?); the model has %s",
                           noun, name, nearest, names)
               : toon_fail(err, TOON_ERROR_ARGUMENT, "there is no %s \"%.80s\"; the model has %s",
                           noun, name, names);
}

toon_status toon_model_find(const toon_model *model, toon_model_list list, const char *name,
                            size_t *index, toon_error *err)
{
    const toon_named wanted = {name, 0};
    *index = search(model, list, wanted, false);
    if (*index == TOON_NO_INDEX && model->body.guessed) { /* The file's word beats a guess. */
        *index = search(model, list, wanted, true);
    }
    if (*index == TOON_NO_INDEX && list == TOON_MODEL_NODES) {
        *index = toon_model_bone_node(model, search(model, TOON_MODEL_BONES, wanted, true));
    }
    if (*index == TOON_NO_INDEX) {
        *index = search(model, list, wanted, true);
    }
    if (*index == TOON_NO_INDEX) {
        *index = parse_index(name, toon_model_count(model, list));
    }
    if (*index == TOON_NO_INDEX && list == TOON_MODEL_CLIPS) {
        *index = search_last_parts(model, name);
    }
    return *index != TOON_NO_INDEX ? TOON_OK : fail_to_find(model, list, name, err);
}
