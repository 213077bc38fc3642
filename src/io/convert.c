#include "io/convert.h"

#include "base/memory.h"

#include <string.h>

typedef struct collector {
    const toon_loader *loader;
    toon_file *file;
    toon_error fault;
} collector;

static bool collect(void *user, const void *data, size_t size)
{
    collector *c = user;
    toon_file *file = c->file;
    const size_t most = c->loader->desc.limits.file_bytes;
    if (size > most - file->size) {
        toon_error_set(&c->fault, TOON_ERROR_LIMIT,
                       "as glTF it has more than %zu bytes; use a smaller model, or raise "
                       "limits.file_bytes",
                       most);
    } else if (!TOON_RESERVE(&c->loader->allocator, file->block, file->size + size)) {
        (void)toon_fail_memory(&c->fault);
    } else if (size > 0) {
        memcpy(file->block + file->size, data, size);
        file->data = file->block;
        file->size += size;
    }
    return c->fault.status == TOON_OK;
}

toon_status toon_loader_convert(toon_loader *loader, const char *extension, toon_bytes content,
                                toon_file *out, toon_error *err)
{
    *out = (toon_file){0};
    const toon_converter *converter = &loader->desc.converter;
    if (!converter->convert) {
        return toon_fail(err, TOON_ERROR_UNSUPPORTED,
                         "this program has no converter; export it as plain glTF");
    }
    if (loader->desc.confine) {
        return toon_fail(err, TOON_ERROR_UNSUPPORTED,
                         "nothing is converted while reading is confined; export it as plain glTF");
    }
    collector c = {.loader = loader, .file = out};
    const toon_output_desc desc = {.write = collect, .user = &c, .allocator = loader->allocator};
    toon_output *glb = NULL;
    TOON_TRY(toon_output_create(&desc, &glb, err));
    toon_error fault = {0};
    const toon_status status =
        converter->convert(converter->user, extension, content.data, content.size, glb, &fault);
    toon_output_destroy(glb);
    TOON_TRY(toon_loader_check_cancel(loader, err));
    if (c.fault.status != TOON_OK) {
        return toon_fail(err, c.fault.status, "%s", c.fault.message);
    }
    if (status != TOON_OK) {
        return toon_fail(err, status, "%s", fault.message);
    }
    return out->data ? TOON_OK : toon_fail(err, TOON_ERROR_FORMAT, "the converter wrote nothing");
}
