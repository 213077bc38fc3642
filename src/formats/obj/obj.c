/* Wavefront OBJ, with its MTL files. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/format.h"
#include "formats/obj/reader.h"
#include "formats/obj/words.h"
#include "model/model.h"

static bool is_binary(toon_text text)
{
    while (text.end > text.at && text.end[-1] == '\0') { /* Padding does no harm. */
        text.end--;
    }
    return memchr(text.at, '\0', toon_min_size(toon_text_size(text), 1024)) != NULL;
}

/* Text with a vertex. UTF-16 cannot be searched as it is, so its mark is taken on trust. */
static bool recognise(toon_text content)
{
    if (toon_text_is_utf16(content) || is_binary(content)) {
        return toon_text_is_utf16(content);
    }
    toon_obj_cursor cursor = {content, 0};
    for (toon_obj_statement s; toon_obj_next_statement(&cursor, &s);) {
        if (toon_text_is(s.keyword, "v")) {
            return true;
        }
    }
    return false;
}

static toon_status read_text(toon_obj_reader *reader, toon_text text, toon_model **out,
                             toon_error *err)
{
    if (is_binary(text)) {
        return toon_fail(
            err, TOON_ERROR_FORMAT,
            "the content is not OBJ text in UTF-8; convert the model, or save it as UTF-8");
    }
    TOON_TRY(toon_obj_parse(reader, text, err));
    TOON_TRY(toon_obj_make_parts(reader, err));
    TOON_TRY(toon_model_create(&reader->loader->allocator, toon_obj_format.name,
                               toon_obj_format.color_space, out, err));
    (*out)->front_unknown = (*out)->sides_unknown = (*out)->filters_unknown = true;
    TOON_TRY(toon_obj_add_materials(reader, *out, err));
    TOON_TRY(toon_obj_make_normals(reader, err));
    TOON_TRY(toon_obj_add_meshes(reader, *out, err));
    return toon_model_finish(*out, err);
}

static toon_status read_model(toon_loader *loader, const toon_file *file, toon_model **out,
                              toon_error *err)
{
    *out = NULL;
    toon_text text;
    char *decoded = NULL;
    TOON_TRY(toon_text_decode(&loader->allocator, file->data, file->size, &text, &decoded, err));
    toon_obj_reader reader = {.loader = loader,
                              .path = file->path,
                              .label = file->path ? file->path : "model",
                              .arena = {.allocator = loader->allocator}};
    const toon_status status = read_text(&reader, text, out, err);
    if (status != TOON_OK) {
        toon_model_destroy(*out);
        *out = NULL;
    }
    toon_obj_release_geometry(&reader);
    toon_arena_clear(&reader.arena);
    toon_free(&loader->allocator, decoded);
    return status;
}

const toon_model_format toon_obj_format = {
    .name = "OBJ",
    .extensions = {".obj"},
    .color_space = TOON_COLOR_GAMMA,
    .recognise = recognise,
    .trust_extension = true,
    .read_model = read_model,
};
