/* Loading one image by itself, as pixels or as a texture. */
#include "base/memory.h"
#include "codecs/decoder.h"
#include "codecs/textures.h"

typedef struct loaded_image {
    toon_image view; /* First, so that a pointer to it is one to the whole. */
    uint8_t *pixels;
    toon_allocator allocator;
} loaded_image;

static toon_status read_image(toon_loader *loader, const toon_file *file, void *result,
                              toon_error *err)
{
    toon_encoded_image encoded;
    TOON_TRY(toon_image_probe(&loader->desc.limits, file->data, file->size, &encoded, err));
    loaded_image *image = toon_alloc(&loader->allocator, 1, sizeof *image);
    if (!image) {
        return toon_fail_memory(err);
    }
    *image = (loaded_image){.allocator = loader->allocator};
    const toon_status status =
        encoded.decoder->decode(&loader->allocator, &encoded, &image->pixels, err);
    if (status != TOON_OK) {
        toon_free(&loader->allocator, image);
        return status;
    }
    image->view =
        (toon_image){image->pixels, (int)encoded.width, (int)encoded.height, 4 * encoded.width};
    *(toon_image **)result = &image->view;
    return TOON_OK;
}

toon_status toon_image_load(const char *path, const toon_load_desc *desc, toon_image **out,
                            toon_error *err)
{
    *out = NULL;
    return toon_load(path, NULL, desc, read_image, out, err);
}

toon_status toon_image_load_memory(const void *data, size_t size, const toon_load_desc *desc,
                                   toon_image **out, toon_error *err)
{
    *out = NULL;
    return toon_load(NULL, &(toon_bytes){data, size}, desc, read_image, out, err);
}

void toon_image_destroy(toon_image *image)
{
    loaded_image *loaded = (loaded_image *)image;
    if (loaded) {
        toon_free(&loaded->allocator, loaded->pixels);
        toon_free(&loaded->allocator, loaded);
    }
}

typedef struct texture_request {
    toon_mips mips;
    toon_texture **out;
} texture_request;

static toon_status read_texture(toon_loader *loader, const toon_file *file, void *result,
                                toon_error *err)
{
    const texture_request *request = result;
    toon_texture_job job = {.data = file->data, .size = file->size};
    job.mips = request->mips;
    job.required = true;
    const toon_status status = toon_loader_make_textures(loader, file->path, &job, 1, err);
    *request->out = job.texture;
    return status;
}

toon_status toon_texture_load(const char *path, toon_mips mips, const toon_load_desc *desc,
                              toon_texture **out, toon_error *err)
{
    *out = NULL;
    texture_request request = {mips, out};
    return toon_load(path, NULL, desc, read_texture, &request, err);
}

toon_status toon_texture_load_memory(const void *data, size_t size, toon_mips mips,
                                     const toon_load_desc *desc, toon_texture **out,
                                     toon_error *err)
{
    *out = NULL;
    texture_request request = {mips, out};
    return toon_load(NULL, &(toon_bytes){data, size}, desc, read_texture, &request, err);
}
