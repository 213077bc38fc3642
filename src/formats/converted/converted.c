/* FBX, COLLADA, STL, PLY and BVH, which the application's converter turns into GLB. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/converted/mend.h"
#include "formats/format.h"
#include "formats/gltf/fields.h"
#include "io/convert.h"
#include "io/json_write.h"

enum {
    STL_HEADER = 84,
    STL_TRIANGLE = 50,
    GLB_JSON_AT = 20,
    PROLOGUE = 4096,
};

static toon_text without_blanks(toon_text content)
{
    while (content.at < content.end && *content.at && strchr(" \t\r\n", *content.at)) {
        content.at++;
    }
    return content;
}

/* In any letter case, and before white space. */
static bool starts_with_word(toon_text content, const char *word)
{
    content = without_blanks(toon_text_without_mark(content));
    const size_t size = strlen(word);
    return toon_text_size(content) > size && (uint8_t)content.at[size] <= ' ' &&
           toon_text_is((toon_text){content.at, content.at + size}, word);
}

static bool prologue_has(toon_text content, const char *words)
{
    content.end = content.at + toon_min_size(toon_text_size(content), PROLOGUE);
    return !toon_text_is_empty(toon_text_after(content, words));
}

/* The size that a binary STL's header calls for; 0 if the file has less. */
static size_t binary_stl_size(toon_text content)
{
    const size_t size = toon_text_size(content);
    const size_t count =
        size < STL_HEADER ? 0 : toon_little_endian((const uint8_t *)content.at + STL_HEADER - 4, 4);
    const bool fits = count > 0 && count <= (size - STL_HEADER) / STL_TRIANGLE;
    return fits ? STL_HEADER + STL_TRIANGLE * count : 0;
}

static bool is_fbx(toon_text content)
{
    return toon_text_starts(content, "Kaydara FBX") ||
           toon_text_starts(toon_text_without_mark(content), "; FBX") ||
           starts_with_word(content, "FBXHeaderExtension:");
}

static bool is_collada(toon_text content)
{
    return prologue_has(content, "<COLLADA");
}

static bool is_stl(toon_text content)
{
    const size_t size = binary_stl_size(content);
    return starts_with_word(content, "solid") || (size > 0 && size == toon_text_size(content));
}

static bool is_ply(toon_text content)
{
    return starts_with_word(content, "ply");
}

static bool is_bvh(toon_text content)
{
    return starts_with_word(content, "HIERARCHY");
}

/* Assimp takes no byte-order mark, and no blank line at the start. */
static toon_status tidy_text(const toon_allocator *allocator, bool lower, toon_text *text,
                             char **copy, toon_error *err)
{
    TOON_TRY(toon_text_decode(allocator, (const uint8_t *)text->at, toon_text_size(*text), text,
                              copy, err));
    *text = without_blanks(*text);
    if (!lower || toon_text_starts(*text, "solid")) {
        return TOON_OK;
    }
    const size_t size = toon_text_size(*text);
    *copy = *copy ? *copy : toon_alloc(allocator, size, 1);
    if (!*copy) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < size; i++) {
        (*copy)[i] = (char)toon_lower_case(text->at[i]);
    }
    *text = (toon_text){*copy, *copy + size};
    return TOON_OK;
}

/* Nor does it take an STL with padding after it, or in capitals. */
static toon_status convert(toon_loader *loader, const toon_model_format *format,
                           const toon_file *file, toon_file *glb, toon_error *err)
{
    toon_text content = toon_text_in(file->data, file->size);
    char *decoded = NULL;
    const bool stl = format == &toon_stl_format;
    if (stl && binary_stl_size(content) > 0) {
        content.end = content.at + binary_stl_size(content);
    } else {
        TOON_TRY(tidy_text(&loader->allocator, stl, &content, &decoded, err));
    }
    const toon_bytes bytes = {(const uint8_t *)content.at, toon_text_size(content)};
    const toon_status status = toon_loader_convert(loader, format->extensions[0], bytes, glb, err);
    toon_free(&loader->allocator, decoded);
    return toon_error_at(err, status, "cannot convert this %s file", format->name);
}

/* Old programs wrote names in a code page, and those come through as they were. */
static void mend_names(toon_file *glb)
{
    if (glb->size > GLB_JSON_AT && memcmp(glb->data, "glTF", 4) == 0) {
        const size_t size = toon_little_endian(glb->data + GLB_JSON_AT - 8, 4);
        toon_json_blot_strays((char *)glb->block + GLB_JSON_AT,
                              toon_min_size(size, glb->size - GLB_JSON_AT));
    }
}

static toon_status read_glb(toon_loader *loader, const toon_model_format *format, toon_text source,
                            const toon_file *glb, toon_model **out, toon_error *err)
{
    toon_gltf g;
    toon_gltf_begin(&g, &toon_gltf_converted_layer, loader, glb, err);
    toon_mend_materials(&g);
    if (format == &toon_stl_format) {
        toon_drop_normals(&g);
    } else if (format == &toon_fbx_format) {
        toon_mend_fbx(&g, source);
    } else if (format == &toon_bvh_format) {
        toon_mend_bvh(&g);
    } else if (format == &toon_ply_format) {
        toon_warn_of_ply(&g, source);
    }
    if (toon_gltf_ok(&g)) {
        g.model->info.format = format->name;
        g.model->sides_unknown = true;
        g.model->front_unknown = format == &toon_stl_format || format == &toon_ply_format;
    }
    TOON_TRY(toon_gltf_read_model(&g, out));
    /* Beside a texture, vertex colours are a mask for some game's shader, or a coarse copy of it.
     */
    for (size_t i = 0; i < (*out)->material_count; i++) {
        toon_material *material = &(*out)->materials[i].settings;
        material->tint_by_vertex_color &= !material->base_map.texture;
    }
    return TOON_OK;
}

static toon_status read_model(toon_loader *loader, const toon_file *file, toon_model **out,
                              toon_error *err)
{
    *out = NULL;
    const toon_model_format *format = toon_format_of(file);
    const toon_text source = toon_text_in(file->data, file->size);
    toon_file glb = {0};
    toon_status status = convert(loader, format, file, &glb, err);
    if (status == TOON_OK) {
        glb.path = file->path;
        mend_names(&glb);
        status = toon_error_at(err, read_glb(loader, format, source, &glb, out, err),
                               "converted from %s", format->name);
    }
    toon_loader_release(loader, &glb);
    return status;
}

#define CONVERTED(title, extension, test)                                                          \
    {                                                                                              \
        .name = (title), .extensions = {extension}, .color_space = TOON_COLOR_LINEAR,              \
        .recognise = (test), .trust_extension = true, .read_model = read_model                     \
    }

const toon_model_format toon_fbx_format = CONVERTED("FBX", ".fbx", is_fbx);
const toon_model_format toon_collada_format = CONVERTED("COLLADA", ".dae", is_collada);
const toon_model_format toon_stl_format = CONVERTED("STL", ".stl", is_stl);
const toon_model_format toon_ply_format = CONVERTED("PLY", ".ply", is_ply);
const toon_model_format toon_bvh_format = CONVERTED("BVH", ".bvh", is_bvh);
