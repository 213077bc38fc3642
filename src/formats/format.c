#include "formats/format.h"

#include "base/memory.h"
#include "model/face.h"
#include "model/model.h"

/* The first to recognise a file reads it, so those with a signature come first. */
static const toon_model_format *const formats[] = {&toon_gltf_format, &toon_obj_format};

/* What people mistake for a model that we read. */
typedef struct unread_kind {
    const char *signature, *name, *remedy;
} unread_kind;

static const unread_kind unread_kinds[] = {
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

static const unread_kind *find_unread_kind(toon_text content)
{
    content.at += toon_text_starts(content, "\xEF\xBB\xBF") ? 3 : 0;
    for (size_t i = 0; i < TOON_COUNT_OF(unread_kinds); i++) {
        if (toon_text_starts(content, unread_kinds[i].signature)) {
            return &unread_kinds[i];
        }
    }
    return NULL;
}

const toon_model_format *toon_format_named(const char *path)
{
    for (size_t i = 0; path && i < TOON_COUNT_OF(formats); i++) {
        for (const char *const *extension = formats[i]->extensions; *extension; extension++) {
            if (toon_text_ends_in(toon_text_of(path), *extension)) {
                return formats[i];
            }
        }
    }
    return NULL;
}

const toon_model_format *toon_format_of(const toon_file *file)
{
    const toon_text content = toon_text_in(file->data, file->size);
    for (size_t i = 0; i < TOON_COUNT_OF(formats); i++) {
        if (formats[i]->recognise(content)) {
            return formats[i];
        }
    }
    const toon_model_format *named = toon_format_named(file->path);
    const bool unknown = !toon_text_is_empty(content) && !find_unread_kind(content);
    return named && named->trust_extension && unknown ? named : NULL;
}

/* `format` may be NULL. `wanted` is what to name instead. */
static toon_status refuse(const toon_model_format *format, toon_text content, const char *wanted,
                          toon_error *err)
{
    if (toon_text_is_empty(content)) {
        return toon_fail(err, TOON_ERROR_FORMAT, "the file is empty; copy or export it again");
    }
    const unread_kind *unread = find_unread_kind(content);
    const char *name = unread ? unread->name : "not in a known format";
    return toon_fail(err, TOON_ERROR_FORMAT, "this is %s; name %s", format ? format->name : name,
                     wanted);
}

static toon_status read_model(toon_loader *loader, const toon_file *file, void *result,
                              toon_error *err)
{
    const toon_text content = toon_text_in(file->data, file->size);
    const toon_model_format *format = toon_format_of(file);
    if (format && format->read_model) {
        toon_model **model = result;
        TOON_TRY(format->read_model(loader, file, model, err));
        toon_status status = toon_model_sort_names(*model, err);
        status = status == TOON_OK ? toon_model_find_face(*model, err) : status;
        if (status != TOON_OK) {
            toon_model_destroy(*model);
            *model = NULL;
        }
        return status;
    }
    const unread_kind *unread = find_unread_kind(content);
    return unread ? toon_fail(err, TOON_ERROR_UNSUPPORTED, "this is %s; %s", unread->name,
                              unread->remedy)
                  : refuse(format, content, "glTF, GLB, VRM, or OBJ text in UTF-8", err);
}

static toon_status read_motion(toon_loader *loader, const toon_file *file, void *result,
                               toon_error *err)
{
    const toon_text content = toon_text_in(file->data, file->size);
    const toon_model_format *format = toon_format_of(file);
    if (format && format->read_motion && format->is_motion(content)) {
        return format->read_motion(loader, file, result, err);
    }
    toon_model *model = NULL;
    TOON_TRY(read_model(loader, file, (void *)&model, err));
    return toon_motion_from_model(model, result, err);
}

toon_status toon_loader_read_model(toon_loader *loader, const toon_file *file, toon_model **out,
                                   toon_error *err)
{
    return toon_error_in(err, read_model(loader, file, out, err), file->path);
}

toon_status toon_loader_read_motion(toon_loader *loader, const toon_file *file, toon_motion **out,
                                    toon_error *err)
{
    return toon_error_in(err, read_motion(loader, file, out, err), file->path);
}

toon_status toon_model_load(const char *path, const toon_load_desc *desc, toon_model **out,
                            toon_error *err)
{
    *out = NULL;
    return toon_load(path, NULL, desc, read_model, out, err);
}

toon_status toon_model_load_memory(const void *data, size_t size, const char *path,
                                   const toon_load_desc *desc, toon_model **out, toon_error *err)
{
    *out = NULL;
    return toon_load(path, &(toon_bytes){data, size}, desc, read_model, out, err);
}

toon_status toon_motion_load(const char *path, const toon_load_desc *desc, toon_motion **out,
                             toon_error *err)
{
    *out = NULL;
    return toon_load(path, NULL, desc, read_motion, out, err);
}

toon_status toon_motion_load_memory(const void *data, size_t size, const char *path,
                                    const toon_load_desc *desc, toon_motion **out, toon_error *err)
{
    *out = NULL;
    return toon_load(path, &(toon_bytes){data, size}, desc, read_motion, out, err);
}
