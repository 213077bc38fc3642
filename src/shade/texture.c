#include "shade/texture.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Pixels are handled as little-endian words."
#endif

toon_status toon_check_image(const toon_image *image, toon_error *err)
{
    if (!image->pixels) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "pixels: they are required");
    }
    if (image->width < 1 || image->width > TOON_MAX_SIZE || image->height < 1 ||
        image->height > TOON_MAX_SIZE) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "width and height are %d and %d; use 1 to %d",
                         image->width, image->height, TOON_MAX_SIZE);
    }
    if (image->stride != 0 && image->stride < 4 * (size_t)image->width) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "stride is %zu bytes, but a row needs %d",
                         image->stride, 4 * image->width);
    }
    return TOON_OK;
}

/* Returns the number of texels, borders included. */
static size_t lay_out(toon_texture *layout, int width, int height, bool mips)
{
    int32_t total = 0;
    for (bool more = true; more; layout->level_count++) {
        layout->widths[layout->level_count] = width;
        layout->heights[layout->level_count] = height;
        layout->origins[layout->level_count] = total + (width + TOON_ROW_PADDING) + 1;
        total += (width + TOON_ROW_PADDING) * (height + 2);
        more = mips && (width > 1 || height > 1);
        width = toon_max_int(width / 2, 1);
        height = toon_max_int(height / 2, 1);
    }
    return (size_t)total;
}

static void copy_image(toon_texture *texture, const toon_image *image)
{
    const size_t row_bytes = 4 * (size_t)image->width;
    const size_t stride = image->stride ? image->stride : row_bytes;
    uint32_t common = UINT32_MAX;
    for (int y = 0; y < image->height; y++) {
        uint32_t *row = toon_texture_row(texture, 0, image->height - 1 - y);
        memcpy(row, image->pixels + (size_t)y * stride, row_bytes);
        for (int x = 0; x < image->width; x++) {
            common &= row[x];
        }
    }
    texture->opaque = common >> 24 == 255;
}

static void fill_border(toon_texture *texture, int level)
{
    const int width = texture->widths[level];
    const int height = texture->heights[level];
    for (int y = 0; y < height; y++) {
        uint32_t *row = toon_texture_row(texture, level, y);
        row[-1] = row[width - 1];
        row[width] = row[0];
    }
    const size_t row_bytes = 4 * (size_t)(width + 2);
    memcpy(toon_texture_row(texture, level, -1) - 1,
           toon_texture_row(texture, level, height - 1) - 1, row_bytes);
    memcpy(toon_texture_row(texture, level, height) - 1, toon_texture_row(texture, level, 0) - 1,
           row_bytes);
}

static void fill(toon_texture *texture, const toon_image *image)
{
    copy_image(texture, image);
    toon_texture_build_mips(texture, texture->mips);
    for (int level = 0; level < texture->level_count; level++) {
        fill_border(texture, level);
    }
    if (toon_texture_cell_count(texture) > 0) {
        toon_texture_find_flats(texture, &texture->texels[texture->texel_count]);
    }
}

size_t toon_texture_bytes(const toon_texture *texture)
{
    const size_t words = texture->texel_count + toon_texture_cell_count(texture);
    return sizeof *texture + words * sizeof(uint32_t);
}

toon_texture *toon_texture_copy(const toon_texture *texture, const toon_allocator *allocator)
{
    toon_texture *copy = toon_alloc(allocator, 1, toon_texture_bytes(texture));
    if (copy) {
        memcpy(copy, texture, toon_texture_bytes(texture));
        copy->allocator = *allocator;
        copy->flats = texture->flats ? &copy->texels[texture->flats - texture->texels] : NULL;
    }
    return copy;
}

toon_status toon_texture_create(const toon_texture_desc *desc, toon_texture **out, toon_error *err)
{
    *out = NULL;
    TOON_TRY(toon_check_image(&desc->image, err));
    if ((unsigned)desc->mips > TOON_MIPS_NONE) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "mips is %d, not a toon_mips", (int)desc->mips);
    }
    toon_texture layout = {.allocator = desc->allocator, .mips = desc->mips};
    layout.texel_count =
        lay_out(&layout, desc->image.width, desc->image.height, desc->mips != TOON_MIPS_NONE);
    toon_texture *texture = toon_alloc(&desc->allocator, 1, toon_texture_bytes(&layout));
    if (!texture) {
        return toon_fail_memory(err);
    }
    *texture = layout;
    fill(texture, &desc->image);
    *out = texture;
    return TOON_OK;
}

toon_status toon_texture_update(toon_texture *texture, const toon_image *image, toon_error *err)
{
    TOON_TRY(toon_check_image(image, err));
    if (image->width != texture->widths[0] || image->height != texture->heights[0]) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "the image is %dx%d, but the texture is %dx%d; create another",
                         image->width, image->height, texture->widths[0], texture->heights[0]);
    }
    fill(texture, image);
    return TOON_OK;
}

void toon_texture_destroy(toon_texture *texture)
{
    if (texture) {
        toon_free(&texture->allocator, texture);
    }
}
