/* KHR_animation_pointer: channels that name their target by a JSON pointer. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/materials.h"

#include <string.h>

#define PBR "pbrMetallicRoughness/"
#define GLOSSY "extensions/KHR_materials_pbrSpecularGlossiness/"
#define MTOON "extensions/VRMC_materials_mtoon/"
#define TRANSFORM "/extensions/KHR_texture_transform/"
#define FIELD(name) offsetof(toon_material, name)

/* What a material has a dial for. */
static const struct property {
    const char *path;
    toon_dial_type type;
    size_t field;
} properties[] = {
    {"emissiveFactor", TOON_DIAL_GLOW, FIELD(emission.color)}, /* First, as others seek it. */
    {"emissiveTexture", TOON_DIAL_MAP, FIELD(emission.map)},
    {"normalTexture", TOON_DIAL_MAP, FIELD(normal_map.map)},
    {"normalTexture/scale", TOON_DIAL_NUMBER, FIELD(normal_map.scale)},
    {"alphaCutoff", TOON_DIAL_NUMBER, FIELD(alpha_cutoff)},
    {PBR "baseColorFactor", TOON_DIAL_RGBA, FIELD(base_color)},
    {PBR "baseColorTexture", TOON_DIAL_MAP, FIELD(base_map)},
    {GLOSSY "diffuseFactor", TOON_DIAL_RGBA, FIELD(base_color)},
    {GLOSSY "diffuseTexture", TOON_DIAL_MAP, FIELD(base_map)},
    {MTOON "shadeColorFactor", TOON_DIAL_RGB, FIELD(sss_color)},
    {MTOON "shadeMultiplyTexture", TOON_DIAL_MAP, FIELD(sss_map)},
    {MTOON "parametricRimColorFactor", TOON_DIAL_RGB, FIELD(rim.color)},
    {MTOON "outlineColorFactor", TOON_DIAL_RGB, FIELD(outline.color)},
};

/* Which of a dial's values the rest of a pointer names. */
static const struct part {
    toon_dial_type type;
    const char *path;
    size_t first, width;
} parts[] = {
    {TOON_DIAL_NUMBER, "", 0, 1},
    {TOON_DIAL_RGB, "", 0, 3},
    {TOON_DIAL_RGBA, "", 0, 4},
    {TOON_DIAL_GLOW, "", 0, 3},
    {TOON_DIAL_MAP, TRANSFORM "scale", 0, 2},
    {TOON_DIAL_MAP, TRANSFORM "offset", 2, 2},
    {TOON_DIAL_MAP, TRANSFORM "rotation", 4, 1},
};

/* g->dials holds one more than the index of each dial that there is: a place for each node, then a
 * run for each material. */
static size_t place_of(const toon_gltf *g, size_t material, size_t property)
{
    return g->model->node_count + material * TOON_COUNT_OF(properties) + property;
}

/* Channels that change one property share its dial. */
static bool aim_at_dial(toon_gltf *g, size_t place, toon_dial dial, struct part part,
                        toon_track *track)
{
    toon_model *model = g->model;
    if (!g->dials) {
        const size_t places = place_of(g, toon_gltf_count(g, "materials") + 1, 0);
        model->dials = toon_gltf_alloc(g, &model->arena, places, sizeof *model->dials);
        g->dials = toon_gltf_alloc(g, &g->scratch, places, sizeof *g->dials);
    }
    if (!toon_gltf_ok(g)) {
        return false;
    }
    if (g->dials[place] == 0) {
        model->dials[model->dial_count] = dial;
        g->dials[place] = ++model->dial_count;
    }
    track->type = TOON_TRACK_DIAL;
    track->target = (g->dials[place] - 1) * TOON_DIAL_VALUES + part.first;
    track->width = part.width;
    return true;
}

static bool aim_at_property(toon_gltf *g, size_t material, size_t index, struct part part,
                            toon_track *track)
{
    const toon_dial dial = {properties[index].type, material, properties[index].field, {0}};
    return aim_at_dial(g, place_of(g, material, index), dial, part, track);
}

static bool aim_at_material(toon_gltf *g, size_t material, const char *path, toon_track *track)
{
    if (strcmp(path, "extensions/KHR_materials_emissive_strength/emissiveStrength") == 0) {
        return aim_at_property(g, material, 0, (struct part){.first = 3, .width = 1}, track);
    }
    for (size_t i = 0; i < TOON_COUNT_OF(properties); i++) {
        const size_t length = strlen(properties[i].path);
        for (const struct part *part = parts; part < parts + TOON_COUNT_OF(parts); part++) {
            if (part->type == properties[i].type &&
                strncmp(path, properties[i].path, length) == 0 &&
                strcmp(&path[length], part->path) == 0) {
                return aim_at_property(g, material, i, *part, track);
            }
        }
    }
    return false;
}

