/* What a VRM says of itself: which way it faces, its bones, its terms and its shaders. */
#include "base/memory.h"
#include "formats/vrm/vrm.h"

#include <string.h>

static void read_bone(toon_gltf *g, const char *name, const json_t *json)
{
    const size_t bone = toon_bone_named(name);
    if (bone != TOON_NO_INDEX && g->model->bones[bone] == TOON_NO_INDEX) {
        g->model->bones[bone] = toon_gltf_loose_index(g, json, "node", "nodes");
    }
}

void toon_vrm_read_bones(toon_gltf *g, const json_t *extension)
{
    json_t *bones = toon_gltf_object(g, toon_gltf_object(g, extension, "humanoid"), "humanBones");
    for (void *at = json_object_iter(bones); at; at = json_object_iter_next(bones, at)) {
        const char *name = json_object_iter_key(at);
        read_bone(g, name, toon_gltf_object(g, bones, name));
    }
}

static const char *modern_bone_name(const char *name)
{
    static const char *const renamed[][2] = {
        {"leftThumbProximal", "leftThumbMetacarpal"},
        {"leftThumbIntermediate", "leftThumbProximal"},
        {"rightThumbProximal", "rightThumbMetacarpal"},
        {"rightThumbIntermediate", "rightThumbProximal"},
    };
    for (size_t i = 0; i < TOON_COUNT_OF(renamed); i++) {
        if (strcmp(renamed[i][0], name) == 0) {
            return renamed[i][1];
        }
    }
    return name;
}

static void read_vrm0_bones(toon_gltf *g)
{
    const json_t *bones =
        toon_gltf_list(g, toon_gltf_object(g, toon_vrm0(g), "humanoid"), "humanBones");
    for (size_t i = 0; i < json_array_size(bones); i++) {
        const json_t *bone = toon_gltf_item(g, bones, i);
        read_bone(g, modern_bone_name(toon_gltf_text(g, bone, "bone", "")), bone);
    }
}

/* Writes a list's strings with commas between them, if `out` is not NULL. Returns their length. */
static size_t join(const json_t *list, char *out)
{
    size_t length = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        const char *const pieces[] = {text && length > 0 ? ", " : "", text ? text : ""};
        for (size_t j = 0; j < 2; j++) {
            if (out) {
                memcpy(&out[length], pieces[j], strlen(pieces[j]) + 1);
            }
            length += strlen(pieces[j]);
        }
    }
    return length;
}

/* A number is the index of a thumbnail, and no term. */
static const char *term_text(toon_gltf *g, const json_t *value)
{
    char *joined = NULL;
    if (json_is_array(value) &&
        TOON_GLTF_ARRAY(g, &g->model->arena, joined, join(value, NULL) + 1)) {
        join(value, joined);
        return joined;
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "true" : "false";
    }
    return json_is_string(value) ? toon_gltf_copy_text(g, json_string_value(value)) : "";
}

static void add_term(toon_gltf *g, const char *name, const json_t *value)
{
    const char *text = term_text(g, value);
    if (*text) {
        g->model->terms[g->model->term_count++] = (toon_term){toon_gltf_copy_text(g, name), text};
    }
}

static void read_terms(toon_gltf *g)
{
    json_t *meta = toon_gltf_object(g, toon_vrm1(g) ? toon_vrm1(g) : toon_vrm0(g), "meta");
    if (!TOON_GLTF_ARRAY(g, &g->model->arena, g->model->terms, json_object_size(meta) + 1)) {
        return;
    }
    for (void *at = json_object_iter(meta); at; at = json_object_iter_next(meta, at)) {
        add_term(g, json_object_iter_key(at), json_object_iter_value(at));
    }
    add_term(g, "copyright", json_object_get(json_object_get(g->root, "asset"), "copyright"));
}

void toon_vrm_read_avatar(toon_gltf *g)
{
    const json_t *motion = toon_gltf_extension(g, g->root, "VRMC_vrm_animation");
    if (toon_vrm1(g)) {
        g->model->info.format = "VRM 1.0";
        toon_vrm_read_bones(g, toon_vrm1(g));
    } else if (toon_vrm0(g)) { /* It faces -Z, so it is turned half way round Y. */
        g->model->info.format = "VRM 0.x";
        g->model->root.m[0] = g->model->root.m[10] = -1;
        read_vrm0_bones(g);
    } else if (motion && toon_gltf_count(g, "meshes") == 0) {
        g->model->info.format = "VRMA";
        toon_vrm_read_bones(g, motion);
    }
    read_terms(g);
}

static void read_material(toon_surface *s, const json_t *json, size_t index)
{
    toon_gltf *g = s->g;
    const json_t *unity = toon_gltf_list(g, toon_vrm0(g), "materialProperties");
    if (json && toon_surface_read_vrm0(s, toon_gltf_item(g, unity, index))) {
        return;
    }
    const json_t *mtoon = toon_gltf_extension(g, json, "VRMC_materials_mtoon");
    s->mtoon = mtoon != NULL;
    s->may_glow = s->may_glow || toon_vrm0(g) || toon_vrm1(g);
    toon_surface_read(s, json);
    if (mtoon) {
        toon_surface_read_mtoon(s, mtoon);
    }
}

const toon_gltf_layer toon_vrm_layer = {{"VRM", "VRMC_materials_mtoon", "VRMC_node_constraint",
                                         "VRMC_springBone", "VRMC_vrm", "VRMC_vrm_animation"},
                                        read_material};
