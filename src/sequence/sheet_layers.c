/* What is kept of a drawn cell: its colours, normals and depths, trimmed. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "image/trim.h"
#include "sequence/sheet.h"

#include <math.h>
#include <string.h>

bool toon_sheet_has_layer(const toon_sheet_desc *desc, size_t layer)
{
    return layer == TOON_SHEET_COLOR || (layer == TOON_SHEET_NORMALS ? desc->normals : desc->depth);
}

/* A game's filter reads these too, so they are flat and level with the pivot. */
void toon_sheet_clear(uint8_t *pixels, size_t count, size_t layer)
{
    static const uint8_t blanks[TOON_SHEET_LAYERS][4] = {
        [TOON_SHEET_NORMALS] = {128, 128, 255, 0},
        [TOON_SHEET_DEPTH] = {128, 128, 128, 0},
    };
    for (size_t i = 0; i < count; i++) {
        memcpy(pixels + 4 * i, blanks[layer], 4);
    }
}

/* The buffers know only what covers a pixel's centre, so a partly covered pixel on the silhouette
 * takes after a neighbour. A holdout has a depth but no normal. Returns an index, or -1. */
static int find_surface(const toon_target *drawn, int x, int y)
{
    static const int steps[][2] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
                                   {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (size_t i = 0; i < TOON_COUNT_OF(steps); i++) {
        const int column = x + steps[i][0];
        const int row = y + steps[i][1];
        const int index = row * drawn->width + column;
        if (column >= 0 && column < drawn->width && row >= 0 && row < drawn->height &&
            toon_vec3_dot(drawn->normals[index], drawn->normals[index]) > 0) {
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

static void derive(const toon_sheet_view *view, const toon_target *drawn,
                   const toon_trimmed *sprite, size_t layer)
{
    const float distance = toon_sheet_distance(view);
    const toon_area area = sprite->area;
    uint8_t *pixel = sprite->layers[layer];
    toon_sheet_clear(pixel, (size_t)area.width * (size_t)area.height, layer);
    for (int y = area.top; y < area.top + area.height; y++) {
        for (int x = area.left; x < area.left + area.width; x++, pixel += 4) {
            pixel[3] = drawn->pixels[(size_t)y * drawn->stride + 4 * (size_t)x + 3];
            const int index = pixel[3] > 0 ? find_surface(drawn, x, y) : -1;
            if (index >= 0 && layer == TOON_SHEET_NORMALS) {
                put_normal(pixel, drawn->normals[index]);
            } else if (index >= 0) {
                memset(pixel, encode((distance - drawn->depth[index]) / view->depth_range), 3);
            }
        }
    }
}

toon_status toon_sheet_keep(const toon_sheet_job *job, const toon_target *drawn, toon_trimmed *out,
                            toon_error *err)
{
    const toon_image cell = {drawn->pixels, drawn->width, drawn->height, drawn->stride};
    *out = (toon_trimmed){.area = toon_trim(&cell)};
    const toon_image kept = toon_image_part(&cell, out->area);
    const size_t row = 4 * (size_t)kept.width;
    for (size_t layer = 0; layer < TOON_SHEET_LAYERS; layer++) {
        if (!toon_sheet_has_layer(job->desc, layer)) {
            continue;
        }
        if (!TOON_ARENA_ARRAY(&job->atlas->arena, out->layers[layer], row * (size_t)kept.height)) {
            return toon_fail_memory(err);
        }
        if (layer == TOON_SHEET_COLOR) {
            toon_copy_image(&kept, out->layers[layer], row);
        } else {
            derive(&job->view, drawn, out, layer);
        }
    }
    return TOON_OK;
}
