#include "formats/format.h"

#include "base/memory.h"
#include "formats/unread.h"
#include "model/face.h"
#include "model/model.h"
#include "model/opacity.h"

/* The first to recognise a file reads it, so those with a signature come first. */
static const toon_model_format *const formats[] = {
    &toon_gltf_format, &toon_fbx_format,     &toon_ply_format, &toon_bvh_format,
    &toon_stl_format,  &toon_collada_format, &toon_obj_format,
};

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

static const toon_model_format *recognise(toon_text content)
{
    for (size_t i = 0; i < TOON_COUNT_OF(formats); i++) {
        if (formats[i]->recognise(content)) {
            return formats[i];
        }
    }
    return NULL;
}

const toon_model_format *toon_format_of(const toon_file *file)
{
    const toon_text content = toon_text_in(file->data, file->size);
    const toon_model_format *recognised = recognise(content);
    const toon_model_format *named = toon_format_named(file->path);
    if (named && named->trust_extension && toon_text_is_utf16(content)) {
        return named; /* No signature shows through UTF-16. */
    }
    if (recognised) {
        return recognised;
    }
    const bool unknown = !toon_text_is_empty(content) && !toon_unread_kind_of(file);
    return named && named->trust_extension && unknown ? named : NULL;
}

static toon_status refuse(const toon_file *file, toon_error *err)
{
    const toon_unread_kind *unread = toon_unread_kind_of(file);
    if (file->size == 0) {
        return toon_fail(err, TOON_ERROR_FORMAT, "the file is empty; copy or export it again");
    }
    return unread ? toon_fail(err, TOON_ERROR_UNSUPPORTED, "this is %s; %s", unread->name,
                              unread->remedy)
                  : toon_fail(err, TOON_ERROR_FORMAT,
                              "this is not in a known format; name glTF, VRM, FBX, COLLADA, STL, "
                              "PLY, BVH, or OBJ text in UTF-8");
}

static toon_status read_and_fix(toon_loader *loader, const toon_file *file, toon_fixes fixes,
                                toon_model **model, toon_error *err)
{
    const toon_model_format *format = toon_format_of(file);
    if (format && format->read_model) {
        TOON_TRY(format->read_model(loader, file, model, err));
        toon_status status = toon_model_sort_names(*model, err);
        status =
            status == TOON_OK ? toon_fix_model(loader, file->path, fixes, *model, err) : status;
        status = status == TOON_OK ? toon_model_find_opacity(*model, err) : status;
        status = status == TOON_OK ? toon_model_find_face(*model, err) : status;
        if (status != TOON_OK) {
            toon_model_destroy(*model);
            *model = NULL;
        }
        return status;
    }
    return refuse(file, err);
}

static toon_status read_model(toon_loader *loader, const toon_file *file, void *result,
                              toon_error *err)
{
    return read_and_fix(loader, file, (toon_fixes){0}, result, err);
}

static toon_status read_motion(toon_loader *loader, const toon_file *file, void *result,
                               toon_error *err)
{
    const toon_model_format *format = toon_format_of(file);
    if (format && format->read_motion && format->is_motion(toon_text_in(file->data, file->size))) {
        return format->read_motion(loader, file, result, err);
    }
    toon_model *model = NULL;
    loader->only_clips = true;
    const toon_status status = read_model(loader, file, (void *)&model, err);
    loader->only_clips = false;
    TOON_TRY(status);
    return toon_motion_from_model(model, result, err);
}

toon_status toon_loader_read_model(toon_loader *loader, const toon_file *file, toon_fixes fixes,
                                   toon_model **out, toon_error *err)
{
    return toon_error_in(err, read_and_fix(loader, file, fixes, out, err), file->path);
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
