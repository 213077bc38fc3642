#include "formats/converted/mend.h"

#include "base/transform.h"
#include "formats/gltf/fields.h"

#include <math.h>

/* Takes `value`. */
static void set(toon_gltf *g, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0) {
        toon_gltf_check(g, toon_fail_memory(g->err));
    }
}

/* In these formats a texture replaces the colour, where glTF multiplies the two. */
static void mend_color(toon_gltf *g, json_t *material, json_t *base)
{
    float color[] = {1, 1, 1, 1};
    toon_gltf_numbers(g, base, "baseColorFactor", color, 4);
    if (color[3] <= 0) {
        toon_gltf_warn(g, material, NULL, "it is wholly transparent, so it is drawn opaque");
        json_object_del(material, "alphaMode");
        color[3] = 1;
    }
    if (json_object_get(base, "baseColorTexture")) {
        color[0] = color[1] = color[2] = 1;
    }
    set(g, base, "baseColorFactor",
        json_pack("[ffff]", (double)color[0], (double)color[1], (double)color[2],
                  (double)color[3]));
}

void toon_mend_materials(toon_gltf *g)
{
    for (size_t i = 0; i < toon_gltf_count(g, "materials") && toon_gltf_ok(g); i++) {
        json_t *material = toon_gltf_entry(g, "materials", i);
        json_t *base = toon_gltf_object(g, material, "pbrMetallicRoughness");
        const char *name = toon_gltf_text(g, material, "name", "");
        const bool painted =
            json_object_get(base, "baseColorFactor") || json_object_get(base, "baseColorTexture");
        if (strcmp(name, "DefaultMaterial") == 0 || (strcmp(name, "material") == 0 && !painted)) {
            set(g, material, "name", json_string("default"));
        }
        /* A bright highlight, written as specular-glossiness, would be taken for a metal. */
        json_object_del(json_object_get(material, "extensions"),
                        "KHR_materials_pbrSpecularGlossiness");
        if (base) {
            mend_color(g, material, base);
        }
    }
}

void toon_drop_normals(toon_gltf *g)
{
    for (size_t i = 0; i < toon_gltf_count(g, "meshes"); i++) {
        const json_t *list = toon_gltf_list(g, toon_gltf_entry(g, "meshes", i), "primitives");
        for (size_t j = 0; j < json_array_size(list); j++) {
            json_object_del(json_object_get(json_array_get(list, j), "attributes"), "NORMAL");
        }
    }
}

void toon_warn_of_ply(toon_gltf *g, toon_text source)
{
    const toon_text header = {source.at, toon_text_after(source, "end_header").at};
    const toon_text faces = toon_text_after(header, "element face");
    const json_t *mesh = toon_gltf_entry(g, "meshes", 0);
    const json_t *first = json_array_get(json_object_get(mesh, "primitives"), 0);
    if (!toon_text_is_empty(toon_text_after(header, "green")) &&
        !toon_text_is_empty(toon_text_after(header, "blue")) &&
        !json_object_get(json_object_get(first, "attributes"), "COLOR_0")) {
        toon_gltf_warn(g, mesh, NULL,
                       "its colours are skipped; export them as each vertex's red, green and blue");
    }
    if (!toon_text_is_empty(toon_text_after(faces, " texcoord"))) {
        toon_gltf_warn(g, mesh, "primitives",
                       "a vertex keeps the UV of only one of its faces, which smears the texture "
                       "at seams; export it as OBJ or glTF");
    }
}

/* Assimp hangs a stick figure on the first joint, which then passes for a prop, not the hips. */
void toon_mend_bvh(toon_gltf *g)
{
    json_t *root = toon_gltf_entry(g, "nodes", 0);
    json_t *roots = toon_gltf_list(g, toon_gltf_entry(g, "scenes", 0), "nodes");
    if (!root || !roots) {
        return;
    }
    json_t *figure =
        json_pack("{ss sO* sO*}", "name", "figure", "mesh", json_object_get(root, "mesh"), "skin",
                  json_object_get(root, "skin"));
    const double index = (double)toon_gltf_count(g, "nodes");
    if (json_array_append_new(toon_gltf_list(g, g->root, "nodes"), figure) != 0 ||
        json_array_append_new(roots, json_real(index)) != 0) {
        toon_gltf_check(g, toon_fail_memory(g->err));
    }
    json_object_del(root, "mesh");
    json_object_del(root, "skin");
    toon_drop_normals(g);
}

static void set_matrix(toon_gltf *g, json_t *node, const toon_mat4 *matrix)
{
    json_t *numbers = json_array();
    for (size_t i = 0; i < 16; i++) {
        if (json_array_append_new(numbers, json_real((double)matrix->m[i])) != 0) {
            toon_gltf_fail(g, node, NULL, "its transform is too large for a float");
        }
    }
    set(g, node, "matrix", numbers);
}

