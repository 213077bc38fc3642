/* Pixel art's one palette and its scale, which reach the cells before they are packed. */
#include "base/error.h"
#include "image/pixel_art.h"
#include "sequence/sheet.h"

#include <string.h>

/* One layer of all the cells, as a list of whole frames. */
typedef struct cell_list {
    const toon_trimmed *sprites;
    size_t layer;
    int width, height;
    uint8_t *pixels;
} cell_list;

static toon_status get_cell(void *source, int index, toon_image *out, toon_error *err)
{
    (void)err;
    const cell_list *list = source;
    const toon_trimmed *sprite = &list->sprites[index];
    const toon_image kept = toon_trimmed_image(sprite, list->layer);
    *out = (toon_image){list->pixels, list->width, list->height, 4 * (size_t)list->width};
    toon_sheet_clear(list->pixels, (size_t)list->width * (size_t)list->height, list->layer);
    toon_paste(&kept, list->pixels, list->width, sprite->area.left, sprite->area.top);
    return TOON_OK;
}

/* A palette leaves no partial alpha, and the other layers follow the colours in that. */
static toon_status keep_layer(toon_atlas *atlas, const toon_frames *cells, size_t layer,
                              toon_error *err)
{
    for (int i = 0; i < cells->count; i++) {
        toon_trimmed *sprite = &atlas->sprites[i];
        toon_image cell;
        TOON_TRY(toon_check_cancel(&atlas->sheet->desc.cancel, err));
        TOON_TRY(cells->get(cells->source, i, &cell, err));
        sprite->area = layer == TOON_SHEET_COLOR ? toon_trim(&cell) : sprite->area;
        const toon_image kept = toon_image_part(&cell, sprite->area);
        const size_t size = 4 * (size_t)kept.width * (size_t)kept.height;
        if (!TOON_ARENA_ARRAY(&atlas->arena, sprite->layers[layer], size)) {
            return toon_fail_memory(err);
        }
        toon_paste(&kept, sprite->layers[layer], kept.width, 0, 0);
        for (size_t at = 3; layer != TOON_SHEET_COLOR && at < size; at += 4) {
            sprite->layers[layer][at] = sprite->layers[TOON_SHEET_COLOR][at];
        }
    }
    return TOON_OK;
}

static toon_status filter_layer(toon_atlas *atlas, cell_list *list, toon_error *err)
{
    toon_sheet *sheet = atlas->sheet;
    const int count = sheet->info.cell_count;
    toon_frames cells = {list->width,  list->height,    count,
                         .end = count, .get = get_cell, .source = list};
    toon_art_filter filter = {
        cells, list->layer == TOON_SHEET_COLOR ? atlas->art : toon_without_palette(atlas->art),
        .allocator = atlas->arena.allocator};
    toon_status status = toon_filter_art(&filter, &cells, err);
    status = status == TOON_OK ? keep_layer(atlas, &cells, list->layer, err) : status;
    if (status == TOON_OK && cells.palette) {
        sheet->palette = *cells.palette;
        sheet->has_palette = true;
    }
    toon_art_filter_release(&filter);
    return status;
}

toon_status toon_sheet_filter(toon_atlas *atlas, toon_error *err)
{
    const toon_sheet *sheet = atlas->sheet;
    const int scale = toon_pixel_scale(&atlas->art);
    if (scale == 1 && !toon_has_palette(&atlas->art)) {
        return TOON_OK;
    }
    const size_t count = (size_t)sheet->info.cell_count;
    cell_list list = {.width = sheet->info.cell_width / scale,
                      .height = sheet->info.cell_height / scale};
    toon_trimmed *drawn = NULL;
    if (!TOON_ARENA_ARRAY(&atlas->arena, drawn, count) ||
        !TOON_ARENA_ARRAY(&atlas->arena, list.pixels,
                          4 * (size_t)list.width * (size_t)list.height)) {
        return toon_fail_memory(err);
    }
    list.sprites = memcpy(drawn, atlas->sprites, count * sizeof *drawn);
    for (; list.layer < TOON_SHEET_LAYERS; list.layer++) {
        TOON_TRY(drawn->layers[list.layer] ? filter_layer(atlas, &list, err) : TOON_OK);
    }
    return TOON_OK;
}
