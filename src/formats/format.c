/* Loading models and motions, and telling their formats apart. */
#include "base/text.h"
#include "formats/gltf/gltf.h"
#include "formats/obj/obj.h"
#include "io/input.h"

bool toon_is_gltf(const uint8_t *data, size_t size)
{
    if (toon_text_starts(toon_text_in(data, size), "glTF")) {
        return true;
    }
    /* JSON, after any white space and byte-order mark, in UTF-8 or UTF-16. */
    size_t at = 0;
    while (at < size && (data[at] <= ' ' || data[at] >= 0x80)) {
        at++;
    }
    return at < size && data[at] == '{';
}

static toon_status read_model(toon_loader *loader, const toon_input *input, void *result,
                              toon_error *err)
{
    return toon_is_gltf(input->data, input->size)
               ? toon_gltf_read(loader, input->path, input->data, input->size, result, err)
               : toon_obj_read(loader, input->path, input->data, input->size, result, err);
}

static toon_status read_motion(toon_loader *loader, const toon_input *input, void *result,
                               toon_error *err)
{
    return toon_vrma_read(loader, input->path, input->data, input->size, result, err);
}

toon_status toon_loader_read_model(toon_loader *loader, const char *path, const uint8_t *data,
                                   size_t size, toon_model **out, toon_error *err)
{
    const toon_input input = {path, true, data, size};
    return toon_error_in(err, read_model(loader, &input, out, err), path);
}

toon_status toon_model_load(const char *path, const toon_load_desc *desc, toon_model **out,
                            toon_error *err)
{
    *out = NULL;
    return toon_load((toon_input){.path = path}, desc, read_model, out, err);
}

toon_status toon_model_load_memory(const void *data, size_t size, const char *path,
                                   const toon_load_desc *desc, toon_model **out, toon_error *err)
{
    *out = NULL;
    return toon_load((toon_input){path, true, data, size}, desc, read_model, out, err);
}

toon_status toon_motion_load(const char *path, const toon_load_desc *desc, toon_motion **out,
                             toon_error *err)
{
    *out = NULL;
    return toon_load((toon_input){.path = path}, desc, read_motion, out, err);
}

toon_status toon_motion_load_memory(const void *data, size_t size, const char *path,
                                    const toon_load_desc *desc, toon_motion **out, toon_error *err)
{
    *out = NULL;
    return toon_load((toon_input){path, true, data, size}, desc, read_motion, out, err);
}