static void mark_animated_nodes(toon_gltf *g)
{
    for (size_t i = 0; i < toon_gltf_count(g, "animations"); i++) {
        const json_t *list = toon_gltf_list(g, toon_gltf_entry(g, "animations", i), "channels");
        for (size_t j = 0; j < json_array_size(list); j++) {
            const json_t *target = json_object_get(json_array_get(list, j), "target");
            json_t *node = toon_gltf_entry(g, "nodes", toon_gltf_index(g, target, "node", "nodes"));
            if (node) {
                set(g, node, "animated", json_true());
            }
        }
    }
}

typedef enum pivot_kind {
    NO_PIVOT,
    STILL_PIVOT,
    KEPT_PIVOT,
} pivot_kind;

static pivot_kind kind_of(toon_gltf *g, const json_t *node)
{
    const char *mark = strstr(toon_gltf_text(g, node, "name", ""), "_$AssimpFbx$_");
    if (!mark) {
        return NO_PIVOT;
    }
    return json_object_get(node, "animated") || strstr(mark, "Geometric") ? KEPT_PIVOT
                                                                          : STILL_PIVOT;
}

/* Assimp spreads a joint's rest transform over a chain of pivot nodes, but its keys hold the whole
 * transform again. So each pivot hands its part down to its child. Parents come first. */
static void fold_pivots(toon_gltf *g)
{
    mark_animated_nodes(g);
    for (size_t i = 0; i < toon_gltf_count(g, "nodes") && toon_gltf_ok(g); i++) {
        json_t *pivot = toon_gltf_entry(g, "nodes", i);
        const json_t *children = toon_gltf_list(g, pivot, "children");
        if (kind_of(g, pivot) != STILL_PIVOT || json_array_size(children) != 1) {
            continue;
        }
        json_t *child = toon_gltf_entry(g, "nodes", toon_gltf_index_at(g, children, 0, "nodes"));
        if (child && kind_of(g, child) != KEPT_PIVOT) {
            const toon_transform upper = toon_gltf_transform(g, pivot);
            const toon_transform lower = toon_gltf_transform(g, child);
            const toon_mat4 part = toon_transform_matrix(&upper);
            const toon_mat4 whole = toon_transform_under(&part, &lower);
            set_matrix(g, child, &whole);
            set_matrix(g, pivot, &(toon_mat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}});
            json_object_del(pivot, "name");
        }
    }
}

/* In a binary file, each field is a type, and for a string its length. */
static double read_binary_number(toon_text rest, double fallback)
{
    while (toon_text_size(rest) >= 9 && *rest.at == 'S') {
        const size_t length = toon_little_endian((const uint8_t *)rest.at + 1, 4);
        rest.at += 5 + toon_min_size(length, toon_text_size(rest) - 5);
    }
    double number = fallback;
    if (toon_text_size(rest) >= 9 && *rest.at == 'D') {
        memcpy(&number, rest.at + 1, sizeof number);
    } else if (toon_text_size(rest) >= 9 && *rest.at == 'I') {
        const uint32_t bits = toon_little_endian((const uint8_t *)rest.at + 1, 4);
        number = bits > INT32_MAX ? -1 : (double)bits;
    }
    return number;
}

/* In a text file, the number ends the line. */
static double read_text_number(toon_text rest, double fallback)
{
    const char *start = rest.at;
    for (; rest.at < rest.end && *rest.at != '\n'; rest.at++) {
        start = *rest.at == ',' || (*rest.at == ' ' && start == rest.at) ? rest.at + 1 : start;
    }
    double number = 0;
    return toon_text_decimal((toon_text){start, rest.at}, false, &number) ? number : fallback;
}

/* The first match is the one: "UpAxis" comes before "UpAxisSign" and "OriginalUpAxis". */
static double read_setting(toon_text settings, const char *name, double fallback)
{
    const toon_text rest = toon_text_after(settings, name);
    if (toon_text_is_empty(rest)) {
        return fallback;
    }
    return *rest.at == '"' ? read_text_number(rest, fallback) : read_binary_number(rest, fallback);
}

/* The root is Assimp's own. Only some of its versions give it the file's unit and up axis. */
static void stand_upright(toon_gltf *g, toon_text source)
{
    const toon_text settings = toon_text_after(source, "GlobalSettings");
    const double metres = read_setting(settings, "UnitScaleFactor", 1) / 100;
    const float unit = metres > 1e-9 && metres < 1e9 ? (float)metres : 1;
    const float up = read_setting(settings, "UpAxisSign", 1) < 0 ? -unit : unit;
    const toon_mat4 y_up = {{[0] = unit, [5] = up, [10] = up, [15] = 1}};
    const toon_mat4 z_up = {{[0] = unit, [6] = -up, [9] = up, [15] = 1}};
    json_t *root = toon_gltf_entry(g, "nodes", 0);
    if (root) {
        set_matrix(g, root, read_setting(settings, "UpAxis", 1) == 2 ? &z_up : &y_up);
    }
}

void toon_mend_fbx(toon_gltf *g, toon_text source)
{
    fold_pivots(g);
    stand_upright(g, source);
}
