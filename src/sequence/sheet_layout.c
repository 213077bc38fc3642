/* Where each cell lies on the sheet's pages: whole and in a grid, or trimmed and packed. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "image/pack.h"
#include "sequence/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int page_limit(const toon_sheet *sheet)
{
    return sheet->desc.max_size != 0 ? sheet->desc.max_size : TOON_MAX_SIZE;
}

static toon_status refuse_size(const toon_sheet *sheet, toon_error *err)
{
    const toon_sheet_info *info = &sheet->info;
    return toon_fail(err, TOON_ERROR_LIMIT,
                     "%d cells of %dx%d make a sheet past the limit of %d pixels a side; use "
                     "%ssmaller cells, %s",
                     info->cell_count, info->cell_width, info->cell_height, page_limit(sheet),
                     sheet->desc.columns > 0 ? "other columns, " : "",
                     sheet->desc.max_size != 0
                         ? "or a larger max size"
                         : "fewer clips or directions, or a max size, which gives more pages");
}

/* Puts `columns` cells in each row, or with 0 gives each tag a row. Returns the pages that this
 * takes, or 0 if a row does not fit on one. */
static int place_in_grid(toon_sheet *sheet, int columns)
{
    const toon_sheet_info *info = &sheet->info;
    const int limit = page_limit(sheet);
    int x = 0;
    int y = 0;
    int page = 0;
    for (int i = 0; i < info->cell_count; i++) {
        toon_sheet_cell *cell = &sheet->cells[i];
        if (i > 0 && (columns > 0 ? i % columns == 0 : cell->frame == 0)) {
            x = 0;
            y += info->cell_height + sheet->desc.padding;
        }
        if (y + info->cell_height > limit) {
            y = 0;
            page++;
        }
        if (x + info->cell_width > limit || info->cell_height > limit) {
            return 0;
        }
        cell->page = page;
        cell->x = x;
        cell->y = y;
        cell->width = info->cell_width;
        cell->height = info->cell_height;
        x += info->cell_width + sheet->desc.padding;
    }
    return page + 1;
}

/* The columns of a sheet that is about square, or of the widest that a page holds. */
static int square_columns(const toon_sheet *sheet)
{
    const toon_sheet_info *info = &sheet->info;
    const int padding = sheet->desc.padding;
    const int across = info->cell_width + padding;
    const int down = info->cell_height + padding;
    const int most_rows = toon_max_int((page_limit(sheet) + padding) / down, 1);
    const int square = (int)ceil(sqrt((double)info->cell_count * down / across));
    const int least = (info->cell_count + most_rows - 1) / most_rows;
    return toon_min_int(toon_max_int(square, least), (page_limit(sheet) + padding) / across);
}

/* A row for each tag would make a pack of props one long column. */
static bool is_pack_of_stills(const toon_sheet *sheet)
{
    int count = 0;
    while (count < sheet->info.cell_count && sheet->cells[count].frame == 0) {
        count++;
    }
    return count == sheet->info.cell_count && sheet->cells->scene;
}

toon_status toon_sheet_lay_out_grid(toon_sheet *sheet, toon_error *err)
{
    int pages = place_in_grid(sheet, sheet->desc.columns);
    if (sheet->desc.columns == 0 && (pages != 1 || is_pack_of_stills(sheet))) {
        pages = place_in_grid(sheet, square_columns(sheet));
    }
    sheet->info.page_count = pages;
    return pages == 1 || (pages > 1 && sheet->desc.max_size != 0) ? TOON_OK
                                                                  : refuse_size(sheet, err);
}

/* By their pixels alone, wherever in their cells those lie. */
static int compare_pixels(const toon_trimmed *a, const toon_trimmed *b)
{
    int order = a->area.width != b->area.width ? a->area.width - b->area.width
                                               : a->area.height - b->area.height;
    const size_t size = 4 * (size_t)a->area.width * (size_t)a->area.height;
    for (size_t layer = 0; layer < TOON_SHEET_LAYERS && order == 0; layer++) {
        order = a->layers[layer] ? memcmp(a->layers[layer], b->layers[layer], size) : 0;
    }
    return order;
}

static int compare_sprites(const void *a, const void *b)
{
    return compare_pixels(*(const toon_trimmed *const *)a, *(const toon_trimmed *const *)b);
}