static bool aim_at_node(toon_gltf *g, size_t node, const char *path, toon_track *track)
{
    if (strcmp(path, "extensions/KHR_node_visibility/visible") != 0) {
        return toon_gltf_aim_at_node(track, node, path);
    }
    const toon_dial dial = {TOON_DIAL_VISIBLE, node, 0, {g->model->nodes[node].invisible ? 0 : 1}};
    return aim_at_dial(g, node, dial, (struct part){.width = 1}, track);
}

/* Returns what follows "/TABLE/INDEX/", or NULL if the pointer names no such entry. */
static const char *enter(toon_gltf *g, const char *pointer, const char *table, size_t *index)
{
    const size_t length = strlen(table);
    if (*pointer != '/' || strncmp(&pointer[1], table, length) != 0 || pointer[length + 1] != '/') {
        return NULL;
    }
    const char *digits = &pointer[length + 2];
    const size_t count = strspn(digits, "0123456789");
    *index = 0;
    for (size_t i = 0; i < count && i < 9; i++) {
        *index = 10 * *index + (size_t)(digits[i] - '0');
    }
    const bool found = count > 0 && count < 10 && *index < toon_gltf_count(g, table);
    return found && digits[count] == '/' ? &digits[count + 1] : NULL;
}

static bool is_gloss(const char *path)
{
    static const char *const marks[] = {"metallic",  "oughness", "occlusion",  "clearcoat", "sheen",
                                        "_specular", "_ior",     "anisotropy", "glossiness"};
    const char *tail = strncmp(path, PBR, strlen(PBR)) == 0 ? &path[strlen(PBR)] : path;
    bool found = false;
    for (size_t i = 0; i < TOON_COUNT_OF(marks); i++) {
        found = found || strstr(tail, marks[i]);
    }
    return found;
}

bool toon_gltf_read_pointer(toon_gltf *g, const json_t *target, toon_track *track)
{
    const json_t *json = toon_gltf_extension(g, target, "KHR_animation_pointer");
    const char *pointer = toon_gltf_text(g, json, "pointer", "");
    size_t index = 0;
    const char *of_node = enter(g, pointer, "nodes", &index);
    const char *of_material = of_node ? NULL : enter(g, pointer, "materials", &index);
    if ((of_node && aim_at_node(g, index, of_node, track)) ||
        (of_material && aim_at_material(g, index, of_material, track))) {
        return true;
    }
    if (!of_material || !is_gloss(of_material)) {
        toon_gltf_warn(g, target, NULL, "\"%.160s\" is not animated", pointer);
    }
    return false;
}

bool toon_gltf_animates_glow(const toon_gltf *g, size_t material)
{
    return g->dials && g->dials[place_of(g, material, 0)] != 0;
}

static void read_glow(toon_gltf *g, const json_t *json, const toon_material *material,
                      toon_dial *dial)
{
    toon_gltf_numbers(g, json, "emissiveFactor", dial->rest, 3);
    dial->rest[3] = toon_gltf_emissive_strength(g, json);
    /* With its image lost, the whole surface would glow. */
    if (toon_gltf_object(g, json, "emissiveTexture") && !material->emission.map.texture) {
        dial->type = TOON_DIAL_NONE;
    }
}

static void read_rest(toon_gltf *g, toon_dial *dial)
{
    const json_t *json = toon_gltf_entry(g, "materials", dial->target);
    const toon_material *material = &g->model->materials[dial->target].settings;
    const void *field = (const char *)material + dial->field;
    if (dial->type == TOON_DIAL_GLOW) {
        read_glow(g, json, material, dial);
    } else if (dial->type == TOON_DIAL_MAP) {
        toon_map_get_top_down(field, dial->rest);
        dial->rest[4] = (float)((double)((const toon_map *)field)->rotation * TOON_PI / 180);
    } else if (dial->type == TOON_DIAL_NUMBER) {
        memcpy(dial->rest, field, sizeof(float));
    } else {
        memcpy(dial->rest, field, sizeof(toon_rgb));
        for (size_t i = 0; i < 3; i++) {
            dial->rest[i] = toon_srgb_decode(dial->rest[i]);
        }
        dial->rest[3] = material->base_color.a;
        if (toon_gltf_extension(g, json, "KHR_materials_transmission")) {
            dial->type = TOON_DIAL_RGB; /* Its alpha stands for the transmission. */
        }
    }
}

void toon_gltf_read_dials(toon_gltf *g)
{
    for (size_t i = 0; i < g->model->dial_count; i++) {
        if (g->model->dials[i].type != TOON_DIAL_VISIBLE) {
            read_rest(g, &g->model->dials[i]);
        }
    }
}
