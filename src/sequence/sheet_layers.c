/* A sheet's images, and the normals and depths in them. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "sequence/sheet.h"

#include <math.h>
#include <string.h>

/* Where nothing is drawn. A game's filter reads these too, so they are flat and level with the
 * pivot. */
static const uint8_t blanks[TOON_SHEET_LAYERS][4] = {
    [TOON_SHEET_NORMALS] = {128, 128, 255, 0},
    [TOON_SHEET_DEPTH] = {128, 128, 128, 0},
};

static void clear(uint8_t *pixels, size_t count, size_t layer)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(pixels + 4 * i, blanks[layer], 4);
    }
}

toon_status toon_sheet_create_layers(toon_sheet *sheet, const toon_sheet_desc *desc,
                                     toon_error *err)
{
    const bool wanted[TOON_SHEET_LAYERS] = {true, desc->normals, desc->depth};
    const size_t count = (size_t)sheet->width * (size_t)sheet->height;
    for (size_t layer = 0; layer < TOON_SHEET_LAYERS; layer++) {
        if (!wanted[layer]) {
            continue;
        }
        uint8_t *pixels = sheet->layers[layer] = toon_alloc(&sheet->arena.allocator, count, 4);
        if (!pixels) {
            return toon_fail_memory(err);
        }
        clear(pixels, count, layer);
    }
    return TOON_OK;
}

toon_image toon_sheet_image(const toon_sheet *sheet, toon_sheet_layer layer)
{
    const uint8_t *pixels = (unsigned)layer < TOON_SHEET_LAYERS ? sheet->layers[layer] : NULL;
    return (toon_image){pixels, sheet->width, sheet->height, 4 * (size_t)sheet->width};
}

/* The buffers know only what covers a pixel's centre. A partly covered pixel on the silhouette
 * takes after a neighbour; it is never on the cell's border, so it has all eight. Returns an index
 * into the buffers, or -1. */
static int find_surface(const toon_target *drawn, int x, int y)
{
    static const int steps[][2] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                   {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (size_t i = 0; i < TOON_COUNT_OF(steps); i++) {
        const int index = (y + steps[i][1]) * drawn->width + x + steps[i][0];
        if (isfinite(drawn->depth[index])) {
            return index;
        }
    }
    return -1;
}

/* From -1..1 to 0..255. */
static uint8_t encode(float value)
{
    return (uint8_t)(toon_clamp(value, -1, 1) * 127.5f + 128);
}

/* An outline is made of faces that look away, which a light in front would leave black. */
static void put_normal(uint8_t *pixel, toon_vec3 normal)
{
    pixel[0] = encode(normal.x);
    pixel[1] = encode(normal.y);
    pixel[2] = encode(fabsf(normal.z));
}

toon_image toon_sheet_derive(const toon_sheet_info *info, toon_sheet_layer layer,
                             const toon_target *drawn, uint8_t *pixels)
{
    const float distance = toon_sheet_distance(info);
    clear(pixels, (size_t)drawn->width * (size_t)drawn->height, layer);
    for (int y = 1; y < drawn->height - 1; y++) {
        for (int x = 1; x < drawn->width - 1; x++) {
            const size_t offset = (size_t)y * drawn->stride + 4 * (size_t)x;
            uint8_t *pixel = pixels + offset;
            pixel[3] = drawn->pixels[offset + 3];
            const int index = pixel[3] > 0 ? find_surface(drawn, x, y) : -1;
            if (index >= 0 && layer == TOON_SHEET_NORMALS) {
                put_normal(pixel, drawn->normals[index]);
            } else if (index >= 0) {
                memset(pixel, encode((distance - drawn->depth[index]) / info->depth_range), 3);
            }
        }
    }
    return (toon_image){pixels, drawn->width, drawn->height, drawn->stride};
}
