#include "formats/obj/obj.h"

#include "base/maths.h"
#include "base/memory.h"
#include "formats/obj/reader.h"
#include "model/model.h"

toon_status toon_obj_string(toon_obj_reader *reader, toon_text text, char **out, toon_error *err)
{
    if (!TOON_ARENA_ARRAY(&reader->arena, *out, toon_text_size(text) + 1)) {
        return toon_fail_memory(err);
    }
    memcpy(*out, text.at, toon_text_size(text));
    return TOON_OK;
}

void toon_obj_release_geometry(toon_obj_reader *reader)
{
    void *const arrays[] = {reader->positions, reader->colors,  reader->uvs,
                            reader->normals,   reader->corners, reader->faces};
    for (size_t i = 0; i < TOON_COUNT_OF(arrays); i++) {
        toon_free(&reader->loader->allocator, arrays[i]);
    }
    reader->positions = NULL;
    reader->colors = NULL;
    reader->uvs = NULL;
    reader->normals = NULL;
    reader->corners = NULL;
    reader->faces = NULL;
}

/* OBJ has no signature, so every file that is not glTF comes here. */
static toon_status refuse_other_formats(toon_text text, toon_error *err)
{
    static const struct {
        const char *start, *kind, *remedy;
    } others[] = {
        {"Kaydara FBX", "an FBX file", "convert it to glTF or OBJ"},
        {"; FBX", "an FBX file", "convert it to glTF or OBJ"},
        {"solid ", "an STL file", "convert it to glTF or OBJ"},
        {"ply", "a PLY file", "convert it to glTF or OBJ"},
        {"PMX ", "a PMX file", "convert it to glTF or VRM"},
        {"BLENDER", "a Blender file", "export it as glTF"},
        {"PK\x03\x04", "a ZIP archive", "unpack it first"},
        {"\x1F\x8B", "compressed", "unpack it first"},
        {"\x89PNG", "an image", "name a model"},
        {"\xFF\xD8\xFF", "an image", "name a model"},
        {"version https://git-lfs", "a Git LFS pointer", "fetch the real file with git lfs pull"},
        {"<", "XML or a web page", "name an OBJ, glTF, GLB or VRM model"},
    };
    for (size_t i = 0; i < TOON_COUNT_OF(others); i++) {
        if (toon_text_starts(text, others[i].start)) {
            return toon_fail(err, TOON_ERROR_UNSUPPORTED, "this is %s; %s", others[i].kind,
                             others[i].remedy);
        }
    }
    if (toon_text_is_empty(text)) {
        return toon_fail(err, TOON_ERROR_FORMAT, "the file is empty; copy or export it again");
    }
    while (text.end > text.at && text.end[-1] == '\0') { /* Padding does no harm. */
        text.end--;
    }
    if (memchr(text.at, '\0', toon_min_size(toon_text_size(text), 1024))) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "the content is neither glTF nor OBJ text in UTF-8; convert the model, or "
                         "save it as UTF-8");
    }
    return TOON_OK;
}

static toon_status read_text(toon_obj_reader *reader, toon_text text, toon_model **out,
                             toon_error *err)
{
    TOON_TRY(refuse_other_formats(text, err));
    TOON_TRY(toon_obj_parse(reader, text, err));
    TOON_TRY(toon_obj_divide(reader, err));
    TOON_TRY(toon_model_create(&reader->loader->allocator, "OBJ", TOON_COLOR_GAMMA, out, err));
    (*out)->front_unknown = (*out)->sides_unknown = true;
    TOON_TRY(toon_obj_add_materials(reader, *out, err));
    TOON_TRY(toon_obj_make_normals(reader, err));
    TOON_TRY(toon_obj_add_meshes(reader, *out, err));
    return toon_model_finish(*out, err);
}

toon_status toon_obj_read(toon_loader *loader, const char *path, const uint8_t *data, size_t size,
                          toon_model **out, toon_error *err)
{
    *out = NULL;
    toon_text text;
    char *decoded = NULL;
    TOON_TRY(toon_text_decode(&loader->allocator, data, size, &text, &decoded, err));
    toon_obj_reader reader = {.loader = loader,
                              .path = path,
                              .label = path ? path : "model",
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