/* Sorting brings equal sprites together, and each run of them gets one rectangle. */
static toon_status place_sorted(const toon_atlas *atlas, const toon_trimmed **sorted,
                                toon_rect *rects, size_t *rect_of, toon_error *err)
{
    toon_sheet *sheet = atlas->sheet;
    const size_t count = (size_t)sheet->info.cell_count;
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        const toon_area area = sorted[i]->area;
        if (toon_max_int(area.width, area.height) > page_limit(sheet)) {
            return refuse_size(sheet, err);
        }
        if (i == 0 || compare_pixels(sorted[i - 1], sorted[i]) != 0) {
            rects[distinct++] = (toon_rect){.width = area.width, .height = area.height};
        }
        rect_of[sorted[i] - atlas->sprites] = distinct - 1;
    }
    TOON_TRY(toon_pack(rects, distinct, sheet->desc.padding, page_limit(sheet),
                       &sheet->arena.allocator, err));
    for (size_t i = 0; i < count; i++) {
        const toon_rect *rect = &rects[rect_of[i]];
        toon_sheet_cell *cell = &sheet->cells[i];
        cell->page = rect->page;
        cell->x = rect->x;
        cell->y = rect->y;
        cell->width = rect->width;
        cell->height = rect->height;
        cell->left = atlas->sprites[i].area.left;
        cell->top = atlas->sprites[i].area.top;
        sheet->info.page_count = toon_max_int(sheet->info.page_count, rect->page + 1);
    }
    return sheet->info.page_count == 1 || sheet->desc.max_size != 0 ? TOON_OK
                                                                    : refuse_size(sheet, err);
}

static toon_status lay_out_packed(toon_atlas *atlas, toon_error *err)
{
    const size_t count = (size_t)atlas->sheet->info.cell_count;
    const toon_trimmed **sorted = toon_arena_alloc(&atlas->arena, count, sizeof(toon_trimmed *));
    toon_rect *rects = NULL;
    size_t *rect_of = NULL;
    if (!sorted || !TOON_ARENA_ARRAY(&atlas->arena, rects, count) ||
        !TOON_ARENA_ARRAY(&atlas->arena, rect_of, count)) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &atlas->sprites[i];
    }
    qsort((void *)sorted, count, sizeof(toon_trimmed *), compare_sprites);
    return place_sorted(atlas, sorted, rects, rect_of, err);
}

static toon_status fill_layer(const toon_atlas *atlas, size_t layer, toon_error *err)
{
    toon_sheet *sheet = atlas->sheet;
    for (toon_page *page = sheet->pages; page < sheet->pages + sheet->info.page_count; page++) {
        const size_t count = (size_t)page->width * (size_t)page->height;
        if (!TOON_ARENA_ARRAY(&sheet->arena, page->layers[layer], 4 * count)) {
            return toon_fail_memory(err);
        }
        toon_sheet_clear(page->layers[layer], layer == TOON_SHEET_COLOR ? 0 : count, layer);
    }
    for (int i = 0; i < sheet->info.cell_count; i++) {
        const toon_sheet_cell *cell = &sheet->cells[i];
        const toon_area area = atlas->sprites[i].area;
        const toon_image image = toon_trimmed_image(&atlas->sprites[i], layer);
        const toon_page *page = &sheet->pages[cell->page];
        toon_paste(&image, page->layers[layer], page->width, cell->x + area.left - cell->left,
                   cell->y + area.top - cell->top);
    }
    return TOON_OK;
}

toon_status toon_sheet_make_pages(toon_atlas *atlas, toon_error *err)
{
    toon_sheet *sheet = atlas->sheet;
    TOON_TRY(sheet->desc.pack ? lay_out_packed(atlas, err) : toon_sheet_lay_out_grid(sheet, err));
    if (!TOON_ARENA_ARRAY(&sheet->arena, sheet->pages, (size_t)sheet->info.page_count)) {
        return toon_fail_memory(err);
    }
    for (int i = 0; i < sheet->info.cell_count; i++) {
        const toon_sheet_cell *cell = &sheet->cells[i];
        toon_page *page = &sheet->pages[cell->page];
        page->width = toon_max_int(page->width, cell->x + cell->width);
        page->height = toon_max_int(page->height, cell->y + cell->height);
    }
    for (size_t layer = 0; layer < TOON_SHEET_LAYERS; layer++) {
        TOON_TRY(toon_sheet_has_layer(&sheet->desc, layer) ? fill_layer(atlas, layer, err)
                                                           : TOON_OK);
    }
    return TOON_OK;
}
